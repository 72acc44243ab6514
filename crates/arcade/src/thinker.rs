//! Which question the worker is on.

use fangkuai_kit::Question;
use serde_json::Value;

use super::hosts::Worker;
use crate::shell::Play;

pub struct Thinker {
    worker: Box<dyn Worker>,
    /// The number of the question that is being answered, or was answered last.
    number: Option<u64>,
}

impl Thinker {
    pub fn new(worker: Box<dyn Worker>) -> Thinker {
        Thinker { worker, number: None }
    }

    /// Starts on the game's question if it is a new one, and cancels any other.
    pub fn follow(&mut self, play: Option<&mut Play>) {
        let Some(play) = play else { return self.forget() };
        let game = play.mode().game;
        let Some(asker) = play.asker() else { return self.forget() };
        let Some(number) = asker.question_number() else { return self.forget() };
        if self.number != Some(number) {
            self.number = Some(number);
            self.worker.ask(Question { game: game.to_owned(), data: asker.question() });
        }
    }

    /// Cancels the question of a round that has gone, whose number the next round may use again.
    pub fn forget(&mut self) {
        if self.number.take().is_some() {
            self.worker.cancel();
        }
    }

    pub fn answer(&mut self, wait: bool) -> Option<Value> {
        self.number.and_then(|_| self.worker.answer(wait))
    }
}
