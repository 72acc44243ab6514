//! The computer player of versus and of practice's hint: a position in, a placement out.
//!
//! [`Thought`] searches a [`Situation`] at full strength, and [`LEVELS`] weaken that search for
//! versus. A [`Placement`] of any piece but the one in play means that hold comes first.

mod board;
mod duel;
mod features;
mod levels;
mod moves;
mod network;
pub mod protocol;
mod search;
mod situation;
mod state;
#[cfg(test)]
mod tests;
pub mod training;

use fangkuai_kit::Random;
pub use levels::{LEVELS, Level, Record, compare_levels};
use network::TUNED;
pub use network::{has_weights, load_weights};
use search::Search;
use serde::{Deserialize, Serialize};
pub use situation::Situation;
use state::SIGHT;

pub use crate::route::Placement;

/// How many positions a hint looks at.
const HINT_NODES: usize = 6000;

/// What versus asks of its computer player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub situation: Situation,
    /// From 1 to the number of [`LEVELS`].
    pub level: u8,
    /// Decides the slips of the low levels.
    pub seed: u64,
}

/// Why an outside bot forfeits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fault {
    Crashed,
    Stalled,
    Cheated,
    Unreadable,
}

/// What a computer player, ours or an outside one, makes of a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Place(Placement),
    ToppedOut,
    Forfeit(Fault),
}

/// A level's move, or `None` if it has none. The same question always gets the same answer.
fn answer(question: &Question) -> Option<Placement> {
    let level = LEVELS[usize::from(question.level).clamp(1, LEVELS.len()) - 1];
    let ranking = level.rank(question.situation.root()?, &mut Random::new(question.seed));
    question.situation.first_legal(ranking.into_iter().map(Placement::from))
}

pub(crate) fn reply(question: &Question) -> Reply {
    match answer(question) {
        Some(placement) => Reply::Place(placement),
        None => Reply::ToppedOut,
    }
}

/// The move of a short search with no slips.
pub(crate) fn hint(situation: &Situation) -> Option<Placement> {
    let mut thought = Thought::new(situation)?;
    thought.go_on(HINT_NODES);
    situation.first_legal(thought.ranking())
}

/// A search at full strength, for a caller that decides how long it goes on.
pub struct Thought {
    search: Search<'static>,
}

impl Thought {
    /// `None` if there is no piece to place.
    pub fn new(situation: &Situation) -> Option<Thought> {
        Some(Thought { search: Search::new(&TUNED, &situation.root()?, SIGHT) })
    }

    /// Looks at about `nodes` more positions. Returns whether any are left.
    pub fn go_on(&mut self, nodes: usize) -> bool {
        self.search.run(self.search.judged() + nodes)
    }

    /// Every move, from the best to the worst so far.
    pub fn ranking(&self) -> Vec<Placement> {
        self.search.ranking().into_iter().map(Placement::from).collect()
    }
}
