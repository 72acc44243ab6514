//! The vector operations that the network is made of, in plain Rust and in AVX2.

use std::array::from_fn;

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

/// A way to compute with vectors. Every way gives the same numbers.
pub trait Lanes: Copy {
    fn join(self, black: &[u8; 16], white: &[u8; 16]) -> Vector;
    /// Saturating, like the next two.
    fn add_i8(self, a: Vector, b: Vector) -> Vector;
    fn add_u8(self, a: Vector, b: Vector) -> Vector;
    fn add_i16(self, a: Vector, b: Vector) -> Vector;
    fn max_i8(self, a: Vector, b: Vector) -> Vector;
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
    /// Words in the order of [`Lanes::zip`] as bytes, saturating.
    fn narrow_i8(self, low: Vector, high: Vector) -> Vector;
}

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

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Lanes, Vector};

    /// Proof that this processor has AVX2, and the bit instructions that came with it.
    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Avx2> {
            let bits = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
            (bits && is_x86_feature_detected!("avx2")).then_some(Avx2(()))
        }
    }

    macro_rules! instruction {
        ($name:ident($a:expr, $b:expr)) => {
            // SAFETY: only used in methods of `Avx2`, and both types are 32 plain bytes.
            unsafe {
                let (a, b) = (transmute::<Vector, __m256i>($a), transmute::<Vector, __m256i>($b));
                transmute::<__m256i, Vector>($name(a, b))
            }
        };
    }

    macro_rules! methods {
        ($($method:ident = $name:ident;)*) => {$(
            #[inline(always)]
            fn $method(self, a: Vector, b: Vector) -> Vector {
                instruction!($name(a, b))
            }
        )*};
    }

    impl Lanes for Avx2 {
        methods! {
            add_i8 = _mm256_adds_epi8;
            add_u8 = _mm256_adds_epu8;
            add_i16 = _mm256_adds_epi16;
            max_i8 = _mm256_max_epi8;
            wrapping_add_i16 = _mm256_add_epi16;
            wrapping_sub_i16 = _mm256_sub_epi16;
            scale_i16 = _mm256_mulhrs_epi16;
            dot_pairs = _mm256_maddubs_epi16;
            narrow_i8 = _mm256_packs_epi16;
        }

        #[inline(always)]
        fn join(self, black: &[u8; 16], white: &[u8; 16]) -> Vector {
            // SAFETY: `self` proves AVX2, and each pointer is to 16 bytes.
            unsafe {
                let both = _mm256_loadu2_m128i(white.as_ptr().cast(), black.as_ptr().cast());
                transmute::<__m256i, Vector>(both)
            }
        }

        #[inline(always)]
        fn add_products(self, sums: Vector, a: Vector, b: Vector) -> Vector {
            let products = instruction!(_mm256_madd_epi16(a, b));
            instruction!(_mm256_add_epi32(sums, products))
        }

        #[inline(always)]
        fn zip(self, a: Vector, b: Vector) -> [Vector; 2] {
            [instruction!(_mm256_unpacklo_epi8(a, b)), instruction!(_mm256_unpackhi_epi8(a, b))]
        }
    }
}
