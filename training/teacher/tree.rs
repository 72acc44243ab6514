//! The teacher's search of one position: a tree that grows by one verdict at a time.
//!
//! The root draws a few moves by their shares and halves them heat by heat, as in Gumbel AlphaZero.
//! A *value* runs from -1 to 1 and is for black, so that forced moves need no care for its sign.

use std::ops::Range;

use fangkuai::internal::engine::{Cell, Stone, gumbel};
use fangkuai::kit::Random;

use super::card::{Card, MOVES};
use super::line::Line;

/// What is left of a value one move earlier, so that a quick win is better than a slow one.
pub const DISCOUNT: f32 = 0.999;
/// A move's logit grows by this much for each logit that its search adds to the chance of winning.
const TRUST: f32 = 4.0;
/// What a lesson keeps of the teacher's earlier logits. With all, they would grow without end.
const MEMORY: f32 = 0.85;

/// The best few moves of the root, and how many visits each one gets.
#[derive(Clone, Copy)]
pub struct Heat {
    moves: usize,
    visits: usize,
}

impl Heat {
    pub const fn new(moves: usize, visits: usize) -> Heat {
        Heat { moves, visits }
    }
}

struct Edge {
    cell: Cell,
    share: f32,
    /// 0 until the move is tried.
    child: u16,
}

struct Node {
    side: Stone,
    edges: Range<usize>,
    /// The teacher's own value, before any search.
    estimate: f32,
    value: f32,
    visits: u16,
    is_proven: bool,
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The number of moves before the root.
    start: usize,
    /// The nodes above the position that waits for its verdict.
    path: Vec<usize>,
    /// The root's edges that are still in the running, each with its noisy logit.
    runners: Vec<(usize, f32)>,
    heats_begun: usize,
    /// The root's edges that this heat has still to visit.
    due: Vec<usize>,
}

/// Turns a value for black into one for `side`, or back.
pub fn for_side(value: f32, side: Stone) -> f32 {
    if side == Stone::Black { value } else { -value }
}

/// What a value adds to the logit of its move. It follows the chance, and a little its logit, so
/// that moves still differ in a game that is all but over.
fn merit(value: f32) -> f32 {
    TRUST * (1.5 * value + 0.5 * value.clamp(-DISCOUNT, DISCOUNT).atanh())
}

impl Tree {
    /// Begins anew at the end of the line, which then waits for its verdict.
    pub fn restart(&mut self, line: &Line) {
        self.nodes.clear();
        self.edges.clear();
        self.due.clear();
        (self.start, self.heats_begun) = (line.moves().len(), 0);
    }

    /// Takes the verdict on the end of the line, and brings the line back to the root.
    pub fn hear(&mut self, verdict: &Card, line: &mut Line, random: &mut Random) {
        let first = self.edges.len();
        self.edges.extend(verdict.choices().map(|(cell, share)| Edge { cell, share, child: 0 }));
        if self.nodes.is_empty() {
            let noisy_logits =
                self.edges.iter().map(|edge| edge.share.ln() + gumbel(random) as f32);
            self.runners = noisy_logits.enumerate().collect();
        }
        self.add_node(line, first, for_side(2.0 * verdict.chance - 1.0, line.side()), 0);
    }

    /// Plays on to the next position that needs a verdict. False if the search is over.
    pub fn reach_next(&mut self, line: &mut Line, heats: &[Heat]) -> bool {
        while !self.nodes[0].is_proven {
            let Some(edge) = self.due.pop() else {
                let Some(&heat) = heats.get(self.heats_begun) else { break };
                self.begin(heat);
                continue;
            };
            if self.child(edge).is_some_and(|child| child.is_proven) {
                continue;
            }
            self.descend(edge, line);
            let Some(ending) = line.ending() else { return true };
            self.add_node(line, self.edges.len(), for_side(1.0, ending.winner), ending.plies);
        }
        false
    }

    fn child(&self, edge: usize) -> Option<&Node> {
        let child = usize::from(self.edges[edge].child);
        (child != 0).then(|| &self.nodes[child])
    }

    /// The value of a tried move for the side that makes it.
    fn value_of(&self, edge: usize, side: Stone) -> Option<f32> {
        self.child(edge).map(|child| for_side(child.value, side))
    }

    fn begin(&mut self, heat: Heat) {
        let mut runners = std::mem::take(&mut self.runners);
        let rank = |&(edge, logit): &(usize, f32)| {
            logit + self.value_of(edge, self.nodes[0].side).map_or(0.0, merit)
        };
        runners.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        runners.truncate(heat.moves);
        self.due.extend(runners.iter().flat_map(|&(edge, _)| [edge].repeat(heat.visits)));
        (self.runners, self.heats_begun) = (runners, self.heats_begun + 1);
    }

