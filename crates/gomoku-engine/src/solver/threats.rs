//! The search for wins by threats. After each of the attacker's moves, every defence is tried that
//! could stop the win by fours which the move threatens.

use std::cmp::Reverse;

use super::fours::open_runs;
use super::prover::{GaveUp, Prover, Win};
use crate::cells::{Cell, CellSet, DIRECTIONS};
use crate::forbidden::is_allowed;
use crate::rules::Stone;

/// What a move adds to a run with so many stones of one side, for ordering the moves.
const WORTH: [u32; 5] = [0, 2, 9, 8, 0];
/// A defender who has a win by fours this short is not searched further.
const COUNTER_MOVES: u8 = 4;

/// How far a search may go.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The attacker's moves, with the five.
    pub moves: u8,
    /// How many of them may be neither a four nor a forced block.
    pub threats: u8,
}

impl Reach {
    /// Every win of up to so many moves.
    pub fn whole(moves: u8) -> Reach {
        Reach { moves, threats: moves }
    }
}

impl Prover<'_> {
    /// Some win within reach for `side`, who is to move.
    pub fn attack(&mut self, side: Stone, reach: Reach) -> Result<Option<Win>, GaveUp> {
        if reach.moves < 3 {
            return self.fours(side, reach.moves);
        }
        // The last two moves of a win are always a four and the five.
        let reach = Reach { threats: reach.threats.min(reach.moves - 2), ..reach };
        let key = self.position.key(side);
        let mut known = self.by_threats.get(&key).copied().unwrap_or_default();
        if known.win.is_some_and(|win| win.length <= reach.moves) {
            return Ok(known.win);
        } else if reach.moves <= known.failed_moves && reach.threats <= known.failed_threats {
            return Ok(None);
        }
        let win = match self.fours(side, reach.moves)? {
            Some(win) => Some(win),
            None => self.try_threats(side, reach)?,
        };
        match win {
            Some(_) => known.win = win,
            None => (known.failed_moves, known.failed_threats) = (reach.moves, reach.threats),
        }
        self.by_threats.insert(key, known);
        Ok(win)
    }

    fn try_threats(&mut self, side: Stone, reach: Reach) -> Result<Option<Win>, GaveUp> {
        let must_block = !self.position.threats(side.other()).fives.is_empty();
        let cells = if must_block {
            Vec::from_iter(self.block(side))
        } else if reach.threats == 0 {
            Vec::new()
        } else {
            let helpers = self.helpers(side, reach.moves - 1)?;
            self.in_order(&helpers, side, side)
        };
        for first in cells {
            let is_free = must_block || self.position.threats(side).fours.contains(first);
            let rest =
                Reach { moves: reach.moves - 1, threats: reach.threats - u8::from(!is_free) };
            if let Some(length) = self.after(first, side, |prover| prover.defend(side, rest))? {
                self.reward(side, first, reach);
                return Ok(Some(Win { first, length: length + 1 }));
            }
        }
        Ok(None)
    }

    /// The moves that the attacker needs against every reply, if that is within reach.
    pub fn defend(&mut self, attacker: Stone, reach: Reach) -> Result<Option<u8>, GaveUp> {
        let defender = attacker.other();
        if reach.moves == 0 || !self.position.threats(defender).fives.is_empty() {
            return Ok(None);
        }
        let (mut longest, replies) = if self.position.threats(attacker).fives.is_empty() {
            let Some(defences) = self.defences(attacker, reach.moves)? else { return Ok(None) };
            defences
        } else {
            (1, Vec::from_iter(self.block(defender)))
        };
        if replies.is_empty() && !self.can_move(defender) {
            return Ok(None);
        }
        for cell in replies {
            let win = self.after(cell, defender, |prover| prover.attack(attacker, reach))?;
            let Some(win) = win else {
                self.reward(defender, cell, reach);
                return Ok(None);
            };
            longest = longest.max(win.length);
        }
        Ok(Some(longest))
    }

    /// The length of the win by fours that the attacker threatens, and the replies that might stop
    /// it. `None` if there is no threat, or the defender is quicker.
    pub fn defences(
        &mut self,
        attacker: Stone,
        moves: u8,
    ) -> Result<Option<(u8, Vec<Cell>)>, GaveUp> {
        let defender = attacker.other();
        if self.fours(defender, 2)?.is_some() {
            return Ok(None);
        }
        let Some(threat) = self.shortest_by_fours(attacker, moves)? else { return Ok(None) };
        if self.fours(defender, COUNTER_MOVES)?.is_some() {
            return Ok(None);
        }
        let mut spoilers = CellSet::default();
        self.add_spoilers(attacker, threat, &mut spoilers)?;
        Ok(Some((threat.length, self.in_order(&spoilers, defender, attacker))))
    }

    /// The allowed ones of these cells, the likeliest first.
    fn in_order(&self, cells: &CellSet, side: Stone, attacker: Stone) -> Vec<Cell> {
        let position = &self.position;
        let worth = |cell: Cell, owner: Stone| -> u32 {
            let runs = (0..DIRECTIONS).flat_map(|way| open_runs(position, cell, way, owner));
            runs.map(|(stones, _)| WORTH[stones as usize]).sum()
        };
        let is_open =
            |&cell: &Cell| position.empty().contains(cell) && is_allowed(position, cell, side);
        let mut cells: Vec<Cell> = cells.iter().filter(is_open).collect();
        cells.sort_by_cached_key(|&cell| {
            let own = if side == attacker { 0 } else { worth(cell, side) / 2 };
            let learnt = 4 * (self.history[side][cell.index()] + 1).ilog2();
            Reverse(worth(cell, attacker) + own + learnt)
        });
        cells
    }

    fn reward(&mut self, side: Stone, cell: Cell, reach: Reach) {
        let score = &mut self.history[side][cell.index()];
        *score = (*score + u32::from(reach.threats) + 1).min(u32::MAX / 2);
    }
}
