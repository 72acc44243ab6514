//! What practice adds to a round: undo, and the computer's hint.

use std::collections::VecDeque;

use super::piece::Piece;
use super::player;
use super::position::Position;
use crate::kit::{Action, DecisionKind, Seat};

/// The number of the piece, and the facing, column and row of its best place.
pub const ADVICE: DecisionKind<4> = DecisionKind::new("advice");

/// Replays of format 1 hold the place as the digits `FXXYY`.
pub fn numbered_decision(piece_number: u8, digits: u32) -> Option<Action> {
    let [x, y] = [digits / 100, digits].map(|digits| (digits % 100) as i16 - MARGIN);
    Some(ADVICE.by(Seat::FIRST, [piece_number.into(), (digits / 10_000).try_into().ok()?, x, y]))
}

/// How many pieces can be taken back.
pub const UNDOS: usize = 1000;
/// Added to a box's column and row in an action, since a box can reach outside the well.
const MARGIN: i16 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Practice {
    /// The position as each piece came from the dealer. The last is that of the piece in play.
    history: VecDeque<Position>,
    /// Changes whenever another piece is in play, which makes advice on its way stale.
    piece_number: u8,
    advice: Option<Piece>,
    pub shows_hint: bool,
}

impl Practice {
    pub fn new(start: &Position) -> Practice {
        let history = [start.clone()].into();
        Practice { history, piece_number: 0, advice: None, shows_hint: false }
    }

    pub fn note_lock(&mut self, position: &Position) {
        if self.history.len() > UNDOS {
            self.history.pop_front();
        }
        self.history.push_back(position.clone());
        self.change_piece();
    }

    pub fn note_hold(&mut self, position: &Position) {
        // A hold that tops out is a step of its own, so that one undo takes back only that.
        match position.falling {
            Some(_) => self.change_piece(),
            None => self.note_lock(position),
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.len() > 1
    }

    /// The position in which the last locked piece came.
    pub fn undo(&mut self) -> Option<Position> {
        if !self.can_undo() {
            return None;
        }
        self.history.pop_back();
        self.change_piece();
        self.history.back().cloned()
    }

    pub fn toggle_hint(&mut self) {
        self.shows_hint ^= true;
    }

    pub fn hint(&self) -> Option<Piece> {
        self.advice.filter(|_| self.shows_hint)
    }

    /// The computer's place for a piece that has none yet.
    /// It comes unasked, so that the key shows it in the very tick.
    pub fn advise(&self, position: &Position) -> Option<Action> {
        let position = Some(position).filter(|_| self.advice.is_none())?;
        let Piece { facing, x, y, .. } = player::plan(position, false)?.place;
        Some(ADVICE.by(Seat::FIRST, [self.piece_number.into(), facing as i16, x as i16, y as i16]))
    }

    pub fn take_advice(&mut self, [piece_number, facing, x, y]: [i16; 4], position: &Position) {
        let Some(piece) = position.piece().filter(|_| piece_number == i16::from(self.piece_number))
        else {
            return;
        };
        let place = Piece { facing: facing as usize, x: x.into(), y: y.into(), ..piece };
        if place.facing < 4 && position.stack.well().fits(place.cells()) {
            self.advice = Some(place);
        }
    }

    fn change_piece(&mut self) {
        (self.piece_number, self.advice) = (self.piece_number.wrapping_add(1), None);
    }
}
