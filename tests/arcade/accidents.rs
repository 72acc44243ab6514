//! Slips on the command line and mishaps of the disk, none of which may cost anything.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use crate::support::{
    Bot, arg, fangkuai, files_in, play, play_at, root, scores, stderr_of, verify,
};

const TETRIS: &[&str] = &["tetris"];
const WHOLE_ROUND: &str = "press enter;wait 90000";

fn named(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut files = files_in(folder);
    files.retain(|file| arg(file).ends_with(ending));
    files
}

fn tick_on_opening(home: &Path, args: &[&str]) -> u64 {
    play_at(home, args, "state")[0]["tick"].as_u64().unwrap()
}

#[test]
fn no_output_replaces_an_input_or_a_file_of_another_kind() {
    let folder = tempdir().unwrap();
    let replay =
        fs::read_to_string(root("tests/data/compat/replay-1/tetris-classic.replay")).unwrap();
    let files = [
        ("b.snk", "######\n#dD *#\n######\n"),
        ("g.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n"),
        ("list.replay", "cat dog\n"),
        ("well.txt", "####.#####\n"),
        ("settings.toml", "volume = 10\n"),
        ("best.replay", &replay),
        ("best.gif", &replay),
        ("picture.png", "png picture.png\n"),
        ("script", "png b.snk\n"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    for args in [
        "snake b.snk --record b.snk --script -",
        "gomoku g.psq --record ./g.psq --script -",
        "typing --mode words --words list.replay --record list.replay --script -",
        "tetris --board well.txt --record well.txt --script -",
        "tetris --record b.snk --script -",
        "tetris --record settings.toml --script -",
        "tetris --script picture.png",
        "tetris --script script",
        "replay --gif best.replay",
        "replay best.replay --gif best.gif",
        "replay best.replay --png g.psq",
        "snake step -i b.snk -o best.replay",
        "data export best.replay",
    ] {
        let mut command = fangkuai(&args.split(' ').collect::<Vec<_>>());
        command.current_dir(folder.path()).env("FANGKUAI_HOME", folder.path().join("home"));
        let error = stderr_of(command.write_stdin("press enter\nwait 99\n"), 2);
        assert!(error.contains("would replace"), "{args}: {error}");
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_dangling_link_is_written_where_it_points() {
    let folder = tempdir().unwrap();
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("round.replay", &link).unwrap();
    let state = play(&["tetris", "--record", arg(&link)], "press enter;wait 9;state").remove(0);
    assert!(link.is_symlink());
    assert_eq!(verify(&folder.path().join("round.replay")), state);
}

#[test]
fn a_round_and_a_score_whose_writes_failed_are_saved_on_leaving() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("home");
    fs::write(&home, "in the way").unwrap();
    let mut bot = Bot::start(TETRIS, Some(&home));
    assert_eq!(bot.send(WHOLE_ROUND)["phase"], "over");
    let paused = bot.send("press r;wait 70;press esc");
    fs::remove_file(&home).unwrap();
    drop(bot);
    assert_eq!(scores(&home).len(), 1);
    assert_eq!(play_at(&home, TETRIS, "state")[0], paused);
}

#[test]
fn a_round_whose_folder_is_deleted_while_paused_is_saved_on_leaving() {
    let home = tempdir().unwrap();
    for lines in ["press enter;wait 70;press esc", ""] {
        let mut bot = Bot::start(TETRIS, Some(home.path()));
        let paused = bot.send(lines);
        fs::remove_dir_all(home.path()).unwrap();
        drop(bot);
        assert_eq!(play_at(home.path(), TETRIS, "state")[0], paused);
        assert_eq!(paused["tick"], 71);
    }
}

#[test]
fn a_change_on_screen_keeps_what_was_edited_meanwhile() {
    let home = tempdir().unwrap();
    let file = home.path().join("settings.toml");
    let mut bot = Bot::start(&[], Some(home.path()));
    bot.send("press up enter");
    let edited = "# for room 12\ndas = 7  # quick\nvolume = 50\n";
    fs::write(&file, edited).unwrap();
    bot.send("press down down down left");
    assert_eq!(fs::read_to_string(&file).unwrap(), edited.replace("50", "40"));
}

#[test]
fn a_misspelt_setting_costs_only_its_line() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), "name = \"Ann\"\nvolum = 3\n").unwrap();
    let mut command = fangkuai(&["tetris", "--script", "-"]);
    command.env("FANGKUAI_HOME", home.path()).write_stdin(WHOLE_ROUND.replace(';', "\n"));
    assert!(
        stderr_of(&mut command, 0).ends_with("settings.toml: line 2: unknown setting `volum`\n")
    );
    assert_eq!(scores(home.path())[0]["player"], "Ann");
}

#[test]
fn a_round_that_ended_with_the_clock_a_year_ahead_does_not_hide_later_ones() {
    let home = tempdir().unwrap();
    play_at(home.path(), TETRIS, WHOLE_ROUND);
    let file = named(home.path(), ".replay").remove(0);
    fs::rename(&file, file.with_file_name("29991225T115633645100Z-1.replay")).unwrap();
    play_at(home.path(), TETRIS, "press enter;wait 70");
    assert_eq!(tick_on_opening(home.path(), TETRIS), 71);
    play_at(home.path(), &["snake"], "press enter;wait 900");
    let mut last = fangkuai(&["replay", "--verify"]);
    let shown = last.env("FANGKUAI_HOME", home.path()).output().unwrap().stdout;
    assert!(String::from_utf8(shown).unwrap().contains("\"game\":\"snake\""));
}

