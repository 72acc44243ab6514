//! The course's pictures: a lesson being typed, and its stars above the map of the course.

use fangkuai_bgi::{Color, Fill};
use fangkuai_kit::{Frame, LINE, PADDING, Pen, Rect, Screen, clock, phrases, words};

use super::lesson::Lesson;
use super::plan::{self, LESSONS, Stage};
use super::progress::{ACCURACY_FOR_STARS, MOST_STARS};
use super::wording;
use crate::exercise::desk::{self, Places};
use crate::tally::Doubt;
use crate::view::{self, ACCURACY, FIGURES_HEIGHTS, MESSAGE_HEIGHTS, WPM, strip};

/// A star grows for so many ticks, past its size and back, and then the next begins.
const STAR_TICKS: i32 = 18;
const STAGE_NAME_WIDTH: i32 = 104;
const MAP_PITCH: i32 = 69;
const SMALL_MAP_PITCH: i32 = 42;
const SMALL_STAR: [&str; 9] = [
    "....#....",
    "....#....",
    "...###...",
    "#########",
    ".#######.",
    "..#####..",
    "..#####..",
    ".###.###.",
    ".#.....#.",
];
/// The corners of a large star, from its centre.
const LARGE_STAR: [(i32, i32); 10] = [
    (0, -26),
    (7, -9),
    (26, -8),
    (11, 4),
    (16, 23),
    (0, 12),
    (-16, 23),
    (-11, 4),
    (-26, -8),
    (-7, -9),
];

phrases! {
    width 112, size 1, lines 1 {
        pub LESSON = "Lesson", "课次";
        ALL_STARS = "Stars", "星星";
        AIM = "Aim for", "正确率目标";
    }
    width view::DESK_WIDTH - 2 * PADDING, size 2, lines 1 {
        NO_STAR = "Go slowly, and try again", "慢一点，再试一次";
        ONE_STAR = "Passed!", "过关了！";
        TWO_STARS = "Well done: careful and sure!", "真棒：又稳又准！";
        THREE_STARS = "Excellent: sure and quick!", "太棒了：又准又快！";
        COURSE_DONE = "You have finished the course!", "你学完了全部课程！";
    }
    width view::DESK_WIDTH / 3 - PADDING, size 1, lines 1 {
        RIGHT_KEYS = "{}% of keys right", "正确率 {}%";
        AND_SPEED = "and {} words a minute", "并且每分钟 {} 词";
    }
    width view::DESK_WIDTH - 2 * PADDING, size 1, lines 1 {
        TRY_AGAIN = "Next: press Enter to try this lesson again.", "下一步：按 Enter 再练一次本课。";
        AGAIN_BY_TOUCH = "Next: this lesson again.", "下一步：再练一次本课。";
        GO_ON_BY_TOUCH = "Next: lesson {}, {}", "下一步：第 {} 课，{}";
        GO_ON = "Next: press Enter for lesson {}, {}", "下一步：按 Enter 学习第 {} 课，{}";
        BE_CAREFUL = "Speed does not matter yet. Find each key before you press it.", "现在不用求快。先找准键，再按下去。";
        WATCH_KEY = "Speed does not matter yet. Take most care with this key: {}", "现在不用求快。要特别留意这个键：{}";
        FOR_SPEED = "For the third star, play it again with an even rhythm.", "想得第三颗星，就用均匀的节奏再练一次。";
        KEEP_GOING = "Keep your eyes on the screen and your fingers on the home row.", "眼睛看屏幕，手指放在基准行。";
        AFTER_COURSE = "Now build your speed in the Trainer, and measure it in the Test.", "接下来用“指法练习”提高速度，用“测速”检验成绩。";
    }
}

fn place(lesson: &Lesson) -> String {
    format!("{}/{LESSONS}", lesson.index + 1)
}

fn all_stars(lesson: &Lesson) -> String {
    lesson.best.total().to_string()
}

