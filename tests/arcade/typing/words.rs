//! The falling words.

use super::{args, lowest, start, typed};
use crate::golden::assert_screen;

#[test]
fn holding_space_earns_nothing() {
    let state = start("words", &[]).0.send(&"press space;".repeat(300));
    assert_eq!(state["score"], 0);
    assert_eq!([&state["wpm"], &state["accuracy"]], [0.0, 0.0]);
}

#[test]
fn a_typed_word_scores_its_letters_and_another_comes_at_once() {
    let (mut bot, state) = start("words", &[]);
    let word = lowest(&state["words"], "text");
    // The tick of Enter is the round's first.
    let state = bot.send(&format!("wait {};type {word}", 12 * word.len() - 2));
    assert_eq!(state["score"], word.len());
    assert_eq!([&state["wpm"], &state["accuracy"]], [60.0, 100.0]);
    assert_ne!(lowest(&state["words"], "text"), word);
}

#[test]
fn backspace_lets_go_of_a_word() {
    let (mut bot, state) = start("words", &[]);
    let word = lowest(&state["words"], "text");
    assert_eq!(bot.send(&format!("type {}", &word[..1]))["words"][0]["typed"], 1);
    assert_eq!(bot.send("press backspace")["words"][0]["typed"], 0);
}

#[test]
fn the_third_lost_life_ends_the_round() {
    let (mut bot, _) = start("words", &[]);
    let states = (0..60).map(|_| bot.send("wait 60"));
    let mut seen: Vec<String> = states.map(|s| format!("{} {}", s["lives"], s["phase"])).collect();
    seen.dedup();
    assert_eq!(seen, [r#"3 "playing""#, r#"2 "playing""#, r#"1 "playing""#, r#"0 "over""#]);
}

/// A script that types thirty words, lets the field fill, and begins the lowest word.
fn crowded() -> String {
    let (mut bot, mut state) = start("words", &[]);
    for _ in 0..30 {
        state = bot.send(&typed(&lowest(&state["words"], "text"), 15));
    }
    while state["lives"] == 3 || state["words"][0]["row"] != 12 {
        state = bot.send("wait 20");
    }
    bot.send(&format!("type 1{}", &lowest(&state["words"], "text")[..2]));
    bot.script.clone()
}

#[test]
fn screens_match_their_references() {
    let (english, chinese) = (args("words", &[]), args("words", &["--lang", "zh"]));
    assert_screen("typing-words-title-zh", &chinese, "");
    assert_screen("typing-words-playing", &english, &crowded());
    let word = lowest(&start("words", &[]).1["words"], "text");
    let hit = format!("press enter;wait 300;{}wait 8", typed(&word, 9));
    assert_screen("typing-words-burst", &english, &hit);
    assert_screen("typing-words-over-zh", &chinese, &(crowded() + "wait 9999"));
}
