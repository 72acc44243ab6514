//! The value of an `#if` line, once its macros are replaced.

use fangkuai_cpu::{Arithmetic, Scalar};

use crate::token::{self, Class, Token};

const DEEPEST: u32 = 100;

pub fn arithmetic(sign: &str) -> Option<Arithmetic> {
    Some(match sign {
        "+" => Arithmetic::Add,
        "-" => Arithmetic::Subtract,
        "*" => Arithmetic::Multiply,
        "/" => Arithmetic::Divide,
        "%" => Arithmetic::Remainder,
        "&" => Arithmetic::And,
        "|" => Arithmetic::Or,
        "^" => Arithmetic::Xor,
        "<<" => Arithmetic::ShiftLeft,
        ">>" => Arithmetic::ShiftRight,
        _ => return None,
    })
}

/// `None` if the tokens are no expression.
pub fn evaluate(mut tokens: &[Token]) -> Option<i64> {
    choice(&mut tokens, 0)
}

fn eat(tokens: &mut &[Token], text: &str) -> Option<()> {
    tokens.first().filter(|token| token.is(text))?;
    *tokens = &tokens[1..];
    Some(())
}

fn choice(tokens: &mut &[Token], depth: u32) -> Option<i64> {
    let condition = binary(tokens, 1, depth)?;
    if eat(tokens, "?").is_none() {
        return Some(condition);
    }
    let first = choice(tokens, depth + 1)?;
    eat(tokens, ":")?;
    let second = choice(tokens, depth + 1)?;
    Some(if condition != 0 { first } else { second })
}

fn binary(tokens: &mut &[Token], weakest: u8, depth: u32) -> Option<i64> {
    let mut a = unary(tokens, depth)?;
    while let Some(sign) = tokens.first()
        && let Some(strength) = token::precedence(&sign.text).filter(|&own| own >= weakest)
    {
        *tokens = &tokens[1..];
        let b = binary(tokens, strength + 1, depth + 1)?;
        a = match &*sign.text {
            "<" => (a < b).into(),
            ">" => (a > b).into(),
            "<=" => (a <= b).into(),
            ">=" => (a >= b).into(),
            "==" => (a == b).into(),
            "!=" => (a != b).into(),
            "&&" => (a != 0 && b != 0).into(),
            "||" => (a != 0 || b != 0).into(),
            sign => arithmetic(sign)?.apply(Scalar::I64, a, b).unwrap_or(0),
        };
    }
    Some(a)
}

/// The `(type)` after `sizeof`. Only Turbo C allows that in an `#if`, so the sizes are its own.
fn size_of_type(tokens: &mut &[Token]) -> Option<i64> {
    eat(tokens, "(")?;
    let words = tokens.split_off(..tokens.iter().position(|token| token.is(")"))?)?;
    eat(tokens, ")")?;
    let has = |word| words.iter().any(|token| token.is(word));
    let kind = if has("*") {
        Scalar::U32
    } else if has("double") {
        if has("long") { Scalar::F80 } else { Scalar::F64 }
    } else if has("long") || has("float") {
        Scalar::I32
    } else if has("char") {
        Scalar::I8
    } else if has("int") || has("short") || has("unsigned") {
        Scalar::I16
    } else {
        return None;
    };
    Some(kind.size().into())
}

fn unary(tokens: &mut &[Token], depth: u32) -> Option<i64> {
    let token = tokens.split_off_first().filter(|_| depth < DEEPEST)?;
    Some(match (token.class, &*token.text) {
        (Class::Number, text) => token::whole_number(text)?.0 as i64,
        (Class::Character, text) => (*token::unquote(text, &|_| vec![0]).first()?).into(),
        (Class::Word, "sizeof") => size_of_type(tokens)?,
        (Class::Word, word) => (word == "true").into(),
        (_, "-") => unary(tokens, depth + 1)?.wrapping_neg(),
        (_, "+") => unary(tokens, depth + 1)?,
        (_, "~") => !unary(tokens, depth + 1)?,
        (_, "!") => (unary(tokens, depth + 1)? == 0).into(),
        (_, "(") => {
            let value = choice(tokens, depth + 1)?;
            eat(tokens, ")")?;
            value
        }
        _ => return None,
    })
}
