//! What the page and the module say to each other.

use fangkuai_kit::Lang;
use fangkuai_machine::{Location, Message, Severity};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromPage {
    /// Returns the text of a file that came in any encoding.
    Decode {
        name: String,
    },
    AddFile {
        name: String,
        kind: FileKind,
    },
    /// Compiles the files. `local_time` is in seconds since 1970.
    Start {
        dialect: DialectChoice,
        local_time: u64,
    },
    Advance(Advance),
    Input(Input),
    /// Returns the screen's size, and its pixels as RGBA.
    Frame {},
    /// Returns the place, the calls and the variables.
    Inspect {},
    Png {},
    /// Returns the next file that the program has written or removed, if there is one.
    ChangedFile {},
    End {},
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub enum FileKind {
    Source,
    /// Data that was typed in the page, as UTF-8.
    Typed,
    Bytes,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DialectChoice {
    Auto,
    TurboC,
    Winbgim,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Advance {
    /// The real seconds that the program has been running for since the last time.
    pub seconds: f64,
    pub speed: f64,
    pub by_line: bool,
}

#[derive(Deserialize)]
#[serde(tag = "act", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Input {
    /// The fields of a `KeyboardEvent`. `types` is false in a shortcut.
    Down {
        code: String,
        key: String,
        types: bool,
        alt: bool,
        repeat: bool,
    },
    Up {
        code: String,
        key: String,
    },
    /// What was pasted, or typed on a phone's keyboard.
    Text {
        text: String,
    },
    ReleaseAll,
    /// At a pixel of the frame. A button has the number of a `MouseEvent`.
    Mouse {
        x: i32,
        y: i32,
        button: Option<(u8, bool)>,
    },
}

#[derive(Serialize)]
#[serde(tag = "to", rename_all = "camelCase")]
pub enum ToPage {
    /// How the page's last message went.
    Result {
        value: Value,
        error: String,
    },
    /// The reply is 16 rows of the left half of its picture, then 16 of the right.
    Glyph {
        character: char,
    },
    Panic {
        message: String,
    },
}

#[derive(Default)]
pub struct Returned {
    pub value: Value,
    pub bytes: Vec<u8>,
}

impl Returned {
    pub fn value(value: impl Into<Value>) -> Returned {
        Returned { value: value.into(), bytes: Vec::new() }
    }
}

pub fn place(location: &Location) -> Value {
    json!({"file": &*location.file, "line": location.line, "column": location.column})
}

/// It has both languages, since the student may switch while it is shown.
pub fn notice(message: &Message) -> Value {
    json!({
        "isError": message.severity != Severity::Warning,
        "needsCompiler": message.severity == Severity::Unsupported,
        "place": message.location.as_ref().map(place),
        "text": [message.render(Lang::En), message.render(Lang::Zh)],
    })
}
