//! How long a plan will take, and how much memory, from a brief sample of its cells.

use std::collections::{HashMap, HashSet};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::failures::FailureScope;
use super::job::{Job, Jobs};
use super::memory;
use super::precision::trials_needed;
use super::stopwatch::timed;
use crate::experiment::{Plan, PlannedCell};
use crate::game::{Registry, SlowWork, Tally, Variable};
use crate::programs::{Prepared, Worker};
use crate::results::{Claim, Subject};

const MOST_SAMPLED: usize = 300;
const SAMPLING_SECONDS: f64 = 1.0;
const PATIENCE: Duration = Duration::from_secs(4);
/// The earlier trials of a program are played twice.
const FIRST_SAMPLED_TRIAL: u64 = 10;
/// A single game that takes this many seconds is sample enough.
const LONG_GAME: f64 = 0.2;
/// Planning, saving and writing the report, as measured on the machine of `docs/methods/speed.md`.
const SECONDS_PER_RUN: f64 = 0.03;
const SECONDS_PER_CELL: f64 = 60e-6;

pub struct Forecast {
    /// Without saved work.
    pub seconds: f64,
    /// At the peak, apart from the tables that strategies build and from users' programs.
    pub bytes: f64,
    /// Something was too slow for the sample, or failed, so the truth is higher.
    pub is_lower_bound: bool,
}

/// Seconds of work on one thread, by how they can be shared out.
#[derive(Default)]
struct Cost {
    /// Threads and shards divide these.
    games: f64,
    /// Threads divide these, though none of the pieces. Every shard does them all.
    preparation: f64,
    longest_piece: f64,
    undivided: f64,
    /// The memory that the results take.
    bytes: f64,
}

impl Cost {
    fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.preparation += other.preparation;
        self.longest_piece = self.longest_piece.max(other.longest_piece);
        self.undivided += other.undivided;
        self.bytes += other.bytes;
    }

    fn add_pieces(&mut self, seconds_each: f64, count: f64) {
        self.preparation += seconds_each * count;
        self.longest_piece = self.longest_piece.max(seconds_each);
    }
}

/// A cell that stands for several.
struct Probe {
    cell: PlannedCell,
    /// How many cells' games it stands for, and how many preparations, which seeds share.
    games: f64,
    preparations: f64,
    /// The report draws some distributions, mostly at the end of a study's sizes.
    is_drawn: bool,
}

pub fn forecast(plan: &Plan, registry: &Registry, threads: usize, shards: u32) -> Forecast {
    let jobs = Jobs::of(plan.all_cells(), FailureScope::All).jobs;
    let cells = plan.all_cells().count() as f64;
    let mut cost = slow_work(&jobs);
    cost.undivided += SECONDS_PER_RUN + SECONDS_PER_CELL * cells;
    let is_complete = add_samples(&mut cost, probes(&jobs), plan, registry);

    let threads = threads as f64;
    let preparation = cost.longest_piece.max(cost.preparation / threads);
    Forecast {
        seconds: cost.games / threads / f64::from(shards) + preparation + cost.undivided,
        bytes: memory::PER_RUN + cost.bytes * cells / jobs.len().max(1) as f64,
        is_lower_bound: !is_complete,
    }
}

/// Whether every probe could be timed.
fn add_samples(cost: &mut Cost, probes: Vec<Probe>, plan: &Plan, registry: &Registry) -> bool {
    let (claims, registry) = (plan.outline.claims.clone(), registry.clone());
    let expected = probes.len() + 1;
    let (sender, samples) = mpsc::channel();
    // A thread of its own can be left behind in a game that takes hours.
    std::thread::spawn(move || {
        let mut worker = Worker::default();
        for probe in &probes {
            let sample = probe.try_out(SAMPLING_SECONDS / probes.len() as f64, &mut worker);
            if sender.send(sample).is_err() {
                return;
            }
        }
        let _ = sender.send(Some(solving(&claims, &registry)));
    });

    let deadline = Instant::now() + PATIENCE;
    let mut is_complete = true;
    for _ in 0..expected {
        let asked_at = Instant::now();
        match samples.recv_timeout(deadline.saturating_duration_since(asked_at)) {
            Ok(Some(sample)) => cost.add(&sample),
            Ok(None) => is_complete = false,
            Err(_) => {
                cost.undivided += asked_at.elapsed().as_secs_f64();
                return false;
            }
        }
    }
    is_complete
}

