//! The stack, the pieces and the figures of a round: all that an undo takes back.

use super::dealer::Dealer;
use super::falling::Falling;
use super::finesse::{Stroke, shortest_way};
use super::score::{Clear, Tally};
use super::stack::{HIDDEN_ROWS, Stack};
use crate::attack::Spin;
use crate::bot::Situation;
use crate::piece::{Kind, Piece};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub stack: Stack,
    pub dealer: Dealer,
    /// `None` once the round is over.
    pub falling: Option<Falling>,
    pub held: Option<Kind>,
    pub may_hold: bool,
    pub tally: Tally,
    /// Every press of a key that plays.
    pub keys: u32,
    /// The presses that have moved or turned the piece in play, or tried to.
    pub steering_keys: u32,
    /// Finesse faults: how many steering keys were pressed beyond the fewest needed.
    pub faults: u32,
    /// The keys that would have done for the last piece, if it took more.
    pub shorter_way: Option<&'static [Stroke]>,
}

impl Position {
    pub fn new(stack: Stack, dealer: Dealer) -> Position {
        let mut position = Position {
            stack,
            dealer,
            falling: None,
            held: None,
            may_hold: true,
            tally: Tally::default(),
            keys: 0,
            steering_keys: 0,
            faults: 0,
            shorter_way: None,
        };
        position.bring_in(None);
        position
    }

    /// An empty field, with the seed's bags.
    pub fn empty(seed: u64) -> Position {
        Position::new(Stack::default(), Dealer::new(&[], seed))
    }

    pub fn piece(&self) -> Option<Piece> {
        self.falling.map(|falling| falling.piece())
    }

    /// Swaps the piece with the held one. Returns whether that was allowed.
    pub fn hold(&mut self) -> bool {
        let Some(piece) = self.piece() else { return false };
        if !self.may_hold {
            return false;
        }
        let kind = self.held.replace(piece.kind);
        self.may_hold = false;
        self.bring_in(kind);
        true
    }

    /// Settles the piece where it is, and lets garbage rise. The next piece comes unless this one
    /// lay above the field, or `raise_garbage` found no room and returned false.
    pub fn lock(
        &mut self,
        level: u32,
        raise_garbage: impl FnOnce(&mut Stack, &Clear) -> bool,
    ) -> Option<Clear> {
        let falling = self.falling.take()?;
        let piece = falling.piece();
        let spin = falling.spin(self.stack.well());
        self.shorter_way = shortest_way(self.stack.well(), piece)
            .filter(|way| spin == Spin::None && way.len() < self.steering_keys as usize);
        if let Some(way) = self.shorter_way {
            self.faults += self.steering_keys - way.len() as u32;
        }
        let lines = self.stack.settle(piece);
        self.may_hold = true;
        let clear = self.tally.add(lines, spin, self.stack.well().is_empty(), level);
        if raise_garbage(&mut self.stack, &clear) && piece.bottom() >= HIDDEN_ROWS {
            self.bring_in(None);
        }
        Some(clear)
    }

    /// What the bot may know, or `None` once the round is over.
    pub fn situation(&self, waiting: u32) -> Option<Situation> {
        Some(Situation {
            rows: Situation::rows_of(self.stack.well()),
            queue: [self.piece()?.kind].into_iter().chain(self.dealer.previews()).collect(),
            hold: self.held,
            may_hold: self.may_hold,
            bag: self.dealer.rest_of_bag(),
            combo: self.tally.streak,
            back_to_back: self.tally.chain > 0,
            waiting,
        })
    }

    /// Puts this kind into play, or else the dealer's next.
    pub fn bring_in(&mut self, kind: Option<Kind>) {
        let kind = kind.unwrap_or_else(|| self.dealer.deal());
        let well = self.stack.well();
        self.falling = Piece::entering(kind, well).map(|piece| Falling::new(piece, well));
        self.steering_keys = 0;
    }
}
