//! `printf`'s formats.

use fangkuai_cpu::{Scalar, Value};

use crate::machine::{Machine, Outcome, at};

const WIDEST: usize = 100_000;
const MOST_DIGITS: usize = 1000;
const LONGEST_RESULT: usize = 16 << 20;
/// Below this, a float holds every whole number exactly.
const EXACT_BELOW: f64 = 1e15;

#[derive(Default)]
struct Conversion {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
    longs: usize,
    is_short: bool,
}

/// A number with some digits after the point. Turbo C scales it to a whole number and rounds that,
/// so 0.15 and 0.35 go up, and it knows no more than 17 digits.
fn fixed(size: f64, precision: usize, is_turbo: bool) -> String {
    let scaled = size * 10f64.powi(precision as i32);
    if !is_turbo {
        return format!("{size:.precision$}");
    }
    if scaled < EXACT_BELOW {
        let digits = format!("{:01$}", scaled.round_ties_even() as u64, precision + 1);
        let (whole, fraction) = digits.split_at(digits.len() - precision);
        return if precision == 0 { digits } else { format!("{whole}.{fraction}") };
    }
    let shortest = size.to_string();
    let (whole, fraction) = shortest.split_once('.').unwrap_or((&shortest, ""));
    if precision == 0 || fraction.len() > precision {
        format!("{size:.precision$}")
    } else {
        format!("{whole}.{fraction:0<precision$}")
    }
}

impl Conversion {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match () {
            _ if is_negative => "-",
            _ if self.has(b'+') => "+",
            _ if self.has(b' ') => " ",
            _ => "",
        }
    }

    fn pad(&self, prefix: &str, body: &[u8], may_have_zeros: bool, out: &mut Vec<u8>) {
        let room = self.width.saturating_sub(prefix.len() + body.len());
        let (before, zeros, after) = match () {
            _ if self.has(b'-') => (0, 0, room),
            _ if self.has(b'0') && may_have_zeros => (0, room, 0),
            _ => (room, 0, 0),
        };
        out.extend(
            [
                &b" ".repeat(before),
                prefix.as_bytes(),
                &b"0".repeat(zeros),
                body,
                &b" ".repeat(after),
            ]
            .concat(),
        );
    }

    fn whole(&self, letter: u8, number: i64, is_turbo: bool, out: &mut Vec<u8>) {
        let is_alternative = self.has(b'#') && number != 0;
        let (prefix, digits) = match letter {
            b'd' | b'i' => (self.sign(number < 0), number.unsigned_abs().to_string()),
            b'o' => (if is_alternative { "0" } else { "" }, format!("{number:o}")),
            b'x' => (if is_alternative { "0x" } else { "" }, format!("{number:x}")),
            b'X' => (if is_alternative { "0X" } else { "" }, format!("{number:X}")),
            _ => ("", (number as u64).to_string()),
        };
        let digits = if number == 0 && self.precision == Some(0) { "" } else { &digits };
        // Turbo C counts `0x` among the digits, and every compiler an octal number's `0`.
        let counted =
            if prefix.starts_with('0') && (is_turbo || letter == b'o') { prefix.len() } else { 0 };
        let zeros = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len() + counted));
        self.pad(prefix, (zeros + digits).as_bytes(), self.precision.is_none(), out);
    }

    fn float(&self, letter: u8, number: f64, is_turbo: bool, out: &mut Vec<u8>) {
        let (size, precision) = (number.abs(), self.precision.unwrap_or(6).min(MOST_DIGITS));
        if !size.is_finite() {
            let name = if size.is_nan() { "nan" } else { "inf" };
            let sign = if is_turbo && (number >= 0.0 || size.is_nan()) {
                "+"
            } else {
                self.sign(number < 0.0)
            };
            return self.pad(
                sign,
                if is_turbo { name.to_uppercase() } else { name.into() }.as_bytes(),
                false,
                out,
            );
        }
        let scientific = |precision: usize| {
            let text = format!("{size:.precision$e}");
            let (digits, exponent) = text.split_once('e').unwrap_or_default();
            (digits.to_owned(), exponent.parse::<i32>().unwrap_or(0))
        };
        let (mut digits, exponent) = match letter.to_ascii_lowercase() {
            b'f' => (fixed(size, precision, is_turbo), None),
            b'e' => {
                let (digits, exponent) = scientific(precision);
                (digits, Some(exponent))
            }
            _ => {
                let precision = precision.max(1);
                let (digits, exponent) = scientific(precision - 1);
                let (mut digits, exponent) = match exponent {
                    -4.. if exponent < precision as i32 => {
                        (fixed(size, (precision as i32 - 1 - exponent) as usize, is_turbo), None)
                    }
                    _ => (digits, Some(exponent)),
                };
                if digits.contains('.') && !self.has(b'#') {
                    digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
                }
                (digits, exponent)
            }
        };
        if self.has(b'#') && !digits.contains('.') {
            digits.push('.');
        }
        if let Some(exponent) = exponent {
            digits +=
                &format!("{}{exponent:+03}", if letter.is_ascii_uppercase() { 'E' } else { 'e' });
        }
        // Given a precision, Turbo C fills the width with zeros first, and then adds the sign.
        let sign = self.sign(number.is_sign_negative());
        if is_turbo && self.has(b'0') && !self.has(b'-') && self.precision.is_some() {
            digits.insert_str(0, &"0".repeat(self.width.saturating_sub(digits.len())));
        }
        self.pad(sign, digits.as_bytes(), true, out);
    }
}

