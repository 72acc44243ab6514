//! Reading text files within a size limit, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub const MIB: u64 = 1 << 20;

/// The text of a file of at most `limit` bytes: UTF-8, or what its byte-order mark says.
/// Bytes that are not text become U+FFFD, for the parser to name with their line.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let (path, limit_kib) = (path.display(), limit >> 10);
    ensure!(bytes.len() as u64 <= limit, "{path}: larger than the limit of {limit_kib} KiB");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// What a parser makes of a file's text. Its errors get the file's name.
pub fn parse<T>(path: &Path, limit: u64, parser: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parser(&read_text(path, limit)?).with_context(|| path.display().to_string())
}

/// Refuses an output that is the input, which a slip on the command line would otherwise destroy.
pub fn ensure_apart(input: &Path, output: &Path) -> Result<()> {
    let same = input.is_file() && input.canonicalize().ok() == output.canonicalize().ok();
    ensure!(
        !same,
        "{}: the output would replace the input; give it another name",
        output.display()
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
    replace(path, bytes, durability).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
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
    draft.persist(&path)?;
    Ok(())
}
