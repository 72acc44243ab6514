//! A pupil's card: its code, and the link that holds it.

use anyhow::{Result, ensure};
use fangkuai_online::Link;

/// In letters of `fangkuai_online::CODE_LETTERS`.
pub const CARD_LENGTH: usize = 8;

/// A code in capitals and without spaces or hyphens, if the text has the length of one.
pub fn card_code(text: &str) -> Option<String> {
    // A Chinese input method types full-width letters.
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    };
    let letters = text.chars().map(narrow).filter(|c| c.is_alphanumeric());
    let code = letters.collect::<String>().to_ascii_uppercase();
    (code.len() == CARD_LENGTH && code.is_ascii()).then_some(code)
}

/// A code in two halves, as it is printed.
pub fn spaced_code(code: &str) -> String {
    let (first, second) = code.split_at_checked(CARD_LENGTH / 2).unwrap_or((code, ""));
    format!("{first} {second}")
}

/// A server, and perhaps the code of one of its cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub server: String,
    pub code: Option<String>,
}

impl Card {
    /// Reads a card's link, or a server's address alone.
    pub fn parse(text: &str) -> Result<Card> {
        let text = text.trim().split(['?', '#']).next().unwrap_or_default().to_lowercase();
        let host_at = text.find("://").map_or(0, |at| at + 3);
        let path_at = text[host_at..].find('/').map_or(text.len(), |at| host_at + at);
        let (address, path) = text.split_at(path_at);
        let code = path.strip_prefix("/c/").and_then(card_code);
        let is_bare = ["", "c"].contains(&path.trim_matches('/'));
        ensure!(is_bare || code.is_some(), "a card's link ends with /c/ and {CARD_LENGTH} letters");
        ensure!(
            card_code(address).is_none() || address.contains(['.', ':']) || !path.is_empty(),
            "a card's link begins with its server's address, as in 192.168.1.5/c/CODE"
        );
        Ok(Card { server: Link::parse(address)?.server, code })
    }

    pub fn link(server: &str, code: &str) -> String {
        format!("{server}/c/{code}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_the_same_however_a_child_types_it() {
        for typed in ["BCDF2346", " bcdf 2346\n", "bcdf-2346", "ＢＣＤＦ　２３４６"] {
            assert_eq!(card_code(typed).as_deref(), Some("BCDF2346"), "{typed}");
        }
        assert_eq!([card_code("BCDF234"), card_code("方块BC")], [None, None]);
    }

    #[test]
    fn a_link_gives_its_server_and_its_code() {
        let card = Card::parse("192.168.1.5/c/bcdf-2346/").unwrap();
        assert_eq!(
            Card::link(&card.server, &card.code.unwrap()),
            "http://192.168.1.5:8426/c/BCDF2346"
        );
        assert_eq!(Card::parse("https://games.example/c").unwrap().code, None);
        for wrong in ["http://a/c/BCDF", "http://a/r/BCDF2346", "BCDF2346", "ftp://a"] {
            assert!(Card::parse(wrong).is_err(), "{wrong}");
        }
    }
}
