//! The arcade of one tab: its input, its ticks, and all that a tick sends to the page.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::Result;
use fangkuai_arcade::script::{Output, ScriptPlayer};
use fangkuai_arcade::shell::Scene;
use fangkuai_arcade::{Arcade, HostRequest, Hosts, InlineQueue, Launch, Options, Worker};
use fangkuai_kit::keyboard::Keyboard;
use fangkuai_kit::synth::{SAMPLES_PER_SECOND, Synth};
use fangkuai_kit::{Event, Key, Sound};
use serde_json::{Value, json};

use super::finger::Finger;
use super::hosts::{self, ScriptWorker, WebWorker};
use super::messages::{Act, Address, KeyReport, ToPage, Touch};
use super::picture::Picture;
use super::wire::tell;
use super::{large_files, view};

pub struct Session {
    pub arcade: Arcade,
    pub worker: WebWorker,
    /// What the address opened, until the player leaves that.
    pub first_screen: Option<String>,
    seed: Option<u64>,
    script: Option<ScriptPlayer>,
    /// Its keys are known by the hashes of their sources' names.
    keyboard: Keyboard<u64>,
    finger: Finger,
    picture: Picture,
    view: Value,
}

fn source_id(name: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(name)
}

fn new_arcade(launch: Launch, options: Options, worker: Option<&WebWorker>) -> Result<Arcade> {
    let store = Box::new(InlineQueue::new(hosts::store(worker.is_some())?));
    let worker: Box<dyn Worker> = match worker {
        Some(worker) => Box::new(worker.clone()),
        None => Box::new(ScriptWorker::default()),
    };
    Arcade::new(launch, options, Hosts { store, worker, new_seed: hosts::new_seed })
}

impl Session {
    pub fn start(address: &Address, fragment: Vec<u8>) -> Result<Session> {
        let (options, launch) = (address.options()?, address.launch(fragment)?);
        let (worker, seed, is_scripted) =
            (WebWorker::default(), options.seed, address.is_scripted());
        let mut session = Session {
            arcade: new_arcade(launch, options, (!is_scripted).then_some(&worker))?,
            worker,
            first_screen: None,
            seed,
            script: is_scripted.then(ScriptPlayer::default),
            keyboard: Keyboard::new(),
            finger: Finger::default(),
            picture: Picture::new(),
            view: Value::Null,
        };
        session.first_screen = Some(session.screen_name());
        session.show();
        Ok(session)
    }

    /// Tells apart the screens that have addresses of their own.
    fn screen_name(&self) -> String {
        let shell = &self.arcade.shell;
        match (shell.nearest_play(), shell.scene()) {
            (Some(play), _) => {
                play.plan.mode().id() + play.file.as_ref().map_or("", |(_, file)| &file.name)
            }
            (None, Scene::Viewer(_)) => "viewer".to_owned(),
            (None, _) => String::new(),
        }
    }

    pub fn tick(&mut self, count: u32) -> Result<()> {
        for _ in 0..count {
            self.arcade.tick(&self.keyboard.take_events())?;
            self.arcade.autosave();
            self.arcade.settle()?;
            if self.arcade.is_left() {
                self.open_menu()?;
            }
        }
        let shell = &mut self.arcade.shell;
        play_sounds(std::mem::take(&mut shell.effects.sounds), shell.settings.volume());
        for request in std::mem::take(&mut self.arcade.host_requests) {
            match request {
                HostRequest::Copy(text) => tell(&ToPage::Copy { text: &text }, &[]),
                HostRequest::PickFile(extensions) => tell(&ToPage::Pick { extensions }, &[]),
            };
        }
        if self.arcade.shell.take_changed() {
            self.show();
        }
        Ok(())
    }

