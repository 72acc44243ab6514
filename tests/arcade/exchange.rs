//! A player's work adds up, whichever way it goes between computers and names.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::compat::copy_of_home;
use crate::computer::Computer;
use crate::support::{Bot, arg, fangkuai, files_in, play_at, scores};

#[test]
fn lessons_that_go_home_and_come_back_add_up_on_both_sides() {
    for player in [Some("Mia"), None] {
        let name = player.unwrap_or("Player");
        let (school, home) = (Computer::new(), Computer::new());
        school.lessons(player, 1);
        home.import(&school.export());
        home.lessons(player, 4);
        assert_eq!(school.import(&home.export()), format!("{name}: 4 more rounds\n"));
        assert_eq!(school.import(&home.export()), format!("{name}: nothing new\n"));
        for computer in [&school, &home] {
            assert_eq!(computer.report("lessons"), json!([[name, 5]]));
            assert_eq!(computer.report("trainer_letters"), home.report("trainer_letters"));
        }
    }
}

#[test]
fn one_name_on_two_computers_is_one_child_and_no_name_is_two() {
    let (teacher, first, second) = (Computer::new(), Computer::new(), Computer::new());
    for (computer, name) in [(&first, "Mia"), (&second, "mia")] {
        computer.lessons(Some(name), 1);
        computer.lessons(None, 1);
    }
    teacher.run(&["data", "import", arg(&first.export()), arg(&second.export())]);
    assert_eq!(teacher.report("lessons"), json!([["Mia", 2], ["Player", 1], ["Player 2", 1]]));
    teacher.run(&["players", "rename", "Player 2", "Ben"]);
    assert_eq!(teacher.run(&["players"]), "Ben\nMia\nPlayer\n");
}

#[test]
fn a_rename_holds_against_an_older_file_and_a_copy_that_is_still_playing() {
    let school = Computer::new();
    school.lessons(Some("Ann"), 1);
    let older = school.export();
    let mut playing = Bot::start(&["tetris", "--player", "Ann"], Some(school.path()));
    playing.send("press enter");
    school.run(&["players", "rename", "ann", "Annie"]);
    playing.send("press space;wait 90000");
    drop(playing);
    school.import(&older);
    assert_eq!(school.report("lessons"), json!([["Annie", 1]]));
    assert_eq!(
        scores(school.path()).iter().find(|s| s["game"] == "tetris").unwrap()["player"],
        "Annie"
    );
}

#[test]
fn an_export_does_not_empty_a_backup() {
    let (full, empty) = (Computer::new(), Computer::new());
    full.lessons(Some("Ann"), 1);
    let backup = full.export();
    let before = fs::read(&backup).unwrap();
    assert!(empty.refusal(&["data", "export", arg(&backup)]).contains("holds 1 round that"));
    assert_eq!(fs::read(&backup).unwrap(), before);
    full.lessons(Some("Ann"), 1);
    full.run(&["data", "export", arg(&backup)]);
    empty.run(&["data", "export", "--force", arg(&backup)]);
    assert!(fs::read(&backup).unwrap().len() < before.len());
}

#[test]
fn players_are_added_merged_removed_and_restored_and_a_round_is_moved() {
    let school = Computer::new();
    let mut add = fangkuai(&["players", "add", "-"]);
    let list = "\u{feff}Name\r\n1. Ann\r\n\r\n2. Anne\r\n3. Christopher Williams\r\n";
    add.env("FANGKUAI_HOME", school.path()).write_stdin(list).assert().success();
    assert!(school.refusal(&["players", "add", "ann", "Poo"]).contains("named ann already"));
    assert!(school.refusal(&["players", "rename", "Anne", "ANN"]).contains("named Ann already"));
    for name in ["Ann", "Anne", "Poo", "Poo"] {
        school.lessons(Some(name), 1);
    }
    school.run(&["players", "merge", "Anne", "Ann"]);
    school.run(&["players", "move", "last", "Poo", "Christopher Williams"]);
    school.run(&["players", "remove", "Poo"]);
    assert_eq!(school.report("lessons"), json!([["Ann", 2], ["Christopher Williams", 1]]));
    assert!(scores(school.path()).iter().all(|score| score["player"] != "Poo"));
    school.run(&["players", "restore", "Poo"]);
    assert_eq!(school.report("lessons")[2], json!(["Poo", 1]));
}

#[test]
fn the_same_is_done_on_screen() {
    let school = Computer::new();
    school.lessons(Some("Ann"), 1);
    school.lessons(Some("Ben"), 2);
    let as_ann = |script: &str| {
        play_at(school.path(), &["--player", "Ann"], &format!("press up up up up enter;{script}"))
    };
    let asked = as_ann("press n;type ben;press enter;state;press down enter;state");
    assert_eq!(
        [&asked[0]["mode"], &asked[0]["player"], &asked[1]["player"]],
        ["name-taken", "Ann", "Ben"]
    );
    as_ann("press down l;press m;press enter");
    assert_eq!(school.report("lessons"), json!([["Ann", 2], ["Ben", 1]]));
    as_ann("press down x");
    assert_eq!(school.run(&["players"]), "Ann\n");
    as_ann("press down enter;press down m;press enter");
    assert_eq!(school.report("lessons"), json!([["Ann", 3]]));
}

#[test]
fn a_round_that_has_just_ended_is_given_to_the_one_who_played_it() {
    let school = Computer::new();
    school.run(&["players", "add", "Ann", "Ben"]);
    let script = "press enter;wait 80;press space;wait 90000;press p;press enter";
    play_at(school.path(), &["tetris", "--mode", "marathon", "--player", "Ann"], script);
    assert_eq!(scores(school.path())[0]["player"], "Ben");
}

