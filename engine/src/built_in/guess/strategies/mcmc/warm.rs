//! Steps at a low beta, where the chain climbs too often for any of them to be skipped.
//!
//! Acceptance is then a coin toss that no branch predictor can call, so a step looks its level
//! up in a table and moves without branching.

use std::hint::select_unpredictable;

use super::fixed::Scale;
use super::landscape::{Landscape, State};
use super::proposal::Proposal;
use crate::support::rng::Stream;

const BUCKET_BITS: u32 = 10;

/// Marks a bucket whose positions may differ in level.
const MIXED: u32 = u32::MAX;

/// The levels of a landscape, for equal buckets of positions.
#[derive(Clone, Debug)]
pub struct LevelTable {
    n: i64,
    /// A position shifted right by this is its bucket.
    shift: u32,
    levels: Vec<u32>,
}

impl LevelTable {
    pub fn new(n: i64) -> Self {
        let shift = (i64::BITS - (n - 1).leading_zeros()).saturating_sub(BUCKET_BITS);
        let levels = vec![0; ((n - 1) >> shift) as usize + 1];
        Self { n, shift, levels }
    }

    pub fn clear(&mut self) {
        self.levels.fill(0);
    }

    pub fn learn(&mut self, guess: i64, secret_is_higher: bool) {
        let bucket = (guess >> self.shift) as usize;
        if self.shift > 0 {
            self.levels[bucket] = MIXED;
        }
        let contradicted = if secret_is_higher {
            &mut self.levels[..=bucket]
        } else {
            &mut self.levels[bucket..]
        };
        for level in contradicted {
            *level = level.saturating_add(1);
        }
    }

    #[inline]
    fn level_at(&self, landscape: &Landscape, position: i64) -> usize {
        match self.levels[(position >> self.shift) as usize] {
            MIXED => landscape.state_at(position).level,
            level => level as usize,
        }
    }
}

/// The state after `steps` steps.
pub fn run(
    landscape: &Landscape,
    table: &LevelTable,
    proposal: &Proposal,
    beta: f64,
    mut state: State,
    steps: u64,
    rng: &mut Stream,
) -> State {
    let inverse_beta = Scale::new(1.0 / beta);
    for _ in 0..steps {
        let tolerance = inverse_beta.times(proposal.draws.exponential(rng));
        let proposed = proposal.draw(state.position, rng);
        let in_range = (proposed as u64) < table.n as u64;
        let position = select_unpredictable(in_range, proposed, state.position);
        let level = table.level_at(landscape, position);
        let accepted = level as i64 <= state.level as i64 + tolerance;
        state.position = select_unpredictable(accepted, position, state.position);
        state.level = select_unpredictable(accepted, level, state.level);
    }
    state
}
