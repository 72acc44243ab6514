//! No single key throws work away, and no file is misread.

use std::fs;

use serde_json::Value;

use crate::computer::Computer;
use crate::support::{arg, files_in, play, play_at, scores};

const ANALYSIS: &[&str] = &["gomoku", "--mode", "analysis"];

fn paused(state: &Value) -> Value {
    let mut state = state.clone();
    state["phase"] = "paused".into();
    state
}

#[test]
fn the_options_keep_the_round() {
    let script = "press enter;wait 200;press space;state;press esc;press t;state;press f3;state";
    let states = play(&["tetris", "--mode", "marathon"], script);
    assert_eq!((&states[1]["phase"], &states[2]), (&"title".into(), &paused(&states[0])));
}

#[test]
fn starting_again_can_be_taken_back_and_the_round_is_then_one_round() {
    let home = Computer::new();
    let script = "press enter;wait 200;press space;state;press r;wait 30;press f3;state";
    let states = play_at(home.path(), &["tetris", "--mode", "marathon"], script);
    assert_eq!(states[1], paused(&states[0]));
    assert_eq!(play_at(home.path(), &["tetris", "--mode", "marathon"], "state")[0], states[1]);
    assert!(files_in(&home.path().join("replays")).is_empty());
}

#[test]
fn boards_are_listed_reopened_and_removed() {
    let home = Computer::new();
    let script = "press enter;press space;state;press esc r;press left space;state";
    let boards = play_at(home.path(), ANALYSIS, script);
    assert_ne!(boards[0]["board"], boards[1]["board"]);
    let listed = "press t;press f3;state";
    let states = play_at(home.path(), ANALYSIS, &format!("{listed};press down enter;state"));
    assert_eq!(
        (&states[0]["mode"], &states[1]["board"]),
        (&"unfinished".into(), &boards[0]["board"])
    );
    play_at(home.path(), ANALYSIS, &format!("{listed};press x"));
    assert_eq!(files_in(&home.path().join("players/@player/saves")).len(), 1);
}

#[test]
fn a_file_that_is_opened_again_is_the_same_document() {
    let home = Computer::new();
    let file = home.path().join("game.sgf");
    fs::write(&file, "(;GM[4]SZ[15];B[hh](;W[ii])(;W[hi]))").unwrap();
    let first =
        play_at(home.path(), &["gomoku", arg(&file)], "press enter;press left left space;state");
    for _ in 0..3 {
        let again = play_at(home.path(), &["gomoku", arg(&file)], "press enter;wait 5;state");
        assert_eq!(again[0]["board"], first[0]["board"]);
    }
    assert_eq!(files_in(&home.path().join("players/@player/saves")).len(), 1);
}

#[test]
fn a_large_file_that_was_accepted_can_be_resumed() {
    let home = Computer::new();
    let file = home.path().join("long.sgf");
    let comment = "one, two, [three\\], {four} ".repeat(300_000);
    fs::write(&file, format!("(;GM[4]SZ[15];B[hh]C[{comment}];W[ii])")).unwrap();
    let left =
        play_at(home.path(), &["gomoku", arg(&file)], "press enter;press left left space;state");
    assert_eq!(play_at(home.path(), ANALYSIS, "state")[0], paused(&left[0]));
}

#[test]
fn a_files_encoding_is_picked_on_screen() {
    let home = Computer::new();
    fs::create_dir(home.path().join("exports")).unwrap();
    let sgf = b"(;GM[4]SZ[15];B[hh]C[\xba\xc3\xc6\xe5];W[ii])";
    fs::write(home.path().join("exports/gbk.sgf"), sgf).unwrap();
    let states = play_at(
        home.path(),
        ANALYSIS,
        "press o;press enter;state;press enter;press enter;press s;state",
    );
    assert_eq!([&states[0]["mode"], &states[1]["mode"]], ["encoding", "analysis"]);
    let saved = files_in(&home.path().join("exports")).remove(0);
    assert!(arg(&saved).contains("Player-gomoku-analysis-2"), "{saved:?}");
    assert!(fs::read_to_string(saved).unwrap().contains("C[好棋]"));
}

#[test]
fn two_people_are_named_and_each_is_credited_with_their_own_points() {
    let home = Computer::new();
    home.run(&["players", "add", "Ann", "Ben"]);
    let args = ["snake", "--mode", "versus", "--seed", "1", "--player", "Ann"];
    let steer_ann_into_the_wall = "wait 30;press w;".repeat(400);
    let script =
        format!("press g;press enter;press enter;{steer_ann_into_the_wall}wait 90000;state");
    assert_eq!(play_at(home.path(), &args, &script)[0]["phase"], "over");
    let replay =
        files_in(home.path()).into_iter().find(|file| arg(file).ends_with(".replay")).unwrap();
    let text = fs::read_to_string(replay).unwrap();
    let end: Value = text.lines().last().unwrap()["end".len()..].parse().unwrap();
    assert_eq!([&end["people"][0]["player"], &end["people"][1]["player"]], ["Ann", "Ben"]);
    let credited =
        end["people"].as_array().unwrap().iter().filter(|person| !person["score"].is_null());
    let rows = scores(home.path());
    assert_eq!(rows.len(), credited.clone().count());
    for person in credited {
        assert!(
            rows.iter()
                .any(|row| row["player"] == person["player"] && row["score"] == person["score"])
        );
    }
    assert!(home.report("last_played").as_array().unwrap().iter().all(|row| !row[1].is_null()));
}

#[test]
fn a_round_that_is_left_alone_gets_no_fanfare() {
    let frame = |home: Option<&Computer>| {
        let folder = Computer::new();
        let file = folder.path().join("frame.png");
        let script = format!("press enter;wait 360;state;png {}", file.display());
        let args = ["snake", "--seed", "1"];
        let states =
            home.map_or_else(|| play(&args, &script), |home| play_at(home.path(), &args, &script));
        assert!(states[0]["phase"] == "over" && states[0]["score"] != 0);
        fs::read(file).unwrap()
    };
    // Without a data folder there are no records.
    assert!(frame(Some(&Computer::new())) == frame(None));
}
