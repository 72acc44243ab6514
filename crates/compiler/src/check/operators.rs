//! What each operator does with its operands.

use std::rc::Rc;

use fangkuai_cpu::{Arithmetic, EQUAL, GREATER, LESS, Scalar, UNKNOWN_LENGTH};

use super::conversions::UNEQUAL;
use super::overloads::{DOUBTFUL, PROMOTION};
use super::state::{Checker, Routine};
use crate::condition::arithmetic;
use crate::diagnostic::{Place, Result, error};
use crate::tree::{Expr, Node};
use crate::types::{Kind, Type, Whole};

fn comparison(sign: &str) -> Option<u8> {
    Some(match sign {
        "<" => LESS,
        ">" => GREATER,
        "<=" => LESS | EQUAL,
        ">=" => GREATER | EQUAL,
        "==" => EQUAL,
        "!=" => UNEQUAL,
        _ => return None,
    })
}

impl Checker<'_> {
    /// The operator that the program or the library defines for these operands, if there is one.
    pub fn overload(&mut self, sign: &str, operands: &[Expr]) -> Result<Option<Rc<Routine>>> {
        let is_own_type =
            |operand: &Expr| matches!(*operand.ty.kind, Kind::Class(_) | Kind::Enum(_));
        if !self.is_cpp || !operands.iter().any(is_own_type) {
            return Ok(None);
        }
        let name = format!("operator{sign}");
        let methods =
            operands[0].ty.class().map(|class| self.methods(class, &name)).unwrap_or_default();
        let method = self.choose(&methods, Some(&operands[0]), &operands[1..], &[], true)?;
        let has_class = operands.iter().any(|operand| operand.ty.class().is_some());
        let functions = self.free_functions(&name)?;
        let function = self.choose(&functions, None, operands, &[], has_class)?;
        // For enumerations alone, the built-in operator is better than any conversion.
        let most = if has_class { DOUBTFUL } else { PROMOTION };
        let function = function.filter(|&(_, cost)| cost < most);
        let best = method.into_iter().chain(function).min_by_key(|&(_, cost)| cost);
        Ok(best.map(|(routine, _)| routine))
    }

    pub fn call_operator(
        &mut self,
        routine: &Routine,
        mut operands: Vec<Expr>,
        place: Place,
    ) -> Result<Expr> {
        let object = routine.class.is_some().then(|| operands.remove(0));
        self.call_chosen(routine, object, operands, true, place)
    }

    pub fn wrong_operands<T>(&self, sign: &str, types: &[&Type], place: Place) -> Result<T> {
        let names: Vec<_> = types.iter().map(|ty| format!("`{}`", self.types.name(ty))).collect();
        let (english, chinese) = (names.join(" and "), names.join(" 和 "));
        let is_stream = |name: &str| names[0].contains(name);
        error(
            place,
            match sign {
                ">>" if is_stream("ostream") => {
                    text!("output goes with `<<`, not `>>`", "输出要用 `<<`，而不是 `>>`")
                }
                "<<" if is_stream("istream") => {
                    text!("input goes with `>>`, not `<<`", "输入要用 `>>`，而不是 `<<`")
                }
                "%" if types.iter().any(|ty| ty.is_float()) => text!(
                    "`%` is for whole numbers; use `fmod` for others",
                    "`%` 只能用于整数；小数请用 `fmod`"
                ),
                _ => text!("`{sign}` cannot be used on {english}", "`{sign}` 不能用于 {chinese}"),
            },
        )
    }

    fn common_type(&self, a: &Type, b: &Type) -> Type {
        let (a, b) = (self.promoted(a), self.promoted(b));
        match (&*a.kind, &*b.kind) {
            (Kind::Float(first), Kind::Float(second)) if first.size() < second.size() => b,
            (Kind::Float(_), _) => a,
            (&Kind::Whole(first), &Kind::Whole(second)) => {
                match (first.min(second), first.max(second)) {
                    (Whole::Unsigned, Whole::Long) if !self.types.is_turbo => {
                        Whole::UnsignedLong.into()
                    }
                    (_, higher) => higher.into(),
                }
            }
            _ => b,
        }
    }

    /// The type of a calculation where Turbo C leaves the standard. It compares and combines two
    /// characters in 8 bits, and compares an `int` with a small unsigned constant as signed.
    fn turbo_type(&self, sign: &str, a: &Expr, b: &Expr) -> Option<Type> {
        let is_comparison = comparison(sign).is_some();
        if !self.types.is_turbo
            || self.is_in_library()
            || !(is_comparison || matches!(sign, "&" | "|" | "^"))
        {
            return None;
        }
        let is = |value: &Expr, kind| value.ty.is_whole() && self.types.scalar(&value.ty) == kind;
        let is_character = |value: &Expr| value.ty.is_character() && value.whole().is_none();
        let is_mixed = |a: &Expr, b: &Expr| {
            is(a, Scalar::I16)
                && a.whole().is_none()
                && is(b, Scalar::U16)
                && b.whole().is_some_and(|b| b <= 0x7FFF)
        };
        if is_character(a) && is_character(b) {
            return Some(if is(a, Scalar::U8) { &a.ty } else { &b.ty }.with_const(false));
        }
        (is_comparison && (is_mixed(a, b) || is_mixed(b, a))).then(Type::int)
    }

    /// An operand in the type of its calculation. Turbo C calculates every float as a double.
    fn widened(&self, value: Expr, ty: &Type) -> Expr {
        if self.types.is_turbo && ty.is_float() {
            self.coerce(value, &Kind::Float(Scalar::F80).into())
        } else {
            self.coerce(value, ty)
        }
    }

    fn calculated(&self, op: Arithmetic, a: Expr, b: Expr, ty: Type) -> Expr {
        let folded =
            a.whole().zip(b.whole()).and_then(|(a, b)| op.apply(self.types.scalar(&ty), a, b));
        match folded {
            Some(value) => Node::Whole(value).typed(ty),
            None => Node::Binary(op, a.into(), b.into()).typed(ty),
        }
    }

    fn step_size(&self, pointer: &Type) -> Expr {
        Expr::long(pointer.pointee().map_or(1, |element| self.types.size(element).max(1).into()))
    }

    pub fn binary_operator(&mut self, sign: &str, a: Expr, b: Expr, place: Place) -> Result<Expr> {
        self.check_stream(sign, &a, &b, place)?;
        let operands = [a, b];
        if let Some(routine) = self.overload(sign, &operands)? {
            return self.call_operator(&routine, operands.into(), place);
        }
        let [a, b] = operands;
        if matches!(sign, ".*" | "->*") {
            return self.member_pointer(sign, a, b, place);
        }
        self.warn_of_operands(sign, &a, &b, place);
        let written = [a.ty.clone(), b.ty.clone()];
        let (a, b) = (self.operand(a, place)?, self.operand(b, place)?);
        match self.built_in(sign, a, b) {
            Some(result) => Ok(result),
            None => self.wrong_operands(sign, &[&written[0], &written[1]], place),
        }
    }

    /// `None` if the operator does not take these operands.
    pub fn built_in(&mut self, sign: &str, a: Expr, b: Expr) -> Option<Expr> {
        if !a.ty.is_scalar() || !b.ty.is_scalar() {
            None
        } else if matches!(sign, "&&" | "||") {
            Some(self.on_truths(sign, a, b))
        } else if a.ty.is_number() && b.ty.is_number() {
            self.on_numbers(sign, a, b)
        } else if a.ty.is_float() || b.ty.is_float() {
            None
        } else if let Some(when) = comparison(sign) {
            self.compare_pointers(when, a, b)
        } else {
            self.on_pointers(sign, a, b)
        }
    }

    fn on_truths(&self, sign: &str, a: Expr, b: Expr) -> Expr {
        let node = match (a.whole().map(|a| a != 0), b.whole()) {
            (Some(a), _) if a == (sign == "||") => Node::Whole(a.into()),
            (Some(_), Some(b)) => Node::Whole((b != 0).into()),
            _ if sign == "&&" => Node::And(a.into(), b.into()),
            _ => Node::Or(a.into(), b.into()),
        };
        node.typed(self.truth_type())
    }

    fn on_numbers(&self, sign: &str, a: Expr, b: Expr) -> Option<Expr> {
        let ty = match self.turbo_type(sign, &a, &b) {
            Some(ty) => ty,
            None if matches!(sign, "<<" | ">>") && b.ty.is_whole() => self.promoted(&a.ty),
            None => self.common_type(&a.ty, &b.ty),
        };
        let (a, b) = (self.widened(a, &ty), self.widened(b, &ty));
        if let Some(when) = comparison(sign) {
            return Some(self.compared(when, a, b));
        }
        let op = arithmetic(sign).filter(|_| ty.is_whole() || "+-*/".contains(sign))?;
        Some(self.calculated(op, a, b, ty))
    }

    /// A pointer to a derived class is first moved to the base that the other points to.
    fn compare_pointers(&mut self, when: u8, mut a: Expr, mut b: Expr) -> Option<Expr> {
        let class = |pointer: &Expr| pointer.ty.pointee().and_then(Type::class);
        if let (Some(first), Some(second)) = (class(&a), class(&b)) {
            if self.types.path(first, second).is_some() {
                a = self.convert(a, &b.ty, Place::NOWHERE).ok()?;
            } else if self.types.path(second, first).is_some() {
                b = self.convert(b, &a.ty, Place::NOWHERE).ok()?;
            }
        }
        let address = Type::from(Whole::UnsignedLong);
        Some(self.compared(when, self.coerce(a, &address), self.coerce(b, &address)))
    }

    fn on_pointers(&self, sign: &str, a: Expr, b: Expr) -> Option<Expr> {
        let (long, size) = (Type::from(Whole::Long), self.step_size(&a.ty));
        match (sign, a.ty.is_whole(), b.ty.is_whole()) {
            ("+", true, false) => self.on_pointers(sign, b, a),
            ("+" | "-", false, true) => {
                let ty = a.ty.with_const(false);
                let bytes =
                    self.calculated(Arithmetic::Multiply, self.coerce(b, &long), size, long);
                Some(self.calculated(arithmetic(sign)?, a, bytes, ty))
            }
            ("-", false, false) => {
                let bytes = self.calculated(Arithmetic::Subtract, a, b, long.clone());
                let count = self.calculated(Arithmetic::Divide, bytes, size, long);
                Some(self.coerce(count, &Type::int()))
            }
            _ => None,
        }
    }

    fn member_pointer(
        &mut self,
        sign: &str,
        object: Expr,
        member: Expr,
        place: Place,
    ) -> Result<Expr> {
        let pointer = if sign == ".*" { self.address(object, place)? } else { self.value(object)? };
        let Kind::Member(ty) = &*member.ty.kind.clone() else {
            return self.wrong_operands(sign, &[&pointer.ty, &member.ty], place);
        };
        if ty.signature().is_some() {
            return Ok(Node::List(vec![pointer, member]).typed(ty.clone()));
        }
        Ok(pointer.plus_bytes(member).node.typed(ty.pointer()).deref())
    }

    pub fn unary_operator(&mut self, sign: &str, value: Expr, place: Place) -> Result<Expr> {
        if let Some(routine) = self.overload(sign, std::slice::from_ref(&value))? {
            return self.call_operator(&routine, vec![value], place);
        }
        if sign == "&" {
            return self.address(value, place);
        }
        let value = self.operand(value, place)?;
        let ty = self.promoted(&value.ty);
        Ok(match (sign, &value.node) {
            ("*", _) if ty.pointee().is_some() => value.deref(),
            ("!", _) if ty.is_scalar() => {
                let zero = self.coerce(Expr::int(0), &value.ty);
                self.compared(EQUAL, value, zero)
            }
            ("+", _) if ty.is_number() => self.coerce(value, &ty),
            ("-", Node::Float(float)) => Node::Float(-float).typed(ty),
            ("-", _) if ty.is_float() => self.calculated(
                Arithmetic::Subtract,
                Node::Float(-0.0).typed(ty.clone()),
                value,
                ty,
            ),
            ("-", _) if ty.is_whole() => {
                self.calculated(Arithmetic::Subtract, Expr::int(0), self.coerce(value, &ty), ty)
            }
            ("~", _) if ty.is_whole() => {
                self.calculated(Arithmetic::Xor, self.coerce(value, &ty), Expr::int(-1), ty)
            }
            _ => return self.wrong_operands(sign, &[&value.ty], place),
        })
    }

    pub fn subscript(&mut self, array: Expr, index: Expr, place: Place) -> Result<Expr> {
        if let Some(class) = array.ty.class()
            && self.member(class, "operator[]").is_some()
        {
            return self.call_one_of(
                &self.methods(class, "operator[]"),
                Some(array),
                vec![index],
                place,
            );
        }
        let (array, index) = if array.ty.is_whole() && !index.ty.is_number() {
            (index, array)
        } else {
            (array, index)
        };
        // An array of one element at the end of a structure stands for any number of them.
        let is_open = |length| length <= 1 && matches!(array.node, Node::Field(..));
        let length =
            array.ty.array().and_then(|(_, length)| length).filter(|&length| !is_open(length));
        let (pointer, mut index) = (self.operand(array, place)?, self.operand(index, place)?);
        if index.ty.is_float() && self.is_cpp && self.types.is_turbo {
            index = self.coerce(index, &Type::int());
        }
        if pointer.ty.pointee().is_none() || !index.ty.is_whole() {
            return self.wrong_operands("[]", &[&pointer.ty, &index.ty], place);
        }
        let ty = pointer.ty.clone();
        if let Some((base, index)) = pointer.whole().zip(index.whole()) {
            let size = self.step_size(&ty).whole().unwrap_or(1);
            return Ok(Node::Whole(Scalar::U32.wrap(base.wrapping_add(index.wrapping_mul(size))))
                .typed(ty)
                .deref());
        }
        Ok(Node::Index(pointer.into(), index.into(), length.unwrap_or(UNKNOWN_LENGTH))
            .typed(ty)
            .deref())
    }

    pub fn choice(&mut self, condition: Expr, a: Expr, b: Expr, place: Place) -> Result<Expr> {
        let (a, b) = (self.value(a)?, self.value(b)?);
        let ty = match (&a.ty, &b.ty) {
            (a, b) if a.is_like(b) => a.clone(),
            (a, b) if a.is_void() || b.is_void() => Type::void(),
            (a, b) if a.is_number() && b.is_number() => self.common_type(a, b),
            (a, b) if a.class().is_some() != b.class().is_some() => {
                if a.class().is_some() { a } else { b }.clone()
            }
            _ if a.whole() == Some(0) || a.ty.is_whole() => b.ty.clone(),
            _ if b.whole() != Some(0)
                && self.cost(&a, &b.ty, false)?.is_some_and(|cost| cost < DOUBTFUL) =>
            {
                b.ty.clone()
            }
            _ => a.ty.clone(),
        };
        let mut fitted = |value: Expr| {
            if ty.is_void() || value.ty.is_like(&ty) {
                Ok(value)
            } else {
                self.convert(value, &ty, place)
            }
        };
        let (a, b) = (fitted(a)?, fitted(b)?);
        Ok(match condition.whole() {
            Some(truth) if a.whole().is_some() && b.whole().is_some() => {
                if truth != 0 {
                    a
                } else {
                    b
                }
            }
            _ => Node::Choose(condition.into(), a.into(), b.into()).typed(ty),
        })
    }
}
