//! A game file's bytes as text: the encoding that it declares, and the signs of a wrong one.

use std::borrow::Cow;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use fangkuai_kit::{Undecodable, decode};

const ADVICE: &str = "give the right encoding, such as --encoding gbk, big5 or windows-1251";
/// The most bytes that are shown in other encodings.
const SAMPLE_BYTES: usize = 64 << 10;

pub fn decoded<'a>(bytes: &'a [u8], encoding: Option<&'static Encoding>) -> Result<Cow<'a, str>> {
    decode(bytes, encoding).context(ADVICE)
}

/// Only the header and the moves of a `.psq` are read, and they are ASCII in every encoding. The
/// players' names after them may therefore be in any.
pub fn of_psq<'a>(bytes: &'a [u8], chosen: Option<&'static Encoding>) -> Result<Cow<'a, str>> {
    decoded(bytes, chosen).or_else(|_| decoded(bytes, Some(WINDOWS_1252)))
}

pub fn of_xml<'a>(bytes: &'a [u8], chosen: Option<&'static Encoding>) -> Result<Cow<'a, str>> {
    let declaration = bytes.split(|&byte| byte == b'>').next().unwrap_or_default();
    let declared = declared(declaration, b"encoding=\"", b'"')
        .or_else(|| declared(declaration, b"encoding='", b'\''));
    decoded(bytes, chosen.or(declared))
}

/// Text in a wrong encoding can decode cleanly, and swallow a `]` with the move after it. So this
/// also refuses a file that shows signs of that.
pub fn of_sgf<'a>(bytes: &'a [u8], chosen: Option<&'static Encoding>) -> Result<Cow<'a, str>> {
    let encoding = chosen.or_else(|| declared(bytes, b"CA[", b']')).unwrap_or(UTF_8);
    let text = decoded(bytes, Some(encoding))?;
    if encoding == UTF_8 || Encoding::for_bom(bytes).is_some() || bytes.is_ascii() {
        return Ok(text);
    }
    if chosen.is_none() && decode(bytes, None).is_ok() {
        let at = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
        return Err(wrong_encoding(bytes, encoding, &bytes[..at]))
            .context("it declares another encoding, but looks like UTF-8: try --encoding utf-8");
    }
    match swallowed_bracket(&text) {
        Some(at) => Err(wrong_encoding(bytes, encoding, &text.as_bytes()[..at])).context(ADVICE),
        None => Ok(text),
    }
}

/// The encoding whose name stands between `before` and `after`.
fn declared(bytes: &[u8], before: &[u8], after: u8) -> Option<&'static Encoding> {
    let rest = &bytes[memchr::memmem::find(bytes, before)? + before.len()..];
    let name = &rest[..memchr::memchr(after, rest)?];
    // A name that could be read as ASCII is not in UTF-16, whatever it says.
    Some(Encoding::for_label(name)?.output_encoding())
}

/// Where a move follows a character beyond ASCII, with no bracket between them but an escaped one.
fn swallowed_bracket(text: &str) -> Option<usize> {
    let first_value = text.find('[')?;
    let mut nodes = text.match_indices(';').map(|(at, _)| at).filter(|&at| at > first_value);
    nodes.find(|&at| {
        let node = text[at + 1..].trim_start();
        let before = text[..at].trim_end_matches(|c: char| c.is_whitespace() || "()".contains(c));
        let before = before.strip_suffix("\\]").unwrap_or(before);
        (node.starts_with("B[") || node.starts_with("W["))
            && before.ends_with(|c: char| !c.is_ascii())
    })
}

/// The error for the line that follows `before`.
fn wrong_encoding(bytes: &[u8], encoding: &'static Encoding, before: &[u8]) -> Undecodable {
    let line = memchr::memchr_iter(b'\n', before).count() + 1;
    let from_line = bytes.split_inclusive(|&byte| byte == b'\n').skip(line - 1).flatten();
    Undecodable { encoding, line, sample: from_line.take(SAMPLE_BYTES).copied().collect() }
}
