//! A position as plain data, as the game and the protocol hand it over.

use serde::{Deserialize, Serialize};

use super::board::{Board, COLUMNS, WELL_ROWS};
use super::search::Root;
use super::state::{Outlook, State};
use crate::attack::is_difficult;
use crate::piece::{Kind, Piece};
use crate::route::{Placement, keys};
use crate::well::Well;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Situation {
    /// The stack from the floor up, with bit `x` for column `x`.
    pub rows: Vec<u16>,
    /// The piece in play, and then the previews.
    pub queue: Vec<Kind>,
    pub hold: Option<Kind>,
    pub may_hold: bool,
    /// What remains of the bag after the queue, in any order. Empty means a new bag.
    pub bag: Vec<Kind>,
    /// How many pieces in a row have cleared lines.
    pub combo: u32,
    pub back_to_back: bool,
    /// Rows of garbage about to rise.
    pub waiting: u32,
}

impl Situation {
    /// A well in the form of [`Situation::rows`].
    pub(crate) fn rows_of(well: &Well) -> Vec<u16> {
        let empty = well.rows().iter().take_while(|&&row| row == 0).count();
        well.rows()[empty..].iter().rev().copied().collect()
    }

    pub(crate) fn well(&self) -> Well {
        let mut well = Well::new(COLUMNS as i32, WELL_ROWS);
        for (row, y) in self.rows.iter().zip((0..WELL_ROWS).rev()) {
            for x in 0..well.width() {
                if row >> x & 1 == 1 {
                    well.fill((x, y));
                }
            }
        }
        well
    }

    /// Whether this kind is in play, or would be after a hold.
    fn offers(&self, kind: Kind) -> bool {
        let Some(&in_play) = self.queue.first() else { return false };
        let after_hold = self.hold.or(self.queue.get(1).copied());
        kind == in_play || (self.may_hold && after_hold == Some(kind))
    }

    /// The first of these placements that keys reach with a piece that can be played now.
    pub fn first_legal(&self, moves: impl IntoIterator<Item = Placement>) -> Option<Placement> {
        let well = self.well();
        moves.into_iter().filter(|to| self.offers(to.piece.kind)).find(|&to| {
            Piece::entering(to.piece.kind, &well)
                .is_some_and(|from| keys(&well, from, to).is_some())
        })
    }

    /// Locks a piece, unless it cannot be played now or does not fit. Returns whether it did.
    pub fn play(&mut self, Placement { piece, spin }: Placement) -> bool {
        let mut well = self.well();
        if !self.offers(piece.kind) || !well.fits(piece.cells()) {
            return false;
        }
        let in_play = self.queue.remove(0);
        if piece.kind != in_play {
            if self.hold.is_none() {
                // An empty hold brings in the first preview.
                self.queue.remove(0);
            }
            self.hold = Some(in_play);
        }
        let lines = well.settle(piece.cells()).count_ones();
        self.rows = Situation::rows_of(&well);
        self.combo = if lines == 0 { 0 } else { self.combo.saturating_add(1) };
        if lines > 0 {
            self.back_to_back = is_difficult(lines, spin);
        }
        true
    }

    /// Adds a piece to the queue, and takes it from the bag.
    pub fn deal(&mut self, kind: Kind) {
        if !self.bag.contains(&kind) {
            self.bag = Kind::ALL.to_vec();
        }
        self.bag.retain(|&other| other != kind);
        self.queue.push(kind);
    }

    pub(super) fn root(&self) -> Option<Root> {
        let (&in_play, previews) = self.queue.split_first()?;
        let queue = if self.hold.is_some() || previews.is_empty() { &self.queue } else { previews };
        let state = State {
            board: Board::from_rows(&self.rows),
            spare: self.hold.unwrap_or(in_play),
            combo: self.combo.try_into().unwrap_or(u8::MAX),
            back_to_back: self.back_to_back,
        };
        let forced = (!self.may_hold).then_some(in_play);
        Some(Root { state, outlook: Outlook::new(queue, &self.bag), forced, waiting: self.waiting })
    }
}
