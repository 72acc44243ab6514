//! Everything that was handed in, as one list of files. A zip file counts as a folder.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, GB18030, UTF_8, WINDOWS_1252};
use fangkuai_kit::has_extension;
use fangkuai_system::files::MIB;
use fangkuai_system::signal;
use tempfile::TempDir;
use zip::ZipArchive;

const MOST_FILES: usize = 200_000;
const MOST_FILES_IN_A_ZIP: usize = 50_000;
const LARGEST_ZIP: u64 = 1024 * MIB;
const MOST_UNPACKED: u64 = 4096 * MIB;
/// A download holds a student's zip file, which may hold another.
const DEEPEST_ZIP: u32 = 3;
const DEEPEST_FOLDER: usize = 64;
const OTHER_ARCHIVES: &[&str] = &["rar", "7z", "tar", "gz", "tgz", "xz", "bz2"];
/// What systems and editors leave, besides hidden files. CMake's folder has programs of its own.
const LITTER: &[&str] = &["__MACOSX", "Thumbs.db", "desktop.ini", "CMakeFiles"];
/// The folders of Turbo C and Borland C++ in which no student keeps work.
const COMPILERS_FOLDERS: &[&str] =
    &["include", "lib", "examples", "classlib", "crtl", "doc", "owl", "tvision"];

pub struct File {
    /// Below the folder of submissions. It has only plain names, so it never leads out of a copy.
    pub path: PathBuf,
    /// Where its bytes are.
    pub stored: PathBuf,
    pub size: u64,
}

/// Why something was not read.
pub enum Gap {
    Link,
    OtherArchive,
    Error(String),
}

pub struct Tree {
    pub files: Vec<File>,
    pub folders: BTreeSet<PathBuf>,
    pub gaps: Vec<(PathBuf, Gap)>,
    /// The teacher's own files, which are no submissions.
    left_out: Vec<PathBuf>,
    /// The files of all zip files, under numbers for names.
    unpacked: TempDir,
    unpacked_files: usize,
    unpacked_bytes: u64,
}

impl Tree {
    /// Lists a folder or a zip file, without following any link in it.
    pub fn read<'a>(root: &Path, left_out: impl Iterator<Item = &'a PathBuf>) -> Result<Tree> {
        let cannot_read = || format!("cannot read {}", root.display());
        let whole = root.canonicalize().with_context(cannot_read)?;
        let mut tree = Tree {
            files: Vec::new(),
            folders: BTreeSet::new(),
            gaps: Vec::new(),
            left_out: left_out.filter_map(|path| path.canonicalize().ok()).collect(),
            unpacked: temporary_folder()?,
            unpacked_files: 0,
            unpacked_bytes: 0,
        };
        if whole.is_dir() {
            tree.add_folder(&whole, Path::new("")).with_context(cannot_read)?;
        } else {
            ensure!(
                has_extension(&root.to_string_lossy(), &["zip"]),
                "{}: this is neither a folder nor a zip file; `fangkuai run` runs one program",
                root.display()
            );
            tree.add_zip(&whole, Path::new(""), 1).with_context(cannot_read)?;
        }
        ensure!(tree.files.len() <= MOST_FILES, "{}: over {MOST_FILES} files", root.display());
        tree.leave_out_compilers();
        tree.files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(tree)
    }

    /// Some students hand in their whole DOS drive, with hundreds of Borland's own programs.
    fn leave_out_compilers(&mut self) {
        let lower = |path: &Path| PathBuf::from(path.as_os_str().to_ascii_lowercase());
        let mut folders = BTreeSet::new();
        for path in self.files.iter().map(|file| lower(&file.path)) {
            if let Some(compiler) = path.ancestors().nth(2)
                && path.ends_with("include/stdio.h")
            {
                folders.extend(COMPILERS_FOLDERS.iter().map(|name| compiler.join(name)));
            }
        }
        let is_kept = |path: &Path| !lower(path).ancestors().any(|above| folders.contains(above));
        self.files.retain(|file| is_kept(&file.path));
        self.folders.retain(|folder| is_kept(folder));
        self.gaps.retain(|(path, _)| is_kept(path));
    }

    fn add_folder(&mut self, folder: &Path, path: &Path) -> Result<()> {
        ensure!(path.iter().count() <= DEEPEST_FOLDER, "over {DEEPEST_FOLDER} folders deep");
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = text_of(entry.file_name().as_encoded_bytes());
            if is_litter(&name) || self.left_out.contains(&entry.path()) {
                continue;
            }
            if self.files.len() > MOST_FILES || signal::is_asked_to_stop() {
                break;
            }
            let path = path.join(name);
            if let Err(error) = self.add_entry(&entry, &path) {
                self.gaps.push((path, Gap::Error(format!("{error:#}"))));
            }
        }
        Ok(())
    }

    fn add_entry(&mut self, entry: &fs::DirEntry, path: &Path) -> Result<()> {
        // This describes a link itself, and not what it leads to.
        let metadata = entry.metadata()?;
        if metadata.is_dir() {
            self.add_folder(&entry.path(), path)?;
            self.folders.insert(path.to_owned());
        } else if metadata.is_symlink() {
            self.gaps.push((path.to_owned(), Gap::Link));
        } else {
            ensure!(metadata.is_file(), "neither a file nor a folder");
            self.add_file(path, entry.path(), metadata.len(), 0);
        }
        Ok(())
    }

    /// `zips` counts the zip files that hold this file.
    fn add_file(&mut self, path: &Path, stored: PathBuf, size: u64, zips: u32) {
        let path = regrouped(path);
        let name = path.to_string_lossy();
        if has_extension(&name, &["zip"]) {
            match self.add_zip(&stored, &path, zips + 1) {
                Ok(()) => self.add_folders(&path),
                Err(error) => self.gaps.push((path, Gap::Error(format!("{error:#}")))),
            }
        } else if has_extension(&name, OTHER_ARCHIVES) {
            self.gaps.push((path, Gap::OtherArchive));
        } else {
            self.add_folders(path.parent().unwrap_or(&path));
            self.files.push(File { path, stored, size });
        }
    }

    fn add_folders(&mut self, folder: &Path) {
        let folders = folder.ancestors().filter(|above| !above.as_os_str().is_empty());
        self.folders.extend(folders.map(Path::to_owned));
    }

    fn add_zip(&mut self, stored: &Path, path: &Path, zips: u32) -> Result<()> {
        ensure!(zips <= DEEPEST_ZIP, "over {DEEPEST_ZIP} zip files deep");
        let mut archive = ZipArchive::new(BufReader::new(fs::File::open(stored)?))?;
        ensure!(archive.len() <= MOST_FILES_IN_A_ZIP, "over {MOST_FILES_IN_A_ZIP} files");
        let mut total: u64 = 0;
        for at in 0..archive.len() {
            total = total.saturating_add(archive.by_index_raw(at)?.size());
        }
        ensure!(total <= LARGEST_ZIP, "over {} MiB when unpacked", LARGEST_ZIP / MIB);
        ensure!(
            self.unpacked_bytes + total <= MOST_UNPACKED
                && self.unpacked_files + archive.len() <= MOST_FILES,
            "the zip files together hold over {} MiB or {MOST_FILES} files",
            MOST_UNPACKED / MIB
        );
        self.unpacked_bytes += total;
        for at in 0..archive.len() {
            ensure!(!signal::is_asked_to_stop(), "stopped");
            let mut entry = archive.by_index(at)?;
            let name = text_of(entry.name_raw());
            let Some(inside) = path_in_zip(&name) else { continue };
            let path = path.join(inside);
            if entry.is_symlink() {
                self.gaps.push((path, Gap::Link));
            } else if name.ends_with(['/', '\\']) {
                self.add_folders(&path);
            } else {
                self.unpacked_files += 1;
                let stored = self.unpacked.path().join(self.unpacked_files.to_string());
                let (size, mut file) = (entry.size(), fs::File::create_new(&stored)?);
                // Reading on to the end checks the checksum, and shows a size that was a lie.
                let copied = io::copy(&mut entry.by_ref().take(size + 1), &mut file)?;
                ensure!(copied == size, "{name} is damaged");
                self.add_file(&path, stored, size, zips);
            }
        }
        Ok(())
    }
}

