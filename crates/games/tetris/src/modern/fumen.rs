//! Fumens: the text in which players share boards, alone or inside a URL.

use anyhow::{Context, Result, bail, ensure};
use fumen::{CellColor, Fumen};
use percent_encoding::percent_decode_str;

use super::rules::dealer::{letters, parse_queue};
use super::rules::position::Position;
use crate::piece::Kind;

/// The longest fumen, in bytes. A page takes 3 to 500.
const LIMIT: usize = 1 << 20;
/// What stands before the data, after a letter that says how the editor opens it.
pub const VERSION: &str = "115@";
const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A page has 23 rows, and one below the floor.
const PAGE_ROWS: i32 = 23;
const PAGE_CELLS: usize = 240;
/// How a comment begins that gives the pieces, as `#Q=[hold](in play)next`.
const QUIZ: &str = "#Q=";
/// Our signs for a fumen's colours, in the format's order.
const CELLS: [(char, CellColor); 9] = [
    ('.', CellColor::Empty),
    ('I', CellColor::I),
    ('L', CellColor::L),
    ('O', CellColor::O),
    ('Z', CellColor::Z),
    ('T', CellColor::T),
    ('J', CellColor::J),
    ('S', CellColor::S),
    ('#', CellColor::Grey),
];

/// What practice takes from a fumen.
#[derive(Debug, PartialEq, Eq)]
pub struct Page {
    /// Rows from the top of the stack, as in `Stack::picture`.
    pub board: Vec<String>,
    pub hold: Option<Kind>,
    /// The pieces of a quiz, or else the page's own piece, if it has one.
    pub queue: Vec<Kind>,
}

fn sign_of(color: usize) -> char {
    let (sign, _) = CELLS[color];
    sign
}

fn color_of(sign: char) -> CellColor {
    match CELLS.iter().find(|&&(other, _)| other == sign) {
        Some(&(_, color)) => color,
        None => CellColor::Grey,
    }
}

/// Reads the first page of a fumen or of its URL.
pub fn read(text: &str) -> Result<Page> {
    ensure!(text.len() <= LIMIT, "longer than the limit of 1 MiB");
    let (page, piece) = first_page(&digits(text)?)?;
    let page = Fumen::decode(&format!("v{VERSION}{page}")).ok().context("page 1 is damaged")?;
    let page = &page.pages[0];
    let rows = page.field.iter().rev().skip_while(|row| **row == [CellColor::Empty; 10]);
    let board = rows.map(|row| row.iter().map(|&cell| sign_of(cell as usize)).collect()).collect();
    let quiz = page.comment.as_deref().and_then(read_quiz);
    let (hold, queue) = quiz.unwrap_or((None, piece.into_iter().collect()));
    Ok(Page { board, hold, queue })
}

/// One page with the lowest 23 rows, and the pieces as a quiz.
pub fn write(position: &Position) -> String {
    let mut fumen = Fumen::default();
    let page = fumen.add_page();
    for (cells, row) in page.field.iter_mut().rev().zip(position.stack.picture(PAGE_ROWS)) {
        for (cell, sign) in cells.iter_mut().zip(row.chars()) {
            *cell = color_of(sign);
        }
    }
    page.comment = position.piece().map(|piece| {
        let hold = letters(position.held);
        let next = letters(position.dealer.previews());
        format!("{QUIZ}[{hold}]({}){next}", piece.kind.letter())
    });
    fumen.encode()
}

fn read_quiz(comment: &str) -> Option<(Option<Kind>, Vec<Kind>)> {
    let quiz = comment.strip_prefix(QUIZ)?.split(';').next()?;
    let (hold, queue) = quiz.trim().strip_prefix('[')?.split_once(']')?;
    let hold = parse_queue(hold).ok()?.pop();
    let queue = parse_queue(&queue.replace(['(', ')'], "")).ok()?;
    Some((hold, queue))
}

/// The digits after the version, without the `?` and the line breaks that stand among them.
fn digits(text: &str) -> Result<String> {
    let text = percent_decode_str(text).decode_utf8_lossy();
    let Some((_, data)) = text.split_once(VERSION) else {
        let older = ["110@", "105@", "100@", "095@", "090@"].iter().any(|old| text.contains(old));
        ensure!(!older, "this is an older kind of fumen: open it in the editor, and copy it anew");
        bail!("this is not a fumen: a fumen, or its URL, has v115@ in it");
    };
    let data = data.split(['&', '#']).next().unwrap_or_default();
    let digits: String = data.chars().filter(|&c| c != '?' && !c.is_whitespace()).collect();
    if let Some(odd) = digits.chars().find(|&c| !DIGITS.contains(c)) {
        bail!("{odd:?} cannot stand in a fumen, which has letters, digits, +, / and ?");
    }
    Ok(digits)
}

/// Returns the digits of the first page without its piece, and the kind of that piece.
///
/// The `fumen` crate panics on a piece outside the field and on a colour below empty, so it is
/// given neither. The later pages are only measured, to detect a fumen that was cut short.
fn first_page(digits: &str) -> Result<(String, Option<Kind>)> {
    let mut reader = Reader { rest: digits, page: 0, unchanged_pages: 0 };
    let (field, piece, comment) = reader.page()?;
    while !reader.rest.is_empty() {
        reader.page()?;
    }
    // Both stand for no piece and the default flags. The second also announces a comment.
    let flags = if comment.is_empty() { "AgH" } else { "AgW" };
    Ok(([field, flags, comment].concat(), Kind::from_letter(sign_of(piece))))
}

/// Finds where the parts of each page end.
struct Reader<'a> {
    rest: &'a str,
    page: usize,
    /// How many more pages have no field of their own.
    unchanged_pages: usize,
}

