//! The panels of figures and keys on both sides of the field.

use super::news::lead;
use crate::bgi::Color;
use crate::games::tetris::modern::finesse::Stroke;
use crate::games::tetris::modern::rules::{Goal, LAP, Modern, SPRINT_LINES, ULTRA_TICKS};
use crate::kit::{Button, LINE, Pen, Rect, Screen, TICKS_PER_SECOND, clock, phrases, words};

const METER_HEIGHT: i32 = 10;
/// Stands for a time that there is none of yet.
const NO_TIME: &str = "-:--.--";

phrases! {
    width super::SIDE - 2 * super::PADDING - 48, size 1, lines 1 {
        LINES_LEFT = "Lines left", "剩余行数";
        TIME_LEFT = "Time left", "剩余时间";
        BEST = "Your best", "最佳成绩";
        PIECES = "Pieces", "块数";
        PIECES_A_SECOND = "Pieces a second", "每秒块数";
        KEYS_A_PIECE = "Keys a piece", "每块按键";
        FAULTS = "Finesse faults", "多余按键";
        SHORTER_WAY = "A shorter way", "更省的按法";
        CHAIN = "Back-to-back", "连续高难消除";
    }
    width super::STRIP - 2 * super::PADDING, size 1, lines 1 {
        SINGLES = "Singles", "消一";
        DOUBLES = "Doubles", "消二";
        TRIPLES = "Triples", "消三";
        FOURS = "Tetrises", "消四";
        SPINS = "T-spins", "T 旋";
        LONGEST_COMBO = "Top combo", "最高连击";
        SPLIT = "{} lines", "{} 行";
    }
    width 48, size 1, lines 1 {
        pub LINES = "Lines", "行数";
        DAS = "DAS", "延迟";
        ARR = "ARR", "间隔";
        SOFT = "Soft", "软降";
    }
}

/// The mode's name, and how held keys act in this round.
pub fn handling(game: &Modern, screen: &mut Screen, area: Rect) {
    let mut room = screen.panel(area);
    screen.text(room.take_top(LINE), Pen::YELLOW, game.goal.mode().title);
    screen.entry(&mut room, DAS, game.handling.das);
    screen.entry(&mut room, ARR, game.handling.arr);
    match game.handling.soft_drop {
        0 => screen.entry(&mut room, SOFT, "max"),
        times => screen.entry(&mut room, SOFT, format!("{times}x")),
    }
}

