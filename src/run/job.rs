//! A job is a cell's work, named by its content. Cells that are the same game share one.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard};

use super::RunError;
use super::journal::Segment;
use super::precision;
use super::shard::Shard;
use crate::experiment::{Budget, Order, Plan};
use crate::game::Fault;
use crate::game::tally::Tally;
use crate::results::Cell;
use crate::support::rng::StreamKey;
use crate::support::sync::lock;
use crate::support::text::{grouped, significant};

pub struct Job<'a> {
    /// The first cell that asked for it, and that cell's place in the plan.
    pub cell: &'a Cell,
    pub cell_index: usize,
    pub order: &'a Order,
    pub streams: StreamKey,
    /// The end of the last stage handed out.
    planned: Option<u64>,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub tally: Tally,
    pub seconds: f64,
    pub reused: u64,
    /// Finished, but not yet in the journal.
    pub unsaved: Vec<Segment>,
    pub failed: bool,
    pub warned: bool,
}

/// The jobs, and for each cell the index of its job.
pub fn jobs(plan: &Plan) -> (Vec<Job<'_>>, Vec<usize>) {
    let (mut jobs, mut known) = (Vec::new(), HashMap::new());
    let mut job_of_cell = Vec::new();
    for (cell_index, (cell, order)) in plan.results.all_cells().zip(&plan.orders).enumerate() {
        let streams = cell.setup.streams(cell.seed);
        let budget = match order.budget {
            Budget::Trials(trials) => (trials, 0),
            Budget::Precision {
                half_width,
                max_trials,
            } => (max_trials, half_width.to_bits()),
        };
        let script = order.program.as_ref().map(|program| &program.fingerprint);
        job_of_cell.push(*known.entry((streams, budget, script)).or_insert_with(|| {
            jobs.push(Job {
                cell,
                cell_index,
                order,
                streams,
                planned: None,
                state: Mutex::default(),
            });
            jobs.len() - 1
        }));
    }
    (jobs, job_of_cell)
}

impl Job<'_> {
    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn error(&self, fault: Fault) -> RunError {
        RunError::Fault {
            cell: self.cell_index,
            fault,
        }
    }

    /// Once it has failed, the other jobs of its strategy would fail one by one.
    pub fn call_off_its_strategy(&self, jobs: &[Job]) {
        for other in jobs {
            let (ours, theirs) = (&self.cell.setup, &other.cell.setup);
            if (&ours.game, &ours.strategy, &self.order.program)
                == (&theirs.game, &theirs.strategy, &other.order.program)
            {
                other.state().failed = true;
            }
        }
    }

    /// The trials to play next, once all earlier stages are in the tally.
    pub fn next_stage(&mut self, shard: Option<Shard>) -> Option<Range<u64>> {
        let state = lock(&self.state);
        let stage = match (self.order.budget, self.planned) {
            _ if state.failed => return None,
            (Budget::Trials(_), Some(_)) => return None,
            (Budget::Trials(trials), None) => {
                shard.map_or(0..trials, |shard| shard.part(trials, self.streams))
            }
            (
                Budget::Precision {
                    half_width,
                    max_trials,
                },
                played,
            ) => {
                let played = played.unwrap_or(0);
                if played >= max_trials
                    || precision::is_reached(
                        &state.tally.histogram,
                        half_width,
                        self.cell.deterministic,
                    )
                {
                    return None;
                }
                played..precision::next_decision(played).min(max_trials)
            }
        };
        self.planned = Some(stage.end);
        Some(stage)
    }

    /// A warning if `max_trials` came before the precision.
    pub fn shortfall(&self) -> Option<String> {
        let Budget::Precision {
            half_width,
            max_trials,
        } = self.order.budget
        else {
            return None;
        };
        let reached = self
            .state()
            .tally
            .histogram
            .moments()
            .mean_estimate()
            .half_width();
        (reached > half_width && !self.cell.deterministic).then(|| {
            let (name, reached, max_trials) = (self.cell.name(), significant(reached, 3), grouped(max_trials));
            format!("{name} reached only ±{reached} of the precision {half_width} at max_trials = {max_trials}; raise `max_trials`")
        })
    }
}
