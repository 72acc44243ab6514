//! The order of the pieces: a given queue first, then shuffled bags of all seven.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use fangkuai_kit::Random;

use crate::piece::Kind;

pub const PREVIEWS: usize = 5;
pub const LONGEST_QUEUE: usize = 10_000;

/// Reads letters in either case. Spaces and commas between them do not count.
pub fn parse_queue(text: &str) -> Result<Vec<Kind>> {
    let letters = text.chars().filter(|&c| !c.is_whitespace() && !",，".contains(c));
    let kinds = letters.zip(1..).map(|(letter, place)| {
        ensure!(place <= LONGEST_QUEUE, "longer than the limit of {LONGEST_QUEUE} pieces");
        Kind::from_letter(letter)
            .with_context(|| format!("piece {place} is {letter:?}; the pieces are I J L O S T Z"))
    });
    kinds.collect()
}

pub fn letters(kinds: impl IntoIterator<Item = Kind>) -> String {
    kinds.into_iter().map(Kind::letter).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealer {
    /// Shared, since practice keeps a dealer for every piece that can be undone.
    given: Arc<[Kind]>,
    given_taken: usize,
    /// How many pieces were dealt since the queue was given.
    dealt: usize,
    coming: VecDeque<Kind>,
    random: Random,
}

impl Dealer {
    pub fn new(given: &[Kind], seed: u64) -> Dealer {
        let coming = VecDeque::new();
        let random = Random::new(seed);
        let mut dealer = Dealer { given: given.into(), given_taken: 0, dealt: 0, coming, random };
        dealer.refill();
        dealer
    }

    pub fn deal(&mut self) -> Kind {
        let kind = self.coming.pop_front().expect("the previews are always filled");
        self.dealt += 1;
        self.refill();
        kind
    }

    pub fn previews(&self) -> [Kind; PREVIEWS] {
        std::array::from_fn(|index| self.coming[index])
    }

    /// The given pieces that are still to come, or `None` once a piece has come from a bag.
    pub fn rest_of_given(&self) -> Option<&[Kind]> {
        self.given.get(self.dealt..)
    }

    /// The coming pieces that the player knows: the previews, and all that were given.
    pub fn known(&self) -> Vec<Kind> {
        match self.rest_of_given() {
            Some(given) if given.len() > PREVIEWS => given.to_vec(),
            _ => self.previews().to_vec(),
        }
    }

    /// What is left of the last bag that the previews show a piece of.
    pub fn rest_of_bag(&self) -> Vec<Kind> {
        self.coming.iter().skip(PREVIEWS).copied().collect()
    }

    /// The coming pieces, through the given ones and then `bags` more whole bags.
    pub fn upcoming(&self, bags: usize) -> Vec<Kind> {
        let given = self.given.len() - self.given_taken;
        let count = self.coming.len() + given + bags * Kind::ALL.len();
        let mut dealer = self.clone();
        (0..count).map(|_| dealer.deal()).collect()
    }

    /// Deals these next, and then new bags.
    pub fn start_again(&mut self, given: &[Kind]) {
        self.given = given.into();
        self.given_taken = 0;
        self.dealt = 0;
        self.coming.clear();
        self.refill();
    }

    fn refill(&mut self) {
        while self.coming.len() < PREVIEWS {
            if let Some(&kind) = self.given.get(self.given_taken) {
                self.coming.push_back(kind);
                self.given_taken += 1;
            } else {
                let mut bag = Kind::ALL;
                self.random.shuffle(&mut bag);
                self.coming.extend(bag);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dealt(queue: &str, seed: u64, count: usize) -> String {
        let mut dealer = Dealer::new(&parse_queue(queue).unwrap(), seed);
        (0..count).map(|_| dealer.deal().letter()).collect()
    }

    #[test]
    fn the_bags_begin_where_the_given_queue_ends() {
        assert_eq!(dealt("t, t o\tI，zzs", 3, 21), "TTOIZZS".to_owned() + &dealt("", 3, 14));
    }

    #[test]
    fn a_bad_queue_names_its_cause() {
        let error = |text: &str| parse_queue(text).unwrap_err().to_string();
        assert_eq!(error("T I X"), "piece 3 is 'X'; the pieces are I J L O S T Z");
        assert_eq!(error(&"T".repeat(10_001)), "longer than the limit of 10000 pieces");
    }
}
