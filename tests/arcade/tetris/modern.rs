//! The modern modes from outside: reported faults, flags, files, settings, replays and scores.

use std::fs;

use serde_json::{Value, json};

use super::START;
use super::player::{Player, board, piece};
use crate::support::{Bot, fangkuai, play, play_at, root};

const SPRINT: &[&str] = &["tetris", "--mode", "sprint", "--seed", "1"];

/// The states of a script that begins once the countdown is over.
fn states(args: &[&str], script: &str) -> Vec<Value> {
    play(args, &format!("{START}; {script}"))
}

fn columns(state: &Value) -> (i32, i32) {
    let cells = piece(state);
    (cells[0].0, cells[3].0)
}

/// The exit code and the message of a command line that is refused.
fn refusal(args: &[&str]) -> (i32, String) {
    let output = fangkuai(args).args(["--script", "-"]).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn tapping_the_opposite_direction_does_not_kill_the_held_key() {
    let states = states(SPRINT, "down right; wait 40; press left; state; wait 40; state");
    assert_eq!([columns(&states[0]).1, columns(&states[1]).1], [8, 9]);
}

#[test]
fn a_move_just_after_a_hard_drop_goes_to_the_next_piece() {
    let state =
        &states(&["tetris", "--mode", "practice", "--queue", "OT"], "press space left; state")[0];
    assert_eq!(board(state)[18..], ["....OO...."; 2]);
    assert_eq!(columns(state), (2, 4));
}

#[test]
fn sliding_across_the_edge_of_a_ledge_does_not_postpone_locking_for_ever() {
    let ledge = format!("press right right right space{}", " down".repeat(20));
    let sliding = "press left; wait 5; press right; wait 5; state;".repeat(100);
    let args = ["tetris", "--mode", "marathon", "--seed", "1"];
    let states = states(&args, &format!("{ledge}; state; {sliding}"));
    assert_eq!(states.iter().position(|state| state["pieces"] == 2), Some(8));
}

#[test]
fn a_hard_drop_after_the_turn_keeps_the_t_spin() {
    let file = root("tests/data/tetris/triple.txt");
    let args = ["tetris", "--board", file.to_str().unwrap(), "--queue", "t"];
    let script =
        format!("press{} left left; press up; state; press space; state", " down".repeat(16));
    let states = states(&args, &script);
    let points = |state: &Value| state["score"].as_u64().unwrap();
    assert_eq!([&states[1]["mode"], &states[1]["lines"]], [&json!("practice"), &json!(3)]);
    assert_eq!(points(&states[1]) - points(&states[0]), 1600);
}

#[test]
fn a_held_space_drops_one_piece() {
    assert_eq!(states(SPRINT, "down space; wait 300; state")[0]["pieces"], 1);
}

#[test]
fn a_turn_works_while_shift_is_held() {
    let state = &states(&["tetris", "--queue", "OI"], "down shift; press x; state")[0];
    assert_eq!((&state["hold"], columns(state)), (&json!("O"), (5, 5)));
}

#[test]
fn a_direction_charges_in_the_countdown_and_a_pause_lets_it_go() {
    let args = ["tetris", "--queue", "OO", "--arr", "0"];
    let script = "press enter; down left; wait 71; state; press esc enter; wait 80; press space; wait 20; state";
    let states = play(&args, script);
    assert_eq!([columns(&states[0]), columns(&states[1])], [(0, 1), (4, 5)]);
}

#[test]
fn r_starts_again_at_any_time() {
    let states = states(SPRINT, "state; press space space; press r; wait 72; state");
    assert_eq!(states[0], states[1]);
}

#[test]
fn tab_shows_the_hint_at_once_and_undo_takes_up_a_lost_round() {
    let drops = " space".repeat(10);
    let script = format!("press tab; state; press{drops} space; state; press u; state");
    let states = states(&["tetris", "--queue", &"O".repeat(20)], &script);
    assert_eq!(states[0]["hint"], json!([[0, 18], [0, 19], [1, 18], [1, 19]]));
    assert_eq!([&states[1]["phase"], &states[2]["phase"]], ["over", "playing"]);
    assert_eq!(states[2]["pieces"], 10);
}

#[test]
fn settings_give_handling_and_keys_flags_go_first_and_the_replay_needs_neither() {
    let home = tempfile::tempdir().unwrap();
    let settings = "das = 2\narr = 5\nsoft_drop = 0\n[keys.modern-tetris]\nleft = ['j']\n";
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    let replay = home.path().join("round.replay");
    let replay = replay.to_str().unwrap();
    let args = ["tetris", "--queue", "O", "--arr", "0", "--record", replay];
    let states =
        play_at(home.path(), &args, &format!("{START}; down j; wait 2; press down; state"));
    assert_eq!(piece(&states[0]), [(0, 18), (0, 19), (1, 18), (1, 19)]);
    let verified = fangkuai(&["replay", replay, "--verify"]).assert().success();
    let verified: Value = serde_json::from_slice(&verified.get_output().stdout).unwrap();
    assert_eq!(verified["piece"], states[0]["piece"]);
}

#[test]
fn an_unfinished_round_goes_on_with_its_undos() {
    let home = tempfile::tempdir().unwrap();
    let args = ["tetris", "--mode", "practice"];
    let left = play_at(home.path(), &args, &format!("{START}; press c space space; state"));
    let back = play_at(home.path(), &args, &format!("state; {START}; press u; state"));
    assert_eq!((&back[0]["phase"], &back[0]["board"]), (&json!("paused"), &left[0]["board"]));
    assert_eq!([&back[1]["pieces"], &back[1]["hold"]], [&json!(1), &left[0]["hold"]]);
}

#[test]
fn sprints_rank_by_time_and_a_top_out_or_practice_not_at_all() {
    let home = tempfile::tempdir().unwrap();
    let ticks = [8, 2, 5].map(|pace| {
        let mut player = Player::new(Bot::start(SPRINT, Some(home.path())), START);
        player.pace = pace;
        player.clear(40);
        assert_eq!(player.state["splits"][3], player.state["tick"]);
        player.state["tick"].clone()
    });
    let top_out = format!("{START}; press{}", " space".repeat(30));
    play_at(home.path(), SPRINT, &top_out);
    play_at(home.path(), &["tetris", "--mode", "practice"], &top_out);
    let listed =
        fangkuai(&["scores", "--json"]).env("FANGKUAI_HOME", home.path()).output().unwrap();
    let scores: Vec<Value> = serde_json::from_slice(&listed.stdout).unwrap();
    let time = |score: &Value| {
        let args = ["replay", score["replay"].as_str().unwrap(), "--verify"];
        let state = fangkuai(&args).output().unwrap().stdout;
        serde_json::from_slice::<Value>(&state).unwrap()["tick"].clone()
    };
    assert_eq!(
        scores.iter().map(time).collect::<Vec<_>>(),
        [1, 2, 0].map(|run| ticks[run].clone())
    );
}

#[test]
fn a_board_saved_on_windows_is_the_same_board() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.txt");
    fs::write(&file, "\u{feff}\r\n t\r\n## ######\r\n\r\n").unwrap();
    let state = &play(&["tetris", "--board", file.to_str().unwrap()], "state")[0];
    assert_eq!(board(state)[17..], ["..........", ".T........", "##.######."]);
}

