//! The picture of the falling letters.

use fangkuai_bgi::Color;
use fangkuai_kit::{PADDING, Pen, Rect, Screen, clock, phrases, words};

use super::rules::{Letters, hits_needed};
use crate::field::{self, DANGER_ROW, Field, Places};
use crate::view::{self, ACCURACY, CELL, LEVEL_UP, case_colors, tile};

const LEGEND_WIDTH: i32 = 150;

phrases! {
    width view::DESK_WIDTH - 2 * PADDING, size 2, lines 1 {
        WHAT_TO_DO = "Type the letters before they land!", "在字母落地之前把它们打出来！";
        HURRY = "Quick, the lowest letters!", "快，先打最下面的字母！";
        LANDED = "A letter has landed", "有字母落地了";
    }
    width 96, size 1, lines 1 {
        TO_GO = "Hits to go", "升级还差";
        SPEED = "Hits/min", "个/分钟";
        NEXT_LEVEL = "Next level", "下一级";
    }
    width LEGEND_WIDTH - CELL - PADDING, size 1, lines 1 {
        SMALL = "small letter", "小写字母";
        CAPITAL = "with Shift", "大写，按 Shift";
    }
}

pub fn draw(game: &Letters, screen: &mut Screen) {
    let places = Places::of(screen.frame);
    draw_message(game, screen, places.message);
    draw_field(game, screen, places.field);
    let score = (words::SCORE, game.tally.hits.to_string());
    let level = (words::LEVEL, game.level.to_string());
    let speed = (SPEED, game.tally.hits_a_minute(game.ticks).to_string());
    let accuracy = (ACCURACY, view::percent(&game.tally));
    let results = [&score, &level, &speed, &accuracy];
    let results = results.map(|(label, value)| (*label, view::counted(screen, value)));
    let to_go = (TO_GO, game.to_go.to_string());
    view::figures(screen, places.figures, &[score, level, to_go, speed, accuracy]);
    draw_notes(game, screen, places.notes);
    if game.over {
        let time = (words::TIME, clock(game.ticks, false));
        places.field.results(screen, &[&results[..], &[time]].concat());
    }
}

fn draw_message(game: &Letters, screen: &mut Screen, area: Rect) {
    let lang = screen.lang;
    let (colors, text) = if game.over {
        (view::BAD, LANDED.get(lang).into())
    } else if view::miss_banner(screen, area, &game.tally, game.ticks) {
        return;
    } else if view::is_news(game.rose_at, game.ticks) {
        (view::GOOD, LEVEL_UP.fill(lang, &[&game.level]))
    } else if game.letters().any(|(_, letter)| letter.row >= DANGER_ROW) {
        (view::URGENT, HURRY.get(lang).into())
    } else if let Some(run) = field::run_message(screen, game.tally.streak) {
        (view::PLAIN, run)
    } else {
        (view::PLAIN, WHAT_TO_DO.get(lang).into())
    };
    view::banner(screen, area, colors, &text);
}

fn draw_field(game: &Letters, screen: &mut Screen, field: Field) {
    field.draw(screen, view::has_just_missed(&game.tally, game.ticks));
    for (column, letter) in game.letters().filter(|(_, letter)| letter.row >= DANGER_ROW) {
        field.warn(screen, field.tile_at(screen, column, letter.row, game.fall));
    }
    for (column, hit) in game.hits.iter().enumerate().filter(|_| !game.over) {
        if let Some(hit) = hit {
            let tile = field.tile_at(screen, column, hit.row, hit.fall);
            field.burst(screen, tile, game.ticks - hit.tick);
        }
    }
    draw_letters(game, screen, field);
}

fn draw_letters(game: &Letters, screen: &mut Screen, field: Field) {
    // At the end only the lowest letters stay, since the results would cut the others up.
    for (column, letter) in game.letters().filter(|(_, l)| !game.over || l.row >= DANGER_ROW) {
        let cell = field.tile_at(screen, column, letter.row, game.fall);
        tile(screen, cell, letter.char, case_colors(letter.char));
    }
}

/// Draws what the two colours mean, and the progress towards the next level.
fn draw_notes(game: &Letters, screen: &mut Screen, area: Rect) {
    let mut room = screen.panel(area);
    let width = LEGEND_WIDTH.min(room.w / 2);
    let mut legend =
        if room.h > 2 * CELL { room.take_top(room.h / 2) } else { room.take_left(2 * width) };
    for (sample, meaning) in [('a', SMALL), ('A', CAPITAL)] {
        let mut area = legend.take_left(width);
        tile(screen, area.take_left(CELL).centred(CELL, CELL), sample, case_colors(sample));
        area.take_left(PADDING);
        screen.text(area, Pen::WHITE, meaning);
    }
    screen.text(room.take_left(96), Pen::WHITE.right(), NEXT_LEVEL);
    room.take_left(PADDING);
    let needed = hits_needed(game.level);
    screen.meter(room.centred(room.w, 14), needed - game.to_go, needed, Color::Yellow);
}

pub fn draw_preview(game: &Letters, screen: &mut Screen, area: Rect) {
    let field = Field::preview(screen, area);
    draw_letters(game, screen, field);
}
