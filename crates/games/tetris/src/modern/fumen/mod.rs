//! Fumens: the text in which players share boards, alone or inside a URL.

mod reader;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail, ensure};
use fumen::{CellColor, Fumen};
use percent_encoding::percent_decode_str;
use reader::{CELLS, DIGITS, Reader, Sheet, sign_of};

use super::rules::dealer::{letters, parse_queue};
use super::rules::position::Position;
use crate::piece::{Kind, Piece};

/// The longest fumen, in bytes. A page takes 3 to 500.
const LIMIT: usize = 1 << 20;
/// What stands before the data, after a letter that says how the editor opens it, and how many
/// rows a page of that version has.
const VERSIONS: [(&str, usize); 2] = [("115@", PAGE_ROWS), ("110@", 21)];
const OLDER_VERSIONS: [&str; 4] = ["105@", "100@", "095@", "090@"];
const PAGE_ROWS: usize = 23;
/// How a comment begins that gives the pieces, as `#Q=[hold](in play)next`.
const QUIZ: &str = "#Q=";
/// What ends a fumen in a URL, a link or quotes, and what ends it in a sentence.
const CLOSERS: &str = "&#)]>\"'`<*|”’»）】」』。，！；、";
const STOPS: &str = ".,;:!";

/// What practice takes from a page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// Rows from the top of the stack, as in `Stack::picture`.
    pub board: Vec<String>,
    pub hold: Option<Kind>,
    /// The pieces of a quiz, or else those of this page and the next ones.
    pub queue: Vec<Kind>,
    /// Where the page puts its piece.
    pub piece: Option<Piece>,
    pub comment: String,
}

/// A whole fumen that has been checked. A page is decoded when it is wanted, since the longest
/// fumen has 350,000 of them.
#[derive(Debug, PartialEq, Eq)]
pub struct Book {
    version: &'static str,
    rows: usize,
    digits: String,
    pub pages: usize,
}

impl Book {
    /// Reads a fumen, or a text that holds one.
    pub fn read(text: &str) -> Result<Book> {
        let mut book = Book::unchecked(text)?;
        let mut reader = Reader::new(&book.digits, book.rows);
        while book.pages == 0 || !reader.is_done() {
            reader.sheet()?;
            book.pages += 1;
        }
        Ok(book)
    }

    fn unchecked(text: &str) -> Result<Book> {
        ensure!(text.len() <= LIMIT, "longer than the limit of 1 MiB");
        let text = percent_decode_str(text).decode_utf8_lossy();
        for (version, rows) in VERSIONS {
            if let Some((_, data)) = text.split_once(version) {
                return Ok(Book { version, rows, digits: digits(data)?, pages: 0 });
            }
        }
        if let Some(old) = OLDER_VERSIONS.iter().find(|old| text.contains(*old)) {
            bail!("v{old} is an older kind of fumen: open it in the editor, and copy it anew");
        }
        bail!("this is not a fumen: a fumen, or its URL, has v115@ in it");
    }

    /// The fumen alone, which reads as the same book.
    pub fn text(&self) -> String {
        format!("v{}{}", self.version, self.digits)
    }

    /// The page with this index, or an empty one beyond the last.
    pub fn page(&self, index: usize) -> Page {
        let mut reader = Reader::new(&self.digits, self.rows);
        let mut sheets = std::iter::from_fn(|| reader.sheet().ok()).take(self.pages);
        let mut comment = String::new();
        let mut quiz: Option<Quiz> = None;
        for number in 0..=index {
            let Some(sheet) = sheets.next() else { break };
            // A comment stays until a page has another.
            if let Some(own) = sheet.comment() {
                quiz = Quiz::read(&own);
                comment = if quiz.is_some() { String::new() } else { own };
            }
            if number == index {
                let (board, piece) = (sheet.board(), sheet.piece);
                let Quiz { hold, queue } = match quiz {
                    Some(quiz) => quiz,
                    None => Quiz::of_sheets([sheet].into_iter().chain(sheets)),
                };
                return Page { board, hold, queue, piece, comment };
            }
            if let (Some(quiz), Some(piece), true) = (&mut quiz, sheet.piece, sheet.locks) {
                quiz.play(piece.kind);
            }
        }
        Page::default()
    }
}

