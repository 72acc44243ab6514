//! All that the page's script and this code say to each other. Any message may come with bytes.

use fangkuai_kit::{Frame, Key};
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
    Paste {
        text: String,
    },
    /// From an input method or a phone's keyboard.
    Text {
        erase: usize,
        text: String,
    },
    Mouse(Touch),
    Finger(Touch),
    Wheel {
        steps: i32,
    },
    Device(Device),
    /// The page has begun or ceased to fill the screen.
    FullScreen {
        on: bool,
    },
    /// The browser's Back button has been pressed.
    Menu {},
    /// Returns the picture of a touch button's name, for so many pixels of room.
    Label {
        text: String,
        room: i32,
        large: bool,
    },
    /// Returns what is drawn badly on the screen in view.
    Faults {},
    /// Pauses, and stores all that there is to store.
    TurnAway {},
    /// With the worker's answer.
    Answered {},
    State {},
    /// Returns what the line gives out.
    #[cfg(feature = "worker")]
    ScriptLine {
        line: String,
    },
    /// Returns the most bytes that a file of this name may have.
    SizeLimit {
        name: String,
    },
    /// With a file's first bytes. Returns "data", "replay", "spreadsheet" or "other".
    Kind {
        name: String,
    },
    /// With a file. Returns whether the readings of Chinese must be provided before it is opened.
    LacksReadings {
        name: String,
    },
    /// With a file for a game, or a replay.
    Open {
        name: String,
    },
    /// With a file of all data.
    Import {
        name: String,
    },
    /// All that the last imports brought has been stored.
    ShowGains {},
    /// Returns the replay in view, a name for it, and how a GIF of it should look.
    Replay {},
    /// Returns the `Place` of a link, to the mode as it is set up or else to the replay.
    Link {
        setup: bool,
    },
    ExportData {},
    /// With one of the large files.
    Provide {
        file: String,
    },
    #[cfg(feature = "worker")]
    Work(Job),
}

/// What a worker does. Each returns its result, or the large file that it needs first.
#[cfg(feature = "worker")]
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Job {
    /// With a question.
    Answer {},
    /// With a replay.
    Gif { player: String, lang: fangkuai_kit::Lang },
    /// With a spreadsheet, which it turns into text.
    Spreadsheet {},
    /// Returns the readings of Chinese characters and words.
    Readings {},
    /// Returns the number of nodes in the engine's fixed search.
    Bench {},
}

/// Flags and their values.
pub type Query = Vec<(String, String)>;

#[derive(Deserialize)]
pub struct Address {
    pub query: Query,
    pub file: Option<AddressFile>,
    /// Whether the page has been here before, so that it is known who is playing.
    #[serde(default)]
    pub reloaded: bool,
    /// Whether that was in the middle of a round.
    #[serde(default)]
    pub resume: bool,
    /// How many seconds of a replay had been watched.
    #[serde(default)]
    pub watched: u32,
    /// Whether the browser's language is Chinese.
    pub chinese: bool,
    /// A script has none.
    pub device: Option<Device>,
}

/// What a fragment says of its file.
#[derive(Deserialize, Serialize)]
pub struct AddressFile {
    pub flag: String,
    pub name: Option<String>,
    pub encoding: Option<String>,
}

/// What the page is shown on.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Device {
    pub frame: Frame,
    pub has_pads: bool,
    pub reduced_motion: bool,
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
    /// The canvas has a new size, and will be painted whole.
    Resize {
        width: usize,
        height: usize,
    },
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
    /// The player has come to another place. With the bytes of its file.
    Place {
        place: &'a Value,
        /// The flags for the address bar, unless the address that opened the page can stay there.
        shown: Option<Query>,
        menu: bool,
    },
    /// With a question for the worker.
    Think,
    StopThinking,
    /// Opens a WebSocket, in place of any earlier one for the same purpose.
    SocketOpen {
        purpose: Purpose,
        address: &'a str,
    },
    /// With a text.
    SocketSend {
        purpose: Purpose,
    },
    /// Replies with what has happened next, if anything has: `o` for opened, `t` and a text, or
    /// `c` for closed.
    SocketReceive {
        purpose: Purpose,
    },
    SocketClose {
        purpose: Purpose,
    },
    /// Replies with the address of the page's server.
    Origin,
    /// Replies with the tab's secret, which outlasts a reload.
    Secret,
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

/// A pupil in a race has a WebSocket for each.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    Room,
    Class,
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

    #[cfg(feature = "worker")]
    pub fn bytes(bytes: Vec<u8>) -> Returned {
        Returned { value: Value::Null, bytes }
    }
}
