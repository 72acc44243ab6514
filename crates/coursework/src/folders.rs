//! The files that a program reaches: those in the current folder and in its own, with their folders.

use std::fs;
use std::path::{Path, PathBuf};

use fangkuai_machine::{Entry, FileError, Files};
use fangkuai_pc::file_name;

use crate::dos_path;

const LARGEST_FILE: u64 = 64 << 20;

pub struct Folders {
    /// The current folder, where new files go, and then the program's own.
    roots: Vec<PathBuf>,
    /// The same, without links. `None` for a process, which nothing holds in.
    bounds: Option<Vec<PathBuf>>,
}

impl Folders {
    pub fn new(own: &[PathBuf], is_bounded: bool) -> Folders {
        let roots: Vec<_> = [PathBuf::new()].into_iter().chain(own.iter().cloned()).collect();
        let real = |root: &PathBuf| Path::new(".").join(root).canonicalize().ok();
        Folders { bounds: is_bounded.then(|| roots.iter().filter_map(real).collect()), roots }
    }

    /// Whether something that exists is inside, wherever its links lead. Hidden files are not, since
    /// the current folder may be the user's home.
    fn holds(&self, path: &Path) -> bool {
        let Some(bounds) = &self.bounds else { return true };
        let Ok(real) = Path::new(".").join(path).canonicalize() else { return false };
        let is_plain =
            |inside: &Path| inside.iter().all(|part| !part.as_encoded_bytes().starts_with(b"."));
        bounds.iter().any(|bound| real.strip_prefix(bound).is_ok_and(is_plain))
    }

    /// The folder that a path means from a root. Of somebody's `C:\GAME\DATA`, the longest end that
    /// is there counts, and at last the root itself.
    fn folder(root: &Path, path: &str) -> PathBuf {
        let starts = path
            .match_indices(['\\', '/', ':'])
            .map(|(at, _)| path[at + 1..].trim_start_matches(['\\', '/']));
        [path]
            .into_iter()
            .chain(starts)
            .find_map(|end| dos_path::folder(root, end))
            .unwrap_or_else(|| root.to_owned())
    }

    fn existing(&self, path: &str, roots: usize) -> Option<PathBuf> {
        let roots = self.roots.iter().take(roots);
        let found: Vec<_> = roots
            .filter_map(|root| dos_path::entry(&Self::folder(root, path), file_name(path)))
            .collect();
        found.iter().find(|found| self.holds(found)).or(found.first()).cloned()
    }

    /// Where a path is written: always from the current folder.
    fn target(&self, path: &str) -> PathBuf {
        self.existing(path, 1)
            .unwrap_or_else(|| Self::folder(Path::new(""), path).join(file_name(path)))
    }

    fn checked_target(&self, path: &str) -> Result<PathBuf, FileError> {
        let (target, name) = (self.target(path), file_name(path));
        let is_allowed = match target.symlink_metadata() {
            Ok(_) => self.holds(&target) && target.is_file(),
            Err(_) => {
                self.holds(dos_path::parent(&target))
                    && !name.starts_with('.')
                    && !name.contains(char::is_control)
            }
        };
        if is_allowed { Ok(target) } else { Err(FileError::Denied) }
    }
}

impl Files for Folders {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let found = self
            .existing(path, usize::MAX)
            .filter(|found| !found.is_dir())
            .ok_or(FileError::Missing)?;
        let is_allowed = self.holds(&found)
            && found.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_FILE);
        is_allowed.then(|| fs::read(found).ok()).flatten().ok_or(FileError::Denied)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        fs::write(self.checked_target(path)?, bytes).map_err(|_| FileError::Denied)
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        fs::remove_file(self.checked_target(path)?).map_err(|_| FileError::Missing)
    }

    fn list(&mut self, folder: &str) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        for root in &self.roots {
            let folder = Path::new(".").join(Self::folder(root, folder));
            for found in fs::read_dir(&folder)
                .into_iter()
                .flatten()
                .flatten()
                .filter(|found| self.holds(&found.path()))
            {
                let name = found.file_name().to_string_lossy().into_owned();
                if let Ok(file) = found.path().metadata()
                    && entries.iter().all(|known| known.name != name)
                {
                    entries.push(Entry { name, size: file.len(), is_folder: file.is_dir() });
                }
            }
        }
        entries
    }

    fn make_folder(&mut self, path: &str) -> Result<(), FileError> {
        fs::create_dir(self.checked_target(path)?).map_err(|_| FileError::Denied)
    }

    /// The path is relative where it can be, since Windows' `fopen` fails under a folder whose name
    /// its code page lacks.
    fn locate(&mut self, path: &str, is_only_read: bool) -> String {
        let found = self
            .existing(path, usize::MAX)
            .filter(|_| is_only_read)
            .unwrap_or_else(|| self.target(path));
        let here = std::env::current_dir().unwrap_or_default();
        found.strip_prefix(here).unwrap_or(&found).to_string_lossy().into_owned()
    }
}
