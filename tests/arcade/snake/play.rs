//! The modes as a player meets them: keys, speed, endings, and what is stored.

use serde_json::{Value, json};

use super::player::Player;
use super::{BoardFile, course_board};
use crate::support::{fangkuai, play_at, scores};

const OPEN_ROOM: &str = "       /       /d>D    /       ";

fn playing_on(board: &str, args: &[&str]) -> Player {
    let file = BoardFile::new(board);
    Player::playing(&[&[file.path.as_str()], args].concat())
}

fn refusal(args: &[&str], code: i32) -> String {
    let run = fangkuai(&["snake", "--script", "-"]).args(args).assert().code(code);
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

fn is_over(state: &Value) -> bool {
    state["phase"] == "over"
}

#[test]
fn a_step_takes_a_fifth_of_a_second_unless_told_otherwise() {
    for (args, ticks) in [(&[][..], 12), (&["-d", "0.5"], 30)] {
        let mut player = Player::playing(args);
        assert_eq!(player.send(&format!("wait {}", ticks - 2))["board"][2], "# d>D    *         #");
        assert_eq!(player.send("wait 1")["board"][2], "#  d>D   *         #");
    }
}

#[test]
fn the_brackets_slow_and_quicken_the_step_but_never_to_zero() {
    let mut player = Player::playing(&[]);
    assert_eq!(player.send("press [")["delay"], 18);
    assert_eq!(player.send(&format!("press{}", " ]".repeat(20)))["delay"], 1);
    assert_eq!(player.send("wait 3")["head"], json!([7, 2]));
}

#[test]
fn two_quick_turns_take_a_step_each() {
    for keys in ["up left", "w a"] {
        let mut player = playing_on(OPEN_ROOM, &[]);
        player.send(&format!("press {keys}; wait 22"));
        assert_eq!(player.board(), "       / A<    /  w    /       ");
    }
}

#[test]
fn a_turn_into_the_neck_is_ignored() {
    let mut player = playing_on(OPEN_ROOM, &[]);
    player.send("press left; wait 10");
    assert_eq!(player.board(), "       /       / d>D   /       ");
}

#[test]
fn the_seed_decides_where_fruit_grows() {
    let after_a_meal = |seed: &str| {
        let script = "press enter; wait 170; state";
        let state = crate::support::play(&["snake", "--seed", seed], script).remove(0);
        assert_eq!(state["eaten"], 1);
        state["board"].clone()
    };
    assert_eq!(after_a_meal("0"), after_a_meal("0"));
    assert_ne!(after_a_meal("0"), after_a_meal("1"));
}

#[test]
fn filling_the_board_wins() {
    let mut player = playing_on("#####/#dD*#/#####", &[]);
    let state = player.send("wait 11");
    assert!(is_over(state) && state["won"] == true && state["board"][1] == "#d>D#", "{state}");
}

#[test]
fn a_crash_ends_the_round_and_only_an_unaided_one_on_the_usual_board_is_ranked() {
    let file = BoardFile::new("dD* #/     ");
    for (args, keys, ranked) in
        [(&[][..], "right", 1), (&[], "tab tab", 0), (&[file.path.as_str()], "right", 0)]
    {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::at_title(args, Some(home.path()));
        player.start();
        let state = player.send(&format!("press {keys}; wait 200"));
        assert!(is_over(state) && state["won"] == false && state["score"] != 0, "{state}");
        drop(player);
        assert_eq!(scores(home.path()).len(), ranked, "{args:?} {keys}");
    }
}

#[test]
fn tab_hands_the_snake_to_the_autopilot_and_back() {
    let mut player = Player::playing(&[]);
    let state = player.send("press tab; wait 3000");
    assert!(!is_over(state) && state["eaten"].as_u64() > Some(3), "{state}");
    assert!(is_over(player.send("press tab; wait 240")));
}

#[test]
fn boards_that_cannot_be_played_are_refused_with_the_cause() {
    let too_large = format!("dD{}", " ".repeat(1 << 20));
    for (board, mode, cause) in [
        ("# * #", "classic", "no living snake"),
        ("d>x *", "classic", "no living snake"),
        ("d>D/ o", "classic", "line 2, column 2"),
        (&too_large, "classic", "limit of 1024 KiB"),
        ("d>D *", "versus", "2 living snakes"),
    ] {
        let message = refusal(&[&BoardFile::new(board).path, "--mode", mode], 2);
        assert!(message.contains("board.snk: ") && message.contains(cause), "{message}");
    }
    assert!(refusal(&["-d", "0"], 1).contains("more than 0"));
    assert!(refusal(&["a.snk", "--mode", "levels"], 1).contains("is for --mode classic"));
    assert!(refusal(&["no-such.snk"], 255).contains("cannot read no-such.snk"));
}

#[test]
fn a_level_that_was_reached_stays_open() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(&["--mode", "levels"], Some(home.path()));
    assert_eq!(player.send("press right")["level"], 1);
    player.start();
    assert_eq!(player.eat(5)["won"], true);
    assert_eq!(player.start()["level"], 2);
    player.wait_until(60, is_over);
    drop(player);
    let mut player = Player::at_title(&["--mode", "levels"], Some(home.path()));
    assert_eq!(player.state["level"], 2);
    assert_eq!(player.send("press right")["level"], 1);
}

