//! `fangkuai gomoku --console`: the original's game in the terminal.

use std::fmt::Display;
use std::io::{self, StdinLock, Write};

use anyhow::{Context, Result, ensure};
use fangkuai_gomoku::board::{Board, Outcome, Refusal};
use fangkuai_gomoku::notation::{Notation, parse_number, point_from_numbers};
use fangkuai_gomoku::setup::{GomokuSetup, Players};
use fangkuai_gomoku_engine::{Point, Stone};
use fangkuai_kit::unicode::{Form, normalized};
use fangkuai_kit::{Lang, Phrase};
use fangkuai_system::lines::LineReader;
use serde_json::Value;

/// A line of more bytes than this cannot be a point, and counts as an empty one.
const LINE_LIMIT: usize = 1024;
/// An empty point and each stone are three columns wide.
const EMPTY: &str = "十 ";
const STONES: [&str; 2] = ["●  ", "○  "];

const NAMES: [Phrase; 2] = [Phrase { en: "Black", zh: "黑棋" }, Phrase { en: "White", zh: "白棋" }];
const PROMPT: Phrase = Phrase {
    en: "{} to move. Type x,y (column and row, from 1 to {}):",
    zh: "轮到{}。请输入 x,y（列和行，1 到 {}）：",
};
const NOT_A_POINT: Phrase = Phrase {
    en: "That is not a point: type two numbers, such as 3,4.",
    zh: "输入格式不对：请输入两个数字，例如 3,4。",
};
const OFF_BOARD: Phrase = Phrase {
    en: "That point is off the board: x and y run from 1 to {}.",
    zh: "该点在棋盘之外：x 和 y 的范围是 1 到 {}。",
};
const TAKEN: Phrase = Phrase { en: "{} is already taken.", zh: "{} 已经有棋子了。" };
const COMPUTER_PLAYS: Phrase = Phrase { en: "The computer plays {}.", zh: "电脑下在 {}。" };
const WINS: Phrase = Phrase { en: "{} wins!", zh: "{}获胜！" };
const YOU_WIN: Phrase = Phrase { en: "{} wins. Well done!", zh: "{}获胜，恭喜你赢了！" };
const YOU_LOSE: Phrase = Phrase { en: "{} wins. You lose.", zh: "{}获胜，你输了。" };
const DRAW: Phrase = Phrase {
    en: "A draw: neither side can still make five.",
    zh: "平局：双方都已无法连成五子。",
};
const AGAIN: Phrase = Phrase { en: "Play again? (y/n)", zh: "再来一局吗？(y/n)" };

struct Console {
    players: Players,
    level: u8,
    lang: Lang,
    input: LineReader<StdinLock<'static>>,
}

/// Plays until the player declines another game or the input ends. Only the first game starts
/// from the setup's moves.
pub fn run(setup: Value, lang: Lang, mut seed: u64) -> Result<()> {
    ensure!(
        setup.get("side").is_some() && setup.get("book").is_none(),
        "the console plays only the classic game, and has no lessons or puzzles"
    );
    let setup: GomokuSetup = serde_json::from_value(setup)?;
    ensure!(
        setup.is_classic() && setup.variations.is_none(),
        "the console plays only the classic game: freestyle, with no Swap2, clock or variations"
    );
    let mut board = setup.record.board(setup.rule)?;
    let input = LineReader::new(io::stdin().lock(), LINE_LIMIT);
    let mut console =
        Console { players: setup.players.on(&board), level: setup.level, lang, input };
    while let Some(outcome) = console.play(&mut board, seed)? {
        console.announce(outcome)?;
        console.say(AGAIN, &[])?;
        if !console.read_line()?.is_some_and(|reply| reply.eq_ignore_ascii_case("y")) {
            break;
        }
        board = Board::new(board.size(), board.rule());
        seed = seed.wrapping_add(1);
    }
    Ok(())
}

impl Console {
    /// Plays one game to its end, or to the end of the input.
    fn play(&mut self, board: &mut Board, seed: u64) -> Result<Option<Outcome>> {
        self.show(board)?;
        while board.outcome().is_none() {
            if !self.players.is_persons_turn(board) {
                self.computer_moves(board, seed)?;
            } else if !self.person_moves(board)? {
                return Ok(None);
            }
            self.show(board)?;
        }
        Ok(board.outcome())
    }

    fn computer_moves(&self, board: &mut Board, seed: u64) -> Result<()> {
        const NO_MOVE: &str = "the computer found no legal move";
        let point = board.diagram().choose(self.level, seed, &|| false).context(NO_MOVE)?;
        ensure!(board.place(point).is_ok(), NO_MOVE);
        self.say(COMPUTER_PLAYS, &[&Notation::Numbers.name(point, board.size())])
    }

