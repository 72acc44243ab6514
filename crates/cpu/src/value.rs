//! What a register holds, and how numbers lie in memory.

use crate::code::Scalar;

/// A whole number, or the bits of a double.
///
/// Turbo C calculates with the 8087, which DOSBox gives the precision of a double. So that is the
/// precision of a `long double` too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value(pub i64);

impl From<f64> for Value {
    #[inline(always)]
    fn from(float: f64) -> Value {
        Value(float.to_bits() as i64)
    }
}

impl Value {
    #[inline(always)]
    pub fn float(self) -> f64 {
        f64::from_bits(self.0 as u64)
    }

    /// Converts a number of the kind `source` to another kind.
    #[inline]
    pub fn convert(self, source: Scalar, kind: Scalar) -> Value {
        if !kind.is_float() {
            return Value(kind.wrap(if source.is_float() { whole(self.float()) } else { self.0 }));
        }
        let float = match source {
            _ if source.is_float() => self.float(),
            Scalar::U64 => self.0 as u64 as f64,
            _ => self.0 as f64,
        };
        if kind == Scalar::F32 { f64::from(float as f32) } else { float }.into()
    }
}

/// Drops the fraction. What does not fit gives the processor's "indefinite" number.
fn whole(float: f64) -> i64 {
    match float {
        -9.2e18..9.2e18 => float as i64,
        0.0..1.8e19 => float as u64 as i64,
        _ => i64::MIN,
    }
}

/// The ten bytes of a `long double`.
fn extended(float: f64) -> [u8; 10] {
    let bits = float.to_bits();
    let (exponent, digits) = match (bits >> 52 & 0x7FF) as u16 {
        0 => (0, 0),
        0x7FF => (0x7FFF, bits << 11 | 1 << 63),
        exponent => (exponent + (16383 - 1023), bits << 11 | 1 << 63),
    };
    let mut bytes = [0; 10];
    bytes[..8].copy_from_slice(&digits.to_le_bytes());
    bytes[8..].copy_from_slice(&(exponent | ((bits >> 63) as u16) << 15).to_le_bytes());
    bytes
}

fn from_extended([digits @ .., low, high]: [u8; 10]) -> f64 {
    let digits = u64::from_le_bytes(digits);
    let size = match i32::from(u16::from_le_bytes([low, high & 0x7F])) {
        0x7FFF if digits << 1 != 0 => f64::NAN,
        exponent => digits as f64 / (1u64 << 63) as f64 * 2f64.powi(exponent - 16383),
    };
    if high & 0x80 == 0 { size } else { -size }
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
        Scalar::F80 => from_extended(*bytes.first_chunk()?).to_bits() as i64,
    };
    Some(Value(whole))
}

/// Writes a number at the start of `bytes`, if there are enough.
#[inline(always)]
pub fn encode(kind: Scalar, value: Value, bytes: &mut [u8]) -> Option<()> {
    match kind {
        Scalar::I8 | Scalar::U8 => *bytes.first_mut()? = value.0 as u8,
        Scalar::I16 | Scalar::U16 => *bytes.first_chunk_mut()? = (value.0 as u16).to_le_bytes(),
        Scalar::I32 | Scalar::U32 => *bytes.first_chunk_mut()? = (value.0 as u32).to_le_bytes(),
        Scalar::I64 | Scalar::U64 | Scalar::F64 => {
            *bytes.first_chunk_mut()? = value.0.to_le_bytes()
        }
        Scalar::F32 => *bytes.first_chunk_mut()? = (value.float() as f32).to_le_bytes(),
        Scalar::F80 => *bytes.first_chunk_mut()? = extended(value.float()),
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_double_has_the_bytes_of_the_8087() {
        assert_eq!(extended(-1.5), *b"\0\0\0\0\0\0\0\xC0\xFF\xBF");
        for float in [0.0, 0.1, -1e300, 3e-300, f64::INFINITY] {
            assert_eq!(from_extended(extended(float)), float);
        }
    }
}
