//! Pupils as scripts of the real program.

use std::fs;
use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{Script, fangkuai};
use crate::school::Browser;
use crate::support::Running;

const COURSE: &[&str] = &["typing", "--mode", "course"];

/// A data folder.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Output {
        fangkuai().args(arguments).env("FANGKUAI_HOME", self.0.path()).output().unwrap()
    }

    fn run(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn with_card(link: &str) -> Home {
        let home = Home::new();
        assert!(home.run(&["--card", link]).ends_with(" is signed in.\n"));
        home
    }

    fn open(&self, arguments: &[&str]) -> Script {
        Script::start(self.0.path(), arguments)
    }

    /// Every name and all the contents.
    fn everything(&self) -> String {
        fn read(path: &Path) -> String {
            let Ok(within) = fs::read_dir(path) else { return fs::read_to_string(path).unwrap() };
            within
                .map(Result::unwrap)
                .map(|entry| format!("{:?}{}", entry.file_name(), read(&entry.path())))
                .collect()
        }
        read(self.0.path())
    }
}

impl Script {
    /// Types the text in view, with so many ticks after each key.
    fn copy(&mut self, ticks: u32) -> Value {
        let text = self.play("")["text"].as_str().unwrap().to_owned();
        self.play(&String::from_iter(text.chars().map(|c| format!("type {c}\nwait {ticks}\n"))))
    }

