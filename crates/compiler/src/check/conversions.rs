//! Converting a value to a type, and how well it fits there.

use std::cmp::Ordering;
use std::rc::Rc;

use fangkuai_cpu::{ANY_LENGTH, EQUAL, GREATER, LESS, Scalar, UNORDERED, Value};

use super::overloads::DOUBTFUL;
use super::state::{Checker, Routine};
use crate::diagnostic::{Place, Result, error};
use crate::tree::{Expr, Node};
use crate::types::{ClassId, Kind, Type, Whole};

pub const UNEQUAL: u8 = LESS | GREATER | UNORDERED;

impl Checker<'_> {
    /// Evaluates a value once: returns that step, and a variable that holds the value.
    pub fn hold(&mut self, value: Expr) -> (Expr, Expr) {
        let variable = self.temporary_variable(&value.ty);
        (variable.clone().assign(value), variable)
    }

    /// Arrays and functions become pointers, and constants their numbers.
    pub fn value(&mut self, value: Expr) -> Result<Expr> {
        match (&value.node, &*value.ty.kind) {
            (&Node::Known(number, _), _) => {
                Ok(Node::Whole(number).typed(value.ty.with_const(false)))
            }
            (_, Kind::Array(..) | Kind::Function(_)) => {
                let ty = value.ty.decayed();
                Ok(self.address(value, self.place())?.node.typed(ty))
            }
            _ => Ok(value),
        }
    }

    pub fn address(&mut self, object: Expr, place: Place) -> Result<Expr> {
        let ty = object.ty.pointer();
        let node = match object.node {
            Node::Local(id) if id < self.context.body.locals.len() => {
                self.context.body.locals[id].is_in_memory = true;
                Node::Address(object.into())
            }
            Node::Global(_) | Node::Function(_) | Node::Temporary { .. } => {
                Node::Address(object.into())
            }
            Node::Known(_, object) => return self.address(*object, place),
            Node::Deref(pointer) => match pointer.node {
                // The address just after an array is allowed.
                Node::Index(base, index, ANY_LENGTH..) if object.ty.is_scalar() => {
                    Node::Index(base, index, ANY_LENGTH)
                }
                Node::Index(base, index, length) if object.ty.is_scalar() => {
                    Node::Index(base, index, length + 1)
                }
                node @ (Node::Whole(_) | Node::Index(..)) => node,
                _ => Node::Convert(pointer),
            },
            Node::Field(object, offset) => match self.address(*object, place)? {
                Expr { node: Node::Whole(base), .. } => Node::Whole(base + i64::from(offset)),
                base => Node::Address(base.deref().field(offset, ty.clone()).into()),
            },
            Node::Sequence(mut parts) if !parts.is_empty() => {
                let last = parts.pop().unwrap_or_else(Expr::nothing);
                parts.push(self.address(last, place)?);
                Node::Sequence(parts)
            }
            Node::Choose(condition, a, b) => Node::Choose(
                condition,
                self.address(*a, place)?.into(),
                self.address(*b, place)?.into(),
            ),
            Node::Assign(target, value) if object.ty.is_scalar() => {
                return self.address_after(*target, place, |target| Node::Assign(target, value));
            }
            Node::Update(target, value, step) => {
                return self
                    .address_after(*target, place, |target| Node::Update(target, value, step));
            }
            _ if object.ty.class().is_some() || object.ty.array().is_some() => {
                Node::Convert(object.into())
            }
            _ => {
                return error(
                    place,
                    text!(
                        "only a variable has an address, and this is not one",
                        "只有变量才有地址，而这不是变量"
                    ),
                );
            }
        };
        Ok(node.typed(ty))
    }

    fn address_after(
        &mut self,
        target: Expr,
        place: Place,
        change: impl FnOnce(Box<Expr>) -> Node,
    ) -> Result<Expr> {
        let ty = target.ty.clone();
        let pointer = self.address(target, place)?;
        let (first, pointer) = self.hold(pointer);
        Ok(Expr::sequence(vec![first, change(pointer.clone().deref().into()).typed(ty), pointer]))
    }

    /// The part of an object that is one of its bases.
    pub fn base_of(&mut self, mut object: Expr, base: ClassId, place: Place) -> Result<Expr> {
        let Some(path) = object.ty.class().and_then(|class| self.types.path(class, base)) else {
            return self.cannot_convert(&object.ty, &Kind::Class(base).into(), place);
        };
        for step in path {
            let ty = Type::from(Kind::Class(step.class)).with_const(object.ty.is_const);
            object = if step.is_virtual {
                let pointer = self.address(object, place)?;
                let (first, pointer) = self.hold(pointer);
                let distance = pointer.clone().deref().field(step.offset, Type::int());
                Expr::sequence(vec![first, pointer.plus_bytes(distance).node.typed(ty.pointer())])
                    .deref()
            } else {
                object.field(step.offset, ty)
            };
        }
        Ok(object)
    }

    /// Converts between pointers, moving to a base or back from one. A null pointer stays null.
    fn convert_pointer(&mut self, value: Expr, to: &Type, place: Place) -> Result<Expr> {
        let class = |ty: &Type| ty.pointee().and_then(Type::class);
        let (Some(from), Some(other)) = (class(&value.ty), class(to)) else {
            return Ok(value.retyped(to.clone()));
        };
        let (up, down) = (self.types.path(from, other), self.types.path(other, from));
        let path = up.as_ref().or(down.as_ref()).map_or(&[][..], |path| path);
        if path.iter().all(|step| !step.is_virtual && step.offset == 0) {
            return Ok(value.retyped(to.clone()));
        }
        let back = -path.iter().map(|step| i64::from(step.offset)).sum::<i64>();
        let (first, pointer) = self.hold(value);
        let moved = if up.is_some() {
            let base = self.base_of(pointer.clone().deref(), other, place)?;
            self.address(base, place)?
        } else {
            pointer.clone().plus_bytes(Expr::long(back))
        };
        let result =
            Node::Choose(pointer.into(), moved.into(), Expr::int(0).into()).typed(to.clone());
        Ok(Expr::sequence(vec![first, result]))
    }

    pub fn promoted(&self, ty: &Type) -> Type {
        match *ty.kind {
            Kind::Whole(Whole::UnsignedShort) if self.types.is_turbo => Whole::Unsigned.into(),
            Kind::Whole(whole) if whole < Whole::Int => Type::int(),
            Kind::Enum(_) => Type::int(),
            _ => ty.with_const(false),
        }
    }

    /// Converts between numbers and addresses, without asking whether that is allowed.
    pub fn coerce(&self, value: Expr, to: &Type) -> Expr {
        let (source, kind) = (self.types.scalar(&value.ty), self.types.scalar(to));
        let to = to.with_const(false);
        let number = match value.node {
            Node::Whole(whole) | Node::Known(whole, _) => Some(Value(whole)),
            Node::Float(float) => Some(float.into()),
            _ => None,
        };
        if to.is_bool() && !value.ty.is_bool() {
            let zero = self.coerce(Expr::int(0), &value.ty);
            return self.compared(UNEQUAL, value, zero).node.typed(to);
        }
        match number.map(|number| number.convert(source, kind)) {
            Some(number) if kind.is_float() => Node::Float(number.float()).typed(to),
            Some(number) => Node::Whole(number.0).typed(to),
            None if value.ty.is_like(&to) && !to.is_float() => value,
            None => Node::Convert(value.into()).typed(to),
        }
    }

    /// The type of a comparison's result.
    pub fn truth_type(&self) -> Type {
        if self.is_cpp && !self.types.is_turbo { Whole::Bool.into() } else { Type::int() }
    }

    /// Compares two values of one type.
    pub fn compared(&self, when: u8, a: Expr, b: Expr) -> Expr {
        let (Some(first), Some(second)) = (a.whole(), b.whole()) else {
            return Node::Compare(when, a.into(), b.into()).typed(self.truth_type());
        };
        let order = match self.types.scalar(&a.ty) {
            Scalar::U64 => (first as u64).cmp(&(second as u64)),
            _ => first.cmp(&second),
        };
        let result = match order {
            Ordering::Less => LESS,
            Ordering::Equal => EQUAL,
            Ordering::Greater => GREATER,
        };
        Node::Whole((result & when != 0).into()).typed(self.truth_type())
    }

    pub fn cannot_convert<T>(&self, from: &Type, to: &Type, place: Place) -> Result<T> {
        let (from, to) = (self.types.name(from), self.types.name(to));
        error(
            place,
            text!(
                "`{to}` is needed here, but this is `{from}`",
                "这里需要 `{to}`，而这是 `{from}`"
            ),
        )
    }

    /// A class's `operator T()` functions, with those of its bases.
    fn converters(&self, class: ClassId) -> Vec<Rc<Routine>> {
        let own = self.classes[class]
            .routines
            .iter()
            .filter(|own| own.name.starts_with("operator "))
            .cloned();
        own.chain(
            self.types.layouts[class].bases.iter().flat_map(|base| self.converters(base.class)),
        )
        .collect()
    }

    pub fn converter(&self, value: &Expr, to: &Type) -> Option<Rc<Routine>> {
        let cost = |routine: &Rc<Routine>| {
            self.standard_cost(
                &Node::Old.typed(routine.signature.result.without_reference().clone()),
                to,
            )
        };
        let all = self.converters(value.ty.class()?).into_iter();
        all.filter_map(|own| Some((cost(&own).filter(|&cost| cost < DOUBTFUL)?, own)))
            .min_by_key(|own| own.0)
            .map(|own| own.1)
    }

    /// A value as a number or a pointer, which a class may convert itself to.
    pub fn operand(&mut self, value: Expr, place: Place) -> Result<Expr> {
        let converters = value.ty.class().map(|class| self.converters(class)).unwrap_or_default();
        match converters.iter().find(|own| own.signature.result.without_reference().is_scalar()) {
            Some(converter) => self.call_method(converter, value, Vec::new(), true, place),
            None => self.value(value),
        }
    }

    pub fn condition(&mut self, value: Expr, place: Place) -> Result<Expr> {
        let value = self.operand(value, place)?;
        if value.ty.is_scalar() {
            Ok(value)
        } else {
            self.cannot_convert(&value.ty, &Type::int(), place)
        }
    }

    /// A value as a parameter or variable of this type holds it: a reference is an address.
    pub fn convert(&mut self, value: Expr, to: &Type, place: Place) -> Result<Expr> {
        if let Some(target) = to.referent() {
            return Ok(self.bind_reference(value, target, place)?.node.typed(to.clone()));
        }
        if let Node::List(items) = &value.node
            && to.is_scalar()
            && items.len() <= 1
        {
            let item = items.first().cloned().unwrap_or(Expr::int(0));
            return self.convert(item, to, place);
        }
        if let Some(class) = to.class().filter(|&class| {
            value.ty.class().is_some_and(|own| self.types.path(own, class).is_some())
        }) {
            return self.base_of(value, class, place);
        }
        if let Some(converter) = self.converter(&value, to) {
            let value = self.call_method(&converter, value, Vec::new(), true, place)?;
            return self.convert(value, to, place);
        }
        if to.class().is_some() {
            if self.cost(&value, to, true)?.is_none() {
                return self.cannot_convert(&value.ty, to, place);
            }
            return self.nested(|own| own.new_object(to, vec![value], place));
        }
        let value = self.overload_for(value, to, place)?;
        let Some(cost) = self.standard_cost(&value, to) else {
            return self.cannot_convert(&value.ty, to, place);
        };
        self.warn_of_conversion(&value, to, cost, place);
        let value = self.value(value)?;
        if to.pointee().is_some() && value.ty.pointee().is_some() {
            return self.convert_pointer(value, to, place);
        }
        Ok(self.coerce(value, to))
    }

    /// A temporary object from a constructor's arguments or a list.
    pub fn new_object(&mut self, ty: &Type, arguments: Vec<Expr>, place: Place) -> Result<Expr> {
        self.temporary(ty, place, |own, object| {
            let mut steps = Vec::new();
            if arguments.is_empty() {
                steps.push(Node::Zero(object.clone().into()).typed(Type::void()));
            }
            own.initialize(object, Some(arguments), place, &mut steps)?;
            Ok(Expr::sequence(steps))
        })
    }

    fn bind_reference(&mut self, value: Expr, target: &Type, place: Place) -> Result<Expr> {
        let is_object = (value.is_lvalue() && !matches!(value.node, Node::Bits(..)))
            || value.ty.signature().is_some();
        if (is_object && value.ty.is_like(target)) || target.class().is_some() {
            let object =
                if target.class().is_some() { self.convert(value, target, place)? } else { value };
            return self.address(object, place);
        }
        let value = self.convert(value, target, place)?;
        let (first, variable) = self.hold(value);
        Ok(Expr::sequence(vec![first, self.address(variable, place)?]))
    }

    pub fn cast(&mut self, value: Expr, to: &Type, place: Place) -> Result<Expr> {
        if to.is_void() {
            return Ok(Expr::sequence(vec![value, Expr::nothing()]));
        }
        if let Some(target) = to.referent() {
            let pointer = self.address(value, place)?;
            return Ok(self.convert_pointer(pointer, &target.pointer(), place)?.deref());
        }
        if to.class().is_some() {
            return self.new_object(to, vec![value], place);
        }
        if self.converter(&value, to).is_some() {
            return self.convert(value, to, place);
        }
        let value = self.operand(value, place)?;
        let is_pointer = |ty: &Type| ty.is_scalar() && !ty.is_number();
        if is_pointer(&value.ty) && is_pointer(to) {
            return self.convert_pointer(value, to, place);
        }
        if !value.ty.is_scalar()
            || !to.is_scalar()
            || (value.ty.is_float() && is_pointer(to))
            || (is_pointer(&value.ty) && to.is_float())
        {
            return self.cannot_convert(&value.ty, to, place);
        }
        // Turbo C rounds a float only when it stores it.
        if self.types.is_turbo
            && to.is_float()
            && !matches!(value.node, Node::Float(_) | Node::Whole(_))
        {
            return Ok(Node::Sequence(vec![self.coerce(value, &Kind::Float(Scalar::F64).into())])
                .typed(to.clone()));
        }
        Ok(self.coerce(value, to))
    }
}
