//! The secret that leads back to a seat in a room. It lies in a file while the program runs, so
//! that one which is killed and started again comes back as a reloaded page does.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::folder::DataFolder;
use super::system::new_seed;

const SECRET_LENGTH: usize = 32;

pub fn new_secret() -> Result<String> {
    Ok(format!("{:016x}{:016x}", new_seed()?, new_seed()?))
}

/// The file is locked, so that a second running copy does not take this one's seat.
pub struct KeptSecret {
    pub secret: String,
    path: PathBuf,
    _locked: File,
}

impl KeptSecret {
    /// The secret that a killed copy has left for this server and player, or else a new one.
    pub fn take(folder: &DataFolder, server: &str, player: &str) -> Result<KeptSecret> {
        // The file's name must not tell who has played on a shared computer.
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((server, player));
        let path = folder.path_to_write(&format!("seats/{hash:016x}"))?;
        let mut file = File::options().read(true).append(true).create(true).open(&path)?;
        file.try_lock()?;
        let mut secret = io::read_to_string(&file)?;
        if secret.is_empty() {
            secret = new_secret()?;
            file.write_all(secret.as_bytes())?;
        }
        let kept = KeptSecret { secret, path, _locked: file };
        // Dropping it removes a damaged file.
        anyhow::ensure!(kept.secret.len() == SECRET_LENGTH, "the secret is damaged");
        Ok(kept)
    }
}

impl Drop for KeptSecret {
    fn drop(&mut self) {
        // A file that stays does no harm, since its room has forgotten the secret.
        let _ = fs::remove_file(&self.path);
    }
}
