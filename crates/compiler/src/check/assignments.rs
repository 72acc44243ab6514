//! `=`, `+=` and their kin, and `++` and `--`.

use super::state::Checker;
use crate::diagnostic::{Place, Result, error};
use crate::tree::{Expr, Node, Step};

impl Checker<'_> {
    /// What is stored to, if that may be done.
    fn target(&mut self, target: Expr, place: Place) -> Result<Expr> {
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
        // `(a > b ? a : b) = 0` stores through the address of the one that is chosen.
        if let Node::Choose(..) = target.node {
            return Ok(self.address(target, place)?.deref());
        }
        Ok(target)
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
        let target = self.target(target, place)?;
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
        let mut operands = match step {
            Step::Compound => vec![target, value.clone()],
            Step::Prefix => vec![target],
            Step::Postfix => vec![target, Expr::int(0)],
        };
        if let Some(routine) = self.overload(sign, &operands)? {
            return self.call_operator(&routine, operands, place);
        }
        let target = operands.swap_remove(0);
        // Turbo C++ takes the prefix operator if a class has no other.
        if step == Step::Postfix && target.ty.class().is_some() {
            return self.update(sign, target, value, Step::Prefix, place);
        }
        let target = self.target(target, place)?;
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
}
