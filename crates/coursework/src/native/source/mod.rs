//! A program's source files, and the copies of them that today's compilers accept.

mod declarations;
mod names;
mod old_syntax;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use declarations::Definition;
use fangkuai_machine::{Dialect, detect};
use fangkuai_pc::file_name;
use names::Renamer;
pub use names::{Language, original_names};
use tokens::{Edits, Kind, Token};

use super::library;
use crate::project::Project;

/// Headers that one of ours, or another of the system's, serves for.
const OTHER_NAMES: [(&str, &str); 7] = [
    ("malloc.h", "stdlib.h"),
    ("alloc.h", "stdlib.h"),
    ("dir.h", "io.h"),
    ("direct.h", "io.h"),
    ("mmsystem.h", "windows.h"),
    ("winuser.h", "windows.h"),
    ("xlib.h", "stddef.h"),
];

enum Include {
    /// One of the program's files, by its number.
    Own(usize),
    /// One of ours or the system's.
    Other(String),
}

struct SourceFile {
    path: PathBuf,
    bytes: Vec<u8>,
    tokens: Vec<Token>,
    /// By the number of the token that names it.
    includes: Vec<(usize, Include)>,
}

impl SourceFile {
    fn new(path: &Path, text: String, project: &Project) -> SourceFile {
        let tokens = tokens::split(text.as_bytes());
        let headers = tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Header);
        let includes =
            headers.map(|(at, token)| (at, include(&token.text, path, project))).collect();
        SourceFile { path: path.to_owned(), bytes: text.into(), tokens, includes }
    }
}

fn include(written: &str, from: &Path, project: &Project) -> Include {
    let path = written.trim_matches(['<', '>', '"', ' ', '\t']);
    if let Some(own) =
        project.header(from, path, written.starts_with('"')).and_then(|own| project.number_of(&own))
    {
        return Include::Own(own);
    }
    let path = path.to_lowercase().replace('\\', "/").replace("//", "/");
    let name = file_name(&path);
    match OTHER_NAMES.iter().find(|other| other.0 == name) {
        Some(other) => Include::Other(other.1.into()),
        None if path.contains(':') || path.starts_with('.') => Include::Other(name.into()),
        None => Include::Other(path),
    }
}

pub struct Program {
    /// Those that were named, then those that they include.
    files: Vec<SourceFile>,
    /// The files that are compiled, by their numbers.
    units: Vec<(usize, Language)>,
    definitions: HashMap<String, Definition>,
    library: Vec<(String, String)>,
}

impl Program {
    pub fn new(project: &Project) -> Program {
        let (_, needs_cpp) = detect(&project.files);
        let needs_cpp = needs_cpp && !project.files.iter().any(|file| file.is_cpp());
        let (mut files, mut units, mut definitions) = (Vec::new(), Vec::new(), HashMap::new());
        for (path, file) in project.paths.iter().zip(&project.files) {
            if file.is_unit {
                units.push((
                    files.len(),
                    if needs_cpp || file.is_cpp() { Language::Cpp } else { Language::C },
                ));
            }
            files.push(SourceFile::new(path, file.text(Dialect::WinBgim), project));
        }
        for file in &files {
            definitions.extend(declarations::definitions(&file.tokens));
            // A file that another includes is not compiled again by itself.
            for (_, include) in &file.includes {
                if let (Include::Own(number), 2..) = (include, units.len()) {
                    units.retain(|unit| unit.0 != *number);
                }
            }
        }
        Program { files, units, definitions, library: library::files() }
    }

    /// Takes a C program for C++. Returns false if it is that already.
    pub fn switch_to_cpp(&mut self) -> bool {
        let is_c = self.units.iter().all(|unit| unit.1 == Language::C);
        for unit in self.units.iter_mut().filter(|_| is_c) {
            unit.1 = Language::Cpp;
        }
        is_c
    }

