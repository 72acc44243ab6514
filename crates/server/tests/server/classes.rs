//! A teacher's work, from her roster to the results of an assignment.

use fangkuai_catalog::CATALOG;
use fangkuai_class::protocol::{Doing, Refusal, Request, Verdict};
use serde_json::json;

use crate::school::{Browser, Computer, as_sent, lesson, played, typing};
use crate::support::Running;

fn class() -> (Running, Browser, Vec<String>) {
    let server = Running::start(&[]);
    // A class from before the first teacher becomes hers.
    let cards = server.add_class("3A", &["Ann", "Ben", "Cy"]);
    let teacher = Browser::teacher(&server, &server.teachers_path, "Ms Lee");
    (server, teacher, cards)
}

/// The first so many cells of each row of a CSV file.
fn table(teacher: &Browser, path: &str, cells: usize) -> Vec<String> {
    let answer = teacher.get(path);
    let rows = answer.text.split_once('\u{feff}').unwrap().1.lines().skip(1);
    rows.map(|row| Vec::from_iter(row.split(',').take(cells)).join(",")).collect()
}

#[test]
fn a_roster_can_be_given_again_and_a_bad_one_changes_nothing() {
    let (server, _, cards) = class();
    assert!(cards[0].starts_with(&format!("http://{}/c/", server.host)));
    assert_eq!(server.add_class("3a", &["Ann", "Ben", "Cy", "Di"])[..3], cards);
    std::fs::write(server.folder.path().join("bad.txt"), format!("Ed\n{}", "x".repeat(41)))
        .unwrap();
    let output = server.command(&["class", "add", "3B", "--roster", "bad.txt"]);
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("bad.txt: line 2")
    );
    assert_eq!(server.run(&["class", "list"]), "3A\t4\tMs Lee\n");
}

#[test]
fn a_new_pupil_whose_name_is_taken_is_not_dropped_in_silence() {
    let (server, teacher, _) = class();
    let page = teacher.post("/teach/class/1/pupils", &[("list", "Di\nben")]).text;
    assert!(page.contains("Pupils added: 1") && page.contains("not added again: ben."), "{page}");
    teacher.send("/teach/class/1/pupils", &[("list", "Ben K")]);
    assert_eq!(server.run(&["class", "list"]), "3A\t5\tMs Lee\n");
}

#[test]
fn a_stretch_of_the_course_is_done_when_each_lesson_is_passed() {
    let (server, teacher, cards) = class();
    let mut ann = Computer::sign_in(&server, &cards[0]);
    let work = teacher.set_lessons("2", "1", &[("pupil", "1"), ("pupil", "2")]);
    ann.next();
    assert_eq!(ann.today.tasks[0].title, "Course: Lesson 1-2");
    assert!(Computer::sign_in(&server, &cards[2]).today.tasks.is_empty());
    let mut ben = Computer::sign_in(&server, &cards[1]);
    for (number, bens_slips) in [(1, ""), (2, "dk"), (3, "")] {
        ann.play(&lesson(number), 1, "");
        ben.play(&lesson(number), 1, bens_slips);
    }
    assert_eq!([&ann.today.tasks[0].done, &ben.today.tasks[0].done], [&vec![1, 2], &vec![1]]);
    assert_eq!(
        table(&teacher, &format!("{work}/results.csv"), 4),
        ["Ann,done,2,2", "Ben,begun,1,2"]
    );
}

#[test]
fn late_work_counts_once_and_leaves_the_pupils_list() {
    let (server, teacher, cards) = class();
    let due = (jiff::ZonedDateTime::now().date() - jiff::Span::new().days(2)).to_string();
    let work = teacher.set_lessons("1", "1", &[("due", &due)]);
    let mut ann = Computer::sign_in(&server, &cards[0]);
    assert_eq!(ann.today.tasks.len(), 1);
    ann.play(&lesson(1), 1, "");
    ann.play(&lesson(1), 1, "");
    assert!(ann.today.tasks.is_empty());
    assert_eq!(table(&teacher, &format!("{work}/results.csv"), 4)[0], "Ann,late,1,1");
}

