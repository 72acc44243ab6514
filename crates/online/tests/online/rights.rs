//! What a changed client can and cannot do to a room.

use fangkuai_kit::Random;
use fangkuai_online::protocol::{Act, Hello, Lobby, Request, Update, VERSION};
use fangkuai_online::{MOST_MEMBERS, Peer, Refusal, Room};
use serde_json::json;

use crate::toys::{MODES, offer};

fn hello(name: &str) -> Hello {
    let (secret, name) = (format!("secret of {name}"), name.to_owned());
    Hello { version: VERSION, code: None, secret, name, own: json!({}), offer: None }
}

/// Ann, the host, has connection 0 and Bob has 1.
fn room(mode: &str) -> Room {
    let mut room = Room::new(MODES, "CODE".into(), offer(mode), 1).unwrap();
    room.enter(0, hello("Ann")).unwrap();
    room.enter(1, hello("Bob")).unwrap();
    room
}

/// At the match's first tick.
fn playing(mode: &str) -> Room {
    let mut room = room(mode);
    for peer in [0, 1] {
        room.receive(peer, Request::Ready { ready: true, turn: 0 }).unwrap();
    }
    wait(&mut room, 181, &[0, 1]);
    room
}

fn act(room: &mut Room, peer: Peer, actions: &str) -> Result<(), Refusal> {
    room.receive(peer, Request::Act(Act { of: 1, frame: 0, actions: actions.into() }))
}

/// These connections show that they are there.
fn wait(room: &mut Room, ticks: u32, present: &[Peer]) {
    for _ in 0..ticks {
        room.tick();
        for &peer in present {
            act(room, peer, "").unwrap();
        }
    }
}

fn updates(room: &mut Room, peer: Peer) -> Vec<Update> {
    std::iter::from_fn(|| room.next_update(peer, None)).collect()
}

fn lobby(room: &mut Room, peer: Peer) -> Lobby {
    let mut all = updates(room, peer).into_iter().rev();
    all.find_map(|u| if let Update::Lobby(lobby) = u { Some(lobby) } else { None }).unwrap()
}

fn journal(room: &mut Room, peer: Peer) -> String {
    let text = |update| match update {
        Update::Start(start) => start.news.journal,
        Update::News(news) => news.journal,
        _ => String::new(),
    };
    updates(room, peer).into_iter().map(text).collect()
}

#[test]
fn a_player_acts_for_their_own_seat_alone_and_claims_nothing() {
    let mut room = playing("fields");
    for forged in ["0 +up2", "0 =run2,1,0", "0 =leave2", "0 =win", "0 +down", "0 =run,-5,0", "+up"]
    {
        assert_eq!(act(&mut room, 0, &format!("{forged} +up")), Err(Refusal::Broken), "{forged}");
    }
    room.enter(2, hello("Watcher")).unwrap();
    act(&mut room, 2, "0 +up3 +up").unwrap();
    act(&mut room, 0, "0 +up").unwrap();
    assert_eq!(journal(&mut room, 1), "0 +up ");
}

#[test]
fn an_action_cannot_be_dated_back_and_a_field_cannot_run_ahead() {
    let mut room = playing("fields");
    wait(&mut room, 50, &[0, 1]);
    act(&mut room, 0, "3 +up =run,70,0").unwrap();
    assert_eq!(act(&mut room, 0, "3 =run,100,0"), Err(Refusal::TooFast));
    assert_eq!(journal(&mut room, 1), "50 +up 69 =run,70,0 ");
    assert_eq!(act(&mut room, 1, &format!("0{}", " +up2".repeat(1001))), Err(Refusal::TooFast));
}

#[test]
fn a_slowed_clock_is_shown_and_in_the_end_loses_the_seat() {
    let mut room = playing("fields");
    wait(&mut room, 150 + 10 * 60 + 15, &[0, 1]);
    assert_eq!(lobby(&mut room, 1).members[0].lost_seconds, 10);
    act(&mut room, 0, "0 =run,150,0").unwrap();
    assert_eq!(act(&mut room, 0, "0 =run,100,0"), Err(Refusal::TooFast));
    wait(&mut room, 175 * 60, &[0, 1]);
    assert!(journal(&mut room, 1).ends_with("=leave "));
}

