//! The SIMD back ends, and which of them a target gets.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod halves;
#[allow(dead_code, reason = "with NEON or SIMD128, only the tests use it")]
mod portable;
mod vector;

#[cfg(target_arch = "x86_64")]
pub use self::avx2::Avx2;
/// The fastest back end that every processor of this target has.
#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
pub use self::halves::Halves as Baseline;
#[cfg(test)]
pub use self::portable::Portable;
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
pub use self::portable::Portable as Baseline;
pub use self::vector::{Lanes, Vector};
