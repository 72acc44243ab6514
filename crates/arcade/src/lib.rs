//! fangkuai's arcade without its games and without a host: rounds, screens, the store and the loop.
//!
//! A host, such as the desktop's window, a script or a page, makes an [`Arcade`] and calls
//! [`Arcade::tick`] sixty times a second with the events since. The arcade's [`shell::Shell`] holds
//! the screens, which return commands and perform none. A [`round::Round`] is one game being
//! played, and a [`round::Replay`] is all that is needed to play it again.
//!
//! The arcade touches no file, clock or thread. It sends each [`store::Request`] down a
//! [`StoreQueue`] to the [`Store`], which keeps its files in the host's [`Storage`]. Slow thinking
//! goes to the host's [`Worker`].
//!
//! ```
//! use fangkuai_arcade::round::{Phase, Playback, Replay, Round};
//! use fangkuai_catalog::CATALOG;
//!
//! let mode = CATALOG.games[0].modes[0];
//! let mut round = Round::new(mode, (mode.setup)(None)?.as_ref(), 7)?;
//! for _ in 0..600 {
//!     round.demonstrate();
//! }
//! let text = round.replay(Phase::Playing, "Ann", String::new()).to_string();
//!
//! let again = Playback::new(Replay::parse(&text, CATALOG)?)?;
//! assert_eq!(again.round().ticks(), 600);
//! # anyhow::Ok(())
//! ```

mod body;
mod classroom;
pub mod gif;
mod hosts;
mod launch;
pub mod player;
mod queue;
pub mod round;
mod saver;
pub mod script;
pub mod shell;
pub mod store;
#[cfg(test)]
mod tests;
mod thinker;

pub use body::{Arcade, HostRequest, Hosts, Options};
pub use hosts::{
    ClassNetwork, Clock, Moment, Network, Outbox, OutsideEntry, OutsideFiles, Recorder, Storage,
    Worker,
};
pub use launch::{Launch, flags_of, pick_mode};
pub use queue::{InlineQueue, StoreQueue};
pub use store::{Store, StoreHosts};
