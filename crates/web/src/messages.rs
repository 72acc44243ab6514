//! All that the page's script and this code say to each other. Any message may come with bytes.

use fangkuai_kit::{Key, Lang};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromPage {
    /// With the bytes of the address's fragment.
    Start(Address),
    /// Plays so many ticks, and paints.
    Tick {
        count: u32,
    },
    /// Returns whether the arcade takes the key from the browser.
    Key(KeyReport),
    /// A finger or a gamepad's button holds a key down.
    Hold {
        source: String,
        key: Key,
    },
    /// A finger, a button or a key of the keyboard comes up.
    Release {
        source: String,
    },
    /// From an input method, a phone's keyboard or the clipboard.
    Text {
        erase: usize,
        text: String,
    },
    Mouse(Touch),
    Finger(Touch),
    Wheel {
        steps: i32,
    },
    /// Pauses, and stores all that there is to store.
    TurnAway {},
    /// With the worker's answer.
    Answered {},
    State {},
    /// Returns what the line gives out.
    ScriptLine {
        line: String,
    },
    /// Returns the most bytes that a file of this name may have.
    SizeLimit {
        name: String,
    },
    /// With a file. Returns what was brought in, if it is an archive of all data.
    Open {
        name: String,
    },
    /// Returns the replay in view, a name for it, and how a GIF of it should look.
    Replay {},
    /// Returns the flags, the name and the bytes of a link.
    Link {
        file: bool,
    },
    ExportData {},
    /// With one of the large files.
    Provide {
        file: String,
    },
    /// For a worker, with a question. Returns the answer, or the large file that it needs first.
    Answer {},
    /// For a worker, with a replay.
    Gif {
        player: String,
        lang: Lang,
    },
    /// For a worker. Returns the number of nodes in the engine's fixed search.
    Bench {},
}

#[derive(Deserialize)]
pub struct Address {
    pub query: Vec<(String, String)>,
    /// The name in the fragment.
    pub file: Option<String>,
    /// Whether the page was reloaded in the middle of a round.
    #[serde(default)]
    pub resume: bool,
    /// Whether the browser's language is Chinese.
    pub chinese: bool,
}

/// The fields of a `KeyboardEvent`.
#[derive(Deserialize)]
pub struct KeyReport {
    pub code: String,
    pub key: String,
    pub repeat: bool,
    pub ctrl: bool,
    pub alt: bool,
    pub meta: bool,
}

/// At a pixel of the frame.
#[derive(Clone, Copy, Deserialize)]
pub struct Touch {
    pub act: Act,
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Act {
    Press,
    Move,
    Release,
}

#[derive(Serialize)]
#[serde(tag = "to", rename_all = "camelCase")]
pub enum ToPage<'a> {
    /// How the page's last message went.
    Result {
        value: Value,
        error: String,
    },
    Panic {
        message: String,
    },
    /// Replies with the file, if there is one.
    Read {
        name: &'a str,
    },
    Write {
        name: &'a str,
    },
    /// Replies if it has worked.
    Rename {
        from: &'a str,
        name: &'a str,
    },
    Remove {
        name: &'a str,
    },
    /// Replies with the names right within a folder.
    List {
        folder: &'a str,
    },
    /// Replies with the milliseconds since 1970, and the seconds by which local time is ahead.
    Now,
    /// Replies with eight random bytes.
    Random,
    /// With the rows of a rectangle, as RGBA.
    Paint {
        left: usize,
        top: usize,
        width: usize,
    },
    /// With 16-bit samples.
    Sound {
        rate: u32,
    },
    /// The page's part of the screen has changed.
    View {
        view: &'a Value,
    },
    /// With a question for the worker.
    Think,
    StopThinking,
    /// Asks for one of the large files.
    Need {
        file: &'a str,
    },
    Pick {
        extensions: &'a [&'a str],
    },
    Download {
        name: &'a str,
    },
    Copy {
        text: &'a str,
    },
    Warn {
        text: &'a str,
    },
}

/// What a message from the page returns.
#[derive(Default)]
pub struct Returned {
    pub value: Value,
    pub bytes: Vec<u8>,
}

impl Returned {
    pub fn value(value: impl Into<Value>) -> Returned {
        Returned { value: value.into(), bytes: Vec::new() }
    }

    pub fn bytes(bytes: Vec<u8>) -> Returned {
        Returned { value: Value::Null, bytes }
    }
}
