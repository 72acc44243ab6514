//! One search on several threads, by "lazy SMP": each thread deepens the same root by itself, and
//! they help each other only through the table.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::deepening::Root;
use crate::limits::Limits;
use crate::network::{Network, Weights};
use crate::order::Ranker;
use crate::position::Position;
use crate::score::is_win;
use crate::search::Search;
use crate::table::Table;

/// Work for another thread.
pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// The threads that a host lends. The engine starts none itself, since a browser has none to give.
#[derive(Clone, Copy)]
pub struct Threads {
    /// With the caller's own.
    pub count: usize,
    /// Starts each job on a thread, calls the function on this one, and waits for the jobs. It may
    /// drop a job for which no thread can be had.
    pub run: fn(Vec<Job>, &mut dyn FnMut()),
}

impl Threads {
    /// The caller's thread alone, on which every search repeats exactly.
    pub const ONE: Threads = Threads { count: 1, run: |_, own| own() };
}

/// What each thread keeps to itself.
pub struct Searcher {
    pub network: Network,
    ranker: Ranker,
}

impl Searcher {
    pub fn new(weights: &Arc<Weights>) -> Searcher {
        Searcher { network: Network::new(Arc::clone(weights)), ranker: Ranker::default() }
    }

    pub fn search<'a>(
        &'a mut self,
        position: &Position,
        table: &'a Table,
        limits: Limits<'a>,
    ) -> Search<'a> {
        Search::new(position.clone(), &mut self.network, table, &mut self.ranker, limits)
    }
}

/// The searchers of an engine. The leader works on the caller's thread.
pub struct Team {
    pub leader: Searcher,
    helpers: Vec<Searcher>,
    threads: Threads,
}

impl Team {
    pub fn new(weights: &Arc<Weights>) -> Team {
        Team { leader: Searcher::new(weights), helpers: Vec::new(), threads: Threads::ONE }
    }

    pub fn set_threads(&mut self, threads: Threads, new_helper: impl FnMut() -> Searcher) {
        self.helpers.resize_with(threads.count.saturating_sub(1), new_helper);
        self.threads = threads;
    }

    /// Deepens a root on every thread, until the leader meets a limit or any thread is finished.
    /// Returns the root that got furthest, and the nodes of all. Each has an equal share of those.
    pub fn deepen(
        &mut self,
        start: Root,
        position: &Position,
        table: &Table,
        limits: Limits,
    ) -> (Root, u64) {
        let Limits { depth, nodes, stop, root_noise, seed, lines, needs_score, resists } = limits;
        let helper_count = self.helpers.len() as u64;
        let share = nodes / (helper_count + 1);
        let is_over = AtomicBool::new(false);
        let work =
            |searcher: &mut Searcher, result: &mut (Root, u64), nodes, stop: &dyn Fn() -> bool| {
                let stop = &|| is_over.load(Ordering::Relaxed) || stop();
                let limits =
                    Limits { depth, nodes, stop, root_noise, seed, lines, needs_score, resists };
                let mut search = searcher.search(position, table, limits);
                result.0.deepen(&mut search);
                result.1 = search.nodes;
                if result.0.finished {
                    is_over.store(true, Ordering::Relaxed);
                }
            };
        let mut results = vec![(start.clone(), 0); self.helpers.len()];
        let mut jobs: Vec<Job> = Vec::new();
        for (helper, result) in self.helpers.iter_mut().zip(&mut results) {
            jobs.push(Box::new(move || work(helper, result, share, &|| false)));
        }
        let mut own = (start, 0);
        (self.threads.run)(jobs, &mut || {
            work(&mut self.leader, &mut own, nodes - helper_count * share, stop);
            is_over.store(true, Ordering::Relaxed);
        });
        let (mut best, mut all_nodes) = own;
        for (root, nodes) in results {
            all_nodes += nodes;
            if progress(&root) > progress(&best) {
                best = root;
            }
        }
        (best, all_nodes)
    }
}

/// Orders the threads' results. A proof ends a search early, so it counts for more than depth.
fn progress(root: &Root) -> (bool, bool, u32) {
    (is_win(root.leaders[0].score), root.finished, root.depth)
}
