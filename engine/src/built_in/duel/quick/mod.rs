//! Two built-in players on a small deck, with each set of cards as the bits of one word.
//!
//! A uniform choice among cards is one among their places, so the deck need only be dealt if
//! somebody watches. The referee with two `ModelPlayer`s is its plain twin.

mod cards;
mod choices;
mod memories;

use std::hint::select_unpredictable;

use self::cards::{MOST_CARDS, nth_card, number_of, partners};
use self::choices::Choices;
use self::memories::Memories;
use super::exact::Choice;
use super::model::Model;
use super::rules::Duel;
use super::table::Table;
use crate::game::{Batch, Draws, Ending, Record, Side, Simulation, StrategyError, Tally};
use crate::support::rng::Stream;

pub const MAX_PAIRS: usize = MOST_CARDS / 2;

/// The numbers of its cards, or `None` for a pass.
type Turn = Option<[usize; 2]>;

pub struct QuickDuel {
    rules: Duel,
    choices: Choices,
    /// Before a game.
    blank: Memories,
}

impl QuickDuel {
    pub fn new(rules: &Duel, models: [Model; 2]) -> Self {
        Self {
            rules: rules.clone(),
            choices: Choices::new(models.map(|model| model.tactic), rules.pairs),
            blank: Memories::new(models.map(|model| model.retention), 2 * rules.pairs),
        }
    }

    fn play_unwatched(&self, starter: Side, rng: Stream) -> Ending {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has just been found to support both.
            return unsafe { self.play_with_bmi2(starter, rng) };
        }
        self.play_game(starter, rng, nth_card, |_| {})
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "bmi2,popcnt")]
    fn play_with_bmi2(&self, starter: Side, rng: Stream) -> Ending {
        let nth_card = |cards, rank| std::arch::x86_64::_pdep_u64(1u64 << rank, cards);
        self.play_game(starter, rng, nth_card, |_| {})
    }

    #[inline(always)]
    fn play_game(
        &self,
        mut mover: Side,
        mut rng: Stream,
        nth_card: impl Fn(u64, u64) -> u64 + Copy,
        mut watch: impl FnMut(Turn),
    ) -> Ending {
        let mut memories = self.blank.clone();
        let mut on_table = u64::MAX >> (64 - 2 * self.rules.pairs);
        let mut lead = 0;
        let mut turns_left = self.rules.max_turns();
        let mut after_pass = false;
        while on_table != 0 && turns_left > 0 {
            let known = memories.known(mover);
            let mut any_of = |cards: u64| nth_card(cards, rng.below(cards.count_ones().into()));
            let known_pairs = known & partners(known);
            let unknown = on_table & !known;
            let choice = self.choices.of(mover, on_table, known, lead, after_pass);
            if choice == Choice::Pass && known_pairs == 0 {
                watch(None);
                if after_pass {
                    break;
                }
                after_pass = true;
                mover = mover.other();
                continue;
            }
            let first = any_of(select_unpredictable(known_pairs != 0, known_pairs, unknown));
            // It is drawn in any case, which costs less than a branch that cannot be foreseen.
            let others = select_unpredictable(choice == Choice::OneMove, known, unknown & !first);
            let other = any_of(others);
            let second = select_unpredictable(known & partners(first) != 0, partners(first), other);
            watch(Some([first, second].map(number_of)));
            turns_left -= 1;
            after_pass = false;
            if second == partners(first) {
                on_table &= !(first | second);
                memories.see_a_pair(first, second, &mut rng);
                lead += mover.sign();
            } else {
                memories.see_a_mismatch(first, second, &mut rng);
                mover = mover.other();
            }
        }
        Ending {
            outcome: lead,
            finished: on_table == 0 || turns_left > 0,
        }
    }
}

impl Simulation for QuickDuel {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        batch.play_each(|mut draws| {
            let starter = self.rules.draw_the_lot(&mut draws).starter;
            Ok(self.play_unwatched(starter, draws.into_player()))
        })
    }

    /// The game is then played again on a real table, which checks each move and takes it down.
    fn play_one(
        &self,
        mut draws: Draws,
        record: &mut Record,
    ) -> Result<Ending<f64>, StrategyError> {
        let lot = self.rules.draw_the_lot(&mut draws);
        let mut turns = Vec::new();
        let (rng, watch) = (draws.into_player(), |turn| turns.push(turn));
        self.play_game(lot.starter, rng, nth_card, watch);

        let mut table = Table::deal(&self.rules, lot, record);
        let positions = table.positions();
        for turn in turns {
            let Some(numbers) = turn else {
                table.pass(record)?;
                continue;
            };
            let [first, second] = numbers.map(|number| positions[number]);
            let first = table.flip(first, None)?;
            table.finish_turn(first, table.flip(second, Some(first))?, record);
        }
        let ending = table.ending();
        Ok(ending.expect("the same moves end the game here too").real())
    }
}
