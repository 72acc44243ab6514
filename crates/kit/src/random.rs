//! Seeded random numbers that stay the same in every release, as replays need.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Random numbers that are the same for the same seed, in every release.
// `rand` promises this generator's raw output but not its ranges or shuffles, so those are here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The numbers that this seed stands for.
    pub fn new(seed: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, and without, `bound`. The bias is below `bound` in 2⁶⁴.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// One of the items, or `None` if there is none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every stored replay depends on these numbers.
    #[test]
    fn the_stream_its_ranges_and_its_shuffles_never_change() {
        let mut random = Random::new(0);
        assert_eq!(random.next_u64(), 0x5317_5d61_490b_23df);
        assert_eq!([19, 19, 1000, 1].map(|bound| random.below(bound)), [7, 6, 11, 0]);
        let mut bag = *b"TIOLJSZ";
        random.shuffle(&mut bag);
        assert_eq!(&bag, b"LOZIJST");
    }
}
