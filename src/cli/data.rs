//! `fangkuai data`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use fangkuai_arcade::store::ARCHIVE_LIMIT;
use fangkuai_kit::FileKind;
use fangkuai_system::files::{self, Durability};
use fangkuai_system::terminal;

use super::play::Program;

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
            files::check_output(&file, FileKind::Archive, &[])?;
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
