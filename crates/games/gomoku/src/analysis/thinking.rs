//! The engine's running analysis: one search after another, each twice as long as the last.

use fangkuai_gomoku_engine::Analysis;

const FIRST_NODES: u64 = 10_000;
/// The last search takes a few minutes.
const SEARCHES: u32 = 14;
/// About the engine's speed. No search is asked for before the earlier ones would have taken their
/// time, or a script, which waits for every answer, would run them all in a few ticks.
const NODES_A_TICK: u64 = 6000;

/// The state of the running analysis. It affects only the picture, so replays do not hold it.
#[derive(Clone)]
pub struct Thinking {
    pub is_on: bool,
    /// The latest result for the position on show.
    pub analysis: Option<Analysis>,
    /// Rises with every search and every position.
    pub question_number: u64,
    searches_done: u32,
    ticks: u64,
}

impl Thinking {
    pub fn new() -> Thinking {
        Thinking { is_on: true, analysis: None, question_number: 0, searches_done: 0, ticks: 0 }
    }

    /// Begins again, for another position.
    pub fn restart(&mut self) {
        *self = Thinking {
            is_on: self.is_on,
            question_number: self.question_number + 1,
            ..Thinking::new()
        };
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
    }

    pub fn is_finished(&self) -> bool {
        self.searches_done == SEARCHES
    }

    /// The nodes of the search that is due, if one is.
    pub fn due(&self) -> Option<u64> {
        let nodes = FIRST_NODES << self.searches_done;
        let is_time = nodes - FIRST_NODES <= self.ticks * NODES_A_TICK;
        (self.is_on && is_time && !self.is_finished()).then_some(nodes)
    }

    /// Takes the result of the search that was due. If it gave none, the analysis ends.
    pub fn take(&mut self, result: Option<Analysis>) {
        let goes_on = result.as_ref().is_some_and(|analysis| !analysis.finished);
        self.searches_done = if goes_on { self.searches_done + 1 } else { SEARCHES };
        self.analysis = result;
        self.question_number += 1;
    }
}
