//! What names one version of a round, and which versions make others needless.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// It can be played on.
    Saved,
    GivenUp,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoundKey {
    /// The round's id in the store.
    pub id: String,
    pub ticks: u32,
    pub stage: Stage,
}

impl RoundKey {
    /// Whether the id can be part of a file's name on any system.
    pub fn is_plain(&self) -> bool {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        (1..=64).contains(&self.id.len()) && self.id.bytes().all(is_plain)
    }

    /// Whether one of these sorted keys has all of this version. Nothing replaces a finished one,
    /// since two computers can each finish the same save.
    pub fn is_covered_by(&self, sorted: &[RoundKey]) -> bool {
        let next = sorted.get(sorted.partition_point(|key| key < self));
        next.is_some_and(|key| key == self || (key.id == self.id && self.stage != Stage::Finished))
    }
}

#[cfg(test)]
mod tests {
    use super::Stage::*;
    use super::*;

    #[test]
    fn a_longer_version_covers_an_unfinished_one_but_no_finished_one() {
        let key = |id: &str, ticks, stage| RoundKey { id: id.to_owned(), ticks, stage };
        let held = [key("a", 50, GivenUp), key("b", 90, Finished)];
        for covered in [key("a", 50, Saved), key("b", 10, GivenUp), key("b", 90, Finished)] {
            assert!(covered.is_covered_by(&held), "{covered:?}");
        }
        for new in [key("a", 51, Saved), key("b", 80, Finished), key("c", 1, Saved)] {
            assert!(!new.is_covered_by(&held), "{new:?}");
        }
    }
}
