//! Wins by continuous fours, and the moves that can stop one.

use super::cells::{Cell, CellSet};
use super::position::{Position, Side};

/// Fours tried in one search, which keeps it cheap enough for every node.
const TRIES: u32 = 32;

/// A win in which every move before the five makes a four.
#[derive(Debug)]
pub struct FoursWin {
    pub first: Cell,
    /// Moves of both sides up to and with the five.
    pub plies: i32,
    /// The only cells where one more stone of the defender could spoil it.
    pub zone: CellSet,
}

/// A win by fours for `side`, who is to move and cannot make five at once.
pub fn win_by_fours(position: &mut Position, side: Side) -> Option<FoursWin> {
    Attack { position, side, tries: TRIES }.continued(None)
}

struct Attack<'a> {
    position: &'a mut Position,
    side: Side,
    tries: u32,
}

impl Attack<'_> {
    fn continued(&mut self, last: Option<Cell>) -> Option<FoursWin> {
        let (own, other) = (self.position.threats(self.side), self.position.threats(1 - self.side));
        if own.fours.is_empty() {
            return None;
        }
        let mut win = if let Some(block) = other.fives.first() {
            if !own.fours.contains(block) || other.fives.iter().nth(1).is_some() {
                return None;
            }
            if own.double_fours.contains(block) { self.finish(block) } else { self.four(block)? }
        } else if let Some(cell) = own.double_fours.first() {
            self.finish(cell)
        } else {
            own.fours.clone().iter().find_map(|cell| {
                let promising = last.is_none_or(|last| last.in_line_with(cell))
                    && self.position.four_has_sequel(cell, self.side);
                if promising { self.four(cell) } else { None }
            })?
        };
        // With a stone on one of these, the defender would have a five to make or to threaten.
        let other = self.position.threats(1 - self.side);
        win.zone |= &other.fours;
        win.zone |= &other.fives;
        win.zone.insert(win.first);
        Some(win)
    }

    fn finish(&self, cell: Cell) -> FoursWin {
        FoursWin { first: cell, plies: 3, zone: self.position.fives_after(cell, self.side) }
    }

    fn four(&mut self, cell: Cell) -> Option<FoursWin> {
        self.tries = self.tries.checked_sub(1)?;
        self.position.place(cell, self.side);
        let block = self.position.threats(self.side).fives.first().expect("a four was made");
        self.position.place(block, 1 - self.side);
        let rest = self.continued(Some(cell));
        self.position.remove(block, 1 - self.side);
        self.position.remove(cell, self.side);
        let mut rest = rest?;
        rest.zone.insert(block);
        Some(FoursWin { first: cell, plies: rest.plies + 2, zone: rest.zone })
    }
}

/// The cells on which one stone stops all the open fours and double fours of `attacker`.
pub fn blocks(position: &Position, attacker: Side) -> CellSet {
    let mut blocks = position.empty().clone();
    for cell in position.threats(attacker).double_fours.iter() {
        let mut stops = position.fives_after(cell, attacker);
        if stops.iter().nth(2).is_some() {
            stops = CellSet::default();
        }
        stops.insert(cell);
        blocks &= &stops;
    }
    blocks
}

/// The moves of `side` that are worth a look when nobody can make five: any other loses by force.
///
/// Only a full board gives none.
pub fn candidates(position: &mut Position, side: Side) -> CellSet {
    let Some(threat) = position.threats(1 - side).double_fours.first() else {
        return win_by_fours(position, 1 - side)
            .map_or_else(|| position.empty().clone(), |win| win.zone);
    };
    let mut moves = blocks(position, 1 - side);
    moves.insert(threat);
    moves |= &position.threats(side).fours;
    moves
}

/// A move that makes more open threes than one stone can stop, while the opponent has no four to
/// answer with.
pub fn double_threat(position: &mut Position, side: Side) -> Option<Cell> {
    position.empty().clone().iter().find(|&cell| {
        position.place(cell, side);
        let (own, other) = (position.threats(side), position.threats(1 - side));
        let wins = own.fives.is_empty()
            && other.fives.is_empty()
            && other.fours.is_empty()
            && !own.double_fours.is_empty()
            && blocks(position, side).is_empty();
        position.remove(cell, side);
        wins
    })
}
