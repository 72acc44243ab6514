//! Lists the paths and words of a Rust source file, without its tests and comments.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The segments of a path such as `std::fs::read`.
type Path = Vec<String>;

#[derive(Default)]
pub struct Names {
    /// Every path of two or more segments, except those in `reexports`.
    pub paths: Vec<Path>,
    /// The paths of the `pub use` lines.
    pub reexports: Vec<Path>,
    /// Every identifier and every literal.
    pub words: BTreeSet<String>,
}

impl Names {
    pub fn of(source: &str) -> Names {
        let mut names = Names::default();
        names.read(source.parse().unwrap());
        names
    }

    fn read(&mut self, stream: TokenStream) {
        let tokens = Vec::from_iter(stream);
        let mut at = 0;
        while at < tokens.len() {
            let mut length = 1;
            match &tokens[at] {
                TokenTree::Group(group) if is_attribute(group, "cfg (test)") => {
                    length = item_length(&tokens[at..]);
                }
                TokenTree::Group(group) if is_attribute(group, "doc") => {}
                TokenTree::Group(group) => self.read(group.stream()),
                TokenTree::Ident(_) => {
                    let paths;
                    (paths, length) = leading_paths(&tokens[at..]);
                    self.add(paths, ends_with_pub_use(&tokens[..at]));
                }
                TokenTree::Literal(literal) => {
                    self.words.insert(literal.to_string());
                }
                TokenTree::Punct(_) => {}
            }
            at += length;
        }
    }

    fn add(&mut self, paths: Vec<Path>, is_reexport: bool) {
        for path in paths {
            self.words.extend(path.clone());
            if path.len() < 2 {
                continue;
            }
            if is_reexport {
                self.reexports.push(path);
            } else {
                self.paths.push(path);
            }
        }
    }
}

fn is_attribute(group: &Group, start: &str) -> bool {
    group.delimiter() == Delimiter::Bracket && group.stream().to_string().starts_with(start)
}

fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

fn is_braced(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Whether the last tokens are `pub use` or `pub(...) use`.
fn ends_with_pub_use(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., TokenTree::Ident(first), TokenTree::Ident(last)]
        | [.., TokenTree::Ident(first), TokenTree::Group(_), TokenTree::Ident(last)] => {
            first == "pub" && last == "use"
        }
        _ => false,
    }
}

/// The number of tokens in the first item, which ends with its body or a semicolon.
fn item_length(tokens: &[TokenTree]) -> usize {
    match tokens.iter().position(|token| is_braced(token) || is_punct(token, ';')) {
        Some(last) => last + 1,
        None => tokens.len(),
    }
}

/// The paths that the first tokens spell, and the number of those tokens. `a::{b, c}` spells two.
fn leading_paths(tokens: &[TokenTree]) -> (Vec<Path>, usize) {
    let mut path = vec![tokens[0].to_string()];
    let mut length = 1;
    while let [first, second, next, ..] = &tokens[length..]
        && is_punct(first, ':')
        && is_punct(second, ':')
    {
        match next {
            TokenTree::Ident(segment) => path.push(segment.to_string()),
            TokenTree::Group(list) => return (paths_in_list(&path, list), length + 3),
            _ => break,
        }
        length += 3;
    }
    (vec![path], length)
}

/// The paths of `prefix::{...}`.
fn paths_in_list(prefix: &[String], list: &Group) -> Vec<Path> {
    let tokens = Vec::from_iter(list.stream());
    let mut paths = Vec::new();
    for item in tokens.split(|token| is_punct(token, ',')) {
        if item.is_empty() {
            continue;
        }
        let (endings, _) = leading_paths(item);
        for ending in endings {
            paths.push([prefix, &ending].concat());
        }
    }
    paths
}

#[test]
fn braces_are_expanded_and_tests_are_left_out() {
    let names = Names::of(
        "use std::{fs, io::{self, Read}}; pub(crate) use a::B; fn f(x: u8) { std::thread::park() }
         #[cfg(test)] mod tests { use std::env; }",
    );
    let joined = |paths: &[Path]| Vec::from_iter(paths.iter().map(|path| path.join("::")));
    assert_eq!(
        joined(&names.paths),
        ["std::fs", "std::io::self", "std::io::Read", "std::thread::park"]
    );
    assert_eq!(joined(&names.reexports), ["a::B"]);
}
