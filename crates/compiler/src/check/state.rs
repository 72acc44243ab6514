//! What the checker knows, and how it moves through the tokens.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Place, Result, Severity, Text, error};
use crate::library::Library;
use crate::token::{Class, Name, Token};
use crate::tree::{Body, Expr, Function, FunctionId, Global, GlobalId, Label, LocalId};
use crate::types::{Access, ClassId, Field, ScopeId, Signature, Type, Types};

pub const CONSTRUCTOR: &str = "<constructor>";
pub const DESTRUCTOR: &str = "<destructor>";
pub const LIBRARY_SCOPE: ScopeId = 0;
const DEEPEST: u32 = 200;
const MOST_WARNINGS: usize = 20;
pub const MOST_ERRORS: usize = 10;

/// A function as one declaration gives it.
#[derive(Clone, Debug)]
pub struct Routine {
    pub name: Name,
    pub id: FunctionId,
    pub signature: Rc<Signature>,
    pub class: Option<ClassId>,
    pub has_this: bool,
    /// Its row in the tables of virtual functions.
    pub selector: Option<u32>,
    pub is_pure: bool,
    pub is_explicit: bool,
    pub is_library: bool,
    pub access: Access,
    pub template: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Entity {
    Value(Expr),
    Type(Type),
    Functions(Vec<Rc<Routine>>),
    Field(Field),
    Template(usize),
    Namespace,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub entity: Entity,
    /// The class that it is a member of.
    pub owner: Option<ClassId>,
    pub access: Access,
}

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub names: HashMap<Name, (Entity, Access)>,
    /// The names after `struct`, `union` and `enum`.
    pub tags: HashMap<Name, Type>,
    pub class: Option<ClassId>,
    /// Whether it holds a template's arguments.
    pub is_template: bool,
}

/// What the checker knows of a class besides its layout.
#[derive(Default)]
pub struct ClassInfo {
    /// Its name without a template's arguments.
    pub name: Name,
    pub scope: ScopeId,
    pub friends: Vec<Name>,
    pub routines: Vec<Rc<Routine>>,
    pub instance_of: Option<(usize, Vec<Type>)>,
    /// The offset and value of each table number in a whole object, and whether a virtual base has it.
    pub tables: Vec<(u32, u32, bool)>,
    /// A pure virtual function that nothing overrides.
    pub missing: Option<Name>,
    pub has_copy_constructor: bool,
    /// Whether its definition has begun.
    pub is_started: bool,
    pub has_own_constructor: bool,
    /// How many bases it has in all.
    pub ancestors: usize,
    /// How many classes lie one within the other in it.
    pub depth: usize,
}

#[derive(Clone)]
pub struct TemplateParameter {
    pub name: Name,
    pub default: Option<usize>,
}

pub struct Template {
    pub parameters: Vec<TemplateParameter>,
    /// The first token after `template <...>`.
    pub start: usize,
    pub scope: ScopeId,
    pub classes: Vec<(Vec<Type>, ClassId)>,
    pub functions: Vec<(Vec<Type>, Rc<Routine>)>,
    /// Members that are defined outside the class, and for how many of `classes` each is done.
    pub members: Vec<(Vec<TemplateParameter>, usize, usize)>,
}

/// A function's body that is checked later: a member's when its class is complete, and a
/// template's or the library's only if it is used.
#[derive(Clone)]
pub enum Deferred {
    Written {
        routine: Rc<Routine>,
        start: usize,
        scope: ScopeId,
    },
    Instance {
        routine: Rc<Routine>,
        template: usize,
        arguments: Vec<Type>,
    },
    /// A constructor, destructor or assignment that the class did not declare.
    Implicit(Rc<Routine>),
}

/// Where `break` or `continue` goes, and how many cleanups stay pending there.
pub type Exit = (Label, usize);

pub struct Switch {
    pub ty: Type,
    pub cases: Vec<(i64, Label)>,
    pub default: Option<Label>,
}

pub struct NamedLabel {
    pub label: Label,
    pub place: Place,
    /// The number of pending cleanups where it stands, once that is known.
    pub cleanups: Option<usize>,
}

