//! A program's files as text, whatever they were saved as, and its strings as bytes.

use std::collections::HashSet;
use std::rc::Rc;

use fangkuai_bgi::borland;
use fangkuai_compiler::token::{self, Class};
use fangkuai_pc::{Dialect, file_name};

/// What the bytes of a program's strings mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    CodePage437,
    /// Chinese, with two bytes to a character.
    Gbk,
}

/// What a file defines for others, such as `draw` or `Ball::move`, and the names in its code.
#[derive(Default)]
pub struct Names {
    pub defined: HashSet<String>,
    pub used: HashSet<String>,
}

#[derive(Clone)]
pub struct SourceFile {
    /// Its path, as messages show it.
    pub name: Rc<str>,
    bytes: Rc<[u8]>,
    /// Whether it is compiled by itself, unless another file includes it. A `.c` or `.cpp` file is.
    pub is_unit: bool,
}

/// GBK's common characters have two high bytes. So have the box-drawing characters of DOS, but
/// those all lie in one range.
fn is_gbk(line: &[u8]) -> bool {
    let mut high = line.split(u8::is_ascii).filter(|run| !run.is_empty());
    let is_pairs = |run: &[u8]| {
        run.len() >= 2
            && run.iter().all(|&byte| byte >= 0x81)
            && run.iter().any(|&byte| byte != run[0])
    };
    let is_boxes = line.iter().all(|byte| byte.is_ascii() || (0xB0..=0xDF).contains(byte) && b"\xB0\xB1\xB2\xB3\xB4\xB9\xBA\xBB\xBC\xBF\xC0\xC1\xC2\xC3\xC4\xC5\xC8\xC9\xCA\xCB\xCC\xCD\xCE\xD9\xDA\xDB\xDC\xDD\xDE\xDF".contains(byte));
    high.any(is_pairs)
        && !is_boxes
        && encoding_rs::GBK.decode_without_bom_handling_and_without_replacement(line).is_some()
}

impl SourceFile {
    /// `bytes` may be UTF-8, GBK, code page 437 or Windows-1252, with any line ends.
    pub fn new(name: &str, bytes: &[u8]) -> SourceFile {
        let mut file = SourceFile { name: name.into(), bytes: bytes.into(), is_unit: false };
        file.is_unit = file.is_cpp() || file.extension() == "c";
        file
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn extension(&self) -> String {
        file_name(&self.name).rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase()
    }

    /// As under DOS, `.C` is C.
    pub fn is_cpp(&self) -> bool {
        ["cpp", "cc", "cxx", "c++"].contains(&&*self.extension())
    }

    /// The text, with `\n` for each line's end. Each line and each string may have an encoding of its own.
    pub fn text(&self, dialect: Dialect) -> String {
        let bytes = self.bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&self.bytes);
        let lines = || {
            bytes
                .split_inclusive(|byte| b"\n\"".contains(byte))
                .map(|line| std::str::from_utf8(line).map_err(|_| line))
        };
        let mut text = std::str::from_utf8(bytes).unwrap_or_default().to_owned();
        let is_chinese = text.is_empty() && lines().any(|line| line.is_err_and(is_gbk));
        for line in lines().take(if text.is_empty() { usize::MAX } else { 0 }) {
            let old = match line {
                // Two bytes of GBK can look like one letter of UTF-8, but never like a Chinese one.
                Ok(line)
                    if !is_chinese || line.is_ascii() || line.chars().any(|c| c >= '\u{2000}') =>
                {
                    text += line;
                    continue;
                }
                Ok(line) => line.as_bytes(),
                Err(line) => line,
            };
            match encoding_rs::GBK.decode_without_bom_handling_and_without_replacement(old) {
                Some(line) if is_chinese => text += &line,
                _ if dialect == Dialect::WinBgim => {
                    text += &encoding_rs::WINDOWS_1252.decode_without_bom_handling(old).0
                }
                _ => text.extend(old.iter().map(|&byte| character_of(byte))),
            }
        }
        // DOS ends a text at Ctrl-Z.
        let end = text.find("\n\x1A").map_or(text.len(), |at| at + 1);
        text[..end].replace("\r\n", "\n").replace('\r', "\n")
    }

