//! The parser and checker. They are one pass, since C++ cannot be read without knowing its types.
//!
//! `state` has the one structure that all the other modules add their methods to.

mod allocation;
mod assignments;
mod bodies;
mod calls;
mod classes;
mod conversions;
mod cursor;
mod declarations;
mod declarators;
mod expressions;
mod formats;
mod functions;
mod globals;
mod initializers;
mod layout;
mod literals;
mod loops;
mod names;
mod objects;
mod operators;
mod order;
mod overloads;
mod reporting;
mod slips;
mod special_members;
mod state;
mod statements;
mod templates;

use fangkuai_cpu::Virtual;
use state::{Checker, Context, Entity, Scope};

use crate::diagnostic::{Cause, Diagnostic, Place, Result, Severity, error};
use crate::library::Library;
use crate::token::{Class, Token};
use crate::tree::{Call, Callee, Expr, Function, FunctionId, Global, Node, Statement};
use crate::types::{Type, Types};

/// The steps that a program may take to check. Ordinary ones need a few for each token.
const LEAST_WORK: i64 = 2_000_000;
const WORK_PER_TOKEN: i64 = 20;

/// A whole program that has no errors.
pub struct Checked {
    pub types: Types,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    pub tables: Vec<Vec<Virtual>>,
    /// The function that constructs the globals, calls `main` and exits.
    pub start: FunctionId,
}

/// A file's tokens, and whether it is C++.
pub type Unit = (Vec<Token>, bool);

pub fn check(
    units: Vec<Unit>,
    library: Library,
    is_turbo: bool,
    encode: &dyn Fn(&str) -> Vec<u8>,
) -> (Option<Checked>, Vec<Diagnostic>) {
    let size: usize = units.iter().map(|unit| unit.0.len()).sum();
    let mut checker = Checker {
        tokens: Vec::new(),
        cursor: Default::default(),
        is_cpp: false,
        library,
        encode,
        own_functions: Default::default(),
        own_tags: Default::default(),
        scopes: vec![Scope::default()],
        scope: 0,
        namespace: Default::default(),
        namespace_of: Default::default(),
        types: Types { layouts: Vec::new(), is_turbo },
        classes: Vec::new(),
        templates: Vec::new(),
        functions: Vec::new(),
        globals: Vec::new(),
        shared_functions: Default::default(),
        shared_globals: Default::default(),
        selectors: Default::default(),
        tables: Vec::new(),
        deferred: Default::default(),
        queue: Vec::new(),
        defined_at: Default::default(),
        starters: Default::default(),
        main: None,
        context: Context::default(),
        diagnostics: Vec::new(),
        depth: 0,
        loop_variables: Default::default(),
        lengths: Vec::new(),
        operators: 0,
        work_left: LEAST_WORK + WORK_PER_TOKEN * size as i64,
    };
    for (tokens, _) in &units {
        checker.note_definitions(tokens);
    }
    for unit in units {
        checker.unit(unit);
    }
    let start = if checker.error_count() == 0 {
        checker.link().map_err(|error| checker.report(*error)).ok()
    } else {
        None
    };
    let Checker { types, functions, globals, tables, mut diagnostics, .. } = checker;
    diagnostics.sort_by_key(|own| (own.place.file, own.place.line));
    let start = start.filter(|_| diagnostics.iter().all(|own| own.severity == Severity::Warning));
    (start.map(|start| Checked { types, functions, globals, tables, start }), diagnostics)
}

