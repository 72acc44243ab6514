//! Who may do what in a class, on every route.

use fangkuai_class::protocol::{Doing, Pass, Refusal, Request, SentRound, Update, Verdict};
use fangkuai_class::{RoundKey, Stage};
use fangkuai_server::teachers_routes;

use crate::school::{Browser, Computer, PASSWORD, as_sent, lesson, played, typing};
use crate::support::Running;

/// The address is set aside for examples, and is only ever named in a header.
const FROM_AFAR: &str = "X-Forwarded-For: 192.0.2.1\r\n";
const ODD_NAME: &str = "=<i>\"Ann\"&'</i>";

/// A teacher whose class, first pupil, round, assignment and draft all have the id 1.
fn school(more: &[&str]) -> (Running, Browser, Vec<String>) {
    let server = Running::start(more);
    let teacher = Browser::teacher(&server, &server.teachers_path, "Ms Lee");
    let cards = server.add_class("Owls", &[ODD_NAME, "Ben"]);
    teacher.set_lessons("1", "2", &[("title", ODD_NAME)]);
    let list = [("mode", "typing-trainer"), ("list", "cat\t<i>\"x"), ("due", "2999-01-01")];
    teacher.send("/teach/class/1/new-work", &list);
    Computer::sign_in(&server, &cards[0]).play(&lesson(1), 1, "");
    (server, teacher, cards)
}

/// Changes whenever the server commits a change.
fn version(db: &rusqlite::Connection) -> i64 {
    db.pragma_query_value(None, "data_version", |row| row.get(0)).unwrap()
}

/// Fields that would make each form do its work.
const FIELDS: &[(&str, &str)] = &[
    ("sure", "on"),
    ("name", "X"),
    ("list", "Zed"),
    ("into", "2"),
    ("minutes", "45"),
    ("do", "open"),
    ("mode", "typing-test"),
    ("due", "2999-01-01"),
    ("remove", "1"),
    ("steps", "0"),
];

#[test]
fn no_route_gives_or_changes_anything_but_for_its_own_teacher() {
    let (server, teacher, cards) = school(&[]);
    let colleague = Browser::teacher(&server, &server.link(&["teacher", "invite"]), "Mr Ito");
    let member = Computer::exchange_card(&server, &cards[0]).unwrap();
    let with_cookie =
        |key: &str| Browser { cookie: format!("fangkuai-teacher={key}"), ..Browser::new(&server) };
    let db = rusqlite::Connection::open(server.folder.path().join("data/server.sqlite")).unwrap();
    let before = version(&db);
    for (method, route) in teachers_routes() {
        let path = route.replace("{id}", "1") + "?mode=typing-test";
        let ask = |browser: &Browser| {
            browser.ask(method, &path, if method == "POST" { FIELDS } else { &[] })
        };
        for outsider in
            [Browser::new(&server), with_cookie(&member.token), with_cookie(&member.sender)]
        {
            let answer = ask(&outsider);
            assert_eq!((answer.status, answer.header("location")), (303, "/teach"), "{route}");
        }
        for other_site in
            ["Origin: http://evil.example\r\n", "Origin: null\r\n", "Host: evil.example\r\n"]
        {
            assert_eq!(ask(&teacher.with(other_site)).status, 403, "{route}");
        }
        if route.contains("{id}") {
            let answer = ask(&colleague);
            assert!(answer.status == 404 && !answer.text.contains("Owls"), "{route}");
        }
        if method == "GET" {
            let page = teacher.get(&path);
            let is_html = page.header("content-type").starts_with("text/html");
            assert!(!is_html || !page.text.contains("<i>\""), "{route}");
            assert_eq!(page.header("cache-control"), "no-store");
        }
    }
    assert_eq!(version(&db), before);
    for browser in [&colleague, &Browser::new(&server)] {
        assert!(!browser.get("/teach").text.contains("Owls"));
    }
    for csv in ["/teach/class/1/report.csv", "/teach/work/1/results.csv"] {
        assert!(teacher.get(csv).text.contains("\r\n\"'=<i>\"\"Ann"));
    }
}

