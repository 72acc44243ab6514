//! A player's progress in a mode, which follows from their finished rounds in the order of play.
//!
//! The file is a cache that names the rounds it has counted, so that a game opens without reading
//! them. It is made again whenever the rounds may differ from that list.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use fangkuai_kit::{Keeps, Mode, Prefs};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::census::Census;
use super::data::Data;
use super::layout::{self, MIB};
use super::rounds::{self, Summary};
use super::versioned;
use crate::hosts::Storage;
use crate::player::PlayerId;
use crate::round::Playback;

const VERSION: u64 = 2;
const SIZE_LIMIT: u64 = 64 * MIB;

/// Progress that cannot be made again, since some of the rounds behind it have been deleted.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Base {
    progress: Value,
    /// The keys of the rounds that it has counted, as far as they are known.
    rounds: BTreeSet<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    version: u64,
    pub progress: Value,
    /// The keys of the rounds that were added to the base, in their order.
    rounds: Vec<String>,
    /// The stamp of the last round that ended or was given up.
    pub last: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<Base>,
}

impl History {
    fn empty() -> History {
        History { version: VERSION, ..History::default() }
    }

    fn starting_from(base: Option<Base>) -> History {
        let progress = base.as_ref().map_or(Value::Null, |base| base.progress.clone());
        History { progress, base, ..History::empty() }
    }

    fn parse(text: &str, mode: &Mode) -> Result<History> {
        if text.is_empty() {
            return Ok(History::empty());
        }
        let fields = versioned::fields(text, "progress", VERSION)?;
        let history: History = serde_json::from_value(fields.into())?;
        if history.progress.is_null() {
            ensure!(history.version == VERSION, "it has no `progress`");
        } else {
            // The mode's own reader tells whether it is damaged.
            (mode.setup)(None)?.prepare(&Prefs::default(), &history.progress)?;
        }
        Ok(history)
    }

    fn has_counted(&self, key: &String) -> bool {
        self.rounds.contains(key) || self.base.as_ref().is_some_and(|b| b.rounds.contains(key))
    }

    /// Plays a finished round again, and adds it. A damaged one adds nothing.
    fn count(&mut self, data: &mut Data, mode: &Mode, round: &Summary) {
        let with_round = |replay| Playback::new(replay)?.round().game().progress(&self.progress);
        if let Some(Some(progress)) = rounds::load_as(data, mode, &round.file, with_round) {
            self.progress = progress;
        }
        self.rounds.push(round.key());
    }
}

/// `None` if the file is damaged.
fn read(data: &mut Data, folder: &str, mode: &Mode) -> Option<History> {
    data.files.parse(&layout::progress(folder, mode), SIZE_LIMIT, |text| History::parse(text, mode))
}

fn write(data: &mut Data, player: &PlayerId, mode: &Mode, history: &History) -> bool {
    let text = serde_json::to_string(history).expect("a history has only string keys") + "\n";
    data.files.write_now(&layout::progress(&data.roster.folder(player), mode), text.as_bytes())
}

/// A history, and whether its file says the same.
pub struct Updated {
    pub history: History,
    pub is_stored: bool,
}

/// The player's history with these rounds added, which have just ended or were given up.
pub fn update(data: &mut Data, player: &PlayerId, mode: &Mode, ended: &[Summary]) -> Updated {
    let player = &data.roster.resolve(player);
    if data.roster.local.stale.contains(player) {
        let census = Census::take(data);
        refresh(data, &census, std::slice::from_ref(player));
    }
    let folder = data.roster.folder(player);
    let _held = match ended {
        [] => None,
        _ => data.files.storage.lock(&layout::progress(&folder, mode)),
    };
    let stored = read(data, &folder, mode).filter(|history| history.version == VERSION);
    // The player is still stale if the disk is full.
    let stored = stored.filter(|_| !data.roster.local.stale.contains(player));
    let counts = |round: &&Summary| mode.keeps == Keeps::Progress && round.is_over();
    let is_in_order = |history: &History| {
        let mut new = ended.iter().filter(counts).filter(|r| !history.has_counted(&r.key()));
        new.all(|round| round.stamp() >= history.last.as_str())
    };
    let Some(stored) = stored.filter(is_in_order) else {
        let census = Census::take(data);
        return rebuild(data, &census, player, mode, ended, None);
    };
    let mut history = stored.clone();
    for round in ended {
        if counts(&round) && !history.has_counted(&round.key()) {
            history.count(data, mode, round);
        }
        history.last = history.last.max(round.stamp().to_owned());
    }
    let is_stored = history == stored || write(data, player, mode, &history);
    Updated { history, is_stored }
}

