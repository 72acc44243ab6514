//! Chinese words, typed by their pinyin.

use super::lists::list;
use super::{args, lesson, start, typed};
use crate::golden::assert_screen;
use crate::support::verify;

#[test]
fn every_mode_that_takes_a_list_shows_the_characters_and_wants_their_pinyin() {
    let (_folder, path) = list("绿色");
    for mode in ["trainer", "test", "spelling", "race"] {
        let state = crate::support::play(&args(mode, &["--words", &path]), "state").remove(0);
        assert!(lesson(&state).starts_with("lvse"), "{mode}");
        assert_eq!(state["meaning"], "绿色", "{mode}");
    }
    let word = &start("words", &["--words", &path]).1["words"][0];
    assert_eq!([&word["text"], &word["meaning"]], ["lvse", "绿色"]);
}

#[test]
fn a_replay_holds_its_readings() {
    let (folder, path) = list("行 háng");
    let replay = folder.path().join("a.replay");
    let (mut bot, _) = start("spelling", &["--words", &path, "--record", replay.to_str().unwrap()]);
    bot.send(&(typed("hang", 20) + "press enter"));
    drop(bot);
    assert_eq!(verify(&replay)["score"], 100);
    assert!(std::fs::read_to_string(replay).unwrap().contains(r#"{"pinyin":[["hang","行"]]}"#));
}

#[test]
fn screens_match_their_references() {
    let (_folder, path) = list("银行 长大 音乐 绿色 女儿");
    let race = args("race", &["--words", &path, "--lang", "zh"]);
    assert_screen("typing-pinyin-race-zh", &race, "press enter;wait 400");
}
