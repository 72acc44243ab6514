//! `fangkuai tetris bot`, and outside bots as opponents.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{arg, fangkuai, play, program, stderr_of, verify};

/// A `start` with a picture standing on the floor.
fn start(picture: &[&str], queue: &str) -> Value {
    let rows = picture.iter().rev().copied().chain(std::iter::repeat("..........")).take(40);
    let cells = |row: &str| row.chars().map(|cell| (cell == '#').then_some("G")).collect();
    let board: Vec<Vec<_>> = rows.map(cells).collect();
    let queue: Vec<_> = queue.chars().collect();
    json!({"type": "start", "board": board, "queue": queue, "hold": null, "combo": 0, "back_to_back": false})
}

fn answers(input: &str) -> Vec<Value> {
    let run = fangkuai(&["tetris", "bot"]).write_stdin(input).assert().success();
    let output = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_bot_greets_ignores_what_it_does_not_know_and_suggests_a_perfect_clear() {
    let input = [
        json!({"type": "rules", "randomizer": "general_bag", "extra": 1}),
        json!({"type": "from_the_future"}),
        start(&["#########."; 4], "ISZOLJ"),
        json!({"type": "suggest"}),
        json!({"type": "quit"}),
        json!({"type": "suggest"}),
    ];
    let clean = input.map(|message| format!("{message}\n")).concat();
    for text in [format!("\u{FEFF}{}", clean.replace('\n', " \r\n\r\n")), clean] {
        let [info, ready, suggestion] = &answers(&text)[..] else { panic!("not three answers") };
        assert_eq!((&info["type"], &info["name"]), (&json!("info"), &json!("fangkuai")));
        assert_eq!(*ready, json!({"type": "ready"}));
        let location = json!({"type": "I", "orientation": "east", "x": 9, "y": 2});
        assert_eq!(suggestion["moves"][0], json!({"location": location, "spin": "none"}));
    }
}

#[test]
fn the_bot_follows_a_game_through_play_and_new_piece() {
    let mut command = program(&["tetris", "bot"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().skip(1);
    writeln!(input, "{}", start(&[], "TIOLJSZ")).unwrap();
    // These would fill the well twice over, if it lost track of the stack.
    for piece in "JZOTSLI".chars().cycle().take(100) {
        writeln!(input, "{}", json!({"type": "suggest"})).unwrap();
        let answer: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        assert!(answer["moves"][0]["location"]["y"].as_i64().unwrap() < 18, "{answer}");
        writeln!(input, "{}", json!({"type": "play", "move": answer["moves"][0]})).unwrap();
        writeln!(input, "{}", json!({"type": "new_piece", "piece": piece})).unwrap();
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn with_no_game_or_no_room_the_bot_suggests_nothing() {
    for before in [json!({"type": "stop"}), start(&[], ""), start(&["#########."; 30], "TO")] {
        let answers = answers(&format!("{before}\n{}\n", json!({"type": "suggest"})));
        assert_eq!(answers[1], json!({"type": "suggestion", "moves": []}));
    }
}

#[test]
fn a_bad_message_exits_2_with_its_number_and_cause() {
    let location = json!({"type": "T", "orientation": "north", "x": 32767, "y": -32768});
    let astray = json!({"type": "play", "move": {"location": location, "spin": "none"}});
    for (input, cause) in [
        ("hello".to_owned(), "message 1: expected value"),
        (start(&["###"], "T").to_string(), "message 1: the board must be at most 40 rows of 10"),
        (start(&[], "TX").to_string(), "message 1: unknown variant `X`"),
        (format!("{}\n{astray}", start(&[], "T")), "message 2: the piece played"),
        ("x".repeat(2 << 20), "message 1: longer than the limit of 1024 KiB"),
    ] {
        let message = stderr_of(fangkuai(&["tetris", "bot"]).write_stdin(input), 2);
        assert!(message.contains(cause), "{message}");
    }
}

/// The last state of a match against this command, after so many ticks without a key.
fn against(command: &str, ticks: u32, flags: &[&str]) -> Value {
    let args = [&["tetris", "--seed", "1", "--opponent", command], flags].concat();
    play(&args, &format!("press enter; wait {ticks}; state")).remove(0)
}

#[test]
fn an_outside_bot_plays_and_the_replay_holds_no_command() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("match.replay");
    let command = format!("'{}' tetris bot", env!("CARGO_BIN_EXE_fangkuai"));
    let state = against(&command, 400, &["--record", arg(&replay)]);
    assert_eq!((&state["against"], &state["forfeit"]), (&json!("outside"), &Value::Null));
    assert!(state["opponent"]["pieces"].as_u64().unwrap() >= 8, "{state}");
    assert!(!std::fs::read_to_string(&replay).unwrap().contains("tetris bot"));
    assert_eq!(verify(&replay)["opponent"], state["opponent"]);
}

#[test]
#[cfg(unix)]
fn an_outside_bot_that_crashes_stalls_cheats_or_babbles_forfeits() {
    let folder = tempfile::tempdir().unwrap();
    let greeting =
        format!("echo '{}'; echo '{}'", json!({"type": "info"}), json!({"type": "ready"}));
    let in_the_air = |kind| json!({"location": {"type": kind, "orientation": "north", "x": 4, "y": 9}, "spin": "none"});
    let cheat =
        json!({"type": "suggestion", "moves": Vec::from_iter("IJLOSTZ".chars().map(in_the_air))});
    for (fault, script) in [
        ("crashed", "exit 3".to_owned()),
        ("crashed", greeting.clone()),
        ("stalled", format!("{greeting}; exec sleep 600")),
        ("cheated", format!("{greeting}; exec yes '{cheat}'")),
        ("unreadable", "exec yes".to_owned()),
        ("unreadable", "exec cat /dev/zero".to_owned()),
    ] {
        let path = folder.path().join("my bot.sh");
        std::fs::write(&path, &script).unwrap();
        let state = against(&format!("sh '{}'", arg(&path)), 300, &[]);
        assert_eq!((&state["forfeit"], &state["winner"]), (&json!(fault), &json!(1)), "{script}");
    }
}

#[test]
fn an_opponent_that_cannot_be_started_is_an_error() {
    for (command, code, cause) in [
        ("./no-such-bot --fast", 255, "cannot start \"./no-such-bot\""),
        (" ", 2, "the command is empty"),
        ("'my bot", 2, "a quotation mark is not closed"),
    ] {
        let mut run = fangkuai(&["tetris", "--opponent", command, "--script", "-"]);
        let message = stderr_of(run.write_stdin(""), code);
        assert!(message.contains(&format!("--opponent: {cause}")), "{message}");
    }
}
