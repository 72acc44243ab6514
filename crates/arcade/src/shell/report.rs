//! The report on a class, as rows and as a file for spreadsheets.

use anyhow::Result;
use fangkuai_kit::{Catalog, ReportColumn};
use serde_json::{Map, Value, json};

/// One player's row in the report of a class.
pub struct PlayerReport {
    pub name: String,
    /// RFC 3339.
    pub last_played: Option<String>,
    pub minutes: u64,
    /// One for each of [`PlayerReport::columns`].
    pub cells: Vec<Value>,
}

impl PlayerReport {
    /// What the games add to the report.
    pub fn columns(catalog: Catalog) -> impl Iterator<Item = &'static ReportColumn> {
        catalog
            .games
            .iter()
            .filter_map(|game| game.report.as_ref())
            .flat_map(|report| report.columns)
    }

    pub fn last_day(&self) -> &str {
        self.last_played.as_deref().and_then(|date| date.split('T').next()).unwrap_or("-")
    }

    /// The names of all columns, in JSON and CSV.
    pub fn header(catalog: Catalog) -> Vec<&'static str> {
        let games = PlayerReport::columns(catalog).map(|column| column.name);
        ["player", "last_played", "minutes"].into_iter().chain(games).collect()
    }

    /// A value for each of the header's names. People and spreadsheets read a day more easily
    /// than a moment.
    pub fn row(&self, to_the_day: bool) -> Vec<Value> {
        let last = match &self.last_played {
            Some(_) if to_the_day => json!(self.last_day()),
            date => json!(date),
        };
        [json!(self.name), last, json!(self.minutes)]
            .into_iter()
            .chain(self.cells.clone())
            .collect()
    }

    pub fn to_csv(players: &[PlayerReport], catalog: Catalog) -> Result<Vec<u8>> {
        spreadsheet_csv(
            &PlayerReport::header(catalog),
            players.iter().map(|player| player.row(true)),
        )
    }

    /// An array with an object for each player.
    pub fn to_json(players: &[PlayerReport], catalog: Catalog) -> String {
        let names = Vec::from_iter(PlayerReport::header(catalog).into_iter().map(str::to_owned));
        let object =
            |player: &PlayerReport| Map::from_iter(names.iter().cloned().zip(player.row(false)));
        format!("{:#}\n", Value::from_iter(players.iter().map(object)))
    }

    /// A cell as people read it.
    pub fn show(cell: &Value) -> String {
        match cell {
            Value::Null => "-".to_owned(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }
}

/// A table with the byte-order mark by which Excel knows UTF-8.
pub fn spreadsheet_csv(header: &[&str], rows: impl Iterator<Item = Vec<Value>>) -> Result<Vec<u8>> {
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
    let text: String = text.chars().filter(|c| !c.is_control()).collect();
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}
