//! Somebody's place in a room: connecting, coming back after a cut, the lobby and the match.

use fangkuai_kit::{Action, Sound, TICKS_PER_SECOND};
use serde_json::Value;

use crate::game::{RoomMode, RoomModes};
use crate::link::Link;
use crate::prediction::Prediction;
use crate::protocol::{Act, Hello, LONGEST_REQUEST, Lobby, MemberView, Request, Update};
use crate::refusal::Refusal;

const SECOND: i32 = TICKS_PER_SECOND as i32;
/// A connection that says nothing for so long is given up.
const PATIENCE: i32 = 5 * SECOND;
const RETRY_AFTER: i32 = SECOND;

/// A host's WebSocket. No method waits.
pub trait Connection {
    /// Connects to this address. Nothing more arrives from an earlier connection.
    fn open(&mut self, address: &str);

    /// Sends a text, if the connection is open.
    fn send(&mut self, text: String);

    fn receive(&mut self) -> Option<Incoming>;

    /// Ends the connection, after what has been sent.
    fn close(&mut self);
}

pub enum Incoming {
    Opened,
    Text(String),
    /// The connection has ended, or could not be made.
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    /// Until this frame.
    Down(i32),
    Greeting,
    /// The lobby has arrived, and so has the match if there is one.
    Up,
}

pub struct Client {
    modes: RoomModes,
    link: Link,
    hello: Hello,
    line: Line,
    frame: i32,
    heard_in_frame: i32,
    refusal: Option<Refusal>,
    offer: Option<(&'static RoomMode, Value)>,
    lobby: Option<Lobby>,
    prediction: Option<Prediction>,
    /// Whether the match has come by the present connection, which may then carry actions for it.
    follows_match: bool,
    /// The number of the last match whose end the server has been told of.
    confirmed_end: u32,
    /// What the player has said about being ready, until the lobby shows it.
    ready_wish: Option<bool>,
    is_wish_sent: bool,
    requests: Vec<Request>,
}

impl Client {
    /// The greeting's code is taken from the link.
    pub fn new(modes: RoomModes, link: Link, hello: Hello) -> Client {
        let hello = Hello { code: link.code.clone(), ..hello };
        let is_too_long = Request::Hello(hello.clone()).text().len() > LONGEST_REQUEST;
        Client {
            modes,
            link,
            hello,
            line: Line::Down(0),
            frame: 0,
            heard_in_frame: 0,
            refusal: is_too_long.then_some(Refusal::BadSetup),
            offer: None,
            lobby: None,
            prediction: None,
            follows_match: false,
            confirmed_end: 0,
            ready_wish: None,
            is_wish_sent: false,
            requests: Vec::new(),
        }
    }

    /// The link by which this client reaches the room.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// Why the client has given up, if it has.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    pub fn is_connected(&self) -> bool {
        self.line == Line::Up
    }

