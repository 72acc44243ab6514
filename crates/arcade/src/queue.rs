//! How work reaches the store, so that none is done within a tick.

use std::any::Any;
use std::collections::VecDeque;

use super::store::Store;
use crate::shell::Notice;

/// What a job has returned, and the notices that it led to.
pub type Reply = (Box<dyn Any + Send>, Vec<Notice>);
pub type Job = Box<dyn FnOnce(&mut Store) -> Reply + Send>;

/// Runs jobs on the store in their order, on a thread or between ticks.
pub trait StoreQueue {
    fn push(&mut self, job: Job);

    /// The oldest reply that has not been taken. With `wait`, `None` means that there is no job.
    fn take(&mut self, wait: bool) -> Option<Reply>;
}

/// Runs jobs when it is waited for. Its host calls `Arcade::settle` between ticks.
pub struct InlineQueue {
    store: Store,
    jobs: VecDeque<Job>,
}

impl InlineQueue {
    pub fn new(store: Store) -> InlineQueue {
        InlineQueue { store, jobs: VecDeque::new() }
    }
}

impl StoreQueue for InlineQueue {
    fn push(&mut self, job: Job) {
        self.jobs.push_back(job);
    }

    fn take(&mut self, wait: bool) -> Option<Reply> {
        let job = if wait { self.jobs.pop_front() } else { None };
        job.map(|job| job(&mut self.store))
    }
}

pub fn job<T: Send + 'static>(work: impl FnOnce(&mut Store) -> T + Send + 'static) -> Job {
    Box::new(|store| (Box::new(work(store)), store.take_notices()))
}

pub fn result_of<T: 'static>(returned: Box<dyn Any + Send>) -> T {
    *returned.downcast().expect("replies come in the order of their jobs")
}
