//! The library's text for each dialect, and the macros of its headers.
//!
//! The text is in `library/`, in the form that the compiler's `library.rs` describes. Its own names
//! start with two underscores, and `__TURBO` and `__WINBGIM` tell it the dialect.

use std::fmt::Write;
use std::sync::LazyLock;

use fangkuai_compiler::Library;
use fangkuai_pc::calls::{self, CALLS, Form};
use fangkuai_pc::{Dialect, file_name};

const OLD_HEADERS: &str = "_defs _null alloc assert bios complex conio constrea constream ctype dir direct dirent dos errno \
    fcntl float fstream generic graphics io iomanip iostream limits locale locking malloc math mem \
    memory new process search setjmp share signal stat stdarg stddef stdio stdiostr stdlib stream \
    string strstrea strstream time timeb types values";
const NEWER_HEADERS: &str = "inttypes mmsystem stdbool stdc++ stdint strings tchar unistd winbgim \
    windef windows windowsx wingdi winuser xlib";
/// Of today's C++, the machine has a part. What a program needs beyond it shows by its name.
const CPP_HEADERS: &str = "algorithm array bitset cassert cctype cerrno cfloat chrono climits clocale cmath \
    complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque exception fstream functional \
    iomanip ios iostream istream iterator limits list locale map memory new numeric ostream queue \
    random set sstream stack stdexcept string thread tuple unordered_map unordered_set utility vector";

/// Whether the machine has a header itself. A copy of it beside a program is passed over, unless
/// the name is one that a student might give a header of their own.
pub fn is_library_header(path: &str, is_quoted: bool) -> bool {
    const COMMON: &str =
        "values io mem memory process dir new search types stream share signal generic stat locale";
    let name = file_name(path).to_lowercase();
    macros(path).is_some()
        && !(is_quoted
            && name.split('.').next().is_some_and(|stem| {
                !name.contains('.') || COMMON.split(' ').any(|own| own == stem)
            }))
}

/// The macros of a header, if it is one of the library's.
pub fn macros(path: &str) -> Option<&'static str> {
    let name = file_name(path).to_lowercase();
    let has = |list: &str, name: &str| list.split(' ').any(|own| own == name);
    let stem = match name.strip_suffix(".h") {
        Some(stem) if has(OLD_HEADERS, stem) || has(NEWER_HEADERS, stem) => stem,
        None if has(CPP_HEADERS, &name) => name.strip_prefix('c').unwrap_or(&name),
        _ => return None,
    };
    Some(match stem {
        "assert" | "stdc++" => include_str!("library/macros/assert.h"),
        "limits" => include_str!("library/macros/limits.h"),
        "stdarg" => include_str!("library/macros/stdarg.h"),
        "stdbool" => {
            "#ifndef __cplusplus\n#define bool _Bool\n#define true 1\n#define false 0\n#endif"
        }
        "stddef" => "#define offsetof(type, member) ((unsigned)(long)&((type *)0)->member)",
        "stdlib" => {
            "#if defined __TURBOC__ && !defined __cplusplus\n#define max(a, b) (((a) > (b)) ? (a) : (b))\n#define min(a, b) (((a) < (b)) ? (a) : (b))\n#endif"
        }
        _ => "",
    })
}

pub fn predefined(dialect: Dialect, is_cpp: bool) -> String {
    let own = match (dialect, is_cpp) {
        (Dialect::TurboC, false) => {
            "#define __TURBOC__ 0x0401\n#define __MSDOS__ 1\n#define __LARGE__ 1\n"
        }
        (Dialect::TurboC, true) => {
            "#define __TURBOC__ 0x0401\n#define __TCPLUSPLUS__ 0x0401\n#define __MSDOS__ 1\n#define __LARGE__ 1\n"
        }
        (Dialect::WinBgim, _) => {
            "#define _WIN32 1\n#define __STDC__ 1\n#define TEXT(text) text\n#define __attribute__(list)\n"
        }
        (Dialect::Plain, _) => "#define __STDC__ 1\n#define __attribute__(list)\n",
    };
    let language = if is_cpp { "#define __cplusplus 1\n" } else { "" };
    format!(
        "{own}{language}#define NULL 0\n#define __DATE__ \"Jan  1 2000\"\n#define __TIME__ \"00:00:00\"\n"
    )
}

/// The declarations of the PC's calls and named numbers.
struct Generated {
    dos: String,
    windows: String,
}

/// Named numbers as one `enum`. `tag` may be empty.
fn as_enum(tag: &str, constants: &[(String, i32)]) -> String {
    let mut text = format!("enum {tag} {{");
    for (index, (name, number)) in constants.iter().enumerate() {
        _ = write!(text, "{} {name} = {number}", if index == 0 { "" } else { "," });
    }
    text + " };\n"
}