    /// The mode and the setup of the next match.
    pub fn offer(&self) -> Option<&(&'static RoomMode, Value)> {
        self.offer.as_ref()
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    pub fn me(&self) -> Option<&MemberView> {
        let lobby = self.lobby.as_ref()?;
        lobby.members.iter().find(|member| member.id == lobby.you)
    }

    pub fn is_host(&self) -> bool {
        let lobby = self.lobby.as_ref();
        lobby.is_some_and(|lobby| lobby.members.first().is_some_and(|host| host.id == lobby.you))
    }

    /// The match in play, or the last one.
    pub fn prediction(&self) -> Option<&Prediction> {
        self.prediction.as_ref()
    }

    pub fn is_ready(&self) -> bool {
        self.ready_wish.unwrap_or(self.me().is_some_and(|me| me.ready))
    }

    /// This may be said before the room has been reached.
    pub fn set_ready(&mut self, ready: bool) {
        self.ready_wish = Some(ready);
        self.is_wish_sent = false;
    }

    /// Sends a request in the next frame. Returns false if it is too long for a message.
    pub fn ask(&mut self, request: Request) -> bool {
        let fits = request.text().len() <= LONGEST_REQUEST;
        if fits && self.is_connected() {
            self.requests.push(request);
        }
        fits
    }

    /// Gives up the seat and the place in the room.
    pub fn leave(&mut self, connection: &mut dyn Connection) {
        connection.send(Request::Leave.text());
        connection.close();
    }

    /// One frame, with the player's keys, characters and clicks since the last.
    pub fn tick(
        &mut self,
        connection: &mut dyn Connection,
        actions: &[Action],
        sounds: &mut Vec<Sound>,
    ) {
        self.listen(connection);
        self.speak(connection, actions, sounds);
    }

    pub(crate) fn listen(&mut self, connection: &mut dyn Connection) {
        if self.refusal.is_some() {
            return;
        }
        self.frame += 1;
        if let Line::Down(until) = self.line {
            if self.frame < until {
                return;
            }
            connection.open(&self.link.socket());
            self.line = Line::Greeting;
            self.heard_in_frame = self.frame;
        }
        match self.take_incoming(connection) {
            Ok(()) => return,
            Err(Refusal::Unreachable | Refusal::TooFast | Refusal::Busy)
                if self.lobby.is_some() => {}
            Err(refusal) => self.refusal = Some(refusal),
        }
        connection.close();
        self.line = Line::Down(self.frame + RETRY_AFTER);
        self.follows_match = false;
        self.is_wish_sent = false;
        self.requests.clear();
    }

    fn take_incoming(&mut self, connection: &mut dyn Connection) -> Result<(), Refusal> {
        while let Some(incoming) = connection.receive() {
            self.heard_in_frame = self.frame;
            match incoming {
                Incoming::Opened => connection.send(Request::Hello(self.hello.clone()).text()),
                Incoming::Text(text) => self.take_update(Update::parse(&text)?)?,
                Incoming::Closed => return Err(Refusal::Unreachable),
            }
        }
        // The start of a long match may take a while to arrive.
        let patience = if self.is_connected() { PATIENCE } else { 2 * PATIENCE };
        if self.frame - self.heard_in_frame > patience {
            return Err(Refusal::Unreachable);
        }
        Ok(())
    }

    fn take_update(&mut self, update: Update) -> Result<(), Refusal> {
        match update {
            Update::Refused(refusal) => return Err(refusal),
            Update::Here => {}
            Update::Offer(offer) => self.offer = Some(offer.read(self.modes)?),
            Update::Lobby(lobby) => self.take_lobby(lobby),
            Update::Start(start) => {
                let before = self.prediction.take();
                self.prediction = Some(Prediction::new(self.modes, *start, before, self.frame)?);
                self.follows_match = true;
            }
            Update::News(news) => {
                let prediction = self.prediction.as_mut().ok_or(Refusal::Broken)?;
                prediction.take_news(&news, self.frame)?;
            }
        }
        Ok(())
    }

    fn take_lobby(&mut self, lobby: Lobby) {
        // From now on a cut leads back to this room, and never opens another.
        self.link.code = Some(lobby.code.clone());
        self.hello.code = Some(lobby.code.clone());
        self.hello.offer = None;
        self.line = Line::Up;
        // A match that the server no longer sends has ended without this player.
        if !self.follows_match && self.prediction.as_ref().is_some_and(|p| !p.is_over()) {
            self.prediction = None;
        }
        let is_new_turn = self.lobby.as_ref().is_some_and(|before| before.turn != lobby.turn);
        self.lobby = Some(lobby);
        if is_new_turn || self.ready_wish == self.me().map(|me| me.ready) {
            self.ready_wish = None;
        }
    }

    pub(crate) fn speak(
        &mut self,
        connection: &mut dyn Connection,
        actions: &[Action],
        sounds: &mut Vec<Sound>,
    ) {
        if self.refusal.is_some() {
            return;
        }
        let frame = self.frame;
        let mut is_playing = false;
        if let Some(prediction) = &mut self.prediction {
            prediction.play(frame, actions, sounds);
            is_playing = !prediction.is_over();
            if is_playing
                && self.follows_match
                && let Some(actions) = prediction.take_unsent(frame)
            {
                connection.send(Request::Act(Act { of: prediction.number, frame, actions }).text());
            }
        }
        let Some(lobby) = self.lobby.as_ref().filter(|_| self.line == Line::Up) else { return };
        for request in self.requests.drain(..) {
            connection.send(request.text());
        }
        if is_playing {
            return;
        }
        if let Some(ready) = self.ready_wish.filter(|_| !self.is_wish_sent) {
            connection.send(Request::Ready { ready, turn: lobby.turn }.text());
            self.is_wish_sent = true;
        }
        let has = self.prediction.as_ref().map_or(0, |prediction| prediction.number);
        if frame % (SECOND / 2) == 0 || has != self.confirmed_end {
            connection.send(Request::Idle { has }.text());
            self.confirmed_end = has;
        }
    }
}
