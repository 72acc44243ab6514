//! How requests reach the store, so that it does no work within a tick.

use std::collections::VecDeque;

use crate::store::{Request, Response, Store};

/// Has the store handle requests in their order, on a thread or between ticks.
pub trait StoreQueue {
    fn push(&mut self, request: Request);

    /// The oldest response that has not been taken. With `wait`, `None` means that no request is
    /// open.
    fn take(&mut self, wait: bool) -> Option<Response>;
}

/// Handles requests when it is waited for. Its host calls `Arcade::settle` between ticks.
pub struct InlineQueue {
    store: Store,
    requests: VecDeque<Request>,
}

impl InlineQueue {
    pub fn new(store: Store) -> InlineQueue {
        InlineQueue { store, requests: VecDeque::new() }
    }
}

impl StoreQueue for InlineQueue {
    fn push(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    fn take(&mut self, wait: bool) -> Option<Response> {
        if !wait {
            return None;
        }
        let request = self.requests.pop_front()?;
        Some(request.perform(&mut self.store))
    }
}
