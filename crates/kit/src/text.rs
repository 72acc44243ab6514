//! Lines and paragraphs of text, in the 8×8 font or, for Chinese, the 16-pixel one.

use fangkuai_bgi::{Color, Direction};

use super::hanzi;
use super::phrase::{Lang, Phrase};
use super::rect::Rect;
use super::screen::Screen;

/// The height of a line that holds either language, at size 1 or 2.
pub const LINE: i32 = 18;
const GLYPH: i32 = 8;
const ELLIPSIS: &str = "..";
/// Chinese punctuation that never begins a line.
const CLOSING: &str = "，。！？：；、）";

/// How text is drawn. At size 1 and 2 Chinese is 16 pixels high, at 3 and 4 it is 32.
#[derive(Clone, Copy)]
pub struct Pen {
    color: Color,
    size: i32,
    /// How many halves of the spare width lie left of the text.
    halves_before: i32,
}

impl Pen {
    /// Small white text, at the left of its area.
    pub const WHITE: Pen = Pen::new(Color::White);
    /// Small yellow text, at the left of its area.
    pub const YELLOW: Pen = Pen::new(Color::Yellow);

    /// Small text of this colour, at the left of its area.
    pub const fn new(color: Color) -> Pen {
        Pen { color, size: 1, halves_before: 0 }
    }

    /// Letters of `size` times 8 pixels.
    pub const fn size(self, size: i32) -> Pen {
        Pen { size, ..self }
    }

    /// In the middle of the area.
    pub const fn centred(self) -> Pen {
        Pen { halves_before: 1, ..self }
    }

    /// At the right of the area.
    pub const fn right(self) -> Pen {
        Pen { halves_before: 2, ..self }
    }
}

/// A phrase, or text that is the same in every language.
pub trait Text {
    /// Whether the words are the program's own, which must fit as they are.
    const FIXED: bool;

    fn in_lang(&self, lang: Lang) -> &str;
}

impl Text for Phrase {
    const FIXED: bool = true;

    fn in_lang(&self, lang: Lang) -> &str {
        self.get(lang)
    }
}

impl<T: AsRef<str>> Text for T {
    const FIXED: bool = false;

    fn in_lang(&self, _: Lang) -> &str {
        self.as_ref()
    }
}

/// Text with any character beyond the 8×8 font is drawn wholly in the other one.
pub(super) fn needs_hanzi(text: &str) -> bool {
    !text.chars().all(fangkuai_bgi::has_glyph)
}

fn hanzi_scale(size: i32) -> i32 {
    (size + 1) / 2
}

/// The width in pixels of a line of text.
pub fn text_width(text: &str, size: i32) -> i32 {
    let text = &*hanzi::composed(text);
    if needs_hanzi(text) {
        text.chars().map(|c| hanzi::glyph(c).width).sum::<i32>() * hanzi_scale(size)
    } else {
        text.chars().count() as i32 * GLYPH * size
    }
}

/// The length in bytes of the longest start of `text` that fits, and at least one character.
fn fitting(text: &str, width: i32, size: i32) -> usize {
    let mut ends = text.char_indices().map(|(at, c)| at + c.len_utf8());
    let first = ends.next().unwrap_or(0);
    let fit = ends.take_while(|&end| text_width(&text[..end], size) <= width);
    fit.last().unwrap_or(first)
}

/// Text that fits this width at size 1, with dots for what is left out of its middle.
pub fn shorten(text: &str, width: i32) -> String {
    let text = &*hanzi::composed(text);
    let characters: Vec<char> = text.chars().collect();
    let mut short = text.to_owned();
    let mut kept = characters.len().min(width.max(0) as usize / GLYPH as usize + 1);
    while kept > 1 && text_width(&short, 1) > width {
        kept -= 1;
        let start = String::from_iter(&characters[..kept / 2]);
        let end = String::from_iter(&characters[characters.len() - kept.div_ceil(2)..]);
        short = format!("{start}{ELLIPSIS}{end}");
    }
    short
}

/// Whether a character is Chinese or Japanese, or their punctuation.
fn is_written_without_spaces(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{ffef}' | '\u{20000}'..)
}

/// Breaks text into lines at spaces and between Chinese characters.
pub fn wrap(mut text: &str, width: i32, size: i32) -> Vec<&str> {
    let mut lines = Vec::new();
    while text_width(text, size) > width {
        let most = fitting(text, width, size);
        let breaks = text.char_indices().skip(1).take_while(|&(at, _)| at <= most);
        let good = breaks
            .filter(|&(_, c)| c == ' ' || (is_written_without_spaces(c) && !CLOSING.contains(c)));
        let (line, rest) = text.split_at(good.last().map_or(most, |(at, _)| at));
        lines.push(line.trim_end());
        text = rest.trim_start();
    }
    if !text.is_empty() {
        lines.push(text);
    }
    lines
}