#[test]
fn a_list_is_corrected_in_its_table_and_its_missed_words_and_keys_are_counted() {
    let (server, teacher, cards) = class();
    let fields = [
        ("mode", "typing-trainer"),
        ("list", "Unit 3\n1. lamp\n2. bde\n3. fox"),
        ("due", "2999-01-01"),
    ];
    let draft = teacher.send("/teach/class/1/new-work", &fields);
    assert!(teacher.get(&draft).text.contains("a title"));
    let cells = [
        ("cell-2-0", "bed"),
        ("keep-2", "on"),
        ("cell-3-0", "fox"),
        ("steps", "0"),
        ("accept", ""),
    ];
    let work = teacher.send(&draft, &cells);
    for (card, slips) in [(&cards[0], "b"), (&cards[1], "bm")] {
        let mut computer = Computer::sign_in(&server, card);
        let set = computer.today.tasks[0].work.clone().unwrap();
        assert!(set.file.as_ref().unwrap().text.ends_with("\nlamp\nbed\n"));
        computer.play(&set, 1, slips);
    }
    Computer::sign_in(&server, &cards[2]).play(&typing("trainer", &[]), 1, "");
    assert_eq!(
        table(&teacher, &format!("{work}/results.csv"), 2),
        ["Ann,done", "Ben,done", "Cy,not begun"]
    );
    let page = teacher.get(&work).text;
    let missed = page.split("<code>").skip(1).map(|rest| {
        let count = &rest[rest.find(" of 3").unwrap() - 1..][..1];
        format!("{} {count}", &rest[..rest.find('<').unwrap()])
    });
    assert_eq!(Vec::from_iter(missed), ["bed 2", "lamp 1", "b 2", "m 1"]);
}

#[test]
fn a_reading_is_corrected_in_the_same_table() {
    let (server, teacher, cards) = class();
    let fields = [
        ("mode", "typing-spelling"),
        ("flag-prompt", "meaning"),
        ("list", "绿\n行"),
        ("due", "2999-01-01"),
    ];
    let draft = teacher.send("/teach/class/1/new-work", &fields);
    assert!(["Pinyin", "value=\"lv\""].iter().all(|part| teacher.get(&draft).text.contains(part)));
    let cells = [
        ("cell-1-0", "háng"),
        ("cell-1-1", "行"),
        ("keep-1", "on"),
        ("steps", "0"),
        ("accept", ""),
    ];
    teacher.send(&draft, &cells);
    let work = Computer::sign_in(&server, &cards[0]).today.tasks.remove(0).work.unwrap();
    assert!(work.file.unwrap().text.ends_with("\nlv\t绿\nhang\t行\n"));
}

#[test]
fn every_mode_of_practice_can_be_set_and_done() {
    let (server, teacher, cards) = class();
    let practice = CATALOG.games.iter().filter(|game| game.report.is_some());
    // These two end only when the player fails, and the menu's player does not.
    let modes = practice
        .flat_map(|game| game.modes)
        .filter(|mode| !["classic", "words"].contains(&mode.name));
    for mode in modes {
        let id = mode.id();
        teacher.get(&format!("/teach/class/1/new-work?mode={id}"));
        let list = if mode.file_flag().is_some() { "cat\ta pet\ndog\tanother" } else { "" };
        let fields = [
            ("mode", &id[..]),
            ("title", &id),
            ("from", "1"),
            ("to", "1"),
            ("list", list),
            ("rounds", "2"),
            ("due", "2999-01-01"),
        ];
        let next = teacher.send("/teach/class/1/new-work", &fields);
        if !list.is_empty() {
            teacher.send(&next, &[("steps", "0"), ("accept", "")]);
        }
        let mut ann = Computer::sign_in(&server, &cards[0]);
        let work = ann.today.tasks[0].work.clone().unwrap();
        for step in work.steps() {
            assert_eq!(ann.today.tasks[0].done.len() as u32, step - 1, "{id}");
            ann.play(&work, step, "");
        }
        assert!(
            ann.today
                .tasks
                .iter()
                .all(|task| task.title != id || task.done.len() == work.steps().count()),
            "{id}"
        );
    }
}

