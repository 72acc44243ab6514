//! All that the arcade asks of the store, and what it gets back.

use anyhow::{Context, Result};
use fangkuai_kit::{AcceptedFiles, ArcadeGame, Flags, GivenFile, Mode};
use serde_json::{Map, Value};

use super::archive::Imported;
use super::current::RoundUpdate;
use super::files::Store;
use super::progress::Opened;
use super::rounds::Save;
use crate::shell::settings::Change;
use crate::shell::{
    Chooser, FileSource, Notice, Overrides, PlayerReport, ScoreTable, Settings, Viewer,
};

/// Why a mode is opened.
pub enum Opening {
    /// For its title or, with `resumes`, for its unfinished round if there is one.
    Title { flags: Flags, resumes: bool },
    /// To play a round from this setup at once.
    Round(Value),
}

pub enum Request {
    LoadSettings(Overrides),
    SaveSetting {
        player: String,
        change: Change,
    },

    Open {
        mode: &'static Mode,
        player: String,
        opening: Opening,
    },
    LastSave {
        mode: &'static Mode,
        player: String,
    },
    Remember {
        mode: &'static Mode,
        player: String,
        fields: Map<String, Value>,
    },

    Save(RoundUpdate),
    /// `number` comes back with the reply, to tell which round it is about.
    Finish {
        update: RoundUpdate,
        game: Box<dyn ArcadeGame>,
        mode: &'static Mode,
        number: u64,
    },
    Abandon(RoundUpdate),
    Leave(Option<RoundUpdate>),

    Scores {
        best_of_each: bool,
        first: Option<&'static Mode>,
    },
    Watch(String),

    ListPlayers {
        current: String,
    },
    Report {
        current: String,
    },
    AddPlayer(String),
    ChoosePlayer {
        name: String,
        overrides: Overrides,
    },
    RenamePlayer {
        from: String,
        to: String,
        settings: Box<Settings>,
    },

    Browse {
        kind: &'static AcceptedFiles,
        folder: Option<String>,
    },
    ReadChosen {
        source: FileSource,
        limit: u64,
    },
    NoteRecent {
        folder: &'static str,
        path: String,
    },
    AddToLibrary {
        folder: &'static str,
        file: GivenFile,
    },
    Export {
        extension: &'static str,
        bytes: Vec<u8>,
    },
    Warn(String),

    Archive,
    Import(GivenFile),
    Close,
}

pub enum Reply {
    Done,
    Settings(Box<Settings>),
    Opened {
        mode: &'static Mode,
        opening: Opening,
        opened: Box<Opened>,
    },
    LastSave(Option<Box<Save>>),
    /// The place is among the best ten, from 1, and only for a round that has points.
    Finished {
        mode: &'static Mode,
        number: u64,
        place: Option<usize>,
        progress: Option<Value>,
    },
    Scores {
        tables: Vec<ScoreTable>,
        best_of_each: bool,
        first: Option<&'static Mode>,
    },
    Viewer(Box<Viewer>),
    Players(Vec<String>),
    Report(Vec<PlayerReport>),
    PlayerChosen(Box<Settings>),
    PlayerRenamed(Box<Settings>),
    Chooser(Chooser),
    File(GivenFile),
    Archive(Vec<u8>),
    Imported(Imported),
}

pub struct Response {
    /// An error says why the request was refused.
    pub reply: Result<Reply>,
    /// The warnings that the request led to.
    pub notices: Vec<Notice>,
}

impl Request {
    /// Whether the reply may lead to another screen, for which the player's next keys are meant.
    pub fn leads_to_a_screen(&self) -> bool {
        matches!(
            self,
            Request::Open { .. }
                | Request::LastSave { .. }
                | Request::Scores { .. }
                | Request::Watch(_)
                | Request::ListPlayers { .. }
                | Request::Report { .. }
                | Request::ChoosePlayer { .. }
                | Request::RenamePlayer { .. }
                | Request::Browse { .. }
                | Request::ReadChosen { .. }
        )
    }

    pub fn perform(self, store: &mut Store) -> Response {
        let reply = self.reply(store);
        Response { reply, notices: store.take_notices() }
    }

    fn reply(self, store: &mut Store) -> Result<Reply> {
        match self {
            Request::LoadSettings(overrides) => {
                return Ok(Reply::Settings(Box::new(store.settings(overrides))));
            }
            Request::SaveSetting { player, change } => store.save_setting(&player, &change),
            Request::Open { mode, player, opening } => {
                let resumes = matches!(opening, Opening::Title { resumes: true, .. });
                let opened = Box::new(store.open(mode, &player, resumes));
                return Ok(Reply::Opened { mode, opening, opened });
            }
            Request::LastSave { mode, player } => {
                return Ok(Reply::LastSave(store.last_save(mode, &player).map(Box::new)));
            }
            Request::Remember { mode, player, fields } => store.remember(mode, &player, fields),
            Request::Save(update) => store.save(update),
            Request::Finish { update, game, mode, number } => {
                let (place, progress) = store.finish(update, game.as_ref());
                let place = place.filter(|_| game.status().score > 0);
                return Ok(Reply::Finished { mode, number, place, progress });
            }
            Request::Abandon(update) => store.abandon(update),
            Request::Leave(update) => store.leave(update),
            Request::Scores { best_of_each, first } => {
                let tables = store.score_tables(best_of_each);
                return Ok(Reply::Scores { tables, best_of_each, first });
            }
            Request::Watch(name) => {
                if let Some(playback) = store.playback(&name) {
                    return Ok(Reply::Viewer(Box::new(Viewer::new(playback))));
                }
            }
            Request::ListPlayers { current } => {
                let rows = store.report(Some(&current));
                return Ok(Reply::Players(rows.into_iter().map(|row| row.name).collect()));
            }
            Request::Report { current } => return Ok(Reply::Report(store.report(Some(&current)))),
            Request::AddPlayer(name) => store.add_player(&name),
            Request::ChoosePlayer { name, overrides } => {
                return Ok(Reply::PlayerChosen(Box::new(store.choose_player(name, overrides))));
            }
            Request::RenamePlayer { from, to, settings } => {
                let settings = store.rename_player(&from, &to, *settings)?;
                return Ok(Reply::PlayerRenamed(Box::new(settings)));
            }
            Request::Browse { kind, folder } => {
                return store.chooser(kind, folder).map(Reply::Chooser);
            }
            Request::ReadChosen { source, limit } => {
                return store.read_chosen(&source, limit).map(Reply::File);
            }
            Request::NoteRecent { folder, path } => store.note_recent(folder, &path),
            Request::AddToLibrary { folder, file } => store.add_to_library(folder, &file),
            Request::Export { extension, bytes } => store.export(extension, &bytes),
            Request::Warn(warning) => store.warn(&warning),
            Request::Archive => return store.archive().map(Reply::Archive),
            Request::Import(file) => {
                return store.import(&file.bytes).context(file.name).map(Reply::Imported);
            }
            Request::Close => store.close()?,
        }
        Ok(Reply::Done)
    }
}