    /// A definition under an `#if` that is false looks like any other, until the compiler misses
    /// it. Its name is then the library's again. Returns whether the messages show such a one.
    pub fn forget_skipped_definitions(&mut self, messages: &str) -> bool {
        let is_condition = |token: &Token| token.is_in_directive && token.text.starts_with("if");
        let count = self.definitions.len();
        if self.all_tokens().any(|(_, token)| is_condition(token)) {
            for name in names::missed_own_names(messages) {
                self.definitions.remove(name);
            }
        }
        self.definitions.len() < count
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| &*file.path)
    }

    fn all_tokens(&self) -> impl Iterator<Item = (&SourceFile, &Token)> {
        self.files.iter().flat_map(|file| file.tokens.iter().map(move |token| (file, token)))
    }

    /// Whether it needs the string streams that WinBGIm's header brings with it.
    pub fn uses_strings(&self) -> bool {
        let names = ["bgiout", "string", "stringstream", "ostringstream", "to_string", "std"];
        self.all_tokens().any(|(_, token)| names.contains(&&*token.text))
    }

    /// Whether it has a name of its own that C++17 took, and that `using namespace std` would
    /// make ambiguous.
    pub fn predates_cpp17(&self) -> bool {
        let names = [
            "size", "data", "empty", "byte", "clamp", "gcd", "lcm", "sample", "apply", "reduce",
            "beta",
        ];
        names
            .iter()
            .any(|&name| self.definitions.get(name).is_some_and(|&own| own != Definition::Function))
    }

    pub fn first_use(&self, name: &str) -> Option<(String, usize)> {
        let (file, token) = self.all_tokens().find(|(_, token)| token.text == name)?;
        Some((file.path.display().to_string(), token.line))
    }

    /// A line of one of its files, counted from 1.
    pub fn line(&self, path: &str, line: usize) -> String {
        let file = self.files.iter().find(|file| file.path.display().to_string() == path);
        let text = String::from_utf8_lossy(file.map_or(&[], |file| &file.bytes));
        let mut lines = text.lines().flat_map(|line| line.split('\r'));
        lines.nth(line.wrapping_sub(1)).unwrap_or_default().to_owned()
    }

    /// The copy of each file, under a `#line` that names the original.
    fn copies(&self) -> Vec<Vec<u8>> {
        let all_tokens = self.files.iter().map(|file| &file.tokens[..]);
        let renamer = Renamer::new(&self.definitions, all_tokens, &self.library);
        let has_cpp = self.units.iter().any(|unit| unit.1 == Language::Cpp);
        let language = if has_cpp { Language::Cpp } else { Language::C };
        let copy = |file: &SourceFile| {
            let mut edits = Edits::default();
            renamer.rename(&file.tokens, language, &mut edits);
            old_syntax::modernise(&file.bytes, &file.tokens, &mut edits);
            for (at, include) in &file.includes {
                let name = match include {
                    Include::Own(number) => format!("\"{}\"", copy_name(*number)),
                    Include::Other(name) => format!("<{name}>"),
                };
                edits.replace(&file.tokens[*at], name);
            }
            let early =
                if has_cpp { String::new() } else { old_syntax::early_declarations(&file.tokens) };
            let early = if early.is_empty() { early } else { early + "\n" };
            // Newer clang refuses escapes by number here.
            let name = file
                .path
                .display()
                .to_string()
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace(char::is_control, " ");
            [
                format!("{early}#line 1 \"{name}\"\n").into_bytes(),
                edits.apply(&file.bytes),
                b"\n".into(),
            ]
            .concat()
        };
        self.files.iter().map(copy).collect()
    }

    /// Writes the copies to a folder. Returns the names of those that are to be compiled.
    pub fn write_copies(&self, folder: &Path) -> io::Result<Vec<(PathBuf, Language)>> {
        for (number, copy) in self.copies().into_iter().enumerate() {
            fs::write(folder.join(copy_name(number)), copy)?;
        }
        Ok(self
            .units
            .iter()
            .map(|&(number, language)| (copy_name(number).into(), language))
            .collect())
    }
}

fn copy_name(number: usize) -> String {
    format!("source-{number}.txt")
}
