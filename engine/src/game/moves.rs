//! How a search narrows down, move by move.
//!
//! The *width* is the number of secrets that fit all answers. A wrong guess *shrinks* it by a
//! factor. A *typical* value is a geometric mean.

use serde::{Deserialize, Serialize};

use crate::stats::{Estimate, Sums};
use crate::support::words::words;

/// The extra with which a study asks for it.
pub const BY_MOVE: &str = "by-move";
/// Later moves are not followed.
pub const MOST_MOVES: usize = 256;
/// Fractions are counted in steps of one over this, so that they add exactly.
const STEPS_PER_UNIT: f64 = (1u64 << 32) as f64;

words! {
    pub enum MoveQuantity {
        Width = "width",
        TypicalWidth = "typical_width",
        Shrink = "shrink",
        TypicalShrink = "typical_shrink",
        Wasted = "wasted",
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub width: u64,
    /// `None` if the guess was right.
    pub width_after: Option<u64>,
    pub is_wasted: bool,
}

/// One move, such as the third, of all the games that lasted so long.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveTally {
    wasted: u64,
    width: Sums,
    log_width: Sums,
    shrink: Sums,
    /// Without its minus sign.
    log_shrink: Sums,
}

fn in_steps(value: f64) -> u64 {
    (value * STEPS_PER_UNIT).round() as u64
}

impl MoveTally {
    pub fn games(&self) -> u64 {
        self.width.count
    }

    /// The games in which it was a wrong guess.
    pub fn wrong(&self) -> u64 {
        self.shrink.count
    }

    pub fn count(&mut self, made: Move) {
        self.wasted += u64::from(made.is_wasted);
        self.width.include(made.width);
        let width = made.width as f64;
        self.log_width.include(in_steps(libm::log(width)));
        if let Some(width_after) = made.width_after {
            let shrink = width_after as f64 / width;
            self.shrink.include(in_steps(shrink));
            self.log_shrink.include(in_steps(-libm::log(shrink)));
        }
    }

    /// Adds each of `more` to the move of the same number.
    pub fn add_all(moves: &mut Vec<Self>, more: &[Self]) {
        moves.resize(moves.len().max(more.len()), Self::default());
        for (own, other) in moves.iter_mut().zip(more) {
            own.wasted = own.wasted.saturating_add(other.wasted);
            own.width.add(&other.width);
            own.log_width.add(&other.log_width);
            own.shrink.add(&other.shrink);
            own.log_shrink.add(&other.log_shrink);
        }
    }

    /// Whether it could be a move of so many `games`.
    pub fn is_sound(&self, games: u64) -> bool {
        let sums = [&self.width, &self.log_width, &self.shrink, &self.log_shrink];
        (1..=games).contains(&self.games())
            && self.wasted.max(self.wrong()) <= self.games()
            && self.log_width.count == self.games()
            && self.log_shrink.count == self.wrong()
            && sums.into_iter().all(Sums::is_sound)
    }

    /// `None` for a shrink factor if no guess was wrong.
    pub fn estimate(&self, quantity: MoveQuantity) -> Option<Estimate> {
        let step = 1.0 / STEPS_PER_UNIT;
        Some(match quantity {
            MoveQuantity::Width => self.width.mean()?,
            MoveQuantity::TypicalWidth => self.log_width.mean()?.times(step).exp(),
            MoveQuantity::Shrink => self.shrink.mean()?.times(step),
            MoveQuantity::TypicalShrink => self.log_shrink.mean()?.times(-step).exp(),
            MoveQuantity::Wasted => Estimate::share(self.wasted, self.games()),
        })
    }
}

/// One move of a strategy that wastes no guess, summed over its cases with their chances.
#[derive(Clone, Copy, Default)]
pub struct ExactMove {
    pub chance: f64,
    pub width: f64,
    pub log_width: f64,
    pub chance_wrong: f64,
    pub shrink: f64,
    pub log_shrink: f64,
}

impl ExactMove {
    pub fn value(&self, quantity: MoveQuantity) -> Option<f64> {
        let value = match quantity {
            MoveQuantity::Width => self.width / self.chance,
            MoveQuantity::TypicalWidth => libm::exp(self.log_width / self.chance),
            MoveQuantity::Shrink => self.shrink / self.chance_wrong,
            MoveQuantity::TypicalShrink => libm::exp(self.log_shrink / self.chance_wrong),
            MoveQuantity::Wasted => 0.0,
        };
        value.is_finite().then_some(value)
    }
}