/// Makes all of these players' histories again, and notes that they are no longer stale.
pub fn refresh(data: &mut Data, census: &Census, players: &[PlayerId]) {
    let mut fresh = BTreeSet::new();
    for player in players {
        let mut is_fresh = true;
        for mode in data.catalog.stored_modes() {
            let file = layout::progress(&data.roster.folder(player), mode);
            let _held =
                if data.files.exists(&file) { data.files.storage.lock(&file) } else { None };
            let is_stored = rebuild(data, census, player, mode, &[], None).is_stored;
            // A damaged file is made again at every use anyway.
            is_fresh &= is_stored || data.files.is_unreadable(&file);
        }
        if is_fresh {
            fresh.insert(player.clone());
        }
    }
    if !fresh.is_empty() {
        data.change_roster(|roster, _| {
            let stale = std::mem::take(&mut roster.local.stale);
            let left = stale.iter().map(|id| roster.resolve(id)).filter(|id| !fresh.contains(id));
            roster.local.stale = left.collect();
        });
    }
}

/// Does that for every player who is stale.
pub fn refresh_stale(data: &mut Data, census: &Census) {
    let stale = data.roster.local.stale.iter().map(|id| data.roster.resolve(id));
    let stale: BTreeSet<PlayerId> = stale.collect();
    refresh(data, census, &Vec::from_iter(stale));
}

/// Makes a history from the player's rounds in the census and those in `ended`. Rounds are played
/// again only as far as the stored history has not counted them, in this order.
pub fn rebuild(
    data: &mut Data,
    census: &Census,
    player: &PlayerId,
    mode: &Mode,
    ended: &[Summary],
    offered: Option<Base>,
) -> Updated {
    let mut rounds: Vec<&Summary> = census.in_mode(player, mode).iter().chain(ended).collect();
    rounds.sort_by_key(|round| round.stamp());
    let last = rounds.last().map_or("", |round| round.stamp()).to_owned();
    let mut seen = BTreeSet::new();
    rounds.retain(|r| mode.keeps == Keeps::Progress && r.is_over() && seen.insert(r.key()));

    let folders = data.roster.folders(player);
    let stored: Vec<_> = folders.iter().map(|folder| read(data, folder, mode)).collect();
    let mut bases = Vec::from_iter(offered);
    for (history, folder) in stored.iter().zip(&folders) {
        let Some(history) = history else { continue };
        if history.version < VERSION {
            bases.extend(base_of_format_1(data, mode, folder, history, &rounds));
        } else if history.rounds.iter().any(|key| !census.has(key) && !seen.contains(key)) {
            let earlier = history.base.iter().flat_map(|base| &base.rounds);
            let rounds = earlier.chain(&history.rounds).cloned().collect();
            bases.push(Base { progress: history.progress.clone(), rounds });
        } else {
            bases.extend(history.base.clone());
        }
    }
    // Bases cannot be added up. The fullest is taken, which is the same one on every computer.
    let base = bases.into_iter().max_by_key(|base| {
        let text = base.progress.to_string();
        (text.len(), text, base.rounds.clone())
    });
    rounds.retain(|round| base.as_ref().is_none_or(|base| !base.rounds.contains(&round.key())));
    let keys: Vec<String> = rounds.iter().map(|round| round.key()).collect();

    let own = stored.into_iter().next().flatten();
    let is_a_start =
        |own: &History| own.version == VERSION && own.base == base && keys.starts_with(&own.rounds);
    let mut history =
        own.clone().filter(is_a_start).unwrap_or_else(|| History::starting_from(base));
    for round in &rounds[history.rounds.len()..] {
        history.count(data, mode, round);
    }
    history.last = last;
    let is_stored = own.as_ref() == Some(&history) || write(data, player, mode, &history);
    Updated { history, is_stored }
}

/// Format 1 named no rounds. It had counted those of its folder's player that carry no id, and it
/// is needed only if it holds more than they give.
fn base_of_format_1(
    data: &mut Data,
    mode: &Mode,
    folder: &str,
    old: &History,
    rounds: &[&Summary],
) -> Option<Base> {
    let name = layout::name_in(folder).map(|name| layout::folder_for(&name));
    let mut again = History::empty();
    for round in rounds.iter().filter(|round| round.player_id.is_none()) {
        if name == Some(layout::folder_for(&round.player)) {
            again.count(data, mode, round);
        }
    }
    if again.progress == old.progress {
        return None;
    }
    Some(Base { progress: old.progress.clone(), rounds: again.rounds.into_iter().collect() })
}
