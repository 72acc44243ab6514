//! The blocks of `malloc` and `new`. Their records are kept outside the program's memory, so no
//! overrun can spoil them.

use std::collections::BTreeMap;

use fangkuai_cpu::{BASE, GUARD, Memory};

pub const MOST_HEAP: u32 = 256 << 20;
/// At least this many guard bytes follow each block.
const GUARD_BYTES: u32 = 8;

#[derive(Default)]
pub struct Heap {
    /// The size that was asked for, by address.
    blocks: BTreeMap<u32, u32>,
    /// The addresses of freed blocks, by their room.
    freed: BTreeMap<u32, Vec<u32>>,
    /// The bytes that have been handed out at some time.
    pub used: u32,
}

/// Sizes are rounded up in steps that grow with them, so that freed blocks are often used again.
fn room(size: u32) -> u32 {
    (size + GUARD_BYTES).next_multiple_of((size.next_power_of_two() / 8).max(16))
}

impl Heap {
    /// A block of zeros, unless the limit is reached.
    pub fn allocate(&mut self, memory: &mut Memory, size: u32) -> Option<u32> {
        let room = room(Some(size).filter(|&size| size <= MOST_HEAP)?);
        let address = match self.freed.get_mut(&room).and_then(Vec::pop) {
            Some(address) => address,
            None if self.used + room > MOST_HEAP => return None,
            None => {
                self.used += room;
                memory.heap_start + self.used - room
            }
        };
        // A segment's worth of room follows, for a program that overruns its last block.
        let end = (memory.heap_start + self.used - BASE) as usize + 0x10000;
        if memory.bytes.len() < end {
            memory.bytes.resize(end, 0);
        }
        let (block, guard) = memory.from_mut(address)[..room as usize].split_at_mut(size as usize);
        block.fill(0);
        // A text that lacks its end finds one straight after its block.
        guard.fill(GUARD);
        guard[GUARD_BYTES as usize - 1] = 0;
        self.blocks.insert(address, size);
        Some(address)
    }

    /// Returns false if no block starts there. The block keeps its bytes, as old programs expect.
    pub fn free(&mut self, address: u32) -> bool {
        let Some(size) = self.blocks.remove(&address) else { return false };
        self.freed.entry(room(size)).or_default().push(address);
        true
    }

    /// The address and size of the block whose room an address is in.
    pub fn around(&self, address: u32) -> Option<(u32, u32)> {
        let (&start, &size) = self.blocks.range(..=address).next_back()?;
        (address - start < room(size)).then_some((start, size))
    }
}
