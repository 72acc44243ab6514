//! `fangkuai report` on a class of 30 with a year of rounds, against reading the same files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

const PLAYERS: usize = 30;
/// Five rounds on each of 200 days at school.
const ROUNDS: usize = 1000;
const RUNS: usize = 5;

fn fill(home: &Path) -> std::io::Result<Vec<PathBuf>> {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/compat");
    let round = fs::read_to_string(samples.join("replay-1/typing-trainer.replay"))?;
    let (shelf, mut files) = (home.join("replays/typing-trainer"), Vec::new());
    fs::create_dir_all(&shelf)?;
    for player in 0..PLAYERS {
        let progress = home.join(format!("players/@pupil{player}/progress"));
        fs::create_dir_all(&progress)?;
        let name = "typing-trainer.json";
        fs::copy(samples.join("progress-1").join(name), progress.join(name))?;
        let own = round.replace("\"player\":\"Player\"", &format!("\"player\":\"Pupil{player}\""));
        for nth in 0..ROUNDS {
            files.push(shelf.join(format!("20260101T{nth:012}Z-{player}.replay")));
            fs::write(&files[files.len() - 1], &own)?;
        }
    }
    Ok(files)
}

fn quickest(mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..RUNS).map(time).min().unwrap_or_default()
}

fn main() -> std::io::Result<()> {
    let home = tempfile::tempdir()?;
    let files = fill(home.path())?;
    let reading = quickest(|| files.iter().for_each(|file| drop(fs::read(file))));
    let report = quickest(|| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fangkuai"));
        let output = command.args(["report", "--csv"]).env("FANGKUAI_HOME", home.path()).output();
        let table = output.expect("the program runs").stdout;
        assert_eq!(table.iter().filter(|&&byte| byte == b'\n').count(), PLAYERS + 1);
    });
    let ratio = report.as_secs_f64() / reading.as_secs_f64();
    println!(
        "{} rounds: report {report:.0?}, reading them {reading:.0?}, ratio {ratio:.2}",
        files.len()
    );
    Ok(())
}
