//! The messages between a pupil's computer and the server. Each is JSON on a WebSocket, in
//! [`parts`](crate::parts).

use fangkuai_kit::{Phrase, phrases};
use serde::{Deserialize, Serialize};

use crate::key::RoundKey;
use crate::work::Work;

/// Rises with every change that the other side must know of.
pub const VERSION: u32 = 1;
/// Of the server's WebSocket for pupils.
pub const PATH: &str = "/pupil";

/// From a pupil's computer. The first is `Hello`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Hello {
        version: u32,
        pass: Pass,
    },
    /// Is answered by one `Verdict`.
    Deliver(Parcel),
    /// Is answered by `Rounds`, which may hold only the first of them.
    Fetch(Vec<RoundKey>),
    /// Comes at least every few seconds.
    Doing(Doing),
    BestTen,
    /// The token is to open nothing more.
    SignOut,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pass {
    /// A card's code, which is answered by `SignedIn` and nothing else.
    Card(String),
    Token(String),
    /// This allows `Deliver` alone.
    Sender(String),
}

/// What a card is exchanged for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Membership {
    /// Reads her own work. It is forgotten when she signs out.
    pub token: String,
    /// Adds to her work and reads nothing, so it can stay on a shared computer with what is unsent.
    pub sender: String,
    /// The id that her rounds carry.
    pub player: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    pub sender: String,
    pub contents: Contents,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contents {
    Round(SentRound),
    /// The text of her settings file.
    Settings(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SentRound {
    pub key: RoundKey,
    pub replay: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It is on the server's disk, now or from before.
    Kept,
    /// It will never count, for this reason.
    Refused(String),
    /// The server cannot take it now, for this reason, so the computer must keep it.
    NotNow(String),
}

/// What is on a pupil's screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Doing {
    /// The game's and the mode's names, unless she is in a menu.
    pub mode: Option<(String, String)>,
    /// The id of the task that it is.
    pub task: Option<i64>,
    pub is_playing: bool,
    pub idle_seconds: u32,
    /// The round's right and wrong keys so far.
    pub hits: u64,
    pub misses: u64,
}

/// From the server.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Update {
    /// The last message of a connection.
    Refused(Refusal),
    SignedIn(Membership),
    /// The first answer to a token: all the rounds that the server has of her, and her settings.
    Welcome {
        rounds: Vec<RoundKey>,
        settings: String,
    },
    /// The first answer to a sender's key, and what shows that the server is still there.
    Here,
    Today(Today),
    Verdict(Verdict),
    /// `taken` says how many of the keys this answers.
    Rounds {
        rounds: Vec<SentRound>,
        taken: usize,
    },
    BestTen(Vec<Best>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Today {
    pub name: String,
    /// What is still to do comes first, and of that what is due soonest.
    pub tasks: Vec<Task>,
    /// For so many more seconds, only the games that have a report are open.
    pub closed_for: u32,
    pub race: Option<Race>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub id: i64,
    pub title: String,
    /// As `2027-01-31`.
    pub due: String,
    /// It never changes, so a connection gets it only the first time.
    pub work: Option<Work>,
    /// The steps that she has passed.
    pub done: Vec<u32>,
}

/// A room that the teacher has opened for the class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    pub game: String,
    pub code: String,
}

/// One of the class's best ten in some table. They come in the order of their places.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Best {
    pub game: String,
    pub mode: String,
    /// In English and in Chinese, if the mode has several.
    pub table: Option<[String; 2]>,
    pub name: String,
    pub date: String,
    pub ticks: u32,
    pub score: u64,
    pub level: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Version,
    WrongCard,
    /// The token or the sender's key is not known, as after a card was replaced.
    SignedOut,
    /// The server cannot be reached, or has trouble that may pass.
    Away,
}

phrases! {
    width 160, size 1, lines 6 {
        OTHER_VERSION = "The server has another version of fangkuai.", "服务器上的 fangkuai 版本不同。";
        WRONG_CARD = "No card has that code. Look at it again.", "没有这个卡号，请再看一看。";
        SIGNED_OUT = "That card no longer works. Ask your teacher.", "这张卡已失效，请问老师。";
        AWAY = "The server cannot be reached.", "连不上服务器。";
    }
}

impl Refusal {
    pub fn phrase(self) -> Phrase {
        match self {
            Refusal::Version => OTHER_VERSION,
            Refusal::WrongCard => WRONG_CARD,
            Refusal::SignedOut => SIGNED_OUT,
            Refusal::Away => AWAY,
        }
    }
}

impl Task {
    /// The first step that is not passed, if there is one.
    pub fn next_step(&self) -> Option<u32> {
        self.work.as_ref()?.steps().find(|step| !self.done.contains(step))
    }
}

/// A message's parts.
pub fn encode(message: &impl Serialize) -> Vec<String> {
    crate::parts::split(&serde_json::to_string(message).expect("messages have only string keys"))
}
