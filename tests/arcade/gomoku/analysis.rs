//! The analysis board, and the files that it opens and saves.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{BOTH, GAME, at, clicks, stones};
use crate::golden::assert_screen;
use crate::support::{arg, fangkuai, files_in, play, play_at, root, stderr_of, verify};

const ANALYSIS: &[&str] = &["gomoku", "--mode", "analysis", "--seed", "1"];

fn sample(name: &str) -> String {
    root("tests/data/gomoku").join(name).display().to_string()
}

fn exported(home: &Path, extension: &str) -> String {
    let mut files = files_in(&home.join("exports"));
    files.retain(|path| path.extension().is_some_and(|end| end == extension));
    assert_eq!(files.len(), 1, "{extension}");
    files[0].display().to_string()
}

fn board_of(args: &[&str]) -> Value {
    play(&[&["gomoku"], args].concat(), "state")[0]["board"].clone()
}

#[test]
fn every_format_opens_at_the_end_of_its_main_line() {
    let expected = board_of(&["--position", "h8i9j10i8i10"]);
    for name in ["study.sgf", "games.rif", "openings.lib"] {
        let state = &play(&["gomoku", &sample(name)], "state")[0];
        assert_eq!(state["board"], expected, "{name}");
        assert_eq!((&state["mode"], &state["rule"]), (&json!("analysis"), &json!("renju")));
    }
    assert_eq!(
        board_of(&[&sample("games.rif"), "--number", "2"]),
        board_of(&["--position", "h8h9"])
    );
}

#[test]
fn naming_a_side_plays_on_from_the_main_line_against_the_computer() {
    let state =
        &play(&["gomoku", &sample("study.sgf"), "--side", "black"], "press enter;wait 2;state")[0];
    assert_eq!((&state["mode"], stones(state)), (&json!("club"), 6));
}

#[test]
fn a_forfeited_game_opens_up_to_its_last_move() {
    let path = sample("forfeit.psq");
    let moves = fs::read_to_string(&path)
        .unwrap()
        .lines()
        .filter(|line| line.split(',').count() == 3)
        .count();
    // Neither the header nor the forfeit is a stone.
    assert_eq!(stones(&play(&["gomoku", &path], "state")[0]), moves - 2);
}

#[test]
fn keys_and_clicks_reach_the_same_variation() {
    let args = ["gomoku", &sample("study.sgf")];
    let expected = board_of(&["--position", "h8h9h7"]);
    for script in ["press home x j end", "click 478 270;click 570 235;click 562 270"] {
        assert_eq!(
            play(&args, &format!("press enter h;{script};state"))[0]["board"],
            expected,
            "{script}"
        );
    }
}

#[test]
fn what_is_saved_opens_on_the_same_position_in_all_three_formats() {
    let home = tempfile::tempdir().unwrap();
    let script = format!(
        "press enter h;{}press z z;{}press m;press s q p;state",
        clicks(&GAME[..5]),
        clicks(&[(0, 0)])
    );
    let shown = &play_at(home.path(), ANALYSIS, &script)[0];
    for extension in ["sgf", "psq", "txt"] {
        assert_eq!(board_of(&[&exported(home.path(), extension)]), shown["board"], "{extension}");
    }
    let state = &play(&["gomoku", &exported(home.path(), "sgf")], "press enter h;press z;state")[0];
    assert_eq!(state["branches"], 2);
}

#[test]
fn a_study_is_saved_resumed_and_replayed_with_the_engines_move_in_it() {
    let home = tempfile::tempdir().unwrap();
    let replay = home.path().join("study.replay");
    let args = [ANALYSIS, &["--record", arg(&replay)]].concat();
    let script = format!(
        "press enter;press e;{}press 2;{}press e;wait 2;press 1;wait 2;state",
        clicks(&[(7, 7), (8, 8)]),
        clicks(&[(0, 0)])
    );
    let left = &play_at(home.path(), &args, &script)[0];
    assert_eq!((stones(left), at(left, (0, 0))), (4, 'O'));
    assert_eq!(verify(&replay)["board"], left["board"]);
    assert_eq!(play_at(home.path(), &ANALYSIS[..3], "state")[0]["board"], left["board"]);
}

#[test]
fn any_move_of_a_game_goes_to_the_analysis_board_and_on_to_the_computer() {
    let script = format!(
        "press enter;{}press left left;press b;state;press end;state;press home x;press g;wait 2;state",
        clicks(&GAME)
    );
    let states = play(BOTH, &script);
    assert_eq!((&states[0]["mode"], stones(&states[0])), (&json!("analysis"), GAME.len() - 2));
    assert_eq!(states[1]["winner"], "black");
    assert_eq!((&states[2]["mode"], stones(&states[2])), (&json!("classic"), 1));
}

#[test]
fn a_game_that_could_still_rank_opens_its_review_before_the_analysis_board() {
    let states = play(
        &["gomoku", "--level", "0"],
        "press enter;press enter;wait 2;press b;state;press b;state",
    );
    assert_eq!([&states[0]["mode"], &states[1]["mode"]], ["classic", "analysis"]);
}

#[test]
fn a_bad_file_is_named_with_its_place_and_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, cause) in [
        ("a.sgf", &b"(;B[hh]\n;W[hh])"[..], "line 2: W[hh]: the point is already taken"),
        ("a.lib", b"\x78\x00\x78\x40", "offset 2: h8: the point is already taken"),
        (
            "a.xml",
            b"<game>\n<move>h16</move></game>",
            "line 2: move 1 \"h16\": off the 15x15 board",
        ),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        let message = stderr_of(&mut fangkuai(&["gomoku", arg(&path), "--script", "-"]), 2);
        assert_eq!(message, format!("error: {}: {cause}\n", path.display()));
    }
}

/// The engine is switched off, since its opinions are free to change.
#[test]
fn analysis_screens_match_their_references() {
    let study = sample("study.sgf");
    assert_screen("gomoku-analysis", &["gomoku", &study], "press enter h;press home x x");
    let set_up =
        format!("press enter e;{}press 2;{}", clicks(&[(7, 7), (8, 8)]), clicks(&[(6, 6)]));
    assert_screen("gomoku-set-up-zh", &[ANALYSIS, &["--lang", "zh"]].concat(), &set_up);
}
