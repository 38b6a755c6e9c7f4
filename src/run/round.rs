//! One round of play: the workers share out its tasks, while the calling thread saves and reports.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::time::{Duration, Instant};

use super::job::Job;
use super::journal::{Journal, Segment};
use super::shard::Shard;
use super::stopwatch::Stopwatch;
use super::{Crew, Event, RunError, Runner, audit};
use crate::game::program::StrategyError;
use crate::game::registry::Registry;
use crate::game::tally::Tally;
use crate::game::{Fault, Simulation, Worker};
use crate::support::sync::lock;

/// Long enough to dwarf the bookkeeping, and short enough to share work and to stop quickly.
const BATCH_SECONDS: f64 = 0.01;
/// Each task is first played this long, so that the time left is known early.
const PROBE_SECONDS: f64 = 0.0002;
const TICK: Duration = Duration::from_millis(50);
/// An error that follows within two seconds needs no warning.
const TICKS_BEFORE_WARNING: u32 = 40;
/// Seconds by which a game may overrun the estimate before that is withdrawn.
const OVERRUN: f64 = 2.0;
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Trials of one job that nobody has played yet.
pub struct Task {
    job: usize,
    stage: Range<u64>,
    end: u64,
    next: AtomicU64,
    /// Those in hand included.
    unplayed: AtomicU64,
    batch: AtomicU64,
    /// Alive only while somebody plays it.
    simulation: Mutex<Option<Weak<dyn Simulation>>>,
}

/// Takes what it can from saved work. Empty when all jobs are done.
pub fn next_tasks(jobs: &mut [Job], shard: Option<Shard>, journal: Option<&Journal>) -> Vec<Task> {
    let mut tasks = Vec::new();
    for (index, job) in jobs.iter_mut().enumerate() {
        let before = tasks.len();
        while tasks.len() == before
            && let Some(stage) = job.next_stage(shard)
        {
            let mut add_gap = |gap: Range<u64>| {
                if !gap.is_empty() {
                    let (next, batch) = (gap.start.into(), 1.into());
                    tasks.push(Task {
                        job: index,
                        stage: stage.clone(),
                        end: gap.end,
                        next,
                        unplayed: (gap.end - gap.start).into(),
                        batch,
                        simulation: Mutex::default(),
                    });
                }
            };
            let (mut state, mut reached) = (job.state(), stage.start);
            for saved in journal.map_or(&[][..], |journal| journal.saved(job)) {
                if saved.from >= reached && saved.to <= stage.end {
                    add_gap(reached..saved.from);
                    reached = saved.to;
                    state.tally.add(&saved.tally);
                    state.seconds += saved.seconds;
                    state.reused += saved.to - saved.from;
                }
            }
            add_gap(reached..stage.end);
        }
    }
    tasks
}

struct Round<'a> {
    registry: &'a Registry,
    jobs: &'a [Job<'a>],
    tasks: &'a [Task],
    stop: &'a AtomicBool,
    on_event: &'a (dyn Fn(Event) + Sync),
    saves: bool,
    /// Set when saving fails.
    abandoned: AtomicBool,
    ticket: AtomicUsize,
    /// The seconds of work done when progress was last seen to change, and when that was.
    last_advance: Mutex<(f64, Instant)>,
    /// The first, and the name of its cell.
    failure: Mutex<Option<(RunError, String)>>,
}

