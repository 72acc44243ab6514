//! `while`, `do` and `for`.

use std::collections::hash_map::Entry;

use fangkuai_cpu::LESS;

use super::declarators::Naming;
use super::state::{Checker, Entity};
use crate::diagnostic::{Place, Result, unsupported};
use crate::tree::{Expr, Label, Node, Statement, Step};

impl Checker<'_> {
    /// Under Turbo C++ a loop's body is no scope without braces, so the variable of a `for` that
    /// stands there lives on in the block around both.
    fn share_loop_variables(&mut self) {
        let Some(outer) = self.scopes[self.scope].parent else { return };
        for (name, entity) in self.scopes[self.scope].names.clone() {
            if let Entry::Vacant(place) = self.scopes[outer].names.entry(name.clone()) {
                place.insert(entity);
                self.loop_variables.insert((outer, name));
            }
        }
    }

    /// Reads a loop's body, and returns the label that `break` goes to.
    fn loop_body(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<Label> {
        let (next, end, cleanups) =
            (self.new_label(), self.new_label(), self.context.cleanups.len());
        self.context.breaks.push((end, cleanups));
        self.context.continues.push((next, cleanups));
        let result = self.scoped(|own| {
            let is_loop = own.keyword() == "for";
            body(own)?;
            if is_loop && own.types.is_turbo && !own.is_in_library() {
                own.share_loop_variables();
            }
            Ok(())
        });
        self.context.breaks.pop();
        self.context.continues.pop();
        self.emit(Statement::Label(next));
        result.map(|()| end)
    }

    /// The test stands after the body, so that each round takes one jump.
    fn repeat(
        &mut self,
        test: (Place, Expr),
        step: Option<Statement>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.is(";") && self.ahead(1) == "{" {
            self.warn(
                self.place(),
                text!(
                    "this `;` ends the loop, so the block after it runs only once",
                    "这个 `;` 结束了循环，所以后面的代码块只会执行一次"
                ),
            );
        }
        let (start, check) = (self.new_label(), self.new_label());
        self.emit(Statement::Line(test.0));
        self.emit(Statement::Jump(check));
        self.emit(Statement::Label(start));
        let end = self.loop_body(body)?;
        self.emit(Statement::Line(test.0));
        self.context.body.statements.extend(step);
        self.emit(Statement::Label(check));
        self.emit(Statement::JumpIf(test.1, true, start));
        self.emit(Statement::Label(end));
        Ok(())
    }

    pub fn while_statement(&mut self) -> Result<()> {
        let test = self.bracketed_test()?;
        self.repeat(test, None, Self::statement)
    }

    pub fn do_statement(&mut self) -> Result<()> {
        self.advance();
        let start = self.new_label();
        self.emit(Statement::Label(start));
        let end = self.loop_body(Self::statement)?;
        if self.keyword() != "while" {
            return self.unexpected(text!("`while`", "`while`"));
        }
        let test = self.bracketed_test()?;
        self.emit_test(test, true, start);
        self.emit(Statement::Label(end));
        self.expect(";")
    }

    pub fn for_statement(&mut self) -> Result<()> {
        let place = self.place();
        self.advance();
        self.expect("(")?;
        let start = self.cursor;
        self.skip_to(&[";", ":", "?", ")"]);
        let is_range = self.is(":");
        self.cursor = start;
        if is_range {
            return self.range_for(place);
        }
        let locals = self.context.body.locals.len();
        if !self.eat(";") {
            self.simple_statement()?;
        }
        for local in &self.context.body.locals[locals..] {
            self.loop_variables.insert((self.scope, local.name.clone()));
        }
        let test = if self.is(";") { (place, Expr::int(1)) } else { self.test(false)? };
        self.expect(";")?;
        let step = if self.is(")") { None } else { Some(self.stated()?) };
        self.expect(")")?;
        self.repeat(test, step, Self::statement)
    }

    /// `for (int item : items)`, over an array or a class whose `begin` and `end` are pointers.
    fn range_for(&mut self, place: Place) -> Result<()> {
        let base = self.specifiers()?.ty;
        let declarator = self.declarator(&base, Naming::Needed)?;
        self.expect(":")?;
        let range = self.expression()?;
        self.expect(")")?;
        let range = self.address(range, place)?;
        let (first, range) = self.hold(range);
        self.emit(Statement::Line(place));
        self.emit(Statement::Do(first));
        let kept = self.context.temporaries.drain(..).map(|(_, cleanup)| cleanup);
        self.context.cleanups.extend(kept);
        let range = range.deref();
        let mut ends = Vec::new();
        for (name, length) in
            [("begin", Some(0)), ("end", range.ty.array().and_then(|array| array.1))]
        {
            let end = match range.ty.class() {
                Some(class) => self.call_one_of(
                    &self.methods(class, name),
                    Some(range.clone()),
                    Vec::new(),
                    place,
                )?,
                None => self.binary_operator(
                    "+",
                    range.clone(),
                    Expr::long(length.unwrap_or(0).into()),
                    place,
                )?,
            };
            if end.ty.pointee().is_none() {
                return unsupported(place, "for ( : )");
            }
            let (first, end) = self.hold(end);
            self.emit_effect(first);
            ends.push(end);
        }
        let test = self.compared(LESS, ends[0].clone(), ends[1].clone());
        let step = self.update("++", ends[0].clone(), Expr::int(1), Step::Prefix, place)?;
        self.repeat((place, test), Some(Statement::Do(step)), |own| {
            let item = Some(vec![ends[0].clone().deref()]);
            let ty = own.completed(&declarator.ty, &item);
            let variable = Node::Local(own.new_local(declarator.name.clone(), &ty)).typed(ty);
            own.declare(declarator.name, Entity::Value(variable.clone().through_reference()));
            let mut steps = Vec::new();
            own.initialize(variable.clone(), item, place, &mut steps)?;
            own.emit_effect(Expr::sequence(steps));
            let cleanup = own.destroy(variable, true, place)?;
            own.context.cleanups.extend(cleanup);
            own.inner_statement()
        })
    }
}
