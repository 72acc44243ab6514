//! The two ways to name a point, and reading the numbers that people type.

use std::num::IntErrorKind;

use fangkuai_gomoku_engine::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `8,8`: the column, then the row from the top, both from 1.
    Numbers,
    /// `h8`: the column from `a`, then the row from 1 at the bottom.
    Letters,
}

impl Notation {
    pub(crate) fn column(self, x: u8) -> String {
        match self {
            Notation::Numbers => (u16::from(x) + 1).to_string(),
            // A small l reads as the digit 1.
            Notation::Letters if x == b'l' - b'a' => "L".to_owned(),
            Notation::Letters => char::from(b'a'.saturating_add(x)).to_string(),
        }
    }

    pub(crate) fn row(self, y: u8, size: u8) -> String {
        match self {
            Notation::Numbers => (u16::from(y) + 1).to_string(),
            Notation::Letters => size.saturating_sub(y).to_string(),
        }
    }

    pub fn name(self, (x, y): Point, size: u8) -> String {
        let between = if self == Notation::Numbers { "," } else { "" };
        format!("{}{between}{}", self.column(x), self.row(y, size))
    }
}

/// The point that people call `x,y`, counting from 1. Numbers that no board has give a point that
/// is off every board.
pub fn point_from_numbers(x: i64, y: i64) -> Point {
    let index = |number: i64| u8::try_from(number.saturating_sub(1)).unwrap_or(u8::MAX);
    (index(x), index(y))
}

/// The point that a name such as `h8` stands for, which may be off the board.
pub(crate) fn point_from_letters(name: &str, size: u8) -> Option<Point> {
    let (letter, row) = name.split_at_checked(1)?;
    let letter = letter.as_bytes()[0].to_ascii_lowercase();
    if !letter.is_ascii_lowercase() || !row.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let row = parse_number(row)?;
    Some(point_from_numbers(i64::from(letter - b'a') + 1, i64::from(size) - row + 1))
}

/// Parses a whole number. One that overflows becomes `i64::MAX` or `i64::MIN`.
pub fn parse_number(text: &str) -> Option<i64> {
    match text.trim().parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_count_rows_from_the_bottom_and_numbers_from_the_top() {
        let names = |point| [Notation::Letters, Notation::Numbers].map(|way| way.name(point, 15));
        assert_eq!(names((7, 7)), ["h8", "8,8"]);
        assert_eq!(names((8, 0)), ["i15", "9,1"]);
        assert_eq!(names((11, 8)), ["L7", "12,9"]);
        assert_eq!(point_from_letters("I15", 15), Some((8, 0)));
        assert_eq!(point_from_letters("a1", 20), Some((0, 19)));
    }

    #[test]
    fn other_words_name_no_point() {
        for word in ["", "h", "8", "h-1", "h+8", "hh8", "h8h", "五8"] {
            assert_eq!(point_from_letters(word, 15), None, "{word}");
        }
    }
}
