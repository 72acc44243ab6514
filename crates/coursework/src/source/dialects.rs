//! Telling which dialect and language a program is written in.

use std::collections::{HashMap, HashSet};

use super::declarations::Definition;
use crate::dialect::Dialect;

/// What neither Turbo C's library nor its language has.
const ONLY_WINBGIM: &str = "initwindow swapbuffers getactivepage getvisualpage getmaxwidth \
    getmaxheight getwindowwidth getwindowheight setwindowtitle readimagefile ismouseclick \
    getmouseclick clearmouseclick registermousehandler mousex mousey outstreamxy COLOR Sleep Beep \
    GetAsyncKeyState GetKeyState GetSystemMetrics GetCursorPos GetTickCount RGB";
const ONLY_NEWER_CPP: [&str; 5] = ["bool", "true", "false", "nullptr", "static_cast"];

/// What a program's files mention.
#[derive(Default)]
pub struct Mentions<'a> {
    pub words: HashSet<&'a str>,
    /// The words that are followed by `(`.
    pub calls: HashSet<&'a str>,
    /// The headers that are not the program's own, in small letters.
    pub headers: HashSet<String>,
    pub has_void_main: bool,
    pub has_std: bool,
}

impl Mentions<'_> {
    /// Whether it can only be C++, whatever its file is called.
    pub fn needs_cpp(&self) -> bool {
        self.has_std
            || self.headers.iter().any(|name| is_newer_cpp(name) || name.ends_with("stream.h"))
    }

    /// A program is Turbo C's unless that could not have compiled it.
    pub fn dialect(&self, definitions: &HashMap<String, Definition>, is_cpp: bool) -> Dialect {
        let has = |header: &str| self.headers.contains(header);
        let calls = |name: &str| self.calls.contains(name) && !definitions.contains_key(name);
        let is_surely_newer = self.has_std
            || self.headers.iter().any(|name| is_newer_cpp(name))
            || has("windows.h")
            || has("winbgim.h")
            || ONLY_WINBGIM.split(' ').any(calls);
        // WinBGIm's graphics.h declares more than Borland's, and C++ needs declarations.
        let leans_on_winbgim = ((calls("getch") || calls("kbhit")) && !has("conio.h"))
            || (calls("delay") && !has("dos.h"))
            || calls("round")
            || ONLY_NEWER_CPP
                .iter()
                .any(|&word| self.words.contains(word) && !definitions.contains_key(word));
        let looks_old = self.has_void_main || has("iostream.h") || has("fstream.h");
        if is_surely_newer || (is_cpp && leans_on_winbgim && !looks_old) {
            Dialect::WinBgim
        } else {
            Dialect::TurboC
        }
    }
}

fn is_newer_cpp(header: &str) -> bool {
    !header.contains('.') || header.starts_with("bits/")
}
