//! The tables of scores, which are read from the rounds' files.

use std::collections::BTreeSet;

use fangkuai_kit::{Lang, Mode, Ranking, Setup};

use super::files::Store;
use super::rounds::{REPLAYS, SCORES};
use crate::round::Replay;
use crate::shell::settings::{is_same_player, player_key};
use crate::shell::{BEST, Score, ScoreTable};

fn table_name(setup: anyhow::Result<Box<dyn Setup>>) -> Option<[String; 2]> {
    let setup = setup.ok()?;
    Some([setup.table(Lang::En)?, setup.table(Lang::Zh)?])
}

impl Store {
    /// Every ranked round of a mode in `scores`, the best first. There is at least one table.
    fn whole_tables(&mut self, mode: &'static Mode) -> Vec<ScoreTable> {
        let name = table_name((mode.setup)(None));
        let mut tables = vec![ScoreTable { mode, name, scores: Vec::new() }];
        for file in self.shelf(SCORES, mode) {
            let Some(replay) = self.replay_of(mode, &file).filter(|r| r.end.ranked) else {
                continue;
            };
            let (name, score) = (table_name(replay.start.load_setup()), Score::of(&replay, file));
            match tables.iter_mut().find(|table| table.name == name) {
                Some(table) => table.scores.push(score),
                None => tables.push(ScoreTable { mode, name, scores: vec![score] }),
            }
        }
        // Of names that differ in a number, the shorter has the smaller one.
        tables.sort_by_key(|table| table.name.clone().map(|[name, _]| (name.len(), name)));
        tables
    }

    /// The tables of every ranked mode, with their best ten or with each player's best.
    pub fn score_tables(&mut self, best_of_each: bool) -> Vec<ScoreTable> {
        let ranked = self.catalog.modes().filter(|mode| mode.ranking != Ranking::Unranked);
        let mut tables: Vec<_> = ranked.flat_map(|mode| self.whole_tables(mode)).collect();
        for table in &mut tables {
            if best_of_each && table.name.is_none() {
                table.scores.extend(self.scores_among_replays(table.mode));
            }
            table.scores.sort_by_cached_key(|score| score.rank(table.mode.ranking));
            let mut seen = BTreeSet::new();
            if best_of_each {
                table.scores.retain(|score| seen.insert(player_key(&score.player)))
            } else {
                table.scores.truncate(BEST)
            }
        }
        tables
    }

    /// The first release filed a player's best with the replays if it missed the best ten.
    fn scores_among_replays(&self, mode: &Mode) -> impl Iterator<Item = Score> {
        self.shelf(REPLAYS, mode).into_iter().filter_map(|replay| {
            let end = self.summary(&replay).filter(|end| end.ranked)?;
            Some(Score { outcome: end.state, player: end.player, date: end.date, replay })
        })
    }

    /// A new round's place among the best ten, from 1, and whether it is its player's best.
    pub(super) fn standing(&mut self, replay: &Replay, file: &str) -> (Option<usize>, bool) {
        if !replay.end.ranked {
            return (None, false);
        }
        let (mode, name) = (replay.start.mode, table_name(replay.start.load_setup()));
        let rank = Score::of(replay, file.to_owned()).rank(mode.ranking);
        let tables = self.whole_tables(self.catalog.latest(mode));
        let rivals = tables.iter().filter(|table| table.name == name).flat_map(|t| &t.scores);
        let better: Vec<_> = rivals.filter(|other| other.rank(mode.ranking) < rank).collect();
        let is_players_best =
            !better.iter().any(|other| is_same_player(&other.player, &replay.end.player));
        ((better.len() < BEST).then_some(better.len() + 1), is_players_best)
    }
}
