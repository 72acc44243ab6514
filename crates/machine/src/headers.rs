//! The library's text for each dialect, and the macros of its headers.

use std::fmt::Write;
use std::sync::LazyLock;

use fangkuai_pc::calls::{self, CALLS, Form};
use fangkuai_pc::{Dialect, file_name};

const OLD_HEADERS: &str = "alloc assert bios complex conio constrea constream ctype dir direct dirent dos errno \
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

/// The declarations of the PC's calls and named numbers: those of DOS, and those of Windows.
static GENERATED: LazyLock<[String; 2]> = LazyLock::new(|| {
    let mut texts = [String::new(), String::new()];
    for (header, name) in [("colors", "COLORS"), ("graphics", ""), ("windows", "")] {
        let text = &mut texts[usize::from(header == "windows")];
        let constants = calls::constants(header);
        // Small groups keep a program from reading all of them for the sake of one.
        for group in constants.chunks(if name.is_empty() { 4 } else { 16 }) {
            *text += "enum ";
            *text += name;
            for (index, (name, number)) in group.iter().enumerate() {
                _ = write!(text, "{} {name} = {number}", if index == 0 { " {" } else { "," });
            }
            *text += " };\n";
        }
    }
    for call in CALLS.iter() {
        let (result, header) = match call.form {
            Form::Inner => continue,
            _ if call.name() == "imagesize" => continue,
            Form::Tells(header) | Form::Waits(header) => ("void", header),
            Form::Asks(header) => ("int", header),
        };
        let parameters = vec!["int"; call.usage.matches(' ').count()].join(", ");
        _ = writeln!(
            texts[usize::from(header.starts_with("win"))],
            "{result} {}({parameters});",
            call.name()
        );
    }
    texts
});

pub fn library(dialect: Dialect, has_cpp: bool, has_complex: bool) -> Vec<&'static str> {
    let mut texts = vec![
        &*GENERATED[0],
        include_str!("library/stdlib.h"),
        include_str!("library/stdio.h"),
        include_str!("library/conio.h"),
        include_str!("library/graphics.h"),
        include_str!("library/dos.h"),
    ];
    let is_turbo = dialect == Dialect::TurboC;
    texts.push(if is_turbo {
        include_str!("library/turbo.h")
    } else {
        include_str!("library/modern.h")
    });
    texts.push(if dialect == Dialect::WinBgim {
        "enum { __WINBGIM = 1 };"
    } else {
        "enum { __WINBGIM = 0 };"
    });
    if dialect == Dialect::WinBgim {
        texts.extend([&*GENERATED[1], include_str!("library/winbgim.h")]);
    }
    if has_cpp {
        texts.push(include_str!("library/streams.h"));
        texts.push(if is_turbo {
            include_str!("library/turbo_cpp.h")
        } else {
            include_str!("library/modern_cpp.h")
        });
    }
    if has_cpp && has_complex {
        texts.push(include_str!("library/complex.h"));
    }
    texts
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
