//! The program's folder. It notes what changes, so that the page can keep that with the program.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fangkuai_machine::{Entry, FileError, Files, MemoryFiles};
use serde_json::json;

use crate::messages::Returned;

#[derive(Default)]
struct Folder {
    files: MemoryFiles,
    /// A program may read its sources, but must not cost the student their text.
    sources: BTreeSet<String>,
    /// For each changed file's name in capitals, the name as the program wrote it.
    changed: BTreeMap<String, String>,
}

/// All clones are one folder.
#[derive(Clone, Default)]
pub struct Disk(Rc<RefCell<Folder>>);

impl Disk {
    pub fn add(&mut self, name: String, bytes: Vec<u8>, is_source: bool) {
        let key = self.locate(&name, false);
        let mut folder = self.0.borrow_mut();
        if is_source {
            folder.sources.insert(key.clone());
        }
        folder.files.0.insert(key, bytes);
    }

    pub fn take_change(&mut self) -> Returned {
        let mut folder = self.0.borrow_mut();
        let Some((key, name)) = folder.changed.pop_first() else { return Returned::default() };
        let bytes = folder.files.0.get(&key).cloned();
        let value = json!({"name": name, "isRemoved": bytes.is_none()});
        Returned { value, bytes: bytes.unwrap_or_default() }
    }

    fn change(
        &mut self,
        path: &str,
        change: impl FnOnce(&mut MemoryFiles) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let key = self.locate(path, false);
        let mut folder = self.0.borrow_mut();
        if key.is_empty() || folder.sources.contains(&key) {
            return Err(FileError::Denied);
        }
        change(&mut folder.files)?;
        let name = path.rsplit(['/', '\\', ':']).next().unwrap_or(path);
        folder.changed.insert(key, name.to_owned());
        Ok(())
    }
}

impl Files for Disk {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        self.0.borrow_mut().files.read(path)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.change(path, |files| files.write(path, bytes))
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        self.change(path, |files| files.remove(path))
    }

    fn list(&mut self, folder: &str) -> Vec<Entry> {
        self.0.borrow_mut().files.list(folder)
    }
}
