//! The SQLite file, and the thread that writes it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use crate::limits::lock;

/// Each runs once, in order. `user_version` counts those that have. Released ones never change.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];
pub const FILE: &str = "server.sqlite";
/// For the other connections' writes, and those of the command line.
const PATIENCE: Duration = Duration::from_secs(30);

/// By code: what to store, or `None` to remove the room.
type Unwritten = HashMap<String, Option<String>>;

pub struct Database {
    connection: Arc<Mutex<Connection>>,
    /// A later version of a room replaces one that waits, so a slow disk costs no memory.
    unwritten: Arc<Mutex<Unwritten>>,
    writer: SyncSender<()>,
}

/// Refuses a database that this version does not know. Returns how many migrations it has had.
pub fn check_version(connection: &Connection) -> Result<usize> {
    let done: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(done as usize <= MIGRATIONS.len(), "it is from a later version of fangkuai-server");
    Ok(done as usize)
}

fn connect_and_migrate(file: &Path) -> Result<Connection> {
    let mut connection = Connection::open(file)?;
    connection.busy_timeout(PATIENCE)?;
    let done = check_version(&connection)?;
    connection.pragma_update(None, "journal_mode", "wal")?;
    // A commit is on the disk when it returns, and what is deleted is overwritten.
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON",
    )?;
    if done < MIGRATIONS.len() {
        let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for migration in &MIGRATIONS[check_version(&change)?..] {
            change.execute_batch(migration)?;
        }
        change.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
        change.commit()?;
    }
    Ok(connection)
}

/// Makes a folder that only this user can read, since it will hold children's names and cards.
pub fn make_folder(folder: &Path) -> Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(folder)
        .with_context(|| format!("cannot make {}", folder.display()))
}

pub fn connect(folder: &Path) -> Result<Connection> {
    make_folder(folder)?;
    let file = folder.join(FILE);
    connect_and_migrate(&file).with_context(|| format!("cannot open {}", file.display()))
}

pub fn setting(connection: &Connection, name: &str) -> Result<Option<String>> {
    let query = "SELECT value FROM settings WHERE name = ?1";
    Ok(connection.query_row(query, [name], |row| row.get(0)).optional()?)
}

pub fn set(connection: &Connection, name: &str, value: &str) -> Result<()> {
    connection.execute("REPLACE INTO settings VALUES (?1, ?2)", [name, value])?;
    Ok(())
}

fn write(connection: &mut Connection, rooms: Unwritten) -> Result<()> {
    let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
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
        let (connection, file) = (connect(folder)?, folder.join(FILE));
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
}
