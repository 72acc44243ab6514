//! Recording, verifying, watching and exporting rounds.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::golden::{Pixels, read_png};
use crate::support::{arg, fangkuai, mode_args, modes, play, play_at, root, stderr_of, verify};

const KEYS: [&str; 20] = [
    "left",
    "right",
    "up",
    "down",
    "space",
    "enter",
    "tab",
    "backspace",
    "shift",
    "ctrl",
    "a",
    "c",
    "d",
    "h",
    "u",
    "w",
    "x",
    "z",
    "[",
    "]",
];

/// A script of random keys, clicks, text, waits and pauses.
fn monkey(seed: u64, lines: usize) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    let line = |_| match below(20) {
        0..8 => format!("press {} {};", KEYS[below(KEYS.len())], KEYS[below(KEYS.len())]),
        8..10 => format!("down {};", KEYS[below(KEYS.len())]),
        10..13 => format!("up {};", KEYS[below(KEYS.len())]),
        13 => format!("click {} {};", below(450), below(450)),
        14 => "type etaoin SHRDLU é方;".to_owned(),
        15 => "press f1;press f1;".to_owned(),
        _ => format!("wait {};", below(40)),
    };
    (0..lines).map(line).collect()
}

/// A classic Tetris round of 600 ticks: its folder, its file and the states at 300 and 600.
fn recorded() -> (TempDir, PathBuf, Vec<Value>) {
    let folder = tempdir().unwrap();
    let file = folder.path().join("round.replay");
    let script = "press enter;press left space;wait 298;state;press up;wait 299;state";
    let states = play(&["tetris", "--seed", "1", "--record", arg(&file)], script);
    (folder, file, states)
}

/// Every frame of a GIF as it is shown, and the whole length in hundredths of a second.
fn read_gif(path: &Path) -> (Vec<Pixels>, u32) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(path).unwrap()).unwrap();
    let (mut screen, mut frames, mut length) = (vec![[0; 3]; 640 * 480], Vec::new(), 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[(top + at / width) * 640 + left + at % width].copy_from_slice(&pixel[..3]);
        }
        frames.push(screen.clone());
        length += u32::from(frame.delay);
    }
    (frames, length)
}

#[test]
fn random_play_of_every_mode_replays_and_resumes_to_the_same_state() {
    for (seed, mode) in (0..).zip(modes().iter().cycle().take(3 * modes().len())) {
        let home = tempdir().unwrap();
        let (file, frame) = (home.path().join("round.replay"), home.path().join("frame.png"));
        let (args, seed_text) = (mode_args(*mode), seed.to_string());
        // Enter would start the next round after this one, so the script stops where it is over.
        let mut bot = crate::support::Bot::start(
            &[&args[..], &["--seed", &seed_text, "--record", arg(&file)]].concat(),
            Some(home.path()),
        );
        let mut state = bot.send("press enter;wait 80");
        for line in monkey(seed, 10 + 4 * seed as usize).split(';').filter(|line| !line.is_empty())
        {
            if state["phase"] != "over" {
                state = bot.send(line);
            }
        }
        bot.send(&format!("png {}", frame.display()));
        drop(bot);
        assert_eq!(verify(&file), state, "{mode:?}, seed {seed}");
        let reopened = play_at(home.path(), &args, "state").remove(0);
        if state["phase"] == "over" {
            assert_eq!(reopened["phase"], "title", "{mode:?}, seed {seed}");
        } else {
            state["phase"] = "paused".into();
            assert_eq!(reopened, state, "{mode:?}, seed {seed}");
        }
    }
}

#[test]
fn a_replay_that_records_another_result_fails() {
    let (_folder, file, _) = recorded();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("\"score\":0", "\"score\":90"))
        .unwrap();
    let error = stderr_of(&mut fangkuai(&["replay", arg(&file), "--verify"]), 2);
    assert_eq!(error, format!("error: {}: it plays to score 0, but records 90\n", file.display()));
}

#[test]
fn cut_huge_and_invented_replays_are_refused_and_write_nothing() {
    let (folder, file, _) = recorded();
    let (text, out) = (fs::read_to_string(&file).unwrap(), folder.path().join("out.gif"));
    let refused = |cause: &str| {
        let error = stderr_of(&mut fangkuai(&["replay", arg(&file), "--gif", arg(&out)]), 2);
        assert!(error.contains(arg(&file)) && error.contains(cause), "{error}");
        assert!(!out.exists());
    };
    for (damaged, cause) in [
        (String::new(), "empty"),
        ("GIF89a\0\0".into(), "line 1: not a replay"),
        (text[..text.find("\nend").unwrap()].into(), "cut short"),
        (text.replace("replay 2", "replay 3"), "later version"),
        (text.replace("\"tick\":600", "\"tick\":4000000000"), "limit of 24 hours"),
        (text.replace("\"tick\":600", "\"tick\":5000000"), "the round is over at tick"),
        (text.replace("\"setup\":{}", &format!("\"setup\":{}", "[".repeat(100_000))), "line 2"),
    ] {
        fs::write(&file, damaged).unwrap();
        refused(cause);
    }
    File::create(&file).unwrap().set_len(193 << 20).unwrap();
    refused("larger than the limit");
}

