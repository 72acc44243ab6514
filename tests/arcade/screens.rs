//! Titles, pauses and results: their keys and clicks, and what they remember and hide.

use std::fs;
use std::path::Path;

use fangkuai_arcade::shell::bench_screens;
use fangkuai_catalog::CATALOG;
use fangkuai_kit::{Frame, Key, audit};
use tempfile::tempdir;

use crate::golden::{Pixels, assert_screen, read_png};
use crate::shell::{fields, to_first_key_of_tetris};
use crate::support::{arg, fangkuai, play, play_at, stderr_of};

const SPRINT: &[&str] = &["tetris", "--mode", "sprint", "--seed", "1"];

fn last_frame(home: &Path, args: &[&str], script: &str) -> Pixels {
    let frame = home.join("frame.png");
    play_at(home, args, &format!("{script};png {}", frame.display()));
    read_png(&frame)
}

fn home_with(settings: &str) -> tempfile::TempDir {
    let home = tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    home
}

#[test]
fn flags_win_over_a_saves_setup_when_starting_again() {
    let home = tempdir().unwrap();
    play_at(home.path(), &["gomoku", "--level", "0"], "press enter;wait 9");
    let states = play_at(home.path(), &["gomoku", "--level", "3"], "state;press r;state");
    assert_eq!([&states[0]["level"], &states[1]["level"]], [0, 3]);

    let record = home.path().join("round.replay");
    play_at(home.path(), &SPRINT[..3], "press enter;wait 99");
    let args = [&SPRINT[..3], &["--das", "3", "--record", arg(&record)]].concat();
    play_at(home.path(), &args, "press r;wait 99");
    assert!(fs::read_to_string(&record).unwrap().contains("\"das\":3,"));
}

#[test]
fn a_titles_choices_are_remembered_for_their_player_and_flags_are_not() {
    let home = tempdir().unwrap();
    let level = |args: &[&str], script| {
        let args = [&["tetris", "--mode", "marathon"], args].concat();
        play_at(home.path(), &args, script)[0]["level"].clone()
    };
    assert_eq!(level(&[], "press right right;state"), 3);
    assert_eq!([level(&[], "state"), level(&["--player", "Bob"], "state")], [3, 1]);
    let usual = play_at(home.path(), &["gomoku"], "state").remove(0);
    play_at(home.path(), &["gomoku", "--level", "6"], "press right");
    assert_eq!(play_at(home.path(), &["gomoku"], "state")[0]["level"], usual["level"]);
}

#[test]
fn news_of_a_record_stays_with_its_round() {
    let (home, other) = (tempdir().unwrap(), tempdir().unwrap());
    let round = format!("press enter;press enter;press{};", " space".repeat(99));
    let script = "press esc;press down enter";
    let frames = [(home.path(), &*round), (other.path(), "press enter;")]
        .map(|(home, before)| last_frame(home, &["--seed", "1"], &format!("{before}{script}")));
    assert!(frames[0] == frames[1]);
}

#[test]
fn the_mouse_alone_starts_pauses_and_leaves_the_classic_tetris() {
    let script =
        "click 60 108;state;click 320 240;wait 40;state;click 320 240;state;click 120 275;state";
    let states = play(&["--seed", "1"], script);
    assert_eq!(fields(&states, "phase"), ["title", "playing", "paused", "title"]);
    assert_eq!(states[3]["game"], "menu");
}

#[test]
fn a_double_click_on_the_start_button_places_no_stone() {
    let stones = |script| play(&["gomoku", "--side", "both"], script)[0]["board"].to_string();
    assert_eq!(stones("click 160 428;wait 8;click 160 428;state"), stones("press enter;state"));
    assert_ne!(stones("click 160 428;wait 40;click 160 428;state"), stones("press enter;state"));
}

#[test]
fn one_esc_too_many_asks_before_it_quits() {
    let after_leaving =
        |rest: &str| play(&[], &format!("press enter;press esc;{rest};state")).len();
    assert_eq!(after_leaving("press esc;press esc;press esc;press esc;press esc"), 1);
    assert_eq!(after_leaving("press esc;press enter"), 0);
    assert_eq!(after_leaving("wait 130;press esc"), 0);
}

#[test]
fn a_paused_round_against_the_clock_shows_nothing_of_itself() {
    for mode in [&SPRINT[..3], &["tetris", "--mode", "ultra"], &["typing", "--mode", "trainer"]] {
        for keys in ["esc", "f1"] {
            let [one, other] = ["1", "2"].map(|seed| {
                let args = [mode, &["--seed", seed]].concat();
                last_frame(
                    tempdir().unwrap().path(),
                    &args,
                    &format!("press enter;wait 99;press {keys}"),
                )
            });
            assert!(one == other, "{mode:?}");
        }
    }
    assert_screen("paused", SPRINT, "press enter;wait 99;press esc");
}

