//! Building a tree as a file is read: every step is checked against the board and the limits.

use anyhow::{Context, Result, ensure};
use fangkuai_gomoku_engine::{Point, Rule, SIZES};

use super::tree::{Edits, MAX_DEPTH, MAX_POSITIONS, MAX_STORED_BYTES, NodeId, ROOT, Step, Tree};

/// SGF sets up a whole rectangle in a few bytes, so the file's size does not limit these.
const MAX_SET_UP_POINTS: usize = 4_000_000;

pub struct Builder {
    pub tree: Tree,
    /// The position that the next step follows.
    node: NodeId,
    /// For each point, whether it holds a stone at `node`.
    taken: Vec<bool>,
    /// For each step from the root to `node`, the length of `flipped` before it.
    steps: Vec<usize>,
    /// The entries of `taken` that those steps changed.
    flipped: Vec<usize>,
    most_steps: usize,
    set_up_points_left: usize,
}

impl Builder {
    pub fn new(size: u8, rule: Option<Rule>) -> Builder {
        let tree = Tree::new(size, rule);
        let taken = vec![false; usize::from(size).pow(2)];
        Builder {
            tree,
            node: ROOT,
            taken,
            steps: Vec::new(),
            flipped: Vec::new(),
            most_steps: MAX_DEPTH,
            set_up_points_left: MAX_SET_UP_POINTS,
        }
    }

    /// Makes room for a whole collection, in which each game's start is one more step.
    pub fn widen_limits(&mut self) {
        self.most_steps = MAX_DEPTH + 1;
        self.set_up_points_left = MAX_STORED_BYTES / "[aa]".len();
    }

    pub fn node(&self) -> NodeId {
        self.node
    }

    /// How many steps lead to the current position.
    pub fn depth(&self) -> usize {
        self.steps.len()
    }

    /// Gives the root its stones, before any step.
    pub fn set_up_root(&mut self, edits: Edits) -> Result<()> {
        self.edit(&edits)?;
        *self.tree.edits_mut(ROOT).expect("the root is a set-up") = edits;
        Ok(())
    }

    pub fn add(&mut self, step: Step) -> Result<()> {
        let positions = self.tree.positions();
        let depth = self.depth();
        ensure!(positions < MAX_POSITIONS, "more than the limit of {MAX_POSITIONS} positions");
        ensure!(depth < self.most_steps, "a line is longer than the limit of {MAX_DEPTH} steps");
        self.steps.push(self.flipped.len());
        match &step {
            &Step::Place(_, point) => ensure!(self.set(point, true)?, "the point is already taken"),
            Step::Pass(_) => {}
            Step::SetUp(edits) => self.edit(edits)?,
        }
        self.node = self.tree.add(self.node, step);
        Ok(())
    }

    /// Goes back along the line, for another variation to begin.
    pub fn back_to(&mut self, depth: usize) {
        while self.depth() > depth {
            let kept = self.steps.pop().unwrap_or(0);
            for index in self.flipped.drain(kept..) {
                self.taken[index] = !self.taken[index];
            }
            self.node = self.tree.parent(self.node).unwrap_or(ROOT);
        }
    }

    fn edit(&mut self, edits: &Edits) -> Result<()> {
        let left = self.set_up_points_left.checked_sub(edits.points.len());
        self.set_up_points_left = left.context("too many points are set up")?;
        for &(point, stone) in &edits.points {
            self.set(point, stone.is_some())?;
        }
        Ok(())
    }

    /// Marks a point as taken or free, and returns whether that changed it.
    fn set(&mut self, (x, y): Point, taken: bool) -> Result<bool> {
        let size = self.tree.size;
        ensure!(x < size && y < size, "off the {size}x{size} board");
        let index = usize::from(y) * usize::from(size) + usize::from(x);
        let changes = self.taken[index] != taken;
        if changes {
            self.taken[index] = taken;
            self.flipped.push(index);
        }
        Ok(changes)
    }
}

/// Checks that a board of this size can be played on, and returns the length of its side.
pub fn check_size(width: i64, height: i64) -> Result<u8> {
    ensure!(width == height, "the board is {width}x{height}, but it must be square");
    let (least, most) = (SIZES.start(), SIZES.end());
    let known = u8::try_from(width).ok().filter(|size| SIZES.contains(size));
    known.with_context(|| {
        format!("the board is {width}x{width}, but sizes run from {least} to {most}")
    })
}

/// The start of some text, for a message to quote.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// Adds to an error the number of the line that holds the byte at `offset`.
pub fn at_line(error: anyhow::Error, text: &str, offset: usize) -> anyhow::Error {
    let before = &text.as_bytes()[..offset.min(text.len())];
    let line_end = if text.contains('\n') { b'\n' } else { b'\r' };
    error.context(format!("line {}", 1 + before.iter().filter(|&&byte| byte == line_end).count()))
}
