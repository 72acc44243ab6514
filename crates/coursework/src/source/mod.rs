//! A program's source files, and the copies of them that today's compilers accept.

mod declarations;
mod dialects;
mod for_scope;
mod names;
mod old_syntax;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use declarations::Definition;
use dialects::Mentions;
use fangkuai_system::files::{self, MIB};
use names::Renamer;
pub use names::original_names;
use tokens::{Code, Edits, Kind, Token};

use crate::dialect::{Dialect, Language};
use crate::{dos_path, library};

/// The most source of a program, with its own headers.
const MOST_SOURCE: u64 = 16 * MIB;
const MOST_FILES: usize = 1000;

/// The system has these. A copy of Borland's beside the program is passed over, as for our own.
const STANDARD_HEADERS: &str = "assert.h ctype.h dirent.h errno.h fcntl.h float.h limits.h locale.h \
    math.h memory.h setjmp.h signal.h stdarg.h stddef.h stdio.h stdlib.h string.h time.h";
/// Headers that one of ours serves for.
const OTHER_NAMES: [(&str, &str); 7] = [
    ("malloc.h", "alloc.h"),
    ("dir.h", "io.h"),
    ("direct.h", "io.h"),
    ("stream.h", "iostream.h"),
    ("new.h", "alloc.h"),
    ("mmsystem.h", "windows.h"),
    ("winuser.h", "windows.h"),
];

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// As under DOS, `.C` is C too.
fn language_of(path: &Path) -> Option<Language> {
    match &*extension(path) {
        "c" => Some(Language::C),
        "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
        _ => None,
    }
}

fn has_source_name(path: &Path) -> bool {
    language_of(path).is_some() || ["h", "hpp"].contains(&&*extension(path))
}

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
    fn new(path: &Path, bytes: Vec<u8>) -> SourceFile {
        SourceFile {
            path: path.to_owned(),
            tokens: tokens::split(&bytes),
            bytes,
            includes: Vec::new(),
        }
    }

    fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.path.display())
    }
}

pub struct Program {
    /// Those that were named, then those that they include.
    files: Vec<SourceFile>,
    /// The files that are compiled, by their numbers.
    units: Vec<(usize, Language)>,
    definitions: HashMap<String, Definition>,
    pub dialect: Dialect,
    library: Vec<(String, String)>,
}

/// Reads each file once, within the limits.
#[derive(Default)]
struct Reader {
    files: Vec<SourceFile>,
    numbers: HashMap<PathBuf, usize>,
    bytes: u64,
}

impl Reader {
    fn number_of(&mut self, path: &Path) -> Result<usize> {
        let cannot_read = || format!("cannot read {}", path.display());
        let real_path = path.canonicalize().with_context(cannot_read)?;
        if let Some(&number) = self.numbers.get(&real_path) {
            return Ok(number);
        }
        let mut bytes = Vec::new();
        File::open(path)
            .map(files::decoding)
            .and_then(|text| text.take(MOST_SOURCE + 1).read_to_end(&mut bytes))
            .with_context(cannot_read)?;
        self.bytes += bytes.len() as u64;
        ensure!(
            self.bytes <= MOST_SOURCE && self.files.len() < MOST_FILES,
            "{}: the program is larger than the limit of {} MiB or {MOST_FILES} files",
            path.display(),
            MOST_SOURCE / MIB
        );
        self.numbers.insert(real_path, self.files.len());
        self.files.push(SourceFile::new(path, bytes));
        Ok(self.files.len() - 1)
    }

    /// Reads the program's own headers, and those that they include.
    fn follow_includes(&mut self, library: &[(String, String)]) -> Result<()> {
        let mut number = 0;
        while let Some(file) = self.files.get(number) {
            let folder = dos_path::parent(&file.path).to_owned();
            let headers =
                file.tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Header);
            let headers: Vec<_> = headers.map(|(at, token)| (at, token.text.clone())).collect();
            for (at, written) in headers {
                let path = written.trim_matches(['<', '>', '"', ' ', '\t']);
                let name = dos_path::file_name(path).to_lowercase();
                let name = OTHER_NAMES
                    .iter()
                    .find(|other| other.0 == name)
                    .map_or(&*name, |other| other.1);
                let is_known = STANDARD_HEADERS.split(' ').any(|standard| standard == name)
                    || library.iter().any(|(own, _)| own.strip_prefix("include/") == Some(name));
                let is_system = written.starts_with('<')
                    && (!name.contains('.') || path.to_lowercase().starts_with("sys"));
                let own = dos_path::find(&folder, path).filter(|own| own.is_file() && !is_system);
                let include = match own {
                    Some(own) if !is_known || is_own_despite_its_name(&written, &own) => {
                        Include::Own(self.number_of(&own)?)
                    }
                    _ if is_known && !is_system => Include::Other(name.to_owned()),
                    _ => Include::Other(path.to_lowercase().replace('\\', "/").replace("//", "/")),
                };
                self.files[number].includes.push((at, include));
            }
            number += 1;
        }
        Ok(())
    }
}

