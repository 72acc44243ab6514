//! The timed test.

use serde_json::json;

use super::{args, key, lesson, start, typed};
use crate::golden::assert_screen;
use crate::support::{Bot, play, play_at, scores};

#[test]
fn five_keys_a_second_are_60_words_a_minute_at_every_length() {
    for seconds in [15, 60, 120] {
        let (mut bot, state) = start("test", &["--seconds", &seconds.to_string()]);
        let late =
            bot.send(&format!("wait 999;{}wait 11", typed(&lesson(&state)[..5 * seconds], 12)));
        assert_eq!(late["phase"], "playing");
        let over = bot.send("wait 1");
        assert_eq!((&over["phase"], &over["score"]), (&json!("over"), &json!(60)));
        assert_eq!([&over["wpm"], &over["raw_wpm"], &over["accuracy"]], [60.0, 60.0, 100.0]);
    }
}

#[test]
fn backspace_mends_a_slip_which_still_costs_accuracy() {
    let (mut bot, state) = start("test", &["--seconds", "15"]);
    let text = lesson(&state);
    let over = bot.send(&format!("type 1;press backspace;{}wait 900", typed(&text[..49], 12)));
    assert_eq!([&over["wpm"], &over["raw_wpm"], &over["accuracy"]], [39.2, 39.2, 98.0]);
}

#[test]
fn ctrl_and_backspace_erase_the_word_but_not_a_right_one_before_it() {
    let (mut bot, state) = start("test", &[]);
    let first = lesson(&state).split_inclusive(' ').next().unwrap();
    bot.send(&typed(&format!("{first}12 345"), 10));
    let inputs = [(); 3].map(|()| bot.send("down ctrl;press backspace;up ctrl")["input"].clone());
    assert_eq!(inputs, [&format!("{first}12 "), first, first]);
    assert_eq!(bot.send("type 12;press backspace")["input"], format!("{first}1"));
}

#[test]
fn a_flag_for_the_length_or_the_lesson_resumes_an_unfinished_round() {
    for flags in [["typing", "--seconds", "15"], ["typing", "--lesson", "3"]] {
        let home = tempfile::tempdir().unwrap();
        let mut left = play_at(home.path(), &flags, "press enter;type ab;wait 30;state").remove(0);
        left["phase"] = "paused".into();
        assert_eq!(play_at(home.path(), &flags, "state"), [left]);
    }
}

#[test]
fn the_title_chooses_the_length() {
    let states = play(&args("test", &[]), "state; press right; state; press right; state");
    assert_eq!(states.iter().map(|state| &state["seconds"]).collect::<Vec<_>>(), [60, 120, 15]);
}

#[test]
fn neither_a_burst_nor_a_pause_before_each_key_sets_a_record() {
    let scored = |script: fn(&str) -> String| {
        let home = tempfile::tempdir().unwrap();
        let mut bot = Bot::start(&args("test", &["--seconds", "15"]), Some(home.path()));
        let state = bot.send("press enter");
        assert_eq!(bot.send(&(script(&lesson(&state)[..99]) + "wait 900"))["phase"], "over");
        drop(bot);
        scores(home.path()).len()
    };
    assert_eq!(scored(|text| typed(text, 5)), 1);
    assert_eq!(scored(|text| format!("type {};", text.trim())), 0);
    let paused = |text: &str| {
        text.chars().map(|c| format!("press esc;wait 120;press enter;wait 4;{};", key(c))).collect()
    };
    assert_eq!(scored(paused), 0);
}

#[test]
fn screens_match_their_references() {
    let (english, chinese) = (args("test", &[]), args("test", &["--lang", "zh"]));
    assert_screen("typing-test-title-zh", &chinese, "");
    let state = start("test", &[]).1;
    let mut words: Vec<String> = lesson(&state).split(' ').take(18).map(String::from).collect();
    words[12].replace_range(1..2, "x");
    words[14] += "s";
    words[16].pop();
    let stroke = |c: char| format!("wait {};{};", if "rp".contains(c) { 34 } else { 17 }, key(c));
    let script: String = words.join(" ").chars().map(stroke).collect();
    assert_screen("typing-test-playing", &english, &format!("press enter;{script}"));
    let short = args("test", &["--seconds", "15"]);
    assert_screen(
        "typing-test-results",
        &short,
        &format!(
            "press enter;type x;press backspace;{}wait 900",
            lesson(&state)[..44].chars().map(stroke).collect::<String>()
        ),
    );
}
