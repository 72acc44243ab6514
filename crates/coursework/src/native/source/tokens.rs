//! Splitting C and C++ into tokens, and putting an edited copy together.

use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    /// A string or a character.
    Literal,
    Sign,
    /// The name after `#include`, with its brackets or quotes.
    Header,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub span: Range<usize>,
    pub line: usize,
    pub is_in_directive: bool,
}

const PAIRS: [&[u8; 2]; 9] = [b"::", b"->", b"++", b"--", b"==", b"!=", b"<=", b">=", b"##"];

/// A source is bytes, since DOS programs have code page 437 in their strings.
pub fn split(source: &[u8]) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut at, mut line, mut is_in_directive) = (0, 1, false);
    while at < source.len() {
        let rest = &source[at..];
        let follows_include =
            is_in_directive && tokens.last().is_some_and(|last| last.text == "include");
        let (kind, length) = next(rest, follows_include);
        match rest[0] {
            b'#' => is_in_directive = true,
            b'\n' | b'\r' => is_in_directive = false,
            _ => {}
        }
        let text = &rest[..length];
        tokens.extend(kind.map(|kind| Token {
            kind,
            text: String::from_utf8_lossy(text).into_owned(),
            span: at..at + length,
            line,
            is_in_directive,
        }));
        line += (0..length).filter(|&i| ends_line(&rest[i..])).count();
        at += length;
    }
    tokens
}

fn ends_line(rest: &[u8]) -> bool {
    matches!(rest, [b'\n', ..] | [b'\r', ..]) && !rest.starts_with(b"\r\n")
}

/// The kind and length of what `rest` starts with. Space and comments have no kind.
fn next(rest: &[u8], follows_include: bool) -> (Option<Kind>, usize) {
    let run = |belongs: fn(&u8) -> bool| rest.iter().take_while(|&byte| belongs(byte)).count();
    let line = || run(|byte| !b"\r\n".contains(byte));
    let until = |end: &[u8], from: usize| {
        memchr::memmem::find(&rest[from..], end).map_or(rest.len(), |at| from + at + end.len())
    };
    match rest {
        [b'/', b'/', ..] => (None, line()),
        [b'/', b'*', ..] => (None, until(b"*/", 2)),
        [b'\\', b'\r', b'\n', ..] => (None, 3),
        [b'\\', b'\r' | b'\n', ..] => (None, 2),
        [open @ (b'<' | b'"'), ..] if follows_include => {
            let close = if *open == b'<' { b'>' } else { b'"' };
            let inside =
                rest[1..].iter().take_while(|byte| ![close, b'\r', b'\n'].contains(byte)).count();
            (Some(Kind::Header), 1 + inside + usize::from(rest.get(1 + inside) == Some(&close)))
        }
        [b'R', b'"', b'(', ..] => (Some(Kind::Literal), until(b")\"", 3)),
        [quote @ (b'"' | b'\''), ..] => (Some(Kind::Literal), quoted_length(rest, *quote)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Some(Kind::Number), number_length(rest)),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            (Some(Kind::Word), run(|byte| byte.is_ascii_alphanumeric() || *byte == b'_'))
        }
        [byte, ..] if byte.is_ascii_whitespace() => (None, 1),
        _ => {
            (Some(Kind::Sign), if PAIRS.iter().any(|pair| rest.starts_with(*pair)) { 2 } else { 1 })
        }
    }
}

fn number_length(rest: &[u8]) -> usize {
    let is_hexadecimal = matches!(rest, [b'0', b'x' | b'X', ..]);
    let belongs = |pair: &&[u8]| match pair {
        [b'e' | b'E', b'+' | b'-'] => !is_hexadecimal,
        _ => pair[1].is_ascii_alphanumeric() || pair[1] == b'.',
    };
    1 + rest.windows(2).take_while(belongs).count()
}

/// A literal that is not closed ends with its line.
fn quoted_length(rest: &[u8], quote: u8) -> usize {
    let mut at = 1;
    loop {
        at += match &rest[at.min(rest.len())..] {
            [] | [b'\r' | b'\n', ..] => return at.min(rest.len()),
            [byte, ..] if *byte == quote => return at + 1,
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
}

/// A row of tokens, which may be asked about places beyond its ends.
pub struct Code<'a> {
    pub tokens: Vec<&'a Token>,
    /// For each opening bracket, the place of the one that closes it.
    partners: Vec<Option<usize>>,
}

impl<'a> Code<'a> {
    pub fn new(tokens: impl IntoIterator<Item = &'a Token>) -> Code<'a> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut partners = vec![None; tokens.len()];
        let mut open = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            match &*token.text {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => {
                    if let Some(start) = open.pop() {
                        partners[start] = Some(at);
                    }
                }
                _ => {}
            }
        }
        Code { tokens, partners }
    }

    /// The tokens that are not part of a directive.
    pub fn without_directives(tokens: &'a [Token]) -> Code<'a> {
        Code::new(tokens.iter().filter(|token| !token.is_in_directive))
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| &token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == Kind::Word)
    }

    /// The place after a token, or after all that it opens.
    pub fn skip(&self, at: usize) -> usize {
        match self.text(at) {
            "(" | "[" | "{" => self.partners[at].map_or(self.len(), |end| end + 1),
            _ => at + 1,
        }
    }
}

/// A text, and the end of what it stands in for.
type Replacement = (Vec<u8>, usize);

/// Changes to a source. None adds or removes a line.
#[derive(Default)]
pub struct Edits {
    /// By where its token starts: what goes before it, and what replaces it up to which end.
    changes: BTreeMap<usize, (String, Option<Replacement>)>,
}

impl Edits {
    pub fn replace(&mut self, token: &Token, text: impl Into<Vec<u8>>) {
        self.changes.entry(token.span.start).or_default().1 = Some((text.into(), token.span.end));
    }

    pub fn insert_before(&mut self, token: &Token, text: &str) {
        self.changes.entry(token.span.start).or_default().0 += text;
    }

    pub fn apply(&self, source: &[u8]) -> Vec<u8> {
        let (mut copy, mut copied) = (Vec::with_capacity(source.len()), 0);
        for (&start, (inserted, replacement)) in &self.changes {
            copy.extend(&source[copied..start]);
            copy.extend(inserted.bytes());
            copied = replacement.as_ref().map_or(start, |(text, end)| {
                copy.extend(text);
                *end
            });
        }
        copy.extend(&source[copied..]);
        copy
    }
}
