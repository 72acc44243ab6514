//! Checking the formats of `printf` and `scanf`, and the texts that the library writes.

use fangkuai_cpu::Scalar;

use super::slips::has_effects;
use super::state::{Checker, Routine};
use crate::diagnostic::{Place, Result};
use crate::tree::{Expr, Node};
use crate::types::{Kind, Type, Whole};

/// One conversion of a format, such as `%5ld`.
struct Conversion {
    written: String,
    letter: char,
    longs: usize,
    is_short: bool,
}

/// The conversions that take an argument. A `*` in `printf` is one of its own.
fn conversions(format: &[u8], is_scan: bool) -> Vec<Conversion> {
    let (mut all, mut rest) = (Vec::new(), format);
    while let Some(start) = rest.iter().position(|&byte| byte == b'%') {
        rest = &rest[start + 1..];
        let length =
            rest.iter().take_while(|byte| b"-+ #.*0123456789hlLFNz".contains(byte)).count();
        let Some(&letter) = rest.get(length).filter(|&&letter| letter != 0) else { break };
        let (flags, letter) = (String::from_utf8_lossy(&rest[..length]), char::from(letter));
        rest = &rest[length + 1..];
        let stars = flags.matches('*').count();
        if !is_scan {
            all.extend((0..stars).map(|_| Conversion {
                written: "*".into(),
                letter: 'd',
                longs: 0,
                is_short: false,
            }));
        }
        if letter != '%' && !(is_scan && stars > 0) {
            let longs = flags.matches('l').count() + 2 * flags.matches('L').count();
            all.push(Conversion {
                written: format!("%{flags}{letter}"),
                letter,
                longs,
                is_short: flags.contains('h'),
            });
        }
    }
    all
}

impl Checker<'_> {
    /// Checks the formats of `printf` and `scanf`. Returns the steps that check, after the call,
    /// that no text has overrun its array.
    pub fn check_library_call(
        &mut self,
        routine: &Routine,
        arguments: &mut [Expr],
        place: Place,
    ) -> Result<Vec<Expr>> {
        let name = &*routine.name;
        let mut written = match name {
            "strcpy" | "strcat" | "gets" | "sprintf" | "operator>>" => vec![0],
            "itoa" | "ltoa" => vec![1],
            _ => Vec::new(),
        };
        let (first, is_scan) = (routine.signature.parameters.len(), name.ends_with("scanf"));
        let format = arguments.get(first.wrapping_sub(1)).and_then(|format| self.literal(format));
        if let Some(format) = format
            .filter(|_| routine.signature.is_variadic && (is_scan || name.ends_with("printf")))
        {
            let all = conversions(format, is_scan);
            let (wanted, given) = (all.len(), arguments.len() - first);
            if wanted != given {
                self.warn(
                    place,
                    text!(
                        "the format of `{name}` is for {wanted} values, but {given} follow it",
                        "`{name}` 的格式需要 {wanted} 个值，但后面有 {given} 个"
                    ),
                );
            }
            for (index, conversion) in (first..arguments.len()).zip(&all) {
                self.check_conversion(conversion, &mut arguments[index], is_scan, place)?;
                if is_scan && matches!(conversion.letter, 's' | '[') {
                    written.push(index);
                }
            }
        }
        let mut checks = Vec::new();
        for argument in written.into_iter().filter_map(|index| arguments.get(index)) {
            let array = match &argument.node {
                Node::Address(array) => array,
                _ => argument,
            };
            if let Some((element, Some(length @ 2..))) = array.ty.array()
                && element.is_character()
                && !has_effects(array)
            {
                checks.push(self.call_library(
                    "__check_text",
                    vec![array.clone(), Expr::long(length.into())],
                    place,
                )?);
            }
        }
        Ok(checks)
    }

    fn format_for(&self, ty: &Type, is_scan: bool) -> &'static str {
        match *ty.kind {
            _ if ty.is_character() => "%c",
            Kind::Float(Scalar::F80) => "%Lf",
            Kind::Float(Scalar::F64) if is_scan => "%lf",
            Kind::Float(_) => "%f",
            Kind::Whole(Whole::Short | Whole::UnsignedShort) if is_scan => "%hd",
            Kind::Whole(Whole::Long | Whole::UnsignedLong) => "%ld",
            Kind::Whole(Whole::LongLong | Whole::UnsignedLongLong) => "%lld",
            _ if ty.pointee().is_some_and(Type::is_character) => "%s",
            _ if ty.pointee().is_some() => "%p",
            _ => "%d",
        }
    }

    fn check_conversion(
        &mut self,
        conversion: &Conversion,
        argument: &mut Expr,
        is_scan: bool,
        place: Place,
    ) -> Result<()> {
        let Conversion { written, letter, longs, is_short } = conversion;
        let mut ty = argument.ty.decayed();
        if is_scan {
            let Some(target) = ty.pointee() else {
                self.warn(
                    place,
                    text!(
                        "`scanf` needs an address for `{written}`; put `&` before the variable",
                        "`scanf` 的 `{written}` 需要地址；请在变量前面加上 `&`"
                    ),
                );
                return Ok(());
            };
            ty = target.innermost().clone();
        } else if ty.pointee().is_some() && "duxX".contains(*letter) && *longs == 0 {
            // Programs for the small model print an address as an `int`.
            *argument = self.cast(argument.clone(), &Whole::Unsigned.into(), place)?;
            if *letter != 'd' {
                return Ok(());
            }
        }
        let size = self.types.size(&if is_scan { ty.clone() } else { self.promoted(&ty) });
        let (whole, float) = match longs {
            0 if is_scan && *is_short => (Whole::Short, Scalar::F32),
            0 => (Whole::Int, Scalar::F32),
            1 => (Whole::Long, Scalar::F64),
            _ if self.types.is_turbo => (Whole::Long, Scalar::F80),
            _ => (Whole::LongLong, Scalar::F80),
        };
        let fits = match letter {
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => {
                ty.is_whole() && size == self.types.size(&whole.into())
            }
            'f' | 'e' | 'g' | 'E' | 'G' if is_scan => ty.is_float() && size == float.size(),
            'f' | 'e' | 'g' | 'E' | 'G' => {
                ty.is_float() && (size == Scalar::F80.size()) == (*longs == 2)
            }
            'c' | 's' | '[' if is_scan => ty.is_character(),
            'c' => ty.is_whole(),
            's' => ty.pointee().is_some(),
            _ => true,
        };
        if !fits {
            let (shown, better) = (self.types.name(&ty), self.format_for(&ty, is_scan));
            self.warn(
                place,
                text!(
                    "`{written}` is the wrong format for `{shown}`, which takes `{better}`",
                    "`{shown}` 不能用格式 `{written}`，应该用 `{better}`"
                ),
            );
        }
        Ok(())
    }
}
