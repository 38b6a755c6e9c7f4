//! Which form of the chain plays which settings. All forms have the same distribution, but not the
//! same games, so the choice depends on nothing but the settings. `benches/chain.py` shows its effect.

use super::fast::COLD_BETA;
use super::settings::{ChainPlayer, Settings, Sigma, Start};
use super::steps::are_fine_enough;

// What the fast chain spends, in steps of a cohort.
const COST_OF_A_TOLERANT_STEP: f64 = 90.0;
/// Of a guess, if a few jumps cross the range.
const COST_WITH_LONG_JUMPS: f64 = 140.0;
/// Of a guess, if a few jumps cross the interval, and the chain starts beside that.
const COST_WITH_FITTING_JUMPS: f64 = 400.0;
/// Of any other guess, which makes many steps before it can skip any.
const COST_WITH_SHORT_JUMPS: f64 = 2000.0;

// In sigmas.
const WIDEST_EASY_RANGE: f64 = 8.0;
const WIDEST_EASY_INTERVAL: f64 = 4.0;

/// Whether its games begin in a cohort, and not with the fast chain.
pub fn begins_in_lockstep(ChainPlayer { chain, start }: ChainPlayer) -> bool {
    let steps = chain.steps as f64;
    let cost_of_a_guess = match chain.sigma {
        Sigma::Fixed(sigma) if chain.n as f64 <= WIDEST_EASY_RANGE * sigma => COST_WITH_LONG_JUMPS,
        Sigma::WidthOver(divisor)
            if divisor <= WIDEST_EASY_INTERVAL && start == Start::Previous =>
        {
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
    matches!(chain.sigma, Sigma::Fixed(_)) && chain.beta >= COLD_BETA && chain.steps >= 50
}

/// A step in lockstep looks at every answer, so after this many guesses a game is quicker alone.
pub fn guesses_in_lockstep(chain: Settings) -> u64 {
    if skips_in_long_games(chain) {
        16 + (600.0 * libm::exp(-chain.beta)) as u64
    } else {
        guesses_without_skipping(chain.steps)
    }
}

/// Like [`guesses_in_lockstep`], for a game that goes on making every step. Alone, each guess takes
/// several searches, which few `steps` do not pay for.
pub fn guesses_without_skipping(steps: u64) -> u64 {
    if steps < 100 { 512 } else { 192 }
}
