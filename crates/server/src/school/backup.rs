//! A copy of the database while the server runs, and putting one back while it does not.

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, OpenFlags};

use super::pool::School;
use super::secrets::new_key;
use super::{sql, time};
use crate::database::{self, FILE};

const FOLDER: &str = "backups";

/// Keeps a second server, and a restore, out of the data folder until the result is dropped.
pub fn lock_folder(folder: &Path) -> Result<File> {
    database::make_folder(folder)?;
    let path = folder.join("server.lock");
    let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            bail!("a fangkuai-server is running on {}; stop it first", folder.display())
        }
        // Some network folders have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// The time, and a few random digits for two that are made within a second.
fn new_name() -> String {
    format!("{}-{:.4}", time::local(time::now()).strftime("%Y-%m-%d-%H%M%S"), new_key())
}

fn check_is_backup(file: &Path) -> Result<()> {
    let mut magic = [0; 16];
    let is_sqlite =
        File::open(file)?.read_exact(&mut magic).is_ok() && magic == *b"SQLite format 3\0";
    ensure!(is_sqlite, "it is no backup of fangkuai-server");
    let db = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let tables = "SELECT count(*) FROM sqlite_schema WHERE name IN ('pupils', 'replays', 'rooms')";
    let is_ours = database::check_version(&db)? > 0 && sql::number(&db, tables, [])? == 3;
    ensure!(is_ours, "it is no backup of fangkuai-server");
    let state: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    ensure!(state == "ok", "it is damaged: {state}");
    Ok(())
}

/// Copies a database as it is at one moment. A kill leaves the file that was there, or the copy.
fn copy(db: &Connection, to: &Path) -> Result<()> {
    let draft = to.with_file_name(format!(".tmp-{}", new_key()));
    let write = || -> Result<()> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create_new(true).open(&draft)?;
        let name = std::path::absolute(&draft)?;
        db.execute("VACUUM INTO ?1", [name.to_str().context("its path is not Unicode")?])?;
        file.sync_all()?;
        drop(file);
        Ok(fs::rename(&draft, to)?)
    };
    let written = write().with_context(|| format!("cannot write {}", to.display()));
    if written.is_err() {
        let _ = fs::remove_file(&draft);
    }
    written
}

/// Writes a backup to a file or into a folder, by default the data folder's own. In a folder it
/// gets a new name. A file that is given is replaced only if it is a backup. Returns its path.
pub fn make(school: &School, given: Option<&Path>) -> Result<PathBuf> {
    let name = format!("server-{}.sqlite", new_name());
    let file = match given {
        Some(folder) if folder.is_dir() => folder.join(name),
        Some(file) => file.to_owned(),
        None => {
            database::make_folder(&school.folder.join(FOLDER))?;
            school.folder.join(FOLDER).join(name)
        }
    };
    if file.exists() {
        let is_live = fs::canonicalize(&file)? == fs::canonicalize(school.folder.join(FILE))?;
        ensure!(!is_live, "{} is the database itself", file.display());
        check_is_backup(&file).with_context(|| format!("{} is left as it is", file.display()))?;
    }
    school.read(|db| copy(db, &file))?;
    Ok(file)
}

/// Puts a backup in the database's place. Returns the folder to which that has gone, if any.
pub fn restore(folder: &Path, backup: &Path) -> Result<Option<PathBuf>> {
    check_is_backup(backup).with_context(|| backup.display().to_string())?;
    let _held = lock_folder(folder)?;
    let incoming = folder.join("restored.sqlite");
    copy(&Connection::open_with_flags(backup, OpenFlags::SQLITE_OPEN_READ_ONLY)?, &incoming)?;
    let aside = folder.join(FOLDER).join(format!("replaced-{}", new_name()));
    for ending in ["-shm", "-wal", ""] {
        let name = format!("{FILE}{ending}");
        if folder.join(&name).exists() {
            database::make_folder(&aside)?;
            fs::rename(folder.join(&name), aside.join(&name))?;
        }
    }
    fs::rename(incoming, folder.join(FILE))?;
    Ok(aside.exists().then_some(aside))
}
