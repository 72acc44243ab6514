//! Lines of a text that is being typed, scrolled to keep the cursor in view.

use fangkuai_bgi::Color;
use fangkuai_kit::{Rect, Screen};

use super::glyph::letter;
use super::view::{Colors, tile};
use super::word::LONGEST;

/// Where there is room, a line holds the longest word with its space.
const MOST_COLUMNS: usize = LONGEST + 1;
pub const PAPER: Color = Color::Black;

/// The state of one character of the text, which decides its colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Right,
    Wrong,
    /// Passed over without being typed.
    Skipped,
    Cursor,
    CursorAfterSlip,
    Ahead,
}

impl Look {
    fn colors(self) -> Colors {
        match self {
            Look::Right => (PAPER, Color::LightGreen),
            Look::Wrong => (Color::Red, Color::White),
            Look::Skipped => (PAPER, Color::LightRed),
            Look::Cursor => (Color::Yellow, Color::Black),
            Look::CursorAfterSlip => (Color::LightRed, Color::Black),
            Look::Ahead => (PAPER, Color::White),
        }
    }
}

/// The line and column of each character, with no word broken.
fn places(text: &[(char, Look)], columns: usize) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    let mut line = 0;
    let mut column = 0;
    let words = text.split_inclusive(|&(c, _)| c == ' ').flat_map(|word| word.chunks(columns));
    for word in words {
        if column + word.len() > columns {
            line += 1;
            column = 0;
        }
        places.extend((column..column + word.len()).map(|column| (line, column)));
        column += word.len();
    }
    places
}

/// As many lines around the cursor as `area` holds, in cells `size` pixels wide.
pub fn draw(screen: &mut Screen, area: Rect, size: i32, text: &[(char, Look)]) {
    let height = size * 13 / 10;
    let pitch = size * 14 / 10;
    let columns = MOST_COLUMNS.min((area.w / size) as usize);
    let places = places(text, columns);
    let Some(&(last_line, _)) = places.last() else { return };
    let cursor =
        text.iter().position(|(_, look)| matches!(look, Look::Cursor | Look::CursorAfterSlip));
    let shown = (last_line + 1).min((area.h / pitch) as usize);
    let cursor_line = cursor.map_or(last_line, |cursor| {
        let (line, _) = places[cursor];
        line
    });
    let first_line = cursor_line.saturating_sub(1).min(last_line + 1 - shown);
    let block = area.centred(columns as i32 * size, pitch * (shown as i32 - 1) + height);
    for (&(c, look), &(line, column)) in text.iter().zip(&places) {
        if !(first_line..first_line + shown).contains(&line) {
            continue;
        }
        let row = line - first_line;
        let cell =
            Rect::new(block.x + column as i32 * size, block.y + row as i32 * pitch, size, height);
        draw_letter(screen, cell, c, look);
    }
}

pub fn draw_letter(screen: &mut Screen, cell: Rect, c: char, look: Look) {
    match look.colors() {
        (PAPER, ink) => letter(screen, cell, c, ink),
        colors => tile(screen, cell, c, colors),
    }
}

#[test]
fn a_word_moves_to_the_next_line_with_its_space() {
    let text = format!("{} to be", "a".repeat(26));
    let text: Vec<_> = text.chars().map(|c| (c, Look::Ahead)).collect();
    assert_eq!(
        places(&text, MOST_COLUMNS)[26..],
        [(0, 26), (1, 0), (1, 1), (1, 2), (1, 3), (1, 4)]
    );
}
