//! One round of play: the workers share out its tasks, while the calling thread saves and reports.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::error::{Result, RunError};
use super::job::Job;
use super::journal::Journal;
use super::options::{Event, RunOptions};
use super::segment::{self, Segment};
use super::stopwatch::timed;
use super::task::Task;
use super::time_left::Estimator;
use super::workers::Workers;
use crate::game::{StrategyError, Tally};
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
    tasks: &'a [Task<'a>],
    journal: Option<&'a Journal>,
    /// Set when playing on would be for nothing.
    is_abandoned: AtomicBool,
    /// Places in `tasks`, which the threads take in turn.
    next_to_probe: AtomicUsize,
    next_to_play: AtomicUsize,
    /// The cell that was the first to be seen failing.
    casualty: OnceLock<CellName>,
}

/// One thread's part in a round.
struct Shift<'a> {
    round: &'a Round<'a>,
    worker: &'a mut Worker,
    /// The last simulation that it has played. Seeds of one cell are neighbours, so it is often the
    /// next one too.
    in_hand: Option<(&'a Job<'a>, Arc<Prepared>)>,
}

/// Plays all `tasks`. A strategy's error is left with its job.
pub fn play(
    workers: &Workers,
    jobs: &[Job],
    tasks: &[Task],
    journal: Option<&Journal>,
) -> Result<()> {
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
            let worker = &mut lock(&workers.each[thread.index()]);
            Shift::work(round, worker);
        });
        round.supervise(&all_done)
    })?;
    if round.options.is_stopped() {
        return Err(RunError::Interrupted);
    }
    Ok(())
}

impl Round<'_> {
    fn supervise(&self, all_done: &Receiver<()>) -> Result<(), FileError> {
        let mut estimator = Estimator::new(self.options.threads);
        let (jobs, tasks) = (self.jobs.len(), self.tasks);
        let mut report = || self.options.tell(estimator.progress(jobs, tasks));
        report();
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
                report();
            }
        }
        self.save(self.jobs)
    }

    fn save(&self, jobs: &[Job]) -> Result<(), FileError> {
        let saved = self.journal.map_or(Ok(()), |journal| journal.save(jobs));
        saved.inspect_err(|_| self.is_abandoned.store(true, Relaxed))
    }

    fn is_called_off(&self, task: &Task) -> bool {
        self.options.is_stopped()
            || self.is_abandoned.load(Relaxed)
            || task.job.is_called_off(task.next())
    }

    fn add_to_job(&self, job: &Job, segment: Segment) -> Result<()> {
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

impl<'a> Shift<'a> {
    fn work(round: &'a Round<'a>, worker: &'a mut Worker) {
        let mut shift = Self {
            round,
            worker,
            in_hand: None,
        };
        while let Some(task) = round.tasks.get(round.next_to_probe.fetch_add(1, Relaxed)) {
            shift.work_on(task, PROBE_SECONDS);
        }
        while let Some(task) = round.tasks.get(round.next_to_play.fetch_add(1, Relaxed)) {
            shift.work_on(task, f64::INFINITY);
        }
        // Every task has an owner now, so help those who are still busy.
        for task in round.tasks {
            shift.work_on(task, f64::INFINITY);
        }
    }

    fn work_on(&mut self, task: &Task<'a>, seconds: f64) {
        let (round, job) = (self.round, task.job);
        if task.is_handed_out() || round.is_called_off(task) {
            return;
        }
        if let Err(error) = self.play_for(seconds, task) {
            job.fail(error);
            if !round.options.keeps_going {
                round.casualty.get_or_init(|| job.cell.name());
            }
        }
    }

    fn play_for(&mut self, mut seconds_left: f64, task: &Task<'a>) -> Result<()> {
        let (round, job) = (self.round, task.job);
        let began = Instant::now();
        let simulation = self.prepare(task)?;
        // Preparing again after a probe would cost more than playing on.
        seconds_left += began.elapsed().as_secs_f64();
        while seconds_left > 0.0
            && !round.is_called_off(task)
            && let Some(batch) = task.take_batch()
        {
            let mut seconds = 0.0;
            let mut rest = batch.clone();
            while !rest.is_empty() {
                let segment = self.play_segment(task, &simulation, rest.clone())?;
                rest.start = segment.to;
                seconds += segment.seconds;
                round.add_to_job(job, segment)?;
                job.warn_of(self.worker.anomaly.take(), round.options);
            }
            task.finish_batch(&batch, seconds);
            seconds_left -= seconds;
        }
        let is_crowded = round.tasks.len() > MOST_WAITING_TO_BE_SAVED && job.identity.is_paired;
        if is_crowded && task.unplayed() == 0 {
            round.save(std::slice::from_ref(job))?;
        }
        Ok(())
    }

    fn prepare(&mut self, task: &Task<'a>) -> Result<Arc<Prepared>> {
        let job = task.job;
        if let Some((last, simulation)) = &self.in_hand
            && Arc::ptr_eq(&last.cell.matchup, &job.cell.matchup)
        {
            return Ok(Arc::clone(simulation));
        }
        // Its tables go before the next ones are built.
        self.in_hand = None;
        let simulation = job.guarded(|| task.simulation())?;
        self.in_hand = Some((job, Arc::clone(&simulation)));
        Ok(simulation)
    }

    /// Of users' code, only as many of the `trials` as lie in the stretch of the first.
    fn play_segment(
        &mut self,
        task: &Task,
        simulation: &Prepared,
        mut trials: Range<u64>,
    ) -> Result<Segment> {
        let (job, worker) = (task.job, &mut *self.worker);
        let has_users_code = job.identity.has_users_code;
        let stretch = has_users_code.then(|| segment::stretch(trials.start));
        if let Some(stretch) = &stretch {
            trials.end = trials.end.min(stretch.end);
        }
        worker.take_overhead();
        worker.anomaly = None;
        let play = || play_catching_panics(job, simulation, trials.clone(), worker);
        let (tally, seconds) = timed(job.cell.has_programs(), play);
        let tally = tally.map_err(|error| job.error(error))?;
        job.ensure_unchanged()?;
        let checksum = stretch.map(|stretch| (stretch.start, segment::checksum(&tally)));
        Ok(Segment {
            from: trials.start,
            to: trials.end,
            goal: task.goal,
            seconds: (seconds - worker.take_overhead().as_secs_f64()).max(0.0),
            tally,
            game_digests: std::mem::take(&mut worker.game_digests),
            checksums: checksum.into_iter().collect(),
        })
    }
}

fn play_catching_panics(
    job: &Job,
    simulation: &Prepared,
    mut trials: Range<u64>,
    worker: &mut Worker,
) -> Result<Tally, StrategyError> {
    let mut play = |trials| {
        let batch = job.batch(trials);
        catch_unwind(AssertUnwindSafe(|| simulation.play(&batch, worker)))
    };
    play(trials.clone()).unwrap_or_else(|payload| {
        // Playing the batch again, game by game, finds the one to replay.
        let first = trials.start;
        let culprit = trials.find(|&trial| play(trial..trial + 1).is_err());
        Err(StrategyError::panicked(&*payload).in_trial(culprit.unwrap_or(first)))
    })
}

fn differing_outcomes(tally: &Tally) -> StrategyError {
    let [least, most] = [tally.histogram.min(), tally.histogram.max()].map(shortest);
    let sign = format!("the same game has ended with {least} and with {most}");
    StrategyError::not_deterministic(&sign).in_trial(tally.worst_trial.unwrap_or(0))
}
