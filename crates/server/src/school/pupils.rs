//! Pupils, their cards, and the keys that a card is exchanged for.

use std::collections::BTreeSet;

use anyhow::Result;
use fangkuai_arcade::player::name_key;
use fangkuai_class::protocol::Membership;
use rusqlite::{Connection, Row, params};

use super::fault::fault;
use super::secrets::{hash_key, new_card, new_key};
use super::sql;

pub const LARGEST_CLASS: usize = 2000;
/// A pupil who signs in on more computers than this is signed out on the first.
const TOKENS: i64 = 100;
const LARGEST_SETTINGS: usize = 64 << 10;
const COLUMNS: &str = "id, class, name, card, removed";

#[derive(Clone)]
pub struct Pupil {
    pub id: i64,
    pub class: i64,
    pub name: String,
    pub card: String,
    /// She is then in no list and cannot sign in, but all her work is kept.
    pub is_removed: bool,
}

fn pupil(row: &Row) -> rusqlite::Result<Pupil> {
    let (id, class, name) = (row.get(0)?, row.get(1)?, row.get(2)?);
    Ok(Pupil { id, class, name, card: row.get(3)?, is_removed: row.get(4)? })
}

pub fn get(db: &Connection, id: i64) -> Result<Option<Pupil>> {
    sql::one(db, &format!("SELECT {COLUMNS} FROM pupils WHERE id = ?1"), [id], pupil)
}

/// Those who were removed too, in the order of their names.
pub fn ever_in(db: &Connection, class: i64) -> Result<Vec<Pupil>> {
    let query = format!("SELECT {COLUMNS} FROM pupils WHERE class = ?1");
    let mut pupils = sql::all(db, &query, [class], pupil)?;
    pupils.sort_by_cached_key(|pupil| name_key(&pupil.name));
    Ok(pupils)
}

pub fn of(db: &Connection, class: i64) -> Result<Vec<Pupil>> {
    Ok(ever_in(db, class)?.into_iter().filter(|pupil| !pupil.is_removed).collect())
}

fn free_card(db: &Connection) -> Result<String> {
    loop {
        let card = new_card();
        if sql::number(db, "SELECT count(*) FROM pupils WHERE card = ?1", [&card])? == 0 {
            return Ok(card);
        }
    }
}

/// Adds those whom the class does not have yet, so that a list can be given again. Returns the
/// names that it had already.
pub fn add(db: &Connection, class: i64, names: &[String]) -> Result<Vec<String>> {
    let mut taken = BTreeSet::from_iter(of(db, class)?.iter().map(|pupil| name_key(&pupil.name)));
    let mut known = Vec::new();
    for name in names {
        if !taken.insert(name_key(name)) {
            known.push(name.clone());
            continue;
        }
        let change = "INSERT INTO pupils (class, name, player, card) VALUES (?1, ?2, ?3, ?4)";
        db.execute(change, params![class, name, new_key(), free_card(db)?])?;
        add_sender(db, db.last_insert_rowid())?;
    }
    if taken.len() > LARGEST_CLASS {
        return Err(fault(
            "A class has at most {} pupils.",
            "一个班最多 {} 名学生。",
            &[&LARGEST_CLASS],
        ));
    }
    Ok(known)
}

fn add_sender(db: &Connection, pupil: i64) -> Result<()> {
    let change = "INSERT INTO senders SELECT ?2, id, player FROM pupils WHERE id = ?1";
    db.execute(change, params![pupil, new_key()])?;
    Ok(())
}

/// Stores her name, her class and whether she is removed.
pub fn update(db: &Connection, pupil: &Pupil) -> Result<()> {
    let Pupil { id, class, name, is_removed, .. } = pupil;
    let is_namesake = |other: &Pupil| other.id != *id && name_key(&other.name) == name_key(name);
    if !is_removed && of(db, *class)?.iter().any(is_namesake) {
        let en = "That class has a pupil named {} already. Rename one, or merge the two.";
        return Err(fault(en, "该班已有叫 {} 的学生。请改名，或合并两人。", &[name]));
    }
    let change = "UPDATE pupils SET class = ?2, name = ?3, removed = ?4 WHERE id = ?1";
    db.execute(change, params![id, class, name, is_removed])?;
    Ok(())
}

