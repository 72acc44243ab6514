//! Somebody in a room, and what their connection has been told.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::protocol::MemberView;

const LONGEST_NAME: usize = 16;

/// The server's number for a connection.
pub type Peer = u64;

#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    pub view: MemberView,
    pub secret: String,
    pub own: Value,
    /// The number of the last match whose end has reached them. It is not sent again.
    pub has: u32,
    /// The room's tick in which they were last heard.
    #[serde(skip)]
    pub heard: u64,
    #[serde(skip)]
    pub line: Option<Line>,
}

/// A member's connection. Nothing is queued for it: what it lacks follows from these fields.
#[derive(Clone, Default)]
pub struct Line {
    pub peer: Peer,
    pub has_offer: bool,
    pub has_lobby: bool,
    /// The number of the match that it follows, how many bytes of the journal it has, and whether
    /// it has the end.
    pub of: u32,
    pub journal_bytes: usize,
    pub has_end: bool,
    /// How many bytes of the journal that it lacks are its own actions, which can wait.
    pub own_bytes: usize,
    /// The room's tick in which it last got a message.
    pub told: u64,
    pub echo: Option<(i32, i32)>,
}

/// The name without control characters, cut to length, and numbered if somebody else has it.
pub fn free_name(wanted: &str, members: &[Member]) -> String {
    let letters = wanted.trim().chars().filter(|c| !c.is_control());
    let mut plain: String = letters.take(LONGEST_NAME).collect();
    if plain.trim().is_empty() {
        plain = "?".to_owned();
    }
    let mut name = plain.clone();
    let mut number = 1;
    while members.iter().any(|member| member.view.name == name) {
        number += 1;
        name = format!("{} {number}", plain.chars().take(LONGEST_NAME - 4).collect::<String>());
    }
    name
}
