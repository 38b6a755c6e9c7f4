//! A job is a cell's work, named by its content. Cells that are the same games share one.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use super::error::{Failed, RunError};
use super::failures::{FailureScope, FailureWatch, FailureWatches};
use super::segment::Segment;
use super::slice::Shard;
use super::{anomalies, precision};
use crate::experiment::{Budget, PlannedCell};
use crate::game::StrategyError;
use crate::game::{Batch, Streams, Tally};
use crate::programs::{Anomaly, GameDigest};
use crate::programs::{ProgramFile, Role};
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
    /// What a study says of the outcomes of a game that is a program. Else empty.
    pub terms: String,
    /// Whether a user's code takes part, be it a program or Rust.
    pub has_users_code: bool,
}

pub struct Job<'a> {
    /// The first cell that asked for it.
    pub cell: &'a PlannedCell,
    pub identity: Identity,
    pub streams: Streams,
    /// Of its setup and seed.
    pub digest: StreamKey,
    /// How many trials its simulation plays in one call, if it takes batches.
    pub batch_size: Option<u64>,
    /// Whether its tally keeps the sums by which the gate pairs two versions.
    in_spans: bool,
    /// With a fixed number of trials, it plays no more than so many for now.
    pub limit: u64,
    /// The end of the last stage handed out.
    planned: Option<u64>,
    /// One for each cell that asked for it.
    watches: Vec<(FailureWatch, &'a PlannedCell)>,
    /// The fingerprints of the programs that a warning has been about. Other jobs may share them.
    warned_of: Arc<Mutex<HashSet<String>>>,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub tally: Tally,
    pub seconds: f64,
    pub reused: u64,
    /// Finished, but not yet in the journal.
    pub unsaved: Vec<Segment>,
    /// Some of the games that a program has played in this run.
    pub game_digests: Vec<GameDigest>,
    /// The failure of the lowest trial so far.
    pub failure: Option<RunError>,
}

pub struct Jobs<'a> {
    pub jobs: Vec<Job<'a>>,
    /// For each cell, an index into `jobs`.
    pub job_of_cell: Vec<usize>,
}

impl<'a> Jobs<'a> {
    pub fn of(
        cells: impl IntoIterator<Item = &'a PlannedCell>,
        failure_scope: FailureScope,
    ) -> Self {
        let mut watches = FailureWatches::new(failure_scope);
        let mut jobs: Vec<Job> = Vec::new();
        let mut job_of_cell = Vec::new();
        let mut known = HashMap::new();
        let warned_of = Arc::default();
        for cell in cells {
            let mut job = Job::new(cell);
            if shares_its_warnings(cell) {
                job.warned_of = Arc::clone(&warned_of);
            }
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
            jobs[index].watches.push((watches.next(cell), cell));
            job_of_cell.push(index);
        }
        Self { jobs, job_of_cell }
    }

    /// A job for each, even if they are the same games.
    pub fn apart(
        cells: impl IntoIterator<Item = &'a PlannedCell>,
        failure_scope: FailureScope,
    ) -> Self {
        let mut watches = FailureWatches::new(failure_scope);
        let mut jobs = Vec::new();
        for cell in cells {
            let mut job = Job::new(cell);
            job.watches.push((watches.next(cell), cell));
            jobs.push(job);
        }
        let job_of_cell = (0..jobs.len()).collect();
        Self { jobs, job_of_cell }
    }

    /// The first of each kind, in the order of the cells. An error that is no strategy's comes alone.
    pub fn failures(&self) -> Result<Vec<Failed>, RunError> {
        let mut failures = Vec::new();
        for job in &self.jobs {
            let mut state = job.state();
            if let Some(other) = state
                .failure
                .take_if(|error| error.of_a_strategy().is_empty())
            {
                return Err(other);
            }
            for failed in state.failure.iter().flat_map(RunError::of_a_strategy) {
                for (watch, cell) in &job.watches {
                    if let Some(place) = watch.place_if_first() {
                        let error = failed.error.clone();
                        failures.push((
                            place,
                            Failed {
                                cell: cell.name(),
                                error,
                            },
                        ));
                    }
                }
            }
        }
        failures.sort_by_key(|&(place, _)| place);
        Ok(failures.into_iter().map(|(_, failed)| failed).collect())
    }

    pub fn ensure_none_failed(&self) -> Result<(), RunError> {
        match self.failures()? {
            failures if failures.is_empty() => Ok(()),
            failures => Err(RunError::Strategies(failures)),
        }
    }
}

/// One program spoils many cells. Between two programs a warning cannot say which, so it stands for
/// others only in a round robin, whose leaderboard can.
fn shares_its_warnings(cell: &PlannedCell) -> bool {
    cell.study.stored.round_robin || cell.programs().count() == 1
}

/// The streams that a run gives this cell.
pub fn streams_of(cell: &PlannedCell) -> Streams {
    Job::new(cell).streams
}

