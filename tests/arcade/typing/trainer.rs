//! The trainer.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{args, key, lesson, start, typed};
use crate::golden::{assert_frame, assert_screen};
use crate::support::{Bot, play, play_at, scores};

/// Ticks for a character at 36 and at 34.3 words a minute: at and under a target of 36.
const QUICK: u32 = 20;
const SLOW: u32 = 21;

/// A bot in the first lesson of a player who has these settings.
fn with_settings(settings: &str) -> (TempDir, Bot, Value) {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    let mut bot = Bot::start(&args("trainer", &[]), Some(home.path()));
    let state = bot.send("press enter");
    (home, bot, state)
}

#[test]
fn a_first_clean_lesson_opens_a_letter_for_the_next() {
    let (mut bot, state) = start("trainer", &[]);
    assert_eq!(state["unlocked"], "etaoin");
    let over = bot.send(&typed(lesson(&state), QUICK));
    assert_eq!([&over["phase"], &over["unlocked"]], ["over", "etaoins"]);
    assert_eq!((&over["score"], &over["accuracy"]), (&json!(36), &json!(100.0)));
    let next = bot.send("wait 120; press r");
    assert_eq!([&next["unlocked"], &next["focus"]], ["etaoins", "s"]);
    assert!(lesson(&next).contains('s'));
}

#[test]
fn a_lesson_just_under_a_target_that_is_set_opens_nothing() {
    let (_home, mut bot, state) = with_settings("target_wpm = 36");
    let over = bot.send(&typed(lesson(&state), SLOW));
    assert_eq!([&over["phase"], &over["unlocked"]], ["over", "etaoin"]);
}

#[test]
fn without_a_target_every_steady_lesson_opens_a_letter_at_12_and_at_120_words_a_minute() {
    // The first release wrote 35 into everybody's settings, so that value counts as not set.
    for (settings, ticks, target) in [("", 60, 9), ("target_wpm = 35", 60, 9), ("", 6, 91)] {
        let (_home, mut bot, mut state) = with_settings(settings);
        for _ in 0..3 {
            bot.send(&typed(lesson(&state), ticks));
            state = bot.send("wait 120; press enter");
        }
        assert_eq!(
            (&state["unlocked"], &state["target_wpm"]),
            (&json!("etaoinshr"), &json!(target))
        );
    }
}

#[test]
fn a_pause_before_each_key_gives_no_record_and_no_letter_and_a_single_pause_does_no_harm() {
    const PAUSE: &str = "press esc; wait 120; press enter; wait 1;";
    let (home, mut bot, state) = with_settings("");
    let script: String = lesson(&state).chars().map(|c| format!("{PAUSE}{};", key(c))).collect();
    let over = bot.send(&script);
    assert_eq!([&over["phase"], &over["unlocked"]], ["over", "etaoin"]);
    assert!(scores(home.path()).is_empty());
    let next = bot.send("wait 120; press enter");
    let (before, after) = lesson(&next).split_at(9);
    assert_eq!(
        bot.send(&(typed(before, QUICK) + PAUSE + &typed(after, QUICK)))["unlocked"],
        "etaoins"
    );
}

#[test]
fn a_quick_but_careless_lesson_opens_nothing() {
    let (mut bot, state) = start("trainer", &[]);
    let over = bot.send(&format!("type 1;type 1;type 1;type 1;{}", typed(lesson(&state), 10)));
    assert_eq!([&over["phase"], &over["unlocked"]], ["over", "etaoin"]);
}

#[test]
fn an_odd_first_character_gives_zero_accuracy_and_speed() {
    let folder = tempfile::tempdir().unwrap();
    let frame = folder.path().join("a.png");
    let state = start("trainer", &[]).0.send(&format!("type `; png {}", frame.display()));
    assert_eq!([&state["wpm"], &state["accuracy"]], [0.0, 0.0]);
}

#[test]
fn a_whole_lesson_in_one_instant_sets_no_record_and_opens_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut bot = Bot::start(&args("trainer", &[]), Some(home.path()));
    let state = bot.send("press enter");
    let over = bot.send(&format!("type {}", lesson(&state)));
    assert_eq!([&over["phase"], &over["unlocked"]], ["over", "etaoin"]);
    assert_eq!([&over["wpm"], &over["accuracy"]], [0.0, 100.0]);
    drop(bot);
    assert!(scores(home.path()).is_empty());
}

