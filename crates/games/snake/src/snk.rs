//! Reading the `.snk` format: tidying the text in place, checking it, and finding the snakes.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

use anyhow::{Error, Result, anyhow, bail, ensure};
use fangkuai_kit::decode;

use super::board::{self, Board, CellCounts, Snake};
use super::cell::{Cell, Direction, Place};

/// The largest board in bytes. Its rows and columns can be counted in 32 bits.
pub const LIMIT: u64 = 512 << 20;
/// The course's default board.
pub const DEFAULT: &str = include_str!("default.snk");
/// Set in a piece's byte while snakes are traced, once a tail has led to it.
const TRACED: u8 = 0x80;
/// Cells that are counted at once. Their counts fit a byte, which lets the compiler use vectors.
const BLOCK: usize = 128;

/// A board as its file has it.
#[derive(Debug)]
pub struct BoardFile {
    pub board: Board,
    /// Every snake, living or dead, in the order of the tails in the text.
    pub snakes: Vec<Snake>,
    /// The number of pieces that no tail leads to.
    pub(crate) strays: usize,
}

impl BoardFile {
    /// A warning about stray pieces, if there are any. `name` is the name of the file.
    pub fn warning(&self, name: &str) -> Option<String> {
        let strays = self.strays;
        (strays > 0).then(|| format!("{name}: {strays} snake piece(s) have no tail and stay put"))
    }
}

/// What one pass over the rows finds.
#[derive(Default)]
struct Survey {
    /// Blank lines above the board.
    skipped: usize,
    starts: Vec<u32>,
    counts: CellCounts,
    pieces: usize,
    /// Only the tails are known. `trace` finds the heads.
    snakes: Vec<Snake>,
    /// The part of the text that holds every piece.
    inhabited: Option<Range<usize>>,
}

/// Reads a board from a file's bytes, reusing their memory. An error names its line and column.
pub fn parse(mut text: Vec<u8>) -> Result<BoardFile> {
    ensure!(text.len() as u64 <= LIMIT, "larger than the limit of {} MiB", LIMIT >> 20);
    let start = match decode(&text, None)? {
        // The decoded text is the end of these same bytes, so a large board need not be copied.
        Cow::Borrowed(decoded) => text.len() - decoded.len(),
        Cow::Owned(decoded) => {
            text = decoded.into_bytes();
            0
        }
    };
    let mut survey = Survey::of_rows(&mut text, start)?;
    let mut snakes = std::mem::take(&mut survey.snakes);
    let mut strays = survey.pieces;
    for snake in &mut snakes {
        let length = survey.trace(&mut text, snake);
        strays -= length.map_err(|error| survey.old_format(&text, snake.tail).unwrap_or(error))?;
    }
    for byte in &mut text[survey.inhabited.unwrap_or_default()] {
        *byte &= !TRACED;
    }
    Ok(BoardFile { board: Board::new(text, survey.starts, survey.counts), snakes, strays })
}

impl Survey {
    /// Counts the rows from `read` on, and moves them to the front of `text`, each ending in one
    /// line feed.
    fn of_rows(text: &mut Vec<u8>, mut read: usize) -> Result<Survey> {
        let last = text[read..].iter().rposition(|byte| !b"\r\n".contains(byte));
        let Some(last) = last else { bail!("line 1, column 1: the board is empty") };
        text.truncate(read + last + 1);
        text.push(b'\n');
        let mut survey = Survey { starts: vec![0], ..Survey::default() };
        let mut written = 0;
        while let Some(length) = memchr::memchr(b'\n', &text[read..]) {
            let line = &text[read..read + length];
            let row = line.strip_suffix(b"\r").unwrap_or(line);
            let width = row.len();
            if width == 0 && written == 0 {
                survey.skipped += 1;
            } else {
                survey.add_row(row, written)?;
                if written != read {
                    text.copy_within(read..read + width, written);
                }
                text[written + width] = b'\n';
                written += width + 1;
                survey.starts.push(written as u32);
            }
            read += length + 1;
        }
        text.truncate(written);
        Ok(survey)
    }

