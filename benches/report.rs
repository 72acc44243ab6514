//! How the report, an import and opening a game grow, from a class of 30 to a school of 300, each
//! player with a year of rounds. The baseline is reading the same files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Five rounds on each of 200 days at school.
const ROUNDS: usize = 1000;
/// Of every so many rounds, one is a lesson, whose progress is made by playing it again.
const LESSON_EVERY: usize = 10;

fn fill(home: &Path, players: usize) -> std::io::Result<Vec<PathBuf>> {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/compat");
    let lesson = fs::read_to_string(samples.join("replay-2/typing-trainer-rules2.replay"))?;
    let game = fs::read_to_string(samples.join("replay-1/tetris-classic.replay"))?;
    let mut files = Vec::new();
    for (mode, round) in [("typing-trainer", lesson), ("tetris-classic", game)] {
        let shelf = home.join("replays").join(mode);
        fs::create_dir_all(&shelf)?;
        let (before, name) = round.rsplit_once("\"player\":\"").expect("a sample has an end line");
        let after = name.split_once('"').expect("a name ends").1;
        for player in 0..players {
            let own = format!("{before}\"player\":\"学生{player}\"{after}");
            for nth in
                (0..ROUNDS).filter(|nth| (nth % LESSON_EVERY == 0) == (mode == "typing-trainer"))
            {
                let file = shelf.join(format!("20260101T{nth:012}Z-{player}.replay"));
                fs::write(&file, &own)?;
                files.push(file);
            }
        }
    }
    Ok(files)
}

fn quickest(runs: usize, mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(time).min().unwrap_or_default()
}

/// Runs the program with `state` as its input.
fn run(home: &Path, args: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fangkuai"));
    command.args(args).env("FANGKUAI_HOME", home).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = command.spawn().expect("the program runs");
    // Only a script reads it.
    let _ = child.stdin.take().expect("there is a pipe").write_all(b"state\n");
    assert!(child.wait().expect("the program ends").success());
}

fn measure(players: usize) -> std::io::Result<[Duration; 4]> {
    let (home, other) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let files = fill(home.path(), players)?;
    // The first look at such a folder makes every player's progress from their rounds.
    run(home.path(), &["report"]);
    let reading = quickest(2, || {
        for file in &files {
            fs::read(file).expect("the file was just written");
        }
    });
    let report = quickest(2, || run(home.path(), &["report", "--csv"]));
    let open = ["typing", "--mode", "trainer", "--player", "学生7", "--script", "-"];
    let opening = quickest(21, || run(home.path(), &open));
    let archive = other.path().join("all.json").display().to_string();
    run(home.path(), &["data", "export", &archive]);
    let import = quickest(1, || run(&other.path().join("home"), &["data", "import", &archive]));
    Ok([reading, report, import, opening])
}

fn main() -> std::io::Result<()> {
    let (class, school) = (measure(30)?, measure(300)?);
    let names = ["reading the files", "the report", "an import of all", "opening a game"];
    for (name, (class, school)) in names.into_iter().zip(class.into_iter().zip(school)) {
        let growth = school.as_secs_f64() / class.as_secs_f64();
        println!(
            "{name}: {class:.1?} for 30 players, {school:.1?} for 300, {growth:.1} times as long"
        );
    }
    Ok(())
}
