//! The trainer's pictures: a lesson being typed, and its results.

use fangkuai_bgi::Color;
use fangkuai_kit::{Rect, Screen, clock, phrases, words};

use super::lesson::{Lesson, Material};
use super::progress::{ACCURATE, ORDER, Verdict};
use crate::charts::Charts;
use crate::exercise::desk::{self, HEADING_HEIGHTS, Places};
use crate::glyph::letter;
use crate::settings;
use crate::view::{self, ACCURACY, CELL, FIGURES_HEIGHTS, MESSAGE_HEIGHTS, WPM, strip, tile};

const LETTER_PITCH: i32 = 22;

phrases! {
    width 96, size 1, lines 1 {
        TARGET = "Target", "目标速度";
        LESSON = "Lesson", "课次";
        pub FOCUS = "Focus letter", "重点字母";
        SHORT_FOCUS = "Focus", "重点字母";
        TO_GO = "Keys to go", "还剩字符";
    }
    width view::DESK_WIDTH - CELL, size 2, lines 1 {
        OPENED = "Well done! Your new letter is {}", "真棒！解锁了新字母 {}";
        SLOW = "Good! Keep practising {}", "很好！接着练习字母 {}";
        INACCURATE = "Go gently: aim for {}% accuracy", "别着急：正确率要达到 {}%";
        MASTERED = "Every letter is up to speed!", "所有字母都达到目标速度了！";
        PRACTISED = "Lesson finished!", "本课完成！";
        NONE_MISSED = "You missed no word", "一个单词也没有打错";
        MISSED = "To come again: {}", "下次再练：{}";
    }
}

pub fn draw(lesson: &Lesson, screen: &mut Screen) {
    let exercise = &lesson.exercise;
    let places = Places::of(screen.frame);
    match lesson.meaning() {
        Some(meaning) => view::meaning(screen, places.heading, meaning),
        None => draw_letters(lesson, screen, places.heading, lesson.focus()),
    }
    desk::draw(exercise, settings::layout(screen.prefs), screen);
    let focus_or_to_go = match lesson.focus() {
        Some(focus) if screen.frame.is_phone() => (SHORT_FOCUS, printed(focus).to_string()),
        Some(focus) => (FOCUS, printed(focus).to_string()),
        None => (TO_GO, (exercise.text.len() - exercise.typed).to_string()),
    };
    let figures = [
        (LESSON, lesson.progress.history.lessons.saturating_add(1).to_string()),
        focus_or_to_go,
        (WPM, exercise.wpm().whole().to_string()),
        (TARGET, target(lesson)),
        (ACCURACY, view::percent(&exercise.tally)),
    ];
    view::figures(screen, places.figures, &figures);
}

/// A letter as its key shows it. In running text a small `l` would look like a one.
fn printed(letter: char) -> char {
    letter.to_ascii_uppercase()
}

fn target(lesson: &Lesson) -> String {
    lesson.progress.target(lesson.target_wpm).map_or("-".into(), |wpm| wpm.to_string())
}

pub fn draw_results(lesson: &Lesson, verdict: Verdict, screen: &mut Screen) {
    let exercise = &lesson.exercise;
    let history = &lesson.progress.history;
    let frame = screen.frame;
    let mut page = view::page(frame);
    draw_heading(lesson, verdict, screen, strip(&mut page, frame, HEADING_HEIGHTS));
    draw_verdict(verdict, screen, strip(&mut page, frame, MESSAGE_HEIGHTS));
    // A lesson that counts is already in the history.
    let number = if lesson.counts() { history.lessons } else { history.lessons.saturating_add(1) };
    let figures = [
        (LESSON, number.to_string()),
        (words::TIME, clock(exercise.watch.elapsed(), false)),
        (WPM, view::counted(screen, exercise.wpm())),
        (TARGET, target(lesson)),
        (ACCURACY, view::counted(screen, view::exact_percent(&exercise.tally))),
    ];
    view::figures(screen, strip(&mut page, frame, FIGURES_HEIGHTS), &figures);
    let charts = Charts {
        records: &exercise.records,
        layout: settings::layout(screen.prefs),
        good_wpm: lesson.progress.target(lesson.target_wpm).unwrap_or(1),
        good_wpm_name: TARGET,
        marks: &history.marks,
    };
    charts.draw(screen, page);
}

fn draw_heading(lesson: &Lesson, verdict: Verdict, screen: &mut Screen, area: Rect) {
    match (&lesson.material, verdict) {
        (Material::Vocabulary(drill), _) => draw_missed(&drill.words(), screen, area),
        (_, Verdict::Opened(letter) | Verdict::Slow(letter)) => {
            draw_letters(lesson, screen, area, Some(letter))
        }
        _ => draw_letters(lesson, screen, area, None),
    }
}

fn draw_verdict(verdict: Verdict, screen: &mut Screen, area: Rect) {
    let lang = screen.lang;
    let (colors, text) = match verdict {
        Verdict::Opened(letter) => (view::GOOD, OPENED.fill(lang, &[&printed(letter)])),
        Verdict::Slow(letter) => (view::PLAIN, SLOW.fill(lang, &[&printed(letter)])),
        Verdict::Inaccurate => (view::PLAIN, INACCURATE.fill(lang, &[&ACCURATE.whole()])),
        Verdict::Mastered => (view::GOOD, MASTERED.get(lang).into()),
        Verdict::Practised => (view::GOOD, PRACTISED.get(lang).into()),
        Verdict::NotCounted(doubt) => return view::doubt_banner(screen, area, doubt),
    };
    view::banner(screen, area, colors, &text);
}

fn draw_missed(words: &[(&str, bool)], screen: &mut Screen, area: Rect) {
    let mut missed = Vec::new();
    for &(word, is_missed) in words {
        if is_missed {
            missed.push(word);
        }
    }
    missed.sort_unstable();
    missed.dedup();
    let text = match missed[..] {
        [] => NONE_MISSED.get(screen.lang).into(),
        _ => MISSED.fill(screen.lang, &[&missed.join(", ")]),
    };
    view::meaning(screen, area, &text);
}

/// The letters in the order in which they open, each open one over a bar of its speed.
fn draw_letters(lesson: &Lesson, screen: &mut Screen, area: Rect, lit: Option<char>) {
    screen.panel(area);
    let has_bars = lesson.focus().is_some();
    let height = if has_bars { CELL + 10 } else { CELL };
    let pitch = LETTER_PITCH.min((area.w - 8) / ORDER.len() as i32);
    let width = (pitch - 2).max(10);
    let mut room = area.centred(ORDER.len() as i32 * pitch - 2, height);
    let open = lesson.letters();
    let to_reach = lesson.progress.time_to_reach(lesson.target_wpm);
    for c in ORDER.chars() {
        let mut column = Rect { w: width, ..room.take_left(pitch) };
        let cell = column.take_top(CELL);
        if !open.contains(c) {
            screen.fill(cell, Color::Black);
            letter(screen, cell, c, Color::LightGray);
            continue;
        }
        let paper = if lit == Some(c) { Color::Yellow } else { Color::White };
        tile(screen, cell, c, (paper, Color::Black));
        if has_bars {
            let best = lesson.progress.letters.get(&c).map_or(u32::MAX, |times| times.best);
            let color = if best <= to_reach { Color::LightGreen } else { Color::Yellow };
            screen.meter(column.inset(1), to_reach, best, color);
        }
    }
}
