//! The search through the known pieces.
//!
//! Each depth keeps a heap of the moves found there. A pass takes the best move of each depth in
//! turn and judges all moves after it, so `n` passes do the work of a beam `n` wide, and the
//! search can stop after any pass.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use super::board::{COLUMNS, Move};
use super::moves::find_moves;
use super::network::{Layer, Network, ROW_VALUE};
use super::state::{Outlook, State};
use crate::attack::MOST_RISING;
use crate::piece::Kind;

/// What a row of attack is worth if it comes one piece later.
pub const DISCOUNT: f32 = 0.97;

/// Where a search starts.
#[derive(Clone, Copy, Debug)]
pub struct Root {
    pub state: State,
    /// The coming pieces, of which at least one is known.
    pub outlook: Outlook,
    /// The kind that must be played first, if hold is not allowed.
    pub forced: Option<Kind>,
    /// Rows of garbage about to rise.
    pub waiting: u32,
}

/// A position whose moves have been judged.
#[derive(Clone, Copy)]
struct Node {
    state: State,
    waiting: u32,
    /// The attack on the way here.
    gain: f32,
    /// Which of the first moves leads here.
    first: Option<usize>,
}

/// A judged move. The order is that of the scores, and among equal ones arbitrary but fixed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The attack on the way and the value of the position after it.
    score: i32,
    parent: u32,
    /// Which of the first moves it is or follows.
    first: u16,
    place: Move,
}

/// A move that can be played now, and the best that the search has found after it.
#[derive(Clone, Copy)]
struct FirstMove {
    place: Move,
    /// The greatest depth reached, and the best score there. Surviving longer comes before score.
    depth_and_score: (usize, i32),
}

/// The search's state for one piece of the queue.
struct Depth {
    next: Kind,
    /// The network's part for the pieces after it.
    prepared: Layer,
    discount: f32,
    candidates: BinaryHeap<Candidate>,
}

/// A hasher for keys that are hashes already.
#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

pub struct Search<'a> {
    network: &'a Network,
    depths: Vec<Depth>,
    nodes: Vec<Node>,
    seen: HashSet<u64, BuildHasherDefault<IdentityHasher>>,
    firsts: Vec<FirstMove>,
    /// A buffer for `expand`, kept to save allocations.
    moves: Vec<Move>,
    judged: usize,
}

impl<'a> Search<'a> {
    /// Judges the first moves. It will look at most `depth` pieces ahead.
    pub fn new(network: &'a Network, root: &Root, depth: usize) -> Search<'a> {
        let mut depths = Vec::new();
        let mut outlook = root.outlook;
        let mut discount = 1.0;
        for &next in root.outlook.queue().iter().take(depth) {
            outlook = outlook.advanced();
            let prepared = network.prepare(&outlook);
            depths.push(Depth { next, prepared, discount, candidates: BinaryHeap::new() });
            discount *= DISCOUNT;
        }
        let mut search = Search {
            network,
            depths,
            nodes: Vec::new(),
            seen: HashSet::default(),
            firsts: Vec::with_capacity(80),
            moves: Vec::with_capacity(80),
            judged: 0,
        };
        let Root { state, waiting, forced, .. } = *root;
        let node = Node { state, waiting, gain: 0.0, first: None };
        search.expand(0, node, forced);
        search
    }

    /// Goes on until `nodes` positions have been judged in all. Returns whether there are more.
    pub fn run(&mut self, nodes: usize) -> bool {
        while self.judged < nodes {
            if !self.pass() {
                return false;
            }
        }
        true
    }

    /// How many positions have been judged.
    pub fn judged(&self) -> usize {
        self.judged
    }

    pub fn best(&self) -> Option<Move> {
        self.firsts
            .iter()
            .min_by_key(|first| Reverse(first.depth_and_score))
            .map(|first| first.place)
    }

    /// The first moves, from the best to the worst.
    pub fn ranking(&self) -> Vec<Move> {
        let mut firsts = self.firsts.clone();
        firsts.sort_by_key(|first| Reverse(first.depth_and_score));
        firsts.into_iter().map(|first| first.place).collect()
    }

    /// Expands the best new position of each depth. Returns whether there was any.
    fn pass(&mut self) -> bool {
        let before = self.nodes.len();
        for depth in 1..self.depths.len() {
            while let Some(candidate) = self.depths[depth - 1].candidates.pop() {
                let mut node = self.nodes[candidate.parent as usize];
                self.play(depth - 1, &mut node, candidate.place);
                if self.seen.insert(fingerprint(&node, depth)) {
                    node.first = Some(candidate.first.into());
                    self.expand(depth, node, None);
                    break;
                }
            }
        }
        self.nodes.len() > before
    }

    #[inline]
    fn play(&self, depth: usize, node: &mut Node, place: Move) {
        let Depth { next, discount, .. } = self.depths[depth];
        let sent = node.state.play(place, next);
        node.gain += discount * sent as f32;
        node.waiting = node.waiting.saturating_sub(sent);
        if node.waiting > 0 && !node.state.has_cleared() {
            // The hole's column is unknown. It is put under the highest column, so that no plan
            // can rely on it.
            let board = &mut node.state.board;
            let rows = node.waiting.min(MOST_RISING);
            board.raise(rows, (0..COLUMNS).max_by_key(|&x| board.0[x]).unwrap_or(0));
            node.waiting -= rows;
        }
    }

    /// Judges every move from a position, and keeps each as a candidate for the next depth.
    fn expand(&mut self, depth: usize, node: Node, forced: Option<Kind>) {
        let mut moves = std::mem::take(&mut self.moves);
        let Depth { next, prepared, discount, .. } = self.depths[depth];
        moves.clear();
        find_moves(&node.state.board, forced.unwrap_or(next), &mut moves);
        if forced.is_none() && node.state.spare != next {
            find_moves(&node.state.board, node.state.spare, &mut moves);
        }
        let parent = self.nodes.len() as u32;
        self.nodes.push(node);
        self.judged += moves.len();
        for &place in &moves {
            let first = node.first.unwrap_or_else(|| {
                self.firsts.push(FirstMove { place, depth_and_score: (0, i32::MIN) });
                self.firsts.len() - 1
            });
            let mut child = node;
            self.play(depth, &mut child, place);
            if child.state.board.blocks_entry() {
                continue;
            }
            let value = self.network.value(&child.state, &prepared) as f32;
            let score = (child.gain * ROW_VALUE as f32 + discount * DISCOUNT * value) as i32;
            let best = &mut self.firsts[first].depth_and_score;
            *best = (*best).max((depth, score));
            if depth + 1 < self.depths.len() {
                let candidate = Candidate { score, parent, first: first as u16, place };
                self.depths[depth].candidates.push(candidate);
            }
        }
        self.moves = moves;
    }
}

/// A hash that recognises a position when another order of moves reaches it again.
fn fingerprint(node: &Node, depth: usize) -> u64 {
    let State { board, spare, combo, back_to_back } = node.state;
    let rest = u32::from_le_bytes([spare as u8, combo, back_to_back.into(), depth as u8]);
    let words = board.0.into_iter().chain([rest, node.waiting, (node.gain * 4.0) as i32 as u32]);
    words.fold(0, |hash: u64, word| {
        (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}
