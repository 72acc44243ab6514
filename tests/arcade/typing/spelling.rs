//! Spelling, from day to day.

use std::path::Path;

use serde_json::Value;

use super::lists::list;
use super::{args, typed};
use crate::golden::assert_screen;
use crate::support::fangkuai;

const WORDS: &str = "because - for the reason that";

/// The last state of a script. The zones `AAA12` and `AAA-12` are always one day apart.
fn play_in_zone(home: &Path, zone: &str, more: &[&str], script: &str) -> Value {
    let mut command = fangkuai(&[&args("spelling", more)[..], &["--script", "-"]].concat());
    command.env("FANGKUAI_HOME", home).env("TZ", zone);
    let run = command.write_stdin(format!("{script};state").replace(';', "\n")).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn written(words: &[&str]) -> String {
    words.iter().map(|word| typed(word, 20) + "press enter;").collect()
}

#[test]
#[cfg(unix)]
fn a_missed_word_comes_again_on_the_next_day_and_the_round_is_in_the_report() {
    let (home, path) = list(WORDS);
    let script = format!("press enter;{}wait 1", written(&["becuase", "because", "because"]));
    let end = play_in_zone(home.path(), "AAA12", &["--words", &path], &script);
    assert_eq!([&end["phase"], &end["missed"][0]], ["over", "because"]);
    assert_eq!(play_in_zone(home.path(), "AAA12", &[], "")["total"], 10);
    let next_day = play_in_zone(home.path(), "AAA-12", &[], "");
    assert_eq!((&next_day["total"], &next_day["text"]), (&11.into(), &"because".into()));

    let run = fangkuai(&["report", "--json"]).env("FANGKUAI_HOME", home.path()).assert().success();
    let row = &serde_json::from_slice::<Value>(&run.get_output().stdout).unwrap()[0];
    assert_eq!([&row["wpm_now"], &row["accuracy_now"]], [&end["wpm"], &end["accuracy"]]);
    assert_eq!(row["weakest_keys"], "a");
}

#[test]
fn screens_match_their_references() {
    let (_folder, path) = list(WORDS);
    let own = args("spelling", &["--words", &path, "--prompt", "meaning"]);
    let missed = format!("press enter;{}", written(&["becuse"]));
    assert_screen("typing-spelling", &own, &missed);
    let ended = format!("{missed}{}wait 200", written(&["because", "because"]));
    assert_screen("typing-spelling-results", &own, &ended);
    let chinese = args("spelling", &["--lang", "zh"]);
    assert_screen("typing-spelling-upright-zh", &chinese, "frame upright;press enter");
}
