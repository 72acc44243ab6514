//! A program's own memory: its variables, then its stack, then its heap.

/// The first address. Lower ones, and those far above, are a PC's segments and offsets.
pub const BASE: u32 = 0x1000_0000;
pub const STACK_BYTES: u32 = 16 << 20;
/// The byte that lies between blocks of the heap. Only a store over it needs a closer look.
pub const GUARD: u8 = 0xFD;

pub struct Memory {
    pub bytes: Vec<u8>,
    /// The stack grows down towards `stack_end`, from a little under `heap_start`.
    pub stack_end: u32,
    pub heap_start: u32,
}

impl Memory {
    /// The variables take `size` bytes, and `data` has the parts that are not zero, by address.
    pub fn new(data: &[(u32, Vec<u8>)], size: u32) -> Memory {
        let stack_end = BASE + size.next_multiple_of(16);
        let heap_start = stack_end + STACK_BYTES;
        let mut bytes = vec![0; (heap_start - BASE) as usize];
        for (address, part) in data {
            bytes[(address - BASE) as usize..][..part.len()].copy_from_slice(part);
        }
        Memory { bytes, stack_end, heap_start }
    }

    /// The bytes from an address to the end of the memory, which are none for another address.
    #[inline(always)]
    pub fn from(&self, address: u32) -> &[u8] {
        self.bytes.get(address.wrapping_sub(BASE) as usize..).unwrap_or_default()
    }

    #[inline(always)]
    pub fn from_mut(&mut self, address: u32) -> &mut [u8] {
        self.bytes.get_mut(address.wrapping_sub(BASE) as usize..).unwrap_or_default()
    }
}
