//! `fangkuai typing`: falling letters, the trainer and falling words.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::error::ErrorKind;

use super::play::Common;
use crate::games::typing::{self, TrainerSetup, WordList, WordsSetup};
use crate::host::files::{self, MIB};

const LIST_LIMIT: u64 = MIB;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ModeName {
    /// Falling letters
    Classic,
    /// Lessons that start from six letters and open more
    Trainer,
    /// Falling words, with three lives
    Words,
}

/// Play the typing game, or learn to touch-type
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai typing --mode words --words spelling.txt")]
pub struct Args {
    /// What to play
    #[arg(long, value_enum, ignore_case = true, default_value_t = ModeName::Classic)]
    mode: ModeName,
    /// Your own words for the trainer or the falling words: one a line, or separated by commas
    /// or spaces
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Result<()> {
    let named_round = args.words.is_some();
    let list = || args.words.as_deref().map_or_else(|| Ok(WordList::default()), read_list);
    match args.mode {
        ModeName::Classic if named_round => {
            let message = "--words needs --mode words or --mode trainer\n";
            Err(clap::Error::raw(ErrorKind::ArgumentConflict, message).into())
        }
        ModeName::Classic => {
            args.common.play(&typing::CLASSIC, (typing::CLASSIC.setup)(None)?, false)
        }
        ModeName::Trainer => {
            args.common.play(&typing::TRAINER, Box::new(TrainerSetup::new(list()?)), named_round)
        }
        ModeName::Words => {
            args.common.play(&typing::WORDS, Box::new(WordsSetup::new(list()?)), named_round)
        }
    }
}

/// Reads a teacher's list, and names each word that is left out.
fn read_list(path: &Path) -> Result<WordList> {
    let (words, left_out) = typing::read_list(&files::read_text(path, LIST_LIMIT)?);
    let path = path.display();
    let warnings: String =
        left_out.iter().map(|word| format!("warning: {path}: {word}\n")).collect();
    io::stderr().write_all(warnings.as_bytes())?;
    ensure!(!words.is_empty(), "{path}: no word that can be played");
    Ok(WordList::Own(words))
}
