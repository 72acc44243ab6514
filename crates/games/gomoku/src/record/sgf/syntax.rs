//! SGF's brackets, nodes and properties, and where its games begin and end.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};

use crate::record::builder::excerpt;

/// Only a game's first node has these properties, mostly within its first bytes.
const ROOT_MARKS: [&[u8]; 3] = [b"GM[", b"FF[", b"SZ["];
const MARKS_WITHIN: usize = 256;

pub enum Token<'a> {
    Open,
    Close,
    Node(Vec<Property<'a>>),
}

pub struct Property<'a> {
    pub at: usize,
    pub name: Cow<'a, str>,
    /// The values as the file has them, not yet unescaped.
    pub values: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub text: &'a str,
    pub at: usize,
    /// Where the current token or property begins. An error names the line of this byte.
    pub fault_at: usize,
}

impl<'a> Reader<'a> {
    /// Checks a game's syntax, and goes past it.
    pub fn skip_game(&mut self) -> Result<()> {
        let mut open = 0_usize;
        loop {
            match self.token()? {
                Token::Open => open += 1,
                Token::Close if open == 1 => break,
                Token::Close => open -= 1,
                Token::Node(properties) => self.check_values(&properties)?,
            }
        }
        let rest = self.rest();
        self.fault_at = self.at;
        ensure!(!rest.starts_with([';', ')']), "a \")\" too many has ended the game before this");
        Ok(())
    }

    fn check_values(&mut self, properties: &[Property]) -> Result<()> {
        for Property { at, name, values } in properties {
            self.fault_at = *at;
            ensure!(
                !values.iter().any(|value| swallows_a_node(value)),
                "{}[ has no closing \"]\" before the next node",
                excerpt(name)
            );
        }
        Ok(())
    }

    /// Goes past white space and the dashes that rule off parts of a file, and returns the rest.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start_matches(is_filler);
        self.at = self.text.len() - rest.len();
        rest
    }

    pub fn token(&mut self) -> Result<Token<'a>> {
        let rest = self.rest();
        self.fault_at = if rest.is_empty() { self.text.trim_end().len() } else { self.at };
        let token = match rest.bytes().next() {
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => {
                self.at += 1;
                let mut properties = Vec::new();
                while let Some(property) = self.property()? {
                    properties.push(property);
                }
                return Ok(Token::Node(properties));
            }
            Some(_) => bail!("expected \";\", \"(\" or \")\", found {:?}", excerpt(rest)),
            None => bail!("the file ends before the game's closing \")\""),
        };
        self.at += 1;
        Ok(token)
    }

    fn property(&mut self) -> Result<Option<Property<'a>>> {
        let rest = self.rest();
        let name = &rest[..rest.bytes().take_while(u8::is_ascii_alphanumeric).count()];
        if name.is_empty() {
            return Ok(None);
        }
        let at = self.at;
        let mut values = Vec::new();
        self.fault_at = at;
        self.at += name.len();
        while let Some(rest) = self.rest().strip_prefix('[') {
            let end = end_of_value(rest);
            let end = end.with_context(|| format!("{}[ has no closing \"]\"", excerpt(name)))?;
            values.push(&rest[..end]);
            self.at += end + 2;
        }
        ensure!(!values.is_empty(), "expected a value in [ ] after {:?}", excerpt(name));
        Ok(Some(Property { at, name: short_name(name), values }))
    }
}

/// Old files spell a name out around its capitals, as in `AddBlack`.
fn short_name(name: &str) -> Cow<'_, str> {
    if !name.contains(char::is_lowercase) {
        name.into()
    } else if name.contains(char::is_uppercase) {
        name.replace(char::is_lowercase, "").into()
    } else {
        name.to_uppercase().into()
    }
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || c == '-'
}

fn closing_bracket(text: &str) -> Option<usize> {
    let mut escaped = false;
    text.bytes().position(|byte| {
        let ends = byte == b']' && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    })
}

/// Where the value that `text` begins with ends. Some programs write a name such as `[North]Ann`
/// without escaping it, so a value with an open bracket goes on if what follows is not SGF.
fn end_of_value(text: &str) -> Option<usize> {
    let mut start = 0;
    loop {
        let end = start + closing_bracket(&text[start..])?;
        let after = &text[end + 1..];
        if !text[start..end].contains('[') || can_follow_a_value(after) {
            return Some(end);
        }
        start = end + 1;
    }
}

fn can_follow_a_value(text: &str) -> bool {
    let text = text.trim_start_matches(is_filler);
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    text.is_empty() || text.starts_with([';', '(', ')']) || after_name.trim_start().starts_with('[')
}

/// Whether a value ends like `;W[hh` or `;SZ[15`, so that its closing bracket is really that of a
/// move or of the next game.
pub fn swallows_a_node(value: &str) -> bool {
    let Some((before, inside)) = value.rsplit_once('[') else { return false };
    let Some((_, name)) = before.rsplit_once(';') else { return false };
    ["B", "W", "GM", "FF", "SZ"].contains(&name.trim())
        && inside.len() <= 2
        && inside.chars().all(|c| c.is_ascii_alphanumeric())
}

/// Where a game or a variation begins, from `from` on.
pub fn openings(text: &str, from: usize) -> impl Iterator<Item = usize> {
    let opens = text[from..].match_indices('(').map(move |(index, _)| from + index);
    opens.filter(|at| text[at + 1..].trim_start().starts_with(';'))
}

/// Where a game surely begins. After a damaged game, the brackets no longer tell.
pub fn marked_games(text: &str) -> Vec<usize> {
    let is_marked = |&at: &usize| {
        let head = &text.as_bytes()[at..text.len().min(at + MARKS_WITHIN)];
        let node = head.split(|&byte| byte == b';').nth(1).unwrap_or_default();
        node.windows(3).any(|name| ROOT_MARKS.contains(&name))
    };
    openings(text, 0).filter(is_marked).collect()
}

/// Where the game at `start` ends, by its round brackets alone.
pub fn end_by_brackets(text: &str, start: usize) -> usize {
    let mut open = 0;
    for (index, bracket) in text[start..].match_indices(['(', ')']) {
        open += if bracket == "(" { 1 } else { -1 };
        if open == 0 {
            return start + index + 1;
        }
    }
    text.len()
}
