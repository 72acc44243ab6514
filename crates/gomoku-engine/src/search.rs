//! Principal-variation search to one depth.

use crate::cells::Cell;
use crate::experience::LastMoves;
use crate::forbidden::is_allowed;
use crate::limits::{Limits, MAX_DEPTH};
use crate::network::{Network, Opinion, Risks};
use crate::order::{Choice, Ranker, favourite_cost};
use crate::position::{Position, scrambled};
use crate::rules::Stone;
use crate::score::{DECISIVE, MAX_ESTIMATE, WIN, is_loss, is_proven, is_win, nearer};
use crate::slack;
use crate::table::{Bound, Entry, Table};
use crate::threats::{FoursWin, complete_win_by_fours, win_by_fours};

/// Windows stay inside this, so that all forced results lie outside them.
const WIDEST: i32 = 4 * MAX_ESTIMATE;
/// What one step of [`Limits::depth`] adds to the budget: about the cost of a likely move.
const DEPTH_STEP: i32 = 16;
/// A move is tried if its surcharge is at most this many sixteenths of the depth that is left.
const WIDTH: i32 = 14;
/// A score above or below a null window is moved this many sixteenths of the way back to it.
const DOUBT_ABOVE: i32 = 4;
const DOUBT_BELOW: i32 = 5;
/// The aspiration window: after a few steps, the root first looks only this far to either side of
/// the last step's score.
const ROOT_MARGIN: i32 = 60;
const STEPS_WITHOUT_MARGIN: u32 = 3;
/// If all moves fail low, one that scores this much above those before it is tried first next time.
const CLEARLY_NEARER: i32 = 40;
/// Keeps the recursion within a small stack.
const MAX_PLY: i32 = 120;
/// The table entries of this many likely moves are fetched from memory before the first is
/// searched.
const PREFETCHED: usize = 4;
/// The complete search for a win by fours is made this far along the principal variation, with
/// this many tries. At more nodes it costs more strength than it gives.
const COMPLETE_PLIES: i32 = 2;
const COMPLETE_TRIES: u32 = 100;
const NODES_BETWEEN_STOP_CHECKS: u64 = 64;

/// The search was stopped, and the score of the line in hand is unknown.
pub struct Stopped;

/// A node's place in the tree, and its alpha-beta window.
#[derive(Clone, Copy)]
struct Frame {
    side: Stone,
    ply: i32,
    depth: i32,
    alpha: i32,
    beta: i32,
    last_moves: LastMoves,
}

impl Frame {
    fn at_root(side: Stone, depth: i32) -> Frame {
        Frame { side, ply: 0, depth, alpha: -WIDEST, beta: WIDEST, last_moves: Default::default() }
    }

    /// Whether the node is on the principal variation, where the exact score is wanted.
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn with_null_window(self) -> Frame {
        Frame { beta: self.alpha + 1, ..self }
    }

    /// Whether a stored score makes the search of this node needless.
    fn is_settled_by(self, entry: &Entry, score: i32) -> bool {
        let deep = i32::from(entry.depth) >= self.depth && !self.is_principal();
        let at_least = matches!(entry.bound, Bound::AtLeast | Bound::Exact);
        let at_most = matches!(entry.bound, Bound::AtMost | Bound::Exact);
        let fails_high = is_win(score) || (deep && score >= self.beta);
        let fails_low = is_loss(score) || (deep && score <= self.alpha);
        (at_least && fails_high) || (at_most && fails_low)
    }

    /// What a score that was found in this window says of the true one.
    fn bound_of(self, score: i32) -> Bound {
        if score >= self.beta {
            Bound::AtLeast
        } else if score <= self.alpha {
            Bound::AtMost
        } else {
            Bound::Exact
        }
    }

    /// Moves a score outside a null window part of the way back to it, since such a score was not
    /// searched closely.
    fn tempered(self, score: i32) -> i32 {
        let is_loose = !self.is_principal() && !is_proven(score) && self.beta.abs() < 2 * DECISIVE;
        let (excess, shortfall) = ((score - self.beta).max(0), (self.alpha - score).max(0));
        if is_loose {
            score - excess * DOUBT_ABOVE / 16 + shortfall * DOUBT_BELOW / 16
        } else {
            score
        }
    }

    /// The reduction of this node's depth. It is negative for an extension.
    fn slack(self, estimate: i32, risks: Risks) -> i32 {
        if self.is_principal() {
            slack::on_the_main_line(risks)
        } else {
            slack::beside_the_window(estimate - self.beta.clamp(-DECISIVE, DECISIVE), risks)
        }
    }

