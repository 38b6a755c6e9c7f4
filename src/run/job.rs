//! A job is a cell's work, named by its content. Cells that are the same games share one.

use std::collections::HashMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use super::error::RunError;
use super::precision;
use super::segment::Segment;
use super::slice::Shard;
use crate::experiment::{Budget, Plan, PlannedCell};
use crate::game::program::StrategyError;
use crate::game::{Batch, Streams, Tally};
use crate::support::files::FileError;
use crate::support::rng::StreamKey;
use crate::support::sync::lock;
use crate::support::text::{excerpt, grouped, significant};

/// All that decides a job's tally, but for the build. Jobs with different identities may well share
/// their random streams.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    /// A digest of the game, the strategy, their parameters, n and the seed.
    pub setup: String,
    /// A digest of a program with its files, or of a game's data. Mostly empty.
    pub files: String,
    pub is_paired: bool,
    pub measures: Vec<String>,
    pub is_by_move: bool,
}

pub struct Job<'a> {
    /// The first cell that asked for it.
    pub cell: &'a PlannedCell,
    pub identity: Identity,
    pub streams: Streams,
    /// Of its setup and seed.
    pub digest: StreamKey,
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
    pub has_failed: bool,
    pub has_warned: bool,
}

pub struct Jobs<'a> {
    pub jobs: Vec<Job<'a>>,
    /// For each of [`Plan::all_cells`], an index into `jobs`.
    pub job_of_cell: Vec<usize>,
}

impl<'a> Jobs<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let mut jobs = Vec::new();
        let mut job_of_cell = Vec::new();
        let mut known = HashMap::new();
        for cell in plan.all_cells() {
            let job = Job::new(cell);
            let budget = match cell.budget {
                Budget::Trials(trials) => (trials, None),
                Budget::Precision {
                    half_width,
                    max_trials,
                } => (max_trials, Some(half_width.to_bits())),
            };
            let index = *known
                .entry((job.identity.clone(), budget))
                .or_insert(jobs.len());
            if index == jobs.len() {
                jobs.push(job);
            }
            job_of_cell.push(index);
        }
        Self { jobs, job_of_cell }
    }
}

/// The streams that a run gives this cell.
pub fn streams_of(cell: &PlannedCell) -> Streams {
    Job::new(cell).streams
}

impl<'a> Job<'a> {
    pub fn new(cell: &'a PlannedCell) -> Self {
        let study = &cell.study;
        let digest = cell.setup().digest(cell.seed);
        let files = match cell.program() {
            Some(program) => &program.fingerprint,
            None => cell.matchup.data_digest(),
        };
        let identity = Identity {
            setup: digest.hex(),
            files: files.into(),
            is_paired: study.stored.paired,
            is_by_move: study.recording.by_move,
            measures: study
                .recording
                .measures
                .iter()
                .map(|measure| measure.name.clone())
                .collect(),
        };
        let streams = if study.stored.paired {
            cell.setup().paired_streams(cell.seed)
        } else {
            Streams::Shared(digest)
        };
        Self {
            cell,
            identity,
            streams,
            digest,
            planned: None,
            state: Mutex::default(),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn batch(&self, trials: Range<u64>) -> Batch<'a> {
        Batch {
            streams: self.streams,
            trials,
            recording: &self.cell.study.recording,
        }
    }

    pub fn error(&self, error: StrategyError) -> RunError {
        RunError::Strategy {
            cell: self.cell.name(),
            error,
        }
    }

    /// Runs code that may be a user's, and makes an error of its panic.
    pub fn guarded<T>(&self, work: impl FnOnce() -> T) -> Result<T, RunError> {
        catch_unwind(AssertUnwindSafe(work))
            .map_err(|payload| self.error(StrategyError::panicked(&*payload)))
    }

    /// An error if one of its program's files has been written to since it was hashed.
    pub fn ensure_unchanged(&self) -> Result<(), RunError> {
        let Some(program) = self.cell.program() else {
            return Ok(());
        };
        let Some(file) = program.files.iter().find(|file| file.has_changed()) else {
            return Ok(());
        };
        let error = FileError::new(
            &file.path,
            format!(
                "changed while `{}` was playing",
                excerpt(&self.cell.label, 100)
            ),
            "no game played since the change is kept; run the same command again",
        );
        Err(RunError::Changed {
            error,
            may_be_output: !file.is_surely_input,
        })
    }

    /// Once it has failed, the other jobs of its strategy would fail one by one.
    pub fn call_off_its_strategy(&self, jobs: &[Job]) {
        let ours = self.cell.setup();
        for other in jobs {
            let theirs = other.cell.setup();
            if ours.game == theirs.game
                && ours.strategy == theirs.strategy
                && self.cell.program() == other.cell.program()
            {
                other.state().has_failed = true;
            }
        }
    }

    /// The trials to play next, once all earlier stages are in the tally.
    pub fn next_stage(&mut self, shard: Option<Shard>) -> Option<Range<u64>> {
        let state = lock(&self.state);
        if state.has_failed {
            return None;
        }
        let stage = match self.cell.budget {
            Budget::Trials(_) if self.planned.is_some() => return None,
            Budget::Trials(trials) => match shard {
                Some(shard) => shard.slice(trials, self.digest),
                None => 0..trials,
            },
            Budget::Precision {
                half_width,
                max_trials,
            } => {
                let played = self.planned.unwrap_or(0);
                let is_deterministic = self.cell.matchup.is_deterministic();
                if played >= max_trials
                    || precision::is_reached(&state.tally.histogram, half_width, is_deterministic)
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
        } = self.cell.budget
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
        if reached <= half_width || self.cell.matchup.is_deterministic() {
            return None;
        }
        Some(format!(
            "{} reached only ±{} of the precision {half_width} at max_trials = {}; raise `max_trials`",
            self.cell.name(),
            significant(reached, 3),
            grouped(max_trials)
        ))
    }
}
