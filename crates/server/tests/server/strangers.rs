//! What somebody who is in no room, and what another web site, can get from the server.

use std::net::{Ipv4Addr, TcpStream};

use fangkuai_catalog::{CATALOG, ROOM_MODES};
use fangkuai_online::Refusal;
use fangkuai_online::protocol::{LONGEST_REQUEST, Request};
use fangkuai_server::{Options, Server, limits};

use crate::school::{Browser, PASSWORD};
use crate::support::{Running, http};

/// Addresses that are set aside for examples. They are only ever named in a header.
const SCHOOL: &str = "192.0.2.1";
const ELSEWHERE: &str = "192.0.2.2";

#[test]
fn a_stranger_gets_the_site_and_nothing_beside_it() {
    let server = Running::start(&[]);
    let (_socket, lobby) = server.enter(SCHOOL, None, "Ann").unwrap();
    assert!(server.get("/").1.ends_with("the page"));
    let outside =
        ["/../private.txt", "/%2e%2e/private.txt", "/..%2fprivate.txt", "/..%5cprivate.txt"];
    let lists = ["/r", "/r/", "/rooms", "/owner", "/owner/", "/owner/0", "/../data/server.sqlite"];
    let absolute = format!("/{}/private.txt", server.folder.path().display());
    for path in outside.into_iter().chain(lists).chain([&absolute[..], "/r/a%0d%0aSet-Cookie:b"]) {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    // A link's answer does not say whether its room is there.
    for code in [&lobby.code[..], "NOBODY"] {
        let (status, response) = server.get(&format!("/r/{code}"));
        assert_eq!(status, 307);
        assert!(response.contains(&format!("location: /?room={code}\r\n")));
    }
}

#[test]
fn another_site_gets_no_socket_and_no_page_by_a_script_a_form_or_a_rebound_name() {
    let server = Running::start(&["--url", "https://games.example"]);
    let own = format!("http://{}", server.host);
    for (host, origin) in [(&server.host[..], &own[..]), ("games.example", "https://games.example")]
    {
        assert!(server.socket(&[("host", host), ("origin", origin)]).is_ok());
    }
    for origin in
        ["http://evil.example", "null", "http://127.0.0.1:1", "http://games.example.evil.example"]
    {
        assert_eq!(server.socket(&[("origin", origin)]).err(), Some(403), "{origin}");
        let form = format!(
            "POST {}/open HTTP/1.1\r\nHost: {}\r\nOrigin: {origin}\r\n",
            server.owner_path, server.host
        );
        assert_eq!(http(&server.host, &form).0, 403);
    }
    let rebound = [("host", "evil.example"), ("origin", "http://evil.example")];
    assert_eq!(server.socket(&rebound).err(), Some(403));
    assert_eq!(http(&server.host, "GET / HTTP/1.1\r\nHost: evil.example\r\n").0, 403);
    assert!(server.get("/").1.contains("x-frame-options: DENY"));
}

#[test]
fn guessing_codes_is_stopped_without_locking_out_members_or_other_addresses() {
    let server = Running::start(&[]);
    let (_socket, lobby) = server.enter(SCHOOL, None, "Ann").unwrap();
    let guess = |nth| server.enter(SCHOOL, Some(&format!("GUESS{nth}")), "Eve").err().unwrap();
    let answered = (0..200).take_while(|&nth| guess(nth) == Refusal::NoSuchRoom).count();
    assert!((119..140).contains(&answered), "{answered}");
    // A try may just have been earned, but not two.
    guess(0);
    assert_eq!(server.enter(SCHOOL, Some(&lobby.code), "Eve").err(), Some(Refusal::TooManyTries));
    assert!(server.enter(SCHOOL, Some(&lobby.code), "Ann").is_ok());
    assert!(server.enter(ELSEWHERE, Some(&lobby.code.to_lowercase()), "Bob").is_ok());
}

#[test]
fn a_class_of_forty_behind_one_address_stays_under_the_limits() {
    let server = Running::start(&[]);
    let (_host, lobby) = server.enter(SCHOOL, None, "Teacher").unwrap();
    let mut sockets = Vec::new();
    for pupil in 0..40 {
        let name = format!("Pupil {pupil}");
        assert_eq!(server.enter(SCHOOL, Some("TYPO"), &name).err(), Some(Refusal::NoSuchRoom));
        sockets.push(server.enter(SCHOOL, None, &name).unwrap());
        sockets.push(server.enter(SCHOOL, Some(&lobby.code), &name).unwrap());
    }
    assert_eq!(sockets.last().unwrap().1.members.len(), 41);
}

#[test]
fn one_address_gets_only_so_many_rooms_and_connections() {
    let server = Running::start(&[]);
    let open = |nth| server.enter(SCHOOL, Some(&format!("a-code-of-my-own-{nth}")), "Eve");
    let rooms = Vec::from_iter((0..limits::ROOMS_AN_ADDRESS).map(|nth| open(nth).unwrap()));
    assert_eq!(open(1000).err(), Some(Refusal::Busy));
    let connect = || server.socket(&[("x-forwarded-for", SCHOOL)]).ok();
    let more = Vec::from_iter(std::iter::from_fn(connect).take(limits::CONNECTIONS_AN_ADDRESS));
    assert!(limits::CONNECTIONS_AN_ADDRESS.abs_diff(rooms.len() + more.len()) <= 1);
    assert!(server.enter(ELSEWHERE, None, "Ann").is_ok());
}

#[test]
fn floods_large_messages_and_other_versions_end_a_connection_and_no_more() {
    let server = Running::start(&[]);
    let (mut flooder, lobby) = server.enter(SCHOOL, None, "Eve").unwrap();
    for _ in 0..1000 {
        flooder.send(Request::Idle { has: 0 }.text());
    }
    assert_eq!(flooder.refusal(), Some(Refusal::TooFast));
    for (first, refusal) in [
        (" ".repeat(LONGEST_REQUEST + 1), None),
        ("[".repeat(100_000), Some(Refusal::Broken)),
        (Request::Leave.text(), Some(Refusal::Broken)),
        (r#"{"hello":{"version":99}}"#.to_owned(), Some(Refusal::Version)),
    ] {
        let mut socket = server.socket(&[]).unwrap();
        socket.send(first);
        assert_eq!(socket.refusal(), refusal);
    }
    assert_eq!(server.enter(SCHOOL, Some(&lobby.code), "Ann").unwrap().1.members.len(), 2);
}

#[test]
fn the_owners_page_is_for_this_machine_and_its_key() {
    let server = Running::start(&[]);
    assert!(server.get(&server.owner_path).1.contains("Only this computer"));
    let forwarded = format!(
        "GET {} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {SCHOOL}\r\n",
        server.owner_path
    );
    assert_eq!(http(&server.host, &forwarded).0, 404);
    assert_eq!(http(&server.host, "POST /owner/0/open HTTP/1.1\r\nHost: localhost\r\n").0, 404);
}

/// A second loopback address, which Linux has, stands for the machine's network.
#[cfg(target_os = "linux")]
#[test]
fn the_owner_opens_the_server_and_sees_its_address_and_qr_code() {
    let data = tempfile::tempdir().unwrap();
    let options = Options {
        network: || vec![Ipv4Addr::new(127, 0, 0, 2).into()],
        ..Options::new((Ipv4Addr::LOCALHOST, 0).into(), data.path().to_owned())
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let server = runtime.block_on(Server::new(CATALOG, ROOM_MODES, options)).unwrap();
    let (host, path) = (
        server.address().replace("http://", ""),
        server.owner_link().replace(&server.address(), ""),
    );
    let greeting = server.greeting();
    std::thread::spawn(move || runtime.block_on(server.run()));
    let ask = |method: &str, tail: &str| {
        http(&host, &format!("{method} {path}{tail} HTTP/1.1\r\nHost: {host}\r\n"))
    };
    let outer = host.replace("127.0.0.1", "127.0.0.2");
    assert!(TcpStream::connect(&outer).is_err());
    assert_eq!(ask("POST", "/open").0, 303);
    assert_eq!(http(&outer, &format!("GET / HTTP/1.1\r\nHost: {outer}\r\n")).0, 200);
    let (_, page) = ask("GET", "");
    assert!(page.contains(&format!("<h2>http://{outer}</h2><svg")), "{page}");
    assert_eq!(ask("POST", "/close").0, 303);
    assert!(ask("GET", "").1.contains("Only this computer"));
    assert!(TcpStream::connect(&outer).is_err());

    // A teacher at this machine can open it too, and her cards then have the new address.
    let link = greeting[greeting.find("/teach/").unwrap()..].lines().next().unwrap();
    let mut teacher = Browser { host: host.clone(), headers: String::new(), cookie: String::new() };
    teacher
        .keep_cookie(&teacher.post(link, &[("name", "A"), ("new", PASSWORD), ("again", PASSWORD)]));
    teacher.send("/teach/classes", &[("name", "3A"), ("list", "Ann")]);
    teacher.send("/teach/open", &[]);
    assert!(teacher.get("/teach/class/1/cards").text.contains(&format!("http://{outer}/c/")));
    assert!(TcpStream::connect(&outer).is_ok());
}

#[test]
fn a_database_from_a_later_version_is_left_alone() {
    let data = tempfile::tempdir().unwrap();
    let database = rusqlite::Connection::open(data.path().join("server.sqlite")).unwrap();
    database.pragma_update(None, "user_version", 99).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_fangkuai-server"));
    let output = command.args(["--listen", "0", "--data"]).arg(data.path()).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("from a later version"));
}
