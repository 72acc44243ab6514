//! What is stored of a player's way through the levels.

use anyhow::Result;
use fangkuai_kit::read_progress;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    passed: u32,
}

/// The number of the highest level won.
pub fn passed(stored: &Value) -> Result<u32> {
    Ok(read_progress::<Progress>(stored)?.passed)
}

/// The stored progress once this level is won.
pub fn after_winning(stored: &Value, level: u32) -> Result<Value> {
    Ok(serde_json::to_value(Progress { passed: passed(stored)?.max(level) })?)
}
