//! Finds where a chain that never climbs ends in a narrow basin, without making its steps.
//!
//! In a basin that is narrow next to sigma, the bell curve is nearly flat: each position is
//! proposed about equally often, wherever the chain stands. So split a proposal in two, which is
//! known as thinning:
//!
//! 1. Whatever the state, a step *offers* each position of the basin with the peak probability
//!    1 / (sigma · √2π), or offers none.
//! 2. The offer comes with a random *reach*, and is proposed only if the state lies within it.
//!    That restores the bell shape.
//!
//! Without uphill moves the chain ends at the last of the lowest offers, provided that one was in
//! reach, so that offer is drawn first. Usually it reaches the whole basin, and then no other step
//! matters; otherwise the steps before and after it are resolved in the same way.

use std::hint::select_unpredictable;

use super::landscape::{Landscape, Span, State};
use super::proposal::Proposal;
use crate::support::rng::Stream;

const SQRT_TAU: f64 = 2.506_628_274_631_000_7;

/// The widest basin worth the method, in sigmas. It must stay below √2π, where the chances of
/// all offers add up to 1.
const WIDEST_BASIN: f64 = 1.5;

/// Whether [`run`] is exact and fast for a state with this basin.
#[inline]
pub fn suits(proposal: &Proposal, basin: Span) -> bool {
    // Clamping makes an end far likelier than the peak probability.
    (proposal.in_sigmas(basin.width()) <= WIDEST_BASIN) & !proposal.clamps_into(basin)
}

/// The state after `steps` steps that accept no rise, given that none offers a level under `floor`.
pub fn run(
    landscape: &Landscape,
    proposal: &Proposal,
    state: State,
    steps: u64,
    floor: usize,
    rng: &mut Stream,
) -> State {
    if steps == 0 || state.level < floor {
        return state;
    }
    let draws = proposal.draws;
    let basin = landscape.basin(state.level);

    // Rank the positions by level. An offer is then uniform among `slots` ranks, of which those
    // past the basin mean no offer, and the lowest is the minimum of `steps` uniform draws.
    let slots = proposal.sigma * SQRT_TAU;
    let excluded = landscape.basin_under(floor).width();
    let minimum = -libm::expm1(-draws.exponential(rng).float() / steps as f64);
    let rank = excluded.saturating_add((minimum * (slots - excluded as f64)) as i64);
    if rank >= basin.width() {
        return state;
    }
    let level = landscape.first_level_wider_than(rank, state.level);

    // The last offer of that level is uniform in it, like every other.
    let outer = landscape.basin(level);
    let inner = landscape.basin_under(level);
    let choices = outer.width() - inner.width();
    let position = outer.start + rng.below(choices as u64) as i64;
    let position = position + select_unpredictable(position < inner.start, 0, inner.width());
    let offer = State { position, level };

    // A Rayleigh draw exceeds t with probability exp(−t² / 2). The uniform draw stands for the
    // fraction that truncation drops from a jump.
    let reach = proposal.sigma * (2.0 * draws.exponential(rng).float()).sqrt() - rng.unit();
    if basin.farthest_from(position) as f64 <= reach {
        return offer;
    }

    // The state before the offer matters after all. The number of later steps is geometric,
    // given that it is below `steps`; having no memory, it can be taken modulo `steps`.
    let chance = choices as f64 / (slots - inner.width() as f64);
    let later = (draws.exponential(rng).float() / -libm::log1p(-chance)) as u64 % steps;
    let before = run(landscape, proposal, state, steps - later - 1, level, rng);
    if (before.position - position).abs() as f64 <= reach {
        return offer;
    }
    run(landscape, proposal, before, later, level + 1, rng)
}
