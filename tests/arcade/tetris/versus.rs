//! Versus and dig from outside: flags, keys, saves, replays, scores and screens.

use std::fs;

use serde_json::{Value, json};

use super::classic::assert_sees;
use super::player::{Player, piece};
use super::{SETTLE, START};
use crate::golden::assert_screen;
use crate::support::{Bot, arg, fangkuai, play, play_at, root, scores, stderr_of, verify};

const VERSUS: &[&str] = &["tetris", "--mode", "versus", "--seed", "2"];
const TWO_PEOPLE: &[&str] = &["tetris", "--players", "2", "--seed", "2"];
/// From the end of a game to the start of the next.
const BREAK: &str = "wait 192";

/// Tops a side out by its hard drop.
fn lose(key: &str) -> String {
    format!("press{}", format!(" {key}").repeat(30))
}

/// The arguments of a dig, and a script that plays at most so many of the pieces that finish it.
fn dig(rows: &str, ticks_a_piece: u32, pieces: usize) -> ([&str; 5], String) {
    let moves = fs::read_to_string(root(&format!("tests/data/tetris/dig-{rows}-seed-2.txt")));
    let line = |keys| format!("; wait {}; press {keys}", ticks_a_piece - 1);
    let script: String = moves.unwrap().lines().take(pieces).map(line).collect();
    (["tetris", "--rows", rows, "--seed", "2"], format!("{START}{script}; state"))
}

#[test]
fn the_computer_is_the_default_opponent_and_level_one_places_half_a_piece_a_second() {
    let states = play(VERSUS, &format!("{START}; wait 599; state"));
    let state = &states[0];
    // Each of the computer's six answers takes a script one more tick.
    assert_eq!([&state["against"], &state["tick"]], [&json!("computer"), &json!(606)]);
    assert_eq!([&state["level"], &state["opponent"]["pieces"], &state["pieces"]], [1, 5, 0]);
}

#[test]
fn a_seed_repeats_a_match_and_its_replay_holds_the_computers_keys() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("match.replay");
    let args = [VERSUS, &["--level", "5", "--record", arg(&replay)]].concat();
    let game = format!("wait 400; {}; {BREAK};", lose("space"));
    let script = format!("{START}; {} state", game.repeat(3));
    let state = play(&args, &script).remove(0);
    assert_eq!([&state["phase"], &state["wins"]], [&json!("over"), &json!([0, 3])]);
    assert_eq!(verify(&replay), state);
    assert!(fs::read_to_string(&replay).unwrap().contains("+drop2 -drop2"));
    assert_eq!(play(&args, &script), [state]);
}

#[test]
fn a_match_that_was_left_goes_on_and_so_does_the_computer() {
    let home = tempfile::tempdir().unwrap();
    let left = play_at(home.path(), VERSUS, &format!("{START}; press space; wait 270; state"));
    let back = play_at(home.path(), &VERSUS[..3], &format!("state; {START}; wait 120; state"));
    assert_eq!((&back[0]["phase"], &back[0]["opponent"]), (&json!("paused"), &left[0]["opponent"]));
    assert_eq!([&back[0]["opponent"]["pieces"], &back[1]["opponent"]["pieces"]], [2, 3]);
}

#[test]
fn two_people_have_their_own_keys_and_handling() {
    let home = tempfile::tempdir().unwrap();
    let settings = "das = 30\ndas2 = 1.5\narr2 = 0\n[keys.tetris-versus]\nright2 = ['p']\n";
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    let script = format!("{START}; state; down a; down p; wait 5; state; press up; state");
    let states = play_at(home.path(), TWO_PEOPLE, &script);
    assert_eq!(piece(&states[1])[0].0, piece(&states[0])[0].0 - 1);
    assert_eq!(piece(&states[1]["opponent"])[3].0, 9);
    assert_eq!([&states[2]["pieces"], &states[2]["opponent"]["pieces"]], [0, 1]);
}

#[test]
fn attacks_of_one_tick_cancel() {
    let script = fs::read_to_string(root("tests/data/tetris/same-tick-attack.script")).unwrap();
    let state = play(&["tetris", "--players", "2", "--seed", "5"], &script).remove(0);
    for side in [&state, &state["opponent"]] {
        assert_eq!([&side["attack"], &side["waiting"]], [1, 0]);
    }
}

