//! What a batch of games leaves behind. Tallies add up to the same result in any order.

mod builder;
mod stored;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use self::builder::{ChosenMeasure, Recording, TallyBuilder};
use super::moves::{MOST_MOVES, MoveTally};
use super::terms::Direction;
use crate::stats::{Blocks, Histogram, Resolution};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "stored::Stored", try_from = "stored::Stored")]
pub struct Tally {
    /// The outcomes. Unfinished games are counted here too, at the cap.
    pub histogram: Histogram,
    pub unfinished: u64,
    /// The lowest-numbered trial with the worst outcome.
    pub worst_trial: Option<u64>,
    pub better: Direction,
    pub measures: IndexMap<String, Histogram>,
    pub moves: Vec<MoveTally>,
    /// Of the outcomes, in a paired study.
    pub blocks: Blocks,
    pub measure_blocks: IndexMap<String, Blocks>,
    /// By the name of the measure, and for the outcome under `None`. Empty unless they were wanted.
    pub spans: BTreeMap<Option<String>, Blocks>,
    /// The step that all values were rounded to before they were counted, as format 1 did.
    pub rounded_to: Option<Resolution>,
    /// Whether a program was seen to play one game in two ways.
    pub irreproducible: bool,
    /// Whether a program was seen to play the same games whatever their seeds.
    pub repeats: bool,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.histogram.total() + self.histogram.missing
    }

    /// The outcome's histogram, and then each measure's.
    pub fn histograms(&self) -> impl Iterator<Item = &Histogram> {
        std::iter::once(&self.histogram).chain(self.measures.values())
    }

    /// Whether all its games have the same outcome and the same measures.
    pub fn is_constant(&self) -> bool {
        let is_constant =
            |each: &Histogram| each.is_constant() && each.missing.min(each.total()) == 0;
        self.histograms().all(is_constant)
    }

    /// Whether a program that is otherwise reproducible has played one game over and over.
    pub fn repeats_one_game(&self) -> bool {
        self.repeats && !self.irreproducible
    }

    pub fn worst_outcome(&self) -> f64 {
        let [min, max] = [self.histogram.min(), self.histogram.max()];
        if self.better.badness(min) > self.better.badness(max) {
            min
        } else {
            max
        }
    }

    /// Whether its counts agree with each other.
    pub fn is_sound(&self) -> bool {
        let games = self.games();
        let has_all_games = |each: &Histogram| each.total() + each.missing == games;
        games > 0
            && self.unfinished <= self.histogram.total()
            && self.moves.len() <= MOST_MOVES
            && self.moves.iter().all(|made| made.is_sound(games))
            && self.histograms().all(has_all_games)
            && self.are_blocks_sound()
    }

    pub fn are_blocks_sound(&self) -> bool {
        let fits = |blocks: &Blocks, histogram| blocks.is_empty() || blocks.fit(histogram);
        let mut of_measures = self.measure_blocks.iter();
        let fits_a_measure = |name: &String, blocks| {
            let histogram = self.measures.get(name);
            histogram.is_some_and(|histogram| fits(blocks, histogram))
        };
        fits(&self.blocks, &self.histogram)
            && of_measures.all(|(name, blocks)| fits_a_measure(name, blocks))
            && self.spans.iter().all(|(name, spans)| match name {
                Some(name) => fits_a_measure(name, spans),
                None => fits(spans, &self.histogram),
            })
    }

    /// Once all its games are in. Nothing may be added afterwards; see [`Blocks::round`].
    pub fn close(&mut self) {
        // The games of one shard may all end alike by chance, and those of another not.
        self.repeats &= self.irreproducible || self.is_constant();
        self.blocks.round();
        self.measure_blocks.values_mut().for_each(Blocks::round);
        self.spans.values_mut().for_each(Blocks::round);
    }

    pub fn add(&mut self, other: &Self) {
        if other.badness() > self.badness() {
            self.worst_trial = other.worst_trial;
        }
        if other.games() > 0 {
            self.better = other.better;
        }
        self.histogram.add(&other.histogram);
        self.unfinished += other.unfinished;
        MoveTally::add_all(&mut self.moves, &other.moves);
        add_by_name(&mut self.measures, &other.measures, Histogram::add);
        self.irreproducible |= other.irreproducible;
        self.repeats |= other.repeats;
        self.blocks.add(&other.blocks);
        add_by_name(&mut self.measure_blocks, &other.measure_blocks, Blocks::add);
        for (name, spans) in &other.spans {
            self.spans.entry(name.clone()).or_default().add(spans);
        }
    }

    /// Orders tallies by their worst games. One without an outcome comes first.
    pub fn badness(&self) -> Option<([f64; 3], Reverse<u64>)> {
        let badness = self.better.badness(self.worst_outcome());
        Some((badness, Reverse(self.worst_trial?)))
    }
}

