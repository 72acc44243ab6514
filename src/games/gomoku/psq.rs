//! Game records, and their text as Piskvork and the Gomocup tournaments write it.

use std::num::IntErrorKind;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::board::{Board, CLASSIC_SIZE, Refusal, SIZES, point_from_numbers};
use super::engine::Point;

const HEADER_WORD: &str = "piskvorky";
const HEADER_EXAMPLE: &str = "Piskvorky 15x15, 11:11, 0";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub size: u8,
    /// Each move, black first, with the milliseconds that it took.
    pub moves: Vec<(Point, u32)>,
}

impl Default for Record {
    fn default() -> Record {
        Record { size: CLASSIC_SIZE, moves: Vec::new() }
    }
}

impl Record {
    /// Reads the text of a `.psq` file. An error names its line.
    pub fn parse(text: &str) -> Result<Record> {
        let text = text.replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
        let (number, header) = lines.next().unwrap_or((1, ""));
        let size = parse_size(header).with_context(|| format!("line {number}"))?;
        let mut board = Board::new(size);
        let mut moves = Vec::new();
        while let Some((number, line)) = lines.next() {
            let Some([x, y, millis]) = parse_move(line) else {
                let before_a_move = lines.peek().is_some_and(|next| parse_move(next.1).is_some());
                ensure!(
                    !is_damaged_move(line, before_a_move),
                    "line {number}: {:?} is not a move: expected x,y,milliseconds, such as 8,8,0",
                    excerpt(line)
                );
                break;
            };
            let point = point_from_numbers(x, y);
            place(&mut board, point).with_context(|| format!("line {number}: move {x},{y}"))?;
            moves.push((point, millis.clamp(0, u32::MAX.into()) as u32));
        }
        Ok(Record { size, moves })
    }

    /// The board after the moves, or what is wrong with them.
    pub fn board(&self) -> Result<Board> {
        let mut board = Board::new(check_size(self.size.into())?);
        for (number, &(point, _)) in (1..).zip(&self.moves) {
            place(&mut board, point).with_context(|| format!("move {number}"))?;
        }
        Ok(board)
    }

    pub fn to_psq(&self) -> String {
        let line = |&((x, y), millis): &(Point, u32)| format!("{},{},{millis}\r\n", x + 1, y + 1);
        let moves: String = self.moves.iter().map(line).collect();
        format!("Piskvorky {0}x{0}, 11:11, 0\r\n{moves}-1\r\n", self.size)
    }
}

fn place(board: &mut Board, point: Point) -> Result<()> {
    board.place_recorded(point).map_err(|refusal| match refusal {
        Refusal::OffBoard => anyhow!("off the board, which runs from 1 to {}", board.size()),
        Refusal::Taken => anyhow!("the point is already taken"),
        Refusal::AlreadyWon => {
            anyhow!("{} has already won, with five in a row", board.turn().other().name())
        }
    })
}

fn check_size(size: i64) -> Result<u8> {
    let (least, most) = (SIZES.start(), SIZES.end());
    let known = u8::try_from(size).ok().filter(|size| SIZES.contains(size));
    known.with_context(|| {
        format!("the board is {size}x{size}, but sizes run from {least} to {most}")
    })
}

fn parse_size(header: &str) -> Result<u8> {
    let lower = header.to_lowercase();
    let sides = lower.strip_prefix(HEADER_WORD).and_then(|rest| {
        let (width, height) = rest.split(',').next()?.split_once('x')?;
        parse_number(width).zip(parse_number(height))
    });
    let Some((width, height)) = sides else {
        bail!("expected a header such as {HEADER_EXAMPLE:?}, found {:?}", excerpt(header));
    };
    ensure!(width == height, "the board is {width}x{height}, but it must be square");
    check_size(width)
}

/// A whole number, cut down to the nearest that fits.
pub fn parse_number(text: &str) -> Option<i64> {
    match text.trim().parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) => (*error.kind() == IntErrorKind::NegOverflow).then_some(i64::MIN),
    }
}

