//! The falling letters.

use super::{args, lowest, start};
use crate::golden::assert_screen;
use crate::support::{Bot, play};

#[test]
fn a_round_left_alone_ends_after_75_seconds() {
    let states = play(&["typing"], "press enter; state; wait 4498; state; wait 1; state");
    assert_eq!(states[0]["letters"].as_array().unwrap().len(), 5);
    assert_eq!([&states[1]["phase"], &states[2]["phase"]], ["playing", "over"]);
    assert_eq!(states[2]["tick"], 75 * 60);
    assert!(states[2]["letters"].as_array().unwrap().iter().all(|letter| letter["row"] == 14));
}

#[test]
fn five_hundred_characters_in_one_burst_all_arrive_in_order() {
    let (mut bot, mut state) = start("classic", &[]);
    let mut burst = String::new();
    for _ in 0..500 {
        let letter = lowest(&state["letters"], "char");
        state = bot.send(&format!("type {letter}"));
        burst += &letter;
    }
    let at_once = start("classic", &[]).0.send(&format!("type {burst}"));
    // Seven levels take 364 hits, and eight take 516.
    assert_eq!([&at_once["score"], &at_once["level"]], [500, 8]);
    assert!(burst.contains('r') && burst.contains('R'), "R must not start again during play");
}

#[test]
fn the_title_chooses_a_later_level() {
    let states = play(&["typing"], "press left right right right left; press enter; state");
    assert_eq!(states[0]["level"], 3);
    assert_eq!(states[0]["letters"].as_array().unwrap().len(), 9);
}

/// A script that plays level 9 until some letters are near the floor, and ends with a hit.
fn crowded() -> String {
    let mut bot = Bot::start(&args("classic", &[]), None);
    let mut state = bot.send(&format!("press{}; press enter", " right".repeat(8)));
    for turn in 0..19 {
        let letter = lowest(&state["letters"], "char");
        let slip = if turn == 3 { "1" } else { "" };
        state = bot.send(&format!("wait 100; type {slip}{letter}"));
    }
    bot.script.clone()
}

#[test]
fn screens_match_their_references() {
    let (english, chinese) = (args("classic", &[]), args("classic", &["--lang", "zh"]));
    assert_screen("typing-classic-title", &english, "");
    assert_screen("typing-classic-playing", &english, &crowded());
    assert_screen("typing-classic-burst", &english, &(crowded() + "wait 7"));
    let full = format!("press{}; press enter; wait 200", " right".repeat(13));
    assert_screen("typing-classic-miss", &english, &format!("{full}; type 1"));
    assert_screen("typing-classic-caps-lock-zh", &chinese, "press enter; wait 900; type AAAA");
    assert_screen("typing-classic-input-method", &english, "press enter; wait 900; type 你好世界");
    assert_screen("typing-classic-over", &english, &(crowded() + "wait 999"));
}
