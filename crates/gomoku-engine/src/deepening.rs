//! Iterative deepening: the moves at the root, and the best few of them, step by step.

use std::cmp::Reverse;

use crate::cells::{Cell, CellSet};
use crate::forbidden::is_allowed;
use crate::limits::Limits;
use crate::order::{Choice, Ranker, promote};
use crate::position::Position;
use crate::rules::Stone;
use crate::score::{WIN, is_proven, is_win};
use crate::search::{Search, Stopped};
use crate::threats::{candidates, short_win_by_fours_until};

/// A move at the root, and its score.
#[derive(Clone, Copy)]
pub struct Scored {
    pub cell: Cell,
    pub score: i32,
}

/// The state of one thread's search at its root.
#[derive(Clone)]
pub struct Root {
    side: Stone,
    /// The moves to choose from, the likeliest first.
    pub choices: Vec<Choice>,
    /// The best moves so far; never empty.
    pub leaders: Vec<Scored>,
    /// The deepest step that was finished.
    pub depth: u32,
    /// Whether the deepening ended by itself.
    pub finished: bool,
}

impl Root {
    /// The root before the first step; `None` if `side` has no allowed move.
    pub fn new(search: &mut Search, side: Stone) -> Option<Root> {
        let position = &mut search.position;
        let win = immediate_win(position, side, search.limits.stop);
        let mut moves = sensible_moves(position, side);
        if position.stone_count() == 0 && search.limits.lines > 1 {
            moves = first_moves(position);
        }
        if let Some(win) = win {
            moves.insert(win.cell);
        }
        let choices = Ranker::default().all(search.network, position, side, &moves);
        let favourite = choices.first()?.cell();
        let remembered = search.remembered_move(side).filter(|&cell| moves.contains(cell));
        let estimate = search.network.evaluate(&search.position, side);
        let guess = Scored { cell: remembered.unwrap_or(favourite), score: estimate };
        let leaders = vec![win.unwrap_or(guess)];
        Some(Root { side, choices, leaders, depth: 0, finished: false })
    }

    /// Searches deeper and deeper, until the result is proven or a limit is met.
    pub fn deepen(&mut self, search: &mut Search) {
        self.finished = self.take_steps(search).is_ok();
    }

    fn take_steps(&mut self, search: &mut Search) -> Result<(), Stopped> {
        let Limits { depth, lines, needs_score, .. } = search.limits;
        let lines = lines.clamp(1, self.choices.len());
        let is_forced = self.choices.len() == 1 && !needs_score;
        let last_depth = if is_forced { 1 } else { depth };
        for depth in 1..=last_depth {
            let proven = self.leaders.iter().filter(|leader| is_proven(leader.score)).count();
            if proven == lines {
                break;
            }
            let nodes = search.nodes;
            let mut leaders: Vec<Scored> = Vec::new();
            while leaders.len() < lines {
                leaders.push(self.best_besides(search, &leaders, depth)?);
            }
            leaders.sort_by_key(|leader| Reverse(leader.score));
            promote(&mut self.choices, leaders[0].cell);
            self.leaders = leaders;
            self.depth = depth;
            if search.nodes == nodes {
                break;
            }
        }
        Ok(())
    }

    /// The best of the moves that are not `taken`, and its score.
    fn best_besides(
        &mut self,
        search: &mut Search,
        taken: &[Scored],
        depth: u32,
    ) -> Result<Scored, Stopped> {
        let is_left = |cell: Cell| taken.iter().all(|leader| leader.cell != cell);
        let choices: Vec<_> = self.choices.iter().copied().filter(|c| is_left(c.cell())).collect();
        let earlier = self.leaders.iter().copied().find(|leader| is_left(leader.cell));
        let first = earlier.unwrap_or(Scored { cell: choices[0].cell(), score: 0 });
        if is_win(first.score) {
            return Ok(first);
        }
        let result = search.best_of(&choices, first.cell, self.side, depth, first.score);
        // A search that is stopped may already have found a better move than the last step's.
        if result.is_err() && self.leaders.len() == 1 && taken.is_empty() {
            self.leaders[0].cell = search.best_at_root;
        }
        let (cell, score) = result?;
        Ok(Scored { cell, score })
    }
}

/// A five or the start of a win by fours, with its score.
pub fn immediate_win(
    position: &mut Position,
    side: Stone,
    stop: &dyn Fn() -> bool,
) -> Option<Scored> {
    if let Some(cell) = position.threats(side).fives.first() {
        return Some(Scored { cell, score: WIN - 1 });
    }
    let win = short_win_by_fours_until(position, side, stop)?;
    Some(Scored { cell: win.first, score: WIN - win.plies })
}

/// The allowed moves that are worth a look in any position.
pub fn sensible_moves(position: &mut Position, side: Stone) -> CellSet {
    let fives = [side, side.other()].map(|stone| &position.threats(stone).fives);
    let moves = if let Some(fives) = fives.into_iter().find(|fives| !fives.is_empty()) {
        fives.clone()
    } else if position.stone_count() == 0 {
        CellSet::from_iter([position.centre()])
    } else {
        candidates(position, side)
    };
    let allowed = |&cell: &Cell| is_allowed(position, cell, side);
    let moves: CellSet = moves.iter().filter(allowed).collect();
    if moves.is_empty() { position.empty().iter().filter(allowed).take(1).collect() } else { moves }
}

/// Whether `side` has just one move that is worth a look.
pub fn is_forced(position: &Position, side: Stone) -> bool {
    sensible_moves(&mut position.clone(), side).iter().count() == 1
}

/// The first moves of a game within two steps of the centre, without their mirror images.
fn first_moves(position: &Position) -> CellSet {
    let (centre, _) = position.centre().point();
    let steps = [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)];
    steps.into_iter().map(|(x, y)| Cell::at((centre + x, centre + y))).collect()
}