/// Plays all `tasks`. A strategy's fault ends its own jobs only, and is returned as `Ok(Some(_))`.
pub fn play(
    runner: &mut Runner,
    crew: &Crew,
    jobs: &[Job],
    tasks: &[Task],
) -> Result<Option<RunError>, RunError> {
    let round = Round {
        registry: runner.registry,
        jobs,
        tasks,
        stop: runner.stop,
        on_event: runner.on_event,
        saves: runner.journal.is_some(),
        abandoned: false.into(),
        ticket: 0.into(),
        last_advance: Mutex::new((0.0, Instant::now())),
        failure: Mutex::default(),
    };
    let mut save = || {
        runner
            .journal
            .as_mut()
            .map_or(Ok(()), |journal| journal.save(jobs))
    };
    (round.on_event)(round.progress());
    crew.pool.in_place_scope(|scope| {
        let (working, all_done) = mpsc::channel::<()>();
        for worker in &crew.workers {
            let (round, working) = (&round, working.clone());
            scope.spawn(move |_| {
                round.work(&mut lock(worker));
                drop(working);
            });
        }
        drop(working);
        let (mut saved_at, mut ticks) = (Instant::now(), 0);
        let mut ticks_since_failure = 0;
        while all_done.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
            if let Some((_, name)) = &*lock(&round.failure) {
                ticks_since_failure += 1;
                if ticks_since_failure == TICKS_BEFORE_WARNING && round.saves {
                    let warning =
                        format!("{name} failed; the error follows when the other cells are finished and saved");
                    (round.on_event)(Event::Warning(&warning));
                }
            }
            // After a signal, a worker in a slow game may never come back, so do not wait for it.
            if saved_at.elapsed() >= SAVE_EVERY || round.stop.load(Relaxed) {
                saved_at = Instant::now();
                save().inspect_err(|_| round.abandoned.store(true, Relaxed))?;
            }
            ticks += 1;
            if ticks % (2 + tasks.len() / 10_000) == 0 {
                (round.on_event)(round.progress());
            }
        }
        save()
    })?;
    if round.stop.load(Relaxed) {
        return Err(RunError::Interrupted);
    }
    Ok(lock(&round.failure).take().map(|(error, _)| error))
}

