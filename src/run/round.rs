//! One round of play: the workers share out its tasks, while the calling thread saves and reports.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::error::RunError;
use super::job::Job;
use super::journal::Journal;
use super::options::{Event, RunOptions};
use super::segment::{self, Segment};
use super::stopwatch::Stopwatch;
use super::task::Task;
use super::time_left::Estimator;
use super::workers::Workers;
use crate::game::StrategyError;
use crate::game::Tally;
use crate::programs::{GameDigest, Prepared, Worker};
use crate::results::CellName;
use crate::support::files::FileError;
use crate::support::sync::lock;
use crate::support::text::shortest;

/// Each task is first played this long, so that the time left is known early.
const PROBE_SECONDS: f64 = 0.0002;
const TICK: Duration = Duration::from_millis(50);
/// An error that follows within two seconds needs no warning.
const TICKS_BEFORE_WARNING: u32 = 40;
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// Among more tasks, a paired one is saved as it ends. Its unsaved blocks would else double its memory.
const MOST_WAITING_TO_BE_SAVED: usize = 2000;
/// Estimating the time left costs a tick for this many tasks.
const TASKS_PER_TICK: usize = 10_000;

struct Round<'a> {
    options: &'a RunOptions<'a>,
    jobs: &'a [Job<'a>],
    tasks: &'a [Task],
    journal: Option<&'a Journal>,
    /// Set when playing on would be for nothing.
    is_abandoned: AtomicBool,
    /// Places in `tasks`, which the threads take in turn.
    next_to_probe: AtomicUsize,
    next_to_play: AtomicUsize,
    /// The cell that was the first to be seen failing.
    casualty: OnceLock<CellName>,
}

/// The last simulation that a thread has played. Seeds of one cell are neighbours, so it is often
/// the next one too.
struct InHand<'a> {
    job: &'a Job<'a>,
    simulation: Arc<Prepared>,
}

/// Plays all `tasks`. A strategy's error is left with its job.
pub fn play(
    workers: &Workers,
    jobs: &[Job],
    tasks: &[Task],
    journal: Option<&Journal>,
) -> Result<(), RunError> {
    let round = Round {
        options: workers.options,
        jobs,
        tasks,
        journal,
        is_abandoned: false.into(),
        next_to_probe: 0.into(),
        next_to_play: 0.into(),
        casualty: OnceLock::new(),
    };
    workers.pool.in_place_scope(|scope| {
        // Nothing is ever sent: the channel closes when the last thread is done with its end.
        let (working, all_done) = mpsc::channel();
        let round = &round;
        scope.spawn_broadcast(move |_, thread| {
            let _working: &Sender<()> = &working;
            round.work(&mut lock(&workers.each[thread.index()]));
        });
        round.supervise(&all_done)
    })?;
    if round.options.is_stopped() {
        return Err(RunError::Interrupted);
    }
    Ok(())
}

