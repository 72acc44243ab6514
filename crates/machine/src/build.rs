//! From a set of files to a program: choosing its dialect, and finding what it includes.

use std::rc::Rc;

use fangkuai_compiler::token::{self, Class, Token};
use fangkuai_compiler::{
    Cause, Diagnostic, Included, Language, Place, Program, Result, Severity, Sources, Target, Unit,
    error, text, unsupported,
};
use fangkuai_pc::{Dialect, file_name};

use crate::dialects::Signs;
use crate::encoding::Encoding;
use crate::headers;
use crate::message::{Message, Texts};
use crate::source::SourceFile;

#[derive(Default)]
pub struct Options {
    /// Without it, the dialect is told from the source.
    pub dialect: Option<Dialect>,
}

/// A program that is ready to run.
pub struct Executable {
    pub(crate) program: Program,
    pub(crate) texts: Texts,
    pub(crate) dialect: Dialect,
    pub(crate) encoding: Encoding,
}

impl Executable {
    /// Whether it may ask for the date or the time of day.
    pub fn reads_date(&self) -> bool {
        self.program.functions.iter().any(|function| function.name == "__local_time")
    }
}

pub struct Build {
    pub dialect: Dialect,
    /// `None` if any of the messages is an error.
    pub program: Option<Executable>,
    pub messages: Vec<Message>,
    has_unknown_names: bool,
}

impl Build {
    /// Whether it fails in a way that more of the program's files could mend.
    pub fn lacks_definitions(&self) -> bool {
        self.needs_compiler().is_some() || self.has_unknown_names
    }

    /// Why the program needs more of today's C or C++ than the machine has, if it does.
    pub fn needs_compiler(&self) -> Option<&Message> {
        let first_error =
            self.messages.iter().find(|message| message.severity != Severity::Warning);
        first_error.filter(|message| message.severity == Severity::Unsupported)
    }
}

struct Project<'a> {
    texts: &'a Texts,
    dialect: Dialect,
}

fn parts(path: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part.to_lowercase());
        }
    }
    parts
}

/// The file that a name means in the file `from`: the one at that path, or else the first whose
/// path ends most like it.
fn find<'a>(names: impl Iterator<Item = &'a str>, name: &str, from: &str) -> Option<usize> {
    let beside = parts(&format!("{}{name}", &from[..from.len() - file_name(from).len()]));
    let wanted = parts(name);
    let likeness = |(number, own): (usize, &str)| {
        let own = parts(own);
        let same = own.iter().rev().zip(wanted.iter().rev()).take_while(|(a, b)| a == b).count();
        (same > 0).then_some((own == beside, same, std::cmp::Reverse(number)))
    };
    names.enumerate().filter_map(likeness).max().map(|best| best.2.0)
}

impl Sources for Project<'_> {
    fn file(&self, number: u16) -> (Rc<str>, Rc<str>) {
        self.texts.0[usize::from(number)].clone()
    }

    fn include(&mut self, name: &str, is_quoted: bool, place: Place) -> Result<Included> {
        let from = self.texts.0.get(usize::from(place.file)).map_or("", |file| &file.0);
        let own = find(self.texts.0.iter().map(|file| &*file.0), name, from);
        match (own.filter(|_| !headers::is_library_header(name, is_quoted)), headers::macros(name))
        {
            (Some(number), _) => Ok(Included::File(number as u16)),
            (None, Some(macros)) => Ok(Included::Macros(macros)),
            (None, None) => match other_library(name) {
                Some(library) => error(
                    place,
                    text!(
                        "`{name}` belongs to {library}, which is another library; only Borland's and WinBGIm's graphics.h run here",
                        "`{name}` 属于 {library} 图形库；这里只能运行 Borland 和 WinBGIm 的 graphics.h"
                    ),
                ),
                None if !is_quoted && self.dialect != Dialect::TurboC && is_system_header(name) => {
                    unsupported(place, name)
                }
                None => error(
                    place,
                    text!(
                        "there is no header `{name}`; check its spelling, or name its folder with -I",
                        "找不到头文件 `{name}`；请检查拼写，或者用 -I 指明它所在的文件夹"
                    ),
                ),
            },
        }
    }
}

fn is_system_header(name: &str) -> bool {
    const KNOWN: &str = "pthread.h termios.h wchar.h complex.h fenv.h tgmath.h threads.h getopt.h regex mutex \
        atomic optional variant any filesystem string_view typeinfo valarray forward_list future \
        initializer_list type_traits cwchar climits cstdbool condition_variable streambuf ratio";
    name.contains('/') || KNOWN.split(' ').any(|own| own == name)
}

fn other_library(header: &str) -> Option<&'static str> {
    let header = header.to_lowercase();
    let known = [
        ("sdl_bgi", "SDL_bgi"),
        ("sdl", "SDL"),
        ("easyx", "EasyX"),
        ("ege", "EGE"),
        ("glut", "OpenGL"),
        ("freeglut", "OpenGL"),
    ];
    known
        .into_iter()
        .find(|(start, _)| file_name(&header).starts_with(start))
        .map(|(_, library)| library)
}

