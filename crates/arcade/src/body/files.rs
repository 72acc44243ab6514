//! Choosing a file, and playing it.

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use fangkuai_kit::{AcceptedFiles, Flag, Flags, GivenFile, Mode, Undecodable};

use super::ticks::{Arcade, HostRequest};
use crate::round::Plan;
use crate::shell::file_pages::{self, ReviewPage};
use crate::shell::{FileSource, RoomScreen, Scene};
use crate::store::Request;

impl Arcade {
    /// The flag as which the nearest round takes a file.
    pub(super) fn file_flag(&self) -> Option<(&'static Flag, &'static AcceptedFiles)> {
        match self.shell.nearest_play() {
            Some(play) => play.plan.mode().file_flag(),
            None => self.shell.page::<RoomScreen>()?.mode().file_flag(),
        }
    }

    pub(super) fn browse(&mut self, folder: Option<String>) {
        let Some((_, kind)) = self.file_flag() else { return };
        self.request(Request::Browse { kind, folder });
    }

    pub(super) fn open_chosen(&mut self, source: FileSource) {
        let Some((_, kind)) = self.file_flag() else { return };
        if source == FileSource::Picker {
            self.host_requests.push(HostRequest::PickFile(kind.extensions));
        } else {
            self.request(Request::ReadChosen { source, limit: kind.limit });
        }
    }

    /// The flag as which this mode, or else the one in view, takes a file.
    fn file_flag_of(&self, mode: Option<&Mode>) -> Result<(&'static Flag, &'static AcceptedFiles)> {
        mode.map_or_else(|| self.file_flag(), Mode::file_flag).context("no game is open")
    }

    /// Plays a file in this mode or in the one in view, after any questions about it.
    pub(super) fn use_file(&mut self, mode: Option<&'static Mode>, file: GivenFile) {
        let Err(error) = self.review_or_play(mode, &file) else { return };
        match error.chain().find_map(|cause| cause.downcast_ref::<Undecodable>()) {
            Some(failure) => {
                let page = file_pages::encodings(mode, failure, self.shell.settings.lang());
                self.show(Scene::page(page));
                self.undecoded = Some(file);
            }
            None => self.refuse(&error),
        }
    }

    pub(super) fn use_encoding(
        &mut self,
        mode: Option<&'static Mode>,
        encoding: &'static Encoding,
    ) {
        if let Some(file) = self.undecoded.clone() {
            self.use_file(mode, GivenFile { encoding: Some(encoding), ..file });
        }
    }

    fn review_or_play(&mut self, mode: Option<&'static Mode>, file: &GivenFile) -> Result<()> {
        let (_, kind) = self.file_flag_of(mode)?;
        file.check_size(kind.limit)?;
        let review = kind.review.map(|open| open(file)).transpose()?;
        match review.filter(|review| !review.is_settled()) {
            Some(review) => self.show(Scene::page(ReviewPage { mode, review })),
            None => self.play_in(mode, file.clone())?,
        }
        Ok(())
    }

    pub(super) fn use_reviewed(&mut self, mode: Option<&'static Mode>, file: GivenFile) {
        if let Ok((_, kind)) = self.file_flag_of(mode) {
            self.request(Request::AddToLibrary { folder: kind.folder, file: file.clone() });
        }
        if let Err(error) = self.play_in(mode, file) {
            self.refuse(&error);
        }
    }

    pub(super) fn review_titles_file(&mut self) {
        let Some((flag, file)) = self.shell.play().and_then(|play| play.file.as_ref()) else {
            return;
        };
        let Some(open) = flag.accepted_files().and_then(|kind| kind.review) else { return };
        match open(file) {
            Ok(review) => self.show(Scene::page(ReviewPage { mode: None, review })),
            Err(error) => self.refuse(&error),
        }
    }

    fn play_in(&mut self, mode: Option<&'static Mode>, file: GivenFile) -> Result<()> {
        if self.shell.page::<RoomScreen>().is_some() {
            return self.offer_file(file);
        }
        let Some(mode) = mode else { return self.play_file(file) };
        let flags = Flags::default().with_file(self.file_flag_of(Some(mode))?.0, file);
        // A file that cannot be played is refused while the questions about it are still in view.
        Plan::new(self.catalog(), mode, None)?.take_flags(&flags)?;
        while ["review", "encoding", "file-kind"].iter().any(|name| self.shell.shows(name))
            && self.shell.leave()
        {}
        self.undecoded = None;
        self.open(mode, flags, false);
        Ok(())
    }

    /// Gives a file to the nearest round's mode. That round is kept, and its title shown anew.
    fn play_file(&mut self, file: GivenFile) -> Result<()> {
        let (flag, _) = self.file_flag().context("no game is open")?;
        let mut plan = self.shell.nearest_play().context("no game is open")?.plan.copy()?;
        self.take_flags(&mut plan, &Flags::default().with_file(flag, file.clone()))?;
        // A file that cannot be played is refused before the round in view is left.
        plan.open(0)?;
        while self.shell.play().is_none() && self.shell.leave() {}
        self.undecoded = None;
        let has_begun = self
            .shell
            .play()
            .is_some_and(|play| play.round().ticks() > 0 && !play.round().is_over());
        self.leave_round();
        let seed = self.next_seed()?;
        let (play, settings) = self.shell.play_mut().context("no game is open")?;
        play.plan = plan;
        play.file = Some((flag, file));
        play.plan.prepare(&settings.prefs, &self.progress, (self.today)())?;
        play.offers_earlier_round |= has_begun;
        play.open_anew(seed, settings)?;
        self.look_for_document();
        Ok(())
    }
}
