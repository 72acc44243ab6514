//! What screens ask of the arcade.

use encoding_rs::Encoding;
use fangkuai_kit::{Button, GivenFile, Mode, Phrase, Sound};
use serde_json::{Map, Value};

use super::settings::Change;
use crate::player::{Player, PlayerChange, PlayerId};

#[derive(Clone)]
pub enum Command {
    /// Open this mode's title, or its unfinished round.
    Open(&'static Mode),
    /// Start a round of this mode from this setup.
    GoTo(&'static Mode, Value),
    /// Go on with an earlier unfinished round in place of the title, or list them.
    Resume,
    /// Go on with the unfinished round in this file.
    ResumeFile(String),
    /// Remove this unfinished round from the list.
    Discard(String),
    /// Return to the round that was given up for the one in view.
    TakeBack,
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
    /// Play a file in this mode, or in the one in view.
    UseFile(Option<&'static Mode>, GivenFile),
    /// The same for the file that did not decode, in this encoding.
    UseEncoding(Option<&'static Mode>, &'static Encoding),
    /// The same for a file that has been checked on its game's screen. It is kept too.
    UseReviewed(Option<&'static Mode>, GivenFile),
    /// Show the title's file on its game's screen again.
    ReviewFile,
    /// Open the dialog for a line of text, with its label and what it holds at first.
    TypeLine(LineFor, Phrase, String),
    ShowScores(ScoreWish),
    /// Watch the stored replay of this name.
    Watch(String),
    /// Watch the round that has just ended.
    WatchRound,
    ShowSettings,
    SaveSetting(Change),
    ShowPlayers(PickFor),
    ShowRounds(Player),
    ChoosePlayer(PlayerId),
    /// Go on as a new player of this name.
    NewPlayer(String),
    ChangePlayers(PlayerChange),
    /// Credit the round that has just ended to this player, and go on as them.
    MoveLastRound(PlayerId),
    /// Put this player, or a guest without a name, into this seat.
    Seat(usize, Option<Player>),
    ShowClass,
    PlayOnline,
    Class(ClassCommand),
    /// Back to the screen before, or out of the program.
    Leave,
}

/// What a pupil asks for.
#[derive(Clone)]
pub enum ClassCommand {
    /// The day's work or, if nobody is signed in, the screen for a card.
    Show,
    /// A card's code, a card's link or a server's address, as it was typed.
    Typed(String),
    /// Open the next step of the task of this id.
    Task(i64),
    Race,
    BestTen,
    SignOut,
}

/// A table's name in English and in Chinese, if its mode has several.
pub type TableName = Option<[String; 2]>;

/// Which scores to show.
#[derive(Clone, Default)]
pub struct ScoreWish {
    pub best_of_each: bool,
    /// The table to begin with.
    pub first: Option<(&'static Mode, TableName)>,
}

/// Why the players are listed.
#[derive(Clone)]
pub enum PickFor {
    /// To choose, add, rename, merge and remove them.
    Managing,
    /// To ask who is playing.
    Playing,
    /// To merge this player into one of them.
    Merging(Player),
    /// To credit one of them with this player's round of this id.
    Moving(Player, String),
    /// The same for the round that has just ended.
    MovingLast,
    /// To ask who sits in this seat.
    Seat(usize),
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
    /// One name, or a pasted list of them.
    NewPlayer,
    /// The new name of this player.
    Rename(PlayerId),
    CardCode,
    CardServer,
    /// The page in view.
    Page,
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
