//! Templates. Each instance is made by reading the template's tokens again, with its parameters
//! standing for the arguments.

use std::rc::Rc;

use super::declarators::Naming;
use super::state::{Checker, Deferred, Entity, Found, Routine, Template, TemplateParameter};
use crate::diagnostic::{Result, error, unsupported};
use crate::token::{self, Class};
use crate::tree::{Expr, Node};
use crate::types::{ClassId, Kind, ScopeId, Type};

const LONGEST_NAME: usize = 2000;

fn are_alike(a: &[Type], b: &[Type]) -> bool {
    let length = |ty: &Type| ty.array().map(|(_, length)| length);
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_like(b) && length(a) == length(b))
}

fn is_dependent(ty: &Type) -> bool {
    match &*ty.kind {
        Kind::Parameter(_) | Kind::Instance(..) => true,
        Kind::Pointer(ty) | Kind::Reference(ty) | Kind::Array(ty, _) => is_dependent(ty),
        _ => false,
    }
}

impl Checker<'_> {
    fn close_angle(&mut self) -> Result<()> {
        if self.is(">>") {
            self.cursor.is_halfway = true;
            return Ok(());
        }
        self.expect(">")
    }

    fn template_parameters(&mut self) -> Result<Vec<TemplateParameter>> {
        self.advance();
        self.expect("<")?;
        let mut parameters = Vec::new();
        while !self.eat(">") {
            self.skip_to(&[",", ">", "="]);
            let name = self.tokens[self.cursor.at - 1].clone();
            if name.class != Class::Word || self.is_at_end() {
                return unsupported(name.place, "template");
            }
            let default = self.eat("=").then_some(self.cursor.at);
            self.skip_to(&[",", ">"]);
            self.eat(",");
            parameters.push(TemplateParameter { name: name.text, default });
        }
        Ok(parameters)
    }

    fn bind(
        &mut self,
        parent: ScopeId,
        parameters: &[TemplateParameter],
        arguments: &[Type],
    ) -> ScopeId {
        let scope = self.new_scope(parent);
        self.scopes[scope].is_template = true;
        let outer = std::mem::replace(&mut self.scope, scope);
        for (parameter, argument) in parameters.iter().zip(arguments) {
            let entity = match *argument.kind {
                Kind::Number(number) if self.types.scalar(&Type::int()).wrap(number) == number => {
                    Entity::Value(Expr::int(number))
                }
                Kind::Number(number) => Entity::Value(Expr::long(number)),
                _ => Entity::Type(argument.clone()),
            };
            self.declare(parameter.name.clone(), entity);
        }
        self.scope = outer;
        scope
    }

    /// Keeps a template, or gives an earlier declaration of it its definition.
    fn add_template(
        &mut self,
        earlier: Option<usize>,
        mut parameters: Vec<TemplateParameter>,
        start: usize,
    ) -> usize {
        let has_body =
            self.tokens[self.cursor.at - 1].is("}") || self.tokens[self.cursor.at - 2].is("}");
        if let Some(earlier) = earlier {
            let template = &mut self.templates[earlier];
            for (parameter, earlier) in parameters.iter_mut().zip(&template.parameters) {
                parameter.default = parameter.default.or(earlier.default);
            }
            if has_body {
                (template.parameters, template.start) = (parameters, start);
            }
            return earlier;
        }
        let (classes, functions, members) = Default::default();
        self.templates.push(Template {
            parameters,
            start,
            scope: self.scope,
            classes,
            functions,
            members,
        });
        self.templates.len() - 1
    }

    pub fn template_declaration(&mut self) -> Result<()> {
        let parameters = self.template_parameters()?;
        let start = self.cursor.at;
        if parameters.is_empty() {
            return self.declaration(false);
        }
        if matches!(self.keyword(), "class" | "struct" | "union")
            && matches!(self.ahead(2), "{" | ":" | ";")
        {
            self.advance();
            let name = self.word()?;
            self.skip_statement();
            let earlier = match self.scopes[self.scope].names.get(&name) {
                Some(&(Entity::Template(earlier), _)) => Some(earlier),
                _ => None,
            };
            let template = self.add_template(earlier, parameters, start);
            self.declare(name, Entity::Template(template));
            return Ok(());
        }
        if let Some(template) = self.owner_of_member()? {
            self.templates[template].members.push((parameters, start, 0));
            self.skip_body();
            return Ok(());
        }
        let placeholders: Vec<Type> =
            (0..parameters.len()).map(|index| Kind::Parameter(index).into()).collect();
        let scope = self.bind(self.scope, &parameters, &placeholders);
        let declarator = self.within(scope, |own| {
            let base = own.specifiers()?.ty;
            own.declarator(&base, Naming::Member)
        })?;
        let Some(signature) =
            declarator.ty.signature().cloned().filter(|_| declarator.class.is_none())
        else {
            return unsupported(declarator.place, "template");
        };
        self.skip_body();
        let earlier = match self.scopes[self.scope].names.get(&declarator.name) {
            Some((Entity::Functions(all), _)) => all
                .iter()
                .filter(|own| own.signature.takes_the_same(&signature))
                .find_map(|own| own.template),
            _ => None,
        };
        let template = Some(self.add_template(earlier, parameters, start));
        if earlier.is_none() {
            let routine = self.new_routine(
                declarator.name.clone(),
                signature,
                declarator.name.to_string(),
                false,
            );
            self.add_routine(
                self.scope,
                Routine { template, is_library: declarator.place.is_in_library(), ..routine },
            );
        }
        Ok(())
    }

    /// The class template in `Stack<T>::push(`, if the declaration here defines such a member.
    fn owner_of_member(&mut self) -> Result<Option<usize>> {
        let (mut owner, mut last, mut depth) = (None, None, 0);
        for at in self.cursor.at..self.tokens.len() - 2 {
            let token = &self.tokens[at];
            match &*token.text {
                "(" | "=" | ";" | "{" | "operator" | "" => break,
                "<" if depth == 0 => (last, depth) = (Some(self.tokens[at - 1].text.clone()), 1),
                "<" => depth += 1,
                ">" => depth -= 1,
                ">>" => depth -= 2,
                "::" if depth == 0 => {
                    let is_last = matches!(&*self.tokens[at + 1].text, "~" | "operator")
                        || matches!(&*self.tokens[at + 2].text, "(" | "=" | ";" | "[");
                    owner = last.clone().filter(|_| is_last);
                }
                _ => {}
            }
        }
        let Some(owner) = owner else { return Ok(None) };
        Ok(match self.look_up(&owner)? {
            Some(Found { entity: Entity::Template(template), .. }) => Some(template),
            _ => None,
        })
    }

    fn template_argument(&mut self) -> Result<Type> {
        if self.type_ahead().is_some() {
            return self.type_name();
        }
        let place = self.place();
        // Weaker operators would take in the closing `>` or `>>`.
        match self.binary(token::precedence("+").unwrap_or_default())?.node {
            Node::Whole(number) | Node::Known(number, _) => Ok(Kind::Number(number).into()),
            _ => {
                error(place, text!("a type or a constant is needed here", "这里需要一个类型或常量"))
            }
        }
    }

    fn template_arguments(&mut self) -> Result<Vec<Type>> {
        self.expect("<")?;
        let mut arguments = Vec::new();
        while !self.is(">") && !self.is(">>") {
            arguments.push(self.nested(Self::template_argument)?);
            if !self.eat(",") {
                break;
            }
        }
        self.close_angle()?;
        Ok(arguments)
    }

    /// After a template's name, reads its arguments. A class template becomes its instance, and a
    /// function template's arguments are returned.
    pub fn apply_template_arguments(&mut self, found: &mut Option<Found>) -> Result<Vec<Type>> {
        let Some(found) = found.as_mut().filter(|_| self.is_cpp && self.is("<")) else {
            return Ok(Vec::new());
        };
        let template = match &found.entity {
            Entity::Template(template) => Some(*template),
            Entity::Type(ty) => {
                ty.class().and_then(|class| Some(self.classes[class].instance_of.as_ref()?.0))
            }
            Entity::Functions(all) if all.iter().any(|own| own.template.is_some()) => {
                return self.template_arguments();
            }
            _ => None,
        };
        if let Some(template) = template {
            let arguments = self.template_arguments()?;
            found.entity = Entity::Type(self.instantiate_class(template, arguments)?);
        }
        Ok(Vec::new())
    }

    /// The class in `class Stack<char> {`, which is written out in place of the template's own.
    pub fn specialization(&mut self) -> Result<Option<ClassId>> {
        let (start, name) = (self.cursor, self.advance());
        if let Some(Found { entity: Entity::Template(template), .. }) = self.look_up(&name)? {
            let arguments = self.template_arguments()?;
            if self.is("{") || self.is(":") {
                let class = self.new_instance(template, &arguments, self.scope)?;
                self.classes[class].instance_of = None;
                return Ok(Some(class));
            }
        }
        self.cursor = start;
        Ok(None)
    }

    fn argument_names(&self, arguments: &[Type]) -> Result<String> {
        let names = arguments
            .iter()
            .map(|argument| self.types.name(argument))
            .collect::<Vec<_>>()
            .join(", ");
        if names.len() > LONGEST_NAME { self.too_complex() } else { Ok(names) }
    }

    fn new_instance(
        &mut self,
        template: usize,
        arguments: &[Type],
        scope: ScopeId,
    ) -> Result<ClassId> {
        let name = self.tokens[self.templates[template].start + 1].text.clone();
        let shown = format!("{name}<{}>", self.argument_names(arguments)?);
        let class = self.new_class(name, scope)?;
        self.types.layouts[class].name = shown;
        self.classes[class].instance_of = Some((template, arguments.to_vec()));
        self.templates[template].classes.push((arguments.to_vec(), class));
        Ok(class)
    }

    fn instantiate_class(&mut self, template: usize, mut arguments: Vec<Type>) -> Result<Type> {
        if arguments.iter().any(is_dependent) {
            return Ok(Kind::Instance(template, arguments).into());
        }
        let Template { parameters, start, scope, .. } = &self.templates[template];
        let (parameters, start, scope) = (parameters.clone(), *start, *scope);
        while let Some(default) = parameters.get(arguments.len()).and_then(|next| next.default) {
            let scope = self.bind(scope, &parameters, &arguments);
            arguments.push(self.elsewhere(default, scope, Self::template_argument)?);
        }
        if arguments.len() != parameters.len() {
            let wanted = parameters.len();
            return self.fail(text!(
                "this template takes {wanted} arguments",
                "这个模板需要 {wanted} 个参数"
            ));
        }
        let known =
            self.templates[template].classes.iter().find(|(own, _)| are_alike(own, &arguments));
        let class = match known {
            Some(&(_, class)) => class,
            None => {
                let scope = self.bind(scope, &parameters, &arguments);
                self.new_instance(template, &arguments, scope)?
            }
        };
        if !self.classes[class].is_started && !self.tokens[start + 2].is(";") {
            let keyword = self.tokens[start].text.clone();
            let outer = std::mem::take(&mut self.context);
            let result = self.elsewhere(start + 2, self.classes[class].scope, |own| {
                own.class_body(class, &keyword)
            });
            self.context = outer;
            result?;
        }
        Ok(Kind::Class(class).into())
    }

    /// Gives each instance so far the members that are defined outside its class.
    pub fn instantiate_members(&mut self) {
        for template in 0..self.templates.len() {
            for member in 0..self.templates[template].members.len() {
                while let (parameters, start, done) =
                    self.templates[template].members[member].clone()
                    && let Some((arguments, class)) =
                        self.templates[template].classes.get(done).cloned()
                    && self.work_left >= 0
                {
                    self.templates[template].members[member].2 += 1;
                    let scope = self.bind(self.templates[template].scope, &parameters, &arguments);
                    if self.classes[class].instance_of.is_some()
                        && let Err(error) =
                            self.elsewhere(start, scope, |own| own.declaration(false))
                    {
                        self.report(*error);
                    }
                }
            }
        }
    }

    /// Finds a template's arguments by laying a parameter's type over an argument's.
    fn deduce(&self, pattern: &Type, ty: &Type, found: &mut [Option<Type>]) -> bool {
        match (&*pattern.kind, &*ty.kind) {
            (Kind::Parameter(index), _) => {
                // The first argument decides, and the others are converted to it.
                if let Some(slot) = found.get_mut(*index) {
                    slot.get_or_insert_with(|| ty.with_const(false));
                }
                true
            }
            (Kind::Reference(inner), _) => self.deduce(inner, ty, found),
            (Kind::Pointer(inner), Kind::Pointer(other))
            | (Kind::Array(inner, _), Kind::Array(other, _)) => self.deduce(inner, other, found),
            (Kind::Instance(template, patterns), &Kind::Class(class)) => {
                match &self.classes[class].instance_of {
                    Some((own, arguments)) if own == template => {
                        patterns.iter().zip(arguments).all(|(a, b)| self.deduce(a, b, found))
                    }
                    _ => self.types.layouts[class]
                        .bases
                        .iter()
                        .any(|base| self.deduce(pattern, &Kind::Class(base.class).into(), found)),
                }
            }
            _ => !is_dependent(pattern),
        }
    }

    /// The instance of a function template that a call means, if its arguments tell.
    pub fn instantiate_function(
        &mut self,
        routine: &Routine,
        template: usize,
        given: &[Type],
        values: &[Expr],
    ) -> Result<Option<Rc<Routine>>> {
        let Template { parameters, start, scope, .. } = &self.templates[template];
        let (parameters, start, scope) = (parameters.clone(), *start, *scope);
        let mut found: Vec<_> =
            (0..parameters.len()).map(|index| given.get(index).cloned()).collect();
        for (parameter, value) in routine.signature.parameters.iter().zip(values) {
            let keeps_type = parameter.ty.referent().is_some() && value.ty.signature().is_none();
            if !self.deduce(
                &parameter.ty,
                &if keeps_type { value.ty.clone() } else { value.ty.decayed() },
                &mut found,
            ) {
                return Ok(None);
            }
        }
        let Some(arguments) = found.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        if let Some((_, known)) =
            self.templates[template].functions.iter().find(|(own, _)| are_alike(own, &arguments))
        {
            return Ok(Some(known.clone()));
        }
        let shown = format!("{}<{}>", routine.name, self.argument_names(&arguments)?);
        let scope = self.bind(scope, &parameters, &arguments);
        let Some(signature) = self.elsewhere(start, scope, Self::heading)?.signature().cloned()
        else {
            return Ok(None);
        };
        let id = self.new_function(shown, routine.is_library);
        let instance = Rc::new(Routine { id, signature, ..routine.clone() });
        self.templates[template].functions.push((arguments.clone(), instance.clone()));
        self.defer(id, Deferred::Instance { routine: instance.clone(), template, arguments });
        Ok(Some(instance))
    }

    fn heading(&mut self) -> Result<Type> {
        let base = self.specifiers()?.ty;
        Ok(self.declarator(&base, Naming::Member)?.ty)
    }

    pub fn instance_body(
        &mut self,
        routine: Rc<Routine>,
        template: usize,
        arguments: &[Type],
    ) -> Result<()> {
        let Template { parameters, start, scope, .. } = &self.templates[template];
        let (parameters, start, scope) = (parameters.clone(), *start, *scope);
        let scope = self.bind(scope, &parameters, arguments);
        self.elsewhere(start, scope, |own| match own.heading()?.signature().cloned() {
            Some(signature) if own.is("{") => {
                own.body(Routine { signature, ..(*routine).clone() }.into(), false)
            }
            _ => Ok(()),
        })
    }
}
