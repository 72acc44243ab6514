//! `fangkuai report`.

use std::io::{self, Write};

use anyhow::Result;
use fangkuai_arcade::shell::PlayerReport;
use fangkuai_system::terminal::printable;
use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use super::play::Program;

/// Show every player's progress: when they last played, how long, and how far they have come
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai report --csv > class.csv")]
pub struct Args {
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON array
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, program: Program) -> Result<()> {
    let games = PlayerReport::columns(program.catalog).map(|column| column.name);
    let header: Vec<&str> = ["player", "last_played", "minutes"].into_iter().chain(games).collect();
    let row = |player: PlayerReport| {
        // People and spreadsheets read a day more easily than a moment.
        let day = player.last_played.as_ref().map(|_| player.last_day());
        let last = if args.json { json!(player.last_played) } else { json!(day) };
        [json!(player.name), last, json!(player.minutes)].into_iter().chain(player.cells).collect()
    };
    let rows: Vec<Vec<Value>> = program.store().report(None).into_iter().map(row).collect();
    let text = if args.json {
        let object = |row| Map::from_iter(header.iter().map(|&name| name.to_owned()).zip(row));
        format!("{:#}\n", Value::from_iter(rows.into_iter().map(object))).into_bytes()
    } else if args.csv {
        to_csv(&header, &rows)?
    } else if rows.is_empty() {
        b"Nobody has played yet.\n".into()
    } else {
        to_table(&header, &rows).into_bytes()
    };
    Ok(io::stdout().write_all(&text)?)
}

/// With the byte-order mark by which Excel knows UTF-8.
fn to_csv(header: &[&str], rows: &[Vec<Value>]) -> Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    let mut csv = builder.terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    csv.write_record(header)?;
    for row in rows {
        csv.write_record(row.iter().map(|cell| match cell {
            Value::Null => String::new(),
            Value::String(text) => as_spreadsheet_text(text),
            number => number.to_string(),
        }))?;
    }
    Ok(csv.into_inner()?)
}

/// An apostrophe keeps a spreadsheet from taking a text for a formula.
fn as_spreadsheet_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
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
