//! `fangkuai data`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fangkuai_arcade::Store;
use fangkuai_arcade::shell::Gain;
use fangkuai_arcade::store::ARCHIVE_LIMIT;
use fangkuai_kit::FileKind;
use fangkuai_system::files::{self, Durability};
use fangkuai_system::terminal::{self, printable};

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
    Export {
        file: PathBuf,
        /// Replace the file even if it holds rounds that this computer lacks
        #[arg(long)]
        force: bool,
    },
    /// Merge the players and rounds of such files with those that are here
    Import {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

pub fn run(args: Args, program: Program) -> Result<()> {
    match args.command {
        Command::Export { file, force } => export(&mut program.store(), &file, force),
        Command::Import { files } => import(&mut program.store(), &files),
    }
}

fn export(store: &mut Store, file: &Path, force: bool) -> Result<()> {
    files::check_output(file, FileKind::Archive, &[])?;
    if !force && file.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
        let name = file.display();
        let lacking = store.rounds_lacking_of(files::read(file, ARCHIVE_LIMIT)?);
        let lacking = lacking.with_context(|| format!("{name} is replaced only with --force"))?;
        ensure!(
            lacking == 0,
            "{name} holds {} that this computer lacks. Bring it in first, with `data import`, or replace it with --force",
            counted(lacking, "round")
        );
    }
    files::write(file, &store.archive()?, Durability::OnDisk)
}

/// A file that fails does not stop the others, but gives the exit code.
fn import(store: &mut Store, paths: &[PathBuf]) -> Result<()> {
    let mut gains = Vec::new();
    let mut added_files = 0;
    let mut failure = None;
    for path in paths {
        let imported = files::read(path, ARCHIVE_LIMIT)
            .and_then(|bytes| store.import(bytes).with_context(|| path.display().to_string()));
        match imported {
            Ok(imported) => {
                for name in &imported.kept {
                    terminal::warn(&format!(
                        "{name} is here already and differs; it stays as it is"
                    ));
                }
                added_files += imported.files;
                Gain::add_up(&mut gains, imported.gains);
            }
            Err(error) => {
                if let Some(earlier) = failure.replace(error) {
                    terminal::say(&format!("error: {earlier:#}"));
                }
            }
        }
    }
    let mut out = io::stdout().lock();
    for gain in &gains {
        writeln!(out, "{}: {}", printable(&gain.player.name), describe(gain))?;
    }
    if added_files > 0 {
        writeln!(out, "{} of words, boards or records", counted(added_files, "file"))?;
    } else if gains.is_empty() && failure.is_none() {
        writeln!(out, "Nobody had played there.")?;
    }
    failure.map_or(Ok(()), Err)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn describe(gain: &Gain) -> String {
    let mut parts = Vec::new();
    if gain.is_new {
        parts.push("a new player".to_owned());
    }
    if gain.rounds > 0 {
        parts.push(counted(gain.rounds, "more round"));
    }
    if gain.unfinished > 0 {
        parts.push(counted(gain.unfinished, "unfinished round"));
    }
    if parts.is_empty() {
        parts.push("nothing new".to_owned());
    }
    if gain.player.is_removed {
        parts.push("but removed; `players restore` brings them back".to_owned());
    }
    parts.join(", ")
}