#[test]
fn wrong_keys_before_the_right_one_do_not_make_a_letter_look_fast() {
    let (_home, mut bot, state) = with_settings("target_wpm = 36");
    let script = lesson(&state).chars().map(|c| format!("wait 60;type 1111;wait 5;{};", key(c)));
    assert_eq!(bot.send(&script.collect::<String>())["unlocked"], "etaoin");
    // Had those tenths of a second counted as best times, an accurate lesson would now do.
    let next = bot.send("wait 120; press r");
    let over = bot.send(&typed(lesson(&next), SLOW));
    assert_eq!([&over["phase"], &over["unlocked"]], ["over", "etaoin"]);
}

#[test]
fn the_title_chooses_the_focus_letter() {
    let states = play(&args("trainer", &[]), "press right right right right; press enter; state");
    assert_eq!(states[0]["focus"], "o");
    assert!(lesson(&states[0]).split(' ').filter(|word| word.contains('o')).count() >= 10);
}

#[test]
fn progress_and_score_are_there_the_next_time() {
    let home = tempfile::tempdir().unwrap();
    let mut bot = Bot::start(&args("trainer", &[]), Some(home.path()));
    let state = bot.send("press enter");
    bot.send(&typed(lesson(&state), QUICK));
    drop(bot);
    let states = play_at(home.path(), &["typing", "--mode", "trainer"], "press enter; state");
    assert_eq!(states[0]["unlocked"], "etaoins");
    assert_eq!(scores(home.path())[0]["score"], 36);
}

#[test]
fn the_target_speed_is_a_setting_and_raising_it_closes_no_letter() {
    let home = tempfile::tempdir().unwrap();
    let unlocked = [10, 200].map(|target| {
        fs::write(home.path().join("settings.toml"), format!("target_wpm = {target}")).unwrap();
        let mut bot = Bot::start(&args("trainer", &[]), Some(home.path()));
        let state = bot.send("press enter");
        bot.send(&typed(lesson(&state), 72))["unlocked"].clone()
    });
    assert_eq!(unlocked, ["etaoins"; 2]);
}

#[test]
fn a_long_break_does_not_reset_the_lesson() {
    let (mut bot, state) = start("trainer", &[]);
    let later = bot.send(&(typed(&lesson(&state)[..9], QUICK) + "wait 36000"));
    assert_eq!((&later["text"], &later["typed"]), (&state["text"], &json!(9)));
}

#[test]
fn the_keyboard_follows_the_layout_setting() {
    let home = tempfile::tempdir().unwrap();
    let frame = home.path().join("frame.png");
    for layout in ["dvorak", "colemak", "azerty"] {
        fs::write(home.path().join("settings.toml"), format!("layout = '{layout}'")).unwrap();
        let script = format!("press enter; png {}", frame.display());
        play_at(home.path(), &args("trainer", &[]), &script);
        assert_frame(&format!("typing-trainer-{layout}"), &frame);
    }
}

/// The script of some lessons by a learner who gets quicker, is slow with the latest letters and
/// slips now and then, and the state in the lesson after them.
fn course(lessons: u32) -> (String, Value) {
    let (mut bot, mut state) = start("trainer", &[]);
    for number in 0..lessons {
        bot.send(&learner(&state, number));
        state = bot.send("wait 120; press r");
    }
    (bot.script.clone(), state)
}

fn learner(state: &Value, number: u32) -> String {
    let stroke = |(index, c): (u32, char)| {
        let hesitation = "dlcum".find(c).map_or(0, |rank| 7 + 10 * rank as u32);
        let slip = if index % (20 + number * 7 % 30) == 9 { "type 1;" } else { "" };
        format!("wait {};{slip}{};", 19 - number * 2 / 3 + hesitation, key(c))
    };
    (0..).zip(lesson(state).chars()).map(stroke).collect()
}

#[test]
fn screens_match_their_references() {
    let (english, chinese) = (args("trainer", &[]), args("trainer", &["--lang", "zh"]));
    assert_screen("typing-trainer-title", &english, "");
    let (script, state) = course(11);
    let text = lesson(&state);
    let begun = format!("{script}{}type 1;{}", typed(&text[..9], 16), typed(&text[9..36], 16));
    assert_screen("typing-trainer-playing", &english, &begun);
    let hesitant = learner(&state, 11).replace("type h", "wait 11;type h");
    let hesitant = hesitant.replace("type r", "wait 18;type r");
    assert_screen("typing-trainer-results", &english, &(script + &hesitant + "wait 60"));
    let (script, state) = course(0);
    assert_screen(
        "typing-trainer-opened-zh",
        &chinese,
        &(script + &typed(lesson(&state), QUICK) + "wait 60"),
    );
}
