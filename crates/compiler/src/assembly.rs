//! Turbo C's `asm` lines, as C. The registers are variables of the library, such as `_AX`.

use std::iter::Peekable;
use std::vec::IntoIter;

use crate::diagnostic::Place;
use crate::token::{self, Class, Token};

const REGISTERS: &str = "AX BX CX DX SI DI BP ES DS AL AH BL BH CL CH DL DH";
/// These have no variable, so a line that names one cannot run.
const OTHER_REGISTERS: &str = "SP CS SS EAX EBX ECX EDX ESI EDI";

type Tokens = Peekable<IntoIter<Token>>;

/// Reads the line or the block after `asm`. One that cannot run becomes a call that stops the
/// program and names the instruction, so it does no harm in a function that is never called.
pub fn as_c(place: Place, tokens: &mut Tokens) -> Vec<Token> {
    let lines = lines(tokens);
    let statements: Result<String, _> =
        lines.iter().map(|line| statement(line).ok_or(&line[0])).collect();
    let (text, place) = match statements {
        Ok(text) => (text, place),
        Err(first) => (format!("__assembly({:?});", first.text.to_ascii_lowercase()), first.place),
    };
    let made = token::split(&format!("{{{text}}}"), place.file);
    made.into_iter().map(|made| Token { place, ..made }).collect()
}

/// None of the lines is empty.
fn lines(tokens: &mut Tokens) -> Vec<Vec<Token>> {
    let is_block = tokens.next_if(|next| next.is("{")).is_some();
    let goes_on = |next: &Token| !next.starts_line && !matches!(&*next.text, ";" | "}" | "asm");
    let mut lines = Vec::new();
    while let Some(first) = tokens.next().filter(|first| !first.is("}")) {
        let mut line = vec![first];
        while let Some(next) = tokens.next_if(goes_on) {
            line.push(next);
        }
        while tokens.next_if(|next| next.is(";")).is_some() {}
        lines.push(line);
        if !is_block {
            break;
        }
    }
    lines
}

fn is_among(names: &str, token: &Token) -> bool {
    names.split(' ').any(|name| name.eq_ignore_ascii_case(&token.text))
}

/// A number may end in `h` for hexadecimal, or `b` for binary.
fn number(text: &str) -> String {
    let text = text.to_ascii_lowercase();
    match (text.strip_suffix('h'), text.strip_suffix('b')) {
        (Some(digits), _) => format!("0x{digits}"),
        (_, Some(digits)) if !text.starts_with("0x") => format!("0b{digits}"),
        _ => text,
    }
}

/// A register, a variable, or a sum of numbers.
fn operand(tokens: &[Token]) -> Option<String> {
    let is_variable = |token: &Token| {
        token.class == Class::Word
            && !is_among(REGISTERS, token)
            && !is_among(OTHER_REGISTERS, token)
    };
    let part_of_sum = |token: &Token| match token.class {
        Class::Number => Some(number(&token.text)),
        Class::Character => Some(token.text.to_string()),
        _ => is_among("+ - * / ( )", token).then(|| token.text.to_string()),
    };
    match tokens {
        [name] if is_among(REGISTERS, name) => Some(format!("_{}", name.text.to_ascii_uppercase())),
        [name] if is_variable(name) => Some(name.text.to_string()),
        [open, name, close] if open.is("[") && is_variable(name) && close.is("]") => {
            Some(name.text.to_string())
        }
        _ => Some(tokens.iter().map(part_of_sum).collect::<Option<Vec<_>>>()?.join(" ")),
    }
}

fn assignment(instruction: &str) -> Option<&'static str> {
    Some(match instruction {
        "mov" => "=",
        "add" => "+=",
        "sub" => "-=",
        "and" => "&=",
        "or" => "|=",
        "xor" => "^=",
        "shl" => "<<=",
        "shr" => ">>=",
        _ => return None,
    })
}

/// One instruction as a statement, if it needs no flags and no addresses.
fn statement(line: &[Token]) -> Option<String> {
    let operands = line[1..].split(|token| token.is(",")).filter(|tokens| !tokens.is_empty());
    let operands: Vec<_> = operands.map(operand).collect::<Option<_>>()?;
    Some(match (&*line[0].text.to_ascii_lowercase(), &operands[..]) {
        ("sti", []) => "enable();".into(),
        ("cli", []) => "disable();".into(),
        ("nop" | "cld" | "pushf" | "popf" | "pusha" | "popa", []) => String::new(),
        ("int", [number]) => format!("geninterrupt({number});"),
        ("inc", [a]) => format!("++{a};"),
        ("dec", [a]) => format!("--{a};"),
        ("push", [a]) => format!("__push({a});"),
        ("pop", [a]) => format!("{a} = __pop();"),
        ("in", [a, port]) => format!("{a} = inportb({port});"),
        ("out", [port, a]) if a == "_AX" => format!("outport({port}, _AX);"),
        ("out", [port, a]) => format!("outportb({port}, {a});"),
        (instruction, [a, b]) => format!("{a} {} {b};", assignment(instruction)?),
        _ => return None,
    })
}
