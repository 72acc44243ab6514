//! Being in a room: the client, and which of the lobby and the match is in view.

use anyhow::{Result, ensure};
use fangkuai_kit::{Event, Flags, Key, LINE, Lang, Mode, Pen, Screen, Setup, Sound, phrases};
use fangkuai_online::{Client, Connection, Link, Refusal, RoomMode, RoomModes};
use serde_json::{Value, json};

use super::arena::{self, Arena, CUT_OFF, Exit};
use super::door::PLAY_ONLINE;
use super::invitation::Invitation;
use super::lobby::{Lobby, Terms};
use super::terms::greeting;
use crate::shell::command::Command;
use crate::shell::footer::{Hint, LEAVE};
use crate::shell::page::Page;
use crate::shell::play::Play;
use crate::shell::settings::Settings;
use crate::store::RoundUpdate;

/// The lobby's picture is drawn anew after so many ticks.
const LOBBY_FRAME: u32 = 4;

phrases! {
    width 288, size 1, lines 1 {
        CONNECTING = "Connecting...", "正在连接…";
        HOST_ALONE = "Only the host can open a file.", "只有房主能打开文件。";
    }
}

pub struct RoomScreen {
    client: Client,
    lobby: Lobby,
    /// The match in play, or the last one.
    arena: Option<Arena>,
    shows_arena: bool,
    ticks: u32,
}

impl RoomScreen {
    /// The room plays this mode and setup, if it is opened now.
    pub fn new(
        modes: RoomModes,
        link: Link,
        (mode, setup): (&'static RoomMode, Box<dyn Setup>),
        secret: String,
        settings: &Settings,
    ) -> Result<RoomScreen> {
        let hello =
            greeting(modes, (mode, setup.as_ref()), &settings.prefs, settings.player(), secret)?;
        Ok(RoomScreen {
            client: Client::new(modes, link, hello),
            lobby: Lobby::new(modes, settings.catalog, Terms { mode, setup }),
            arena: None,
            shows_arena: false,
            ticks: 0,
        })
    }

    pub fn link(&self) -> &Link {
        self.client.link()
    }

    pub fn has_entered(&self) -> bool {
        self.client.lobby().is_some()
    }

    pub fn refusal(&self) -> Option<Refusal> {
        self.client.refusal()
    }

    fn arena(&self) -> Option<&Arena> {
        self.arena.as_ref().filter(|_| self.shows_arena && self.refusal().is_none())
    }

    /// The match in view.
    pub fn play(&self) -> Option<&Play> {
        self.arena().map(|arena| &arena.play)
    }

    /// The same, if keys go to its game.
    pub fn running_play(&self) -> Option<&Play> {
        self.arena().filter(|arena| arena.is_running()).map(|arena| &arena.play)
    }

    pub fn running_play_mut(&mut self) -> Option<&mut Play> {
        self.running_play()?;
        self.arena.as_mut().map(|arena| &mut arena.play)
    }

    /// Whether the picture may have changed in this tick.
    pub fn is_moving(&self) -> bool {
        self.shows_arena || self.ticks.is_multiple_of(LOBBY_FRAME)
    }

    /// The mode that the room plays.
    pub fn mode(&self) -> &'static Mode {
        self.lobby.mode().mode
    }

    /// Returns the setup's warnings.
    pub fn take_flags(&mut self, flags: &Flags, lang: Lang) -> Result<Vec<String>> {
        ensure!(self.client.is_host(), HOST_ALONE.get(lang));
        self.lobby.take_flags(flags, &mut self.client, lang)
    }

