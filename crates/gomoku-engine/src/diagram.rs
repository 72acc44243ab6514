//! A position as plain data, and everything that the game can ask about one.

use fangkuai_kit::Random;
use serde::{Deserialize, Serialize};

use crate::cells::Cell;
use crate::forbidden::foul;
use crate::levels;
use crate::limits::Limits;
use crate::position::Position;
use crate::root::{Engine, MainLine};
use crate::rules::{Foul, Point, Rule, SIZES, Stone};
use crate::score::{Proof, WIN, percent};
use crate::swap2::{Swap2Choice, choose_colour, even_stones};
use crate::team::Threads;

const ANALYSED_MOVES: usize = 3;
const SWAP2_OPENING_NODES: u64 = 120_000;

/// A position that was played, or set up by hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram {
    /// One of the [`SIZES`].
    pub size: u8,
    pub rule: Rule,
    /// In the order of play. A stone off the board, or on a taken point, is ignored.
    pub stones: Vec<(Point, Stone)>,
    pub turn: Stone,
}

/// How long [`Diagram::assess`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    /// A few tens of milliseconds, for every position of a game.
    Review,
    /// About 0.3 seconds.
    Hint,
}

/// What the engine thinks of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// The best move for the side to move; `None` once the game is over.
    pub best: Option<Point>,
    /// Black's chance of winning, from 0 to 100.
    pub black_chance: u8,
}

/// The best moves of a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    /// The best first, and none once the game is over. There are three, unless the moves that are
    /// left out lose by force or miss a five.
    pub lines: Vec<Variation>,
    /// About how many plies the likely lines were followed.
    pub depth: u32,
    pub nodes: u64,
    /// Whether more nodes would change nothing.
    pub finished: bool,
}

/// A move, and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variation {
    /// Never empty.
    pub moves: Vec<Point>,
    /// The chance of winning of the side that makes the first move, from 0 to 100.
    pub chance: u8,
    pub proof: Option<Proof>,
}

impl Diagram {
    /// The position after these moves, black first.
    pub fn after(size: u8, rule: Rule, moves: &[Point]) -> Diagram {
        let stones = moves.iter().enumerate().map(|(ply, &point)| (point, Stone::after(ply)));
        Diagram { size, rule, stones: stones.collect(), turn: Stone::after(moves.len()) }
    }

    /// Black's forbidden points, row by row, whoever is to move. Only renju has any.
    pub fn forbidden(&self) -> Vec<(Point, Foul)> {
        if self.rule != Rule::Renju {
            return Vec::new();
        }
        let position = self.position();
        let reason = |cell: Cell| Some((cell.point(), foul(&position, cell, Stone::Black)?));
        position.empty().iter().filter_map(reason).collect()
    }

    /// Why this point is forbidden to black.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        let position = self.position();
        foul(&position, position.empty_cell(point)?, Stone::Black)
    }

    /// The side that has a winning row on the board; if both have, the one that moved last.
    pub fn winner(&self) -> Option<Stone> {
        let position = self.position();
        [self.turn.other(), self.turn].into_iter().find(|&stone| position.has_won(stone))
    }

    /// The move of a level; `None` only if no point is left that the rule allows.
    ///
    /// The same arguments give the same move, unless `stop` ends the search early.
    pub fn choose(&self, level: u8, seed: u64, stop: &dyn Fn() -> bool) -> Option<Point> {
        let position = self.position();
        let last = self.stones.last().filter(|&&(point, _)| position.is_on_board(point));
        let last = last.map(|&(point, _)| Cell::at(point));
        levels::choose(position, self.turn, last, level, seed, stop).map(Cell::point)
    }

    /// The best move, and who is winning.
    pub fn assess(&self, effort: Effort, stop: &dyn Fn() -> bool) -> Verdict {
        let verdict = |best: Option<Cell>, score: i32| {
            let for_black = if self.turn == Stone::Black { score } else { -score };
            Verdict { best: best.map(Cell::point), black_chance: percent(for_black) }
        };
        if let Some(winner) = self.winner() {
            return verdict(None, if winner == self.turn { WIN } else { -WIN });
        }
        let nodes = match effort {
            Effort::Review => 10_000,
            Effort::Hint => 100_000,
        };
        let limits = Limits { nodes, needs_score: true, ..Limits::until(stop) };
        match Engine::for_nodes(nodes).think(&self.position(), self.turn, limits) {
            Some(finding) => verdict(Some(finding.best()), finding.score()),
            None => verdict(None, 0),
        }
    }

    /// The best moves that a search of this many nodes finds.
    pub fn analyse(&self, nodes: u64, stop: &dyn Fn() -> bool) -> Analysis {
        self.analyse_on(Threads::ONE, nodes, stop)
    }

    /// As [`Diagram::analyse`], with this many nodes for each thread, so that it takes as long.
    pub fn analyse_on(&self, threads: Threads, nodes: u64, stop: &dyn Fn() -> bool) -> Analysis {
        let nodes = nodes.saturating_mul(threads.count.max(1) as u64);
        let limits =
            Limits { nodes, lines: ANALYSED_MOVES, needs_score: true, ..Limits::until(stop) };
        let finding = match self.winner() {
            Some(_) => None,
            None => {
                let mut engine = Engine::for_nodes(nodes);
                engine.set_threads(threads);
                engine.think(&self.position(), self.turn, limits)
            }
        };
        let Some(finding) = finding else {
            return Analysis { lines: Vec::new(), depth: 0, nodes: 0, finished: true };
        };
        let variation = |line: &MainLine| Variation {
            moves: line.moves.iter().map(|cell| cell.point()).collect(),
            chance: percent(line.score),
            proof: Proof::of(line.score),
        };
        let lines = finding.lines.iter().map(variation).collect();
        Analysis { lines, depth: finding.depth, nodes: finding.nodes, finished: finding.finished }
    }

    /// What a level does in Swap2, with three stones or five on the board.
    pub fn swap2_choice(&self, level: u8, seed: u64, stop: &dyn Fn() -> bool) -> Swap2Choice {
        if level == 0 {
            let takes_black = Random::new(seed).below(2) == 0;
            return if takes_black { Swap2Choice::Black } else { Swap2Choice::White };
        }
        let nodes = levels::nodes(level);
        let limits = Limits { nodes, seed, ..Limits::until(stop) };
        choose_colour(&mut Engine::for_nodes(nodes), &self.position(), limits)
    }

    fn position(&self) -> Position {
        let mut position = Position::new(self.size.clamp(*SIZES.start(), *SIZES.end()), self.rule);
        for &(point, stone) in &self.stones {
            if let Some(cell) = position.empty_cell(point) {
                position.place(cell, stone);
            }
        }
        position
    }
}

/// The first three stones of Swap2 (black, white, black), which leave the game about even.
pub fn swap2_opening(size: u8, rule: Rule, seed: u64, stop: &dyn Fn() -> bool) -> [Point; 3] {
    let limits = Limits { nodes: SWAP2_OPENING_NODES, seed, ..Limits::until(stop) };
    let blank = Diagram::after(size, rule, &[]).position();
    let (stones, _) = even_stones(&mut Engine::for_nodes(limits.nodes), &blank, limits);
    stones
}
