//! Checking the bodies of functions, at once or when they are needed.
//!
//! A function's hidden parameters come first: `this`, where to make a result that is a class, and
//! whether a constructor or destructor has the whole object. The address of the arguments for `...`
//! comes last.

use std::rc::Rc;

use fangkuai_cpu::Scalar;

use super::state::{
    CONSTRUCTOR, Checker, Context, DESTRUCTOR, Deferred, Entity, FORWARDER, Routine,
};
use crate::diagnostic::{Cause, Diagnostic, Place, Result, Severity};
use crate::tree::{Expr, FunctionId, Node, Statement};
use crate::types::{Kind, ScopeId, Type, Whole};

impl Checker<'_> {
    /// Skips a body, with a constructor's initialisers, and keeps it for later.
    pub fn defer_body(&mut self, routine: Rc<Routine>, scope: ScopeId) {
        let start = self.cursor.at;
        let is_in_template = self.chain().any(|scope| self.scopes[scope].is_template);
        if !routine.is_library && !is_in_template {
            self.queue.push(routine.id);
        }
        self.defer(routine.id, Deferred::Written { routine, start, scope });
        self.skip_body();
    }

    pub fn skip_body(&mut self) {
        loop {
            self.skip_to(&["{", ";"]);
            self.skip();
            if !self.is(",") && !self.is("{") {
                return;
            }
        }
    }

    pub fn defer(&mut self, id: FunctionId, body: Deferred) {
        if self.functions[id].body.is_none() {
            self.deferred.insert(id, body);
            if self.functions[id].first_use.is_some() {
                self.queue.push(id);
            }
        }
    }

    pub fn mark_used(&mut self, id: FunctionId, place: Place) {
        if self.functions[id].first_use.is_none() {
            // An error in the library is shown at the line of the program that led there.
            let caller = self
                .context
                .routine
                .as_ref()
                .and_then(|caller| self.functions[caller.id].first_use);
            self.functions[id].first_use =
                Some(caller.filter(|_| place.is_in_library()).unwrap_or(place));
            self.queue.push(id);
        }
    }

    pub fn check_deferred(&mut self) {
        loop {
            if self.queue.is_empty() {
                self.instantiate_members();
            }
            let Some(id) = self.queue.pop().filter(|_| self.work_left >= 0) else { return };
            let known = self.diagnostics.len();
            let result = match self.deferred.remove(&id) {
                None => continue,
                Some(Deferred::Written { routine, start, scope }) => {
                    self.elsewhere(start, scope, |own| own.body(routine, false))
                }
                Some(Deferred::Instance { routine, template, arguments }) => {
                    self.instance_body(routine, template, &arguments)
                }
                Some(Deferred::Implicit(routine)) => {
                    let scope = routine.class.map_or(self.scope, |class| self.classes[class].scope);
                    self.elsewhere(self.cursor.at, scope, |own| own.body(routine, true))
                }
            };
            if let Err(error) = result {
                self.report(*error);
            }
            for error in
                self.diagnostics[known..].iter_mut().filter(|error| error.place.is_in_library())
            {
                error.place = self.functions[id].first_use.unwrap_or(error.place);
                error.severity = Severity::Unsupported;
            }
        }
    }

    pub fn body(&mut self, routine: Rc<Routine>, is_implicit: bool) -> Result<()> {
        let context = Context { routine: Some(routine.clone()), ..Context::default() };
        let outer = std::mem::replace(&mut self.context, context);
        let scope = self.new_scope(self.scope);
        let result = self.within(scope, |own| own.parameters_and_statements(&routine, is_implicit));
        let Context { body, labels, .. } = std::mem::replace(&mut self.context, outer);
        self.functions[routine.id].body = Some(body);
        result?;
        let missing = labels
            .iter()
            .filter(|(_, label)| label.cleanups.is_none())
            .min_by_key(|(_, label)| label.label);
        if let Some((name, label)) = missing {
            let text =
                text!("there is no label `{name}` in this function", "这个函数里没有标号 `{name}`");
            self.report(Diagnostic::error(Cause::Other, label.place, text));
        }
        Ok(())
    }

    fn parameters_and_statements(&mut self, routine: &Routine, is_implicit: bool) -> Result<()> {
        let (signature, place) =
            (&routine.signature, if is_implicit { Place::NOWHERE } else { self.place() });
        if let Some(class) = routine.class.filter(|_| routine.has_this) {
            let ty = Type::from(Kind::Class(class)).with_const(signature.is_const).pointer();
            self.context.this = Some(Node::Local(self.new_local("this".into(), &ty)).typed(ty));
        }
        if signature.result.class().is_some() {
            self.context.result_object =
                Some(self.temporary_variable(&signature.result.pointer()).deref());
        }
        let is_whole = [CONSTRUCTOR, DESTRUCTOR]
            .contains(&&*routine.name)
            .then(|| self.temporary_variable(&Type::int()));
        let mut parameters = Vec::new();
        for parameter in &signature.parameters {
            // The caller makes the copy of a class, and passes its address.
            let is_copy = parameter.ty.class().is_some();
            let ty = if is_copy {
                Kind::Reference(parameter.ty.clone()).into()
            } else {
                parameter.ty.clone()
            };
            let name = parameter.name.clone().unwrap_or_default();
            let value =
                Node::Local(self.new_local(name.clone(), &ty)).typed(ty).through_reference();
            self.declare(name, Entity::Value(value.clone()));
            parameters.push(value);
        }
        if signature.is_variadic {
            let rest = self.temporary_variable(&Type::from(Whole::Char).pointer());
            self.declare("__arguments".into(), Entity::Value(rest));
        }
        self.context.body.parameters = self.context.body.locals.len();
        self.context.body.result = Some(signature.result.clone());
        for (parameter, value) in signature.parameters.iter().zip(&parameters) {
            if parameter.ty.class().is_some() {
                let cleanup = self.destroy(value.clone(), true, place)?;
                self.context.cleanups.extend(cleanup);
            } else if !self.is_cpp && value.ty.is_number() {
                // A call without a prototype passes whatever it has.
                let passed = if value.ty.is_float() {
                    Kind::Float(Scalar::F80)
                } else {
                    Kind::Whole(Whole::LongLong)
                };
                let passed = Node::Convert(value.clone().into()).typed(passed.into());
                self.emit(Statement::Do(
                    value.clone().assign(Node::Convert(passed.into()).typed(value.ty.clone())),
                ));
            }
        }
        if &*routine.name == FORWARDER {
            return self.forward(routine, parameters);
        }
        let source = parameters.pop().filter(|_| is_implicit);
        match (&*routine.name, is_whole) {
            (CONSTRUCTOR, Some(is_whole)) => {
                self.start_constructor(is_whole, source, is_implicit, place)?
            }
            (_, Some(is_whole)) => self.start_destructor(is_whole, place)?,
            _ if is_implicit => return self.assign_members(source),
            _ => {}
        }
        if !is_implicit {
            let scope = self.new_scope(self.scope);
            self.within(scope, Self::braces)?;
            self.emit(Statement::Line(self.tokens[self.cursor.at - 1].place));
        }
        self.leave(None);
        Ok(())
    }

    /// Runs all cleanups and returns. A destructor returns its object, for `delete` to free.
    pub fn leave(&mut self, value: Option<Expr>) {
        let is_destructor =
            self.context.routine.as_ref().is_some_and(|own| &*own.name == DESTRUCTOR);
        let mut value = if is_destructor { self.context.this.clone() } else { value };
        if !self.context.cleanups.is_empty()
            && let Some(result) = value.take()
        {
            let (first, held) = self.hold(result);
            self.emit(Statement::Do(first));
            value = Some(held);
        }
        self.clean_up_to(0);
        self.emit(Statement::Return(value));
    }
}
