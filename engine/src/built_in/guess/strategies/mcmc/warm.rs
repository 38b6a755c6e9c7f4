//! Every step of one game's chain, at a cost that hardly grows with the answers.
//!
//! A step is accepted if it lands in the basin of its level plus its tolerance. Only one that changes
//! the level or is clamped has to search the answers, and in a long game few do.

use std::hint::select_unpredictable;

use super::landscape::{Landscape, State};
use super::proposal::Proposal;
use super::settings::Settings;
use super::steps::{Dice, are_fine_enough};
use crate::support::rng::Stream;
use crate::support::vectors::with_widest_vectors;

const LANES: usize = 32;
const AT_ONCE: usize = 2 * LANES;

/// Steps drawn ahead, since they do not depend on the state.
#[derive(Clone)]
pub struct Supply {
    settings: Settings,
    dice: Dice<LANES>,
    is_seeded: bool,
    /// The sigma with which the `jumps` were drawn.
    sigma: f64,
    jumps: [i64; AT_ONCE],
    tolerances: [u32; AT_ONCE],
    used: usize,
}

impl Supply {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            dice: Dice::new(settings),
            is_seeded: false,
            sigma: 0.0,
            jumps: [0; AT_ONCE],
            tolerances: [0; AT_ONCE],
            used: AT_ONCE,
        }
    }

    /// A game's steps must come from its own draws alone.
    pub fn reset(&mut self) {
        (self.is_seeded, self.used) = (false, AT_ONCE);
    }

    /// At least one jump and tolerance, and at most so many.
    #[inline]
    fn take(&mut self, most: u64, proposal: &Proposal, rng: &mut Stream) -> (&[i64], &[u32]) {
        if self.used == AT_ONCE || self.sigma != proposal.sigma {
            self.sigma = proposal.sigma;
            if are_fine_enough(self.settings) {
                self.draw_side_by_side(rng);
            } else {
                self.draw_one_by_one(most, proposal, rng);
            }
        }
        let first = self.used;
        let end = first + most.min((AT_ONCE - first) as u64) as usize;
        self.used = end;
        (&self.jumps[first..end], &self.tolerances[first..end])
    }

    fn draw_side_by_side(&mut self, rng: &mut Stream) {
        if !std::mem::replace(&mut self.is_seeded, true) {
            (0..LANES).for_each(|lane| self.dice.seed(lane, rng));
        }
        with_widest_vectors(
            #[inline(always)]
            || {
                (0..LANES).for_each(|lane| self.dice.set_sigma(lane, self.sigma));
                for (half, steps) in self.dice.draw().iter().enumerate() {
                    for lane in 0..LANES {
                        self.jumps[half * LANES + lane] = steps.jumps[lane].into();
                        self.tolerances[half * LANES + lane] = steps.tolerances[lane] as u32;
                    }
                }
            },
        );
        self.used = 0;
    }

    fn draw_one_by_one(&mut self, most: u64, proposal: &Proposal, rng: &mut Stream) {
        self.used = AT_ONCE - most.min(AT_ONCE as u64) as usize;
        let inverse_beta = 1.0 / self.settings.beta;
        for place in self.used..AT_ONCE {
            self.jumps[place] = proposal.aim(0, proposal.draws.normal(rng), rng);
            self.tolerances[place] =
                (proposal.draws.exponential(rng).float() * inverse_beta) as u32;
        }
    }
}

/// The state after `steps` steps.
pub fn run(
    landscape: &Landscape,
    supply: &mut Supply,
    proposal: &Proposal,
    mut state: State,
    mut steps: u64,
    rng: &mut Stream,
) -> State {
    let mut basin = landscape.basin(state.level);
    let mut lower = landscape.basin_under(state.level);
    while steps > 0 {
        let (jumps, tolerances) = supply.take(steps, proposal, rng);
        steps -= jumps.len() as u64;
        for (&jump, &tolerance) in jumps.iter().zip(tolerances) {
            let aim = state.position.saturating_add(jump);
            let proposed = proposal.clamp(aim);
            let tolerated = landscape.basin(state.level.saturating_add(tolerance as usize));
            let is_inside = basin.contains(aim);
            if select_unpredictable(is_inside, lower, tolerated).contains(proposed) {
                state = landscape.state_at(proposed);
                basin = landscape.basin(state.level);
                lower = landscape.basin_under(state.level);
            } else {
                state.position = select_unpredictable(is_inside, aim, state.position);
            }
        }
    }
    state
}
