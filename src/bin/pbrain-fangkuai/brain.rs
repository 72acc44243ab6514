//! The Gomocup protocol: one reply for each of the manager's commands.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use fangkuai::internal::engine::{Cell, Engine, Limits, Point, Position, Rule, SIZES, Side};

use crate::budget::{BASE_MEMORY, Budget};
use crate::lines::{next_line, numbers, split_word};

const ABOUT: &str = concat!(r#"name="fangkuai", version=""#, env!("CARGO_PKG_VERSION"), '"');
/// The engine plays both colours alike.
const OURS: Side = 0;
const THEIRS: Side = 1;

/// A reply, or the text of an `ERROR`.
type Reply = Result<String, String>;

#[derive(Clone)]
struct Board {
    size: u8,
    stones: Vec<(Point, Side)>,
}

impl Board {
    fn point(&self, x: i64, y: i64) -> Result<Point, String> {
        let on_board = |n: i64| u8::try_from(n).ok().filter(|&n| n < self.size);
        on_board(x).zip(on_board(y)).ok_or_else(|| format!("{x},{y} is off the board"))
    }

    fn add(&mut self, x: i64, y: i64, side: Side) -> Result<(), String> {
        let point = self.point(x, y)?;
        if self.stones.iter().any(|stone| stone.0 == point) {
            return Err(format!("{x},{y} is taken"));
        }
        self.stones.push((point, side));
        Ok(())
    }

    /// Takes one line of a `BOARD` command.
    fn add_listed(&mut self, line: &str) -> Result<(), String> {
        match numbers(line) {
            Some([x, y, 1]) => self.add(x, y, OURS),
            Some([x, y, 2]) => self.add(x, y, THEIRS),
            _ => Err("BOARD lists stones as x,y,1 or x,y,2, until DONE".into()),
        }
    }
}

#[derive(Default)]
struct Brain {
    board: Option<Board>,
    /// The board that a `BOARD` command is building, or its first fault.
    listing: Option<Result<Board, String>>,
    /// The bit mask of `INFO rule`.
    rule: i64,
    budget: Budget,
    engine: Option<Engine>,
    table_bytes: usize,
}

/// Answers commands until `END` or the end of the input.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain::default();
    while let Some(line) = next_line(&mut input)?.filter(|line| line != "END") {
        match brain.answer(&line) {
            Some(Ok(reply)) => writeln!(output, "{reply}")?,
            Some(Err(cause)) => writeln!(output, "ERROR {cause}")?,
            None => continue,
        }
        output.flush()?;
    }
    Ok(())
}

impl Brain {
    fn answer(&mut self, line: &str) -> Option<Reply> {
        let (command, rest) = split_word(line);
        if command == "INFO" {
            self.take_info(rest);
            return None;
        } else if let Some(listing) = self.listing.take() {
            if line == "DONE" {
                return Some(listing.and_then(|board| self.play(board)));
            }
            self.listing =
                Some(listing.and_then(|mut board| board.add_listed(line).map(|()| board)));
            return None;
        }
        Some(match command {
            "START" => self.start(numbers(rest).map(|[size]| [size, size])),
            "RECTSTART" => self.start(numbers(rest)),
            "RESTART" => self.board().and_then(|board| self.start(Some([board.size.into(); 2]))),
            "BEGIN" => self.board().and_then(|board| self.play(board)),
            "TURN" => self.turn(rest),
            "TAKEBACK" => self.take_back(rest),
            "BOARD" => {
                self.listing =
                    Some(self.board().map(|board| Board { stones: Vec::new(), ..board }));
                return None;
            }
            "ABOUT" => Ok(ABOUT.into()),
            _ => Ok("UNKNOWN command".into()),
        })
    }

    fn take_info(&mut self, info: &str) {
        let (key, value) = split_word(info);
        let Some([value]) = numbers(value) else {
            if key == "RULE" {
                self.rule = -1;
            }
            return;
        };
        let time = Duration::from_millis(value.max(0) as u64);
        match key {
            "TIMEOUT_TURN" => self.budget.turn = time,
            "TIMEOUT_MATCH" => {
                self.budget.game = Some(time);
                self.budget.left = Some(time);
            }
            "TIME_LEFT" => self.budget.left = Some(time),
            "MAX_MEMORY" => self.budget.memory = value.try_into().ok().filter(|&bytes| bytes > 0),
            "RULE" => self.rule = value,
            _ => {}
        }
    }

    /// The rule, unless an `INFO` asked for something that cannot be done.
    fn terms(&self) -> Result<Rule, String> {
        if self.budget.memory.is_some_and(|bytes| bytes < BASE_MEMORY) {
            return Err(format!("max_memory must be at least {BASE_MEMORY}"));
        }
        match self.rule {
            0 => Ok(Rule::Freestyle),
            1 => Ok(Rule::ExactlyFive),
            _ => Err("the rule must be 0 (freestyle) or 1 (exactly five)".into()),
        }
    }

    fn board(&self) -> Result<Board, String> {
        self.board.clone().ok_or_else(|| "START must come first".into())
    }

    fn start(&mut self, sides: Option<[i64; 2]>) -> Reply {
        let side = sides.filter(|[width, height]| width == height).map(|[width, _]| width);
        let size =
            side.and_then(|side| u8::try_from(side).ok()).filter(|size| SIZES.contains(size));
        let (least, most) = SIZES.into_inner();
        let size = size.ok_or(format!("the board must be square, from {least} to {most} wide"))?;
        if self.board.replace(Board { size, stones: Vec::new() }).is_some() {
            self.budget.left = self.budget.game;
        }
        self.terms().map(|_| "OK".into())
    }

    fn turn(&mut self, point: &str) -> Reply {
        let mut board = self.board()?;
        let [x, y] = numbers(point).ok_or("TURN takes x,y")?;
        board.add(x, y, THEIRS)?;
        self.play(board)
    }

    fn take_back(&mut self, point: &str) -> Reply {
        let mut board = self.board()?;
        let [x, y] = numbers(point).ok_or("TAKEBACK takes x,y")?;
        let point = board.point(x, y)?;
        let index = board.stones.iter().position(|stone| stone.0 == point);
        board.stones.remove(index.ok_or_else(|| format!("{x},{y} is empty"))?);
        self.board = Some(board);
        Ok("OK".into())
    }

    /// Makes a move on this board, which then replaces the old one.
    fn play(&mut self, mut board: Board) -> Reply {
        let (began, time) = (Instant::now(), self.budget.thinking_time());
        let mut position = Position::new(board.size, self.terms()?);
        board.stones.iter().for_each(|&(point, side)| position.place(Cell::at(point), side));
        let table_bytes = self.budget.table_bytes(self.table_bytes);
        if table_bytes != self.table_bytes {
            (self.engine, self.table_bytes) = (None, table_bytes);
        }
        let engine = self.engine.get_or_insert_with(|| Engine::new(table_bytes));
        let finding = engine.think(&position, OURS, Limits::until(&|| began.elapsed() >= time));
        let (x, y) = finding.ok_or("the board is full")?.best.point();
        board.stones.push(((x, y), OURS));
        self.board = Some(board);
        self.budget.spend(began.elapsed());
        Ok(format!("{x},{y}"))
    }
}
