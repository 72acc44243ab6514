//! The picture of the falling words.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, Pen, Rect, Screen, clock, phrases, words};

use super::rules::{LIVES, PACE_A_LEVEL, Word, Words};
use crate::field::{self, DANGER_ROW, Field, Places};
use crate::grid::Fall;
use crate::view::{self, ACCURACY, CELL, LEVEL_UP, WPM, case_colors, tile};

phrases! {
    width view::DESK_WIDTH - CELL, size 2, lines 1 {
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
    let places = Places::of(screen.frame);
    draw_message(game, screen, places.message);
    draw_field(game, screen, places.field);
    let figures = [
        (words::SCORE, game.score.to_string()),
        (words::LEVEL, game.level().to_string()),
        (FINISHED, game.finished.to_string()),
        (WPM, game.wpm().whole().to_string()),
        (ACCURACY, view::percent(&game.tally)),
    ];
    view::figures(screen, places.figures, &figures);
    draw_notes(game, screen, places.notes);
    if game.lives == 0 {
        let time = (words::TIME, clock(game.ticks, false));
        let results = figures.map(|(label, value)| (label, view::counted(screen, value)));
        places.field.results(screen, &[&results[..], &[time]].concat());
    }
}

fn draw_message(game: &Words, screen: &mut Screen, area: Rect) {
    let lang = screen.lang;
    // The field's frame shows a miss too, so a meaning gives way only to a hint about many misses.
    if let Some(word) = game.current()
        && !word.meaning.is_empty()
        && game.tally.trouble().is_none()
    {
        view::meaning(screen, area, &word.meaning);
        return;
    }
    let (colors, text) = if view::is_news(game.lost_at, game.ticks) {
        (view::BAD, LANDED.get(lang).into())
    } else if view::miss_banner(screen, area, &game.tally, game.ticks) {
        return;
    } else if game.words.iter().any(|word| word.row >= DANGER_ROW) {
        (view::URGENT, HURRY.get(lang).into())
    } else if view::is_news(game.rose_at, game.ticks) {
        (view::GOOD, LEVEL_UP.fill(lang, &[&game.level()]))
    } else if let Some(run) = field::run_message(screen, game.streak) {
        (view::PLAIN, run)
    } else {
        (view::PLAIN, WHAT_TO_DO.get(lang).into())
    };
    view::banner(screen, area, colors, &text);
}

/// The tiles of a word's letters.
fn tiles(word: &Word, screen: &Screen, field: Field, fall: Fall) -> Vec<Rect> {
    let columns = word.column..word.column + word.letters.len();
    columns.map(|column| field.tile_at(screen, column, word.row, fall)).collect()
}

fn draw_field(game: &Words, screen: &mut Screen, field: Field) {
    field.draw(screen, view::has_just_missed(&game.tally, game.ticks));
    for word in game.words.iter().filter(|word| word.row >= DANGER_ROW) {
        let first = field.tile_at(screen, word.column, word.row, game.fall);
        field.warn(screen, Rect { w: word.letters.len() as i32 * first.w, ..first });
    }
    for (word, fall, tick) in game.gone.iter().filter(|_| game.lives > 0) {
        for cell in tiles(word, screen, field, *fall) {
            field.burst(screen, cell, game.ticks - tick);
        }
    }
    draw_words(game, screen, field);
}

/// In the word that is locked on, typed letters are green and the rest yellow.
fn draw_words(game: &Words, screen: &mut Screen, field: Field) {
    // At the end only the lowest words stay, since the results would cut the others up.
    for word in game.words.iter().filter(|word| game.lives > 0 || word.row >= DANGER_ROW) {
        let cells = tiles(word, screen, field, game.fall);
        for (index, (cell, &letter)) in cells.into_iter().zip(&word.letters).enumerate() {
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
fn draw_notes(game: &Words, screen: &mut Screen, area: Rect) {
    let mut room = screen.panel(area);
    if !screen.frame.is_phone() {
        screen.key_list(&mut room.take_right(128).centred(128, LINE));
    }
    let mut lives = if room.h > 2 * CELL { room.take_top(room.h / 2) } else { room.take_left(154) };
    screen.text(lives.take_left(56), Pen::WHITE, LIVES_LEFT);
    for life in 0..LIVES {
        let (sign, paper) =
            if life < game.lives { ('♥', Color::White) } else { (' ', Color::Black) };
        tile(screen, lives.take_left(CELL).centred(CELL, CELL), sign, (paper, Color::Red));
        lives.take_left(2);
    }
    screen.text(room.take_left(48), Pen::WHITE, PACE);
    let meter = room.centred(room.w - 16, 14);
    screen.meter(meter, game.pace % PACE_A_LEVEL, PACE_A_LEVEL, Color::Yellow);
}

pub fn draw_preview(game: &Words, screen: &mut Screen, area: Rect) {
    let field = Field::preview(screen, area);
    draw_words(game, screen, field);
}
