//! A touch button's name, drawn in the arcade's own font.

use fangkuai_bgi::{Canvas, Color};
use fangkuai_kit::{Keymap, LINE, Lang, Pen, Prefs, Rect, Screen, text_width, wrap};

use super::messages::Returned;

const MOST_LINES: usize = 2;

/// Returns the picture's width, and its rows as RGBA. A large label is yellow, and of double size
/// if it fits.
pub fn draw(text: &str, room: i32, is_large: bool) -> Returned {
    let size = if is_large && text_width(text, 2) <= room { 2 } else { 1 };
    // A word is never broken. The page makes a label smaller that is wider than its button.
    let words = text.split(|c: char| c == ' ' || !c.is_ascii());
    let longest_word = words.map(|word| text_width(word, size)).max().unwrap_or(0);
    let mut lines = wrap(text, room.max(longest_word).max(LINE), size);
    if lines.len() > MOST_LINES {
        lines = vec![text];
    }
    let width = lines.iter().map(|line| text_width(line, size)).max().unwrap_or(0).max(1);
    // Chinese is as high at size 2 as at size 1.
    let mut room = Rect::new(0, 0, width, LINE * lines.len().max(1) as i32);
    let mut canvas = Canvas::with_size(room.w as usize, room.h as usize);
    let (prefs, keys) = (Prefs::default(), Keymap::default());
    let mut screen = Screen::new(&mut canvas, Lang::En, &prefs, &keys);
    let pen = if is_large { Pen::YELLOW } else { Pen::WHITE };
    for line in lines {
        screen.text(room.take_top(LINE), pen.size(size).centred(), line);
    }
    let mut bytes = Vec::new();
    for &index in canvas.pixels() {
        bytes.extend(canvas.palette()[usize::from(index)]);
        bytes.push(if index == Color::Blue as u8 { 0 } else { u8::MAX });
    }
    Returned { value: width.into(), bytes }
}
