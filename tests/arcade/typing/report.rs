//! The typing game's columns in `fangkuai report`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::{args, key, lesson, typed};
use crate::support::{Bot, fangkuai, files_in, root};

fn row(home: &Path) -> Value {
    let run = fangkuai(&["report", "--json"]).env("FANGKUAI_HOME", home).assert().success();
    serde_json::from_slice::<Value>(&run.get_output().stdout).unwrap()[0].take()
}

#[test]
fn the_report_follows_a_pupil_from_the_course_into_the_trainer() {
    let home = tempfile::tempdir().unwrap();
    let play = |mode, script: fn(&str) -> String| {
        let mut bot = Bot::start(&args(mode, &["--player", "Ann"]), Some(home.path()));
        let state = bot.send("press enter");
        assert_eq!(bot.send(&script(lesson(&state)))["phase"], "over");
    };
    play("course", |text| typed(text, 72));
    play("course", |text| typed(text, 72));
    play("trainer", |text| {
        let stroke = |c| format!("wait {};{};", if c == 'o' { 59 } else { 23 }, key(c));
        text.chars().map(stroke).collect()
    });
    let row = row(home.path());
    assert_eq!([&row["lessons"], &row["course_lesson"], &row["course_stars"]], [3, 3, 6]);
    assert_eq!([&row["accuracy_at_first"], &row["accuracy_now"]], [100.0; 2]);
    assert_eq!(row["weakest_keys"], "o");
    assert!((22.0..30.0).contains(&row["wpm_now"].as_f64().unwrap()), "{row}");
    assert_eq!(row["wpm_at_first"], row["wpm_now"]);
}

#[test]
fn a_test_is_compared_with_a_test_and_not_with_drills() {
    let home = tempfile::tempdir().unwrap();
    for (keys, ticks) in [(10, 90), (20, 45)] {
        let mut drill = Bot::start(&args("course", &[]), Some(home.path()));
        let state = drill.send("press enter");
        drill.send(&typed(lesson(&state), 26));
        drop(drill);
        let mut test = Bot::start(&args("test", &["--seconds", "15"]), Some(home.path()));
        let state = test.send("press enter");
        assert_eq!(
            test.send(&(typed(&lesson(&state)[..keys], ticks) + "wait 99"))["phase"],
            "over"
        );
    }
    let row = row(home.path());
    assert_eq!([&row["wpm_at_first"], &row["wpm_now"]], [8.0, 16.0]);
}

/// The row of a player who has this sample's progress, and nothing else.
fn row_of_sample(sample: &str) -> Value {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("players/@ann/progress");
    fs::create_dir_all(&folder).unwrap();
    for file in files_in(&root("tests/data/compat").join(sample)) {
        fs::copy(&file, folder.join(file.file_name().unwrap())).unwrap();
    }
    row(home.path())
}

#[test]
fn stored_progress_of_every_version_is_reported() {
    let old = row_of_sample("progress-1");
    assert_eq!([&old["lessons"], &old["trainer_letters"]], [7, 13]);
    assert_eq!([&old["wpm_at_first"], &old["wpm_now"]], [41.53, 45.44]);
    let new = row_of_sample("progress-2");
    assert_eq!([&new["lessons"], &new["course_lesson"], &new["trainer_letters"]], [4, 2, 7]);
}