impl Round<'_> {
    fn work(&self, worker: &mut Worker) {
        // Seeds of one cell are neighbours, so the last preparation is often the next one too.
        let (mut prepared_for, mut simulation) = (None, None);
        let mut work_on = |task: &Task, seconds: f64| {
            let job = &self.jobs[task.job];
            let wanted = Some((&job.cell.setup, &job.order.program));
            if std::mem::replace(&mut prepared_for, wanted) != wanted {
                simulation = None;
            }
            self.work_on(task, seconds, &mut simulation, worker);
        };
        let count = self.tasks.len();
        loop {
            match self.ticket.fetch_add(1, Relaxed) {
                ticket if ticket < count => work_on(&self.tasks[ticket], PROBE_SECONDS),
                ticket if ticket < 2 * count => work_on(&self.tasks[ticket - count], f64::INFINITY),
                // Every task has an owner now, so help those who are still busy.
                _ => {
                    return self
                        .tasks
                        .iter()
                        .for_each(|task| work_on(task, f64::INFINITY));
                }
            }
        }
    }

    fn work_on(
        &self,
        task: &Task,
        mut seconds_left: f64,
        simulation: &mut Option<Arc<dyn Simulation>>,
        worker: &mut Worker,
    ) {
        let job = &self.jobs[task.job];
        while seconds_left > 0.0 && task.next.load(Relaxed) < task.end && !self.is_called_off(job) {
            let size = task.batch.load(Relaxed);
            let from = task.next.fetch_add(size, Relaxed).min(task.end);
            let to = task.end.min(from + size);
            if from == to {
                return;
            }
            let played =
                self.prepared(task, simulation, from)
                    .and_then(|(simulation, preparing)| {
                        // Preparing again after a probe would cost more than playing on.
                        seconds_left += preparing;
                        self.play_batch(job, simulation, from..to, worker)
                    });
            let (tally, seconds) = match played {
                Ok(played) => played,
                Err(error) => return self.fail(job, error),
            };
            task.unplayed.fetch_sub(to - from, Relaxed);
            seconds_left -= seconds;
            let fitting = (BATCH_SECONDS / seconds.max(1e-9) * (to - from) as f64) as u64;
            task.batch.store(fitting.clamp(1, 16 * size), Relaxed);

            let mut state = job.state();
            state.tally.add(&tally);
            state.seconds += seconds;
            if job.cell.deterministic && !state.tally.histogram.is_constant() {
                let fault = differing_outcomes(&state.tally);
                drop(state);
                return self.fail(job, job.error(fault));
            }
            let witnesses = std::mem::take(&mut worker.witnesses);
            if self.saves {
                state.unsaved.push(Segment {
                    from,
                    to,
                    goal: task.stage.end,
                    seconds,
                    tally,
                    witnesses,
                });
                Segment::coalesce(&mut state.unsaved);
            }
            if let Some(trial) = worker.irreproducible_trial.take()
                && !std::mem::replace(&mut state.warned, true)
            {
                (self.on_event)(Event::Warning(&format!(
                    "{} played trial {trial} twice, and the games came out differently; its results cannot be reproduced \
                     or resumed unless it draws all its randomness from each game's `seed`",
                    job.cell.name()
                )));
            }
        }
    }

    fn is_called_off(&self, job: &Job) -> bool {
        self.stop.load(Relaxed) || self.abandoned.load(Relaxed) || job.state().failed
    }

    /// The task's simulation, and the seconds that went into getting it. `trial` is blamed for a panic.
    fn prepared<'s>(
        &self,
        task: &Task,
        held: &'s mut Option<Arc<dyn Simulation>>,
        trial: u64,
    ) -> Result<(&'s dyn Simulation, f64), RunError> {
        let job = &self.jobs[task.job];
        let prepare = || {
            let mut shared = lock(&task.simulation);
            shared.as_ref().and_then(Weak::upgrade).unwrap_or_else(|| {
                let prepared = Arc::from(
                    self.registry
                        .game(&job.cell.setup.game)
                        .prepare(&job.cell.setup, job.order.program.as_ref()),
                );
                *shared = Some(Arc::downgrade(&prepared));
                prepared
            })
        };
        if let Some(simulation) = held {
            return Ok((&**simulation, 0.0));
        }
        let began = Instant::now();
        let prepared = catch_unwind(AssertUnwindSafe(prepare)).map_err(|_| panicked(job, trial))?;
        Ok((&**held.insert(prepared), began.elapsed().as_secs_f64()))
    }

    /// The tally, and the seconds that its games took.
    fn play_batch(
        &self,
        job: &Job,
        simulation: &dyn Simulation,
        trials: Range<u64>,
        worker: &mut Worker,
    ) -> Result<(Tally, f64), RunError> {
        worker.take_overhead();
        let mut play = |trials| {
            catch_unwind(AssertUnwindSafe(|| {
                simulation.play(job.streams, trials, worker)
            }))
        };
        let stopwatch = Stopwatch::start(job.order.program.is_some());
        let Ok(played) = play(trials.clone()) else {
            // Playing the batch again, game by game, finds the one to replay.
            let trial = trials
                .clone()
                .find(|&trial| play(trial..trial + 1).is_err());
            return Err(panicked(job, trial.unwrap_or(trials.start)));
        };
        let seconds = (stopwatch.seconds() - worker.take_overhead().as_secs_f64()).max(0.0);
        let tally = played.map_err(|fault| job.error(fault))?;
        audit::ensure_unchanged(job)?;
        Ok((tally, seconds))
    }

    fn fail(&self, job: &Job, error: RunError) {
        job.call_off_its_strategy(self.jobs);
        let mut failure = lock(&self.failure);
        if failure.is_none() && !self.stop.load(Relaxed) {
            *failure = Some((error, job.cell.name()));
            self.abandoned.fetch_or(!self.saves, Relaxed);
        }
    }

    fn progress(&self) -> Event<'static> {
        let (mut done, mut left, mut is_all_timed) = (0.0, 0.0, true);
        let (mut open_jobs, mut last_open) = (0, None);
        for task in self.tasks {
            let job = &self.jobs[task.job];
            let state = job.state();
            let (played, unplayed) = (state.tally.histogram.total(), task.unplayed.load(Relaxed));
            done += state.seconds;
            if state.failed {
                continue;
            }
            if unplayed > 0 && last_open.replace(task.job) != Some(task.job) {
                open_jobs += 1;
            }
            if played == 0 {
                is_all_timed = false;
                continue;
            }
            let later_stages = match job.cell.precision {
                Some(_) => super::forecast::trials_needed(job.order.budget, &state.tally)
                    .saturating_sub(task.stage.end),
                None => 0,
            };
            left += (unplayed + later_stages) as f64 * state.seconds / played as f64;
        }
        let mut last_advance = lock(&self.last_advance);
        if last_advance.0 != done {
            *last_advance = (done, Instant::now());
        }
        let is_overrun = last_advance.1.elapsed().as_secs_f64() > left + OVERRUN;
        Event::Progress {
            activity: "playing cells",
            done: self.jobs.len() - open_jobs,
            total: self.jobs.len(),
            seconds: (is_all_timed && !is_overrun).then_some((done, left)),
        }
    }
}

fn panicked(job: &Job, trial: u64) -> RunError {
    job.error(Fault {
        trial,
        failure: StrategyError::panicked(),
    })
}

fn differing_outcomes(tally: &Tally) -> Fault {
    let (least, most) = (tally.histogram.min(), tally.histogram.max());
    let sign = format!("the same game has ended with {least} and with {most}");
    Fault {
        trial: tally.worst_trial.unwrap_or(0),
        failure: StrategyError::not_deterministic(&sign),
    }
}