impl Screen<'_> {
    /// One line, halfway down `area`. A string that is too wide is drawn smaller, then cut short.
    pub fn text<T: Text>(&mut self, area: Rect, pen: Pen, text: T) {
        let text = text.in_lang(self.lang);
        let fits = |size: &i32| text_width(text, *size) <= area.w;
        debug_assert!(!T::FIXED || fits(&pen.size), "{text:?} overflows {area:?}");
        match (1..=pen.size).rev().find(fits) {
            Some(size) => self.line(area, pen.size(size), text),
            None => {
                let kept = fitting(text, area.w - text_width(ELLIPSIS, 1), 1);
                self.line(area, pen.size(1), &format!("{}{ELLIPSIS}", &text[..kept]));
            }
        }
    }

    /// A person's name. One that is too wide loses its middle, since names that begin alike
    /// mostly differ at the end.
    pub fn name(&mut self, area: Rect, pen: Pen, name: &str) {
        self.text(area, pen, shorten(name, area.w));
    }

    /// As many lines of [`LINE`] pixels as the text needs and `area` holds.
    pub fn paragraph<T: Text>(&mut self, mut area: Rect, pen: Pen, text: T) {
        let lines = wrap(text.in_lang(self.lang), area.w, pen.size);
        let room = (area.h / LINE) as usize;
        debug_assert!(!T::FIXED || lines.len() <= room, "{lines:?} overflow {area:?}");
        for line in lines.into_iter().take(room) {
            self.line(area.take_top(LINE), pen, line);
        }
    }

    fn line(&mut self, area: Rect, pen: Pen, text: &str) {
        let text = &*hanzi::composed(text);
        let x = area.x + (area.w - text_width(text, pen.size)) * pen.halves_before / 2;
        let top = |height: i32| area.y + (area.h - height) / 2;
        if super::audit::is_watching() && !text.trim().is_empty() {
            let height = if needs_hanzi(text) { hanzi::HEIGHT - 2 } else { GLYPH * pen.size };
            let covered = Rect::new(x, top(height), text_width(text, pen.size), height);
            super::audit::check(self.canvas, covered, pen.color, text);
        }
        self.canvas.set_color(pen.color);
        if needs_hanzi(text) {
            let scale = hanzi_scale(pen.size);
            self.hanzi(x, top(hanzi::HEIGHT * scale), scale, text);
        } else {
            self.canvas.set_text_style(Direction::Horizontal, pen.size);
            self.canvas.text(x, top(GLYPH * pen.size), text);
        }
    }

    fn hanzi(&mut self, mut x: i32, y: i32, scale: i32, text: &str) {
        self.canvas.set_text_style(Direction::Horizontal, scale);
        let side = GLYPH * scale;
        for glyph in text.chars().map(hanzi::glyph) {
            for (nth, tile) in (0..).zip(glyph.tiles) {
                self.canvas.tile(x + nth % 2 * side, y + nth / 2 * side, tile);
            }
            x += glyph.width * scale;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_breaks_at_spaces_and_long_words_anywhere() {
        assert_eq!(wrap("eat the fruit", 56, 1), ["eat the", "fruit"]);
        assert_eq!(wrap("abcdefghij k", 32, 1), ["abcd", "efgh", "ij k"]);
    }

    #[test]
    fn other_alphabets_break_at_spaces_too() {
        assert_eq!(wrap("да привет", 56, 1), ["да", "привет"]);
    }

    #[test]
    fn long_names_that_begin_alike_stay_apart() {
        assert_eq!(shorten("Alexandria Smith", 96), "Alexa..Smith");
        assert_eq!(shorten("Alexandria Smyth", 96), "Alexa..Smyth");
        assert_eq!(shorten("Ann", 96), "Ann");
    }

    #[test]
    fn a_decomposed_letter_is_as_wide_as_its_composed_one() {
        assert_eq!(text_width("Rene\u{301}e", 2), text_width("Renée", 2));
        assert_eq!(text_width("\u{1100}\u{1175}\u{11B7}", 1), 16);
    }

    #[test]
    fn chinese_punctuation_never_begins_a_line() {
        assert_eq!(wrap("游戏结束！得分", 64, 1), ["游戏结", "束！得分"]);
    }
}