impl<'a> Reader<'a> {
    /// The digits of the field, the colour of the piece, and the digits of the comment.
    fn page(&mut self) -> Result<(&'a str, usize, &'a str)> {
        self.page += 1;
        let start = self.rest;
        match self.unchanged_pages {
            0 => self.field()?,
            _ => self.unchanged_pages -= 1,
        }
        let field = self.since(start);
        let piece_and_flags = self.number(3)?;
        let start = self.rest;
        // The number holds 8 colours, 4 facings, a cell, and then the flags.
        let has_comment = (piece_and_flags / (32 * PAGE_CELLS)) & 0b1000 != 0;
        if has_comment {
            for _ in 0..self.number(2)?.div_ceil(4) {
                self.number(5)?;
            }
        }
        Ok((field, piece_and_flags % 8, self.since(start)))
    }

    /// Skips a field: runs of cells, each with its change of colour since the page before, plus 8.
    fn field(&mut self) -> Result<()> {
        let changes = if self.page == 1 { 8..=16 } else { 0..=16 };
        let (mut cells, mut changed) = (0, false);
        while cells < PAGE_CELLS {
            let run = self.number(2)?;
            cells += run % PAGE_CELLS + 1;
            changed |= run / PAGE_CELLS != 8;
            let is_valid = cells <= PAGE_CELLS && changes.contains(&(run / PAGE_CELLS));
            ensure!(is_valid, "page {} is damaged", self.page);
        }
        if !changed {
            self.unchanged_pages = self.number(1)?;
        }
        Ok(())
    }

    /// Reads a number of `length` digits in base 64, the lowest digit first.
    fn number(&mut self, length: usize) -> Result<usize> {
        let Some((digits, rest)) = self.rest.split_at_checked(length) else {
            bail!("the fumen is cut short in page {}", self.page);
        };
        self.rest = rest;
        Ok(digits.chars().rev().filter_map(|c| DIGITS.find(c)).fold(0, |n, digit| n * 64 + digit))
    }

    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::modern::rules::dealer::Dealer;
    use crate::modern::rules::stack::Stack;

    const SAMPLES: &str = include_str!("../../../../../tests/data/tetris/fumens.txt");
    const TWO_ROWS: &str = "v115@ShwwglQpA8DewhQ4A8wwAeA8wwA8BeQpJeAgH";

    fn samples() -> impl Iterator<Item = (&'static str, &'static str)> {
        SAMPLES.lines().map(|line| line.split_once(' ').unwrap())
    }

    #[test]
    fn every_sample_opens_on_its_first_page() {
        for (fumen, rows) in samples() {
            assert_eq!(read(fumen).unwrap().board.join("/"), rows.replace('X', "#"), "{fumen}");
        }
        assert_eq!(samples().count(), 30);
    }

    #[test]
    fn a_fumen_is_the_same_however_it_was_pasted() {
        let (head, tail) = TWO_ROWS.split_at(20);
        for text in [
            format!("https://fumen.zui.jp/?{TWO_ROWS}#english.js"),
            format!("https://harddrop.com/fumen/?{}", TWO_ROWS.replacen('v', "m", 1)),
            format!("https://example.org/#?d={}%3F{tail}&lng=en", head.replace('@', "%40")),
            format!("\u{feff} {head}?\r\n{tail}\r\n"),
        ] {
            assert_eq!(read(&text).unwrap(), read(TWO_ROWS).unwrap(), "{text}");
        }
    }

    #[test]
    fn a_bad_fumen_names_its_cause() {
        for (text, cause) in [
            ("", "not a fumen"),
            ("https://fumen.zui.jp/", "not a fumen"),
            ("v110@7eEfEB", "older kind"),
            ("v115@", "cut short in page 1"),
            (&TWO_ROWS[..30], "cut short in page 1"),
            (&format!("{TWO_ROWS}vh"), "cut short in page 2"),
            ("v115@Sh\u{1b}w", "'\\u{1b}' cannot stand"),
            ("v115@AAAAAAAA", "page 1 is damaged"),
            ("v115@////////", "page 1 is damaged"),
            (&"v".repeat(LIMIT + 1), "limit of 1 MiB"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text:.40}: {error}");
        }
    }

    #[test]
    fn the_piece_of_a_page_comes_first_even_if_it_lies_outside_the_field() {
        for text in ["v115@vhAVQJ", "v115@vhA1fJvhAAAA"] {
            assert_eq!(
                read(text).unwrap(),
                Page { board: vec![], hold: None, queue: vec![Kind::T] }
            );
        }
    }

    proptest! {
        #![proptest_config(crate::modern::tests::seeded(256))]

        #[test]
        fn an_exported_board_opens_with_its_pieces(
            board in prop::collection::vec("[.#IJLOSTZ]{9}[#T]", 0..19),
            holds: bool,
            seed: u64,
        ) {
            let stack = Stack::from_picture(&board).unwrap();
            let mut position = Position::new(stack, Dealer::new(&[], seed));
            prop_assert!(!holds || position.hold());
            let queue = position.situation(0).unwrap().queue;
            let page = read(&write(&position)).unwrap();
            prop_assert_eq!(page, Page { board, hold: position.held, queue });
        }

        #[test]
        fn a_mistyped_fumen_is_refused_or_gives_a_board(
            sample in 0..30_usize,
            place: prop::sample::Index,
            typo in "[A-Za-z0-9+/%é]{0,3}",
        ) {
            let mut text = samples().nth(sample).unwrap().0.to_owned();
            let place = place.index(text.len());
            text.replace_range(place..=place, &typo);
            if let Ok(page) = read(&text) {
                prop_assert!(Stack::from_picture(&page.board).is_ok());
            }
        }
    }
}
