//! Errors and warnings, and the limits on the work that a program may ask for.

use super::state::Checker;
use crate::diagnostic::{Cause, Diagnostic, Place, Result, Severity, Text, error, error_of};
use crate::token::Class;

const DEEPEST: u32 = 200;
const MOST_WARNINGS: usize = 20;
const MOST_ERRORS: usize = 10;

impl Checker<'_> {
    pub fn unexpected<T>(&self, wanted: Text) -> Result<T> {
        let (found, Text { english, chinese }) = (self.text(), wanted);
        let is_brace =
            self.is_at_end() || matches!(found, "{" | "}") || english.contains(['{', '}']);
        let text = match (self.token().class, found) {
            (Class::End, _) => text!(
                "the file ends where {english} should come; is a `}}` missing?",
                "文件在应有{chinese}的地方结束了；是不是少了 `}}`？"
            ),
            (Class::Stray, "/*") => text!("this comment is never closed", "这个注释没有结束"),
            (Class::Stray, "\"" | "'") => {
                text!("this {found} is not closed on its line", "这个 {found} 在本行没有闭合")
            }
            (Class::Stray, _) => text!(
                "`{found}` is not a character of C; type signs and quotes in their plain English form",
                "`{found}` 不是 C 语言的字符；标点和引号请用英文半角输入"
            ),
            _ => text!(
                "{english} should come here, not `{found}`",
                "这里应该是{chinese}，而不是 `{found}`"
            ),
        };
        error_of(if is_brace { Cause::Braces } else { Cause::Other }, self.place(), text)
    }

    pub fn fail<T>(&self, text: Text) -> Result<T> {
        error(self.place(), text)
    }

    pub fn warn(&mut self, place: Place, text: Text) {
        let warning = Diagnostic::warning(place, text);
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
            let is_same_name = known.text == error.text && error.cause == Cause::Undeclared;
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
}
