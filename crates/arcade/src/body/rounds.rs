//! Opening, saving, ending and leaving rounds.

use std::collections::BTreeMap;

use anyhow::Result;
use fangkuai_kit::{Flags, Mode, Prefs, Setup, Sound};
use serde_json::{Map, Value};

use super::ticks::Arcade;
use crate::launch::remembered_setup;
use crate::round::{Phase, Round};
use crate::saver::RoundSaver;
use crate::shell::{Again, Notice, Play, Scene};
use crate::store::{Opened, RoundUpdate, Save};

impl Arcade {
    /// Opens a mode's title or, if nothing says what to play, its last round if that is unfinished.
    pub(super) fn open(&mut self, mode: &'static Mode, flags: Flags) {
        let resumes = self.seed.is_none() && !flags.given().any(|flag| flag.names_round);
        self.open_or_resume(mode, flags, resumes);
    }

    pub(super) fn open_or_resume(&mut self, mode: &'static Mode, flags: Flags, resumes: bool) {
        // Flags can move a setup to another mode, whose save is then the one to resume.
        let moved = || {
            let mut setup = (mode.setup)(None).ok()?;
            setup.take_flags(&flags).ok().and(setup.mode())
        };
        let mode = resumes.then(moved).flatten().unwrap_or(mode);
        let player = self.player();
        self.ask_store(
            move |store| store.open(mode, &player, resumes),
            move |arcade, opened| match arcade.show_opened(mode, &flags, opened) {
                Err(error) if arcade.shell.is_showing() => {
                    arcade.refuse(&error);
                    Ok(())
                }
                shown => shown,
            },
        );
    }

    fn show_opened(&mut self, mode: &'static Mode, flags: &Flags, opened: Opened) -> Result<()> {
        self.progress.extend(opened.progress);
        let (save, earlier) = match opened.save {
            Some(_) if opened.is_overtaken => (None, true),
            save => (save, false),
        };
        // Starting again repeats a resumed round's setup, as far as no flag asks for another.
        let start = save.as_ref().map(|save| save.round.start());
        let resumed = start.filter(|start| start.mode.rules == mode.rules).map(|s| s.load_setup());
        let mut setup = resumed.unwrap_or_else(|| remembered_setup(mode, opened.choices))?;
        self.take_flags(setup.as_mut(), flags)?;
        let (mut play, saver) = match save {
            Some(Save { name, round }) => {
                let saver = RoundSaver::resuming(name, round.ticks());
                (Play::new(mode, setup, round, &self.shell.settings).resumed(Phase::Paused), saver)
            }
            None => (self.new_play(mode, setup)?, RoundSaver::default()),
        };
        play.offers_earlier_round = earlier;
        play.file = play.file_flag().and_then(|flag| Some((flag, flags.file(flag)?.clone())));
        self.enter_play(play, saver);
        Ok(())
    }

    /// Gives a setup its flags, passes on its warnings, and notes the files as recently used.
    pub(super) fn take_flags(&mut self, setup: &mut dyn Setup, flags: &Flags) -> Result<()> {
        let warnings = setup.take_flags(flags)?;
        let named =
            flags.given().filter_map(|flag| Some((flag.accepted_files()?, flags.file(flag)?)));
        let used: Vec<_> = named.map(|(kind, file)| (kind.folder, file.name.clone())).collect();
        self.tell_store(move |store| {
            warnings.iter().for_each(|warning| store.warn(warning));
            used.iter().for_each(|(folder, path)| store.note_recent(folder, path));
        });
        Ok(())
    }

    fn new_play(&mut self, mode: &'static Mode, mut setup: Box<dyn Setup>) -> Result<Play> {
        prepare(mode, setup.as_mut(), &self.shell.settings.prefs, &self.progress)?;
        let round = Round::new(mode, setup.as_ref(), self.next_seed()?)?;
        Ok(Play::new(mode, setup, round, &self.shell.settings))
    }

    /// A round in view is kept, and gives up its place.
    fn enter_play(&mut self, play: Play, saver: RoundSaver) {
        let scene = Scene::Play(Box::new(play));
        self.leave_round();
        if self.shell.play().is_some() || !self.shell.is_showing() {
            self.shell.replace(scene);
        } else {
            self.shell.enter(scene);
        }
        self.saver = saver;
    }

