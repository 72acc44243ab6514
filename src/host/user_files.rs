//! The files that the player names or is handed, as opposed to those that the store keeps.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fangkuai_arcade::{Outbox, OutsideEntry, OutsideFiles, Recorder};
use fangkuai_system::files::{self, Durability};
use fangkuai_system::terminal;

use super::folder::DataFolder;

/// Exports go to the data folder's `exports` or, without a data folder, to the current one.
/// Warnings go to the terminal.
pub struct DesktopOutbox(pub Option<DataFolder>);

impl Outbox for DesktopOutbox {
    fn export(&mut self, file_name: &str, bytes: &[u8]) -> Result<String> {
        let path = match &self.0 {
            Some(folder) => folder.path_to_write(&format!("exports/{file_name}"))?,
            None => file_name.into(),
        };
        let path = unused(path);
        files::write(&path, bytes, Durability::OnDisk)?;
        Ok(path.display().to_string())
    }

    fn warn(&self, warning: &str) {
        terminal::warn(warning);
    }
}

/// This path or, if there is such a file, the first free one with a number after its name.
fn unused(path: PathBuf) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let numbered = (2..).map(|number| path.with_file_name(format!("{stem}-{number}.{extension}")));
    [path.clone()].into_iter().chain(numbered).find(|path| !path.exists()).unwrap_or_default()
}

pub struct RecordFile(pub PathBuf);

impl Recorder for RecordFile {
    fn name(&self) -> String {
        self.0.display().to_string()
    }

    fn record(&mut self, replay: &[u8]) -> Result<()> {
        files::write(&self.0, replay, Durability::OnDisk)
    }
}

pub struct FileSystem;

impl OutsideFiles for FileSystem {
    fn whole_path(&self, path: &str) -> Option<String> {
        let path = std::path::absolute(path).ok().filter(|path| path.is_file() || path.is_dir())?;
        path.into_os_string().into_string().ok()
    }

    fn list(&self, folder: &str) -> Result<Vec<OutsideEntry>> {
        let mut entries = Vec::new();
        if let Some(parent) = Path::new(folder).parent() {
            entries.extend(entry("..", parent));
        }
        for found in
            fs::read_dir(folder).with_context(|| format!("cannot list {folder}"))?.flatten()
        {
            if let Some(name) = found.file_name().to_str().filter(|name| !name.starts_with('.')) {
                entries.extend(entry(name, &found.path()));
            }
        }
        Ok(entries)
    }

    fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>> {
        files::read(Path::new(path), limit)
    }
}

/// `None` for a pipe or a device, since reading one might never end.
fn entry(name: &str, path: &Path) -> Option<OutsideEntry> {
    let is_folder = path.is_dir();
    if !is_folder && !path.is_file() {
        return None;
    }
    Some(OutsideEntry { name: name.to_owned(), is_folder, path: path.to_str()?.to_owned() })
}
