//! Learns the Tetris bot's weights anew, from games against itself. See `docs/tetris-bot.md`.

mod tuner;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use fangkuai_kit::FileKind;
use fangkuai_system::files::{self, Durability};

use crate::tuner::{STAGES, Stage, Tuner};

/// Learn the Tetris bot's weights anew, from games against itself
#[derive(Parser)]
#[command(after_help = "Example:
  cargo run --profile dist -p fangkuai-tetris --example tune -- -o crates/games/tetris/src/bot/weights.bin")]
struct Args {
    /// Where to write the weights, after each stage
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The seed of the first stage
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to tune, in percent of the usual; 100 takes about 13 minutes
    #[arg(long, value_name = "PERCENT", default_value_t = 100.0, value_parser = percentage)]
    length: f64,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(number) if number > 0.0 && number <= 100_000.0 => Ok(number),
        _ => Err("a number above 0 and at most 100000 is needed"),
    }
}

fn main() -> Result<()> {
    tune(&Args::parse(), &mut io::stderr())
}

fn tune(args: &Args, log: &mut impl Write) -> Result<()> {
    files::check_output(&args.output, FileKind::Other, &[])?;
    let mut network = None;
    for (stage, number) in STAGES.into_iter().zip(1..) {
        let pieces = (stage.pieces as f64 * args.length / 100.0).ceil() as u64;
        let mut tuner = Tuner::new(network.as_ref(), args.seed.wrapping_add(number - 1));
        tuner.run(&Stage { pieces, ..stage }, |tenth| {
            let attack = tenth.attack as f64 / tenth.pieces as f64;
            let length = tenth.pieces / (2 * tenth.games);
            // Tuning is worth finishing even if nobody reads the log.
            let _ = writeln!(
                log,
                "stage {number}: {attack:.3} attack a piece, in games of {length} pieces"
            );
        });
        files::write(&args.output, &tuner.network().to_bytes(), Durability::Cached)?;
        network = Some(tuner.network().clone());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tuning_writes_weights_of_the_stored_size() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("weights.bin");
        let args = Args::parse_from(["tune", "--length", "0.01", "-o", path.to_str().unwrap()]);
        let mut log = Vec::new();
        tune(&args, &mut log).unwrap();
        assert!(String::from_utf8(log).unwrap().contains("stage 3: "));
        let stored = include_bytes!("../../src/bot/weights.bin");
        assert_eq!(std::fs::read(path).unwrap().len(), stored.len());
    }
}
