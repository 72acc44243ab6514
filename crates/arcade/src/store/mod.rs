//! Players, their rounds and their settings, in a host's storage. `docs/formats.md` lays it out.
//!
//! Two things are stored that cannot be made again: the rounds, one file each, and the `roster`,
//! which says who is who. Both merge by rules that do not depend on order. Scores, the class report
//! and each player's progress follow from them.
//!
//! [`Store`] is the front. The modules behind it are functions over one `Data`.
//!
//! Trouble becomes a warning, and play goes on. A file that cannot be read is never written or
//! removed.

mod archive;
mod census;
pub mod class;
mod data;
mod files;
mod front;
mod history;
mod ids;
mod layout;
mod library;
mod memory;
mod merge;
mod old_folder;
mod players;
mod report;
mod request;
mod roster;
mod rounds;
mod saves;
mod saving;
mod scope;
mod scores;
mod settings;
#[cfg(test)]
mod tests;
mod versioned;

pub use archive::ARCHIVE_LIMIT;
pub use front::{Opened, Store, StoreHosts};
pub use memory::MemoryStorage;
pub use merge::Imported;
pub use request::{Opening, Reply, Request, Response, Unfinished};
pub use saves::Save;
pub use saving::RoundUpdate;
