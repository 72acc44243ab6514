//! Classes, and who teaches them.

use anyhow::Result;
use fangkuai_arcade::player::{NAME_LENGTH, name_key, player_name};
use rusqlite::{Connection, Row, params};

use super::fault::fault;
use super::sql;

#[derive(Clone)]
pub struct Class {
    pub id: i64,
    pub name: String,
    /// Until then, only the games that have a report are open.
    pub closed_until: i64,
}

fn class(row: &Row) -> rusqlite::Result<Class> {
    Ok(Class { id: row.get(0)?, name: row.get(1)?, closed_until: row.get(2)? })
}

/// The name of a class, a pupil or a teacher, as it is kept.
pub fn plain_name(typed: &str) -> Result<String> {
    player_name(&Vec::from_iter(typed.split_whitespace()).join(" ")).map_err(|_| {
        fault(
            "A name has 1 to {} printable characters.",
            "名字要有 1 到 {} 个字。",
            &[&NAME_LENGTH],
        )
    })
}

/// A teacher's classes or, without one, all.
pub fn of(db: &Connection, teacher: Option<i64>) -> Result<Vec<Class>> {
    let query = "SELECT id, name, closed_until FROM classes
        WHERE ?1 IS NULL OR id IN (SELECT class FROM teaching WHERE teacher = ?1) ORDER BY name";
    sql::all(db, query, [teacher], class)
}

pub fn named(db: &Connection, name: &str, teacher: Option<i64>) -> Result<Vec<Class>> {
    let mut classes = of(db, teacher)?;
    classes.retain(|class| name_key(&class.name) == name_key(name));
    Ok(classes)
}

pub fn get(db: &Connection, id: i64) -> Result<Option<Class>> {
    sql::one(db, "SELECT id, name, closed_until FROM classes WHERE id = ?1", [id], class)
}

/// The class, if this teacher teaches it.
pub fn taught(db: &Connection, teacher: i64, id: i64) -> Result<Option<Class>> {
    let query = "SELECT id, name, closed_until FROM classes JOIN teaching ON class = id
        WHERE teacher = ?1 AND id = ?2";
    sql::one(db, query, [teacher, id], class)
}

fn check_free(db: &Connection, name: &str, teacher: Option<i64>, own: Option<i64>) -> Result<()> {
    if named(db, name, teacher)?.iter().any(|class| Some(class.id) != own) {
        return Err(fault(
            "You have a class named {} already.",
            "你已经有一个叫 {} 的班级了。",
            &[&name],
        ));
    }
    Ok(())
}

pub fn add(db: &Connection, name: &str, teacher: Option<i64>) -> Result<i64> {
    check_free(db, name, teacher, None)?;
    db.execute("INSERT INTO classes (name) VALUES (?1)", [name])?;
    let id = db.last_insert_rowid();
    if let Some(teacher) = teacher {
        add_teacher(db, id, teacher)?;
    }
    Ok(id)
}

pub fn rename(db: &Connection, class: i64, name: &str, teacher: i64) -> Result<()> {
    check_free(db, name, Some(teacher), Some(class))?;
    db.execute("UPDATE classes SET name = ?2 WHERE id = ?1", params![class, name])?;
    Ok(())
}

pub fn close_games(db: &Connection, class: i64, until: i64) -> Result<()> {
    db.execute("UPDATE classes SET closed_until = ?2 WHERE id = ?1", [class, until])?;
    Ok(())
}

/// With its pupils and all their data.
pub fn erase(db: &Connection, class: i64) -> Result<()> {
    db.execute("DELETE FROM classes WHERE id = ?1", [class])?;
    Ok(())
}

/// It does nothing if the class has gone.
pub fn add_teacher(db: &Connection, class: i64, teacher: i64) -> Result<()> {
    let change = "INSERT OR IGNORE INTO teaching SELECT ?1, id FROM classes WHERE id = ?2";
    db.execute(change, [teacher, class])?;
    Ok(())
}

/// The class's open invitations end too, since she may have kept one.
pub fn remove_teacher(db: &Connection, class: i64, teacher: i64) -> Result<()> {
    db.execute("DELETE FROM teaching WHERE teacher = ?1 AND class = ?2", [teacher, class])?;
    db.execute("DELETE FROM links WHERE purpose ->> '$.invite.class' = ?1", [class])?;
    if sql::number(db, "SELECT count(*) FROM teaching WHERE class = ?1", [class])? == 0 {
        return Err(fault("A class needs at least one teacher.", "班级至少要有一位老师。", &[]));
    }
    Ok(())
}
