//! All that the arcade asks of the store, and what it gets back.

use anyhow::{Context, Result};
use fangkuai_kit::{AcceptedFiles, Flags, GivenFile, Keeps, Lang, Mode};
use serde_json::{Map, Value};

use super::class::{ClassReply, ClassRequest};
use super::front::{Opened, Store};
use super::merge::Imported;
use super::saves::{self, Save};
use super::saving::RoundUpdate;
use super::{library, players, rounds, settings};
use crate::player::{Player, PlayerChange, PlayerId};
use crate::round::{Playback, Replay};
use crate::shell::settings::Change;
use crate::shell::{
    Chooser, FileSource, Notice, Overrides, PickFor, PlayedRound, PlayerReport, ScoreTable,
    ScoreWish, Settings, UnfinishedRound, Viewer,
};

/// Why a mode is opened.
pub enum Opening {
    /// For its title or, with `resumes`, for its unfinished round if there is one.
    Title { flags: Flags, resumes: bool, is_from_menu: bool },
    /// To play a round from this setup at once.
    Round(Value),
    /// Its title is in view, and another player has taken over.
    ForNewPlayer,
}

/// Which of a player's unfinished rounds is wanted.
#[derive(Clone)]
pub enum Unfinished {
    /// The only one, or else a list of them.
    Any,
    File(String),
    /// The one that began from this setup, if there is one.
    WithSetup(Value),
    /// A list of the others, after this one has been put among the rounds that were given up.
    Discard(String),
}

/// What the player who is playing asks for.
pub enum Request {
    LoadSettings(Overrides),
    SaveSetting(Change),

    Open {
        mode: &'static Mode,
        opening: Opening,
    },
    Unfinished {
        mode: &'static Mode,
        wanted: Unfinished,
    },
    Remember {
        mode: &'static Mode,
        fields: Map<String, Value>,
    },
    /// Notes the mode on which its game's tab opens.
    NoteMode(&'static Mode),

    Save(RoundUpdate),
    /// `number` comes back with the reply, to tell which round it is about.
    Finish {
        update: RoundUpdate,
        mode: &'static Mode,
        number: u64,
    },
    Abandon(RoundUpdate),
    Leave(Option<RoundUpdate>),
    /// Keeps a round for its title to offer.
    SetAside(RoundUpdate),
    /// Gives up the round in play, if it has begun, for the one that was given up before it.
    TakeBack {
        mode: &'static Mode,
        update: Option<RoundUpdate>,
    },

    Scores(ScoreWish),
    Watch(String),

    ListPlayers(PickFor),
    RoundsOf(Player),
    Report,
    ChoosePlayer(PlayerId),
    /// Adds a player and chooses them, unless the name is taken.
    NewPlayer(String),
    ChangePlayers {
        change: PlayerChange,
        lang: Lang,
    },
    /// Credits the round that has just ended to this player, who then goes on.
    MoveLastRound(PlayerId),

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
        about: String,
        extension: &'static str,
        bytes: Vec<u8>,
    },
    Warn(String),

    Class(ClassRequest),
    Archive,
    Import(GivenFile),
    Close,
}

