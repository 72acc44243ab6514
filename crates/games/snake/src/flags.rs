//! Snake's flags, and what they do to a setup.

use anyhow::{Context, Result};
use fangkuai_kit::{AcceptedFiles, Flag, Flags, GivenFile, Setup, Takes, has_extension};

use super::pace::Delay;
use super::{arena, snk};

const BOARD_FILE: Takes = Takes::File(AcceptedFiles {
    limit: arena::LIMIT,
    extensions: &["snk"],
    folder: "snake",
    recognises: is_board,
    review: None,
});
const SECONDS: Takes = Takes::Checked(|text| Delay::from_seconds(text).map(drop));

pub static BOARD: Flag = Flag::new(
    "board",
    "BOARD.snk",
    BOARD_FILE,
    "The board to play on, of at most 1 MiB (classic and versus)",
)
.positional()
.naming_the_round();
pub static DELAY: Flag = Flag::new(
    "delay",
    "SECONDS",
    SECONDS,
    "How long a step takes [default: 0.2, or by a party's difficulty]",
)
.short('d');

/// A file is surely a board if it is named so, or if it reads as one with a snake. Words such as
/// "was" are made of a board's letters, so it must also have a wall, a fruit or an arrow.
fn is_board(file: &GivenFile) -> bool {
    if has_extension(&file.name, &["snk"]) {
        return true;
    }
    let reads_as_board = |text: &str| {
        Ok(text.contains(['#', '*', '^', '<', '>']) && !snk::parse(text.into())?.snakes.is_empty())
    };
    file.check_size(arena::LIMIT).is_ok() && file.parse(reads_as_board).unwrap_or(false)
}

pub fn take_delay(flags: &Flags, delay: &mut Delay) -> Result<()> {
    if let Some(seconds) = flags.text(&DELAY) {
        *delay = Delay::from_seconds(seconds)?;
    }
    Ok(())
}

/// Gives a setup the board that is named, and checks that it can be played. Returns warnings.
pub fn take_board<S: Setup>(
    flags: &Flags,
    setup: &mut S,
    set: fn(&mut S, String),
) -> Result<Vec<String>> {
    let Some(file) = flags.file(&BOARD) else { return Ok(Vec::new()) };
    let read = file.parse(|text| snk::parse(text.into()))?;
    set(setup, read.board.rows().join("\n"));
    setup.open(0).with_context(|| file.name.clone())?;
    match read.warning(&file.name) {
        Some(warning) => Ok(vec![warning]),
        None => Ok(Vec::new()),
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::Undecodable;

    use super::*;
    use crate::classic;

    #[test]
    fn a_board_is_known_by_its_name_or_its_text_and_nothing_else_is() {
        let knows = |name: &str, text: &str| is_board(&GivenFile::new(name, text.into()));
        assert!(knows("damaged.SNK", "?") && knows("a.txt", "d>D  *"));
        assert!(knows("a.txt", &format!("\u{feff}{}", snk::DEFAULT.replace('\n', "\r\n"))));
        for other in ["", "was\nsad\n", "dD", "# words\nsad", "####  ####", "x . o\n. x ."] {
            assert!(!knows("a.txt", other), "{other:?}");
        }
    }

    #[test]
    fn a_board_that_does_not_decode_is_refused_and_opens_in_the_encoding_that_is_picked() {
        let take = |file: GivenFile| {
            let flags = Flags::default().with_file(&BOARD, file);
            (classic::MODE.setup)(None).unwrap().take_flags(&flags)
        };
        let error = take(GivenFile::new("a.snk", b"dD\n\xc9\xdf".into())).unwrap_err();
        assert_eq!(format!("{error:#}"), "a.snk: line 2: the text's encoding is not UTF-8");
        assert!(error.downcast_ref::<Undecodable>().is_some());
        let unmarked = "d>D *".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let file = GivenFile::new("a.snk", unmarked);
        assert!(take(file.clone()).is_err());
        assert!(take(GivenFile { encoding: Some(encoding_rs::UTF_16LE), ..file }).is_ok());
    }
}
