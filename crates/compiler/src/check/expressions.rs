//! Reading expressions.

use super::declarators::is_basic_type;
use super::names::Path;
use super::state::{CONSTRUCTOR, Checker, DESTRUCTOR, Entity, Found};
use crate::diagnostic::{Place, Result, error, unsupported};
use crate::token::{self, Class};
use crate::tree::{Expr, Node, Step};
use crate::types::{Kind, Signature, Type, Whole};

const MOST_OPERATORS: u32 = 1000;

impl Checker<'_> {
    fn count_operator(&mut self) -> Result<Place> {
        self.operators += 1;
        if self.operators > MOST_OPERATORS { self.too_complex() } else { Ok(self.place()) }
    }

    pub fn expression(&mut self) -> Result<Expr> {
        let first = self.assignment()?;
        if !self.is(",") {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(",") {
            parts.push(self.assignment()?);
        }
        Ok(Expr::sequence(parts))
    }

    pub fn assignment(&mut self) -> Result<Expr> {
        let target = self.conditional()?;
        if !matches!(
            self.text(),
            "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>="
        ) {
            return Ok(target);
        }
        let (place, sign) = (self.count_operator()?, self.advance());
        let value = self.nested(Self::value_or_list)?;
        if &*sign == "=" {
            self.assign(target, value, place)
        } else {
            self.update(&sign, target, value, Step::Compound, place)
        }
    }

    pub fn conditional(&mut self) -> Result<Expr> {
        let condition = self.binary(1)?;
        let place = self.place();
        if !self.eat("?") {
            return Ok(condition);
        }
        let condition = self.condition(condition, place)?;
        let first = self.nested(Self::expression)?;
        self.expect(":")?;
        let second = self.nested(Self::assignment)?;
        self.choice(condition, first, second, place)
    }

    pub fn binary(&mut self, weakest: u8) -> Result<Expr> {
        let mut left = self.unary()?;
        while let Some(strength) = token::precedence(self.text()).filter(|&own| own >= weakest) {
            let (place, sign) = (self.count_operator()?, self.advance());
            let right = self.nested(|own| own.binary(strength + 1))?;
            left = self.binary_operator(&sign, left, right, place)?;
        }
        Ok(left)
    }

    /// The type of an expression that is never run.
    pub fn unevaluated(&mut self, read: fn(&mut Self) -> Result<Expr>) -> Result<Type> {
        let temporaries = self.context.temporaries.len();
        let ty = self.nested(read)?.ty;
        self.context.temporaries.truncate(temporaries);
        Ok(ty)
    }

    /// Reads `(type)`, if that stands here.
    fn bracketed_type(&mut self) -> Result<Option<Type>> {
        let start = self.cursor;
        if self.eat("(") && self.starts_type() {
            let ty = self.nested(Self::type_name)?;
            self.expect(")")?;
            return Ok(Some(ty));
        }
        self.cursor = start;
        Ok(None)
    }

    pub fn unary(&mut self) -> Result<Expr> {
        let place = self.place();
        if self.is("::") && matches!(self.ahead(1), "new" | "delete") {
            self.advance();
        }
        if let Some(ty) = self.bracketed_type()? {
            if self.is("{") {
                let list = self.value_or_list()?;
                let ty = self.completed(&ty, &Some(vec![list.clone()]));
                let object = self.new_object(&ty, vec![list], place)?;
                return self.postfix(object);
            }
            let value = self.nested(Self::unary)?;
            return self.cast(value, &ty, place);
        }
        if self.is("&")
            && self.ahead(2) == "::"
            && let Some(member) = self.pointer_to_member()?
        {
            return Ok(member);
        }
        match self.text() {
            _ if self.is_word() => {}
            "++" | "--" => {
                let (sign, target) = (self.advance(), self.nested(Self::unary)?);
                return self.update(&sign, target, Expr::int(1), Step::Prefix, place);
            }
            "&" | "*" | "+" | "-" | "!" | "~" => {
                let (sign, value) = (self.advance(), self.nested(Self::unary)?);
                return self.unary_operator(&sign, value, place);
            }
            "sizeof" => {
                self.advance();
                let ty = match self.bracketed_type()? {
                    Some(ty) => ty,
                    None => self.unevaluated(Self::unary)?,
                };
                let size = self.types.size(ty.without_reference());
                let is_long = self.types.is_turbo && size > 0xFFFF;
                return Ok(Node::Whole(size.into())
                    .typed(if is_long { Whole::UnsignedLong } else { Whole::Unsigned }.into()));
            }
            "new" | "delete" => {
                let is_new = &*self.advance() == "new";
                return self.nested(|own| {
                    if is_new { own.new_expression(place) } else { own.delete_expression(place) }
                });
            }
            _ => {}
        }
        let value = self.primary()?;
        self.postfix(value)
    }

    fn pointer_to_member(&mut self) -> Result<Option<Expr>> {
        let start = self.cursor;
        self.advance();
        let path = self.path()?;
        let ends = matches!(self.text(), ";" | "," | ")" | "}");
        match path.found.map(|found| found.entity) {
            Some(Entity::Field(field)) if ends => {
                return Ok(Some(
                    Node::Whole(field.offset.into()).typed(Kind::Member(field.ty).into()),
                ));
            }
            Some(Entity::Functions(all)) if ends && all[0].has_this => {
                let id = self.function_for_pointer(&all[0], path.place);
                let ty = Type::from(Kind::Function(all[0].signature.clone()));
                return Ok(Some(
                    Node::Address(Node::Function(id).typed(ty.clone()).into())
                        .typed(Kind::Member(ty).into()),
                ));
            }
            _ => self.cursor = start,
        }
        Ok(None)
    }

    fn postfix(&mut self, mut value: Expr) -> Result<Expr> {
        while matches!(self.text(), "[" | "(" | "." | "->" | "++" | "--") {
            let place = self.count_operator()?;
            if self.is("(") {
                let arguments = self.arguments()?;
                value = self.call_value(value, arguments, place)?;
                continue;
            }
            let sign = self.advance();
            value = match &*sign {
                "[" => {
                    let index = self.nested(Self::expression)?;
                    self.expect("]")?;
                    self.subscript(value, index, place)?
                }
                "." | "->" => self.member_access(value, &*sign == "->", place)?,
                _ => self.update(&sign, value, Expr::int(1), Step::Postfix, place)?,
            };
        }
        Ok(value)
    }

    fn member_access(&mut self, mut object: Expr, is_arrow: bool, place: Place) -> Result<Expr> {
        if is_arrow {
            let arrows = object
                .ty
                .class()
                .map(|class| self.methods(class, "operator->"))
                .unwrap_or_default();
            if !arrows.is_empty() {
                object = self.call_one_of(&arrows, Some(object), Vec::new(), place)?;
            }
            object = self.value(object)?;
            if object.ty.class().is_some() {
                return error(
                    place,
                    text!(
                        "this is not a pointer, so write `.` and not `->`",
                        "这不是指针，应该用 `.` 而不是 `->`"
                    ),
                );
            }
            if object.ty.pointee().is_some() {
                object = object.deref();
            }
        }
        // A template destroys its `T`, which may be a number.
        if self.is("~")
            && object.ty.class().is_none_or(|class| self.member(class, DESTRUCTOR).is_none())
        {
            self.last_name()?;
            return self.arguments().map(|_| Expr::sequence(vec![object, Expr::nothing()]));
        }
        let Some(class) = object.ty.class() else {
            let shown = self.types.name(&object.ty);
            return error(
                place,
                match object.ty.pointee().and_then(Type::class) {
                    Some(_) => text!(
                        "this is a pointer, so write `->` and not `.`",
                        "这是指针，应该用 `->` 而不是 `.`"
                    ),
                    None => text!(
                        "this is `{shown}`, which has no members",
                        "这是 `{shown}`，它没有成员"
                    ),
                },
            );
        };
        let place = self.place();
        let path = if self.ahead(1) == "::" {
            self.path()?
        } else {
            let (name, conversion) = self.last_name()?;
            let found = Some(self.found_member(class, &name, place)?);
            Path {
                name,
                place,
                class: None,
                is_std: false,
                found,
                conversion,
                arguments: Vec::new(),
            }
        };
        self.named(path, Some(object))
    }

    /// What a name means, as a member of `object` if it is one.
    fn named(&mut self, path: Path, object: Option<Expr>) -> Result<Expr> {
        let (name, place) = (path.name.clone(), path.place);
        let Some(Found { entity, owner, access }) = path.found.clone() else {
            if self.is_cpp || !self.is("(") || !self.own_functions.contains(&name) {
                return self.undeclared(&path);
            }
            // C lets a function be called before it is declared.
            let signature =
                Signature { is_prototype: false, ..Signature::new(Type::int(), Vec::new()) };
            let routine = self.declare_function(name, &signature.into(), false);
            let arguments = self.arguments()?;
            return self.call_routine(&routine, Vec::new(), arguments, place);
        };
        self.check_access(owner, access, &name, place)?;
        let object = object.or_else(|| Some(self.context.this.clone()?.deref()));
        match entity {
            Entity::Value(value) => self.reachable(value, &name, place),
            Entity::Field(field) => {
                let Some((object, owner)) = object.zip(owner) else {
                    return error(
                        place,
                        text!(
                            "`{name}` is a member, so it needs an object",
                            "`{name}` 是成员，需要通过对象来使用"
                        ),
                    );
                };
                let object = self.base_of(object, owner, place)?;
                Ok(self.field_of(object, &field).through_reference())
            }
            Entity::Functions(_) if &*name == CONSTRUCTOR => {
                self.conversion_call(&Kind::Class(owner.unwrap_or_default()).into(), place)
            }
            Entity::Functions(mut routines) if self.is("(") => {
                if owner.is_none() && self.is_cpp && !path.is_std {
                    routines = self.free_functions(&name)?;
                }
                let arguments = self.arguments()?;
                let object = object.filter(|_| owner.is_some());
                let routine =
                    self.resolve(&routines, object.as_ref(), &arguments, &path.arguments, place)?;
                self.call_chosen(&routine, object, arguments, path.class.is_none(), place)
            }
            Entity::Functions(routines) => {
                let Some(routine) =
                    routines.iter().find(|own| own.template.is_none() && !own.has_this)
                else {
                    return error(
                        place,
                        text!(
                            "`{name}` is a function; call it with `(` and `)`",
                            "`{name}` 是函数；调用时要加上 `(` 和 `)`"
                        ),
                    );
                };
                // A variable that was never declared may have the name of a function of the library.
                if routine.is_library
                    && !self.tokens[self.cursor.at - 2].is(")")
                    && matches!(
                        self.text(),
                        "=" | "++" | "--" | "+=" | "-=" | "[" | "+" | "-" | "*" | "/" | "<" | ">"
                    )
                {
                    return self.undeclared(&path);
                }
                self.mark_used(routine.id, place);
                Ok(Node::Function(routine.id)
                    .typed(Kind::Function(routine.signature.clone()).into()))
            }
            Entity::Type(ty) if self.is_cpp && (self.is("(") || self.is("{")) => {
                self.conversion_call(&ty, place)
            }
            _ => error(
                place,
                text!(
                    "`{name}` is a type, and a value is needed here",
                    "`{name}` 是类型，而这里需要一个值"
                ),
            ),
        }
    }

    /// `int(x)` or `Point(1, 2)`.
    fn conversion_call(&mut self, ty: &Type, place: Place) -> Result<Expr> {
        let mut arguments =
            if self.is("{") { vec![self.value_or_list()?] } else { self.arguments()? };
        if ty.class().is_some() || arguments.len() > 1 {
            return self.new_object(ty, arguments, place);
        }
        self.cast(arguments.pop().unwrap_or(Expr::int(0)), ty, place)
    }

    fn primary(&mut self) -> Result<Expr> {
        let place = self.place();
        if self.starts_path() {
            let path = self.path()?;
            return self.named(path, None);
        }
        match (self.token().class, self.text()) {
            (Class::Number, _) => self.number(),
            (Class::Character, _) => self.character(),
            (Class::String, _) => Ok(self.string()),
            (_, "(") => {
                self.advance();
                let value = self.nested(Self::expression)?;
                self.expect(")")?;
                Ok(value)
            }
            (_, "this") => {
                self.advance();
                let outside = || {
                    error(
                        place,
                        text!("only a member function has `this`", "只有成员函数里才有 `this`"),
                    )
                };
                self.context.this.clone().map_or_else(outside, Ok)
            }
            (_, "true" | "false") => {
                Ok(Node::Whole((&*self.advance() == "true").into()).typed(Whole::Bool.into()))
            }
            (_, "nullptr") => {
                self.advance();
                Ok(Node::Whole(0).typed(Type::void().pointer()))
            }
            (_, "static_cast" | "const_cast" | "reinterpret_cast") => {
                self.advance();
                self.expect("<")?;
                let ty = self.nested(Self::type_name)?;
                self.expect(">")?;
                let value = self.arguments()?.pop().unwrap_or_else(Expr::nothing);
                self.cast(value, &ty, place)
            }
            (_, "dynamic_cast" | "throw" | "try" | "typeid") => unsupported(place, self.text()),
            (_, "[") if self.is_cpp && !self.types.is_turbo => unsupported(place, "[]() {}"),
            (_, word) if self.is_cpp && is_basic_type(word) && self.ahead(1) == "(" => {
                let ty = self.specifiers()?.ty;
                self.conversion_call(&ty, place)
            }
            _ => self.unexpected(text!("a value", "一个值")),
        }
    }
}
