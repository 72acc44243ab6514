//! The data folder, as the arcade's storage.

use std::any::Any;
use std::env;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use fangkuai_arcade::{OutsideEntry, Storage};
use fangkuai_system::files::{self, Durability};
use fangkuai_system::terminal;

const HOME_VARIABLE: &str = "FANGKUAI_HOME";
const ARCADES_FOLDER: &str = "fangkuai";
/// How many folders lie below the top one at most.
const DEPTH: u32 = 4;

pub struct DataFolder {
    /// Without one, nothing is read or written.
    home: Option<PathBuf>,
    /// The file that `--record` names.
    pub record: Option<PathBuf>,
}

impl DataFolder {
    /// The folder that `FANGKUAI_HOME` names or, with `or_usual`, the system's usual one. A game
    /// from outside has one of its own, within the first and beside the second.
    pub fn find(outside_game: Option<&str>, or_usual: bool) -> DataFolder {
        let own = outside_game.map(|game| format!("{ARCADES_FOLDER}-{game}"));
        let named = env::var_os(HOME_VARIABLE).and_then(|home| std::path::absolute(home).ok());
        let named = named.map(|home| own.iter().fold(home, |home, own| home.join(own)));
        let usual = || {
            let system =
                etcetera::base_strategy::choose_native_strategy().ok().filter(|_| or_usual)?;
            Some(system.data_dir().join(own.as_deref().unwrap_or(ARCADES_FOLDER)))
        };
        DataFolder { home: named.or_else(usual), record: None }
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        let mut path = self.home.clone()?;
        path.extend(name.split('/'));
        Some(path)
    }

    /// The path of a file that is about to be written, whose folder is then there.
    fn path_to_write(&self, name: &str) -> Result<PathBuf> {
        let path = self.path(name).context("there is no data folder")?;
        fs::create_dir_all(path.parent().unwrap_or(&path)).with_context(|| cannot_write(&path))?;
        Ok(path)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn entries(folder: Option<PathBuf>) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())))
}

impl Storage for DataFolder {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        self.path(name)
            .filter(|path| path.is_file())
            .map(|path| files::read(&path, limit))
            .transpose()
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        files::write(&self.path_to_write(name)?, bytes, Durability::OnDisk)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let (from, to) = self.path(from).zip(self.path(to)).context("there is no data folder")?;
        files::rename(&from, &to).with_context(|| cannot_write(&to))
    }

    fn remove(&mut self, name: &str) {
        self.path(name).into_iter().for_each(|path| _ = fs::remove_file(path));
    }

    fn list(&self, folder: &str) -> Vec<String> {
        entries(self.path(folder)).map(|(name, _)| name).collect()
    }

    /// Without a data folder, the file goes to the current one.
    fn export(&mut self, file_name: &str, bytes: &[u8]) -> Result<String> {
        let path = match self.home {
            Some(_) => self.path_to_write(&format!("exports/{file_name}"))?,
            None => file_name.into(),
        };
        files::write(&path, bytes, Durability::OnDisk)?;
        Ok(path.display().to_string())
    }

    fn warn(&self, warning: &str) {
        terminal::warn(warning);
    }

    fn keeps(&self) -> bool {
        self.home.is_some()
    }

    fn describe(&self, name: &str) -> String {
        self.path(name).map_or(name.to_owned(), |path| path.display().to_string())
    }

    fn exists(&self, name: &str) -> bool {
        self.path(name).is_some_and(|path| path.exists())
    }

    fn read_end(&self, name: &str, length: u64) -> Option<Vec<u8>> {
        let mut file = File::open(self.path(name)?).ok()?;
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
    fn lock(&mut self, name: &str) -> Option<Box<dyn Any>> {
        let file = File::create(self.path_to_write(name).ok()?.with_extension("lock")).ok()?;
        file.lock().ok().map(|()| Box::new(file) as Box<dyn Any>)
    }

    fn tidy(&mut self) {
        // The data folder may have been pointed at one that holds other things too.
        self.home.iter().for_each(|home| files::remove_stale_drafts(home, 0));
        let ours = ["scores", "replays", "players", "exports", "recent"];
        for folder in ours.into_iter().filter_map(|name| self.path(name)) {
            files::remove_stale_drafts(&folder, DEPTH);
        }
    }

    fn record_file(&self) -> Option<String> {
        self.record.as_ref().map(|path| path.display().to_string())
    }

    fn record(&mut self, replay: &[u8]) -> Result<()> {
        self.record.iter().try_for_each(|path| files::write(path, replay, Durability::OnDisk))
    }

    fn outside_path(&self, path: &str) -> Option<String> {
        let path = std::path::absolute(path).ok().filter(|path| path.is_file() || path.is_dir())?;
        path.into_os_string().into_string().ok()
    }

    fn list_outside(&self, folder: &str) -> Vec<OutsideEntry> {
        let parent = Path::new(folder).parent().map(|parent| ("..".to_owned(), parent.to_owned()));
        let shown = entries(Some(folder.into())).filter(|(name, _)| !name.starts_with('.'));
        let entry = |(name, path): (String, PathBuf)| {
            // Reading a pipe or a device might never end.
            let is_folder = Some(path.is_dir()).filter(|&is_folder| is_folder || path.is_file())?;
            Some(OutsideEntry { name, is_folder, path: path.into_os_string().into_string().ok()? })
        };
        parent.into_iter().chain(shown).filter_map(entry).collect()
    }

    fn read_outside(&self, path: &str, limit: u64) -> Result<Vec<u8>> {
        files::read(Path::new(path), limit)
    }
}