    fn add_row(&mut self, row: &[u8], start: usize) -> Result<()> {
        let number = self.starts.len() as i32 - 1;
        let at = |column: usize| Place { row: number, column: column as i32 };
        if row.is_empty() {
            return Err(self.fault(at(0), "a blank line in the middle of the board"));
        }
        self.counts.width = self.counts.width.max(row.len());
        let pieces_before = self.pieces;
        for (first, block) in (0..).step_by(BLOCK).zip(row.chunks(BLOCK)) {
            let empty = count(block, b" ");
            self.counts.empty += empty;
            if empty == block.len() {
                continue;
            }
            let fruit = count(block, b"*");
            let pieces = count(block, b"^<v>WASDx");
            self.counts.fruit += fruit;
            self.pieces += pieces;
            if empty + fruit + pieces + count(block, b"#") == block.len() {
                continue;
            }
            for (column, &byte) in (first..).zip(block) {
                match Cell::from_byte(byte) {
                    Cell::Tail(_) => {
                        self.snakes.push(Snake { tail: at(column), head: at(column) });
                        self.pieces += 1;
                    }
                    Cell::Outside => return Err(self.fault(at(column), &unknown(&row[column..]))),
                    _ => {}
                }
            }
        }
        if self.pieces > pieces_before {
            self.inhabited.get_or_insert(start..start).end = start + row.len();
        }
        Ok(())
    }

    /// Follows a snake from its tail, sets `snake.head`, and returns its length.
    fn trace(&self, text: &mut [u8], snake: &mut Snake) -> Result<usize> {
        let mut place = snake.tail;
        let mut length = 1;
        let mut index = self.starts[place.row as usize] as usize + place.column as usize;
        let mut cell = Cell::from_byte(text[index]);
        while let Some(direction) = cell.onward() {
            let stretch = match direction {
                Direction::Right => trace_stretch(text[index + 1..].iter_mut(), direction),
                Direction::Left => trace_stretch(text[..index].iter_mut().rev(), direction),
                Direction::Up | Direction::Down => 0,
            };
            let (_, rightward) = direction.offset();
            place.column += rightward * stretch as i32;
            let breaks_off = || self.fault(place, "the snake breaks off before its head");
            let next = place.next(direction);
            index = board::index(&self.starts, next).ok_or_else(breaks_off)?;
            if text[index] & TRACED != 0 {
                return Err(self.fault(next, "the snake loops or joins another snake"));
            }
            cell = Cell::from_byte(text[index]);
            if !matches!(cell, Cell::Body(_) | Cell::Head(_) | Cell::DeadHead) {
                return Err(breaks_off());
            }
            text[index] |= TRACED;
            place = next;
            length += stretch + 1;
        }
        snake.head = place;
        Ok(length)
    }

    /// A more helpful error, if this snake looks like the course's format of Spring 2022 and the
    /// board has no `WASD` head. In that format the whole body is `wasd`, and the head is an arrow.
    #[cold]
    fn old_format(&self, text: &[u8], tail: Place) -> Option<Error> {
        let cell = |byte: &u8| Cell::from_byte(byte & !TRACED);
        let at = |place| board::index(&self.starts, place).map(|index| cell(&text[index]));
        let onward = |&place: &Place| match at(place)? {
            Cell::Tail(direction) => Some(place.next(direction)),
            _ => None,
        };
        let head = iter::successors(Some(tail), onward).take(text.len()).last()?;
        let ends_in_one_arrow = match at(head)? {
            Cell::Body(direction) => !matches!(at(head.next(direction)), Some(Cell::Body(_))),
            Cell::DeadHead => true,
            _ => false,
        };
        let cause = "this looks like the course's older format, of Spring 2022, where a body is \
                     wasd and a head is an arrow; now a body is ^<v> and a head is WASD, as in d>D";
        let has_head = text.iter().any(|byte| matches!(cell(byte), Cell::Head(_)));
        (ends_in_one_arrow && !has_head).then(|| self.fault(head, cause))
    }

    #[cold]
    fn fault(&self, place: Place, cause: &str) -> Error {
        let line = self.skipped + place.row as usize + 1;
        anyhow!("line {line}, column {}: {cause}", place.column + 1)
    }
}

/// Marks and counts the pieces that go straight on along a row, which a long snake mostly does.
fn trace_stretch<'a>(ahead: impl Iterator<Item = &'a mut u8>, direction: Direction) -> usize {
    let straight = Cell::Body(direction).byte();
    ahead.take_while(|byte| **byte == straight).map(|byte| *byte |= TRACED).count()
}

/// How many bytes of a block are among the wanted ones.
#[inline(always)]
fn count<const N: usize>(block: &[u8], wanted: &[u8; N]) -> usize {
    let is_wanted = |byte: u8| wanted.iter().fold(false, |found, &one| found | (one == byte));
    block.iter().fold(0, |sum: u8, &byte| sum + u8::from(is_wanted(byte))).into()
}

