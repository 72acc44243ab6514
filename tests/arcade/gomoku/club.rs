//! Exactly five, renju, Swap2 and the clock.

use std::fs;

use serde_json::{Value, json};

use super::{BOTH, Point, at, clicks, stones, with_idle_white};
use crate::golden::assert_screen;
use crate::support::{Bot, arg, fangkuai, play, play_at, root, stderr_of, verify};

/// Black, to move, would make two threes on h8.
const TWO_THREES: &str = "f8a1g8a3h10a5h9a7";

fn both(flags: &str) -> Vec<&str> {
    BOTH.iter().copied().chain(flags.split(' ')).collect()
}

fn point(name: &str) -> Point {
    (i32::from(name.as_bytes()[0] - b'a'), 15 - name[1..].parse::<i32>().unwrap())
}

#[test]
fn the_title_lists_the_forbidden_points_of_every_reference_position() {
    let text =
        fs::read_to_string(root("crates/gomoku-engine/tests/engine/data/forbidden.txt")).unwrap();
    assert_eq!(text.lines().count(), 300);
    for (moves, names) in text.lines().map(|line| line.split_once(' ').unwrap()) {
        let mut points = Vec::from_iter(names.split(',').filter(|&name| name != "-").map(point));
        points.sort_by_key(|&(x, y)| (y, x));
        let state = &play(&["gomoku", "--rule", "renju", "--position", moves], "state")[0];
        assert_eq!(
            (&state["phase"], &state["forbidden"]),
            (&json!("title"), &json!(points)),
            "{moves}"
        );
    }
}

#[test]
fn a_forbidden_point_takes_no_black_stone_by_click_or_by_key() {
    let script = format!("press enter;{}press enter;state", clicks(&[(7, 7)]));
    for (rule, stone) in [("renju", '.'), ("standard", 'X')] {
        let state = &play(&both(&format!("--rule {rule} --position {TWO_THREES}")), &script)[0];
        assert_eq!((at(state, (7, 7)), &state["mode"]), (stone, &json!("club")));
    }
}

#[test]
fn six_in_a_row_do_not_win_under_exactly_five() {
    let six = clicks(&with_idle_white(&[0, 1, 2, 4, 5, 3].map(|x| (x, 7))));
    let state = &play(&both("--rule standard"), &format!("press enter;{six}state"))[0];
    assert_eq!((stones(state), &state["winner"]), (11, &Value::Null));
}

#[test]
fn the_title_changes_the_rule_and_the_classic_state_has_no_new_fields() {
    let states = play(&["gomoku"], "state;press down down left;state;press right;state");
    assert_eq!((&states[1]["mode"], &states[1]["forbidden"]), (&json!("club"), &json!([])));
    assert_eq!((states[0].get("rule"), &states[2]), (None, &states[0]));
}

#[test]
fn no_level_and_no_hint_plays_a_forbidden_point() {
    for level in 0..=6 {
        let level = level.to_string();
        let args = [
            "gomoku",
            "--rule",
            "renju",
            "--side",
            "white",
            "--level",
            &level,
            "--position",
            TWO_THREES,
        ];
        let state = &play(&args, "press enter;wait 2;state")[0];
        assert_eq!((stones(state), at(state, (7, 7))), (9, '.'), "level {level}");
    }
    let flags = format!("--rule renju --position {TWO_THREES}");
    assert_eq!(stones(&play(&both(&flags), "press enter;press h;wait 1;press enter;state")[0]), 9);
}

#[test]
fn a_record_that_ends_on_a_forbidden_point_is_lost_by_black() {
    let state = &play(&both(&format!("--rule renju --position {TWO_THREES}h8")), "state")[0];
    assert_eq!((&state["phase"], &state["winner"]), (&json!("over"), &json!("white")));
}

#[test]
fn the_computer_opens_swap2_and_chooses_after_two_more_stones() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("game.replay");
    let args = [
        "gomoku",
        "--opening",
        "swap2",
        "--side",
        "white",
        "--level",
        "1",
        "--record",
        arg(&replay),
    ];
    let mut bot = Bot::start(&args, None);
    let offered = bot.send("press enter;wait 2");
    assert_eq!((stones(&offered), &offered["swap2"]["task"]), (3, &json!("choose")));
    let free = (0..15).map(|x| (x, 0)).filter(|&point| at(&offered, point) == '.');
    let state = bot.send(&format!("click 540 255;{}wait 3", clicks(&Vec::from_iter(free.take(2)))));
    assert_eq!((&state["swap2"]["task"], &state["swap2"]["player"]), (&json!("move"), &json!(1)));
    assert_eq!(state["swap2"]["colours"][1], state["turn"]);
    drop(bot);
    assert_eq!(verify(&replay)["board"], state["board"]);
}

#[test]
fn the_computer_takes_black_when_the_opening_favours_it() {
    let opening = clicks(&[(7, 7), (0, 0), (8, 7)]);
    let state = &play(
        &["gomoku", "--opening", "swap2", "--level", "5"],
        &format!("press enter;{opening}wait 3;state"),
    )[0];
    assert_eq!((&state["swap2"]["colours"], stones(state)), (&json!(["white", "black"]), 3));
}

#[test]
fn a_game_on_the_clock_is_saved_resumed_and_lost_on_time() {
    let (home, args) = (tempfile::tempdir().unwrap(), both("--rule renju --clock 1+0"));
    let left = &play_at(home.path(), &args, "press enter;press enter;wait 3000;press esc;state")[0];
    let states =
        play_at(home.path(), &["gomoku", "--rule", "renju"], "state;press enter;wait 600;state");
    assert_eq!((&states[0]["phase"], &states[0]["clocks"]), (&json!("paused"), &left["clocks"]));
    assert_eq!((&states[1]["winner"], &states[1]["clocks"][1]), (&json!("black"), &json!(0)));
}

#[test]
fn wrong_club_flags_are_usage_errors_and_a_wrong_position_names_its_move() {
    for flags in ["--rule caro", "--opening pro", "--clock 0", "--clock 5+x", "--encoding klingon"]
    {
        fangkuai(&["gomoku"]).args(flags.split(' ')).assert().code(1);
    }
    let message = stderr_of(&mut fangkuai(&["gomoku", "--position", "h8h8", "--script", "-"]), 2);
    assert_eq!(message, "error: --position: move 2 (h8): the point is already taken\n");
}

#[test]
fn club_screens_match_their_references() {
    let refused = format!("press enter;{}", clicks(&[(7, 7)]));
    let renju = format!("--rule renju --clock 5+3 --position {TWO_THREES}");
    assert_screen("gomoku-forbidden", &both(&renju), &refused);
    assert_screen(
        "gomoku-paused-zh",
        &both(&format!("{renju} --lang zh")),
        "press enter;press esc",
    );
    assert_screen("gomoku-swap2", &both("--opening swap2 --position h8i9j7"), "press enter");
    assert_screen("gomoku-club-title-zh", &both("--rule renju --opening swap2 --lang zh"), "");
}
