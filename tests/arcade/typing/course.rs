//! The course.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;

use super::{args, key, lesson, start, typed};
use crate::golden::assert_screen;
use crate::support::{Bot, play, play_at};

/// Ticks for a character at 8 and at 18 words a minute: below and above every stage's goal.
const SLOW: u32 = 90;
const QUICK: u32 = 40;
const NEXT: &str = "wait 120; press enter";

/// The script that types a text with a slip before every so many characters.
fn with_slips(text: &str, every: usize, ticks: u32) -> String {
    let stroke = |(index, c)| {
        let slip = if index % every == every - 1 { "type `;" } else { "" };
        format!("wait {ticks};{slip}{};", key(c))
    };
    text.chars().enumerate().map(stroke).collect()
}

#[test]
fn a_slow_and_careful_beginner_is_led_over_the_whole_keyboard_on_every_layout() {
    for (layout, first) in [("qwerty", "fj"), ("dvorak", "hu"), ("colemak", "nt"), ("azerty", "fj")]
    {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.toml"), format!("layout = '{layout}'")).unwrap();
        let mut bot = Bot::start(&args("course", &[]), Some(home.path()));
        let (mut state, mut seen) = (bot.send("press enter"), BTreeSet::new());
        for number in 1..=36 {
            assert_eq!(state["lesson"], number);
            seen.extend(lesson(&state).chars().filter(|&c| c != ' '));
            assert!(number > 1 || String::from_iter(&seen) == first, "{layout}: {seen:?}");
            // The bot would take a semicolon for the end of a line.
            for c in lesson(&state).chars() {
                writeln!(bot.child.stdin.as_mut().unwrap(), "wait {SLOW}\n{}", key(c)).unwrap();
            }
            assert_eq!(bot.send("wait 1")["stars"], 2);
            state = bot.send(NEXT);
        }
        let mut wanted = ('a'..='z').chain('A'..='Z').chain("0123456789.,?!'\":;-()".chars());
        assert_eq!(wanted.find(|c| !seen.contains(c)), None, "{layout}");
    }
}

#[test]
fn a_quick_but_careless_lesson_earns_no_star_and_comes_again() {
    let (mut bot, state) = start("course", &[]);
    assert_eq!(bot.send(&with_slips(lesson(&state), 5, 10))["stars"], 0);
    let again = bot.send(NEXT);
    assert_eq!(again["lesson"], 1);
    assert_eq!(bot.send(&typed(lesson(&again), QUICK))["stars"], 3);
    assert_eq!(bot.send("wait 120; press r")["lesson"], 1);
}

#[test]
fn the_course_goes_on_the_next_time_where_the_stars_end() {
    let home = tempfile::tempdir().unwrap();
    let mut bot = Bot::start(&args("course", &[]), Some(home.path()));
    let state = bot.send("press enter");
    bot.send(&typed(lesson(&state), QUICK));
    drop(bot);
    assert_eq!(play_at(home.path(), &args("course", &[]), "state")[0]["lesson"], 2);
}

#[test]
fn the_title_or_a_flag_chooses_any_lesson() {
    assert_eq!(play(&args("course", &[]), "press right right; state")[0]["lesson"], 3);
    assert_eq!(play(&["typing", "--lesson", "22"], "state")[0]["lesson"], 22);
}

/// The script of two lessons that earn three stars and one, and the state in the next.
fn two_lessons() -> (String, serde_json::Value) {
    let (mut bot, mut state) = start("course", &[]);
    for every in [999, 18] {
        bot.send(&with_slips(lesson(&state), every, QUICK));
        state = bot.send(NEXT);
    }
    (bot.script.clone(), state)
}

#[test]
fn screens_match_their_references() {
    let (english, chinese) = (args("course", &[]), args("course", &["--lang", "zh"]));
    assert_screen("typing-course-title", &english, "");
    assert_screen("typing-course-first", &english, "press enter");
    let later = ["--lang", "zh", "--lesson", "12"];
    let begun = typed(&lesson(&start("course", &later).1)[..22], QUICK);
    assert_screen(
        "typing-course-playing-zh",
        &args("course", &later),
        &format!("press enter;{begun}"),
    );
    let (script, state) = two_lessons();
    let text = lesson(&state);
    let passed = script.clone() + &typed(text, SLOW);
    assert_screen("typing-course-star-arrives", &english, &format!("{passed}wait 25"));
    assert_screen("typing-course-stars", &english, &format!("{passed}wait 60"));
    assert_screen(
        "typing-course-again-zh",
        &chinese,
        &(script + &with_slips(text, 4, QUICK) + "wait 60"),
    );
}
