//! Finding and reading Borland's `.CHR` files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fangkuai_bgi::borland::Fonts;
use fangkuai_bgi::{StrokedFont, Typeface};
use fangkuai_system::files;

use crate::dos_path;

/// The format's offsets have 16 bits, so no font is larger.
const LONGEST_FONT: u64 = 256 << 10;

/// The fonts in `folder`, and those that it lacks from beside `file`.
pub fn load(folder: Option<&Path>, file: &Path) -> Result<Fonts> {
    let find = |folder: &Path, typeface: Typeface| dos_path::entry(folder, typeface.file_name());
    if let Some(folder) = folder {
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        ensure!(
            Typeface::ALL.iter().any(|&typeface| find(folder, typeface).is_some()),
            "{}: none of Borland's fonts is there, such as TRIP.CHR",
            folder.display()
        );
    }
    let mut fonts = Fonts::default();
    for typeface in Typeface::ALL {
        let mut folders = folder.into_iter().chain([dos_path::parent(file)]);
        if let Some(path) = folders.find_map(|folder| find(folder, typeface)) {
            fonts.set(typeface, read(&path)?);
        }
    }
    Ok(fonts)
}

fn read(path: &Path) -> Result<StrokedFont> {
    let bytes = files::read(path, LONGEST_FONT)?;
    StrokedFont::from_chr(&bytes).with_context(|| path.display().to_string())
}
