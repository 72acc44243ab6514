//! The life of objects: constructing, copying and destroying them.

use fangkuai_cpu::{ANY_LENGTH, GREATER, LESS};

use super::state::{CONSTRUCTOR, Checker, DESTRUCTOR, Entity};
use crate::diagnostic::{Place, Result, error};
use crate::token::Name;
use crate::tree::{Call, Callee, Expr, Function, Node, Statement};
use crate::types::{ClassId, Field, Kind, Signature, Type};

/// A base or a field, as a constructor's list of initialisers names it.
#[derive(PartialEq)]
enum Member {
    Base(ClassId),
    Field(Name),
}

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
        let next = index.clone().assign(index.clone().plus_bytes(Expr::long(if is_forwards {
            1
        } else {
            -1
        })));
        let (start, when, end, body) = if is_forwards {
            (Expr::long(0), LESS, count, vec![step, next])
        } else {
            (count, GREATER, Expr::long(0), vec![next, step])
        };
        let goes_on = Node::Compare(when, index.clone().into(), end.into()).typed(Type::int());
        let repeat = Node::While(goes_on.into(), Expr::sequence(body).into()).typed(Type::void());
        Ok(Some(Expr::sequence(vec![index.assign(start), repeat])))
    }

    fn element(pointer: Expr, index: Expr) -> Expr {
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

    fn own_object(&self) -> (Expr, ClassId) {
        let object = self.context.this.clone().unwrap_or_else(Expr::nothing).deref();
        let class = object.ty.class().unwrap_or_default();
        (object, class)
    }

    fn member_initializers(&mut self, class: ClassId) -> Result<Vec<(Member, usize)>> {
        let mut list = Vec::new();
        while self.eat(if list.is_empty() { ":" } else { "," }) {
            let only_base = self.types.layouts[class]
                .bases
                .first()
                .map(|base| base.class)
                .filter(|_| self.is("("));
            let member = match only_base {
                Some(base) => Member::Base(base),
                // A parameter may have the name of the field that it is for.
                None => {
                    let path = self.within(self.classes[class].scope, Self::path)?;
                    match (
                        path.ty().and_then(Type::class),
                        path.found.as_ref().map(|found| &found.entity),
                    ) {
                        (Some(base), _) => Member::Base(base),
                        (_, Some(Entity::Field(_))) => Member::Field(path.name),
                        _ => return self.no_member(class, &path.name, path.place),
                    }
                }
            };
            list.push((member, self.cursor.at));
            self.skip();
        }
        Ok(list)
    }

    fn set_tables(&mut self, is_whole: &Expr) {
        let (object, class) = self.own_object();
        for (offset, number, is_shared) in self.classes[class].tables.clone() {
            let step = object.clone().field(offset, Type::int()).assign(Expr::int(number.into()));
            self.emit(Statement::Do(if is_shared { step.only_if(is_whole.clone()) } else { step }));
        }
    }

    /// Constructs the bases and fields: from the list after `:`, or from `source` in a copy.
    pub fn start_constructor(
        &mut self,
        is_whole: Expr,
        source: Option<Expr>,
        is_implicit: bool,
        place: Place,
    ) -> Result<()> {
        let (object, class) = self.own_object();
        let list = if is_implicit { Vec::new() } else { self.member_initializers(class)? };
        let written =
            |own: &mut Self, member: Member| match list.iter().find(|entry| entry.0 == member) {
                Some(&(_, start)) => own.elsewhere(start, own.scope, Self::initializer),
                None => Ok(None),
            };
        self.emit(Statement::Line(place));
        if let Some(arguments) = written(self, Member::Base(class))? {
            let step = self.construct(object, arguments, true, place)?;
            self.emit_effect(step.unwrap_or_else(Expr::nothing));
            return Ok(());
        }
        for (offset, distance) in self.distances(class) {
            let step = object.clone().field(offset, Type::int()).assign(Expr::int(distance));
            self.emit(Statement::Do(step.only_if(is_whole.clone())));
        }
        for (base, offset, is_virtual) in self.bases_in_order(class) {
            let arguments =
                written(self, Member::Base(base))?.or(source.clone().map(|source| vec![source]));
            let arguments = match arguments {
                Some(mut list) if matches!(list[..], [Expr { node: Node::List(_), .. }]) => {
                    match list.remove(0).node {
                        Node::List(items) => items,
                        _ => list,
                    }
                }
                arguments => arguments.unwrap_or_default(),
            };
            let needs_arguments =
                arguments.is_empty() && is_virtual && self.classes[class].missing.is_some();
            match self.construct(
                object.clone().field(offset, Kind::Class(base).into()),
                arguments,
                false,
                place,
            ) {
                Ok(Some(step)) => {
                    self.emit_effect(if is_virtual { step.only_if(is_whole.clone()) } else { step })
                }
                Err(error) if !needs_arguments => return Err(error),
                _ => {}
            }
        }
        self.set_tables(&is_whole);
        for field in self.types.layouts[class].fields.clone() {
            let target = self.field_of(object.clone(), &field);
            let mut steps = Vec::new();
            if let Some(source) = &source {
                let value = self.field_of(source.clone(), &field);
                let is_bits = field.ty.referent().is_some();
                steps.extend(if is_bits {
                    Some(target.assign(value))
                } else {
                    self.construct(target, vec![value], true, place)?
                });
            } else {
                let initializer =
                    match (written(self, Member::Field(field.name.clone()))?, field.initial) {
                        (Some(none), _) if none.is_empty() => {
                            Some(vec![Node::List(none).typed(Type::void())])
                        }
                        (None, Some(start)) => {
                            self.elsewhere(start, self.classes[class].scope, Self::initializer)?
                        }
                        (initializer, _) => initializer,
                    };
                self.initialize(target, initializer, place, &mut steps)?;
            }
            self.emit_effect(Expr::sequence(steps));
        }
        Ok(())
    }

    /// The bases that a constructor may construct, with their offsets and whether they are virtual.
    fn bases_in_order(&self, class: ClassId) -> Vec<(ClassId, u32, bool)> {
        let layout = &self.types.layouts[class];
        let shared = layout.virtual_bases.iter().map(|&(base, offset)| (base, offset, true));
        shared
            .chain(
                layout
                    .bases
                    .iter()
                    .filter(|base| !base.is_virtual)
                    .map(|base| (base.class, base.offset, false)),
            )
            .collect()
    }

    /// Has the fields and bases destroyed wherever the destructor returns.
    pub fn start_destructor(&mut self, is_whole: Expr, place: Place) -> Result<()> {
        let (object, class) = self.own_object();
        self.set_tables(&is_whole);
        for (base, offset, is_virtual) in self.bases_in_order(class) {
            let step =
                self.destroy(object.clone().field(offset, Kind::Class(base).into()), false, place)?;
            self.context.cleanups.extend(
                step.map(|step| if is_virtual { step.only_if(is_whole.clone()) } else { step }),
            );
        }
        for field in self.types.layouts[class].fields.clone() {
            let step = self.destroy(self.field_of(object.clone(), &field), true, place)?;
            self.context.cleanups.extend(step);
        }
        Ok(())
    }

    fn assign_part(&mut self, target: Expr, value: Expr) -> Result<Option<Expr>> {
        let has_operator = target
            .ty
            .innermost()
            .class()
            .is_some_and(|class| self.member(class, "operator=").is_some());
        match target.ty.array() {
            _ if target
                .ty
                .class()
                .is_some_and(|class| self.types.layouts[class].size_as_base == 0) =>
            {
                Ok(None)
            }
            _ if !has_operator => Ok(Some(target.assign(value))),
            None => self.assign(target, value, Place::NOWHERE).map(Some),
            Some((_, length)) => {
                let (first, source) = (self.value(target)?, self.value(value)?);
                self.each(
                    first,
                    Expr::long(length.unwrap_or(0).into()),
                    true,
                    |own, element, index| own.assign_part(element, Self::element(source, index)),
                )
            }
        }
    }

    /// The body of an `operator=` that the class did not declare.
    pub fn assign_members(&mut self, source: Option<Expr>) -> Result<()> {
        let ((object, class), source) = (self.own_object(), source.unwrap_or_else(Expr::nothing));
        let mut pairs = Vec::new();
        for base in self.types.layouts[class].bases.clone() {
            let target = self.base_of(object.clone(), base.class, Place::NOWHERE)?;
            pairs.push((target, self.base_of(source.clone(), base.class, Place::NOWHERE)?));
        }
        for field in &self.types.layouts[class].fields {
            pairs
                .push((self.field_of(object.clone(), field), self.field_of(source.clone(), field)));
        }
        for (target, value) in pairs {
            let step = self.assign_part(target, value)?;
            self.emit_effect(step.unwrap_or_else(Expr::nothing));
        }
        self.leave(self.context.this.clone());
        Ok(())
    }
}
