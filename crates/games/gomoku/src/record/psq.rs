//! `.psq`, as Piskvork and the Gomocup tournaments write it.

use anyhow::{Context, Result, bail, ensure};
use fangkuai_gomoku_engine::{Point, Rule};

use super::builder::{check_size, excerpt};
use super::game::{Record, place};
use crate::board::Board;
use crate::notation::{parse_number, point_from_numbers};

pub const HEADER_WORD: &str = "piskvorky";
const HEADER_EXAMPLE: &str = "Piskvorky 15x15, 11:11, 0";

/// Reads a game that was played under `rule`, which the file does not say. An error names its line.
pub fn read(text: &str, rule: Rule) -> Result<Record> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    let (number, header) = lines.next().unwrap_or((1, ""));
    let size = parse_size(header).with_context(|| format!("line {number}"))?;
    let mut board = Board::new(size, rule);
    let mut moves = Vec::new();
    while let Some((number, line)) = lines.next() {
        let next_move = lines.peek().and_then(|(_, next)| parse_move(next));
        // A result and a tournament, as in `1,2020`, are no move.
        let before_a_move =
            next_move.is_some_and(|[x, y, _]| board.contains(point_from_numbers(x, y)));
        let Some([x, y, millis]) = parse_move(line) else {
            ensure!(
                !is_damaged_move(line, before_a_move),
                "line {number}: {:?} is not a move: expected x,y,milliseconds, such as 8,8,0",
                excerpt(line)
            );
            break;
        };
        let point = point_from_numbers(x, y);
        // A game that was lost by playing on a stone ends with that move.
        if before_a_move || board.stone(point).is_none() {
            place(&mut board, point).with_context(|| format!("line {number}: move {x},{y}"))?;
            moves.push((point, millis.clamp(0, u32::MAX.into()) as u32));
        }
    }
    Ok(Record { size, moves })
}

/// Writes a game. The header's `0:0` makes Piskvork open the game for two people.
pub fn write(record: &Record) -> String {
    let line = |&((x, y), millis): &(Point, u32)| format!("{},{},{millis}\r\n", x + 1, y + 1);
    let moves: String = record.moves.iter().map(line).collect();
    format!("Piskvorky {0}x{0}, 0:0, 0\r\n{moves}-1\r\n", record.size)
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
    check_size(width, height)
}

fn parse_move(line: &str) -> Option<[i64; 3]> {
    let numbers: Option<Vec<i64>> = line.split(',').map(parse_number).collect();
    match numbers?[..] {
        [x, y] => Some([x, y, 0]),
        [x, y, millis] => Some([x, y, millis]),
        _ => None,
    }
}

/// Whether a line that is not a move was meant as one, so that ending the game there would lose
/// moves. What really follows the moves is players' names, `-1` and `0,Tournament`.
fn is_damaged_move(line: &str, before_a_move: bool) -> bool {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let numbers = words.take_while(|word| parse_number(word).is_some()).count();
    let has_letters = line.chars().any(char::is_alphabetic);
    let ends_the_moves = parse_number(line).is_some();
    let is_cut_short = numbers == 1 && !has_letters && line.ends_with(',');
    is_cut_short
        || (numbers >= 2 && (line.contains(',') || !has_letters))
        || (before_a_move && !ends_the_moves)
}

#[cfg(test)]
mod tests {
    use fangkuai_gomoku_engine::Stone;
    use fangkuai_kit::Random;

    use super::*;
    use crate::board::Outcome;

    const CLEAN: &str = "Piskvorky 20x20, 11:11, 0\n8,8,0\n20,7,310\n";

    fn error(text: &str) -> String {
        format!("{:#}", read(text, Rule::Freestyle).unwrap_err())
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
            CLEAN.replace("8,8,0", "8,8"),
            write(&record),
        ] {
            assert_eq!(read(&text, Rule::Freestyle).unwrap(), record, "{text:?}");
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
            ("8,8,5\n1,1,0", "already taken"),
            ("21,1,0", "off the board"),
            ("0,1,0", "off the board"),
            ("-1,1,0", "off the board"),
            ("99999999999999999999,1,0", "off the board"),
            ("3,", "not a move"),
            ("oops\n4,4,0", "not a move"),
            ("3;3;0", "not a move"),
            ("3,3,0,0", "not a move"),
            ("l,3,0\n4,4,0", "not a move"),
        ] {
            let error = error(&format!("{CLEAN}\r\n{line}"));
            assert!(error.starts_with("line 5: ") && error.contains(cause), "{line}: {error}");
        }
    }

    #[test]
    fn a_game_lost_by_playing_on_a_stone_is_read_up_to_that_move() {
        let forfeit = format!("{CLEAN}8,8,10\nfirst.zip\nsecond.zip\n-1\n2,Renju\n");
        assert_eq!(read(&forfeit, Rule::Renju).unwrap(), read(CLEAN, Rule::Renju).unwrap());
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
            let record = read(&format!("Piskvorky 9x9\n{moves}"), Rule::Freestyle).unwrap();
            let mut board = record.board(Rule::Freestyle).unwrap();
            assert_eq!(board.outcome(), Some(Outcome::Won(Stone::White)));
            board.take_back();
            assert_eq!((board.outcome(), board.has_other_rules()), (None, true));
            for _ in 0..8 {
                board.take_back();
            }
            assert_eq!(board.outcome(), Some(Outcome::Won(Stone::Black)));
            assert!(!board.has_other_rules());
        }
    }

    #[test]
    fn whatever_is_read_from_a_mangled_record_is_legal_and_survives_saving() {
        let mut random = Random::new(1);
        let scraps: Vec<&str> =
            "0|1|7|22|256|4294967296|,|,|\n|\r|-|+|x| |五|İ|\0|\u{feff}".split('|').collect();
        let mut whole = 0;
        for _ in 0..2000 {
            let size = 5 + random.below(4) as u8;
            let mut moves: Vec<_> =
                Board::new(size, Rule::Freestyle).points().map(|point| (point, 9)).collect();
            random.shuffle(&mut moves);
            moves.truncate(random.below(moves.len() + 1));
            let mut text: Vec<char> = write(&Record { size, moves }).chars().collect();
            for _ in 0..random.below(4) {
                let at = random.below(text.len());
                text.splice(at..at + random.below(2), random.pick(&scraps).unwrap().chars());
            }
            match read(&String::from_iter(text), Rule::Freestyle) {
                Ok(record) => {
                    assert_eq!(
                        record.board(Rule::Freestyle).unwrap().moves().len(),
                        record.moves.len()
                    );
                    assert_eq!(read(&write(&record), Rule::Freestyle).unwrap(), record);
                    whole += 1;
                }
                Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
            }
        }
        assert!((500..1500).contains(&whole), "{whole} were read");
    }
}