    /// Asks until a stone is placed. Returns `false` if the input ends first.
    fn person_moves(&mut self, board: &mut Board) -> Result<bool> {
        loop {
            self.say(PROMPT, &[&NAMES[board.turn()].get(self.lang), &board.size()])?;
            let Some(line) = self.read_line()? else { return Ok(false) };
            let Some(point) = parse_point(&line) else {
                self.say(NOT_A_POINT, &[])?;
                continue;
            };
            match board.place(point) {
                Ok(()) => return Ok(true),
                Err(Refusal::OffBoard) => self.say(OFF_BOARD, &[&board.size()])?,
                Err(_) => self.say(TAKEN, &[&Notation::Numbers.name(point, board.size())])?,
            }
        }
    }

    fn announce(&self, outcome: Outcome) -> Result<()> {
        let Outcome::Won(winner) = outcome else { return self.say(DRAW, &[]) };
        let phrase = match (self.players, winner) {
            (Players::TwoPeople, _) => WINS,
            (Players::PersonFirst, Stone::Black) | (Players::ComputerFirst, Stone::White) => {
                YOU_WIN
            }
            _ => YOU_LOSE,
        };
        self.say(phrase, &[&NAMES[winner].get(self.lang)])
    }

    fn show(&self, board: &Board) -> Result<()> {
        let columns: String = (1..=board.size()).map(|x| format!("{x:<3}")).collect();
        writeln!(io::stdout(), "\n   {}", columns.trim_end())?;
        for y in 0..board.size() {
            let mark = |x| board.stone((x, y)).map_or(EMPTY, |stone| STONES[stone]);
            let row: String = (0..board.size()).map(mark).collect();
            writeln!(io::stdout(), "{:>2} {}", y + 1, row.trim_end())?;
        }
        Ok(())
    }

    fn say(&self, phrase: Phrase, values: &[&dyn Display]) -> Result<()> {
        writeln!(io::stdout(), "{}", phrase.fill(self.lang, values))?;
        Ok(())
    }

    /// The next line in plain characters, or `None` at the end of the input.
    fn read_line(&mut self) -> Result<Option<String>> {
        let Some(line) = self.input.next_line()? else { return Ok(None) };
        if line.is_too_long {
            return Ok(Some(String::new()));
        }
        Ok(Some(plain(&line.text())))
    }
}

/// Trims a line, and turns the full-width forms that a Chinese input method types into ASCII.
fn plain(line: &str) -> String {
    normalized(line.trim(), Form::Compatible).into_owned()
}

/// Reads `8,8`, `8 8` or `(8,8)`.
fn parse_point(line: &str) -> Option<Point> {
    let inside = line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(line);
    let (x, y) = inside.split_once(',').or(inside.trim().split_once(char::is_whitespace))?;
    Some(point_from_numbers(parse_number(x)?, parse_number(y)?))
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::Random;

    use super::*;

    #[test]
    fn whatever_is_taken_for_a_point_on_the_board_is_its_two_numbers() {
        let mut random = Random::new(5);
        let scraps: Vec<&str> = "0|1|5|8|８|257|,|，| |　|(|）|-|.|～|\0|五".split('|').collect();
        let mut points = 0;
        for _ in 0..20_000 {
            let line: String =
                (0..random.below(7)).map(|_| *random.pick(&scraps).unwrap()).collect();
            let line = plain(&line);
            if let Some(point) = parse_point(&line).filter(|&(x, y)| x.max(y) < 22) {
                let digits = line.split(|c: char| !c.is_ascii_digit());
                let numbers: Vec<u8> = digits.filter_map(|digits| digits.parse().ok()).collect();
                assert_eq!(numbers, [point.0 + 1, point.1 + 1], "{line:?}");
                assert!(!line.contains(['-', '.']), "{line:?}");
                points += 1;
            }
        }
        assert!(points > 20, "{points}");
    }

    #[test]
    fn a_point_is_read_however_it_is_typed() {
        for line in [
            "3,12",
            "(3,12)",
            "3 12",
            " 3 , 12 \r\n",
            "( 3\t12 )",
            "（3，12）",
            "３　１２",
            "03,12",
        ] {
            assert_eq!(parse_point(&plain(line)), Some((2, 11)), "{line:?}");
        }
    }

    #[test]
    fn anything_else_is_not_a_point() {
        for line in ["", "8", "88", "8,", "8,8,8", "8 8 8", "a,b", "8.5,8", "(8,8", "h8"] {
            assert_eq!(parse_point(&plain(line)), None, "{line:?}");
        }
    }
}
