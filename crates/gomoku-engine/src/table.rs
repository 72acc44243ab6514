//! The transposition table: what earlier searches found out about positions.

use crate::cells::Cell;
use crate::network::Risks;
use crate::order::Shortlist;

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
#[repr(C, packed)]
pub struct Entry {
    /// The network's opinion.
    pub estimate: i16,
    pub risks: Risks,
    pub score: i16,
    pub depth: i16,
    pub bound: Bound,
    /// The move to try first, once the moves are ranked.
    pub best: Cell,
    pub shortlist: Shortlist,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The part of the key that does not choose the bucket.
    check: u32,
    /// The search that wrote it, or 0 if none did.
    age: u8,
    entry: Entry,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Slot; 2]);

const _: () = assert!(size_of::<Bucket>() == 64);

pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table { buckets: vec![Bucket::default(); (bytes / size_of::<Bucket>()).max(1)], age: 1 }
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
        let slots = &self.buckets[self.index(key)].0;
        slots.iter().find(|slot| slot.check == key as u32 && slot.age != 0).map(|slot| slot.entry)
    }

    pub fn put(&mut self, key: u64, entry: Entry) {
        let (index, age) = (self.index(key), self.age);
        // The slot of the same position is replaced first, and otherwise the shallower or older one.
        let worth = |slot: &Slot| {
            if slot.check == key as u32 {
                return i32::MIN;
            }
            i32::from(slot.entry.depth) - 200 * i32::from(age.wrapping_sub(slot.age))
        };
        if let Some(slot) = self.buckets[index].0.iter_mut().min_by_key(|slot| worth(slot)) {
            *slot = Slot { check: key as u32, age, entry };
        }
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }
}
