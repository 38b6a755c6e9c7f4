//! Finds where a chain that stays in the basin of level 0 ends, by making only its last few steps.
//!
//! From anywhere in the basin, a position is proposed at least as often as from the end farther
//! from it. That much of its probability is common to all states. A step that falls in this common
//! share *regenerates*: its chance and its outcome do not depend on the state, so the steps before
//! it have no effect on those after it. The other steps are *ordinary*, and only those since the
//! last regeneration need to be made.

use std::hint::select_unpredictable;

use super::fixed::Fixed;
use super::landscape::Span;
use super::proposal::Proposal;
use crate::support::rng::Stream;

/// The fewest steps worth the method, by the basin's width in half sigmas: about three times the
/// wait for a regeneration.
const FEWEST_STEPS: [u64; 14] = [8, 8, 8, 10, 14, 19, 30, 50, 90, 170, 350, 750, 1700, 4000];

/// When a jump must be longer than this many sigmas, most normal draws would be too short.
const TAIL_SIGMAS: f64 = 1.0;

/// Whether [`run`] is fast. In a narrow basin regenerations are rare unless it is clamped into,
/// so the caller must try `offers` first.
#[inline]
pub fn suits(proposal: &Proposal, basin: Span, steps: u64) -> bool {
    let half_sigmas = (2.0 * proposal.in_sigmas(basin.width())) as usize;
    FEWEST_STEPS
        .get(half_sigmas)
        .is_some_and(|&fewest| steps >= fewest)
}

/// The position after `steps` steps that accept every proposal in `basin` and no other.
pub fn run(proposal: &Proposal, basin: Span, start: i64, steps: u64, rng: &mut Stream) -> i64 {
    // The steps since the last regeneration are as many, and of the same kind, as those from a
    // regeneration to the next: ordinary ones, in geometric number.
    let mut position = regenerate(proposal, basin, rng);
    for _ in 0..steps {
        match ordinary_step(proposal, basin, position, rng) {
            Some(next) => position = next,
            None => return position,
        }
    }

    // The last regeneration lies before the start, so every step from there is ordinary.
    let mut position = start;
    let mut left = steps;
    while left > 0 {
        if let Some(next) = ordinary_step(proposal, basin, position, rng) {
            position = next;
            left -= 1;
        }
    }
    position
}

/// The outcome of a regeneration: a jump from either end that lands in the other half.
#[inline]
fn regenerate(proposal: &Proposal, basin: Span, rng: &mut Stream) -> i64 {
    let upper_half = basin.start + basin.width() / 2;
    let shortest = proposal.in_sigmas(basin.width() / 2);
    loop {
        // Shorter jumps would be redrawn anyway, so skip them where they are the majority.
        let z = if shortest > TAIL_SIGMAS {
            let length = proposal.draws.normal_beyond(shortest, rng);
            let length = Fixed::from_float(length);
            select_unpredictable(rng.bits() & 1 == 0, length, Fixed(-length.0))
        } else {
            proposal.draws.normal(rng)
        };
        let upward = !z.is_negative();
        let end = select_unpredictable(upward, basin.start, basin.end - 1);
        let aim = proposal.aim(end, z, rng);
        let crosses = (aim >= upper_half) == upward;
        let landing = proposal.clamp(aim);
        if crosses & basin.contains(landing) {
            return landing;
        }
    }
}

/// The position after one step, or `None` if the step regenerates.
#[inline(always)]
fn ordinary_step(proposal: &Proposal, basin: Span, position: i64, rng: &mut Stream) -> Option<i64> {
    let z = proposal.draws.normal(rng);
    let aim = proposal.aim(position, z, rng);
    let landing = proposal.clamp(aim);
    let accepted = basin.contains(landing);
    let next = select_unpredictable(accepted, landing, position);

    // From the farther end the jump is longer by `extra`, so the common share of this landing
    // is the ratio of the normal densities at |z| + extra and at |z|.
    let extra = proposal.in_sigmas(basin.farthest_from(next) - (next - position).abs());
    let is_common =
        proposal.draws.exponential(rng).float() > extra * (z.float().abs() + 0.5 * extra);
    // Both signs of z lead to a jump of 0, and the share must be taken only once.
    let is_duplicate = (aim == position) & z.is_negative();
    let regenerates = accepted & is_common & !is_duplicate;
    if regenerates { None } else { Some(next) }
}
