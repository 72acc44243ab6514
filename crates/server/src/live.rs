//! What is going on in the classes now, none of which is stored: who is there, and any race.

use std::collections::HashMap;
use std::sync::Mutex;

use fangkuai_class::protocol::{Doing, Race};
use tokio::sync::{broadcast, mpsc};

use crate::limits::{CONNECTIONS_A_PUPIL, lock};

/// A race, for as long as its room has its host.
#[derive(Clone)]
pub struct OpenRace {
    pub race: Race,
    pub mode: &'static str,
    pub opened_at: i64,
    /// Those in its room, each with whether they are ready.
    pub members: Vec<(String, bool)>,
    /// Starts a match, whoever is ready.
    pub starter: mpsc::Sender<()>,
}

pub struct Live {
    /// By pupil, and then by connection. The one that spoke last comes last.
    present: Mutex<HashMap<i64, Vec<(u64, Doing)>>>,
    /// By class.
    pub races: Mutex<HashMap<i64, OpenRace>>,
    /// The ids of the classes whose pupils must be told their day anew.
    changes: broadcast::Sender<i64>,
}

impl Live {
    pub fn new() -> Live {
        let (changes, _) = broadcast::channel(64);
        Live { present: Mutex::default(), races: Mutex::default(), changes }
    }

    pub fn changed(&self, class: i64) {
        // It fails only while no pupil is connected.
        let _ = self.changes.send(class);
    }

    pub fn changes(&self) -> broadcast::Receiver<i64> {
        self.changes.subscribe()
    }

    /// Returns whether the pupil may have this connection.
    pub fn note(&self, pupil: i64, connection: u64, doing: Doing) -> bool {
        let mut present = lock(&self.present);
        let own = present.entry(pupil).or_default();
        own.retain(|&(other, _)| other != connection);
        let has_room = own.len() < CONNECTIONS_A_PUPIL;
        if has_room {
            own.push((connection, doing));
        }
        has_room
    }

    pub fn forget(&self, pupil: i64, connection: u64) {
        if let Some(own) = lock(&self.present).get_mut(&pupil) {
            own.retain(|&(other, _)| other != connection);
        }
    }

    /// What she does on the computer that she has touched last, if she is there.
    pub fn doing(&self, pupil: i64) -> Option<Doing> {
        let present = lock(&self.present);
        let all = present.get(&pupil)?.iter().map(|(_, doing)| doing);
        all.min_by_key(|doing| (doing.idle_seconds, !doing.is_playing)).cloned()
    }

    pub fn race(&self, class: i64) -> Option<OpenRace> {
        lock(&self.races).get(&class).cloned()
    }
}
