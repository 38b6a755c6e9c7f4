//! A game with signed outcomes of which higher is better, whose distribution the program is not
//! told.

use crate::game::{Registry, Setup};
use crate::stats::Distribution;
use crate::{Better, Cell, Description, Game, Lab, Measure, Param, Trial};

/// Each of n rounds loses `loss` coins with the chance `risk`, and else wins one.
pub struct Bets;

impl Game for Bets {
    fn describe(&self) -> Description {
        let risk = Param::number("risk", 0.5, 0.0..=1.0, "The chance to lose a round.");
        let loss = Param::count("loss", 1, 0..=1000, "What a lost round costs.");
        Description::new("bets", "Bet n times.")
            .outcome("coin", "coins", Better::Higher)
            .size("round", "rounds")
            .strategy("bet", "Bets.", [risk, loss])
            .measure(
                Measure::new("losses", "Rounds lost.")
                    .unit("loss", "losses")
                    .better(Better::Lower),
            )
            .measure(Measure::new("wins", "Rounds won.").better(Better::Higher))
    }

    fn play(&self, cell: &Cell, trial: &mut Trial) -> i64 {
        let risk = cell.params().number("risk");
        let losses = (0..cell.n()).filter(|_| trial.rng().unit() < risk).count() as i64;
        let wins = cell.n() as i64 - losses;
        trial.add("losses", losses);
        trial.add("wins", wins);
        wins - losses * cell.params().count("loss") as i64
    }
}

/// With the built-in games.
pub fn registry() -> Registry {
    Lab::new().game(Bets).registry()
}

/// The losses are binomial.
pub fn distribution(setup: &Setup) -> Distribution {
    let rounds = setup.n as i64;
    let risk = setup.params.number("risk");
    let loss = setup.params.count("loss") as i64;
    let mut chance = (1.0 - risk).powi(rounds as i32);
    let mut weights = Vec::new();
    for losses in 0..=rounds {
        weights.push((rounds - losses - losses * loss, chance));
        chance *= (rounds - losses) as f64 / (losses + 1) as f64 * risk / (1.0 - risk);
    }
    weights.reverse();
    Distribution::from_weights(weights)
}
