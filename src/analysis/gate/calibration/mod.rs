//! Measures the gate itself: its false alarms on clean runs, and its power against planted shifts.

mod commits;
mod paired;

use super::{Gate, Outcome, Scope, key};
use crate::analysis::Analysis;
use crate::game::Registry;
use crate::results::{Results, StoredCell};
use crate::support::rng::StreamKey;
use crate::testing::{bets, play};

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

fn experiment(seed: u64, registry: &Registry) -> Results {
    play(
        &format!("seed = {seed}\ntrials = 1000\n{STUDIES}"),
        registry,
    )
}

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
    let wanted = (cell.study.as_str(), cell.label.as_str(), cell.setup.n);
    let row = gate.rows().find(|row| key(row.group) == wanted)?;
    let shift = row.detectable? * row.old?.histogram.mean_size();
    (shift.is_finite() && !row.is_deterministic()).then_some(shift)
}

#[derive(Debug, Default)]
struct Counts {
    clean_pairs: f64,
    false_alarms: f64,
    planted: f64,
    caught: f64,
    caught_at_half_the_size: f64,
}

impl Counts {
    fn add_pair(&mut self, pair: u64, registry: &Registry) {
        let old = experiment(2 * pair, registry);
        let new = experiment(2 * pair + 1, registry);
        assert_eq!(new.cells.len(), CELLS);
        let before = Analysis::new(&old, registry, &[]);
        let after = Analysis::new(&new, registry, &[]);
        let gate = Gate::new(&before, &after, Scope::Everything);
        self.clean_pairs += 1.0;
        self.false_alarms += f64::from(gate.outcome() != Outcome::Passed);

        // The shift is stated by one pair of runs and planted in another, as it would be in use.
        let target = pair as usize % CELLS;
        let Some(shift) = stated_shift(&gate, &new.cells[target]) else {
            return;
        };
        let later = experiment(1_000_000 + pair, registry);
        let is_caught = |shift: f64| {
            let mut worse = later.clone();
            plant(&mut worse.cells[target], shift, pair);
            let worse = Analysis::new(&worse, registry, &[]);
            Gate::new(&before, &worse, Scope::Everything).outcome() == Outcome::Failed
        };
        self.planted += 1.0;
        self.caught += f64::from(is_caught(shift));
        self.caught_at_half_the_size += f64::from(is_caught(shift / 2.0));
    }
}

fn hold_to_the_promise(pairs: u64) {
    let registry = bets::registry();
    let mut counts = Counts::default();
    for pair in 0..pairs {
        counts.add_pair(pair, &registry);
    }
    println!("{counts:?}");
    let Counts {
        clean_pairs,
        planted,
        ..
    } = counts;
    assert!(counts.false_alarms / clean_pairs <= 0.01 + 3.0 * (0.01 * 0.99 / clean_pairs).sqrt());
    assert!(counts.caught / planted >= 0.9 - 3.0 * (0.9 * 0.1 / planted).sqrt());
    assert!(
        counts.caught_at_half_the_size / planted < 0.6,
        "the stated shift is far from the smallest"
    );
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
