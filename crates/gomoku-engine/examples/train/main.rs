//! Trains the Gomoku engine's weights further, by self-play. See `docs/engine.md`.

mod duel;
mod folder;
mod learn;
mod lessons;
mod model;
mod parallel;
mod pass;
mod points;
mod selfplay;
#[cfg(test)]
mod tests;

use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use fangkuai_gomoku_engine::network::{Network, Weights};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::duel::Tally;
use crate::folder::{Folder, write_whole};
use crate::learn::Course;
use crate::lessons::lessons;
use crate::model::Model;
use crate::selfplay::Game;

const WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/network/weights.bin");
const WORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/training");
const GAMES_A_FILE: u64 = 250;
/// A round learns from its own games and those of the rounds before, up to this many in all.
const ROUNDS_REMEMBERED: usize = 4;
/// One game in so many is kept out of the learning, to show what it did. It is prime, so that they
/// are of every rule.
const EXAMINED_EVERY: usize = 23;
const PAIRS_A_FILE: u64 = 30;
/// A test that is still open after so many files has failed.
const MOST_TEST_FILES: u64 = 100;

/// Trains the Gomoku engine's weights further, by self-play. Stop it at any time: the same command
/// goes on where it was.
#[derive(Parser)]
struct Options {
    /// The weights to start from. They are replaced if the new ones beat them
    #[arg(long, default_value = WEIGHTS)]
    weights: PathBuf,
    /// The folder for games and for each round's weights
    #[arg(long, default_value = WORK)]
    work: PathBuf,
    /// Rounds of self-play and learning
    #[arg(long, default_value = "1")]
    rounds: NonZeroU16,
    /// Games in each round
    #[arg(long, default_value = "5000")]
    games: NonZeroU32,
    /// Nodes for each move in self-play. The test has four times as many
    #[arg(long, default_value = "400")]
    nodes: NonZeroU32,
    /// How many times a round goes through its positions
    #[arg(long, default_value = "1")]
    epochs: NonZeroU16,
    /// Threads for playing and learning [default: the number of cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Stops after the last round, with no test, and replaces nothing
    #[arg(long)]
    no_test: bool,
}

/// A run from one set of weights.
struct Training {
    options: Options,
    folder: Folder,
    /// Tells the run from those of other weights.
    number: u32,
}

/// A file of weights, and what the engine reads from it.
struct Stored {
    bytes: Vec<u8>,
    weights: Arc<Weights>,
}

fn main() -> Result<()> {
    Training::open(Options::parse())?.run()
}

fn progress(title: String, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:18} {wide_bar} {pos}/{len} {eta:>4} {msg}");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is well formed"));
    bar.with_prefix(title).with_finish(ProgressFinish::AndClear)
}

fn round_file(round: u16) -> String {
    format!("round-{round}.bin")
}

impl Training {
    fn open(options: Options) -> Result<Training> {
        let path = &options.weights;
        let start = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Weights::read(&start).map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
        let hash = |sum: u32, &byte: &u8| sum.wrapping_mul(31).wrapping_add(byte.into());
        let number = start.iter().fold(0, hash);
        let folder = Folder::open(&options.work.join(format!("from-{number:08x}")))?;
        folder.bytes(&round_file(0), || Ok(start))?;
        Ok(Training { options, folder, number })
    }

    fn run(&self) -> Result<()> {
        let path = &self.options.weights;
        let rounds = self.options.rounds.get();
        let mut games = Vec::new();
        for round in 1..=rounds {
            games.push(self.self_play(round)?);
            let remembered = &games[games.len().saturating_sub(ROUNDS_REMEMBERED)..];
            self.folder.bytes(&round_file(round), || self.learn(round, remembered))?;
        }
        let mean = format!("mean-{rounds}.bin");
        let bytes = self.folder.bytes(&mean, || self.mean_of_rounds())?;
        if !self.options.no_test {
            ensure!(
                self.beats_the_start(&mean)?,
                "the new weights are not clearly stronger; try more --rounds"
            );
            write_whole(path, &bytes)?;
            println!("Wrote the new weights to {}", path.display());
        }
        Ok(())
    }

