//! Saves, scores and progress, and what they survive.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use tempfile::tempdir;

use crate::golden::{assert_frame, read_png};
use crate::support::{Bot, arg, fangkuai, files_in, play, play_at, scores, stderr_of, verify};

const TETRIS: &[&str] = &["tetris"];
/// Plays a round of the falling letters to its end, with some hits.
const TYPING_ROUND: &str = "press enter;type abcdefghijklmnopqrstuvwxyz;wait 9000;state";
const RED: [u8; 3] = [170, 0, 0];

fn replays_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder);
    files.retain(|file| file.extension().is_some_and(|extension| extension == "replay"));
    files
}

fn paused(mut state: Value) -> Value {
    state["phase"] = "paused".into();
    state
}

fn reopen(home: &Path) -> Value {
    play_at(home, TETRIS, "state").remove(0)
}

/// Runs a script, and returns its standard error and whether its last frame shows a warning.
fn warnings(mut command: assert_cmd::Command, home: &Path, script: &str) -> (String, bool) {
    let folder = tempdir().unwrap();
    let frame = folder.path().join("frame.png");
    let script = format!("{script};png {}", frame.display()).replace(';', "\n");
    command.args(["--script", "-"]).env("FANGKUAI_HOME", home).write_stdin(script);
    (stderr_of(&mut command, 0), read_png(&frame)[2 * 640 + 2] == RED)
}

/// Types one lesson at 60 words a minute, and returns the letters that were open for it.
fn lesson(bot: &mut Bot) -> String {
    let state = bot.send("press enter");
    let text = state["text"].as_str().unwrap();
    let keys: String = text.chars().map(|c| format!("wait 11;type {c};")).collect();
    assert_eq!(bot.send(&keys)["phase"], "over");
    state["unlocked"].as_str().unwrap().to_owned()
}

const TRAINER: &[&str] = &["typing", "--mode", "trainer"];

#[test]
fn a_round_goes_on_over_three_runs_as_if_it_had_never_stopped() {
    let home = tempdir().unwrap();
    let seeded = ["tetris", "--seed", "5"];
    let [first, second] =
        ["press enter;press left space;wait 70", "press enter;press up space;wait 70"];
    play_at(home.path(), &seeded, first);
    play_at(home.path(), TETRIS, &format!("{second};press esc;press esc"));
    assert_eq!(
        reopen(home.path()),
        paused(play(&seeded, &format!("{first};wait 1;press up space;wait 70;state")).remove(0))
    );
    assert_eq!(replays_in(home.path()).len(), 1);
}

#[test]
fn a_seed_opens_the_title_and_leaves_the_saved_round() {
    let home = tempdir().unwrap();
    let left = play_at(home.path(), TETRIS, "press enter;wait 70;state").remove(0);
    assert_eq!(play_at(home.path(), &["tetris", "--seed", "1"], "state")[0]["phase"], "title");
    assert_eq!(play_at(home.path(), &[], "press enter;state")[0], paused(left));
}

#[test]
fn after_a_later_round_has_ended_the_title_opens_and_offers_the_earlier_one() {
    let home = tempdir().unwrap();
    let left = play_at(home.path(), TETRIS, "press enter;wait 70;state").remove(0);
    play_at(home.path(), &["tetris", "--seed", "1"], "press enter;wait 90000");
    let frame = home.path().join("frame.png");
    let states =
        play_at(home.path(), TETRIS, &format!("png {};state;press f3;state", frame.display()));
    assert_frame("earlier-round", &frame);
    assert_eq!((&states[0]["phase"], &states[1]), (&"title".into(), &paused(left)));
}

#[test]
fn a_round_that_is_given_up_keeps_its_replay() {
    let home = tempdir().unwrap();
    let given_up =
        play_at(home.path(), TETRIS, "press enter;wait 70;press esc;state;press r").remove(0);
    assert_eq!(verify(&replays_in(&home.path().join("replays"))[0]), given_up);
    assert!(scores(home.path()).is_empty());
}

#[test]
fn a_script_touches_no_stored_data_unless_it_is_told_where() {
    let home = tempdir().unwrap();
    let mut command = fangkuai(&["typing", "--script", "-"]);
    command.env("HOME", home.path()).env("XDG_DATA_HOME", home.path());
    command.write_stdin(TYPING_ROUND.replace(';', "\n")).assert().success();
    assert_eq!(files_in(home.path()), [] as [PathBuf; 0]);
}