#[test]
fn a_form_cannot_reach_into_another_teachers_class() {
    let (server, teacher, _) = school(&[]);
    let colleague = Browser::teacher(&server, &server.link(&["teacher", "invite"]), "Mr Ito");
    assert_eq!(
        colleague.send("/teach/classes", &[("name", "Owls"), ("list", "Cy")]),
        "/teach/class/2"
    );
    assert_eq!(
        colleague.post("/teach/pupil/3/change", &[("name", "Cy"), ("class", "1")]).status,
        400
    );
    assert_eq!(
        colleague.post("/teach/pupil/3/merge", &[("into", "1"), ("sure", "on")]).status,
        400
    );
    assert!(!server.command(&["class", "report", "Owls"]).status.success());

    let invitation = teacher.post("/teach/class/1/invite", &[]).link("/teach/link/");
    let mut joined = colleague.clone();
    joined.keep_cookie(&colleague.post(&invitation, &[("join", "")]));
    assert!(joined.get("/teach/class/1").text.contains("Ben"));
    assert_eq!(joined.post(&invitation, &[("join", "")]).status, 404);
    teacher.send("/teach/class/1/teachers", &[("remove", "2")]);
    assert_eq!(joined.ask("GET", "/teach/class/1", &[]).status, 404);
    assert_eq!(teacher.post("/teach/class/1/teachers", &[("remove", "1")]).status, 400);
}

#[test]
fn a_password_is_neither_asked_for_nor_taken_over_plain_http_from_another_computer() {
    let (server, teacher, _) = school(&["--url", "https://games.example"]);
    let fields = [
        ("name", "Ms Lee"),
        ("password", PASSWORD),
        ("new", "another one"),
        ("again", "another one"),
    ];
    let (reset, invitation) =
        (server.link(&["teacher", "reset", "ms lee"]), server.link(&["teacher", "invite"]));
    let afar = Browser::new(&server).with(FROM_AFAR);
    for (method, path) in
        [("GET", "/teach"), ("GET", &reset), ("GET", &invitation)].into_iter().chain(
            ["/teach/sign-in", "/teach/password", &reset, &invitation].map(|path| ("POST", path)),
        )
    {
        let answer = afar.ask(method, path, if method == "POST" { &fields } else { &[] });
        assert!(answer.status == 403 && !answer.text.contains("type=\"password"), "{path}");
        assert!(answer.text.contains("Use another device"));
    }

    let (mut phone, link) = (afar.clone(), teacher.post("/teach/device", &[]).link("/teach/link/"));
    phone.get(&link);
    phone.keep_cookie(&afar.post(&link, &[]));
    assert_eq!(afar.post(&link, &[]).status, 404);
    assert!(phone.get("/teach/class/1").text.contains("Ben"));
    assert!(!phone.get("/teach/account").text.contains("type=\"password"));
    for path in ["/teach/password", "/teach/device", "/teach/class/1/invite", "/teach/open"] {
        assert_eq!(phone.post(path, &fields).status, 403, "{path}");
    }

    let by_proxy = |scheme| {
        afar.with(&format!("{FROM_AFAR}Host: games.example\r\nX-Forwarded-Proto: {scheme}\r\n"))
    };
    assert_eq!(by_proxy("http").post("/teach/sign-in", &fields).status, 403);
    let signed_in = by_proxy("https").post("/teach/sign-in", &fields);
    assert!(signed_in.header("set-cookie").ends_with("HttpOnly; SameSite=Strict; Secure"));
}

#[test]
fn a_password_is_set_once_stored_as_a_hash_and_reset_from_the_command_line() {
    let (server, teacher, _) = school(&[]);
    let stranger = Browser::new(&server);
    let again = [("name", "Eve"), ("new", PASSWORD), ("again", PASSWORD)];
    assert_eq!(stranger.post(&server.teachers_path, &again).status, 404);
    let db = rusqlite::Connection::open(server.folder.path().join("data/server.sqlite")).unwrap();
    let stored: String =
        db.query_row("SELECT password FROM teachers", [], |row| row.get(0)).unwrap();
    assert!(stored.starts_with("$argon2id$"), "{stored}");

    let reset = server.link(&["teacher", "reset", "Ms Lee"]);
    assert_eq!(stranger.post(&reset, &[("new", "short"), ("again", "short")]).status, 400);
    stranger.send(&reset, &[("new", "a new password"), ("again", "a new password")]);
    assert_eq!(teacher.ask("GET", "/teach/class/1", &[]).status, 303);
    let sign_in =
        |password| stranger.post("/teach/sign-in", &[("name", "ms lee"), ("password", password)]);
    assert_eq!(sign_in(PASSWORD).status, 403);
    let mut again = stranger.clone();
    again.keep_cookie(&sign_in("a new password"));
    again.send("/teach/sign-out", &[]);
    assert_eq!(again.ask("GET", "/teach/class/1", &[]).status, 303);
}

