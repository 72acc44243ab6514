//! The screen of a race: a lane for each racer, the text, and the viewer's figures.

use fangkuai_bgi::Color;
use fangkuai_kit::{Frame, LINE, Pen, Rect, Screen, clock, phrases, words};

use super::rules::{Pace, Race};
use crate::text_view::{self, Look, PAPER};
use crate::view::{self, ACCURACY, GAP, WPM};

const FIGURES_HEIGHT: i32 = 44;
/// Lanes are never lower, and never higher than twice this.
const LANE: i32 = LINE;

phrases! {
    width 96, size 1, lines 1 {
        YOU = "You", "你";
        COMPUTER = "Computer", "电脑";
        YOUR_BEST = "Your best", "最好成绩";
    }
    width 64, size 1, lines 1 {
        PLACE = "Place", "名次";
        TIME_LEFT = "Left", "剩余";
        SHORT_WPM = "Speed", "速度";
    }
    width 280, size 2, lines 1 {
        FINISHED = "Place {} of {}", "第 {} 名，共 {} 人";
    }
}

/// The height of the text's area, and the size of its cells.
fn text_size(frame: Frame) -> (i32, i32) {
    match frame {
        Frame::Desk => (124, 20),
        Frame::Upright => (124, 20),
        Frame::Sideways => (88, 20),
    }
}

pub fn draw(race: &Race, screen: &mut Screen) {
    let mut room = screen.stage().inset(GAP);
    let (height, cell) = text_size(screen.frame);
    // A phone's keyboard covers the bottom of the screen, so the text comes first.
    let mut text = room.take_top(height);
    room.take_top(GAP);
    let figures = room.take_top(FIGURES_HEIGHT);
    room.take_top(GAP);
    let own = race.lineup.shown_seat();
    let place = race.standings()[own];
    if race.is_over() || race.racers[own].finished_at.is_some() {
        let verdict = match (place, race.lineup.viewer) {
            (1, Some(_)) => words::YOU_WIN.get(screen.lang).to_owned(),
            (_, Some(_)) => FINISHED.fill(screen.lang, &[&place, &race.racers.len()]),
            (_, None) => {
                name(race, race.standings().iter().position(|&p| p == 1).unwrap_or(0), screen)
            }
        };
        view::banner(screen, text, if place == 1 { view::GOOD } else { view::PLAIN }, &verdict);
    } else {
        if let Some(characters) = race.characters_at(race.racers[own].typed) {
            let height = if screen.frame == Frame::Sideways { LINE + 6 } else { 2 * LINE };
            view::meaning(screen, text.take_top(height), characters);
        }
        screen.plate(text, PAPER);
        text_view::draw(screen, text.inset(2), cell, &looks(race));
    }
    let time = if race.is_closing() && !race.is_over() {
        (TIME_LEFT, clock(race.deadline - race.ticks, false))
    } else {
        (words::TIME, clock(race.racers[own].finished_at.unwrap_or(race.ticks), false))
    };
    let speed = if screen.frame == Frame::Upright { SHORT_WPM } else { WPM };
    let all = [
        time,
        (PLACE, place.to_string()),
        (speed, shown_speed(race, own, screen)),
        (ACCURACY, view::percent(&race.racers[own].tally)),
    ];
    view::figures(screen, figures, &all);
    draw_lanes(race, screen, room);
}

fn looks(race: &Race) -> Vec<(char, Look)> {
    let racer = &race.racers[race.lineup.shown_seat()];
    let look = |at: usize| match at.cmp(&racer.typed) {
        std::cmp::Ordering::Less => Look::Right,
        std::cmp::Ordering::Equal if racer.has_slipped => Look::CursorAfterSlip,
        std::cmp::Ordering::Equal => Look::Cursor,
        std::cmp::Ordering::Greater => Look::Ahead,
    };
    race.text.iter().enumerate().map(|(at, &c)| (c, look(at))).collect()
}

/// In the first second a few keys would make any speed.
fn shown_speed(race: &Race, seat: usize, screen: &Screen) -> String {
    if race.ticks < 60 {
        return "-".into();
    }
    let speed = u64::from(race.wpm(seat).whole());
    if race.is_over() { screen.count_up(speed) } else { speed }.to_string()
}

fn name(race: &Race, seat: usize, screen: &Screen) -> String {
    let sitter = &race.lineup.seats[seat];
    let phrase = match race.pace {
        Pace::OwnBest(_) if sitter.computer && race.is_at_home => YOUR_BEST,
        _ if sitter.computer => COMPUTER,
        _ if race.is_at_home => YOU,
        _ => return sitter.name.clone(),
    };
    phrase.get(screen.lang).to_owned()
}

/// The lanes keep their seats' order while all fit. Otherwise the leaders and the viewer have them.
fn draw_lanes(race: &Race, screen: &mut Screen, area: Rect) {
    screen.panel(area);
    let area = area.inset(3);
    let (rows, own) = ((area.h / LANE) as usize, race.lineup.shown_seat());
    let columns = race.racers.len().div_ceil(rows).min((area.w / 200) as usize).max(1);
    let places = race.standings();
    let mut seats = Vec::from_iter(0..race.racers.len());
    if seats.len() > rows * columns {
        seats.sort_by_key(|&seat| (seat != own, places[seat]));
        seats.truncate(rows * columns);
    }
    if seats.len() < race.racers.len() || race.is_over() {
        seats.sort_by_key(|&seat| places[seat]);
    }
    let rows = seats.len().div_ceil(columns) as i32;
    let (w, h) = (area.w / columns as i32, (area.h / rows).min(2 * LANE));
    for (nth, seat) in (0..).zip(seats) {
        let lane = Rect::new(area.x + nth / rows * w, area.y + nth % rows * h, w - 4, h);
        draw_lane(race, seat, places[seat], screen, lane);
    }
}

fn draw_lane(race: &Race, seat: usize, place: usize, screen: &mut Screen, mut lane: Rect) {
    let racer = &race.racers[seat];
    let is_own = race.lineup.viewer == Some(seat as u8);
    let pen = if is_own { Pen::YELLOW } else { Pen::WHITE };
    let number = lane.take_left(20);
    if racer.finished_at.is_some() || race.is_over() {
        screen.text(number, Pen::YELLOW.centred(), place.to_string());
    }
    screen.name(lane.take_left((lane.w * 2 / 5).min(136)), pen, &name(race, seat, screen));
    screen.text(lane.take_right(28), pen.right(), shown_speed(race, seat, screen));
    let color = if racer.has_left {
        Color::LightGray
    } else if is_own {
        Color::Yellow
    } else {
        Color::LightCyan
    };
    let track = lane.centred(lane.w - 4, lane.h * 2 / 3);
    screen.meter(track, racer.typed as u32, race.text.len() as u32, color);
}

pub fn draw_preview(race: &Race, screen: &mut Screen, mut area: Rect) {
    let text = area.take_top(area.h / 2);
    screen.fill(text, PAPER);
    text_view::draw(screen, text.inset(2), view::PREVIEW_CELL, &looks(race));
    draw_lanes(race, screen, area);
}
