//! Opening, saving, ending and leaving rounds.

use anyhow::Result;
use fangkuai_kit::{Action, Flags, Keeps, Mode, Sound};
use serde_json::{Map, Value};

use super::ticks::Arcade;
use crate::round::{Phase, Plan};
use crate::saver::RoundSaver;
use crate::shell::{Again, Notice, Play, Scene};
use crate::store::{Opened, Opening, Request, RoundUpdate, Save, Unfinished};

impl Arcade {
    /// Opens a mode's title or, if nothing says what to play, its last round if that is unfinished.
    pub(super) fn open(&mut self, mode: &'static Mode, flags: Flags, is_from_menu: bool) {
        let resumes = self.seed.is_none() && !flags.given().any(|flag| flag.names_round);
        self.open_or_resume(mode, flags, resumes, is_from_menu);
    }

    pub(super) fn open_or_resume(
        &mut self,
        mode: &'static Mode,
        flags: Flags,
        resumes: bool,
        is_from_menu: bool,
    ) {
        let mode = if resumes { self.mode_with_flags(mode, &flags) } else { mode };
        let opening = Opening::Title { flags, resumes, is_from_menu };
        self.request(Request::Open { mode, opening });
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
            Opening::Title { flags, is_from_menu, .. } => {
                if is_from_menu && opened.is_new {
                    opened.choices = self.choose_for_newcomer(mode)?;
                }
                self.show_title(mode, &flags, opened)
            }
            Opening::ForNewPlayer => {
                let Some((play, settings)) = self.shell.play_mut() else { return Ok(()) };
                play.offers_earlier_round = opened.has_saves;
                play.follow(settings);
                self.renew_title()
            }
            Opening::Round(setup) => {
                let play = self.new_play(Plan::new(self.catalog(), mode, Some(setup))?)?;
                self.enter_play(play.started(), RoundSaver::default());
                Ok(())
            }
        }
    }

    /// Makes the round behind the title in view anew, from the day, the settings and the progress.
    pub(super) fn renew_title(&mut self) -> Result<()> {
        let Some((play, settings)) = self.shell.play_mut() else { return Ok(()) };
        if play.phase() == Phase::Title {
            play.plan.prepare(&settings.prefs, &self.progress, (self.today)())?;
            play.restart(play.round().start().seed, Again::FromTitle, settings)?;
        }
        Ok(())
    }

    /// A title that has been open overnight would otherwise start yesterday's round.
    pub(super) fn follow_day(&mut self) -> Result<()> {
        let title = self.shell.play().filter(|play| play.phase() == Phase::Title);
        let day = title.and_then(|play| play.plan.day());
        if day.is_some_and(|day| day != (self.today)()) {
            self.renew_title()?;
        }
        Ok(())
    }

    /// The choices with which a game lets a newcomer begin. They are remembered as the player's.
    fn choose_for_newcomer(&mut self, mode: &'static Mode) -> Result<Map<String, Value>> {
        let newcomer = self.catalog().game(mode.game).and_then(|game| game.newcomer.as_ref());
        let Some(newcomer) = newcomer.filter(|newcomer| newcomer.mode.name == mode.name) else {
            return Ok(Map::new());
        };
        let fields: Map<String, Value> = serde_json::from_str(newcomer.choices)?;
        if !fields.is_empty() {
            self.request(Request::Remember { mode, fields: fields.clone() });
        }
        Ok(fields)
    }

    fn show_title(&mut self, mode: &'static Mode, flags: &Flags, opened: Opened) -> Result<()> {
        let save = opened.save;
        // Starting again repeats a resumed round's setup, as far as no flag asks for another.
        let mut plan = match &save {
            Some(save) if save.round.mode().rules == mode.rules => {
                Plan::of_round(self.catalog(), save.round.start())?
            }
            _ => Plan::remembered(self.catalog(), mode, opened.choices)?,
        };
        self.take_flags(&mut plan, flags)?;
        let (mut play, saver) = match save {
            Some(Save { file, round, end }) => {
                let saver = RoundSaver::resuming(file, round.ticks());
                let mut play = Play::new(plan, round, &self.shell.settings).resumed(Phase::Paused);
                play.seat_people_of(&end);
                (play, saver)
            }
            None => (self.new_play(plan)?, RoundSaver::default()),
        };
        play.offers_earlier_round = opened.has_saves;
        if let Some((flag, _)) = play.plan.mode().file_flag() {
            play.file = flags.file(flag).map(|file| (flag, file.clone()));
        }
        self.enter_play(play, saver);
        self.look_for_document();
        Ok(())
    }

    /// A file that has been opened as a document before opens that document again.
    pub(super) fn look_for_document(&mut self) {
        let Some(play) = self.shell.play().filter(|_| self.seed.is_none()) else { return };
        if play.mode().keeps == Keeps::Documents
            && play.file.is_some()
            && play.phase() == Phase::Title
        {
            let setup = Value::clone(&play.round().start().setup);
            self.ask_for_unfinished(Unfinished::WithSetup(setup));
        }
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
        plan.prepare(&self.shell.settings.prefs, &self.progress, (self.today)())?;
        let round = plan.open(self.next_seed()?)?;
        let mut play = Play::new(plan, round, &self.shell.settings);
        play.guests.clone_from(&self.guests);
        Ok(play)
    }

    /// A round in view is kept, and gives up its place.
    fn enter_play(&mut self, play: Play, saver: RoundSaver) {
        let scene = Scene::Play(Box::new(play));
        self.leave_round();
        if self.shell.play().is_some() || self.is_starting() {
            self.shell.replace(scene);
        } else {
            self.shell.enter(scene);
        }
        self.saver = saver;
    }

    pub(super) fn go_to(&mut self, mode: &'static Mode, setup: Value) {
        // A round that leads on within its own mode, as to the next level, makes a choice.
        if let Some(before) = self.shell.play().map(|play| play.round().start())
            && before.mode.id() == mode.id()
            && let Ok(plan) = Plan::new(self.catalog(), mode, Some(setup.clone()))
        {
            let fields = plan.changes_since(before);
            if !fields.is_empty() {
                self.request(Request::Remember { mode, fields });
            }
        }
        self.request(Request::Open { mode, opening: Opening::Round(setup) });
    }

    pub(super) fn refuse(&mut self, error: &anyhow::Error) {
        self.shell.notify(Notice::Refused(format!("{error:#}")));
    }

    pub(super) fn ask_for_unfinished(&mut self, wanted: Unfinished) {
        if let Some(play) = self.shell.nearest_play() {
            self.request(Request::Unfinished { mode: play.plan.mode(), wanted });
        }
    }

    pub(super) fn take_back(&mut self) {
        let update = self.update();
        if let Some(play) = self.shell.play() {
            self.request(Request::TakeBack { mode: play.plan.mode(), update });
        }
    }

    /// Puts an unfinished round in the place of the nearest one, which the store has dealt with.
    pub(super) fn take_up(&mut self, save: Save) -> Result<()> {
        while self.shell.play().is_none() && self.shell.leave() {}
        self.forget_round();
        let catalog = self.catalog();
        let Some((play, settings)) = self.shell.play_mut() else { return Ok(()) };
        let start = save.round.start();
        // Starting again repeats the round's setup, unless that is the title's already.
        if start.mode.rules == play.plan.mode().rules && start.setup != play.round().start().setup {
            play.plan = Plan::of_round(catalog, start)?;
            play.file = None;
        }
        self.saver = RoundSaver::resuming(save.file, save.round.ticks());
        play.seat_people_of(&save.end);
        play.take_up(save.round, settings);
        Ok(())
    }

    /// What the store does not know of the nearest round, if that has begun.
    fn update(&mut self) -> Option<RoundUpdate> {
        let play = self.shell.nearest_play().filter(|play| play.round().ticks() > 0)?;
        let update = self.saver.update(play, &self.shell.settings.player);
        let mode = play.mode();
        if update.start.is_some() {
            let before = self.shell.settings.last_modes.insert(mode.game.into(), mode.name.into());
            if before.as_deref() != Some(mode.name) {
                self.request(Request::NoteMode(mode));
            }
        }
        Some(update)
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
        let catalog = self.catalog();
        let update = self.update();
        let Some((play, _)) = self.shell.play_mut() else { return Ok(()) };
        let is_unfinished = update.is_some() && !play.round().is_over();
        let edited = play.edited_setup();
        let is_document = play.mode().keeps == Keeps::Documents && edited.is_none();
        let is_set_aside = is_unfinished && (again == Again::FromTitle || is_document);
        play.offers_earlier_round |= is_set_aside;
        play.can_take_back = is_unfinished && !is_set_aside;
        if let Some(setup) = edited {
            play.plan = Plan::new(catalog, play.plan.mode(), Some(setup))?;
        }
        match update {
            Some(update) if is_set_aside => self.request(Request::SetAside(update)),
            Some(update) => self.request(Request::Abandon(update)),
            None => {}
        }
        self.forget_round();
        self.shell.forget_news();
        let seed = self.next_seed()?;
        let Some((play, settings)) = self.shell.play_mut() else { return Ok(()) };
        let before = play.round().start().clone();
        play.plan.prepare(&settings.prefs, &self.progress, (self.today)())?;
        let mut advanced = Map::new();
        if again == Again::Next {
            let unchanged = play.plan.changes_since(&before);
            play.plan.advance();
            advanced = play.plan.changes_since(&before);
            advanced.retain(|name, value| unchanged.get(name) != Some(value));
        }
        play.restart(seed, again, settings)?;
        if !advanced.is_empty() {
            self.request(Request::Remember { mode: before.mode, fields: advanced });
        }
        Ok(())
    }

    pub(super) fn finish_round(&mut self) {
        let Some(update) = self.update() else { return };
        let Some(play) = self.shell.play() else { return };
        let mode = play.mode();
        // The next round may begin before the store has replied, and needs this one's progress.
        let stored = self.progress.get(&mode.id()).unwrap_or(&Value::Null);
        if let Ok(Some(progress)) = play.round().game().progress(stored) {
            self.progress.insert(mode.id(), progress);
        }
        self.request(Request::Finish { update, mode, number: self.round_number });
        self.note_work();
    }

    /// Takes in what the store says of a finished round, and shows its place if it is still in view.
    pub(super) fn announce(
        &mut self,
        mode: &Mode,
        number: u64,
        place: Option<usize>,
        progress: Value,
    ) {
        self.progress.insert(mode.id(), progress);
        let Some(round) = self.shell.play().map(Play::round) else { return };
        // A round that was left alone may have points too, but deserves no fanfare.
        let is_input =
            |(_, action): &(u32, Action)| !matches!(action, Action::Decision(_) | Action::Resumed);
        let is_earned = round.game().status().score > 0 && round.actions().iter().any(is_input);
        if let Some(place) = place.filter(|_| is_earned && number == self.round_number) {
            if place == 1 {
                self.shell.effects.sounds.push(Sound::Record);
            }
            self.shell.notify(Notice::Place(place));
        }
    }
}