#[test]
fn in_versus_a_head_that_hits_the_others_side_loses() {
    let board = "d>D    /d>>D   ";
    let mut player = playing_on(board, &["--mode", "versus"]);
    assert_eq!(player.send("press down; wait 10")["games"], json!(["second"]));
    let mut player = playing_on("d>>D   /d>D    ", &["--mode", "versus"]);
    assert_eq!(player.send("press w; wait 10")["games"], json!(["first"]));
}

#[test]
fn in_versus_head_on_is_a_draw() {
    let mut player = playing_on("#######/#dD Aa#/#######", &["--mode", "versus"]);
    let state = player.send("wait 11");
    assert_eq!((&state["games"], &state["board"][1]), (&json!(["draw"]), &json!("#dx xa#")));
    assert_eq!(player.wait_until(60, is_over)["winner"], "draw");
}

#[test]
fn every_mode_resumes_where_it_was_left_and_replays_without_the_computer() {
    for (mode, choice) in
        [("classic", ""), ("levels", ""), ("versus", "press left"), ("party", "press left")]
    {
        let home = tempfile::tempdir().unwrap();
        let replay = home.path().join("round.replay").display().to_string();
        let args = ["--mode", mode, "--record", &replay];
        let mut player = Player::at_title(&args, Some(home.path()));
        player.send(choice);
        player.start();
        let left = player.send("press tab down [; wait 200").clone();
        drop(player);
        let run = fangkuai(&["replay", &replay, "--verify"]).assert().success();
        let verified: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
        let resumed = play_at(home.path(), &["snake", "--mode", mode], "state");
        assert_eq!(resumed[0]["phase"], "paused");
        for state in [&verified, &resumed[0]] {
            assert_eq!((&state["board"], &state["tick"]), (&left["board"], &left["tick"]));
        }
    }
}

#[test]
#[ignore = "needs FANGKUAI_REFERENCES, for the boards of CS61C"]
fn the_longest_course_boards_take_the_same_step_in_play() {
    for name in ["17-wide", "18-tall", "21-bigL"] {
        let mut player = playing_on(&course_board(&format!("{name}-in")), &[]);
        player.send("wait 11");
        let expected = course_board(&format!("{name}-ref"));
        assert!(player.board() == expected.trim_end().replace('\n', "/"), "{name}");
    }
}

#[test]
fn a_match_on_the_usual_board_is_ranked_by_greens_games_and_fruits() {
    let home = tempfile::tempdir().unwrap();
    // In each game blue turns down into the wall, while green goes straight on.
    let game = "press s;wait 9;".repeat(30);
    let script = format!("press enter;{}state", game.repeat(3));
    let state = &crate::support::play_at(home.path(), &["snake", "--mode", "versus"], &script)[0];
    assert_eq!((&state["wins"], &state["score"]), (&json!([3, 0]), &json!(300)));
    assert_eq!(scores(home.path())[0]["score"], 300);
}

#[test]
fn in_a_party_each_of_four_people_steers_their_own_snake() {
    let mut player = Player::playing(&["--mode", "party", "--players", "4", "--size", "small"]);
    assert_eq!(player.state["heads"], json!([[5, 14], [11, 2], [14, 11], [2, 5]]));
    let state = player.send("press up s j h; wait 7");
    assert_eq!(state["heads"], json!([[5, 13], [11, 3], [13, 11], [3, 5]]));
}

#[test]
fn a_lone_person_in_a_party_steers_by_either_set_of_keys_and_is_ranked_after_two_minutes() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(&["--mode", "party"], Some(home.path()));
    player.start();
    assert_eq!(player.send("press w left; wait 16")["heads"][0], json!([4, 19]));
    let state = player.send("wait 7200").clone();
    assert!(is_over(&state) && state["tick"] == 7200 && state["score"] != 0, "{state}");
    drop(player);
    assert_eq!(scores(home.path())[0]["score"], state["scores"][0]);
}

#[test]
fn a_party_of_five_is_refused() {
    let mut command = fangkuai(&["snake", "--mode", "party", "--script", "-"]);
    let run = command.args(["--players", "2", "--computers", "3"]).assert().failure();
    let message = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(message.contains("at most 4 snakes"), "{message}");
}

#[test]
fn a_board_that_does_not_decode_is_refused_with_the_cause() {
    let file = BoardFile::new("");
    std::fs::write(&file.path, b"d>D\n\xc9\xdf").unwrap();
    let cause = "board.snk: line 2: the text's encoding is not UTF-8";
    assert!(refusal(&[&file.path], 2).contains(cause));
    let run = fangkuai(&["snake", "step", "-i", &file.path]).assert().code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains(cause));
}
