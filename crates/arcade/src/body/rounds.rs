//! Opening, saving, ending and leaving rounds.

use std::collections::BTreeMap;

use anyhow::Result;
use fangkuai_kit::{Flags, Mode, Prefs, Sound};
use serde_json::Value;

use super::ticks::Arcade;
use crate::round::{Phase, Plan};
use crate::saver::RoundSaver;
use crate::shell::{Again, Notice, Play, Scene};
use crate::store::{Opened, Opening, Request, RoundUpdate, Save};

impl Arcade {
    /// Opens a mode's title or, if nothing says what to play, its last round if that is unfinished.
    pub(super) fn open(&mut self, mode: &'static Mode, flags: Flags) {
        let resumes = self.seed.is_none() && !flags.given().any(|flag| flag.names_round);
        self.open_or_resume(mode, flags, resumes);
    }

    pub(super) fn open_or_resume(&mut self, mode: &'static Mode, flags: Flags, resumes: bool) {
        let mode = if resumes { self.mode_with_flags(mode, &flags) } else { mode };
        let opening = Opening::Title { flags, resumes };
        self.request(Request::Open { mode, player: self.player(), opening });
    }

    /// The mode to which these flags lead, whose save is the one to resume. Flags that are wrong
    /// are reported later, when the title takes them.
    fn mode_with_flags(&self, mode: &'static Mode, flags: &Flags) -> &'static Mode {
        let Ok(mut plan) = Plan::new(self.catalog(), mode, None) else { return mode };
        if plan.take_flags(flags).is_ok() { plan.mode() } else { mode }
    }

    pub(super) fn show_opened(
        &mut self,
        mode: &'static Mode,
        opening: Opening,
        mut opened: Opened,
    ) -> Result<()> {
        self.progress.extend(std::mem::take(&mut opened.progress));
        match opening {
            Opening::Title { flags, .. } => self.show_title(mode, &flags, opened),
            Opening::Round(setup) => {
                let play = self.new_play(Plan::new(self.catalog(), mode, Some(setup))?)?;
                self.enter_play(play.started(), RoundSaver::default());
                Ok(())
            }
        }
    }

    fn show_title(&mut self, mode: &'static Mode, flags: &Flags, opened: Opened) -> Result<()> {
        let save = if opened.is_overtaken { None } else { opened.save };
        // Starting again repeats a resumed round's setup, as far as no flag asks for another.
        let mut plan = match &save {
            Some(save) if save.round.mode().rules == mode.rules => {
                Plan::of_round(self.catalog(), save.round.start())?
            }
            _ => Plan::remembered(self.catalog(), mode, opened.choices)?,
        };
        self.take_flags(&mut plan, flags)?;
        let (mut play, saver) = match save {
            Some(Save { name, round }) => {
                let saver = RoundSaver::resuming(name, round.ticks());
                (Play::new(plan, round, &self.shell.settings).resumed(Phase::Paused), saver)
            }
            None => (self.new_play(plan)?, RoundSaver::default()),
        };
        play.offers_earlier_round = opened.is_overtaken;
        if let Some(flag) = play.file_flag() {
            play.file = flags.file(flag).map(|file| (flag, file.clone()));
        }
        self.enter_play(play, saver);
        Ok(())
    }

    /// Gives a plan its flags, passes on its warnings, and notes the files as recently used.
    pub(super) fn take_flags(&mut self, plan: &mut Plan, flags: &Flags) -> Result<()> {
        for warning in plan.take_flags(flags)? {
            self.request(Request::Warn(warning));
        }
        for flag in flags.given() {
            if let (Some(kind), Some(file)) = (flag.accepted_files(), flags.file(flag)) {
                self.request(Request::NoteRecent { folder: kind.folder, path: file.name.clone() });
            }
        }
        Ok(())
    }

    fn new_play(&mut self, mut plan: Plan) -> Result<Play> {
        prepare(&mut plan, &self.shell.settings.prefs, &self.progress)?;
        let round = plan.open(self.next_seed()?)?;
        Ok(Play::new(plan, round, &self.shell.settings))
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
        self.request(Request::Open { mode, player: self.player(), opening: Opening::Round(setup) });
    }

    pub(super) fn refuse(&mut self, error: &anyhow::Error) {
        self.shell.notify(Notice::Refused(format!("{error:#}")));
    }

    /// Asks for the unfinished round that the title offers.
    pub(super) fn resume(&mut self) {
        if let Some(play) = self.shell.play() {
            self.request(Request::LastSave { mode: play.plan.mode(), player: self.player() });
        }
    }

    pub(super) fn take_up(&mut self, save: Save) {
        if let Some((play, settings)) = self.shell.play_mut() {
            self.saver = RoundSaver::resuming(save.name, save.round.ticks());
            play.take_up(save.round, settings);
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
            self.request(Request::Save(update));
        }
    }

    /// Keeps the nearest round for its mode to open on.
    pub(super) fn leave_round(&mut self) {
        let update = self.update().filter(|_| !self.left);
        self.request(Request::Leave(update));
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
            self.request(Request::Abandon(update));
        }
        self.forget_round();
        self.shell.forget_news();
        let seed = self.next_seed()?;
        let Some((play, settings)) = self.shell.play_mut() else { return Ok(()) };
        prepare(&mut play.plan, &settings.prefs, &self.progress)?;
        if again == Again::Next {
            play.plan.advance();
        }
        play.restart(seed, again, settings)
    }

    pub(super) fn finish_round(&mut self) {
        let Some(update) = self.update() else { return };
        let Some(play) = self.shell.play() else { return };
        let mode = play.mode();
        let game = play.round().game().snapshot();
        // The next round may begin before the store has replied, and needs this one's progress.
        let stored = self.progress.get(&mode.id()).unwrap_or(&Value::Null);
        if let Ok(Some(progress)) = game.progress(stored) {
            self.progress.insert(mode.id(), progress);
        }
        self.request(Request::Finish { update, game, mode, number: self.round_number });
    }

    /// Takes in what the store says of a finished round, and shows its place if it is still in view.
    pub(super) fn announce(
        &mut self,
        mode: &Mode,
        number: u64,
        place: Option<usize>,
        progress: Option<Value>,
    ) {
        if let Some(progress) = progress {
            self.progress.insert(mode.id(), progress);
        }
        let Some(place) = place else { return };
        if number == self.round_number && self.shell.play().is_some() {
            if place == 1 {
                self.shell.effects.sounds.push(Sound::Record);
            }
            self.shell.notify(Notice::Place(place));
        }
    }
}

/// Gives a plan the settings, and its own mode's progress.
pub(super) fn prepare(
    plan: &mut Plan,
    prefs: &Prefs,
    progress: &BTreeMap<String, Value>,
) -> Result<()> {
    plan.prepare(prefs, progress.get(&plan.mode().id()).unwrap_or(&Value::Null))
}
