//! Reading statements, which become labels and jumps.

use fangkuai_cpu::EQUAL;

use super::declarators::is_basic_type;
use super::order;
use super::state::{Checker, NamedLabel, Switch};
use crate::diagnostic::{Cause, Place, Result, error, error_of};
use crate::token::Name;
use crate::tree::{Expr, Label, Node, Statement};
use crate::types::Type;

impl Checker<'_> {
    pub fn emit(&mut self, statement: Statement) {
        self.context.body.statements.push(statement);
    }

    pub fn new_label(&mut self) -> Label {
        self.context.body.labels += 1;
        self.context.body.labels - 1
    }

    /// Ends a full expression: its temporaries are destroyed, after its value is taken.
    fn finish(&mut self, value: Expr) -> Expr {
        let temporaries = std::mem::take(&mut self.context.temporaries);
        if temporaries.is_empty() {
            return value;
        }
        let (first, result) = if value.ty.is_scalar() || value.ty.referent().is_some() {
            self.hold(value)
        } else {
            (value, Expr::nothing())
        };
        let cleanups = temporaries.into_iter().rev().map(|(_, cleanup)| cleanup);
        Expr::sequence([first].into_iter().chain(cleanups).chain([result]).collect())
    }

    fn effect(&mut self, value: Expr) -> Statement {
        Statement::Do(self.finish(Expr::sequence(vec![value, Expr::nothing()])))
    }

    /// An expression that is a statement of its own.
    pub fn stated(&mut self) -> Result<Statement> {
        let (place, value) = (self.place(), self.expression()?);
        self.warn_of_no_effect(&value, place);
        Ok(self.effect(if self.types.is_turbo { order::as_turbo_c(value) } else { value }))
    }

    pub fn emit_effect(&mut self, value: Expr) {
        let statement = self.effect(value);
        self.emit(statement);
    }

    /// Runs the pending cleanups but for the first `kept`, for a jump out of their scopes.
    pub fn clean_up_to(&mut self, kept: usize) {
        for index in (kept..self.context.cleanups.len()).rev() {
            self.work_left -= 20;
            self.emit(Statement::Do(self.context.cleanups[index].clone()));
        }
    }

    pub fn scoped(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (cleanups, locals) = (self.context.cleanups.len(), self.context.body.locals.len());
        let scope = self.new_scope(self.scope);
        let result = self.within(scope, step);
        self.clean_up_to(cleanups);
        self.context.cleanups.truncate(cleanups);
        let body = &mut self.context.body;
        for local in &mut body.locals[locals..] {
            local.scope.end = local.scope.end.min(body.statements.len());
        }
        result
    }

    /// The statements between `{` and `}`. After an error it goes on with the next one.
    pub fn braces(&mut self) -> Result<()> {
        let place = self.place();
        self.expect("{")?;
        while !self.eat("}") {
            if self.is_at_end() {
                return error_of(
                    Cause::Braces,
                    place,
                    text!("this `{{` is never closed", "这个 `{{` 没有对应的 `}}`"),
                );
            }
            let start = self.cursor;
            let Err(error) = self.statement() else { continue };
            if self.is_at_end() || self.must_stop() || error.cause == Cause::NestedFunction {
                return Err(error);
            }
            let lacks_end = error.cause == Cause::MissingSemicolon
                && self.token().starts_line
                && self.cursor != start;
            self.report(*error);
            self.context.temporaries.clear();
            if !lacks_end {
                self.cursor = start;
                self.skip_broken_statement();
            }
        }
        Ok(())
    }

    fn skip_broken_statement(&mut self) {
        loop {
            if self.keyword() == "for" {
                self.advance();
                self.skip();
            }
            let is_do = self.keyword() == "do";
            self.skip_statement();
            if !(self.eat("else") || (is_do && self.is("while"))) {
                return;
            }
        }
    }

    pub fn inner_statement(&mut self) -> Result<()> {
        self.scoped(Self::statement)
    }

    pub fn statement(&mut self) -> Result<()> {
        while self.label()? {
            if self.is("}") {
                return Ok(());
            }
        }
        self.operators = 0;
        let place = self.place();
        match self.keyword() {
            "if" => self.scoped(Self::if_statement),
            "while" => self.while_statement(),
            "do" => self.do_statement(),
            "for" if self.types.is_turbo && !self.is_in_library() => self.for_statement(),
            "for" => self.scoped(Self::for_statement),
            "switch" => self.scoped(Self::switch_statement),
            "break" | "continue" | "goto" | "return" => {
                self.emit(Statement::Line(place));
                self.jump_statement(place)?;
                self.expect(";")
            }
            "else" => self.fail(text!(
                "this `else` has no `if`; is there a `;` after the `if (...)`, or are `{{ }}` missing?",
                "这个 `else` 没有对应的 `if`；`if (...)` 后面是不是多了 `;`，或者少了 `{{ }}`？"
            )),
            _ if self.is("{") => self.scoped(Self::braces),
            _ if self.is(";") => self.expect(";"),
            _ => self.simple_statement(),
        }
    }

    pub fn simple_statement(&mut self) -> Result<()> {
        let place = self.place();
        let is_bracketed_name =
            self.ahead(1) == "(" && self.ahead(3) == ")" && self.ahead(4) == ";";
        if self.keyword() == "using"
            || (is_bracketed_name && is_basic_type(self.keyword()))
            || self.starts_type()
        {
            return self.declaration(true);
        }
        let statement = self.stated()?;
        self.emit(Statement::Line(place));
        self.emit(statement);
        self.expect(";")
    }

    fn named_label(&mut self, name: Name, place: Place) -> &mut NamedLabel {
        let label = self.new_label();
        self.context.labels.entry(name).or_insert(NamedLabel { label, place, cleanups: None })
    }

    /// Reads a label, a `case` or `default`, if one stands here.
    fn label(&mut self) -> Result<bool> {
        let place = self.place();
        let label = if self.is_word() && self.ahead(1) == ":" {
            let (name, cleanups) = (self.advance(), self.context.cleanups.len());
            let label = self.named_label(name.clone(), place);
            if label.cleanups.replace(cleanups).is_some() {
                return error(
                    place,
                    text!("there is already a label `{name}`", "已经有标号 `{name}` 了"),
                );
            }
            label.label
        } else if matches!(self.keyword(), "case" | "default") {
            self.case(place)?
        } else {
            return Ok(false);
        };
        self.emit(Statement::Label(label));
        self.expect(":")?;
        Ok(true)
    }

    fn case(&mut self, place: Place) -> Result<Label> {
        let value = if &*self.advance() == "case" { Some(self.constant()?) } else { None };
        let last = if self.eat("...") { Some(self.constant()?) } else { value };
        let label = self.new_label();
        let Some(switch) = self.context.switches.last_mut() else {
            return error(
                place,
                text!("this stands outside any `switch`", "这不在任何 `switch` 里"),
            );
        };
        let Some((first, last)) = value.zip(last) else {
            switch.default = Some(label);
            return Ok(label);
        };
        for value in (first..=last).take(256).map(|value| self.types.scalar(&switch.ty).wrap(value))
        {
            self.work_left -= switch.cases.len() as i64 / 64;
            if switch.cases.iter().any(|case| case.0 == value) {
                return error(
                    place,
                    text!("there is already a `case {value}`", "已经有 `case {value}` 了"),
                );
            }
            switch.cases.push((value, label));
        }
        Ok(label)
    }

    /// A condition, with the line where it stands.
    pub fn test(&mut self, is_number: bool) -> Result<(Place, Expr)> {
        let (place, is_bracketed) = (self.place(), self.is("("));
        self.operators = 0;
        let value = self.expression()?;
        if !is_bracketed && !is_number {
            self.warn_of_assignment(&value, place);
        }
        let value = self.condition(value, place)?;
        Ok((place, self.finish(value)))
    }

    pub fn bracketed_test(&mut self) -> Result<(Place, Expr)> {
        let is_number = &*self.advance() == "switch";
        self.expect("(")?;
        let test = self.test(is_number)?;
        self.expect(")")?;
        Ok(test)
    }

    pub fn emit_test(&mut self, (place, condition): (Place, Expr), when: bool, label: Label) {
        self.emit(Statement::Line(place));
        self.emit(Statement::JumpIf(condition, when, label));
    }

    fn if_statement(&mut self) -> Result<()> {
        let end = self.new_label();
        loop {
            let (test, other) = (self.bracketed_test()?, self.new_label());
            self.emit_test(test, false, other);
            if self.is(";") && !self.token().starts_line && self.ahead(1) != "else" {
                self.warn(
                    self.place(),
                    text!(
                        "this `;` ends the `if`, so what follows always runs",
                        "这个 `;` 结束了 `if`，所以后面的语句总会执行"
                    ),
                );
            }
            self.inner_statement()?;
            let has_else = self.eat("else");
            if has_else {
                self.emit(Statement::Jump(end));
            }
            self.emit(Statement::Label(other));
            if !has_else || self.keyword() != "if" {
                if has_else {
                    self.inner_statement()?;
                }
                self.emit(Statement::Label(end));
                return Ok(());
            }
        }
    }

    fn switch_statement(&mut self) -> Result<()> {
        let (place, value) = self.bracketed_test()?;
        let ty = self.promoted(&value.ty);
        if !ty.is_whole() {
            return self.cannot_convert(&ty, &Type::int(), place);
        }
        let (first, value) = self.hold(self.coerce(value, &ty));
        let (choose, end) = (self.new_label(), self.new_label());
        self.emit(Statement::Line(place));
        self.emit(Statement::Do(first));
        self.emit(Statement::Jump(choose));
        self.context.switches.push(Switch { ty: ty.clone(), cases: Vec::new(), default: None });
        self.context.breaks.push((end, self.context.cleanups.len()));
        let result = self.inner_statement();
        self.context.breaks.pop();
        let Some(switch) = self.context.switches.pop() else { return result };
        self.emit(Statement::Jump(end));
        self.emit(Statement::Label(choose));
        for (case, label) in switch.cases {
            let is_it = self.compared(EQUAL, value.clone(), Node::Whole(case).typed(ty.clone()));
            self.emit(Statement::JumpIf(is_it, true, label));
        }
        self.emit(Statement::Jump(switch.default.unwrap_or(end)));
        self.emit(Statement::Label(end));
        result
    }

    fn jump_statement(&mut self, place: Place) -> Result<()> {
        let word = self.advance();
        let exit = match &*word {
            "return" => return self.return_statement(place),
            "break" => self.context.breaks.last().copied(),
            "continue" => self.context.continues.last().copied(),
            _ => {
                let name = self.word()?;
                let label = self.named_label(name, place);
                Some((label.label, label.cleanups.unwrap_or(usize::MAX)))
            }
        };
        let Some((label, cleanups)) = exit else {
            return error(
                place,
                text!("this `{word}` stands outside any loop", "这个 `{word}` 不在任何循环里"),
            );
        };
        self.clean_up_to(cleanups);
        self.emit(Statement::Jump(label));
        Ok(())
    }

    fn return_statement(&mut self, place: Place) -> Result<()> {
        let value = match self.text() {
            ";" => None,
            "{" => Some(self.value_or_list()?),
            _ => Some(self.expression()?),
        };
        self.return_value(value, place)
    }

    pub fn return_value(&mut self, value: Option<Expr>, place: Place) -> Result<()> {
        let ty = self.context.body.result.clone().unwrap_or_else(Type::void);
        let mut result = None;
        match (value, self.context.result_object.clone()) {
            (None, _) => {}
            (Some(value), Some(object)) => {
                let mut steps = Vec::new();
                self.initialize(object, Some(vec![value]), place, &mut steps)?;
                self.emit_effect(Expr::sequence(steps));
            }
            (Some(value), None) if ty.is_void() || value.ty.is_void() => self.emit_effect(value),
            (Some(value), None) => {
                let value = self.convert(value, &ty, place)?;
                result = Some(self.finish(value));
            }
        }
        self.leave(result);
        Ok(())
    }
}
