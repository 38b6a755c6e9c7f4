//! From the jobs' tallies to the stored results.

use super::audit::Behaviour;
use super::exact::ExactMeans;
use super::job::Jobs;
use crate::experiment::{Budget, Plan, PlannedCell};
use crate::game::Tally;
use crate::results::{CellTime, FORMAT, Results, RunRecord, StoredCell};

pub struct Finished {
    pub results: Results,
    /// Its caller fills in the command.
    pub record: RunRecord,
    /// For a shard, one for each external program.
    pub behaviours: Vec<Behaviour>,
}

impl Finished {
    /// `exact` has an entry for each job.
    pub(super) fn collect(
        plan: &Plan,
        Jobs { jobs, job_of_cell }: &Jobs,
        exact: &[ExactMeans],
    ) -> Self {
        let mut record = RunRecord::on_this_machine();
        let mut cells = Vec::with_capacity(job_of_cell.len());
        for (cell, &job) in plan.all_cells().zip(job_of_cell) {
            let state = jobs[job].state();
            cells.push(stored(cell, &state.tally, &exact[job]));
            record.cells.push(CellTime {
                study: cell.study_id().into(),
                label: cell.label.clone(),
                n: cell.n(),
                seed: cell.seed,
                trials: state.tally.games(),
                seconds: state.seconds,
            });
        }
        for job in jobs {
            let state = job.state();
            record.reused_trials = record.reused_trials.saturating_add(state.reused);
            record.computed_trials = record
                .computed_trials
                .saturating_add(state.tally.games() - state.reused);
        }
        let companions = cells.split_off(plan.cells.len());
        record.cells.truncate(plan.cells.len());
        let results = Results {
            format: FORMAT,
            outline: plan.outline.clone(),
            lists: plan.lists.clone(),
            cells,
            companions,
        };
        Self {
            results,
            record,
            behaviours: Vec::new(),
        }
    }
}

fn stored(cell: &PlannedCell, tally: &Tally, exact: &ExactMeans) -> StoredCell {
    let (trials, precision) = match cell.budget {
        // A shard's tally has fewer.
        Budget::Trials(trials) => (trials, None),
        Budget::Precision { half_width, .. } => (tally.games(), Some(half_width)),
    };
    StoredCell {
        study: cell.study_id().into(),
        label: cell.label.clone(),
        base_label: cell.base_label.clone(),
        swept: cell.swept.clone(),
        setup: cell.setup().clone(),
        seed: cell.seed,
        trials,
        precision,
        deterministic: cell.matchup.is_deterministic(),
        exact_mean: exact.outcome,
        exact_measures: exact.measures.clone(),
        tally: tally.clone(),
    }
}