/// The arguments for `...`, which lie side by side.
struct Reader<'a> {
    machine: &'a mut Machine,
    address: u32,
}

impl Reader<'_> {
    fn next(&mut self, kind: Scalar) -> Outcome {
        let value = self.machine.load(kind, self.address);
        self.address = self.address.wrapping_add(kind.size());
        value
    }

    fn whole(&mut self, conversion: &Conversion, is_signed: bool) -> Outcome<i64> {
        let kind = match conversion.longs {
            0 => self.machine.int(),
            2.. if !self.machine.is_turbo() => Scalar::I64,
            _ => Scalar::I32,
        };
        let number = self.next(kind)?.0;
        let size = if conversion.is_short { Scalar::I16 } else { kind }.size();
        let unused = i64::BITS - 8 * size;
        Ok(if is_signed {
            number << unused >> unused
        } else {
            ((number as u64) << unused >> unused) as i64
        })
    }

    /// A width or a precision, which a `*` takes from the arguments.
    fn count(&mut self, rest: &mut &[u8]) -> Outcome<i64> {
        if let Some(after) = rest.strip_prefix(b"*") {
            *rest = after;
            return Ok(self.next(self.machine.int())?.0.clamp(-(WIDEST as i64), WIDEST as i64));
        }
        let mut count = 0;
        while let [digit @ b'0'..=b'9', after @ ..] = *rest {
            (count, *rest) = ((10 * count + i64::from(digit - b'0')).min(WIDEST as i64), after);
        }
        Ok(count)
    }

    /// Reads what stands between a `%` and its letter.
    fn conversion(&mut self, rest: &mut &[u8]) -> Outcome<Conversion> {
        let mut own = Conversion::default();
        while let [flag @ (b'-' | b'+' | b' ' | b'#' | b'0'), after @ ..] = *rest {
            own.flags.push(*flag);
            *rest = after;
        }
        let width = self.count(rest)?;
        own.width = width.unsigned_abs() as usize;
        if width < 0 {
            own.flags.push(b'-');
        }
        if let Some(after) = rest.strip_prefix(b".") {
            *rest = after;
            own.precision = self.count(rest)?.try_into().ok();
        }
        if let Some(after) = rest.strip_prefix(b"I64") {
            (own.longs, *rest) = (2, after);
        }
        while let [size @ (b'h' | b'l' | b'L' | b'F' | b'N' | b'z'), after @ ..] = *rest {
            own.longs += usize::from(*size == b'l') + 2 * usize::from(*size == b'L');
            own.is_short |= *size == b'h';
            *rest = after;
        }
        Ok(own)
    }
}

pub fn format(machine: &mut Machine, format: u32, arguments: u32) -> Outcome<Vec<u8>> {
    let (format, is_turbo, int) = (machine.read_text(format)?, machine.is_turbo(), machine.int());
    let (mut reader, mut rest, mut out) =
        (Reader { machine, address: arguments }, &format[..], Vec::new());
    while let Some(&byte) = rest.split_off_first().filter(|_| out.len() < LONGEST_RESULT) {
        if byte != b'%' {
            out.push(byte);
            continue;
        }
        let start = rest;
        let own = reader.conversion(&mut rest)?;
        match rest.split_off_first().copied().unwrap_or(0) {
            b'%' => out.push(b'%'),
            b'c' => own.pad("", &[reader.next(int)?.0 as u8], false, &mut out),
            b's' => {
                let address = at(reader.next(Scalar::U32)?);
                let text = if address == 0 {
                    b"(null)".into()
                } else {
                    reader.machine.read_text(address)?
                };
                own.pad(
                    "",
                    &text[..text.len().min(own.precision.unwrap_or(usize::MAX))],
                    false,
                    &mut out,
                );
            }
            b'p' => {
                let address = at(reader.next(Scalar::U32)?);
                let text = if is_turbo {
                    format!("{:04X}:{:04X}", address >> 16, address & 0xFFFF)
                } else {
                    format!("{address:08X}")
                };
                own.pad("", text.as_bytes(), false, &mut out);
            }
            b'n' => {
                let address = at(reader.next(Scalar::U32)?);
                reader.machine.store(int, address, Value(out.len() as i64))?;
            }
            letter @ (b'd' | b'i' | b'u' | b'o' | b'x' | b'X') => {
                let number = reader.whole(&own, matches!(letter, b'd' | b'i'))?;
                own.whole(letter, number, is_turbo, &mut out);
            }
            letter @ (b'f' | b'e' | b'E' | b'g' | b'G') => {
                let number = reader.next(if own.longs > 1 { Scalar::F80 } else { Scalar::F64 })?;
                own.float(letter, number.float(), is_turbo, &mut out);
            }
            // Turbo C gives up on a format that it does not know, and prints the rest as it is.
            _ if is_turbo => {
                out.extend([b"%", start].concat());
                break;
            }
            _ => out.extend(&start[..start.len() - rest.len()]),
        }
    }
    reader.machine.cpu.fuel -= 200 + 30 * out.len() as i64;
    Ok(out)
}
