//! What old compilers took and today's do not, and what cannot work at all.

use fangkuai_bgi::borland;

use super::tokens::{Code, Edits, Kind, Token};

/// Words for 16-bit pointers and for ways of calling, which mean nothing today.
const QUALIFIERS: [&str; 12] = [
    "far",
    "near",
    "huge",
    "interrupt",
    "pascal",
    "cdecl",
    "_far",
    "_near",
    "_huge",
    "__far",
    "_interrupt",
    "_Cdecl",
];

pub fn modernise(source: &[u8], tokens: &[Token], edits: &mut Edits) {
    let code = Code::new(tokens);
    for (at, token) in tokens.iter().enumerate() {
        match &*token.text {
            "\x1A" => edits.replace(token, ""),
            word if QUALIFIERS.contains(&word) && is_qualifier(&code, at) => {
                edits.replace(token, "")
            }
            // Without it, today's streams would go back to the terminal.
            "(" if code.before(at) == "sync_with_stdio" && code.text(at + 1) != ")" => {
                edits.replace(token, "(true || ")
            }
            _ if token.kind == Kind::Literal && !token.text.starts_with('R') => {
                edits.replace(token, literal(&source[token.span.clone()]))
            }
            _ => {}
        }
    }
    give_main_an_int(&Code::without_directives(tokens), edits);
}

/// Turbo C calculates in 80 bits, from constants of 64. Told to do the first, gcc widens the
/// constants too, unless they are cast.
pub fn keep_constants_narrow(tokens: &[Token], edits: &mut Edits) {
    for token in tokens.iter().filter(|token| token.kind == Kind::Number) {
        let text = token.text.to_ascii_lowercase();
        if text.contains(['.', 'e']) && !text.starts_with("0x") && !text.ends_with('l') {
            let type_name = if text.ends_with('f') { "float" } else { "double" };
            edits.replace(token, format!("(({type_name}){text})"));
        }
    }
}

/// Tells `char far *p` from a variable called `far`.
fn is_qualifier(code: &Code, at: usize) -> bool {
    let follows_type =
        (code.is_word(at.wrapping_sub(1)) && code.before(at) != "return") || code.before(at) == "*";
    let before_declarator =
        code.text(at + 1) == "*" || (code.text(at + 1) == "(" && code.text(at + 2) == "*");
    let in_brackets = code.before(at) == "("
        && code.text(at + 1) == "*"
        && code.text(at + 3) == ")"
        && code.text(at + 4) == "(";
    code.before(at) != "define"
        && (code.is_word(at + 1) || (follows_type && before_declarator) || in_brackets)
}

fn give_main_an_int(code: &Code, edits: &mut Edits) {
    let mut at = 0;
    while at < code.len() {
        if code.text(at) == "main" && code.text(at + 1) == "(" {
            match code.before(at) {
                "void" => edits.replace(code.tokens[at - 1], "int"),
                "" | ";" | "}" => edits.insert_before(code.tokens[at], "int "),
                _ => {}
            }
            let body = code.skip(at + 1);
            let end = if code.text(body) == "{" { code.skip(body) } else { body };
            for bare in (body..end).filter(|&i| code.text(i) == "return" && code.text(i + 1) == ";")
            {
                edits.replace(code.tokens[bare], "return 0");
            }
        }
        at = code.skip(at);
    }
}

/// A string or character as the screen needs it. A character such as `é` or `█` that was saved as
/// UTF-8 becomes its code page 437 byte, and the lone backslash of `"C:\users"` goes.
fn literal(bytes: &[u8]) -> Vec<u8> {
    let in_code_page = |text: &str| text.chars().map(borland::byte_of).collect::<Option<Vec<_>>>();
    let converted =
        std::str::from_utf8(bytes).ok().filter(|text| !text.is_ascii()).and_then(in_code_page);
    let mut rest = converted.as_deref().unwrap_or(bytes);
    let mut literal = Vec::new();
    while let Some((&byte, after)) = rest.split_first() {
        let digits =
            |after: &[u8]| after.iter().take_while(|digit| digit.is_ascii_hexdigit()).count();
        rest = after;
        match (byte, after) {
            (b'\\', [b'u', more @ ..]) if digits(more) < 4 => {}
            (b'\\', [b'U', more @ ..]) if digits(more) < 8 => {}
            (b'\\', [b'x', more @ ..]) if digits(more) == 0 => {}
            (b'\\', [escaped, more @ ..]) if escaped.is_ascii() => {
                literal.extend([byte, *escaped]);
                rest = more;
            }
            (b'\\', _) => {}
            (b' '..=b'~', _) => literal.push(byte),
            (b'\n', _) if literal.ends_with(b"\\\r") => literal.push(byte),
            _ => literal.extend(format!("\\{byte:03o}").bytes()),
        }
    }
    literal
}

/// The line of the first inline assembly.
pub fn assembly(tokens: &[Token]) -> Option<usize> {
    let code = Code::without_directives(tokens);
    let is_assembly = |&at: &usize| match code.text(at) {
        "asm" | "_asm" | "__asm" => {
            code.text(at + 1) == "{" || code.is_word(at + 1) || code.text(at + 1) == "("
        }
        word => word == "__emit__",
    };
    (0..code.len()).find(is_assembly).map(|at| code.tokens[at].line)
}

/// The lines that make a pointer of the address of video memory.
pub fn video_memory(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let code = Code::new(tokens);
    let is_address = |&at: &usize| {
        let text = code.text(at).to_ascii_lowercase();
        let address = text.strip_prefix("0x").map(|digits| digits.trim_end_matches(['l', 'u']));
        let address = address.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let start = if code.before(at) == "(" { at - 1 } else { at };
        let is_cast = code.before(start) == ")" && code.text(start.wrapping_sub(2)) == "*";
        let is_assigned = code.before(at) == "=" && code.text(at.wrapping_sub(3)) == "*";
        let is_segment = ["MK_FP", "poke", "pokeb"].contains(&code.text(at.wrapping_sub(2)));
        match address {
            Some(0xA000_0000..0xC000_0000 | 0xA0000..0xC0000) => is_cast || is_assigned,
            Some(0xA000..0xC000) => is_segment,
            _ => false,
        }
    };
    let places: Vec<_> =
        (0..code.len()).filter(|&at| tokens[at].kind == Kind::Number).filter(is_address).collect();
    places.into_iter().map(|at| tokens[at].line)
}
