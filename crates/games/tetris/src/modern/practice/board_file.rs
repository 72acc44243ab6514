//! Files that hold a board, as a text picture or as a fumen.

use anyhow::{Result, ensure};
use fangkuai_kit::{GivenFile, decode, has_extension};

use crate::modern::fumen;
use crate::modern::rules::stack::Stack;

/// The rows of a picture, from the top of its stack.
pub fn read_picture(picture: &str) -> Result<Vec<String>> {
    ensure!(!picture.trim().is_empty(), "the board is blank: draw rows of 10 cells, . or #");
    let stack = Stack::parse(picture)?;
    Ok(stack.picture(stack.height()))
}

/// A list of short words would open as a picture too, so only one of dots and the usual signs for
/// cells is surely a board.
pub fn recognises(file: &GivenFile) -> bool {
    if has_extension(&file.name, &["fumen"]) {
        return true;
    }
    let Ok(text) = decode(&file.bytes, file.encoding) else { return false };
    let is_cell = |c: char| c.is_whitespace() || ".#*■□GXIJLOSTZ".contains(c.to_ascii_uppercase());
    let is_picture = text.contains('.') && text.chars().all(is_cell) && Stack::parse(&text).is_ok();
    is_picture || fumen::begins_in(&text)
}

#[test]
fn boards_and_fumens_are_recognised_and_word_lists_are_not() {
    let is_ours = |text: &str| recognises(&GivenFile::new("a.txt", text.into()));
    assert!(is_ours("\u{feff}##........\r\n\r\nxx.#####tt\r\n"));
    assert!(is_ours("[setup](https://fumen.zui.jp/?v115@RhC8DeG8BeD8JeAgH)"));
    assert!(is_ours("v110@neF3tbA4G"));
    for other in ["", "list\nlost\n", "etc.\n", "dev110@example.org", "#####\n#dD #\n#####\n"] {
        assert!(!is_ours(other), "{other:?}");
    }
}
