//! Lessons, puzzles, books, and learning from one's own games.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use super::{GAME, Psq, at, clicks, stones};
use crate::computer::Computer;
use crate::golden::assert_screen;
use crate::shell::assert_screen_at;
use crate::support::{arg, fangkuai, play, play_at, stderr_of, verify};

const PUZZLES: &[&str] = &["gomoku", "--mode", "puzzles"];
/// The third step of a hint puts the cursor on the move.
const HINTED_MOVE: &str = "press h;press h;press h;press enter;";
const BOOK: &str = "(;SZ[15]AB[gh][hh][ih]AW[gj][hf][kk];B[jh];W[kh];B[fh])\r\n\
    (;SZ[15]AB[fh][gh][hh][ig][if]AW[eh][gf][dl][el][fl]PL[B])\r\n\
    (;SZ[15]AB[aa][ca][ea]AW[ao][co][eo]PL[B])";

fn with_flags<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [PUZZLES, flags].concat()
}

fn write_book(folder: &Path) -> String {
    let path = folder.join("book.sgf");
    fs::write(&path, BOOK).unwrap();
    path.display().to_string()
}

#[test]
fn a_numbered_puzzle_is_won_in_as_many_moves_as_it_says_and_its_replay_verifies() {
    let folder = tempdir().unwrap();
    let replay = folder.path().join("puzzle.replay");
    for rule in ["freestyle", "standard", "renju"] {
        let args = with_flags(&["--rule", rule, "--puzzle", "60", "--record", arg(&replay)]);
        let start = play(&args, "state").remove(0);
        assert_eq!((&start["solved"], &start["rule"]), (&json!(false), &json!(rule)));
        let length = start["wins_in"].as_u64().unwrap() as usize;
        let end =
            play(&args, &format!("press enter;{}state", HINTED_MOVE.repeat(length))).remove(0);
        assert_eq!((&end["solved"], &end["winner"]), (&json!(true), &start["turn"]));
        assert_eq!(verify(&replay), end);
    }
}

#[test]
fn a_number_beyond_the_puzzles_or_the_lessons_is_an_error() {
    for (mode, message) in
        [("puzzles", "no puzzle 9999: freestyle has"), ("lessons", "no lesson 9999")]
    {
        let mut command =
            fangkuai(&["gomoku", "--mode", mode, "--puzzle", "9999", "--script", "-"]);
        assert!(stderr_of(&mut command, 2).contains(message));
    }
}

#[test]
fn a_games_number_is_not_taken_for_a_puzzles() {
    let mut command = fangkuai(&with_flags(&["--number", "2", "--script", "-"]));
    assert!(stderr_of(&mut command, 2).contains("use --puzzle"));
}

#[test]
fn a_missed_puzzle_lowers_the_rating_and_returns_on_another_computer() {
    let (home, other) = (Computer::new(), Computer::new());
    let give_up = "state;press s;press n;";
    let first =
        play_at(home.path(), PUZZLES, &format!("press enter;{}state;press s", give_up.repeat(4)));
    let file = home.path().join("all.json");
    home.run(&["data", "export", arg(&file)]);
    other.run(&["data", "import", arg(&file)]);
    let next = play_at(other.path(), PUZZLES, "state").remove(0);
    assert_eq!(next["puzzle"], first[0]["puzzle"]);
    assert!(next["rating"].as_u64() < first[1]["rating"].as_u64());
    assert!(first[1]["rating"].as_u64() < first[0]["rating"].as_u64());
}

#[test]
fn a_book_opens_as_problems_with_its_answers_hidden_and_is_remembered() {
    let home = tempdir().unwrap();
    let book = write_book(home.path());
    let script =
        format!("press enter;state;{}state;press enter;state;press s", HINTED_MOVE.repeat(2));
    let states = play_at(home.path(), &["gomoku", &book], &script);
    assert_eq!((&states[0]["mode"], stones(&states[0])), (&json!("puzzles"), 6));
    assert_eq!(Vec::from_iter(states.iter().map(|state| state["wins_in"].clone())), [2, 0, 3]);
    let third = play_at(home.path(), PUZZLES, "press left;press enter;state").remove(0);
    assert_eq!(
        (&third["puzzle"], &third["goal"], &third["phase"]),
        (&json!(3), &json!("unknown"), &json!("over"))
    );
    assert_eq!(play(&["gomoku", "--mode", "analysis", &book], "state")[0]["mode"], "analysis");
}

#[test]
fn a_win_that_was_missed_in_a_game_is_the_next_puzzle() {
    let home = tempdir().unwrap();
    // Both sides have a four, and black plays elsewhere.
    let game = ["gomoku", "--position", "a8a1b8b1c8c1d8d1"];
    let states =
        play_at(home.path(), &game, &format!("press enter;state;{}state", clicks(&[(9, 9)])));
    assert_eq!(states[1]["winner"], "white");
    let puzzle = play_at(home.path(), PUZZLES, "state").remove(0);
    assert_eq!((&puzzle["board"], &puzzle["wins_in"]), (&states[0]["board"], &json!(1)));
}

#[test]
fn undo_in_the_review_tries_the_move_on_show_again() {
    let psq = Psq::new(15, &GAME);
    let script = format!("{}press u;state;{}state", clicks(&[GAME[11]]), clicks(&[(0, 0)]));
    let states = play(&["gomoku", &psq.path], &script);
    assert_eq!((stones(&states[0]), &states[0]["phase"]), (11, &json!("playing")));
    assert_eq!((stones(&states[1]), at(&states[1], (0, 0))), (13, 'O'));
}

#[test]
fn the_lessons_go_on_after_the_last_one_that_was_done() {
    let (home, lessons) = (tempdir().unwrap(), ["gomoku", "--mode", "lessons"]);
    let script =
        format!("press enter;{HINTED_MOVE}press r;state;{HINTED_MOVE}press enter;{HINTED_MOVE}");
    assert_eq!(play_at(home.path(), &lessons, &script)[0]["level"], 1);
    let state: Value = play_at(home.path(), &lessons, "state").remove(0);
    assert_eq!((&state["level"], &state["goal"]), (&json!(3), &json!("defend")));
}

#[test]
fn screens_match_their_references() {
    let lesson = |number| ["gomoku", "--mode", "lessons", "--puzzle", number];
    assert_screen("gomoku-lesson", &lesson("14"), "press enter");
    let chinese = [&lesson("7")[..], &["--lang", "zh"]].concat();
    let wrong = format!("press enter;{}wait 200;frame upright", clicks(&[(10, 10)]));
    assert_screen("gomoku-lesson-wrong-zh", &chinese, &wrong);

    let home = tempdir().unwrap();
    let book = write_book(home.path());
    assert_screen(
        "gomoku-puzzle",
        &with_flags(&[&book, "--puzzle", "2"]),
        "press enter;press h;press h",
    );
    fs::write(home.path().join("settings.toml"), "coach = true").unwrap();
    let game = ["gomoku", "--position", "h8g7k10h7e11i7"];
    assert_screen_at(home.path(), "gomoku-coach", &game, "press enter");
}
