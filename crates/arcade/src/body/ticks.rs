//! One tick: the worker's answer, the events, and the store's replies.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result, bail};
use fangkuai_class::Card;
use fangkuai_kit::{Catalog, Event, GivenFile};
use serde_json::Value;

use crate::classroom::{Classroom, Lesson};
use crate::hosts::{ClassNetwork, Network, Worker};
use crate::launch::Launch;
use crate::player::Player;
use crate::queue::StoreQueue;
use crate::saver::RoundSaver;
use crate::shell::{Menu, Notice, Overrides, PickFor, Scene, Shell, Viewer};
use crate::store::{Reply, Request, Response};
use crate::thinker::Thinker;

pub struct Hosts {
    pub store: Box<dyn StoreQueue>,
    pub worker: Box<dyn Worker>,
    pub new_seed: fn() -> Result<u64>,
    /// The player's own day, counted from 1970.
    pub today: fn() -> u32,
    pub network: Option<Box<dyn Network>>,
    pub class_network: Option<Box<dyn ClassNetwork>>,
}

#[derive(Default)]
pub struct Options {
    /// Every round's, if it is given.
    pub seed: Option<u64>,
    pub overrides: Overrides,
    /// Whether to ask first who is playing, if there are several players and none is named.
    pub asks_who: bool,
    /// The card to sign in with. Without a code, that is asked for.
    pub card: Option<Card>,
    /// Whether whoever is signed in is signed out first.
    pub signs_out: bool,
}

/// What only the host can do. A host that cannot, drops it.
pub enum HostRequest {
    Copy(String),
    /// Show the host's own dialog for files with these extensions, and call `open_file`.
    PickFile(&'static [&'static str]),
}

pub struct Arcade {
    pub shell: Shell,
    pub host_requests: Vec<HostRequest>,
    pub(super) saver: RoundSaver,
    pub(super) thinker: Thinker,
    pub(super) network: Option<Box<dyn Network>>,
    pub(super) class: Option<Classroom>,
    pub(super) lesson: Lesson,
    /// Whether the program is ending, so that nothing more is to be opened.
    pub(super) is_closing: bool,
    /// The player's, by the ids of the modes that have been opened.
    pub(super) progress: BTreeMap<String, Value>,
    pub(super) today: fn() -> u32,
    pub(super) seed: Option<u64>,
    /// Rises with every round, so that news of an earlier one is not shown.
    pub(super) round_number: u64,
    pub(super) left: bool,
    /// What opens once it is known who is playing.
    pub(super) after_asking: Option<Launch>,
    /// Who sat in the seats after the first when several people last played.
    pub(super) guests: Vec<Option<Player>>,
    /// Why the players were last listed.
    pub(super) listing_players_for: PickFor,
    /// The file whose encoding is being chosen.
    pub(super) undecoded: Option<GivenFile>,
    new_seed: fn() -> Result<u64>,
    store: Box<dyn StoreQueue>,
    /// For each request that is open, whether the events wait for its reply.
    pending: VecDeque<bool>,
    events: VecDeque<Event>,
    is_tick_due: bool,
}

impl Arcade {
    /// Waits for what the first screen needs of the store.
    pub fn new(launch: Launch, options: Options, hosts: Hosts) -> Result<Arcade> {
        let Options { seed, overrides, asks_who, card, signs_out } = options;
        let asks_who = asks_who && overrides.player.is_none();
        let Hosts { mut store, worker, new_seed, today, network, class_network } = hosts;
        store.push(Request::LoadSettings(overrides));
        let Some(Response { reply: Ok(Reply::Settings { settings, has_others }), notices }) =
            store.take(true)
        else {
            bail!("the store does not answer");
        };
        let mut arcade = Arcade {
            shell: Shell::new(Scene::Nothing, *settings),
            host_requests: Vec::new(),
            saver: RoundSaver::default(),
            thinker: Thinker::new(worker),
            network,
            class: class_network.map(Classroom::new),
            lesson: Lesson::default(),
            is_closing: false,
            progress: BTreeMap::new(),
            today,
            seed,
            round_number: 0,
            left: false,
            after_asking: None,
            guests: Vec::new(),
            undecoded: None,
            listing_players_for: PickFor::Managing,
            new_seed,
            store,
            pending: VecDeque::new(),
            events: VecDeque::new(),
            is_tick_due: false,
        };
        arcade.notify_all(notices);
        match arcade.start_class(launch, (card, signs_out), asks_who)? {
            Some(launch @ (Launch::Menu | Launch::Game(..) | Launch::Room(_)))
                if asks_who && has_others && !arcade.is_signed_in() =>
            {
                arcade.after_asking = Some(launch);
                arcade.request(Request::ListPlayers(PickFor::Playing));
            }
            Some(launch) => arcade.launch(launch)?,
            None => {}
        }
        arcade.settle()?;
        arcade.await_class()?;
        Ok(arcade)
    }

