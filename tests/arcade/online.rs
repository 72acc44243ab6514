//! The screens of online play, against a room in the same thread.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use anyhow::Result;
use fangkuai_arcade::script::ScriptPlayer;
use fangkuai_arcade::{
    Arcade, Clock, Hosts, InlineQueue, Launch, Moment, Network, Options, Outbox, Store, StoreHosts,
    Worker,
};
use fangkuai_catalog::{CATALOG, ROOM_MODES};
use fangkuai_kit::{Frame, GivenFile, Lang, Question, audit};
use fangkuai_online::protocol::{Hello, Request, VERSION};
use fangkuai_online::{Connection, Incoming, Room, RoomModes};
use serde_json::{Value, json};

use crate::golden::assert_frame;

/// A server with one room, whose only connection is number 0.
#[derive(Clone, Default)]
struct Wire(Rc<RefCell<(Option<Room>, VecDeque<Incoming>)>>);

impl Connection for Wire {
    fn open(&mut self, _: &str) {
        self.0.borrow_mut().1.push_back(Incoming::Opened);
    }

    fn send(&mut self, text: String) {
        let (room, _) = &mut *self.0.borrow_mut();
        match Request::parse(&text).unwrap() {
            Request::Hello(hello) => {
                let opened =
                    Room::new(ROOM_MODES, "BCD234".into(), hello.offer.clone().unwrap(), 1);
                room.insert(opened.unwrap()).enter(0, hello).unwrap();
            }
            request => room.as_mut().unwrap().receive(0, request).unwrap(),
        }
    }

    fn receive(&mut self) -> Option<Incoming> {
        let (room, events) = &mut *self.0.borrow_mut();
        events
            .pop_front()
            .or_else(|| Some(Incoming::Text(room.as_mut()?.next_update(0, None)?.text())))
    }

    fn close(&mut self) {}
}

impl Network for Wire {
    fn modes(&self) -> RoomModes {
        ROOM_MODES
    }

    fn server(&self) -> String {
        "http://192.0.2.1:8426".into()
    }

    fn reaches_any_server(&self) -> bool {
        true
    }

    fn remember(&mut self, _: &str) {}

    fn secret(&mut self, _: &str, _: &str) -> Result<String> {
        Ok("secret".into())
    }
}

/// A clock that stands, a worker that never answers, and an outbox for nothing.
struct Idle;

impl Clock for Idle {
    fn now(&self) -> Moment {
        Moment { microseconds: 0, offset_seconds: 0 }
    }

    fn process(&self) -> u32 {
        1
    }
}

impl Worker for Idle {
    fn ask(&mut self, _: Question) {}

    fn cancel(&mut self) {}

    fn answer(&mut self, _: bool) -> Option<Value> {
        None
    }
}

impl Outbox for Idle {
    fn export(&mut self, name: &str, _: &[u8]) -> Result<String> {
        Ok(name.into())
    }

    fn warn(&self, _: &str) {}
}

struct Host {
    arcade: Arcade,
    wire: Wire,
    script: ScriptPlayer,
}

impl Host {
    /// On the screen "Play online".
    fn new() -> Host {
        let (clock, outbox) = (Box::new(Idle), Box::new(Idle));
        let store = StoreHosts { storage: None, clock, outbox, recorder: None, outside: None };
        let wire = Wire::default();
        let hosts = Hosts {
            store: Box::new(InlineQueue::new(Store::new(CATALOG, store))),
            worker: Box::new(Idle),
            new_seed: || Ok(1),
            today: || 0,
            network: Some(Box::new(wire.clone())),
            class_network: None,
        };
        let options = Options::default();
        let arcade = Arcade::new(Launch::Menu, options, hosts).unwrap();
        let mut host = Host { arcade, wire, script: ScriptPlayer::default() };
        assert_eq!(host.play("press up up up up up enter")["mode"], "online");
        host
    }