#[test]
fn progress_is_stored_where_no_lock_can_be_had() {
    let home = tempdir().unwrap();
    let progress = home.path().join("players/@player/progress");
    fs::create_dir_all(progress.join("tetris-sprint.lock")).unwrap();
    play_at(home.path(), &["tetris", "--mode", "sprint"], "press enter;wait 90000");
    assert!(progress.join("tetris-sprint.json").is_file());
}

#[test]
fn a_long_round_is_saved_by_adding_to_it_and_survives_a_kill() {
    let home = tempdir().unwrap();
    let mut bot = Bot::start(&["snake", "-d", "60"], Some(home.path()));
    let stretch = "press up down up down up down up down;".repeat(250);
    bot.send(&format!("press enter;wait 80;{stretch}"));
    let save = named(home.path(), ".replay").remove(0);
    let before = fs::read(&save).unwrap();
    let played = (0..3).map(|_| bot.send("press up;wait 240")).last().unwrap();
    assert_eq!(fs::read(&save).unwrap(), before);
    assert!(
        fs::metadata(&named(home.path(), ".journal")[0]).unwrap().len() < before.len() as u64 / 4
    );
    bot.child.kill().unwrap();
    drop(bot);
    assert_eq!(tick_on_opening(home.path(), &["snake"]), played["tick"]);
    assert_eq!(verify(&named(home.path(), ".replay")[0])["tick"], played["tick"]);
    assert_eq!(files_in(&home.path().join("players/@player/saves")).len(), 1);
}

#[test]
fn drafts_that_kills_have_left_are_removed_and_one_in_use_is_not() {
    let home = tempdir().unwrap();
    let saves = home.path().join("players/@ann/saves/snake-classic");
    fs::create_dir_all(&saves).unwrap();
    let [stale, in_use] = [".tmpA1b2C3", ".tmpD4e5F6"].map(|name| saves.join(name));
    fs::write(&stale, "half a sa").unwrap();
    let held = fs::File::create(&in_use).unwrap();
    held.lock().unwrap();
    play_at(home.path(), &[], "");
    assert_eq!(files_in(home.path()), [in_use]);

    let shelf = home.path().join("scores/snake-classic");
    fs::create_dir_all(&shelf).unwrap();
    fs::write(shelf.join(".tmpG7h8I9"), "half a ro").unwrap();
    assert!(scores(home.path()).is_empty() && files_in(&shelf).is_empty());
}

#[cfg(unix)]
#[test]
fn escape_bytes_from_anywhere_never_reach_the_terminal() {
    let home = tempdir().unwrap();
    let evil = "\u{1b}[2J\u{9b}";
    let sample =
        fs::read_to_string(root("tests/data/compat/replay-1/tetris-classic.replay")).unwrap();
    let replay = home.path().join("round.replay");
    fs::write(&replay, sample.replacen(" +", &format!(" +{evil}"), 1)).unwrap();
    fs::write(home.path().join("settings.toml"), "\"\\u001b[2J\" = 1\n").unwrap();
    for (args, script) in [
        (vec!["replay", arg(&replay), "--verify"], String::new()),
        (vec!["--script", "-"], format!("wait {evil}")),
        (vec!["--script", "-"], String::new()),
        (vec!["snake", evil], String::new()),
        (vec!["--seed", evil], String::new()),
    ] {
        let output = fangkuai(&args).env("FANGKUAI_HOME", home.path()).write_stdin(script).output();
        let error = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(!error.is_empty() && !error.contains(['\u{1b}', '\u{9b}']), "{args:?}: {error:?}");
    }
}

#[test]
fn a_practice_round_that_claims_a_rank_is_refused() {
    let folder = tempdir().unwrap();
    let sample =
        fs::read_to_string(root("tests/data/compat/replay-1/tetris-practice.replay")).unwrap();
    let file = folder.path().join("round.replay");
    fs::write(&file, sample.replace("\"ranked\":false", "\"ranked\":true")).unwrap();
    assert!(
        stderr_of(&mut fangkuai(&["replay", arg(&file), "--verify"]), 2).contains("claims a rank")
    );
}

#[test]
fn all_data_goes_to_another_folder_as_one_file_and_replaces_nothing_there() {
    let (from, to) = (crate::compat::copy_of_home(), tempdir().unwrap());
    let file = tempdir().unwrap().keep().join("all.json");
    let data = |verb, home: &Path| {
        stderr_of(fangkuai(&["data", verb, arg(&file)]).env("FANGKUAI_HOME", home), 0)
    };
    fs::write(to.path().join("settings.toml"), "volume = 1").unwrap();
    data("export", from.path());
    assert!(data("import", to.path()).contains("settings.toml is here already"));
    assert_eq!(fs::read_to_string(to.path().join("settings.toml")).unwrap(), "volume = 1");
    assert_eq!(named(to.path(), ".replay").len(), named(from.path(), ".replay").len());
    assert_eq!(scores(to.path()).len(), 3);

    for name in
        ["../out", "scores/../../out", "/etc/out", "scores//a", "other/a", "scores", "scores/a"]
    {
        fs::write(&file, format!(r#"{{"fangkuai_data":1,"files":{{"{name}":"x"}}}}"#)).unwrap();
        let mut import = fangkuai(&["data", "import", arg(&file)]);
        assert!(
            stderr_of(import.env("FANGKUAI_HOME", to.path()), 2).contains("no name of stored data")
        );
    }
    fs::remove_dir_all(file.parent().unwrap()).unwrap();
}
