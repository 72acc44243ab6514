//! The threads on which computer players think.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::time::Instant;

use fangkuai_kit::{Catalog, Question};
use serde_json::Value;

use crate::limits::LONGEST_THOUGHT;

type Reply = Box<dyn FnOnce(Value) + Send>;

/// One thread for each game, so that a game whose computer thinks for seconds does not hold up one
/// whose computer must answer within a tick.
pub struct Thinkers(HashMap<&'static str, Sender<(Question, Reply)>>);

impl Thinkers {
    pub fn new(catalog: Catalog) -> Thinkers {
        let mut queues = HashMap::new();
        for game in catalog.games.iter().filter(|game| game.answer.is_some()) {
            let (queue, questions) = channel::<(Question, Reply)>();
            queues.insert(game.name, queue);
            std::thread::spawn(move || {
                for (question, reply) in questions {
                    let started = Instant::now();
                    let think =
                        || catalog.answer(&question, &|| started.elapsed() > LONGEST_THOUGHT);
                    reply(catch_unwind(AssertUnwindSafe(think)).unwrap_or_default());
                }
            });
        }
        Thinkers(queues)
    }

    pub fn ask(&self, question: Question, reply: impl FnOnce(Value) + Send + 'static) {
        if let Some(queue) = self.0.get(question.game.as_str()) {
            // The thread ends only when its queue is dropped.
            let _ = queue.send((question, Box::new(reply)));
        }
    }
}