#[test]
fn a_level_is_marathons_if_that_is_named_and_otherwise_the_computers() {
    for (flags, mode, level) in [
        (&["--mode", "marathon", "--level", "15"][..], "marathon", 15),
        (&["--level", "4"], "versus", 4),
    ] {
        let state = &play(&[&["tetris"], flags].concat(), "state")[0];
        assert_eq!([&state["mode"], &state["level"]], [&json!(mode), &json!(level)]);
    }
}

#[test]
fn flags_that_contradict_each_other_are_refused() {
    for (args, code, cause) in [
        (&["--players", "2", "--level", "3"][..], 2, "--players 2 takes no --level"),
        (&["--mode", "sprint", "--level", "3"], 1, "versus"),
        (&["--mode", "versus", "--level", "9"], 2, "1 to 8"),
        (&["--mode", "marathon", "--level", "16"], 1, "1 to 15"),
        (&["--rows", "11"], 1, "10, 18, 100"),
    ] {
        let mut command = fangkuai(&[&["tetris", "--script", "-"], args].concat());
        let message = stderr_of(&mut command, code);
        assert!(message.contains(cause), "{args:?}: {message}");
    }
}

#[test]
fn each_length_of_dig_ranks_by_time_in_its_own_table() {
    let home = tempfile::tempdir().unwrap();
    let ticks = [("10", 9), ("18", 2), ("10", 3)].map(|(rows, pace)| {
        let (args, script) = dig(rows, pace, usize::MAX);
        let state = play_at(home.path(), &args, &script).remove(0);
        assert_eq!(state["garbage"], 0);
        state["tick"].clone()
    });
    let row = |score: &Value| {
        let state = verify(score["replay"].as_str().unwrap().as_ref());
        json!([score["table"], state["tick"]])
    };
    assert_eq!(
        scores(home.path()).iter().map(row).collect::<Vec<_>>(),
        [json!(["10 rows", ticks[2]]), json!(["10 rows", ticks[0]]), json!(["18 rows", ticks[1]])]
    );
}

#[test]
fn the_screens_of_dig() {
    let (args, script) = dig("18", 24, 30);
    assert_screen("tetris-dig", &args, &script);
    let (args, script) = dig("10", 24, usize::MAX);
    let script = format!("{script}; {SETTLE}");
    assert_screen("tetris-dig-finished-zh", &[&args[..], &["--lang", "zh"]].concat(), &script);
}

/// The computer's moves are not promised, so these screens have two people.
#[test]
fn the_screens_of_a_match() {
    let home = tempfile::tempdir().unwrap();
    let keys = "[keys.tetris-versus]\nleft = ['left']\nright = ['right']\nclockwise = ['up']\n\
        drop = ['space']\nleft2 = ['j']\nright2 = ['l']\nclockwise2 = ['i']\ndrop2 = ['n']\n";
    fs::write(home.path().join("settings.toml"), keys).unwrap();
    let mut player = Player::new(Bot::start(TWO_PEOPLE, Some(home.path())), START);
    player.send(&format!("{}; {BREAK}; press c m j j j n l l l n i n", lose("n")));
    while player.state["opponent"]["waiting"].as_u64().unwrap() < 3 {
        player.clear(player.lines() + 1);
    }
    player.send("wait 20");
    assert_sees(&mut player, "tetris-versus");
    player.send("press n; wait 2");
    assert_sees(&mut player, "tetris-effect-garbage");

    let chinese = [TWO_PEOPLE, &["--lang", "zh"]].concat();
    assert_screen("tetris-versus-title", TWO_PEOPLE, "");
    assert_screen(
        "tetris-versus-title-zh",
        &[VERSUS, &["--lang", "zh"]].concat(),
        "press down right",
    );
    assert_screen("tetris-versus-game-won-zh", &chinese, &format!("{START}; {}", lose("w")));
    let games = [lose("w"), lose("up"), lose("up"), lose("up")].join(&format!("; {BREAK};"));
    assert_screen("tetris-versus-over", TWO_PEOPLE, &format!("{START}; {games}; {SETTLE}"));
}
