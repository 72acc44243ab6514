//! One tick: the worker's answer, the events, and the store's replies.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result};
use fangkuai_kit::{Catalog, Event};
use serde_json::Value;

use crate::hosts::Worker;
use crate::launch::Launch;
use crate::queue::{StoreQueue, job, result_of};
use crate::saver::RoundSaver;
use crate::shell::{Command, Menu, Overrides, Scene, Shell, Viewer};
use crate::store::Store;
use crate::thinker::Thinker;

pub struct Hosts {
    pub store: Box<dyn StoreQueue>,
    pub worker: Box<dyn Worker>,
    pub new_seed: fn() -> Result<u64>,
}

pub struct Options {
    /// Every round's, if it is given.
    pub seed: Option<u64>,
    pub overrides: Overrides,
}

/// What only the host can do. A host that cannot, drops it.
pub enum Errand {
    Copy(String),
    /// Show the host's own dialog for files with these extensions, and call `open_file`.
    PickFile(&'static [&'static str]),
}

/// What becomes of a reply from the store.
type Sequel = Box<dyn FnOnce(&mut Arcade, Box<dyn Any + Send>) -> Result<()>>;

struct Pending {
    then: Sequel,
    /// Whether it leads to another screen, for which the events that follow are meant.
    holds_events: bool,
}

pub struct Arcade {
    pub shell: Shell,
    pub errands: Vec<Errand>,
    pub(super) saver: RoundSaver,
    pub(super) thinker: Thinker,
    /// The player's, by the ids of the modes that have been opened.
    pub(super) progress: BTreeMap<String, Value>,
    pub(super) seed: Option<u64>,
    /// Rises with every round, so that news of an earlier one is not shown.
    pub(super) round_number: u64,
    pub(super) left: bool,
    new_seed: fn() -> Result<u64>,
    store: Box<dyn StoreQueue>,
    pending: VecDeque<Pending>,
    events: VecDeque<Event>,
    is_tick_due: bool,
}

impl Arcade {
    /// Waits for what the first screen needs of the store.
    pub fn new(catalog: Catalog, launch: Launch, options: Options, hosts: Hosts) -> Result<Arcade> {
        let (Options { seed, overrides }, Hosts { mut store, worker, new_seed }) = (options, hosts);
        store.push(job(move |store| store.settings(overrides)));
        let (settings, notices) = store.take(true).context("the store does not answer")?;
        let is_reloaded = matches!(launch, Launch::Reloaded(..));
        let (scene, game) = match launch {
            Launch::Menu => (Scene::page(Menu::new(catalog)), None),
            Launch::Replay(playback) => (Scene::Viewer(Box::new(Viewer::new(*playback))), None),
            Launch::Game(mode, flags) | Launch::Reloaded(mode, flags) => {
                (Scene::Nothing, Some((mode, flags)))
            }
        };
        let mut arcade = Arcade {
            shell: Shell::new(scene, result_of(settings)),
            errands: Vec::new(),
            saver: RoundSaver::default(),
            thinker: Thinker::new(worker),
            progress: BTreeMap::new(),
            seed,
            round_number: 0,
            left: false,
            new_seed,
            store,
            pending: VecDeque::new(),
            events: VecDeque::new(),
            is_tick_due: false,
        };
        notices.into_iter().for_each(|notice| arcade.shell.notify(notice));
        match game {
            Some((mode, flags)) if is_reloaded => arcade.open_or_resume(mode, flags, true),
            Some((mode, flags)) => arcade.open(mode, flags),
            None => {}
        }
        arcade.settle()?;
        if let Some(player) = arcade.shell.settings.overrides.player.clone() {
            arcade.tell_store(move |store| store.add_player(&player));
        }
        arcade.tell_store(Store::tidy);
        Ok(arcade)
    }

    /// Whether the player has left the first screen.
    pub fn is_left(&self) -> bool {
        self.left
    }

    pub(super) fn catalog(&self) -> Catalog {
        self.shell.settings.catalog
    }

    pub(super) fn player(&self) -> String {
        self.shell.settings.player().to_owned()
    }

    pub(super) fn next_seed(&self) -> Result<u64> {
        self.seed.map_or_else(self.new_seed, Ok)
    }

    /// One tick, which never waits. While a screen is being loaded, the events are kept for it.
    pub fn tick(&mut self, events: &[Event]) -> Result<()> {
        while self.take_reply(false)? {}
        self.take_answer(false);
        self.events.extend(events);
        self.is_tick_due = true;
        self.go_on()
    }

    /// Waits until the store has done all that it was asked, and ends a tick that waited for it.
    pub fn settle(&mut self) -> Result<()> {
        self.go_on()?;
        while self.take_reply(true)? {
            self.go_on()?;
        }
        Ok(())
    }

