//! The tables of scores, which are read from the rounds' files.

use std::collections::{BTreeMap, BTreeSet};

use fangkuai_kit::{Lang, Mode, Ranking, Setup};

use super::census;
use super::data::Data;
use super::layout::{self, REPLAYS, SCORES};
use super::rounds::{self, Summary};
use crate::player::{Player, PlayerId};
use crate::round::{Outcome, Replay};
use crate::shell::{BEST, Score, ScoreTable, TableName, table_name};

type Players = BTreeMap<PlayerId, Player>;

fn players(data: &Data) -> Players {
    data.roster.everyone().into_iter().map(|player| (player.id.clone(), player)).collect()
}

fn name_of(setup: anyhow::Result<Box<dyn Setup>>) -> TableName {
    table_name(setup.ok()?.as_ref())
}

/// A ranked round's scores: one, or one for each person. Players who were removed have none.
fn scores_of(data: &Data, players: &Players, round: &Summary) -> Vec<Score> {
    let owner = census::owner(&data.roster, round);
    let mut credits = Vec::new();
    if round.people.is_empty() {
        credits.push((owner.clone(), &round.player, round.state.score));
    }
    for (seat, person) in round.people.iter().enumerate() {
        let guest = person.player_id.as_ref().map(|id| data.roster.resolve(id));
        if let Some(score) = person.score {
            credits.push((if seat == 0 { owner.clone() } else { guest }, &person.player, score));
        }
    }
    let mut scores = Vec::new();
    for (id, name_then, score) in credits {
        let player = id.and_then(|id| players.get(&id));
        if round.ranked && !player.is_some_and(|player| player.is_removed) {
            scores.push(Score {
                outcome: Outcome { score, ..round.state },
                player: player.map_or(name_then, |player| &player.name).clone(),
                date: round.date.clone(),
                replay: round.file.clone(),
            });
        }
    }
    scores
}

/// The scores on one shelf, each with the name of its table.
fn on_shelf(
    data: &mut Data,
    players: &Players,
    mode: &Mode,
    shelf: &str,
) -> Vec<(TableName, Score)> {
    let has_tables = (mode.setup)(None).is_ok_and(|setup| setup.table(Lang::En).is_some());
    let mut scores = Vec::new();
    for file in rounds::files_in(data, &layout::shelf(shelf, mode)) {
        // There are few files in `scores`, and a damaged one should be named.
        let summary = if shelf == SCORES { None } else { rounds::summary(data, &file) };
        let (table, round) = match summary {
            Some(round) if !has_tables || !round.ranked => (None, round),
            _ => match rounds::load(data, mode, &file) {
                Some(replay) => (name_of(replay.start.load_setup()), Summary::of(&replay, &file)),
                None => continue,
            },
        };
        scores.extend(scores_of(data, players, &round).into_iter().map(|s| (table.clone(), s)));
    }
    scores
}

/// The tables of every ranked mode, with their best ten or with each player's best.
pub fn tables(data: &mut Data, best_of_each: bool) -> Vec<ScoreTable> {
    let players = players(data);
    let mut tables = Vec::new();
    for mode in data.catalog.modes().filter(|mode| mode.ranking != Ranking::Unranked) {
        let mut by_name = BTreeMap::from([(name_of((mode.setup)(None)), Vec::new())]);
        // A round from `replays` moves up when a better one's player is removed.
        for shelf in [SCORES, REPLAYS] {
            for (name, score) in on_shelf(data, &players, mode, shelf) {
                by_name.entry(name).or_default().push(score);
            }
        }
        let mut own = Vec::new();
        for (name, mut scores) in by_name {
            scores.sort_by_cached_key(|score: &Score| score.rank(mode.ranking));
            if best_of_each {
                let mut seen = BTreeSet::new();
                scores.retain(|score| seen.insert(score.player.clone()));
            } else {
                scores.truncate(BEST);
            }
            own.push(ScoreTable { mode, name, scores });
        }
        // Of names that differ in a number, the shorter has the smaller one.
        own.sort_by_key(|table| table.name.clone().map(|[name, _]| (name.len(), name)));
        tables.extend(own);
    }
    tables
}

/// How a new round compares with those in `scores`.
#[derive(Default)]
pub struct Standing {
    /// Among the best ten, from 1.
    pub place: Option<usize>,
    pub is_players_best: bool,
}

pub fn standing(data: &mut Data, replay: &Replay, file: &str) -> Standing {
    let (mode, players) = (replay.start.mode, players(data));
    let own = scores_of(data, &players, &Summary::of(replay, file));
    let Some(best) = own.iter().min_by_key(|score| score.rank(mode.ranking)) else {
        return Standing::default();
    };
    let table = name_of(replay.start.load_setup());
    let mut rivals = on_shelf(data, &players, data.catalog.latest(mode), SCORES);
    rivals.retain(|(name, rival)| {
        *name == table && layout::round_id(&rival.replay) != layout::round_id(file)
    });
    rivals.retain(|(_, rival)| rival.rank(mode.ranking) < best.rank(mode.ranking));
    Standing {
        place: Some(rivals.len() + 1).filter(|&place| place <= BEST),
        is_players_best: rivals.iter().all(|(_, rival)| rival.player != best.player),
    }
}
