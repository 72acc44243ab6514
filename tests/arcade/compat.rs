//! What released versions stored must open, whole, in this one. The samples are never regenerated.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{fangkuai, files_in, modes, play_at, root, scores, verify};

/// A folder of settings, scores, replays, saves and progress, as the first release laid it out.
pub fn copy_of_home() -> TempDir {
    let (sample, home) = (root("tests/data/compat/home-1"), tempfile::tempdir().unwrap());
    for file in files_in(&sample) {
        let copy = home.path().join(file.strip_prefix(&sample).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    home
}

#[test]
fn a_replay_of_every_mode_plays_to_its_recorded_end() {
    for (game, mode) in modes() {
        let state = verify(&root(&format!("tests/data/compat/replay-1/{game}-{mode}.replay")));
        assert_eq!([&state["game"], &state["mode"], &state["phase"]], [game, mode, "over"]);
    }
}

#[test]
fn stored_scores_keep_their_order_players_and_replays() {
    let home = copy_of_home();
    let row = |score: &Value| {
        assert_eq!(verify(score["replay"].as_str().unwrap().as_ref())["score"], score["score"]);
        format!("{} {} {}", score["game"], score["player"], score["score"]).replace('"', "")
    };
    assert_eq!(
        scores(home.path()).iter().map(row).collect::<Vec<_>>(),
        ["tetris 玩家 240", "tetris Guest 160", "tetris Player 80"]
    );
}

#[test]
fn a_stored_save_resumes_with_the_stored_name_and_keys() {
    let states = play_at(copy_of_home().path(), &["tetris"], "state;press enter j;state");
    assert_eq!((&states[0]["phase"], &states[0]["tick"]), (&"paused".into(), &72.into()));
    assert_eq!(states[1]["piece"][0][0], states[0]["piece"][0][0].as_i64().unwrap() - 1);
}

#[test]
fn stored_settings_are_written_back_with_every_value() {
    let home = copy_of_home();
    let read = || {
        fs::read_to_string(home.path().join("settings.toml"))
            .unwrap()
            .parse::<toml::Table>()
            .unwrap()
    };
    let before = read();
    let mut command = fangkuai(&["--script", "-"]);
    command.env("FANGKUAI_HOME", home.path()).write_stdin("press up enter down down down left\n");
    command.assert().success().stderr("");
    let after = read();
    let changed: Vec<_> =
        before.iter().filter(|&(key, value)| after[key] != *value).map(|(key, _)| key).collect();
    assert_eq!(changed, ["volume"]);
}

#[test]
fn stored_progress_keeps_its_letters_and_levels_open() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("players/@player/progress");
    fs::create_dir_all(&folder).unwrap();
    for file in files_in(&root("tests/data/compat/progress-1")) {
        fs::copy(&file, folder.join(file.file_name().unwrap())).unwrap();
    }
    let title = |game, mode| play_at(home.path(), &[game, "--mode", mode], "state").remove(0);
    assert_eq!(title("typing", "trainer")["unlocked"], "etaoinshrdlcu");
    assert_eq!(title("snake", "levels")["level"], 11);
}
