//! Teachers, their sessions, and the links that work once.

use anyhow::Result;
use fangkuai_arcade::player::name_key;
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};

use super::fault::fault;
use super::secrets::{hash_key, new_key};
use super::sql;
use super::time::{DAY, HOUR, MINUTE, now};

pub const SESSION: i64 = 12 * HOUR;

#[derive(Clone)]
pub struct Teacher {
    pub id: i64,
    pub name: String,
}

/// What a link is for.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// It makes the first teacher, while there is none.
    First,
    /// It makes another teacher or takes one that there is, who then teaches this class too.
    Invite { class: Option<i64> },
    /// It sets a teacher's password anew.
    Reset { teacher: i64 },
    /// It signs a device in, with no password.
    Device { teacher: i64 },
}

fn teacher(row: &Row) -> rusqlite::Result<Teacher> {
    Ok(Teacher { id: row.get(0)?, name: row.get(1)? })
}

/// The first teacher comes first.
pub fn all(db: &Connection) -> Result<Vec<Teacher>> {
    sql::all(db, "SELECT id, name FROM teachers ORDER BY id", [], teacher)
}

pub fn of_class(db: &Connection, class: i64) -> Result<Vec<Teacher>> {
    let query = "SELECT id, name FROM teachers JOIN teaching ON teacher = id WHERE class = ?1";
    sql::all(db, query, [class], teacher)
}

/// With the hash of her password.
pub fn named(db: &Connection, name: &str) -> Result<Option<(Teacher, String)>> {
    let query = "SELECT id, name, password FROM teachers WHERE name_key = ?1";
    sql::one(db, query, [name_key(name.trim())], |row| Ok((teacher(row)?, row.get(2)?)))
}

/// The first teacher gets the classes that the command line has made before her.
pub fn add(db: &Connection, name: &str, password_hash: &str) -> Result<i64> {
    if named(db, name)?.is_some() {
        return Err(fault(
            "There is a teacher named {} already.",
            "已经有一位叫 {} 的老师了。",
            &[&name],
        ));
    }
    let change = "INSERT INTO teachers (name, name_key, password) VALUES (?1, ?2, ?3)";
    db.execute(change, [name, &name_key(name), password_hash])?;
    let id = db.last_insert_rowid();
    if all(db)?.len() == 1 {
        db.execute("INSERT INTO teaching SELECT ?1, id FROM classes", [id])?;
    }
    Ok(id)
}

/// All her sessions end, and so do the links that would begin one.
pub fn set_password(db: &Connection, teacher: i64, password_hash: &str) -> Result<()> {
    db.execute("UPDATE teachers SET password = ?2 WHERE id = ?1", params![teacher, password_hash])?;
    db.execute("DELETE FROM sessions WHERE teacher = ?1", [teacher])?;
    for purpose in [Purpose::Reset { teacher }, Purpose::Device { teacher }] {
        db.execute("DELETE FROM links WHERE purpose = ?1", [serde_json::to_string(&purpose)?])?;
    }
    Ok(())
}

/// Returns the session's key.
pub fn start_session(db: &Connection, teacher: i64) -> Result<String> {
    let key = new_key();
    db.execute("DELETE FROM sessions WHERE until < ?1", [now()])?;
    let values = params![hash_key(&key), teacher, now() + SESSION];
    db.execute("INSERT INTO sessions VALUES (?1, ?2, ?3)", values)?;
    Ok(key)
}

pub fn of_session(db: &Connection, key: &str) -> Result<Option<Teacher>> {
    let query = "SELECT id, name FROM teachers JOIN sessions ON teacher = id
        WHERE hash = ?1 AND until > ?2";
    sql::one(db, query, params![hash_key(key), now()], teacher)
}

pub fn end_session(db: &Connection, key: &str) -> Result<()> {
    db.execute("DELETE FROM sessions WHERE hash = ?1", [hash_key(key)])?;
    Ok(())
}

/// Returns the link's path.
pub fn make_link(db: &Connection, purpose: Purpose) -> Result<String> {
    let lasts = match purpose {
        Purpose::First | Purpose::Invite { .. } => 7 * DAY,
        Purpose::Reset { .. } => DAY,
        Purpose::Device { .. } => 5 * MINUTE,
    };
    let key = new_key();
    db.execute("DELETE FROM links WHERE until < ?1", [now()])?;
    let values = params![hash_key(&key), serde_json::to_string(&purpose)?, now() + lasts];
    db.execute("INSERT INTO links VALUES (?1, ?2, ?3)", values)?;
    Ok(format!("/teach/link/{key}"))
}

pub fn link(db: &Connection, key: &str) -> Result<Option<Purpose>> {
    let query = "SELECT purpose FROM links WHERE hash = ?1 AND until > ?2";
    let text = sql::one(db, query, params![hash_key(key), now()], |row| row.get::<_, String>(0))?;
    Ok(match text.map(|text| serde_json::from_str(&text)).transpose()? {
        Some(Purpose::First) if !all(db)?.is_empty() => None,
        purpose => purpose,
    })
}

/// What a link was for, which then works no more.
pub fn use_link(db: &Connection, key: &str) -> Result<Option<Purpose>> {
    let purpose = link(db, key)?;
    db.execute("DELETE FROM links WHERE hash = ?1", [hash_key(key)])?;
    Ok(purpose)
}
