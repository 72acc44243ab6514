//! What the arcade needs of a window, a script or a page.

use anyhow::Result;
use fangkuai_kit::Question;
use fangkuai_online::{Connection, RoomModes};
use serde_json::Value;

/// Named bytes that outlast the program. Names are paths with `/`, such as `scores/a/1.replay`.
pub trait Storage: Send {
    /// `None` if there is no such file, and an error if it has more than `limit` bytes.
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>>;

    /// Replaces a file in one step: a failure leaves what was there.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()>;

    /// Renames a file.
    fn rename(&mut self, from: &str, to: &str) -> Result<()>;

    /// Removes a file. It is no error if there is none.
    fn remove(&mut self, name: &str) -> Result<()>;

    /// The last parts of the names of the files and folders right within a folder, in any order.
    /// The top folder is `""`. A file, or a folder that is not there, has none.
    fn list(&self, folder: &str) -> Result<Vec<String>>;

    /// Removes a folder with all that is in it.
    fn remove_folder(&mut self, folder: &str) -> Result<()> {
        let within = self.list(folder)?;
        if within.is_empty() {
            return self.remove(folder);
        }
        within.iter().try_for_each(|name| self.remove_folder(&format!("{folder}/{name}")))
    }

    /// A name as messages give it.
    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }

    /// Whether there is a file of this name. A storage may have a quicker way to tell.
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

    /// Keeps other running copies from changing a file until the result is dropped. `None` where
    /// the storage has no locks.
    fn lock(&mut self, _name: &str) -> Option<Box<dyn Send>> {
        None
    }
}

/// What the store hands to the player, outside the screen.
pub trait Outbox: Send {
    /// Hands the player a file to keep, and says where it went.
    fn export(&mut self, file_name: &str, bytes: &[u8]) -> Result<String>;

    /// Tells whoever started the program, besides the notice on screen.
    fn warn(&self, warning: &str);
}

/// The file of `--record`, to which every round's replay goes as well.
pub trait Recorder: Send {
    /// As messages name the file.
    fn name(&self) -> String;

    fn record(&mut self, replay: &[u8]) -> Result<()>;
}

/// The player's own files, beyond the storage, for the file chooser.
pub trait OutsideFiles: Send {
    /// The whole path of a file or folder, if it is there.
    fn whole_path(&self, path: &str) -> Option<String>;

    fn list(&self, folder: &str) -> Result<Vec<OutsideEntry>>;

    fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>>;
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

impl Moment {
    /// The days since 1970, in the player's own time zone.
    pub fn day(&self) -> u32 {
        let seconds = self.microseconds / 1_000_000 + i64::from(self.offset_seconds);
        (seconds / (24 * 60 * 60)).try_into().unwrap_or(0)
    }
}

pub trait Clock: Send {
    fn now(&self) -> Moment;

    /// A number that no other copy has that runs at the same time.
    fn process(&self) -> u32;

    /// What tells this computer and its user from others that share the data folder.
    fn computer(&self) -> String {
        "this".to_owned()
    }
}

/// Thinks away from the loop, on one question at a time, by `Catalog::answer`.
pub trait Worker {
    /// Starts on a question, and gives up any earlier one.
    fn ask(&mut self, question: Question);

    fn cancel(&mut self);

    /// The answer to the last question, once. With `wait`, `None` means that there is no question.
    fn answer(&mut self, wait: bool) -> Option<Value>;
}

/// The way to online rooms. Nothing is sent before the player asks for one.
pub trait Network: Connection {
    /// What a room can play. There is at least one.
    fn modes(&self) -> RoomModes;

    /// The server on which a room is looked for, unless its link names another.
    fn server(&self) -> String;

    fn reaches_any_server(&self) -> bool;

    /// Notes a server that has let the player in.
    fn remember(&mut self, server: &str);

    /// What leads this player back to their seat after a cut, and nobody else can guess.
    fn secret(&mut self, server: &str, player: &str) -> Result<String>;
}

/// The way to a class's server. Nothing is sent before somebody signs in with a card.
pub trait ClassNetwork: Connection {
    /// The one server that a page can reach. `None` where any can be reached.
    fn only_server(&self) -> Option<String>;

    /// In milliseconds since 1970. Ticks will not do, since a script's take no time.
    fn now(&self) -> i64;

    /// What waits for a moment, on a host that can.
    fn pause(&self) -> Option<fn()>;
}
