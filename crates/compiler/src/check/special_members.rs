//! What constructors, destructors and an implicit `operator=` do for a class's bases and fields.

use super::state::{Checker, Deferred, Entity, FORWARDER, Routine};
use crate::diagnostic::{Place, Result};
use crate::token::Name;
use crate::tree::{Expr, FunctionId, Node, Statement};
use crate::types::{ClassId, Field, Kind, Type};

/// `Base{1, 2}` has the arguments of `Base(1, 2)`.
fn without_braces(arguments: Vec<Expr>) -> Vec<Expr> {
    match &arguments[..] {
        [Expr { node: Node::List(items), .. }] => items.clone(),
        _ => arguments,
    }
}

/// A base or a field, as a constructor's list of initialisers names it.
#[derive(PartialEq)]
enum Member {
    Base(ClassId),
    Field(Name),
}

impl Checker<'_> {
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
            let arguments = match (written(self, Member::Base(base))?, &source) {
                (Some(arguments), _) => without_braces(arguments),
                (None, source) => source.iter().cloned().collect(),
            };
            // An abstract class is never the whole object, so it never constructs a virtual base.
            let may_fail =
                arguments.is_empty() && is_virtual && self.classes[class].missing.is_some();
            let part = object.clone().field(offset, Kind::Class(base).into());
            match self.construct(part, arguments, false, place) {
                Ok(Some(step)) if is_virtual => self.emit_effect(step.only_if(is_whole.clone())),
                Ok(Some(step)) => self.emit_effect(step),
                Err(error) if !may_fail => return Err(error),
                _ => {}
            }
        }
        self.set_tables(&is_whole);
        for field in self.types.layouts[class].fields.clone() {
            let step = match &source {
                Some(source) => self.copy_field(&field, source, place)?,
                None => {
                    let initializer = written(self, Member::Field(field.name.clone()))?;
                    self.start_field(&field, initializer, place)?
                }
            };
            self.emit_effect(step);
        }
        Ok(())
    }

    fn copy_field(&mut self, field: &Field, source: &Expr, place: Place) -> Result<Expr> {
        let target = self.field_of(self.own_object().0, field);
        let value = self.field_of(source.clone(), field);
        if field.ty.referent().is_some() {
            return Ok(target.assign(value));
        }
        Ok(self.construct(target, vec![value], true, place)?.unwrap_or_else(Expr::nothing))
    }

    /// Gives a field the value that the constructor's list has for it, or else its own.
    fn start_field(
        &mut self,
        field: &Field,
        written: Option<Vec<Expr>>,
        place: Place,
    ) -> Result<Expr> {
        let (object, class) = self.own_object();
        let initializer = match (written, field.initial) {
            // `count()` means zero.
            (Some(none), _) if none.is_empty() => Some(vec![Node::List(none).typed(Type::void())]),
            (None, Some(start)) => {
                self.elsewhere(start, self.classes[class].scope, Self::initializer)?
            }
            (written, _) => written,
        };
        let mut steps = Vec::new();
        self.initialize(self.field_of(object, field), initializer, place, &mut steps)?;
        Ok(Expr::sequence(steps))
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

    /// A pointer to a member is a function's address. For a virtual member, that function is made
    /// to call whichever the object has.
    pub fn function_for_pointer(&mut self, member: &Routine, place: Place) -> FunctionId {
        let mut id = member.id;
        if member.selector.is_some() {
            id = self.new_function(self.functions[id].name.clone(), true);
            let forwarder = Routine { id, name: FORWARDER.into(), ..member.clone() };
            self.defer(id, Deferred::Implicit(forwarder.into()));
        }
        self.mark_used(id, place);
        id
    }

    /// The body of such a function.
    pub fn forward(&mut self, forwarder: &Routine, arguments: Vec<Expr>) -> Result<()> {
        let call =
            self.call_method(forwarder, self.own_object().0, arguments, true, Place::NOWHERE)?;
        self.return_value(Some(call), Place::NOWHERE)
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
