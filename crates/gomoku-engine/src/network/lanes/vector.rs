//! A vector of 32 bytes, and the operations on it that the network is made of.

use std::array::from_fn;

use crate::rules::Stone;

/// Sixteen channels for black, then sixteen for white.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Vector(pub [u8; 32]);

impl Vector {
    /// The vector read as sixteen numbers of 16 bits.
    #[inline(always)]
    pub fn words(self) -> [i16; 16] {
        from_fn(|i| i16::from_le_bytes([self.0[2 * i], self.0[2 * i + 1]]))
    }

    #[inline(always)]
    pub fn from_words(words: [i16; 16]) -> Vector {
        let mut bytes = [0; 32];
        for (pair, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
            *pair = word.to_le_bytes();
        }
        Vector(bytes)
    }

    /// Turns halves for black and white into ones for `side` and its opponent, or back.
    #[inline(always)]
    pub fn for_side(&self, lanes: impl Lanes, side: Stone) -> Vector {
        let halves = self.0.as_chunks().0;
        lanes.join(&halves[side as usize], &halves[side.other() as usize])
    }

    /// The vector read as eight numbers of 32 bits.
    #[inline(always)]
    pub fn sums(self) -> [i32; 8] {
        from_fn(|i| i32::from_le_bytes(self.0.as_chunks().0[i]))
    }

    #[inline(always)]
    pub fn from_sums(sums: [i32; 8]) -> Vector {
        let mut bytes = [0; 32];
        for (four, sum) in bytes.as_chunks_mut().0.iter_mut().zip(sums) {
            *four = sum.to_le_bytes();
        }
        Vector(bytes)
    }
}

/// A SIMD back end. Every back end gives the same numbers.
pub trait Lanes: Copy {
    fn join(self, black: &[u8; 16], white: &[u8; 16]) -> Vector;
    /// Saturating, like the next two.
    fn add_i8(self, a: Vector, b: Vector) -> Vector;
    fn add_u8(self, a: Vector, b: Vector) -> Vector;
    fn add_i16(self, a: Vector, b: Vector) -> Vector;
    fn max_i8(self, a: Vector, b: Vector) -> Vector;
    fn and(self, a: Vector, b: Vector) -> Vector;
    /// Each word moved down by eight bits.
    fn high_bytes(self, words: Vector) -> Vector;
    fn min_u16(self, a: Vector, b: Vector) -> Vector;
    fn wrapping_add_i16(self, a: Vector, b: Vector) -> Vector;
    fn wrapping_sub_i16(self, a: Vector, b: Vector) -> Vector;
    /// `a * b / 32768`, rounded.
    fn scale_i16(self, a: Vector, b: Vector) -> Vector;
    /// Multiplies unsigned by signed bytes, and adds neighbouring products into words.
    fn dot_pairs(self, unsigned: Vector, signed: Vector) -> Vector;
    /// Multiplies words, and adds neighbouring products to 32-bit sums, wrapping.
    fn add_products(self, sums: Vector, a: Vector, b: Vector) -> Vector;
    /// The bytes of `a` and `b` by turns: channels 0 to 7 of each side, then channels 8 to 15.
    fn zip(self, a: Vector, b: Vector) -> [Vector; 2];
    /// The even channels and the odd ones, as words.
    #[inline(always)]
    fn split(self, bytes: Vector) -> [Vector; 2] {
        [self.and(bytes, Vector::from_words([0xff; 16])), self.high_bytes(bytes)]
    }
    /// Words in the order of [`Lanes::zip`] as bytes, saturating.
    fn narrow_i8(self, low: Vector, high: Vector) -> Vector;
}
