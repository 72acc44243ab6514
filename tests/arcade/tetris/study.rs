//! Practice and study from outside: fumens, the mouse, the typed queue, and the replay viewer.

use std::fs;

use serde_json::json;

use super::START;
use super::player::{board, piece};
use crate::golden::assert_screen;
use crate::support::{arg, fangkuai, files_in, play, play_at, root, stderr_of, verify};

const PRACTICE: &[&str] = &["tetris", "--mode", "practice", "--seed", "2"];

#[test]
fn every_sample_fumen_opens_as_text_and_inside_a_url() {
    let samples = fs::read_to_string(root("tests/data/tetris/fumens.txt")).unwrap();
    for (line, before) in samples.lines().zip(["", "https://fumen.zui.jp/?"].iter().cycle()) {
        let (fumen, rows) = line.split_once(' ').unwrap();
        let state = &play(&["tetris", "--fumen", &format!("{before}{fumen}")], "state")[0];
        let expected = "........../".repeat(20 - rows.split('/').count()) + &rows.replace('X', "#");
        assert_eq!((&state["mode"], board(state).join("/")), (&json!("practice"), expected));
    }
}

#[test]
fn a_bad_fumen_is_refused_with_its_cause() {
    let mut command = fangkuai(&["tetris", "--fumen", "v115@ShwwglQp", "--script", "-"]);
    assert_eq!(stderr_of(&mut command, 2), "error: --fumen: the fumen is cut short in page 1\n");
}

#[test]
fn a_painted_board_and_a_typed_queue_are_exported_resumed_and_replayed() {
    let home = tempfile::tempdir().unwrap();
    let replay = home.path().join("round.replay");
    let edits = "click 230 440; click 250 440; click 250 420; click 230 440; press g; \
        press q; type tsz i; press enter; wait 200; press e; state";
    let args = [PRACTICE, &["--record", arg(&replay)]].concat();
    let state = play_at(home.path(), &args, &format!("{START}; {edits}")).remove(0);
    assert_eq!(board(&state)[17..], ["..........", ".#........", ".#........"]);
    assert_eq!(piece(&state), [(3, 0), (4, -1), (4, 0), (5, 0)]);
    assert!(state["next"].as_str().unwrap().starts_with("SZI"));

    let mut files = files_in(home.path()).into_iter();
    let exported = files.find(|file| file.extension().is_some_and(|kind| kind == "fumen"));
    let exported = exported.unwrap();
    let fumen = fs::read_to_string(&exported).unwrap();
    let from_file = play(&["tetris", "--board", arg(&exported)], "state").remove(0);
    let opened = play(&["tetris", "--fumen", &fumen], "state").remove(0);
    let resumed = play_at(home.path(), &PRACTICE[..3], "state").remove(0);
    for other in [opened, from_file, resumed, verify(&replay)] {
        for field in ["board", "piece", "next"] {
            assert_eq!(other[field], state[field], "{field}");
        }
    }
}

#[test]
fn a_tool_can_be_clicked_and_a_flag_turns_gravity_off() {
    let script = format!("{START}; wait 200; state; click 586 120; wait 200; state");
    let states = play(&["tetris", "--no-gravity", "--queue", "I"], &script);
    assert_eq!([piece(&states[0])[0].1, piece(&states[1])[0].1], [0, 3]);
}

#[test]
fn the_viewer_steps_by_piece_and_goes_on_in_practice() {
    let replay = root("tests/data/compat/replay-1/tetris-sprint.replay");
    let args = ["replay", arg(&replay)];
    let steps = "press . . . . . .; state; press ,; state; press p; state";
    let states = play(&args, &format!("{steps}; {START}; press space; state"));
    assert_eq!([&states[0]["pieces"], &states[1]["pieces"]], [6, 5]);
    assert_eq!([&states[2]["mode"], &states[3]["pieces"]], [&json!("practice"), &json!(1)]);
    for field in ["board", "piece", "hold", "next"] {
        assert_eq!(states[2][field], states[1][field], "{field}");
    }
    assert_screen("tetris-replay", &args, "press right right . k");
}

#[test]
fn a_flag_takes_tenths_of_a_tick_and_refuses_finer() {
    let args = ["tetris", "--queue", "O", "--das", "1.5", "--arr", "0.5"];
    let states = play(&args, &format!("{START}; down left; wait 1; state; wait 1; state"));
    assert_eq!([piece(&states[0])[0].0, piece(&states[1])[0].0], [3, 1]);
    let mut command = fangkuai(&["tetris", "--mode", "dig", "--arr", "0.25", "--script", "-"]);
    assert!(stderr_of(&mut command, 1).contains("to a tenth"));
}

#[test]
fn an_old_fumen_and_a_markdown_link_open() {
    for (name, bottom) in [("old-v110", "######...."), ("link-markdown", "####..####")] {
        let file = root(&format!("tests/data/tetris/{name}.fumen"));
        let state = &play(&["tetris", "--board", arg(&file)], "state")[0];
        assert_eq!(board(state)[19], bottom);
    }
}

#[test]
fn a_fumens_pages_are_turned_resumed_and_replayed() {
    let file = root("tests/data/tetris/pages-opener.fumen");
    let typed = format!("press q; type {}; press enter", fs::read_to_string(&file).unwrap().trim());
    for (flags, script) in [(&["--board", arg(&file)][..], ""), (&[], typed.as_str())] {
        let home = tempfile::tempdir().unwrap();
        let replay = home.path().join("round.replay");
        let args = [PRACTICE, flags, &["--record", arg(&replay)]].concat();
        let script = format!("{START}; {script}; wait 1; press . . . ,; state");
        let state = play_at(home.path(), &args, &script).remove(0);
        assert_eq!(board(&state)[18..], ["OO........", "OOIIII...."]);
        assert_eq!(verify(&replay)["board"], state["board"]);
        let resumed = play_at(home.path(), &PRACTICE[..3], &format!("{START}; press .; state"));
        assert_eq!(board(&resumed[0])[19], "OOIIIILLL.");
    }
    let args = ["tetris", "--seed", "2", "--board", arg(&file)];
    assert_screen("tetris-practice-pages", &args, &format!("{START}; press . ."));
}
