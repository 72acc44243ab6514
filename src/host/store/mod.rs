//! The folder of scores, replays, saves, progress and settings. `docs/formats.md` lays it out.
//!
//! Nothing here fails: trouble becomes a warning, and play goes on. A file that cannot be read is
//! never written or removed.

mod keeper;
mod progress;
mod rounds;

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::{env, fs, panic};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use serde_json::Value;

pub use keeper::Keeper;
pub use rounds::{Save, read_replay};

use super::files::{self, Durability, MIB};
use crate::kit::Mode;
use crate::shell::{Notice, Settings};

const HOME_VARIABLE: &str = "FANGKUAI_HOME";
const SETTINGS: &str = "settings.toml";

#[derive(Default)]
pub struct Store {
    /// Without one, nothing is read or written.
    home: Option<PathBuf>,
    /// Progress that is in no file, by the path that the file has within the folder.
    unwritten: HashMap<PathBuf, Value>,
    /// A save that is being written, and its file.
    saving: Option<(PathBuf, JoinHandle<Result<()>>)>,
    notices: Vec<Notice>,
    named: HashSet<PathBuf>,
    warned_of_writing: bool,
}

impl Store {
    /// The folder that `FANGKUAI_HOME` names, or none.
    pub fn named() -> Store {
        let home = env::var_os(HOME_VARIABLE).and_then(|home| std::path::absolute(home).ok());
        Store { home, ..Store::default() }
    }

    /// The folder that `FANGKUAI_HOME` names, or the system's usual one.
    pub fn usual() -> Store {
        let system = || {
            Some(
                etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("fangkuai"),
            )
        };
        Store { home: Store::named().home.or_else(system), ..Store::default() }
    }

    /// The warnings since this was last asked. Each is on standard error too.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        if self.saving.as_ref().is_some_and(|(_, thread)| thread.is_finished()) {
            self.flush();
        }
        std::mem::take(&mut self.notices)
    }

    /// Waits for the save that is being written.
    pub fn flush(&mut self) {
        if let Some((path, thread)) = self.saving.take() {
            self.written(&path, thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
    }

    pub fn settings(&mut self) -> Settings {
        self.read_settings().unwrap_or_default()
    }

    pub fn save_settings(&mut self, settings: &Settings) {
        if let (Some(path), Some(_)) = (self.path(SETTINGS), self.read_settings()) {
            self.written(&path, write(&path, &settings.to_toml()));
        }
    }

    /// `None` if there is a file that cannot be used.
    fn read_settings(&mut self) -> Option<Settings> {
        let Some(path) = self.path(SETTINGS).filter(|path| path.exists()) else {
            return Some(Settings::default());
        };
        self.readable(&path, files::parse(&path, MIB, Settings::parse))
    }

    /// Writes a game's own kind of file, in the current folder if there is no other.
    pub fn export(&mut self, extension: &str, text: &str) -> Option<PathBuf> {
        let path =
            self.path("exports").unwrap_or_default().join(format!("{}.{extension}", new_id()));
        let result = write(&path, text);
        // The player asked for this file, so its failure is shown even after an earlier one.
        self.warned_of_writing &= result.is_ok();
        self.written(&path, result).then_some(path)
    }

    fn path(&self, within: impl AsRef<Path>) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join(within))
    }

    /// What was read from a file, or a warning, once for each file.
    fn readable<T>(&mut self, path: &Path, read: Result<T>) -> Option<T> {
        if let Err(error) = &read
            && self.named.insert(path.to_owned())
        {
            warn(error, "the file is left as it is");
            self.notices.push(Notice::Unreadable(path.to_owned()));
        }
        read.ok()
    }

    /// Whether a file was written. The first failure gives the only warning.
    fn written(&mut self, path: &Path, write: Result<()>) -> bool {
        if let Err(error) = &write
            && !std::mem::replace(&mut self.warned_of_writing, true)
        {
            warn(error, "play goes on, but may not be kept");
            self.notices.push(Notice::CannotWrite(path.to_owned()));
        }
        write.is_ok()
    }
}

fn warn(error: &anyhow::Error, consequence: &str) {
    // The screen has the warning too, so a closed standard error is no reason to stop.
    let _ = writeln!(io::stderr(), "warning: {error:#}; {consequence}");
}

fn make_folder_of(path: &Path) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn write(path: &Path, text: &str) -> Result<()> {
    make_folder_of(path)?;
    files::write(path, text.as_bytes(), Durability::OnDisk)
}

/// A file name that no other round has, and that sorts by time.
fn new_id() -> String {
    let time = jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%6fZ");
    format!("{time}-{}", std::process::id())
}

fn mode_name(mode: &Mode) -> String {
    format!("{}-{}", mode.game, mode.name)
}

/// A player's folder. The `@` keeps names such as `con` from meaning anything to Windows.
fn player_folder(name: &str) -> PathBuf {
    let escape = |c: char| match c {
        _ if c.is_alphanumeric() => c.to_string(),
        _ => c.to_string().bytes().map(|byte| format!("%{byte:02x}")).collect(),
    };
    Path::new("players")
        .join(format!("@{}", name.to_lowercase().chars().map(escape).collect::<String>()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_within_its_own_folder() {
        assert_eq!(player_folder("Ann"), Path::new("players/@ann"));
        assert_eq!(player_folder("小明"), Path::new("players/@小明"));
        assert_eq!(player_folder("../%2e"), Path::new("players/@%2e%2e%2f%252e"));
    }
}