    pub(super) fn go_to(&mut self, mode: &'static Mode, setup: Value) {
        let player = self.player();
        let show = move |arcade: &mut Arcade, opened: Opened| {
            arcade.progress.extend(opened.progress);
            match (mode.setup)(Some(setup)).and_then(|setup| arcade.new_play(mode, setup)) {
                Ok(play) => arcade.enter_play(play.started(), RoundSaver::default()),
                Err(error) => arcade.refuse(&error),
            }
            Ok(())
        };
        self.ask_store(move |store| store.open(mode, &player, false), show);
    }

    pub(super) fn refuse(&mut self, error: &anyhow::Error) {
        self.shell.notify(Notice::Refused(format!("{error:#}")));
    }

    pub(super) fn resume(&mut self) {
        let Some(mode) = self.shell.play().map(|play| play.opened) else { return };
        let player = self.player();
        let take_up = |arcade: &mut Arcade, save: Option<Save>| {
            if let Some((Save { name, round }, (play, settings))) =
                save.zip(arcade.shell.play_mut())
            {
                arcade.saver = RoundSaver::resuming(name, round.ticks());
                play.take_up(round, settings);
            }
            Ok(())
        };
        self.ask_store(move |store| store.last_save(mode, &player), take_up);
    }

    pub(super) fn remember(&mut self, fields: Map<String, Value>) {
        if let Some(mode) = self.shell.play().map(|play| play.opened) {
            let player = self.player();
            self.tell_store(move |store| store.remember(mode, &player, fields));
        }
    }

    /// What the store does not know of the nearest round, if that has begun.
    fn update(&mut self) -> Option<RoundUpdate> {
        let play = self.shell.nearest_play().filter(|play| play.round().ticks() > 0)?;
        Some(self.saver.update(play, self.shell.settings.player()))
    }

    /// Saves the round in play.
    pub fn save(&mut self) {
        if let Some(update) = self.update() {
            self.tell_store(move |store| store.save(update));
        }
    }

    /// Keeps the nearest round for its mode to open on.
    pub(super) fn leave_round(&mut self) {
        let update = self.update().filter(|_| !self.left);
        self.tell_store(move |store| store.leave(update));
        self.forget_round();
    }

    fn forget_round(&mut self) {
        self.saver = RoundSaver::default();
        self.thinker.forget();
        self.round_number += 1;
    }

    /// Needs nothing of the store, so that a restart takes no longer than any other tick.
    pub(super) fn new_round(&mut self, again: Again) -> Result<()> {
        if let Some(update) = self.update() {
            self.tell_store(move |store| store.abandon(update));
        }
        self.forget_round();
        self.shell.forget_news();
        let seed = self.next_seed()?;
        let Some((play, settings)) = self.shell.play_mut() else { return Ok(()) };
        prepare(play.opened, play.setup.as_mut(), &settings.prefs, &self.progress)?;
        if again == Again::Next {
            play.setup.advance();
        }
        play.restart(seed, again, settings)
    }

    pub(super) fn finish_round(&mut self) {
        let Some((update, play)) = self.update().zip(self.shell.play()) else { return };
        let (game, id, number) =
            (play.round().game().snapshot(), play.mode().id(), self.round_number);
        // The next round may begin before the store has replied.
        if let Ok(Some(progress)) = game.progress(self.progress.get(&id).unwrap_or(&Value::Null)) {
            self.progress.insert(id.clone(), progress);
        }
        let has_points = game.status().score > 0;
        let announce =
            move |arcade: &mut Arcade, (place, progress): (Option<usize>, Option<Value>)| {
                arcade.progress.extend(progress.map(|progress| (id, progress)));
                let is_in_view = number == arcade.round_number && arcade.shell.play().is_some();
                if let Some(place) = place.filter(|_| has_points && is_in_view) {
                    arcade.shell.effects.sounds.extend((place == 1).then_some(Sound::Record));
                    arcade.shell.notify(Notice::Place(place));
                }
                Ok(())
            };
        self.queue(move |store| store.finish(update, game.as_ref()), announce, false);
    }
}

/// Progress that cannot be used counts as none.
pub(super) fn prepare(
    opened: &Mode,
    setup: &mut dyn Setup,
    prefs: &Prefs,
    progress: &BTreeMap<String, Value>,
) -> Result<()> {
    let stored = progress.get(&setup.mode().unwrap_or(opened).id()).unwrap_or(&Value::Null);
    setup.prepare(prefs, stored).or_else(|_| setup.prepare(prefs, &Value::Null))
}
