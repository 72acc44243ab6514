//! Defining macros, and replacing them.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::diagnostic::{Place, Result, error};
use crate::token::{self, Class, Name, Token};

/// The most tokens that the macros of one file may make, with long ones counting as several.
const MOST_MADE: usize = 4_000_000;
const DEEPEST: u32 = 100;

struct Macro {
    parameters: Option<Vec<Name>>,
    is_variadic: bool,
    body: Vec<Token>,
}

#[derive(Default)]
pub struct Macros {
    defined: HashMap<Name, Rc<Macro>>,
    /// Those whose replacement is being read.
    active: HashSet<Name>,
    made: usize,
    /// What `__FILE__` gives, and what `#line` adds to `__LINE__`.
    pub file_name: String,
    pub line_shift: i64,
}

fn quoted(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

fn stringified(tokens: &[Token], place: Place) -> Token {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text += &quoted(&token.text);
    }
    Token::new(Class::String, &format!("\"{text}\""), place)
}

impl Macros {
    pub fn has(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    /// `line` is what follows `#define`.
    pub fn define(&mut self, line: &[Token], place: Place) -> Result<()> {
        let Some((name, mut body)) =
            line.split_first().filter(|(name, _)| name.class == Class::Word)
        else {
            return error(place, text!("`#define` needs a name", "`#define` 后面需要一个名字"));
        };
        let (mut parameters, mut is_variadic) = (None, false);
        if body.first().is_some_and(|first| first.is("(") && !first.follows_space) {
            let Some(end) = body.iter().position(|token| token.is(")")) else {
                return error(place, text!("the macro's `(` is never closed", "宏的 `(` 没有闭合"));
            };
            let words = body[..end].iter().filter(|token| token.class == Class::Word);
            let mut names: Vec<_> = words.map(|token| token.text.clone()).collect();
            is_variadic = body[end - 1].is("...");
            if is_variadic && body[end - 2].class != Class::Word {
                names.push("__VA_ARGS__".into());
            }
            parameters = Some(names);
            body = &body[end + 1..];
        }
        let definition = Macro { parameters, is_variadic, body: body.to_vec() };
        self.defined.insert(name.text.clone(), Rc::new(definition));
        Ok(())
    }

    /// Appends `tokens` to `output`, with their macros replaced.
    pub fn expand(&mut self, tokens: &[Token], output: &mut Vec<Token>, depth: u32) -> Result<()> {
        let mut input: Vec<_> = tokens.iter().rev().cloned().collect();
        while let Some(mut token) = self.take(&mut input) {
            let is_candidate = token.class == Class::Word && !token.is_final;
            let Some(definition) = is_candidate.then(|| self.defined.get(&token.text)).flatten()
            else {
                output.push(self.built_in(token));
                continue;
            };
            let definition = definition.clone();
            let next = input.iter().rfind(|next| next.class != Class::MacroEnd);
            let is_used = definition.parameters.is_none() || next.is_some_and(|next| next.is("("));
            if !is_used {
                output.push(token);
                continue;
            }
            let arguments = self.arguments(&definition, &token, &mut input)?;
            let mut replacement = self.substitute(&definition, &arguments, token.place, depth)?;
            if let Some(first) = replacement.first_mut() {
                first.follows_space = token.follows_space;
                first.starts_line = token.starts_line;
            }
            self.active.insert(token.text.clone());
            token.class = Class::MacroEnd;
            input.push(token);
            input.extend(replacement.into_iter().rev());
        }
        Ok(())
    }

    fn take(&mut self, input: &mut Vec<Token>) -> Option<Token> {
        loop {
            let mut token = input.pop()?;
            if token.class != Class::MacroEnd {
                token.is_final |= !self.active.is_empty() && self.active.contains(&token.text);
                return Some(token);
            }
            self.active.remove(&token.text);
        }
    }

    fn built_in(&self, token: Token) -> Token {
        let (class, text) = match &*token.text {
            "__LINE__" => {
                (Class::Number, (i64::from(token.place.line) + self.line_shift).to_string())
            }
            "__FILE__" => (Class::String, format!("\"{}\"", quoted(&self.file_name))),
            _ => return token,
        };
        Token { class, text: text.into(), ..token }
    }

    fn arguments(
        &mut self,
        definition: &Macro,
        name: &Token,
        input: &mut Vec<Token>,
    ) -> Result<Vec<Vec<Token>>> {
        let Some(parameters) = &definition.parameters else { return Ok(Vec::new()) };
        let (place, name, wanted) = (name.place, &name.text, parameters.len());
        self.take(input);
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let Some(token) = self.take(input) else {
                return error(
                    place,
                    text!("the `(` after `{name}` is never closed", "`{name}` 后面的 `(` 没有闭合"),
                );
            };
            self.made += 1;
            let takes_rest = definition.is_variadic && arguments.len() + 1 >= wanted;
            match &*token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 && !takes_rest => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(token);
        }
        if wanted > 0 || !current.is_empty() {
            arguments.push(current);
        }
        if definition.is_variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        let given = arguments.len();
        if given != wanted {
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            return error(
                place,
                text!(
                    "the macro `{name}` takes {wanted} {noun}, not {given}",
                    "宏 `{name}` 需要 {wanted} 个参数，而不是 {given} 个"
                ),
            );
        }
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        place: Place,
        depth: u32,
    ) -> Result<Vec<Token>> {
        let argument = |token: &Token| {
            let index =
                definition.parameters.as_ref()?.iter().position(|name| *name == token.text)?;
            Some(&arguments[index])
        };
        let mut output: Vec<Token> = Vec::new();
        let (mut pastes, mut last_was_empty) = (false, false);
        let mut body = definition.body.iter().peekable();
        while let Some(token) = body.next() {
            if self.made > MOST_MADE || depth > DEEPEST {
                return error(
                    place,
                    text!("this macro grows beyond the limit", "这个宏展开后超出了限制"),
                );
            }
            if token.is("##") {
                pastes = true;
                continue;
            }
            let mut piece = Vec::new();
            if token.is("#")
                && let Some(tokens) = body.peek().and_then(|next| argument(next))
            {
                body.next();
                piece.push(stringified(tokens, place));
            } else if let Some(tokens) = argument(token) {
                if pastes || body.peek().is_some_and(|next| next.is("##")) {
                    piece.clone_from(tokens);
                } else {
                    self.expand(tokens, &mut piece, depth + 1)?;
                }
            } else {
                piece.push(Token { place, ..token.clone() });
            }
            if let Some(first) = piece.first_mut() {
                first.follows_space = token.follows_space;
            }
            let is_empty = piece.is_empty();
            if pastes
                && !last_was_empty
                && !is_empty
                && let Some(last) = output.pop()
            {
                let mut joined =
                    token::split(&format!("{}{}", last.text, piece[0].text), place.file);
                for token in &mut joined {
                    (token.place, token.follows_space) = (place, last.follows_space);
                }
                piece.splice(..1, joined);
            }
            self.made += 1 + piece.iter().map(|token| 1 + token.text.len() / 16).sum::<usize>();
            output.extend(piece.into_iter().map(|token| Token { starts_line: false, ..token }));
            last_was_empty = is_empty && (last_was_empty || !pastes);
            pastes = false;
        }
        Ok(output)
    }
}