fn parse_move(line: &str) -> Option<[i64; 3]> {
    line.split(',').map(parse_number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Whether a line that is not a move was meant as one, so that ending the game there would lose
/// moves. What really follows the moves is players' names, `-1` and `0,Tournament`.
fn is_damaged_move(line: &str, before_a_move: bool) -> bool {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let numbers = words.take_while(|word| parse_number(word).is_some()).count();
    let has_letters = line.chars().any(char::is_alphabetic);
    (numbers >= 2 && (line.contains(',') || !has_letters)) || (before_a_move && line.contains(','))
}

fn excerpt(line: &str) -> String {
    line.chars().take(40).collect()
}

#[cfg(test)]
mod tests {
    use super::super::board::{Outcome, Stone};
    use super::*;
    use crate::kit::Random;

    const CLEAN: &str = "Piskvorky 20x20, 11:11, 0\n8,8,0\n20,7,310\n";

    fn error(text: &str) -> String {
        format!("{:#}", Record::parse(text).unwrap_err())
    }

    #[test]
    fn a_record_is_the_same_however_it_was_saved() {
        let record = Record { size: 20, moves: vec![((7, 7), 0), ((19, 6), 310)] };
        for text in [
            CLEAN.to_owned(),
            CLEAN.trim_end().to_uppercase(),
            CLEAN.replace('\n', "\r\n"),
            CLEAN.replace('\n', "\r"),
            format!("\n{}", CLEAN.replace('\n', " \n\n\t").replace(',', " , ")),
            format!("{CLEAN}black.zip\nwhite.zip\n-1\n0,Freestyle15_1\n"),
            format!("{CLEAN}0,Freestyle15_1\n"),
            format!("{CLEAN}pisq7.exe\nrenjusolver.ZIP\n0\n"),
            format!("{CLEAN}homo-1\nhomo-2\n15\n"),
            CLEAN.replace("11:11, 0", "0:7, 1"),
            format!("{CLEAN}2.0.zip\n"),
            format!("{CLEAN}-1\n1,1,1\n"),
            record.to_psq(),
        ] {
            assert_eq!(Record::parse(&text).unwrap(), record, "{text:?}");
        }
    }

    #[test]
    fn a_bad_header_names_its_line_and_cause() {
        assert!(error("").starts_with("line 1: expected a header"));
        assert!(error("\n8,8,0").starts_with("line 2: expected a header"));
        assert!(error("Piskvorky 15x20, 11:11, 0").ends_with("must be square"));
        for size in ["4", "23", "271", "-15", "99999999999999999999"] {
            assert!(error(&format!("Piskvorky {size}x{size},")).ends_with("from 5 to 22"));
        }
    }

    #[test]
    fn a_bad_move_names_its_line_and_cause() {
        for (line, cause) in [
            ("8,8,5", "already taken"),
            ("21,1,0", "off the board"),
            ("0,1,0", "off the board"),
            ("-1,1,0", "off the board"),
            ("99999999999999999999,1,0", "off the board"),
            ("3,3", "not a move"),
            ("3;3;0", "not a move"),
            ("3,3,0,0", "not a move"),
            ("l,3,0\n4,4,0", "not a move"),
        ] {
            let error = error(&format!("{CLEAN}\r\n{line}"));
            assert!(error.starts_with("line 5: ") && error.contains(cause), "{line}: {error}");
        }
    }

    #[test]
    fn a_move_after_the_win_is_refused() {
        let moves: String = (1..=5).map(|x| format!("{x},1,0\n{x},2,0\n")).collect();
        let error = error(&format!("Piskvorky 5x5, 11:11, 0\n{moves}"));
        assert!(error.starts_with("line 11: move 5,2: black has already won"), "{error}");
    }

    #[test]
    fn a_record_goes_on_past_a_row_that_its_tournament_did_not_count() {
        let six = "1,1 1,9 2,1 3,9 3,1 5,9 5,1 7,9 6,1 9,9 4,1";
        let shut_five = "2,1 1,1 3,1 7,1 4,1 5,9 5,1 7,9 6,1";
        let white_five = "1,5 1,7 2,5 3,7 3,5 5,7 4,5 7,7 5,5";
        for opening in [six, shut_five] {
            let moves = format!("{opening} {white_five} ").replace(' ', ",0\n");
            let record = Record::parse(&format!("Piskvorky 9x9\n{moves}")).unwrap();
            let mut board = record.board().unwrap();
            assert_eq!(board.outcome(), Some(Outcome::Won(Stone::White)));
            board.take_back();
            assert_eq!((board.outcome(), board.has_other_rules()), (None, true));
            (0..8).for_each(|_| board.take_back());
            assert_eq!(board.outcome(), Some(Outcome::Won(Stone::Black)));
            assert!(!board.has_other_rules());
        }
    }

    #[test]
    fn whatever_is_read_from_a_mangled_record_is_legal_and_survives_saving() {
        let mut random = Random::new(1);
        let scraps: Vec<&str> =
            "0|1|7|22|256|4294967296|,|,|\n|\r|-|+|x| |五|İ|\0|\u{feff}".split('|').collect();
        let mut read = 0;
        for _ in 0..2000 {
            let size = 5 + random.below(4) as u8;
            let mut moves: Vec<_> = Board::new(size).points().map(|point| (point, 9)).collect();
            random.shuffle(&mut moves);
            moves.truncate(random.below(moves.len() + 1));
            let mut text: Vec<char> = Record { size, moves }.to_psq().chars().collect();
            for _ in 0..random.below(4) {
                let at = random.below(text.len());
                text.splice(at..at + random.below(2), random.pick(&scraps).unwrap().chars());
            }
            match Record::parse(&String::from_iter(text)) {
                Ok(record) => {
                    assert_eq!(record.board().unwrap().moves().len(), record.moves.len());
                    assert_eq!(Record::parse(&record.to_psq()).unwrap(), record);
                    read += 1;
                }
                Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
            }
        }
        assert!((500..1500).contains(&read), "{read} were read");
    }
}