#[test]
fn the_results_offer_to_watch_the_round_and_esc_returns_to_them() {
    let states = play(SPRINT, "press enter;wait 90000;state;press v;wait 9;state;press esc;state");
    assert_eq!((&states[1]["tick"], &states[1]["phase"]), (&10.into(), &"playing".into()));
    assert_eq!(states[0], states[2]);
}

#[test]
fn pause_and_restart_can_be_rebound_and_esc_still_pauses() {
    let home = home_with("[keys.arcade]\npause = ['p']\nrestart = ['f3']");
    let script = "press enter;wait 99;press p;state;press p;wait 99;press r;state;press f3;state;wait 99;press esc;state";
    let states = play_at(home.path(), SPRINT, script);
    assert_eq!(fields(&states, "phase"), ["paused", "playing", "title", "paused"]);
}

#[test]
fn an_action_whose_key_is_taken_gets_another_and_a_warning_says_which() {
    let home = home_with("[keys.modern-tetris]\nhold = ['space']");
    let mut command = fangkuai(&["--script", "-"]);
    let warning = stderr_of(command.env("FANGKUAI_HOME", home.path()).write_stdin(""), 0);
    assert!(warning.contains("leaves `drop` no key, so it has `c`"), "{warning}");
    assert_eq!(play_at(home.path(), SPRINT, "press enter;wait 99;press c;state")[0]["pieces"], 1);

    let home = home_with("[keys.modern-tetris]\nhalf-turn = ['r']");
    let states = play_at(home.path(), SPRINT, "press enter;wait 99;press r;state;press a;state");
    assert_eq!(fields(&states, "phase"), ["playing", "title"]);
}

#[test]
fn the_settings_open_from_the_pause_and_a_new_key_works_at_once() {
    let rebind = format!("press f4;state;{}press enter j;press esc;", to_first_key_of_tetris());
    let script = format!("press enter;press esc;{rebind}state;press enter j;state");
    let states = play(&["tetris", "--seed", "1"], &script);
    assert_eq!((&states[0]["mode"], &states[1]["phase"]), (&"settings".into(), &"paused".into()));
    assert_eq!(states[2]["piece"][0][0], states[1]["piece"][0][0].as_i64().unwrap() - 1);
}

#[test]
fn f11_switches_full_screen_unless_it_is_the_players_own_key_in_play() {
    let home = home_with("[keys.tetris]\nleft = ['f11']\n");
    let is_full_screen = || {
        let mut files = fs::read_dir(home.path().join("computers")).into_iter().flatten();
        let is_set = |text: String| text.replace(' ', "").contains("\"full_screen\":1");
        files.any(|file| is_set(fs::read_to_string(file.unwrap().path()).unwrap()))
    };
    let states =
        play_at(home.path(), &["tetris", "--seed", "1"], "press enter;state;press f11;state");
    assert!(states[0]["piece"] != states[1]["piece"] && !is_full_screen());
    play_at(home.path(), &[], "press f11");
    assert!(is_full_screen());
}

#[test]
fn a_setting_shortens_the_countdown_of_a_restart_alone() {
    let script = "press enter;wait 30;state;wait 99;press r;wait 30;state";
    let phases = |settings| fields(&play_at(home_with(settings).path(), SPRINT, script), "phase");
    assert_eq!(phases(""), ["title", "title"]);
    assert_eq!(phases("short_countdown = true"), ["title", "playing"]);
}

#[test]
fn letters_that_are_typed_on_after_the_end_start_nothing() {
    let mut bot = crate::support::Bot::start(&["typing", "--seed", "1"], None);
    bot.send("press enter;wait 4000");
    while bot.send("wait 10")["phase"] != "over" {}
    assert_eq!(bot.send("press a;wait 30;press t r v")["phase"], "over");
    assert_eq!(bot.send("wait 40;press r")["phase"], "playing");
}

#[test]
fn the_chooser_opens_a_file_of_the_modes_folder_and_one_that_was_used_lately() {
    let home = tempdir().unwrap();
    let (own, outside) = (home.path().join("words"), home.path().join("outside.txt"));
    fs::create_dir(&own).unwrap();
    fs::write(own.join("animals.txt"), "zebra\n").unwrap();
    fs::write(own.join("empty.txt"), "\n").unwrap();
    fs::write(&outside, "quince\n").unwrap();
    let args = ["typing", "--mode", "trainer"];
    play_at(home.path(), &[&args[..], &["--words", arg(&outside)]].concat(), "");
    // The first list's table is accepted, and is then in the folder too. An empty list cannot be.
    let script =
        "press o enter enter;state;press o down down enter;state;press esc down enter enter;state";
    let states = play_at(home.path(), &args, script);
    assert!(states[0]["text"].as_str().unwrap().starts_with("zebra"));
    assert_eq!(states[1]["mode"], "review");
    assert!(states[2]["text"].as_str().unwrap().starts_with("quince"));
}

