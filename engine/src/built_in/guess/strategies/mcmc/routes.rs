//! Which form of the chain plays which settings. All forms have the same distribution, but not the
//! same games, so the choice depends on nothing but the settings. `benches/chain.py` shows its effect.

use super::fast::COLD_BETA;
use super::settings::{ChainPlayer, Settings, Sigma, Start};
use super::steps::are_fine_enough;

// The costs are those of the fast chain, in units of one step of one game in a cohort.
const COST_OF_A_TOLERANT_STEP: f64 = 90.0;
/// The cost of a guess if a few jumps cross the range.
const COST_WITH_LONG_JUMPS: f64 = 140.0;
/// The cost of a guess if a few jumps cross the interval, and the chain starts beside that.
const COST_WITH_FITTING_JUMPS: f64 = 400.0;
/// The cost of any other guess, which makes many steps before it can skip any.
const COST_WITH_SHORT_JUMPS: f64 = 2000.0;

// Up to so many sigmas, a few jumps cross the range or the interval.
const WIDEST_EASY_RANGE: f64 = 8.0;
const WIDEST_EASY_INTERVAL: f64 = 4.0;

/// A shorter chain is quicker if it makes every step, however long the game.
const FEWEST_STEPS_TO_SKIP: u64 = 50;
/// A game that will skip steps leaves its cohort after so many guesses, and more if it often climbs.
const GUESSES_BEFORE_SKIPPING: u64 = 16;
const GUESSES_PER_CHANCE_OF_CLIMBING: f64 = 600.0;
/// A game that will not skip steps stays for one of two counts of guesses, by the length of its chain.
const STEPS_OF_A_LONG_CHAIN: u64 = 100;
const GUESSES_OF_A_LONG_CHAIN: u64 = 192;
const GUESSES_OF_A_SHORT_CHAIN: u64 = 512;

/// Whether the games of this player begin in a cohort, and not with the fast chain.
pub fn begins_in_lockstep(ChainPlayer { chain, start }: ChainPlayer) -> bool {
    let steps = chain.steps as f64;
    let cost_of_a_guess = match chain.sigma {
        Sigma::Fixed(sigma) if chain.n as f64 <= WIDEST_EASY_RANGE * sigma => COST_WITH_LONG_JUMPS,
        Sigma::WidthOver(..=WIDEST_EASY_INTERVAL) if start == Start::Previous => {
            COST_WITH_FITTING_JUMPS
        }
        _ => COST_WITH_SHORT_JUMPS,
    };
    let cost_of_skipping =
        cost_of_a_guess + COST_OF_A_TOLERANT_STEP * steps * libm::exp(-chain.beta);
    // At beta = 0 or n = 1 nothing is climbed, and the fast chain skips the most.
    are_fine_enough(chain) && chain.beta > 0.0 && chain.n > 1 && steps <= cost_of_skipping
}

/// As a game goes on, its basins become narrow beside a fixed sigma, which is where `offers` pay.
pub fn skips_in_long_games(chain: Settings) -> bool {
    let is_fixed = matches!(chain.sigma, Sigma::Fixed(_));
    is_fixed && chain.beta >= COLD_BETA && chain.steps >= FEWEST_STEPS_TO_SKIP
}

/// A step in lockstep looks at every answer, so after this many guesses a game is quicker alone.
pub fn guesses_in_lockstep(chain: Settings) -> u64 {
    if skips_in_long_games(chain) {
        GUESSES_BEFORE_SKIPPING + (GUESSES_PER_CHANCE_OF_CLIMBING * libm::exp(-chain.beta)) as u64
    } else {
        guesses_without_skipping(chain.steps)
    }
}

/// Like [`guesses_in_lockstep`], for a game that goes on making every step. Alone, each guess takes
/// several searches, which few `steps` do not pay for.
pub fn guesses_without_skipping(steps: u64) -> u64 {
    match steps {
        ..STEPS_OF_A_LONG_CHAIN => GUESSES_OF_A_SHORT_CHAIN,
        _ => GUESSES_OF_A_LONG_CHAIN,
    }
}