    /// Read without the preprocessor, so it is only a guide to which files belong together.
    pub fn names(&self) -> Names {
        let (mut tokens, mut is_directive) = (token::split(&self.text(Dialect::TurboC), 0), false);
        tokens.retain(|token| {
            is_directive = if token.starts_line { token.is("#") } else { is_directive };
            !is_directive
        });
        let text = |at: usize| tokens.get(at).map_or("", |token| &*token.text);
        let (mut names, mut depth, mut is_private, mut is_value) =
            (Names::default(), 0, false, false);
        for (at, token) in tokens.iter().enumerate() {
            match text(at) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = (depth - 1).max(0),
                "static" | "extern" | "typedef" if depth == 0 => is_private = true,
                "=" if depth == 0 => is_value = true,
                _ => {}
            }
            if depth == 0
                && (token.is(";")
                    || (token.is("}")
                        && text(at + 1) != ";"
                        && tokens.get(at + 1).is_none_or(|next| next.starts_line)))
            {
                is_private = false;
            }
            is_value &= depth > 0 || !matches!(text(at), ";" | "," | "}");
            if token.class != Class::Word {
                continue;
            }
            let is_defined = depth == 0
                && !is_private
                && !is_value
                && match text(at + 1) {
                    "(" => (at..tokens.len())
                        .find(|&end| matches!(text(end), ";" | "{"))
                        .is_some_and(|end| text(end) == "{" || text(end - 1) != ")"),
                    next => matches!(next, "=" | ";" | "," | "["),
                };
            if is_defined && text(at.wrapping_sub(1)) == "::" {
                names.defined.insert(format!("{}::{}", text(at.wrapping_sub(2)), token.text));
            } else if is_defined {
                names.defined.insert(token.text.to_string());
            } else if depth > 0 || text(at + 1) != "(" && !is_private {
                names.used.insert(token.text.to_string());
            }
        }
        names
    }

    /// The names in its `#include` lines, and whether each is in quotes.
    pub fn includes(&self) -> Vec<(String, bool)> {
        let name = |line: &str| {
            let rest = line
                .trim_start()
                .strip_prefix('#')?
                .trim_start()
                .strip_prefix("include")?
                .trim_start();
            let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
            Some((name.trim().to_owned(), rest.starts_with('"')))
        };
        self.text(Dialect::TurboC).lines().filter_map(name).collect()
    }
}

fn character_of(byte: u8) -> char {
    if byte.is_ascii() {
        byte.into()
    } else {
        borland::text_of(&[byte]).chars().next().unwrap_or('?')
    }
}

/// A string's bytes: code page 437 if that has its letters, and otherwise GBK.
pub fn encode(text: &str) -> (Vec<u8>, Encoding) {
    let byte = |c: char| if c.is_ascii() { Some(c as u8) } else { borland::byte_of(c) };
    // Code page 437 lacks most capitals with accents, so those lose the accent.
    let plain = |c: char| {
        "ÁÀÂÃãÈÊËÍÌÎÏÓÒÔÕõÚÙÛăĂșȘțȚşŞğĞıİ‘’“”–—"
            .chars()
            .zip(b"AAAAaEEEIIIIOOOOoUUUaAsStTsSgGiI''\"\"--")
            .find(|pair| pair.0 == c)
            .map(|pair| *pair.1)
    };
    if let Some(bytes) = text.chars().map(|c| byte(c).or_else(|| plain(c))).collect() {
        return (bytes, Encoding::CodePage437);
    }
    let mut bytes = Vec::new();
    for c in text.chars() {
        match encoding_rs::GBK.encode(c.encode_utf8(&mut [0; 4])) {
            (own, _, false) => bytes.extend(&*own),
            _ => bytes.push(b'?'),
        }
    }
    (bytes, Encoding::Gbk)
}

/// What a program printed, as text that cannot steer a terminal.
pub fn printed_text(bytes: &[u8], encoding: Encoding) -> String {
    let text = match encoding {
        Encoding::Gbk => encoding_rs::GBK.decode_without_bom_handling(bytes).0.into_owned(),
        Encoding::CodePage437 => bytes.iter().map(|&byte| character_of(byte)).collect(),
    };
    let shown = |c: char| match c {
        '\x07' => None,
        '\n' | '\t' | '\r' | '\x08' => Some(c),
        '\0' => Some(' '),
        _ if c.is_control() => {
            borland::text_of(&[c as u8]).chars().next().filter(|c| !c.is_control())
        }
        _ => Some(c),
    };
    text.chars().filter_map(shown).collect()
}