#[test]
fn a_bad_board_or_queue_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.txt");
    let name = file.to_str().unwrap();
    assert_eq!(refusal(&["tetris", "--board", name]).0, 255);
    for (text, cause) in [
        ("#.........\n##.########\n", "line 2: the row is 11 cells wide, and must be 10"),
        ("\n", "the board is blank: draw rows of 10 cells, . or #"),
        (&"..........\n".repeat(10_000), "larger than the limit of 64 KiB"),
    ] {
        fs::write(&file, text).unwrap();
        assert_eq!(refusal(&["tetris", "--board", name]), (2, format!("error: {name}: {cause}\n")));
    }
    let message = "error: --queue: piece 2 is 'X'; the pieces are I J L O S T Z\n";
    assert_eq!(refusal(&["tetris", "--queue", "TX"]), (2, message.to_owned()));
    assert!(refusal(&["tetris", "--queue", " "]).1.contains("the queue is empty"));
}

#[test]
fn flags_of_another_mode_or_out_of_range_are_refused() {
    for (args, cause) in [
        (&["--mode", "sprint", "--queue", "I"][..], "is for --mode practice"),
        (&["--mode", "classic", "--board", "x"], "is for --mode practice"),
        (&["--das", "5"], "is for --mode marathon"),
        (&["--mode", "ultra", "--das", "0"], "1..=60"),
    ] {
        let (code, message) = refusal(&[&["tetris"], args].concat());
        assert!(code == 1 && message.contains(cause), "{args:?}: {message}");
    }
}

#[test]
fn a_paused_ranked_round_shows_neither_its_field_nor_its_queue() {
    let folder = tempfile::tempdir().unwrap();
    let frame = folder.path().join("frame.png");
    for mode in ["marathon", "sprint", "ultra", "dig", "versus"] {
        let [first, second] = [("1", "left"), ("2", "right")].map(|(seed, key)| {
            let script = format!("press {key} c space; wait 9; press esc; png {}", frame.display());
            states(&["tetris", "--mode", mode, "--seed", seed], &script);
            fs::read(&frame).unwrap()
        });
        assert!(first == second, "the pause of {mode} depends on the round");
    }
}
