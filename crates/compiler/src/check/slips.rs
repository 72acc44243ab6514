//! Warnings for the slips that beginners make, in programs that still build.

use super::overloads::DOUBTFUL;
use super::state::Checker;
use crate::diagnostic::{Place, Result, error};
use crate::tree::{Expr, Node};
use crate::types::{Kind, Type, Whole};

pub fn has_effects(value: &Expr) -> bool {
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
            Node::Assign(_, value)
                if !has_effects(value) || matches!(value.node, Node::And(..) | Node::Or(..)) =>
            {
                let text = text!(
                    "`=` assigns; to compare, write `==`",
                    "`=` 是赋值；如果是要比较，请写 `==`"
                );
                self.warn(place, text)
            }
            Node::And(a, b) | Node::Or(a, b) => {
                self.warn_of_assignment(a, place);
                self.warn_of_assignment(b, place);
            }
            _ => {}
        }
    }

    pub fn warn_of_no_effect(&mut self, value: &Expr, place: Place) {
        let is_stream_with_comma = |parts: &[Expr]| match parts {
            [first, .., last] => first.ty.class().is_some() && last.is_simple(),
            _ => false,
        };
        let text = match &value.node {
            Node::Sequence(parts) if is_stream_with_comma(parts) => text!(
                "what follows the `,` is not used; a stream needs `>>` or `<<` before each value",
                "`,` 后面的内容没有被用到；流的每个值前面都要有 `>>` 或 `<<`"
            ),
            Node::Compare(fangkuai_cpu::EQUAL, ..) if !has_effects(value) => {
                text!(
                    "`==` only compares; to assign, write `=`",
                    "`==` 只是比较；如果是要赋值，请写 `=`"
                )
            }
            Node::Function(id) => {
                let name = &self.functions[*id].name;
                text!(
                    "this does nothing; to call it, write `{name}()`",
                    "这条语句没有作用；要调用它，请写 `{name}()`"
                )
            }
            _ => return,
        };
        self.warn(place, text);
    }

    /// Slips with `cin` and `cout`, which would compile by some far-fetched conversion.
    pub fn check_stream(&mut self, sign: &str, a: &Expr, b: &Expr, place: Place) -> Result<()> {
        let is_stream = a.ty.class().is_some_and(|class| {
            self.is_library_class(class) && self.classes[class].name.ends_with("stream")
        });
        match (sign, &b.node) {
            _ if !is_stream => {}
            ("<" | ">", _) => self.warn(
                place,
                text!(
                    "`{sign}` compares; a stream takes `{sign}{sign}`",
                    "`{sign}` 是比较；流要用 `{sign}{sign}`"
                ),
            ),
            (">>", &Node::Function(id)) if self.functions[id].name == "endl" => {
                return error(place, text!("`endl` is only for output", "`endl` 只能用于输出"));
            }
            (">>", _) if self.literal(b).is_some() => self.warn(
                place,
                text!(
                    "`>>` reads into a variable; print a prompt with `cout <<`",
                    "`>>` 只能读入变量；提示文字请用 `cout <<` 输出"
                ),
            ),
            _ => {}
        }
        Ok(())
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
}
