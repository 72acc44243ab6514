//! `fangkuai typing`, played through scripts.

mod classic;
mod course;
mod lists;
mod pinyin;
mod report;
mod spelling;
mod table;
mod timed;
mod trainer;
mod vocabulary;
mod words;

use serde_json::Value;

use crate::support::{Bot, play_at};

/// The arguments for a mode with seed 1, and any others.
fn args<'a>(mode: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["typing", "--mode", mode, "--seed", "1"], more].concat()
}

/// A bot in a round that has just begun, and the round's state.
fn start(mode: &str, more: &[&str]) -> (Bot, Value) {
    let mut bot = Bot::start(&args(mode, more), None);
    let state = bot.send("press enter");
    assert_eq!(state["phase"], "playing");
    (bot, state)
}

/// This field of the lowest of the letters or words.
fn lowest(things: &Value, field: &str) -> String {
    let lowest = things.as_array().unwrap().iter().max_by_key(|thing| thing["row"].as_u64());
    lowest.unwrap()[field].as_str().unwrap().to_owned()
}

/// The script line that types one character.
fn key(c: char) -> String {
    if c == ' ' { "press space".into() } else { format!("type {c}") }
}

/// The script that types a text with this many ticks for each character.
fn typed(text: &str, ticks: u32) -> String {
    text.chars().map(|c| format!("wait {};{};", ticks - 1, key(c))).collect()
}

fn lesson(state: &Value) -> &str {
    state["text"].as_str().unwrap()
}

#[test]
fn every_mode_goes_on_where_it_was_left() {
    for mode in ["classic", "course", "trainer", "words", "test", "spelling"] {
        let (home, args) = (tempfile::tempdir().unwrap(), ["typing", "--mode", mode]);
        let keys = typed("etaoinshrdlcumwfgypbvkjxqz", 9);
        let mut left = play_at(home.path(), &args, &format!("press enter;{keys}state")).remove(0);
        left["phase"] = "paused".into();
        assert_eq!(play_at(home.path(), &args, "state"), [left], "{mode}");
    }
}
