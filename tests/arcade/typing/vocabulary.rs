//! Lists with meanings, which make a vocabulary drill.

use std::fs;

use serde_json::Value;

use super::lists::list;
use super::{args, lesson, start, typed};
use crate::golden::assert_screen;
use crate::support::Bot;

const PETS: &str = "cat [kæt] n. 猫\nguinea pig n. 豚鼠，天竺鼠\ndog [dɒɡ] n. 狗\nrabbit n. 兔子";

/// Two hundred words, each of which means its own number.
fn numbered() -> String {
    (100..300).map(|number| format!("w{number}\t第{number}个\n")).collect()
}

#[test]
fn the_meaning_follows_the_word_that_is_typed_in_every_mode_that_takes_a_list() {
    let (_folder, path) = list(numbered());
    let meaning_of = |word: &str| format!("第{}个", &word[1..4]);
    for mode in ["trainer", "test"] {
        let (mut bot, state) = start(mode, &["--words", &path]);
        let text = lesson(&state);
        assert_eq!(state["meaning"], meaning_of(text));
        assert_eq!(bot.send(&typed(&text[..6], 10))["meaning"], meaning_of(&text[5..]));
    }
    let word = &start("words", &["--words", &path]).1["words"][0];
    assert_eq!(word["meaning"], meaning_of(word["text"].as_str().unwrap()));
}

#[test]
fn a_missed_word_comes_again_in_its_lesson_and_in_the_next_until_it_is_typed_cleanly() {
    let (home, path) = list(numbered());
    let mut bot = Bot::start(&args("trainer", &["--words", &path]), Some(home.path()));
    let first = bot.send("press enter");
    let missed = &lesson(&first)[..4];
    let longer = bot.send("type !;type !");
    assert_eq!(lesson(&longer), format!("{} {missed}", lesson(&first)));
    let mut play_on = |state: &Value| {
        assert_eq!(bot.send(&typed(lesson(state), 10))["phase"], "over");
        bot.send("wait 120; press enter")
    };
    let second = play_on(&longer);
    assert!(lesson(&second).starts_with(missed));
    assert!(!lesson(&play_on(&second)).starts_with(missed));
}

#[test]
fn a_lesson_ends_even_if_every_word_is_missed_every_time() {
    let (_folder, path) = list(PETS);
    let (mut bot, mut state) = start("trainer", &["--words", &path]);
    let length = lesson(&state).len();
    while let Some(c) = lesson(&state).chars().nth(state["typed"].as_u64().unwrap() as usize) {
        state = bot.send(&format!("type !;{}", typed(&c.to_string(), 10)));
    }
    assert_eq!((state["phase"].as_str(), lesson(&state).len()), (Some("over"), 3 * length + 2));
}

#[test]
fn screens_match_their_references() {
    let (folder, path) = list(PETS);
    let trainer = args("trainer", &["--words", &path]);
    let text = lesson(&start("trainer", &["--words", &path]).1).to_owned();
    let begun = format!("press enter;{}type !;{}", typed(&text[..1], 30), typed(&text[1..20], 30));
    assert_screen("typing-vocabulary", &trainer, &begun);
    let falling = args("words", &["--words", &path, "--lang", "zh"]);
    assert_screen("typing-vocabulary-words-zh", &falling, "press enter; wait 700");
    let table = folder.path().join("Tiere.csv");
    fs::write(&table, "Tiere\nHund,dog\nKatze,cat\nBär,bear\nMaus,mouse\nКот,tomcat\nLöwe,lion")
        .unwrap();
    for (name, lang) in [("typing-list-title", "en"), ("typing-list-title-zh", "zh")] {
        assert_screen(
            name,
            &args("trainer", &["--words", table.to_str().unwrap(), "--lang", lang]),
            "",
        );
    }
}
