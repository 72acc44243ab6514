//! Which names a program defines for itself.

use std::collections::HashMap;

use super::tokens::{Code, Token};

pub const BASIC_TYPES: [&str; 9] =
    ["void", "char", "short", "int", "long", "unsigned", "signed", "float", "double"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Definition {
    Function,
    /// A structure, class, union or enumeration.
    Type,
    /// A variable, a constant, a macro or a `typedef`.
    Other,
}

/// The macros of a file, and what it defines outside all functions and classes.
pub fn definitions(tokens: &[Token]) -> HashMap<String, Definition> {
    let mut found = HashMap::new();
    for three in tokens.windows(3).filter(|three| three[0].text == "#" && three[1].text == "define")
    {
        found.insert(three[2].text.clone(), Definition::Other);
    }
    let code = Code::without_directives(tokens);
    let (mut at, mut is_extern, mut is_value) = (0, false, false);
    while at < code.len() {
        match code.text(at) {
            ";" | "{" if !(is_value && code.text(at) == "{") => {
                (is_extern, is_value) = (false, false)
            }
            "," => is_value = false,
            "=" => is_value = true,
            "extern" => is_extern = true,
            // A pointer to a function, such as `void (*old)();`.
            "(" if !is_value
                && code.text(at + 1) == "*"
                && code.text(at + 3) == ")"
                && !is_extern =>
            {
                found.insert(code.text(at + 2).to_owned(), Definition::Other);
            }
            name if code.is_word(at)
                && [code.text(at + 1), code.text(at + 2)] != ["(", "*"]
                && !BASIC_TYPES.contains(&name)
                && !is_value
                && !["::", "<"].contains(&code.before(at)) =>
            {
                let is_tag = ["struct", "class", "union", "enum"].contains(&code.before(at));
                let definition = match code.text(at + 1) {
                    "{" | ":" if is_tag => Some(Definition::Type),
                    "(" if ![";", ","].contains(&code.text(code.skip(at + 1))) => {
                        Some(Definition::Function)
                    }
                    "," | ";" | "=" | "[" if !is_extern && !is_tag => Some(Definition::Other),
                    _ => None,
                };
                found.extend(definition.map(|definition| (name.to_owned(), definition)));
            }
            _ => {}
        }
        if code.text(at) == "{"
            && [code.before(at), code.text(at.wrapping_sub(2))].contains(&"enum")
        {
            let is_constant = |&i: &usize| code.is_word(i) && ["{", ","].contains(&code.before(i));
            let constants = (at..code.skip(at)).filter(is_constant);
            found.extend(constants.map(|i| (code.text(i).to_owned(), Definition::Other)));
        }
        at = code.skip(at);
    }
    found
}

/// Whether the word at a place is being declared with a basic type, anywhere.
pub fn is_declared_at(code: &Code, at: usize) -> bool {
    BASIC_TYPES.contains(&code.before(at))
}
