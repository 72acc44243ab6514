//! The settled cells with their letters, and the text picture that practice starts from.

use anyhow::{Context, Result, bail, ensure};

use crate::piece::{Kind, Piece};
use crate::well::{Well, remove_rows};

pub const COLUMNS: i32 = 10;
pub const VISIBLE_ROWS: i32 = 20;
/// The rows of the well that lie above the field.
pub const HIDDEN_ROWS: i32 = 20;
pub const ROWS: i32 = HIDDEN_ROWS + VISIBLE_ROWS;

const EMPTY: u8 = b'.';
/// A cell that belongs to no kind of piece.
const GARBAGE: u8 = b'#';

type Row = [u8; COLUMNS as usize];
const EMPTY_ROW: Row = [EMPTY; COLUMNS as usize];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    well: Well,
    letters: [Row; ROWS as usize],
}

impl Default for Stack {
    fn default() -> Stack {
        Stack { well: Well::new(COLUMNS, ROWS), letters: [EMPTY_ROW; ROWS as usize] }
    }
}

impl Stack {
    /// Reads a picture that stands on the floor.
    ///
    /// Editors drop the spaces at the end of a line, so a picture without dots may have short
    /// rows. In one with dots, a short row is a mistake.
    pub fn parse(text: &str) -> Result<Stack> {
        let dotted = text.contains('.');
        let mut rows = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            let row = parse_row(line, dotted).with_context(|| format!("line {number}"))?;
            // Empty rows above the top of the stack do not count.
            if let Some(row) = row
                && (row != EMPTY_ROW || !rows.is_empty())
            {
                rows.push(row);
            }
            let fits = rows.len() <= VISIBLE_ROWS as usize;
            ensure!(fits, "line {number}: the board is higher than {VISIBLE_ROWS} rows");
        }
        Ok(Stack::of_rows(&rows))
    }

    /// Reads what `picture` wrote. Unlike a typed picture, it may have full rows, and reach above
    /// the field.
    pub fn from_picture(picture: &[String]) -> Result<Stack> {
        ensure!(picture.len() <= ROWS as usize, "higher than {ROWS} rows");
        let is_cell = |&cell: &u8| b".#IJLOSTZ".contains(&cell);
        let rows = picture.iter().zip(1..).map(|(row, number)| {
            let row = Row::try_from(row.as_bytes()).ok().filter(|row| row.iter().all(is_cell));
            row.with_context(|| format!("row {number} is not {COLUMNS} of the signs .#IJLOSTZ"))
        });
        Ok(Stack::of_rows(&rows.collect::<Result<Vec<Row>>>()?))
    }

    /// The stack whose lowest rows are these.
    fn of_rows(rows: &[Row]) -> Stack {
        let mut stack = Stack::default();
        for (row, y) in rows.iter().zip(ROWS - rows.len() as i32..) {
            for (&letter, x) in row.iter().zip(0..).filter(|&(&letter, _)| letter != EMPTY) {
                stack.well.fill((x, y));
                stack.letters[y as usize][x as usize] = letter;
            }
        }
        stack
    }

    pub fn well(&self) -> &Well {
        &self.well
    }

    /// The kind of piece that a cell of the well came from.
    pub fn kind_at(&self, (x, y): (i32, i32)) -> Option<Kind> {
        Kind::from_letter(self.letters[y as usize][x as usize].into())
    }

    /// How many rows the stack reaches above the floor.
    pub fn height(&self) -> i32 {
        self.well.rows().iter().skip_while(|&&row| row == 0).count() as i32
    }

    /// Adds a piece and returns how many rows it cleared.
    pub fn settle(&mut self, piece: Piece) -> u32 {
        for (x, y) in piece.cells() {
            self.letters[y as usize][x as usize] = piece.kind.letter() as u8;
        }
        let cleared = self.well.settle(piece.cells());
        remove_rows(&mut self.letters, cleared, EMPTY_ROW);
        // Rows that were painted full, or came so in a fumen, go too. They count for nothing.
        if self.well.rows().contains(&self.well.full_row()) {
            let kept: Vec<Row> = self.letters.into_iter().filter(|r| r.contains(&EMPTY)).collect();
            *self = Stack::of_rows(&kept);
        }
        cleared.count_ones()
    }

    /// Lifts the stack by a row of garbage. Returns false, and does nothing, if the stack already
    /// touches the top of the well.
    pub fn raise(&mut self, hole: usize) -> bool {
        let has_room = self.height() < ROWS;
        if has_room {
            self.letters.rotate_left(1);
            self.letters[ROWS as usize - 1] =
                std::array::from_fn(|x| if x == hole { EMPTY } else { GARBAGE });
            *self = Stack::of_rows(&self.letters);
        }
        has_room
    }

    pub fn rows_with_garbage(&self) -> u32 {
        self.letters.iter().filter(|row| row.contains(&GARBAGE)).count() as u32
    }

    /// Makes a cell of the well garbage, or empty.
    pub fn paint(&mut self, cell @ (x, y): (i32, i32), filled: bool) {
        self.letters[y as usize][x as usize] = if filled { GARBAGE } else { EMPTY };
        if filled { self.well.fill(cell) } else { self.well.free(cell) }
    }

    /// The lowest `rows` rows as text, from the top down.
    pub fn picture(&self, rows: i32) -> Vec<String> {
        let rows = &self.letters[(ROWS - rows) as usize..];
        rows.iter().map(|row| row.iter().copied().map(char::from).collect()).collect()
    }
}