/// A quotient to two places, and 0 where there is nothing to divide by.
fn rate(amount: u64, per: u32) -> String {
    let hundredths = (200 * amount).checked_div(per.into()).unwrap_or(0).div_ceil(2);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// The player's own keys. A bar stands for the wall that a held key slides to.
fn spell(way: &[Stroke], screen: &Screen) -> String {
    let key = |button| screen.keys.label(button);
    let strokes = way.iter().map(|stroke| match stroke {
        Stroke::TapLeft => key(Button::LEFT),
        Stroke::TapRight => key(Button::RIGHT),
        Stroke::HoldLeft => format!("│{}", key(Button::LEFT)),
        Stroke::HoldRight => format!("{}│", key(Button::RIGHT)),
        Stroke::Clockwise => key(crate::games::tetris::buttons::CLOCKWISE),
        Stroke::Anticlockwise => key(crate::games::tetris::buttons::ANTICLOCKWISE),
    });
    if way.is_empty() {
        key(crate::games::tetris::buttons::DROP)
    } else {
        strokes.collect::<Vec<_>>().join(" ")
    }
}

pub fn figures(game: &Modern, screen: &mut Screen, area: Rect) {
    let (position, lines) = (&game.position, game.lines());
    let score = (words::SCORE, position.tally.points.to_string());
    let time = (words::TIME, clock(game.ticks, game.goal == Goal::Sprint));
    let (level, cleared) = ((words::LEVEL, game.level().to_string()), (LINES, lines.to_string()));
    let chain = (CHAIN, position.tally.chain.saturating_sub(1).to_string());
    let [first, second, third, small] = match game.goal {
        Goal::Marathon => [score, level, cleared, time],
        Goal::Sprint => {
            let best = game.best.map_or(NO_TIME.into(), |[.., ticks]| clock(ticks, true));
            [
                time,
                (LINES_LEFT, SPRINT_LINES.saturating_sub(lines).to_string()),
                (BEST, best),
                score,
            ]
        }
        Goal::Ultra => [(TIME_LEFT, clock(ULTRA_TICKS - game.ticks, true)), score, cleared, chain],
        Goal::Practice => {
            let way = position.shorter_way.map_or("-".into(), |way| spell(way, screen));
            [score, cleared, (SHORTER_WAY, way), chain]
        }
    };
    let mut room = screen.panel(area);
    for (label, value) in [first, second, third] {
        screen.figure(&mut room, label, value);
    }
    let meter = Rect { h: METER_HEIGHT, ..room.take_top(METER_HEIGHT + 4) };
    if let Some((done, goal)) = game.done() {
        screen.meter(meter, done, goal, Color::Yellow);
    }
    let pieces = position.tally.pieces();
    screen.entry(&mut room, small.0, small.1);
    screen.entry(&mut room, PIECES, pieces);
    let speed = rate(u64::from(pieces) * u64::from(TICKS_PER_SECOND), game.ticks);
    screen.entry(&mut room, PIECES_A_SECOND, speed);
    screen.entry(&mut room, KEYS_A_PIECE, rate(position.keys.into(), pieces));
    screen.entry(&mut room, FAULTS, position.faults);
}

/// A sprint's splits, or else how many there were of each kind of clear.
pub fn record(game: &Modern, screen: &mut Screen, area: Rect) {
    let mut room = screen.panel(area);
    if game.goal == Goal::Sprint {
        return splits(game, screen, room);
    }
    let tally = &game.position.tally;
    let counts = tally.pieces_by_lines[1..].iter().chain([&tally.spins, &tally.longest_combo]);
    let labels = [SINGLES, DOUBLES, TRIPLES, FOURS, SPINS, LONGEST_COMBO];
    for (label, count) in labels.into_iter().zip(counts) {
        screen.figure(&mut room, label, count);
    }
}

/// Until a split is reached, the best sprint's stands in its place in grey.
fn splits(game: &Modern, screen: &mut Screen, mut room: Rect) {
    let count = SPRINT_LINES / LAP;
    let height = room.h / count as i32;
    for index in 0..count as usize {
        let mut room = room.take_top(height);
        let label = SPLIT.fill(screen.lang, &[&((index as u32 + 1) * LAP)]);
        screen.text(room.take_top(LINE), Pen::WHITE, label);
        screen.fill(Rect { h: 2 * LINE, ..room }, Color::Black);
        let (color, ticks) = match game.splits.get(index) {
            Some(&ticks) => (Color::Yellow, Some(ticks)),
            None => (Color::LightGray, game.best.map(|best| best[index])),
        };
        let time = ticks.map_or(NO_TIME.into(), |ticks| clock(ticks, true));
        let lead = game.behind(index).map(lead);
        let line = room.take_top(if lead.is_some() { LINE } else { 2 * LINE });
        screen.text(line, Pen::new(color).centred(), time);
        if let Some((color, text)) = lead {
            screen.text(room.take_top(LINE), Pen::new(color).centred(), text);
        }
    }
}

pub fn keys(game: &Modern, screen: &mut Screen, area: Rect) {
    let room = screen.panel(area);
    let mut list = room.centred(room.w, screen.keys.lines().len() as i32 * LINE);
    if game.practice.is_none() {
        list.y += LINE / 2;
        screen.text(Rect { h: LINE, ..room }, Pen::YELLOW.centred(), words::KEYS);
    }
    screen.key_list(&mut list);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_are_rounded_and_begin_at_zero() {
        assert_eq!(
            [rate(2, 3), rate(1, 3), rate(7, 2), rate(5, 0)],
            ["0.67", "0.33", "3.50", "0.00"]
        );
    }
}
