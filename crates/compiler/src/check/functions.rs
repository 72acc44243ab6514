//! Declaring functions, and checking their bodies.
//!
//! A function's hidden parameters come first: `this`, where to make a result that is a class, and
//! whether a constructor or destructor has the whole object. The address of the arguments for `...`
//! comes last.

use std::rc::Rc;

use fangkuai_cpu::Scalar;

use super::declarators::{Declarator, Naming, Specifiers};
use super::state::{CONSTRUCTOR, Checker, Context, DESTRUCTOR, Deferred, Entity, Routine};
use crate::diagnostic::{Place, Result, error, unsupported};
use crate::token::Name;
use crate::tree::{Expr, Function, FunctionId, Node, Statement};
use crate::types::{Access, Kind, ScopeId, Signature, Type, Whole};

/// The signature with the default values of an earlier declaration.
fn with_defaults(mut signature: Signature, earlier: &Signature) -> Signature {
    for (parameter, earlier) in signature.parameters.iter_mut().zip(&earlier.parameters) {
        parameter.default = parameter.default.or(earlier.default);
    }
    signature
}

/// Which of a signature's pointers and references lead to constants, which overloads can differ in.
fn constness(signature: &Signature) -> Vec<bool> {
    let target = |ty: &Type| ty.pointee().or(ty.referent()).is_some_and(|target| target.is_const);
    signature
        .parameters
        .iter()
        .map(|parameter| target(&parameter.ty))
        .chain([signature.is_const])
        .collect()
}