    /// From its title to its end. Returns its number.
    fn lesson(&mut self) -> Value {
        self.play("press enter");
        let state = self.copy(12);
        assert_eq!(state["phase"], "over");
        state["lesson"].clone()
    }
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn progress_settings_and_saves_follow_her_and_the_two_reports_agree() {
    let server = Running::start(&[]);
    let card = &server.add_class("3A", &["Ann"])[0];
    let (first, second) = (Home::with_card(card), Home::with_card(card));
    assert_eq!(first.open(COURSE).lesson(), 1);
    assert_eq!(second.open(COURSE).lesson(), 2);
    let saved =
        second.open(&["tetris", "--mode", "marathon"]).play("press enter\nwait 400\npress space");
    let folder =
        fs::read_dir(second.0.path().join("class")).unwrap().map(|entry| entry.unwrap().path());
    let settings =
        folder.map(|path| path.join("players/@pupil")).find(|path| path.exists()).unwrap();
    fs::write(settings.join("settings.toml"), "target_wpm = 17\n").unwrap();
    assert_eq!(second.open(&[]).play("press down enter")["mode"], "scores");

    assert_eq!(first.open(&["typing", "--mode", "trainer"]).play("")["target_wpm"], 17);
    let resumed = first.open(&["tetris", "--mode", "marathon"]).play("");
    assert_eq!([&resumed["tick"], &resumed["score"]], [&saved["tick"], &saved["score"]]);
    let report = server.report("3A");
    assert_eq!(report[0]["course_lesson"], 3);
    assert_eq!(first.run(&["report", "--json"]).parse::<Value>().unwrap(), report);
    for as_another in
        [&["players", "rename", "Ann", "Bo"][..], &["--player", "Bo", "--script", "-"]]
    {
        assert!(
            String::from_utf8_lossy(&first.command(as_another).stderr).contains("is signed in")
        );
    }
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn signing_out_while_the_server_is_away_leaves_nothing_and_loses_nothing() {
    let mut server = Running::start(&[]);
    let teacher = Browser::teacher(&server, &server.teachers_path, "Ms Lee");
    let cards = server.add_class("3A", &["Annabel", "Ben"]);
    teacher.set_lessons("4", "5", &[("title", "Week one")]);
    let home = Home::with_card(&cards[0]);
    let token = home.everything().split("\"token\":\"").nth(1).unwrap()[..32].to_owned();
    server.kill();
    for (number, is_done) in [(4, false), (5, true)] {
        let mut script = home.open(&[]);
        script.play("press enter");
        assert_eq!(script.lesson(), number);
        drop(script);
        let class = &home.open(&[]).play("")["class"];
        assert_eq!(
            [&class["tasks"][0]["done"], &class["unsent"]],
            [&json!(is_done), &json!(number - 3)]
        );
    }
    assert_eq!(home.open(&[]).play("press up enter")["mode"], "card");
    let left = home.everything().to_lowercase();
    assert!(["annabel", &token, "week one"].iter().all(|hers| !left.contains(hers)), "{left}");
    assert_eq!(home.run(&["report", "--json"]).trim(), "[]");
    assert!(!home.command(&["--card", &cards[1]]).status.success());

    server.start_again();
    let mut script = home.open(&[]);
    let code = cards[1].rsplit('/').next().unwrap().to_lowercase();
    script.play("press up up up up enter\nwait 1\npress c\nwait 1\ntype BBBB BBBB\npress enter");
    assert_eq!(script.play(&format!("type {code}\npress enter"))["player"], "Ben");
    drop(script);
    assert_eq!(home.open(COURSE).play("")["lesson"], 1);
    let report = server.report("3A");
    assert_eq!([&report[0]["lessons"], &report[1]["lessons"]], [2, 0]);
    assert!(!home.everything().contains("fangkuai replay"));
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn a_replaced_card_signs_her_out_and_the_new_one_sends_what_was_left() {
    let mut server = Running::start(&[]);
    let teacher = Browser::teacher(&server, &server.teachers_path, "Ms Lee");
    let home = Home::with_card(&server.add_class("3A", &["Ann"])[0]);
    server.kill();
    home.open(COURSE).lesson();
    server.start_again();
    teacher.send("/teach/pupil/1/card", &[]);
    assert_eq!(home.open(&[]).play("")["player"], "Player");
    assert_eq!(server.report("3A")[0]["lessons"], 0);
    home.run(&["--card", &server.add_class("3A", &["Ann"])[0]]);
    assert_eq!(server.report("3A")[0]["lessons"], 1);
    assert_eq!(home.open(COURSE).play("")["lesson"], 2);
}

#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn the_teacher_closes_the_other_games_and_starts_a_race() {
    let server = Running::start(&[]);
    let teacher = Browser::teacher(&server, &server.teachers_path, "Ms Lee");
    let homes = Vec::from_iter(
        server.add_class("3A", &["Ann", "Ben"]).iter().map(|card| Home::with_card(card)),
    );
    let mut ann = homes[0].open(&["tetris", "--mode", "marathon"]);
    ann.play("press enter\nwait 300");
    teacher.send("/teach/class/1/games", &[("minutes", "45")]);
    assert_eq!(ann.until(|state| state["mode"] == "today")["class"]["closed"], true);
    assert_eq!(ann.play("press esc\npress enter\nwait 1")["mode"], "today");
    let mut ben = homes[1].open(&["snake"]);
    assert_eq!(ben.play("")["mode"], "today");

    let fields = [("mode", "typing-words"), ("list", "ox"), ("due", "2999-01-01")];
    teacher
        .send(&teacher.send("/teach/class/1/new-work", &fields), &[("steps", "0"), ("accept", "")]);
    teacher.send("/teach/class/1/race", &[("do", "open"), ("work", "1")]);
    for script in [&mut ann, &mut ben] {
        script.until(|state| state["room"]["members"].as_array().is_some_and(|all| all.len() == 3));
    }
    teacher.send("/teach/class/1/race", &[("do", "start")]);
    std::thread::scope(|scope| {
        for (script, ticks) in [(&mut ann, 5), (&mut ben, 3)] {
            scope.spawn(move || {
                assert!(
                    script.until(|state| state["phase"] == "playing")["text"]
                        .as_str()
                        .unwrap()
                        .starts_with("ox ox")
                );
                script.copy(ticks);
                script.until(|state| state["phase"] == "over");
            });
        }
    });
    let page = teacher.get("/teach/class/1").text;
    let standings = page.split("standings").nth(1).unwrap().split("</ol>").next().unwrap();
    assert!(standings.find("Ben").unwrap() < standings.find("Ann").unwrap());
    let replay = teacher.get(&(teacher.get("/teach/pupil/2").link("/teach/round/") + "/file")).text;
    assert!(replay.contains("\"Ben\"") && !replay.contains("\"Ann\""));
    teacher.send("/teach/class/1/race", &[("do", "end")]);
    teacher.send("/teach/class/1/games", &[("minutes", "0")]);
    ann.until(|state| state["class"]["closed"] == false);
    assert_eq!(ann.play("press esc\npress enter\nwait 1")["game"], "tetris");
}

/// Copies a stored data folder, whose card then names this server in place of its own.
fn copy_for(server: &Running, sample: &Path, copy: &Path) {
    let Ok(within) = fs::read_dir(sample) else {
        let text = fs::read_to_string(sample).unwrap();
        return fs::write(copy, text.replace("127.0.0.1:8426", &server.host)).unwrap();
    };
    fs::create_dir_all(copy).unwrap();
    for entry in within.map(Result::unwrap) {
        copy_for(server, &entry.path(), &copy.join(entry.file_name()));
    }
}

/// In the sample, Ann and Bo have each done a lesson while the server was away. Bo has signed out.
#[test]
#[ignore = "needs the fangkuai program, from a build of the whole workspace"]
fn pupils_folders_of_version_1_deliver_what_was_unsent() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/compat/class-1");
    let mut server = Running::start(&[]);
    server.kill();
    server.run(&["restore", sample.join("server.sqlite").to_str().unwrap()]);
    server.start_again();
    let lessons = || [0, 1].map(|pupil| server.report("3A")[pupil]["lessons"].clone());
    assert_eq!(lessons(), [0, 0]);

    let (anns, bos) = (Home::new(), Home::new());
    copy_for(&server, &sample.join("signed-in"), anns.0.path());
    copy_for(&server, &sample.join("signed-out"), bos.0.path());
    assert_eq!(anns.open(&[]).play("")["player"], "Ann");
    assert_eq!(anns.open(COURSE).play("")["lesson"], 2);
    bos.open(&[]).until(|_| lessons() == [1, 1]);
}
