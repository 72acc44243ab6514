//! What the arcade needs of a window, a script or a page.

use std::any::Any;

use anyhow::{Result, bail};
use fangkuai_kit::Question;
use serde_json::Value;

/// Named bytes that outlast the program. Names are paths with `/`, such as `scores/a/1.replay`.
pub trait Storage: Send {
    /// `None` if there is no such file, and an error if it has more than `limit` bytes.
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>>;

    /// Replaces a file in one step: a failure leaves what was there.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()>;

    /// Renames a file, or a folder with all that is in it.
    fn rename(&mut self, from: &str, to: &str) -> Result<()>;

    /// Removes a file, if it can.
    fn remove(&mut self, name: &str);

    /// The last parts of the names of the files and folders right within a folder, in any order.
    /// The top folder is `""`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Hands the player a file to keep, and says where it went.
    fn export(&mut self, file_name: &str, bytes: &[u8]) -> Result<String>;

    /// Tells whoever started the program, besides the notice on screen.
    fn warn(&self, warning: &str);

    /// Whether anything is stored at all. If not, no round is, and the rest lasts for this run.
    fn keeps(&self) -> bool {
        true
    }

    /// A name as messages give it.
    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }

    fn exists(&self, name: &str) -> bool {
        !matches!(self.read(name, u64::MAX), Ok(None))
    }

    /// At least the last `length` bytes of a file.
    fn read_end(&self, name: &str, _length: u64) -> Option<Vec<u8>> {
        self.read(name, u64::MAX).ok().flatten()
    }

    fn append(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let before = self.read(name, u64::MAX)?.unwrap_or_default();
        self.write(name, &[&before, bytes].concat())
    }

    /// Keeps other running copies from changing a file while the result lives, if that can be had.
    fn lock(&mut self, _name: &str) -> Option<Box<dyn Any>> {
        None
    }

    /// Removes what writes that were cut short have left behind.
    fn tidy(&mut self) {}

    /// The file that every round's replay goes to as well, if the player named one.
    fn record_file(&self) -> Option<String> {
        None
    }

    fn record(&mut self, _replay: &[u8]) -> Result<()> {
        Ok(())
    }

    /// The whole path of a file or folder beyond the storage, or `None` if the host has no such
    /// paths. The chooser then offers the host's own dialog.
    fn outside_path(&self, _path: &str) -> Option<String> {
        None
    }

    fn list_outside(&self, _folder: &str) -> Vec<OutsideEntry> {
        Vec::new()
    }

    fn read_outside(&self, path: &str, _limit: u64) -> Result<Vec<u8>> {
        bail!("cannot read {path}")
    }
}

pub struct OutsideEntry {
    pub name: String,
    pub path: String,
    pub is_folder: bool,
}

pub struct Moment {
    /// Since 1970 in UTC.
    pub microseconds: i64,
    /// How far the player's own time is ahead of UTC.
    pub offset_seconds: i32,
}

pub trait Clock: Send {
    fn now(&self) -> Moment;

    /// A number that no other copy has that runs at the same time.
    fn process(&self) -> u32;
}

/// Thinks away from the loop, on one question at a time, by `Catalog::answer`.
pub trait Worker {
    /// Starts on a question, and gives up any earlier one.
    fn ask(&mut self, question: Question);

    fn cancel(&mut self);

    /// The answer to the last question, once. With `wait`, `None` means that there is no question.
    fn answer(&mut self, wait: bool) -> Option<Value>;
}
