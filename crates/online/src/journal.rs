//! Actions with their ticks, as text and as a match that is played by them.
//!
//! The text is words with a space after each. A number is the tick of the actions that follow it,
//! and those are written as in replays: `120 +left2 =run2,4,0 124 -left2 `.

use std::fmt::Write;

use fangkuai_kit::{Action, Button, Decision, Sound};

use crate::game::Match;

pub type Entry = (u32, Action);

pub fn write(entries: &[Entry], text: &mut String) {
    for same_tick in entries.chunk_by(|a, b| a.0 == b.0) {
        // Writing to a string cannot fail.
        let _ = write!(text, "{} ", same_tick[0].0);
        for (_, action) in same_tick {
            let _ = write!(text, "{action} ");
        }
    }
}

/// Only the kinds of action that name a seat are read.
pub fn parse(text: &str) -> Option<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut tick = None;
    for word in text.split_ascii_whitespace() {
        let action = match word.split_at_checked(1)? {
            ("+", name) => Action::Press(Button::parse(name)?),
            ("-", name) => Action::Release(Button::parse(name)?),
            ("=", decision) => Action::Decision(Decision::parse(decision)?),
            _ => {
                tick = Some(word.parse().ok()?);
                continue;
            }
        };
        entries.push((tick?, action));
    }
    Some(entries)
}

/// A match, and the actions that are known for its coming ticks.
pub struct Timeline {
    pub game: Box<dyn Match>,
    /// How many ticks have been played.
    pub ticks: u32,
    /// By tick, and within a tick in the order in which they were added.
    waiting: Vec<Entry>,
    /// Whether it adds the computers' moves itself, since the server has not sent them yet.
    guesses: bool,
}

impl Timeline {
    pub fn new(game: Box<dyn Match>) -> Timeline {
        Timeline { game, ticks: 0, waiting: Vec::new(), guesses: false }
    }

    /// A copy, for playing ahead of the server.
    pub fn fork(&self) -> Timeline {
        let (game, guesses) = (self.game.fork(), self.game.foresees_computers());
        Timeline { game, ticks: self.ticks, waiting: self.waiting.clone(), guesses }
    }

    pub fn is_over(&self) -> bool {
        self.game.status().over
    }

    pub fn waiting(&self) -> &[Entry] {
        &self.waiting
    }

    /// An action whose tick has been played goes to the next one.
    pub fn add(&mut self, (tick, action): Entry) {
        let tick = tick.max(self.ticks);
        let index = self.waiting.partition_point(|&(other, _)| other <= tick);
        self.waiting.insert(index, (tick, action));
    }

    /// Plays until so many ticks have been played, or to the end. Returns the actions played.
    pub fn play_to(&mut self, ticks: u32, sounds: &mut Vec<Sound>) -> std::vec::Drain<'_, Entry> {
        let mut played = 0;
        let mut actions = Vec::new();
        while self.ticks < ticks && !self.is_over() {
            let due = self.waiting[played..].iter().take_while(|&&(tick, _)| tick == self.ticks);
            actions.clear();
            actions.extend(due.map(|&(_, action)| action));
            played += actions.len();
            if self.guesses {
                actions.extend(self.game.computer_moves());
            }
            self.game.tick(&actions, sounds);
            self.ticks += 1;
        }
        self.waiting.drain(..played)
    }

    /// A hash of the ticks and the state (FNV-1a), by which two machines see that they agree.
    pub fn checksum(&self) -> u32 {
        let text = format!("{} {}", self.ticks, self.game.state());
        text.bytes()
            .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}
