//! A class's pages in a school of 1,000 pupils with 500 rounds each, beside the same class alone.
//! And how soon 40 pupils who finish at once are all on its page.
//!
//! `cargo bench -p fangkuai-server --bench classes` runs it, on loopback. One pupil's rounds are
//! played and sent. The others get copies, in the order of a term, so that no class lies in one piece.

// The benchmark needs only part of what the tests have.
#[allow(dead_code)]
#[path = "../tests/server/school.rs"]
mod school;
#[allow(dead_code)]
#[path = "../tests/server/support.rs"]
mod support;

use std::sync::Barrier;
use std::thread;
use std::time::Instant;

use fangkuai_class::protocol::Verdict;
use school::{Browser, Computer, as_sent, lesson, played, typing};
use support::Running;

const CLASS: usize = 40;
const CLASSES: usize = 25;
const ROUNDS: usize = 500;
const SAMPLES: usize = 41;
const PAGES: [&str; 5] = [
    "/teach/class/1",
    "/teach/class/1/pupils",
    "/teach/class/1/work",
    "/teach/work/1",
    "/teach/pupil/2",
];

/// Gives every other pupil the first one's rounds, five a day, and her progress.
const COPY: &str = "
    PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; BEGIN;
    UPDATE rounds SET at = unixepoch() - 3600 - (500 - id) * 86400 / 5;
    INSERT INTO rounds SELECT NULL, pupils.id, round, ticks, stage, game, mode, stamp, date, at, bytes,
        score, level, ranked, score_table, passed, speed, accuracy, on_own_file
        FROM rounds CROSS JOIN pupils WHERE pupil = 1 AND pupils.id > 1 ORDER BY rounds.id, pupils.id;
    CREATE TEMP TABLE copies AS SELECT copy.id, copy.pupil, first.id AS first FROM rounds AS copy
        CROSS JOIN rounds AS first ON first.pupil = 1 AND first.round = copy.round WHERE copy.pupil > 1
        ORDER BY copy.id;
    INSERT INTO replays SELECT id, replay FROM copies CROSS JOIN replays ON round = first;
    INSERT INTO assignments SELECT NULL, classes.id, title, due, for_all, game, mode, steps, has_file, work
        FROM classes CROSS JOIN assignments WHERE classes.id > 1 ORDER BY classes.id, assignments.id;
    INSERT INTO attempts SELECT assignment + 6 * (class - 1), copies.id, copies.pupil, step, passed, missed
        FROM copies CROSS JOIN attempts ON round = first JOIN pupils ON pupils.id = copies.pupil;
    INSERT INTO progress SELECT id, game, mode, first_stamp, last_stamp, value FROM progress, pupils WHERE id > 1;
    COMMIT; PRAGMA wal_checkpoint(TRUNCATE);";

/// A server, its teacher, and the first class's cards.
fn fill(classes: usize) -> (Running, Browser, Vec<String>) {
    let server = Running::start(&[]);
    let teacher = Browser::teacher(&server, &server.teachers_path, "Teacher");
    let names = Vec::from_iter((0..CLASS).map(|nth| format!("Pupil {nth}")));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    let mut cards =
        Vec::from_iter((0..classes).map(|nth| server.add_class(&format!("Class {nth}"), &names)));
    for stage in 0..6 {
        teacher.set_lessons(&(6 * stage + 1).to_string(), &(6 * stage + 6).to_string(), &[]);
    }
    let mut first = Computer::sign_in(&server, &cards[0][0]);
    for nth in 0..ROUNDS {
        let work = match nth % 5 {
            0 => typing("test", &[]),
            1 | 2 => typing("trainer", &[]),
            _ => lesson((1 + nth * 36 / ROUNDS) as u32),
        };
        first.play(&work, 1, "r");
    }
    let file = server.folder.path().join("data/server.sqlite");
    rusqlite::Connection::open(&file).unwrap().execute_batch(COPY).unwrap();
    let (pupils, size) = (classes * CLASS, file.metadata().unwrap().len());
    println!(
        "{pupils} pupils with {ROUNDS} rounds each: {} MiB, {} bytes a round",
        size >> 20,
        size as usize / pupils / ROUNDS
    );
    (server, teacher, cards.swap_remove(0))
}

fn compare_pages(alone: &Browser, in_school: &Browser) {
    for path in PAGES {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..SAMPLES {
            for (browser, times) in [alone, in_school].into_iter().zip(&mut times) {
                let started = Instant::now();
                browser.get(path);
                times.push(1000.0 * started.elapsed().as_secs_f64());
            }
        }
        let [alone, in_school] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[SAMPLES / 2]
        });
        println!(
            "{path:24} {alone:6.1} ms alone, {in_school:6.1} ms in the school: {:.2} times",
            in_school / alone
        );
    }
}

fn finish_at_once(server: &Running, teacher: &Browser, cards: &[String]) {
    let work = [("mode", "typing-test"), ("title", "Now"), ("due", "2998-01-01")];
    teacher.send("/teach/class/1/new-work", &work);
    let done = || teacher.get(PAGES[0]).text.matches("task done\"><span>Now").count();
    assert_eq!(done(), 0);
    let (replay, barrier) = (played(&typing("test", &[]), 1, "r"), Barrier::new(CLASS + 1));
    thread::scope(|scope| {
        for card in cards {
            let mut computer = Computer::sign_in(server, card);
            let (round, barrier) = (as_sent(&replay, &computer.member), &barrier);
            scope.spawn(move || {
                barrier.wait();
                assert_eq!(computer.deliver(round), Some(Verdict::Kept));
            });
        }
        barrier.wait();
        let started = Instant::now();
        while done() < CLASS {}
        println!(
            "{CLASS} pupils who finish at once are on the page after {:.0?}",
            started.elapsed()
        );
    });
}

fn main() {
    let (_alone, teacher_alone, _) = fill(1);
    let (server, teacher, cards) = fill(CLASSES);
    compare_pages(&teacher_alone, &teacher);
    finish_at_once(&server, &teacher, &cards);
}
