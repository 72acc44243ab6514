//! The classic mode: its keys, its screens, and its likeness to the original.

use std::fs;

use serde_json::{Value, json};

use super::player::{Player, board, piece};
use crate::golden::{assert_frame, assert_screen, read_png};
use crate::support::{Bot, fangkuai, play, root};

const ARGS: &[&str] = &["tetris", "--seed", "1"];

fn player() -> Player {
    Player::new(Bot::start(ARGS, None), "press enter")
}

/// Compares the frame that a player sees with `screenshots/NAME.png`.
#[track_caller]
pub fn assert_sees(player: &mut Player, name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let frame = folder.path().join("frame.png");
    player.send(&format!("png {}", frame.display()));
    assert_frame(name, &frame);
}

fn lose() -> String {
    "press enter".to_owned() + &"; press space; wait 29".repeat(20)
}

#[test]
fn the_title_is_borlands_frame_in_every_language() {
    assert_screen("borland-tetris-title", ARGS, "wait 100");
    assert_screen("borland-tetris-title", &["tetris", "--lang", "zh"], "");
}

#[test]
fn a_cleared_row_the_middle_of_a_game_and_level_one() {
    let mut player = player();
    player.clear(1);
    assert_eq!(player.state["score"], 10);
    assert_sees(&mut player, "tetris-classic-cleared-row");
    player.clear(12);
    player.aim();
    player.send("wait 180");
    assert_sees(&mut player, "tetris-classic-mid-game");
    player.send("press space");
    player.clear(30);
    assert_eq!(player.state["level"], 1);
    assert_sees(&mut player, "tetris-classic-level-1");
}

#[test]
fn paused() {
    let script = "press enter; press left left space; press right up space; wait 100; press esc";
    assert_screen("tetris-classic-paused", ARGS, script);
    assert_screen("tetris-classic-paused-zh", &[ARGS, &["--lang", "zh"]].concat(), script);
}

#[test]
fn game_over() {
    assert_screen("tetris-classic-over", ARGS, &lose());
}

#[test]
fn any_key_starts_and_does_nothing_else() {
    let started = |key: &str| play(ARGS, &format!("down {key}; wait 20; state"));
    assert_eq!(started("enter")[0]["phase"], "playing");
    for key in ["space", "left", "up", "down", "r", "shift"] {
        assert_eq!(started(key), started("enter"), "{key}");
    }
}

#[test]
fn the_first_esc_pauses_and_the_second_leaves() {
    let states = play(ARGS, "press a; press esc; wait 100; state; press esc; state");
    assert_eq!(states.len(), 1);
    assert_eq!([&states[0]["phase"], &states[0]["tick"]], [&json!("paused"), &json!(1)]);
}

#[test]
fn r_plays_again_after_the_game_is_over() {
    let states = play(ARGS, &(lose() + "; state; press r; state"));
    assert_eq!(states[0]["phase"], "over");
    assert_eq!(states[1], play(ARGS, "press enter; state")[0]);
}

/// The original's calls for a state: its title, then its numbers, then `fangKuai` for each cell.
fn original_calls(title: &str, state: &Value) -> String {
    let elapsed = state["tick"].as_u64().unwrap() / 60;
    let (minutes, seconds) = (elapsed / 60, elapsed % 60);
    let score = &state["score"];
    let level = &state["level"];
    let mut calls = format!(
        "{title}\nsetcolor 4\nouttextxy 160 66 \"{minutes}\"\nouttextxy 190 66 \"{seconds}\"\n\
         outtextxy 175 96 \"{score}\"\nouttextxy 175 116 \"{level}\"\n\
         setcolor 0\nsetfillstyle 1 15\n"
    );
    let mut cells = piece(state);
    for (row, y) in board(state).iter().zip(0..) {
        cells.extend(row.match_indices('#').map(|(x, _)| (x as i32, y)));
    }
    for (x, y) in cells.into_iter().map(|(x, y)| (10 * x, 10 * y)) {
        calls += &format!("rectangle {x} {y} {} {}\n", x + 9, y + 9);
        calls += &format!("bar {} {} {} {}\n", x + 1, y + 1, x + 8, y + 8);
    }
    calls
}

#[test]
fn every_frame_of_play_is_what_the_originals_calls_draw() {
    let title = fs::read_to_string(root("tests/data/bgi/frames/tetris-title.bgi")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let [calls, theirs, ours] =
        ["calls.bgi", "theirs.png", "ours.png"].map(|name| folder.path().join(name));
    let mut player = player();
    while player.lines() < 32 {
        player.aim();
        let state = player.send(&format!("wait 40; png {}", ours.display()));
        fs::write(&calls, original_calls(&title, state)).unwrap();
        fangkuai(&["draw"]).arg(&calls).arg("-o").arg(&theirs).assert().success();
        assert!(read_png(&ours) == read_png(&theirs), "{state}");
        player.send("press space");
    }
    assert!(player.state["level"] == 1 && player.state["tick"].as_u64() > Some(60 * 60));
}
