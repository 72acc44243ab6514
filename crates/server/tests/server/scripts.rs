//! Matches between scripts of the real program.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{Script, fangkuai};
use crate::support::Running;

const REPLAY: &str = "match.replay";

struct Player {
    script: Script,
    home: Rc<TempDir>,
}

impl Player {
    fn enter(server: &Running, name: &str, arguments: &[&str]) -> Player {
        Player::enter_from(Rc::new(tempfile::tempdir().unwrap()), server, name, arguments)
    }

    fn enter_from(home: Rc<TempDir>, server: &Running, name: &str, arguments: &[&str]) -> Player {
        let link = format!("http://{}/r/a-room-of-our-own", server.host);
        let replay = home.path().join(REPLAY);
        let flags = ["--room", &link, "--player", name, "--record", replay.to_str().unwrap()];
        let mut script = Script::start(home.path(), &[arguments, &flags].concat());
        script.play("");
        Player { script, home }
    }

    /// Plays lines that are parted by semicolons, and returns the state.
    fn play(&mut self, lines: &str) -> Value {
        self.script.play(&lines.replace(';', "\n"))
    }

    fn until_phase(&mut self, phase: &str) -> Value {
        self.script.until(|state| state["phase"] == phase && state["tick"] != 0)
    }

    fn replay(&self) -> PathBuf {
        self.home.path().join(REPLAY)
    }
}

fn start(server: &Running, hosts: &[&str], guests: &[&str]) -> [Player; 2] {
    let mut players = [Player::enter(server, "Ann", hosts), Player::enter(server, "Bob", guests)];
    for player in &mut players {
        player.play("press enter");
    }
    for (seat, player) in players.iter_mut().enumerate() {
        let room = &player.until_phase("playing")["room"];
        assert_eq!((&room["players"], &room["seat"]), (&json!(["Ann", "Bob"]), &json!(seat)));
    }
    players
}

/// Waits for the end, and returns what every player's replay verifies to.
fn common_end(players: &mut [Player]) -> Value {
    let mut ends = Vec::new();
    for player in players {
        let seen = player.until_phase("over");
        let output =
            fangkuai().arg("replay").arg(player.replay()).arg("--verify").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let end: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(end.as_object().unwrap().iter().all(|(field, value)| seen[field] == *value));
        ends.push(end);
    }
    assert!(ends.iter().all(|end| *end == ends[0]));
    ends.remove(0)
}

