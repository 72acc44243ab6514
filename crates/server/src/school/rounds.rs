//! Storing rounds that have been checked, and reading them.

use std::collections::BTreeMap;

use anyhow::Result;
use fangkuai_arcade::round::Replay;
use fangkuai_arcade::shell::{BEST, TableName};
use fangkuai_class::protocol::{Best, SentRound, Verdict};
use fangkuai_class::{RoundKey, Stage};
use fangkuai_kit::{Catalog, Ranking};
use rusqlite::{Connection, Row, params};

use super::check::{Checked, unpack};
use super::pupils::Pupil;
use super::sql;

/// For one pupil, with a kilobyte more for each round. A busy year of 2,000 rounds takes 5 MiB.
pub const BYTES_A_PUPIL: i64 = 256 << 20;
const BYTES_A_ROW: i64 = 1 << 10;
/// No more rounds are added to an answer that has this size.
const BYTES_AN_ANSWER: usize = 1 << 20;
pub const FINISHED: i64 = Stage::Finished as i64;
const COLUMNS: &str =
    "id, stage, game, mode, at, ticks, score, score_table, passed, speed, accuracy, on_own_file";

/// A round as the teacher's pages list it.
#[derive(Clone, Default)]
pub struct Played {
    pub id: i64,
    pub is_finished: bool,
    pub game: String,
    pub mode: String,
    pub at: i64,
    pub ticks: u32,
    pub score: i64,
    pub table: TableName,
    /// `None` for play that is not practice.
    pub passed: Option<bool>,
    pub speed: Option<f64>,
    pub accuracy: Option<f64>,
    pub on_own_file: bool,
}

fn table(row: &Row, column: &str) -> rusqlite::Result<TableName> {
    Ok(serde_json::from_str(&row.get::<_, String>(column)?).unwrap_or_default())
}

fn played(row: &Row) -> rusqlite::Result<Played> {
    Ok(Played {
        id: row.get(0)?,
        is_finished: row.get::<_, i64>(1)? == FINISHED,
        game: row.get(2)?,
        mode: row.get(3)?,
        at: row.get(4)?,
        ticks: row.get(5)?,
        score: row.get(6)?,
        table: table(row, "score_table")?,
        passed: row.get(8)?,
        speed: row.get(9)?,
        accuracy: row.get(10)?,
        on_own_file: row.get(11)?,
    })
}

fn key(row: &Row) -> rusqlite::Result<RoundKey> {
    let stage = match row.get::<_, i64>(2)? {
        0 => Stage::Saved,
        1 => Stage::GivenUp,
        _ => Stage::Finished,
    };
    Ok(RoundKey { id: row.get(0)?, ticks: row.get(1)?, stage })
}

/// Sorted.
pub fn keys(db: &Connection, pupil: i64) -> Result<Vec<RoundKey>> {
    let query = "SELECT round, ticks, stage FROM rounds WHERE pupil = ?1 ORDER BY 1, 2, 3";
    sql::all(db, query, [pupil], key)
}

/// Returns the round's id, or else the verdict on one that is not added.
pub fn add(db: &Connection, pupil: i64, round: &Checked) -> Result<Result<i64, Verdict>> {
    let Checked { key: RoundKey { id, ticks, stage }, stamp, marks, .. } = round;
    let query =
        "SELECT round, ticks, stage FROM rounds WHERE pupil = ?1 AND round = ?2 ORDER BY 2, 3";
    if round.key.is_covered_by(&sql::all(db, query, params![pupil, id], key)?) {
        return Ok(Err(Verdict::Kept));
    }
    let query = "SELECT coalesce(sum(bytes), 0), coalesce(sum(stamp = ?2 AND round != ?3), 0)
        FROM rounds WHERE pupil = ?1";
    let read = |row: &Row| Ok((row.get::<_, i64>(0)?, row.get::<_, i64>(1)?));
    let (used, copies) = db.query_row(query, params![pupil, stamp, id], read)?;
    let bytes = round.packed.len() as i64 + BYTES_A_ROW;
    if copies > 0 {
        return Ok(Err(Verdict::Refused("it is a copy of another round".into())));
    } else if used + bytes > BYTES_A_PUPIL {
        return Ok(Err(Verdict::NotNow("this pupil's space on the server is full".into())));
    }
    let shorter =
        "DELETE FROM rounds WHERE pupil = ?1 AND round = ?2 AND ticks <= ?3 AND stage != ?4";
    db.execute(shorter, params![pupil, id, ticks, FINISHED])?;
    let (mode, is_finished) = (round.playback.round().mode(), *stage == Stage::Finished);
    let change = "INSERT INTO rounds VALUES
        (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18)";
    let values = params![
        pupil,
        id,
        ticks,
        *stage as i64,
        mode.game,
        mode.name,
        stamp,
        round.date,
        round.at,
        bytes,
        i64::try_from(round.score).unwrap_or(i64::MAX),
        round.playback.round().game().status().level,
        round.is_ranked,
        serde_json::to_string(&round.table)?,
        marks.as_ref().map(|marks| marks.passed && is_finished),
        marks.as_ref().and_then(|marks| marks.speed),
        marks.as_ref().and_then(|marks| marks.accuracy()),
        marks.as_ref().is_some_and(|marks| marks.on_own_file),
    ];
    db.execute(change, values)?;
    let row = db.last_insert_rowid();
    db.execute("INSERT INTO replays VALUES (?1, ?2)", params![row, round.packed])?;
    Ok(Ok(row))
}

