//! The law of the chain, from many independent chains.
//!
//! No sample can visit every number of a large range, so the distance from the target is taken over
//! a few dozen bins. That can only understate it, by what differs within a bin.

use super::law::{Ends, Law, checkpoints};
use super::situation::{Situation, pieces};
use crate::built_in::guess::exact::Interval;
use crate::stats::{Estimate, Sums};
use crate::support::parallel::in_parallel;
use crate::support::rng::StreamKey;

/// About so many steps are made in all.
const ALL_STEPS: u64 = 20_000_000;
const FEWEST_BATCHES: u64 = 10;
const MOST_BATCHES: u64 = 1000;
const CHAINS_PER_BATCH: u64 = 100;
/// The range is cut into this many bins, and so is the interval.
const EQUAL_BINS: u64 = 12;
/// The chance that a distance lies beyond one end of its interval.
const TAIL: f64 = 0.025;

struct Batch {
    /// For each checkpoint and bin, how many chains were there.
    counts: Vec<Vec<u64>>,
    ends: Vec<u64>,
    moves: Sums,
}

pub fn law(situation: &Situation, seed: u64, threads: usize) -> Law {
    let steps = situation.settings.steps;
    let count = (ALL_STEPS / CHAINS_PER_BATCH / steps.max(1)).clamp(FEWEST_BATCHES, MOST_BATCHES);
    let bins = bins(situation);
    let batches = in_parallel(threads, &Vec::from_iter(0..count), |&number| {
        run_batch(situation, &bins, seed, number)
    });

    let target: Vec<f64> = bins.iter().map(|&bin| situation.target(bin)).collect();
    let mut distances = Vec::new();
    for (place, checkpoint) in checkpoints(steps).into_iter().enumerate() {
        let in_bin = |bin| batches.iter().map(|batch| batch.counts[place][bin]).sum();
        let counts: Vec<u64> = (0..bins.len()).map(in_bin).collect();
        distances.push((checkpoint, distance(&counts, &target)));
    }
    let mut ends = Vec::new();
    let mut moves = Sums::default();
    for batch in batches {
        ends.extend(batch.ends);
        moves.add(&batch.moves);
    }
    ends.sort_unstable();
    Law {
        move_rate: move_rate(&moves, steps),
        ends: Ends::Simulated(ends),
        distances,
    }
}

fn move_rate(moves: &Sums, steps: u64) -> Estimate {
    if steps == 0 {
        return Estimate::exact(0.0);
    }
    let mean = moves.mean().expect("there are chains");
    let rate = mean.times(1.0 / steps as f64);
    if rate.half_width() > 0.0 {
        return rate;
    }
    // All chains moved equally often, which does not show that all others would.
    let unseen = Estimate::share(0, moves.count).high;
    let low = rate.value * (1.0 - unseen);
    Estimate::between(rate.value, low, low + unseen)
}

/// The ends stand alone, since clamping piles chains up there.
fn bins(situation: &Situation) -> Vec<Interval> {
    let n = situation.settings.n;
    let interval = situation.interval;
    let mut starts = vec![2, n];
    starts.extend(situation.stretches.iter().map(|each| each.numbers.low));
    for bin in 0..EQUAL_BINS {
        starts.push(1 + n / EQUAL_BINS * bin);
        starts.push(interval.low + interval.width() / EQUAL_BINS * bin);
    }
    // Short jumps keep a chain near its start, at a scale that is not known.
    if let Some(start) = situation.start {
        for distance in (0..=n.ilog2()).map(|power| 1 << power) {
            starts.extend([start.saturating_sub(distance).max(1), start + distance]);
        }
    }
    pieces(n, starts.into_iter())
}

fn run_batch(situation: &Situation, bins: &[Interval], seed: u64, number: u64) -> Batch {
    let checkpoints = checkpoints(situation.settings.steps);
    let streams = StreamKey::named(&format!("ends of chains {seed}"));
    let mut batch = Batch {
        counts: vec![vec![0; bins.len()]; checkpoints.len()],
        ends: Vec::new(),
        moves: Sums::default(),
    };
    for chain in 0..CHAINS_PER_BATCH {
        let rng = &mut streams.trial(number * CHAINS_PER_BATCH + chain);
        let mut state = situation.first_state(rng);
        let mut made = 0;
        let mut moves = 0;
        for (&checkpoint, counts) in checkpoints.iter().zip(&mut batch.counts) {
            for _ in made..checkpoint {
                let next = situation.step(state, rng);
                moves += u64::from(next != state);
                state = next;
            }
            made = checkpoint;
            counts[bins.partition_point(|bin| bin.high < state)] += 1;
        }
        batch.ends.push(state);
        batch.moves.include(moves);
    }
    batch
}

/// Noise adds to the distance that a sample shows: on average at most half the sum of the bins'
/// standard errors. Around its average it stays within McDiarmid's bound.
fn distance(counts: &[u64], target: &[f64]) -> Estimate {
    let chains = counts.iter().sum::<u64>() as f64;
    let mut seen = 0.0;
    let mut noise = 0.0;
    for (&count, expected) in counts.iter().zip(target) {
        let share = count as f64 / chains;
        seen += (share - expected).abs() / 2.0;
        noise += (share * (1.0 - share) / chains).sqrt() / 2.0;
    }
    let scatter = (-libm::log(TAIL) / (2.0 * chains)).sqrt();
    let low = (seen - noise - scatter).max(0.0);
    Estimate::between(seen.min(1.0), low, (seen + scatter).min(1.0))
}