fn stones(state: &Value) -> usize {
    state["board"].to_string().matches(['X', 'O']).count()
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn tetris_shows_a_key_at_once_is_watched_from_the_middle_and_has_a_rematch() {
    let server = Running::start(&[]);
    let mut players =
        Vec::from(start(&server, &["tetris"], &["tetris", "--das", "3", "--arr", "0"]));
    let column = |state: Value| state["piece"][0][0].as_i64().unwrap();
    let before = column(players[0].play(""));
    assert_eq!(column(players[0].play("press left")), before - 1);
    assert_eq!(column(players[1].play("down left;wait 6;up left")), 0);
    let mut watcher = Player::enter(&server, "Cat", &["snake"]);
    let seen = watcher.script.until(|state| state["fields"][1]["piece"][0][0] == 0);
    assert_eq!((&seen["game"], &seen["room"]["seat"]), (&json!("tetris"), &Value::Null));
    drop(watcher);
    players[0].play(&"press space;".repeat(20));
    assert_eq!(common_end(&mut players)["places"], json!([2, 1]));
    for player in &mut players {
        player.play("press enter");
    }
    let room = &players[0].until_phase("playing")["room"];
    assert_eq!(
        (&room["players"], &room["members"][1]["wins"]),
        (&json!(["Bob", "Ann"]), &json!(1))
    );
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn gomoku_outlasts_a_kill_of_the_server() {
    let mut server = Running::start(&[]);
    let mut players = start(&server, &["gomoku", "--rule", "renju", "--clock", "5+3"], &["gomoku"]);
    players[1].play("press up up up");
    for placed in 0..9 {
        if placed == 4 {
            players[0].play("wait 30");
            server.restart();
        }
        players[placed % 2].script.until(|state| stones(state) == placed);
        assert_eq!(stones(&players[placed % 2].play("press right enter")), placed + 1);
    }
    let end = common_end(&mut players);
    assert_eq!((&end["winner"], &end["rule"]), (&json!("black"), &json!("renju")));
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn a_program_that_is_killed_comes_back_to_its_seat_and_a_second_copy_does_not_take_it() {
    let server = Running::start(&[]);
    let [mut ann, mut bob] = start(&server, &["gomoku"], &["gomoku"]);
    ann.play("press enter");
    bob.script.until(|state| stones(state) == 1);
    bob.script.kill();
    let mut again = Player::enter_from(bob.home.clone(), &server, "Bob", &["gomoku"]);
    assert_eq!(again.until_phase("playing")["room"]["seat"], 1);
    let mut twin = Player::enter_from(bob.home.clone(), &server, "Bob", &["gomoku"]);
    assert_eq!(twin.until_phase("playing")["room"]["seat"], Value::Null);
    again.play("press up enter");
    ann.script.until(|state| stones(state) == 2);
    drop([again, twin]);
    assert_eq!(fs::read_dir(bob.home.path().join("seats")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn the_menu_opens_a_room_on_the_server_that_version_1_has_noted() {
    let (server, home) = (Running::start(&[]), tempfile::tempdir().unwrap());
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/compat/server-1.txt");
    let noted = fs::read_to_string(sample).unwrap().replace("127.0.0.1:8426", &server.host);
    fs::write(home.path().join("server.txt"), noted).unwrap();
    let mut script = Script::start(home.path(), &[]);
    script.play("press up up up up up enter\npress enter");
    let link = &script.until(|state| state["room"]["connected"] == true)["room"]["link"];
    assert!(link.as_str().unwrap().starts_with(&format!("http://{}/r/", server.host)));
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn a_race_is_on_the_hosts_words() {
    let server = Running::start(&[]);
    let list = server.folder.path().join("words.txt");
    fs::write(&list, "café\n").unwrap();
    let mut players = start(
        &server,
        &["typing", "--mode", "race", "--words", list.to_str().unwrap()],
        &["typing"],
    );
    let text = ["café"; 25].join(" ");
    assert_eq!(players[1].play("type cxa")["typed"], 2);
    players[1].play(&format!("type {};wait 30", &text[2..]));
    players[0].play(&format!("type {text}"));
    assert_eq!(common_end(&mut players)["places"], json!([2, 1]));
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn a_computer_fills_a_seat_and_takes_over_a_snake_whose_player_leaves() {
    let server = Running::start(&[]);
    let mut host = Player::enter(&server, "Ann", &["snake", "--mode", "party", "--size", "small"]);
    let mut guest = Player::enter(&server, "Bob", &["snake"]);
    host.play("press down down down right;wait 20;press enter");
    guest.play("press enter");
    assert_eq!(host.until_phase("playing")["room"]["players"], json!(["Ann", "Bob", "Computer"]));
    guest.play("press esc");
    writeln!(guest.script.child.stdin.as_ref().unwrap(), "press enter").unwrap();
    assert!(guest.script.child.wait().unwrap().success());
    host.script.until(|state| state["room"]["members"].as_array().unwrap().len() == 1);
    host.script.until(|state| state["scores"][1] != 0 && state["scores"][2] != 0);
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn a_script_that_is_refused_says_why() {
    let server = Running::start(&[]);
    let link = format!("http://{}/r/SHORT", server.host);
    for (flags, code, cause) in [
        (&["--mode", "versus"], 2, "No room has this code"),
        (&["--mode", "sprint"], 1, "a room plays tetris as --mode versus"),
        (&["--players", "2"], 1, "--players is not for a room"),
    ] {
        let output = fangkuai()
            .args(["tetris", "--script", "-", "--room", &link])
            .args(flags)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(code));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