/// A program's own `"values.h"` is meant, but a `"graphics.h"` beside it is a copy of a library's.
fn is_own_despite_its_name(written: &str, path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    written.starts_with('"')
        && ["values", "ports", "io", "mem", "memory", "process", "dir", "new"].contains(&&*stem)
}

impl Program {
    pub fn read(paths: &[PathBuf]) -> Result<Program> {
        let (mut reader, library) = (Reader::default(), library::files());
        let mut units = Vec::new();
        for path in paths {
            let number = reader.number_of(path)?;
            ensure!(
                has_source_name(path),
                "{}: a program's name ends in .c or .cpp",
                path.display()
            );
            if let Some(language) = language_of(path)
                && !units.contains(&(number, language))
            {
                units.push((number, language));
            }
        }
        ensure!(!units.is_empty(), "name the program's .c or .cpp file, not only its headers");
        reader.follow_includes(&library)?;
        Program::new(reader.files, units, library)
    }

    fn new(
        files: Vec<SourceFile>,
        mut units: Vec<(usize, Language)>,
        library: Vec<(String, String)>,
    ) -> Result<Program> {
        let mut mentions = Mentions::default();
        let mut definitions = HashMap::new();
        for file in &files {
            if let Some(line) = old_syntax::assembly(&file.tokens) {
                bail!(
                    "{}: inline assembly cannot work here; use int86, or the calls of graphics.h",
                    file.place(line)
                );
            }
            definitions.extend(declarations::definitions(&file.tokens));
            for pair in file.tokens.windows(2) {
                let (word, next) = (&*pair[0].text, &*pair[1].text);
                mentions.words.insert(word);
                if next == "(" {
                    mentions.calls.insert(word);
                }
                mentions.has_void_main |= (word, next) == ("void", "main");
                mentions.has_std |= matches!((word, next), ("std", "::") | ("namespace", "std"));
            }
            for (_, include) in &file.includes {
                match include {
                    Include::Other(name) => _ = mentions.headers.insert(name.clone()),
                    // A file that another includes is not compiled again by itself.
                    Include::Own(number) if units.len() > 1 => {
                        units.retain(|unit| unit.0 != *number)
                    }
                    Include::Own(_) => {}
                }
            }
        }
        if mentions.needs_cpp() && units.iter().all(|unit| unit.1 == Language::C) {
            for unit in units.iter_mut() {
                unit.1 = Language::Cpp;
            }
        }
        let dialect =
            mentions.dialect(&definitions, units.iter().any(|unit| unit.1 == Language::Cpp));
        Ok(Program { files, units, definitions, dialect, library })
    }

    /// Takes the program for something newer: C as C++, and then Turbo C++ as WinBGIm's. Returns
    /// false if there is nothing newer.
    pub fn switch_to_newer_dialect(&mut self) -> bool {
        if self.units.iter().all(|unit| unit.1 == Language::C) {
            for unit in self.units.iter_mut() {
                unit.1 = Language::Cpp;
            }
            return true;
        }
        std::mem::replace(&mut self.dialect, Dialect::WinBgim) == Dialect::TurboC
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

    /// The file and line of each pointer to video memory.
    pub fn video_memory_uses(&self) -> Vec<String> {
        let first_use =
            |file: &SourceFile| Some(file.place(old_syntax::video_memory(&file.tokens).next()?));
        self.files.iter().filter_map(first_use).collect()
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
        let renamer = Renamer::new(self.dialect, &self.definitions, all_tokens, &self.library);
        let has_cpp = self.units.iter().any(|unit| unit.1 == Language::Cpp);
        let language = if has_cpp { Language::Cpp } else { Language::C };
        let copy = |file: &SourceFile| {
            let mut edits = Edits::default();
            renamer.rename(&file.tokens, language, &mut edits);
            old_syntax::modernise(&file.bytes, &file.tokens, &mut edits);
            if self.dialect == Dialect::TurboC {
                old_syntax::keep_constants_narrow(&file.tokens, &mut edits);
            }
            if has_cpp && self.dialect == Dialect::TurboC {
                for_scope::extend(&Code::without_directives(&file.tokens), &mut edits);
            }
            for (at, include) in &file.includes {
                let name = match include {
                    Include::Own(number) => format!("\"{}\"", copy_name(*number)),
                    Include::Other(name) => format!("<{name}>"),
                };
                edits.replace(&file.tokens[*at], name);
            }
            let name: String = file
                .path
                .display()
                .to_string()
                .bytes()
                .map(|byte| format!("\\{byte:03o}"))
                .collect();
            [format!("#line 1 \"{name}\"\n").into_bytes(), edits.apply(&file.bytes), b"\n".into()]
                .concat()
        };
        self.files.iter().map(copy).collect()
    }

    /// Writes the copies to a folder. Returns those that are to be compiled.
    pub fn write_copies(&self, folder: &Path) -> io::Result<Vec<(PathBuf, Language)>> {
        for (number, copy) in self.copies().into_iter().enumerate() {
            fs::write(folder.join(copy_name(number)), copy)?;
        }
        Ok(self
            .units
            .iter()
            .map(|&(number, language)| (folder.join(copy_name(number)), language))
            .collect())
    }
}

fn copy_name(number: usize) -> String {
    format!("source-{number}.txt")
}
