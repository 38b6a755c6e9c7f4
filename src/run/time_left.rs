//! How far a round has got.

use std::time::Instant;

use super::job::Job;
use super::options::Event;
use super::precision::trials_needed;
use super::task::Task;
use crate::experiment::Budget;

/// Seconds by which a game may overrun the estimate before that is withdrawn.
const OVERRUN: f64 = 2.0;

pub struct Estimator {
    /// The seconds of work that were done at the last advance, and when that was.
    done: f64,
    advanced_at: Instant,
}

impl Estimator {
    pub fn new() -> Self {
        Self {
            done: 0.0,
            advanced_at: Instant::now(),
        }
    }

    pub fn progress(&mut self, jobs: &[Job], tasks: &[Task]) -> Event<'static> {
        let mut done = 0.0;
        let mut left = 0.0;
        let mut is_all_timed = true;
        let mut open_jobs = 0;
        for tasks in tasks.chunk_by(|a, b| a.job == b.job) {
            let job = &jobs[tasks[0].job];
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
        Event::Progress {
            activity: "playing cells",
            done: jobs.len() - open_jobs,
            total: jobs.len(),
            seconds: (is_all_timed && !is_overrun).then_some((done, left)),
        }
    }
}
