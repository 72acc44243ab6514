//! The files that the chooser offers: those in a mode's folder, those used lately, and any others.

use anyhow::{Context, Result, bail};
use fangkuai_kit::{AcceptedFiles, GivenFile, has_extension};

use super::files::{MIB, Store};
use super::progress::{unwrap_versioned, wrap_versioned};
use crate::shell::{Chooser, FileRow, FileSource};

const RECENT: &str = "recent";
const MOST_RECENT: usize = 8;

fn row(label: &str, source: FileSource) -> FileRow {
    FileRow { label: label.to_owned(), is_recent: false, source }
}

impl Store {
    fn whole_path(&self, path: &str) -> Option<String> {
        self.outside.as_ref()?.whole_path(path)
    }

    /// The paths that were last opened for the modes of this folder, the latest first.
    fn recent(&mut self, folder: &str) -> Vec<String> {
        let read = |text: &str| Ok(serde_json::from_value(unwrap_versioned(text, RECENT)?)?);
        let paths = self.parse::<Option<_>>(&format!("{RECENT}/{folder}.json"), MIB, read);
        paths.flatten().unwrap_or_default()
    }

    pub fn note_recent(&mut self, folder: &str, path: &str) {
        let library = self.describe(folder);
        let Some(path) = self.whole_path(path).filter(|p| !p.starts_with(&library)) else {
            return;
        };
        let mut paths = self.recent(folder);
        paths.retain(|other| *other != path);
        paths.insert(0, path);
        paths.truncate(MOST_RECENT);
        self.write(&format!("{RECENT}/{folder}.json"), wrap_versioned(RECENT, &paths.into()));
    }

    /// Keeps a small file that has no path to come back to, unless its name is taken.
    pub fn add_to_library(&mut self, folder: &str, file: &GivenFile) {
        let name = format!("{folder}/{}", super::rounds::file_name(&file.name));
        if file.bytes.len() as u64 <= MIB / 8 && !self.storage.exists(&name) {
            let result = self.storage.write(&name, &file.bytes);
            self.written(&name, result);
        }
    }

    /// The mode's own folder and the files used lately, or another folder.
    pub fn chooser(&mut self, kind: &AcceptedFiles, folder: Option<String>) -> Result<Chooser> {
        let is_offered = |name: &str| has_extension(name, kind.extensions);
        if let (Some(folder), Some(outside)) = (folder, &self.outside) {
            let mut entries = outside.list(&folder)?;
            entries.retain(|entry| entry.is_folder || is_offered(&entry.name));
            entries.sort_by_cached_key(|entry| {
                (!entry.is_folder, entry.name != "..", entry.name.to_lowercase())
            });
            let rows = entries.into_iter().map(|entry| {
                if entry.is_folder {
                    row(&entry.name, FileSource::Folder(entry.path))
                } else {
                    row(&entry.name, FileSource::Outside(entry.path))
                }
            });
            return Ok(Chooser::new(folder, false, rows.collect()));
        }
        let mut files = self.list(kind.folder);
        files.sort_by_cached_key(|file| file.to_lowercase());
        let stored = files.iter().filter(|file| is_offered(file));
        let stored =
            stored.map(|file| row(file, FileSource::Stored(format!("{}/{file}", kind.folder))));
        let recent = self.recent(kind.folder).into_iter().map(|path| {
            let label = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
            FileRow { label, is_recent: true, source: FileSource::Outside(path) }
        });
        let elsewhere = self.whole_path(".").map_or(FileSource::Picker, FileSource::Folder);
        let rows = stored.chain(recent).chain([row("", elsewhere)]).collect();
        Ok(Chooser::new(self.describe(kind.folder), true, rows))
    }

    pub fn read_chosen(&self, source: &FileSource, limit: u64) -> Result<GivenFile> {
        let (name, bytes) = match source {
            FileSource::Stored(name) => (self.describe(name), self.storage.read(name, limit)?),
            FileSource::Outside(path) => {
                let outside = self.outside.as_ref().context("that is no file")?;
                (path.clone(), Some(outside.read(path, limit)?))
            }
            FileSource::Folder(_) | FileSource::Picker => bail!("that is no file"),
        };
        Ok(GivenFile::new(&name, bytes.with_context(|| format!("{name} is gone"))?))
    }
}
