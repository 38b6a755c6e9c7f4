//! How long a plan will take, from a brief sample of its cells.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::job::{self, Job};
use super::stopwatch::Stopwatch;
use crate::experiment::{Budget, Order, Plan};
use crate::game::registry::Registry;
use crate::game::tally::Tally;
use crate::game::{Question, Setup, Simulation, SlowWork, Worker};
use crate::results::{Claim, Subject};
use crate::support::rng::StreamKey;

const MOST_SAMPLED: usize = 300;
const SAMPLING_SECONDS: f64 = 1.0;
const PATIENCE: Duration = Duration::from_secs(4);
/// Planning, saving and writing the report, as measured on the machine of `docs/speed.md`.
const SECONDS_PER_RUN: f64 = 0.03;
const SECONDS_PER_CELL: f64 = 60e-6;

pub struct Forecast {
    /// Without saved work.
    pub seconds: f64,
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
}

impl Cost {
    fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.preparation += other.preparation;
        self.longest_piece = self.longest_piece.max(other.longest_piece);
        self.undivided += other.undivided;
    }
}

/// A cell that stands for several.
struct Probe {
    setup: Setup,
    order: Order,
    streams: StreamKey,
    /// How many cells' games it stands for, and how many preparations, which seeds share.
    games: f64,
    preparations: f64,
    /// Whether it is a stand-in, whose preparation is estimated apart.
    is_stand_in: bool,
    /// The report draws some distributions, mostly at the end of a study's sizes.
    is_drawn: bool,
}

/// The trials that `budget` will come to, judging by the games so far.
pub(super) fn trials_needed(budget: Budget, so_far: &Tally) -> u64 {
    match budget {
        Budget::Trials(trials) => trials,
        Budget::Precision {
            half_width,
            max_trials,
        } => {
            let variance = so_far.histogram.moments().variance().unwrap_or(0.0);
            ((3.84 * variance / (half_width * half_width)) as u64)
                .max(1000)
                .min(max_trials)
        }
    }
}

pub fn forecast(plan: &Plan, registry: &Arc<Registry>, threads: usize, shards: u32) -> Forecast {
    let (jobs, _) = job::jobs(plan);
    let setups: HashSet<&Setup> = jobs.iter().map(|job| &job.cell.setup).collect();
    let mut cost = slow_work(&setups, registry);
    cost.undivided += SECONDS_PER_RUN + SECONDS_PER_CELL * plan.orders.len() as f64;
    let probes = probes(&jobs, setups.len(), registry);
    let expected = probes.len() + 1;

    // A thread of its own can be left behind in a game that takes hours.
    let (sender, costs) = mpsc::channel();
    let (registry, claims) = (Arc::clone(registry), plan.results.claims.clone());
    std::thread::spawn(move || {
        let mut worker = Worker::default();
        for probe in &probes {
            if sender
                .send(try_out(
                    probe,
                    &registry,
                    SAMPLING_SECONDS / probes.len() as f64,
                    &mut worker,
                ))
                .is_err()
            {
                return;
            }
        }
        let _ = sender.send(Some(solving(&claims, &registry)));
    });
    let (deadline, mut last_answer, mut measured) = (Instant::now() + PATIENCE, Instant::now(), 0);
    for _ in 0..expected {
        let Ok(answer) = costs.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        else {
            cost.undivided += last_answer.elapsed().as_secs_f64();
            break;
        };
        last_answer = Instant::now();
        if let Some(answer) = answer {
            cost.add(&answer);
            measured += 1;
        }
    }
    let threads = threads as f64;
    let preparation = cost.longest_piece.max(cost.preparation / threads);
    Forecast {
        seconds: cost.games / threads / f64::from(shards) + preparation + cost.undivided,
        is_lower_bound: measured < expected,
    }
}

