//! Work shared between threads.

use std::thread;

/// The result of `work` for each item, in order, whatever the number of threads.
pub fn in_parallel<Item: Send, T: Send>(
    threads: usize,
    items: Vec<Item>,
    work: impl Fn(Item) -> T + Sync,
) -> Vec<T> {
    let (share, mut items) = (items.len().div_ceil(threads), items.into_iter());
    let do_share = |share: Vec<Item>| share.into_iter().map(&work).collect::<Vec<_>>();
    thread::scope(|scope| {
        let shares = (0..threads).map(|_| items.by_ref().take(share).collect());
        let workers: Vec<_> = shares.map(|share| scope.spawn(|| do_share(share))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no game panics")).collect()
    })
}
