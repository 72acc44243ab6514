//! The complete search for wins by fours, and the points on which such a win depends.

use super::prover::{GaveUp, Prover, Table, Win};
use crate::cells::{Cell, CellSet, DIRECTIONS, ones};
use crate::forbidden::{foul, is_allowed, stays_allowed};
use crate::position::{Position, REACH};
use crate::rules::{Foul, Stone};

const RUN: u32 = 0b11111;
/// With fewer empty points than this, black might run out of allowed ones.
const NEARLY_FULL: usize = 40;

impl Prover<'_> {
    /// Some win by fours of at most so many moves, for `side`, who is to move.
    pub fn fours(&mut self, side: Stone, moves: u8) -> Result<Option<Win>, GaveUp> {
        let own = self.position.threats(side);
        if let Some(first) = own.fives.first() {
            return Ok((moves > 0).then_some(Win { first, length: 1 }));
        }
        let may_trap = self.position.rule().has_fouls(side.other());
        let needs_a_double = moves == 2 && !may_trap;
        if moves < 2 || own.fours.is_empty() || (needs_a_double && own.double_fours.is_empty()) {
            return Ok(None);
        }
        let mut others = self.playable_fours(side);
        let mut doubles = own.double_fours.clone();
        doubles &= &others;
        for first in doubles.iter() {
            others.set(first, false);
            if let Some(length) = self.four(side, first, 2)? {
                return Ok(Some(Win { first, length }));
            }
        }
        if needs_a_double || others.is_empty() {
            return Ok(None);
        }
        let key = self.position.key(side);
        let mut known = self.by_fours.get(&key).copied().unwrap_or_default();
        if known.win.is_some_and(|win| win.length <= moves) {
            return Ok(known.win);
        } else if moves <= known.failed_moves {
            return Ok(None);
        }
        for first in others.iter() {
            if let Some(length) = self.four(side, first, moves)? {
                known.win = Some(Win { first, length });
                self.by_fours.insert(key, known);
                return Ok(known.win);
            }
        }
        known.failed_moves = moves;
        self.by_fours.insert(key, known);
        Ok(None)
    }

    /// The points that make a four and leave the defender no five. Some may be forbidden.
    fn playable_fours(&self, side: Stone) -> CellSet {
        let mut fours = self.position.threats(side).fours.clone();
        let fives = &self.position.threats(side.other()).fives;
        if fives.iter().nth(1).is_some() {
            return CellSet::default();
        } else if !fives.is_empty() {
            fours &= fives;
        }
        fours
    }

    /// The length of a win by fours that begins with the four at this cell.
    fn four(&mut self, side: Stone, cell: Cell, moves: u8) -> Result<Option<u8>, GaveUp> {
        if !is_allowed(&self.position, cell, side) {
            return Ok(None);
        }
        let defender = side.other();
        self.after(cell, side, |prover| match prover.block(defender) {
            None => Ok(prover.can_move(defender).then_some(2)),
            Some(_) if moves == 2 => Ok(None),
            Some(block) => prover.after(block, defender, |prover| {
                Ok(prover.fours(side, moves - 1)?.map(|rest| rest.length + 1))
            }),
        })
    }

    /// Whether a move at this cell begins a win by fours.
    pub fn four_wins(&mut self, side: Stone, cell: Cell, moves: u8) -> Result<bool, GaveUp> {
        Ok(self.playable_fours(side).contains(cell) && self.four(side, cell, moves)?.is_some())
    }

    pub fn shortest_by_fours(&mut self, side: Stone, most: u8) -> Result<Option<Win>, GaveUp> {
        // A deep search could lose itself among idle fours while a short win is at hand.
        let mut moves = most.min(2);
        let mut win = loop {
            match self.fours(side, moves)? {
                Some(win) => break win,
                None if moves == most => return Ok(None),
                None => moves = most.min(moves.saturating_mul(2)),
            }
        };
        while let Some(shorter) = self.fours(side, win.length - 1)? {
            win = shorter;
        }
        Ok(Some(win))
    }

    /// Adds the only cells at which one more stone of the defender could spoil this win by fours.
    pub fn add_spoilers(
        &mut self,
        side: Stone,
        win: Win,
        cells: &mut CellSet,
    ) -> Result<(), GaveUp> {
        let (position, defender) = (&self.position, side.other());
        cells.insert(win.first);
        // With a stone on one of these, the defender would have a five to make or to threaten.
        *cells |= &position.threats(defender).fours;
        *cells |= &position.threats(defender).fives;
        // A stone far away can make a false three real, or a real one false.
        let may_run_out = position.rule().has_fouls(defender)
            && position.empty().iter().nth(NEARLY_FULL).is_none();
        if may_run_out || !stays_allowed(position, win.first, side) {
            *cells |= position.empty();
        }
        self.after(win.first, side, |prover| {
            let fives = &prover.position.threats(side).fives;
            *cells |= fives;
            let Some(block) = prover.block(defender) else {
                if fives.iter().nth(1).is_none() {
                    *cells |= prover.position.empty();
                }
                return Ok(());
            };
            prover.after(block, defender, |prover| {
                let rest = prover.fours(side, win.length - 1)?.expect("the win was proven");
                prover.add_spoilers(side, rest, cells)
            })
        })
    }

    /// Every cell at which one more stone could give `side` a win by fours of so many moves, where
    /// it has none now. Such a stone must change something in the search that failed.
    pub fn helpers(&mut self, side: Stone, moves: u8) -> Result<CellSet, GaveUp> {
        let mut cells = CellSet::default();
        for stone in self.position.stones(side).iter() {
            add_threes(&self.position, stone, side, &mut cells);
        }
        self.add_helpers(side, moves, &mut cells, &mut Table::default())?;
        Ok(cells)
    }

    fn add_helpers(
        &mut self,
        side: Stone,
        moves: u8,
        cells: &mut CellSet,
        seen: &mut Table,
    ) -> Result<(), GaveUp> {
        let defender = side.other();
        let fours = &self.position.threats(side).fours;
        *cells |= fours;
        *cells |= &self.position.threats(defender).fives;
        let may_trap = self.position.rule().has_fouls(defender);
        let is_freeable =
            |cell| foul(&self.position, cell, side).is_some_and(|f| f != Foul::Overline);
        if self.position.rule().has_fouls(side) && fours.iter().any(is_freeable) {
            *cells |= self.position.empty();
            return Ok(());
        }
        let goes_on = (moves > 2 || may_trap) && !fours.is_empty();
        if !goes_on || seen.insert(self.position.key(side), Default::default()).is_some() {
            return Ok(());
        }
        for four in self.playable_fours(side).iter() {
            if !is_allowed(&self.position, four, side) {
                continue;
            }
            self.after(four, side, |prover| {
                let Some(block) = prover.block(defender) else { return Ok(()) };
                if !stays_allowed(&prover.position, block, defender) {
                    *cells |= prover.position.empty();
                }
                if moves == 2 {
                    return Ok(());
                }
                prover.after(block, defender, |prover| {
                    add_threes(&prover.position, four, side, cells);
                    prover.add_helpers(side, moves - 1, cells, seen)
                })
            })?;
        }
        Ok(())
    }
}

/// The runs of five through a cell in one direction that hold no stone of the other side. Each is
/// its number of own stones, and its empty points as bits, with the cell's at [`REACH`].
#[inline]
pub fn open_runs(
    position: &Position,
    cell: Cell,
    direction: usize,
    side: Stone,
) -> impl Iterator<Item = (u32, u32)> {
    let (line, place) = position.line(cell, direction);
    let (own, empty) = (line.stones[side] >> (place - REACH), line.empty >> (place - REACH));
    let runs = (0..=REACH).map(|start| RUN << start).filter(move |run| (own | empty) & run == *run);
    runs.map(move |run| ((own & run).count_ones(), empty & run))
}

/// Adds the cells at which a third stone would join a run through this stone.
fn add_threes(position: &Position, stone: Cell, side: Stone, cells: &mut CellSet) {
    for direction in 0..DIRECTIONS {
        let twos = open_runs(position, stone, direction, side).filter(|&(stones, _)| stones == 2);
        for bit in ones(twos.fold(0, |all, (_, empty)| all | empty)) {
            cells.insert(stone.step(direction, bit as i32 - REACH as i32));
        }
    }
}
