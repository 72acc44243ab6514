//! Lending cores to a search.

use std::num::NonZero;
use std::thread::{self, Builder};

/// Deep searches recurse.
pub const SEARCH_STACK: usize = 16 << 20;

/// How many threads this program can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Starts each job on a thread, calls `own` on this one, and waits for the jobs. They must be
/// optional work: one for which the system refuses a thread is dropped.
pub fn run_beside(jobs: Vec<Box<dyn FnOnce() + Send + '_>>, own: &mut dyn FnMut()) {
    thread::scope(|scope| {
        for job in jobs {
            if Builder::new().stack_size(SEARCH_STACK).spawn_scoped(scope, job).is_err() {
                break;
            }
        }
        own();
    });
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn jobs_run_at_the_same_time_as_the_caller_and_are_waited_for() {
        let (barrier, mut done) = (&Barrier::new(3), [false; 2]);
        let mut jobs: Vec<Box<dyn FnOnce() + Send>> = Vec::new();
        for is_done in &mut done {
            jobs.push(Box::new(move || {
                barrier.wait();
                *is_done = true;
            }));
        }
        run_beside(jobs, &mut || _ = barrier.wait());
        assert_eq!(done, [true; 2]);
    }
}
