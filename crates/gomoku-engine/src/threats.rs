//! Wins by continuous fours (VCF), and the moves that can stop one.

use std::collections::BTreeMap;

use crate::cells::{Cell, CellSet};
use crate::forbidden::{is_allowed, stays_allowed};
use crate::position::Position;
use crate::rules::Stone;

/// The most fours that the quick search tries, which keeps it cheap enough for every node.
const QUICK_TRIES: u32 = 32;
/// The most fours for a search that is made only once a move.
const THOROUGH_TRIES: u32 = 20_000;
const TRIES_BETWEEN_STOP_CHECKS: u32 = 250;
/// The most fours that it then tries for a shorter win. Showing that there is none can take far
/// longer than finding one, and matters little.
const SHORTENING_TRIES: u32 = 1000;

/// A win in which every move before the five makes a four.
#[derive(Debug)]
pub struct FoursWin {
    pub first: Cell,
    /// Moves of both sides up to and with the five.
    pub plies: i32,
    /// The only cells where one more stone of the defender could spoil it.
    pub zone: CellSet,
}

/// A win by fours for `side`, who is to move and cannot make five at once. This quick search
/// follows only fours that lead straight on to another, so it misses some wins.
pub fn win_by_fours(position: &mut Position, side: Stone) -> Option<FoursWin> {
    Attack::new(position, side, QUICK_TRIES).find_win(None, i32::MAX)
}

/// A win by any fours in any order. It misses none, unless it has to try more than `tries` fours.
pub fn complete_win_by_fours(position: &mut Position, side: Stone, tries: u32) -> Option<FoursWin> {
    Attack::new(position, side, tries).find_any_win(i32::MAX)
}

/// As [`complete_win_by_fours`], which takes the first win that it meets, but goes on to
/// shorter ones.
pub fn short_win_by_fours(position: &mut Position, side: Stone) -> Option<FoursWin> {
    short_win_by_fours_until(position, side, &|| false)
}

/// As [`short_win_by_fours`], but a long search ends when `stop` says so.
pub fn short_win_by_fours_until(
    position: &mut Position,
    side: Stone,
    stop: &dyn Fn() -> bool,
) -> Option<FoursWin> {
    let mut attack = Attack { stop, ..Attack::new(position, side, THOROUGH_TRIES) };
    let mut win = attack.find_any_win(i32::MAX)?;
    attack.tries = SHORTENING_TRIES;
    while let Some(shorter) = attack.find_any_win(win.plies - 2) {
        win = shorter;
    }
    Some(win)
}

/// A search for a win by fours. A *detour* is a four that does not follow from the last one, or
/// leads to no other at once.
struct Attack<'a> {
    position: &'a mut Position,
    side: Stone,
    tries: u32,
    stop: &'a dyn Fn() -> bool,
    /// How many more detours the line in hand may take.
    detours: u32,
    /// Whether a four was left out for want of a detour.
    skipped_a_four: bool,
    /// The keys of the positions that gave no win, with the detours that were left there. Fours
    /// transpose so freely that a search with detours needs this. The quick search does without.
    failures: Option<BTreeMap<u64, u32>>,
}

