//! The move for a lost position: the one that an opponent needs the most search to refute.
//!
//! The longest line is a poor choice, since it spends fours that need no thought to answer. So each
//! defence is put to a new search, which knows nothing of the proof, with more and more nodes.

use std::cmp::Reverse;

use crate::cells::Cell;
use crate::deepening::{Root, sensible_moves};
use crate::forbidden::is_allowed;
use crate::limits::Limits;
use crate::network::Network;
use crate::order::{Choice, Ranker};
use crate::position::Position;
use crate::rules::Stone;
use crate::score::{WIN, is_win};
use crate::search::Search;
use crate::table::Table;

/// How many of the likeliest moves are tried, and how many after each four.
const MOVES: usize = 16;
const MOVES_AFTER_A_FOUR: usize = 3;
/// The opponent's nodes in each round. The defences that it cannot refute go on to the next.
const ROUNDS: [u64; 6] = [16, 64, 256, 1024, 4096, 16_384];
const TABLE_BYTES_A_NODE: usize = 64;

/// A way to leave the opponent with a choice to make.
struct Defence {
    first: Cell,
    /// Whether the first move is a four, after whose block another move follows.
    spends_a_four: bool,
    /// With the opponent to move.
    position: Position,
    /// The opponent's score in the latest round, and the nodes that it used.
    score: i32,
    nodes: u64,
}

impl Defence {
    /// Orders the defences of one round. A four is spent only if it lasts a round longer.
    fn hardness(&self) -> (bool, bool, u64, Reverse<i32>) {
        (!is_win(self.score), !self.spends_a_four, self.nodes, Reverse(self.score))
    }

    /// Lets the opponent search. Returns whether it got its answer, or all the nodes of `limits`.
    fn probe(&mut self, network: &mut Network, opponent: Stone, limits: Limits) -> bool {
        let table = Table::new(limits.nodes as usize * TABLE_BYTES_A_NODE);
        let mut ranker = Ranker::default();
        let mut search = Search::new(self.position.clone(), network, &table, &mut ranker, limits);
        let Some(mut root) = Root::new(&mut search, opponent) else { return false };
        root.deepen(&mut search);
        (self.score, self.nodes) = (root.leaders[0].score, search.nodes);
        root.finished || search.nodes == limits.nodes
    }
}

/// The hardest to refute of some ranked moves that all lose, and the nodes that it took to tell.
/// There is none if there is nothing to choose, or if the limits allow not even one round.
pub fn hardest_to_refute(
    network: &mut Network,
    position: &Position,
    side: Stone,
    choices: &[Choice],
    limits: Limits,
) -> (Option<Cell>, u64) {
    if choices.len() < 2 {
        return (None, 0);
    }
    let mut defences = defences(network, position, side, choices);
    let (mut hardest, mut spent) = (None, 0);
    for round in ROUNDS {
        for defence in &mut defences {
            let nodes = round.min(limits.nodes - spent);
            let probe = Limits { nodes, needs_score: true, ..Limits::until(limits.stop) };
            if (limits.stop)() {
                return (hardest, spent);
            }
            let is_whole = defence.probe(network, side.other(), probe);
            spent += defence.nodes;
            if !is_whole || (nodes < round && !is_win(defence.score)) {
                return (hardest, spent);
            }
        }
        // The sort is stable, so the likeliest of equals stays first.
        defences.sort_by_key(|defence| Reverse(defence.hardness()));
        hardest = defences.first().map(|defence| defence.first);
        defences.retain(|defence| !is_win(defence.score));
        if defences.iter().all(|defence| Some(defence.first) == hardest) {
            break;
        }
    }
    (hardest, spent)
}

fn defences(
    network: &mut Network,
    position: &Position,
    side: Stone,
    choices: &[Choice],
) -> Vec<Defence> {
    let mut defences = Vec::new();
    let mut add = |first: Cell, spends_a_four: bool, position: Position| {
        defences.push(Defence { first, spends_a_four, position, score: WIN, nodes: 0 });
    };
    for first in choices.iter().take(MOVES).map(|choice| choice.cell()) {
        let mut position = with_stone(position, first, side);
        let block = position.threats(side).fives.first();
        let Some(block) = block.filter(|&block| is_allowed(&position, block, side.other())) else {
            add(first, false, position);
            continue;
        };
        position.place(block, side.other());
        let moves = sensible_moves(&mut position, side);
        let ranked = Ranker::default().all(network, &position, side, &moves);
        let is_quiet = |&cell: &Cell| !position.threats(side).fours.contains(cell);
        let quiet = ranked.into_iter().map(Choice::cell).filter(is_quiet);
        for cell in quiet.take(MOVES_AFTER_A_FOUR) {
            add(first, true, with_stone(&position, cell, side));
        }
    }
    defences
}

fn with_stone(position: &Position, cell: Cell, side: Stone) -> Position {
    let mut position = position.clone();
    position.place(cell, side);
    position
}
