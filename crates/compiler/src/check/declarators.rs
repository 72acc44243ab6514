//! Reading types: the specifiers that start a declaration, and the declarators that follow them.

use std::rc::Rc;

use fangkuai_cpu::Scalar;

use super::state::{CONSTRUCTOR, Checker, DESTRUCTOR, Entity};
use crate::diagnostic::{Place, Result, error, unsupported};
use crate::token::Name;
use crate::tree::Node;
use crate::types::{Access, ClassId, Kind, Parameter, ScopeId, Signature, Type, Whole};

const DEEPEST_TYPE: u32 = 200;

#[derive(Clone)]
pub struct Specifiers {
    pub ty: Type,
    pub is_typedef: bool,
    pub is_static: bool,
    pub is_extern: bool,
    pub is_virtual: bool,
    pub is_friend: bool,
    pub is_explicit: bool,
}

pub struct Declarator {
    /// Empty in a type without a name.
    pub name: Name,
    pub place: Place,
    pub ty: Type,
    /// The class in `Shape::draw`, and the scope of what follows the name.
    pub class: Option<ClassId>,
    pub scope: ScopeId,
}

enum Derivation {
    Pointer { is_const: bool },
    Reference,
    Member,
    Array(Option<u32>),
    Function(Signature),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    Needed,
    /// A member's, after which `(` never starts an initialiser.
    Member,
    Optional,
}

fn basic_type(words: &[Name]) -> Type {
    let count = |word: &str| words.iter().filter(|own| &***own == word).count();
    let has = |word| count(word) > 0;
    let either = |signed, unsigned| Type::from(if has("unsigned") { unsigned } else { signed });
    match count("long") {
        _ if has("void") => Type::void(),
        _ if has("bool") || has("_Bool") => Whole::Bool.into(),
        1.. if has("double") => Kind::Float(Scalar::F80).into(),
        0 if has("float") => Kind::Float(Scalar::F32).into(),
        _ if has("double") || has("float") => Kind::Float(Scalar::F64).into(),
        _ if has("char") && has("signed") => Whole::SignedChar.into(),
        _ if has("char") => either(Whole::Char, Whole::UnsignedChar),
        _ if has("short") => either(Whole::Short, Whole::UnsignedShort),
        0 => either(Whole::Int, Whole::Unsigned),
        1 => either(Whole::Long, Whole::UnsignedLong),
        _ => either(Whole::LongLong, Whole::UnsignedLongLong),
    }
}

#[rustfmt::skip]
pub fn is_basic_type(word: &str) -> bool {
    matches!(word, "void" | "char" | "short" | "int" | "long" | "float" | "double" | "signed" | "unsigned" | "bool" | "_Bool")
}

#[rustfmt::skip]
fn is_specifier(word: &str) -> bool {
    is_basic_type(word) || matches!(word, "const" | "volatile" | "struct" | "union" | "class" | "enum"
        | "typedef" | "static" | "extern" | "auto" | "register" | "inline" | "typename" | "constexpr"
        | "virtual" | "friend" | "explicit" | "mutable" | "decltype")
}