#[test]
fn every_screen_is_readable_and_fit_for_a_finger_in_every_frame_and_language() {
    let (mut samples, mut faults) = (bench_screens::screens(CATALOG).unwrap(), Vec::new());
    assert!(samples.len() > 100);
    for frame in Frame::ALL {
        let mut canvas = frame.canvas();
        for sample in &mut samples {
            sample.shell.set_frame(frame);
            let found = audit::faults_in(|| sample.shell.draw(&mut canvas));
            faults.extend(found.iter().map(|f| format!("{}, {frame:?}: {f}", sample.name)));
            if frame.is_phone() && !sample.shell.has_dialog() {
                let hints = sample.shell.hints();
                assert!(hints.iter().all(|hint| hint.keys != [Key::HELP]), "{}", sample.name);
                let labels = Vec::from_iter(hints.iter().map(|hint| hint.label.en));
                let first: &[&str] = match sample.shell.state()["phase"].as_str() {
                    _ if sample.name.contains(", replay") => &labels[..1],
                    _ if sample.shell.play().is_none() => &[],
                    Some("over") => &["Next round", "Watch"],
                    _ if sample.shell.running_play().is_some() => &["Pause"],
                    Some("paused") => &["Go on"],
                    _ => &["Start"],
                };
                assert!(labels.starts_with(first), "{}: {labels:?}", sample.name);
                assert!(!labels.contains(&"Start again"), "{}", sample.name);
                assert!(!sample.name.contains(", replay") || labels[1] == "Leave");
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_finger_alone_opens_changes_starts_and_leaves_a_mode_on_a_phone() {
    for (frame, [mode, more, start, leave]) in [
        ("upright", ["230 80", "290 372", "160 452", "160 305"]),
        ("sideways", ["60 103", "450 212", "340 292", "120 225"]),
    ] {
        let script = format!(
            "frame {frame};click {mode};wait 40;click {more};state;click {start};wait 99;state;\
             press esc;click {leave};state"
        );
        let states = play(&["--seed", "1"], &script);
        assert_eq!(fields(&states, "mode"), ["marathon", "marathon", "menu"], "{frame}");
        assert_eq!((&states[0]["level"], &states[1]["phase"]), (&2.into(), &"playing".into()));
    }
}

#[test]
fn a_phones_titles_and_pause_look_right() {
    for frame in ["upright", "sideways"] {
        let (name, turn) = (|screen| format!("{frame}-{screen}"), format!("frame {frame}"));
        assert_screen(&name("title"), &["tetris", "--seed", "1", "--player", "Ann"], &turn);
        let club = ["gomoku", "--mode", "club", "--lang", "zh"];
        assert_screen(&name("title-zh"), &club, &turn);
        assert_screen(&name("paused"), SPRINT, &format!("{turn};press enter;wait 99;press esc"));
    }
}

#[test]
fn p_changes_the_player_on_the_originals_title_only_if_the_player_has_a_name() {
    let after_p = |args: &[&str]| play(args, "press p;state").remove(0);
    assert_eq!(after_p(&["tetris"])["phase"], "playing");
    assert_eq!(after_p(&["tetris", "--player", "Ann"])["mode"], "who");
    assert_eq!(play(SPRINT, "click 470 443;state")[0]["mode"], "who");
}

#[test]
fn a_restart_can_be_taken_back_for_half_a_minute() {
    let after = |ticks: u32| {
        let script = format!("press enter;wait 99;press space;press r;wait {ticks};press f3;state");
        play(SPRINT, &script).remove(0)
    };
    assert_eq!((&after(1700)["phase"], &after(1700)["pieces"]), (&"paused".into(), &1.into()));
    assert_eq!(after(1900)["phase"], "playing");
}

#[test]
fn where_enter_is_the_games_own_c_leads_to_the_next_round() {
    let row = "press enter;press down enter;press up right;".repeat(4);
    let script = format!("press enter;{row}press enter;state;press c;state");
    assert_eq!(fields(&play(&["gomoku", "--side", "both"], &script), "phase"), ["over", "playing"]);
}

#[test]
fn a_record_leaves_the_stage_alone_once_its_sparks_have_fallen_or_if_effects_are_off() {
    let lose = format!("press enter;wait 99;press{}", " space".repeat(12));
    let args = ["tetris", "--mode", "marathon", "--seed", "1"];
    let frame = |settings, ticks: u32| {
        let script = format!("{lose};{}wait {ticks}", "press space;".repeat(20));
        last_frame(home_with(settings).path(), &args, &script)
    };
    let stage = |frame: &Pixels| frame[..640 * 460].to_vec();
    for (settings, ticks) in [("", 190), ("effects = false", 10)] {
        let [with_banner, after] = [frame(settings, ticks), frame(settings, 300)];
        assert!(with_banner != after && stage(&with_banner) == stage(&after), "{settings}");
    }
    assert!(stage(&frame("", 10)) != stage(&frame("", 300)));
}
