//! Players: choosing and renaming them, what is each one's own, and the report on a class.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::compat::copy_of_home;
use crate::shell::{assert_screen_at, fields, to_first_key_of_tetris};
use crate::support::{fangkuai, play_at, scores};

const TO_PLAYERS: &str = "press up up up up enter;";

fn stdout_at(home: &Path, args: &[&str]) -> String {
    let run = fangkuai(args).env("FANGKUAI_HOME", home).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn json_at(home: &Path, args: &[&str]) -> Vec<Value> {
    serde_json::from_str(&stdout_at(home, args)).unwrap()
}

/// A round of the classic Tetris, which scores more with more `drops`.
fn play_round(home: &Path, player: &str, drops: usize) {
    let script =
        format!("press enter;{}wait 90000", "press left left left left space;".repeat(drops));
    play_at(home, &["tetris", "--seed", "1", "--player", player], &script);
}

#[test]
fn the_picker_adds_and_chooses_players_and_the_last_one_is_remembered() {
    let home = tempdir().unwrap();
    let add = |name| format!("press n;type {name};press enter;state;");
    let script = format!(
        "{TO_PLAYERS}{}press enter;{}press enter;press up enter;state",
        add("Ann"),
        add("小明")
    );
    let states = play_at(home.path(), &[], &script);
    assert_eq!(fields(&states, "player"), ["Ann", "小明", "Ann"]);
    assert_eq!(fields(&states, "mode"), ["menu"; 3]);
    assert_eq!(play_at(home.path(), &["--player", "Bob"], "state")[0]["player"], "Bob");
    assert_eq!(play_at(home.path(), &[], "state")[0]["player"], "Ann");
    assert_eq!(
        fields(&json_at(home.path(), &["report", "--json"]), "player"),
        ["Ann", "Bob", "小明"]
    );
}

#[test]
fn a_player_can_be_added_by_the_mouse_alone() {
    let home = tempdir().unwrap();
    let script = "click 520 30;click 500 400;click 44 260;click 330 300;click 30 470;state";
    assert_eq!(play_at(home.path(), &[], script)[0]["player"], "An");
}

#[test]
fn language_and_keys_are_each_players_own_over_the_shared_files() {
    let home = copy_of_home();
    let rebind = format!("press tab;{}press enter;press k", to_first_key_of_tetris());
    play_at(home.path(), &["--player", "Ann"], &format!("press up enter;press down left;{rebind}"));
    let moves_left = |player, key| {
        let script = format!("press enter;state;press {key};state");
        let states = play_at(home.path(), &["tetris", "--seed", "1", "--player", player], &script);
        states[0]["piece"] != states[1]["piece"]
    };
    assert!(moves_left("ann", "k") && !moves_left("Ann", "j"));
    assert!(moves_left("Bob", "j") && !moves_left("Bob", "k"));
    assert_screen_at(
        home.path(),
        "help-zh",
        &["snake", "--seed", "1", "--player", "Ann"],
        "press f1",
    );
    assert_screen_at(home.path(), "help", &["snake", "--seed", "1", "--player", "Bob"], "press f1");
}

#[test]
fn a_new_name_keeps_the_scores_the_saves_and_the_keys_and_takes_nobodys_place() {
    let home = copy_of_home();
    let rename = |to| {
        play_at(
            home.path(),
            &[],
            &format!("{TO_PLAYERS}press r delete;type {to};press enter;state"),
        )
    };
    assert_eq!(rename("player")[0]["player"], "Guest");
    assert_eq!(rename("Zoë")[0]["player"], "Zoë");
    assert_eq!(fields(&scores(home.path()), "player"), ["玩家", "Zoë", "Player"]);
    assert_eq!(play_at(home.path(), &["tetris"], "state")[0]["tick"], 72);
    assert_eq!(
        fields(&json_at(home.path(), &["report", "--json"]), "player"),
        ["Player", "Zoë", "玩家"]
    );
}

#[test]
fn a_folder_named_with_decomposed_accents_is_still_its_players() {
    let home = copy_of_home();
    let players = home.path().join("players");
    fs::rename(players.join("@guest"), players.join("@jose%cc%81")).unwrap();
    for name in ["José", "Jose\u{301}"] {
        assert_eq!(play_at(home.path(), &["tetris", "--player", name], "state")[0]["tick"], 72);
    }
}

#[test]
fn each_players_best_is_shown_although_one_player_fills_the_best_ten() {
    let home = tempdir().unwrap();
    (0..10).for_each(|_| play_round(home.path(), "Ann", 3));
    play_round(home.path(), "Bob", 0);
    assert_eq!(fields(&scores(home.path()), "player"), ["Ann"; 10]);
    let _ = fs::remove_dir_all(home.path().join("replays"));
    let best = json_at(home.path(), &["scores", "--json", "--each-player"]);
    assert_eq!(fields(&best, "player"), ["Ann", "Bob"]);
    let watched = play_at(home.path(), &[], "press up up enter tab down enter;wait 99999;state");
    assert_eq!(watched[0]["score"], best[1]["score"]);
}

#[test]
fn the_report_sums_each_players_time_and_its_csv_keeps_names_as_text() {
    let home = tempdir().unwrap();
    for player in ["=1+1", "小明", "小明", "a,\"b\""] {
        play_round(home.path(), player, 0);
    }
    let ticks = scores(home.path())[0]["tick"].as_f64().unwrap();
    let report = json_at(home.path(), &["report", "--json"]);
    assert_eq!(fields(&report, "player"), ["=1+1", "a,\"b\"", "小明"]);
    assert_eq!(report[2]["minutes"], (2.0 * ticks / 3600.0).round() as u64);
    assert!(report[2]["last_played"].as_str().unwrap().parse::<jiff::Timestamp>().is_ok());

    let csv = stdout_at(home.path(), &["report", "--csv"]);
    let lines: Vec<&str> = csv.split("\r\n").collect();
    let starts = ["\u{feff}player,last_played,minutes", "'=1+1,2", "\"a,\"\"b\"\"\",2", "小明,2"];
    assert!(lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{csv}");
    assert_eq!(stdout_at(home.path(), &["report"]).lines().count(), 4);
}
