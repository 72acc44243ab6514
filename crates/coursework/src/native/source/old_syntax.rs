//! What MinGW took and other compilers do not.

use fangkuai_bgi::borland;

use super::tokens::{Code, Edits, Kind, Token};

pub fn modernise(source: &[u8], tokens: &[Token], edits: &mut Edits) {
    let code = Code::new(tokens);
    for (at, token) in tokens.iter().enumerate() {
        match &*token.text {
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

/// Declarations of a C file's `void` functions that are called before they are declared. clang takes
/// such a call for one of an `int` function, and then refuses the definition.
pub fn early_declarations(tokens: &[Token]) -> String {
    let code = Code::without_directives(tokens);
    let (mut declarations, mut at) = (String::new(), 0);
    while at < code.len() {
        let name = code.text(at);
        let is_void = code.before(at) == "void" && code.is_word(at) && code.text(at + 1) == "(";
        if is_void
            && (0..at)
                .find(|&first| code.text(first) == name)
                .is_some_and(|first| code.before(first) != "void")
        {
            let parameters: Vec<_> =
                (at + 2..code.skip(at + 1) - 1).map(|word| code.text(word)).collect();
            // Only parameters that a call would widen must be spelt out.
            let is_narrow = parameters.iter().any(|word| ["char", "short", "float"].contains(word));
            let storage = if code.before(at - 1) == "static" { "static " } else { "" };
            declarations += &format!(
                "{storage}void {name}({}); ",
                if is_narrow { parameters.join(" ") } else { String::new() }
            );
        }
        at = code.skip(at);
    }
    declarations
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
