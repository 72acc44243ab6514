//! What screens ask of the arcade.

use fangkuai_kit::{Button, Mode, Phrase, Sound};
use serde_json::{Map, Value};

use super::settings::Change;

pub enum Command {
    /// Open this mode's title, or its unfinished round.
    Open(&'static Mode),
    /// Start a round of this mode from this setup.
    GoTo(&'static Mode, Value),
    /// Go on with an earlier unfinished round, in place of the title.
    Resume,
    NewRound(Again),
    /// The round has just ended.
    Finished,
    /// The round has just paused.
    Paused,
    /// The title has changed these fields of this mode's setup.
    Remember(&'static Mode, Map<String, Value>),
    Export {
        extension: &'static str,
        bytes: Vec<u8>,
    },
    Copy(String),
    /// Open the file chooser, or take it to this folder.
    Browse(Option<String>),
    OpenFile(FileSource),
    /// Open the dialog for a line of text, with its label and what it holds at first.
    TypeLine(LineFor, Phrase, String),
    /// Show the scores, beginning with this mode's if one is given.
    ShowScores {
        best_of_each: bool,
        first: Option<&'static Mode>,
    },
    /// Watch the stored replay of this name.
    Watch(String),
    /// Watch the round that has just ended.
    WatchRound,
    ShowSettings,
    SaveSetting(Change),
    ShowPlayers,
    /// Go on as this player, who may be new.
    ChoosePlayer(String),
    RenamePlayer {
        from: String,
        to: String,
    },
    ShowClass,
    /// Back to the screen before, or out of the program.
    Leave,
}

/// How one round follows another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Again {
    Same,
    Next,
    FromTitle,
}

/// What a line of text is typed for.
#[derive(Clone)]
pub enum LineFor {
    NewPlayer,
    /// The new name of this player.
    Rename(String),
    /// The game, which asked for it on this button.
    Game(Button),
}

/// Where a row of the file chooser leads.
#[derive(Clone, PartialEq, Eq)]
pub enum FileSource {
    /// A file of the data folder, by its name there.
    Stored(String),
    /// Any other file, by its path.
    Outside(String),
    Folder(String),
    /// The host's own dialog.
    Picker,
}

/// What has come of a tick so far.
#[derive(Default)]
pub struct Effects {
    pub commands: Vec<Command>,
    pub sounds: Vec<Sound>,
}
