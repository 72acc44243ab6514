//! The messages between a client and its room. Each is one JSON text on a WebSocket.

use fangkuai_kit::{Mode, Setup};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::game::{Lineup, RoomMode, RoomModes};
use crate::refusal::Refusal;

/// Rises with every change that the other side must know of.
pub const VERSION: u32 = 1;
/// In bytes. Only an offer with a word list or a board comes near it.
pub const LONGEST_REQUEST: usize = 128 << 10;
/// In bytes. The longest is the start of a match that has nearly reached its limit.
pub const LONGEST_UPDATE: usize = 8 << 20;

/// From a client. The first is `Hello`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Hello(Hello),
    /// Counts only while the lobby's `turn` is the same, so that nobody agrees to what they have not
    /// seen.
    Ready {
        ready: bool,
        turn: u32,
    },
    Watch(bool),
    Act(Act),
    /// Shows that the client is there, outside a match. It has the end of the match of this number.
    Idle {
        has: u32,
    },
    Leave,
    // The rest are the host's.
    Offer(Offer),
    Computers(usize),
    Lock(bool),
    Remove(u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    /// `None` opens a room with a new code.
    pub code: Option<String>,
    /// Chosen by the client, and shown to nobody else. It leads back to the same seat.
    pub secret: String,
    pub name: String,
    /// By game: the player's own fields of its setup.
    pub own: Value,
    /// What the room plays, if this opens it.
    pub offer: Option<Offer>,
}

/// What a room plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub game: String,
    pub mode: String,
    pub rules: u32,
    /// JSON within a string, which the server can hold in no more memory than it took to send.
    pub setup: String,
}

impl Offer {
    pub fn new(mode: &Mode, setup: &dyn Setup) -> Offer {
        let (game, setup) = (mode.game.to_owned(), setup.to_json().to_string());
        Offer { game, mode: mode.name.to_owned(), rules: mode.rules, setup }
    }

    /// The offer's mode and setup, if this version can play it.
    pub fn read(&self, modes: RoomModes) -> Result<(&'static RoomMode, Value), Refusal> {
        let wanted = (self.game.as_str(), self.mode.as_str(), self.rules);
        let found = modes.iter().find(|m| (m.mode.game, m.mode.name, m.mode.rules) == wanted);
        let mode = found.ok_or(Refusal::Version)?;
        Ok((mode, serde_json::from_str(&self.setup).map_err(|_| Refusal::BadSetup)?))
    }
}

/// A player's actions. Without any, it shows that the client is there and sets its clock.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Act {
    /// The number of the match.
    pub of: u32,
    /// The client's own count of frames, which comes back in [`News::echo`].
    pub frame: i32,
    /// As journal text. Each tick is a wish, which the server grants unless it has passed.
    pub actions: String,
}

/// From the server.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Update {
    /// The last message of a connection.
    Refused(Refusal),
    Offer(Offer),
    Lobby(Lobby),
    /// A match with all that has happened in it, at its start or to someone who enters later.
    Start(Box<Start>),
    News(News),
    /// Shows that the server is there, when it has nothing else to say.
    Here,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lobby {
    pub code: String,
    /// The address by which other machines reach the server, if it knows one.
    pub address: Option<String>,
    /// The id of the member who gets this message.
    pub you: u32,
    /// In the order of their coming. The first is the host.
    pub members: Vec<MemberView>,
    pub computers: usize,
    pub locked: bool,
    /// Rises with every offer and every match.
    pub turn: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberView {
    pub id: u32,
    pub name: String,
    pub watching: bool,
    pub ready: bool,
    pub away: bool,
    /// The seconds that this member's field has stood still in the match.
    pub lost_seconds: u32,
    pub wins: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    pub number: u32,
    pub offer: Offer,
    pub seed: u64,
    pub lineup: Lineup,
    pub news: News,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct News {
    /// No tick before this one gets any more actions. It is negative during the countdown.
    pub now: i32,
    /// How many of the receiver's actions the journal holds. `None` for someone who has no seat.
    pub taken: Option<usize>,
    /// The frame of the receiver's last `Act`, and the tick in which that arrived.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub echo: Option<(i32, i32)>,
    /// What the journal has gained.
    pub journal: String,
    /// Once the match is over, its checksum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<u32>,
}

impl Request {
    pub fn parse(text: &str) -> Result<Request, Refusal> {
        #[derive(Deserialize)]
        struct AnyHello {
            hello: Versioned,
        }
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if text.len() > LONGEST_REQUEST {
            return Err(Refusal::Broken);
        }
        match serde_json::from_str(text) {
            Ok(Request::Hello(hello)) if hello.version != VERSION => Err(Refusal::Version),
            Ok(request) => Ok(request),
            // Another version's greeting may differ in all but its number.
            Err(_) => match serde_json::from_str::<AnyHello>(text) {
                Ok(any) if any.hello.version != VERSION => Err(Refusal::Version),
                _ => Err(Refusal::Broken),
            },
        }
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("messages have only string keys")
    }
}

impl Update {
    pub fn parse(text: &str) -> Result<Update, Refusal> {
        serde_json::from_str(text).map_err(|_| Refusal::Version)
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("messages have only string keys")
    }
}