#[test]
fn a_seat_waits_a_minute_and_then_the_other_player_wins() {
    let mut room = playing("turns");
    room.cut(0);
    wait(&mut room, 60 * 60, &[1]);
    assert!(lobby(&mut room, 1).members[0].away);
    room.enter(5, hello("Ann")).unwrap();
    act(&mut room, 5, "0 +up").unwrap();
    assert_eq!(journal(&mut room, 1), "3600 +up ");
    wait(&mut room, 64 * 60, &[1]);
    assert_eq!(Vec::from_iter(lobby(&mut room, 1).members.iter().map(|m| m.wins)), [0, 1]);
}

#[test]
fn only_the_host_locks_removes_and_chooses() {
    let mut room = room("board");
    let wishes = || [Request::Lock(true), Request::Offer(offer("turns")), Request::Computers(99)];
    for request in wishes().into_iter().chain([Request::Remove(1)]) {
        room.receive(1, request).unwrap();
    }
    let before = lobby(&mut room, 0);
    assert_eq!(
        (before.locked, before.turn, before.computers, before.members.len()),
        (false, 0, 0, 2)
    );
    for request in wishes().into_iter().chain([Request::Remove(2)]) {
        room.receive(0, request).unwrap();
    }
    let after = lobby(&mut room, 0);
    assert_eq!((after.locked, after.turn, after.computers, after.members.len()), (true, 1, 3, 1));
    assert!(matches!(updates(&mut room, 1)[..], [Update::Refused(Refusal::Removed)]));
    assert_eq!(room.enter(2, hello("Bob")), Err(Refusal::Removed));
    assert_eq!(room.enter(3, hello("Cat")), Err(Refusal::Locked));
    assert_eq!(room.enter(4, hello("Ann")), Ok(()));
}

#[test]
fn names_are_plain_and_distinct_and_no_secret_is_passed_on() {
    let mut room = room("board");
    for peer in 2..MOST_MEMBERS as Peer {
        let name = " A\u{1b}n\nn".to_owned();
        room.enter(peer, Hello { name, ..hello(&peer.to_string()) }).unwrap();
    }
    assert_eq!(room.enter(99, hello("Late")), Err(Refusal::Full));
    assert_eq!(lobby(&mut room, 0).members[3].name, "Ann 3");
    assert!(updates(&mut room, 1).iter().all(|update| !update.text().contains("secret")));
}

#[test]
fn another_version_is_told_so_before_any_match() {
    let later = r#"{"hello":{"version":2,"quite":"different"}}"#;
    assert_eq!(Request::parse(later).err(), Some(Refusal::Version));
    let mut offer = offer("board");
    offer.rules = 2;
    assert_eq!(Room::new(MODES, "CODE".into(), offer, 1).err(), Some(Refusal::Version));
}

#[test]
fn damaged_messages_are_refused_or_played_and_never_panic() {
    let samples = [
        Request::Hello(Hello { offer: Some(offer("turns")), ..hello("Ann") }),
        Request::Act(Act { of: 1, frame: 7, actions: "12 +up =run,3,1 14 -up ".into() }),
        Request::Offer(offer("fields")),
        Request::Ready { ready: true, turn: 1 },
        Request::Computers(1),
        Request::Remove(2),
    ];
    let pieces =
        ["", "-", "0", "9", "32767", "4294967295", "1e99", "\"", "[", "方", " ", ",", "null"];
    let (mut random, mut room, mut played) = (Random::new(1), playing("fields"), 0);
    for round in 0..50_000 {
        if round % 500 == 0 {
            room = playing("fields");
        }
        let mut text = random.pick(&samples).unwrap().text();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len());
            let end = (at + random.below(3)).min(text.len());
            if text.is_char_boundary(at) && text.is_char_boundary(end) {
                text.replace_range(at..end, random.pick(&pieces).unwrap());
            }
        }
        if Request::parse(&text).and_then(|request| room.receive(0, request)).is_ok() {
            played += 1;
        }
        room.tick();
        for update in updates(&mut room, 1) {
            Update::parse(&update.text()).unwrap();
        }
    }
    assert!((1000..40_000).contains(&played), "{played}");
}
