//! The steps of 32 chains at once.
//!
//! It is plain integer code that the compiler turns into vector instructions, so every processor
//! gets the same states. Positions count from 0.

use std::hint::{black_box, select_unpredictable};

use super::settings::Edge;
use super::step_table::Step;

pub const LANES: usize = 32;

pub type Row<T> = [T; LANES];

/// An answer in one number: a position contradicts it if position − constraint wraps to below zero.
///
/// "Higher than 40" is 41, so 40 − 41 is negative and 41 − 41 is not. "Lower than 40" is 40 − 2^15, so
/// 39 gives 2^15 − 1, and 40 is the first to wrap round to the negative numbers.
#[derive(Clone, Copy, Default)]
pub struct Constraint(i16);

impl Constraint {
    #[inline(always)]
    pub fn new(guess: i16, secret_is_higher: bool) -> Self {
        Self(select_unpredictable(
            secret_is_higher,
            guess + 1,
            guess + i16::MIN,
        ))
    }

    pub fn secret_is_higher(self) -> bool {
        self.0 > 0
    }

    pub fn guess(self) -> i16 {
        if self.secret_is_higher() {
            self.0 - 1
        } else {
            self.0 - i16::MIN
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct States {
    pub positions: Row<i16>,
    /// Their violations, which `walk` fills in.
    pub levels: Row<i16>,
}

/// What the chains walk on.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub n: i16,
    pub edge: Edge,
    /// A row for each answer.
    pub constraints: &'a [Row<Constraint>],
}

/// Makes a step for each row of `steps`.
pub fn walk(states: &mut States, steps: &[Row<Step>], ground: Ground) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been found to support AVX2.
        return unsafe { walk_with_avx2(states, steps, ground) };
    }
    walk_portably(states, steps, ground);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn walk_with_avx2(states: &mut States, steps: &[Row<Step>], ground: Ground) {
    walk_portably(states, steps, ground);
}

#[inline(always)]
pub fn walk_portably(states: &mut States, steps: &[Row<Step>], ground: Ground) {
    let last = (ground.n - 1).max(0);
    // A jump out of the range is refused by giving it a rise that nothing tolerates.
    let penalty = if ground.edge == Edge::Reject { 1000 } else { 0 };
    let mut positions = states.positions;
    let mut levels = violations(&positions, ground.constraints);
    for row in steps {
        let mut proposed = [0; LANES];
        let mut ceilings = [0; LANES];
        for lane in 0..LANES {
            let aim = positions[lane].wrapping_add(row[lane].jump());
            proposed[lane] = aim.clamp(0, last);
            ceilings[lane] = levels[lane]
                .wrapping_add(row[lane].tolerance())
                .wrapping_sub(select_unpredictable(proposed[lane] == aim, 0, penalty));
        }
        let proposed_levels = violations(&proposed, ground.constraints);
        for lane in 0..LANES {
            let accepted = proposed_levels[lane] <= ceilings[lane];
            positions[lane] = select_unpredictable(accepted, proposed[lane], positions[lane]);
            levels[lane] = select_unpredictable(accepted, proposed_levels[lane], levels[lane]);
        }
    }
    *states = States { positions, levels };
}

#[inline(always)]
fn violations(positions: &Row<i16>, constraints: &[Row<Constraint>]) -> Row<i16> {
    let mut counts = [0i16; LANES];
    for row in constraints {
        // Without it, the compiler puts answers side by side in place of games, at 4 times the cost.
        black_box(());
        for lane in 0..LANES {
            let minus_one_if_contradicted = positions[lane].wrapping_sub(row[lane].0) >> 15;
            counts[lane] = counts[lane].wrapping_sub(minus_one_if_contradicted);
        }
    }
    counts
}
