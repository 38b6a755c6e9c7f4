//! Work on several threads that needs no runner.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

pub const MAX_THREADS: usize = 1024;

pub fn all_cores() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    cores.min(MAX_THREADS)
}

/// `work` on each of a few uneven items, with the results in order.
pub fn in_parallel<T: Sync, U: Send>(
    threads: usize,
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    // A pool would also let a caller that is itself in a pool take up other work meanwhile.
    if threads <= 1 {
        return items.iter().map(work).collect();
    }
    let builder = ThreadPoolBuilder::new().num_threads(threads.min(items.len()));
    match builder.build() {
        Ok(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        Err(_) => items.iter().map(work).collect(),
    }
}
