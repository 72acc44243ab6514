//! `fangkuai scores`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};

use crate::games;
use crate::host::store::Store;
use crate::kit::{Mode, Ranking, clock};
use crate::shell::Score;

/// List the best ten of every mode, each with its replay
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai scores --json")]
pub struct Args {
    /// Print one JSON array, each mode's best first
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut store = Store::usual();
    let tables = games::modes().map(|mode| (mode, store.scores(mode)));
    let tables: Vec<_> = tables.filter(|(_, scores)| !scores.is_empty()).collect();
    let mut out = io::stdout().lock();
    if args.json {
        let objects =
            tables.iter().flat_map(|(mode, scores)| scores.iter().map(|s| to_json(mode, s)));
        writeln!(out, "{:#}", Value::from_iter(objects))?;
    } else if tables.is_empty() {
        writeln!(out, "No scores yet.")?;
    } else {
        for (mode, scores) in &tables {
            writeln!(out, "{} {}", mode.game, mode.name)?;
            for (place, score) in (1..).zip(scores) {
                writeln!(out, "{place:4}  {}", to_line(mode, score))?;
            }
        }
    }
    Ok(())
}

fn to_json(mode: &Mode, score: &Score) -> Value {
    json!({
        "game": mode.game,
        "mode": mode.name,
        "score": score.outcome.score,
        "level": score.outcome.level,
        "tick": score.outcome.tick,
        "player": score.player,
        "date": score.date,
        "replay": score.replay.to_string_lossy(),
    })
}

fn to_line(mode: &Mode, score: &Score) -> String {
    let time = clock(score.outcome.tick, mode.ranking == Ranking::ShortestTime);
    let line = format!(
        "{:9}  {time:>8}  {:.10}  {:16}  {}",
        score.outcome.score,
        score.date,
        score.player,
        score.replay.display()
    );
    // A replay may come from anyone, and must not steer the terminal.
    line.replace(char::is_control, "?")
}
