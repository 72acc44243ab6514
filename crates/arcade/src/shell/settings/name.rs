//! Players' names.

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

/// In characters.
pub const NAME_LENGTH: usize = 16;

/// A name as it is kept: without spaces around it, and with its accents composed.
pub fn player_name(typed: &str) -> Result<String> {
    let name: String = typed.trim().nfc().collect();
    ensure!(
        (1..=NAME_LENGTH).contains(&name.chars().count()) && !name.contains(char::is_control),
        "must be 1 to {NAME_LENGTH} printable characters"
    );
    Ok(name)
}

/// What all spellings of one player's name have in common.
pub fn player_key(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

pub fn is_same_player(one: &str, other: &str) -> bool {
    player_key(one) == player_key(other)
}
