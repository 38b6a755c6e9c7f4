//! Measures the gate itself: its false alarms on clean runs, and its power against planted shifts.

mod commits;
mod paired;

use super::{Gate, Outcome, Scope};
use crate::analysis::Analysis;
use crate::analysis::group::key_of;
use crate::results::StoredCell;
use crate::support::rng::StreamKey;
use crate::testing::{bets, play};

/// What the gate promises.
const ALPHA: f64 = 0.01;
const POWER: f64 = 0.9;

const CELLS: usize = 66;
/// Smooth, skewed, capped, nearly constant, constant, deterministic, tiny and signed cells.
const STUDIES: &str = "
    [[study]]
    id = 'plain'
    game = 'guess'
    n = [2, 3, 10, 100, 1000]
    strategies = [
        'bisect',
        'random',
        { name = 'minimax', tie = 'random' },
        { name = 'mcmc', n_iter = 20, trials = 200 },
        { name = 'random', label = 'tiny', trials = 5 },
        { name = 'blind', trials = 40 },
    ]
    [[study]]
    id = 'rare'
    game = 'guess'
    n = [5, 50, 500]
    secret = { zipf = [4, 10] }
    strategies = ['tree', { name = 'bisect', first = 1 }]
    [[study]]
    id = 'capped'
    game = 'guess'
    n = [20, 100, 1000]
    max_attempts = 12
    measures = ['work', 'wasted']
    strategies = ['random', 'blind']
    [[study]]
    id = 'certain'
    game = 'guess'
    n = [10, 100]
    secret = 'adversary'
    strategies = ['bisect', 'random']
    [[study]]
    id = 'cards'
    game = 'memory'
    n = [2, 6]
    strategies = ['perfect', 'blind', 'clairvoyant', { name = 'forgetful', capacity = 3 }]
    [[study]]
    id = 'signed'
    game = 'bets'
    n = [3, 20]
    measures = ['losses', 'wins']
    strategies = [
        { name = 'bet', risk = [0.5, 0.7] },
        { name = 'bet', label = 'rare losses', risk = 0.005, loss = 100 },
    ]";

/// Worsens the mean by `shift` on average, and each game by a whole number.
fn plant(cell: &mut StoredCell, shift: f64, seed: u64) {
    let mut rng = StreamKey::named("planted").trial(seed);
    let mut games = Vec::new();
    for (outcome, count) in cell.tally.histogram.pairs() {
        for _ in 0..count {
            let worsening = (shift + rng.unit()).floor();
            games.push((outcome + cell.tally.better.sign_at(outcome) * worsening, 1));
        }
    }
    cell.tally.histogram = games.into_iter().collect();
    // Without its exact value, only the comparison with the baseline can catch it.
    cell.exact_mean = None;
}

/// The shift of its mean that the gate says it would catch.
fn stated_shift(gate: &Gate, cell: &StoredCell) -> Option<f64> {
    let row = gate.rows().find(|row| row.group.key() == key_of(cell))?;
    let shift = row.detectable? * row.old?.histogram.mean_size();
    (shift.is_finite() && !row.is_deterministic()).then_some(shift)
}

/// Fails if a share of `runs` is above what is promised by more than three standard errors.
#[track_caller]
fn assert_at_most(found: f64, promised: f64, runs: u64, name: &str) {
    let most = promised + 3.0 * (promised * (1.0 - promised) / runs as f64).sqrt();
    assert!(found <= most, "{name}: {found}, and not {promised}");
}

fn hold_to_the_promise(pairs: u64) {
    let registry = bets::registry();
    let source = |seed: u64| format!("seed = {seed}\ntrials = 1000\n{STUDIES}");
    let (mut false_alarms, mut planted, mut caught, mut at_half) = (0.0, 0, 0.0, 0.0);
    for pair in 0..pairs {
        let [old, new] = [2 * pair, 2 * pair + 1].map(|seed| play(&source(seed), &registry));
        assert_eq!(new.cells.len(), CELLS);
        let [before, after] = [&old, &new].map(|side| Analysis::new(side, &registry, &[]));
        let gate = Gate::new(&before, &after, Scope::Everything);
        false_alarms += f64::from(gate.outcome() != Outcome::Passed);

        // The shift is stated by one pair of runs and planted in another, as it would be in use.
        let target = pair as usize % CELLS;
        let Some(shift) = stated_shift(&gate, &new.cells[target]) else {
            continue;
        };
        let later = play(&source(1_000_000 + pair), &registry);
        let is_caught = |shift: f64| {
            let mut worse = later.clone();
            plant(&mut worse.cells[target], shift, pair);
            let worse = Analysis::new(&worse, &registry, &[]);
            Gate::new(&before, &worse, Scope::Everything).outcome() == Outcome::Failed
        };
        planted += 1;
        caught += f64::from(is_caught(shift));
        at_half += f64::from(is_caught(shift / 2.0));
    }
    println!("{false_alarms} false alarms in {pairs} clean pairs");
    println!("{planted} shifts planted, {caught} caught, and {at_half} at half the size");
    assert_at_most(false_alarms / pairs as f64, ALPHA, pairs, "false alarms");
    let [caught, at_half] = [caught, at_half].map(|count| count / planted as f64);
    assert_at_most(1.0 - caught, 1.0 - POWER, planted, "misses");
    assert!(at_half < 0.6, "the stated shift is far from the smallest");
}

#[test]
fn a_quick_look_at_the_error_rates() {
    hold_to_the_promise(CELLS as u64);
}

#[test]
#[ignore = "a benchmark of some minutes"]
fn benchmark_gate() {
    hold_to_the_promise(3000);
}
