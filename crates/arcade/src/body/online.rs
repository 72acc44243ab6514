//! Entering and leaving rooms, and a room's part of a tick.

use anyhow::{Context, Result};
use fangkuai_kit::{Flags, GivenFile};
use fangkuai_online::Link;
use serde_json::Value;

use super::ticks::Arcade;
use crate::shell::{Door, RoomEntry, RoomScreen, Scene};
use crate::store::Request;

const NO_NETWORK: &str = "this program cannot play online";

impl Arcade {
    pub(super) fn show_door(&mut self) -> Result<()> {
        let network = self.network.as_ref().context(NO_NETWORK)?;
        self.show(Scene::page(Door::new(network.server(), network.reaches_any_server())));
        Ok(())
    }

    pub(super) fn enter_room(&mut self, entry: RoomEntry) -> Result<()> {
        let RoomEntry { link, mode, flags } = entry;
        let mut setup = (mode.mode.setup)(None)?;
        for warning in setup.take_flags(&flags)? {
            self.request(Request::Warn(warning));
        }
        setup.prepare(&self.shell.settings.prefs, &Value::Null)?;
        setup.open(0)?;
        let network = self.network.as_mut().context(NO_NETWORK)?;
        let secret = network.secret(&link.server, self.shell.settings.player())?;
        let modes = network.modes();
        let room = RoomScreen::new(modes, link, (mode, setup), secret, &self.shell.settings)?;
        self.show(Scene::page(room));
        Ok(())
    }

    /// A room from the menu opens with the first game, which its host can then change.
    fn enter_from_door(&mut self, link: Link) -> Result<()> {
        let modes = self.network.as_ref().context(NO_NETWORK)?.modes();
        self.enter_room(RoomEntry { link, mode: modes[0], flags: Flags::default() })
    }

    pub(super) fn tick_room(&mut self) -> Result<()> {
        if let Some(link) = self.shell.page_mut::<Door>().and_then(|(door, ..)| door.wish.take()) {
            self.enter_from_door(link)?;
        }
        let Some(network) = &mut self.network else { return Ok(()) };
        let Some((room, settings, effects)) = self.shell.page_mut::<RoomScreen>() else {
            return Ok(());
        };
        let had_entered = room.has_entered();
        let was_playing = room.running_play().is_some();
        let finished = room.exchange(network.as_mut(), settings, &mut effects.sounds)?;
        if room.has_entered() && !had_entered {
            network.remember(&room.link().server);
        }
        let has_begun = room.running_play().is_some() && !was_playing;
        if room.is_moving() {
            self.shell.mark_changed();
        }
        if has_begun {
            self.return_to_room();
        }
        if let Some(update) = finished
            && let Some(mode) = update.start.as_ref().map(|start| start.mode)
        {
            self.request(Request::Finish { update, mode, number: self.round_number });
        }
        Ok(())
    }

    fn return_to_room(&mut self) {
        while !self.shell.shows("room") && self.shell.leave() {}
    }

    /// Gives up the player's place, if a room is in view or behind the screen.
    pub(super) fn leave_room(&mut self) {
        if let Some(((room, ..), network)) =
            self.shell.page_mut::<RoomScreen>().zip(self.network.as_mut())
        {
            room.leave(network.as_mut());
        }
    }

    /// Has the room play the host's file.
    pub(super) fn offer_file(&mut self, file: GivenFile) -> Result<()> {
        let (room, settings, _) = self.shell.page_mut::<RoomScreen>().context("no room is open")?;
        let (flag, _) = room.mode().file_flag().context("this game takes no file")?;
        for warning in room.take_flags(&Flags::default().with_file(flag, file), settings.lang())? {
            self.request(Request::Warn(warning));
        }
        self.undecoded = None;
        self.return_to_room();
        Ok(())
    }
}
