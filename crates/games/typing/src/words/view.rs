//! The picture of the falling words.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, Pen, Rect, Screen, clock, phrases, words};

use super::rules::{LIVES, PACE_A_LEVEL, Word, Words};
use crate::view::{
    self, ACCURACY, CELL, DANGER_ROW, FIELD, FIGURES, LEVEL_UP, MESSAGE, NOTES, PREVIEW_CELL, WPM,
    case_colors, cell_at, tile,
};

phrases! {
    width MESSAGE.w - CELL, size 2, lines 1 {
        WHAT_TO_DO = "Type the words before they land!", "在单词落地之前把它们打出来！";
        HURRY = "Quick, the lowest word!", "快，先打最下面的单词！";
        LANDED = "A word has landed", "有单词落地了";
    }
    width 96, size 1, lines 1 {
        FINISHED = "Words", "单词";
    }
    width 56, size 1, lines 1 {
        LIVES_LEFT = "Lives", "生命";
        PACE = "Pace", "节奏";
    }
}

pub fn draw(game: &Words, screen: &mut Screen) {
    draw_message(game, screen);
    draw_field(game, screen);
    let figures = [
        (words::SCORE, game.score.to_string()),
        (words::LEVEL, game.level().to_string()),
        (FINISHED, game.finished.to_string()),
        (WPM, game.wpm().whole().to_string()),
        (ACCURACY, view::percent(&game.tally)),
    ];
    view::figures(screen, FIGURES, &figures);
    draw_notes(game, screen);
    if game.lives == 0 {
        let time = (words::TIME, clock(game.ticks, false));
        view::results(screen, &[&figures[..], &[time]].concat());
    }
}

fn draw_message(game: &Words, screen: &mut Screen) {
    let lang = screen.lang;
    // The field's frame shows a miss too, so a meaning gives way only to a hint about many misses.
    if let Some(word) = game.current()
        && !word.meaning.is_empty()
        && game.tally.trouble().is_none()
    {
        view::meaning(screen, MESSAGE, &word.meaning);
        return;
    }
    let (colors, text) = if view::is_news(game.lost_at, game.ticks) {
        (view::BAD, LANDED.get(lang).into())
    } else if view::miss_banner(screen, MESSAGE, &game.tally, game.ticks) {
        return;
    } else if game.words.iter().any(|word| word.row >= DANGER_ROW) {
        (view::URGENT, HURRY.get(lang).into())
    } else if view::is_news(game.rose_at, game.ticks) {
        (view::GOOD, LEVEL_UP.fill(lang, &[&game.level()]))
    } else {
        (view::PLAIN, WHAT_TO_DO.get(lang).into())
    };
    view::banner(screen, MESSAGE, colors, &text);
}

/// The cells that a word covers, in a field of cells of this size.
fn cells(word: &Word, field: Rect, size: i32) -> impl Iterator<Item = Rect> {
    (0..word.letters.len()).map(move |index| cell_at(field, size, word.column + index, word.row))
}

fn draw_field(game: &Words, screen: &mut Screen) {
    view::field(screen, view::has_just_missed(&game.tally, game.ticks));
    if let Some((word, tick)) = &game.last_finished {
        for cell in cells(word, FIELD, CELL) {
            view::sparks(screen, cell, game.ticks - tick);
        }
    }
    for word in game.words.iter().filter(|word| word.row >= DANGER_ROW) {
        let first = cell_at(FIELD, CELL, word.column, word.row);
        view::warn(screen, Rect { w: word.letters.len() as i32 * CELL, ..first });
    }
    draw_words(game, screen, FIELD, CELL);
}

/// In the word that is locked on, typed letters are green and the rest yellow.
fn draw_words(game: &Words, screen: &mut Screen, field: Rect, size: i32) {
    // At the end only the lowest words stay, since the results would cut the others up.
    for word in game.words.iter().filter(|word| game.lives > 0 || word.row >= DANGER_ROW) {
        for (index, (cell, &letter)) in cells(word, field, size).zip(&word.letters).enumerate() {
            let colors = match word.typed {
                0 => case_colors(letter),
                typed if index < typed => (Color::Green, Color::White),
                _ => (Color::Yellow, Color::Black),
            };
            tile(screen, cell, letter, colors);
        }
    }
}

/// Draws the lives, the progress towards the next level, and the keys.
fn draw_notes(game: &Words, screen: &mut Screen) {
    let mut room = screen.panel(NOTES);
    screen.text(room.take_left(56), Pen::WHITE, LIVES_LEFT);
    for life in 0..LIVES {
        let (sign, paper) =
            if life < game.lives { ('♥', Color::White) } else { (' ', Color::Black) };
        tile(screen, room.take_left(CELL), sign, (paper, Color::Red));
        room.take_left(2);
    }
    screen.text(room.take_left(72), Pen::WHITE.right(), PACE);
    let meter = room.take_left(236).centred(220, 14);
    screen.meter(meter, game.pace % PACE_A_LEVEL, PACE_A_LEVEL, Color::Yellow);
    screen.key_list(&mut Rect { x: room.right() - 128, ..room.centred(128, LINE) });
}

pub fn draw_preview(game: &Words, screen: &mut Screen, area: Rect) {
    let field = view::preview_field(screen, area);
    draw_words(game, screen, field, PREVIEW_CELL);
}
