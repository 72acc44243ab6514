//! The arcade of one tab: its input, its ticks, and all that a tick sends to the page.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::Result;
use fangkuai_arcade::round::Phase;
use fangkuai_arcade::shell::{Again, Gain, Scene};
use fangkuai_arcade::{Arcade, HostRequest, Hosts, InlineQueue, Launch, Options, Worker};
use fangkuai_kit::keyboard::Keyboard;
use fangkuai_kit::synth::{SAMPLES_PER_SECOND, Synth};
use fangkuai_kit::{Event, Key, Sound};
use serde_json::{Value, json};

use super::choices::{self, Choices};
use super::finger::Finger;
use super::hosts::{self, ScriptWorker, WebWorker};
use super::messages::{Act, Address, Device, KeyReport, Purpose, Query, ToPage, Touch};
use super::network::WebNetwork;
use super::picture::Picture;
use super::place::{self, Mark, Place, Subject};
use super::wire::tell;
use super::{large_files, view};

/// The replay viewer seeks by a second for each notch of the wheel, and by so many at most.
const MOST_NOTCHES: u32 = 100;

pub struct Session {
    pub arcade: Arcade,
    pub worker: WebWorker,
    /// From the files that are being imported.
    pub gains: Vec<Gain>,
    /// The query that the page opened with.
    opened: Query,
    /// The address's choices, until it has opened its screen. That waits for who is playing.
    opening: Option<Choices>,
    /// What the address opened, until the player leaves that.
    first: Option<Subject>,
    /// The place that the page was last told of.
    mark: Option<Mark>,
    seed: Option<u64>,
    #[cfg(feature = "worker")]
    script: Option<fangkuai_arcade::script::ScriptPlayer>,
    /// Its keys are known by the hashes of their sources' names.
    keyboard: Keyboard<u64>,
    finger: Finger,
    has_pads: bool,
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
    let hosts = Hosts {
        store,
        worker,
        new_seed: hosts::new_seed,
        today: || hosts::now().day(),
        network: Some(Box::new(WebNetwork(Purpose::Room))),
        class_network: Some(Box::new(WebNetwork(Purpose::Class))),
    };
    Arcade::new(launch, options, hosts)
}

impl Session {
    pub fn start(address: Address, fragment: Vec<u8>) -> Result<Session> {
        let (options, launch) = (address.options()?, address.launch(fragment)?);
        let (worker, seed, is_scripted) =
            (WebWorker::default(), options.seed, address.is_scripted());
        let mut session = Session {
            opening: Some(address.choices()?),
            arcade: new_arcade(launch, options, (!is_scripted).then_some(&worker))?,
            worker,
            gains: Vec::new(),
            opened: address.query,
            first: None,
            mark: None,
            seed,
            #[cfg(feature = "worker")]
            script: is_scripted.then(Default::default),
            keyboard: Keyboard::new(),
            finger: Finger::default(),
            has_pads: false,
            picture: Picture::new(),
            view: Value::Null,
        };
        if let Some(device) = address.device {
            session.follow_device(device);
            session.follow_full_screen(false);
        }
        session.seek(address.watched);
        session.finish_opening()?;
        session.show();
        Ok(session)
    }

    fn seek(&mut self, mut seconds: u32) {
        while seconds > 0 && matches!(self.arcade.shell.scene(), Scene::Viewer(_)) {
            let notches = seconds.min(MOST_NOTCHES);
            self.arcade.shell.handle(Event::Wheel(notches as i32));
            seconds -= notches;
        }
    }

    /// Makes the address's choices, once the screen that it names is in view.
    fn finish_opening(&mut self) -> Result<()> {
        let shell = &mut self.arcade.shell;
        let is_opened = ["menu", "room", "today", "card"].iter().any(|name| shell.shows(name));
        let is_asking = matches!(shell.scene(), Scene::Page(_)) && !is_opened;
        let Some(wanted) = self.opening.take_if(|_| !is_asking) else { return Ok(()) };
        if let Some((play, settings)) = shell.play_mut()
            && !wanted.is_empty()
            && choices::make(&mut play.plan, &wanted)
            && play.phase() == Phase::Title
        {
            play.restart(play.round().start().seed, Again::FromTitle, settings)?;
        }
        self.first = Some(place::mark(shell).subject);
        Ok(())
    }

    /// Another file has been opened, so the address that the page opened with no longer holds.
    pub fn forget_address(&mut self) {
        self.opening = None;
        self.first = None;
        self.mark = None;
    }

    pub fn place(&self) -> Place {
        Place::in_view(&self.arcade.shell, &self.opened, self.first.is_some())
    }

    /// Tells the page of a new place, for its address and for a reload.
    fn follow_place(&mut self) {
        let mark = place::mark(&self.arcade.shell);
        if self.opening.is_some() || self.mark.as_ref() == Some(&mark) {
            return;
        }
        self.first.take_if(|first| *first != mark.subject);
        let (mut place, personal) = (self.place(), place::personal(&self.arcade.shell));
        let keeps_its_link = self.first.is_some() && place.file.is_some();
        let shown = (!keeps_its_link).then(|| place.shown(&personal, &self.opened));
        place.query.extend(personal);
        let menu = mark.subject == Subject::Menu;
        tell(&ToPage::Place { place: &json!(place), shown, menu }, &place.bytes);
        self.mark = Some(mark);
    }

    pub fn follow_device(&mut self, device: Device) {
        self.has_pads = device.has_pads;
        self.arcade.shell.settings.overrides.reduced_motion = device.reduced_motion;
        self.arcade.shell.set_frame(device.frame);
    }

    /// The browser leaves full screen by itself, on Esc, and may refuse it.
    pub fn follow_full_screen(&mut self, is_on: bool) {
        let shell = &mut self.arcade.shell;
        if shell.settings.window_wish().full_screen != is_on {
            shell.toggle_full_screen();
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
            self.finish_opening()?;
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

    /// Keeps any round, and shows the menu. A page has no way out, so its first screen leads there.
    pub fn open_menu(&mut self) -> Result<()> {
        self.opening = None;
        // The next arcade reads the store, so this one must have written all that it has.
        self.arcade.save();
        self.arcade.settle()?;
        let overrides = self.arcade.shell.settings.overrides.clone();
        let options = Options { seed: self.seed, overrides, ..Options::default() };
        let menu = new_arcade(Launch::Menu, options, Some(&self.worker))?;
        std::mem::replace(&mut self.arcade, menu).close()
    }

    pub fn show(&mut self) {
        self.picture.paint(&self.arcade.shell);
        for file in large_files::lacking_fonts() {
            tell(&ToPage::Need { file: &file }, &[]);
        }
        self.follow_place();
        let view = view::describe(&self.arcade.shell, self.has_pads);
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
        self.keyboard.down(source_id(source), key);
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
        let events = self.finger.events(touch, &mut self.arcade.shell);
        self.push(events);
    }

    pub fn push(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.keyboard.push(event);
        }
    }

    #[cfg(feature = "worker")]
    pub fn script_line(&mut self, line: &str) -> Result<Value> {
        use fangkuai_arcade::script::Output;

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
