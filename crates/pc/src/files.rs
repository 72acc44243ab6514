//! The files that a host lets a program reach.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileError {
    Missing,
    /// It is outside the program's folders, too large, or the system refused.
    Denied,
}

pub struct Entry {
    pub name: String,
    pub size: u64,
    pub is_folder: bool,
}

/// Each path is as the program wrote it: in any letter case, perhaps with a drive and backslashes.
pub trait Files {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError>;
    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError>;
    fn remove(&mut self, path: &str) -> Result<(), FileError>;
    fn list(&mut self, folder: &str) -> Vec<Entry>;

    fn make_folder(&mut self, _path: &str) -> Result<(), FileError> {
        Ok(())
    }

    /// A name that is the same for all paths of one file. For a process, it is the system's path.
    fn locate(&mut self, path: &str, _is_only_read: bool) -> String {
        file_name(path).to_uppercase()
    }
}

/// The last part of a DOS path.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['\\', '/', ':']).next().unwrap_or(path)
}

/// One folder in memory, by names in capitals. Every path leads to it.
#[derive(Default)]
pub struct MemoryFiles(pub BTreeMap<String, Vec<u8>>);

impl Files for MemoryFiles {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let name = self.locate(path, true);
        self.0.get(&name).cloned().ok_or(FileError::Missing)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        let name = self.locate(path, false);
        self.0.insert(name, bytes.to_vec());
        Ok(())
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        let name = self.locate(path, false);
        self.0.remove(&name).map(drop).ok_or(FileError::Missing)
    }

    fn list(&mut self, _folder: &str) -> Vec<Entry> {
        let entry = |(name, bytes): (&String, &Vec<u8>)| Entry {
            name: name.clone(),
            size: bytes.len() as u64,
            is_folder: false,
        };
        self.0.iter().map(entry).collect()
    }
}
