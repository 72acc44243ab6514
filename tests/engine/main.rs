//! The Gomoku engine from outside: its levels, and the `pbrain-fangkuai` program.

mod levels;
mod protocol;
