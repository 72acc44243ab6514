//! A program's own memory: its variables, then its stack, then its heap.

use crate::code::Scalar;
use crate::real::Real;

/// The first address. Lower ones, and those far above, are a PC's segments and offsets.
pub const BASE: u32 = 0x1000_0000;
pub const STACK_BYTES: u32 = 16 << 20;
/// The byte that lies between blocks of the heap. Only a store over it needs a closer look.
pub const GUARD: u8 = 0xFD;

/// A register: a whole number or a double's bits, and the rest of a float's precision.
pub type Value = (i64, f64);

impl From<Value> for Real {
    #[inline]
    fn from((bits, low): Value) -> Real {
        Real { high: f64::from_bits(bits as u64), low }
    }
}

impl From<Real> for Value {
    #[inline]
    fn from(real: Real) -> Value {
        (real.high.to_bits() as i64, real.low)
    }
}

/// The number that `bytes` start with, if there are enough.
#[inline(always)]
pub fn decode(kind: Scalar, bytes: &[u8]) -> Option<Value> {
    let whole = match kind {
        Scalar::I8 => (*bytes.first()? as i8).into(),
        Scalar::U8 => (*bytes.first()?).into(),
        Scalar::I16 => i16::from_le_bytes(*bytes.first_chunk()?).into(),
        Scalar::U16 => u16::from_le_bytes(*bytes.first_chunk()?).into(),
        Scalar::I32 => i32::from_le_bytes(*bytes.first_chunk()?).into(),
        Scalar::U32 => u32::from_le_bytes(*bytes.first_chunk()?).into(),
        Scalar::I64 | Scalar::U64 | Scalar::F64 => i64::from_le_bytes(*bytes.first_chunk()?),
        Scalar::F32 => f64::from(f32::from_le_bytes(*bytes.first_chunk()?)).to_bits() as i64,
        Scalar::F80 => return Some(Real::from_bytes(*bytes.first_chunk()?).into()),
    };
    Some((whole, 0.0))
}

/// Writes a number at the start of `bytes`, if there are enough.
#[inline(always)]
pub fn encode(kind: Scalar, value: Value, bytes: &mut [u8]) -> Option<()> {
    match kind {
        Scalar::I8 | Scalar::U8 => *bytes.first_mut()? = value.0 as u8,
        Scalar::I16 | Scalar::U16 => *bytes.first_chunk_mut()? = (value.0 as u16).to_le_bytes(),
        Scalar::I32 | Scalar::U32 => *bytes.first_chunk_mut()? = (value.0 as u32).to_le_bytes(),
        Scalar::I64 | Scalar::U64 | Scalar::F64 => *bytes.first_chunk_mut()? = value.0.to_le_bytes(),
        Scalar::F32 => *bytes.first_chunk_mut()? = (Real::from(value).high as f32).to_le_bytes(),
        Scalar::F80 => *bytes.first_chunk_mut()? = Real::from(value).to_bytes(),
    }
    Some(())
}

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
