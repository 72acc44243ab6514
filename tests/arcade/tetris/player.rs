//! A modest player that sees only the `state` line, as an outside bot does.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::Bot;

pub type Cells = Vec<(i32, i32)>;

pub fn piece(state: &Value) -> Cells {
    serde_json::from_value(state["piece"].clone()).unwrap()
}

pub fn board(state: &Value) -> Vec<String> {
    serde_json::from_value(state["board"].clone()).unwrap()
}

pub struct Player {
    pub bot: Bot,
    pub state: Value,
    /// Ticks that it looks at each piece before dropping it.
    pub pace: u32,
    /// For each way that a piece has entered, its cells after none to three turns.
    turns: HashMap<Cells, [Cells; 4]>,
}

impl Player {
    /// Takes over once these lines have started play.
    pub fn new(mut bot: Bot, start: &str) -> Player {
        let state = bot.send(start);
        Player { bot, state, pace: 20, turns: HashMap::new() }
    }

    pub fn send(&mut self, lines: &str) -> &Value {
        self.state = self.bot.send(lines);
        &self.state
    }

    pub fn lines(&self) -> u64 {
        self.state["lines"].as_u64().unwrap()
    }

    /// Plays until so many lines are cleared or the round is over.
    pub fn clear(&mut self, lines: u64) {
        while self.lines() < lines && self.state["phase"] == "playing" {
            self.aim();
            self.send("press space");
        }
    }

    /// Turns and moves the piece to above its best place.
    pub fn aim(&mut self) {
        let (entered, board) = (piece(&self.state), board(&self.state));
        if !self.turns.contains_key(&entered) {
            let mut turns = [(); 4].map(|()| piece(self.send("press up")));
            turns.rotate_right(1);
            self.turns.insert(entered.clone(), turns);
        }
        let places = (0..4).flat_map(|turns| (-6..=6).map(move |dx| (turns, dx)));
        let judged = places.filter_map(|(turns, dx): (usize, i32)| {
            let cells = self.turns[&entered][turns].iter().map(|&(x, y)| (x + dx, y)).collect();
            Some((cost(&board, cells)?, turns, dx))
        });
        let (_, turns, dx) = judged.min().unwrap();
        let moves = if dx < 0 { " left" } else { " right" }.repeat(dx.unsigned_abs() as usize);
        let keys = " up".repeat(turns) + &moves;
        let press = if keys.is_empty() { String::new() } else { format!("press{keys}") };
        self.send(&format!("{press}; wait {}", self.pace));
    }
}

/// How high and ragged dropping these cells leaves the stack, or `None` if they do not fit.
fn cost(board: &[String], mut cells: Cells) -> Option<i32> {
    let (width, height) = (board[0].len() as i32, board.len() as i32);
    let solid = |x: i32, y: i32| {
        let taken = || y >= 0 && board[y as usize].as_bytes()[x as usize] != b'.';
        x < 0 || x >= width || y >= height || taken()
    };
    let fits = |dy: &i32| cells.iter().all(|&(x, y)| !solid(x, y + dy));
    let fall = (0..).take_while(fits).last()?;
    cells.iter_mut().for_each(|cell| cell.1 += fall);
    let filled = |x, y| solid(x, y) || cells.contains(&(x, y));
    let edges = (0..height).flat_map(|y| (0..=width).map(move |x| (x, y))).map(|(x, y)| {
        i32::from(filled(x - 1, y) != filled(x, y))
            + 3 * i32::from(filled(x, y) != filled(x, y + 1))
    });
    Some(3 * edges.sum::<i32>() - cells.iter().map(|cell| cell.1).sum::<i32>())
}