/// Speed is not shown until the end, so that nothing hurries a beginner.
pub fn draw(lesson: &Lesson, screen: &mut Screen) {
    let step = lesson.step();
    let layout = lesson.layout;
    let lang = screen.lang;
    let Places { heading, figures: below, .. } = Places::of(screen.frame);
    screen.panel(heading);
    let mut room = heading.centred(heading.w - 2 * PADDING, 2 * LINE + 2);
    let name = wording::lesson_name(step, layout, lang);
    let tip = wording::tip(step, layout, lang);
    // A phone has room for one of the two, so the tip gives way with the first key.
    if !screen.frame.is_phone() {
        screen.text(room.take_top(LINE + 2), Pen::YELLOW.size(2).centred(), name);
        screen.text(room, Pen::WHITE.centred(), tip);
    } else if lesson.exercise.watch.is_running() {
        screen.text(room, Pen::YELLOW.size(2).centred(), name);
    } else {
        view::wrapped(screen, heading.centred(heading.w - 4, room.h), Pen::WHITE.centred(), &tip);
    }
    desk::draw(&lesson.exercise, layout, screen);
    let figures = [
        (LESSON, place(lesson)),
        (ALL_STARS, all_stars(lesson)),
        (AIM, format!("{}%", ACCURACY_FOR_STARS[1])),
        (ACCURACY, view::percent(&lesson.exercise.tally)),
    ];
    view::figures(screen, below, &figures);
}

pub fn draw_results(lesson: &Lesson, stars: u8, screen: &mut Screen) {
    let exercise = &lesson.exercise;
    let is_done =
        stars > 0 && lesson.index + 1 == LESSONS && lesson.best.first_not_passed().is_none();
    let verdict = match stars {
        _ if is_done => COURSE_DONE,
        0 => NO_STAR,
        1 => ONE_STAR,
        2 => TWO_STARS,
        _ => THREE_STARS,
    };
    let colors = if stars > 0 { view::GOOD } else { view::PLAIN };
    let frame = screen.frame;
    let mut page = view::page(frame);
    let top = strip(&mut page, frame, MESSAGE_HEIGHTS);
    match exercise.doubt() {
        Some(Doubt::TooQuick) => view::doubt_banner(screen, top, Doubt::TooQuick),
        _ => view::banner(screen, top, colors, verdict.get(screen.lang)),
    }
    draw_stars(lesson, stars, screen, strip(&mut page, frame, [96, 120, 150]));
    let speed =
        if exercise.doubt().is_some() { "-".into() } else { exercise.wpm().whole().to_string() };
    let figures = [
        (LESSON, place(lesson)),
        (ALL_STARS, all_stars(lesson)),
        (words::TIME, clock(exercise.watch.elapsed(), false)),
        (WPM, view::counted(screen, speed)),
        (ACCURACY, view::counted(screen, view::percent(&exercise.tally))),
    ];
    view::figures(screen, strip(&mut page, frame, FIGURES_HEIGHTS), &figures);
    let next = strip(&mut page, frame, [2 * LINE + 2 * PADDING, 4 * LINE + 4, 84]);
    screen.panel(next);
    let mut room = next.centred(next.w - PADDING, (next.h / LINE / 2) * 2 * LINE);
    let line = next_step(lesson, screen);
    view::wrapped(screen, room.take_top(room.h / 2), Pen::YELLOW.centred(), &line);
    let advice =
        if is_done { AFTER_COURSE.get(screen.lang).into() } else { advice(lesson, stars, screen) };
    view::wrapped(screen, room, Pen::WHITE.centred(), &advice);
    if frame != Frame::Sideways {
        draw_map(lesson, screen, page);
    }
}

fn next_step(lesson: &Lesson, screen: &Screen) -> String {
    let [again, go_on] =
        if screen.frame.is_phone() { [AGAIN_BY_TOUCH, GO_ON_BY_TOUCH] } else { [TRY_AGAIN, GO_ON] };
    match lesson.best.after(lesson.index) {
        next if next == lesson.index => again.get(screen.lang).into(),
        next => {
            let name = wording::lesson_name(plan::step(next), lesson.layout, screen.lang);
            go_on.fill(screen.lang, &[&(next + 1), &name])
        }
    }
}

fn advice(lesson: &Lesson, stars: u8, screen: &Screen) -> String {
    let slips = lesson.exercise.records.iter().filter(|(c, record)| **c != ' ' && record.slips > 1);
    match (stars, slips.max_by_key(|(_, record)| record.slips)) {
        (0 | 1, Some((key, _))) => WATCH_KEY.fill(screen.lang, &[key]),
        (0 | 1, None) => BE_CAREFUL.get(screen.lang).into(),
        (2, _) => FOR_SPEED.get(screen.lang).into(),
        _ => KEEP_GOING.get(screen.lang).into(),
    }
}

