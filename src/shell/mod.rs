//! The screens around the games. A screen returns a command, and performs none.

mod chrome;
mod film;
mod help;
mod menu;
mod notice;
mod overlays;
mod play;
mod preview;
mod scores;
mod settings;
mod settings_screen;
pub mod specimens;
mod viewer;

use std::path::PathBuf;

use serde_json::{Value, json};

pub use chrome::WINDOW_TITLE;
pub use film::Film;
pub use menu::Menu;
pub use notice::Notice;
pub use play::Play;
pub use scores::{BEST, Score, ScoreScreen};
pub use settings::{Overrides, Settings};
pub use settings_screen::SettingsScreen;
pub use viewer::Viewer;

use crate::bgi::Canvas;
pub use crate::kit::Event;
use crate::kit::{Key, Keymap, Lang, Mode, Repeat, Screen, Sound};

/// What a screen asks of the host.
pub enum Command {
    /// Open this mode's title, or its unfinished round.
    Open(&'static Mode),
    /// Go on with an earlier unfinished round, in place of the title.
    Resume,
    NewRound(Again),
    /// The round has just ended.
    Finished,
    /// The round has just paused.
    Paused,
    Export,
    ShowScores,
    Watch(PathBuf),
    ShowSettings,
    SaveSettings,
    /// Back to the screen before, or out of the program.
    Leave,
}

/// How one round follows another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Again {
    Same,
    Next,
    FromTitle,
}

/// What has come of a tick so far.
#[derive(Default)]
pub struct Effects {
    pub commands: Vec<Command>,
    pub sounds: Vec<Sound>,
}

pub enum Scene {
    Menu(Menu),
    Play(Box<Play>),
    Scores(ScoreScreen),
    Settings(SettingsScreen),
    Viewer(Box<Viewer>),
}

/// Ticks before a held arrow repeats outside play, and between repeats.
const REPEAT: (u32, u32) = (20, 4);
const REPEATING: [Key; 7] =
    [Key::Left, Key::Right, Key::Up, Key::Down, Key::Backspace, Key::Char('['), Key::Char(']')];

pub struct Shell {
    scene: Scene,
    /// The screens that leaving returns to, the last first.
    behind: Vec<Scene>,
    pub settings: Settings,
    pub overrides: Overrides,
    pub effects: Effects,
    help: Option<help::Help>,
    notices: notice::Notices,
    pointer: Option<(i32, i32)>,
    repeat: Repeat<Key>,
    changed: bool,
}

impl Shell {
    pub fn new(scene: Scene, settings: Settings, overrides: Overrides) -> Shell {
        Shell {
            scene,
            behind: Vec::new(),
            settings,
            overrides,
            effects: Effects::default(),
            help: None,
            notices: notice::Notices::default(),
            pointer: None,
            repeat: Repeat::new(REPEAT.0, REPEAT.1),
            changed: true,
        }
    }

    pub fn enter(&mut self, scene: Scene) {
        self.behind.push(std::mem::replace(&mut self.scene, scene));
    }

    /// Returns to the screen before, if there is one.
    pub fn leave(&mut self) -> bool {
        self.behind.pop().map(|scene| self.scene = scene).is_some()
    }

    pub fn play(&self) -> Option<&Play> {
        match &self.scene {
            Scene::Play(play) => Some(play),
            _ => None,
        }
    }

    pub fn play_mut(&mut self) -> Option<&mut Play> {
        match &mut self.scene {
            Scene::Play(play) => Some(play),
            _ => None,
        }
    }

    pub fn lang(&self) -> Lang {
        self.overrides.lang(&self.settings)
    }

    /// From 0 to 100.
    #[cfg(feature = "sound")]
    pub fn volume(&self) -> u32 {
        if self.overrides.mute { 0 } else { self.settings.volume }
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notices.push(notice);
        self.changed = true;
    }

    pub fn uses_mouse(&self) -> bool {
        !matches!(&self.scene, Scene::Play(play) if !play.mode().controls.mouse)
    }

    /// The viewer's footer is its seek bar.
    fn footer_key(&self, click: (i32, i32)) -> Option<Key> {
        let hints = match &self.scene {
            Scene::Menu(_) => menu::HINTS.to_vec(),
            Scene::Play(play) if self.uses_mouse() => play.hints(),
            Scene::Scores(_) => scores::HINTS.to_vec(),
            Scene::Settings(_) => settings_screen::HINTS.to_vec(),
            Scene::Play(_) | Scene::Viewer(_) => return None,
        };
        chrome::footer_key(&hints, self.lang(), click)
    }