#[test]
fn a_bad_script_line_still_keeps_the_round() {
    let home = tempdir().unwrap();
    let mut command = fangkuai(&["tetris", "--script", "-"]);
    command
        .env("FANGKUAI_HOME", home.path())
        .write_stdin("press enter\nwait 9\noops")
        .assert()
        .code(2);
    assert_eq!(reopen(home.path())["tick"], 10);
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_sigterm_keep_the_round() {
    // If the tests run under `nohup`, the arcade would inherit that and never end.
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
    for signal in ["INT", "TERM", "HUP"] {
        let home = tempdir().unwrap();
        let mut bot = Bot::start(TETRIS, Some(home.path()));
        let state = bot.send("press enter;wait 50");
        let _input_stays_open = bot.child.stdin.take();
        let kill = format!("kill -{signal} {}", bot.child.id());
        assert_cmd::Command::new("sh").args(["-c", &kill]).assert().success();
        drop(bot);
        assert_eq!(reopen(home.path()), paused(state), "{signal}");
    }
}

#[test]
fn a_killed_game_loses_at_most_five_seconds() {
    let home = tempdir().unwrap();
    let mut bot = Bot::start(TETRIS, Some(home.path()));
    bot.send("press enter");
    let played = (0..13).map(|_| bot.send("wait 70")["tick"].as_u64().unwrap()).last().unwrap();
    bot.child.kill().unwrap();
    assert!(reopen(home.path())["tick"].as_u64().unwrap() + 300 >= played);
}

#[test]
fn each_of_200_kills_leaves_the_old_state_or_the_new() {
    let home = tempdir().unwrap();
    let ended = || {
        replays_in(&home.path().join("scores")).len()
            + replays_in(&home.path().join("replays")).len()
    };
    // The ticks at which the round may stand, and how many rounds had ended before the kill.
    let (mut allowed, mut ended_before) = (vec![0], 0);
    for kill in 0..200_u64 {
        let mut bot = Bot::start(TETRIS, Some(home.path()));
        let tick = bot.send("")["tick"].as_u64().unwrap();
        let expected = if ended() > ended_before { vec![0] } else { allowed };
        assert!(expected.contains(&tick), "kill {kill}: tick {tick}, not one of {expected:?}");
        ended_before = ended();
        let lines;
        (lines, allowed) = match kill % 4 {
            3 => (format!("press enter{}\n", " space".repeat(99)), vec![tick]),
            _ => ("press enter\nwait 9\npress esc\n".to_owned(), vec![tick, tick + 10]),
        };
        bot.child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        std::thread::sleep(Duration::from_micros(kill * 7919 % 200 * (kill % 7 + 1) * 6));
        bot.child.kill().unwrap();
    }
    for file in replays_in(home.path()) {
        verify(&file);
    }
    assert_eq!(scores(home.path()).len(), ended().min(10));
}

#[test]
fn eight_games_that_end_at_once_keep_eight_scores() {
    let home = tempdir().unwrap();
    let mut bots: Vec<_> =
        (0..8).map(|_| Bot::start(&["typing", "--seed", "1"], Some(home.path()))).collect();
    bots.iter_mut()
        .for_each(|bot| _ = bot.send("press enter;type abcdefghijklmnopqrstuvwxyz;wait 4400"));
    bots.iter_mut()
        .for_each(|bot| writeln!(bot.child.stdin.as_mut().unwrap(), "wait 200").unwrap());
    drop(bots);
    assert_eq!(scores(home.path()).len(), 8);
}

#[test]
fn the_best_ten_are_in_order_and_each_has_its_player_date_and_replay() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), "name = '小明'").unwrap();
    let round =
        |seed: u32| play_at(home.path(), &["typing", "--seed", &seed.to_string()], TYPING_ROUND);
    let mut played: Vec<_> =
        (0..13).map(|seed| round(seed)[0]["score"].as_u64().unwrap()).collect();
    played.sort_by(|a, b| b.cmp(a));
    let best = scores(home.path());
    assert_eq!(
        best.iter().map(|score| score["score"].as_u64().unwrap()).collect::<Vec<_>>(),
        played[..10]
    );
    for score in best {
        let replay = Path::new(score["replay"].as_str().unwrap());
        assert!(
            replay.is_absolute()
                && score["date"].as_str().unwrap().parse::<jiff::Timestamp>().is_ok()
        );
        assert_eq!(verify(replay)["score"], score["score"]);
        assert_eq!(
            [&score["game"], &score["mode"], &score["player"]],
            ["typing", "classic", "小明"]
        );
    }
    assert_eq!(replays_in(home.path()).len(), 13);
}

