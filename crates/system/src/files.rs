//! Reading files within a size limit, and writing them whole or not at all, and never over
//! something else.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use fangkuai_kit::{FileKind, check_size, decode};

pub const MIB: u64 = 1 << 20;
/// A file is written under a name that begins so, and then renamed.
const DRAFT_PREFIX: &str = ".tmp";
const MOST_LINKS: usize = 40;
/// On Windows, a virus scanner or another copy may hold a file open for a moment.
const RENAME_PAUSES_MS: &[u64] = if cfg!(windows) { &[10, 20, 40, 80, 160, 320, 640] } else { &[] };

/// The bytes of a file of at most `limit`.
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

/// The text of a file of at most `limit` bytes, by `kit::decode`.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    Ok(decode(&read(path, limit)?).into_owned())
}

/// The same decoding, for what is read as it comes. Bytes that are not text pass as they are.
pub fn decoding(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// What a parser makes of a file's text. Its errors get the file's name.
pub fn parse<T>(path: &Path, limit: u64, parser: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parser(&read_text(path, limit)?).with_context(|| path.display().to_string())
}

/// Refuses an output that is one of the inputs, a settings file or a file of another kind. A slip
/// on the command line would otherwise destroy it.
pub fn check_output(output: &Path, kind: FileKind, inputs: &[&Path]) -> Result<()> {
    let (place, target) = (output.display(), follow_links(output));
    let same =
        |input: &&Path| input.is_file() && input.canonicalize().ok() == target.canonicalize().ok();
    ensure!(
        !inputs.iter().any(same),
        "{place}: the output would replace the input; give it another name"
    );
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let mut beginning = Vec::new();
    if target.is_file() {
        // What cannot be read is judged by its name.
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
    Cached,
    OnDisk,
}

/// Replaces a file in one step, so that a failure leaves what was there. A link is followed, and
/// a device or a pipe is written to directly.
pub fn write(path: &Path, bytes: &[u8], durability: Durability) -> Result<()> {
    // Another running copy may have taken the draft for a stale one before it was locked.
    let written = replace(path, bytes, durability).or_else(|error| match error.kind() {
        io::ErrorKind::NotFound => replace(path, bytes, durability),
        _ => Err(error),
    });
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Where a path leads, whether or not anything is there.
fn follow_links(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS);
    chain.last().unwrap_or_default()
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
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            depth
                .checked_sub(1)
                .into_iter()
                .for_each(|rest| remove_stale_drafts(&entry.path(), rest));
        } else if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && is_stale(&entry.path())
        {
            // One that stays is tried again at the next start.
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_stale(draft: &Path) -> bool {
    let Ok(file) = File::open(draft) else { return false };
    let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
    match file.try_lock() {
        Ok(()) => true,
        Err(fs::TryLockError::WouldBlock) => false,
        Err(fs::TryLockError::Error(_)) => age().is_some_and(|age| age.as_secs() > 3600),
    }
}