impl<'a> Job<'a> {
    pub fn new(cell: &'a PlannedCell) -> Self {
        let study = &cell.study;
        let digest = cell.setup().digest(cell.seed);
        let identity = Identity {
            setup: digest.hex(),
            files: cell.files(|program| &program.fingerprint),
            is_paired: study.stored.paired,
            is_by_move: study.recording.by_move,
            has_users_code: cell.has_users_code(),
            terms: study.game.about().digest.clone(),
            measures: study
                .recording
                .measures
                .iter()
                .map(|measure| measure.name.clone())
                .collect(),
        };
        let streams = match &cell.borrowed_streams {
            Some(streams) => **streams,
            None => cell.setup().streams(cell.seed, study.stored.paired),
        };
        Self {
            cell,
            identity,
            streams,
            digest,
            batch_size: cell.matchup.properties().batch,
            in_spans: false,
            limit: u64::MAX,
            planned: None,
            watches: Vec::new(),
            warned_of: Arc::default(),
            state: Mutex::default(),
        }
    }

    /// Lets the gate pair its games with those of another version.
    pub fn record_spans(&mut self) {
        self.in_spans = !self.cell.matchup.is_deterministic();
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn batch(&self, trials: Range<u64>) -> Batch<'a> {
        Batch {
            streams: self.streams,
            trials,
            recording: &self.cell.study.recording,
            in_spans: self.in_spans,
        }
    }

    pub fn error(&self, error: StrategyError) -> RunError {
        let cell = self.cell.name();
        if error.0.is_a_shortage {
            return RunError::Shortage(Box::new(Failed { cell, error }));
        }
        RunError::Strategies(vec![Failed { cell, error }])
    }

    /// Runs code that may be a user's, and makes an error of its panic.
    pub fn guarded<T>(&self, work: impl FnOnce() -> T) -> Result<T, RunError> {
        catch_unwind(AssertUnwindSafe(work))
            .map_err(|payload| self.error(StrategyError::panicked(&*payload)))
    }

    /// An error if its program, or one of its inputs, has been written to since it was hashed.
    pub fn ensure_unchanged(&self) -> Result<(), RunError> {
        match self
            .files()
            .find(|file| file.role != Role::Argument && file.has_changed())
        {
            Some(file) => Err(self.changed(file)),
            None => Ok(()),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &'a ProgramFile> + use<'a> {
        self.cell.programs().flat_map(|program| &program.files)
    }

    pub fn changed(&self, file: &ProgramFile) -> RunError {
        RunError::Changed(FileError::new(
            &file.path,
            format!(
                "changed while `{}` was playing",
                excerpt(&self.cell.label, 100)
            ),
            "run the same command again, and leave the file alone until the run is over",
        ))
    }

    pub fn fail(&self, error: RunError) {
        for (watch, _) in &self.watches {
            watch.fail();
        }
        let failure = &mut self.state().failure;
        if failure
            .as_ref()
            .is_none_or(|known| error.trial() < known.trial())
        {
            *failure = Some(error);
        }
    }

    /// Whether there is no point in playing on from that trial.
    pub fn is_called_off(&self, trial: u64) -> bool {
        let is_moot = |(watch, _): &(FailureWatch, _)| watch.is_called_off();
        let comes_earlier = |error: &RunError| error.trial() <= Some(trial);
        (!self.watches.is_empty() && self.watches.iter().all(is_moot))
            || self.state().failure.as_ref().is_some_and(comes_earlier)
    }

    /// Whether its tally will stay incomplete.
    pub fn is_lost(&self) -> bool {
        self.is_called_off(u64::MAX)
    }

    /// `None` if there has been one about any of its programs.
    pub fn warning_about(&self, anomaly: Option<Anomaly>) -> Option<String> {
        let anomaly = anomaly?;
        let programs = || self.cell.programs().map(|program| &program.fingerprint);
        let mut warned_of = lock(&self.warned_of);
        if programs().any(|program| warned_of.contains(program)) {
            return None;
        }
        warned_of.extend(programs().cloned());
        Some(anomalies::warning(&self.cell.name().program(), anomaly))
    }

    /// The trials to play next, once all earlier stages are in the tally.
    pub fn next_stage(&mut self, shard: Option<Shard>) -> Option<Range<u64>> {
        if self.is_lost() {
            return None;
        }
        let state = lock(&self.state);
        let stage = match self.cell.budget {
            Budget::Trials(trials) => match (shard, self.planned) {
                (Some(shard), None) => shard.slice(trials, self.digest),
                (Some(_), Some(_)) => return None,
                (None, played) => Some(played.unwrap_or(0)..trials.min(self.limit))
                    .filter(|stage| !stage.is_empty())?,
            },
            Budget::Precision {
                half_width,
                max_trials,
            } => {
                let played = self.planned.unwrap_or(0);
                let is_deterministic = self.has_an_exact_mean();
                if played >= max_trials
                    || precision::is_reached(&state.tally.histogram, half_width, is_deterministic)
                {
                    return None;
                }
                let next = precision::next_decision(played).min(max_trials);
                played..next.next_multiple_of(self.cell.matchup.properties().round_length)
            }
        };
        self.planned = Some(stage.end);
        Some(stage)
    }

    /// After any whole round.
    fn has_an_exact_mean(&self) -> bool {
        self.cell.matchup.is_deterministic() || self.cell.matchup.is_exhaustive()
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
        if reached <= half_width || self.has_an_exact_mean() || self.is_lost() {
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