    /// Each round forgets a little of what its few games do not show. The mean of all rounds
    /// keeps more.
    fn mean_of_rounds(&self) -> Result<Vec<u8>> {
        let rounds = 1..=self.options.rounds.get();
        let models = rounds.map(|round| Ok(Model::read(&self.stored(&round_file(round))?.bytes)));
        Ok(Model::mean(&models.collect::<Result<Vec<_>>>()?).to_bytes())
    }

    /// The weights that a finished step left.
    fn stored(&self, name: &str) -> Result<Stored> {
        let path = self.folder.path(name);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let weights =
            Weights::read(&bytes).map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
        Ok(Stored { bytes, weights: Arc::new(weights) })
    }

    fn threads(&self) -> usize {
        self.options.threads.or(thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// The result of `work` for each number, in order.
    fn in_parallel<T: Send>(&self, numbers: Range<u64>, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
        parallel::in_parallel(self.threads(), &mut Vec::from_iter(numbers), |number| work(*number))
    }

    fn self_play(&self, round: u16) -> Result<Vec<Game>> {
        let (count, nodes) = (self.options.games.get().into(), self.options.nodes.get().into());
        let weights = self.stored(&round_file(round - 1))?.weights;
        let mut games = Vec::new();
        let bar = progress(format!("Round {round}: play"), count);
        for first in (0..count).step_by(GAMES_A_FILE as usize) {
            let end = count.min(first + GAMES_A_FILE);
            let play = |number| {
                bar.inc(1);
                selfplay::play(
                    &weights,
                    nodes,
                    u64::from(self.number ^ u32::from(round)) << 32 | number,
                )
            };
            let name = format!("round-{round}-games-{first}-{end}.json");
            games.extend(self.folder.value(&name, || self.in_parallel(first..end, play))?);
            bar.set_position(end);
        }
        Ok(games)
    }

    fn learn(&self, round: u16, games: &[Vec<Game>]) -> Result<Vec<u8>> {
        let Stored { bytes, weights } = self.stored(&round_file(round - 1))?;
        let mut prior = Network::new(weights.clone());
        let (mut taught, mut examined) = (Vec::new(), Vec::new());
        for (number, game) in games.iter().flat_map(|games| games.iter().enumerate()) {
            let is_examined = number % EXAMINED_EVERY == EXAMINED_EVERY - 1;
            if is_examined {
                examined.extend(lessons(game));
            } else {
                taught.extend(lessons(game));
            }
        }
        let start = Model::read(&bytes);
        let bar = progress(format!("Round {round}: learn"), 0);
        let epochs = self.options.epochs.get().into();
        let course = Course { epochs, seed: round.into(), threads: self.threads() };
        let model = course.learn(&start, &weights, &taught, &bar);
        drop(bar);
        let [before, after] =
            [&start, &model].map(|model| learn::examine(model, &mut prior, &examined));
        println!(
            "Round {round}: learnt {} positions. On {} others the value's loss went from {:.4} to {:.4}, \
             the policy's from {:.3} to {:.3} and the risks' from {:.3} to {:.3}.",
            taught.len(),
            examined.len(),
            before[0],
            after[0],
            before[1],
            after[1],
            before[2],
            after[2]
        );
        Ok(model.to_bytes())
    }

    /// Whether the weights in a file win a sequential test against those that the run began with.
    fn beats_the_start(&self, challenger: &str) -> Result<bool> {
        let weights = [self.stored(challenger)?.weights, self.stored(&round_file(0))?.weights];
        let mut tally = Tally::default();
        let nodes = self.options.nodes.get().saturating_mul(4);
        let bar = progress("Test".into(), MOST_TEST_FILES * PAIRS_A_FILE);
        for first in (0..MOST_TEST_FILES).map(|file| file * PAIRS_A_FILE) {
            let play = |seed| duel::play_pair(weights.each_ref(), nodes.into(), seed);
            let file = format!("test-{challenger}-{nodes}-{first}.json");
            let results: Vec<usize> =
                self.folder.value(&file, || self.in_parallel(first..first + PAIRS_A_FILE, play))?;
            for half_points in results {
                tally.0[half_points.min(4)] += 1;
            }
            bar.set_position(tally.pairs().into());
            bar.set_message(tally.to_string());
            if tally.verdict().is_some() {
                break;
            }
        }
        drop(bar);
        println!("The new weights against the old: {tally}");
        Ok(tally.verdict() == Some(true))
    }
}
