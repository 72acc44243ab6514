//! Work that is shared out among threads, with the same result for any number of them.

use std::thread;

/// The result of `work` for each item, in order.
pub fn in_parallel<I: Send, T: Send>(
    threads: usize,
    items: &mut [I],
    work: impl Fn(&mut I) -> T + Sync,
) -> Vec<T> {
    let shares = items.chunks_mut(items.len().div_ceil(threads));
    let do_share = |share: &mut [I]| share.iter_mut().map(&work).collect::<Vec<_>>();
    thread::scope(|scope| {
        let workers: Vec<_> = shares.map(|share| scope.spawn(|| do_share(share))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no work panics")).collect()
    })
}
