//! The one list of the arcade's games.
//!
//! Each game is a crate that declares a `GameEntry`, with its modes, keys and settings. The hosts
//! hand [`CATALOG`] to the arcade, which itself names no game.
//!
//! ```
//! let sprint = fangkuai_catalog::CATALOG.mode("tetris", "sprint").unwrap();
//! assert_eq!(sprint.id(), "tetris-sprint");
//! ```

mod first_release;

use fangkuai_kit::Catalog;
use fangkuai_online::RoomModes;

pub const CATALOG: Catalog = Catalog {
    games: &[
        &fangkuai_tetris::GAME,
        &fangkuai_snake::GAME,
        &fangkuai_typing::GAME,
        &fangkuai_gomoku::GAME,
    ],
    first_release: Some(first_release::FIRST_RELEASE),
};

/// What a room can play, one for each game.
pub static ROOM_MODES: RoomModes = &[
    &fangkuai_tetris::ROOM_MODE,
    &fangkuai_snake::ROOM_MODE,
    &fangkuai_typing::ROOM_MODE,
    &fangkuai_gomoku::ROOM_MODE,
];
