//! Golden screenshots of every screen.

use super::BoardFile;
use super::player::Player;

/// Everything that a board can hold, in ragged rows.
const ZOO: &str = "\
##########/#        ####/# d>>v      #/#    v  *   #/#    >>D    #/# s         #/# v  ###  W #/\
# S    *  ^ #/#  x<<a   w #/#       #####/#########";

/// A room of 200 by 100 with pillars, a snake in its middle and a fruit far to the right.
fn hall() -> String {
    let cell = |row: usize, column: usize| match (row, column) {
        (50, 98..=100) => ['d', '>', 'D'][column - 98],
        (45, 190) => '*',
        _ if row % 8 < 2 && column % 8 < 2 => '#',
        _ => ' ',
    };
    let row = |row| (0..200).map(|column| cell(row, column)).collect::<String>();
    (0..100).map(row).collect::<Vec<_>>().join("/")
}

/// A home in which so many levels have been won.
fn home_after(passed: u32) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("players/@player/progress");
    let stored = serde_json::json!({ "version": 1, "progress": { "passed": passed } });
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("snake-levels.json"), stored.to_string()).unwrap();
    home
}

#[test]
fn classic_from_title_to_crash() {
    let mut player = Player::at_title(&[], None);
    player.assert_screen("classic-title");
    player.start();
    player.eat(14);
    player.assert_screen("classic-playing");
    player.send("wait 420");
    player.assert_screen("classic-over");
}

#[test]
fn classic_on_autopilot_in_chinese() {
    let mut player = Player::playing(&["--lang", "zh", "-d", "0.02"]);
    player.send("press tab; wait 3000");
    player.assert_screen("classic-autopilot-zh");
    player.wait_until(1000, |state| state["won"] == true);
    player.send("wait 180");
    player.assert_screen("classic-won-zh");
}

#[test]
fn a_small_board_has_large_cells() {
    let file = BoardFile::new(ZOO);
    Player::playing(&[&file.path]).assert_screen("classic-small");
}

#[test]
fn a_large_board_scrolls_with_the_player() {
    let file = BoardFile::new(&hall());
    let mut player = Player::playing(&[&file.path]);
    player.send("wait 360; press down; wait 20");
    player.assert_screen("classic-scrolling");
}

#[test]
fn levels_from_title_to_cleared() {
    let home = home_after(4);
    let mut player = Player::at_title(&["--mode", "levels"], Some(home.path()));
    player.assert_screen("levels-title");
    player.start();
    player.eat(7);
    player.assert_screen("levels-playing");
    assert_eq!(player.eat(12)["won"], true);
    player.send("wait 64");
    player.assert_screen("levels-star-arriving");
    player.send("wait 180");
    player.assert_screen("levels-cleared");
}

#[test]
fn a_level_with_rivals_in_chinese() {
    let home = home_after(13);
    let mut player = Player::at_title(&["--mode", "levels", "--lang", "zh"], Some(home.path()));
    player.start();
    player.eat(6);
    player.assert_screen("levels-rivals-zh");
}

#[test]
fn versus_from_title_to_the_matchs_end() {
    let mut player = Player::at_title(&["--mode", "versus"], None);
    player.assert_screen("versus-title");
    player.start();
    player.send("wait 60; press down w; wait 20");
    player.assert_screen("versus-playing");
    player.wait_until(1, |state| state["games"][0].is_string());
    player.assert_screen("versus-game-over");
    player.wait_until(1, |state| state["level"] == 2);
    player.assert_screen("versus-ready");
    player.send("press up");
    player.wait_until(60, |state| state["phase"] == "over");
    player.send("wait 180");
    player.assert_screen("versus-over");
}

#[test]
fn versus_against_the_computer_in_chinese() {
    let mut player = Player::at_title(&["--mode", "versus", "--lang", "zh"], None);
    player.send("press left");
    player.start();
    player.wait_until(1, |state| state["level"] == 3);
    player.send("wait 240");
    player.assert_screen("versus-computer-zh");
}

#[test]
fn on_a_large_board_two_people_have_a_view_each() {
    let file = BoardFile::new(&format!("{}/  d>D     *", hall()));
    Player::playing(&[&file.path, "--mode", "versus"]).assert_screen("versus-split");
}

#[test]
fn a_meal_and_a_crash_burst() {
    let mut player = Player::playing(&[]);
    player.send("wait 69");
    player.assert_screen("classic-eating");
    player.wait_until(1, |state| state["phase"] == "over");
    player.send("wait 6");
    player.assert_screen("classic-crashing");
}

#[test]
fn a_party_from_title_to_results() {
    let mut player = Player::at_title(&["--mode", "party"], None);
    player.assert_screen("party-title");
    player.start();
    player.send("wait 60; press up; wait 2140");
    player.assert_screen("party-playing");
    player.send("wait 5200");
    player.assert_screen("party-over");
}

#[test]
fn four_people_crash_on_a_small_walled_board_in_chinese() {
    let board = ["--size", "small", "--wrap", "off", "--lang", "zh"];
    let mut player =
        Player::playing(&[&["--mode", "party", "--players", "4"], &board[..]].concat());
    player.send("press down s; wait 22");
    player.assert_screen("party-crash-zh");
}

#[test]
fn on_a_phone() {
    for (frame, mode) in [("upright", "party"), ("sideways", "levels")] {
        let mut player = Player::playing(&["--mode", mode]);
        player.send(&format!("frame {frame}; wait 64"));
        player.assert_screen(&format!("{mode}-{frame}"));
    }
}
