//! Warnings for the slips that beginners make, in programs that still build.

use fangkuai_cpu::Scalar;

use super::conversions::DOUBTFUL;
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

fn has_effects(value: &Expr) -> bool {
    match &value.node {
        Node::Deref(a) | Node::Field(a, _) | Node::Address(a) | Node::Convert(a) => has_effects(a),
        Node::Index(a, b, _) | Node::Binary(_, a, b) | Node::Compare(_, a, b) => {
            has_effects(a) || has_effects(b)
        }
        _ => !value.is_simple(),
    }
}

impl Checker<'_> {
    pub fn warn_of_assignment(&mut self, condition: &Expr, place: Place) {
        match &condition.node {
            // `while (*to++ = *from++)` and `while (c = getchar())` are meant.
            Node::Assign(_, value) if !has_effects(value) => self.warn(
                place,
                text!("`=` assigns; to compare, write `==`", "`=` 是赋值；如果是要比较，请写 `==`"),
            ),
            Node::Assign(_, value) if matches!(value.node, Node::And(..) | Node::Or(..)) => self
                .warn(
                    place,
                    text!(
                        "`=` assigns; to compare, write `==`",
                        "`=` 是赋值；如果是要比较，请写 `==`"
                    ),
                ),
            Node::And(a, b) | Node::Or(a, b) => {
                self.warn_of_assignment(a, place);
                self.warn_of_assignment(b, place);
            }
            _ => {}
        }
    }

    pub fn warn_of_no_effect(&mut self, value: &Expr, place: Place) {
        match value.node {
            Node::Sequence(ref parts) if matches!(&parts[..], [first, .., last] if first.ty.class().is_some() && last.is_simple()) => {
                self.warn(place, text!("what follows the `,` is not used; a stream needs `>>` or `<<` before each value", "`,` 后面的内容没有被用到；流的每个值前面都要有 `>>` 或 `<<`"))
            }
            Node::Compare(fangkuai_cpu::EQUAL, ..) if !has_effects(value) => {
                self.warn(place, text!("`==` only compares; to assign, write `=`", "`==` 只是比较；如果是要赋值，请写 `=`"))
            }
            Node::Function(id) => {
                let name = self.functions[id].name.clone();
                self.warn(place, text!("this does nothing; to call it, write `{name}()`", "这条语句没有作用；要调用它，请写 `{name}()`"));
            }
            _ => {}
        }
    }

    pub fn warn_of_operands(&mut self, sign: &str, a: &Expr, b: &Expr, place: Place) {
        if matches!(sign, "==" | "!=") && [a, b].iter().any(|own| self.literal(own).is_some()) {
            self.warn(place, text!(
                "`{sign}` compares the addresses of texts; compare their letters with `strcmp`, and put one character in single quotes",
                "`{sign}` 比较的是字符串的地址；比较内容请用 `strcmp`，单个字符请用单引号"
            ));
        } else if sign == "||"
            && matches!(a.node, Node::Compare(..))
            && b.whole().is_some_and(|b| b > 1)
        {
            self.warn(
                place,
                text!(
                    "this is always true; write `a == 1 || a == 2`, not `a == 1 || 2`",
                    "这个条件永远成立；请写 `a == 1 || a == 2`，而不是 `a == 1 || 2`"
                ),
            );
        } else if matches!(sign, "/" | "%") && b.whole() == Some(0) && a.ty.is_whole() {
            self.warn(place, text!("this divides by zero", "这里除以了零"));
        } else if matches!(sign, "<" | "<=" | ">" | ">=")
            && matches!(a.node, Node::Compare(..))
            && !self.tokens[self.cursor.at - 2].is("(")
        {
            self.warn(
                place,
                text!(
                    "`a < b < c` does not test a range; write `a < b && b < c`",
                    "`a < b < c` 不能判断范围；请写 `a < b && b < c`"
                ),
            );
        }
    }

    pub fn warn_of_conversion(&mut self, value: &Expr, to: &Type, cost: u32, place: Place) {
        let is_int = matches!(*to.kind, Kind::Whole(Whole::Int | Whole::Unsigned));
        if let Some(number) = value
            .whole()
            .filter(|number| self.types.is_turbo && is_int && !(-0x8000..=0xFFFF).contains(number))
        {
            self.warn(
                place,
                text!(
                    "{number} does not fit in Turbo C's `int` of 16 bits; use `long`",
                    "{number} 超出了 Turbo C 的 16 位 `int` 的范围；请用 `long`"
                ),
            );
        }
        let is_mixed = value.ty.decayed().pointee().is_some() != to.pointee().is_some();
        if cost >= DOUBTFUL && is_mixed && value.whole() != Some(0) {
            let (from, to) = (self.types.name(&value.ty.decayed()), self.types.name(to));
            self.warn(
                place,
                text!(
                    "`{to}` is needed here, but this is `{from}`",
                    "这里需要 `{to}`，而这是 `{from}`"
                ),
            );
        }
    }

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
        let int_size = if is_scan && *is_short { 2 } else { self.types.size(&Type::int()) };
        let fits = match letter {
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => {
                ty.is_whole()
                    && size
                        == [int_size, 4, if self.types.is_turbo { 4 } else { 8 }][(*longs).min(2)]
            }
            'f' | 'e' | 'g' | 'E' | 'G' if is_scan => {
                ty.is_float() && size == [4, 8, 10][(*longs).min(2)]
            }
            'f' | 'e' | 'g' | 'E' | 'G' => ty.is_float() && (size == 10) == (*longs == 2),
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
