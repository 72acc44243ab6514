//! Where the player is, as an address that leads there again.

use fangkuai_arcade::round::Phase;
use fangkuai_arcade::shell::{RoomScreen, Scene, Shell};
use fangkuai_kit::GivenFile;
use serde::Serialize;

use super::address::{CHOICES, REPLAY};
use super::choices;
use super::messages::{AddressFile, Query, Returned};

/// The flags that hold for every screen. They are the visitor's own, and stay out of links.
const PERSONAL: [&str; 4] = ["player", "lang", "scale", "mute"];
const SEED: &str = "seed";

/// What `messages::Address` is made of.
#[derive(Serialize)]
pub struct Place {
    pub query: Query,
    pub file: Option<AddressFile>,
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

/// Tells cheaply whether the player has come to another place.
#[derive(Clone, Default, PartialEq)]
pub struct Mark {
    pub subject: Subject,
    /// Where the round's setup lies in memory. A choice on the title makes a new one.
    setup: usize,
    personal: Query,
}

/// What is open, whatever has been chosen for it.
#[derive(Clone, Default, PartialEq)]
pub enum Subject {
    #[default]
    Menu,
    /// The replay's seed and length.
    Replay(u64, usize),
    /// The mode's id, and the name and length of its file.
    Mode(String, Option<(String, usize)>),
    /// Its code, once the room has let the player in.
    Room(Option<String>),
}

fn pair(name: &str, value: impl ToString) -> (String, String) {
    (name.to_owned(), value.to_string())
}

/// The flags that are in force. Choosing a player or a language takes over from the address's.
pub fn personal(shell: &Shell) -> Query {
    let overrides = &shell.settings.overrides;
    let mut query = Query::new();
    if let Some(player) = &overrides.player {
        query.push(pair("player", player));
    }
    if let Some(lang) = overrides.lang {
        query.push(pair("lang", serde_json::json!(lang).as_str().unwrap_or_default()));
    }
    if let Some(scale) = overrides.scale {
        query.push(pair("scale", scale));
    }
    if overrides.mute {
        query.push(pair("mute", 1));
    }
    query
}

pub fn mark(shell: &Shell) -> Mark {
    let (subject, setup) = match (shell.scene(), shell.nearest_play()) {
        (Scene::Viewer(viewer), _) => {
            let replay = viewer.replay();
            (Subject::Replay(replay.start.seed, replay.actions.len()), 0)
        }
        (_, Some(play)) => {
            let file = play.file.as_ref().map(|(_, file)| (file.name.clone(), file.bytes.len()));
            let setup = std::sync::Arc::as_ptr(&play.round().start().setup).addr();
            (Subject::Mode(play.plan.mode().id(), file), setup)
        }
        (_, None) => match shell.page::<RoomScreen>() {
            Some(room) => {
                (Subject::Room(room.link().code.clone().filter(|_| room.has_entered())), 0)
            }
            None => (Subject::Menu, 0),
        },
    };
    Mark { subject, setup, personal: personal(shell) }
}

/// Whether a reload should go on with an unfinished round.
pub fn is_in_a_round(shell: &Shell) -> bool {
    shell.nearest_play().is_some_and(|play| matches!(play.phase(), Phase::Playing | Phase::Paused))
}

impl Place {
    pub fn of_replay(replay: String) -> Place {
        let file = AddressFile { flag: REPLAY.to_owned(), name: None, encoding: None };
        Place { query: Query::new(), file: Some(file), bytes: replay.into_bytes() }
    }

    /// The place in view, without the personal flags. `opened` is the query that the page opened
    /// with. Its game's flags count only with `is_first`, while what it opened is still in view.
    pub fn in_view(shell: &Shell, opened: &Query, is_first: bool) -> Place {
        let mut place = Place { query: Query::new(), file: None, bytes: Vec::new() };
        if let Scene::Viewer(viewer) = shell.scene() {
            place = Place::of_replay(viewer.replay().to_string());
        } else if let Some(play) = shell.nearest_play() {
            let mode = play.plan.mode();
            place.query = vec![pair("game", mode.game), pair("mode", mode.name)];
            for (name, value) in opened {
                if is_first && mode.flags.iter().any(|flag| flag.name.eq_ignore_ascii_case(name)) {
                    place.query.push(pair(name, value));
                }
            }
            let choices = choices::made_in(&play.plan);
            if !choices.is_empty() {
                place.query.push(pair(CHOICES, serde_json::Value::from(choices)));
            }
            if let Some((flag, file)) = &play.file {
                place.file = Some(AddressFile::of(flag.name, file));
                place.bytes.clone_from(&file.bytes);
            }
        } else if let Some(room) = shell.page::<RoomScreen>() {
            place.query = vec![pair("room", room.link().code.as_deref().unwrap_or_default())];
        }
        place
            .query
            .extend(opened.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(SEED)).cloned());
        place
    }

    /// The flags for the address bar: those that were typed there and still hold, and the mode.
    pub fn shown(&self, personal: &Query, opened: &Query) -> Query {
        let was_typed =
            |name: &str| opened.iter().any(|(typed, _)| typed.eq_ignore_ascii_case(name));
        let mut query = self.query.clone();
        query.retain(|(name, _)| name != CHOICES && !PERSONAL.contains(&name.as_str()));
        query.extend(personal.iter().filter(|(name, _)| was_typed(name)).cloned());
        query
    }

    pub fn returned(self) -> Returned {
        Returned { value: serde_json::json!(self), bytes: self.bytes }
    }
}

impl AddressFile {
    fn of(flag: &str, file: &GivenFile) -> AddressFile {
        AddressFile {
            flag: flag.to_owned(),
            name: Some(file.short_name().to_owned()),
            encoding: file.encoding.map(|encoding| encoding.name().to_owned()),
        }
    }
}
