//! `fangkuai players`.

use std::io::{self, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use fangkuai_arcade::Store;
use fangkuai_arcade::player::{Player, PlayerChange, name_key, names_in_list, player_name};
use fangkuai_kit::{check_size, clock, decode};
use fangkuai_system::files::MIB;
use fangkuai_system::terminal::{self, printable};
use serde_json::{Value, json};

use super::play::Program;

/// List the players, or add, rename, merge and remove them
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:\n  fangkuai players add Ann Ben 小明\n  fangkuai players add - < class.txt\n  fangkuai players merge Anne Ann"
)]
pub struct Args {
    /// Print one JSON array
    #[arg(long)]
    json: bool,
    /// List those who were removed instead
    #[arg(long)]
    removed: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add players. With -, the names are the lines of standard input
    Add {
        #[arg(required = true, value_name = "NAME", value_parser = player_name)]
        names: Vec<String>,
    },
    /// Give a player another name
    Rename {
        old: String,
        #[arg(value_parser = player_name)]
        new: String,
    },
    /// Make two players one, who has the second one's name
    Merge { from: String, into: String },
    /// Take a player out of all lists and tables. Their rounds are kept
    Remove { name: String },
    /// Bring back a player who was removed
    Restore { name: String },
    /// List a player's rounds, the latest first, each with its id
    Rounds { name: String },
    /// Credit a round that was played under the wrong name to another player
    Move {
        /// The round's id, or `last` for the player's latest
        round: String,
        from: String,
        to: String,
    },
}

pub fn run(args: Args, program: Program) -> Result<()> {
    let mut store = program.store();
    let players = store.players();
    let find = |name: &str| find(&players, name, false).map(|player| player.id.clone());
    let change = match args.command {
        None => return list(&players, args.removed, args.json),
        Some(Command::Add { names }) => return add(&mut store, &players, names),
        Some(Command::Rounds { name }) => {
            let mut out = io::stdout().lock();
            for round in store.rounds_of(&find(&name)?) {
                let (mode, time) = (round.mode.id(), clock(round.outcome.tick, false));
                let line = format!(
                    "{}  {}  {mode}  {time}  {}",
                    round.id, round.date, round.outcome.score
                );
                writeln!(out, "{}", printable(&line))?;
            }
            return Ok(());
        }
        Some(Command::Rename { old, new }) => PlayerChange::Rename(find(&old)?, new),
        Some(Command::Merge { from, into }) => {
            PlayerChange::Merge { from: find(&from)?, into: find(&into)? }
        }
        Some(Command::Remove { name }) => PlayerChange::SetRemoved(find(&name)?, true),
        Some(Command::Restore { name }) => {
            PlayerChange::SetRemoved(self::find(&players, &name, true)?.id.clone(), false)
        }
        Some(Command::Move { round, from: owner, to }) => {
            let from = find(&owner)?;
            let mut rounds = store.rounds_of(&from).into_iter();
            let found = rounds.find(|played| round == "last" || played.id == round);
            let found = found.with_context(|| format!("{owner} has no round `{round:.60}`"))?;
            PlayerChange::MoveRound { round: found.id, from, to: find(&to)? }
        }
    };
    store.change_players(change)
}

fn find<'a>(players: &'a [Player], name: &str, is_removed: bool) -> Result<&'a Player> {
    let key = name_key(name.trim());
    let found = players.iter().find(|player| name_key(&player.name) == key);
    let player = found.with_context(|| format!("there is no player named {name:.60}"))?;
    match (player.is_removed, is_removed) {
        (true, false) => bail!("{} was removed; `players restore` brings them back", player.name),
        (false, true) => bail!("{} has not been removed", player.name),
        _ => Ok(player),
    }
}

fn list(players: &[Player], removed: bool, as_json: bool) -> Result<()> {
    let players: Vec<&Player> = players.iter().filter(|p| p.is_removed == removed).collect();
    let mut out = io::stdout().lock();
    if as_json {
        let objects = players.iter().map(|player| json!({"id": player.id, "name": player.name}));
        writeln!(out, "{:#}", Value::from_iter(objects))?;
    } else if players.is_empty() {
        terminal::say(if removed {
            "Nobody has been removed."
        } else {
            "There are no players yet."
        });
    } else {
        for player in players {
            writeln!(out, "{}", printable(&player.name))?;
        }
    }
    Ok(())
}

/// Adds the names that are free. Any other is named, and gives the exit code.
fn add(store: &mut Store, players: &[Player], mut names: Vec<String>) -> Result<()> {
    if names == ["-"] {
        let mut bytes = Vec::new();
        io::stdin().take(MIB + 1).read_to_end(&mut bytes)?;
        check_size("standard input", bytes.len() as u64, MIB)?;
        let text = decode(&bytes, None).context("standard input")?;
        names = names_in_list(&text).context("standard input")?;
        ensure!(!names.is_empty(), "standard input has no names");
    }
    let present = players.iter().filter(|player| !player.is_removed);
    let mut known: std::collections::BTreeSet<_> = present.map(|p| name_key(&p.name)).collect();
    let (free, taken): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| known.insert(name_key(name)));
    store.change_players(PlayerChange::Add(free))?;
    ensure!(
        taken.is_empty(),
        "there is a player named {} already; another child needs another name",
        taken.join(", and one named ")
    );
    Ok(())
}