    pub(super) fn menu(&self) -> Menu {
        Menu::new(&self.shell.settings)
    }

    pub(super) fn launch(&mut self, launch: Launch) -> Result<()> {
        match launch {
            Launch::Menu => self.show(Scene::page(self.menu())),
            Launch::Replay(playback) => self.show(Scene::Viewer(Box::new(Viewer::new(*playback)))),
            Launch::Game(mode, flags) => self.open(mode, flags, false),
            Launch::Reloaded(mode, flags) => self.open_or_resume(mode, flags, true, false),
            Launch::Room(entry) => self.enter_room(entry)?,
        }
        Ok(())
    }

    /// Whether the player has left the first screen.
    pub fn is_left(&self) -> bool {
        self.left
    }

    pub(super) fn catalog(&self) -> Catalog {
        self.shell.settings.catalog
    }

    pub(super) fn next_seed(&self) -> Result<u64> {
        self.seed.map_or_else(self.new_seed, Ok)
    }

    /// One tick, which never waits. While a screen is being loaded, the events are kept for it.
    pub fn tick(&mut self, events: &[Event]) -> Result<()> {
        while self.take_reply(false)? {}
        self.take_answer(false);
        self.events.extend(events);
        self.lesson.touched.take_if(|_| !events.is_empty());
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
        while !self.left && !self.pending.contains(&true) {
            if let Some(event) = self.events.pop_front() {
                self.follow_day()?;
                self.shell.handle(event);
            } else if std::mem::take(&mut self.is_tick_due) {
                self.shell.tick();
                self.tick_room()?;
                self.tick_class()?;
            } else {
                self.thinker.follow(self.shell.play_mut().map(|(play, _)| play));
                break;
            }
            self.perform_commands()?;
        }
        Ok(())
    }

    /// Gives the round in view the worker's answer. Returns whether there was one.
    fn take_answer(&mut self, wait: bool) -> bool {
        let Some(answer) = self.thinker.answer(wait) else { return false };
        let Some((play, _)) = self.shell.play_mut() else { return false };
        play.take_answer(answer);
        true
    }

    /// Waits for the worker's answer, if a question is open. If this returns true, the caller
    /// must play one more tick, since an answer's actions reach the game only in a tick.
    pub fn await_answer(&mut self) -> bool {
        self.take_answer(true)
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
        self.leave_room();
        self.close_class()?;
        self.wait_for(Request::Close)?;
        Ok(())
    }

    pub(super) fn request(&mut self, request: Request) {
        let is_for_server = matches!(
            request,
            Request::Finish { .. }
                | Request::Abandon(_)
                | Request::Leave(Some(_))
                | Request::SetAside(_)
                | Request::SaveSetting(_)
        );
        if let Some(class) = self.class.as_mut().filter(|class| class.is_signed_in()) {
            class.is_collect_due |= is_for_server;
        }
        self.pending.push_back(request.leads_to_a_screen());
        self.store.push(request);
    }

    /// Has the store do something for the host, after all earlier requests, and returns its reply.
    pub fn wait_for(&mut self, request: Request) -> Result<Reply> {
        self.settle()?;
        self.store.push(request);
        let response = self.store.take(true).context("the store does not answer")?;
        self.notify_all(response.notices);
        response.reply
    }

    fn notify_all(&mut self, notices: Vec<Notice>) {
        for notice in notices {
            self.shell.notify(notice);
        }
    }

    /// Returns whether there was a reply.
    fn take_reply(&mut self, wait: bool) -> Result<bool> {
        if self.pending.is_empty() {
            return Ok(false);
        }
        let Some(Response { reply, notices }) = self.store.take(wait) else {
            return Ok(false);
        };
        self.pending.pop_front();
        match reply.and_then(|reply| self.follow_reply(reply)) {
            Ok(()) => {}
            Err(error) if !self.is_starting() => {
                self.refuse(&error);
                if let Some(class) = &mut self.class {
                    class.go_on();
                }
            }
            // There is no screen to show it on yet.
            Err(error) => return Err(error),
        }
        self.notify_all(notices);
        Ok(true)
    }

    fn perform_commands(&mut self) -> Result<()> {
        for command in std::mem::take(&mut self.shell.effects.commands) {
            self.perform(command)?;
        }
        Ok(())
    }
}
