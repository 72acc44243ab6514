//! Spelling rounds, played over several days.

use fangkuai_kit::{Action, ArcadeGame, Frame, Lang, Prefs, audit};
use serde_json::{Value, json};

use super::MODE;
use crate::controls::{CHECK, ERASE};
use crate::frame_tests::picture;

type Round = Box<dyn ArcadeGame>;

fn open(words: &Value, prompt: &str, day: u32, progress: &Value) -> Round {
    let mut stored = (MODE.setup)(None).unwrap().to_json();
    stored["prompt"] = prompt.into();
    if !words.is_null() {
        stored["words"] = words.clone();
    }
    let mut setup = (MODE.setup)(Some(stored)).unwrap();
    setup.take_day(day);
    setup.prepare(&Prefs::default(), progress).unwrap();
    setup.open(1).unwrap()
}

fn one_word(word: &str, meaning: &str, prompt: &str) -> Round {
    open(&json!({"vocabulary": [[word, meaning]]}), prompt, 0, &Value::Null)
}

/// Types a key every 12 ticks. `/` is Enter and `<` is Backspace.
fn press(round: &mut Round, keys: &str) -> Value {
    for key in keys.chars() {
        let actions = match key {
            '/' => vec![Action::Press(CHECK), Action::Release(CHECK)],
            '<' => vec![Action::Press(ERASE), Action::Release(ERASE)],
            _ => vec![Action::Char(key)],
        };
        (0..11).for_each(|_| round.tick(&[], &mut Vec::new()));
        round.tick(&actions, &mut Vec::new());
    }
    round.state()
}

/// Plays a round in which `miss` is wrong at its first try, and returns its words in their order.
fn play(words: &Value, day: u32, miss: &str, progress: &mut Value) -> Vec<String> {
    let mut round = open(words, "look", day, progress);
    let mut seen: Vec<String> = Vec::new();
    while let Some(word) = round.state()["text"].as_str().map(String::from) {
        if !seen.contains(&word) {
            press(&mut round, if word == miss { "x/" } else { "" });
            seen.push(word.clone());
        }
        press(&mut round, &format!("{word}/"));
    }
    *progress = round.progress(progress).unwrap().unwrap();
    seen
}

#[test]
fn a_missed_word_is_compared_written_again_and_asked_once_more() {
    let mut round = one_word("friend", "", "look");
    assert_eq!(round.state()["text"], "friend");
    assert_eq!(press(&mut round, "/")["text"], Value::Null);
    assert_eq!(press(&mut round, "/")["text"], "friend");
    let state = press(&mut round, "frend/");
    assert_eq!([&state["step"], &state["input"], &state["text"]], ["compare", "frend", "friend"]);
    assert_eq!(press(&mut round, "f")["text"], Value::Null);
    assert_eq!(press(&mut round, "riend/")["step"], "look");
    let state = press(&mut round, " frix<end /");
    assert_eq!((round.status().over, round.status().score), (true, 0));
    assert_eq!(state["missed"], json!(["friend"]));
    // 17 right keys and 2 slips. 14 characters in 20 gaps of a fifth of a second.
    assert_eq!([&state["accuracy"], &state["wpm"]], [89.47, 42.0]);
    let progress = round.progress(&Value::Null).unwrap().unwrap();
    assert_eq!([&progress["keys"]["i"]["slips"], &progress["keys"]["e"]["slips"]], [333, 0]);
}

#[test]
fn a_round_ends_even_if_every_attempt_is_wrong() {
    let mut round = one_word("cat", "a pet", "meaning");
    assert_eq!(press(&mut round, "//")["step"], "write", "a double Enter gives nothing up");
    assert_eq!(press(&mut round, "/")["step"], "compare");
    assert_eq!(press(&mut round, "x/x//")["text"], Value::Null);
    press(&mut round, "x/x/x//");
    assert!(round.status().over);
}

