//! The arcade on a host that is made of nothing but its interfaces.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use fangkuai_catalog::CATALOG;
use fangkuai_kit::{Event, Flags, Key, Question};
use serde_json::Value;

use super::*;

/// Files in memory, and how often they were reached for.
#[derive(Clone, Default)]
struct Memory(Arc<Mutex<(Files, usize)>>);

type Files = BTreeMap<String, Vec<u8>>;

impl Memory {
    fn with<T>(&self, work: impl FnOnce(&mut Files) -> T) -> T {
        let (files, uses) = &mut *self.0.lock().unwrap();
        *uses += 1;
        work(files)
    }

    fn uses(&self) -> usize {
        self.0.lock().unwrap().1
    }
}

impl Storage for Memory {
    fn read(&self, name: &str, _: u64) -> Result<Option<Vec<u8>>> {
        Ok(self.with(|files| files.get(name).cloned()))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.with(|files| files.insert(name.into(), bytes.into()));
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        self.with(|files| files.remove(from).map(|bytes| files.insert(to.into(), bytes)));
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        self.with(|files| files.remove(name));
        Ok(())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let within = |name: &String| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        Ok(self.with(|files| files.keys().filter_map(within).collect()))
    }
}

impl Outbox for Idle {
    fn export(&mut self, file_name: &str, _: &[u8]) -> Result<String> {
        Ok(file_name.into())
    }

    fn warn(&self, warning: &str) {
        panic!("{warning}");
    }
}

/// A clock that stands, and a worker that never answers.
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

thread_local! {
    static TODAY: Cell<u32> = const { Cell::new(0) };
}

fn menu(memory: &Memory) -> Arcade {
    launch(Launch::Menu, memory)
}

fn launch(launch: Launch, memory: &Memory) -> Arcade {
    let hosts = StoreHosts {
        storage: Some(Box::new(memory.clone())),
        clock: Box::new(Idle),
        outbox: Box::new(Idle),
        recorder: None,
        outside: None,
    };
    let store = Store::new(CATALOG, hosts);
    let store = Box::new(InlineQueue::new(store));
    let hosts = Hosts {
        store,
        worker: Box::new(Idle),
        new_seed: || Ok(1),
        today: || TODAY.get(),
        network: None,
        class_network: None,
    };
    let options = Options::default();
    Arcade::new(launch, options, hosts).unwrap()
}

fn press(arcade: &mut Arcade, keys: &[Key]) {
    let events: Vec<_> = keys.iter().flat_map(|&key| [Event::Down(key), Event::Up(key)]).collect();
    arcade.tick(&events).unwrap();
}

#[test]
fn a_round_ends_restarts_and_pauses_without_waiting_for_the_storage() {
    let memory = Memory::default();
    let mut arcade = menu(&memory);
    press(&mut arcade, &[Key::Enter]);
    arcade.settle().unwrap();
    let uses = memory.uses();
    press(&mut arcade, &[Key::Space; 100]);
    assert_eq!(arcade.shell.state()["phase"], "over");
    press(&mut arcade, &[Key::RESTART]);
    press(&mut arcade, &[Key::Left, Key::Esc]);
    let state = arcade.shell.state();
    assert_eq!((&state["phase"], &state["tick"]), (&"paused".into(), &2.into()));
    assert_eq!(memory.uses(), uses);

    arcade.close().unwrap();
    assert_eq!(
        memory.with(|files| files.keys().filter(|name| name.ends_with(".replay")).count()),
        2
    );
}

#[test]
fn keys_that_are_pressed_while_a_screen_loads_reach_that_screen() {
    let mut arcade = menu(&Memory::default());
    press(&mut arcade, &[Key::Enter]);
    press(&mut arcade, &[Key::Enter, Key::Space]);
    assert_eq!(arcade.shell.state()["game"], "menu");
    arcade.settle().unwrap();
    assert_eq!(arcade.shell.state()["phase"], "playing");
    assert_eq!(arcade.shell.play().unwrap().round().actions().len(), 2);
}

#[test]
fn a_title_that_is_left_open_overnight_starts_the_new_days_round() {
    let mode = CATALOG.mode("typing", "spelling").unwrap();
    let mut arcade = launch(Launch::Game(mode, Flags::default()), &Memory::default());
    let day = |arcade: &Arcade| arcade.shell.play().unwrap().round().start().setup["day"].clone();
    TODAY.set(1);
    press(&mut arcade, &[Key::Enter]);
    assert_eq!((&arcade.shell.state()["phase"], day(&arcade)), (&"playing".into(), 1.into()));
    TODAY.set(2);
    press(&mut arcade, &[Key::Enter]);
    assert_eq!(day(&arcade), 1);
}