/// The first of these rounds of hers, and how many of the keys that answers.
pub fn fetch(db: &Connection, pupil: i64, keys: Vec<RoundKey>) -> Result<(Vec<SentRound>, usize)> {
    let query = "SELECT replay FROM rounds JOIN replays ON replays.round = id
        WHERE pupil = ?1 AND rounds.round = ?2 AND ticks = ?3 AND stage = ?4";
    let (mut rounds, mut taken, mut bytes) = (Vec::new(), 0, 0);
    for key in keys.into_iter().take(100) {
        let values = params![pupil, key.id, key.ticks, key.stage as i64];
        if let Some(packed) = sql::one(db, query, values, |row| row.get::<_, Vec<u8>>(0))? {
            let replay = unpack(&packed)?;
            if bytes > 0 && bytes + replay.len() > BYTES_AN_ANSWER {
                break;
            }
            bytes += replay.len();
            rounds.push(SentRound { key, replay });
        }
        taken += 1;
    }
    Ok((rounds, taken))
}

/// The id of the pupil who has played a round.
pub fn owner(db: &Connection, round: i64) -> Result<Option<i64>> {
    sql::one(db, "SELECT pupil FROM rounds WHERE id = ?1", [round], |row| row.get(0))
}

pub fn replay(db: &Connection, round: i64, catalog: Catalog) -> Result<Replay> {
    let query = "SELECT replay FROM replays WHERE round = ?1";
    let packed: Vec<u8> = db.query_row(query, [round], |row| row.get(0))?;
    Replay::parse(&unpack(&packed)?, catalog)
}

/// Her rounds from this time on, the earliest first.
pub fn since(db: &Connection, pupil: i64, at: i64) -> Result<Vec<Played>> {
    let query =
        format!("SELECT {COLUMNS} FROM rounds WHERE pupil = ?1 AND at >= ?2 ORDER BY at, id");
    sql::all(db, &query, [pupil, at], played)
}

pub fn get(db: &Connection, id: i64) -> Result<Played> {
    Ok(db.query_row(&format!("SELECT {COLUMNS} FROM rounds WHERE id = ?1"), [id], played)?)
}

/// The tables of a class, in the catalog's order.
pub fn best_ten(db: &Connection, pupils: &[Pupil], catalog: Catalog) -> Result<Vec<Best>> {
    let query = "SELECT game, mode, score_table, date, ticks, score, level FROM rounds
        WHERE pupil = ?1 AND ranked";
    let mut tables: BTreeMap<_, Vec<Best>> = BTreeMap::new();
    for pupil in pupils {
        let read = |row: &Row| {
            Ok(Best {
                game: row.get(0)?,
                mode: row.get(1)?,
                table: table(row, "score_table")?,
                name: pupil.name.clone(),
                date: row.get(3)?,
                ticks: row.get(4)?,
                score: row.get::<_, i64>(5)?.unsigned_abs(),
                level: row.get(6)?,
            })
        };
        for best in sql::all(db, query, [pupil.id], read)? {
            let place = catalog.modes().position(|m| m.game == best.game && m.name == best.mode);
            let name = best.table.clone().map(|[name, _]| (name.len(), name));
            tables.entry((place, name)).or_default().push(best);
        }
    }
    let mut all = Vec::new();
    for mut table in tables.into_values() {
        let mode = catalog.mode(&table[0].game, &table[0].mode);
        let by_time = mode.is_some_and(|mode| mode.ranking == Ranking::ShortestTime);
        let time = |best: &Best| if by_time { best.ticks } else { 0 };
        table.sort_by(|a, b| (time(a), b.score, &a.date).cmp(&(time(b), a.score, &b.date)));
        all.extend(table.into_iter().take(BEST));
    }
    Ok(all)
}
