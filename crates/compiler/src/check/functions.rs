//! Declaring functions.

use std::rc::Rc;

use super::declarators::{Declarator, Naming, Specifiers};
use super::state::{Checker, Entity, Routine};
use crate::diagnostic::{Cause, Place, Result, error, error_of, unsupported};
use crate::token::Name;
use crate::tree::{Function, FunctionId};
use crate::types::{Access, ClassId, Kind, ScopeId, Signature, Type};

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

    /// The member that a definition outside its class is for.
    fn redeclare_member(
        &mut self,
        class: ClassId,
        name: &str,
        signature: &Signature,
        place: Place,
    ) -> Result<Rc<Routine>> {
        let scope = self.classes[class].scope;
        let Some(earlier) = self.earlier(scope, name, signature, false) else {
            let parameters = self.types.parameter_names(signature);
            let shown = format!("{}({parameters})", self.member_name(class, name));
            return error(
                place,
                text!("`{shown}` is not declared in its class", "`{shown}` 没有在它的类里声明"),
            );
        };
        let mut signature = with_defaults(signature.clone(), &earlier.signature);
        signature.result = earlier.signature.result.clone();
        Ok(self.add_routine(scope, Routine { signature: signature.into(), ..(*earlier).clone() }))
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
            return error_of(
                Cause::NestedFunction,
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
            Some(class) => self.redeclare_member(class, &name, &signature, place)?,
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
                let name = &self.functions[routine.id].name;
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
                        return error_of(
                            Cause::Braces,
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
}
