//! What a game declares and implements to be played in a room.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use fangkuai_kit::{Action, ArcadeGame, Controls, DecisionKind, Mode, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A seat's own field plays so many ticks, and its player has seen so many attacks on it.
pub const RUN: DecisionKind<2> = DecisionKind::new("run");
/// A seat's player has left, or has been away too long. Only the server writes this. A match must
/// end when all its people have left.
pub const LEAVE: DecisionKind<0> = DecisionKind::new("leave");

/// A mode that can be played in a room.
pub struct RoomMode {
    /// The mode of its replays. The host sets its flags and choices, and the room adds a
    /// [`Lineup`] to its setup, as the field `lineup`.
    pub mode: &'static Mode,
    /// The game's other modes that `--mode` may name for it.
    pub stands_for: &'static [&'static str],
    /// How many play, computers included.
    pub seats: RangeInclusive<usize>,
    /// The fields of the setup that each player brings, as [`Sitter::own`].
    pub personal: &'static [&'static str],
    /// Whether the server stores its rooms, so that they outlast a restart.
    pub is_stored: bool,
    /// The seat for which an action is done, if it is of a kind that a person may send.
    pub seat_of: fn(Action) -> Option<Seat>,
    /// Starts a match from a setup that may be anything.
    pub open: fn(Value, u64) -> Result<Box<dyn Match>>,
}

pub type RoomModes = &'static [&'static RoomMode];

impl RoomMode {
    pub(crate) fn start(
        &self,
        setup: &Value,
        lineup: &Lineup,
        seed: u64,
    ) -> Result<Box<dyn Match>> {
        ensure!(setup.is_object(), "a setup is an object");
        (self.open)(lineup.written_into(setup), seed)
    }
}

/// Who plays a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    pub seats: Vec<Sitter>,
    /// The seat of the player who sees this copy. It may change the picture and the sounds only.
    pub viewer: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sitter {
    /// Empty for a computer.
    pub name: String,
    pub computer: bool,
    /// Whatever this player sent. A game uses its defaults where that makes no sense, so that one
    /// player cannot keep a match from starting.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub own: Value,
}

impl Sitter {
    pub fn computer() -> Sitter {
        Sitter { computer: true, ..Sitter::default() }
    }
}

impl Lineup {
    /// One person, who is the viewer, and so many computers.
    pub fn against_computers(computers: usize) -> Lineup {
        let mut seats = vec![Sitter::default()];
        seats.resize(1 + computers, Sitter::computer());
        Lineup { seats, viewer: Some(0) }
    }

    pub fn check(&self, seats: &RangeInclusive<usize>) -> Result<()> {
        let (least, most) = (seats.start(), seats.end());
        ensure!(seats.contains(&self.seats.len()), "a match has {least} to {most} seats");
        ensure!(self.shown_seat() < self.seats.len(), "the viewer has no seat");
        Ok(())
    }

    /// The viewer's seat or, for someone who watches, the first.
    pub fn shown_seat(&self) -> usize {
        self.viewer.unwrap_or(0).into()
    }

    pub(crate) fn written_into(&self, setup: &Value) -> Value {
        let mut setup = setup.clone();
        setup["lineup"] = json!(self);
        setup
    }
}

/// A round that several machines play. Its computers move and think on the server alone.
pub trait Match: ArcadeGame + Fork {
    /// What a key, a character or a click of this seat's player means, as an action that names
    /// the seat. It is asked of the match as the player sees it.
    fn intent(&self, seat: Seat, action: Action) -> Option<Action> {
        match action {
            Action::Press(button) => Some(Action::Press(button.of(seat))),
            Action::Release(button) => Some(Action::Release(button.of(seat))),
            _ => None,
        }
    }

    /// Each seat's place from 1, once the match is over. Those who draw share a place.
    fn places(&self) -> Vec<usize>;

    /// The fields that a script's `state` line gains for the player in this seat.
    fn own_state(&self, _seat: Seat) -> Value {
        json!({})
    }

    /// Whether the computers' moves are quick and follow from the state alone, so that a client can
    /// work them out before the server sends them.
    fn foresees_computers(&self) -> bool {
        false
    }

    /// While the seat has a field in play that moves by [`RUN`]: how many attacks it has been sent.
    fn attacks_on(&self, _seat: Seat) -> Option<i16> {
        None
    }
}

/// Copies a match. Whatever is `Clone` has this.
pub trait Fork {
    fn fork(&self) -> Box<dyn Match>;
}

impl<M: Match + Clone + 'static> Fork for M {
    fn fork(&self) -> Box<dyn Match> {
        Box::new(self.clone())
    }
}

/// The seat of a press or a release of one of these controls' buttons.
pub fn button_seat(controls: &Controls, action: Action) -> Option<Seat> {
    let (Action::Press(button) | Action::Release(button)) = action else { return None };
    let mut bindings = controls.bindings.iter();
    bindings.any(|binding| binding.button == button.of(Seat::FIRST)).then(|| button.seat())
}

/// The places of those who have these merits, where more is better.
pub fn places<T: Ord>(merits: &[T]) -> Vec<usize> {
    let place = |own| 1 + merits.iter().filter(|&other| other > own).count();
    merits.iter().map(place).collect()
}
