//! A game that only this file knows goes through plan, run, gate and report.

use std::ops::Range;
use std::sync::Arc;

use super::play;
use crate::Param;
use crate::Stream;
use crate::analysis::gate::{Gate, Outcome, Scope};
use crate::analysis::{Analysis, findings::findings};
use crate::game::program::{Program, StrategyError};
use crate::game::registry::Registry;
use crate::game::tally::{Ending, Tally};
use crate::game::{About, Fault, Game, Listing, Setup, Simulation, Worker, play_each};
use crate::output::export;
use crate::output::report;
use crate::support::rng::StreamKey;

/// Roll dice with n sides until one shows a 1.
struct Dice(Listing);

struct Roller {
    sides: u64,
    dice: u64,
}

impl Game for Dice {
    fn about(&self) -> &About {
        &About {
            name: "dice",
            summary: "Roll until a 1 shows.",
            outcome: "rolls",
            size: "sides",
            max_n: 100,
            logarithmic: false,
            opponent: None,
            extras: &[],
            quantities: &[],
        }
    }

    fn strategies(&self) -> Vec<&Listing> {
        vec![&self.0]
    }

    fn prepare(&self, setup: &Setup, _: Option<&Arc<Program>>) -> Box<dyn Simulation> {
        Box::new(Roller {
            sides: setup.n,
            dice: setup.params.count("dice"),
        })
    }

    fn exact_mean(&self, setup: &Setup) -> Option<f64> {
        Some(1.0 / (1.0 - (1.0 - 1.0 / setup.n as f64).powi(setup.params.count("dice") as i32)))
    }
}

impl Simulation for Roller {
    fn play(
        &self,
        streams: StreamKey,
        trials: Range<u64>,
        worker: &mut Worker,
    ) -> Result<Tally, Fault> {
        play_each(streams, trials, |_, stream| {
            self.replay(stream, worker, &mut drop)
        })
    }

    fn replay(
        &self,
        mut rng: Stream,
        _: &mut Worker,
        _: &mut dyn FnMut(String),
    ) -> Result<Ending, StrategyError> {
        let misses = std::iter::repeat_with(|| (0..self.dice).all(|_| rng.below(self.sides) > 0))
            .take_while(|&missed| missed);
        Ok(Ending {
            outcome: misses.count() as u64 + 1,
            finished: true,
        })
    }
}

#[test]
fn a_new_game_needs_no_change_elsewhere() {
    let listing = Listing {
        name: "roll",
        summary: "Rolls.",
        params: vec![Param::count("dice", 1, 1..=9, "Dice per roll.")],
    };
    let registry = Registry(vec![Box::new(Dice(listing))]);
    let results = play(
        "[[study]]\ngame = 'dice'\nn = [2, 6]\nstrategies = [{ name = 'roll', dice = [1, 2] }]",
        &registry,
    );
    let analysis = Analysis::new(&results, &registry, &[]);
    assert_eq!(
        Gate::new(&analysis, &analysis, Scope::Everything).outcome(),
        Outcome::Passed
    );

    let page = report::html(
        &report::of_results(&analysis, &findings(&analysis, &[]), &[], None),
        export::figure_csv,
    );
    for expected in [
        "With 6 sides, “roll(dice=2)” wins with 3.2727 rolls",
        "exact values agree",
        "mean rolls",
        "What dice does",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
}
