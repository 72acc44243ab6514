//! What `fangkuai tetris` offers besides its window.

use super::game::Extra;

pub const EXTRA: Extra = Extra { game: "tetris", extend: |command| command, run: |_| Ok(false) };
