//! `fangkuai scores`.

use std::io::{self, Write};

use anyhow::Result;
use fangkuai_arcade::shell::{Score, ScoreTable};
use fangkuai_kit::{Ranking, clock};
use fangkuai_system::terminal::printable;
use serde_json::{Value, json};

use super::play::Program;

/// List the best ten of every mode, each with its replay
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai scores --json")]
pub struct Args {
    /// Print one JSON array, each mode's best first
    #[arg(long)]
    json: bool,
    /// List each player's best, in place of the best ten
    #[arg(long)]
    each_player: bool,
}

pub fn run(args: Args, program: Program) -> Result<()> {
    let mut store = program.store();
    let mut tables = store.score_tables(args.each_player);
    tables.retain(|table| !table.scores.is_empty());
    for score in tables.iter_mut().flat_map(|table| &mut table.scores) {
        score.replay = store.describe(&score.replay);
    }
    let mut out = io::stdout().lock();
    if args.json {
        let objects =
            tables.iter().flat_map(|table| table.scores.iter().map(|s| to_json(table, s)));
        writeln!(out, "{:#}", Value::from_iter(objects))?;
    } else if tables.is_empty() {
        writeln!(out, "No scores yet.")?;
    } else {
        for table in &tables {
            let name = table.name.as_ref().map(|[name, _]| format!(", {name}"));
            writeln!(out, "{} {}{}", table.mode.game, table.mode.name, name.unwrap_or_default())?;
            for (place, score) in (1..).zip(&table.scores) {
                writeln!(out, "{place:4}  {}", printable(&to_line(table.mode.ranking, score)))?;
            }
        }
    }
    Ok(())
}

fn to_json(table: &ScoreTable, score: &Score) -> Value {
    let mut object = json!({
        "game": table.mode.game,
        "mode": table.mode.name,
        "score": score.outcome.score,
        "level": score.outcome.level,
        "tick": score.outcome.tick,
        "player": score.player,
        "date": score.date,
        "replay": score.replay,
    });
    if let Some([name, _]) = &table.name {
        object["table"] = json!(name);
    }
    object
}

fn to_line(ranking: Ranking, score: &Score) -> String {
    let time = clock(score.outcome.tick, ranking == Ranking::ShortestTime);
    let Score { outcome, date, player, replay } = score;
    format!("{:9}  {time:>8}  {date:.10}  {player:16}  {replay}", outcome.score)
}
