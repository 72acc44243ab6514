//! The lines that start with `#`.

use std::collections::HashSet;
use std::rc::Rc;

use crate::condition;
use crate::diagnostic::{Place, Result, error};
use crate::macros::Macros;
use crate::token::{self, Class, Token};

const DEEPEST_INCLUDE: u32 = 60;
const MOST_TOKENS: usize = 8_000_000;

/// What an `#include` means.
pub enum Included {
    /// One of the program's files, by its number.
    File(u16),
    /// One of the library's headers. Its declarations need no header, so these are its macros.
    Macros(&'static str),
}

/// Where a program's text comes from.
pub trait Sources {
    /// A file's name, and its text with `\n` for each line's end.
    fn file(&self, number: u16) -> (Rc<str>, Rc<str>);
    /// `name` is as it is written in the file at `place`, in quotes or in angle brackets.
    fn include(&mut self, name: &str, is_quoted: bool, place: Place) -> Result<Included>;
}

/// An `#if` that is open.
struct Branch {
    place: Place,
    is_active: bool,
    /// Whether no later `#elif` or `#else` may be taken.
    is_settled: bool,
}

struct Preprocessor<'a> {
    sources: &'a mut dyn Sources,
    macros: Macros,
    output: Vec<Token>,
    only_once: HashSet<u16>,
    tokens_read: usize,
}

/// The tokens of a file and of all that it includes. `predefined` is read first.
pub fn preprocess(sources: &mut dyn Sources, file: u16, predefined: &str) -> Result<Vec<Token>> {
    let mut preprocessor = Preprocessor {
        sources,
        macros: Macros::default(),
        output: Vec::new(),
        only_once: HashSet::new(),
        tokens_read: 0,
    };
    preprocessor.read(&token::split(predefined, Place::LIBRARY), 0)?;
    preprocessor.read_file(file, 0)?;
    Ok(preprocessor.output)
}

