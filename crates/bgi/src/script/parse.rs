//! Reading one line of a script.

use std::ops::RangeInclusive;
use std::str::Chars;

use crate::borland::{Action, CALLS, Call, names};
use crate::font;

/// What fits in 16 bits, signed or not.
const NUMBERS: RangeInclusive<i32> = -32_768..=65_535;

pub(super) struct Arguments {
    pub numbers: Vec<i32>,
    pub text: String,
}

/// The call on a line, or `None` if it is blank or a comment.
pub(super) fn line(text: &str) -> Result<Option<(&'static Call, Arguments)>, String> {
    let (head, tail) = text.split_at(text.find(['"', '#']).unwrap_or(text.len()));
    let quoted = tail.strip_prefix('"');
    let mut words = head.split_whitespace();
    let call = match words.next() {
        Some(name) => find_call(name)?,
        None if quoted.is_some() => return Err("a line starts with the name of a call".into()),
        None => return Ok(None),
    };
    let takes_text = matches!(call.action, Action::Text(_));
    if takes_text && quoted.is_none() {
        return Err(format!("expected `{}`, with the text in double quotes", call.usage));
    }
    if !takes_text && quoted.is_some() {
        return Err(format!("expected `{}`, which has no text", call.usage));
    }
    let numbers = words.map(number).collect::<Result<Vec<_>, _>>()?;
    check_count(call, &numbers)?;
    if call.name() == "settextstyle" {
        check_text_style(numbers[0], numbers[1])?;
    }
    let text = quoted.map(string).transpose()?.unwrap_or_default();
    Ok(Some((call, Arguments { numbers, text })))
}

/// The start of a word, fit to be shown in a message.
fn shown(word: &str) -> String {
    const LONGEST: usize = 40;
    word.chars().take(LONGEST).flat_map(char::escape_debug).collect()
}

fn find_call(name: &str) -> Result<&'static Call, String> {
    CALLS.iter().find(|call| call.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let hint = if name.contains(['(', ',', ';']) {
            "; separate the name and its arguments with spaces only"
        } else {
            ""
        };
        format!("unknown call `{}`{hint}", shown(name))
    })
}

fn number(word: &str) -> Result<i32, String> {
    word.parse().ok().filter(|number| NUMBERS.contains(number)).ok_or_else(|| {
        let (low, high) = NUMBERS.into_inner();
        format!("`{}` is not a whole decimal number from {low} to {high}", shown(word))
    })
}

fn check_count(call: &Call, numbers: &[i32]) -> Result<(), String> {
    let expected = match (call.action, numbers.first()) {
        (Action::Points(_), Some(&count)) => {
            1 + 2 * usize::try_from(count).map_err(|_| format!("there cannot be {count} points"))?
        }
        _ => call.numbers,
    };
    if numbers.len() == expected {
        return Ok(());
    }
    let plural = if expected == 1 { "" } else { "s" };
    Err(format!("`{}` needs {expected} number{plural}, not {}", call.usage, numbers.len()))
}

fn check_text_style(font: i32, direction: i32) -> Result<(), String> {
    let last = names::FONTS.len() as i32 - 1;
    if !(0..=last).contains(&font) {
        return Err(format!("there is no font {font}, only the fonts 0 to {last}"));
    }
    match names::meaning(&names::DIRECTIONS, direction) {
        Some(_) => Ok(()),
        None => Err(format!("the direction must be 0 or 1, not {direction}")),
    }
}

/// Reads a string from just after its opening quote. As in C, a zero byte ends it.
fn string(rest: &str) -> Result<String, String> {
    let mut text = String::new();
    let mut chars = rest.chars();
    loop {
        match chars.next().ok_or("the text has no closing quote")? {
            '"' => break,
            '\\' => text.push(escape(&mut chars)?),
            c if font::has_glyph(c) => text.push(c),
            char::REPLACEMENT_CHARACTER => {
                return Err(r"the text is not UTF-8; write a code page 437 byte as `\xNN`".into());
            }
            c => return Err(format!("{c:?} is not in the font, which has code page 437")),
        }
    }
    let after = chars.as_str().trim();
    if !after.is_empty() && !after.starts_with('#') {
        return Err(format!("unexpected `{}` after the text", shown(after)));
    }
    text.truncate(text.find('\0').unwrap_or(text.len()));
    Ok(text)
}

/// Reads an escape from just after its backslash.
fn escape(chars: &mut Chars) -> Result<char, String> {
    match chars.next() {
        Some(c @ ('"' | '\\')) => Ok(c),
        Some('x' | 'X') => {
            let mut digit = || chars.next()?.to_digit(16);
            let byte = digit().zip(digit()).map(|(high, low)| 16 * high + low);
            let c = byte.and_then(|byte| font::code_page().nth(byte as usize));
            c.ok_or_else(|| r"`\x` needs two hexadecimal digits".into())
        }
        _ => Err(r#"a backslash in text must start `\"`, `\\` or `\xNN`"#.into()),
    }
}
