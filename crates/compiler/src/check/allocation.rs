//! `new` and `delete`.

use super::declarators::Naming;
use super::state::{Checker, DESTRUCTOR};
use crate::diagnostic::{Place, Result, error, unsupported};
use crate::tree::Expr;
use crate::types::{Kind, Type};

impl Checker<'_> {
    pub fn new_expression(&mut self, place: Place) -> Result<Expr> {
        let mut address = None;
        let start = self.cursor;
        let is_bracketed = self.eat("(") && self.type_ahead().is_some();
        if !is_bracketed && start != self.cursor {
            address =
                Some(self.assignment()?).filter(|address| address.ty.decayed().pointee().is_some());
            self.expect(")")?;
        }
        if self.type_ahead().is_none() {
            let path = self.path()?;
            return self.undeclared(&path);
        }
        let mut ty = if is_bracketed { self.type_name()? } else { self.specifiers()?.ty };
        if is_bracketed {
            self.expect(")")?;
        }
        while ty.depth() < 100 && self.eat("*") {
            ty = ty.pointer();
        }
        let mut count = None;
        if self.eat("[") {
            let length = if self.is("]") { Expr::int(1) } else { self.expression()? };
            count = Some(self.convert(length, &Expr::long(0).ty, place)?);
            self.expect("]")?;
            if self.is("[") {
                ty = self.declarator(&ty, Naming::Optional)?.ty;
            }
        } else if let Some((element, length)) = ty.clone().array() {
            (count, ty) = (Some(Expr::long(length.unwrap_or(1).into())), element.clone());
        }
        self.check_storable(&ty, "new", place)?;
        let initializer = if self.is("(") || self.is("{") { self.initializer()? } else { None };
        let (is_array, known_count) = (count.is_some(), count.as_ref().and_then(Expr::whole));
        let (first, count) = self.hold(count.unwrap_or(Expr::long(1)));
        let size = Expr::long(self.types.size(&ty).into());
        let own_operator =
            ty.class().map(|class| self.methods(class, "operatornew")).unwrap_or_default();
        let block = match address {
            Some(address) => self.value(address)?,
            None if !is_array && !own_operator.is_empty() => {
                self.call_one_of(&own_operator, None, vec![size], place)?
            }
            None => self.call_library("__allocate", vec![count.clone(), size], place)?,
        };
        let (second, pointer) = self.hold(block.retyped(ty.pointer()));
        let mut steps = Vec::new();
        match (initializer.filter(|values| !values.is_empty()), known_count) {
            (None, _) if is_array => {
                steps.extend(self.each(pointer.clone(), count, true, |own, element, _| {
                    own.construct(element, Vec::new(), true, place)
                })?)
            }
            (Some(_), None) if is_array => return unsupported(place, "new T[n] { ... }"),
            (initializer, length) => {
                let whole = if is_array {
                    Kind::Array(ty, length.map(|length| length as u32)).into()
                } else {
                    ty
                };
                self.initialize(
                    pointer.clone().deref().field(0, whole),
                    initializer,
                    place,
                    &mut steps,
                )?;
            }
        }
        Ok(Expr::sequence(vec![
            first,
            second,
            Expr::sequence(steps).only_if(pointer.clone()),
            pointer,
        ]))
    }

    pub fn delete_expression(&mut self, place: Place) -> Result<Expr> {
        let is_array = self.is("[");
        if is_array {
            self.skip();
        }
        let pointer = self.nested(Self::unary)?;
        let pointer = self.value(pointer)?;
        let Some(ty) = pointer.ty.pointee().cloned() else {
            return error(place, text!("`delete` needs a pointer", "`delete` 需要一个指针"));
        };
        let (first, pointer) = self.hold(pointer);
        let (mut steps, mut block) = (Vec::new(), pointer.clone());
        let methods = |name| ty.class().map(|class| self.methods(class, name)).unwrap_or_default();
        let (destructor, own_operator) = (methods(DESTRUCTOR).pop(), methods("operatordelete"));
        if is_array {
            let size = Expr::long(self.types.size(&ty).into());
            let count = self.call_library("__count", vec![pointer.clone(), size], place)?;
            let (start, count) = self.hold(count);
            let each = self.each(pointer.clone(), count, false, |own, element, _| {
                own.destroy(element, true, place)
            })?;
            steps.extend(each.map(|each| Expr::sequence(vec![start, each])));
        } else if let Some(destructor) = destructor {
            block = self
                .call_method(&destructor, pointer.clone().deref(), Vec::new(), true, place)?
                .node
                .typed(Type::void().pointer());
        }
        steps.push(match own_operator.first().filter(|_| !is_array) {
            Some(own) => {
                let arguments = [block, Expr::long(self.types.size(&ty).into())]
                    .into_iter()
                    .take(own.signature.parameters.len());
                self.call_one_of(&own_operator, None, arguments.collect(), place)?
            }
            None => self.call_library("free", vec![block], place)?,
        });
        Ok(Expr::sequence(vec![first, Expr::sequence(steps).only_if(pointer)]))
    }
}
