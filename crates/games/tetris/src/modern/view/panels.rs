//! The panels of figures and keys on both sides of the field.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    LINE, PADDING, Pen, Phrase, Rect, Screen, TICKS_PER_SECOND, clock, phrases, words,
};

#[cfg(test)]
use super::layout::{SIDE, STRIP};
use crate::modern::controls::TOOLS_AND_PAGES;
use crate::modern::rules::field::Field;
use crate::modern::rules::handling::Handling;
use crate::modern::rules::score::Tally;

const METER_HEIGHT: i32 = 10;

phrases! {
    width SIDE - 2 * PADDING - 48, size 1, lines 1 {
        BEST = "Your best", "最佳成绩";
        pub PIECES = "Pieces", "块数";
        PIECES_A_SECOND = "Pieces a second", "每秒块数";
        KEYS_A_PIECE = "Keys a piece", "每块按键";
        FAULTS = "Finesse faults", "多余按键";
        CHAIN = "Back-to-back", "连续高难消除";
    }
    width STRIP - 2 * PADDING, size 1, lines 1 {
        SINGLES = "Singles", "消一";
        DOUBLES = "Doubles", "消二";
        TRIPLES = "Triples", "消三";
        FOURS = "Tetrises", "消四";
        SPINS = "T-spins", "T 旋";
        LONGEST_COMBO = "Top combo", "最高连击";
    }
    width 48, size 1, lines 1 {
        pub LINES = "Lines", "行数";
        DAS = "DAS", "延迟";
        ARR = "ARR", "间隔";
        SOFT = "Soft", "软降";
    }
}

/// A label and its value.
pub type Figure = (Phrase, String);

/// A mode's own part of the large panel.
pub struct Figures {
    pub large: [Figure; 3],
    /// How much of the goal is done, out of how much.
    pub meter: Option<(u32, u32)>,
    pub small: Figure,
}

impl Figures {
    pub fn new(large: [Figure; 3], small: Figure) -> Figures {
        Figures { large, meter: None, small }
    }

    pub fn of_race<R>(field: &Field<R>, left: Figure, best: Option<u32>) -> Figures {
        let time = (words::TIME, clock(field.ticks, true));
        Figures::new([time, left, (BEST, time_or_dashes(best))], score(field))
    }
}

pub fn score<R>(field: &Field<R>) -> Figure {
    (words::SCORE, field.position.tally.points.to_string())
}

pub fn lines<R>(field: &Field<R>) -> Figure {
    (LINES, field.position.tally.lines.to_string())
}

pub fn chain<R>(field: &Field<R>) -> Figure {
    (CHAIN, field.position.tally.chain.saturating_sub(1).to_string())
}

pub fn time_or_dashes(ticks: Option<u32>) -> String {
    ticks.map_or("-:--.--".into(), |ticks| clock(ticks, true))
}

/// The mode's name, and how held keys act in this round.
pub fn handling(title: Phrase, handling: Handling, screen: &mut Screen, area: Rect) {
    let mut room = screen.panel(area);
    screen.text(room.take_top(LINE), Pen::YELLOW, title);
    screen.entry(&mut room, DAS, handling.das);
    screen.entry(&mut room, ARR, handling.arr);
    match handling.soft_drop {
        0 => screen.entry(&mut room, SOFT, "max"),
        times => screen.entry(&mut room, SOFT, format!("{times}x")),
    }
}

/// A quotient rounded to `places` decimals, or 0 if there is nothing to divide by.
pub fn rate(amount: u64, per: u32, places: u32) -> String {
    let one = 10_u64.pow(places);
    // Dividing twice the amount, and halving that upwards, rounds to the nearest.
    let doubled = (2 * one * amount).checked_div(per.into()).unwrap_or(0);
    let parts = doubled.div_ceil(2);
    format!("{}.{:02$}", parts / one, parts % one, places as usize)
}

pub fn pieces_a_second(pieces: u32, ticks: u32) -> String {
    rate(u64::from(pieces) * u64::from(TICKS_PER_SECOND), ticks, 2)
}

pub fn figures<R>(field: &Field<R>, figures: Figures, screen: &mut Screen, area: Rect) {
    let mut room = screen.panel(area);
    for (label, value) in figures.large {
        screen.figure(&mut room, label, value);
    }
    let meter = Rect { h: METER_HEIGHT, ..room.take_top(METER_HEIGHT + 4) };
    if let Some((done, goal)) = figures.meter {
        screen.meter(meter, done, goal, Color::Yellow);
    }
    let position = &field.position;
    let pieces = field.position.tally.pieces();
    let (label, value) = figures.small;
    screen.entry(&mut room, label, value);
    screen.entry(&mut room, PIECES, pieces);
    screen.entry(&mut room, PIECES_A_SECOND, pieces_a_second(pieces, field.ticks));
    screen.entry(&mut room, KEYS_A_PIECE, rate(position.keys.into(), pieces, 2));
    screen.entry(&mut room, FAULTS, position.faults);
}

/// A phone's panel of figures: side by side if it is wide, and otherwise one under another.
pub fn large_figures(figures: [Figure; 3], screen: &mut Screen, area: Rect) {
    screen.panel(area);
    let mut room = area.inset(1);
    let is_wide = area.w > 2 * area.h;
    // The middle one is the narrowest, since the others may be times.
    for (figure, width) in figures.into_iter().zip([115, room.w - 230, 115]) {
        let part = if is_wide { room.take_left(width) } else { room.take_top((area.h - 2) / 3) };
        centred_figure(figure, screen, part.centred(part.w, 2 * LINE + 2));
    }
}

/// A label with its value under it, both in the middle of `area`.
pub fn centred_figure((label, value): Figure, screen: &mut Screen, mut area: Rect) {
    screen.text(area.take_top(LINE), Pen::WHITE.centred(), label);
    screen.text(area.take_top(LINE + 2), Pen::YELLOW.size(2).centred(), value);
}

/// How many there were of each kind of clear.
pub fn clears(tally: &Tally, screen: &mut Screen, mut room: Rect) {
    let counts = tally.pieces_by_lines[1..].iter().chain([&tally.spins, &tally.longest_combo]);
    let labels = [SINGLES, DOUBLES, TRIPLES, FOURS, SPINS, LONGEST_COMBO];
    let height = (room.h + PADDING) / labels.len() as i32;
    for (label, count) in labels.into_iter().zip(counts) {
        centred_figure((label, count.to_string()), screen, room.take_top(height));
    }
}

/// Lists the keys that play. Practice's tools are left out, since each shows its own key.
pub fn keys(screen: &mut Screen, area: Rect) {
    let mut room = screen.panel(area);
    screen.text(room.take_top(LINE), Pen::YELLOW, words::KEYS);
    for (label, alternatives) in screen.keys.lines() {
        if TOOLS_AND_PAGES.iter().all(|tool| tool.label != label) {
            screen.key_line(&mut room, label, &alternatives);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_are_rounded_and_begin_at_zero() {
        assert_eq!(
            [rate(2, 3, 2), rate(1, 3, 2), rate(7, 2, 2), rate(5, 0, 2), rate(2, 3, 1)],
            ["0.67", "0.33", "3.50", "0.00", "0.7"]
        );
    }
}
