//! What a file defines and uses. It is read without the preprocessor, so this is only a guide to which
//! files belong together.

use std::collections::HashSet;

use fangkuai_compiler::token::{self, Class, Token};
use fangkuai_pc::Dialect;

use crate::source::SourceFile;

/// Within a function or a class, a declaration is told from a use by one of these before it.
const SIMPLE_TYPES: [&str; 6] = ["void", "char", "int", "long", "float", "double"];

/// What a file defines for others, such as `draw` or `Ball::move`, and the names in its code.
#[derive(Default)]
pub struct Names {
    pub defined: HashSet<String>,
    /// Those of `defined` that are variables, and belong to no class.
    pub variables: HashSet<String>,
    pub used: HashSet<String>,
    /// The names of its prototypes, and the words of its `extern` declarations.
    pub declared: HashSet<String>,
    /// What it includes in quotes, in small letters.
    pub headers: HashSet<String>,
}

/// Leaves out the directives, and whatever stands under `#if 0`, which may be prose.
fn code_of(tokens: &[Token]) -> Vec<Token> {
    let mut code = Vec::new();
    // How many conditions are open, from the `#if 0` on.
    let mut dead = 0;
    for line in tokens.chunk_by(|_, next| !next.starts_line) {
        let text = |at: usize| line.get(at).map_or("", |token| &*token.text);
        match (text(0), text(1)) {
            ("#", "if" | "ifdef" | "ifndef") if dead > 0 || text(2) == "0" => dead += 1,
            ("#", "else" | "elif") if dead == 1 => dead = 0,
            ("#", "endif") if dead > 0 => dead -= 1,
            ("#", _) => {}
            _ if dead == 0 => code.extend_from_slice(line),
            _ => {}
        }
    }
    code
}

/// Whether what follows a name at the outer level makes this its definition.
fn starts_definition(rest: &[Token]) -> bool {
    match rest.first().map_or("", |next| &*next.text) {
        // A prototype ends in `);`. An old-style function has a parameter's name before its `;`.
        "(" => {
            let end = rest.iter().position(|token| token.is(";") || token.is("{"));
            end.is_some_and(|end| rest[end].is("{") || !rest[end - 1].is(")"))
        }
        next => matches!(next, "=" | ";" | "," | "["),
    }
}

impl SourceFile {
    pub fn names(&self) -> Names {
        let tokens = code_of(&token::split(&self.text(Dialect::TurboC), 0));
        let text = |at: usize| tokens.get(at).map_or("", |token| &*token.text);
        let quoted = self.includes().into_iter().filter(|&(_, is_quoted)| is_quoted);
        let headers = quoted.map(|(name, _)| name.to_lowercase()).collect();
        let mut names = Names { headers, ..Names::default() };
        let mut depth = 0;
        // Whether this declaration defines nothing for other files, and whether it is past its `=`.
        let (mut is_private, mut is_value) = (false, false);
        let mut is_extern = false;
        for (at, token) in tokens.iter().enumerate() {
            match text(at) {
                "extern" => is_extern = true,
                ";" => is_extern = false,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = (depth - 1).max(0),
                _ => {}
            }
            if depth == 0 {
                let ends_line = tokens.get(at + 1).is_none_or(|next| next.starts_line);
                match text(at) {
                    "static" | "extern" | "typedef" => is_private = true,
                    // A constructor's `: size(n)` defines no function.
                    ":" if text(at.wrapping_sub(1)) == ")" => is_private = true,
                    "=" => is_value = true,
                    ";" => (is_private, is_value) = (false, false),
                    "}" if ends_line && text(at + 1) != ";" => {
                        (is_private, is_value) = (false, false)
                    }
                    "," | "}" => is_value = false,
                    _ => {}
                }
            }
            let is_member = matches!(text(at.wrapping_sub(1)), "." | "->" | "operator");
            // In `void (*handler)()`, the word before the bracket is a type.
            let is_type = depth == 0 && text(at + 1) == "(" && text(at + 2) == "*";
            if token.class != Class::Word || is_member || is_type {
                continue;
            }
            let follows_type = SIMPLE_TYPES.contains(&text(at.wrapping_sub(1)));
            if is_extern || (text(at + 1) == "(" && (depth == 0 || follows_type)) {
                names.declared.insert(token.text.to_string());
            }
            let is_defined =
                depth == 0 && !is_private && !is_value && starts_definition(&tokens[at + 1..]);
            if is_defined && text(at.wrapping_sub(1)) == "::" {
                names.defined.insert(format!("{}::{}", text(at.wrapping_sub(2)), token.text));
            } else if is_defined {
                names.defined.insert(token.text.to_string());
                if text(at + 1) != "(" {
                    names.variables.insert(token.text.to_string());
                }
            } else if !follows_type && (depth > 0 || (text(at + 1) != "(" && !is_private)) {
                names.used.insert(token.text.to_string());
            }
        }
        names
    }
}
