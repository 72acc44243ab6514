//! What the database keeps through kills, backups and versions, and what it must not keep.

use std::collections::BTreeSet;
use std::fs;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use fangkuai_class::RoundKey;
use fangkuai_class::protocol::{Membership, Verdict};
use fangkuai_kit::Random;

use crate::school::{Browser, Computer, PASSWORD, as_sent, lesson, played};
use crate::support::Running;

/// Sends rounds until told to stop, and returns those that were acknowledged. It checks at each
/// new connection that the server has them all, since sending one again would hide its loss.
fn keep_sending(
    host: &str,
    member: &Membership,
    stop: &AtomicBool,
    count: &AtomicUsize,
) -> BTreeSet<RoundKey> {
    let replay = played(&lesson(1), 1, "");
    let (mut acknowledged, mut round) = (BTreeSet::new(), as_sent(&replay, member));
    loop {
        let Ok(mut computer) = Computer::connect(host, member) else {
            thread::sleep(Duration::from_millis(5));
            continue;
        };
        assert!(acknowledged.is_subset(&computer.rounds.drain(..).collect()));
        while let Some(verdict) = computer.deliver(round.clone()) {
            assert_eq!(verdict, Verdict::Kept);
            acknowledged.insert(std::mem::replace(&mut round, as_sent(&replay, member)).key);
            count.fetch_add(1, Ordering::Relaxed);
            if stop.load(Ordering::Relaxed) {
                return acknowledged;
            }
        }
    }
}

/// `FANGKUAI_KILLS` sets their number.
#[test]
fn an_acknowledged_round_survives_kills_under_load_and_counts_once() {
    let kills = std::env::var("FANGKUAI_KILLS").map_or(10, |number| number.parse().unwrap());
    let mut server = Running::start(&[]);
    let cards = server.add_class("3A", &["A1", "A2", "A3", "A4", "A5", "A6", "A7", "A8"]);
    let members =
        Vec::from_iter(cards.iter().map(|card| Computer::exchange_card(&server, card).unwrap()));
    let (host, stop, count) = (server.host.clone(), AtomicBool::new(false), AtomicUsize::new(0));
    let sent = thread::scope(|scope| {
        let (host, stop, count) = (&host, &stop, &count);
        let start = |member| scope.spawn(move || keep_sending(host, member, stop, count));
        let (senders, mut random) = (Vec::from_iter(members.iter().map(start)), Random::new(1));
        for _ in 0..kills {
            let enough = count.load(Ordering::Relaxed) + 1 + random.below(16);
            while count.load(Ordering::Relaxed) < enough && !senders.iter().any(|s| s.is_finished())
            {
                thread::sleep(Duration::from_millis(1));
            }
            server.restart();
        }
        stop.store(true, Ordering::Relaxed);
        Vec::from_iter(senders.into_iter().map(|sender| sender.join().unwrap()))
    });
    server.restart();
    let report = server.report("3A");
    for (nth, (member, sent)) in members.iter().zip(sent).enumerate() {
        assert_eq!(report[nth]["lessons"], sent.len());
        assert_eq!(Computer::connect(&host, member).unwrap().rounds, Vec::from_iter(sent));
    }
    println!("{kills} kills, {} rounds, none lost or doubled", count.into_inner());
}

#[test]
fn a_backup_is_made_while_the_server_runs_and_can_be_restored() {
    let mut server = Running::start(&[]);
    let teacher = Browser::teacher(&server, &server.teachers_path, "Ms Lee");
    let mut ann = Computer::sign_in(&server, &server.add_class("3A", &["Ann"])[0]);
    ann.play(&lesson(1), 1, "");
    let before = server.report("3A");
    server.run(&["backup", "copy.sqlite"]);
    let by_button = teacher.post("/teach/backup", &[]).link("backups");
    ann.play(&lesson(2), 1, "");
    let refused = |arguments: &[&str]| String::from_utf8(server.command(arguments).stderr).unwrap();
    assert!(refused(&["restore", "copy.sqlite"]).contains("stop it first"));
    assert!(refused(&["backup", "private.txt"]).contains("left as it is"));
    assert!(refused(&["backup", "data/server.sqlite"]).contains("the database itself"));
    assert!(refused(&["restore", "private.txt"]).contains("no backup"));

    for backup in ["copy.sqlite", &format!("data/{by_button}")] {
        server.kill();
        server.run(&["restore", backup]);
        server.start_again();
        assert_eq!(server.report("3A"), before);
        assert_eq!(Computer::connect(&server.host, &ann.member).unwrap().rounds.len(), 1);
        teacher.get("/teach/pupil/1");
    }
    assert_eq!(fs::read_dir(server.folder.path().join("data/backups")).unwrap().count(), 3);
}

