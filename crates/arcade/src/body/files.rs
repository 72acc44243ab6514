//! Choosing a file, and playing it.

use anyhow::{Context, Result};
use fangkuai_kit::{AcceptedFiles, Flag, Flags, GivenFile};

use super::rounds::prepare;
use super::ticks::{Arcade, HostRequest};
use crate::shell::{FileSource, Play};
use crate::store::Request;

impl Arcade {
    /// The flag as which the nearest round takes a file.
    pub(super) fn file_flag(&self) -> Option<(&'static Flag, &'static AcceptedFiles)> {
        let flag = self.shell.nearest_play().and_then(Play::file_flag)?;
        Some((flag, flag.accepted_files()?))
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

    /// Gives a file to the nearest round's mode. That round is kept, and its title shown anew.
    pub(super) fn play_file(&mut self, file: GivenFile) -> Result<()> {
        let (flag, _) = self.file_flag().context("no game is open")?;
        let mut plan = self.shell.nearest_play().context("no game is open")?.plan.copy()?;
        self.take_flags(&mut plan, &Flags::default().with_file(flag, file.clone()))?;
        // A file that cannot be played is refused before the round in view is left.
        plan.open(0)?;
        while self.shell.play().is_none() && self.shell.leave() {}
        self.leave_round();
        let seed = self.next_seed()?;
        let (play, settings) = self.shell.play_mut().context("no game is open")?;
        play.plan = plan;
        play.file = Some((flag, file));
        prepare(&mut play.plan, &settings.prefs, &self.progress)?;
        play.open_anew(seed, settings)
    }
}
