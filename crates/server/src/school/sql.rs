//! Queries that give all their rows, or at most one.

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, Params, Row};

pub fn all<T>(
    db: &Connection,
    query: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    Ok(db.prepare(query)?.query_map(values, read)?.collect::<Result<_, _>>()?)
}

pub fn one<T>(
    db: &Connection,
    query: &str,
    values: impl Params,
    read: impl FnOnce(&Row) -> rusqlite::Result<T>,
) -> Result<Option<T>> {
    Ok(db.query_row(query, values, read).optional()?)
}

/// For a query that always gives one number.
pub fn number(db: &Connection, query: &str, values: impl Params) -> Result<i64> {
    Ok(db.query_row(query, values, |row| row.get(0))?)
}
