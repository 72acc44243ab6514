//! The data folder, as the arcade's storage.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use fangkuai_arcade::Storage;
use fangkuai_system::files::{self, Durability};

const HOME_VARIABLE: &str = "FANGKUAI_HOME";
const ARCADES_FOLDER: &str = "fangkuai";
/// How many folders lie below the top one at most.
const DEPTH: u32 = 4;

#[derive(Clone)]
pub struct DataFolder {
    home: PathBuf,
}

impl DataFolder {
    /// The folder that `FANGKUAI_HOME` names or, with `or_usual`, the system's usual one. A game
    /// from outside has a folder of its own, within the first or beside the second.
    pub fn find(outside_game: Option<&str>, or_usual: bool) -> Option<DataFolder> {
        let own = outside_game.map(|game| format!("{ARCADES_FOLDER}-{game}"));
        let named = env::var_os(HOME_VARIABLE).and_then(|home| std::path::absolute(home).ok());
        if let Some(mut home) = named {
            if let Some(own) = own {
                home.push(own);
            }
            return Some(DataFolder { home });
        }
        if !or_usual {
            return None;
        }
        let system = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(DataFolder { home: system.data_dir().join(own.as_deref().unwrap_or(ARCADES_FOLDER)) })
    }

    fn path(&self, name: &str) -> PathBuf {
        let mut path = self.home.clone();
        for part in name.split('/') {
            // Data from another system may have names that Windows forbids, or takes for a path.
            if cfg!(windows) {
                path.push(part.replace(['\\', ':', '*', '?', '"', '<', '>', '|'], "_"));
            } else {
                path.push(part);
            }
        }
        path
    }

    /// Does the same as `tidy` among the finished rounds. That takes as long as there are rounds,
    /// so starting a game does without it.
    pub fn tidy_rounds(&self) {
        for name in ["scores", "replays"] {
            files::remove_stale_drafts(&self.path(name), DEPTH);
        }
    }

    /// Removes what writes that were cut short have left behind.
    pub fn tidy(&self) {
        // The data folder may have been pointed at one that holds other things too.
        files::remove_stale_drafts(&self.home, 0);
        for name in ["players", "exports", "recent", "computers"] {
            files::remove_stale_drafts(&self.path(name), DEPTH);
        }
    }

    /// The path of a file that is about to be written, whose folder is then there.
    pub fn path_to_write(&self, name: &str) -> Result<PathBuf> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&path)).with_context(|| cannot_write(&path))?;
        Ok(path)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

impl Storage for DataFolder {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let path = self.path(name);
        if path.is_file() { files::read(&path, limit).map(Some) } else { Ok(None) }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        files::write(&self.path_to_write(name)?, bytes, Durability::OnDisk)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let to = self.path_to_write(to)?;
        files::rename(&self.path(from), &to).with_context(|| cannot_write(&to))
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        let path = self.path(name);
        match fs::remove_file(&path) {
            Err(error) if !is_absent(&error) => {
                Err(error).with_context(|| format!("cannot remove {}", path.display()))
            }
            _ => Ok(()),
        }
    }

    fn remove_folder(&mut self, folder: &str) -> Result<()> {
        let path = self.path(folder);
        match fs::remove_dir_all(&path) {
            Err(error) if !is_absent(&error) => {
                Err(error).with_context(|| format!("cannot remove {}", path.display()))
            }
            _ => Ok(()),
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let path = self.path(folder);
        let cannot_list = || format!("cannot list {}", path.display());
        let entries = match fs::read_dir(&path) {
            Err(error) if is_absent(&error) => return Ok(Vec::new()),
            entries => entries.with_context(cannot_list)?,
        };
        let mut names = Vec::new();
        for entry in entries {
            // The store writes no name that is not Unicode.
            if let Ok(name) = entry.with_context(cannot_list)?.file_name().into_string() {
                names.push(name);
            }
        }
        Ok(names)
    }

    fn describe(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }

    fn exists(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    fn read_end(&self, name: &str, length: u64) -> Option<Vec<u8>> {
        let mut file = File::open(self.path(name)).ok()?;
        let size = file.metadata().ok()?.len();
        let mut bytes = vec![0; size.min(length) as usize];
        if size > length {
            file.seek(SeekFrom::Start(size - length)).ok()?;
        }
        file.read_exact(&mut bytes).ok().map(|()| bytes)
    }

    fn append(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path_to_write(name)?;
        let file = File::options().create(true).append(true).open(&path);
        let appended =
            file.and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()));
        appended.with_context(|| cannot_write(&path))
    }

    /// Some network folders have no locks. Writing without one beats not writing.
    fn lock(&mut self, name: &str) -> Option<Box<dyn Send>> {
        let file = File::create(self.path_to_write(name).ok()?.with_extension("lock")).ok()?;
        file.lock().ok()?;
        Some(Box::new(file))
    }
}