#[test]
fn a_round_counts_once_through_an_export_and_stays_finished() {
    let school = Computer::new();
    play_at(school.path(), &["snake", "-d", "60"], "press enter;wait 7300");
    let older = school.export();
    play_at(school.path(), &["snake"], "press enter;wait 200");
    school.import(&older);
    assert_eq!(school.report("minutes"), json!([["Player", 2]]));
    play_at(school.path(), &["snake"], "press enter;wait 90000");
    school.import(&older);
    assert_eq!(play_at(school.path(), &["snake"], "state;press f3;state")[1]["phase"], "title");
    assert_eq!(files_in(&school.path().join("players/@player/saves")), [] as [PathBuf; 0]);
}

#[test]
fn undos_after_the_end_add_no_minutes() {
    let school = Computer::new();
    let top_out = format!("press{};", " space".repeat(30));
    let script = format!(
        "press enter;wait 80;press g;wait 36000;{top_out}{}",
        format!("press u;{top_out}").repeat(5)
    );
    let states =
        play_at(school.path(), &["tetris", "--mode", "practice"], &format!("{script}state"));
    assert_eq!(states[0]["phase"], "over");
    assert!(states[0]["tick"].as_u64().unwrap() > 36_010);
    assert_eq!(school.report("minutes"), json!([["Player", 10]]));
}

#[test]
fn progress_outlasts_a_damaged_file_and_deleted_replays() {
    let school = Computer::new();
    school.lessons(Some("Ann"), 2);
    let file = school.path().join("players/@ann/progress/typing-trainer.json");
    fs::write(&file, "{").unwrap();
    school.lessons(Some("Ann"), 1);
    assert_eq!(school.report("lessons"), json!([["Ann", 3]]));
    fs::remove_file(&file).unwrap();
    assert_eq!(school.report("lessons"), json!([["Ann", 3]]));

    for shelf in ["scores", "replays"] {
        let _ = fs::remove_dir_all(school.path().join(shelf));
    }
    school.lessons(Some("Ann"), 1);
    let home = Computer::new();
    home.import(&school.export());
    assert_eq!(home.report("lessons"), json!([["Ann", 4]]));
}

#[test]
fn every_file_of_the_choosers_folders_travels_and_none_is_replaced() {
    let (school, home) = (Computer::new(), Computer::new());
    let odd = if cfg!(windows) { "words/Unit 1.txt" } else { "words/Unit 1: animals.txt" };
    let files: [(&str, &[u8]); 3] =
        [(odd, b"cat"), ("words/a/b/c/d/deep.txt", b"\xff\xfe"), ("words/week.txt", b"new")];
    for (name, bytes) in files {
        fs::create_dir_all(school.path().join(name).parent().unwrap()).unwrap();
        fs::write(school.path().join(name), bytes).unwrap();
    }
    fs::create_dir(home.path().join("words")).unwrap();
    fs::write(home.path().join("words/week.txt"), "old").unwrap();
    home.import(&school.export());
    home.import(&school.export());
    let read = |name: &str| fs::read(home.path().join(name)).unwrap();
    assert_eq!([read(odd), read(files[1].0)], [files[0].1, files[1].1]);
    assert_eq!([read("words/week.txt"), read("words/week (2).txt")], [b"old", b"new"]);
    assert_eq!(files_in(&home.path().join("words")).len(), 4);
}

#[test]
fn an_old_folder_and_its_copy_are_the_same_players_and_rounds() {
    let (school, backup) = (Computer(copy_of_home()), Computer(copy_of_home()));
    assert_eq!(
        school.import(&backup.export()),
        "Guest: nothing new\nPlayer: nothing new\n玩家: nothing new\n"
    );
}

#[test]
fn computers_that_share_a_folder_do_not_share_their_player() {
    let school = Computer::new();
    school.run(&["players", "add", "Ann", "Ben"]);
    let at = |user: &str, script: &str| {
        let mut command = fangkuai(&["--script", "-"]);
        command.env("FANGKUAI_HOME", school.path()).env("USER", user).env("USERNAME", user);
        let output = command.write_stdin(format!("{script}\nstate")).output().unwrap().stdout;
        serde_json::from_slice::<Value>(&output).unwrap()["player"].clone()
    };
    assert_eq!(at("left", "press up up up up enter\npress up up enter"), "Ann");
    assert_eq!(at("right", "press up up up up enter\npress up enter"), "Ben");
    assert_eq!([at("left", ""), at("right", "")], ["Ann", "Ben"]);
}

#[test]
fn the_report_is_written_to_a_file_but_never_over_another_kind() {
    let school = Computer::new();
    school.run(&["players", "add", "李玥"]);
    let file = school.path().join("class.csv");
    for _ in 0..2 {
        school.run(&["report", "-o", arg(&file)]);
        assert_eq!(fs::read_to_string(&file).unwrap(), school.run(&["report", "--csv"]));
    }
    fs::write(&file, "Ann\nBen\n").unwrap();
    assert!(school.refusal(&["report", "-o", arg(&file)]).contains("would replace"));

    play_at(school.path(), &["--player", "李玥"], "press up up up enter;press s");
    let saved = files_in(&school.path().join("exports")).remove(0);
    assert!(saved.file_name().unwrap().to_str().unwrap().starts_with("class-2"));
    assert_eq!(fs::read_to_string(saved).unwrap(), school.run(&["report", "--csv"]));
}
