//! The Gomocup protocol: one reply for each of the manager's commands.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use fangkuai_gomoku_engine::{Rule, SIZES};

use crate::board::{Board, Owner};
use crate::budget::BASE_MEMORY;
use crate::lines::{Commands, numbers, split_word};
use crate::player::Player;

const ABOUT: &str = concat!(r#"name="fangkuai", version=""#, env!("CARGO_PKG_VERSION"), '"');

/// A reply, or the text of an `ERROR`.
type Reply = Result<String, String>;

/// A `BOARD` or `SWAP2BOARD` command that waits for its `DONE`.
struct Listing {
    is_swap2: bool,
    /// The stones so far, or the first fault.
    board: Result<Board, String>,
}

#[derive(Default)]
struct Brain {
    board: Option<Board>,
    listing: Option<Listing>,
    /// The bit mask of `INFO rule`.
    rule: i64,
    player: Player,
}

/// Answers commands until `END` or the end of the input.
pub fn serve(input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain::default();
    let mut commands = Commands::new(input);
    while let Some(line) = commands.next_line()? {
        if line == "END" {
            break;
        }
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
    /// Obeys one line. Returns `None` if the protocol wants no reply to it.
    fn answer(&mut self, line: &str) -> Option<Reply> {
        let (command, rest) = split_word(line);
        if command == "INFO" {
            self.take_info(rest);
            return None;
        }
        if let Some(listing) = self.listing.take() {
            return self.continue_listing(listing, line);
        }
        Some(match command {
            "START" => self.start(numbers(rest).map(|[size]| [size, size])),
            "RECTSTART" => self.start(numbers(rest)),
            "RESTART" => self.board().and_then(|board| self.start(Some([board.size.into(); 2]))),
            "BEGIN" => self.board().and_then(|board| self.act(board, Player::play)),
            "TURN" => self.turn(rest),
            "TAKEBACK" => self.take_back(rest),
            "BOARD" | "SWAP2BOARD" => {
                let board = self.board().map(|board| Board::new(board.size));
                self.listing = Some(Listing { is_swap2: command == "SWAP2BOARD", board });
                return None;
            }
            "ABOUT" => Ok(ABOUT.into()),
            _ => Ok("UNKNOWN command".into()),
        })
    }

    fn continue_listing(&mut self, listing: Listing, line: &str) -> Option<Reply> {
        let Listing { is_swap2, board } = listing;
        if line == "DONE" {
            let act = if is_swap2 { Player::open } else { Player::play };
            return Some(board.and_then(|board| self.act(board, act)));
        }
        let add = if is_swap2 { Board::add_swap2_stone } else { Board::add_listed };
        let board = board.and_then(|mut board| add(&mut board, line).map(|()| board));
        self.listing = Some(Listing { is_swap2, board });
        None
    }

    fn take_info(&mut self, info: &str) {
        let (key, value) = split_word(info);
        let Some([value]) = numbers(value) else {
            if key == "RULE" {
                // No rule has this number, so the next move is refused.
                self.rule = -1;
            }
            return;
        };
        let budget = &mut self.player.budget;
        let time = Duration::from_millis(value.max(0) as u64);
        match key {
            "TIMEOUT_TURN" => budget.turn = time,
            "TIMEOUT_MATCH" => {
                budget.game = Some(time);
                budget.left = Some(time);
            }
            "TIME_LEFT" => budget.left = Some(time),
            "MAX_MEMORY" => budget.memory = value.try_into().ok().filter(|&bytes| bytes > 0),
            "MAX_NODE" => budget.nodes = (value > 0).then_some(value as u64),
            "MAX_DEPTH" => budget.depth = value.try_into().ok().filter(|&depth| depth > 0),
            "THREAD_NUM" if value == 0 => budget.threads = None,
            "THREAD_NUM" => budget.threads = Some(value.clamp(1, u16::MAX.into()) as usize),
            "RULE" => self.rule = value,
            _ => {}
        }
    }

    /// The rule, unless an `INFO` asked for something that cannot be done.
    fn checked_rule(&self) -> Result<Rule, String> {
        if self.player.budget.memory.is_some_and(|bytes| bytes < BASE_MEMORY) {
            return Err(format!("max_memory must be at least {BASE_MEMORY}"));
        }
        match self.rule {
            0 => Ok(Rule::Freestyle),
            1 => Ok(Rule::Standard),
            4 | 5 => Ok(Rule::Renju),
            _ => Err("the rule must be 0 (freestyle), 1 (exactly five) or 4 (renju)".into()),
        }
    }

    fn board(&self) -> Result<Board, String> {
        self.board.clone().ok_or_else(|| "START must come first".into())
    }

    fn start(&mut self, sides: Option<[i64; 2]>) -> Reply {
        let size = match sides {
            Some([width, height]) if width == height => u8::try_from(width).ok(),
            _ => None,
        };
        let Some(size) = size.filter(|size| SIZES.contains(size)) else {
            let (least, most) = SIZES.into_inner();
            return Err(format!("the board must be square, from {least} to {most} wide"));
        };
        if self.board.is_some() {
            // Every game after the first starts with a full clock.
            self.player.budget.left = self.player.budget.game;
        }
        self.board = Some(Board::new(size));
        self.checked_rule()?;
        Ok("OK".into())
    }

    fn turn(&mut self, point: &str) -> Reply {
        let mut board = self.board()?;
        let [x, y] = numbers(point).ok_or("TURN takes x,y")?;
        board.add(x, y, Owner::Them)?;
        self.act(board, Player::play)
    }

    fn take_back(&mut self, point: &str) -> Reply {
        let mut board = self.board()?;
        let [x, y] = numbers(point).ok_or("TAKEBACK takes x,y")?;
        board.remove(x, y)?;
        self.board = Some(board);
        Ok("OK".into())
    }

    /// Lets the player add stones to `board`. It replaces the old board only if that succeeds, so
    /// a refused command changes nothing.
    fn act(&mut self, mut board: Board, act: fn(&mut Player, &mut Board, Rule) -> Reply) -> Reply {
        let rule = self.checked_rule()?;
        let reply = act(&mut self.player, &mut board, rule)?;
        self.board = Some(board);
        Ok(reply)
    }
}
