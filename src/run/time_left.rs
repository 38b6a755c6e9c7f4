//! How far a round has got.

use std::time::Instant;

use super::options::{Event, Progress, TimeLeft};
use super::precision::trials_needed;
use super::task::Task;
use crate::experiment::Budget;

/// Seconds by which a game may overrun the estimate before that is withdrawn.
const OVERRUN: f64 = 2.0;

pub struct Estimator {
    threads: usize,
    /// The seconds of work that were done at the last advance, and when that was.
    done: f64,
    advanced_at: Instant,
}

impl Estimator {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            done: 0.0,
            advanced_at: Instant::now(),
        }
    }

    /// Of so many `jobs`, some of which have no `tasks`.
    pub fn progress(&mut self, jobs: usize, tasks: &[Task]) -> Event<'static> {
        let mut done = 0.0;
        let mut left = 0.0;
        let mut is_all_timed = true;
        let mut open_jobs = 0;
        for tasks in tasks.chunk_by(|a, b| std::ptr::eq(a.job, b.job)) {
            let job = tasks[0].job;
            let is_lost = job.is_lost();
            let state = job.state();
            done += state.seconds;
            if is_lost {
                continue;
            }
            let mut unplayed: u64 = tasks.iter().map(Task::unplayed).sum();
            open_jobs += usize::from(unplayed > 0);
            if let Budget::Precision { .. } = job.cell.budget {
                unplayed += trials_needed(job.cell.budget, &state.tally.histogram)
                    .saturating_sub(tasks[0].goal);
            }
            match state.tally.games() {
                0 => is_all_timed = false,
                played => left += unplayed as f64 * state.seconds / played as f64,
            }
        }
        if done != self.done {
            self.done = done;
            self.advanced_at = Instant::now();
        }
        let is_overrun = self.advanced_at.elapsed().as_secs_f64() > left + OVERRUN;
        let time_left = TimeLeft {
            seconds: (left / self.threads as f64).ceil().max(1.0),
            share_done: done / (done + left),
        };
        Event::Progress(Progress {
            activity: "playing cells",
            done: jobs - open_jobs,
            total: jobs,
            time_left: (is_all_timed && !is_overrun).then_some(time_left),
        })
    }
}