impl Checker<'_> {
    /// Finds the names of a file's functions and structures, before it is read.
    fn note_definitions(&mut self, tokens: &[Token]) {
        let (mut braces, mut open) = (0, Vec::new());
        let text = |at: usize| tokens.get(at).map_or("", |token| &*token.text);
        for (at, token) in tokens.iter().enumerate() {
            match &*token.text {
                "{" | ":" => {
                    if matches!(text(at.wrapping_sub(2)), "struct" | "union" | "class" | "enum") {
                        self.own_tags.insert(tokens[at - 1].text.clone());
                    }
                    if token.is(":") {
                        continue;
                    }
                    braces += i32::from(braces > 0 || !text(at.wrapping_sub(1)).starts_with('"'));
                }
                "}" => braces = (braces - 1).max(0),
                "(" => open.push(at),
                ")" => {
                    let name = open.pop().and_then(|open| tokens.get(open.checked_sub(1)?));
                    let next = tokens.get(at + 1).filter(|_| braces == 0);
                    let has_body = next.is_some_and(|next| {
                        next.is("{")
                            || matches!(next.class, Class::Word | Class::Keyword)
                            || (next.is(")") && text(at + 2) == "(")
                    });
                    self.own_functions
                        .extend(name.filter(|_| has_body).map(|name| name.text.clone()));
                }
                _ => {}
            }
        }
    }

    fn unit(&mut self, (tokens, is_cpp): Unit) {
        let end =
            Token::new(Class::End, "", tokens.last().map_or(Place::default(), |last| last.place));
        // The checker looks up to three tokens back and ahead.
        self.tokens.extend([end.clone(), end.clone(), end.clone()]);
        self.go_to(self.tokens.len());
        self.tokens.extend(tokens.into_iter().chain([end.clone(), end.clone(), end]));
        self.scopes.push(Scope::default());
        (self.scope, self.is_cpp) = (self.scopes.len() - 1, is_cpp);
        while !self.is_at_end() && !self.must_stop() {
            let start = self.cursor;
            self.operators = 0;
            let Err(error) = self.outer_declaration() else { continue };
            let is_lost = matches!(error.cause, Cause::Braces | Cause::NestedFunction);
            self.report(*error);
            if is_lost {
                return;
            }
            self.cursor = start;
            self.skip_statement();
            self.eat("}");
        }
        self.check_deferred();
        if self.work_left < 0
            && let Err(error) = self.too_complex::<()>()
        {
            self.report(*error);
        }
    }

    fn link(&mut self) -> Result<FunctionId> {
        let Some(main) = self.main.clone() else {
            let place = Place { file: 0, line: 1, column: 1 };
            return error(
                place,
                text!("the program has no function `main`", "程序里没有 `main` 函数"),
            );
        };
        let call = |function, arguments| {
            let call =
                Call { callee: Callee::Function(function), arguments, place: Place::NOWHERE };
            Node::Call(call.into()).typed(Type::int())
        };
        let mut arguments = vec![Expr::int(1)];
        for _ in 1..main.signature.parameters.len().min(3) {
            if let Some(Entity::Value(value)) = self.in_library("_argv")?.map(|found| found.entity)
            {
                arguments.push(self.value(value)?);
            }
        }
        self.mark_used(main.id, Place::NOWHERE);
        let exit = self.call_library("exit", vec![call(main.id, arguments)], Place::NOWHERE)?;
        self.check_deferred();
        let starters = self.starters.concat().into_iter().map(|starter| call(starter, Vec::new()));
        let mut body = std::mem::take(&mut self.context).body;
        body.statements = starters.chain([exit]).map(Statement::Do).collect();
        self.functions.push(Function {
            body: Some(body),
            is_library: true,
            first_use: Some(Place::NOWHERE),
            ..Function::default()
        });
        self.find_missing_definitions();
        Ok(self.functions.len() - 1)
    }

    /// A function that is only declared may be defined in a file of the other language.
    fn find_missing_definitions(&mut self) {
        for id in 0..self.functions.len() {
            let Function { name, body: None, is_library: false, first_use: Some(place), .. } =
                &self.functions[id]
            else {
                continue;
            };
            let is_in_c = |id| self.shared_functions.get(name) == Some(&id);
            let is_it = |&other: &usize| {
                let own = &self.functions[other];
                own.name == *name
                    && own.body.is_some()
                    && !own.is_library
                    && (is_in_c(id) || is_in_c(other) || !self.is_cpp)
            };
            if let Some(other) = (0..self.functions.len()).find(is_it) {
                let place = *place;
                self.functions[other].first_use.get_or_insert(place);
                self.functions[id].same_as = Some(other);
            } else if !place.is_in_library() {
                let text = text!(
                    "`{name}` is declared, but no file of the program defines it with these parameters",
                    "`{name}` 有声明，但程序的所有文件里都没有参数相同的定义"
                );
                self.report(Diagnostic::error(Cause::Undefined, *place, text));
            }
        }
    }
}
