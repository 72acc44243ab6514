//! Gomoku.

pub mod engine;

use crate::kit::Mode;

pub const MODES: &[&Mode] = &[];
