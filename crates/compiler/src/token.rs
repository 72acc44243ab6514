//! Splitting text into tokens.

use std::rc::Rc;

use crate::diagnostic::Place;

pub type Name = Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Keyword,
    Number,
    /// These two keep their quotes and escapes.
    String,
    Character,
    Sign,
    /// A character that C does not have, or a quote or comment that is never closed.
    Stray,
    /// Where a macro's replacement ends, inside the preprocessor.
    MacroEnd,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub class: Class,
    pub text: Name,
    pub place: Place,
    pub starts_line: bool,
    pub follows_space: bool,
    /// A macro's name within its own replacement, which is never replaced.
    pub is_final: bool,
}

impl Token {
    pub fn new(class: Class, text: &str, place: Place) -> Token {
        let text = text.into();
        Token { class, text, place, starts_line: false, follows_space: true, is_final: false }
    }

    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

fn sign_length(rest: &[u8]) -> usize {
    match rest {
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [b'.', b'.', b'.', ..] | [b'-', b'>', b'*', ..] => 3,
        [b'-', b'>', ..] | [b'.', b'*', ..] => 2,
        [first, b'=', ..] if b"+-*/%&|^<>=!".contains(first) => 2,
        [first, second, ..] if first == second && b"+-&|<>:#".contains(first) => 2,
        _ => 1,
    }
}

fn number_length(rest: &[u8]) -> usize {
    let is_hex = matches!(rest, [b'0', b'x' | b'X', ..]);
    let belongs = |at: &usize| match rest[*at] {
        b'+' | b'-' => !is_hex && matches!(rest[at - 1], b'e' | b'E'),
        byte => is_word_byte(byte) || byte == b'.',
    };
    1 + (1..rest.len()).take_while(belongs).count()
}

/// The length of a quoted text with its quotes, if it ends on its line.
fn quoted_length(rest: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match *rest.get(at)? {
            b'\\' => at += 2,
            b'\n' => return None,
            byte if byte == rest[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// The class and length of what `text` starts with. Spaces and comments have no class.
fn next_piece(text: &str) -> (Option<Class>, usize) {
    let rest = text.as_bytes();
    match rest {
        [b'\\', b'\n', ..] => (None, 2),
        [b'/', b'/', ..] => (None, text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => match text[2..].find("*/") {
            Some(end) => (None, end + 4),
            None => (Some(Class::Stray), 2),
        },
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Some(Class::Number), number_length(rest)),
        [b'L', b'"' | b'\'', ..] => (None, 1),
        [quote @ (b'"' | b'\''), ..] => match quoted_length(rest) {
            Some(length) if *quote == b'"' => (Some(Class::String), length),
            Some(length) => (Some(Class::Character), length),
            None => (Some(Class::Stray), 1),
        },
        [first, ..] if is_word_byte(*first) => {
            (Some(Class::Word), rest.iter().take_while(|&&byte| is_word_byte(byte)).count())
        }
        [0..=b' ', ..] => (None, 1),
        [b'@' | b'`' | b'\\', ..] => (Some(Class::Stray), 1),
        [0..0x7F, ..] => (Some(Class::Sign), sign_length(rest)),
        _ => {
            let c = text.chars().next().unwrap_or(' ');
            // Code that was pasted from a web page has spaces of other kinds.
            let is_space = c.is_whitespace() || c == '\u{FEFF}';
            (if is_space { None } else { Some(Class::Stray) }, c.len_utf8())
        }
    }
}

/// The tokens of a text whose lines end in `\n`.
pub fn split(mut text: &str, file: u16) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 4);
    let mut place = Place { file, line: 1, column: 1 };
    let (mut starts_line, mut follows_space) = (true, false);
    while !text.is_empty() {
        let (class, length) = next_piece(text);
        let (piece, rest) = text.split_at(length);
        text = rest;
        if let Some(class) = class {
            let text = if class == Class::String {
                piece.replace("\\\n", "").into()
            } else {
                piece.into()
            };
            tokens.push(Token { class, text, place, starts_line, follows_space, is_final: false });
            if piece == "/*" {
                break;
            }
        }
        starts_line = class.is_none() && (starts_line || piece == "\n");
        follows_space = class.is_none();
        for byte in piece.bytes() {
            if byte == b'\n' {
                place = Place { file, line: place.line + 1, column: 1 };
            } else if byte & 0xC0 != 0x80 {
                place.column = place.column.saturating_add(1);
            }
        }
    }
    tokens
}

/// The bytes between a token's quotes. `encode` gives those of characters beyond ASCII.
pub fn unquote(token: &str, encode: &dyn Fn(&str) -> Vec<u8>) -> Vec<u8> {
    let mut rest = token.get(1..token.len() - 1).unwrap_or_default();
    let mut bytes = Vec::new();
    loop {
        let (plain, escaped) = rest.split_once('\\').unwrap_or((rest, ""));
        bytes.extend(if plain.is_ascii() { plain.into() } else { encode(plain) });
        let Some(first) = escaped.chars().next() else { return bytes };
        let digits = |text: &str, radix: u32, most: usize| {
            let digits = text.chars().take(most).map_while(|c| c.to_digit(radix));
            digits.fold((0, 0), |(value, count), digit| (value * radix + digit, count + 1))
        };
        let (value, length) = match first {
            '0'..='7' => digits(escaped, 8, 3),
            'x' | 'X' if digits(&escaped[1..], 16, 1).1 == 1 => {
                let (value, count) = digits(&escaped[1..], 16, 3);
                (value, count + 1)
            }
            _ if !first.is_ascii() => {
                rest = escaped;
                continue;
            }
            _ => ("abtnvfr".find(first).map_or(first as u32, |index| 7 + index as u32), 1),
        };
        bytes.push(value as u8);
        rest = &escaped[length..];
    }
}

/// A whole number's value, whether it is decimal, and its suffix in small letters.
pub fn whole_number(text: &str) -> Option<(u64, bool, String)> {
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    let (radix, start) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, 2),
        [b'0', b'b', ..] => (2, 2),
        [b'0', _, ..] => (8, 1),
        _ => (10, 0),
    };
    let value = u128::from_str_radix(&digits[start..], radix).ok()?;
    Some((value as u64, radix == 10, text[digits.len()..].to_owned()))
}

/// How tightly a binary operator binds.
pub fn precedence(sign: &str) -> Option<u8> {
    Some(match sign {
        ".*" | "->*" => 11,
        "*" | "/" | "%" => 10,
        "+" | "-" => 9,
        "<<" | ">>" => 8,
        "<" | ">" | "<=" | ">=" => 7,
        "==" | "!=" => 6,
        "&" => 5,
        "^" => 4,
        "|" => 3,
        "&&" => 2,
        "||" => 1,
        _ => return None,
    })
}