/// The function that is being checked.
#[derive(Default)]
pub struct Context {
    pub body: Body,
    pub routine: Option<Rc<Routine>>,
    pub this: Option<Expr>,
    /// Where a function that returns a class makes its result.
    pub result_object: Option<Expr>,
    /// The destructors of the variables in scope, and those of this expression's temporaries.
    pub cleanups: Vec<Expr>,
    pub temporaries: Vec<(LocalId, Expr)>,
    pub breaks: Vec<Exit>,
    pub continues: Vec<Exit>,
    pub switches: Vec<Switch>,
    pub labels: HashMap<Name, NamedLabel>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    pub at: usize,
    /// Whether the first `>` of a `>>` has closed a template's arguments.
    pub is_halfway: bool,
}

pub struct Checker<'a> {
    pub tokens: Vec<Token>,
    pub cursor: Cursor,
    pub is_cpp: bool,
    pub library: Library<'a>,
    pub encode: &'a dyn Fn(&str) -> Vec<u8>,
    /// The functions and structures that the program defines somewhere.
    pub own_functions: HashSet<Name>,
    pub own_tags: HashSet<Name>,

    pub scopes: Vec<Scope>,
    pub scope: ScopeId,
    pub types: Types,
    pub classes: Vec<ClassInfo>,
    pub templates: Vec<Template>,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    /// What files share, by a key of its name and, in C++, its parameters.
    pub shared_functions: HashMap<String, FunctionId>,
    pub shared_globals: HashMap<String, GlobalId>,
    pub selectors: HashMap<String, u32>,
    pub tables: Vec<Vec<fangkuai_cpu::Virtual>>,
    pub deferred: HashMap<FunctionId, Deferred>,
    pub queue: Vec<FunctionId>,
    pub defined_at: HashMap<FunctionId, Place>,
    /// What runs before `main`: first the library's and C's, then C++'s constructors.
    pub starters: [Vec<FunctionId>; 2],
    pub main: Option<Rc<Routine>>,

    pub context: Context,
    pub diagnostics: Vec<Diagnostic>,
    pub depth: u32,
    /// The variables of `for` loops that live on in their block.
    pub loop_variables: HashSet<(ScopeId, Name)>,
    /// The first token of each length of the array just declared, and whether it is a constant.
    pub lengths: Vec<(usize, bool)>,
    /// The operators of the expression so far, which bound the depth of its tree.
    pub operators: u32,
    /// Templates can ask for any amount of work, so it is counted.
    pub work_left: i64,
}

