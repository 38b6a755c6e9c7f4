//! Measures the gate itself: its false alarms on clean runs, and its power against planted shifts.

use super::{Gate, Outcome, Scope};
use crate::analysis::Analysis;
use crate::game::registry::Registry;
use crate::results::{Cell, Results};
use crate::support::rng::StreamKey;
use crate::testing::{play, registry};

/// Sixty cells: smooth, skewed, capped, nearly constant, constant, deterministic, and tiny.
fn sixty_cells(seed: u64, registry: &Registry) -> Results {
    let source = format!(
        "seed = {seed}\ntrials = 1000\n\
         [[study]]\nid = 'plain'\ngame = 'guess'\nn = [2, 3, 10, 100, 1000]\n\
         strategies = ['bisect', 'random', {{ name = 'minimax', tie = 'random' }}, {{ name = 'mcmc', n_iter = 20, trials = 200 }},\
           {{ name = 'random', label = 'tiny', trials = 5 }}, {{ name = 'blind', trials = 40 }}]\n\
         [[study]]\nid = 'rare'\ngame = 'guess'\nn = [5, 50, 500]\nsecret = {{ zipf = [4, 10] }}\nstrategies = ['tree', {{ name = 'bisect', first = 1 }}]\n\
         [[study]]\nid = 'capped'\ngame = 'guess'\nn = [20, 100, 1000]\nmax_attempts = 12\nstrategies = ['random', 'blind']\n\
         [[study]]\nid = 'certain'\ngame = 'guess'\nn = [10, 100]\nsecret = 'adversary'\nstrategies = ['bisect', 'random']\n\
         [[study]]\nid = 'cards'\ngame = 'memory'\nn = [2, 6]\nstrategies = ['perfect', 'blind', 'clairvoyant', {{ name = 'forgetful', capacity = 3 }}]"
    );
    play(&source, registry)
}

/// Raises the mean by `shift` on average, adding a whole number to each game.
fn plant(cell: &mut Cell, shift: f64, seed: u64) {
    let mut rng = StreamKey::named("planted").trial(seed);
    let games = cell
        .tally
        .histogram
        .pairs()
        .iter()
        .flat_map(|&(outcome, count)| (0..count).map(move |_| outcome));
    cell.tally.histogram = games
        .map(|outcome| (outcome + (shift + rng.unit()) as u64, 1))
        .collect();
}

struct Rates {
    false_alarms: f64,
    /// Against the shift that the gate says it catches, and against half of it.
    power: [f64; 2],
}

fn measure(pairs: u64) -> Rates {
    let registry = registry();
    let (mut false_alarms, mut planted, mut caught) = (0.0, 0.0, [0.0; 2]);
    for pair in 0..pairs {
        let (old, new) = (
            sixty_cells(2 * pair, &registry),
            sixty_cells(2 * pair + 1, &registry),
        );
        assert_eq!(new.cells.len(), 60);
        let (before, after) = (
            Analysis::new(&old, &registry, &[]),
            Analysis::new(&new, &registry, &[]),
        );
        let gate = Gate::new(&before, &after, Scope::Everything);
        false_alarms += f64::from(gate.outcome() != Outcome::Passed);

        // The shift is stated by one pair of runs and planted in another, as it would be in use.
        let target = (pair % 60) as usize;
        let is_target = |cell: &Cell| {
            (&cell.study, &cell.label, cell.setup.n)
                == (
                    &new.cells[target].study,
                    &new.cells[target].label,
                    new.cells[target].setup.n,
                )
        };
        let row = gate
            .rows
            .iter()
            .find(|row| is_target(row.group.cell))
            .unwrap();
        let Some(share) = row
            .detectable
            .filter(|share| share.is_finite() && !row.is_deterministic())
        else {
            continue;
        };
        let later = sixty_cells(1_000_000 + pair, &registry);
        planted += 1.0;
        for (caught, size) in caught.iter_mut().zip([1.0, 0.5]) {
            let mut worse = later.clone();
            plant(
                &mut worse.cells[target],
                size * share * row.old.unwrap().moments.mean,
                pair,
            );
            // Without its exact value, only the comparison with the baseline can catch it.
            worse.cells[target].exact_mean = None;
            *caught += f64::from(
                Gate::new(
                    &before,
                    &Analysis::new(&worse, &registry, &[]),
                    Scope::Everything,
                )
                .outcome()
                    == Outcome::Failed,
            );
        }
    }
    let rates = Rates {
        false_alarms: false_alarms / pairs as f64,
        power: caught.map(|caught| caught / planted),
    };
    println!(
        "false alarms: {false_alarms} in {pairs} clean pairs; of {planted} planted shifts, caught at the stated size and at half: {caught:?}"
    );
    assert!(rates.false_alarms <= 0.01 + 3.0 * (0.01 * 0.99 / pairs as f64).sqrt());
    assert!(rates.power[0] >= 0.9 - 3.0 * (0.9 * 0.1 / planted).sqrt());
    rates
}

#[test]
fn a_quick_look_at_the_error_rates() {
    assert!(
        measure(60).power[1] < 0.6,
        "the stated shift is far from the smallest"
    );
}

#[test]
#[ignore = "a benchmark of some minutes"]
fn benchmark_gate() {
    measure(3000);
}