/// The error message for the character that `rest` begins with.
fn unknown(rest: &[u8]) -> String {
    let start = String::from_utf8_lossy(&rest[..rest.len().min(4)]);
    let character = start.chars().next().unwrap_or_default();
    format!("unknown character {character:?}; a board has spaces and # * wasd ^<v> WASD x")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn error(text: &str) -> String {
        parse(text.into()).unwrap_err().to_string()
    }

    #[test]
    fn a_file_as_editors_save_it_is_the_clean_board() {
        let clean = "####\n#dD \n##\n";
        let utf16 = [0xFEFF].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
        let as_on_windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
        let big_endian = as_on_windows.encode_utf16().flat_map(u16::to_be_bytes);
        let variants = [
            clean.replace('\n', "\r\n").into_bytes(),
            format!("\u{FEFF}{clean}").into(),
            format!("\u{FEFF}\r\n\n{clean}\r\n\n").into(),
            clean.trim_end().into(),
            utf16.collect(),
            big_endian.collect(),
        ];
        for variant in variants {
            assert_eq!(parse(variant).unwrap().board.text(), clean.as_bytes());
        }
    }

    #[test]
    fn faults_are_named_with_their_line_and_column_in_the_file() {
        for (text, start) in [
            ("", "line 1, column 1: the board is empty"),
            ("\u{FEFF}\r\n\n", "line 1, column 1: the board is empty"),
            ("\n\n##\n#蛇", "line 4, column 2: unknown character '蛇'"),
            ("#\t#", "line 1, column 2: unknown character '\\t'"),
            ("#\0#", "line 1, column 2: unknown character '\\0'"),
            ("##\n\n##", "line 2, column 1: a blank line"),
            ("#d>> D", "line 1, column 4: the snake breaks off"),
            ("\nd>>", "line 2, column 3: the snake breaks off"),
            ("ds\nwa", "line 1, column 1: the snake breaks off"),
            ("#d>  *#", "line 1, column 3: this looks like the course's older format"),
            ("#dds#\n#  v#", "line 2, column 4: this looks like the course's older format"),
            ("#ddx#", "line 1, column 4: this looks like the course's older format"),
            ("ddD", "line 1, column 1: the snake breaks off"),
            ("d>v\n ^<", "line 1, column 2: the snake loops"),
            ("dDa", "line 1, column 2: the snake loops or joins"),
        ] {
            assert!(error(text).starts_with(start), "{text:?}: {}", error(text));
        }
    }

    #[test]
    fn a_byte_that_is_not_text_is_refused_with_its_line_and_the_encoding() {
        let error = parse(b"##\r\n#\xff#".into()).unwrap_err().to_string();
        assert_eq!(error, "line 2: the text's encoding is not UTF-8");
    }

    #[test]
    fn pieces_without_a_tail_are_counted() {
        let file = parse("d>x >>D\nx ^".into()).unwrap();
        assert_eq!((file.snakes.len(), file.strays), (1, 5));
    }

    /// Holds a board to what a plain look at its text says.
    fn assert_sound(file: &BoardFile) {
        let text = file.board.text();
        let total = |wanted: &[u8]| text.iter().filter(|byte| wanted.contains(byte)).count();
        let counts = file.board.counts();
        assert_eq!((counts.empty, counts.fruit), (total(b" "), total(b"*")));
        assert_eq!(file.snakes.len(), total(b"wasd"));
        let lengths: usize = file.snakes.iter().map(|&snake| file.board.body(snake).count()).sum();
        assert_eq!(lengths + file.strays, text.len() - total(b" *#\n"));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(61),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_bytes_are_a_board_or_an_error(
            bytes in prop_oneof![
                any::<Vec<u8>>(),
                "[ #*wasd^<v>WASDx\r\n]{0,12}".prop_map(String::into_bytes),
            ],
        ) {
            match parse(bytes) {
                Ok(file) => assert_sound(&file),
                Err(error) => prop_assert!(error.to_string().starts_with("line ")),
            }
        }

        #[test]
        fn steps_keep_a_board_valid_and_every_snake_on_it(
            text in "(([ *#x]| {1,150}|d>{0,3}[WASD]|[WASD]<{0,3}a){1,6}\n){1,6}",
            steps in 0..20u64,
        ) {
            let BoardFile { mut board, snakes, strays } = parse(text.into()).unwrap();
            let (count, before) = (snakes.len(), board.counts());
            board.run(snakes, steps).unwrap();
            let after = parse(board.text().into()).unwrap();
            assert_sound(&after);
            prop_assert_eq!((after.snakes.len(), after.strays), (count, strays));
            prop_assert_eq!(after.board.counts(), board.counts());
            prop_assert!(board.counts().fruit == before.fruit || board.counts().empty == 0);
        }
    }
}