#[test]
fn removing_a_pupil_for_good_leaves_nothing_of_hers_in_any_table_or_file() {
    let server = Running::start(&[]);
    let teacher = Browser::teacher(&server, &server.teachers_path, "Ms Lee");
    let cards = server.add_class("3A", &["Zebedee", "Ben"]);
    teacher.set_lessons("1", "2", &[("pupil", "1")]);
    let mut zebedee = Computer::sign_in(&server, &cards[0]);
    zebedee.play(&lesson(1), 1, "f");
    let round = Computer::connect(&server.host, &zebedee.member).unwrap().rounds.remove(0);
    teacher.send("/teach/pupil/1/erase", &[("sure", "on")]);

    let folder = server.folder.path().join("data");
    let Membership { name, player, sender, .. } = &zebedee.member;
    for file in fs::read_dir(&folder).unwrap() {
        let text = String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).into_owned();
        for hers in [name, player, sender, &round.id, cards[0].rsplit('/').next().unwrap()] {
            assert!(!text.contains(hers), "{hers}");
        }
    }
    let db = rusqlite::Connection::open(folder.join("server.sqlite")).unwrap();
    for table in ["rounds", "replays", "progress", "attempts", "assigned", "tokens"] {
        assert!(
            !db.prepare(&format!("SELECT * FROM {table}")).unwrap().exists([]).unwrap(),
            "{table}"
        );
    }
    assert_eq!(server.report("3A")[0]["player"], "Ben");
}

/// The sample is never made again.
#[test]
fn a_database_of_version_1_opens_with_its_room_its_teacher_and_its_class() {
    let mut server = Running::start(&[]);
    server.kill();
    server.run(&[
        "restore",
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/compat/server-1.sqlite"),
    ]);
    server.start_again();
    let (_socket, lobby) = server.enter("192.0.2.1", Some("friday-chess-club"), "Cy").unwrap();
    assert_eq!(Vec::from_iter(lobby.members.iter().map(|member| &member.name)), ["Ann", "Cy"]);

    let report = server.report("3A");
    assert_eq!([&report[0]["player"], &report[1]["player"]], ["Ann", "小明"]);
    assert_eq!([&report[0]["course_lesson"], &report[0]["lessons"]], [3, 2]);
    let mut teacher = Browser::new(&server);
    teacher.keep_cookie(
        &teacher.post("/teach/sign-in", &[("name", "Ms Lee"), ("password", PASSWORD)]),
    );
    assert!(teacher.get("/teach/work/1/results.csv").text.contains("\r\nAnn,done,2,2,"));
    assert!(teacher.get("/teach/round/1/file").text.contains("\"player\":\"Ann\""));
    assert_eq!(
        Computer::sign_in(&server, &teacher.get("/teach/pupil/1/card").link("/c/")).rounds.len(),
        2
    );
}

#[test]
fn a_backup_after_a_mistake_leaves_the_one_from_before_it() {
    let mut server = Running::start(&[]);
    let teacher = Browser::teacher(&server, &server.teachers_path, "Ms Lee");
    server.add_class("3A", &["Ann"]);
    let before = teacher.post("/teach/backup", &[]).link("backups");
    teacher.send("/teach/class/1/erase", &[("sure", "on")]);
    assert_ne!(teacher.post("/teach/backup", &[]).link("backups"), before);
    server.kill();
    server.run(&["restore", &format!("data/{before}")]);
    assert_eq!(server.report("3A")[0]["player"], "Ann");
}