#[test]
fn a_covered_word_shows_in_no_picture_state_or_sound() {
    for (prompt, keys) in [("look", "/"), ("look", "ca"), ("meaning", ""), ("meaning", "cat<猫")] {
        let [cat, other] = ["cat", "elephant"].map(|word| {
            let mut round = one_word(word, &format!("The {word} sleeps"), prompt);
            let state = press(&mut round, keys);
            let pictures = Frame::ALL.map(|f| picture(round.as_ref(), f, Lang::En, 0));
            let mut sounds = Vec::new();
            round.tick(&[Action::Char('t')], &mut sounds);
            (state, pictures.map(|canvas| canvas.pixels().to_vec()), sounds, round.pad())
        });
        assert!(cat == other, "{prompt} {keys}");
    }
}

#[test]
fn a_missed_word_comes_again_after_ever_longer_gaps_and_a_miss_starts_them_anew() {
    let own = json!({"own": ["gnat"]});
    for (missed_again_on, expected) in
        [(0, &[101, 104, 111, 125][..]), (104, &[101, 104, 105, 108])]
    {
        let mut progress = Value::Null;
        play(&own, 100, "gnat", &mut progress);
        play(&own, 100, "", &mut progress);
        let has_it = |&day: &u32| {
            let miss = if day == missed_again_on { "gnat" } else { "" };
            play(&Value::Null, day, miss, &mut progress)[0] == "gnat"
        };
        let last = if missed_again_on == 0 { 145 } else { 110 };
        assert_eq!(Vec::from_iter((100..last).filter(has_it)), expected);
    }
}

#[test]
fn a_long_list_is_gone_through_in_parts_with_its_own_missed_words_only() {
    let all: Vec<String> = (10..55).map(|number| format!("w{number}")).collect();
    let (words, mut progress) = (json!({"own": all}), Value::Null);
    play(&json!({"own": ["other"]}), 1, "other", &mut progress);
    let mut seen = [(); 3].map(|()| play(&words, 1, "w30", &mut progress)).concat();
    seen.sort();
    assert_eq!(seen, all);
    let next_day = play(&words, 2, "", &mut progress);
    assert_eq!((next_day[0].as_str(), next_day.len()), ("w30", 21));
}

#[test]
fn a_word_that_was_missed_under_a_wrong_clock_still_comes_again() {
    let mut progress = Value::Null;
    play(&json!({"own": ["gnat"]}), 90_000, "gnat", &mut progress);
    assert_eq!(play(&Value::Null, 20_000, "", &mut progress)[0], "gnat");
}

#[test]
fn pinyin_may_be_written_with_spaces_and_characters_that_sound_alike_are_kept_apart() {
    let words = json!({"pinyin": [["lvse", "绿色"], ["lvse", "滤色"]]});
    let mut round = open(&words, "meaning", 0, &Value::Null);
    let missed = round.state()["meaning"].as_str().unwrap().to_owned();
    let state = press(&mut round, "luse/lv se/Lü'se/lvse/");
    assert_eq!(state["missed"], json!([format!("{missed} lvse")]));
}

#[test]
fn a_damaged_setup_is_refused() {
    let missed = |word, right| {
        let missed = json!([{"word": word, "due": 0, "right": right}]);
        json!({"lessons": 0, "history": [], "places": [], "missed": missed})
    };
    let cases = [("edition", json!(0)), ("progress", missed("", 0)), ("progress", missed("a", 9))];
    for (field, value) in cases {
        let mut setup = (MODE.setup)(None).unwrap().to_json();
        setup[field] = value;
        assert!((MODE.setup)(Some(setup)).unwrap().open(1).is_err(), "{field}");
    }
}

#[test]
fn every_step_is_drawn_well_with_the_longest_word() {
    let mut round = one_word("a phrase of the longest kind", &"a long meaning ".repeat(13), "look");
    for keys in ["", "/", &"Wx".repeat(20), "/", "x/x/", "猫"] {
        press(&mut round, keys);
        for (frame, lang) in Frame::ALL.into_iter().flat_map(|f| [(f, Lang::En), (f, Lang::Zh)]) {
            let faults = audit::faults_in(|| drop(picture(round.as_ref(), frame, lang, 0)));
            assert_eq!(faults, [""; 0], "{keys} {frame:?}");
        }
    }
}
