//! Finding who plays, and adding, renaming, merging and removing players.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use fangkuai_kit::{Lang, phrases};

use super::census::Census;
use super::data::Data;
use super::layout::{self, SETTINGS};
use super::roster::{Fact, Roster};
use super::{history, saves, settings};
use crate::player::{Player, PlayerChange, PlayerId, UNNAMED, is_unnamed, name_key};

phrases! {
    width 600, size 1, lines 2 {
        TAKEN = "There is a player named {} already.", "已经有一个叫 {} 的玩家了。";
        REMOVED = "{} was removed, and can be brought back.", "{} 已被移除，可以恢复。";
        ONESELF = "A player cannot be merged with themselves.", "不能把玩家和自己合并。";
    }
}

/// The player whose folder was made for this name, who may have another name by now.
fn once_named(roster: &Roster, name: &str) -> Option<Player> {
    let folder = layout::folder_for(name);
    let (id, _) = roster.local.folders.iter().find(|(_, own)| **own == folder)?;
    roster.player(id)
}

/// Finds a player, if need be among those whom the roster does not know yet, or adds one.
fn find_or_add(data: &mut Data, name: &str, find: impl Fn(&Roster) -> Option<Player>) -> Player {
    let present = |roster: &Roster| find(roster).filter(|player| !player.is_removed);
    if present(&data.roster).is_none() {
        Census::take(data);
    }
    if let Some(player) = present(&data.roster) {
        return player;
    }
    let id = PlayerId(data.ids.next());
    data.note_in_roster(|roster, _| roster.add(&id, name));
    Player { id, name: name.to_owned(), is_removed: false }
}

/// Who plays: the one who is named, or was chosen last on this computer, or whom the shared
/// settings name. A new player is written down with the first thing that they store.
pub fn starting(data: &mut Data, named: Option<&str>) -> Player {
    data.read_roster();
    if let Some(pupil) = &data.pupil {
        return pupil.clone();
    }
    if let Some(name) = named {
        return find_or_add(data, name, |roster| roster.named(name));
    }
    let chosen = settings::computer(data).player.and_then(|id| data.roster.player(&id));
    if let Some(player) = chosen.filter(|player| !player.is_removed) {
        return player;
    }
    let name = settings::read_file(data, SETTINGS).name.unwrap_or(UNNAMED.to_owned());
    find_or_add(data, &name, |roster| {
        let by_folder = once_named(roster, &name).filter(|player| !player.is_removed);
        if is_unnamed(&name) {
            by_folder.or_else(|| roster.named(&name))
        } else {
            roster.named(&name).or(by_folder)
        }
    })
}

/// Whether a player is the stand-in of someone who has neither given a name nor played.
pub fn is_placeholder(data: &mut Data, player: &PlayerId) -> bool {
    let name = data.roster.players.get(player).map(|person| person.name.value.as_str());
    if !name.is_some_and(is_unnamed) {
        return false;
    }
    data.catalog.stored_modes().all(|mode| {
        let history = history::update(data, player, mode, &[]).history;
        let is_empty = history.last.is_empty() && history.progress.is_null();
        is_empty && saves::files(data, player, mode).is_empty()
    })
}

/// Everyone, with those who were removed. A placeholder is among them only if it is `current`.
pub fn list(data: &mut Data, current: Option<&PlayerId>) -> Vec<Player> {
    let current = current.map(|id| data.roster.resolve(id));
    let mut players = data.roster.everyone();
    players.retain(|p| Some(&p.id) == current.as_ref() || !is_placeholder(data, &p.id));
    players
}

/// Refuses a name that a player other than `own` has.
fn check_free(roster: &Roster, name: &str, own: Option<&PlayerId>, lang: Lang) -> Result<()> {
    match roster.named(name).filter(|other| Some(&other.id) != own) {
        Some(other) if other.is_removed => bail!("{}", REMOVED.fill(lang, &[&other.name])),
        Some(other) => bail!("{}", TAKEN.fill(lang, &[&other.name])),
        None => Ok(()),
    }
}

/// Makes one change, in one write. A refusal is worded in `lang`.
pub fn change(data: &mut Data, change: PlayerChange, lang: Lang) -> Result<()> {
    data.read_roster();
    match change {
        PlayerChange::Add(mut names) => {
            let mut taken = BTreeSet::new();
            for player in data.roster.everyone().iter().filter(|player| !player.is_removed) {
                taken.insert(name_key(&player.name));
            }
            names.retain(|name| taken.insert(name_key(name)));
            let ids: Vec<PlayerId> = names.iter().map(|_| PlayerId(data.ids.next())).collect();
            data.change_roster(|roster, now| {
                for (id, name) in ids.iter().zip(&names) {
                    roster.add(id, name);
                }
                roster.join_namesakes(now);
            });
        }
        PlayerChange::Rename(id, name) => {
            let id = data.roster.resolve(&id);
            check_free(&data.roster, &name, Some(&id), lang)?;
            data.change_roster(|roster, now| {
                roster.players.entry(id).or_default().name.set(name, now)
            });
        }
        PlayerChange::Merge { from, into } => {
            if data.roster.resolve(&from) == data.roster.resolve(&into) {
                bail!("{}", ONESELF.get(lang));
            }
            data.change_roster(|roster, now| roster.join(&from, &into, now));
        }
        PlayerChange::SetRemoved(id, removed) => {
            let id = data.roster.resolve(&id);
            let name = data.roster.players.get(&id).map(|person| person.name.value.clone());
            if let Some(name) = name.filter(|name| !removed && !is_unnamed(name)) {
                check_free(&data.roster, &name, Some(&id), lang)?;
            }
            data.change_roster(|roster, now| {
                roster.players.entry(id).or_default().removed.set(removed, now);
            });
        }
        PlayerChange::MoveRound { round, from, to } => {
            data.change_roster(|roster, now| {
                let owner: &mut Fact<_> = roster.moved.entry(round).or_default();
                owner.set(to.clone(), now);
                let both = [roster.resolve(&from), roster.resolve(&to)];
                roster.local.stale.extend(both);
            });
        }
    }
    Ok(())
}
