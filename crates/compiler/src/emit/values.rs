//! The instructions of expressions.

use fangkuai_cpu::{Arithmetic, EQUAL, FUNCTIONS, GREATER, LESS, Op, Reg, Scalar};

use super::function::{Emitter, Target};
use crate::program::Home;
use crate::tree::{Call, Callee, Expr, Label, Node, Step};
use crate::types::{Kind, Type};

/// What a comparison of two `long`s takes more than one of two `int`s. It makes an empty loop of
/// each kind as fast as under DOSBox.
const LONG_FUEL: u16 = 5;

fn is_object(ty: &Type) -> bool {
    ty.class().is_some() || ty.array().is_some()
}

/// How many registers the 8086 needs for a value. Of two operands, Turbo C starts with the harder.
fn effort(value: &Expr, depth: u32) -> u32 {
    match &value.node {
        _ if value.is_simple() => 0,
        Node::Call(_) => 10,
        Node::Convert(inner) | Node::Deref(inner) | Node::Field(inner, _) if depth < 8 => {
            effort(inner, depth + 1).max(1)
        }
        Node::Binary(op, a, b) if depth < 8 => {
            let (a, b) = (effort(a, depth + 1), effort(b, depth + 1));
            let is_long =
                matches!(op, Arithmetic::Multiply | Arithmetic::Divide | Arithmetic::Remainder);
            if a == b { a + 1 } else { a.max(b) }.max(if is_long { 2 } else { 1 })
        }
        _ => 1,
    }
}

