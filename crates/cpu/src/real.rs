//! The 8087's numbers, whose 64 bits of precision are held as the sum of two doubles.
//!
//! The precision shows: a coordinate such as `i * 0.1 * 30` lies just under or over a whole number.

use std::cmp::Ordering;

use crate::code::{Arithmetic, Scalar};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Real {
    /// The nearest double, and what it lacks.
    pub high: f64,
    pub low: f64,
}

impl From<f64> for Real {
    fn from(high: f64) -> Real {
        Real { high, low: 0.0 }
    }
}

fn exact_sum(a: f64, b: f64) -> Real {
    let high = a + b;
    if !high.is_finite() {
        return high.into();
    }
    let part = high - a;
    Real { high, low: (a - (high - part)) + (b - part) }
}

fn exact_product(a: f64, b: f64) -> Real {
    let halves = |x: f64| {
        let scaled = x * 134_217_729.0;
        let top = scaled - (scaled - x);
        (top, x - top)
    };
    let (high, (a1, a2), (b1, b2)) = (a * b, halves(a), halves(b));
    let low = ((a1 * b1 - high) + a1 * b2 + a2 * b1) + a2 * b2;
    Real { high, low: if low.is_finite() { low } else { 0.0 } }
}

impl Real {
    pub fn from_whole(value: i64, kind: Scalar) -> Real {
        if value.unsigned_abs() < 1 << 53 && (value >= 0 || kind != Scalar::U64) {
            return (value as f64).into();
        }
        let top = if kind == Scalar::U64 { (value as u64 >> 32) as i64 } else { value >> 32 };
        exact_sum(top as f64 * 4_294_967_296.0, (value & 0xFFFF_FFFF) as f64)
    }

    /// Drops the fraction. What does not fit gives the processor's "indefinite" number.
    pub fn to_whole(self) -> i64 {
        if self.high.is_nan() || self.high.abs() >= 9.223_372_036_854_776e18 {
            return if (0.0..1.8e19).contains(&self.high) { self.high as u64 as i64 } else { i64::MIN };
        }
        let whole = self.high as i64;
        if self.low == 0.0 || whole as f64 != self.high {
            return whole;
        }
        whole + if whole > 0 { self.low.floor() } else { self.low.ceil() } as i64
    }

    pub fn negated(self) -> Real {
        Real { high: -self.high, low: -self.low }
    }

    fn with(self, more: f64) -> Real {
        let rest = self.low + more;
        if rest == 0.0 || !rest.is_finite() { self.high.into() } else { exact_sum(self.high, rest) }
    }

    fn plus(self, other: Real) -> Real {
        exact_sum(self.high, other.high).with(self.low + other.low)
    }

    fn times(self, other: Real) -> Real {
        exact_product(self.high, other.high).with(self.high * other.low + self.low * other.high)
    }

    fn over(self, other: Real) -> Real {
        let first = Real::from(self.high / other.high);
        first.with(self.plus(other.times(first).negated()).high / other.high)
    }

    /// Rounds to the precision of a kind of float.
    pub fn rounded(self, kind: Scalar) -> Real {
        match kind {
            Scalar::F32 => f64::from(self.high as f32).into(),
            Scalar::F80 if self.low != 0.0 => {
                let mut power = f64::from_bits(self.high.to_bits() & 0x7FF << 52);
                if power == self.high.abs() && (self.low < 0.0) != (self.high < 0.0) {
                    power /= 2.0;
                }
                // Adding this pushes the bits after the 64th out of a double.
                let shift = power * (1.5 / 2048.0);
                exact_sum(self.high, (self.low + shift) - shift)
            }
            _ => self.high.into(),
        }
    }

    #[inline]
    pub fn apply(self, op: Arithmetic, kind: Scalar, other: Real) -> Real {
        let result = match (op, kind) {
            (Arithmetic::Add, Scalar::F80) => self.plus(other),
            (Arithmetic::Subtract, Scalar::F80) => self.plus(other.negated()),
            (Arithmetic::Multiply, Scalar::F80) => self.times(other),
            (_, Scalar::F80) => self.over(other),
            (Arithmetic::Add, _) => (self.high + other.high).into(),
            (Arithmetic::Subtract, _) => (self.high - other.high).into(),
            (Arithmetic::Multiply, _) => (self.high * other.high).into(),
            _ => (self.high / other.high).into(),
        };
        result.rounded(kind)
    }