impl Checker<'_> {
    pub fn token(&self) -> &Token {
        &self.tokens[self.cursor.at]
    }

    pub fn text(&self) -> &str {
        if self.cursor.is_halfway { ">" } else { &self.token().text }
    }

    /// The text of a later token.
    pub fn ahead(&self, count: usize) -> &str {
        self.tokens.get(self.cursor.at + count).map_or("", |token| &token.text)
    }

    pub fn place(&self) -> Place {
        self.token().place
    }

    pub fn is_in_library(&self) -> bool {
        self.place().is_in_library()
    }

    pub fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    pub fn is_word(&self) -> bool {
        self.token().class == Class::Word
    }

    pub fn is_at_end(&self) -> bool {
        self.token().class == Class::End
    }

    /// The keyword that stands here, or nothing.
    pub fn keyword(&self) -> &str {
        if self.token().class == Class::Keyword { self.text() } else { "" }
    }

    pub fn advance(&mut self) -> Name {
        let text = self.token().text.clone();
        self.cursor =
            Cursor { at: self.cursor.at + usize::from(!self.is_at_end()), is_halfway: false };
        self.work_left -= 1;
        text
    }

    pub fn go_to(&mut self, at: usize) {
        self.cursor = Cursor { at, is_halfway: false };
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is(text) && !self.is_word();
        if is_there {
            self.advance();
        }
        is_there
    }

    pub fn expect(&mut self, sign: &str) -> Result<()> {
        if self.eat(sign) {
            return Ok(());
        }
        if self.token().class == Class::Stray || !matches!(sign, ";" | ")" | "]") {
            return self.unexpected(text!("`{sign}`", "`{sign}`"));
        }
        // What is missing belongs at the end of what came before, which may be a line earlier.
        let before = &self.tokens[self.cursor.at.saturating_sub(1)];
        let length = before.text.chars().count() as u16;
        let place = Place { column: before.place.column.saturating_add(length), ..before.place };
        error(place, text!("a `{sign}` is missing here", "这里缺少 `{sign}`"))
    }

    pub fn word(&mut self) -> Result<Name> {
        if self.is_word() {
            Ok(self.advance())
        } else {
            self.unexpected(text!("a name", "一个名字"))
        }
    }

    pub fn unexpected<T>(&self, wanted: Text) -> Result<T> {
        let (found, Text { english, chinese }) = (self.text(), wanted);
        self.fail(match (self.token().class, found) {
            (Class::End, _) => text!(
                "the file ends where {english} should come; is a `}}` missing?",
                "文件在应有{chinese}的地方结束了；是不是少了 `}}`？"
            ),
            (Class::Stray, "/*") => text!("this comment is never closed", "这个注释没有结束"),
            (Class::Stray, "\"" | "'") => text!("this {found} is not closed on its line", "这个 {found} 在本行没有闭合"),
            (Class::Stray, _) => text!(
                "`{found}` is not a character of C; type signs and quotes in their plain English form",
                "`{found}` 不是 C 语言的字符；标点和引号请用英文半角输入"
            ),
            _ => text!("{english} should come here, not `{found}`", "这里应该是{chinese}，而不是 `{found}`"),
        })
    }

    pub fn fail<T>(&self, text: Text) -> Result<T> {
        error(self.place(), text)
    }

    pub fn warn(&mut self, place: Place, text: Text) {
        let warning = Diagnostic { severity: Severity::Warning, place, text };
        let is_new = !self.diagnostics.contains(&warning);
        if !place.is_in_library() && is_new && self.diagnostics.len() < MOST_WARNINGS {
            self.diagnostics.push(warning);
        }
    }

    pub fn error_count(&self) -> usize {
        self.diagnostics.iter().filter(|own| own.severity != Severity::Warning).count()
    }

    pub fn must_stop(&self) -> bool {
        self.work_left < 0 || self.error_count() >= MOST_ERRORS
    }

    /// Keeps an error, unless it follows from one that is known.
    pub fn report(&mut self, error: Diagnostic) {
        let repeats = |known: &Diagnostic| {
            let is_same_line =
                (known.place.file, known.place.line) == (error.place.file, error.place.line);
            let is_same_name =
                known.text == error.text && error.text.english.contains("not declared");
            known.severity != Severity::Warning && (is_same_line || is_same_name)
        };
        if self.error_count() < MOST_ERRORS && !self.diagnostics.iter().any(repeats) {
            self.diagnostics.push(error);
        }
    }

    /// Runs a step that may contain itself, within the limits that protect our own stack and time.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.work_left -= 1;
        if self.depth >= DEEPEST || self.work_left < 0 {
            return self.too_complex();
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    pub fn too_complex<T>(&self) -> Result<T> {
        self.fail(text!(
            "this is too long or too deeply nested; split it up",
            "这里太长或嵌套太深；请把它拆开"
        ))
    }

    /// Runs a step in another scope.
    pub fn within<T>(
        &mut self,
        scope: ScopeId,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = self.nested(step);
        self.scope = outer;
        result
    }

    /// Reads C++ at another place, and comes back. An error in the library is put at this place.
    pub fn elsewhere<T>(
        &mut self,
        at: usize,
        scope: ScopeId,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let saved = (self.cursor, self.is_cpp, self.operators);
        self.go_to(at);
        self.is_cpp = true;
        let result = self.within(scope, step);
        (self.cursor, self.is_cpp, self.operators) = saved;
        result.map_err(|mut error| {
            if error.place.is_in_library() {
                (error.place, error.severity) = (self.place(), Severity::Unsupported);
            }
            error
        })
    }

    /// Moves past one token, or past a whole pair of brackets.
    pub fn skip(&mut self) {
        let mut depth = 0;
        loop {
            match &*self.advance() {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            if depth <= 0 || self.is_at_end() {
                return;
            }
        }
    }

    pub fn skip_to(&mut self, ends: &[&str]) {
        while !self.is_at_end() && !ends.contains(&self.text()) {
            self.skip();
        }
    }

    /// Moves past the `;` or the block that ends a statement or declaration, but not past a `}`
    /// that closes an outer one.
    pub fn skip_statement(&mut self) {
        while !self.is_at_end() && !matches!(self.text(), ";" | "{" | "}") {
            self.advance();
        }
        if self.is("{") {
            let mut depth = 0;
            while !self.is_at_end() {
                depth += i32::from(self.is("{")) - i32::from(self.is("}"));
                self.advance();
                if depth == 0 {
                    break;
                }
            }
        }
        self.eat(";");
    }
}
