//! What the modes ask the worker, and the bot's answers.

use serde::Deserialize;
use serde_json::{Value, json};

use super::bot::{self, Situation};

#[derive(Deserialize)]
#[serde(untagged)]
enum Question {
    /// The computer's move in versus.
    Move(bot::Question),
    Hint(Situation),
}

/// The bot's search is limited by nodes and short, so it ignores requests to stop.
pub fn answer(question: &Value, _stop: &dyn Fn() -> bool) -> Value {
    match Question::deserialize(question) {
        Ok(Question::Move(question)) => json!(bot::reply(&question)),
        Ok(Question::Hint(situation)) => json!(bot::hint(&situation)),
        Err(_) => Value::Null,
    }
}
