//! How long a plan will take, from a brief sample of its cells.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::job;
use crate::experiment::{Budget, Order, Plan};
use crate::registry::Registry;
use crate::results::Cell;
use crate::sim::Worker;
use crate::tally::Tally;

const MOST_SAMPLED: usize = 300;
const SAMPLING_SECONDS: f64 = 1.0;
const PATIENCE: Duration = Duration::from_secs(4);

pub struct Forecast {
    /// On one thread, without saved work.
    pub seconds: f64,
    /// Some game was too slow for the sample, or failed, so the truth is higher.
    pub is_lower_bound: bool,
}

/// The trials that `budget` will come to, judging by the games so far.
pub(super) fn trials_needed(budget: Budget, so_far: &Tally) -> u64 {
    match budget {
        Budget::Trials(trials) => trials,
        Budget::Precision { half_width, max_trials } => {
            let variance = so_far.histogram.moments().variance().unwrap_or(0.0);
            ((3.84 * variance / (half_width * half_width)) as u64).max(1000).min(max_trials)
        }
    }
}

pub fn forecast(plan: &Plan, registry: &Arc<Registry>) -> Forecast {
    let (jobs, _) = job::jobs(plan);
    let count = jobs.len().min(MOST_SAMPLED);
    // The jitter keeps a regular stride from meeting the same n in every series.
    let pick = |i: usize| {
        let (from, to) = (i * jobs.len() / count, (i + 1) * jobs.len() / count);
        let job = &jobs[from + jobs[from].streams.trial(0).below((to - from) as u64) as usize];
        (job.cell.clone(), job.order.clone(), (to - from) as f64)
    };
    let sampled: Vec<_> = (0..count).map(pick).collect();

    // A thread of its own can be left behind in a game that takes hours.
    let (sender, estimates) = mpsc::channel();
    let registry = Arc::clone(registry);
    std::thread::spawn(move || {
        let mut worker = Worker::default();
        for (cell, order, weight) in sampled {
            let seconds = sample(&cell, &order, &registry, SAMPLING_SECONDS / count as f64, &mut worker);
            if sender.send(seconds.map(|seconds| seconds * weight)).is_err() {
                break;
            }
        }
    });
    let deadline = Instant::now() + PATIENCE;
    let received =
        std::iter::from_fn(|| estimates.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok());
    let known: Vec<f64> = received.flatten().collect();
    let unfinished = if Instant::now() >= deadline { PATIENCE.as_secs_f64() } else { 0.0 };
    Forecast { seconds: known.iter().sum::<f64>() + unfinished, is_lower_bound: known.len() < count }
}

fn sample(cell: &Cell, order: &Order, registry: &Registry, seconds: f64, worker: &mut Worker) -> Option<f64> {
    let simulation = registry.game(&cell.setup.game).prepare(&cell.setup, order.program.as_ref());
    let streams = cell.setup.streams(cell.seed);
    // Only the last batch is timed: the first pays for starting up.
    let (mut tally, mut trials, mut spent) = (Tally::default(), 10..11, 0.0);
    loop {
        let began = Instant::now();
        tally.add(&simulation.play(streams, trials.clone(), worker).ok()?);
        let (took, size) = (began.elapsed().as_secs_f64(), trials.end - trials.start);
        let needed = trials_needed(order.budget, &tally);
        spent += took;
        if (spent > seconds / 2.0 && (size > 1 || took > 0.2)) || size >= needed {
            return Some(took / size as f64 * needed as f64);
        }
        trials = trials.end..trials.end + 2 * size;
    }
}