    /// Plays lines that are parted by semicolons, checks the screen, and returns the state.
    #[track_caller]
    fn play(&mut self, lines: &str) -> Value {
        let mut tick_room = |_: &mut Arcade| {
            if let Some(room) = &mut self.wire.0.borrow_mut().0 {
                room.tick();
            }
            true
        };
        for line in lines.split(';').chain(["wait 3"]) {
            self.script.play_line(&mut self.arcade, line, &mut tick_room).unwrap();
        }
        let shell = &mut self.arcade.shell;
        for lang in [Lang::Zh, Lang::En] {
            shell.settings.overrides.lang = Some(lang);
            for frame in Frame::ALL.into_iter().rev() {
                shell.set_frame(frame);
                let faults = audit::faults_in(|| shell.draw(&mut frame.canvas()));
                assert_eq!(faults, [""; 0], "{frame:?} after {lines}");
            }
        }
        shell.state()
    }

    fn add_guests(&mut self, count: u64) {
        for peer in 1..=count {
            let (secret, name) = (peer.to_string(), format!("Guest {peer}"));
            let hello =
                Hello { version: VERSION, code: None, secret, name, own: json!({}), offer: None };
            self.wire.0.borrow_mut().0.as_mut().unwrap().enter(peer, hello).unwrap();
        }
    }

    fn assert_screen(&mut self, name: &str, frame: Frame) {
        let (mut canvas, folder) = (frame.canvas(), tempfile::tempdir().unwrap());
        self.arcade.shell.set_frame(frame);
        self.arcade.shell.draw(&mut canvas);
        fangkuai_system::png::write(&canvas, &folder.path().join("frame.png")).unwrap();
        assert_frame(name, &folder.path().join("frame.png"));
    }
}

#[test]
fn the_host_opens_a_room_from_the_menu_and_removes_a_guest() {
    let mut host = Host::new();
    assert!(host.wire.0.borrow().0.is_none());
    assert_eq!(host.play("press enter")["room"]["link"], "http://192.0.2.1:8426/r/BCD234");
    host.add_guests(40);
    assert_eq!(host.play("")["room"]["players"].as_array().unwrap().len(), 8);
    host.assert_screen("online-lobby", Frame::Desk);
    host.assert_screen("online-lobby-upright", Frame::Upright);
    let state = host.play("frame desk;press up up right down enter");
    assert_eq!(state["room"]["members"][2]["name"], "Guest 3");
    host.play("frame upright;press down enter");
    assert_eq!(host.play("press esc;press esc")["mode"], "online");
    assert!(!host.wire.0.borrow().0.as_ref().unwrap().knows("secret"));
}

#[test]
fn every_game_is_chosen_and_played_against_a_computer_and_goes_on_behind_the_keys() {
    for (nth, mode) in ROOM_MODES.iter().enumerate() {
        let mut host = Host::new();
        host.play("press enter");
        host.play(&format!("press down down{};wait 2;press down right", " right".repeat(nth)));
        assert_eq!(host.play("press enter")["game"], mode.mode.game);
        assert_eq!(host.play("wait 200")["room"]["players"], json!(["Player", "Computer"]));
        let before = host.play("press f1")["tick"].as_u64().unwrap();
        assert!(host.play("wait 30;press f1;press esc")["tick"].as_u64().unwrap() > before + 30);
        assert_eq!(host.play("press esc")["phase"], "playing");
        assert_eq!(host.play("press esc enter")["mode"], "online");
    }
}

#[test]
fn the_host_gives_a_race_a_list_of_any_length() {
    let mut host = Host::new();
    host.play("press enter");
    host.play("press down down right right;wait 2;press down right");
    let letters =
        |nth: u32| nth.to_string().bytes().map(|digit| char::from(digit + 49)).collect::<String>();
    let list: String = (10_000..40_000).map(|nth| format!("zz{}\n", letters(nth))).collect();
    host.arcade.open_file(GivenFile::new("words.txt", list.into()));
    // The list is shown for checking first.
    assert_eq!(host.play("")["mode"], "review");
    host.play("press enter");
    let state = host.play("press enter;wait 200;type zzx");
    assert!(state["text"].as_str().unwrap().split(' ').all(|word| word.starts_with("zz")));
    assert_eq!(state["typed"], 2);
}
