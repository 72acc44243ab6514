//! The original's screen. Its words are part of the picture, and stay English in every language.

use fangkuai_bgi::{Color, Direction, HEIGHT, WIDTH};
use fangkuai_kit::{Rect, Screen, TICKS_PER_SECOND, text_width};

use super::rules::{COLUMNS, Classic, ROWS};

const CELL: i32 = 10;
const WELL: Rect = Rect::new(240, 170, COLUMNS * CELL, ROWS * CELL);
const UPPER_PANEL: Rect = Rect::new(WELL.x, 50, 220, 120);
const SIDE_PANEL: Rect = Rect::new(WELL.right(), WELL.y, 100, WELL.h);
/// The white plate behind the words of [`GAME_OVER`].
pub const PLATE: Rect = Rect::new(WELL.x, WELL.y + 82, 84, 39);

/// Text, and where it starts from the corner of the upper panel or of the well.
type Label = (i32, i32, &'static str);

const INSTRUCTIONS: [Label; 7] = [
    (50, 6, "Russia Tarten"),
    (5, 16, "Press any key to start."),
    (5, 36, "Press Esc to quit."),
    (5, 56, "Press Blank to bottom."),
    (50, 76, "↑↓→←"),
    (5, 76, "Press      to change the"),
    (5, 86, "direction and shape."),
];
const COPYRIGHT: Label = (5, 106, "Copyright(2004-2006)");
const CAPTIONS: [Label; 4] =
    [(130, 56, "Used Time:"), (175, 66, "m   s"), (130, 86, "Score:"), (130, 116, "Level:")];
const AUTHOR: Label = (125, 180, "Gevon.Huang");
const GAME_OVER: [Label; 3] = [(2, 85, "Game over!"), (2, 100, "Press R to"), (2, 110, "replay!!")];

/// Until the first tick is played this is the title, which has no piece and no numbers.
pub fn draw(game: &Classic, screen: &mut Screen) {
    screen.canvas.set_ega_color(Color::Green, Color::Green as u8);
    screen.fill(Rect::new(0, 0, WIDTH as i32, HEIGHT as i32), Color::Blue);
    draw_panels(screen);
    if game.ticks == 0 {
        return screen.fill(WELL, Color::DarkGray);
    }
    draw_numbers(game, screen);
    draw_well(game, screen, WELL);
    if game.piece.is_none() {
        screen.fill(PLATE, Color::White);
        write(screen, WELL, Color::Red, &GAME_OVER);
    }
}

pub fn draw_preview(game: &Classic, screen: &mut Screen, area: Rect) {
    let well = area.centred(WELL.w, WELL.h);
    screen.outline(well.inset(-1), Color::White);
    draw_well(game, screen, well);
}

fn write(screen: &mut Screen, origin: Rect, color: Color, labels: &[(i32, i32, &str)]) {
    screen.canvas.set_color(color);
    screen.canvas.set_text_style(Direction::Horizontal, 1);
    for (x, y, text) in labels {
        screen.canvas.text(origin.x + x, origin.y + y, text);
    }
}

fn draw_panels(screen: &mut Screen) {
    // The original's frame begins one row below the top of its green.
    let mut framed = UPPER_PANEL;
    screen.fill(framed.take_top(1), Color::Green);
    screen.panel(framed);
    write(screen, UPPER_PANEL, Color::White, &INSTRUCTIONS);
    write(screen, UPPER_PANEL, Color::Yellow, &[COPYRIGHT]);
    screen.panel(SIDE_PANEL);
    write(screen, WELL, Color::White, &CAPTIONS);
    write(screen, WELL, Color::Yellow, &[AUTHOR]);
}

/// Each number starts where the original's does, or further left if it would pass its limit.
fn draw_numbers(game: &Classic, screen: &mut Screen) {
    let seconds = u64::from(game.ticks / TICKS_PER_SECOND);
    let numbers = [
        (160, 176, 66, seconds / 60),
        (190, 206, 66, seconds % 60),
        (175, 218, 96, game.score()),
        (175, 218, 116, game.level().into()),
    ];
    for (start, limit, y, number) in numbers {
        let text = number.to_string();
        write(screen, WELL, Color::Red, &[(start.min(limit - text_width(&text, 1)), y, &text)]);
    }
}

pub fn draw_well(game: &Classic, screen: &mut Screen, area: Rect) {
    let size = area.w / COLUMNS;
    let piece = game.piece.map(|piece| piece.cells());
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let cell = (column, row);
            let (x, y) = (area.x + column * size, area.y + row * size);
            if game.well.is_solid(cell) || piece.is_some_and(|cells| cells.contains(&cell)) {
                screen.fang_kuai(x, y, size, Color::White);
            } else {
                screen.clr_fang_kuai(x, y, size, Color::DarkGray);
            }
        }
    }
}