    /// The window for another try, if the score fell outside this one and can still change.
    fn widened_for(self, score: i32, margin: i32) -> Option<Frame> {
        if score <= self.alpha && self.alpha > -WIDEST {
            let (alpha, beta) = ((score - margin).max(-WIDEST), (self.alpha + self.beta) / 2 + 1);
            Some(Frame { alpha, beta, ..self })
        } else if score >= self.beta && self.beta < WIDEST && !is_win(score) {
            Some(Frame { beta: (score + margin).min(WIDEST), ..self })
        } else {
            None
        }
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
    /// The move to try first next time, if none reaches the window.
    nearest: Cell,
    /// The surcharge of the likeliest move that does not lose by force, which no move has to pay.
    rebate: i32,
}

pub struct Search<'a> {
    pub position: Position,
    pub network: &'a mut Network,
    pub limits: Limits<'a>,
    pub nodes: u64,
    /// The move to play if the search is stopped now.
    pub best_at_root: Cell,
    table: &'a Table,
    ranker: &'a mut Ranker,
}

impl<'a> Search<'a> {
    pub fn new(
        position: Position,
        network: &'a mut Network,
        table: &'a Table,
        ranker: &'a mut Ranker,
        limits: Limits<'a>,
    ) -> Search<'a> {
        let limits = Limits { depth: limits.depth.min(MAX_DEPTH), ..limits };
        Search { position, network, limits, nodes: 0, best_at_root: Cell::default(), table, ranker }
    }

    /// The best of some ranked moves at the root, and its score. `first` is tried first, and
    /// `expected` is its score from the step before.
    pub fn best_of(
        &mut self,
        choices: &[Choice],
        mut first: Cell,
        side: Stone,
        steps: u32,
        expected: i32,
    ) -> Result<(Cell, i32), Stopped> {
        if self.position.threats(side).fives.contains(first) {
            return Ok((first, WIN - 1));
        }
        let mut frame = Frame::at_root(side, 1 + (steps as i32 - 1) * DEPTH_STEP);
        let mut margin = ROOT_MARGIN;
        if steps > STEPS_WITHOUT_MARGIN && expected.abs() < DECISIVE {
            frame.alpha = expected - margin;
            frame.beta = expected + margin;
        }
        loop {
            let mut trial = self.try_first(frame, first, favourite_cost(choices))?;
            trial.rebate = choices[0].surcharge();
            self.try_choices(&mut trial, choices.iter().copied())?;
            first = trial.best;
            margin *= 2;
            match frame.widened_for(trial.score, margin) {
                Some(wider) => frame = wider,
                None => return Ok((trial.best, trial.score)),
            }
        }
    }

    /// The move that did best when this position was last searched.
    pub fn remembered_move(&self, side: Stone) -> Option<Cell> {
        let entry = self.table.get(self.position.key(side))?;
        let (best, shortlist) = (entry.best, entry.shortlist);
        (shortlist.is_ranked() && self.can_play(best, side)).then_some(best)
    }

    fn can_play(&self, cell: Cell, side: Stone) -> bool {
        self.position.empty().contains(cell) && is_allowed(&self.position, cell, side)
    }

    /// The score of the position for `frame.side`. A forced block costs no depth and no node.
    fn node(&mut self, frame: Frame) -> Result<i32, Stopped> {
        let Frame { side, ply, last_moves, .. } = frame;
        if !self.position.threats(side).fives.is_empty() {
            return Ok(WIN - ply - 1);
        }
        if let Some(block) = self.position.threats(side.other()).fives.first() {
            let can_block = is_allowed(&self.position, block, side);
            return if can_block { self.score_after(block, frame, 0) } else { Ok(ply + 2 - WIN) };
        }
        if self.position.empty().is_empty() {
            return Ok(0);
        }
        self.count_node()?;
        let key = self.position.key(side);
        let mut entry = self.entry_for(key, frame);
        let stored = nearer(entry.score.into(), -ply);
        let value = i32::from(entry.estimate);
        let estimate = self.ranker.experience.corrected(value, side, last_moves);
        let is_better_known = !is_proven(stored) && entry.bound.overrules(stored, estimate);
        let guess = if is_better_known { stored } else { estimate };
        let frame = Frame { depth: frame.depth - frame.slack(guess, entry.risks), ..frame };
        if frame.is_settled_by(&entry, stored) {
            return Ok(stored);
        }
        if frame.depth <= 0 || ply >= MAX_PLY {
            return Ok(guess);
        }
        let score = self.try_moves(frame, &mut entry)?;
        entry.bound = frame.bound_of(score);
        if entry.bound.overrules(score, estimate) {
            self.ranker.experience.note_score(value, score, side, last_moves, frame.depth);
        }
        let score = frame.tempered(score);
        entry.score = nearer(score, ply) as i16;
        entry.depth = frame.depth as i16;
        self.table.put(key, entry);
        Ok(score)
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        let asks = (self.nodes + 1).is_multiple_of(NODES_BETWEEN_STOP_CHECKS);
        if self.nodes >= self.limits.nodes || (asks && (self.limits.stop)()) {
            return Err(Stopped);
        }
        self.nodes += 1;
        Ok(())
    }

    /// The table's entry for the position, which is made if there is none.
    fn entry_for(&mut self, key: u64, frame: Frame) -> Entry {
        let stored = self.table.get(key);
        let mut entry = stored.unwrap_or_else(|| self.evaluate_new_position(frame.side));
        let is_near_the_root = frame.is_principal() && frame.ply <= COMPLETE_PLIES;
        let needs_fours =
            is_near_the_root && !entry.fours_searched && !is_proven(entry.score.into());
        if needs_fours {
            entry = match complete_win_by_fours(&mut self.position, frame.side, COMPLETE_TRIES) {
                Some(win) => won_entry(&win),
                None => Entry { fours_searched: true, ..entry },
            };
        }
        if stored.is_none() || needs_fours {
            self.table.put(key, entry);
        }
        entry
    }

    /// What can be said of a new position without a search.
    fn evaluate_new_position(&mut self, side: Stone) -> Entry {
        if let Some(win) = win_by_fours(&mut self.position, side) {
            return won_entry(&win);
        }
        let Opinion { value, risks } = self.network.opinion(&self.position, side);
        Entry { estimate: value as i16, risks, ..Entry::default() }
    }

    /// Returns the score of the best move, and notes that move in the entry.
    fn try_moves(&mut self, frame: Frame, entry: &mut Entry) -> Result<i32, Stopped> {
        // Two positions can share a key, so a stored move may be taken.
        let mut stored = entry.shortlist.choices().map(Choice::cell).chain([entry.best]);
        if !entry.shortlist.is_ranked() || stored.any(|cell| !self.position.empty().contains(cell))
        {
            let ranked = self.ranker.shortlist(self.network, &mut self.position, frame.side);
            // With only forbidden points left, the game is drawn.
            let Some(shortlist) = ranked else { return Ok(0) };
            entry.shortlist = shortlist;
            entry.best = shortlist.choices().next().expect("a shortlist has a move").cell();
        }
        let shortlist = entry.shortlist;
        for choice in shortlist.choices().take(PREFETCHED) {
            self.table.prefetch(self.position.key_after(choice.cell(), frame.side));
        }
        let mut trial = self.try_first(frame, entry.best, shortlist.cost.into())?;
        if self.try_choices(&mut trial, shortlist.choices())? && !shortlist.has_all() {
            let others =
                self.ranker.others(self.network, &mut self.position, frame.side, shortlist);
            self.try_choices(&mut trial, others)?;
        }
        if trial.score > frame.alpha {
            let likelier =
                shortlist.choices().map(Choice::cell).take_while(|&cell| cell != trial.best);
            self.ranker.experience.note_best(frame.side, trial.best, likelier, frame.depth);
        }
        if trial.best != trial.first {
            entry.shortlist.promote(trial.best);
        }
        let fell_short = trial.score <= frame.alpha && trial.best == trial.first;
        entry.best = if fell_short { trial.nearest } else { trial.best };
        Ok(trial.score)
    }

    fn try_first(&mut self, frame: Frame, first: Cell, cost: i32) -> Result<Trial, Stopped> {
        self.note_best_at_root(frame, first);
        let score = self.score_after(first, frame, cost)?;
        Ok(Trial { frame, first, cost, best: first, score, nearest: first, rebate: 0 })
    }

    /// Searches these moves in order. Returns whether less likely moves could still matter.
    fn try_choices(
        &mut self,
        trial: &mut Trial,
        choices: impl Iterator<Item = Choice>,
    ) -> Result<bool, Stopped> {
        for choice in choices {
            let frame = Frame { alpha: trial.frame.alpha.max(trial.score), ..trial.frame };
            let cell = choice.cell();
            let surcharge = choice.surcharge_beyond(trial.rebate);
            if trial.score >= frame.beta {
                break;
            }
            if cell == trial.first {
                continue;
            }
            let score = if is_loss(trial.score) {
                trial.rebate = choice.surcharge();
                // Any move is as good as one that loses by force.
                self.note_best_at_root(frame, cell);
                self.score_after(cell, frame, trial.cost)?
            } else if surcharge > frame.depth * WIDTH / 16 {
                return Ok(false);
            } else {
                self.challenge(cell, frame, trial.cost + surcharge, trial.cost)?
            };
            if score > frame.alpha || (is_loss(trial.score) && score > trial.score) {
                trial.best = cell;
            }
            if score > trial.score + CLEARLY_NEARER {
                trial.nearest = cell;
            }
            trial.score = trial.score.max(score);
            self.note_best_at_root(frame, trial.best);
        }
        Ok(trial.score < trial.frame.beta)
    }

    /// The score of a move that has to beat an earlier one. It is searched with a null window and
    /// reduced depth first, and again at full depth and then full width as long as it beats alpha.
    fn challenge(
        &mut self,
        cell: Cell,
        frame: Frame,
        cost: i32,
        least_cost: i32,
    ) -> Result<i32, Stopped> {
        let mut score = self.score_after(cell, frame.with_null_window(), cost)?;
        if score > frame.alpha && cost > least_cost {
            score = self.score_after(cell, frame.with_null_window(), least_cost)?;
        }
        if score > frame.alpha && score < frame.beta {
            self.note_best_at_root(frame, cell);
            score = self.score_after(cell, frame, least_cost)?;
        }
        Ok(score)
    }

    fn note_best_at_root(&mut self, frame: Frame, best: Cell) {
        if frame.ply == 0 {
            self.best_at_root = best;
        }
    }

    /// The score of a move that uses up this much depth.
    fn score_after(&mut self, cell: Cell, frame: Frame, cost: i32) -> Result<i32, Stopped> {
        let Frame { side, ply, depth, .. } = frame;
        let bonus = if ply == 0 { self.noise_for(cell) } else { 0 };
        let (alpha, beta) = (bonus - frame.beta, bonus - frame.alpha);
        self.table.prefetch(self.position.key_after(cell, side));
        self.position.place(cell, side);
        let depth = depth - cost;
        let last_moves = [cell, frame.last_moves[0]];
        let score =
            self.node(Frame { side: side.other(), ply: ply + 1, depth, alpha, beta, last_moves });
        self.position.remove(cell, side);
        score.map(|score| if is_proven(score) { -score } else { bonus - score })
    }

    fn noise_for(&self, cell: Cell) -> i32 {
        let draw = scrambled(self.limits.seed ^ scrambled(cell.index() as u64));
        (draw % (self.limits.root_noise as u64 + 1)) as i32
    }
}

