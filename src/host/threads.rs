//! The threads beside the loop: one for the store, and one for each question.

use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use fangkuai_arcade::store::{Request, Response};
use fangkuai_arcade::{Store, StoreQueue, Worker};
use fangkuai_kit::Question;
use fangkuai_system::threads::SEARCH_STACK;
use serde_json::Value;

pub struct StoreThread {
    requests: Sender<Request>,
    responses: Receiver<Response>,
}

impl StoreThread {
    pub fn new(mut store: Store) -> StoreThread {
        let (requests, to_do) = mpsc::channel::<Request>();
        let (done, responses) = mpsc::channel();
        thread::spawn(move || {
            for request in to_do {
                if done.send(request.perform(&mut store)).is_err() {
                    return;
                }
            }
        });
        StoreThread { requests, responses }
    }
}

impl StoreQueue for StoreThread {
    fn push(&mut self, request: Request) {
        self.requests.send(request).expect("the store's thread runs as long as its queue");
    }

    fn take(&mut self, wait: bool) -> Option<Response> {
        if wait { self.responses.recv().ok() } else { self.responses.try_recv().ok() }
    }
}

/// What answers a question. The second argument says when to give up.
pub type Answerer = Arc<dyn Fn(&Question, &dyn Fn() -> bool) -> Value + Send + Sync>;

pub struct WorkerThread {
    answerer: Answerer,
    /// The thread, and what tells it to give up.
    work: Option<(JoinHandle<Value>, Arc<AtomicBool>)>,
}

impl WorkerThread {
    pub fn new(answerer: Answerer) -> WorkerThread {
        WorkerThread { answerer, work: None }
    }
}

impl Worker for WorkerThread {
    fn ask(&mut self, question: Question) {
        self.cancel();
        let (answerer, cancelled) = (Arc::clone(&self.answerer), Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&cancelled);
        let answer = move || answerer(&question, &|| flag.load(Ordering::Relaxed));
        let thread = thread::Builder::new().stack_size(SEARCH_STACK).spawn(answer);
        self.work = Some((thread.expect("a thread can be started"), cancelled));
    }

    fn cancel(&mut self) {
        if let Some((_, cancelled)) = self.work.take() {
            cancelled.store(true, Ordering::Relaxed);
        }
    }

    fn answer(&mut self, wait: bool) -> Option<Value> {
        let (thread, _) = self.work.take_if(|(thread, _)| wait || thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }
}

impl Drop for WorkerThread {
    fn drop(&mut self) {
        self.cancel();
    }
}
