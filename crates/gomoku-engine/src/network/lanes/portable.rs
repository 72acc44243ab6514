//! The vector operations in plain Rust, which define what the others must give.

use std::array::from_fn;

use super::vector::{Lanes, Vector};

#[derive(Clone, Copy)]
pub struct Portable;

#[inline(always)]
fn by_bytes(a: Vector, b: Vector, work: impl Fn(u8, u8) -> u8) -> Vector {
    Vector(from_fn(|i| work(a.0[i], b.0[i])))
}

#[inline(always)]
fn by_words(a: Vector, b: Vector, work: impl Fn(i16, i16) -> i16) -> Vector {
    let (a, b) = (a.words(), b.words());
    Vector::from_words(from_fn(|i| work(a[i], b[i])))
}

impl Lanes for Portable {
    #[inline(always)]
    fn join(self, black: &[u8; 16], white: &[u8; 16]) -> Vector {
        Vector(from_fn(|i| if i < 16 { black[i] } else { white[i - 16] }))
    }

    #[inline(always)]
    fn add_i8(self, a: Vector, b: Vector) -> Vector {
        by_bytes(a, b, |a, b| (a as i8).saturating_add(b as i8) as u8)
    }

    #[inline(always)]
    fn add_u8(self, a: Vector, b: Vector) -> Vector {
        by_bytes(a, b, u8::saturating_add)
    }

    #[inline(always)]
    fn add_i16(self, a: Vector, b: Vector) -> Vector {
        by_words(a, b, i16::saturating_add)
    }

    #[inline(always)]
    fn max_i8(self, a: Vector, b: Vector) -> Vector {
        by_bytes(a, b, |a, b| (a as i8).max(b as i8) as u8)
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        by_bytes(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn high_bytes(self, words: Vector) -> Vector {
        Vector::from_words(words.words().map(|word| (word as u16 >> 8) as i16))
    }

    #[inline(always)]
    fn min_u16(self, a: Vector, b: Vector) -> Vector {
        by_words(a, b, |a, b| (a as u16).min(b as u16) as i16)
    }

    #[inline(always)]
    fn wrapping_add_i16(self, a: Vector, b: Vector) -> Vector {
        by_words(a, b, i16::wrapping_add)
    }

    #[inline(always)]
    fn wrapping_sub_i16(self, a: Vector, b: Vector) -> Vector {
        by_words(a, b, i16::wrapping_sub)
    }

    #[inline(always)]
    fn scale_i16(self, a: Vector, b: Vector) -> Vector {
        by_words(a, b, |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16)
    }

    #[inline(always)]
    fn dot_pairs(self, unsigned: Vector, signed: Vector) -> Vector {
        let product = |a: i16, b: i16| (a & 0xff) * i16::from(b as i8);
        by_words(unsigned, signed, |a, b| product(a, b).saturating_add(product(a >> 8, b >> 8)))
    }

    #[inline(always)]
    fn add_products(self, sums: Vector, a: Vector, b: Vector) -> Vector {
        let (sums, a, b) = (sums.sums(), a.words(), b.words());
        let product = |i: usize| i32::from(a[i]) * i32::from(b[i]);
        Vector::from_sums(from_fn(|i| {
            sums[i].wrapping_add(product(2 * i)).wrapping_add(product(2 * i + 1))
        }))
    }

    #[inline(always)]
    fn zip(self, a: Vector, b: Vector) -> [Vector; 2] {
        let mut zipped = [Vector::default(); 2];
        for side in [0, 16] {
            let mut both = [0; 32];
            for i in 0..16 {
                (both[2 * i], both[2 * i + 1]) = (a.0[side + i], b.0[side + i]);
            }
            zipped[0].0[side..side + 16].copy_from_slice(&both[..16]);
            zipped[1].0[side..side + 16].copy_from_slice(&both[16..]);
        }
        zipped
    }

    #[inline(always)]
    fn narrow_i8(self, low: Vector, high: Vector) -> Vector {
        let words = [low.words(), high.words()];
        Vector(from_fn(|i| words[i / 8 % 2][i / 16 * 8 + i % 8].clamp(-128, 127) as u8))
    }
}
