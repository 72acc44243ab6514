//! Why somebody is not in a room.

use fangkuai_kit::{Phrase, phrases};
use serde::{Deserialize, Serialize};

phrases! {
    width 288, size 1, lines 4 {
        VERSION = "This version of fangkuai cannot play with the server's. Use the server's own page, or the same version.",
            "这个版本的方块无法与服务器的版本联机。请用服务器的网页，或相同的版本。";
        NO_SUCH_ROOM = "No room has this code.", "没有这个房间号。";
        LOCKED = "The host has locked this room.", "房主已锁上房间。";
        FULL = "This room is full.", "房间已满。";
        REMOVED = "The host has removed you from the room.", "房主已将你移出房间。";
        REPLACED = "You have entered this room in another window.", "你已在另一个窗口进入这个房间。";
        BUSY = "The server has too much to do. Try again in a minute.", "服务器太忙，请过一分钟再试。";
        TOO_MANY_TRIES = "Too many codes were tried from here. Try again in a minute.", "这里试过的房间号太多，请过一分钟再试。";
        BAD_SETUP = "These options cannot be played in a room.", "这些选项不能在房间里使用。";
        BROKEN = "A message broke the rules of the room.", "有消息违反了房间的规则。";
        UNREACHABLE = "No fangkuai server answers at this address.", "这个地址上没有方块服务器。";
        DISAGREED = "The match went differently on the server. Use the same version as the server.",
            "这局比赛在服务器上的结果不同。请使用与服务器相同的版本。";
    }
}

/// Later versions must keep `Version` as it is written, so that every version can read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Version,
    NoSuchRoom,
    Locked,
    Full,
    Removed,
    Replaced,
    Busy,
    TooManyTries,
    BadSetup,
    /// A message that no honest client sends.
    Broken,
    /// More was sent than the limits allow. The client connects again, and loses nothing.
    TooFast,
    /// The client's own: the first connection failed.
    Unreachable,
    /// The client's own: its copy of a match ended otherwise than the server's.
    Disagreed,
}

impl Refusal {
    /// At most four lines of 288 pixels.
    pub fn phrase(self) -> Phrase {
        match self {
            Refusal::Version => VERSION,
            Refusal::NoSuchRoom => NO_SUCH_ROOM,
            Refusal::Locked => LOCKED,
            Refusal::Full => FULL,
            Refusal::Removed => REMOVED,
            Refusal::Replaced => REPLACED,
            Refusal::Busy | Refusal::TooFast => BUSY,
            Refusal::TooManyTries => TOO_MANY_TRIES,
            Refusal::BadSetup => BAD_SETUP,
            Refusal::Broken => BROKEN,
            Refusal::Unreachable => UNREACHABLE,
            Refusal::Disagreed => DISAGREED,
        }
    }
}
