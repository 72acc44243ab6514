//! The top of the search: the engine, what it finds, and the main lines.

use std::sync::Arc;

use crate::cells::Cell;
use crate::deepening::{Root, Scored, immediate_win, sensible_moves};
use crate::limits::Limits;
use crate::network::{Weights, shipped_weights};
use crate::position::Position;
use crate::resistance::hardest_to_refute;
use crate::rules::Stone;
use crate::score::{is_loss, is_proven, is_win};
use crate::search::Search;
use crate::table::Table;
use crate::team::{Searcher, Team, Threads};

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
    /// Of all threads together.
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
    weights: Arc<Weights>,
    table: Table,
    team: Team,
}

impl Engine {
    pub fn new(table_bytes: usize) -> Engine {
        Engine::with_weights(shipped_weights(), table_bytes)
    }

    pub fn with_weights(weights: Arc<Weights>, table_bytes: usize) -> Engine {
        Engine { team: Team::new(&weights), table: Table::new(table_bytes), weights }
    }

    /// With a table that suits a search of this many nodes.
    pub fn for_nodes(nodes: u64) -> Engine {
        Engine::new(nodes.saturating_mul(24).clamp(1 << 16, 32 << 20) as usize)
    }

    /// From now on, searches on these threads. With more than one, results do not repeat.
    pub fn set_threads(&mut self, threads: Threads) {
        self.team.set_threads(threads, || Searcher::new(&self.weights));
    }

    /// The best moves for `side`; `None` if it has no allowed move.
    pub fn think(&mut self, position: &Position, side: Stone, limits: Limits) -> Option<Finding> {
        let Engine { table, team, .. } = self;
        table.start_search();
        let start = Root::new(&mut team.leader.search(position, table, limits), side)?;
        let (mut root, mut nodes) = team.deepen(start, position, table, limits);
        if limits.resists && limits.lines <= 1 && is_loss(root.leaders[0].score) {
            let rest = Limits { nodes: limits.nodes - nodes, ..limits };
            let network = &mut team.leader.network;
            let (hardest, spent) = hardest_to_refute(network, position, side, &root.choices, rest);
            root.leaders[0].cell = hardest.unwrap_or(root.leaders[0].cell);
            nodes += spent;
        }
        let mut search = team.leader.search(position, table, limits);
        let lines = root.leaders.iter().map(|&leader| main_line(&mut search, leader, side));
        Some(Finding { lines: lines.collect(), depth: root.depth, nodes, finished: root.finished })
    }
}

/// A move and what follows it, as far as the table remembers or the moves are forced.
fn main_line(search: &mut Search, first: Scored, mut side: Stone) -> MainLine {
    let start = search.position.clone();
    // Looking for a win by fours can be slow where there is none, so only the winner does it.
    let winner = if is_win(first.score) { side } else { side.other() };
    let mut moves = Vec::new();
    let mut next = Some(first.cell);
    while let Some(cell) = next {
        moves.push(cell);
        if search.position.threats(side).fives.contains(cell) {
            break;
        }
        search.position.place(cell, side);
        side = side.other();
        next = expected_move(search, side, is_proven(first.score) && side == winner);
    }
    search.position = start;
    MainLine { moves, score: first.score }
}

fn expected_move(search: &mut Search, side: Stone, is_winning: bool) -> Option<Cell> {
    let position = &mut search.position;
    if Stone::BOTH.iter().any(|&stone| !position.threats(stone).fives.is_empty()) {
        return sensible_moves(position, side).first();
    }
    if is_winning && let Some(win) = immediate_win(position, side, search.limits.stop) {
        return Some(win.cell);
    }
    search.remembered_move(side)
}
