//! The connections to the database that requests share.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use fangkuai_kit::Catalog;
use rusqlite::{Connection, TransactionBehavior};

use crate::database;
use crate::limits::lock;

pub struct School {
    pub catalog: Catalog,
    pub folder: PathBuf,
    idle: Mutex<Vec<Connection>>,
    /// Writers wait here, since SQLite would make them sleep and try again.
    writer: Mutex<Connection>,
}

impl School {
    pub fn open(catalog: Catalog, folder: &Path) -> Result<School> {
        let writer = Mutex::new(database::connect(folder)?);
        Ok(School { catalog, folder: folder.to_owned(), idle: Mutex::default(), writer })
    }

    pub fn read<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let idle = lock(&self.idle).pop();
        let connection = idle.map_or_else(|| database::connect(&self.folder), Ok)?;
        let result = read(&connection);
        lock(&self.idle).push(connection);
        result
    }

    /// Makes all of a change or none. It is on the disk when this returns.
    pub fn write<T>(&self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut writer = lock(&self.writer);
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = change(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    /// The same for a change that deletes, of which the write-ahead log must keep no copy.
    pub fn erase(&self, change: impl FnOnce(&Connection) -> Result<()>) -> Result<()> {
        self.write(change)?;
        Ok(lock(&self.writer).execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
    }
}
