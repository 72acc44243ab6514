//! What each of the screens' commands, and each of the store's replies, leads to.

use anyhow::Result;
use fangkuai_kit::Flags;

use super::ticks::{Arcade, HostRequest};
use crate::shell::{
    ClassScreen, Command, PickFor, Scene, ScoreScreen, players, round_lists, today,
};
use crate::store::{Reply, Request, Unfinished};

impl Arcade {
    pub(super) fn perform(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Open(mode) => self.open(mode, Flags::default(), true),
            Command::GoTo(mode, setup) => self.go_to(mode, setup),
            Command::Resume => self.ask_for_unfinished(Unfinished::Any),
            Command::ResumeFile(file) => self.ask_for_unfinished(Unfinished::File(file)),
            Command::Discard(file) => self.ask_for_unfinished(Unfinished::Discard(file)),
            Command::TakeBack => self.take_back(),
            Command::NewRound(again) => self.new_round(again)?,
            Command::Finished => self.finish_round(),
            Command::Paused => self.save(),
            Command::Remember(mode, fields) => self.request(Request::Remember { mode, fields }),
            Command::Export { extension, bytes } => {
                let about = match self.shell.play() {
                    Some(play) => format!("{} {}", self.shell.settings.player(), play.mode().id()),
                    None => "class".to_owned(),
                };
                self.request(Request::Export { about, extension, bytes });
            }
            Command::Copy(text) => self.host_requests.push(HostRequest::Copy(text)),
            Command::Browse(folder) => self.browse(folder),
            Command::OpenFile(source) => self.open_chosen(source),
            Command::UseFile(mode, file) => self.use_file(mode, file),
            Command::UseEncoding(mode, encoding) => self.use_encoding(mode, encoding),
            Command::UseReviewed(mode, file) => self.use_reviewed(mode, file),
            Command::ReviewFile => self.review_titles_file(),
            Command::TypeLine(purpose, label, text) => {
                self.shell.ask_for_line(purpose, label, text)
            }
            Command::ShowScores(wish) => self.request(Request::Scores(wish)),
            Command::Watch(name) => self.request(Request::Watch(name)),
            Command::WatchRound => self.watch_round()?,
            Command::ShowSettings => self.show_settings(),
            Command::SaveSetting(change) => self.request(Request::SaveSetting(change)),
            // A signed-in pupil plays as nobody else, and sees nobody else's work.
            Command::ShowClass
            | Command::ShowPlayers(PickFor::Managing | PickFor::Playing | PickFor::MovingLast)
                if self.is_signed_in() =>
            {
                self.go_home();
            }
            Command::ShowPlayers(purpose) => self.show_players(purpose),
            Command::ShowRounds(player) => self.request(Request::RoundsOf(player)),
            Command::ChoosePlayer(id) => self.request(Request::ChoosePlayer(id)),
            Command::NewPlayer(name) => self.new_player(name),
            Command::ChangePlayers(change) => {
                self.request(Request::ChangePlayers { change, lang: self.shell.settings.lang() });
            }
            Command::MoveLastRound(id) => self.request(Request::MoveLastRound(id)),
            Command::Seat(seat, player) => self.seat(seat, player),
            Command::ShowClass => self.request(Request::Report),
            Command::PlayOnline => self.show_door()?,
            Command::Class(command) => {
                if let Err(error) = self.perform_for_class(command) {
                    self.refuse(&error);
                }
            }
            Command::Leave => self.leave()?,
        }
        Ok(())
    }

    pub(super) fn follow_reply(&mut self, reply: Reply) -> Result<()> {
        let settings = &self.shell.settings;
        match reply {
            Reply::Opened { mode, opening, opened } => self.show_opened(mode, opening, *opened)?,
            Reply::Resume(save) => self.take_up(*save)?,
            Reply::Unfinished { mode, rounds } => {
                self.show(Scene::page(round_lists::unfinished(mode, rounds, settings.lang())));
            }
            Reply::Finished { mode, number, place, progress } => {
                self.announce(mode, number, place, progress);
            }
            Reply::Scores { tables, wish } => {
                self.show(Scene::page(ScoreScreen::new(tables, wish)))
            }
            Reply::Viewer(viewer) => self.show(Scene::Viewer(viewer)),
            Reply::Players { mut players, purpose } => {
                if let PickFor::Seat(seat) = purpose {
                    let seated = self.guests.iter().take(seat - 1).flatten();
                    players.retain(|player| seated.clone().all(|guest| guest.id != player.id));
                }
                let mut page = players::screen(players, &purpose, settings);
                if self.class.is_some() && matches!(purpose, PickFor::Managing | PickFor::Playing) {
                    page = page.offering(today::offer());
                }
                self.show(Scene::page(page));
            }
            Reply::Rounds { player, rounds } => {
                self.show(Scene::page(round_lists::played(&player, rounds, settings)));
            }
            Reply::Report(report) => self.show(Scene::page(ClassScreen::new(report))),
            Reply::PlayerChosen(settings) => self.player_chosen(*settings),
            Reply::NameTaken(player) => {
                self.show(Scene::page(players::name_taken(&player, settings.lang())));
            }
            Reply::PlayersChanged(settings) => self.players_changed(*settings),
            Reply::Chooser(chooser) => self.show(Scene::page(chooser)),
            Reply::File(file) => self.use_file(None, file),
            Reply::Class(reply) => self.follow_class_reply(reply),
            Reply::Done | Reply::Settings { .. } | Reply::Archive { .. } | Reply::Imported(_) => {}
        }
        Ok(())
    }
}