fn won_entry(win: &FoursWin) -> Entry {
    Entry { score: (WIN - win.plies) as i16, bound: Bound::Exact, ..Entry::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::shipped_weights;
    use crate::rules::Rule;

    #[test]
    fn an_entry_of_another_position_cannot_lead_to_a_taken_cell() {
        let (mut network, table) = (Network::new(shipped_weights()), Table::new(1 << 16));
        let position = Position::after(15, Rule::Freestyle, &[(7, 7), (8, 8)]);
        let (mut ranker, limits) = (Ranker::default(), Limits::until(&|| false));
        let mut search = Search::new(position, &mut network, &table, &mut ranker, limits);
        let side = Stone::Black;
        let frame = Frame { ply: 1, ..Frame::at_root(side, DEPTH_STEP) };
        assert!(search.node(frame).is_ok());
        let entry = search.table.get(search.position.key(side)).unwrap();
        search.position.place(entry.best, side.other());
        search.table.put(search.position.key(side), entry);
        assert_eq!(search.remembered_move(side), None);
        assert!(search.node(frame).is_ok());
        assert!(search.remembered_move(side).is_some());
    }

    #[test]
    fn a_root_window_widens_until_it_holds_the_score() {
        for score in [-WIDEST + 1, -900, -60, 0, 60, 900, WIDEST - 1] {
            let mut frame = Frame { alpha: -60, beta: 60, ..Frame::at_root(Stone::Black, 50) };
            if let Some(wider) = frame.widened_for(score, 120) {
                frame = wider;
            }
            assert_eq!(frame.bound_of(score), Bound::Exact, "{score}");
        }
        let widest = Frame::at_root(Stone::Black, 50);
        assert!([WIN - 5, 5 - WIN].iter().all(|&score| widest.widened_for(score, 120).is_none()));
    }
}
