//! The loop's body, which the window and the script runner share: events in, commands performed.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rand::TryRng;
use serde_json::Value;

use super::store::{Keeper, Store};
use super::thinker::Thinker;
use crate::games;
use crate::kit::{Mode, Ranking, Setup, Sound};
use crate::round::{Phase, Round};
use crate::shell::{
    Again, Command, Event, Menu, Notice, Overrides, Play, Scene, ScoreScreen, Settings,
    SettingsScreen, Shell, Viewer,
};

/// The first screen.
pub enum Launch {
    Menu,
    /// With `named_round`, a file or a queue says what to play, so no saved round is resumed.
    Game {
        mode: &'static Mode,
        setup: Box<dyn Setup>,
        named_round: bool,
    },
    Replay(Box<Viewer>),
}

pub struct Options {
    pub seed: Option<u64>,
    pub record: Option<PathBuf>,
    pub overrides: Overrides,
}

pub struct Arcade {
    pub shell: Shell,
    store: Store,
    keeper: Keeper,
    thinker: Thinker,
    seed: Option<u64>,
    left: bool,
}

/// The seed that was given, or a new one.
pub fn seed_or_new(seed: Option<u64>) -> Result<u64> {
    Ok(seed.map_or_else(|| rand::rngs::SysRng.try_next_u64(), Ok)?)
}

impl Arcade {
    pub fn new(launch: Launch, options: Options, mut store: Store) -> Result<Arcade> {
        let Options { seed, record, overrides } = options;
        let (settings, mut keeper) = (store.settings(), Keeper::new(record));
        let scene = match launch {
            Launch::Menu => Scene::Menu(Menu::new()),
            Launch::Replay(viewer) => Scene::Viewer(viewer),
            Launch::Game { mode, setup, named_round } => {
                let resume = (!named_round && seed.is_none()).then_some(&mut keeper);
                open(mode, setup, seed, resume, &settings, &mut store)?
            }
        };
        let shell = Shell::new(scene, settings, overrides);
        let mut arcade =
            Arcade { shell, store, keeper, thinker: Thinker::default(), seed, left: false };
        arcade.perform_commands()?;
        Ok(arcade)
    }

    /// Whether the player has left the first screen.
    pub fn is_left(&self) -> bool {
        self.left
    }

    /// One tick. Each event's command is performed before the next event, which may be meant for
    /// the screen that it opens.
    pub fn tick(&mut self, events: &[Event]) -> Result<()> {
        if self.thinker.is_done() {
            self.await_answer();
        }
        for &event in events {
            if !self.left {
                self.shell.handle(event);
                self.perform_commands()?;
            }
        }
        if !self.left {
            self.shell.tick();
            self.perform_commands()?;
            self.thinker.follow(self.shell.play());
        }
        Ok(())
    }

    /// Waits for the computer's answer, for the next tick to play. Returns whether there was one.
    pub fn await_answer(&mut self) -> bool {
        let answered = self.thinker.answer().zip(self.shell.play_mut());
        answered.map(|(actions, play)| play.answer(actions)).is_some()
    }

    /// Saves the round if that is due. The file is written in the background.
    pub fn autosave(&mut self) {
        if let Some(play) = self.shell.play() {
            self.keeper.autosave(&mut self.store, play, &self.shell.settings.name);
        }
    }

    /// Waits until what was saved is in its file.
    pub fn flush(&mut self) {
        self.store.flush();
    }

    /// Keeps the unfinished round. Fails if `--record` could not be written.
    pub fn close(mut self) -> Result<()> {
        if !self.left {
            self.leave_round();
        }
        self.keeper.recorded()
    }

    fn perform_commands(&mut self) -> Result<()> {
        for command in std::mem::take(&mut self.shell.effects.commands) {
            self.perform(command)?;
        }
        for notice in self.store.take_notices() {
            self.shell.notify(notice);
        }
        Ok(())
    }