pub fn temporary_folder() -> Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("fangkuai-mark-").tempdir();
    folder.context("cannot make a temporary folder")
}

/// Text of an unknown encoding. Where it is not UTF-8, it is mostly from a Chinese Windows.
pub fn text_of(bytes: &[u8]) -> String {
    let encodings: [&'static Encoding; 2] = [UTF_8, GB18030];
    for encoding in encodings {
        if let Ok(text) = fangkuai_kit::decode(bytes, Some(encoding)) {
            return text.into_owned();
        }
    }
    WINDOWS_1252.decode(bytes).0.into_owned()
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || LITTER.iter().any(|litter| litter.eq_ignore_ascii_case(name))
}

/// A zip entry's name as plain names, without a root, a drive or `..`. Litter has none.
fn path_in_zip(name: &str) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for part in name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)) {
        if is_litter(part) {
            return None;
        }
        path.push(part.replace(|c: char| c.is_control() || ":*?\"<>|".contains(c), "_"));
    }
    path.file_name().is_some().then_some(path)
}

/// Canvas puts all students' files in one folder, as `ann_1234_56789_board.h`, with `LATE_` after
/// the name if need be. This gives `ann_1234/board.h`, so that a program finds its own files.
fn regrouped(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let parts: Vec<&str> = name.split('_').collect();
    let is_id = |part: &str| part.len() >= 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    let id = if parts.get(1).is_some_and(|part| part.eq_ignore_ascii_case("late")) { 2 } else { 1 };
    if parts.len() <= id + 2 || !is_id(parts[id]) || !is_id(parts[id + 1]) {
        return path.to_owned();
    }
    let own_name = parts[id + 2..].join("_");
    if !parts[0].chars().all(char::is_lowercase) || own_name.is_empty() || is_litter(&own_name) {
        return path.to_owned();
    }
    path.with_file_name(format!("{}_{}", parts[0], parts[id])).join(own_name)
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_name_in_a_zip_file_never_leads_out(name in r"(\.\.|[./\\:aC_]|1234){0,12}") {
            if let Some(path) = path_in_zip(&name) {
                let path = regrouped(&path);
                prop_assert!(path.components().all(|part| matches!(part, Component::Normal(_))));
                prop_assert!(!path.to_string_lossy().contains(':'));
            }
        }
    }
}