fn add_by_name<T: Default>(
    own: &mut IndexMap<String, T>,
    more: &IndexMap<String, T>,
    add: fn(&mut T, &T),
) {
    own.reserve_exact(more.len().saturating_sub(own.len()));
    for (name, item) in more {
        add(own.entry(name.clone()).or_default(), item);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::record::Ending;
    use crate::testing::{any_size, seeded};

    fn tally(better: Direction, first: usize, outcomes: &[f64], are_whole: bool) -> Tally {
        let half = ChosenMeasure {
            name: "half".into(),
            index: 0,
        };
        let recording = Recording {
            better,
            measures: vec![half],
            in_blocks: true,
            ..Recording::default()
        };
        let mut builder = TallyBuilder::new(&recording, true);
        for (trial, &outcome) in (first as u64..).zip(outcomes) {
            let finished = outcome != 3.0;
            if are_whole {
                let outcome = outcome as i64;
                builder.count(trial, Ending { outcome, finished });
            } else {
                builder.count_real(trial, Ending { outcome, finished });
            }
            builder.count_measure(trial, 0, outcome / 2.0);
        }
        builder.finish()
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn a_split_changes_nothing_and_storing_loses_nothing(
            outcomes in prop::collection::vec(prop_oneof![any_size(), Just(f64::NAN), Just(5000.0)], 1..40),
            cut in 0usize..40,
            better in prop::sample::select(vec![Direction::Lower, Direction::Higher, Direction::Target(1.0)]),
        ) {
            let cut = cut.min(outcomes.len());
            let mut sum = Tally::default();
            sum.add(&tally(better, cut, &outcomes[cut..], false));
            sum.add(&tally(better, 0, &outcomes[..cut], false));
            prop_assert_eq!(&sum, &tally(better, 0, &outcomes, false));
            prop_assert!(sum.is_sound());
            prop_assert_eq!(&serde_json::from_str::<Tally>(&serde_json::to_string(&sum).unwrap()).unwrap(), &sum);

            let given = Vec::from_iter(outcomes.iter().filter(|outcome| !outcome.is_nan()));
            prop_assert_eq!(sum.histogram.missing as usize, outcomes.len() - given.len());
            prop_assert_eq!(sum.measures["half"].bins(), Histogram::from_iter(given.iter().map(|&value| (value / 2.0, 1))).bins().to_vec());
            prop_assert!(given.iter().all(|&&outcome| better.cost(outcome) <= better.cost(sum.worst_outcome())));
            let worst_trial = outcomes.iter().position(|&outcome| outcome == sum.worst_outcome());
            prop_assert_eq!(sum.worst_trial, worst_trial.map(|trial| trial as u64));
        }

        #[test]
        fn whole_numbers_count_as_real_ones_do(
            outcomes in prop::collection::vec(prop_oneof![-4..4, -2050..-2045, 2045..2050].prop_map(f64::from), 1..40),
            better in prop::sample::select(vec![Direction::Lower, Direction::Higher]),
        ) {
            prop_assert_eq!(tally(better, 0, &outcomes, true), tally(better, 0, &outcomes, false));
        }
    }
}