    pub fn compare(self, other: Real) -> Option<Ordering> {
        (self.high, self.low).partial_cmp(&(other.high, other.low))
    }

    pub fn square_root(x: f64) -> Real {
        let root = x.sqrt();
        let rest = Real::from(x).plus(exact_product(root, root).negated());
        Real::from(root).with(rest.high / (2.0 * root)).rounded(Scalar::F80)
    }

    /// The sine of `x` plus some quarter turns.
    pub fn sine(x: f64, quarters: i64) -> Real {
        const QUARTER: Real =
            Real { high: std::f64::consts::FRAC_PI_2, low: 6.123_233_995_736_766e-17 };
        if x.is_nan() || x.abs() > 1e9 {
            return if quarters == 0 { x.sin() } else { x.cos() }.into();
        }
        let turns = (x / QUARTER.high).round();
        let angle = Real::from(x).plus(QUARTER.times((-turns).into()));
        let quarter = (turns as i64 + quarters) & 3;
        let square = angle.times(angle).negated();
        let (mut term, mut power) = if quarter % 2 == 0 { (angle, 1.0) } else { (1.0.into(), 0.0) };
        let mut sum = term;
        while term.high.abs() > 1e-22 * sum.high.abs() {
            term = term.times(square).over(((power + 1.0) * (power + 2.0)).into());
            sum = sum.plus(term);
            power += 2.0;
        }
        if quarter < 2 { sum } else { sum.negated() }.rounded(Scalar::F80)
    }

    /// The ten bytes of a `long double`.
    pub fn to_bytes(self) -> [u8; 10] {
        let bits = self.high.to_bits();
        let mut exponent = (bits >> 52 & 0x7FF) as i32;
        let mut digits = u128::from(bits << 11 | 1 << 63);
        if exponent == 0 {
            digits = 0;
        } else if exponent == 0x7FF {
            exponent = 0x7FFF;
        } else {
            let power = f64::from_bits(bits & 0xFFF << 52);
            let halves = (self.low / power * 2f64.powi(64)) as i128;
            digits = (2 * digits).wrapping_add_signed(halves);
            let carry = (digits >> 64) as i32;
            digits >>= carry;
            exponent += 16383 - 1024 + carry;
        }
        (digits | (exponent as u128) << 64 | u128::from(bits >> 63) << 79).to_le_bytes()[..10]
            .try_into()
            .expect("ten bytes")
    }

    pub fn from_bytes(bytes: [u8; 10]) -> Real {
        let [digits @ .., low, high] = bytes;
        let digits = i64::from_le_bytes(digits);
        let size = match i32::from(u16::from_le_bytes([low, high & 0x7F])) {
            0x7FFF if digits << 1 != 0 => f64::NAN.into(),
            exponent => {
                let fraction = Real::from_whole(digits, Scalar::U64).times(2f64.powi(-63).into());
                fraction.times(2f64.powi(exponent - 16383).into())
            }
        };
        if high & 0x80 == 0 { size } else { size.negated() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_third_has_the_bits_of_the_8087() {
        let third = Real::from(1.0).apply(Arithmetic::Divide, Scalar::F80, 3.0.into());
        assert_eq!(third.to_bytes(), *b"\xAB\xAA\xAA\xAA\xAA\xAA\xAA\xAA\xFD\x3F");
        assert_eq!(Real::from_bytes(third.to_bytes()), third);
    }

    #[test]
    fn a_sine_just_under_one_stays_under_it() {
        let sine = Real::sine(1.570_796_325, 0);
        assert_eq!((sine.high, sine.to_whole()), (1.0, 0));
        assert_eq!(Real::from_bytes(sine.to_bytes()), sine);
    }
}
