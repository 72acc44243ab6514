//! What released versions stored must open, whole, in this one. The samples are never regenerated.

use std::fs;

use fangkuai_catalog::CATALOG;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::computer::Computer;
use crate::support::{arg, fangkuai, files_in, play_at, root, scores, verify};

/// A folder of settings, scores, replays, saves and progress, as the first release laid it out.
pub fn copy_of_home() -> TempDir {
    copy_of("home-1")
}

fn copy_of(sample: &str) -> TempDir {
    let (sample, home) = (root("tests/data/compat").join(sample), tempfile::tempdir().unwrap());
    for file in files_in(&sample) {
        let copy = home.path().join(file.strip_prefix(&sample).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    home
}

#[test]
fn a_replay_of_every_mode_by_each_of_its_rules_plays_to_its_recorded_end() {
    let samples = ["replay-1", "replay-2"].map(|format| root("tests/data/compat").join(format));
    let mut unsampled: Vec<_> = (CATALOG.stored_modes())
        .flat_map(|mode| mode.earlier.iter().copied().chain([mode]))
        .map(|mode| json!([mode.game, mode.name, mode.rules]))
        .collect();
    for file in samples.iter().flat_map(|folder| files_in(folder)) {
        let (state, text) = (verify(&file), fs::read_to_string(&file).unwrap());
        let start: Value = text.lines().nth(1).unwrap()["start".len()..].parse().unwrap();
        assert_eq!([&state["game"], &state["mode"]], [&start["game"], &start["mode"]]);
        // An analysis has no end.
        assert!(state["phase"] == "over" || state["mode"] == "analysis", "{}", file.display());
        unsampled.retain(|mode| *mode != json!([start["game"], start["mode"], start["rules"]]));
    }
    assert_eq!(unsampled, [] as [Value; 0]);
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

/// Checks what the second layout of the data folder adds.
fn assert_holds_second_home(home: &std::path::Path) {
    let resumed = play_at(home, &["snake"], "state").remove(0);
    assert_eq!((&resumed["phase"], &resumed["tick"]), (&json!("paused"), &json!(1501)));
    assert_eq!(play_at(home, &["gomoku"], "state")[0]["level"], 5);
    let restarted = play_at(home, &["tetris", "--seed", "1"], "press enter;press p;state");
    assert_eq!(restarted[0]["phase"], "paused");
    assert_eq!(play_at(home, &[], "state")[0]["player"], "Zoë");
}

#[test]
fn a_journal_a_players_own_keys_and_their_choices_are_read() {
    assert_holds_second_home(copy_of("home-2").path());
}

#[test]
fn a_file_of_all_data_is_brought_in_whole() {
    let (home, file) = (tempfile::tempdir().unwrap(), root("tests/data/compat/data-1.json"));
    let mut import = fangkuai(&["data", "import", file.to_str().unwrap()]);
    import.env("FANGKUAI_HOME", home.path()).assert().success().stderr("");
    assert_holds_second_home(home.path());
}

/// Checks what the third layout adds: a rename, a merge, a removal, a moved round, a resumed save
/// and a corrected word list.
fn assert_holds_third_home(home: &Computer) {
    assert_eq!(home.report("lessons"), json!([["Mia Wong", 2], ["陳偉", 1]]));
    assert_eq!(home.run(&["players", "--removed"]), "Poo\n");
    assert_eq!(play_at(home.path(), &["tetris", "--player", "mia wong"], "state")[0]["tick"], 101);
    let list = home.path().join("words/week.words.txt");
    assert_eq!(
        home.run(&["typing", "--list", "--words", arg(&list)]),
        "lamp\t灯\nice cream\t冰淇淋\n"
    );
    assert_eq!(fs::read(home.path().join("words/gbk.txt")).unwrap(), b"bed\t\xb4\xb2\n");
}

#[test]
fn a_checked_list_of_pinyin_keeps_its_corrected_reading() {
    let list = root("tests/data/compat/pinyin-1.words.txt");
    let listed =
        Computer(tempfile::tempdir().unwrap()).run(&["typing", "--list", "--words", arg(&list)]);
    assert_eq!(listed, "yinhang\t银行\nlvse\t绿色\nhang\t行\n");
}

#[test]
fn a_roster_its_progress_and_a_computers_own_file_are_read() {
    let home = Computer(copy_of("home-3"));
    assert_holds_third_home(&home);
    let computers = home.path().join("computers");
    let sample = computers.join("@room%2d12.json");
    play_at(home.path(), &[], "press f11");
    let own = files_in(&computers).into_iter().find(|file| *file != sample).unwrap();
    fs::copy(sample, own).unwrap();
    assert_eq!(play_at(home.path(), &[], "state")[0]["player"], "Mia Wong");
}

#[test]
fn a_file_of_all_data_with_a_roster_is_brought_in_whole() {
    let home = Computer::new();
    home.run(&["data", "import", arg(&root("tests/data/compat/data-2.json"))]);
    assert_holds_third_home(&home);
}