#[test]
fn the_viewer_pauses_steps_seeks_both_ways_and_changes_speed() {
    let (_folder, file, played) = recorded();
    let script = "wait 300;state;press space;wait 9;state;press ];state;press [ [;state;press right;state;\
                  press left left;state;click 320 458;state;press up up space;wait 9;state;wait 999;state";
    let states = play(&["replay", arg(&file)], script);
    let ticks: Vec<_> = states.iter().map(|state| state["tick"].as_u64().unwrap()).collect();
    assert_eq!(ticks, [300, 300, 301, 299, 599, 0, 300, 340, 600]);
    assert_eq!([&states[0], &states[8]], [&played[0], &played[1]]);
    assert_eq!(states[6]["board"], played[0]["board"]);
}

#[test]
fn the_picture_and_the_gifs_end_are_the_frame_that_the_player_saw() {
    let folder = tempdir().unwrap();
    let [file, seen, png, gif] =
        ["r.replay", "seen.png", "out.png", "out.gif"].map(|name| folder.path().join(name));
    let script = format!("press enter;press space;wait 118;png {}", seen.display());
    play(&["tetris", "--seed", "1", "--record", arg(&file)], &script);
    for (flag, out) in [("--png", &png), ("--gif", &gif)] {
        fangkuai(&["replay", arg(&file), flag, arg(out)])
            .env("FANGKUAI_HOME", folder.path())
            .assert()
            .success();
    }
    assert!(read_png(&png) == read_png(&seen));
    let (frames, length) = read_gif(&gif);
    assert!(frames.last() == Some(&read_png(&seen)));
    assert_eq!(length, 200 + 300, "two seconds of play, and three of the end");

    let bar =
        |frame: &Pixels| frame[459 * 640..][..640].iter().filter(|&&p| p == [85, 255, 255]).count();
    let bars: Vec<_> = frames[..frames.len() - 1].iter().map(bar).collect();
    assert!(bars.is_sorted() && bars[0] == 0 && bars[bars.len() - 1] >= 600, "{bars:?}");
}

#[test]
#[ignore = "slow without optimisation"]
fn a_gif_of_tetris_takes_under_a_mebibyte_a_minute() {
    let folder = tempdir().unwrap();
    let gif = folder.path().join("out.gif");
    for mode in ["classic", "marathon"] {
        let file = root(&format!("tests/data/compat/replay-1/tetris-{mode}.replay"));
        fangkuai(&["replay", arg(&file), "--gif", arg(&gif)])
            .env("FANGKUAI_HOME", folder.path())
            .assert()
            .success();
        let ticks = verify(&file)["tick"].as_u64().unwrap();
        let per_minute = fs::metadata(&gif).unwrap().len() * 3600 / ticks;
        assert!(per_minute < 1 << 20, "{mode}: {per_minute} bytes");
    }
}

#[test]
fn without_a_file_the_last_round_is_replayed() {
    let home = tempdir().unwrap();
    let replay = || {
        let mut command = fangkuai(&["replay", "--verify"]);
        command.env("FANGKUAI_HOME", home.path());
        command
    };
    assert!(stderr_of(&mut replay(), 2).contains("no round"));
    play_at(home.path(), &["typing"], "press enter;wait 9000");
    let last = play_at(home.path(), &["tetris"], "press enter;wait 90000;state").remove(0);
    replay().assert().stdout(format!("{last}\n"));
}

#[test]
fn a_record_that_cannot_be_written_is_an_error_after_the_round() {
    let mut command = fangkuai(&["tetris", "--record", "no/such/folder.replay", "--script", "-"]);
    let error = stderr_of(command.write_stdin("press enter\nwait 5\n"), 255);
    assert!(error.starts_with("error: cannot write no/such/folder.replay"), "{error}");
}

#[test]
fn an_output_never_replaces_the_input() {
    let (_folder, file, _) = recorded();
    let (before, name) = (fs::read(&file).unwrap(), arg(&file));
    for args in [["replay", name, "--gif", name], ["--script", name, "--record", name]] {
        assert!(stderr_of(&mut fangkuai(&args), 2).contains("would replace the input"));
    }
    assert_eq!(fs::read(&file).unwrap(), before);
}
