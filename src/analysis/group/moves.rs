//! A group's games move by move, where its study has asked for that.

use super::{Group, UNSEEN_GAMES};
use crate::game::MoveQuantity::{Shrink, TypicalShrink, TypicalWidth, Wasted, Width};
use crate::game::{MoveQuantity, MoveTally};
use crate::stats::Estimate;

impl Group<'_> {
    /// Moves are numbered from 1. `None` if no game gives a value.
    pub fn at_move(&self, number: usize, quantity: MoveQuantity) -> Option<Estimate> {
        let seen = self.seen_at_move(number, quantity)?;
        if seen.half_width() > 0.0 {
            return Some(seen);
        }
        // Games that happen to agree must not pass for an exact value.
        self.conservative_at_move(number, quantity)
    }

    /// A quantity of one move, with an interval that allows for what the sample may have missed, for verdicts.
    pub fn conservative_at_move(&self, number: usize, quantity: MoveQuantity) -> Option<Estimate> {
        let seen = self.seen_at_move(number, quantity)?;
        if matches!(quantity, Width | TypicalWidth) && number == 1 {
            return Some(Estimate::exact(self.n() as f64));
        }
        if self.is_deterministic {
            return Some(seen);
        }
        let tally = &self.moves[number - 1];
        let games = match quantity {
            Shrink | TypicalShrink => tally.wrong(),
            _ => tally.games(),
        };
        let unseen = (UNSEEN_GAMES / games as f64).min(1.0);
        let toward = |end: f64, extreme: f64| match quantity {
            TypicalWidth | TypicalShrink => end * libm::pow(extreme / end, unseen),
            _ => end + unseen * (extreme - end),
        };
        let (least, most) = self.possible(quantity);
        let (low, high) = (toward(seen.low, least), toward(seen.high, most));
        Some(Estimate::between(seen.value, low, high))
    }

    /// As with a distribution, only where an exact mean shows that the built-in strategy played.
    pub fn exactly_at_move(&self, number: usize, quantity: MoveQuantity) -> Option<f64> {
        let moves = self.exact_moves.get_or_init(|| {
            self.stored_exact_mean()?;
            self.matchup()?.exact_moves(self.moves.len())
        });
        moves.as_ref()?.get(number.checked_sub(1)?)?.value(quantity)
    }

    /// The exact value if there is one, and else the simulated one.
    pub fn shown_at_move(&self, number: usize, quantity: MoveQuantity) -> Option<Estimate> {
        let exact = self.exactly_at_move(number, quantity).map(Estimate::exact);
        exact.or_else(|| self.conservative_at_move(number, quantity))
    }

    fn seen_at_move(&self, number: usize, quantity: MoveQuantity) -> Option<Estimate> {
        let tally = self.moves.get(number.checked_sub(1)?)?;
        if !self.is_deterministic {
            let (least, most) = self.possible(quantity);
            return Some(tally.estimate(quantity)?.map(|end| end.clamp(least, most)));
        }
        // Only the widths are tallied without rounding.
        let width_of = |tally: &MoveTally| Some(tally.estimate(Width)?.value);
        Some(Estimate::exact(match quantity {
            Width | TypicalWidth => width_of(tally)?,
            Shrink | TypicalShrink => width_of(self.moves.get(number)?)? / width_of(tally)?,
            Wasted => tally.estimate(quantity)?.value,
        }))
    }

    fn possible(&self, quantity: MoveQuantity) -> (f64, f64) {
        let n = self.n() as f64;
        match quantity {
            Width | TypicalWidth => (1.0, n),
            Shrink | TypicalShrink => (1.0 / n, 1.0),
            Wasted => (0.0, 1.0),
        }
    }
}