impl Checker<'_> {
    /// If a type starts here, the number of the token after its first part.
    pub fn type_ahead(&mut self) -> Option<usize> {
        if is_specifier(self.keyword()) {
            return Some(self.cursor.at + 1);
        }
        if !self.starts_path() {
            return None;
        }
        let start = self.cursor;
        let is_type = self.path().is_ok_and(|path| path.ty().is_some());
        let end = std::mem::replace(&mut self.cursor, start).at;
        is_type.then_some(end)
    }

    /// Whether a type starts here, and not an expression such as `Point(1, 2)` or `int(x)`.
    pub fn starts_type(&mut self) -> bool {
        let Some(end) = self.type_ahead() else { return false };
        let text = |at: usize| self.tokens.get(at).map_or("", |token| &*token.text);
        let is_pointer =
            matches!(text(end + 1), "*" | "&") || text(end + 2) == "::" && text(end + 3) == "*";
        let is_declarator = is_pointer
            && (2..8).any(|i| text(end + i) == ")" && matches!(text(end + i + 1), "(" | "["));
        !self.is_cpp
            || (text(end) != "{" || self.token().text.len() > 3 && is_specifier(self.keyword()))
                && (text(end) != "(" || is_declarator)
    }

    pub fn specifiers(&mut self) -> Result<Specifiers> {
        let (mut words, mut named): (Vec<Name>, Option<Type>) = (Vec::new(), None);
        loop {
            let has_type = named.is_some() || words.iter().any(|word| is_basic_type(word));
            match self.keyword() {
                "struct" | "union" | "class" | "enum" if has_type => self.expect(";")?,
                word if is_basic_type(word) && named.is_some() => self.expect(";")?,
                "struct" | "union" | "class" => named = Some(self.nested(Self::class_specifier)?),
                "enum" => named = Some(self.nested(Self::enum_specifier)?),
                "decltype" => {
                    self.advance();
                    named = Some(self.unevaluated(Self::unary)?);
                }
                word if is_specifier(word) => words.push(self.advance()),
                _ if has_type || !self.starts_path() => break,
                _ => match self.named_type()? {
                    Some(ty) => named = Some(ty),
                    None => break,
                },
            }
        }
        let has = |word: &str| words.iter().any(|own| &**own == word);
        let has_type = named.is_some() || words.iter().any(|word| is_basic_type(word));
        let mut ty = named.unwrap_or_else(|| basic_type(&words));
        if has("auto") && !has_type && self.is_cpp && !self.types.is_turbo {
            ty = Kind::Auto.into();
        }
        // Turbo C reads `long long` as `long`.
        match *ty.kind {
            Kind::Whole(Whole::LongLong) if self.types.is_turbo && !self.is_in_library() => {
                ty = Whole::Long.into()
            }
            Kind::Whole(Whole::UnsignedLongLong)
                if self.types.is_turbo && !self.is_in_library() =>
            {
                ty = Whole::UnsignedLong.into()
            }
            _ => {}
        }
        Ok(Specifiers {
            ty: ty.with_const(ty.is_const || has("const") || has("constexpr")),
            is_typedef: has("typedef"),
            is_static: has("static"),
            is_extern: has("extern"),
            is_virtual: has("virtual"),
            is_friend: has("friend"),
            is_explicit: has("explicit"),
        })
    }

    /// Reads a type's name, unless what stands here is the name that is being declared.
    fn named_type(&mut self) -> Result<Option<Type>> {
        let start = self.cursor;
        let path = self.path()?;
        let class = self.scopes[self.scope].class;
        let is_constructor = |ty: &Type| {
            class.is_some() && ty.class() == class && self.is("(") && self.ahead(1) != "*"
        };
        if let Some(ty) = path.ty().filter(|ty| !is_constructor(ty)) {
            return Ok(Some(ty.clone()));
        }
        if path.found.is_none() && (self.is_word() || self.is("<") || self.is("*") || self.is("&"))
        {
            return self.undeclared(&path);
        }
        self.cursor = start;
        Ok(None)
    }

    /// A type as in a cast.
    pub fn type_name(&mut self) -> Result<Type> {
        let base = self.specifiers()?.ty;
        Ok(self.declarator(&base, Naming::Optional)?.ty)
    }

    pub fn declarator(&mut self, base: &Type, naming: Naming) -> Result<Declarator> {
        let (place, scope) = (self.place(), self.scope);
        let mut declarator =
            Declarator { name: "".into(), place, ty: base.clone(), class: None, scope };
        let derivations = self.derivations(&mut declarator, naming);
        self.scope = scope;
        for derivation in derivations? {
            let ty = declarator.ty;
            if ty.depth() > DEEPEST_TYPE {
                return self.too_complex();
            }
            declarator.ty = match derivation {
                Derivation::Pointer { is_const } => ty.pointer().with_const(is_const),
                Derivation::Reference => Kind::Reference(ty.without_reference().clone()).into(),
                Derivation::Member => Kind::Member(ty).into(),
                Derivation::Array(length) => Kind::Array(ty, length).into(),
                Derivation::Function(own) => {
                    Kind::Function(Rc::new(Signature { result: ty, ..own })).into()
                }
            };
        }
        Ok(declarator)
    }

    /// What a declarator makes of its base type, in the order in which it applies.
    fn derivations(
        &mut self,
        declarator: &mut Declarator,
        naming: Naming,
    ) -> Result<Vec<Derivation>> {
        let mut before = Vec::new();
        loop {
            if self.eat("*") {
                let mut is_const = false;
                while matches!(self.keyword(), "const" | "volatile") {
                    is_const |= &*self.advance() == "const";
                }
                before.push(Derivation::Pointer { is_const });
            } else if self.is_cpp && self.is("&&") && !matches!(*declarator.ty.kind, Kind::Auto) {
                // As a plain reference, it would let a move constructor empty what is only copied.
                return unsupported(self.place(), "T &&");
            } else if self.is_cpp && (self.eat("&") || self.eat("&&")) {
                before.push(Derivation::Reference);
            } else if self.is_word() && self.ahead(1) == "::" && self.ahead(2) == "*" {
                self.go_to(self.cursor.at + 3);
                before.push(Derivation::Member);
            } else {
                break;
            }
        }
        let mut inner = Vec::new();
        if self.is("(") && (naming != Naming::Optional || !self.starts_parameters(true)) {
            self.advance();
            inner = self.nested(|own| own.derivations(declarator, naming))?;
            self.expect(")")?;
        } else if self.starts_path() || (self.is("~") && naming == Naming::Member) {
            self.declared_name(declarator)?;
        } else if naming != Naming::Optional {
            return self.unexpected(text!("a name", "一个名字"));
        }
        let mut after = Vec::new();
        let may_initialize = self.is_cpp
            && naming == Naming::Needed
            && !(declarator.ty.is_void() && before.is_empty());
        loop {
            if self.eat("[") {
                after.push(Derivation::Array(self.array_length()?));
            } else if self.is("(") && (!may_initialize || self.starts_parameters(false)) {
                after.push(Derivation::Function(self.nested(Self::parameters)?));
            } else {
                break;
            }
        }
        Ok(before.into_iter().chain(after.into_iter().rev()).chain(inner).collect())
    }

    fn declared_name(&mut self, declarator: &mut Declarator) -> Result<()> {
        declarator.place = self.place();
        let is_plain = self.is_word() && !matches!(self.ahead(1), "::" | "<");
        if is_plain {
            declarator.name = self.advance();
        } else {
            let path = self.path()?;
            (declarator.name, declarator.class) = (path.name, path.class);
            declarator.ty = path.conversion.unwrap_or(declarator.ty.clone());
        }
        if self.is("(")
            && self.scopes[self.scope]
                .class
                .is_some_and(|class| self.classes[class].name == declarator.name)
        {
            declarator.name = CONSTRUCTOR.into();
        }
        if [CONSTRUCTOR, DESTRUCTOR].contains(&&*declarator.name) {
            declarator.ty = Type::void();
        }
        if let Some(class) = declarator.class {
            declarator.scope = self.new_scope(self.classes[class].scope);
            // The parameters of `template <class U> void Stack<U>::push(U item)` stay in sight.
            if self.scopes[self.scope].is_template {
                self.scopes[declarator.scope].names = self.scopes[self.scope].names.clone();
            }
            self.scope = declarator.scope;
        }
        Ok(())
    }

    /// Whether the `(` here starts a function's parameters.
    fn starts_parameters(&mut self, is_abstract: bool) -> bool {
        let start = self.cursor;
        self.advance();
        // An unknown type is an error among parameters, and is best reported as that.
        let is_two_words =
            self.is_word() && self.tokens[self.cursor.at + 1].class == crate::token::Class::Word;
        let starts = self.is(")")
            || self.is("...")
            || is_two_words
            || if is_abstract {
                self.type_ahead().is_some() && self.ahead(1) != "::"
            } else {
                self.starts_type()
            };
        self.cursor = start;
        starts
    }

    fn array_length(&mut self) -> Result<Option<u32>> {
        if self.eat("]") {
            return Ok(None);
        }
        let (place, start) = (self.place(), self.cursor.at);
        let length = self.nested(Self::conditional)?;
        // `variable_array` reads the lengths again.
        self.lengths.push((start, length.whole().is_some()));
        let length = match length.whole() {
            Some(length @ 0..0x4000_0000) => length as u32,
            Some(_) => {
                return error(
                    place,
                    text!("an array cannot have this length", "数组不能有这样的长度"),
                );
            }
            None if self.context.routine.is_some() && length.ty.is_whole() => {
                self.expect("]")?;
                return Ok(None);
            }
            None => {
                return error(
                    place,
                    text!("an array's length must be a constant", "数组的长度必须是常量"),
                );
            }
        };
        self.expect("]")?;
        Ok(Some(length))
    }

    pub fn constant(&mut self) -> Result<i64> {
        let place = self.place();
        match self.nested(Self::conditional)?.whole() {
            Some(value) => Ok(value),
            None => error(
                place,
                text!("a constant whole number is needed here", "这里需要一个整数常量"),
            ),
        }
    }

    fn parameters(&mut self) -> Result<Signature> {
        self.expect("(")?;
        let mut signature = Signature::new(Type::void(), Vec::new());
        signature.is_prototype = self.is_cpp
            || (!self.is(")") && (self.starts_type() || !matches!(self.ahead(1), "," | ")")));
        if self.is("void") && self.ahead(1) == ")" {
            self.advance();
        }
        while !self.is(")") {
            if self.eat("...") {
                signature.is_variadic = true;
                break;
            }
            let start = self.cursor;
            let base = self.specifiers()?;
            if start == self.cursor && (!self.is_word() || matches!(self.ahead(1), "*" | "&")) {
                let path = self.path()?;
                return self.undeclared(&path);
            }
            let Declarator { name, place, ty, .. } = self.declarator(&base.ty, Naming::Optional)?;
            let mut default = None;
            if self.eat("=") {
                default = Some((self.cursor.at, self.scope));
                self.skip_to(&[",", ")"]);
            }
            let name = Some(name).filter(|name| !name.is_empty());
            signature.parameters.push(Parameter { ty: ty.decayed(), name, place, default });
            if !self.eat(",") && !self.is("...") {
                break;
            }
        }
        self.expect(")")?;
        signature.is_const = self.is_cpp && self.eat("const");
        while self.is_cpp && (self.is("override") || self.is("final")) {
            self.advance();
        }
        if self.is("->") || self.keyword() == "throw" {
            return unsupported(self.place(), self.text());
        }
        Ok(signature)
    }

    fn enum_specifier(&mut self) -> Result<Type> {
        self.advance();
        let is_scoped = self.eat("class") || self.eat("struct");
        let name = if self.is_word() { self.advance() } else { "".into() };
        // In `enum Suit : char`, the type is passed over. In a structure, `:` may start a bit-field.
        if self.is(":") && (is_scoped || is_basic_type(self.ahead(1))) {
            self.advance();
            self.specifiers()?;
        }
        let ty = Type::from(Kind::Enum(name.clone()));
        if !self.eat("{") {
            return Ok(self.look_up_tag(&name)?.unwrap_or(ty));
        }
        let outer = self.tag_scope();
        self.scopes[outer].tags.insert(name.clone(), ty.clone());
        let scope = if is_scoped { self.new_scope(outer) } else { outer };
        self.enumerators(&ty, scope)?;
        if is_scoped {
            // `path` looks for these names after `Suit::`.
            for (own, entity) in std::mem::take(&mut self.scopes[scope].names) {
                self.scopes[outer].names.insert(format!("{name}::{own}").into(), entity);
            }
        }
        Ok(ty)
    }

    /// Declares the names up to the `}` in a scope.
    fn enumerators(&mut self, ty: &Type, scope: ScopeId) -> Result<()> {
        let mut next = 0;
        while !self.is("}") {
            let (place, name) = (self.place(), self.word()?);
            if scope == self.scope {
                self.claim_name(&name, place)?;
            }
            if self.eat("=") {
                next = self.within(scope, Self::constant)?;
            }
            let own = if self.is_cpp && !self.is_in_library() { ty.clone() } else { Type::int() };
            let value = Node::Whole(self.types.scalar(ty).wrap(next)).typed(own);
            self.scopes[scope].names.insert(name, (Entity::Value(value), Access::Public));
            next = next.wrapping_add(1);
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}")
    }

    /// Where a new tag belongs. In C, a structure is no scope.
    pub fn tag_scope(&self) -> ScopeId {
        let is_open = |&scope: &ScopeId| self.is_cpp || self.scopes[scope].class.is_none();
        self.chain().find(is_open).unwrap_or(self.scope)
    }
}
