//! The SQLite file, and the thread that writes it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;

use crate::limits::lock;

/// Each runs once, in order. `user_version` counts those that have. Released ones never change.
const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE rooms (code TEXT PRIMARY KEY, saved TEXT NOT NULL) STRICT;
    CREATE TABLE switches (name TEXT PRIMARY KEY) STRICT;
"];

/// By code: what to store, or `None` to remove the room.
type Unwritten = HashMap<String, Option<String>>;

pub struct Database {
    connection: Arc<Mutex<Connection>>,
    /// A later version of a room replaces one that waits, so a slow disk costs no memory.
    unwritten: Arc<Mutex<Unwritten>>,
    writer: SyncSender<()>,
}

fn connect(file: &Path) -> Result<Connection> {
    let mut connection = Connection::open(file)?;
    connection.pragma_update(None, "journal_mode", "wal")?;
    let change = connection.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
    let done: u32 = change.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(done as usize <= MIGRATIONS.len(), "it is from a later version of fangkuai-server");
    for migration in &MIGRATIONS[done as usize..] {
        change.execute_batch(migration)?;
    }
    change.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    change.commit()?;
    Ok(connection)
}

fn write(connection: &mut Connection, rooms: Unwritten) -> Result<()> {
    let change = connection.transaction()?;
    for (code, saved) in rooms {
        match saved {
            Some(saved) => change.execute("REPLACE INTO rooms VALUES (?1, ?2)", [code, saved])?,
            None => change.execute("DELETE FROM rooms WHERE code = ?1", [code])?,
        };
    }
    Ok(change.commit()?)
}

impl Database {
    pub fn open(folder: &Path) -> Result<Database> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let file = folder.join("server.sqlite");
        let connection =
            connect(&file).with_context(|| format!("cannot open {}", file.display()))?;
        let (writer, wake_ups) = sync_channel(1);
        let connection = Arc::new(Mutex::new(connection));
        let database = Database { connection, unwritten: Arc::default(), writer };
        let (connection, unwritten) = (database.connection.clone(), database.unwritten.clone());
        std::thread::spawn(move || {
            for () in wake_ups {
                let rooms = std::mem::take(&mut *lock(&unwritten));
                if let Err(error) = write(&mut lock(&connection), rooms) {
                    eprintln!("fangkuai-server: cannot write {}: {error}", file.display());
                }
            }
        });
        Ok(database)
    }

    /// Each stored room's code and text.
    pub fn rooms(&self) -> Result<Vec<(String, String)>> {
        let connection = lock(&self.connection);
        let mut query = connection.prepare("SELECT code, saved FROM rooms")?;
        let rows = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Stores or removes a room soon, without waiting.
    pub fn put_room(&self, code: &str, saved: Option<String>) {
        lock(&self.unwritten).insert(code.to_owned(), saved);
        // If the channel is full, the writer is going to look anyway.
        let _ = self.writer.try_send(());
    }

    pub fn is_on(&self, switch: &str) -> Result<bool> {
        let connection = lock(&self.connection);
        Ok(connection.prepare("SELECT 1 FROM switches WHERE name = ?1")?.exists([switch])?)
    }

    pub fn switch(&self, switch: &str, on: bool) -> Result<()> {
        let change = if on {
            "REPLACE INTO switches VALUES (?1)"
        } else {
            "DELETE FROM switches WHERE name = ?1"
        };
        lock(&self.connection).execute(change, [switch])?;
        Ok(())
    }
}