    /// Each event's command is performed before the next event, which may be meant for the screen
    /// that it opens.
    fn go_on(&mut self) -> Result<()> {
        self.perform_commands()?;
        while !self.left && !self.pending.iter().any(|pending| pending.holds_events) {
            if let Some(event) = self.events.pop_front() {
                self.shell.handle(event);
            } else if std::mem::take(&mut self.is_tick_due) {
                self.shell.tick();
            } else {
                self.thinker.follow(self.shell.play_mut().map(|(play, _)| play));
                break;
            }
            self.perform_commands()?;
        }
        Ok(())
    }

    fn take_answer(&mut self, wait: bool) -> bool {
        let answered = self.thinker.answer(wait).zip(self.shell.play_mut());
        answered.map(|(answer, (play, _))| play.take_answer(answer)).is_some()
    }

    /// Waits for the worker's answers. Returns whether a script now owes one of them a tick.
    pub fn await_answer(&mut self) -> bool {
        while self.take_answer(true) {
            let game = self.shell.play().and_then(|play| self.catalog().game(play.mode().game));
            if game.is_some_and(|game| game.answers_take_a_tick) {
                return true;
            }
            self.thinker.follow(self.shell.play_mut().map(|(play, _)| play));
        }
        false
    }

    /// Saves the round if that is due, and the store is not behind.
    pub fn autosave(&mut self) {
        let is_due = self.shell.play().is_some_and(|play| self.saver.is_autosave_due(play));
        if is_due && self.pending.is_empty() {
            self.save();
        }
    }

    /// Keeps the unfinished round. Fails if the file of `--record` could not be written.
    pub fn close(mut self) -> Result<()> {
        self.settle()?;
        self.leave_round();
        self.ask_store(Store::close, |_, recorded| recorded);
        self.settle()
    }

    /// Gives the store work, whose result is of no interest.
    pub fn tell_store(&mut self, work: impl FnOnce(&mut Store) + Send + 'static) {
        self.queue(work, |_, ()| Ok(()), false);
    }

    /// Gives the store work, and holds the events back until its result has been dealt with.
    pub fn ask_store<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Store) -> T + Send + 'static,
        then: impl FnOnce(&mut Arcade, T) -> Result<()> + 'static,
    ) {
        self.queue(work, then, true);
    }

    pub(super) fn queue<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Store) -> T + Send + 'static,
        then: impl FnOnce(&mut Arcade, T) -> Result<()> + 'static,
        holds_events: bool,
    ) {
        self.store.push(job(work));
        let then = Box::new(|arcade: &mut Arcade, returned| then(arcade, result_of(returned)));
        self.pending.push_back(Pending { then, holds_events });
    }

    /// Returns whether there was a reply.
    fn take_reply(&mut self, wait: bool) -> Result<bool> {
        let reply = if self.pending.is_empty() { None } else { self.store.take(wait) };
        let Some((returned, notices)) = reply else { return Ok(false) };
        let pending = self.pending.pop_front().context("a reply without a job")?;
        (pending.then)(self, returned)?;
        notices.into_iter().for_each(|notice| self.shell.notify(notice));
        Ok(true)
    }

    fn perform_commands(&mut self) -> Result<()> {
        let commands = std::mem::take(&mut self.shell.effects.commands);
        commands.into_iter().try_for_each(|command| self.perform(command))
    }

    fn perform(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Open(mode) => self.open(mode, Default::default()),
            Command::GoTo(mode, setup) => self.go_to(mode, setup),
            Command::Resume => self.resume(),
            Command::NewRound(again) => self.new_round(again)?,
            Command::Finished => self.finish_round(),
            Command::Paused => self.save(),
            Command::Remember(fields) => self.remember(fields),
            Command::Export { extension, bytes } => {
                self.tell_store(move |store| store.export(extension, &bytes));
            }
            Command::Copy(text) => self.errands.push(Errand::Copy(text)),
            Command::Browse(folder) => self.browse(folder),
            Command::OpenFile(source) => self.open_chosen(source),
            Command::TypeLine(purpose, label, text) => {
                self.shell.ask_for_line(purpose, label, text)
            }
            Command::ShowScores { best_of_each, first } => self.show_scores(best_of_each, first),
            Command::Watch(name) => self.watch(name),
            Command::WatchRound => self.watch_round()?,
            Command::ShowSettings => self.show_settings(),
            Command::SaveSetting(change) => {
                let player = self.player();
                self.tell_store(move |store| store.save_setting(&player, &change));
            }
            Command::ShowPlayers => self.show_players(),
            Command::ChoosePlayer(name) => self.choose_player(name),
            Command::RenamePlayer { from, to } => self.rename_player(from, to),
            Command::ShowClass => self.show_class(),
            Command::Leave => self.leave()?,
        }
        Ok(())
    }
}