/// What the games would rather estimate than have tried out.
fn slow_work(setups: &HashSet<&Setup>, registry: &Registry) -> Cost {
    let mut by_name: HashMap<String, SlowWork> = HashMap::new();
    for setup in setups {
        let Some(work) = registry.game(&setup.game).slow_work(setup) else {
            continue;
        };
        if by_name
            .get(&work.name)
            .is_none_or(|known| known.seconds < work.seconds)
        {
            by_name.insert(work.name.clone(), work);
        }
    }
    let mut cost = Cost::default();
    for SlowWork {
        seconds,
        is_one_at_a_time,
        ..
    } in by_name.into_values()
    {
        cost.add(&match is_one_at_a_time {
            true => Cost {
                undivided: seconds,
                ..Cost::default()
            },
            false => Cost {
                preparation: seconds,
                longest_piece: seconds,
                ..Cost::default()
            },
        });
    }
    cost
}

fn probes(jobs: &[Job], setups: usize, registry: &Registry) -> Vec<Probe> {
    let count = jobs.len().min(MOST_SAMPLED);
    let mut probes = Vec::new();
    for index in 0..count {
        let (from, to) = (index * jobs.len() / count, (index + 1) * jobs.len() / count);
        // The jitter keeps a regular stride from meeting the same n in every series.
        let job = &jobs[from + jobs[from].streams.trial(0).below((to - from) as u64) as usize];
        let stand_in = registry
            .game(&job.cell.setup.game)
            .slow_work(&job.cell.setup)
            .map(|work| work.stand_in);
        probes.push(Probe {
            is_stand_in: stand_in.is_some(),
            setup: stand_in.unwrap_or_else(|| job.cell.setup.clone()),
            order: job.order.clone(),
            streams: job.streams,
            games: (to - from) as f64,
            preparations: (to - from) as f64 * setups as f64 / jobs.len() as f64,
            is_drawn: jobs
                .get(to)
                .is_none_or(|next| next.cell.study != job.cell.study),
        });
    }
    probes
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

/// `None` if the strategy fails.
fn try_out(probe: &Probe, registry: &Registry, seconds: f64, worker: &mut Worker) -> Option<Cost> {
    let game = registry.game(&probe.setup.game);
    let (simulation, mut preparation) =
        timed(|| game.prepare(&probe.setup, probe.order.program.as_ref()));
    let mut cost = games(probe, &*simulation, seconds, worker)?;
    if !probe.is_stand_in {
        preparation += timed(|| game.exact_mean(&probe.setup)).1;
        if probe.is_drawn {
            cost.undivided += timed(|| game.exact_law(&probe.setup)).1;
        }
    }
    cost.add(&Cost {
        preparation: preparation * probe.preparations,
        longest_piece: preparation,
        ..Cost::default()
    });
    Some(cost)
}

/// Plays ever larger batches for about `seconds`, and goes by the last.
fn games(
    probe: &Probe,
    simulation: &dyn Simulation,
    seconds: f64,
    worker: &mut Worker,
) -> Option<Cost> {
    let (mut tally, mut trials, mut spent, mut starting) = (Tally::default(), 10..11, 0.0, 0.0);
    loop {
        let stopwatch = Stopwatch::start(probe.order.program.is_some());
        tally.add(
            &simulation
                .play(probe.streams, trials.clone(), worker)
                .ok()?,
        );
        let overhead = worker.take_overhead().as_secs_f64();
        let (took, size) = (
            (stopwatch.seconds() - overhead).max(0.0),
            trials.end - trials.start,
        );
        let needed = trials_needed(probe.order.budget, &tally);
        (spent, starting) = (spent + took, starting + overhead);
        if (spent > seconds / 2.0 && (size > 1 || took > 0.2)) || size >= needed {
            // Each thread starts a process of its own.
            let games = took / size as f64 * needed as f64 * probe.games;
            return Some(Cost {
                games,
                undivided: starting,
                ..Cost::default()
            });
        }
        trials = trials.end..trials.end + 2 * size;
    }
}

/// The claims that a solver answers.
fn solving(claims: &[Claim], registry: &Registry) -> Cost {
    let ((), undivided) = timed(|| {
        for claim in claims {
            let Subject::Solve(solve) = &claim.subject else {
                continue;
            };
            for n in &claim.n {
                let _ = registry.game(&solve.game).answer(&Question {
                    n: n.0,
                    ..solve.question.clone()
                });
            }
        }
    });
    Cost {
        undivided,
        ..Cost::default()
    }
}