impl Emitter<'_> {
    /// Whether converting changes nothing in a register.
    fn is_free(&self, from: &Expr, to: &Type) -> bool {
        let (source, kind) = (self.types.scalar(&from.ty), self.types.scalar(to));
        if source.is_float() || kind.is_float() {
            let is_exact = !self.types.is_turbo
                || from.is_simple()
                || matches!(from.node, Node::Deref(_) | Node::Convert(_));
            return source.is_float()
                && kind.is_float()
                && (kind != Scalar::F32 || (is_exact && source == kind));
        }
        source == kind
            || kind.size() == 8
            || (source.size() < kind.size() && (kind.is_signed() || !source.is_signed()))
    }

    /// The address of a global or a part of one.
    fn fixed_address(&mut self, object: &Expr) -> Option<u32> {
        match &object.node {
            Node::Global(id) => {
                let address = self.linked.addresses[*id];
                if address.is_none() {
                    self.undefined.get_or_insert((*id, self.place));
                }
                address.or(Some(0))
            }
            Node::Function(id) => {
                Some(FUNCTIONS + self.linked.functions[*id].same_as.unwrap_or(*id) as u32)
            }
            Node::Field(object, offset) => Some(self.fixed_address(object)?.wrapping_add(*offset)),
            _ => None,
        }
    }

    fn target(&mut self, object: &Expr) -> Target {
        if let Some(address) = self.fixed_address(object) {
            return Target::Memory(self.constant(address.into()), 0, None);
        }
        match &object.node {
            Node::Local(id) => self.local(*id),
            Node::Known(_, object) => self.target(object),
            Node::Deref(pointer) => Target::Memory(self.value(pointer), 0, None),
            Node::Field(inner, more) => match self.target(inner) {
                Target::Memory(at, offset, bits) => {
                    Target::Memory(at, offset.wrapping_add(*more), bits)
                }
                register => register,
            },
            Node::Bits(inner, low, width) => match self.target(inner) {
                Target::Memory(at, offset, _) => Target::Memory(at, offset, Some((*low, *width))),
                register => register,
            },
            Node::Assign(..) | Node::Update(..) => self.change(object, None),
            Node::Sequence(parts) if !parts.is_empty() => {
                for part in &parts[..parts.len() - 1] {
                    self.effect(part);
                }
                self.target(&parts[parts.len() - 1])
            }
            Node::Temporary { home, slot, make } => {
                let (home, slot) = (self.local(*home), self.local(*slot));
                let address = self.address(home);
                self.store(slot, &object.ty.pointer(), address);
                self.effect(make);
                home
            }
            _ if is_object(&object.ty) => Target::Memory(self.value(object), 0, None),
            _ => {
                let to = self.temporary();
                self.compute(object, to);
                Target::Register(to)
            }
        }
    }

    fn address(&mut self, target: Target) -> Reg {
        match target {
            Target::Register(at) | Target::Memory(at, 0, _) => at,
            Target::Memory(a, offset, _) => {
                let to = self.temporary();
                self.op(Op::AddConst { kind: Scalar::U32, to, a, value: offset as i32 });
                to
            }
        }
    }

    fn copy(&mut self, to: Reg, from: Reg) {
        if to != from {
            self.op(Op::Move { to, from });
        }
    }

    fn with_constant(&mut self, op: Arithmetic, kind: Scalar, to: Reg, a: Reg, value: i64) {
        let b = self.constant(value);
        self.op(Op::Whole { op, kind, to, a, b });
    }

    fn load(&mut self, target: Target, ty: &Type, to: Reg) {
        let kind = self.types.scalar(ty);
        match target {
            Target::Memory(at, offset, bits) if !is_object(ty) && ty.signature().is_none() => {
                self.op(Op::Load { kind, to, at, offset });
                if let Some((low, width)) = bits {
                    let wide = if kind.is_signed() && !matches!(*ty.kind, Kind::Enum(_)) {
                        Scalar::I64
                    } else {
                        Scalar::U64
                    };
                    self.with_constant(
                        Arithmetic::ShiftLeft,
                        wide,
                        to,
                        to,
                        64 - i64::from(low + width),
                    );
                    self.with_constant(Arithmetic::ShiftRight, wide, to, to, 64 - i64::from(width));
                }
            }
            _ => {
                let from = self.address(target);
                self.copy(to, from);
            }
        }
    }

    pub fn store(&mut self, target: Target, ty: &Type, mut from: Reg) {
        let kind = self.types.scalar(ty);
        match target {
            Target::Register(to) => self.copy(to, from),
            _ if is_object(ty) => {
                let to = self.address(target);
                self.op(Op::Copy { to, from, size: self.types.size(ty) });
            }
            Target::Memory(at, offset, bits) => {
                if let Some((low, width)) = bits {
                    let mask = (u64::MAX.unbounded_shr(64 - u32::from(width)) << low) as i64;
                    let (old, new) = (self.temporary(), self.temporary());
                    self.op(Op::Load { kind, to: old, at, offset });
                    self.with_constant(Arithmetic::And, kind, old, old, !mask);
                    self.with_constant(Arithmetic::ShiftLeft, kind, new, from, low.into());
                    self.with_constant(Arithmetic::And, kind, new, new, mask);
                    self.op(Op::Whole { op: Arithmetic::Or, kind, to: new, a: old, b: new });
                    from = new;
                }
                self.op(Op::Store { kind, from, at, offset });
            }
        }
    }

    /// Does an assignment or an update, and puts its value in `result`.
    fn change(&mut self, change: &Expr, result: Option<Reg>) -> Target {
        let (object, value, step) = match &change.node {
            Node::Assign(object, value) => (object, value, None),
            Node::Update(object, value, step) => (object, value, Some(*step)),
            _ => return self.target(change),
        };
        let is_register =
            matches!(object.node, Node::Local(id) if matches!(self.homes[id], Home::Register(_)));
        // An assignment's value comes before its target, so `a[n] = f()` sees what `f` did to `n`.
        let mut from = (step.is_none() && !is_register).then(|| self.value(value));
        let target = self.target(object);
        if let (Some(to), Some(Step::Postfix)) = (result, step) {
            self.load(target, &object.ty, to);
        }
        self.updated.extend(step.map(|_| target));
        match (from, target) {
            (None, Target::Register(to)) => self.compute(value, to),
            _ => {
                let from = *from.get_or_insert_with(|| self.value(value));
                self.store(target, &object.ty, from);
            }
        }
        self.updated.truncate(self.updated.len() - usize::from(step.is_some()));
        match (result, from, target) {
            _ if step == Some(Step::Postfix) => {}
            (Some(to), Some(from), Target::Memory(_, _, None)) if !is_object(&object.ty) => {
                self.copy(to, from)
            }
            (Some(to), ..) => self.load(target, &object.ty, to),
            _ => {}
        }
        target
    }

    pub fn effect(&mut self, value: &Expr) {
        let free = self.free;
        match &value.node {
            Node::Whole(_) | Node::Float(_) | Node::Local(_) | Node::Global(_) | Node::List(_) => {}
            Node::Assign(..) | Node::Update(..) => _ = self.change(value, None),
            Node::Sequence(parts) => {
                for part in parts {
                    self.effect(part);
                }
            }
            Node::Zero(object) => {
                let target = self.target(object);
                let at = self.address(target);
                self.op(Op::Zero { at, size: self.types.size(&object.ty) });
            }
            Node::While(condition, body) => {
                let (start, end) = (self.new_label(), self.new_label());
                self.put_label(start);
                self.branch(condition, false, end);
                self.effect(body);
                self.jump(start);
                self.put_label(end);
            }
            _ => _ = self.value(value),
        }
        self.free = free;
    }

    /// A register with the value, which may be a variable's own.
    pub fn value(&mut self, value: &Expr) -> Reg {
        match (&value.node, self.updated.last()) {
            (Node::Local(id), _) => {
                if let Home::Register(register) = self.homes[*id] {
                    return register;
                }
            }
            (Node::Old, Some(&Target::Register(register))) => return register,
            (Node::Convert(inner), _) if self.is_free(inner, &value.ty) => {
                return self.value(inner);
            }
            _ => {}
        }
        let to = self.temporary();
        self.compute(value, to);
        to
    }

    fn operands(&mut self, a: &Expr, b: &Expr) -> (Reg, Reg) {
        let starts_right =
            if self.types.is_turbo { effort(b, 0) > effort(a, 0) } else { a.is_simple() };
        if starts_right {
            let b = self.value(b);
            return (self.value(a), b);
        }
        (self.value(a), self.value(b))
    }

    /// Puts a value in a register, which is written only when all else has been read.
    fn compute(&mut self, value: &Expr, to: Reg) {
        let (free, kind) = (self.free, self.types.working_scalar(&value.ty));
        match &value.node {
            &Node::Whole(value) | &Node::Known(value, _) => self.op(Op::Const { to, value }),
            &Node::Float(value) => self.op(Op::Real { to, value }),
            Node::Local(_)
            | Node::Global(_)
            | Node::Function(_)
            | Node::Deref(_)
            | Node::Field(..)
            | Node::Bits(..)
            | Node::Temporary { .. } => {
                let target = self.target(value);
                self.load(target, &value.ty, to);
            }
            Node::Old => {
                if let Some(&target) = self.updated.last() {
                    self.load(target, &value.ty, to);
                }
            }
            Node::Address(object) => match self.fixed_address(object) {
                Some(address) => self.op(Op::Const { to, value: address.into() }),
                None => {
                    let target = self.target(object);
                    let from = self.address(target);
                    self.copy(to, from);
                }
            },
            Node::Index(pointer, index, length) => self.index(pointer, index, *length, to),
            Node::Convert(inner) if self.is_free(inner, &value.ty) => self.compute(inner, to),
            Node::Convert(inner) => {
                let from = self.value(inner);
                self.op(Op::Convert {
                    kind: self.types.scalar(&value.ty),
                    source: self.types.scalar(&inner.ty),
                    to,
                    from,
                });
            }
            Node::Binary(op, a, b) => self.binary(*op, kind, a, b, to),
            Node::Compare(when, a, b) => {
                let kind = self.types.scalar(&a.ty);
                let (a, b) = self.operands(a, b);
                self.op(Op::Compare { when: *when, kind, to, a, b });
            }
            Node::And(..) | Node::Or(..) => self.choose(value, &Expr::int(1), &Expr::int(0), to),
            Node::Choose(condition, a, b) => self.choose(condition, a, b, to),
            Node::Sequence(parts) => {
                if let Some((last, first)) = parts.split_last() {
                    for part in first {
                        self.effect(part);
                    }
                    self.compute(last, to);
                }
            }
            Node::Assign(..) | Node::Update(..) => {
                let from = if u32::from(to) < self.first_temporary { self.temporary() } else { to };
                self.change(value, Some(from));
                self.copy(to, from);
            }
            Node::Call(call) => self.call(call, to),
            Node::While(..) | Node::Zero(_) | Node::List(_) => self.effect(value),
        }
        self.free = free;
    }

    fn index(&mut self, pointer: &Expr, index: &Expr, length: u32, to: Reg) {
        let size = pointer.ty.pointee().map_or(1, |element| self.types.size(element));
        let fixed =
            if let Node::Address(array) = &pointer.node { self.fixed_address(array) } else { None };
        if let (Some(base), Ok(size)) = (fixed, u16::try_from(size)) {
            let index = self.value(index);
            return self.op(Op::Element { to, index, size, base, length });
        }
        let (base, index) = self.operands(pointer, index);
        self.op(Op::Index { to, base, index, size, length });
    }

    fn binary(&mut self, op: Arithmetic, kind: Scalar, a: &Expr, b: &Expr, to: Reg) {
        let added = match op {
            Arithmetic::Add => b.whole(),
            Arithmetic::Subtract => b.whole().map(i64::wrapping_neg),
            _ => None,
        };
        if let Some(value) = added.and_then(|added| i32::try_from(added).ok()) {
            let a = self.value(a);
            return self.op(Op::AddConst { kind, to, a, value });
        }
        let (a, b) = self.operands(a, b);
        self.op(match op {
            _ if kind.is_float() => Op::Float { op, kind, to, a, b },
            Arithmetic::Add => Op::Add { kind, to, a, b },
            _ => Op::Whole { op, kind, to, a, b },
        });
    }

    fn choose(&mut self, condition: &Expr, a: &Expr, b: &Expr, to: Reg) {
        let (other, end) = (self.new_label(), self.new_label());
        self.branch(condition, false, other);
        self.compute(a, to);
        self.jump(end);
        self.put_label(other);
        self.compute(b, to);
        self.put_label(end);
    }

    fn call(&mut self, call: &Call, to: Reg) {
        let pointer =
            if let Callee::Pointer(pointer) = &call.callee { self.value(pointer) } else { 0 };
        // The called function's registers start at its first argument, so nothing may lie above.
        if u32::from(to) + 1 == self.free && u32::from(to) >= self.first_temporary {
            self.free -= 1;
        }
        let window = self.temporary();
        for _ in 1..call.arguments.len() {
            self.temporary();
        }
        let mut order: Vec<_> = call.arguments.iter().enumerate().rev().collect();
        // Today's C++ goes through `cout << a << b` from the left.
        if !self.types.is_turbo
            && call.arguments.first().is_some_and(|first| {
                first.ty.decayed().pointee().or(first.ty.referent()).is_some_and(is_object)
            })
        {
            order.rotate_right(1);
        }
        for (index, argument) in order {
            self.compute(argument, window.wrapping_add(index as Reg));
        }
        let outer = self.place;
        if !call.place.is_in_library() {
            self.place = call.place;
        }
        self.op(match call.callee {
            Callee::Function(id) => Op::Call {
                function: self.linked.functions[id].same_as.unwrap_or(id) as u32,
                window,
            },
            Callee::Pointer(_) => Op::CallPointer { pointer, window },
            Callee::Virtual(selector) => {
                Op::CallVirtual { kind: self.types.scalar(&Type::int()), selector, window }
            }
        });
        self.place = outer;
        self.copy(to, window);
    }

    /// Jumps if the condition's truth is `when`.
    pub fn branch(&mut self, condition: &Expr, when: bool, label: Label) {
        let (free, target) = (self.free, label as u32);
        let only_if = |results: u8| if when { results } else { !results };
        let is_plain = |value: &Expr| {
            !matches!(self.types.scalar(&value.ty), Scalar::U64) && !value.ty.is_float()
        };
        match &condition.node {
            Node::Whole(value) if (*value != 0) == when => self.jump(label),
            Node::Whole(_) => {}
            Node::And(a, b) | Node::Or(a, b) => {
                let decisive = matches!(condition.node, Node::Or(..));
                let end = self.new_label();
                self.branch(a, decisive, if decisive == when { label } else { end });
                self.branch(b, when, label);
                self.put_label(end);
            }
            Node::Compare(EQUAL, a, b) if b.whole() == Some(0) => self.branch(a, !when, label),
            Node::Compare(results, a, b) if is_plain(a) => {
                if self.types.is_turbo && self.types.size(&a.ty) == 4 {
                    self.op(Op::Spend { fuel: LONG_FUEL });
                }
                if let Some(value) = b.whole().and_then(|value| i32::try_from(value).ok()) {
                    let a = self.value(a);
                    self.op(Op::JumpIfConst { when: only_if(*results), a, value, target });
                } else {
                    let (a, b) = self.operands(a, b);
                    self.op(Op::JumpIf { when: only_if(*results), a, b, target });
                }
            }
            _ => {
                let mut a = self.value(condition);
                if condition.ty.is_float() {
                    let to = self.temporary();
                    self.op(Op::Real { to, value: 0.0 });
                    self.op(Op::Compare { when: !EQUAL, kind: Scalar::F80, to, a, b: to });
                    a = to;
                }
                self.op(Op::JumpIfConst { when: only_if(LESS | GREATER), a, value: 0, target });
            }
        }
        self.free = free;
    }
}
