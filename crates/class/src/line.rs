//! A pupil's end of the connection. It greets the server, and tries again after a cut.

use fangkuai_online::{Connection, Incoming};

use crate::parts::{Joiner, LONGEST_MESSAGE};
use crate::protocol::{PATH, Pass, Refusal, Request, Update, VERSION, encode};

// All times are in milliseconds.
const TO_CONNECT: i64 = 8000;
/// The server says something every two seconds, even while it makes a card wait.
const LONGEST_SILENCE: i64 = 15_000;
const RETRY_AFTER: i64 = 3000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Down,
    Connecting,
    Up,
}

pub struct Line {
    server: String,
    pass: Pass,
    state: State,
    /// When the state began or, while the line is up, when the server was last heard. `None` if
    /// the next try is due.
    since: Option<i64>,
    joiner: Joiner,
}

impl Line {
    pub fn new(server: &str, pass: Pass) -> Line {
        let (server, joiner) = (server.to_owned(), Joiner::default());
        Line { server, pass, state: State::Down, since: None, joiner }
    }

    pub fn server(&self) -> &str {
        &self.server
    }

    pub fn pass(&self) -> &Pass {
        &self.pass
    }

    pub fn is_up(&self) -> bool {
        self.state == State::Up
    }

    /// Whether the last try has failed, and the next is not yet due.
    pub fn is_resting(&self) -> bool {
        self.state == State::Down && self.since.is_some()
    }

    pub fn try_now(&mut self) {
        if self.state == State::Down {
            self.since = None;
        }
    }

    pub fn send(&self, connection: &mut dyn Connection, request: &Request) {
        if self.is_up() {
            for part in encode(request) {
                connection.send(part);
            }
        }
    }

    /// The server's next message, if one has come. A cut comes as `Refusal::Away`. After any
    /// refusal the line is down, and whatever was sent and not answered may be lost.
    pub fn receive(&mut self, connection: &mut dyn Connection, now: i64) -> Option<Update> {
        // A clock that is set back must not make the line wait for it.
        let waited = |since: Option<i64>| since.map_or(i64::MAX, |since| (now - since).abs());
        if self.state == State::Down {
            if waited(self.since) < RETRY_AFTER {
                return None;
            }
            connection.open(&format!("{}{PATH}", self.server.replacen("http", "ws", 1)));
            (self.state, self.since) = (State::Connecting, Some(now));
        }
        while let Some(incoming) = connection.receive() {
            self.since = Some(now);
            match self.take(connection, incoming) {
                Some(Update::Refused(refusal)) => return Some(self.cut(connection, now, refusal)),
                Some(update) => return Some(update),
                None => {}
            }
        }
        let patience = if self.is_up() { LONGEST_SILENCE } else { TO_CONNECT };
        (waited(self.since) > patience).then(|| self.cut(connection, now, Refusal::Away))
    }

    fn take(&mut self, connection: &mut dyn Connection, incoming: Incoming) -> Option<Update> {
        match incoming {
            Incoming::Opened => {
                self.state = State::Up;
                self.send(
                    connection,
                    &Request::Hello { version: VERSION, pass: self.pass.clone() },
                );
                None
            }
            Incoming::Text(part) if self.joiner.waiting() < LONGEST_MESSAGE => {
                let update = serde_json::from_str(&self.joiner.add(&part)?);
                Some(update.unwrap_or(Update::Refused(Refusal::Version)))
            }
            Incoming::Text(_) | Incoming::Closed => Some(Update::Refused(Refusal::Away)),
        }
    }

    fn cut(&mut self, connection: &mut dyn Connection, now: i64, refusal: Refusal) -> Update {
        connection.close();
        (self.state, self.since, self.joiner) = (State::Down, Some(now), Joiner::default());
        Update::Refused(refusal)
    }
}
