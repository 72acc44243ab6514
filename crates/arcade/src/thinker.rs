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
        let asking = play.and_then(|play| {
            let (game, asker) = (play.mode().game, play.asker()?);
            Some((asker.question_number()?, game, asker))
        });
        match asking {
            Some((number, ..)) if Some(number) == self.number => {}
            Some((number, game, asker)) => {
                self.number = Some(number);
                self.worker.ask(Question { game: game.to_owned(), data: asker.question() });
            }
            None => self.forget(),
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
