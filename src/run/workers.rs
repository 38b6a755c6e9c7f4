//! The threads of a run, each with what it keeps from batch to batch.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::{Result, RunError};
use super::options::{Event, Progress, RunOptions};
use crate::programs::Worker;
use crate::support::sync::lock;

/// How often one activity reports its progress.
const MOST_REPORTS: usize = 1000;

/// Work is broadcast, and never left for threads to steal. A user's code may use rayon too, and its
/// thread would then take on more of our work while it waits, with its locks held.
pub struct Workers<'a> {
    pub options: &'a RunOptions<'a>,
    pub pool: ThreadPool,
    pub each: Vec<Mutex<Worker>>,
}

impl<'a> Workers<'a> {
    pub fn start(options: &'a RunOptions) -> Result<Self> {
        let threads = options.threads;
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let new_worker = |_| Mutex::new(Worker::new(&options.stop, threads));
        Ok(Self {
            options,
            pool: pool.map_err(|error| RunError::Threads(threads, error))?,
            each: (0..threads).map(new_worker).collect(),
        })
    }

    /// Ends all programs. Those that follow may serve any cell, since their games do not count.
    pub fn start_anew(&self) {
        self.pool.broadcast(|thread| {
            let processes = &mut lock(&self.each[thread.index()]).processes;
            *processes = processes.new_alike();
            processes.is_trusting = true;
        });
    }

    /// `work` on each item, with progress, and with the results in order.
    pub fn map<T: Sync, U: Send>(
        &self,
        activity: &'static str,
        items: &[T],
        work: impl Fn(&T, &mut Worker) -> U + Sync,
    ) -> Result<Vec<U>> {
        let total = items.len();
        let report = |done| {
            self.options.tell(Event::Progress(Progress {
                activity,
                done,
                total,
                time_left: None,
            }))
        };
        let next = AtomicUsize::new(0);
        let counter = AtomicUsize::new(0);
        report(0);
        let of_each_thread = self.pool.broadcast(|thread| {
            let mut worker = lock(&self.each[thread.index()]);
            let mut results = Vec::new();
            while !self.options.is_stopped() {
                let place = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(place) else {
                    break;
                };
                results.push((place, work(item, &mut worker)));
                let done = counter.fetch_add(1, Ordering::Relaxed) + 1;
                if done.is_multiple_of(total.div_ceil(MOST_REPORTS)) {
                    report(done);
                }
            }
            results
        });
        if self.options.is_stopped() {
            return Err(RunError::Interrupted);
        }
        let mut results: Vec<_> = of_each_thread.into_iter().flatten().collect();
        results.sort_by_key(|&(place, _)| place);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

impl Drop for Workers<'_> {
    /// On Linux a program dies with the thread that started it, so it must be allowed to leave
    /// first.
    fn drop(&mut self) {
        self.each.clear();
    }
}
