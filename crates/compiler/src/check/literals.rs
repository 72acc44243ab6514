//! Numbers, characters and strings as they are written.

use fangkuai_cpu::Scalar;

use super::state::Checker;
use crate::diagnostic::{Place, Result, error};
use crate::token::{self, Class};
use crate::tree::{Expr, Node};
use crate::types::{Kind, Type, Whole};

fn float(text: &str) -> Option<Expr> {
    let digits = text.trim_end_matches(['f', 'F', 'l', 'L']);
    let value: f64 = digits.parse().ok().filter(|_| digits.contains(['.', 'e', 'E']))?;
    let (value, kind) = match text.chars().last() {
        Some('f' | 'F') => (f64::from(value as f32), Scalar::F32),
        Some('l' | 'L') => (value, Scalar::F80),
        _ => (value, Scalar::F64),
    };
    Some(Node::Float(value).typed(Kind::Float(kind).into()))
}

impl Checker<'_> {
    pub fn character(&mut self) -> Result<Expr> {
        let place = self.place();
        let bytes = token::unquote(&self.advance(), self.encode);
        Ok(match bytes[..] {
            [byte] if self.is_cpp => Node::Whole((byte as i8).into()).typed(Whole::Char.into()),
            [byte] => Expr::int((byte as i8).into()),
            [first, second] if self.types.is_turbo => {
                Expr::int(i16::from_le_bytes([first, second]).into())
            }
            _ => {
                self.warn(
                    place,
                    text!(
                        "single quotes hold one character; a text goes in double quotes",
                        "单引号里只能有一个字符；字符串要用双引号"
                    ),
                );
                let value = bytes.iter().fold(0, |value, &byte| value << 8 | i64::from(byte));
                self.coerce(Expr::long(value), &Type::int())
            }
        })
    }

    /// Strings that stand side by side are one.
    pub fn string(&mut self) -> Expr {
        let mut bytes = Vec::new();
        while self.token().class == Class::String {
            bytes.extend(token::unquote(&self.advance(), self.encode));
        }
        bytes.push(0);
        self.hidden_global(Kind::Array(Whole::Char.into(), Some(bytes.len() as u32)).into(), bytes)
    }

    /// The first type that holds a whole number, of those that its form and suffix allow.
    fn whole_type(&self, value: u64, is_decimal: bool, suffix: &str, place: Place) -> Type {
        use Whole::{Int, Long, LongLong, Unsigned, UnsignedLong, UnsignedLongLong};
        let mut all = vec![Int, Unsigned, Long, UnsignedLong];
        if !self.types.is_turbo || place.is_in_library() {
            all.extend([LongLong, UnsignedLongLong]);
        }
        let is_unsigned = suffix.contains('u');
        let fits = |whole: &&Whole| {
            let kind = self.types.scalar(&(**whole).into());
            let is_allowed =
                if kind.is_signed() { !is_unsigned } else { is_unsigned || !is_decimal };
            let bits = 8 * kind.size() - u32::from(kind.is_signed());
            is_allowed && value <= u64::MAX >> (u64::BITS - bits)
        };
        // Each `l` passes over a signed type and its unsigned twin.
        let found = all.iter().skip(2 * suffix.matches('l').count()).find(fits);
        found.copied().unwrap_or(all[all.len() - 1]).into()
    }

    pub fn number(&mut self) -> Result<Expr> {
        const LONGEST_OCTAL: usize = 5;
        let (place, text) = (self.place(), self.advance());
        if let Some((value, is_decimal, suffix)) = token::whole_number(&text) {
            let ty = self.whole_type(value, is_decimal, &suffix, place);
            return Ok(Node::Whole(self.types.scalar(&ty).wrap(value as i64)).typed(ty));
        }
        if let Some(float) = float(&text) {
            return Ok(float);
        }
        // Turbo C reads the digits 8 and 9 in an octal number without complaint.
        if text.bytes().all(|byte| byte.is_ascii_digit()) && text.len() <= LONGEST_OCTAL {
            return Ok(Expr::int(
                text.bytes().fold(0, |value, digit| 8 * value + i64::from(digit - b'0')),
            ));
        }
        error(
            place,
            text!(
                "`{text}` is not a number, and a name cannot start with a digit",
                "`{text}` 不是数字，而名字不能以数字开头"
            ),
        )
    }
}
