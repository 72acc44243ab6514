//! The vector operations in AVX2.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::{Lanes, Vector};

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
        and = _mm256_and_si256;
        min_u16 = _mm256_min_epu16;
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
    fn high_bytes(self, words: Vector) -> Vector {
        // SAFETY: `self` proves AVX2, and both types are 32 plain bytes.
        unsafe {
            transmute::<__m256i, Vector>(_mm256_srli_epi16::<8>(transmute::<Vector, __m256i>(
                words,
            )))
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