/// What the games would rather estimate than have tried out.
fn slow_work(jobs: &[Job]) -> Cost {
    let mut by_name: HashMap<String, SlowWork> = HashMap::new();
    for work in jobs.iter().flat_map(|job| slow_work_of(job.cell)) {
        let is_longer = |known: &SlowWork| known.times_as_long < work.times_as_long;
        if by_name.get(&work.name).is_none_or(is_longer) {
            by_name.insert(work.name.clone(), work);
        }
    }
    let mut cost = Cost::default();
    let mut samples = HashMap::new();
    for work in by_name.into_values() {
        let sample = samples.entry(work.sample as usize);
        let seconds = work.times_as_long * *sample.or_insert_with(|| seconds_for(work.sample));
        if work.is_one_at_a_time {
            cost.undivided += seconds;
        } else {
            cost.add_pieces(seconds, 1.0);
        }
    }
    cost
}

fn slow_work_of(cell: &PlannedCell) -> impl Iterator<Item = SlowWork> {
    let of_the_rules = cell.matchup.properties().slow_work;
    of_the_rules.into_iter().chain(cell.matchup.slow_work())
}

fn probes(jobs: &[Job]) -> Vec<Probe> {
    let setups: HashSet<_> = jobs.iter().map(|job| job.cell.setup()).collect();
    let count = jobs.len().min(MOST_SAMPLED);
    let mut probes = Vec::new();
    for index in 0..count {
        let end = (index + 1) * jobs.len() / count;
        let alike = &jobs[index * jobs.len() / count..end];
        // The jitter keeps a regular stride from meeting the same n in every series.
        let job = &alike[alike[0].digest.trial(0).below(alike.len() as u64) as usize];
        let next_study = jobs.get(end).map(|next| next.cell.study_id());
        probes.push(Probe {
            cell: job.cell.clone(),
            games: alike.len() as f64,
            preparations: alike.len() as f64 * setups.len() as f64 / jobs.len() as f64,
            is_drawn: next_study != Some(job.cell.study_id()),
        });
    }
    probes
}

fn seconds_for<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

impl Probe {
    /// `None` if the strategy fails.
    fn try_out(&self, seconds: f64, worker: &mut Worker) -> Option<Cost> {
        let matchup = &self.cell.matchup;
        // Slow preparation is estimated apart, and a stand-in is played.
        let is_slow = slow_work_of(&self.cell).next().is_some();
        let began = Instant::now();
        let play = if is_slow {
            matchup.prepare_stand_in()
        } else {
            matchup.prepare()
        };
        let simulation = Prepared::new(play, &**matchup, self.cell.programs.as_ref());
        let mut preparation = began.elapsed().as_secs_f64();
        let mut cost = self.time_games(&simulation, seconds, worker)?;
        if !is_slow {
            preparation += seconds_for(|| matchup.exact_mean(Variable::Outcome));
            if self.is_drawn {
                cost.undivided += seconds_for(|| matchup.exact_distribution(Variable::Outcome));
            }
        }
        cost.add_pieces(preparation, self.preparations);
        Some(cost)
    }

    /// Plays ever larger batches for about `seconds`, and goes by the last.
    fn time_games(&self, simulation: &Prepared, seconds: f64, worker: &mut Worker) -> Option<Cost> {
        let mut tally = Tally::default();
        let mut cost = Cost::default();
        let mut spent = 0.0;
        let job = Job::new(&self.cell);
        let mut size = job.batch_size.unwrap_or(1);
        let mut first = FIRST_SAMPLED_TRIAL * size;
        loop {
            let (played, with_starting) = timed(self.cell.has_programs(), || {
                let played = simulation.play(&job.batch(first..first + size), worker);
                played.map(|games| tally.add(&games))
            });
            played.ok()?;
            // Each thread starts a process of its own.
            let starting = worker.take_overhead().as_secs_f64();
            cost.undivided += starting;
            let took = (with_starting - starting).max(0.0);
            spent += took;

            let needed = trials_needed(self.cell.budget, &tally.histogram);
            let is_enough = spent > seconds / 2.0 && (size > 1 || took > LONG_GAME);
            if is_enough || size >= needed {
                cost.games = took / size as f64 * needed as f64 * self.games;
                cost.bytes = memory::of_a_cell(&tally, needed) * self.games;
                return Some(cost);
            }
            first += size;
            size *= 2;
        }
    }
}

/// The claims that a solver answers.
fn solving(claims: &[Claim], registry: &Registry) -> Cost {
    let mut cost = Cost::default();
    for claim in claims {
        if let Subject::Solve(solve) = &claim.query.subject
            && let Some(solver) = registry.solver(&solve.game)
        {
            let mut question = solve.question.clone();
            for n in &claim.query.n {
                question.n = n.0;
                cost.undivided += seconds_for(|| solver.solve(&question));
            }
        }
    }
    cost
}
