//! The vector operations in registers of 16 bytes, one for each colour: NEON and wasm's SIMD128.

use std::mem::transmute;

use super::vector::{Lanes, Vector};

#[derive(Clone, Copy)]
pub struct Halves;

/// Works out an expression for each half of two vectors.
macro_rules! by_halves {
    ($first:expr, $second:expr, |$a:ident, $b:ident| $work:expr) => {{
        // SAFETY: this module is built only for targets that have the instructions, and every
        // register is 16 plain bytes, whose type is the one that its instruction takes or gives.
        #[allow(clippy::missing_transmute_annotations)]
        unsafe {
            let halves = |$a, $b| $work;
            let ([a0, a1], [b0, b1]): ([_; 2], [_; 2]) = (transmute($first), transmute($second));
            transmute::<_, Vector>([halves(a0, b0), halves(a1, b1)])
        }
    }};
}

/// Implements [`Lanes`] from what each operation does to one half.
macro_rules! operations {
    (
        $($method:ident = $work:expr;)*
        @high_bytes = $high_bytes:expr;
        @products = $products:expr;
        @add_i32 = $add_i32:expr;
        @zip = [$low:expr, $high:expr];
    ) => {
        impl Lanes for Halves {
            $(
                #[inline(always)]
                fn $method(self, a: Vector, b: Vector) -> Vector {
                    by_halves!(a, b, |a, b| $work(a, b))
                }
            )*

            #[inline(always)]
            fn join(self, black: &[u8; 16], white: &[u8; 16]) -> Vector {
                // SAFETY: both types are 32 plain bytes.
                unsafe { transmute::<[[u8; 16]; 2], Vector>([*black, *white]) }
            }

            #[inline(always)]
            fn high_bytes(self, words: Vector) -> Vector {
                by_halves!(words, Vector::default(), |a, zero| $high_bytes(a, zero))
            }

            #[inline(always)]
            fn add_products(self, sums: Vector, a: Vector, b: Vector) -> Vector {
                let products = by_halves!(a, b, |a, b| $products(a, b));
                by_halves!(sums, products, |a, b| $add_i32(a, b))
            }

            #[inline(always)]
            fn zip(self, a: Vector, b: Vector) -> [Vector; 2] {
                [by_halves!(a, b, |a, b| $low(a, b)), by_halves!(a, b, |a, b| $high(a, b))]
            }
        }
    };
}

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;

#[cfg(target_arch = "aarch64")]
operations! {
    add_i8 = vqaddq_s8;
    add_u8 = vqaddq_u8;
    add_i16 = vqaddq_s16;
    max_i8 = vmaxq_s8;
    and = vandq_u8;
    min_u16 = vminq_u16;
    wrapping_add_i16 = vaddq_s16;
    wrapping_sub_i16 = vsubq_s16;
    scale_i16 = vqrdmulhq_s16;
    dot_pairs = |unsigned: uint16x8_t, signed: int16x8_t| {
        let even = vreinterpretq_s16_u16(vandq_u16(unsigned, vdupq_n_u16(0xff)));
        let odd = vreinterpretq_s16_u16(vshrq_n_u16::<8>(unsigned));
        vqaddq_s16(
            vmulq_s16(even, vshrq_n_s16::<8>(vshlq_n_s16::<8>(signed))),
            vmulq_s16(odd, vshrq_n_s16::<8>(signed)),
        )
    };
    narrow_i8 = |low, high| vqmovn_high_s16(vqmovn_s16(low), high);
    @high_bytes = vtrn2q_u8;
    @products = |a: int16x8_t, b: int16x8_t| {
        vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))
    };
    @add_i32 = vaddq_s32;
    @zip = [vzip1q_u8, vzip2q_u8];
}

#[cfg(target_arch = "wasm32")]
use std::arch::wasm32::*;

#[cfg(target_arch = "wasm32")]
operations! {
    add_i8 = i8x16_add_sat;
    add_u8 = u8x16_add_sat;
    add_i16 = i16x8_add_sat;
    max_i8 = i8x16_max;
    and = v128_and;
    min_u16 = u16x8_min;
    wrapping_add_i16 = i16x8_add;
    wrapping_sub_i16 = i16x8_sub;
    scale_i16 = i16x8_q15mulr_sat;
    dot_pairs = |unsigned: v128, signed: v128| {
        i16x8_add_sat(
            i16x8_mul(v128_and(unsigned, u16x8_splat(0xff)), i16x8_shr(i16x8_shl(signed, 8), 8)),
            i16x8_mul(u16x8_shr(unsigned, 8), i16x8_shr(signed, 8)),
        )
    };
    narrow_i8 = i8x16_narrow_i16x8;
    @high_bytes = |words, _: v128| u16x8_shr(words, 8);
    @products = i32x4_dot_i16x8;
    @add_i32 = i32x4_add;
    @zip = [
        i8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>,
        i8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>
    ];
}
