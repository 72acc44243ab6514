//! Finding a file by a name written for DOS: in any letter case, with backslashes and a drive.

use std::fs;
use std::path::{Path, PathBuf};

use fangkuai_pc::file_name;

/// The entry of a folder that has this name in any letter case. An exact match comes first.
pub fn entry(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let names = fs::read_dir(listed).ok()?.flatten().map(|entry| entry.file_name());
    names.filter(|found| found.eq_ignore_ascii_case(name)).min().map(|found| folder.join(found))
}

/// The folder that a DOS path's file is in, counted from `base`. A path on somebody's `C:` drive
/// has none.
pub fn folder(base: &Path, path: &str) -> Option<PathBuf> {
    let folders = &path[..path.len() - file_name(path).len()];
    if Path::new(path).is_absolute() {
        return Some(PathBuf::from(folders)).filter(|folder| folder.is_dir());
    }
    let mut parts = folders.split(['\\', '/']).filter(|part| !part.is_empty());
    parts.try_fold(base.to_owned(), |folder, part| entry(&folder, part))
}

/// The file that a DOS path means from `base`. If its folders are not there, it is looked for in
/// `base` itself.
pub fn find(base: &Path, path: &str) -> Option<PathBuf> {
    entry(&folder(base, path).unwrap_or_else(|| base.to_owned()), file_name(path))
}

/// The folder of a file, which is empty for a bare name.
pub fn parent(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}