#[test]
fn each_name_keeps_its_own_saves_and_progress() {
    let home = tempdir().unwrap();
    let be = |name: &str| {
        fs::write(home.path().join("settings.toml"), format!("name = '{name}'")).unwrap()
    };
    let open_letters =
        || play_at(home.path(), TRAINER, "state")[0]["unlocked"].as_str().unwrap().len();
    be("Ann");
    play_at(home.path(), TETRIS, "press enter;wait 9");
    lesson(&mut Bot::start(TRAINER, Some(home.path())));
    be("../Bob");
    assert_eq!((reopen(home.path())["tick"].as_u64(), open_letters()), (Some(0), 6));
    play_at(home.path(), TETRIS, "press enter;wait 90000");
    be("ann");
    assert_eq!((reopen(home.path())["tick"].as_u64(), open_letters()), (Some(10), 7));
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_warning_and_play_goes_on() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("file");
    fs::write(&home, "").unwrap();
    let script = "press enter;wait 90000;press r;wait 9;press esc";
    let (error, shown) =
        warnings(fangkuai(TETRIS), &home, "press enter;wait 9;press esc;state;wait 1");
    assert!(
        shown && error.starts_with(&format!("warning: cannot write {}", home.display())),
        "{error}"
    );
    assert_eq!(warnings(fangkuai(TETRIS), &home, script).0.lines().count(), 1);

    let mut bot = Bot::start(TRAINER, Some(&home));
    assert_eq!([lesson(&mut bot).len(), lesson(&mut bot).len()], [6, 7]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_gives_one_warning_and_leaves_the_old_save() {
    let home = tempdir().unwrap();
    let before = play_at(home.path(), TETRIS, "press enter;wait 70;state").remove(0);
    let mut no_room = assert_cmd::Command::new("sh");
    let limited = "trap '' XFSZ; ulimit -f 0; exec \"$0\" tetris --script -";
    no_room.args(["-c", limited, env!("CARGO_BIN_EXE_fangkuai")]).env("FANGKUAI_HOME", home.path());
    let error = stderr_of(no_room.write_stdin("press enter\nwait 500\nstate\nwait 90000\n"), 0);
    assert_eq!(error.lines().count(), 1, "{error}");
    assert_eq!(reopen(home.path()), paused(before));
    assert_eq!(files_in(&home.path().join("players/@player/saves")).len(), 1);
    assert_eq!(replays_in(home.path()).len(), 1);
}

#[test]
fn damaged_and_later_files_are_named_and_never_overwritten() {
    let to_scores = "press up up enter";
    let change_a_setting = "press up enter;press down right";
    for (file, later, args, script) in [
        ("settings.toml", "version = 2", &[][..], change_a_setting),
        ("scores/tetris-classic/1.replay", "fangkuai replay 3", &[], to_scores),
        (
            "players/@player/saves/tetris-classic/1.replay",
            "fangkuai replay 3",
            TETRIS,
            "press enter;press esc",
        ),
        (
            "players/@player/progress/typing-trainer.json",
            r#"{"version":3}"#,
            TRAINER,
            "press enter",
        ),
    ] {
        for text in [later, "\0 damaged [", r#"{"version":1,"progress":7}"#] {
            let home = tempdir().unwrap();
            let path = home.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, text).unwrap();
            let (error, shown) = warnings(fangkuai(args), home.path(), script);
            assert!(shown && error.lines().count() == 1 && error.contains(arg(&path)), "{error}");
            assert_eq!(error.contains("later version"), text == later, "{error}");
            if args == TRAINER {
                lesson(&mut Bot::start(&[TRAINER, &["--seed", "1"]].concat(), Some(home.path())));
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
