//! Iterative principal-variation search.

use super::cells::Cell;
use super::network::Network;
use super::order::{Choice, Ranker};
use super::position::{Position, Side, scrambled};
use super::score::{LOGIT, MAX_ESTIMATE, WIN, is_loss, is_proven, is_win, nearer};
use super::table::{Bound, Entry, Table};
use super::threats::win_by_fours;

/// Windows stay inside this, so that all forced results lie outside them.
const WIDEST: i32 = 4 * MAX_ESTIMATE;
const MAX_DEPTH: i32 = 2000;
const DEPTH_STEP: i32 = 12;
/// A move is tried if its surcharge is at most this many sixteenths of the depth that is left.
const WIDTH: i32 = 12;
/// The depth given up for each logit by which the estimate lies above, or below, the window.
const SLACK_AHEAD: i32 = 24;
const SLACK_BEHIND: i32 = 10;
/// Beyond this the network cannot tell one win from another.
const DECISIVE: i32 = 1000;
/// Keeps the recursion within a small stack.
const MAX_PLY: i32 = 120;
const NODES_BETWEEN_STOP_CHECKS: u64 = 64;

/// When a search ends, and how fickle it is.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub depth: i32,
    pub nodes: u64,
    pub stop: &'a dyn Fn() -> bool,
    /// Each move at the root gets a bonus of up to this much, drawn from the seed.
    pub whim: i32,
    pub seed: u64,
    /// Whether to search on when there is one sensible move, for the sake of the score.
    pub needs_score: bool,
}

impl<'a> Limits<'a> {
    /// The best move, searched for until `stop` says so.
    pub fn until(stop: &'a dyn Fn() -> bool) -> Limits<'a> {
        Limits { depth: MAX_DEPTH, nodes: u64::MAX, stop, whim: 0, seed: 0, needs_score: false }
    }
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    pub best: Cell,
    pub score: i32,
    pub nodes: u64,
}

/// The search was stopped, and the score of the line in hand is unknown.
struct Stopped;

/// A node's place in the tree and its window.
#[derive(Clone, Copy)]
struct Frame {
    side: Side,
    ply: i32,
    depth: i32,
    alpha: i32,
    beta: i32,
}

impl Frame {
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn without_width(self) -> Frame {
        Frame { beta: self.alpha + 1, ..self }
    }

    /// Whether a stored score makes the search of this node needless.
    fn is_settled_by(self, entry: &Entry, score: i32) -> bool {
        let deep = i32::from(entry.depth) >= self.depth && !self.is_principal();
        let at_least = matches!(entry.bound, Bound::AtLeast | Bound::Exact);
        let at_most = matches!(entry.bound, Bound::AtMost | Bound::Exact);
        at_least && (is_win(score) || deep && score >= self.beta)
            || at_most && (is_loss(score) || deep && score <= self.alpha)
    }

    /// The depth that a node gives up because its estimate lies far from its window.
    fn slack(self, estimate: i32) -> i32 {
        if self.is_principal() {
            return 0;
        }
        let lead = estimate - self.beta.clamp(-DECISIVE, DECISIVE);
        if lead > 0 { lead * SLACK_AHEAD / LOGIT } else { -lead * SLACK_BEHIND / LOGIT }
    }
}

/// How far a node has come with its moves.
struct Trial {
    frame: Frame,
    first: Cell,
    /// The depth that a move uses up if it is no surprise.
    cost: i32,
    best: Cell,
    score: i32,
    /// The surcharge of the likeliest move that does not lose by force, which no move has to pay.
    rebate: i32,
}

struct Search<'a> {
    position: Position,
    network: &'a mut Network,
    table: &'a mut Table,
    limits: Limits<'a>,
    finding: Finding,
    ranker: Ranker,
}

/// A searcher, with what it remembers from one move to the next.
pub struct Engine {
    network: Network,
    table: Table,
}

impl Engine {
    pub fn new(table_bytes: usize) -> Engine {
        Engine { network: Network::new(15), table: Table::new(table_bytes) }
    }

    /// With a table that suits a search of this many nodes.
    pub fn for_nodes(nodes: u64) -> Engine {
        Engine::new((24 * nodes as usize).clamp(1 << 16, 1 << 23))
    }

