//! The command line as a whole, and the script language.

use crate::support::{Bot, fangkuai, play, stderr_of};

const TETRIS: &[&str] = &["tetris", "--seed", "1"];
const COMMANDS: [&str; 14] = [
    "tetris",
    "snake",
    "snake step",
    "typing",
    "gomoku",
    "replay",
    "scores",
    "report",
    "data",
    "run",
    "mark",
    "draw",
    "completions",
    "man",
];

fn stdout_of(args: &str) -> String {
    let args: Vec<_> = args.split(' ').collect();
    String::from_utf8(fangkuai(&args).assert().success().get_output().stdout.clone()).unwrap()
}

fn script_error(script: impl Into<Vec<u8>>) -> String {
    stderr_of(fangkuai(&["--script", "-"]).write_stdin(script), 2)
}

#[test]
fn the_help_has_an_example_of_every_command() {
    let help = stdout_of("--help");
    for command in COMMANDS {
        let example = format!("\n  fangkuai {command}");
        assert!(help.contains(&example), "{command}");
        assert!(stdout_of(&format!("{command} --help")).contains(&example), "{command}");
    }
}

#[test]
fn the_man_page_and_the_completions_know_every_command() {
    let (page, completions) = (stdout_of("man"), stdout_of("completions bash"));
    for command in COMMANDS {
        assert!(page.contains(&format!(".SS \"fangkuai {command}\"")), "{command}");
    }
    assert!(page.starts_with(".ie") && page.contains("FANGKUAI_HOME"));
    assert!(["--verify", "--console", "--steps"].iter().all(|flag| completions.contains(flag)));
}

#[test]
fn wrong_usage_exits_with_1() {
    assert!(stderr_of(&mut fangkuai(&["--scale", "0"]), 1).contains("--scale"));
    assert!(
        stderr_of(&mut fangkuai(&["replay", "a", "--verify", "--png", "b"]), 1).contains("--png")
    );
}

#[test]
fn the_common_flags_may_stand_before_the_games_name() {
    let script = "press enter;press space;state";
    assert_eq!(play(&["--player", "snake", "--seed", "1", "tetris"], script), play(TETRIS, script));
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_one_line_suggests_a_script() {
    let home = tempfile::tempdir().unwrap();
    let error = stderr_of(fangkuai(&[]).env_remove("DISPLAY").env("FANGKUAI_HOME", home.path()), 2);
    assert_eq!(error.lines().count(), 1, "{error}");
    assert!(error.contains("no display") && error.contains("--script"), "{error}");
}

#[test]
fn a_script_saved_on_windows_plays_the_same() {
    let clean = &play(TETRIS, "press enter;press left space;wait 40;state")[0];
    let untidy = "\u{feff}PRESS Enter\r\n\r\n  # note\r\n\tpress  Left SPACE \r\nWait 40\r\nstate";
    let utf16 = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [untidy.as_bytes().to_vec(), utf16] {
        let mut command = fangkuai(TETRIS);
        command.args(["--script", "-"]).write_stdin(bytes).assert().stdout(format!("{clean}\n"));
    }
}

#[test]
fn a_bad_script_names_its_line_and_the_cause() {
    let error = |cause: &str| format!("error: standard input: line 2: {cause}");
    assert!(script_error("state\njump").starts_with(&error("unknown command \"jump\"")));
    assert!(script_error("\n# note\rstate").starts_with(&error("lines end in CR alone")));
    assert!(script_error("\npress lift").starts_with(&error("unknown key \"lift\"")));
    assert!(script_error("\nwait -1").starts_with(&error("expected a number from 0 to 5184000")));
    assert!(script_error("\nclick 640 0").starts_with(&error("expected a number from 0 to 639")));
    assert!(script_error(b"\ntype \xff").starts_with(&error("not UTF-8 text")));
    assert!(
        script_error("\n".to_owned() + &"x".repeat(2 << 20)).starts_with(&error("longer than"))
    );
}

#[test]
fn a_missing_script_is_named() {
    assert!(stderr_of(&mut fangkuai(&["--script", "nowhere.txt"]), 255).contains("nowhere.txt"));
}

#[test]
fn every_line_but_png_and_state_is_one_tick_and_replies_come_at_once() {
    let mut bot = Bot::start(TETRIS, None);
    let start = bot.send("press enter")["tick"].as_u64().unwrap();
    let state = bot.send("press left right;down left;up left;type ab;click 1 1;wait 7;wait 0;# no");
    assert_eq!(state["tick"], start + 12);
}

#[test]
fn shift_makes_a_capital() {
    let mut bot = Bot::start(&["typing", "--seed", "1"], None);
    let state = bot.send("press enter");
    let mut letters =
        state["letters"].as_array().unwrap().iter().map(|l| l["char"].as_str().unwrap());
    let capital = letters.find(|letter| letter.to_lowercase() != *letter).unwrap();
    assert_eq!(bot.send(&format!("down shift;press {capital}"))["score"], 1);
}
