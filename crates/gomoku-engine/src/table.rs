//! The transposition table: what earlier searches found out about positions.
//!
//! Threads share it without locks. A slot is four atomic words, and its check mixes the key with
//! the contents, so a slot that two threads wrote at once belongs to no position.

use std::array::from_fn;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::cells::Cell;
use crate::network::Risks;
use crate::order::Shortlist;

/// An odd number with well-mixed bits: 2⁶⁴ divided by the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Unknown,
    AtMost,
    AtLeast,
    Exact,
}

impl Bound {
    /// Whether a score with this bound is nearer to the true one than an estimate can be.
    pub fn overrules(self, score: i32, estimate: i32) -> bool {
        match self {
            Bound::Unknown => false,
            Bound::AtMost => score <= estimate,
            Bound::AtLeast => score >= estimate,
            Bound::Exact => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The network's opinion.
    pub estimate: i16,
    pub risks: Risks,
    pub score: i16,
    pub depth: i16,
    pub bound: Bound,
    /// Whether the complete search for a win by fours has been made.
    pub fours_searched: bool,
    /// The move to try first, once the moves are ranked.
    pub best: Cell,
    pub shortlist: Shortlist,
}

/// The contents of a slot. The first word holds the check in its low half, and then the depth, the
/// age, and a byte of flags. The second holds four fields of 16 bits, and the rest the shortlist.
#[derive(Clone, Copy)]
struct Words([u64; 4]);

impl Words {
    fn new(key: u64, age: u8, entry: Entry) -> Words {
        let flags = entry.bound as u16 | u16::from(entry.fours_searched) << 2;
        let risks = u16::from_le_bytes([entry.risks.rise as u8, entry.risks.fall as u8]);
        let [low, high] = entry.shortlist.to_fields();
        let fields = [
            [0, 0, entry.depth as u16, u16::from(age) | flags << 8],
            [entry.estimate as u16, risks, entry.score as u16, entry.best.index() as u16],
            low,
            high,
        ];
        let join = |fields: [u16; 4]| (0..4).map(|at| u64::from(fields[at]) << (16 * at)).sum();
        let mut words = Words(fields.map(join));
        words.0[0] |= u64::from(key as u32 ^ words.checksum());
        words
    }

    fn fields(self, word: usize) -> [u16; 4] {
        from_fn(|at| (self.0[word] >> (16 * at)) as u16)
    }

    /// A hash of all but the check.
    fn checksum(self) -> u32 {
        let [first, rest @ ..] = self.0;
        let mix = |sum: u64, word: u64| (sum.rotate_left(32) ^ word).wrapping_mul(MIXER);
        (rest.into_iter().fold(mix(0, first >> 32), mix) >> 32) as u32
    }

    /// Whether the slot is that of a key. The check holds the part that does not choose the bucket.
    fn is_of(self, key: u64) -> bool {
        self.0[0] as u32 ^ self.checksum() == key as u32
    }

    fn depth(self) -> i16 {
        self.fields(0)[2] as i16
    }

    /// The search that wrote it, or 0 if none did.
    fn age(self) -> u8 {
        self.fields(0)[3] as u8
    }

    fn entry(self) -> Entry {
        const BOUNDS: [Bound; 4] = [Bound::Unknown, Bound::AtMost, Bound::AtLeast, Bound::Exact];
        let flags = self.fields(0)[3] >> 8;
        let [estimate, risks, score, best] = self.fields(1);
        Entry {
            estimate: estimate as i16,
            risks: Risks { rise: risks as i8, fall: (risks >> 8) as i8 },
            score: score as i16,
            depth: self.depth(),
            bound: BOUNDS[usize::from(flags & 3)],
            fours_searched: flags & 4 != 0,
            best: Cell::from_index(best.into()),
            shortlist: Shortlist::from_fields([self.fields(2), self.fields(3)]),
        }
    }
}

#[derive(Default)]
struct Slot([AtomicU64; 4]);

impl Slot {
    fn load(&self) -> Words {
        Words(from_fn(|word| self.0[word].load(Ordering::Relaxed)))
    }

    fn store(&self, words: Words) {
        for (to, word) in self.0.iter().zip(words.0) {
            to.store(word, Ordering::Relaxed);
        }
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 2]);

const _: () = assert!(size_of::<Bucket>() == 64);

pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        let count = (bytes / size_of::<Bucket>()).max(1);
        Table { buckets: (0..count).map(|_| Bucket::default()).collect(), age: 1 }
    }

    /// Ages the stored entries, so that the next search's entries replace them first.
    pub fn start_search(&mut self) {
        self.age = self.age.wrapping_add(1).max(1);
    }

    /// Starts to fetch the entry of a key from memory, where the processor can be told to.
    pub fn prefetch(&self, key: u64) {
        let _bucket = std::ptr::from_ref(&self.buckets[self.index(key)]);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction, and it only reads a live bucket.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_bucket.cast());
        }
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let mut slots = self.buckets[self.index(key)].0.iter().map(Slot::load);
        slots.find(|words| words.is_of(key) && words.age() != 0).map(Words::entry)
    }

    pub fn put(&self, key: u64, entry: Entry) {
        // The slot of the same position is replaced first, and otherwise the shallower or older one.
        let worth = |slot: &Slot| {
            let words = slot.load();
            if words.is_of(key) {
                return i32::MIN;
            }
            i32::from(words.depth()) - 200 * i32::from(self.age.wrapping_sub(words.age()))
        };
        let [first, second] = &self.buckets[self.index(key)].0;
        let slot = if worth(first) <= worth(second) { first } else { second };
        slot.store(Words::new(key, self.age, entry));
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::Random;

    use super::*;
    use crate::cells::CELLS;

    fn any_entry(random: &mut Random) -> Entry {
        let bounds = [Bound::Unknown, Bound::AtMost, Bound::AtLeast, Bound::Exact];
        Entry {
            estimate: random.next_u64() as i16,
            risks: Risks { rise: random.next_u64() as i8, fall: random.next_u64() as i8 },
            score: random.next_u64() as i16,
            depth: random.next_u64() as i16,
            bound: bounds[random.below(4)],
            fours_searched: random.below(2) == 0,
            best: Cell::from_index(random.below(CELLS)),
            shortlist: Shortlist::from_fields(from_fn(|_| from_fn(|_| random.next_u64() as u16))),
        }
    }

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let (table, mut random) = (Table::new(1 << 10), Random::new(1));
        for _ in 0..1000 {
            let (key, entry) = (random.next_u64(), any_entry(&mut random));
            table.put(key, entry);
            assert_eq!((table.get(key), table.get(key ^ 1)), (Some(entry), None));
        }
    }

    #[test]
    fn a_slot_that_two_threads_wrote_at_once_is_not_read() {
        let mut random = Random::new(2);
        for _ in 0..1000 {
            let key = random.next_u64();
            let keys = [key, if random.below(2) == 0 { key } else { random.next_u64() }];
            let written = keys.map(|key| Words::new(key, 1, any_entry(&mut random)));
            for writers in 1..15 {
                let torn = Words(from_fn(|word| written[writers >> word & 1].0[word]));
                assert!(!keys.into_iter().any(|key| torn.is_of(key)));
            }
        }
    }
}
