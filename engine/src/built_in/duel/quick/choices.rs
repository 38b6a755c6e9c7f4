//! The choices of both sides in one table, so that finding one takes no branch.

use crate::built_in::duel::exact::{Choice, Position};
use crate::built_in::duel::tactic::Tactic;
use crate::game::Side;

pub struct Choices {
    dealt: usize,
    /// By the pairs left, the player's lead, the known cards, the mover, and whether the other has
    /// just passed.
    table: Vec<[[Choice; 2]; 2]>,
}

impl Choices {
    pub fn new(tactics: [Tactic; 2], dealt: usize) -> Self {
        let policies = tactics.map(|tactic| tactic.policy(dealt));
        let unused = [[Choice::TwoMove; 2]; 2];
        let table = vec![unused; (dealt + 1) * (2 * dealt + 1).pow(2)];
        let mut choices = Self { dealt, table };
        for pairs in 1..=dealt {
            let taken = (dealt - pairs) as i64;
            for lead in (-taken..=taken).step_by(2) {
                for known in 0..=pairs {
                    let position = Position { pairs, known };
                    let place = choices.place(position, lead);
                    choices.table[place] = Side::BOTH.map(|mover| {
                        let (policy, ahead) = (&policies[mover.index()], mover.sign() * lead);
                        [false, true].map(|after_pass| policy.choose(position, ahead, after_pass))
                    });
                }
            }
        }
        choices
    }

    #[inline(always)]
    fn place(&self, Position { pairs, known }: Position, lead: i64) -> usize {
        let width = 2 * self.dealt + 1;
        (pairs * width + (lead + self.dealt as i64) as usize) * width + known
    }

    /// It means nothing if a pair is `known`.
    #[inline(always)]
    pub fn of(
        &self,
        mover: Side,
        on_table: u64,
        known: u64,
        lead: i64,
        after_pass: bool,
    ) -> Choice {
        let position = Position {
            pairs: on_table.count_ones() as usize / 2,
            known: known.count_ones() as usize,
        };
        self.table[self.place(position, lead)][mover.index()][usize::from(after_pass)]
    }
}
