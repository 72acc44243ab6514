//! Reading files within a size limit, writing them atomically, and refusing an output that would
//! destroy another file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use fangkuai_kit::{FileKind, check_size, decode};

/// The bytes in a mebibyte.
pub const MIB: u64 = 1 << 20;
/// A file is first written as a *draft*, a temporary file with this prefix, and then renamed.
const DRAFT_PREFIX: &str = ".tmp";
/// Symbolic links may form a loop, so only this many are followed.
const MOST_LINKS: usize = 40;
/// On Windows, a virus scanner or another copy may hold a file open for a moment.
const RENAME_PAUSES_MS: &[u64] = if cfg!(windows) { &[10, 20, 40, 80, 160, 320, 640] } else { &[] };

/// The bytes of a file. One of more than `limit` bytes is an error.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let cannot_read = || format!("cannot read {}", path.display());
    let name = path.display().to_string();
    let file = File::open(path).with_context(cannot_read)?;
    let size = file.metadata().with_context(cannot_read)?.len();
    check_size(&name, size, limit)?;
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes).with_context(cannot_read)?;
    // A pipe has no size before it is read.
    check_size(&name, bytes.len() as u64, limit)?;
    Ok(bytes)
}

/// The text of a file of at most `limit` bytes, decoded by [`decode`].
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let bytes = read(path, limit)?;
    Ok(decode(&bytes, None).with_context(|| path.display().to_string())?.into_owned())
}

/// Decodes a stream to UTF-8 by its byte-order mark. Bytes that are not valid UTF-8 pass through
/// unchanged.
pub fn decoding(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Reads a file's text and parses it. The parser's errors get the file's name.
pub fn parse<T>(path: &Path, limit: u64, parser: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parser(&read_text(path, limit)?).with_context(|| path.display().to_string())
}

/// Refuses an output that is one of the inputs, a settings file or a file of another kind. A slip
/// on the command line would otherwise destroy it.
pub fn check_output(output: &Path, kind: FileKind, inputs: &[&Path]) -> Result<()> {
    let place = output.display();
    let target = follow_links(output);
    for input in inputs {
        let is_same = input.is_file() && input.canonicalize().ok() == target.canonicalize().ok();
        ensure!(!is_same, "{place}: the output would replace the input; give it another name");
    }
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let mut beginning = Vec::new();
    if target.is_file() {
        // A file that cannot be read is judged by its name.
        let _ = File::open(&target)
            .and_then(|file| file.take(FileKind::BYTES_NEEDED as u64).read_to_end(&mut beginning));
    }
    let is_other = !beginning.is_empty() && FileKind::of(&name, &beginning) != kind;
    ensure!(
        !is_other && !name.eq_ignore_ascii_case("settings.toml"),
        "{place}: the output would replace a file of another kind; give it another name"
    );
    Ok(())
}

/// Whether a write must also outlast a power cut. Being killed never leaves half a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// The bytes may stay in the system's cache for a while.
    Cached,
    /// The bytes reach the disk before the new file replaces the old one.
    OnDisk,
}

/// Replaces a file in one step, so that a failure leaves what was there. A link is followed, and
/// a device or a pipe is written to directly.
pub fn write(path: &Path, bytes: &[u8], durability: Durability) -> Result<()> {
    let mut written = replace(path, bytes, durability);
    if written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
        // Another running copy may have removed the draft as stale before it was locked.
        written = replace(path, bytes, durability);
    }
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Where a path leads, whether or not anything is there.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 1..MOST_LINKS {
        let (Some(folder), Ok(target)) = (path.parent(), fs::read_link(&path)) else { break };
        path = folder.join(target);
    }
    path
}

fn replace(path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = std::path::absolute(follow_links(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut drafts = tempfile::Builder::new();
    let mut draft = drafts.prefix(DRAFT_PREFIX).make_in(folder, |name| File::create_new(name))?;
    // The lock tells other copies that the draft is in use. Where there are no locks, its age does.
    let _ = draft.as_file().try_lock();
    if let Some(old) = old {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    if durability == Durability::OnDisk {
        draft.as_file().sync_all()?;
    }
    // The draft is closed first, since on Windows its lock would keep readers from the new file.
    rename(&draft.into_temp_path(), &path)
}

/// Renames a file. On Windows it tries again for about a second while the file is in use.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for &pause in RENAME_PAUSES_MS {
        match fs::rename(from, to) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                thread::sleep(Duration::from_millis(pause));
            }
            done => return done,
        }
    }
    fs::rename(from, to)
}

/// Removes the drafts that killed copies have left in a folder, and down to `depth` folders below.
pub fn remove_stale_drafts(folder: &Path, depth: u32) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX);
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            if depth > 0 {
                remove_stale_drafts(&entry.path(), depth - 1);
            }
        } else if is_draft && is_stale(&entry.path()) {
            // A draft that cannot be removed is tried again at the next start.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether no program is writing a draft: it has no lock or, without locks, is an hour old.
fn is_stale(draft: &Path) -> bool {
    let Ok(file) = File::open(draft) else { return false };
    let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
    match file.try_lock() {
        Ok(()) => true,
        Err(fs::TryLockError::WouldBlock) => false,
        Err(fs::TryLockError::Error(_)) => age().is_some_and(|age| age.as_secs() > 3600),
    }
}
