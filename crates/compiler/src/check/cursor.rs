//! Moving through the tokens.

use super::state::{Checker, Cursor};
use crate::diagnostic::{Cause, Place, Result, Severity, error_of};
use crate::token::{Class, Name, Token};
use crate::types::ScopeId;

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
        // All the tokens of a macro have the place of its name.
        if self.is(";") && self.tokens[self.cursor.at - 1].place == self.place() {
            return self.fail(text!(
                "this macro brings a `;` with it; remove the one at the end of its `#define`",
                "这个宏带有 `;`；请去掉它的 `#define` 末尾的分号"
            ));
        }
        // What is missing belongs at the end of what came before, which may be a line earlier.
        let before = &self.tokens[self.cursor.at.saturating_sub(1)];
        let length = before.text.chars().count() as u16;
        let place = Place { column: before.place.column.saturating_add(length), ..before.place };
        let cause = if sign == ";" { Cause::MissingSemicolon } else { Cause::Other };
        error_of(cause, place, text!("a `{sign}` is missing here", "这里缺少 `{sign}`"))
    }

    pub fn word(&mut self) -> Result<Name> {
        if self.is_word() {
            Ok(self.advance())
        } else {
            self.unexpected(text!("a name", "一个名字"))
        }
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
}