    /// The best move for `side`; `None` only on a full board.
    pub fn think(&mut self, position: &Position, side: Side, limits: Limits) -> Option<Finding> {
        self.table.grow_older();
        let mut search = Search {
            position: position.clone(),
            network: &mut self.network,
            table: &mut self.table,
            limits,
            finding: Finding { best: position.empty().first()?, score: 0, nodes: 0 },
            ranker: Ranker::default(),
        };
        // Whether it ends or is stopped, the finding is up to date.
        let _ = search.deepen(side);
        Some(search.finding)
    }
}

impl Search<'_> {
    fn deepen(&mut self, side: Side) -> Result<(), Stopped> {
        if let Some(best) = self.position.threats(side).fives.first() {
            self.finding = Finding { best, score: WIN - 1, nodes: 0 };
            return Ok(());
        } else if let Some(win) = win_by_fours(&mut self.position, side) {
            self.finding = Finding { best: win.first, score: WIN - win.plies, nodes: 0 };
            return Ok(());
        }
        let blank = (0..2).all(|side| self.position.stones(side).is_empty());
        let centre = blank.then(|| self.position.centre());
        let obvious = self.position.threats(1 - side).fives.first().or(centre);
        self.finding.best = obvious.unwrap_or(self.finding.best);
        if obvious.is_some() && !self.limits.needs_score {
            return Ok(());
        }
        for depth in (1..self.limits.depth).step_by(DEPTH_STEP as usize) {
            let nodes = self.finding.nodes;
            self.finding.score =
                self.node(Frame { side, ply: 0, depth, alpha: -WIDEST, beta: WIDEST })?;
            if is_proven(self.finding.score) || self.finding.nodes == nodes {
                break;
            }
        }
        Ok(())
    }

    fn node(&mut self, frame: Frame) -> Result<i32, Stopped> {
        let Frame { side, ply, .. } = frame;
        if !self.position.threats(side).fives.is_empty() {
            return Ok(WIN - ply - 1);
        } else if let Some(block) = self.position.threats(1 - side).fives.first() {
            return self.after(block, frame, 0);
        } else if self.position.empty().is_empty() {
            return Ok(0);
        }
        self.count_node(ply)?;
        let key = self.position.key(side);
        let known = self.table.get(key);
        let mut entry = known.unwrap_or_else(|| self.first_look(side));
        if known.is_none() {
            self.table.put(key, entry);
        }
        let (stored, estimate) = (nearer(entry.score.into(), -ply), i32::from(entry.estimate));
        let frame = Frame { depth: frame.depth - frame.slack(estimate), ..frame };
        if ply > 0 && frame.is_settled_by(&entry, stored) {
            return Ok(stored);
        } else if frame.depth <= 0 || ply >= MAX_PLY {
            return Ok(if matches!(entry.bound, Bound::Exact) { stored } else { estimate });
        }
        let score = self.try_moves(frame, &mut entry)?;
        entry.score = nearer(score, ply) as i16;
        entry.depth = frame.depth as i16;
        entry.bound = match score {
            _ if score >= frame.beta => Bound::AtLeast,
            _ if score <= frame.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        self.table.put(key, entry);
        Ok(score)
    }

    fn count_node(&mut self, ply: i32) -> Result<(), Stopped> {
        let (nodes, limits) = (self.finding.nodes, &self.limits);
        self.finding.nodes += 1;
        let asks = nodes.is_multiple_of(NODES_BETWEEN_STOP_CHECKS);
        if ply > 0 && (nodes >= limits.nodes || asks && (limits.stop)()) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// What can be said of a new position without a search.
    fn first_look(&mut self, side: Side) -> Entry {
        if let Some(win) = win_by_fours(&mut self.position, side) {
            let score = (WIN - win.plies) as i16;
            return Entry { score, bound: Bound::Exact, ..Entry::default() };
        }
        let estimate = self.network.evaluate(&self.position, side) as i16;
        Entry { estimate, ..Entry::default() }
    }

    /// Returns the score of the best move, and notes that move in the entry.
    fn try_moves(&mut self, frame: Frame, entry: &mut Entry) -> Result<i32, Stopped> {
        // Two positions can share a key, so a stored move may be taken.
        let mut stored = entry.shortlist.choices().map(Choice::cell).chain([entry.best]);
        if !entry.shortlist.is_ranked() || stored.any(|cell| !self.position.empty().contains(cell))
        {
            entry.shortlist = self.ranker.shortlist(self.network, &mut self.position, frame.side);
            entry.best = entry.shortlist.choices().next().expect("the board is not full").cell();
        }
        let (shortlist, first) = (entry.shortlist, entry.best);
        self.note_at_root(frame, first);
        let score = self.after(first, frame, shortlist.cost.into())?;
        let mut trial =
            Trial { frame, first, cost: shortlist.cost.into(), best: first, score, rebate: 0 };
        if self.try_choices(&mut trial, shortlist.choices())? && !shortlist.has_all() {
            let others = self.ranker.others(self.network, &mut self.position, frame.side);
            self.try_choices(&mut trial, others.into_iter())?;
        }
        entry.best = trial.best;
        Ok(trial.score)
    }

    /// Returns whether less likely moves than these could still matter.
    fn try_choices(
        &mut self,
        trial: &mut Trial,
        choices: impl Iterator<Item = Choice>,
    ) -> Result<bool, Stopped> {
        for choice in choices {
            let frame = Frame { alpha: trial.frame.alpha.max(trial.score), ..trial.frame };
            let (cell, surcharge) = (choice.cell(), choice.surcharge() - trial.rebate);
            let score = if trial.score >= frame.beta {
                break;
            } else if is_loss(trial.score) && cell != trial.first {
                trial.rebate = choice.surcharge();
                // Any move is as good as one that loses by force.
                self.note_at_root(frame, cell);
                self.after(cell, frame, trial.cost)?
            } else if cell == trial.first {
                continue;
            } else if surcharge > frame.depth * WIDTH / 16 {
                return Ok(false);
            } else {
                self.challenge(cell, frame, trial.cost + surcharge, trial.cost)?
            };
            if score > frame.alpha || is_loss(trial.score) && score > trial.score {
                trial.best = cell;
            }
            trial.score = trial.score.max(score);
            self.note_at_root(frame, trial.best);
        }
        Ok(trial.score < trial.frame.beta)
    }

    /// The score of a move that has to beat an earlier one, looked at more closely while it does.
    fn challenge(
        &mut self,
        cell: Cell,
        frame: Frame,
        cost: i32,
        least_cost: i32,
    ) -> Result<i32, Stopped> {
        let mut score = self.after(cell, frame.without_width(), cost)?;
        if score > frame.alpha && cost > least_cost {
            score = self.after(cell, frame.without_width(), least_cost)?;
        }
        if score > frame.alpha && score < frame.beta {
            self.note_at_root(frame, cell);
            score = self.after(cell, frame, least_cost)?;
        }
        Ok(score)
    }

    fn note_at_root(&mut self, frame: Frame, best: Cell) {
        if frame.ply == 0 {
            self.finding.best = best;
        }
    }

    /// The score of a move that uses up this much depth.
    fn after(&mut self, cell: Cell, frame: Frame, cost: i32) -> Result<i32, Stopped> {
        let Frame { side, ply, depth, .. } = frame;
        let bonus = if ply == 0 { self.whim_for(cell) } else { 0 };
        let (alpha, beta) = (bonus - frame.beta, bonus - frame.alpha);
        self.position.place(cell, side);
        let score =
            self.node(Frame { side: 1 - side, ply: ply + 1, depth: depth - cost, alpha, beta });
        self.position.remove(cell, side);
        score.map(|score| if is_proven(score) { -score } else { bonus - score })
    }

    fn whim_for(&self, cell: Cell) -> i32 {
        let draw = scrambled(self.limits.seed ^ scrambled(cell.index() as u64));
        (draw % (self.limits.whim as u64 + 1)) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::super::Rule;
    use super::*;

    #[test]
    fn an_entry_of_another_position_cannot_lead_to_a_taken_cell() {
        let mut position = Position::after(15, Rule::Freestyle, &[(7, 7), (8, 8)]);
        let mut engine = Engine::for_nodes(1_000);
        let limits = Limits { depth: 2, ..Limits::until(&|| false) };
        let best = engine.think(&position, 0, limits).unwrap().best;
        let entry = engine.table.get(position.key(0)).unwrap();
        position.place(best, 1);
        engine.table.put(position.key(0), entry);
        assert!(position.empty().contains(engine.think(&position, 0, limits).unwrap().best));
    }
}
