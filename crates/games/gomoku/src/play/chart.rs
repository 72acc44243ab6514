//! The review's panel: the move on show, a chart of who was winning, and why a move was a mistake.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::{Point, Stone};
use fangkuai_kit::{LINE, Pen, Phrase, Rect, Screen, phrases};

use super::layout::{Layout, ReviewLayout};
use super::review::Review;
use crate::board::Board;
use crate::grid;
use crate::notation::Notation;
use crate::sentences;
use crate::widgets::{BAD, GOOD, draw_plate};

const SWATCH: i32 = 10;

phrases! {
    width 104, size 1, lines 1 {
        CHANCE = "Black's odds", "黑棋胜率";
        LOSING_MOVE = "Losing move", "败着";
        BETTER = "Better", "不如下在";
        ANALYSING = "Analysing...", "正在分析…";
    }
    width 150, size 1, lines 3 {
        NO_PROOF = "The odds turn here, for a reason too deep to show.", "形势在这里逆转，原因较深，难以演示。";
    }
    width 150, size 1, lines 2 {
        NO_MISTAKE = "No losing move was found.", "这盘棋没有明显的败着。";
        OTHER_RULES = "No analysis: it has other rules.", "这盘棋规则不同，无法分析。";
    }
}

pub fn draw(screen: &mut Screen, review: &Review, board: &Board, notation: Notation) {
    let layout = Layout::of_review(screen.frame);
    let ReviewLayout { back, forward, counter, chart, mut odds, notes, sentence } = layout.review();
    screen.panel(layout.facts);
    let total = board.moves().len();
    for (area, arrow) in [(back, "◄"), (forward, "►")] {
        draw_plate(screen, area);
        screen.text(area, Pen::YELLOW.centred(), arrow);
    }
    draw_chart(screen, chart, review, total);
    let name = |point: Point| notation.name(point, board.size());
    let why = review.reason().map(|reason| {
        let mover = Stone::after(review.shown - 1);
        sentences::remark(reason.remark, mover, review.sides.you == Some(mover), screen.lang, name)
    });
    if let Some(why) = why.as_ref().filter(|_| layout.is_strip()) {
        return screen.paragraph(sentence, Pen::YELLOW, format!("{}. {why}", review.shown));
    }
    screen.text(counter, Pen::YELLOW.centred(), format!("{} / {total}", review.shown));
    let chance = review.verdicts.get(review.shown).map(|verdict| verdict.black_chance);
    screen.entry(&mut odds, CHANCE, chance.map_or("-".to_owned(), |chance| format!("{chance}%")));

    let mut room = notes;
    if let Some(why) = why {
        room = sentence;
        if let Some(mistake) = review.mistake.filter(|mistake| mistake.number == review.shown) {
            draw_note(screen, room.take_top(LINE), GOOD, BETTER, name(mistake.better));
        }
        screen.paragraph(room, Pen::YELLOW, why);
    } else if let Some(mistake) = review.mistake {
        draw_note(screen, room.take_top(LINE), BAD, LOSING_MOVE, mistake.number.to_string());
        draw_note(screen, room.take_top(LINE), GOOD, BETTER, name(mistake.better));
        if mistake.number == review.shown && !layout.is_strip() {
            let below = Rect { y: room.y, h: sentence.bottom() - room.y, ..room };
            screen.paragraph(below, Pen::YELLOW, NO_PROOF);
        }
    } else if review.pending(board).is_some() {
        screen.text(room.take_top(LINE), Pen::WHITE, ANALYSING);
        let bar = room.centred(room.w, SWATCH);
        screen.meter(bar, review.verdicts.len() as u32, total as u32, Color::Yellow);
    } else {
        let note = if board.has_other_rules() { OTHER_RULES } else { NO_MISTAKE };
        screen.paragraph(room, Pen::WHITE, note);
    }
}

fn draw_note(screen: &mut Screen, mut line: Rect, color: Color, label: Phrase, value: String) {
    screen.plate(line.take_left(SWATCH).centred(SWATCH, SWATCH), color);
    line.take_left(4);
    screen.entry(&mut line, label, value);
}

/// The move that a click on the chart or on an arrow goes to.
pub fn move_at(
    review: &Review,
    moves: &[Point],
    pixel: (i32, i32),
    layout: &Layout,
) -> Option<Point> {
    let ReviewLayout { back, forward, chart, .. } = layout.review();
    let plot = chart.inset(1);
    let number = if back.contains(pixel) {
        review.shown.checked_sub(1)?
    } else if forward.contains(pixel) {
        review.shown + 1
    } else if plot.contains(pixel) {
        let span = (plot.w - 1) as usize;
        let (x, _) = pixel;
        let column = (x - plot.x) as usize;
        ((column * moves.len() + span / 2) / span).max(1)
    } else {
        return None;
    };
    moves.get(number.checked_sub(1)?).copied()
}

/// The black part of each column of pixels is black's chance at that point of the game.
fn draw_chart(screen: &mut Screen, chart: Rect, review: &Review, total: usize) {
    let plot = chart.inset(1);
    screen.target(chart);
    screen.plate(chart, Color::DarkGray);
    let span = plot.w - 1;
    let total = total as i32;
    let chance = |index: i32| Some(i32::from(review.verdicts.get(index as usize)?.black_chance));
    for column in 0..plot.w {
        let index = column * total / span;
        let part = column * total % span;
        let Some(before) = chance(index) else { break };
        let between = before * (span - part) + chance(index + 1).unwrap_or(before) * part;
        let mut strip = Rect { x: plot.x + column, w: 1, ..plot };
        let white = strip.take_top(plot.h - plot.h * between / (100 * span));
        screen.fill(white, grid::color(Stone::White));
        screen.fill(strip, grid::color(Stone::Black));
    }
    screen.fill(plot.centred(plot.w, 1), Color::LightGray);
    let mut mark_move = |number: usize, color: Color, w: i32| {
        let x = plot.x + number as i32 * span / total;
        screen.fill(Rect { x: x - w / 2, w, ..plot }, color);
        screen.fill(Rect::new(x - 2, chart.y - 3, 5, 4), color);
    };
    for number in review.mistakes() {
        mark_move(number, BAD, 1);
    }
    if let Some(mistake) = review.mistake {
        mark_move(mistake.number, BAD, 3);
    }
    mark_move(review.shown, Color::LightBlue, 1);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clicks_on_the_chart_and_the_arrows_choose_a_move() {
        let mut board = Board::new(15, Default::default());
        for n in 0..9 {
            board.place((n / 2, n % 2)).unwrap();
        }
        let review = Review::new(&board, Default::default());
        let layout = Layout::of_review(Default::default());
        let ReviewLayout { back, forward, chart, .. } = layout.review();
        let plot = chart.inset(1);
        let at = |x, y| move_at(&review, board.moves(), (x, y), &layout);
        assert_eq!(at(plot.x, plot.y), Some((0, 0)));
        assert_eq!(at(plot.right() - 1, plot.y), Some((4, 0)));
        assert_eq!(at(back.x, back.y), Some((3, 1)));
        assert_eq!(at(forward.x, forward.y), None);
    }
}
