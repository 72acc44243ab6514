//! A game from outside as a program of its own.

use std::marker::PhantomData;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use clap::{FromArgMatches, Subcommand};
use fangkuai_kit::{
    Action, ArcadeGame, Binding, Button, Catalog, Controls, Countdown, Game, GameEntry, Keeps, Key,
    Mode, Pausing, Phrase, Ranking, Rect, Screen, Setup, Sound, Status,
};
use serde::Serialize;
use serde_json::Value;

use super::exit::exit_code;
use super::game::{self, Session};
use super::play::Program;
use super::{replay, scores};

/// A [`Game`] that is a whole program. [`run`](Standalone::run) gives it a window, a title, a
/// pause, keys that can be changed, scripts, replays, saves and the best ten.
pub trait Standalone: Game + Clone + Send + 'static {
    /// Its name in replays, on the command line and of its data folder: small letters and hyphens.
    const NAME: &'static str;
    /// Its name on screen, of at most 14 characters.
    const TITLE: &'static str;
    /// What to do, in at most 120 characters.
    const BLURB: &'static str;
    /// Each button, what it does in at most 12 characters, and its usual keys by the names that
    /// scripts use, such as `"left a"`.
    const KEYS: &'static [(Button, &'static str, &'static str)];
    /// Raise this when the rules change. Replays of other rules are then refused, not misplayed.
    const RULES: u32 = 1;

    /// A round at its first tick. The same seed must give the same round.
    fn new(seed: u64) -> Self;

    /// Runs the command line, for `main` to return.
    fn run() -> ExitCode {
        exit_code(run::<Self>())
    }
}

#[derive(Subcommand)]
enum Command {
    #[command(after_help = None::<&str>)]
    Replay(replay::Args),
    #[command(after_help = None::<&str>)]
    Scores(scores::Args),
}

fn run<G: Standalone>() -> Result<()> {
    let entry = entry::<G>()?;
    let catalog = Catalog { games: vec![entry].leak(), first_release: None };
    let program = Program {
        name: G::NAME,
        catalog,
        is_the_arcade: false,
        room_modes: &[],
        answer_on_cores: |_, _| None,
    };
    let command = Command::augment_subcommands(game::command(entry, program));
    let matches = command
        .about(G::BLURB)
        .subcommand_required(false)
        .arg_required_else_help(false)
        .try_get_matches()?;
    match matches.subcommand().map(|_| Command::from_arg_matches(&matches)).transpose()? {
        Some(Command::Replay(args)) => replay::run(args, program),
        Some(Command::Scores(args)) => scores::run(args, program),
        None => Session::new(entry, program, &matches)?.play(),
    }
}

/// What one of the arcade's games declares. It is made once, and lasts as long as the program.
fn entry<G: Standalone>() -> Result<&'static GameEntry> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    ensure!(
        !G::NAME.is_empty() && G::NAME.chars().all(is_plain),
        "NAME must be small letters and hyphens"
    );
    let binding = |&(button, label, keys): &(Button, &'static str, &str)| {
        let keys: Result<Vec<Key>, String> = keys.split_whitespace().map(str::parse).collect();
        let keys = keys.map_err(|cause| anyhow!("KEYS: {cause}"))?;
        Ok(Binding::new(button, Phrase::same(label), keys.leak()))
    };
    let (name, title) = (G::NAME, Phrase::same(G::TITLE));
    let bindings = G::KEYS.iter().map(binding).collect::<Result<Vec<_>>>()?.leak();
    let controls =
        Controls { name, title, bindings, text: false, mouse: false, quick_restart: false };
    let controls: &Controls = Box::leak(Box::new(controls));
    let mode: &Mode = Box::leak(Box::new(Mode {
        game: name,
        name: "classic",
        rules: G::RULES,
        earlier: &[],
        title,
        blurb: Phrase::same(G::BLURB),
        help: G::BLURB,
        controls,
        flags: &[],
        remembered: &[],
        ranking: Ranking::HighestScore,
        countdown: Countdown::None,
        pausing: Pausing::Over,
        keeps: Keeps::Rounds,
        original_screen: false,
        setup: |_| Ok(Box::new(NoSetup::<G> { game: PhantomData })),
    }));
    Ok(Box::leak(Box::new(GameEntry {
        name,
        title,
        help: G::BLURB,
        examples: &["--seed 1 --record best.replay", "replay best.replay --gif best.gif"],
        modes: vec![mode].leak(),
        controls: vec![controls].leak(),
        ..GameEntry::EMPTY
    })))
}

#[derive(Serialize)]
#[serde(bound = "")]
struct NoSetup<G> {
    #[serde(skip)]
    game: PhantomData<G>,
}

impl<G: Standalone> Setup for NoSetup<G> {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(Hosted(G::new(seed))))
    }
}

/// An outside game, as the arcade sees it.
#[derive(Clone)]
struct Hosted<G>(G);

impl<G: Standalone> Game for Hosted<G> {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.0.tick(actions, sounds);
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    /// The arcade adds its own fields, so anything but an object goes into one.
    fn state(&self) -> Value {
        match self.0.state() {
            object @ Value::Object(_) => object,
            other => serde_json::json!({ "state": other }),
        }
    }

    fn draw(&self, screen: &mut Screen) {
        self.0.draw(screen);
    }
}

impl<G: Standalone> ArcadeGame for Hosted<G> {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        screen.miniature(area, |whole| self.0.draw(whole));
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        Vec::new()
    }
}
