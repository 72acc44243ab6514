//! The picture of the falling letters.

use fangkuai_bgi::Color;
use fangkuai_kit::{PADDING, Pen, Rect, Screen, clock, phrases, words};

use super::rules::{Letters, hits_needed};
use crate::view::{
    self, ACCURACY, CELL, DANGER_ROW, FIELD, FIGURES, LEVEL_UP, MESSAGE, NOTES, PREVIEW_CELL,
    case_colors, cell_at, tile,
};

const LEGEND_WIDTH: i32 = 150;

phrases! {
    width MESSAGE.w - 2 * PADDING, size 2, lines 1 {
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
    draw_message(game, screen);
    draw_field(game, screen);
    let score = (words::SCORE, game.tally.hits.to_string());
    let level = (words::LEVEL, game.level.to_string());
    let speed = (SPEED, game.tally.hits_a_minute(game.ticks).to_string());
    let accuracy = (ACCURACY, view::percent(&game.tally));
    if game.over {
        let time = (words::TIME, clock(game.ticks, false));
        view::results(
            screen,
            &[score.clone(), level.clone(), speed.clone(), accuracy.clone(), time],
        );
    }
    let to_go = (TO_GO, game.to_go.to_string());
    view::figures(screen, FIGURES, &[score, level, to_go, speed, accuracy]);
    draw_notes(game, screen);
}

fn draw_message(game: &Letters, screen: &mut Screen) {
    let lang = screen.lang;
    let (colors, text) = if game.over {
        (view::BAD, LANDED.get(lang).into())
    } else if view::miss_banner(screen, MESSAGE, &game.tally, game.ticks) {
        return;
    } else if view::is_news(game.rose_at, game.ticks) {
        (view::GOOD, LEVEL_UP.fill(lang, &[&game.level]))
    } else if game.letters().any(|(_, letter)| letter.row >= DANGER_ROW) {
        (view::URGENT, HURRY.get(lang).into())
    } else {
        (view::PLAIN, WHAT_TO_DO.get(lang).into())
    };
    view::banner(screen, MESSAGE, colors, &text);
}

fn draw_field(game: &Letters, screen: &mut Screen) {
    view::field(screen, view::has_just_missed(&game.tally, game.ticks));
    for (column, hit) in game.hits.iter().enumerate() {
        if let Some(hit) = hit {
            view::sparks(screen, cell_at(FIELD, CELL, column, hit.row), game.ticks - hit.tick);
        }
    }
    for (column, letter) in game.letters().filter(|(_, letter)| letter.row >= DANGER_ROW) {
        view::warn(screen, cell_at(FIELD, CELL, column, letter.row));
    }
    // At the end only the lowest letters stay, since the results would cut the others up.
    for (column, letter) in game.letters().filter(|(_, l)| !game.over || l.row >= DANGER_ROW) {
        let cell = cell_at(FIELD, CELL, column, letter.row);
        tile(screen, cell, letter.char, case_colors(letter.char));
    }
}

/// Draws what the two colours mean, and the progress towards the next level.
fn draw_notes(game: &Letters, screen: &mut Screen) {
    let mut room = screen.panel(NOTES);
    for (sample, meaning) in [('a', SMALL), ('A', CAPITAL)] {
        let mut area = room.take_left(LEGEND_WIDTH);
        tile(screen, area.take_left(CELL), sample, case_colors(sample));
        area.take_left(PADDING);
        screen.text(area, Pen::WHITE, meaning);
    }
    screen.text(room.take_left(96), Pen::WHITE.right(), NEXT_LEVEL);
    room.take_left(PADDING);
    let needed = hits_needed(game.level);
    screen.meter(room.centred(room.w, 14), needed - game.to_go, needed, Color::Yellow);
}

pub fn draw_preview(game: &Letters, screen: &mut Screen, area: Rect) {
    let field = view::preview_field(screen, area);
    for (column, letter) in game.letters() {
        let cell = cell_at(field, PREVIEW_CELL, column, letter.row);
        tile(screen, cell, letter.char, case_colors(letter.char));
    }
}
