//! The library's declarations by name, so that a program pays only for those that it uses.
//!
//! The library is C++ without `#` lines. A declaration starts in the first column, and its other
//! lines are empty, or start with a space or `}`. It is found by the name on its first line, and an `enum` by each
//! of its names.

use std::collections::HashMap;

#[derive(Default)]
pub struct Library<'a> {
    declarations: Vec<&'a str>,
    by_name: HashMap<&'a str, Vec<usize>>,
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn last_word(text: &str) -> &str {
    let text = text.trim_end();
    &text[text.trim_end_matches(is_in_word).len()..]
}

fn name_of(declaration: &str) -> &str {
    let mut line = declaration;
    if line.starts_with("template") {
        line = line.split_once("> ").map_or(line, |(_, rest)| rest);
    }
    let end = line.find(['(', '{', '=', ';', '[']).unwrap_or(line.len());
    if let Some(start) = line[..end].find("operator") {
        return line[start..].split('(').next().unwrap_or_default();
    }
    if line[end..].starts_with("(*") {
        return line[end + 2..].split(|c| !is_in_word(c)).next().unwrap_or_default();
    }
    last_word(line[..end].split(" : ").next().unwrap_or_default())
}

impl<'a> Library<'a> {
    pub fn new(texts: &[&'a str]) -> Library<'a> {
        let mut library = Library { by_name: HashMap::with_capacity(2048), ..Library::default() };
        for text in texts {
            let (mut start, mut at) = (0, 0);
            for line in text.split_inclusive('\n') {
                if !line.starts_with([' ', '}', '\n']) {
                    library.add(&text[start..at]);
                    start = at;
                }
                at += line.len();
            }
            library.add(&text[start..]);
        }
        library
    }

    fn add(&mut self, declaration: &'a str) {
        if !declaration.starts_with(is_in_word) {
            return;
        }
        let number = self.declarations.len();
        self.declarations.push(declaration);
        let mut add = |name| self.by_name.entry(name).or_default().push(number);
        add(name_of(declaration));
        if declaration.starts_with("enum") {
            for item in declaration.split(['{', ',']).skip(1) {
                add(item.trim_start().split(|c| !is_in_word(c)).next().unwrap_or_default());
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().copied()
    }

    /// The declarations of a name that have not been taken before.
    pub fn take(&mut self, name: &str) -> Vec<&'a str> {
        let numbers = self.by_name.get(name).into_iter().flatten();
        let taken = numbers.map(|&number| std::mem::take(&mut self.declarations[number]));
        taken.filter(|declaration| !declaration.is_empty()).collect()
    }
}
