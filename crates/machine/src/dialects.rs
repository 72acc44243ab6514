//! Telling which dialect and language a program is written in.

use std::collections::HashSet;

use fangkuai_compiler::token::{self, Class, Name, Token};
use fangkuai_pc::{Dialect, file_name};

use crate::source::SourceFile;

/// What neither Turbo C's library nor its language has.
const ONLY_WINBGIM: &str = "initwindow swapbuffers getactivepage getvisualpage getmaxwidth \
    getmaxheight getwindowwidth getwindowheight setwindowtitle readimagefile ismouseclick \
    getmouseclick clearmouseclick registermousehandler mousex mousey outstreamxy COLOR Sleep Beep \
    GetAsyncKeyState GetKeyState GetSystemMetrics GetCursorPos GetTickCount RGB";
/// What WinBGIm's compiler does not have.
const ONLY_TURBO_C: &str = "clrscr gotoxy textcolor textbackground cprintf randomize random sound \
    int86 geninterrupt bioskey biostime setvect MK_FP outportb inportb farmalloc pokeb textmode \
    registerbgidriver";
const TURBO_HEADERS: &str =
    "iostream.h fstream.h iomanip.h strstrea.h constrea.h alloc.h bios.h mem.h";
/// MinGW has these too, but their users mostly have Turbo C.
const DOS_HEADERS: &str = "conio.h dos.h dir.h process.h values.h stat.h";

/// A word, with the tokens before and after it.
#[derive(Clone, Copy)]
struct Around<'a> {
    tokens: &'a [Token],
    at: usize,
}

impl<'a> Around<'a> {
    fn text(self, offset: isize) -> &'a str {
        self.tokens.get(self.at.wrapping_add_signed(offset)).map_or("", |token| &token.text)
    }

    /// Whether the program gives the word a meaning here. Turbo C's users make their own `bool`.
    fn is_declared(self) -> bool {
        const LONGEST_ENUM: isize = 8;
        let is_in_enum = matches!(self.text(-1), "enum" | "{" | ",")
            && matches!(self.text(1), "{" | "," | "}" | "=")
            && (1..=LONGEST_ENUM).any(|back| self.text(-back) == "enum");
        let is_truth = matches!(self.text(0), "bool" | "true" | "false");
        (is_truth && (is_in_enum || self.text(-2) == "typedef"))
            || matches!(self.text(-1), "void" | "int" | "float" | "double" | "define")
    }

    fn is_old(self) -> bool {
        match self.text(0) {
            "main" => self.text(1) == "(" && self.text(-1) == "void",
            "far" | "huge" => self.text(1) == "*",
            "interrupt" => self.text(-1) == "void",
            "asm" => self.text(1) != "(",
            _ => false,
        }
    }

    fn is_main_without_type(self) -> bool {
        (self.text(0), self.text(1)) == ("main", "(")
            && !matches!(self.text(-1), "int" | "void")
            && (self.tokens[self.at].starts_line || self.text(-1) == "}")
    }

    fn is_wide(self) -> bool {
        let is_large =
            |text| token::whole_number(text).is_some_and(|number| number.0 > u16::MAX.into());
        match self.text(0) {
            "long" => self.text(1) == "long",
            "int" => {
                self.text(-1) != "long"
                    && matches!(self.text(2), "=" | "[")
                    && is_large(self.text(3))
            }
            _ => false,
        }
    }
}

/// What a program's files mention.
#[derive(Default)]
pub struct Signs {
    words: HashSet<Name>,
    /// The words before `(`, and the words that are declared or defined.
    calls: HashSet<Name>,
    own: HashSet<Name>,
    headers: HashSet<String>,
    /// Something that only Turbo C takes.
    is_old: bool,
    has_std: bool,
    /// `long long`, or an `int` that is given more than 16 bits.
    is_wide: bool,
    has_cpp_file: bool,
    /// A file name in capitals, a path to the BGI folder, or a `main` without a type.
    hints_at_dos: bool,
}

impl Signs {
    pub fn new(files: &[SourceFile]) -> Signs {
        let mut signs = Signs::default();
        for file in files {
            signs.has_cpp_file |= file.is_cpp();
            signs.hints_at_dos |=
                file.is_unit && !file_name(&file.name).contains(char::is_lowercase);
            signs.headers.extend(file.includes().iter().map(|(name, _)| name.to_lowercase()));
            let tokens = token::split(&file.text(Dialect::TurboC), 0);
            for at in 0..tokens.len() {
                signs.read(Around { tokens: &tokens, at });
            }
        }
        signs
    }

    fn read(&mut self, here: Around) {
        let token = &here.tokens[here.at];
        match token.class {
            Class::String => {
                let path = token.text.to_lowercase();
                self.hints_at_dos |= path.contains("bgi") && path.contains(['\\', '/']);
            }
            Class::Word => {
                self.words.insert(token.text.clone());
                if here.text(1) == "(" {
                    self.calls.insert(token.text.clone());
                }
                if here.is_declared() {
                    self.own.insert(token.text.clone());
                }
                self.has_std |=
                    matches!((here.text(0), here.text(1)), ("std", "::") | ("namespace", "std"));
                self.is_old |= here.is_old();
                self.hints_at_dos |= here.is_main_without_type();
                self.is_wide |= here.is_wide();
            }
            _ => {}
        }
    }

    fn has_header(&self, names: &str) -> bool {
        self.headers.iter().any(|header| names.split(' ').any(|name| name == file_name(header)))
    }

    fn calls(&self, names: &str) -> bool {
        names.split(' ').any(|name| self.calls.contains(name) && !self.own.contains(name))
    }

    fn has_newer_header(&self) -> bool {
        self.headers.iter().any(|header| !header.contains('.') || header.starts_with("bits/"))
    }

    /// Whether it can only be C++, whatever its files are called.
    pub fn needs_cpp(&self) -> bool {
        self.has_std || self.has_newer_header() || self.has_header("iostream.h fstream.h")
    }

    /// Whether it has something that only Turbo C takes.
    pub fn is_surely_old(&self) -> bool {
        self.is_old || self.has_header(TURBO_HEADERS) || self.calls(ONLY_TURBO_C)
    }

    pub fn dialect(&self) -> Dialect {
        let is_surely_newer = self.has_std
            || self.has_newer_header()
            || self.has_header("windows.h winbgim.h")
            || self.calls(ONLY_WINBGIM);
        let has_newer_word = |word: &&str| self.words.contains(*word) && !self.own.contains(*word);
        // WinBGIm's graphics.h declares more than Borland's, and C++ needs declarations.
        let leans_on_winbgim = (self.calls("getch kbhit") && !self.has_header("conio.h"))
            || (self.calls("delay") && !self.has_header("dos.h"))
            || self.calls("round")
            || ["bool", "true", "false", "nullptr", "static_cast"].iter().any(has_newer_word);
        let is_newer_c = self.is_wide || self.has_header("stdbool.h stdint.h unistd.h xlib.h");
        if is_surely_newer || (self.has_cpp_file && leans_on_winbgim && !self.is_surely_old()) {
            Dialect::WinBgim
        } else if self.is_surely_old()
            || (!is_newer_c && (self.has_header(DOS_HEADERS) || self.hints_at_dos))
        {
            Dialect::TurboC
        } else {
            Dialect::Plain
        }
    }
}

/// The dialect that a program's files show signs of, and whether they can only be C++.
pub fn detect(files: &[SourceFile]) -> (Dialect, bool) {
    let signs = Signs::new(files);
    (signs.dialect(), signs.needs_cpp())
}
