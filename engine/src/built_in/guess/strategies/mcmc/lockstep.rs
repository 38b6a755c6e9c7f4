//! The steps of 16 chains at once.
//!
//! It is plain code that the compiler turns into vector instructions, so every processor
//! gets the same states. Positions count from 0.

use std::hint::select_unpredictable;

use super::answer_rows::{AnswerRows, LANES, Row};
use super::settings::{Edge, Settings};
use super::steps::{Dice, HIGHEST_RISE, Steps};
use crate::support::vectors::with_widest_vectors;

/// Steps are drawn this many pairs at a time, which keeps them in the nearest cache.
const PAIRS_AT_ONCE: usize = 8;

/// The chains of one block of games, for one guess.
pub struct Chains {
    settings: Settings,
    pub dice: Dice<LANES>,
    pub positions: Row<i32>,
    /// The violations of the `positions`, which a run fills in.
    pub levels: Row<i32>,
    /// Only room to work in.
    steps: [[Steps<LANES>; 2]; PAIRS_AT_ONCE],
}

impl Chains {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            dice: Dice::new(settings),
            positions: [0; LANES],
            levels: [0; LANES],
            steps: [[Steps::NONE; 2]; PAIRS_AT_ONCE],
        }
    }

    /// Makes all steps.
    pub fn run(&mut self, answers: &AnswerRows) {
        with_widest_vectors(
            #[inline(always)]
            || self.run_portably(answers),
        );
    }

    #[inline(always)]
    pub fn run_portably(&mut self, answers: &AnswerRows) {
        let last = (self.settings.n as i32 - 1).max(0);
        // A jump out of the range is refused by giving it a rise that nothing tolerates.
        let penalty = match self.settings.edge {
            Edge::Reject => 2 * HIGHEST_RISE,
            Edge::Clamp => 0,
        };
        let mut positions = self.positions;
        let mut levels = answers.violations(&positions);
        let mut left = self.settings.steps;
        while left > 0 {
            let count = left.min(2 * PAIRS_AT_ONCE as u64) as usize;
            left -= count as u64;
            for pair in &mut self.steps[..count.div_ceil(2)] {
                *pair = self.dice.draw();
            }
            for steps in &self.steps.as_flattened()[..count] {
                let mut proposed = [0; LANES];
                let mut ceilings = [0; LANES];
                for lane in 0..LANES {
                    let aim = positions[lane].wrapping_add(steps.jumps[lane]);
                    proposed[lane] = aim.clamp(0, last);
                    ceilings[lane] = levels[lane]
                        .wrapping_add(steps.tolerances[lane])
                        .wrapping_sub(select_unpredictable(proposed[lane] == aim, 0, penalty));
                }
                let proposed_levels = answers.violations(&proposed);
                for lane in 0..LANES {
                    let accepted = proposed_levels[lane] <= ceilings[lane];
                    positions[lane] =
                        select_unpredictable(accepted, proposed[lane], positions[lane]);
                    levels[lane] =
                        select_unpredictable(accepted, proposed_levels[lane], levels[lane]);
                }
            }
        }
        (self.positions, self.levels) = (positions, levels);
    }
}
