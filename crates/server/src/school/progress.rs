//! Each pupil's progress, added up as the arcade does it, and the report that follows from it.

use std::collections::BTreeMap;

use anyhow::Result;
use fangkuai_arcade::round::Playback;
use fangkuai_arcade::shell::PlayerReport;
use fangkuai_class::Stage;
use fangkuai_kit::{Keeps, ModeProgress, TICKS_PER_SECOND};
use rusqlite::{Connection, params};
use serde_json::Value;

use super::check::Checked;
use super::pool::School;
use super::pupils::{self, Pupil};
use super::rounds::{self, FINISHED};
use super::sql;

const STORE: &str = "REPLACE INTO progress VALUES (?1, ?2, ?3, ?4, ?5, ?6)";

/// A round that cannot be added leaves the progress as it was, as in the arcade.
fn with_round(progress: Value, playback: &Playback) -> Value {
    playback.round().game().progress(&progress).ok().flatten().unwrap_or(progress)
}

/// Adds a new round. One that comes after a later one makes the progress stale instead.
pub fn add(db: &Connection, pupil: i64, round: &Checked) -> Result<()> {
    let mode = round.playback.round().mode();
    if mode.keeps != Keeps::Progress || round.key.stage != Stage::Finished {
        return Ok(());
    }
    let query = "SELECT first_stamp, last_stamp, value FROM progress
        WHERE pupil = ?1 AND game = ?2 AND mode = ?3";
    let stored = sql::one(db, query, params![pupil, mode.game, mode.name], |row| row.try_into())?;
    let (first, last, value): (String, String, Option<String>) =
        stored.unwrap_or((round.stamp.clone(), String::new(), Some(Value::Null.to_string())));
    let value = match value.filter(|_| last <= round.stamp) {
        Some(text) => Some(with_round(serde_json::from_str(&text)?, &round.playback).to_string()),
        None => None,
    };
    db.execute(STORE, params![pupil, mode.game, mode.name, first, round.stamp, value])?;
    Ok(())
}

/// Plays all her rounds of a mode again, outside any transaction, since that may take a second.
fn make_again(school: &School, pupil: i64, game: &str, mode: &str) -> Result<ModeProgress> {
    let query = "SELECT id, stamp FROM rounds
        WHERE pupil = ?1 AND game = ?2 AND mode = ?3 AND stage = ?4 ORDER BY stamp";
    let finished = |db: &Connection| -> Result<Vec<(i64, String)>> {
        sql::all(db, query, params![pupil, game, mode, FINISHED], |row| row.try_into())
    };
    let counted = school.read(finished)?;
    let mut stored = Value::Null;
    for (id, _) in &counted {
        let replay = school.read(|db| rounds::replay(db, *id, school.catalog))?;
        stored = with_round(stored, &Playback::unverified(replay)?);
    }
    let [first_round, last_round] =
        [counted.first(), counted.last()].map(|r| r.map(|r| r.1.clone()));
    school.write(|db| {
        if !counted.is_empty() && finished(db)? == counted {
            db.execute(
                STORE,
                params![pupil, game, mode, first_round, last_round, stored.to_string()],
            )?;
        }
        Ok(())
    })?;
    Ok(ModeProgress { stored, first_round, last_round })
}

/// The games' own columns.
fn cells(school: &School, pupil: i64) -> Result<Vec<Value>> {
    let mut cells = Vec::new();
    for game in school.catalog.games {
        let Some(report) = &game.report else { continue };
        let query = "SELECT mode, first_stamp, last_stamp, value FROM progress
            WHERE pupil = ?1 AND game = ?2";
        let rows: Vec<(String, _, _, Option<String>)> = school
            .read(|db| sql::all(db, query, params![pupil, game.name], |row| row.try_into()))?;
        let mut by_mode = BTreeMap::new();
        for (mode, first_round, last_round, value) in rows {
            let progress = match value {
                Some(text) => {
                    ModeProgress { stored: serde_json::from_str(&text)?, first_round, last_round }
                }
                None => make_again(school, pupil, game.name, &mode)?,
            };
            by_mode.insert(mode, progress);
        }
        let own = (report.cells)(&|mode| by_mode.get(mode).cloned().unwrap_or_default());
        cells.extend(own.unwrap_or_else(|_| vec![Value::Null; report.columns.len()]));
    }
    Ok(cells)
}

/// The row that `fangkuai report` would give for her.
pub fn report_on(school: &School, pupil: &Pupil) -> Result<PlayerReport> {
    // A round counts once, by its longest version.
    let length = "SELECT coalesce(sum(longest), 0)
        FROM (SELECT max(ticks) AS longest FROM rounds WHERE pupil = ?1 GROUP BY round)";
    let last = "SELECT date FROM rounds WHERE pupil = ?1 ORDER BY at DESC LIMIT 1";
    let ticks = school.read(|db| sql::number(db, length, [pupil.id]))?.unsigned_abs();
    let minute = u64::from(60 * TICKS_PER_SECOND);
    Ok(PlayerReport {
        name: pupil.name.clone(),
        last_played: school.read(|db| sql::one(db, last, [pupil.id], |row| row.get(0)))?,
        minutes: (ticks + minute / 2) / minute,
        cells: cells(school, pupil.id)?,
    })
}

pub fn report(school: &School, class: i64) -> Result<Vec<PlayerReport>> {
    let pupils = school.read(|db| pupils::of(db, class))?;
    pupils.iter().map(|pupil| report_on(school, pupil)).collect()
}