    /// Follows an edge of the root down to a move that is new, which leads to the next node.
    fn descend(&mut self, mut edge: usize, line: &mut Line) {
        self.path.push(0);
        loop {
            line.play(self.edges[edge].cell);
            let node = usize::from(self.edges[edge].child);
            if node == 0 {
                self.edges[edge].child = self.nodes.len() as u16;
                return;
            }
            self.path.push(node);
            edge = self.most_neglected(&self.nodes[node]);
        }
    }

    /// The open move whose share of the visits falls furthest short of its share after the search.
    fn most_neglected(&self, node: &Node) -> usize {
        let untried = merit(for_side(node.value, node.side));
        let (mut weights, usual) = ([0.0; MOVES], untried.exp());
        for (weight, edge) in weights.iter_mut().zip(node.edges.clone()) {
            let odds = self.value_of(edge, node.side).map_or(usual, |value| merit(value).exp());
            *weight = self.edges[edge].share * odds;
        }
        let all: f32 = weights.iter().sum();
        let shortfalls = node.edges.clone().zip(weights).filter_map(|(edge, weight)| {
            let visits = match self.child(edge) {
                Some(child) if child.is_proven => return None,
                child => child.map_or(0, |child| child.visits),
            };
            Some((edge, weight / all - f32::from(visits) / f32::from(node.visits)))
        });
        shortfalls.max_by(|a, b| a.1.total_cmp(&b.1)).expect("an open node has an open move").0
    }

    /// Adds the end of the line, whose value holds `plies` moves later. With no edges it is proven.
    fn add_node(&mut self, line: &mut Line, first_edge: usize, value: f32, plies: usize) {
        let value = value * DISCOUNT.powi((line.moves().len() - self.start + plies) as i32);
        let (side, edges) = (line.side(), first_edge..self.edges.len());
        let is_proven = edges.is_empty();
        self.nodes.push(Node { side, edges, estimate: value, value, visits: 1, is_proven });
        while let Some(index) = self.path.pop() {
            let (value, is_proven) = self.revalued(&self.nodes[index]);
            let node = &mut self.nodes[index];
            (node.value, node.is_proven, node.visits) = (value, is_proven, node.visits + 1);
        }
        line.shorten(self.start);
    }

    /// A node's value after one more visit, and whether it is proven.
    fn revalued(&self, node: &Node) -> (f32, bool) {
        let (mut sum, mut weights, mut proofs, mut best_proof) = (0.0, 0.0, 0, -1f32);
        for (edge, child) in node.edges.clone().filter_map(|edge| Some((edge, self.child(edge)?))) {
            let value = for_side(child.value, node.side);
            let weight = self.edges[edge].share * merit(value).exp();
            (sum, weights) = (sum + weight * child.value, weights + weight);
            if child.is_proven {
                (proofs, best_proof) = (proofs + 1, best_proof.max(value));
            }
        }
        if best_proof > 0.0 || proofs == node.edges.len() {
            return (for_side(best_proof, node.side), true);
        }
        let visits = f32::from(node.visits);
        ((node.estimate + visits * sum / weights) / (1.0 + visits), false)
    }

    /// The root's moves with their shares after the search. One that was not tried counts as the
    /// mean of those that were.
    pub fn choices(&self) -> Vec<(Cell, f32)> {
        let root = &self.nodes[0];
        let merits = root.edges.clone().map(|edge| self.value_of(edge, root.side).map(merit));
        let tried = merits.clone().flatten();
        let usual = tried.clone().sum::<f32>() / tried.count() as f32;
        let weight = |(edge, merit): (&Edge, Option<f32>)| {
            (edge.cell, edge.share.powf(MEMORY) * merit.unwrap_or(usual).exp())
        };
        let weights: Vec<_> = self.edges.iter().zip(merits).map(weight).collect();
        let all: f32 = weights.iter().map(|&(_, weight)| weight).sum();
        weights.into_iter().map(|(cell, weight)| (cell, weight / all)).collect()
    }

    /// The best move and its value; `None` if no move is allowed.
    pub fn best(&self) -> Option<(Cell, f32)> {
        let root = &self.nodes[0];
        let tried =
            root.edges.clone().filter_map(|edge| Some((&self.edges[edge], self.child(edge)?)));
        let rank = |&(edge, child): &(&Edge, &Node)| {
            let value = for_side(child.value, root.side);
            let proof = if child.is_proven { value } else { 0.0 };
            (proof, (edge.share * f32::from(child.visits)).ln() + merit(value))
        };
        let best = tried.max_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("ranks are numbers"));
        best.map(|(edge, child)| (edge.cell, child.value))
    }
}
