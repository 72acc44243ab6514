//! The work folder. Each step leaves one whole file there, and is skipped once it has.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

pub struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> Result<Folder> {
        fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Folder(path.into()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The contents of a file, which `make` supplies if it is not there yet.
    pub fn bytes(&self, name: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let path = self.path(name);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let bytes = make()?;
                write_whole(&path, &bytes).map(|()| bytes)
            }
            read => read.with_context(|| format!("cannot read {}", path.display())),
        }
    }

    /// As [`Folder::bytes`], for a value that is kept as JSON.
    pub fn value<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        make: impl FnOnce() -> T,
    ) -> Result<T> {
        let bytes = self.bytes(name, || Ok(serde_json::to_vec(&make())?))?;
        serde_json::from_slice(&bytes)
            .with_context(|| format!("{} is damaged", self.path(name).display()))
    }
}

/// Writes all of a file or none of it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
        file.write_all(bytes)?;
        if let Ok(old) = fs::metadata(path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
