//! Changing who plays, and who sits in the other seats.

use super::ticks::Arcade;
use crate::player::{Player, PlayerChange};
use crate::shell::{PickFor, Settings};
use crate::store::{Opening, Request};

/// The pages that ask one thing about a player, and close once it is answered.
const QUESTIONS: [&str; 4] = ["name-taken", "merge", "move", "rounds"];

impl Arcade {
    pub(super) fn show_players(&mut self, purpose: PickFor) {
        self.listing_players_for = purpose.clone();
        self.request(Request::ListPlayers(purpose));
    }

    /// A new name for another seat is only added. Any other is then the one who plays.
    pub(super) fn new_player(&mut self, name: String) {
        if self.shell.shows("seat") {
            let (change, lang) = (PlayerChange::Add(vec![name]), self.shell.settings.lang());
            self.request(Request::ChangePlayers { change, lang });
        } else {
            self.request(Request::NewPlayer(name));
        }
    }

    /// Takes over a player's settings. What was given for this run goes on holding.
    pub(super) fn become_player(&mut self, mut settings: Settings) {
        settings.overrides = std::mem::take(&mut self.shell.settings.overrides);
        settings.overrides.player = Some(settings.player.name.clone());
        self.guests
            .retain(|guest| guest.as_ref().is_none_or(|guest| guest.id != settings.player.id));
        self.shell.settings = settings;
        self.progress.clear();
    }

    fn close_pages(&mut self, names: &[&str]) {
        while names.iter().any(|name| self.shell.shows(name)) && self.shell.leave() {}
    }

    pub(super) fn player_chosen(&mut self, settings: Settings) {
        self.become_player(settings);
        self.close_pages(&QUESTIONS);
        self.close_pages(&["players", "who", "imported"]);
        if let Some(launch) = self.after_asking.take() {
            if let Err(error) = self.launch(launch) {
                self.refuse(&error);
            }
        } else if let Some(play) = self.shell.nearest_play() {
            self.request(Request::Open { mode: play.plan.mode(), opening: Opening::ForNewPlayer });
        }
    }

    /// Shows the list of players anew.
    pub(super) fn players_changed(&mut self, settings: Settings) {
        self.become_player(settings);
        self.close_pages(&QUESTIONS);
        if self.shell.shows("players") {
            self.show_players(PickFor::Managing);
        } else if self.shell.shows("who") {
            self.show_players(PickFor::Playing);
        } else if self.shell.shows("seat") {
            self.show_players(self.listing_players_for.clone());
        }
    }

    /// Seats someone, and asks for the next seat if the round has one.
    pub(super) fn seat(&mut self, seat: usize, player: Option<Player>) {
        self.guests.resize(seat - 1, None);
        self.guests.push(player);
        self.close_pages(&["seat"]);
        let Some((play, _)) = self.shell.play_mut() else { return };
        play.guests.clone_from(&self.guests);
        if seat + 1 < play.round().people() {
            self.show_players(PickFor::Seat(seat + 1));
        }
    }
}
