//! Scores, replays, saves, progress and settings, in a host's storage. `docs/formats.md` lays it
//! out.
//!
//! Trouble becomes a warning, and play goes on. A file that cannot be read is never written or
//! removed.

mod archive;
mod current;
mod files;
mod ids;
mod library;
mod players;
mod progress;
mod request;
mod rounds;
mod saving;
mod scores;
mod settings;

pub use archive::{ARCHIVE_LIMIT, Imported};
pub use current::RoundUpdate;
pub use files::{Store, StoreHosts};
pub use progress::Opened;
pub use request::{Opening, Reply, Request, Response};
pub use rounds::Save;
