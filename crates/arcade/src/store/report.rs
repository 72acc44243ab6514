//! The report on all players, and the list of one player's rounds.

use std::collections::BTreeMap;

use fangkuai_kit::{Keeps, ModeProgress, TICKS_PER_SECOND};
use serde_json::Value;

use super::census::Census;
use super::data::Data;
use super::rounds::{self, Summary};
use super::{history, players, saves};
use crate::player::{Player, PlayerId};
use crate::shell::{PlayedRound, PlayerReport};

/// Files whatever a kill has left half done, and brings every stale history up to date.
pub fn settled_census(data: &mut Data) -> Census {
    let census = Census::take(data);
    history::refresh_stale(data, &census);
    let mut has_filed = false;
    for player in data.roster.everyone() {
        for mode in data.catalog.stored_modes() {
            let saves = saves::files(data, &player.id, mode);
            if saves.iter().filter_map(|file| rounds::summary(data, file)).any(|r| r.is_over()) {
                saves::file_finished(data, &player.id, mode);
                has_filed = true;
            }
        }
    }
    if has_filed { Census::take(data) } else { census }
}

/// A row for every player who has not been removed, in the order of their names.
pub fn report(data: &mut Data, current: Option<&PlayerId>) -> Vec<PlayerReport> {
    let census = settled_census(data);
    let mut as_guest: BTreeMap<PlayerId, Vec<&Summary>> = BTreeMap::new();
    for round in census.all() {
        for id in round.people.iter().skip(1).filter_map(|person| person.player_id.as_ref()) {
            as_guest.entry(data.roster.resolve(id)).or_default().push(round);
        }
    }
    let mut rows = Vec::new();
    for player in players::list(data, current).into_iter().filter(|player| !player.is_removed) {
        let as_guest = as_guest.remove(&player.id).unwrap_or_default();
        rows.push(row(data, &census, player, as_guest));
    }
    rows
}

fn row(data: &mut Data, census: &Census, player: Player, as_guest: Vec<&Summary>) -> PlayerReport {
    let mut unfinished = Vec::new();
    for mode in data.catalog.stored_modes() {
        for file in saves::files(data, &player.id, mode) {
            unfinished.extend(rounds::summary(data, &file));
        }
    }
    let rounds: Vec<&Summary> = census.of(&player.id).chain(&unfinished).chain(as_guest).collect();
    // A round counts once, by its longest version.
    let mut lengths: BTreeMap<&str, u32> = BTreeMap::new();
    for round in &rounds {
        let length = lengths.entry(round.id()).or_default();
        *length = round.state.tick.max(*length);
    }
    let ticks: u64 = lengths.values().copied().map(u64::from).sum();
    let minute = u64::from(60 * TICKS_PER_SECOND);
    PlayerReport {
        last_played: rounds.iter().max_by_key(|round| round.stamp()).map(|last| last.date.clone()),
        minutes: (ticks + minute / 2) / minute,
        cells: cells(data, census, &player.id),
        name: player.name,
    }
}

/// The games' own columns.
fn cells(data: &mut Data, census: &Census, player: &PlayerId) -> Vec<Value> {
    let mut cells = Vec::new();
    for game in data.catalog.games {
        let Some(report) = &game.report else { continue };
        let mut progress = BTreeMap::new();
        for mode in game.modes.iter().filter(|mode| mode.keeps == Keeps::Progress) {
            let finished = || census.in_mode(player, mode).iter().filter(|round| round.is_over());
            let own = ModeProgress {
                stored: history::rebuild(data, census, player, mode, &[], None).history.progress,
                first_round: finished().next().map(|round| round.stamp().to_owned()),
                last_round: finished().next_back().map(|round| round.stamp().to_owned()),
            };
            progress.insert(mode.name, own);
        }
        let own = (report.cells)(&|mode| progress.get(mode).cloned().unwrap_or_default());
        cells.extend(own.unwrap_or_else(|_| vec![Value::Null; report.columns.len()]));
    }
    cells
}

/// A player's rounds that have ended or were given up, the latest first.
pub fn rounds_of(data: &mut Data, player: &PlayerId) -> Vec<PlayedRound> {
    let census = settled_census(data);
    let player = data.roster.resolve(player);
    let mut rounds = Vec::new();
    for mode in data.catalog.stored_modes() {
        rounds.extend(census.in_mode(&player, mode).iter().map(|round| (mode, round)));
    }
    rounds.sort_by(|(_, a), (_, b)| b.stamp().cmp(a.stamp()));
    let played = |(mode, round): (_, &Summary)| PlayedRound {
        mode,
        id: round.id().to_owned(),
        file: round.file.clone(),
        date: round.date.clone(),
        outcome: round.state,
    };
    rounds.into_iter().map(played).collect()
}