/// Three stars, each above what earns it.
fn draw_stars(lesson: &Lesson, earned: u8, screen: &mut Screen, area: Rect) {
    let lang = screen.lang;
    let [first, second] = ACCURACY_FOR_STARS.map(|percent| RIGHT_KEYS.fill(lang, &[&percent]));
    let third = AND_SPEED.fill(lang, &[&lesson.step().stage.goal_wpm()]);
    let mut room = screen.plate(area, Color::Black);
    let width = room.w / i32::from(MOST_STARS);
    let goal_height = if screen.frame == Frame::Upright { 3 * LINE } else { LINE };
    for (index, goal) in (0..).zip([first, second, third]) {
        let mut column = room.take_left(width);
        let centre = column.take_top(column.h - goal_height).centred(0, 0);
        let age = screen.since_end() as i32 - i32::from(index) * STAR_TICKS;
        let has_arrived = index < earned && age > 0;
        draw_large_star(screen, centre, 100, (Color::Black, Color::LightGray));
        if has_arrived {
            draw_large_star(screen, centre, star_size(age), (Color::Yellow, Color::Yellow));
        }
        let ink = if has_arrived { Color::Yellow } else { Color::LightGray };
        view::wrapped(
            screen,
            column.centred(width - PADDING, goal_height),
            Pen::new(ink).centred(),
            &goal,
        );
    }
}

/// The size in percent of a star that began to arrive so many ticks ago.
fn star_size(age: i32) -> i32 {
    const LARGEST: i32 = 125;
    let peak = STAR_TICKS * 2 / 3;
    if age < peak {
        LARGEST * age / peak
    } else {
        (LARGEST - (LARGEST - 100) * (age - peak) / (STAR_TICKS - peak)).max(100)
    }
}

fn draw_large_star(screen: &mut Screen, centre: Rect, percent: i32, (fill, ink): view::Colors) {
    screen.canvas.set_color(ink);
    screen.canvas.set_fill_style(Fill::Solid, fill);
    let corner = |(x, y): (i32, i32)| (centre.x + x * percent / 100, centre.y + y * percent / 100);
    screen.canvas.fill_polygon(&LARGE_STAR.map(corner));
}

/// A row for each stage, with each lesson's number and stars. The next lesson has a frame. A
/// phone has room for the stars alone.
fn draw_map(lesson: &Lesson, screen: &mut Screen, area: Rect) {
    let mut room = screen.plate(area, Color::Black);
    let has_names = !screen.frame.is_phone();
    let (pitch, gap) = if has_names { (MAP_PITCH, 5) } else { (SMALL_MAP_PITCH, 2) };
    let height = room.h / Stage::ALL.len() as i32;
    let next = lesson.best.after(lesson.index);
    for stage in Stage::ALL {
        let mut row = room.take_top(height);
        if has_names {
            screen.text(row.take_left(STAGE_NAME_WIDTH), Pen::WHITE, wording::stage_name(stage));
        }
        for (index, _) in plan::steps().enumerate().filter(|(_, step)| step.stage == stage) {
            let area = row.take_left(pitch).centred(pitch - gap, height - gap);
            let stars = lesson.best.of(index);
            screen.fill(area, if stars > 0 { Color::Green } else { Color::Black });
            screen.outline(area, if index == next { Color::Yellow } else { Color::DarkGray });
            if index == next {
                screen.outline(area.inset(-1), Color::Yellow);
            }
            let mut inside = area.inset(if has_names { 3 } else { 2 });
            let pen =
                if stars > 0 || index == next { Pen::WHITE } else { Pen::new(Color::LightGray) };
            if has_names {
                screen.text(inside.take_left(21), pen.centred(), (index + 1).to_string());
            }
            for star in 0..MOST_STARS {
                let color = if star < stars { Color::Yellow } else { Color::DarkGray };
                draw_small_star(screen, inside.take_left(12).centred(9, 9), color);
            }
        }
    }
}

fn draw_small_star(screen: &mut Screen, area: Rect, color: Color) {
    for (y, row) in (area.y..).zip(SMALL_STAR) {
        for (x, _) in (area.x..).zip(row.bytes()).filter(|&(_, dot)| dot == b'#') {
            screen.canvas.put_pixel(x, y, color);
        }
    }
}
