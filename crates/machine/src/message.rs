//! Errors, warnings and crashes, as a student reads them.

use std::fmt::Write;
use std::rc::Rc;

use fangkuai_compiler::{Place, Severity, Text};
use fangkuai_kit::Lang;

const LONGEST_EXCERPT: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Rc<str>,
    /// Both count from 1, and the column counts characters.
    pub line: u32,
    pub column: u32,
    /// The whole line of the source.
    pub source: String,
}

/// A function that is running, and where in it the program is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallSite {
    pub function: String,
    pub location: Location,
    /// How many times it stands there in a row, in a recursion.
    pub repeats: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub severity: Severity,
    pub location: Option<Location>,
    pub text: Text,
    /// In a running program, the calls that led there, the innermost first.
    pub calls: Vec<CallSite>,
}

/// The name and text of each file, by its number.
#[derive(Default)]
pub struct Texts(pub Vec<(Rc<str>, Rc<str>)>);

impl Texts {
    pub fn locate(&self, place: Place) -> Option<Location> {
        let (file, text) = self.0.get(usize::from(place.file))?;
        let source =
            text.lines().nth(place.line.checked_sub(1)? as usize).unwrap_or_default().to_owned();
        Some(Location { file: file.clone(), line: place.line, column: place.column.into(), source })
    }
}

impl Location {
    /// The line, or the part of a long one around the column, and a mark under the column.
    fn excerpt(&self) -> String {
        let line = self.source.trim_start();
        let indent = self.source.chars().count() - line.chars().count();
        let column = (self.column as usize).saturating_sub(1 + indent);
        let start = column.saturating_sub(LONGEST_EXCERPT / 2);
        let shown = line
            .chars()
            .skip(start)
            .take(LONGEST_EXCERPT)
            .map(|c| if c.is_control() { ' ' } else { c });
        let width: usize =
            shown.clone().take(column - start).map(|c| if c >= '\u{2E80}' { 2 } else { 1 }).sum();
        format!("\n    {}\n    {:width$}^", shown.collect::<String>().trim_end(), "")
    }
}

impl Message {
    pub fn reason(&self, lang: Lang) -> &str {
        if lang == Lang::Zh { &self.text.chinese } else { &self.text.english }
    }

    /// The whole message, in several lines: the place, the reason, the source and the calls.
    pub fn render(&self, lang: Lang) -> String {
        let kind = match (self.severity, lang) {
            (Severity::Warning, Lang::En) => "warning: ",
            (Severity::Warning, Lang::Zh) => "警告：",
            (_, Lang::En) => "error: ",
            (_, Lang::Zh) => "错误：",
        };
        let Some(location) = &self.location else { return format!("{kind}{}", self.reason(lang)) };
        let Location { file, line, column, .. } = location;
        let mut text =
            format!("{file}:{line}:{column}: {kind}{}{}", self.reason(lang), location.excerpt());
        for (index, CallSite { function, location: Location { file, line, .. }, repeats }) in
            self.calls.iter().enumerate()
        {
            _ = match (lang, index) {
                (Lang::En, 0) => write!(text, "\n  in {function}, at {file}:{line}"),
                (Lang::En, _) => write!(text, "\n  called from {function}, at {file}:{line}"),
                (Lang::Zh, 0) => write!(text, "\n  位于 {function}，{file}:{line}"),
                (Lang::Zh, _) => write!(text, "\n  调用自 {function}，{file}:{line}"),
            };
            if *repeats > 1 {
                _ = write!(text, " (×{repeats})");
            }
        }
        text
    }
}