impl<'a> Round<'a> {
    fn supervise(&self, all_done: &Receiver<()>) -> Result<(), FileError> {
        let mut estimator = Estimator::new();
        self.options.tell(estimator.progress(self.jobs, self.tasks));
        let mut saved_at = Instant::now();
        let mut ticks = 0usize;
        let mut ticks_since_error = 0;
        while all_done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if let Some(cell) = self.casualty.get() {
                ticks_since_error += 1;
                if ticks_since_error == TICKS_BEFORE_WARNING && self.journal.is_some() {
                    let warning = format!(
                        "{cell} failed; the error follows when the other cells \
                         are finished and saved"
                    );
                    self.options.tell(Event::Warning(&warning));
                }
            }
            // After a signal, a worker in a slow game may never come back, so do not wait for it.
            if saved_at.elapsed() >= SAVE_EVERY || self.options.is_stopped() {
                saved_at = Instant::now();
                self.save(self.jobs)?;
            }
            ticks += 1;
            if ticks.is_multiple_of(2 + self.tasks.len() / TASKS_PER_TICK) {
                self.options.tell(estimator.progress(self.jobs, self.tasks));
            }
        }
        self.save(self.jobs)
    }

    fn save(&self, jobs: &[Job]) -> Result<(), FileError> {
        let Some(journal) = self.journal else {
            return Ok(());
        };
        let saved = journal.save(jobs);
        if saved.is_err() {
            self.is_abandoned.store(true, Relaxed);
        }
        saved
    }

    fn work(&self, worker: &mut Worker) {
        let mut prepared = None;
        while let Some(task) = self.tasks.get(self.next_to_probe.fetch_add(1, Relaxed)) {
            self.work_on(task, PROBE_SECONDS, &mut prepared, worker);
        }
        while let Some(task) = self.tasks.get(self.next_to_play.fetch_add(1, Relaxed)) {
            self.work_on(task, f64::INFINITY, &mut prepared, worker);
        }
        // Every task has an owner now, so help those who are still busy.
        for task in self.tasks {
            self.work_on(task, f64::INFINITY, &mut prepared, worker);
        }
    }

    fn work_on(
        &self,
        task: &Task,
        seconds: f64,
        prepared: &mut Option<InHand<'a>>,
        worker: &mut Worker,
    ) {
        let job = &self.jobs[task.job];
        if task.is_handed_out() || self.is_called_off(task) {
            return;
        }
        if let Err(error) = self.play_for(seconds, task, prepared, worker) {
            job.fail(error);
            if !self.options.keeps_going {
                self.casualty.get_or_init(|| job.cell.name());
            }
        }
    }

    fn play_for(
        &self,
        mut seconds_left: f64,
        task: &Task,
        prepared: &mut Option<InHand<'a>>,
        worker: &mut Worker,
    ) -> Result<(), RunError> {
        let job = &self.jobs[task.job];
        let began = Instant::now();
        let simulation = prepare(job, task, prepared)?;
        // Preparing again after a probe would cost more than playing on.
        seconds_left += began.elapsed().as_secs_f64();
        while seconds_left > 0.0 && !self.is_called_off(task) {
            let Some(trials) = task.take_batch(job) else {
                break;
            };
            let mut seconds = 0.0;
            let mut from = trials.start;
            while from < trials.end {
                let end = if job.identity.has_users_code {
                    segment::stretch(from).end
                } else {
                    u64::MAX
                };
                let segment = play_batch(
                    job,
                    &simulation,
                    from..end.min(trials.end),
                    task.goal,
                    worker,
                )?;
                (from, seconds) = (segment.to, seconds + segment.seconds);
                self.add_to_job(job, segment)?;
                if let Some(warning) = job.warning_about(worker.anomaly.take()) {
                    self.options.tell(Event::Warning(&warning));
                }
            }
            task.finish_batch(&trials, seconds);
            seconds_left -= seconds;
        }
        let is_crowded = self.tasks.len() > MOST_WAITING_TO_BE_SAVED && job.identity.is_paired;
        if is_crowded && task.unplayed() == 0 {
            self.save(std::slice::from_ref(job))?;
        }
        Ok(())
    }

    fn is_called_off(&self, task: &Task) -> bool {
        self.options.is_stopped()
            || self.is_abandoned.load(Relaxed)
            || self.jobs[task.job].is_called_off(task.next())
    }

    fn add_to_job(&self, job: &Job, segment: Segment) -> Result<(), RunError> {
        let mut state = job.state();
        state.tally.add(&segment.tally);
        state.seconds += segment.seconds;
        state.game_digests.extend(&segment.game_digests);
        GameDigest::thin(&mut state.game_digests);
        if job.cell.matchup.is_deterministic() && !state.tally.histogram.is_constant() {
            return Err(job.error(differing_outcomes(&state.tally)));
        }
        if self.journal.is_some() {
            state.unsaved.push(segment);
            Segment::coalesce(&mut state.unsaved);
        }
        Ok(())
    }
}

fn prepare<'a>(
    job: &'a Job<'a>,
    task: &Task,
    last: &mut Option<InHand<'a>>,
) -> Result<Arc<Prepared>, RunError> {
    if let Some(last) = last
        && Arc::ptr_eq(&last.job.cell.matchup, &job.cell.matchup)
    {
        return Ok(Arc::clone(&last.simulation));
    }
    // Its tables go before the next ones are built.
    *last = None;
    let simulation = job.guarded(|| task.simulation(job))?;
    *last = Some(InHand {
        job,
        simulation: Arc::clone(&simulation),
    });
    Ok(simulation)
}

fn play_batch(
    job: &Job,
    simulation: &Prepared,
    trials: Range<u64>,
    goal: u64,
    worker: &mut Worker,
) -> Result<Segment, RunError> {
    worker.take_overhead();
    worker.anomaly = None;
    let stopwatch = Stopwatch::start(job.cell.has_programs());
    let tally = play_catching_panics(job, simulation, trials.clone(), worker)
        .map_err(|error| job.error(error))?;
    let seconds = (stopwatch.seconds() - worker.take_overhead().as_secs_f64()).max(0.0);
    job.ensure_unchanged()?;
    let game_digests = std::mem::take(&mut worker.game_digests);
    let mut checksums = BTreeMap::new();
    if job.identity.has_users_code {
        checksums.insert(
            segment::stretch(trials.start).start,
            segment::checksum(&tally),
        );
    }
    Ok(Segment {
        checksums,
        from: trials.start,
        to: trials.end,
        goal,
        seconds,
        tally,
        game_digests,
    })
}

fn play_catching_panics(
    job: &Job,
    simulation: &Prepared,
    mut trials: Range<u64>,
    worker: &mut Worker,
) -> Result<Tally, StrategyError> {
    let mut play = |trials| {
        catch_unwind(AssertUnwindSafe(|| {
            simulation.play(&job.batch(trials), worker)
        }))
    };
    play(trials.clone()).unwrap_or_else(|payload| {
        // Playing the batch again, game by game, finds the one to replay.
        let first = trials.start;
        let culprit = trials.find(|&trial| play(trial..trial + 1).is_err());
        Err(StrategyError::panicked(&*payload).in_trial(culprit.unwrap_or(first)))
    })
}

fn differing_outcomes(tally: &Tally) -> StrategyError {
    let sign = format!(
        "the same game has ended with {} and with {}",
        shortest(tally.histogram.min()),
        shortest(tally.histogram.max())
    );
    StrategyError::not_deterministic(&sign).in_trial(tally.worst_trial.unwrap_or(0))
}
