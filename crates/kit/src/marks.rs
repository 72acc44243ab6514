//! How well a round went, as a teacher wants to know it.

use serde::{Deserialize, Serialize};

/// What a round of practice shows of its player, at any moment of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// Whether the round is over, and good enough to count as work that is done.
    pub passed: bool,
    /// In words a minute, if the round has a speed that can be believed.
    pub speed: Option<f64>,
    /// How many of the keys were right, and how many wrong.
    pub hits: u64,
    pub misses: u64,
    /// Whether it was played on a file that somebody brought, and not on the game's own material.
    pub on_own_file: bool,
    /// A word or a key is listed each time that it was missed.
    pub missed_words: Vec<String>,
    pub missed_keys: Vec<char>,
}

impl Marks {
    /// The percent of right keys, once there has been a key.
    pub fn accuracy(&self) -> Option<f64> {
        let keys = self.hits + self.misses;
        (keys > 0).then(|| 100.0 * self.hits as f64 / keys as f64)
    }
}