    /// One tick. Returns a match that this player has just finished.
    pub fn exchange(
        &mut self,
        connection: &mut dyn Connection,
        settings: &Settings,
        sounds: &mut Vec<Sound>,
    ) -> Result<Option<RoundUpdate>> {
        self.ticks += 1;
        let actions = self.arena.as_mut().map(Arena::take_actions).unwrap_or_default();
        self.client.tick(connection, &actions, sounds);
        let id = self.client.prediction().map(|prediction| (prediction.number, prediction.seed));
        if id != self.arena.as_ref().map(|arena| arena.id) {
            let arena = self.client.prediction().map(|prediction| Arena::new(prediction, settings));
            self.arena = arena.transpose()?;
            self.shows_arena = self.arena.is_some();
            self.lobby.begin_anew();
        }
        let was_playing = self.lobby.mode();
        self.lobby.follow(&self.client);
        // Whoever still looks at the last match is to see that the next is of another game.
        if !std::ptr::eq(was_playing, self.lobby.mode()) && self.running_play().is_none() {
            self.shows_arena = false;
        }
        Ok(self
            .arena
            .as_mut()
            .and_then(|arena| arena.follow(&self.client, &settings.player, sounds)))
    }

    pub fn leave(&mut self, connection: &mut dyn Connection) {
        self.client.leave(connection);
    }

    /// The script's `state` line.
    pub fn state(&self) -> Value {
        let room_mode = self.lobby.mode();
        let members = self.client.lobby().map_or(&[][..], |lobby| &lobby.members);
        let (mut state, players, seat) = match self.arena().zip(self.client.prediction()) {
            Some((arena, prediction)) => {
                let seats = prediction.lineup.seats.iter();
                let names =
                    seats.map(|sitter| if sitter.computer { "Computer" } else { &sitter.name });
                (
                    arena.state(prediction),
                    Vec::from_iter(names),
                    prediction.lineup.viewer.map(usize::from),
                )
            }
            None => {
                let (game, mode) = (room_mode.mode.game, room_mode.mode.name);
                let state = json!({
                    "game": game, "mode": mode, "phase": "title", "tick": 0, "score": 0, "level": 0,
                });
                let seated = members.iter().filter(|member| !member.watching && !member.away);
                let seated = Vec::from_iter(seated.take(*room_mode.seats.end()));
                let seat = seated.iter().position(|&member| Some(member) == self.client.me());
                (state, seated.iter().map(|member| member.name.as_str()).collect(), seat)
            }
        };
        state["room"] = json!({
            "players": players,
            "seat": seat,
            "link": Invitation::link_of(&self.client).to_string(),
            "members": members,
            "connected": self.client.is_connected(),
            "refused": self.refusal(),
        });
        state
    }
}

impl Page for RoomScreen {
    fn name(&self) -> &'static str {
        "room"
    }

    fn choice(&self) -> (usize, usize) {
        (0, self.lobby.chosen_row())
    }

    fn handle(&mut self, event: Event, settings: &mut Settings) -> Option<Command> {
        if self.refusal().is_some() {
            let is_done = matches!(event, Event::Down(Key::Enter | Key::Esc) | Event::Click(..));
            return is_done.then_some(Command::Leave);
        }
        let Some(arena) = self.arena.as_mut().filter(|_| self.shows_arena) else {
            return self.lobby.handle(event, &mut self.client, settings.overrides.frame);
        };
        match arena.handle(event, &mut self.client, settings)? {
            Exit::Lobby => self.shows_arena = false,
            Exit::Room => return Some(Command::Leave),
        }
        None
    }

    fn takes_raw_keys(&self) -> bool {
        self.running_play().is_some()
    }

    fn draw(&self, screen: &mut Screen, _: &Settings) {
        if let Some(arena) = self.arena() {
            arena.draw(screen, &self.client);
        } else if self.refusal().is_some() || !self.has_entered() {
            let area = screen.stage().centred(306, 44 + 5 * LINE);
            let mut room = screen.card(area, PLAY_ONLINE);
            screen.name(room.take_top(LINE), Pen::YELLOW.centred(), &self.link().to_string());
            let words = self.refusal().map_or(CONNECTING, Refusal::phrase);
            screen.paragraph(room, Pen::WHITE.centred(), words);
        } else {
            self.lobby.draw(screen, &self.client);
            if !self.client.is_connected() {
                arena::draw_banner(screen, CUT_OFF.get(screen.lang));
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        match self.arena() {
            Some(arena) => arena.hints(),
            None if self.refusal().is_some() || !self.has_entered() => {
                vec![Hint::new(Key::Esc, LEAVE)]
            }
            None => self.lobby.hints(),
        }
    }
}