    fn perform(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Open(mode) => {
                let resume = self.seed.is_none().then_some(&mut self.keeper);
                let (setup, settings) = ((mode.setup)(None)?, &self.shell.settings);
                let scene = open(mode, setup, self.seed, resume, settings, &mut self.store)?;
                self.shell.enter(scene);
            }
            Command::Resume => self.resume(),
            Command::NewRound(again) => self.new_round(again)?,
            Command::Finished => self.finish_round(),
            Command::Paused => {
                if let Some(play) = self.shell.play() {
                    self.keeper.save(&mut self.store, play, &self.shell.settings.name);
                }
            }
            Command::Export => self.export(),
            Command::ShowScores => {
                let ranked = games::modes().filter(|mode| mode.ranking != Ranking::Unranked);
                let tables = ranked.map(|mode| (mode, self.store.scores(mode))).collect();
                self.shell.enter(Scene::Scores(ScoreScreen::new(tables)));
            }
            Command::Watch(path) => self.watch(&path),
            Command::ShowSettings => self.shell.enter(Scene::Settings(SettingsScreen::default())),
            Command::SaveSettings => self.store.save_settings(&self.shell.settings),
            Command::Leave => {
                self.leave_round();
                self.left = !self.shell.leave();
            }
        }
        Ok(())
    }

    fn resume(&mut self) {
        let player = self.shell.settings.name.clone();
        if let Some(play) = self.shell.play_mut()
            && let Some(save) = self.store.last_save(play.mode(), &player)
        {
            play.take_up(self.keeper.resume(save));
        }
    }

    fn leave_round(&mut self) {
        self.thinker = Thinker::default();
        if let Some(play) = self.shell.play() {
            self.keeper.leave(&mut self.store, play, &self.shell.settings.name);
        }
    }

    fn new_round(&mut self, again: Again) -> Result<()> {
        self.thinker = Thinker::default();
        let settings = self.shell.settings.clone();
        let Some(play) = self.shell.play_mut() else { return Ok(()) };
        self.keeper.abandon(&mut self.store, play, &settings.name);
        prepare(play.mode(), play.setup.as_mut(), &settings, &mut self.store)?;
        if again == Again::Next {
            play.setup.advance();
        }
        play.restart(seed_or_new(self.seed)?, again == Again::FromTitle)
    }

    fn finish_round(&mut self) {
        let Some(play) = self.shell.play() else { return };
        let place = self.keeper.finish(&mut self.store, play, &self.shell.settings.name);
        if let Some(place) = place.filter(|_| play.round().game().status().score > 0) {
            self.shell.effects.sounds.extend((place == 1).then_some(Sound::Record));
            self.shell.notify(Notice::Place(place));
        }
    }

    fn export(&mut self) {
        let file = self.shell.play().and_then(|play| play.round().game().export());
        if let Some(path) = file.and_then(|(extension, text)| self.store.export(extension, &text)) {
            self.shell.notify(Notice::Saved(path));
        }
    }

    fn watch(&mut self, path: &Path) {
        if let Some(playback) = self.store.playback(path) {
            self.shell.enter(Scene::Viewer(Box::new(Viewer::new(playback))));
        }
    }
}

/// A mode's title or, with a keeper to `resume` it, its last round if that is unfinished.
fn open(
    mode: &'static Mode,
    mut setup: Box<dyn Setup>,
    seed: Option<u64>,
    resume: Option<&mut Keeper>,
    settings: &Settings,
    store: &mut Store,
) -> Result<Scene> {
    let keymap = settings.keymap(mode.controls);
    let save = resume.and_then(|keeper| Some((keeper, store.last_save(mode, &settings.name)?)));
    let play = match save {
        Some((keeper, save)) if !store.is_overtaken(&save, &settings.name) => {
            let round = keeper.resume(save);
            // Starting again repeats the resumed round's setup, unless flags ask for another.
            if setup.to_json() == (mode.setup)(None)?.to_json() {
                setup = round.start().load_setup()?;
            }
            Play::resumed(setup, round, keymap, Phase::Paused)
        }
        earlier => {
            prepare(mode, setup.as_mut(), settings, store)?;
            let round = Round::new(mode, setup.as_ref(), seed_or_new(seed)?)?;
            let mut play = Play::new(setup, round, keymap);
            play.offers_earlier_round = earlier.is_some();
            play
        }
    };
    Ok(Scene::Play(Box::new(play)))
}

/// Progress that cannot be used counts as none.
fn prepare(
    mode: &Mode,
    setup: &mut dyn Setup,
    settings: &Settings,
    store: &mut Store,
) -> Result<()> {
    let prefs = settings.prefs();
    let prepared =
        store.with_progress(mode, &settings.name, |stored| setup.prepare(&prefs, stored));
    prepared.map_or_else(|| setup.prepare(&prefs, &Value::Null), Ok)
}
