//! An assignment whose file the teacher is still checking.

use anyhow::Result;
use fangkuai_class::Work;
use fangkuai_kit::Correction;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::assignments::Terms;
use super::sql;
use super::time::{DAY, now};

/// A class keeps its latest so many, for a day.
const MOST: i64 = 8;

pub struct Draft {
    pub id: i64,
    pub class: i64,
    pub plan: Plan,
    pub file: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub terms: Terms,
    /// It has no file yet.
    pub work: Work,
    pub file_name: String,
    /// All that she has done in the review, which is done again for each request.
    pub steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
pub enum Step {
    /// The setting of this index goes on to its next value.
    Setting(usize),
    Row(usize, Correction),
}

pub fn add(db: &Connection, class: i64, plan: &Plan, file: &[u8]) -> Result<i64> {
    let old = "DELETE FROM drafts WHERE until < ?1
        OR id IN (SELECT id FROM drafts WHERE class = ?2 ORDER BY id DESC LIMIT -1 OFFSET ?3)";
    db.execute(old, [now(), class, MOST - 1])?;
    let values = params![class, now() + DAY, serde_json::to_string(plan)?, file];
    db.execute("INSERT INTO drafts VALUES (NULL, ?1, ?2, ?3, ?4)", values)?;
    Ok(db.last_insert_rowid())
}

pub fn get(db: &Connection, id: i64) -> Result<Option<Draft>> {
    let query = "SELECT class, draft, file FROM drafts WHERE id = ?1";
    let found: Option<(i64, String, Vec<u8>)> = sql::one(db, query, [id], |row| row.try_into())?;
    let Some((class, plan, file)) = found else { return Ok(None) };
    Ok(Some(Draft { id, class, plan: serde_json::from_str(&plan)?, file }))
}

pub fn update(db: &Connection, draft: &Draft) -> Result<()> {
    let values = params![draft.id, serde_json::to_string(&draft.plan)?];
    db.execute("UPDATE drafts SET draft = ?2 WHERE id = ?1", values)?;
    Ok(())
}

/// Returns whether it was there, which it is not after a second click.
pub fn delete(db: &Connection, id: i64) -> Result<bool> {
    Ok(db.execute("DELETE FROM drafts WHERE id = ?1", [id])? > 0)
}
