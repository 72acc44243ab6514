//! Reading a structure, union or class.

use std::rc::Rc;

use super::declarators::{Declarator, Naming, Specifiers};
use super::state::{CONSTRUCTOR, Checker, ClassInfo, DESTRUCTOR, Entity, Found, Routine};
use crate::diagnostic::{Place, Result, error, unsupported};
use crate::token::Name;
use crate::types::{Access, Base, ClassId, Field, Kind, Layout, ScopeId, Signature, Type};

const MOST_ANCESTORS: usize = 64;
const MOST_CLASSES: usize = 20_000;

impl Checker<'_> {
    pub fn new_class(&mut self, name: Name, parent: ScopeId) -> Result<ClassId> {
        let (class, scope) = (self.classes.len(), self.new_scope(parent));
        if class == MOST_CLASSES {
            return self.too_complex();
        }
        let shown = match self.scopes[parent].class {
            Some(outer) => format!("{}::{name}", self.types.layouts[outer].name),
            None if name.is_empty() => "struct".into(),
            None => name.to_string(),
        };
        self.scopes[scope].class = Some(class);
        self.scopes[scope].tags.insert(name.clone(), Kind::Class(class).into());
        self.types.layouts.push(Layout { name: shown, alignment: 1, ..Layout::default() });
        self.classes.push(ClassInfo { name, scope, ..ClassInfo::default() });
        Ok(class)
    }

    pub fn class_specifier(&mut self) -> Result<Type> {
        let (keyword, place) = (self.advance(), self.place());
        if self.is_cpp && self.is_word() && matches!(self.ahead(1), "::" | "<") {
            if let Some(class) = self.specialization()? {
                return self.class_body(class, &keyword);
            }
            let path = self.path()?;
            return match path.ty().and_then(Type::class) {
                Some(class) if self.is("{") || self.is(":") => self.class_body(class, &keyword),
                _ => path.ty().cloned().map_or_else(|| self.undeclared(&path), Ok),
            };
        }
        let name = if self.is("{") { "".into() } else { self.word()? };
        if self.is_cpp && self.is("final") && matches!(self.ahead(1), "{" | ":") {
            self.advance();
        }
        let has_body = self.is("{") || (self.is_cpp && self.is(":"));
        // `class ostream;` means the library's, unless the program defines its own.
        let is_own = self.own_tags.contains(&name) || !self.library.has(&name);
        let is_new_here = has_body
            || (is_own
                && self.is(";")
                && !self.tokens[self.cursor.at.saturating_sub(3)].is("friend"));
        let scope = if is_new_here { self.tag_scope() } else { self.file_scope() };
        let known = match is_new_here {
            _ if name.is_empty() => None,
            true => self.scopes[scope].tags.get(&name).cloned(),
            false => self.look_up_tag(&name)?,
        };
        let class = match known.as_ref().and_then(Type::class) {
            Some(class) => class,
            None => self.new_class(name.clone(), scope)?,
        };
        if known.is_none() || is_new_here {
            self.scopes[scope].tags.insert(name.clone(), Kind::Class(class).into());
        }
        if !has_body {
            return Ok(Kind::Class(class).into());
        }
        if self.classes[class].is_started {
            return error(
                place,
                text!("`{name}` is defined a second time", "`{name}` 被重复定义了"),
            );
        }
        self.class_body(class, &keyword)
    }

    /// Reads the bases and the members.
    pub fn class_body(&mut self, class: ClassId, keyword: &str) -> Result<Type> {
        if std::mem::replace(&mut self.classes[class].is_started, true) {
            return self.unexpected(text!("`;`", "`;`"));
        }
        self.types.layouts[class].is_union = keyword == "union";
        let mut bases = Vec::new();
        while self.eat(if bases.is_empty() { ":" } else { "," }) {
            bases.push(self.within(self.classes[class].scope, |own| own.base(class))?);
        }
        self.place_bases(class, bases);
        self.expect("{")?;
        let mut access = if keyword == "class" { Access::Private } else { Access::Public };
        let mut free_bits = 0;
        while !self.eat("}") {
            let named = match self.keyword() {
                "public" => Some(Access::Public),
                "protected" => Some(Access::Protected),
                "private" => Some(Access::Private),
                _ => None,
            };
            if let Some(named) = named {
                access = named;
                self.advance();
                self.expect(":")?;
            } else if !self.eat(";") {
                let scope = self.classes[class].scope;
                let Err(error) =
                    self.within(scope, |own| own.member_declaration(class, access, &mut free_bits))
                else {
                    continue;
                };
                if self.is_at_end() || self.must_stop() || self.is_in_library() {
                    return Err(error);
                }
                self.report(*error);
                self.skip_statement();
            }
        }
        self.add_borrowed(class);
        self.complete(class)?;
        Ok(Kind::Class(class).into())
    }

    /// Puts the functions that `using` has named beside the class's own of the same name.
    fn add_borrowed(&mut self, class: ClassId) {
        let names = &mut self.scopes[self.classes[class].scope].names;
        for routine in std::mem::take(&mut self.classes[class].borrowed) {
            if &*routine.name != CONSTRUCTOR
                && let Some((Entity::Functions(all), _)) = names.get_mut(&routine.name)
                && !all.iter().any(|own| own.signature.takes_the_same(&routine.signature))
            {
                all.push(routine);
            }
        }
    }

    fn base(&mut self, class: ClassId) -> Result<Base> {
        let mut is_virtual = false;
        while matches!(self.keyword(), "virtual" | "public" | "protected" | "private") {
            is_virtual |= &*self.advance() == "virtual";
        }
        let path = self.path()?;
        let Some(base) = path.ty().and_then(Type::class) else { return self.undeclared(&path) };
        if !self.types.layouts[base].is_complete {
            let name = &path.name;
            return error(
                path.place,
                text!(
                    "`{name}` must be defined before it is a base",
                    "`{name}` 必须先定义，才能作为基类"
                ),
            );
        }
        self.classes[class].ancestors += 1 + self.classes[base].ancestors;
        if self.classes[class].ancestors > MOST_ANCESTORS {
            return self.too_complex();
        }
        Ok(Base { class: base, is_virtual, offset: 0 })
    }

    fn member_declaration(
        &mut self,
        class: ClassId,
        access: Access,
        free_bits: &mut u32,
    ) -> Result<()> {
        // `Base::show;` only changes who may use a member, and a base's access is not checked.
        if self.eat("using") || (self.ahead(1) == "::" && self.ahead(3) == ";") {
            if self.ahead(1) == "::"
                && let Some(Found { entity: Entity::Functions(all), .. }) = self.path()?.found
            {
                self.classes[class].borrowed.extend(all);
            }
            return self.using();
        }
        if self.keyword() == "template" {
            return self.member_template(class);
        }
        let specifiers = self.specifiers()?;
        if self.eat(";") {
            match specifiers.ty.class() {
                Some(other) if specifiers.is_friend => {
                    let name = self.classes[other].name.clone();
                    self.classes[class].friends.push(name);
                }
                Some(other) if self.classes[other].name.is_empty() => {
                    self.adopt_fields(class, other, access)
                }
                _ => {}
            }
            return Ok(());
        }
        loop {
            let naming = if self.is(":") { Naming::Optional } else { Naming::Member };
            let declarator = self.declarator(&specifiers.ty, naming)?;
            if specifiers.is_typedef {
                self.declare(declarator.name, Entity::Type(declarator.ty));
            } else if let Some(signature) = declarator.ty.signature().cloned() {
                if self.member_function(class, &specifiers, declarator, signature, access)? {
                    return Ok(());
                }
            } else if specifiers.is_static {
                let name = declarator.name.clone();
                self.static_variable(&specifiers, Declarator { class: None, ..declarator }, false)?;
                self.scopes[self.scope].names.entry(name).and_modify(|entry| entry.1 = access);
            } else {
                self.field(class, declarator, access, free_bits)?;
            }
            // Turbo C lets the last member go without its `;`.
            if !self.eat(",") {
                return if self.is("}") { Ok(()) } else { self.expect(";") };
            }
        }
    }

    fn member_template(&mut self, class: ClassId) -> Result<()> {
        let place = self.place();
        self.skip_to(&["friend", "(", ";"]);
        if !self.eat("friend") {
            return unsupported(place, "template");
        }
        self.skip_to(&["operator", "(", ";"]);
        let name = if self.is("operator") {
            self.last_name()?.0
        } else {
            self.tokens[self.cursor.at - 1].text.clone()
        };
        self.classes[class].friends.push(name);
        self.skip_to(&[";", "{"]);
        if self.is("{") { unsupported(place, "template") } else { Ok(()) }
    }

    fn field(
        &mut self,
        class: ClassId,
        declarator: Declarator,
        access: Access,
        free_bits: &mut u32,
    ) -> Result<()> {
        let Declarator { name, place, ty, .. } = declarator;
        self.check_storable(&ty, &name, place)?;
        if !name.is_empty() && self.scopes[self.scope].names.contains_key(&name) {
            return error(
                place,
                text!("there is already a member `{name}`", "已经有名为 `{name}` 的成员了"),
            );
        }
        let (offset, bits) = if self.eat(":") {
            let width = self.constant()?;
            if !ty.is_whole() || !(0..=8 * i64::from(self.types.size(&ty))).contains(&width) {
                return error(
                    place,
                    text!("a bit-field cannot be {width} bits wide", "位域的宽度不能是 {width}"),
                );
            }
            let (offset, low) = self.place_bits(class, &ty, width as u32, free_bits);
            (offset, Some((low, width as u8)))
        } else {
            *free_bits = 0;
            (self.place_field(class, self.types.size(&ty), self.types.alignment(&ty)), None)
        };
        let initial = (self.is("=") || self.is("{")).then_some(self.cursor.at);
        if initial.is_some() {
            self.skip_to(&[",", ";"]);
        }
        if !name.is_empty() {
            let field = Field { name: name.clone(), ty, offset, bits, initial };
            self.types.layouts[class].fields.push(field.clone());
            self.scopes[self.scope].names.insert(name, (Entity::Field(field), access));
        }
        Ok(())
    }

    /// The members of a union or structure without a name are its owner's.
    fn adopt_fields(&mut self, class: ClassId, inner: ClassId, access: Access) {
        let ty = Type::from(Kind::Class(inner));
        let offset = self.place_field(class, self.types.size(&ty), self.types.alignment(&ty));
        self.types.layouts[class].fields.push(Field {
            name: "".into(),
            ty,
            offset,
            bits: None,
            initial: None,
        });
        for (name, (entity, _)) in self.scopes[self.classes[inner].scope].names.clone() {
            if let Entity::Field(field) = entity {
                let field = Field { offset: offset.saturating_add(field.offset), ..field };
                self.scopes[self.scope].names.insert(name, (Entity::Field(field), access));
            }
        }
    }

    /// Returns whether a body followed.
    fn member_function(
        &mut self,
        class: ClassId,
        specifiers: &Specifiers,
        declarator: Declarator,
        signature: Rc<Signature>,
        access: Access,
    ) -> Result<bool> {
        let name = declarator.name;
        let has_body = self.is("{") || self.is(":");
        let routine = if specifiers.is_friend {
            self.classes[class].friends.push(name.clone());
            // In a template, the friend is a template that is defined elsewhere.
            if declarator.class.is_some()
                || (!has_body && self.classes[class].instance_of.is_some())
            {
                return Ok(false);
            }
            self.declare_function(name, &signature, false)
        } else {
            let mut is_pure = false;
            if self.eat("=") {
                if !self.is("0") {
                    // What `= default` asks for is made anyway, if the class declares nothing else.
                    let is_default = &*self.advance() == "default";
                    if is_default && (&*name == DESTRUCTOR || signature.parameters.is_empty()) {
                        let routine =
                            self.add_method(class, name, signature, specifiers.is_virtual, |_| {});
                        self.defer(routine.id, super::state::Deferred::Implicit(routine));
                    }
                    return Ok(false);
                }
                self.advance();
                is_pure = true;
            }
            let is_static = specifiers.is_static
                || name.starts_with("operatornew")
                || name.starts_with("operatordelete");
            self.classes[class].has_own_constructor |= &*name == CONSTRUCTOR;
            self.add_method(class, name, signature, specifiers.is_virtual, |routine| {
                (routine.has_this, routine.is_pure) = (!is_static, is_pure);
                (routine.is_explicit, routine.access) = (specifiers.is_explicit, access);
            })
        };
        if has_body {
            self.defer_body(routine, self.scope);
        }
        Ok(has_body)
    }

    pub fn member_name(&self, class: ClassId, name: &str) -> String {
        let (shown, own) = (&self.types.layouts[class].name, &self.classes[class].name);
        match name {
            CONSTRUCTOR => format!("{shown}::{own}"),
            DESTRUCTOR => format!("{shown}::~{own}"),
            _ => format!("{shown}::{name}"),
        }
    }

    pub fn add_method(
        &mut self,
        class: ClassId,
        name: Name,
        signature: Rc<Signature>,
        is_virtual: bool,
        adjust: impl FnOnce(&mut Routine),
    ) -> Rc<Routine> {
        let key =
            format!("{name}({}){}", self.types.parameter_names(&signature), signature.is_const);
        let count = self.selectors.len() as u32;
        let selector = *self.selectors.entry(key).or_insert(count);
        let is_shared = self.context.routine.is_none() && !self.classes[class].name.is_empty();
        let mut routine =
            self.new_routine(name.clone(), signature, self.member_name(class, &name), is_shared);
        (routine.class, routine.has_this) = (Some(class), true);
        routine.selector = (is_virtual || self.has_virtual(class, selector)).then_some(selector);
        adjust(&mut routine);
        let is_own = |ty: &Type| ty.referent().and_then(Type::class) == Some(class);
        if let [first, rest @ ..] = &routine.signature.parameters[..]
            && &*name == CONSTRUCTOR
        {
            self.classes[class].has_copy_constructor |=
                is_own(&first.ty) && rest.iter().all(|own| own.default.is_some());
        }
        let routine = self.add_routine(self.classes[class].scope, routine);
        self.classes[class].routines.push(routine.clone());
        routine
    }

    fn has_virtual(&self, class: ClassId, selector: u32) -> bool {
        self.classes[class].routines.iter().any(|own| own.selector == Some(selector))
            || self.types.layouts[class]
                .bases
                .iter()
                .any(|base| self.has_virtual(base.class, selector))
    }

    /// The member that a name after `.` or `->` means.
    pub fn found_member(&self, class: ClassId, name: &str, place: Place) -> Result<Found> {
        if !self.classes[class].is_started {
            let shown = &self.types.layouts[class].name;
            return error(
                place,
                text!(
                    "`{shown}` is not defined, so its members are not known",
                    "`{shown}` 还没有定义，所以不知道它的成员"
                ),
            );
        }
        self.member(class, name).map_or_else(|| self.no_member(class, name, place), Ok)
    }
}