/// The files that are compiled by themselves: those that no other includes.
fn units(files: &[SourceFile]) -> Vec<usize> {
    let mut units: Vec<_> = (0..files.len()).filter(|&number| files[number].is_unit).collect();
    for file in files {
        for (name, _) in if units.len() > 1 { file.includes() } else { Vec::new() } {
            let included = find(files.iter().map(|file| &*file.name), &name, &file.name);
            if units.len() > 1 {
                units.retain(|&unit| Some(unit) != included);
            }
        }
    }
    units
}

fn strings_beyond_ascii(texts: &Texts) -> Vec<Token> {
    let files = texts.0.iter().zip(0..).filter(|((_, text), _)| !text.is_ascii());
    let tokens = files.flat_map(|((_, text), number)| token::split(text, number));
    let is_quoted = |token: &Token| matches!(token.class, Class::String | Class::Character);
    tokens.filter(|token| is_quoted(token) && !token.text.is_ascii()).collect()
}

fn first_lost_character(strings: &[Token], encoding: Encoding) -> Option<Diagnostic> {
    strings.iter().find_map(|token| {
        let lost = token.text.chars().find(|&c| !encoding.has(c))?;
        let text = text!(
            "`{lost}` becomes `?`, since a program's text is in code page 437 or, for Chinese, in GBK",
            "`{lost}` 会变成 `?`，因为程序里的文字只能使用 437 代码页或 GBK 编码"
        );
        Some(Diagnostic::warning(token.place, text))
    })
}

fn compile_as(files: &[SourceFile], dialect: Dialect, is_all_cpp: bool) -> Build {
    let texts =
        Texts(files.iter().map(|file| (file.name.clone(), file.text(dialect).into())).collect());
    let unit = |number: usize| {
        let is_cpp = is_all_cpp || files[number].is_cpp();
        let language = Language { is_cpp, is_modern: dialect != Dialect::TurboC };
        Unit { file: number as u16, language, predefined: headers::predefined(dialect, is_cpp) }
    };
    let units: Vec<_> = units(files).into_iter().map(unit).collect();
    let strings = strings_beyond_ascii(&texts);
    let encoding = Encoding::for_text(&String::from_iter(strings.iter().map(|token| &*token.text)));
    let encode = |text: &str| encoding.encode(text);
    let has_complex =
        texts.0.iter().any(|(_, text)| text.contains("complex.h") || text.contains("COMPLEX.H"));
    let library =
        headers::library(dialect, units.iter().any(|unit| unit.language.is_cpp), has_complex);
    let target =
        Target { is_turbo: dialect == Dialect::TurboC, library: &library, encode: &encode };
    let (program, mut diagnostics) =
        fangkuai_compiler::compile(&mut Project { texts: &texts, dialect }, &units, &target);
    diagnostics.extend(first_lost_character(&strings, encoding));
    // WinBGIm's programs are C++, in which no other file makes up for a missing declaration.
    let has_unknown_names = diagnostics.iter().any(|own| {
        own.cause == Cause::Undefined
            || (own.cause == Cause::Undeclared && dialect != Dialect::WinBgim)
    });
    let message = |own: Diagnostic| Message {
        severity: own.severity,
        location: texts.locate(own.place),
        text: own.text,
        calls: Vec::new(),
    };
    let messages = diagnostics.into_iter().map(message).collect();
    Build {
        dialect,
        messages,
        has_unknown_names,
        program: program.map(|program| Executable { program, texts, dialect, encoding }),
    }
}

/// Compiles one program. `files` has its `.c` and `.cpp` files, and the headers of its own.
///
/// A program that fails is tried as C++, and in the other dialects, since WinBGIm's users compile
/// even `.c` files as C++. If those fail too, the first errors stand.
pub fn compile(files: &[SourceFile], options: &Options) -> Build {
    let files = &files[..files.len().min(usize::from(Place::LIBRARY))];
    let signs = Signs::new(files);
    let dialect = options.dialect.unwrap_or(signs.dialect());
    let is_all_cpp = signs.needs_cpp() && !files.iter().any(SourceFile::is_cpp);
    let first = compile_as(files, dialect, is_all_cpp);
    if first.program.is_some() {
        return first;
    }
    let is_cpp = is_all_cpp || files.iter().all(|file| file.is_cpp() || !file.is_unit);
    let mut tries = Vec::new();
    if !is_cpp {
        tries.push((dialect, true));
    }
    if options.dialect.is_none() {
        for other in other_dialects(dialect, &signs) {
            if !is_cpp {
                tries.push((other, false));
            }
            tries.push((other, true));
        }
    }
    let mut builds = tries.into_iter().map(|(dialect, as_cpp)| compile_as(files, dialect, as_cpp));
    builds.find(|build| build.program.is_some()).unwrap_or(first)
}

/// The dialects to try for a program that fails in the one that its signs point to.
fn other_dialects(failed: Dialect, signs: &Signs) -> Vec<Dialect> {
    let mut others = Vec::new();
    if failed == Dialect::TurboC {
        others.push(Dialect::Plain);
    } else if !signs.needs_cpp() || signs.is_surely_old() {
        // Turbo C's keywords make no sense of a program with `std::` in it.
        others.push(Dialect::TurboC);
    }
    if failed != Dialect::WinBgim {
        others.push(Dialect::WinBgim);
    }
    others
}
