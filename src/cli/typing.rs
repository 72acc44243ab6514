//! What `fangkuai typing` offers besides its window.

use super::game::Extra;

pub const EXTRA: Extra = Extra { game: "typing", extend: |command| command, run: |_| Ok(false) };
