//! Every screen of the modern modes.

use std::fs;
use std::path::Path;

use super::classic::assert_sees;
use super::player::Player;
use super::{SETTLE, START};
use crate::golden::assert_screen;
use crate::support::{Bot, root};

fn player(mode: &str, lang: &str, home: Option<&Path>) -> Player {
    Player::new(Bot::start(&["tetris", "--mode", mode, "--seed", "2", "--lang", lang], home), START)
}

/// Practice on a board of `tests/data/tetris`.
pub fn assert_practice(name: &str, board: &str, flags: &[&str], script: &str) {
    let board = root(&format!("tests/data/tetris/{board}.txt"));
    let args = [&["tetris", "--seed", "2", "--board", board.to_str().unwrap()], flags].concat();
    assert_screen(name, &args, &format!("{START}; {script}"));
}

#[test]
fn titles_countdown_and_pause() {
    let args = |mode, lang| ["tetris", "--mode", mode, "--seed", "2", "--lang", lang];
    assert_screen("tetris-marathon-title", &args("marathon", "en"), "press right right");
    assert_screen("tetris-practice-title-zh", &args("practice", "zh"), "");
    assert_screen("tetris-sprint-countdown", &args("sprint", "en"), "press enter");
    let paused = format!("{START}; press c left space; wait 90; press esc");
    assert_screen("tetris-ultra-paused-zh", &args("ultra", "zh"), &paused);
}

#[test]
fn a_marathon_from_a_new_level_to_its_end() {
    let mut player = player("marathon", "en", None);
    player.send("press c");
    player.clear(30);
    player.send("wait 30");
    assert_sees(&mut player, "tetris-marathon");
    player.pace = 0;
    player.clear(150);
    player.send(SETTLE);
    assert_sees(&mut player, "tetris-marathon-finished");
}

#[test]
fn a_marathon_that_is_lost() {
    let mut player = player("marathon", "zh", None);
    player.clear(3);
    player.send(&"press space; wait 9;".repeat(20));
    player.send(SETTLE);
    assert_sees(&mut player, "tetris-marathon-over-zh");
}

#[test]
fn a_sprint_is_ahead_of_the_best_and_then_behind() {
    let home = tempfile::tempdir().unwrap();
    let mut first = player("sprint", "zh", Some(home.path()));
    first.clear(40);
    first.send(SETTLE);
    assert_sees(&mut first, "tetris-sprint-best-zh");
    drop(first);
    let mut second = player("sprint", "en", Some(home.path()));
    for (pace, lines) in [(15, 10), (35, 20)] {
        second.pace = pace;
        second.clear(lines);
    }
    second.send("wait 20");
    assert_sees(&mut second, "tetris-sprint");
    second.clear(40);
    second.send(SETTLE);
    assert_sees(&mut second, "tetris-sprint-finished");
}

#[test]
fn an_ultra_until_the_time_is_up() {
    let mut player = player("ultra", "en", None);
    player.pace = 50;
    player.clear(u64::MAX);
    assert_eq!(player.state["tick"], 7200);
    player.send(SETTLE);
    assert_sees(&mut player, "tetris-ultra-time-up");
}

#[test]
fn spins_combos_back_to_back_and_perfect_clears_are_announced() {
    let instant = |queue| ["--queue", queue, "--soft-drop", "0"];
    let triple = "wait 60; press down left left up space";
    assert_practice("tetris-practice-t-spin", "triple", &instant("TIO"), triple);
    let fours = "press up right right right right space; wait 30;".repeat(2);
    assert_practice("tetris-practice-perfect-clear", "fours", &instant("II"), &fours);
}

#[test]
fn the_hint_a_shorter_way_and_a_lost_practice() {
    assert_practice("tetris-practice-hint", "triple", &["--queue", "TIO"], "press tab; wait 200");
    let slow = "press right right right right up up up space; wait 30";
    assert_practice(
        "tetris-practice-finesse-zh",
        "triple",
        &["--queue", "L", "--lang", "zh"],
        slow,
    );
    let drops = "press space; wait 9;".repeat(20) + SETTLE;
    assert_practice("tetris-practice-over", "triple", &[], &drops);
}

#[test]
fn a_setting_gives_each_piece_its_own_pattern() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), "patterns = true").unwrap();
    let mut player = player("marathon", "en", Some(home.path()));
    player.send("press c");
    player.clear(2);
    player.send("press left left left space right right right space space; wait 130");
    assert_sees(&mut player, "tetris-marathon-patterns");
}