/// The old card opens nothing more, and whoever has signed in with it is signed out.
pub fn replace_card(db: &Connection, pupil: i64) -> Result<()> {
    db.execute("UPDATE pupils SET card = ?2 WHERE id = ?1", params![pupil, free_card(db)?])?;
    db.execute("DELETE FROM tokens WHERE pupil = ?1", [pupil])?;
    db.execute("DELETE FROM senders WHERE pupil = ?1", [pupil])?;
    add_sender(db, pupil)
}

/// Computers that are signed in as `from` go on as `into`, and so does what they have not sent.
pub fn merge(db: &Connection, from: i64, into: i64) -> Result<()> {
    for change in [
        "UPDATE OR IGNORE rounds SET pupil = ?2 WHERE pupil = ?1",
        "UPDATE OR IGNORE assigned SET pupil = ?2 WHERE pupil = ?1",
        "UPDATE attempts SET pupil = ?2 WHERE round IN (SELECT id FROM rounds WHERE pupil = ?2)
            AND pupil = ?1",
        "UPDATE tokens SET pupil = ?2 WHERE pupil = ?1",
        "UPDATE senders SET pupil = ?2 WHERE pupil = ?1",
        "REPLACE INTO progress SELECT ?2, game, mode, '', '', NULL FROM progress WHERE pupil = ?1",
    ] {
        db.execute(change, [from, into])?;
    }
    erase(db, from)
}

/// With all her data.
pub fn erase(db: &Connection, pupil: i64) -> Result<()> {
    db.execute("DELETE FROM pupils WHERE id = ?1", [pupil])?;
    Ok(())
}

pub fn sign_in(db: &Connection, card: &str) -> Result<Option<Membership>> {
    let query = "SELECT id, name, pupils.player, key FROM pupils
        JOIN senders ON pupil = id AND senders.player = pupils.player
        WHERE card = ?1 AND NOT removed";
    let read = |row: &Row| {
        let (name, player, sender) = (row.get(1)?, row.get(2)?, row.get(3)?);
        Ok((row.get::<_, i64>(0)?, Membership { token: new_key(), sender, player, name }))
    };
    let Some((id, member)) = sql::one(db, query, [card], read)? else { return Ok(None) };
    db.execute("INSERT INTO tokens VALUES (?1, ?2)", params![hash_key(&member.token), id])?;
    let oldest = "DELETE FROM tokens WHERE rowid IN
        (SELECT rowid FROM tokens WHERE pupil = ?1 ORDER BY rowid DESC LIMIT -1 OFFSET ?2)";
    db.execute(oldest, [id, TOKENS])?;
    Ok(Some(member))
}

pub fn sign_out(db: &Connection, token: &str) -> Result<()> {
    db.execute("DELETE FROM tokens WHERE hash = ?1", [hash_key(token)])?;
    Ok(())
}

pub fn of_token(db: &Connection, token: &str) -> Result<Option<Pupil>> {
    let query = format!(
        "SELECT {COLUMNS} FROM pupils JOIN tokens ON pupil = id WHERE hash = ?1 AND NOT removed"
    );
    sql::one(db, &query, [hash_key(token)], pupil)
}

/// With the id that rounds sent by this key must carry.
pub fn of_sender(db: &Connection, key: &str) -> Result<Option<(Pupil, String)>> {
    let query = format!(
        "SELECT {COLUMNS}, senders.player FROM pupils JOIN senders ON pupil = id
        WHERE key = ?1 AND NOT removed"
    );
    sql::one(db, &query, [key], |row| Ok((pupil(row)?, row.get(5)?)))
}

pub fn settings(db: &Connection, pupil: i64) -> Result<String> {
    let text = sql::one(db, "SELECT settings FROM pupils WHERE id = ?1", [pupil], |row| row.get(0));
    Ok(text?.unwrap_or_default())
}

/// Returns whether they were small enough.
pub fn set_settings(db: &Connection, pupil: i64, text: &str) -> Result<bool> {
    let change = "UPDATE pupils SET settings = ?2 WHERE id = ?1";
    Ok(text.len() <= LARGEST_SETTINGS && db.execute(change, params![pupil, text])? > 0)
}
