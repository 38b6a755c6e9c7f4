//! What a player chooses who remembers no pair.

use super::exact::score::WinningChoices;
use super::exact::{Choice, Position};
use crate::support::words::words;

words! {
    pub enum Tactic {
        Greedy = "greedy",
        Optimal = "optimal",
        ToWin = "to-win",
    }
}

/// A tactic, with the table that it needs.
#[derive(Clone)]
pub enum Policy {
    Greedy,
    Optimal,
    ToWin(WinningChoices),
}

impl Tactic {
    pub fn policy(self, pairs: usize) -> Policy {
        match self {
            Self::Greedy => Policy::Greedy,
            Self::Optimal => Policy::Optimal,
            Self::ToWin => Policy::ToWin(WinningChoices::up_to(pairs)),
        }
    }
}

impl Policy {
    /// `ahead` is the mover's lead so far.
    #[inline(always)]
    pub fn choose(&self, position: Position, ahead: i64, after_pass: bool) -> Choice {
        match self {
            Self::Greedy => Choice::TwoMove,
            Self::Optimal => closed_rule(position),
            Self::ToWin(choices) => choices.at(position, ahead, after_pass),
        }
    }
}

/// Zwick and Paterson's rule for the greatest expected lead.
#[inline(always)]
pub fn closed_rule(Position { pairs, known }: Position) -> Choice {
    let is_even = (pairs + known) % 2 == 0;
    if !is_even && 3 * known >= 2 * (pairs + 1) {
        Choice::Pass
    } else if (is_even && known >= 1) || (pairs, known) == (6, 1) {
        Choice::OneMove
    } else {
        Choice::TwoMove
    }
}