pub enum Reply {
    Done,
    /// With whether there are other players to choose from.
    Settings {
        settings: Box<Settings>,
        has_others: bool,
    },
    Opened {
        mode: &'static Mode,
        opening: Opening,
        opened: Box<Opened>,
    },
    Resume(Box<Save>),
    Unfinished {
        mode: &'static Mode,
        rounds: Vec<UnfinishedRound>,
    },
    /// The place is among the best ten, from 1.
    Finished {
        mode: &'static Mode,
        number: u64,
        place: Option<usize>,
        progress: Value,
    },
    Scores {
        tables: Vec<ScoreTable>,
        wish: ScoreWish,
    },
    Viewer(Box<Viewer>),
    Players {
        players: Vec<Player>,
        purpose: PickFor,
    },
    Rounds {
        player: Player,
        rounds: Vec<PlayedRound>,
    },
    Report(Vec<PlayerReport>),
    PlayerChosen(Box<Settings>),
    NameTaken(Player),
    /// The player who is playing may have another name now, or be another player.
    PlayersChanged(Box<Settings>),
    Chooser(Chooser),
    File(GivenFile),
    Archive {
        name: String,
        bytes: Vec<u8>,
    },
    Imported(Imported),
    Class(ClassReply),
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
        if let Request::Class(request) = self {
            return matches!(request, ClassRequest::SignIn(..) | ClassRequest::SignOut);
        }
        !matches!(
            self,
            Request::SaveSetting(_)
                | Request::Remember { .. }
                | Request::NoteMode(_)
                | Request::Save(_)
                | Request::Finish { .. }
                | Request::Abandon(_)
                | Request::Leave(_)
                | Request::SetAside(_)
                | Request::NoteRecent { .. }
                | Request::AddToLibrary { .. }
                | Request::Export { .. }
                | Request::Warn(_)
        )
    }

    pub fn perform(self, store: &mut Store) -> Response {
        let reply = self.reply(store);
        let notices = std::mem::take(&mut store.data.files.notices);
        Response { reply, notices }
    }

    fn reply(self, store: &mut Store) -> Result<Reply> {
        let player = &store.playing.clone();
        let data = &mut store.data;
        match self {
            Request::LoadSettings(overrides) => return Ok(start(store, overrides)),
            Request::SaveSetting(change) => settings::save(data, player, &change),
            Request::Open { mode, opening } => {
                let resumes = matches!(opening, Opening::Title { resumes: true, .. });
                let opened = Box::new(store.open(mode, player, resumes));
                return Ok(Reply::Opened { mode, opening, opened });
            }
            Request::Unfinished { mode, wanted } => return Ok(unfinished(store, mode, wanted)),
            Request::Remember { mode, fields } => settings::remember(data, player, mode, fields),
            Request::NoteMode(mode) => settings::change_computer(data, |computer| {
                let modes = computer.last_modes.entry(player.clone()).or_default();
                modes.insert(mode.game.to_owned(), mode.name.to_owned());
            }),
            Request::Save(update) => store.keeper.save(data, update),
            Request::Finish { update, mode, number } => {
                store.follow_stamps(player);
                if let Some((history, standing)) = store.keeper.finish(&mut store.data, update) {
                    let (place, progress) = (standing.place, history.progress);
                    return Ok(Reply::Finished { mode, number, place, progress });
                }
            }
            Request::Abandon(update) => store.keeper.abandon(data, update),
            Request::Leave(update) => store.keeper.leave(data, update, false),
            Request::SetAside(update) => store.keeper.leave(data, Some(update), true),
            Request::TakeBack { mode, update } => {
                let id = store.keeper.given_up.take().context("no round was given up")?;
                let save = saves::take_back(data, player, mode, &id).context("it has gone")?;
                if let Some(update) = update {
                    store.keeper.abandon(data, update);
                }
                return Ok(Reply::Resume(Box::new(save)));
            }
            Request::Scores(wish) => {
                return Ok(Reply::Scores { tables: store.score_tables(wish.best_of_each), wish });
            }
            Request::Watch(file) => {
                let catalog = data.catalog;
                let play = |text: &str| Playback::new(Replay::parse(text, catalog)?);
                if let Some(playback) = data.files.parse(&file, Replay::SIZE_LIMIT, play) {
                    return Ok(Reply::Viewer(Box::new(Viewer::new(playback))));
                }
            }
            Request::ListPlayers(purpose) => {
                data.read_roster();
                return Ok(Reply::Players { players: players::list(data, Some(player)), purpose });
            }
            Request::RoundsOf(player) => {
                return Ok(Reply::Rounds { rounds: store.rounds_of(&player.id), player });
            }
            Request::Report => return Ok(Reply::Report(store.report(Some(player)))),
            Request::ChoosePlayer(id) => return choose(store, &id),
            Request::NewPlayer(name) => {
                data.read_roster();
                if let Some(taken) = data.roster.named(&name).filter(|taken| !taken.is_removed) {
                    return Ok(Reply::NameTaken(taken));
                }
                let new = players::starting(data, Some(&name));
                return choose(store, &new.id);
            }
            Request::ChangePlayers { change, lang } => {
                players::change(data, change, lang)?;
                let playing = match data.roster.player(player).filter(|same| !same.is_removed) {
                    Some(same) => same,
                    None => players::starting(data, None),
                };
                return Ok(Reply::PlayersChanged(play_as(store, playing)));
            }
            Request::MoveLastRound(to) => {
                let round = store.keeper.current_id().context("no round has ended")?;
                let change =
                    PlayerChange::MoveRound { round, from: player.clone(), to: to.clone() };
                players::change(data, change, Lang::En)?;
                return choose(store, &to);
            }
            Request::Browse { kind, folder: None } => {
                return Ok(Reply::Chooser(store.library.chooser(&mut data.files, kind)));
            }
            Request::Browse { kind, folder: Some(folder) } => {
                return store.library.outside_chooser(kind, folder).map(Reply::Chooser);
            }
            Request::ReadChosen { source, limit } => {
                return store.library.read(&data.files, &source, limit).map(Reply::File);
            }
            Request::NoteRecent { folder, path } => {
                store.library.note_recent(&mut data.files, folder, &path);
            }
            Request::AddToLibrary { folder, file } => library::add(&mut data.files, folder, &file),
            Request::Export { about, extension, bytes } => {
                store.export(&about, extension, &bytes)?
            }
            Request::Warn(warning) => data.files.outbox.warn(&warning),
            Request::Class(request) => {
                let reply = store.post.perform(data, request);
                if let Ok(ClassReply::Entered { settings, .. }) = &reply {
                    store.playing = settings.player.id.clone();
                }
                return reply.map(Reply::Class);
            }
            Request::Archive => {
                let name = data.roster.player(player).map(|player| player.name).unwrap_or_default();
                return Ok(Reply::Archive {
                    name: store.archive_name(&name),
                    bytes: store.archive()?,
                });
            }
            Request::Import(file) => {
                return store.import(file.bytes).context(file.name).map(Reply::Imported);
            }
            Request::Close => {
                data.write_unwritten();
                std::mem::replace(&mut store.keeper.recorded, Ok(()))?;
            }
        }
        Ok(Reply::Done)
    }
}

