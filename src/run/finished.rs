//! From the jobs' tallies to the stored results.

use std::collections::HashMap;

use super::audit::Behaviour;
use super::error::Failed;
use super::exact::ExactMeans;
use super::job::Jobs;
use crate::experiment::{Budget, Plan, PlannedCell, Tuning};
use crate::game::{Move, MoveTally, Tally};
use crate::results::{CellTime, FORMAT, Results, RunRecord, StoredCell};
use crate::stats::Histogram;

pub struct Finished {
    pub results: Results,
    /// Its caller fills in the command.
    pub record: RunRecord,
    /// For a shard, one for each external program.
    pub behaviours: Vec<Behaviour>,
    /// Of a run that has kept going.
    pub failures: Vec<Failed>,
}

/// What becomes of the jobs' tallies.
#[derive(PartialEq)]
pub(super) enum Tallies {
    Copied,
    /// A copy of every tally would double the memory of a run.
    Taken,
}

impl Finished {
    /// `exact` has an entry for each job.
    pub(super) fn collect(
        plan: &Plan,
        Jobs { jobs, job_of_cell }: &Jobs,
        exact: &[ExactMeans],
        tallies: Tallies,
    ) -> Self {
        let mut record = RunRecord::on_this_machine();
        for job in jobs {
            let state = job.state();
            record.count_trials(state.tally.games() - state.reused, state.reused);
        }
        let mut cells = Vec::with_capacity(job_of_cell.len());
        let last_cell_of = HashMap::<_, _>::from_iter(job_of_cell.iter().zip(0..));
        for (place, (cell, job)) in plan.all_cells().zip(job_of_cell).enumerate() {
            let mut state = jobs[*job].state();
            let time = time_of(cell, &state.tally, state.seconds);
            record.cells.push(time);
            let tally = if tallies == Tallies::Taken && last_cell_of[job] == place {
                std::mem::take(&mut state.tally)
            } else {
                state.tally.clone()
            };
            let mut cell = stored(cell, tally, &exact[*job]);
            cell.trials = cell.trials.min(jobs[*job].limit.max(cell.tally.games()));
            cells.push(cell);
        }
        Self::new(plan, cells, record)
    }

    /// With made-up games, to find out which figures and tables the real ones will give.
    pub fn made_up(plan: &Plan) -> Self {
        let mut record = RunRecord::default();
        let mut cells = Vec::new();
        for (place, cell) in (1..).zip(plan.all_cells()) {
            let tally = made_up_tally(cell, place);
            record.cells.push(time_of(cell, &tally, 1.0));
            cells.push(StoredCell {
                trials: tally.games(),
                ..stored(cell, tally, &ExactMeans::default())
            });
        }
        let mut finished = Self::new(plan, cells, record);
        finished.results.searches = plan.searches.iter().map(Tuning::made_up).collect();
        finished
    }

    /// `cells` and the record's times are those of the plan's cells, and then of its companions.
    fn new(plan: &Plan, mut cells: Vec<StoredCell>, mut record: RunRecord) -> Self {
        let companions = cells.split_off(plan.cells.len());
        record.cells.truncate(plan.cells.len());
        let results = Results {
            format: FORMAT,
            outline: plan.outline.clone(),
            lists: plan.lists.clone(),
            cells,
            companions,
            failures: Vec::new(),
            drift: Vec::new(),
            searches: Vec::new(),
        };
        Self {
            results,
            record,
            behaviours: Vec::new(),
            failures: Vec::new(),
        }
    }
}

/// Cells differ by their `outcome`, as the settings of a sweep mostly do.
fn made_up_tally(cell: &PlannedCell, outcome: i64) -> Tally {
    let histogram = if cell.matchup.is_deterministic() {
        Histogram::from_iter([(outcome, 100)])
    } else {
        Histogram::from_iter([(outcome, 50), (outcome + 1, 50)])
    };
    let recording = &cell.study.recording;
    let names = recording.measures.iter().map(|each| each.name.clone());
    let measures = names.map(|name| (name, histogram.clone())).collect();
    let mut moves = Vec::new();
    if recording.by_move {
        let mut first = MoveTally::default();
        for _ in 0..histogram.total() {
            first.count(Move {
                width: outcome as u64 + 1,
                width_after: Some(1),
                is_wasted: false,
            });
        }
        moves.push(first);
    }
    Tally {
        histogram,
        moves,
        worst_trial: Some(0),
        better: recording.better,
        measures,
        ..Tally::default()
    }
}

fn time_of(cell: &PlannedCell, tally: &Tally, seconds: f64) -> CellTime {
    CellTime {
        study: cell.study_id().into(),
        label: cell.label.clone(),
        n: cell.n(),
        seed: cell.seed,
        trials: tally.games(),
        seconds,
    }
}

fn stored(cell: &PlannedCell, tally: Tally, exact: &ExactMeans) -> StoredCell {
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
        exhaustive: cell.matchup.is_exhaustive(),
        exact_mean: exact.outcome,
        exact_measures: exact.measures.clone(),
        within: cell.matchup.properties().within,
        tally,
    }
}