/// Reads one line of a picture. A blank line gives `None`, unless it is just as wide as a row.
fn parse_row(line: &str, dotted: bool) -> Result<Option<Row>> {
    let width = |text: &str| text.chars().count();
    let columns = COLUMNS as usize;
    if line.trim().is_empty() {
        return Ok((width(line) == columns).then_some(EMPTY_ROW));
    }
    let cells = if width(line.trim()) == columns { line.trim() } else { line.trim_end() };
    if let Some(odd) = cells.chars().find(|&c| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        bail!("{odd:?} is not a cell: use . for an empty one and # for a filled one");
    }
    let fits = width(cells) <= columns && (width(line) >= columns || !dotted);
    ensure!(fits, "the row is {} cells wide, and must be {columns}", width(cells));
    let mut row = EMPTY_ROW;
    for (cell, c) in row.iter_mut().zip(cells.chars()) {
        if c != '.' && !c.is_whitespace() {
            *cell = Kind::from_letter(c).map_or(GARBAGE, |kind| kind.letter() as u8);
        }
    }
    ensure!(row.contains(&EMPTY), "the row is full: it needs an empty cell");
    Ok(Some(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        let stack = Stack::parse(text).unwrap();
        stack.picture(stack.height())
    }

    #[test]
    fn a_picture_is_the_same_however_it_was_typed() {
        let forms = [
            ".T........\n##.######.",
            "\r\n..........\r\n.t........  \r\n\r\nxx.######.\t\r\n\r\n",
            "    .T........\n    ##.######.\n",
            " T        \n## ###### \n",
            " T\n## ######\n",
            "\u{3000}T\n■■\u{3000}■■■■■■",
            " T        \n##.###### ",
        ];
        for text in forms {
            assert_eq!(read(text), [".T........", "##.######."], "{text:?}");
        }
    }

    #[test]
    fn garbage_lifts_the_stack_until_it_touches_the_top() {
        let mut stack = Stack::parse(".T........").unwrap();
        assert!(stack.raise(0) && stack.raise(9));
        assert_eq!(stack.picture(3), [".T........", ".#########", "#########."]);
        assert_eq!((0..50).filter(|_| stack.raise(4)).count(), 37);
        assert_eq!((stack.height(), stack.rows_with_garbage()), (40, 39));
    }

    #[test]
    fn rows_that_were_full_from_the_start_go_with_the_next_piece_and_do_not_count() {
        let mut stack = Stack::from_picture(&vec!["#".repeat(10); 5]).unwrap();
        assert_eq!(stack.settle(Piece::new(Kind::O).landed(stack.well())), 0);
        assert_eq!(stack.picture(stack.height()), ["....OO...."; 2]);
    }

    #[test]
    fn empty_rows_count_below_the_top() {
        assert_eq!(read("#\n          \n #"), ["#.........", "..........", ".#........"]);
        assert_eq!(read(&("..........\n".repeat(30) + "#.........")), ["#........."]);
    }

    #[test]
    fn a_bad_picture_names_its_line_and_cause() {
        let error = |text: &str| format!("{:#}", Stack::parse(text).unwrap_err());
        assert_eq!(error("\n#.#"), "line 2: the row is 3 cells wide, and must be 10");
        assert_eq!(error("##### #####"), "line 1: the row is 11 cells wide, and must be 10");
        assert_eq!(error("#\n##########"), "line 2: the row is full: it needs an empty cell");
        assert_eq!(error(&"#\n".repeat(21)), "line 21: the board is higher than 20 rows");
        assert!(error("#\t#").starts_with("line 1: '\\t' is not a cell"));
    }
}
