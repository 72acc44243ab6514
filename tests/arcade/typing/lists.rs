//! A teacher's list: `--words FILE`.

use std::fs;

use assert_cmd::assert::Assert;
use tempfile::TempDir;

use super::{args, lesson, lowest, start, typed};
use crate::golden::assert_screen;
use crate::support::{Bot, fangkuai, play, root};

/// A file with these bytes, and the folder that holds it.
pub fn list(bytes: impl AsRef<[u8]>) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list.txt");
    fs::write(&path, bytes).unwrap();
    (folder, path.display().to_string())
}

fn open(mode: &str, path: &str) -> Assert {
    fangkuai(&args(mode, &["--words", path, "--script", "-"])).write_stdin("state\n").assert()
}

fn errors(run: Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

/// What `--list` prints, and its warnings.
fn listed(path: &str, more: &[&str]) -> (String, String) {
    let run = fangkuai(&[&["typing", "--words", path, "--list"], more].concat()).assert().success();
    (String::from_utf8(run.get_output().stdout.clone()).unwrap(), errors(run))
}

fn sample(name: &str) -> String {
    root("tests/data/words").join(name).display().to_string()
}

#[test]
fn every_sample_list_gives_its_words() {
    let expected = fs::read_to_string(sample("expected.tsv")).unwrap();
    assert_eq!(expected.lines().count(), 11);
    for (name, words) in expected.lines().map(|line| line.split_once('\t').unwrap()) {
        let encoding = if name == "gbk.txt" { "gbk" } else { "utf-8" };
        let printed = listed(&sample(name), &["--encoding", encoding]).0;
        let found: Vec<&str> =
            printed.lines().map(|line| line.split('\t').next().unwrap()).collect();
        assert_eq!(found.join(" "), words, "{name}");
    }
}

#[test]
fn every_tricky_list_gives_its_entries_whole() {
    let expected = fs::read_to_string(sample("tricky/expected.tsv")).unwrap();
    assert_eq!(expected.lines().count(), 18);
    for line in expected.lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let printed = listed(&sample(&format!("tricky/{}", cells[0])), &[]).0;
        let found: Vec<&str> =
            printed.lines().map(|line| line.split('\t').next().unwrap()).collect();
        assert_eq!(found.join(" | "), cells[2], "{}", cells[0]);
    }
}

#[test]
fn a_doubt_is_said_with_its_line() {
    for (name, warning) in [
        ("quote.csv", "line 4: check \"plum\": its row has a stray quotation mark"),
        ("total.csv", "line 6: left out \"Total\""),
        ("two-a-line.txt", "line 1: check \"lake\""),
        ("wrapped-heading.md", "line 4: left out \"science vocabulary\""),
        ("alternate-lines.txt", "line 1 on: took alternate lines"),
    ] {
        let warnings = listed(&sample(&format!("tricky/{name}")), &[]).1;
        assert!(warnings.contains(warning), "{warnings}");
    }
}

#[test]
fn a_spreadsheet_is_read_with_its_row_numbers_and_its_further_sheets() {
    for name in ["sheet.xlsx", "sheet.xls", "sheet.ods"] {
        let (words, warnings) = listed(&sample(name), &[]);
        assert_eq!(words, "lamp\t灯\nYes, I do.\t是的\ninch\t1\" 英寸\nbed\t床\n", "{name}");
        assert!(warnings.contains("line 6: left out \"猫\""), "{warnings}");
        assert!(warnings.contains("sheet Notes has other columns"), "{warnings}");
    }
}

#[test]
fn a_separator_can_be_named() {
    let (_folder, path) = list("hot dog/a sausage\nsea horse/a fish");
    assert!(listed(&path, &[]).1.contains("--separator"));
    assert_eq!(listed(&path, &["--separator", "/"]).0, "hot dog\ta sausage\nsea horse\ta fish\n");
    let unknown = ["typing", "--words", &path, "--list", "--separator", "dots"];
    assert!(errors(fangkuai(&unknown).assert().code(1)).contains("next-line"));
}

#[test]
fn a_file_in_gbk_is_refused_and_with_its_encoding_named_has_its_meanings() {
    let message = errors(open("words", &sample("gbk.txt")).code(2));
    assert!(message.contains("line 2") && message.contains("not UTF-8"), "{message}");
    assert!(message.contains("--encoding"), "{message}");
    let named = listed(&sample("gbk.txt"), &["--encoding", "GBK"]);
    assert_eq!(named, ("cat\t猫\ndog\t狗\n".into(), String::new()));
    let unknown = ["typing", "--words", &sample("gbk.txt"), "--list", "--encoding", "klingon"];
    assert!(errors(fangkuai(&unknown).assert().code(1)).contains("windows-1252"));
}

#[test]
fn warnings_are_summed_up_after_the_first_five() {
    let (_folder, path) =
        list(('а'..='я').fold("cat\n".to_owned(), |text, c| format!("{text}{c}\n")));
    let warnings = listed(&path, &[]).1;
    assert_eq!(warnings.lines().count(), 6);
    assert!(warnings.lines().last().unwrap().contains("left out 27 more"), "{warnings}");
}

