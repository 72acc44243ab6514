//! What each operator does with its operands.

use fangkuai_cpu::{Arithmetic, EQUAL, GREATER, LESS, Scalar, UNKNOWN_LENGTH};

use super::conversions::{DOUBTFUL, UNEQUAL};
use super::state::Checker;
use crate::condition::arithmetic;
use crate::diagnostic::{Place, Result, error};
use crate::tree::{Expr, Node, Step};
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
    /// Calls an operator that the program or the library defines, or gives the operands back.
    fn overloaded(
        &mut self,
        sign: &str,
        mut operands: Vec<Expr>,
        place: Place,
    ) -> Result<std::result::Result<Expr, Vec<Expr>>> {
        let is_own_type =
            |operand: &Expr| matches!(*operand.ty.kind, Kind::Class(_) | Kind::Enum(_));
        if !self.is_cpp || !operands.iter().any(is_own_type) {
            return Ok(Err(operands));
        }
        let name = format!("operator{sign}");
        let methods =
            operands[0].ty.class().map(|class| self.methods(class, &name)).unwrap_or_default();
        let method = self.choose(&methods, Some(&operands[0]), &operands[1..], &[], true)?;
        let has_class = operands.iter().any(|operand| operand.ty.class().is_some());
        let functions = self.free_functions(&name)?;
        let function = self.choose(&functions, None, &operands, &[], has_class)?;
        let most = if has_class { DOUBTFUL } else { 10 };
        match (method, function.filter(|function| function.1 < most)) {
            (Some((method, cost)), function)
                if function.as_ref().is_none_or(|function| cost <= function.1) =>
            {
                let object = operands.remove(0);
                self.call_chosen(&method, Some(object), operands, true, place).map(Ok)
            }
            (_, Some((function, _))) => {
                self.call_routine(&function, Vec::new(), operands, place).map(Ok)
            }
            _ => Ok(Err(operands)),
        }
    }

    fn wrong_operands<T>(&self, sign: &str, types: &[&Type], place: Place) -> Result<T> {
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
        let mut operands = match self.overloaded(sign, vec![a, b], place)? {
            Ok(call) => return Ok(call),
            Err(operands) => operands.into_iter(),
        };
        let (a, b) = (
            operands.next().unwrap_or_else(Expr::nothing),
            operands.next().unwrap_or_else(Expr::nothing),
        );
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

    fn built_in(&mut self, sign: &str, a: Expr, b: Expr) -> Option<Expr> {
        if !a.ty.is_scalar() || !b.ty.is_scalar() {
            return None;
        }
        let long = Type::from(Whole::Long);
        if matches!(sign, "&&" | "||") {
            let truth = self.compared(EQUAL, Expr::int(0), Expr::int(0)).ty;
            let node = match (a.whole().map(|a| a != 0), b.whole()) {
                (Some(a), _) if a == (sign == "||") => Node::Whole(a.into()),
                (Some(_), Some(b)) => Node::Whole((b != 0).into()),
                _ if sign == "&&" => Node::And(a.into(), b.into()),
                _ => Node::Or(a.into(), b.into()),
            };
            return Some(node.typed(truth));
        }
        if a.ty.is_number() && b.ty.is_number() {
            let is_shift = matches!(sign, "<<" | ">>");
            if let Some(ty) = self.turbo_type(sign, &a, &b) {
                let (a, b) = (self.coerce(a, &ty), self.coerce(b, &ty));
                return Some(match comparison(sign) {
                    Some(when) => self.compared(when, a, b),
                    None => self.calculated(arithmetic(sign)?, a, b, ty),
                });
            }
            let ty = if is_shift && b.ty.is_whole() {
                self.promoted(&a.ty)
            } else {
                self.common_type(&a.ty, &b.ty)
            };
            let (a, b) = (self.widened(a, &ty), self.widened(b, &ty));
            if let Some(when) = comparison(sign) {
                return Some(self.compared(when, a, b));
            }
            let op = arithmetic(sign).filter(|_| ty.is_whole() || "+-*/".contains(sign))?;
            return Some(self.calculated(op, a, b, ty));
        }
        if a.ty.is_float() || b.ty.is_float() {
            return None;
        }
        if let Some(when) = comparison(sign) {
            let (a, b) = match (
                a.ty.pointee().and_then(Type::class),
                b.ty.pointee().and_then(Type::class),
            ) {
                (Some(first), Some(second)) if self.types.path(first, second).is_some() => {
                    (self.convert(a, &b.ty, Place::NOWHERE).ok()?, b)
                }
                (Some(first), Some(second)) if self.types.path(second, first).is_some() => {
                    let b = self.convert(b, &a.ty, Place::NOWHERE).ok()?;
                    (a, b)
                }
                _ => (a, b),
            };
            let address = Type::from(Whole::UnsignedLong);
            return Some(self.compared(when, self.coerce(a, &address), self.coerce(b, &address)));
        }
        match (sign, a.ty.is_whole(), b.ty.is_whole()) {
            ("+", true, false) => self.built_in(sign, b, a),
            ("+" | "-", false, true) => {
                let ty = a.ty.with_const(false);
                let bytes = self.calculated(
                    Arithmetic::Multiply,
                    self.coerce(b, &long),
                    self.step_size(&ty),
                    long,
                );
                Some(self.calculated(arithmetic(sign)?, a, bytes, ty))
            }
            ("-", false, false) => {
                let size = self.step_size(&a.ty);
                let bytes = self.calculated(Arithmetic::Subtract, a, b, long.clone());
                Some(
                    self.coerce(
                        self.calculated(Arithmetic::Divide, bytes, size, long),
                        &Type::int(),
                    ),
                )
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
        let value = match self.overloaded(sign, vec![value], place)? {
            Ok(call) => return Ok(call),
            Err(mut operands) => operands.remove(0),
        };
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

    fn check_target(&self, target: &Expr, place: Place) -> Result<()> {
        if target.ty.array().is_some() {
            return error(
                place,
                text!(
                    "an array cannot be assigned to; copy a text with `strcpy`, and numbers one by one",
                    "不能给数组整体赋值；字符串请用 `strcpy` 复制，数字请逐个赋值"
                ),
            );
        }
        if !target.is_lvalue() || target.ty.is_void() || target.ty.signature().is_some() {
            return error(
                place,
                text!(
                    "only a variable can be changed, and this is not one; to compare, write `==`",
                    "只有变量才能被赋值，而这不是变量；如果是要比较，请写 `==`"
                ),
            );
        }
        if target.ty.is_const
            && matches!(target.node, Node::Local(_) | Node::Global(_) | Node::Known(..))
        {
            return error(
                place,
                text!("this is `const`, so it cannot be changed", "这是 `const` 常量，不能修改"),
            );
        }
        Ok(())
    }

    pub fn assign(&mut self, target: Expr, value: Expr, place: Place) -> Result<Expr> {
        if let Some(class) = target.ty.class() {
            let methods = self.methods(class, "operator=");
            let is_own = value.ty.class().is_some_and(|own| self.types.path(own, class).is_some());
            if let Some((method, _)) =
                self.choose(&methods, Some(&target), std::slice::from_ref(&value), &[], !is_own)?
            {
                return self.call_chosen(&method, Some(target), vec![value], true, place);
            }
        }
        self.check_target(&target, place)?;
        let value = self.convert(value, &target.ty, place)?;
        Ok(target.assign(value))
    }

    /// `+=` and its kin, and `++` and `--`. `sign` is as it is written.
    pub fn update(
        &mut self,
        sign: &str,
        target: Expr,
        value: Expr,
        step: Step,
        place: Place,
    ) -> Result<Expr> {
        let operands = match step {
            Step::Compound => vec![target, value.clone()],
            Step::Prefix => vec![target],
            Step::Postfix => vec![target, Expr::int(0)],
        };
        let target = match self.overloaded(sign, operands, place)? {
            Ok(call) => return Ok(call),
            Err(mut operands) => operands.remove(0),
        };
        // Turbo C++ takes the prefix operator if a class has no other.
        if step == Step::Postfix && target.ty.class().is_some() {
            return self.update(sign, target, value, Step::Prefix, place);
        }
        self.check_target(&target, place)?;
        let (ty, value) = (target.ty.with_const(false), self.operand(value, place)?);
        let written = value.ty.clone();
        match self.built_in(&sign[..sign.len() - 1], Node::Old.typed(ty.clone()), value) {
            Some(result) => {
                Ok(Node::Update(target.into(), self.coerce(result, &ty).into(), step).typed(ty))
            }
            None if step == Step::Compound => self.wrong_operands(sign, &[&ty, &written], place),
            None => self.wrong_operands(sign, &[&ty], place),
        }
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