struct Quiz {
    hold: Option<Kind>,
    queue: Vec<Kind>,
}

impl Quiz {
    /// How many pages are searched for pieces, where no comment gives them.
    const PAGES_AHEAD: usize = 500;

    fn read(comment: &str) -> Option<Quiz> {
        let quiz = comment.strip_prefix(QUIZ)?.split(';').next()?;
        let (hold, queue) = quiz.trim().strip_prefix('[')?.split_once(']')?;
        let hold = parse_queue(hold).ok()?.pop();
        let queue = parse_queue(&queue.replace(['(', ')'], "")).ok()?;
        Some(Quiz { hold, queue })
    }

    /// The pieces that these pages play, up to the first page that has none. A piece that is not
    /// locked is the next page's too.
    fn of_sheets<'a>(sheets: impl Iterator<Item = Sheet<'a>>) -> Quiz {
        let mut queue = Vec::new();
        let mut is_new = true;
        for sheet in sheets.take(Quiz::PAGES_AHEAD) {
            let Some(piece) = sheet.piece else { break };
            if is_new || queue.last() != Some(&piece.kind) {
                queue.push(piece.kind);
            }
            is_new = sheet.locks;
        }
        Quiz { hold: None, queue }
    }

    /// Uses up a piece, by way of the hold if it is not the first.
    fn play(&mut self, kind: Kind) {
        let first = self.queue.first().copied();
        let used = if first == Some(kind) {
            1
        } else if self.hold == Some(kind) {
            self.hold = first;
            self.queue.len().min(1)
        } else if self.hold.is_none() && self.queue.get(1) == Some(&kind) {
            self.hold = first;
            2
        } else {
            0
        };
        self.queue.drain(..used);
    }
}

/// Whether a text is meant as a fumen, of any version, rather than as a picture of a board.
pub fn is_meant(text: &str) -> bool {
    let text = percent_decode_str(text).decode_utf8_lossy();
    let mut versions = VERSIONS.iter().map(|(version, _)| version).chain(&OLDER_VERSIONS);
    versions.any(|version| text.contains(version))
}

/// Whether a text holds a fumen's first page. The rest may be missing.
pub fn begins_in(text: &str) -> bool {
    Book::unchecked(text).is_ok_and(|book| Reader::new(&book.digits, book.rows).sheet().is_ok())
}

/// One page with the lowest 23 rows, and the pieces as a quiz.
pub fn write(position: &Position) -> String {
    let mut fumen = Fumen::default();
    let page = fumen.add_page();
    for (cells, row) in page.field.iter_mut().rev().zip(position.stack.picture(PAGE_ROWS as i32)) {
        for (cell, sign) in cells.iter_mut().zip(row.chars()) {
            *cell = CELLS.into_iter().find(|&c| sign_of(c) == sign).unwrap_or(CellColor::Grey);
        }
    }
    page.comment = position.piece().map(|piece| {
        let hold = letters(position.held);
        let next = letters(position.dealer.known());
        format!("{QUIZ}[{hold}]({}){next}", piece.kind.letter())
    });
    fumen.encode()
}

/// The digits at the start of `data`, without the `?` and the line breaks that stand among them.
fn digits(data: &str) -> Result<String> {
    let mut digits = String::new();
    let mut characters = data.chars().peekable();
    while let Some(c) = characters.next() {
        // A full stop between two digits is a slip, and would silently cut pages off.
        let ends_word = characters.peek().is_none_or(|&next| !DIGITS.contains(next));
        if DIGITS.contains(c) {
            digits.push(c);
        } else if CLOSERS.contains(c) || (STOPS.contains(c) && ends_word) {
            break;
        } else if c != '?' && !c.is_whitespace() {
            bail!("{c:?} cannot stand in a fumen, which has letters, digits, +, / and ?");
        }
    }
    Ok(digits)
}
