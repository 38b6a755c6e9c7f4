//! A job is a cell's work, named by its content. Cells that are the same games share one.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use super::error::{Failed, Result, RunError};
use super::failures::{FailureScope, FailureWatch};
use super::options::{Event, RunOptions};
use super::segment::Segment;
use super::slice::Shard;
use super::{anomalies, precision};
use crate::experiment::{Budget, PlannedCell};
use crate::game::{Batch, StrategyError, Streams, Tally};
use crate::programs::{Anomaly, GameDigest, ProgramFile, Role};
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
    /// One for each cell that asked for it.
    watches: Vec<FailureWatch<'a>>,
    /// The fingerprints of the programs that a warning has been about. Other jobs may share them.
    warned_of: Arc<Mutex<HashSet<String>>>,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub tally: Tally,
    pub seconds: f64,
    pub reused: u64,
    /// The end of the last stage handed out.
    planned: Option<u64>,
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
    pub fn of(cells: impl IntoIterator<Item = &'a PlannedCell>, scope: FailureScope) -> Self {
        let mut jobs: Vec<Job> = Vec::new();
        let mut job_of_cell = Vec::new();
        let mut known = HashMap::new();
        let warned_of = Arc::default();
        for watch in scope.watch(cells) {
            let mut job = Job::new(watch.cell);
            if shares_its_warnings(job.cell) {
                job.warned_of = Arc::clone(&warned_of);
            }
            let (trials, precision) = job.budget();
            let key = (job.identity.clone(), trials, precision.map(f64::to_bits));
            let index = *known.entry(key).or_insert(jobs.len());
            if index == jobs.len() {
                jobs.push(job);
            }
            jobs[index].watches.push(watch);
            job_of_cell.push(index);
        }
        Self { jobs, job_of_cell }
    }

    /// A job for each, even if they are the same games. Where a run `keeps_going`, each stands for
    /// itself, as the settings of a search do; else all later ones fall with one that fails.
    pub fn apart(cells: impl IntoIterator<Item = &'a PlannedCell>, keeps_going: bool) -> Self {
        let mut jobs = Vec::new();
        for watch in FailureScope::All.watch(cells) {
            let mut job = Job::new(watch.cell);
            if !keeps_going {
                job.watches.push(watch);
            }
            jobs.push(job);
        }
        let job_of_cell = (0..jobs.len()).collect();
        Self { jobs, job_of_cell }
    }

    /// The first of each kind, in the order of the cells. They are an error unless the run
    /// `keeps_going`. An error that is no strategy's comes alone.
    pub fn failures(&self, keeps_going: bool) -> Result<Vec<Failed>> {
        let mut by_place = BTreeMap::new();
        for job in &self.jobs {
            let failure = &mut job.state().failure;
            if let Some(other) = failure.take_if(|error| error.of_a_strategy().is_empty()) {
                return Err(other);
            }
            for watch in &job.watches {
                let failed = failure
                    .as_ref()
                    .and_then(|error| error.of_a_strategy().first());
                if let (Some(failed), Some(place)) = (failed, watch.place_if_first()) {
                    let (cell, error) = (watch.cell.name(), failed.error.clone());
                    by_place.insert(place, Failed { cell, error });
                }
            }
        }
        let failures = Vec::from_iter(by_place.into_values());
        if keeps_going || failures.is_empty() {
            return Ok(failures);
        }
        Err(RunError::Strategies(failures))
    }

    pub fn ensure_none_failed(&self) -> Result<()> {
        self.failures(false).map(drop)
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
        let measures = study.recording.measures.iter();
        let identity = Identity {
            setup: digest.hex(),
            files: cell.files(|program| &program.fingerprint),
            is_paired: study.stored.paired,
            is_by_move: study.recording.by_move,
            has_users_code: cell.has_users_code(),
            terms: study.game.about().digest.clone(),
            measures: measures.map(|measure| measure.name.clone()).collect(),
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
            watches: Vec::new(),
            warned_of: Arc::default(),
            state: Mutex::default(),
        }
    }

    /// Lets the gate pair its games with those of another version.
    pub fn record_spans(&mut self) {
        self.in_spans = !self.cell.matchup.is_deterministic();
    }

    /// The most trials that it may play, and any half-width at which it stops earlier.
    fn budget(&self) -> (u64, Option<f64>) {
        match self.cell.budget {
            Budget::Trials(trials) => (trials, None),
            Budget::Precision {
                half_width,
                max_trials,
            } => (max_trials, Some(half_width)),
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
    pub fn guarded<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        catch_unwind(AssertUnwindSafe(work))
            .map_err(|payload| self.error(StrategyError::panicked(&*payload)))
    }

    /// An error if its program, or one of its inputs, has been written to since it was hashed.
    pub fn ensure_unchanged(&self) -> Result<()> {
        let mut hashed = self.files().filter(|file| file.role != Role::Argument);
        let changed = hashed.find(|file| file.has_changed());
        changed.map_or(Ok(()), |file| Err(self.changed(file)))
    }

    pub fn files(&self) -> impl Iterator<Item = &'a ProgramFile> + use<'a> {
        self.cell.programs().flat_map(|program| &program.files)
    }

    pub fn changed(&self, file: &ProgramFile) -> RunError {
        let label = excerpt(&self.cell.label, 100);
        let problem = format!("changed while `{label}` was playing");
        let help = "run the same command again, and leave the file alone until the run is over";
        RunError::Changed(FileError::new(&file.path, problem, help))
    }

    pub fn fail(&self, error: RunError) {
        self.watches.iter().for_each(FailureWatch::fail);
        let failure = &mut self.state().failure;
        failure.take_if(|known| error.trial() < known.trial());
        failure.get_or_insert(error);
    }

    /// `None` if the job is lost, or if `work` fails, and with it the job.
    pub fn unless_lost<T>(&self, work: impl FnOnce() -> Result<T>) -> Option<T> {
        if self.is_lost() {
            return None;
        }
        work().map_err(|error| self.fail(error)).ok()
    }

    /// Whether there is no point in playing on from that trial.
    pub fn is_called_off(&self, trial: u64) -> bool {
        let comes_earlier = |error: &RunError| error.trial() <= Some(trial);
        (!self.watches.is_empty() && self.watches.iter().all(FailureWatch::is_called_off))
            || self.state().failure.as_ref().is_some_and(comes_earlier)
    }

    /// Whether its tally will stay incomplete.
    pub fn is_lost(&self) -> bool {
        self.is_called_off(u64::MAX)
    }

    /// Says nothing if there has been a warning about any of its programs.
    pub fn warn_of(&self, anomaly: Option<Anomaly>, options: &RunOptions) {
        let Some(anomaly) = anomaly else { return };
        let programs = || self.cell.programs().map(|program| &program.fingerprint);
        let mut warned_of = lock(&self.warned_of);
        if !programs().any(|program| warned_of.contains(program)) {
            warned_of.extend(programs().cloned());
            drop(warned_of);
            let warning = anomalies::warning(&self.cell.name().program(), anomaly);
            options.tell(Event::Warning(&warning));
        }
    }

    /// The trials to play next, once all earlier stages are in the tally.
    pub fn next_stage(&self, shard: Option<Shard>) -> Option<Range<u64>> {
        if self.is_lost() {
            return None;
        }
        let mut state = self.state();
        let played = state.planned.unwrap_or(0);
        let (trials, half_width) = self.budget();
        let stage = match (half_width, shard) {
            (None, Some(_)) if state.planned.is_some() => return None,
            (None, Some(shard)) => shard.slice(trials, self.digest),
            (None, None) if played >= trials.min(self.limit) => return None,
            (None, None) => played..trials.min(self.limit),
            (Some(half_width), _) => {
                let (so_far, is_exact) = (&state.tally.histogram, self.has_an_exact_mean());
                if played >= trials || precision::is_reached(so_far, half_width, is_exact) {
                    return None;
                }
                let next = precision::next_decision(played).min(trials);
                played..next.next_multiple_of(self.cell.matchup.properties().round_length)
            }
        };
        state.planned = Some(stage.end);
        Some(stage)
    }

    /// After any whole round.
    fn has_an_exact_mean(&self) -> bool {
        self.cell.matchup.is_deterministic() || self.cell.matchup.is_exhaustive()
    }

    /// A warning if `max_trials` came before the precision.
    pub fn shortfall(&self) -> Option<String> {
        let (max_trials, Some(half_width)) = self.budget() else {
            return None;
        };
        let moments = self.state().tally.histogram.moments();
        let reached = moments.mean_estimate().half_width();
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