    pub fn handle(&mut self, event: Event) {
        if let Event::Click(x, y) = event
            && let Some(key) = self.footer_key((x, y))
        {
            self.handle(Event::Down(key));
            return self.handle(Event::Up(key));
        }
        self.changed |= self.uses_mouse() || !matches!(event, Event::Pointer(..));
        self.follow_keys_and_mouse(event);
        match (event, &self.help) {
            (Event::Down(Key::MUTE), _) => {
                self.overrides.mute ^= true;
                self.notify(Notice::Muted(self.overrides.mute));
            }
            (Event::Down(Key::HELP), None) => self.open_help(),
            (Event::Down(Key::HELP | Key::Enter), Some(help)) if help.paused_play => {
                self.help = None;
                self.pass_on(Event::Down(Key::Enter));
            }
            (Event::Down(_) | Event::Click(..), Some(_)) => self.help = None,
            (Event::Char(_) | Event::Pointer(..), Some(_)) => {}
            _ => self.pass_on(event),
        }
    }

    fn follow_keys_and_mouse(&mut self, event: Event) {
        match event {
            Event::Down(key) => {
                self.pointer = None;
                if REPEATING.contains(&key) && self.play().is_none_or(|play| play.is_choosing()) {
                    self.repeat.press(key);
                }
            }
            Event::Up(key) => self.repeat.release(key),
            Event::Click(x, y) | Event::Pointer(x, y) => self.pointer = Some((x, y)),
            Event::FocusLost => self.repeat = Repeat::new(REPEAT.0, REPEAT.1),
            Event::Char(_) | Event::ClickEnd(..) | Event::Wheel(_) => {}
        }
    }

    fn open_help(&mut self) {
        let paused_play = match &mut self.scene {
            Scene::Play(play) => play.pause(&mut self.effects),
            _ => false,
        };
        self.help = Some(help::Help { paused_play });
    }

    fn pass_on(&mut self, event: Event) {
        let command = match &mut self.scene {
            Scene::Menu(menu) => menu.handle(event),
            Scene::Play(play) => play.handle(event, &mut self.effects),
            Scene::Scores(scores) => scores.handle(event),
            Scene::Settings(screen) => {
                screen.handle(event, &mut self.settings, &mut self.overrides)
            }
            Scene::Viewer(viewer) => viewer.handle(event),
        };
        self.effects.commands.extend(command);
    }

    /// Ends a tick, after its events.
    pub fn tick(&mut self) {
        self.changed |= self.notices.tick();
        if self.help.is_some() {
            return;
        }
        if let Some(key) = self.repeat.tick()
            && self.play().is_none_or(|play| play.is_choosing())
        {
            self.changed = true;
            self.pass_on(Event::Down(key));
        }
        self.changed |= match &mut self.scene {
            Scene::Menu(menu) => menu.tick(),
            Scene::Play(play) => play.tick(&mut self.effects),
            Scene::Viewer(viewer) => viewer.tick(&mut self.effects.sounds),
            Scene::Scores(_) | Scene::Settings(_) => false,
        };
    }

    /// Whether the picture may have changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mode = match &self.scene {
            Scene::Menu(menu) => menu.mode(),
            Scene::Play(play) => Some(play.mode()),
            Scene::Viewer(viewer) => Some(viewer.mode()),
            Scene::Scores(_) | Scene::Settings(_) => None,
        };
        let keys = mode.map_or_else(Keymap::default, |mode| self.settings.keymap(mode.controls));
        let prefs = self.settings.prefs();
        let pointer = self.pointer.filter(|_| self.uses_mouse());
        let screen = &mut Screen { pointer, ..Screen::new(canvas, self.lang(), &prefs, &keys) };
        match &self.scene {
            Scene::Menu(menu) => menu.draw(screen, &self.settings.name),
            Scene::Play(play) => play.draw(screen, self.help.is_none()),
            Scene::Scores(scores) => scores.draw(screen),
            Scene::Settings(view) => view.draw(screen, &self.settings),
            Scene::Viewer(viewer) => viewer.draw(screen),
        }
        if self.help.is_some() {
            help::draw(screen, &self.scene);
        }
        self.notices.draw(screen);
    }

    /// The script's `state` line.
    pub fn state(&self) -> Value {
        let mode = match &self.scene {
            Scene::Play(play) => return play.round().state(play.phase()),
            Scene::Viewer(viewer) => return viewer.state(),
            Scene::Menu(_) => "menu",
            Scene::Scores(_) => "scores",
            Scene::Settings(_) => "settings",
        };
        json!({"game": "menu", "mode": mode, "phase": "title", "tick": 0, "score": 0, "level": 0})
    }
}
