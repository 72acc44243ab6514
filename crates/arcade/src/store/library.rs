//! The files that the chooser offers: those in a mode's folder, those used lately, and any others.

use anyhow::{Context, Result, bail};
use fangkuai_kit::{AcceptedFiles, GivenFile, has_extension};

use super::files::Files;
use super::layout::MIB;
use super::versioned;
use crate::hosts::OutsideFiles;
use crate::hosts::Storage;
use crate::shell::{Chooser, FileRow, FileSource};

const RECENT: &str = "recent";
const MOST_RECENT: usize = 8;

pub struct Library {
    pub outside: Option<Box<dyn OutsideFiles>>,
}

fn row(label: &str, source: FileSource) -> FileRow {
    FileRow { label: label.to_owned(), is_recent: false, source }
}

fn recent_file(folder: &str) -> String {
    format!("{RECENT}/{folder}.json")
}

/// The paths that were last opened for the modes of this folder, the latest first.
fn recent(files: &mut Files, folder: &str) -> Vec<String> {
    let read = |text: &str| versioned::read(text, RECENT);
    files.parse(&recent_file(folder), MIB, read).unwrap_or_default()
}

/// Keeps a file that has no path to come back to. It takes the place of an earlier one of its name.
pub fn add(files: &mut Files, folder: &str, file: &GivenFile) {
    if !["", ".", ".."].contains(&file.short_name()) {
        files.write_now(&format!("{folder}/{}", file.short_name()), &file.bytes);
    }
}

impl Library {
    fn whole_path(&self, path: &str) -> Option<String> {
        self.outside.as_ref()?.whole_path(path)
    }

    pub fn note_recent(&self, files: &mut Files, folder: &str, path: &str) {
        let Some(path) = self.whole_path(path) else { return };
        if path.starts_with(&files.storage.describe(&format!("{folder}/"))) {
            return;
        }
        let mut paths = recent(files, folder);
        paths.retain(|other| *other != path);
        paths.insert(0, path);
        paths.truncate(MOST_RECENT);
        files.write(&recent_file(folder), versioned::write(RECENT, &paths));
    }

    /// The mode's own folder and the files used lately.
    pub fn chooser(&self, files: &mut Files, kind: &AcceptedFiles) -> Chooser {
        let mut names = files.list(kind.folder);
        names.retain(|name| has_extension(name, kind.extensions));
        names.sort_by_cached_key(|name| name.to_lowercase());
        let mut rows = Vec::new();
        for name in names {
            rows.push(row(&name, FileSource::Stored(format!("{}/{name}", kind.folder))));
        }
        for path in recent(files, kind.folder) {
            let label = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
            rows.push(FileRow { label, is_recent: true, source: FileSource::Outside(path) });
        }
        rows.push(row("", self.whole_path(".").map_or(FileSource::Picker, FileSource::Folder)));
        Chooser::new(files.storage.describe(kind.folder), true, rows)
    }

    /// A folder beyond the storage.
    pub fn outside_chooser(&self, kind: &AcceptedFiles, folder: String) -> Result<Chooser> {
        let mut entries = self.outside.as_ref().context("that is no folder")?.list(&folder)?;
        entries.retain(|entry| entry.is_folder || has_extension(&entry.name, kind.extensions));
        entries.sort_by_cached_key(|entry| {
            (!entry.is_folder, entry.name != "..", entry.name.to_lowercase())
        });
        let rows = entries.into_iter().map(|entry| {
            let source = if entry.is_folder { FileSource::Folder } else { FileSource::Outside };
            row(&entry.name, source(entry.path))
        });
        Ok(Chooser::new(folder, false, rows.collect()))
    }

    pub fn read(&self, files: &Files, source: &FileSource, limit: u64) -> Result<GivenFile> {
        match (source, &self.outside) {
            (FileSource::Stored(name), _) => {
                let place = files.storage.describe(name);
                let bytes = files.read(name, limit)?.with_context(|| format!("{place} is gone"))?;
                Ok(GivenFile::new(place, bytes))
            }
            (FileSource::Outside(path), Some(outside)) => {
                Ok(GivenFile::new(path, outside.read(path, limit)?))
            }
            _ => bail!("that is no file"),
        }
    }
}