#[test]
fn now_tells_the_worker_from_the_player_and_from_who_is_stuck() {
    let (server, teacher, cards) = class();
    let mut computers = [0, 1, 2].map(|nth| Computer::sign_in(&server, &cards[nth]));
    for (computer, (game, mode)) in
        computers.iter_mut().zip([("typing", "course"), ("tetris", "classic")])
    {
        computer.send(&Request::Doing(Doing {
            mode: Some((game.into(), mode.into())),
            ..Doing::default()
        }));
        computer.ask(&Request::BestTen);
    }
    for _ in 0..3 {
        computers[2].play(&lesson(1), 1, "fj");
    }
    let page = teacher.get("/teach/class/1").text;
    let states = page.split("class=\"tile ").skip(1).map(|rest| &rest[..rest.find('"').unwrap()]);
    assert_eq!(Vec::from_iter(states), ["working", "playing", "stuck"]);
    assert!(
        teacher.with("Accept-Language: zh-CN\r\n").get("/teach/class/1").text.contains("卡住了")
    );
}

#[test]
fn progress_is_the_same_in_whatever_order_its_rounds_arrive() {
    let (server, _, cards) = class();
    let replays = ["", "f", "fj"].map(|slips| played(&lesson(1), 1, slips));
    for (card, order) in [(&cards[0], [0, 1, 2]), (&cards[1], [2, 0, 1])] {
        let mut computer = Computer::sign_in(&server, card);
        let rounds = replays.each_ref().map(|replay| as_sent(replay, &computer.member));
        for nth in order {
            assert_eq!(computer.deliver(rounds[nth].clone()), Some(Verdict::Kept));
        }
    }
    let mut report = server.report("3A");
    assert_eq!(
        [&report[0]["accuracy_at_first"], &report[0]["lessons"]],
        [&json!(100.0), &json!(3)]
    );
    report[1]["player"] = "Ann".into();
    assert_eq!(report[0], report[1]);
}

#[test]
fn pupils_are_renamed_moved_merged_and_removed_and_a_card_is_replaced() {
    let (server, teacher, cards) = class();
    let [mut ann, mut ben, mut cy] = [0, 1, 2].map(|nth| Computer::sign_in(&server, &cards[nth]));
    ann.play(&lesson(1), 1, "");
    ben.play(&lesson(2), 1, "");
    teacher.send("/teach/classes", &[("name", "4A"), ("list", "Di")]);
    assert_eq!(
        teacher.post("/teach/pupil/1/change", &[("name", "di"), ("class", "2")]).status,
        400
    );
    teacher.send("/teach/pupil/1/change", &[("name", "Anne"), ("class", "2")]);
    assert_eq!(teacher.post("/teach/pupil/2/merge", &[("into", "1")]).status, 400);
    teacher.send("/teach/pupil/2/merge", &[("into", "1"), ("sure", "on")]);
    let mut ben = Computer::connect(&server.host, &ben.member).unwrap();
    assert_eq!((ben.today.name.as_str(), ben.rounds.len()), ("Anne", 2));
    ben.play(&lesson(3), 1, "");
    assert_eq!(server.report("4A")[0]["course_lesson"], 4);

    teacher.send("/teach/pupil/1/card", &[]);
    assert_eq!(Computer::exchange_card(&server, &cards[0]), Err(Refusal::WrongCard));
    assert_eq!(Computer::connect(&server.host, &ann.member).err(), Some(Refusal::SignedOut));
    assert_ne!(ben.deliver(as_sent(&played(&lesson(1), 1, ""), &ben.member)), Some(Verdict::Kept));
    assert_eq!(
        Computer::sign_in(&server, &teacher.get("/teach/pupil/1/card").link("/c/")).rounds.len(),
        3
    );

    cy.play(&lesson(1), 1, "");
    teacher.send("/teach/pupil/3/change", &[("removed", "yes")]);
    assert_eq!(
        (server.report("3A"), Computer::exchange_card(&server, &cards[2])),
        (json!([]), Err(Refusal::WrongCard))
    );
    teacher.send("/teach/pupil/3/change", &[("removed", "no")]);
    assert_eq!(server.report("3A")[0]["lessons"], 1);
}
