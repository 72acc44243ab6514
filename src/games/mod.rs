//! The games, each with all that it declares.

pub mod gomoku;
pub mod snake;
pub mod tetris;
pub mod typing;

use crate::kit::Catalog;

/// In the menu's order.
pub const CATALOG: Catalog = Catalog(&[&tetris::GAME, &snake::GAME, &typing::GAME, &gomoku::GAME]);
