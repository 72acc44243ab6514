//! The parts of the bot that its trainer, `examples/tune`, is built from.

pub use super::board::{Board, Move};
pub use super::duel::{Side, play_duel};
pub use super::features::{FEATURES, outlook_features, state_features};
pub use super::network::{HIDDEN, Layer, Network, ROW_VALUE, WEIGHT_ROWS, WEIGHT_SCALE};
pub use super::search::{DISCOUNT, Root, Search};
pub use super::state::{Outlook, State, mirror_image};
pub use crate::piece::Kind;
