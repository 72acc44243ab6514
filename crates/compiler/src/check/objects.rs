//! The life of objects: constructing, copying and destroying them.

use fangkuai_cpu::{ANY_LENGTH, GREATER, LESS};

use super::state::{CONSTRUCTOR, Checker, DESTRUCTOR};
use crate::diagnostic::{Place, Result, error};
use crate::tree::{Call, Callee, Expr, Function, Node, Statement};
use crate::types::{Field, Kind, Signature, Type};

impl Checker<'_> {
    pub fn field_of(&self, object: Expr, field: &Field) -> Expr {
        let value = object.field(field.offset, field.ty.clone());
        match field.bits {
            Some((low, width)) => Node::Bits(value.into(), low, width).typed(field.ty.clone()),
            None => value,
        }
    }

    /// A temporary object, which `make` constructs. It is destroyed at the end of the expression.
    pub fn temporary(
        &mut self,
        ty: &Type,
        place: Place,
        make: impl FnOnce(&mut Self, Expr) -> Result<Expr>,
    ) -> Result<Expr> {
        let ty = ty.with_const(false);
        self.check_storable(&ty, &self.types.name(&ty), place)?;
        let (home, slot) =
            (self.new_local("".into(), &ty), self.new_local("".into(), &ty.pointer()));
        self.context.body.locals[home].is_in_memory = true;
        let pointer = Node::Local(slot).typed(ty.pointer());
        let make = make(self, pointer.clone().deref())?.into();
        if let Some(destroy) = self.destroy(pointer.clone().deref(), true, place)? {
            // In `a && f()` the object may never be made, and then its slot is still null.
            let cleanup = Expr::sequence(vec![destroy, pointer.clone().assign(Expr::int(0))]);
            self.context.temporaries.push((slot, cleanup.only_if(pointer)));
        }
        Ok(Node::Temporary { home, slot, make }.typed(ty))
    }

    /// Runs `step` on each element of an array, forwards or backwards. `count` must be simple.
    pub fn each(
        &mut self,
        first: Expr,
        count: Expr,
        is_forwards: bool,
        step: impl FnOnce(&mut Self, Expr, Expr) -> Result<Option<Expr>>,
    ) -> Result<Option<Expr>> {
        let index = self.temporary_variable(&Expr::long(0).ty);
        let Some(step) = step(self, Self::element(first, index.clone()), index.clone())? else {
            return Ok(None);
        };
        let change = Expr::long(if is_forwards { 1 } else { -1 });
        let next = index.clone().assign(index.clone().plus_bytes(change));
        let (start, when, end, body) = if is_forwards {
            (Expr::long(0), LESS, count, vec![step, next])
        } else {
            (count, GREATER, Expr::long(0), vec![next, step])
        };
        let goes_on = Node::Compare(when, index.clone().into(), end.into()).typed(Type::int());
        let repeat = Node::While(goes_on.into(), Expr::sequence(body).into()).typed(Type::void());
        Ok(Some(Expr::sequence(vec![index.assign(start), repeat])))
    }

    pub fn element(pointer: Expr, index: Expr) -> Expr {
        let ty = pointer.ty.clone();
        Node::Index(pointer.into(), index.into(), ANY_LENGTH).typed(ty).deref()
    }

    /// `object` is evaluated several times, so it must have no effects. A base is not `is_whole`.
    pub fn construct(
        &mut self,
        object: Expr,
        mut arguments: Vec<Expr>,
        is_whole: bool,
        place: Place,
    ) -> Result<Option<Expr>> {
        let ty = object.ty.clone();
        if let Some((_, length)) = ty.array() {
            let source = arguments.pop();
            if self.is_plain(&ty) {
                return Ok(source.map(|source| object.assign(source)));
            }
            let (first, source) =
                (self.value(object)?, source.map(|source| self.value(source)).transpose()?);
            return self.each(
                first,
                Expr::long(length.unwrap_or(0).into()),
                true,
                |own, element, index| {
                    own.construct(
                        element,
                        source.map(|source| Self::element(source, index)).into_iter().collect(),
                        true,
                        place,
                    )
                },
            );
        }
        let Some(class) = ty.class() else {
            return match (arguments.pop(), arguments.is_empty()) {
                (None, _) => Ok(None),
                (Some(value), true) => Ok(Some(object.assign(self.convert(value, &ty, place)?))),
                _ => error(place, text!("only one value belongs here", "这里只能有一个值")),
            };
        };
        let constructors = self.methods(class, CONSTRUCTOR);
        if let [source] = &arguments[..] {
            let is_own = source.ty.class().is_some_and(|own| self.types.path(own, class).is_some());
            let converts = !is_own
                && self.converter(source, &ty).is_some()
                && self.choose(&constructors, None, &arguments, &[], false)?.is_none();
            let mut source = arguments.remove(0);
            if converts {
                source = self.convert(source, &ty, place)?;
            }
            if is_whole
                && source.ty.is_like(&ty)
                && let Node::Temporary { slot, make, .. } = source.node
            {
                self.context.temporaries.retain(|(own, _)| *own != slot);
                let start =
                    Node::Local(slot).typed(ty.pointer()).assign(self.address(object, place)?);
                return Ok(Some(Expr::sequence(vec![start, *make])));
            }
            if (is_own || converts) && !self.classes[class].has_copy_constructor {
                let is_empty = self.types.layouts[class].size_as_base == 0;
                let source = self.base_of(source, class, place)?;
                return Ok(Some(if is_empty { source } else { object.assign(source) }));
            }
            arguments.push(source);
        }
        if constructors.is_empty() {
            return match arguments.first() {
                Some(first) => self.cannot_convert(&first.ty, &ty, place),
                None => Ok(None),
            };
        }
        let routine = self.resolve(&constructors, None, &arguments, &[], place)?;
        let (this, is_whole) = (self.address(object, place)?, Expr::int(is_whole.into()));
        self.call_routine(&routine, vec![this, is_whole], arguments, place).map(Some)
    }

    pub fn destroy(&mut self, object: Expr, is_whole: bool, place: Place) -> Result<Option<Expr>> {
        let Some(class) = object.ty.innermost().class() else { return Ok(None) };
        let Some(destructor) = self.methods(class, DESTRUCTOR).pop() else { return Ok(None) };
        if let Some((_, length)) = object.ty.array() {
            let first = self.value(object)?;
            return self.each(
                first,
                Expr::long(length.unwrap_or(0).into()),
                false,
                |own, element, _| own.destroy(element, true, place),
            );
        }
        let this = self.address(object, place)?;
        self.mark_used(destructor.id, place);
        let callee = Callee::Function(destructor.id);
        let call = Call {
            callee,
            arguments: vec![this, Expr::int(is_whole.into())],
            place: Place::NOWHERE,
        };
        Ok(Some(Node::Call(call.into()).typed(Type::void())))
    }

    /// A call that has a global destroyed when the program ends.
    pub fn destroy_later(&mut self, object: Expr, place: Place) -> Result<Option<Expr>> {
        let outer = std::mem::take(&mut self.context);
        let destroy = self.destroy(object, true, place);
        let mut body = std::mem::replace(&mut self.context, outer).body;
        let Some(destroy) = destroy? else { return Ok(None) };
        body.statements.push(Statement::Do(destroy));
        let ty = Type::from(Kind::Function(Signature::new(Type::void(), Vec::new()).into()));
        let function = Node::Function(self.functions.len()).typed(ty);
        self.functions.push(Function {
            body: Some(body),
            is_library: true,
            first_use: Some(place),
            ..Function::default()
        });
        self.call_library("atexit", vec![function], place).map(Some)
    }
}