#[test]
fn the_other_column_of_a_table_is_chosen_by_a_flag() {
    let (_folder, path) = list("Hund\tdog\nBaum\ttree");
    assert!(listed(&path, &[]).1.contains("--column 2"));
    assert_eq!(
        listed(&path, &["--column", "2"]),
        ("dog\tHund\ntree\tBaum\n".into(), String::new())
    );
    let script = "state; press right; state";
    let states = play(&args("trainer", &["--words", &path, "--column", "2"]), script);
    assert!(lesson(&states[0]).split(' ').all(|word| ["dog", "tree"].contains(&word)));
    assert_eq!(states[1]["unlocked"], "etaoin");
}

#[test]
fn european_letters_are_drawn_and_typed_as_they_are() {
    let text =
        "Straße cœur irmã Łódź şişe İğne țară þjóð Ærø ďábel Ťuk győző ūdeņģ ąžuolą ŵyr Ħal ÉÀÑÇÖ";
    let (_folder, path) = list(text);
    let (mut bot, state) = start("trainer", &["--words", &path]);
    let over = bot.send(&typed(lesson(&state), 10));
    assert_eq!((&over["phase"], &over["accuracy"]), (&"over".into(), &100.0.into()));
    assert_screen("typing-european-letters", &args("trainer", &["--words", &path]), "press enter");
}

#[test]
fn a_list_as_windows_saves_it_gives_the_same_lesson() {
    let utf16 = "\u{FEFF}cat, dog\r\nzebra\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 3] =
        ["cat\ndog\nzebra".into(), "\u{FEFF}cat\r\n\r\ndog, zebra ".into(), utf16];
    let texts = files.map(|bytes| {
        let (_folder, path) = list(bytes);
        lesson(&start("trainer", &["--words", &path]).1).to_owned()
    });
    assert_eq!([&texts[1], &texts[2]], [&texts[0]; 2]);
    assert!(texts[0].len() >= 60 && texts[0].contains("zebra"));
    assert!(texts[0].split(' ').all(|word| ["cat", "dog", "zebra"].contains(&word)));
}

#[test]
fn words_that_cannot_be_played_are_named_and_the_rest_are_played() {
    let (_folder, path) = list("cat\n猫\n");
    assert_eq!(
        errors(open("words", &path).success()),
        format!(
            "warning: {path}: line 2: left out \"猫\": it has '猫', which cannot be typed or drawn\n"
        )
    );
}

#[test]
fn an_empty_huge_or_missing_list_and_the_wrong_mode_are_refused() {
    let (_folder, path) = list(" ,\n");
    assert!(errors(open("words", &path).code(2)).contains("list.txt: no word"));
    assert!(errors(open("classic", &path).code(1)).contains("--words is for --mode"));
    assert!(errors(open("trainer", "missing.txt").code(255)).contains("missing.txt"));
    let (_folder, path) = list("cat ".repeat(4_200_000));
    assert!(errors(open("words", &path).code(2)).contains("larger than"));
}

#[test]
fn a_round_on_a_list_is_not_ranked_and_its_replay_needs_no_other_file() {
    for mode in ["words", "trainer"] {
        let (home, path) = list("café naïve Zoo don't");
        let replay = home.path().join("round").display().to_string();
        let mut bot =
            Bot::start(&args(mode, &["--words", &path, "--record", &replay]), Some(home.path()));
        let state = bot.send("press enter");
        let text =
            if mode == "words" { lowest(&state["words"], "text") } else { lesson(&state).into() };
        let over = bot.send(&(typed(&text.replace('é', "e"), 10) + "wait 9999"));
        assert_eq!((&over["phase"], &over["accuracy"]), (&"over".into(), &100.0.into()));
        drop(bot);
        fs::remove_file(path).unwrap();
        let verified = fangkuai(&["replay", &replay, "--verify"]).assert().success();
        let verified: serde_json::Value =
            serde_json::from_slice(&verified.get_output().stdout).unwrap();
        assert_eq!(verified, over);
        let scores = fangkuai(&["scores", "--json"]).env("FANGKUAI_HOME", home.path()).assert();
        assert_eq!(scores.success().get_output().stdout.trim_ascii(), b"[]");
    }
}

#[test]
fn a_capital_shows_shift_and_tells_i_from_l_and_1() {
    let (_folder, path) = list("I'll Illinois 1l1 Noël");
    let args = args("trainer", &["--words", &path, "--lang", "zh"]);
    let states = play(&args, "press enter; state");
    let before_capital =
        lesson(&states[0]).split_inclusive(" Ill").next().unwrap().strip_suffix("Ill");
    let script = format!("press enter;{}", typed(before_capital.unwrap(), 30));
    assert_screen("typing-trainer-shift-zh", &args, &script);
}