impl Preprocessor<'_> {
    fn read_file(&mut self, file: u16, depth: u32) -> Result<()> {
        let (name, text) = self.sources.file(file);
        let outer_name = std::mem::replace(&mut self.macros.file_name, name.to_string());
        let outer_shift = std::mem::take(&mut self.macros.line_shift);
        self.tokens_read += text.len() / 16;
        self.read(&token::split(&text, file), depth)?;
        (self.macros.file_name, self.macros.line_shift) = (outer_name, outer_shift);
        Ok(())
    }

    fn read(&mut self, mut tokens: &[Token], depth: u32) -> Result<()> {
        self.tokens_read += tokens.len() + 16;
        let mut branches: Vec<Branch> = Vec::new();
        let is_directive = |token: &Token| token.starts_line && token.is("#");
        while let Some(first) = tokens.first() {
            let ends = |token: &Token| {
                if is_directive(first) { token.starts_line } else { is_directive(token) }
            };
            let length = tokens[1..].iter().position(ends).map_or(tokens.len(), |at| at + 1);
            let (part, rest) = tokens.split_at(length);
            tokens = rest;
            let is_active = branches.last().is_none_or(|branch| branch.is_active);
            match part {
                _ if !is_directive(first) && is_active => {
                    self.macros.expand(part, &mut self.output, 0)?
                }
                [_, name, line @ ..] if is_directive(first) => {
                    let is_branch = self.branch(name, line, &mut branches)?;
                    if is_active && !is_branch {
                        self.directive(name, line, depth)?;
                    }
                }
                _ => {}
            }
        }
        match branches.last() {
            Some(open) => {
                error(open.place, text!("this `#if` has no `#endif`", "这个 `#if` 缺少 `#endif`"))
            }
            None => Ok(()),
        }
    }

    /// Returns false if the directive is not one of the `#if` family.
    fn branch(&mut self, name: &Token, line: &[Token], branches: &mut Vec<Branch>) -> Result<bool> {
        let (place, word) = (name.place, &*name.text);
        let is_settled = match word {
            "if" | "ifdef" | "ifndef" => branches.last().is_some_and(|outer| !outer.is_active),
            "elif" | "else" | "endif" => match branches.pop() {
                Some(branch) => branch.is_settled,
                None => {
                    return error(
                        place,
                        text!("this `#{word}` has no `#if`", "这个 `#{word}` 没有对应的 `#if`"),
                    );
                }
            },
            _ => return Ok(false),
        };
        let is_defined = line.first().is_some_and(|name| self.macros.has(&name.text));
        let is_active = match word {
            "endif" => return Ok(true),
            _ if is_settled => false,
            "ifdef" => is_defined,
            "ifndef" => !is_defined,
            "else" => true,
            _ => self.holds(line, place)?,
        };
        branches.push(Branch { place, is_active, is_settled: is_settled || is_active });
        Ok(true)
    }

    fn holds(&mut self, mut line: &[Token], place: Place) -> Result<bool> {
        let mut tokens = Vec::new();
        while let Some(token) = line.split_off_first() {
            let (name, rest) = match line {
                [open, name, _, rest @ ..] if token.is("defined") && open.is("(") => (name, rest),
                [name, rest @ ..] if token.is("defined") => (name, rest),
                _ => {
                    tokens.push(token.clone());
                    continue;
                }
            };
            tokens.push(Token::new(
                Class::Number,
                if self.macros.has(&name.text) { "1" } else { "0" },
                place,
            ));
            line = rest;
        }
        match condition::evaluate(&self.expanded(&tokens)?) {
            Some(value) => Ok(value != 0),
            None => error(
                place,
                text!("this `#if` needs a whole number", "这个 `#if` 需要一个整数表达式"),
            ),
        }
    }

    fn expanded(&mut self, tokens: &[Token]) -> Result<Vec<Token>> {
        let mut output = Vec::new();
        self.macros.expand(tokens, &mut output, 0)?;
        Ok(output)
    }

    fn directive(&mut self, name: &Token, line: &[Token], depth: u32) -> Result<()> {
        let place = name.place;
        match (&*name.text, line) {
            ("define", _) => self.macros.define(line, place)?,
            ("undef", [name, ..]) => self.macros.undefine(&name.text),
            ("include", _) => self.include(line, place, depth)?,
            ("pragma", [word]) if word.is("once") => _ = self.only_once.insert(place.file),
            ("pragma", [word, function, ..]) if word.is("startup") || word.is("exit") => {
                let (function, number) = (&function.text, self.output.len());
                let call = if word.is("exit") {
                    format!("atexit({function})")
                } else {
                    format!("({function}(), 0)")
                };
                let tokens =
                    token::split(&format!("static int __pragma{number} = {call};"), place.file);
                self.output.extend(tokens.into_iter().map(|token| Token { place, ..token }));
            }
            ("line", _) => {
                let number = condition::evaluate(&self.expanded(line)?).unwrap_or(0) as u16;
                self.macros.line_shift = i64::from(number) - i64::from(place.line) - 1;
            }
            ("pragma" | "warning" | "undef", _) => {}
            ("error", _) => {
                let words = line.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ");
                return error(place, text!("#error {words}", "#error {words}"));
            }
            (word, _) => {
                return error(
                    place,
                    text!("there is no directive `#{word}`", "没有 `#{word}` 这条预处理指令"),
                );
            }
        }
        Ok(())
    }

    fn include(&mut self, line: &[Token], place: Place, depth: u32) -> Result<()> {
        let is_macro = line.first().is_some_and(|first| first.class == Class::Word);
        let line = if is_macro { self.expanded(line)? } else { line.to_vec() };
        let (name, is_quoted) = match &line[..] {
            [name, ..] if name.class == Class::String => {
                (name.text.trim_matches('"').to_owned(), true)
            }
            [open, rest @ ..] if open.is("<") && rest.iter().any(|token| token.is(">")) => {
                let inside = rest.iter().take_while(|token| !token.is(">"));
                (inside.map(|token| &*token.text).collect(), false)
            }
            _ => {
                return error(
                    place,
                    text!(
                        "`#include` needs a name, as in `<stdio.h>` or `\"shape.h\"`",
                        "`#include` 后面需要文件名，例如 `<stdio.h>` 或 `\"shape.h\"`"
                    ),
                );
            }
        };
        if depth > DEEPEST_INCLUDE || self.tokens_read > MOST_TOKENS {
            return error(
                place,
                text!(
                    "`{name}` is included over and over; give it an `#ifndef` guard",
                    "`{name}` 被反复包含；请给它加上 `#ifndef` 保护"
                ),
            );
        }
        match self.sources.include(name.trim(), is_quoted, line[0].place)? {
            Included::File(file) if self.only_once.contains(&file) => Ok(()),
            Included::File(file) => self.read_file(file, depth + 1),
            Included::Macros(text) => self.read(&token::split(text, Place::LIBRARY), depth + 1),
        }
    }
}