#[test]
fn a_guesser_locks_no_classmate_out_and_a_link_tells_nothing() {
    let (server, _, cards) = school(&[]);
    for guess in 0..61 {
        assert_eq!(
            Computer::exchange_card(&server, &format!("{guess:08}")),
            Err(Refusal::WrongCard)
        );
    }
    assert_eq!(Computer::exchange_card(&server, &cards[1]).unwrap().name, "Ben");
    for code in [cards[1].rsplit('/').next().unwrap(), "BBBBBBBB"] {
        assert!(
            server.get(&format!("/c/{code}")).1.contains(&format!("location: /?card={code}\r\n"))
        );
    }
    assert_eq!(
        Browser::new(&server).post("/teach/sign-in", &[("name", &"x".repeat(9000))]).status,
        400
    );
}

#[test]
fn a_pupil_reads_her_own_rounds_and_the_best_ten_and_nothing_else() {
    let (server, _, cards) = school(&[]);
    let mut ann = Computer::sign_in(&server, &cards[0]);
    let mut ben = Computer::sign_in(&server, &cards[1]);
    let mut elsewhere = Computer::sign_in(&server, &server.add_class("Wrens", &["Cy"])[0]);
    for computer in [&mut ann, &mut elsewhere] {
        computer.play(&typing("test", &[("seconds", "15")]), 1, "");
    }
    let fetch = Request::Fetch(ann.rounds.clone());
    assert!(matches!(ann.ask(&fetch), Some(Update::Rounds { rounds, .. }) if rounds.len() == 1));
    assert!(matches!(ben.ask(&fetch), Some(Update::Rounds { rounds, .. }) if rounds.is_empty()));
    let Some(Update::BestTen(best)) = ben.ask(&Request::BestTen) else { panic!() };
    assert_eq!(Vec::from_iter(best.into_iter().map(|best| best.name)), [ODD_NAME]);

    // What stays on a shared computer after she has signed out can add, and cannot read.
    ann.ask(&Request::SignOut);
    assert_eq!(Computer::connect(&server.host, &ann.member).err(), Some(Refusal::SignedOut));
    let left_behind = || {
        Computer::greet(&server.host, Pass::Sender(ann.member.sender.clone()), &ann.member).unwrap()
    };
    left_behind().play(&lesson(2), 1, "");
    for request in [fetch, Request::BestTen, Request::Doing(Doing::default())] {
        assert!(matches!(left_behind().ask(&request), Some(Update::Refused(Refusal::SignedOut))));
    }
}

#[test]
fn no_forged_round_is_counted_and_no_round_twice() {
    let (server, _, cards) = school(&[]);
    let (ann, mut ben) =
        (Computer::sign_in(&server, &cards[0]), Computer::sign_in(&server, &cards[1]));
    let replay = played(&lesson(1), 1, "f");
    let honest = as_sent(&replay, &ben.member);
    let mut forgeries = vec![as_sent(&replay, &ann.member)];
    for (from, to) in [
        ("\"stars\":0", "\"stars\":3"),
        ("\"ranked\":false", "\"ranked\":true"),
        (" '~", ""),
        ("end", ""),
    ] {
        assert!(honest.replay.contains(from), "{from}");
        forgeries.push(SentRound { replay: honest.replay.replace(from, to), ..honest.clone() });
    }
    let key = honest.key.clone();
    for key in [
        RoundKey { ticks: 999_999, ..key.clone() },
        RoundKey { stage: Stage::Saved, ..key.clone() },
        RoundKey { id: "../x".into(), ..key },
    ] {
        forgeries.push(SentRound { key, ..honest.clone() });
    }
    for forgery in forgeries {
        assert!(matches!(ben.deliver(forgery), Some(Verdict::Refused(_))));
    }
    assert_eq!(server.report("Owls")[1]["last_played"], serde_json::Value::Null);

    for _ in 0..2 {
        assert_eq!(ben.deliver(honest.clone()), Some(Verdict::Kept));
    }
    let mut copy = honest.clone();
    copy.key.id += "0";
    assert!(matches!(ben.deliver(copy), Some(Verdict::Refused(_))));
    let mut later = as_sent(&replay, &ben.member);
    later.replay = later.replay.replace("\"rules\":1", "\"rules\":99");
    assert!(matches!(ben.deliver(later), Some(Verdict::NotNow(_))));
    assert_eq!(server.report("Owls")[1]["lessons"], 1);
}