impl<'a> Attack<'a> {
    fn new(position: &'a mut Position, side: Stone, tries: u32) -> Attack<'a> {
        Attack {
            position,
            side,
            tries,
            stop: &|| false,
            detours: 0,
            skipped_a_four: false,
            failures: None,
        }
    }

    /// A win within `plies`. It allows more and more detours, because real wins need few, while
    /// the ways to play unrelated fours grow exponentially.
    fn find_any_win(&mut self, plies: i32) -> Option<FoursWin> {
        self.detours = 0;
        loop {
            self.skipped_a_four = false;
            self.failures = Some(BTreeMap::new());
            let win = self.find_win(None, plies);
            if win.is_some() || !self.skipped_a_four || self.tries == 0 {
                return win;
            }
            self.detours += 1 + self.detours / 2;
        }
    }

    /// A win within `plies`, after the attacker's four at `last` was blocked.
    fn find_win(&mut self, last: Option<Cell>, plies: i32) -> Option<FoursWin> {
        let (side, defender) = (self.side, self.side.other());
        let (own, other) = (self.position.threats(side), self.position.threats(defender));
        if own.fours.is_empty() || plies < 3 {
            return None;
        }
        let allowed = |&cell: &Cell| is_allowed(self.position, cell, side);
        let mut win = if let Some(block) = other.fives.first() {
            // The attacker must block, so the attack goes on only if the block makes a four too.
            let hopeless = !own.fours.contains(block) || other.fives.iter().nth(1).is_some();
            if hopeless || !allowed(&block) {
                return None;
            } else if own.double_fours.contains(block) {
                self.finish(block)
            } else {
                self.four(block, plies)?
            }
        } else if let Some(cell) = own.double_fours.iter().find(allowed) {
            self.finish(cell)
        } else {
            own.fours.clone().iter().find_map(|cell| {
                if self.is_promising(cell, last) {
                    self.four(cell, plies)
                } else {
                    self.detour(cell, plies)
                }
            })?
        };
        // With a stone on one of these, the defender would have a five to make or to threaten.
        let other = self.position.threats(defender);
        win.zone |= &other.fours;
        win.zone |= &other.fives;
        win.zone.insert(win.first);
        if !stays_allowed(self.position, win.first, side) {
            win.zone |= self.position.empty();
        }
        Some(win)
    }

    /// Whether a four leads on to another, or must be blocked on a forbidden point.
    fn is_promising(&self, cell: Cell, last: Option<Cell>) -> bool {
        let (position, side) = (&*self.position, self.side);
        let is_trap = || {
            let block = position.fives_after(cell, side).first();
            block.is_some_and(|block| !is_allowed(position, block, side.other()))
        };
        let follows_last = last.is_none_or(|last| last.in_line().contains(cell));
        let leads_on = follows_last
            && position.four_leaves_a_three(cell, side)
            && is_allowed(position, cell, side);
        leads_on || (position.rule().has_fouls(side.other()) && is_trap())
    }

    /// As [`Attack::four`], for a four that is not promising.
    fn detour(&mut self, cell: Cell, plies: i32) -> Option<FoursWin> {
        if self.detours == 0 {
            self.skipped_a_four = true;
            return None;
        }
        if !is_allowed(self.position, cell, self.side) {
            return None;
        }
        self.detours -= 1;
        let win = self.four(cell, plies);
        self.detours += 1;
        win
    }

    /// Whether a position has to be searched with the detours that are left. If so, it is noted as
    /// a failure in advance, since a win ends the search.
    fn is_new(&mut self, key: u64) -> bool {
        let Some(failures) = &mut self.failures else { return true };
        if failures.get(&key).is_some_and(|&detours| detours >= self.detours) {
            return false;
        }
        failures.insert(key, self.detours);
        true
    }

    /// The win by an open four or a double four at `cell`.
    fn finish(&self, cell: Cell) -> FoursWin {
        FoursWin { first: cell, plies: 3, zone: self.position.fives_after(cell, self.side) }
    }

    /// Plays a four at `cell` and its block, and looks for a win from there.
    fn four(&mut self, cell: Cell, plies: i32) -> Option<FoursWin> {
        let (side, defender) = (self.side, self.side.other());
        self.tries = self.tries.checked_sub(1)?;
        if self.tries.is_multiple_of(TRIES_BETWEEN_STOP_CHECKS) && (self.stop)() {
            self.tries = 0;
        }
        self.position.place(cell, side);
        let block = self.position.threats(side).fives.first().expect("a four was made");
        let rest = if !is_allowed(self.position, block, defender) {
            // A stone far away can make a three false, and so lift the ban.
            Some(FoursWin { first: block, plies: 1, zone: self.position.empty().clone() })
        } else if self.is_new(self.position.key_after(block, defender)) {
            self.position.place(block, defender);
            let rest = self.find_win(Some(cell), plies - 2);
            self.position.remove(block, defender);
            rest
        } else {
            None
        };
        self.position.remove(cell, side);
        let mut rest = rest?;
        rest.zone.insert(block);
        Some(FoursWin { first: cell, plies: rest.plies + 2, zone: rest.zone })
    }
}

/// The cells on which `attacker` threatens to make an open four or a double four.
pub fn winning_fours(position: &Position, attacker: Stone) -> impl Iterator<Item = Cell> {
    let cells = position.threats(attacker).double_fours.iter();
    cells.filter(move |&cell| stays_allowed(position, cell, attacker))
}

/// The cells on which one stone stops all the [`winning_fours`] of `attacker`.
pub fn blocks(position: &Position, attacker: Stone) -> CellSet {
    let mut blocks = position.empty().clone();
    for cell in winning_fours(position, attacker) {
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
/// Some may be forbidden, but one is allowed if any cell is.
pub fn candidates(position: &mut Position, side: Stone) -> CellSet {
    let threat = winning_fours(position, side.other()).next();
    let mut moves = if let Some(threat) = threat {
        let mut moves = blocks(position, side.other());
        moves.insert(threat);
        moves |= &position.threats(side).fours;
        moves
    } else if let Some(win) = win_by_fours(position, side.other()) {
        win.zone
    } else {
        return position.empty().clone();
    };
    let allowed = |&cell: &Cell| is_allowed(position, cell, side);
    if !moves.iter().any(|cell| allowed(&cell)) {
        moves = position.empty().iter().find(allowed).into_iter().collect();
    }
    moves
}

/// A move that makes more open threes than one stone can stop, while the opponent has no four to
/// answer with.
pub fn double_threat(position: &mut Position, side: Stone) -> Option<Cell> {
    position.empty().clone().iter().find(|&cell| {
        if !is_allowed(position, cell, side) {
            return false;
        }
        position.place(cell, side);
        let (own, other) = (position.threats(side), position.threats(side.other()));
        let wins = own.fives.is_empty()
            && other.fives.is_empty()
            && other.fours.is_empty()
            && !own.double_fours.is_empty()
            && !blocks(position, side).iter().any(|cell| is_allowed(position, cell, side.other()));
        position.remove(cell, side);
        wins
    })
}
