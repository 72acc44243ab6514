//! `fangkuai report`.

use std::io::{self, Write};

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fangkuai_arcade::shell::PlayerReport;
use fangkuai_kit::{FileKind, has_extension};
use fangkuai_system::files::{self, Durability, MIB};
use fangkuai_system::terminal::printable;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::play::Program;

/// Show every player's progress: when they last played, how long, and how far they have come
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai report -o class.csv")]
pub struct Args {
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON array
    #[arg(long)]
    json: bool,
    /// Write to this file, which no shell can then re-encode. Its extension may name the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, program: Program) -> Result<()> {
    if let Some(output) = &args.output {
        check_output(output)?;
    }
    let header = PlayerReport::header(program.catalog);
    let players = program.store().report(None);
    let is_named = |extension| {
        args.output
            .as_ref()
            .is_some_and(|path| has_extension(&path.to_string_lossy(), &[extension]))
    };
    let text = if args.json || (!args.csv && is_named("json")) {
        PlayerReport::to_json(&players, program.catalog).into_bytes()
    } else if args.csv || is_named("csv") {
        PlayerReport::to_csv(&players, program.catalog)?
    } else if players.is_empty() {
        b"Nobody has played yet.\n".into()
    } else {
        to_table(&header, &Vec::from_iter(players.iter().map(|player| player.row(true))))
            .into_bytes()
    };
    match &args.output {
        Some(output) => files::write(output, &text, Durability::OnDisk),
        None => Ok(io::stdout().write_all(&text)?),
    }
}

/// Refuses to replace any file but an earlier report, such as the teacher's list of names.
fn check_output(output: &Path) -> Result<()> {
    files::check_output(output, FileKind::Other, &[])?;
    if output.is_file() {
        let old = files::read_text(output, 64 * MIB).unwrap_or("?".to_owned());
        let is_a_report = ["last_played", "last played", "Nobody has played"]
            .iter()
            .any(|mark| old.contains(mark));
        ensure!(
            is_a_report || ["", "[]"].contains(&old.trim()),
            "{}: the output would replace a file of another kind; give it another name",
            output.display()
        );
    }
    Ok(())
}

fn to_table(header: &[&str], rows: &[Vec<Value>]) -> String {
    let texts =
        |row: &Vec<Value>| row.iter().map(|cell| printable(&PlayerReport::show(cell))).collect();
    let mut lines: Vec<Vec<String>> =
        vec![header.iter().map(|name| name.replace('_', " ")).collect()];
    lines.extend(rows.iter().map(texts));
    let widest = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..header.len()).map(widest).collect();
    let padded =
        |(text, width): (&String, &usize)| text.clone() + &" ".repeat(width + 2 - text.width());
    let line = |line: &Vec<String>| {
        String::from_iter(line.iter().zip(&widths).map(padded)).trim_end().to_owned() + "\n"
    };
    lines.iter().map(line).collect()
}
