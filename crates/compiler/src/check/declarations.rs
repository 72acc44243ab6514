//! Declarations of variables and types, in a file or in a block.

use super::declarators::{Declarator, Naming};
use super::state::{Checker, Entity};
use crate::diagnostic::{Cause, Place, Result, error, error_of, unsupported};
use crate::token::{Class, Name};
use crate::tree::{Expr, Local, LocalId, Node, Statement};
use crate::types::{Kind, Type};

const LARGEST_VARIABLE: u32 = 256 << 20;

impl Checker<'_> {
    /// A declaration outside functions and classes.
    pub fn outer_declaration(&mut self) -> Result<()> {
        let is_linkage =
            self.is("extern") && self.tokens[self.cursor.at + 1].class == Class::String;
        if is_linkage {
            self.go_to(self.cursor.at + 2);
        }
        if self.eat("namespace") {
            return self.namespace();
        }
        if is_linkage && self.eat("{") {
            return self.outer_declarations();
        }
        match self.keyword() {
            "template" => self.template_declaration(),
            "if" | "else" | "for" | "while" | "do" | "return" | "switch" | "break" => error_of(
                Cause::Braces,
                self.place(),
                text!(
                    "this statement stands outside any function; is there a `}}` too many above it?",
                    "这条语句不在任何函数里；上面是不是多了一个 `}}`？"
                ),
            ),
            _ if self.is("}") => error_of(
                Cause::Braces,
                self.place(),
                text!("this `}}` closes nothing", "这个 `}}` 没有对应的 `{{`"),
            ),
            _ if self.is("{") => self.fail(text!(
                "this block belongs to no function; is there a `;` after the function's heading?",
                "这个代码块不属于任何函数；函数首部后面是不是多了 `;`？"
            )),
            _ if self.is(";") => self.expect(";"),
            _ => self.declaration(false),
        }
    }

    fn outer_declarations(&mut self) -> Result<()> {
        while !self.eat("}") {
            self.nested(Self::outer_declaration)?;
        }
        Ok(())
    }

    /// A namespace's names go into the file's scope. `claim_name` refuses those that would clash.
    fn namespace(&mut self) -> Result<()> {
        let name = if self.is_word() { self.advance() } else { "".into() };
        self.declare(name.clone(), Entity::Namespace);
        self.expect("{")?;
        let outer = std::mem::replace(&mut self.namespace, name);
        let result = self.outer_declarations();
        self.namespace = outer;
        result
    }

    /// Notes the namespace of a variable or a constant at the outer level.
    pub fn claim_name(&mut self, name: &Name, place: Place) -> Result<()> {
        if place.is_in_library() || self.scope != self.file_scope() {
            return Ok(());
        }
        match self.namespace_of.insert(name.clone(), self.namespace.clone()) {
            Some(other) if other != self.namespace => unsupported(place, "namespace"),
            _ => Ok(()),
        }
    }

    pub fn using(&mut self) -> Result<()> {
        if self.ahead(1) == "=" {
            let name = self.word()?;
            self.advance();
            let ty = self.type_name()?;
            self.declare(name, Entity::Type(ty));
        }
        self.skip_to(&[";"]);
        self.expect(";")
    }

    pub fn declaration(&mut self, is_local: bool) -> Result<()> {
        if self.eat("using") {
            return self.using();
        }
        let specifiers = self.specifiers()?;
        if self.eat(";") {
            return self.anonymous_union(&specifiers.ty, is_local);
        }
        loop {
            self.lengths.clear();
            let declarator = self.declarator(&specifiers.ty, Naming::Needed)?;
            if specifiers.is_typedef {
                self.name_class(&declarator);
                self.declare(declarator.name, Entity::Type(declarator.ty));
            } else if declarator.ty.signature().is_some() {
                if self.function_declaration(&specifiers, declarator, is_local)? {
                    return Ok(());
                }
            } else if is_local && !specifiers.is_static && !specifiers.is_extern {
                self.local_variable(declarator)?;
            } else {
                self.static_variable(&specifiers, declarator, is_local)?;
            }
            if !self.eat(",") {
                return self.expect(";");
            }
        }
    }

    fn name_class(&mut self, typedef: &Declarator) {
        if let Some(class) = typedef.ty.class().filter(|&class| self.classes[class].name.is_empty())
        {
            self.types.layouts[class].name = typedef.name.to_string();
        }
    }

    fn anonymous_union(&mut self, ty: &Type, is_local: bool) -> Result<()> {
        let Some(class) = ty.class().filter(|&class| self.classes[class].name.is_empty()) else {
            return Ok(());
        };
        if !self.is_cpp || !self.types.layouts[class].is_union {
            return Ok(());
        }
        let object = if is_local {
            self.temporary_variable(ty)
        } else {
            self.hidden_global(ty.clone(), Vec::new())
        };
        for field in self.types.layouts[class].fields.clone() {
            self.declare(field.name, Entity::Value(object.clone().field(field.offset, field.ty)));
        }
        Ok(())
    }

    pub fn new_local(&mut self, name: Name, ty: &Type) -> LocalId {
        let body = &mut self.context.body;
        let is_in_memory = !ty.is_scalar() && ty.referent().is_none();
        body.locals.push(Local {
            name,
            ty: ty.clone(),
            is_in_memory,
            scope: body.statements.len()..usize::MAX,
        });
        body.locals.len() - 1
    }

    pub fn temporary_variable(&mut self, ty: &Type) -> Expr {
        Node::Local(self.new_local("".into(), ty)).typed(ty.with_const(false))
    }

    pub fn check_storable(&self, ty: &Type, name: &str, place: Place) -> Result<()> {
        let shown = || self.types.name(ty.innermost());
        let class = ty.innermost().class();
        if ty.innermost().is_void()
            || class.is_some_and(|class| !self.types.layouts[class].is_complete)
        {
            let shown = shown();
            return error(
                place,
                text!(
                    "`{name}` has the type `{shown}`, whose size is not known",
                    "`{name}` 的类型是 `{shown}`，它的大小未知"
                ),
            );
        }
        if let Some(missing) = class.and_then(|class| self.classes[class].missing.as_ref()) {
            let shown = shown();
            return error(
                place,
                text!(
                    "there can be no object of `{shown}`, since its `{missing}` is pure virtual",
                    "不能创建 `{shown}` 的对象，因为它的 `{missing}` 是纯虚函数"
                ),
            );
        }
        if self.types.size(ty) > LARGEST_VARIABLE {
            return error(
                place,
                text!(
                    "`{name}` is larger than the limit of 256 MiB",
                    "`{name}` 超过了 256 MiB 的上限"
                ),
            );
        }
        Ok(())
    }

    fn local_variable(&mut self, declarator: Declarator) -> Result<()> {
        let Declarator { name, place, ty, .. } = declarator;
        // Turbo C++ refuses a second `for (int i` in one block, but its users' later compilers did not.
        if self.scopes[self.scope].names.contains_key(&name)
            && !self.loop_variables.contains(&(self.scope, name.clone()))
        {
            return error(
                place,
                text!(
                    "`{name}` is already declared in this block",
                    "`{name}` 在这个代码块里已经声明过了"
                ),
            );
        }
        if self.lengths.iter().any(|&(_, is_constant)| !is_constant) {
            return self.variable_array(name, &ty, place);
        }
        let id = self.new_local(name.clone(), &ty);
        self.declare(
            name.clone(),
            Entity::Value(Node::Local(id).typed(ty.clone()).through_reference()),
        );
        let initializer = self.initializer()?;
        let ty = self.completed(&ty, &initializer);
        self.check_storable(&ty, &name, place)?;
        if ty.array().is_some_and(|(_, length)| length.is_none()) {
            return error(
                place,
                text!("the array `{name}` needs a length", "数组 `{name}` 需要写明长度"),
            );
        }
        let local = &mut self.context.body.locals[id];
        local.is_in_memory = (local.is_in_memory && !matches!(*local.ty.kind, Kind::Auto))
            || (!ty.is_scalar() && ty.referent().is_none());
        local.ty = ty.clone();
        let object = Node::Local(id).typed(ty.clone());
        let known = self.known(&object, &initializer);
        self.declare(name, Entity::Value(known.through_reference()));
        let mut steps = Vec::new();
        self.initialize(object.clone(), initializer, place, &mut steps)?;
        if ty.referent().is_some() {
            // A temporary lives as long as the reference to it.
            let kept = self.context.temporaries.drain(..).map(|(_, cleanup)| cleanup);
            self.context.cleanups.extend(kept);
        }
        if !steps.is_empty() {
            self.emit(Statement::Line(place));
            self.emit_effect(Expr::sequence(steps));
        }
        let cleanup = self.destroy(object, true, place)?;
        self.context.cleanups.extend(cleanup);
        Ok(())
    }

    /// `int a[n]` is a pointer to a block of the heap, which is freed at the end of the scope. That
    /// of `int a[n][m]` starts with a pointer to each row.
    fn variable_array(&mut self, name: Name, ty: &Type, place: Place) -> Result<()> {
        let (element, lengths) = (ty.innermost(), std::mem::take(&mut self.lengths));
        if lengths.len() > 2 || ty.array().is_none() || !self.is_plain(element) {
            return unsupported(place, &format!("{name}[n]"));
        }
        let (mut arguments, mut ty) = (Vec::new(), element.clone());
        for &(start, _) in &lengths {
            arguments.push(self.elsewhere(start, self.scope, Self::conditional)?);
            ty = ty.pointer();
        }
        arguments.push(Expr::long(self.types.size(element).into()));
        let block = self.call_library(
            if lengths.len() == 1 { "__allocate" } else { "__allocate_rows" },
            arguments,
            place,
        )?;
        let pointer = Node::Local(self.new_local(name.clone(), &ty)).typed(ty.clone());
        self.emit(Statement::Line(place));
        self.emit_effect(pointer.clone().assign(block.retyped(ty)));
        let cleanup = self.call_library("free", vec![pointer.clone()], place)?;
        self.context.cleanups.push(cleanup);
        self.declare(name, Entity::Value(pointer));
        // The block is zero already, which is all that `= {0}` can ask for.
        self.initializer().map(drop)
    }

    /// A constant's value is known, so that it can be an array's length or a `case`.
    pub fn known(&self, object: &Expr, initializer: &Option<Vec<Expr>>) -> Expr {
        match initializer.as_deref() {
            Some([first])
                if object.ty.is_const && object.ty.is_whole() && first.whole().is_some() =>
            {
                let value = first.whole().unwrap_or(0);
                let value = if object.ty.is_bool() {
                    (value != 0).into()
                } else {
                    self.types.scalar(&object.ty).wrap(value)
                };
                Node::Known(value, object.clone().into()).typed(object.ty.clone())
            }
            _ => object.clone(),
        }
    }
}