    /// A page has no way out, so leaving its first screen leads to the menu.
    pub fn open_menu(&mut self) -> Result<()> {
        let overrides = self.arcade.shell.settings.overrides.clone();
        let options = Options { seed: self.seed, overrides, asks_who: false };
        let menu = new_arcade(Launch::Menu, options, Some(&self.worker))?;
        std::mem::replace(&mut self.arcade, menu).close()
    }

    pub fn show(&mut self) {
        self.picture.paint(&self.arcade.shell);
        for file in large_files::lacking_fonts() {
            tell(&ToPage::Need { file: &file }, &[]);
        }
        let name = self.screen_name();
        self.first_screen.take_if(|first| *first != name);
        let view = view::describe(&self.arcade.shell, self.first_screen.is_some());
        if view != self.view {
            tell(&ToPage::View { view: &view }, &[]);
            self.view = view;
        }
    }

    /// The tab may be about to close, and a hidden one gets no further tick.
    pub fn turn_away(&mut self) -> Result<()> {
        self.keyboard.lose_focus();
        self.tick(1)?;
        self.arcade.save();
        self.arcade.settle()
    }

    /// Returns whether the arcade takes the key.
    pub fn key(&mut self, report: &KeyReport) -> bool {
        let Some(key) = report.for_arcade(&self.arcade.shell) else { return false };
        if !report.repeat {
            self.keyboard.down(source_id(&report.code), key);
            if let Some(c) = report.character()
                && !report.ctrl
            {
                self.keyboard.character(c);
            }
        }
        // Such a key starts the classic Tetris, but may also turn the volume up.
        key != Key::Other || report.character().is_some()
    }

    pub fn hold(&mut self, source: &str, key: Key) {
        match self.finger.confirmed_by(key, &self.arcade.shell) {
            Some(events) => self.push(events),
            None => self.keyboard.down(source_id(source), key),
        }
    }

    pub fn release(&mut self, source: &str) {
        self.keyboard.up(source_id(source));
    }

    pub fn type_text(&mut self, erase: usize, text: &str) {
        self.push([Event::Down(Key::Backspace), Event::Up(Key::Backspace)].repeat(erase));
        self.push(text.chars().filter(|c| !c.is_control()).map(Event::Char));
    }

    pub fn mouse(&mut self, Touch { act, x, y }: Touch) {
        self.keyboard.push(match act {
            Act::Press => Event::Click(x, y),
            Act::Move => Event::Pointer(x, y),
            Act::Release => Event::ClickEnd(x, y),
        });
    }

    pub fn finger(&mut self, touch: Touch) {
        let events = self.finger.events(touch, &self.arcade.shell);
        self.push(events);
    }

    pub fn push(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.keyboard.push(event);
        }
    }

    pub fn script_line(&mut self, line: &str) -> Result<Value> {
        let Some(script) = &mut self.script else {
            anyhow::bail!("a script needs ?script=- in the address")
        };
        Ok(match script.play_line(&mut self.arcade, line, &mut |arcade| !arcade.is_left())? {
            Output::Nothing => json!({"left": self.arcade.is_left()}),
            Output::State => json!({"state": self.arcade.shell.state()}),
            Output::Png(name) => {
                self.show();
                json!({"png": name})
            }
        })
    }
}

/// The page mixes the sounds, so each is sent alone, and once.
fn play_sounds(sounds: Vec<Sound>, volume: u32) {
    for (nth, sound) in sounds.iter().enumerate() {
        if volume > 0 && !sounds[..nth].contains(sound) {
            play_sound(*sound, volume);
        }
    }
}

fn play_sound(sound: Sound, volume: u32) {
    let mut synth = Synth::default();
    synth.volume = volume;
    synth.start(sound);
    let (mut bytes, mut block) = (Vec::new(), [0; 64]);
    while !synth.is_silent() {
        synth.fill(&mut block);
        bytes.extend(block.into_iter().flat_map(i16::to_le_bytes));
    }
    tell(&ToPage::Sound { rate: SAMPLES_PER_SECOND }, &bytes);
}