/// Named numbers in small groups, so that a program does not read all of them for the sake of one.
fn as_enums(header: &str) -> String {
    const GROUP: usize = 4;
    calls::constants(header).chunks(GROUP).map(|group| as_enum("", group)).collect()
}

static GENERATED: LazyLock<Generated> = LazyLock::new(|| {
    let mut dos = as_enum("COLORS", &calls::constants("colors")) + &as_enums("graphics");
    let mut windows = as_enums("windows");
    for call in CALLS.iter() {
        let (result, header) = match call.form {
            Form::Inner => continue,
            // `graphics.h` has one of its own, which knows Turbo C's limit.
            _ if call.name() == "imagesize" => continue,
            Form::Tells(header) | Form::Waits(header) => ("void", header),
            Form::Asks(header) => ("int", header),
        };
        let text = if matches!(header, "winbgim" | "windows") { &mut windows } else { &mut dos };
        let parameters = vec!["int"; call.usage.matches(' ').count()].join(", ");
        _ = writeln!(text, "{result} {}({parameters});", call.name());
    }
    Generated { dos, windows }
});

/// The texts of some files of `library/`, each named without its `.h`.
macro_rules! texts {
    ($($name:literal),*) => { &[$(include_str!(concat!("library/", $name, ".h"))),*] };
}

#[rustfmt::skip]
const STANDARD_C: &[&str] = texts![
    "c/alloc", "c/ctype", "c/dir", "c/errno", "c/io", "c/limits", "c/math", "c/mem", "c/numbers",
    "c/process", "c/scanf", "c/search", "c/stdio", "c/stdlib", "c/string", "c/time"
];
const DOS: &[&str] =
    texts!["dos/bios", "dos/conio", "dos/dos", "dos/graphics", "dos/handlers", "dos/interrupts"];
const WINDOWS: &[&str] = texts!["windows/winbgim", "windows/windows"];
const STREAMS: &[&str] = texts![
    "streams/fstream",
    "streams/iomanip",
    "streams/ios",
    "streams/istream",
    "streams/ostream"
];
const TURBO_C: &[&str] = texts!["turbo/c"];
const TURBO_CPP: &[&str] = texts!["turbo/cpp", "turbo/strstream"];
const COMPLEX: &[&str] = texts!["turbo/complex"];
const MODERN_C: &[&str] = texts!["modern/c"];
const MODERN_CPP: &[&str] =
    texts!["modern/algorithm", "modern/cpp", "modern/sstream", "modern/string", "modern/vector"];

/// The library's declarations for one program. Of two overloads that fit equally, the earlier wins.
pub fn library(dialect: Dialect, has_cpp: bool, has_complex: bool) -> Vec<&'static str> {
    let is_turbo = dialect == Dialect::TurboC;
    let mut texts = vec![&*GENERATED.dos];
    texts.extend(STANDARD_C);
    texts.extend(DOS);
    texts.extend(if is_turbo { TURBO_C } else { MODERN_C });
    texts.push(match dialect {
        Dialect::TurboC => "enum { __TURBO = 1, __WINBGIM = 0 };",
        Dialect::WinBgim => "enum { __TURBO = 0, __WINBGIM = 1 };",
        Dialect::Plain => "enum { __TURBO = 0, __WINBGIM = 0 };",
    });
    if dialect == Dialect::WinBgim {
        texts.push(&GENERATED.windows);
        texts.extend(WINDOWS);
    }
    if has_cpp {
        texts.extend(STREAMS);
        texts.extend(if is_turbo { TURBO_CPP } else { MODERN_CPP });
    }
    if has_cpp && has_complex {
        texts.extend(COMPLEX);
    }
    texts
}

/// Whether Turbo C's library has a function, a variable or a type of this name.
pub fn is_library_name(name: &str) -> bool {
    static LIBRARY: LazyLock<Library> =
        LazyLock::new(|| Library::new(&library(Dialect::TurboC, false, false)));
    LIBRARY.has(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::{Options, compile};
    use crate::source::SourceFile;

    /// Only what a program uses is compiled, so a slip in the rest would never show.
    #[test]
    fn every_function_of_the_library_compiles() {
        for dialect in [Dialect::TurboC, Dialect::WinBgim, Dialect::Plain] {
            let lines = library(dialect, false, false).into_iter().flat_map(str::lines);
            let heads = lines
                .filter(|line| line.starts_with(char::is_alphabetic))
                .filter_map(|line| line.split_once('('));
            let names =
                heads.filter(|(head, rest)| !head.contains(['=', '{']) && !rest.starts_with('*'));
            let uses: String = names
                .filter_map(|(head, _)| head.rsplit([' ', '*']).next())
                .map(|name| format!("(void){name};\n"))
                .collect();
            assert!(uses.lines().count() > 400);
            let source = SourceFile::new("a.cpp", format!("int main() {{\n{uses}}}").as_bytes());
            let build = compile(&[source], &Options { dialect: Some(dialect) });
            assert_eq!(build.messages, []);
        }
    }
}
