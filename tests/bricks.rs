//! The example `bricks`: what a game from outside gets for nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use assert_cmd::assert::Assert;
use serde_json::{Value, json};

/// `cargo test` has built it already, unless it was told to run only this file.
static BRICKS: LazyLock<PathBuf> = LazyLock::new(|| {
    let arcade = Path::new(env!("CARGO_BIN_EXE_fangkuai"));
    let path = arcade.with_file_name("examples").join("bricks");
    let path = path.with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.exists(), "build it first: cargo build --example bricks");
    path
});

fn run(program: &Path, home: &Path, args: &[&str], script: &str) -> Assert {
    let mut command = assert_cmd::Command::from_std(Command::new(program));
    command.args(args).env("FANGKUAI_HOME", home).env("LC_ALL", "C").current_dir(home);
    command.write_stdin(script.replace(';', "\n")).assert()
}

/// What the example prints, as JSON.
fn bricks(home: &Path, args: &str, script: &str) -> Value {
    let args: Vec<_> = args.split(' ').collect();
    serde_json::from_slice(&run(&BRICKS, home, &args, script).success().get_output().stdout)
        .unwrap()
}

const FIRST_BALL: &str = "press enter; press space; down left; wait 5; up left; wait 120";
const TO_THE_END: &str = "; down left; press space; wait 900";

#[test]
fn a_script_plays_it_and_draws_it() {
    let home = tempfile::tempdir().unwrap();
    let start = bricks(home.path(), "--seed 1 --script -", "state");
    assert_eq!((&start["game"], &start["phase"]), (&json!("bricks"), &json!("title")));
    let state =
        bricks(home.path(), "--seed 1 --script -", &format!("{FIRST_BALL}; png a.png; state"));
    assert!(state["bricks"].as_u64() < start["bricks"].as_u64(), "{state}");
    assert!(state["paddle"].as_u64() < start["paddle"].as_u64(), "{state}");
    assert!(fs::read(home.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_round_that_is_left_goes_on_from_its_save() {
    let home = tempfile::tempdir().unwrap();
    let left = bricks(home.path(), "--seed 1 --script -", &format!("{FIRST_BALL}; state"));
    let mut resumed = bricks(home.path(), "--script -", "state");
    assert_eq!(resumed["phase"], "paused");
    resumed["phase"] = left["phase"].clone();
    assert_eq!(resumed, left);
}

#[test]
fn a_finished_round_is_ranked_and_replayed_apart_from_the_arcade() {
    let home = tempfile::tempdir().unwrap();
    let script = format!("{FIRST_BALL}{}; state", TO_THE_END.repeat(3));
    let end = bricks(home.path(), "--seed 1 --record a.replay --script -", &script);
    assert_eq!((&end["phase"], &end["lives"]), (&json!("over"), &json!(0)));
    assert_eq!(bricks(home.path(), "replay a.replay --verify", "")["score"], end["score"]);
    assert_eq!(bricks(home.path(), "scores --json", "")[0]["score"], end["score"]);
    let names = fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name != "a.replay").count(), 1, "its data is in one folder");
    let arcade = Path::new(env!("CARGO_BIN_EXE_fangkuai"));
    run(arcade, home.path(), &["scores", "--json"], "").success().stdout("[]\n");
    run(arcade, home.path(), &["replay", "a.replay", "--verify"], "").code(2);
}

#[test]
fn it_stays_short_and_uses_only_the_public_interface() {
    let source = include_str!("../examples/bricks.rs");
    assert!(source.lines().count() <= 250 && !source.contains("internal"));
}
