//! What the student is told, and about which place.

/// A place in a source file. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: u16,
    pub column: u16,
    pub line: u32,
}

impl Place {
    /// The file number of the machine's own library.
    pub const LIBRARY: u16 = u16::MAX;
    pub const NOWHERE: Place = Place { file: Place::LIBRARY, column: 0, line: 0 };

    pub fn is_in_library(self) -> bool {
        self.file == Place::LIBRARY
    }
}

/// A sentence in both languages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub english: String,
    pub chinese: String,
}

/// A [`Text`] from two format strings, which name their arguments.
#[macro_export]
macro_rules! text {
    ($english:literal, $chinese:literal) => {
        $crate::Text { english: format!($english), chinese: format!($chinese) }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    Error,
    /// The program may be right, but needs more of today's C or C++ than the machine has.
    Unsupported,
}

/// The kinds of error that decide how the compiler, or its caller, goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Undeclared,
    /// A function or a variable is declared, but no file defines it.
    Undefined,
    MissingSemicolon,
    /// A brace too many or too few, after which all else would be an error as well.
    Braces,
    /// A function inside another, so the one before it lacks a `}`.
    NestedFunction,
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub cause: Cause,
    pub place: Place,
    pub text: Text,
}

impl Diagnostic {
    pub fn warning(place: Place, text: Text) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, cause: Cause::Other, place, text }
    }

    pub(crate) fn error(cause: Cause, place: Place, text: Text) -> Diagnostic {
        Diagnostic { severity: Severity::Error, cause, place, text }
    }
}

pub type Result<T> = std::result::Result<T, Box<Diagnostic>>;

pub fn error<T>(place: Place, text: Text) -> Result<T> {
    error_of(Cause::Other, place, text)
}

pub fn error_of<T>(cause: Cause, place: Place, text: Text) -> Result<T> {
    Err(Box::new(Diagnostic::error(cause, place, text)))
}

pub fn unsupported<T>(place: Place, what: &str) -> Result<T> {
    let text = text!(
        "`{what}` is beyond the C and C++ that the machine has",
        "`{what}` 超出了本机器支持的 C 和 C++"
    );
    Err(Box::new(Diagnostic { severity: Severity::Unsupported, cause: Cause::Other, place, text }))
}
