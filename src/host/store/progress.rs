//! What a player has reached in a mode, such as open letters and levels.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Store, make_folder_of, mode_name, player_folder, write};
use crate::host::files::{self, MIB};
use crate::kit::{Game, Mode};

const VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 8 * MIB;

#[derive(Serialize, Deserialize)]
struct ProgressFile {
    version: u32,
    #[serde(default)]
    progress: Value,
}

fn within_store(mode: &Mode, player: &str) -> PathBuf {
    player_folder(player).join("progress").join(mode_name(mode) + ".json")
}

fn parse(text: &str) -> Result<Value> {
    let ProgressFile { version, progress } = serde_json::from_str(text)?;
    ensure!(version <= VERSION, "progress format {version} is from a later version");
    ensure!(!progress.is_null(), "it has no `progress`");
    Ok(progress)
}

/// Keeps other games from changing the file between our reading and writing it.
fn lock(path: &Path) -> Result<File> {
    make_folder_of(path)?;
    let lock =
        File::create(path.with_extension("lock")).and_then(|file| file.lock().map(|()| file));
    lock.with_context(|| format!("cannot write {}", path.display()))
}

impl Store {
    /// Hands `apply` the player's progress, `null` at first. `None` if either finds it damaged.
    pub fn with_progress<T>(
        &mut self,
        mode: &Mode,
        player: &str,
        apply: impl FnOnce(&Value) -> Result<T>,
    ) -> Option<T> {
        let within = within_store(mode, player);
        let unwritten = self.unwritten.get(&within);
        match self.path(&within).filter(|path| unwritten.is_none() && path.exists()) {
            Some(path) => {
                self.readable(&path, files::parse(&path, SIZE_LIMIT, |text| apply(&parse(text)?)))
            }
            None => apply(unwritten.unwrap_or(&Value::Null)).ok(),
        }
    }

    /// Adds a finished round. What cannot be written lasts until the program ends.
    pub(super) fn add_progress(&mut self, mode: &Mode, player: &str, game: &dyn Game) {
        let Ok(Some(from_nothing)) = game.progress(&Value::Null) else { return };
        let within = within_store(mode, player);
        let locked = self.path(&within).map(|path| (lock(&path), path));
        let added = self.with_progress(mode, player, |stored| game.progress(stored)).flatten();
        let file = ProgressFile { version: VERSION, progress: added.unwrap_or(from_nothing) };
        let text = serde_json::to_string(&file).expect("JSON can be written as JSON") + "\n";
        let written = match locked {
            Some((lock, path)) if !self.named.contains(&path) => {
                self.written(&path, lock.and_then(|_held| write(&path, &text)))
            }
            _ => false,
        };
        if written {
            self.unwritten.remove(&within);
        } else {
            self.unwritten.insert(within, file.progress);
        }
    }
}
