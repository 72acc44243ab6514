//! `fangkuai data`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::play::Program;
use crate::arcade::store::ARCHIVE_LIMIT;
use crate::host::files::{self, Durability, Kind};
use crate::host::terminal;

/// Save all scores, games and settings as one file, or bring such a file in
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fangkuai data export mine.json\n  fangkuai data import mine.json"
)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write everything that is stored to one file, which the browser's arcade reads too
    Export { file: PathBuf },
    /// Add what such a file holds; nothing that is stored already is replaced
    Import { file: PathBuf },
}

pub fn run(args: Args, program: Program) -> Result<()> {
    match args.command {
        Command::Export { file } => {
            files::check_output(&file, Kind::Archive, &[])?;
            files::write(&file, &program.store().archive()?, Durability::OnDisk)
        }
        Command::Import { file } => {
            let imported = program.store().import(&files::read(&file, ARCHIVE_LIMIT)?);
            let imported = imported.with_context(|| file.display().to_string())?;
            for name in &imported.kept {
                terminal::warn(&format!("{name} is here already and differs; it stays as it is"));
            }
            Ok(writeln!(io::stdout(), "{} files were brought in.", imported.added)?)
        }
    }
}