impl Checker<'_> {
    pub fn new_function(&mut self, name: String, is_library: bool) -> FunctionId {
        self.functions.push(Function { name, is_library, ..Function::default() });
        self.functions.len() - 1
    }

    /// A function that is not a member, or the start of one that is.
    pub fn new_routine(
        &mut self,
        name: Name,
        signature: Rc<Signature>,
        shown: String,
        is_shared: bool,
    ) -> Routine {
        let is_library = self.is_in_library();
        let mut key = shown.clone();
        if self.is_cpp && &*name != "main" {
            key = format!(
                "{key}({}){:?}{is_library}",
                self.types.parameter_names(&signature),
                constness(&signature)
            );
        }
        let id = match self.shared_functions.get(&key) {
            Some(&id) if is_shared => id,
            _ => self.new_function(shown, is_library),
        };
        if is_shared {
            self.shared_functions.insert(key, id);
        }
        let (class, selector, template, access) = (None, None, None, Access::Public);
        Routine {
            name,
            id,
            signature,
            class,
            has_this: false,
            selector,
            is_pure: false,
            is_explicit: false,
            is_library,
            access,
            template,
        }
    }

    pub fn add_routine(&mut self, scope: ScopeId, routine: Routine) -> Rc<Routine> {
        let routine = Rc::new(routine);
        let entry = self.scopes[scope].names.entry(routine.name.clone());
        match &mut entry.or_insert((Entity::Namespace, Access::Public)).0 {
            Entity::Functions(all) => match all.iter_mut().find(|own| own.id == routine.id) {
                Some(own) => *own = routine.clone(),
                None => all.push(routine.clone()),
            },
            other => *other = Entity::Functions(vec![routine.clone()]),
        }
        routine
    }

    /// The earlier declaration in a scope that a signature repeats.
    fn earlier(
        &self,
        scope: ScopeId,
        name: &str,
        signature: &Signature,
        is_exact: bool,
    ) -> Option<Rc<Routine>> {
        let (Entity::Functions(all), _) = self.scopes[scope].names.get(name)? else { return None };
        let alike = all.iter().filter(|own| {
            own.template.is_none() && (!self.is_cpp || own.signature.takes_the_same(signature))
        });
        let is_same =
            |own: &&Rc<Routine>| !self.is_cpp || constness(&own.signature) == constness(signature);
        alike.clone().find(is_same).or(alike.clone().next().filter(|_| !is_exact)).cloned()
    }

    pub fn declare_function(
        &mut self,
        name: Name,
        signature: &Rc<Signature>,
        is_static: bool,
    ) -> Rc<Routine> {
        let scope = self.file_scope();
        let routine = match self.earlier(scope, &name, signature, true) {
            Some(earlier) if earlier.signature.is_prototype && !signature.is_prototype => {
                return earlier;
            }
            Some(earlier) => {
                let signature = with_defaults((**signature).clone(), &earlier.signature).into();
                Routine { signature, ..(*earlier).clone() }
            }
            None => self.new_routine(name.clone(), signature.clone(), name.to_string(), !is_static),
        };
        self.add_routine(scope, routine)
    }

    /// Returns whether a body followed, which ends the declaration.
    pub fn function_declaration(
        &mut self,
        specifiers: &Specifiers,
        declarator: Declarator,
        is_local: bool,
    ) -> Result<bool> {
        let Declarator { name, place, ty, class, scope } = declarator;
        let Some(mut signature) = ty.signature().cloned() else { return Ok(false) };
        if matches!(*signature.result.without_reference().kind, Kind::Auto) {
            return unsupported(place, "auto f()");
        }
        if !signature.is_prototype && !signature.parameters.is_empty() && !is_local {
            signature = self.old_parameters((*signature).clone())?.into();
        }
        let has_body = self.is("{") || self.is(":");
        if has_body && is_local {
            return error(
                place,
                text!(
                    "`{name}` is defined inside another function; is a `}}` missing above it?",
                    "`{name}` 定义在了另一个函数里面；上面是不是少了 `}}`？"
                ),
            );
        }
        // Old programs declare the library's functions themselves, and seldom exactly.
        if class.is_none()
            && !has_body
            && !place.is_in_library()
            && !self.own_functions.contains(&name)
            && self.library.has(&name)
        {
            return Ok(false);
        }
        let declared = match class {
            None => self.declare_function(name.clone(), &signature, specifiers.is_static),
            Some(class) => {
                match self.earlier(self.classes[class].scope, &name, &signature, false) {
                    Some(earlier) => {
                        let signature = with_defaults((*signature).clone(), &earlier.signature);
                        let signature =
                            Signature { result: earlier.signature.result.clone(), ..signature }
                                .into();
                        self.add_routine(
                            self.classes[class].scope,
                            Routine { signature, ..(*earlier).clone() },
                        )
                    }
                    None => {
                        let shown = format!(
                            "{}({})",
                            self.member_name(class, &name),
                            self.types.parameter_names(&signature)
                        );
                        return error(
                            place,
                            text!(
                                "`{shown}` is not declared in its class",
                                "`{shown}` 没有在它的类里声明"
                            ),
                        );
                    }
                }
            }
        };
        if is_local
            && class.is_none()
            && self
                .chain()
                .any(|own| own != self.file_scope() && self.scopes[own].names.contains_key(&name))
        {
            self.declare(name.clone(), Entity::Functions(vec![declared.clone()]));
        }
        if !has_body {
            return Ok(false);
        }
        let result = declared.signature.result.clone();
        let routine = Rc::new(Routine {
            signature: Signature { result, ..(*signature).clone() }.into(),
            ..(*declared).clone()
        });
        let is_lazy = routine.is_library || self.scopes[self.scope].is_template;
        if is_lazy || self.functions[routine.id].body.is_some() {
            if !is_lazy && self.defined_at.get(&routine.id) != Some(&place) {
                return error(
                    place,
                    text!("`{name}` is defined a second time", "`{name}` 被重复定义了"),
                );
            }
            self.defer_body(routine, scope);
        } else {
            if &*name == "main" && class.is_none() {
                self.main = Some(routine.clone());
            }
            self.defined_at.insert(routine.id, place);
            self.within(scope, |own| own.body(routine, false))?;
        }
        Ok(true)
    }

    /// The declarations between the `)` and the `{` of an old-style function.
    fn old_parameters(&mut self, mut signature: Signature) -> Result<Signature> {
        while self.starts_type() {
            let base = self.specifiers()?.ty;
            loop {
                let Declarator { name, place, ty, .. } = self.declarator(&base, Naming::Needed)?;
                match signature.parameters.iter_mut().find(|own| own.name.as_ref() == Some(&name)) {
                    Some(parameter) => parameter.ty = ty.decayed(),
                    None => {
                        return error(
                            place,
                            text!(
                                "`{name}` is not a parameter; is a `{{` missing?",
                                "`{name}` 不是参数；是不是少了 `{{`？"
                            ),
                        );
                    }
                }
                if !self.eat(",") {
                    break;
                }
            }
            self.expect(";")?;
        }
        Ok(signature)
    }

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
                error.severity = crate::diagnostic::Severity::Unsupported;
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
            self.report(*error::<()>(label.place, text).expect_err("it is one"));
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