fn start(store: &mut Store, overrides: Overrides) -> Reply {
    let is_named = overrides.player.is_some();
    let settings = Box::new(store.settings(overrides));
    store.playing = settings.player.id.clone();
    if is_named {
        store.data.save_roster();
    }
    let mut others = store.data.roster.everyone();
    others.retain(|other| !other.is_removed && other.id != store.playing);
    let has_others =
        others.iter().any(|other| !players::is_placeholder(&mut store.data, &other.id));
    Reply::Settings { settings, has_others }
}

/// The settings have no overrides. The arcade keeps its own.
fn play_as(store: &mut Store, player: Player) -> Box<Settings> {
    store.playing = player.id.clone();
    Box::new(settings::load(&mut store.data, player, Overrides::default()))
}

fn choose(store: &mut Store, id: &PlayerId) -> Result<Reply> {
    let player = store.data.roster.player(id).context("there is no such player")?;
    settings::change_computer(&mut store.data, |computer| computer.player = Some(id.clone()));
    Ok(Reply::PlayerChosen(play_as(store, player)))
}

fn unfinished(store: &mut Store, mode: &'static Mode, wanted: Unfinished) -> Reply {
    let data = &mut store.data;
    if let Unfinished::Discard(file) = &wanted {
        saves::discard(data, mode, file);
    }
    let files = saves::files(data, &store.playing, mode);
    let file = match wanted {
        Unfinished::Any if files.len() == 1 && mode.keeps != Keeps::Documents => {
            files.first().cloned()
        }
        Unfinished::File(file) => Some(file),
        Unfinished::WithSetup(setup) => files.into_iter().find(|file| {
            rounds::load(data, mode, file).is_some_and(|replay| *replay.start.setup == setup)
        }),
        Unfinished::Any | Unfinished::Discard(_) => {
            let saves = files.iter().filter_map(|file| saves::load(data, mode, file));
            let listed = |save: Save| UnfinishedRound {
                file: save.file,
                date: save.end.date,
                ticks: save.round.ticks(),
                game: save.round.game().snapshot(),
            };
            return Reply::Unfinished { mode, rounds: saves.map(listed).collect() };
        }
    };
    match file.and_then(|file| saves::load(data, mode, &file)) {
        Some(save) => Reply::Resume(Box::new(save)),
        None => Reply::Done,
    }
}
