//! The top of the search: iterative deepening, the best few moves, and their main lines.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::cells::{Cell, CellSet};
use crate::forbidden::is_allowed;
use crate::network::{Network, Weights, shipped_weights};
use crate::order::{Choice, Ranker, promote};
use crate::position::Position;
use crate::rules::Stone;
use crate::score::{WIN, is_proven, is_win};
use crate::search::{Limits, Search, Stopped};
use crate::table::Table;
use crate::threats::{candidates, short_win_by_fours};

/// A move at the root, and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MainLine {
    /// Never empty.
    pub moves: Vec<Cell>,
    pub score: i32,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The best first; never empty.
    pub lines: Vec<MainLine>,
    /// The deepest step that was finished.
    pub depth: u32,
    pub nodes: u64,
    /// Whether the search ended by itself, and not by its nodes or by being stopped.
    pub finished: bool,
}

impl Finding {
    pub fn best(&self) -> Cell {
        self.lines[0].moves[0]
    }

    pub fn score(&self) -> i32 {
        self.lines[0].score
    }
}

/// A searcher, with what it remembers from one move to the next.
pub struct Engine {
    network: Network,
    table: Table,
    ranker: Ranker,
}

impl Engine {
    pub fn new(table_bytes: usize) -> Engine {
        Engine::with_weights(shipped_weights(), table_bytes)
    }

    pub fn with_weights(weights: Arc<Weights>, table_bytes: usize) -> Engine {
        let (network, table) = (Network::new(weights), Table::new(table_bytes));
        Engine { network, table, ranker: Ranker::default() }
    }

    /// With a table that suits a search of this many nodes.
    pub fn for_nodes(nodes: u64) -> Engine {
        Engine::new(nodes.saturating_mul(24).clamp(1 << 16, 32 << 20) as usize)
    }

    /// The best moves for `side`; `None` if it has no allowed move.
    pub fn think(&mut self, position: &Position, side: Stone, limits: Limits) -> Option<Finding> {
        let Engine { network, table, ranker } = self;
        table.start_search();
        let search = Search::new(position.clone(), network, table, ranker, limits);
        let mut root = Root::new(search, side)?;
        let finished = root.deepen().is_ok();
        let Root { mut search, leaders, depth, .. } = root;
        let line =
            |Scored { cell, score }| MainLine { moves: main_line(&mut search, cell, side), score };
        let lines = leaders.into_iter().map(line).collect();
        Some(Finding { lines, depth, nodes: search.nodes, finished })
    }
}

/// A move at the root, and its score.
#[derive(Clone, Copy)]
struct Scored {
    cell: Cell,
    score: i32,
}

/// The state of one search at its root.
struct Root<'a> {
    search: Search<'a>,
    side: Stone,
    /// The moves to choose from, the likeliest first.
    choices: Vec<Choice>,
    /// The best moves so far; never empty.
    leaders: Vec<Scored>,
    depth: u32,
}

impl<'a> Root<'a> {
    fn new(mut search: Search<'a>, side: Stone) -> Option<Root<'a>> {
        let position = &mut search.position;
        let win = immediate_win(position, side);
        let mut moves = sensible_moves(position, side);
        if let Some(win) = win {
            moves.insert(win.cell);
        }
        let choices = Ranker::default().all(search.network, position, side, &moves);
        let favourite = choices.first()?.cell();
        let remembered = search.remembered_move(side).filter(|&cell| moves.contains(cell));
        let estimate = search.network.evaluate(&search.position, side);
        let guess = Scored { cell: remembered.unwrap_or(favourite), score: estimate };
        let leaders = vec![win.unwrap_or(guess)];
        Some(Root { search, side, choices, leaders, depth: 0 })
    }

    fn deepen(&mut self) -> Result<(), Stopped> {
        let Limits { depth, lines, needs_score, .. } = self.search.limits;
        let lines = lines.clamp(1, self.choices.len());
        let is_forced = self.choices.len() == 1 && !needs_score;
        let last_depth = if is_forced { 1 } else { depth };
        for depth in 1..=last_depth {
            let proven = self.leaders.iter().filter(|leader| is_proven(leader.score)).count();
            if proven == lines {
                break;
            }
            let nodes = self.search.nodes;
            let mut leaders: Vec<Scored> = Vec::new();
            while leaders.len() < lines {
                leaders.push(self.best_besides(&leaders, depth)?);
            }
            leaders.sort_by_key(|leader| Reverse(leader.score));
            promote(&mut self.choices, leaders[0].cell);
            self.leaders = leaders;
            self.depth = depth;
            if self.search.nodes == nodes {
                break;
            }
        }
        Ok(())
    }

    /// The best of the moves that are not `taken`, and its score.
    fn best_besides(&mut self, taken: &[Scored], depth: u32) -> Result<Scored, Stopped> {
        let is_left = |cell: Cell| taken.iter().all(|leader| leader.cell != cell);
        let choices: Vec<_> = self.choices.iter().copied().filter(|c| is_left(c.cell())).collect();
        let earlier = self.leaders.iter().copied().find(|leader| is_left(leader.cell));
        let first = earlier.unwrap_or(Scored { cell: choices[0].cell(), score: 0 });
        if is_win(first.score) {
            return Ok(first);
        }
        let result = self.search.best_of(&choices, first.cell, self.side, depth, first.score);
        // A search that is stopped may already have found a better move than the last step's.
        if result.is_err() && self.leaders.len() == 1 && taken.is_empty() {
            self.leaders[0].cell = self.search.best_at_root;
        }
        let (cell, score) = result?;
        Ok(Scored { cell, score })
    }
}

/// A five or the start of a win by fours, with its score.
fn immediate_win(position: &mut Position, side: Stone) -> Option<Scored> {
    if let Some(cell) = position.threats(side).fives.first() {
        return Some(Scored { cell, score: WIN - 1 });
    }
    let win = short_win_by_fours(position, side)?;
    Some(Scored { cell: win.first, score: WIN - win.plies })
}

/// The allowed moves that are worth a look in any position.
fn sensible_moves(position: &mut Position, side: Stone) -> CellSet {
    let fives = [side, side.other()].map(|stone| &position.threats(stone).fives);
    let moves = if let Some(fives) = fives.into_iter().find(|fives| !fives.is_empty()) {
        fives.clone()
    } else if Stone::BOTH.iter().all(|&stone| position.stones(stone).is_empty()) {
        CellSet::from_iter([position.centre()])
    } else {
        candidates(position, side)
    };
    let allowed = |&cell: &Cell| is_allowed(position, cell, side);
    let moves: CellSet = moves.iter().filter(allowed).collect();
    if moves.is_empty() { position.empty().iter().filter(allowed).take(1).collect() } else { moves }
}

/// A move and what follows it, as far as the table remembers or the moves are forced.
fn main_line(search: &mut Search, first: Cell, mut side: Stone) -> Vec<Cell> {
    let start = search.position.clone();
    let mut moves = Vec::new();
    let mut next = Some(first);
    while let Some(cell) = next {
        moves.push(cell);
        if search.position.threats(side).fives.contains(cell) {
            break;
        }
        search.position.place(cell, side);
        side = side.other();
        next = if let Some(win) = immediate_win(&mut search.position, side) {
            Some(win.cell)
        } else if search.position.threats(side.other()).fives.is_empty() {
            search.remembered_move(side)
        } else {
            sensible_moves(&mut search.position, side).first()
        };
    }
    search.position = start;
    moves
}
