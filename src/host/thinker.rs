//! The worker thread that answers a game's slow questions.

use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use crate::kit::Action;
use crate::shell::Play;

/// Deep searches recurse.
const STACK: usize = 16 << 20;

/// Dropping this cancels the work.
struct Work {
    thread: Option<JoinHandle<Vec<Action>>>,
    cancelled: Arc<AtomicBool>,
}

impl Drop for Work {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Thinker {
    /// The question that is being answered, or was answered last.
    question: Option<u64>,
    work: Option<Work>,
}

impl Thinker {
    /// Starts on the game's question if it is a new one, and cancels any other.
    pub fn follow(&mut self, play: Option<&Play>) {
        let question = play.and_then(Play::question);
        if question == self.question {
            return;
        }
        self.question = question;
        self.work = question.and(play).and_then(|play| play.round().game().job()).map(|job| {
            let cancelled = Arc::new(AtomicBool::new(false));
            let flag = Arc::clone(&cancelled);
            let answer = move || job(&|| flag.load(Ordering::Relaxed));
            let thread = thread::Builder::new().stack_size(STACK).spawn(answer);
            Work { thread: Some(thread.expect("a thread can be started")), cancelled }
        });
    }

    pub fn is_done(&self) -> bool {
        self.work
            .as_ref()
            .and_then(|work| work.thread.as_ref())
            .is_some_and(JoinHandle::is_finished)
    }

    /// Waits for the answer, if there is a question.
    pub fn answer(&mut self) -> Option<Vec<Action>> {
        let mut work = self.work.take()?;
        Some(work.thread.take()?.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }
}
