//! What sets a lesson apart from a puzzle.

use anyhow::Result;
use fangkuai_kit::{Lang, Phrase, Request};
use serde_json::Value;

use super::attempt::Attempt;

/// What a lesson says.
#[derive(Clone, Copy)]
pub struct Words {
    pub title: Phrase,
    /// Before the first move, and once it is solved.
    pub opening: Phrase,
    pub closing: Phrase,
}

/// The series to which a problem belongs.
pub trait Course: Send + Sync {
    /// The problem's place in it, from 1.
    fn number(&self) -> u32;

    /// Which problem this is, in a few words.
    fn caption(&self, lang: Lang) -> String;

    /// Only a lesson has these.
    fn words(&self) -> Option<Words> {
        None
    }

    /// A lesson marks the threats on its board, and takes no slower win.
    fn is_lesson(&self) -> bool {
        self.words().is_some()
    }

    /// Labels and values, to stand above the message.
    fn facts(&self, _attempt: &Attempt, _lang: Lang) -> Vec<(Phrase, String)> {
        Vec::new()
    }

    /// Adds its own fields to a script's `state`.
    fn describe(&self, _state: &mut Value) {}

    /// The stored progress, with a finished attempt added.
    fn progress(&self, stored: &Value, attempt: &Attempt) -> Result<Value>;

    /// The button that leads on, and where to.
    fn next_label(&self) -> Phrase;
    fn next(&self) -> Request;

    /// A new round for another try, where a wrong move has ended this one.
    fn again(&self, _attempt: &Attempt) -> Option<Request> {
        None
    }
}
