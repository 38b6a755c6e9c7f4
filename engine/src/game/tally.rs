//! What a batch of games leaves behind. Tallies add up to the same result in any order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::moves::{MOST_MOVES, Move, MoveTally};
use super::record::Ending;
use super::terms::Better;
use crate::stats::{Blocks, Histogram, Resolution};

/// Values within a stretch this wide are counted in an array, and others in a map.
const MOST_DENSE: u64 = 4096;

/// What a study wants to have tallied.
#[derive(Clone, Default)]
pub struct Recording {
    pub better: Better,
    pub measures: Vec<ChosenMeasure>,
    pub by_move: bool,
    /// Whether to keep the sums that pair it with other cells.
    pub in_blocks: bool,
    pub resolution: Resolution,
}

#[derive(Clone)]
pub struct ChosenMeasure {
    pub name: String,
    /// Its place among the game's measures.
    pub index: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Tally {
    /// The outcomes. Unfinished games are counted here too, at the cap.
    pub histogram: Histogram,
    pub unfinished: u64,
    /// The lowest-numbered trial with the worst outcome.
    pub worst_trial: Option<u64>,
    #[serde(default, skip_serializing_if = "Better::is_lower")]
    pub better: Better,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub measures: BTreeMap<String, Histogram>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<MoveTally>,
    /// Of all its histograms and blocks.
    #[serde(default, skip_serializing_if = "Resolution::is_whole")]
    pub resolution: Resolution,
    /// Of the outcomes, in a paired study.
    #[serde(default, skip_serializing_if = "Blocks::is_empty")]
    pub blocks: Blocks,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub measure_blocks: BTreeMap<String, Blocks>,
    /// Whether any value lay between two steps of the resolution.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rounded: bool,
    /// Whether a program was seen to play one game in two ways.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub irreproducible: bool,
    /// Whether a program was seen to play the same games whatever their seeds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeats: bool,
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// As derived, but the histograms are then told their resolution.
impl<'de> Deserialize<'de> for Tally {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tally = Self::deserialize(deserializer)?;
        let resolution = tally.resolution;
        Ok(tally.in_steps_of(resolution))
    }
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.histogram.total()
    }

    /// Whether all its games have the same outcome and the same measures.
    pub fn is_constant(&self) -> bool {
        self.histogram.is_constant() && self.measures.values().all(Histogram::is_constant)
    }

    /// Whether a program that is otherwise reproducible has played one game over and over.
    pub fn repeats_one_game(&self) -> bool {
        self.repeats && !self.irreproducible
    }

    pub fn in_steps_of(mut self, resolution: Resolution) -> Self {
        self.resolution = resolution;
        self.histogram.resolution = resolution;
        for histogram in self.measures.values_mut() {
            histogram.resolution = resolution;
        }
        self
    }

    /// In steps of the resolution.
    pub fn worst_outcome(&self) -> i64 {
        if self.better.is_lower() {
            self.histogram.max()
        } else {
            self.histogram.min()
        }
    }

    /// The worst outcome as a cost: the higher, the worse.
    pub fn worst_cost(&self) -> i64 {
        self.better.cost_factor() * self.worst_outcome()
    }

    /// Whether its counts agree with each other.
    pub fn is_sound(&self) -> bool {
        let games = self.games();
        games > 0
            && self.unfinished <= games
            && self.moves.len() <= MOST_MOVES
            && self.moves.iter().all(|made| made.is_sound(games))
            && self
                .measures
                .values()
                .all(|measure| measure.total() == games)
            && self.are_blocks_sound()
    }

    pub fn are_blocks_sound(&self) -> bool {
        let fits = |blocks: &Blocks, histogram: &Histogram| {
            blocks.is_empty() || blocks.total() == histogram.sum()
        };
        let mut of_measures = self.measure_blocks.iter();
        fits(&self.blocks, &self.histogram)
            && of_measures.all(|(name, blocks)| {
                let histogram = self.measures.get(name);
                histogram.is_some_and(|histogram| fits(blocks, histogram))
            })
    }

    pub fn add(&mut self, other: &Self) {
        if other.badness() > self.badness() {
            self.worst_trial = other.worst_trial;
            self.better = other.better;
            self.resolution = other.resolution;
        }
        self.histogram.add(&other.histogram);
        self.unfinished += other.unfinished;
        MoveTally::add_all(&mut self.moves, &other.moves);
        for (name, histogram) in &other.measures {
            self.measures
                .entry(name.clone())
                .or_default()
                .add(histogram);
        }
        self.rounded |= other.rounded;
        self.irreproducible |= other.irreproducible;
        // The games of one shard may all end alike by chance, and those of another not.
        self.repeats =
            (self.repeats || other.repeats) && (self.irreproducible || self.is_constant());
        self.blocks.add(&other.blocks);
        for (name, blocks) in &other.measure_blocks {
            let own = self.measure_blocks.entry(name.clone()).or_default();
            own.add(blocks);
        }
    }

    /// Orders tallies by their worst games. One without games comes first.
    fn badness(&self) -> Option<(i64, Reverse<u64>)> {
        Some((self.worst_cost(), Reverse(self.worst_trial?)))
    }
}

/// Builds a tally from games played in rising order.
pub struct TallyBuilder {
    better: Better,
    cost_factor: i64,
    outcomes: Counts,
    unfinished: u64,
    worst_cost: i64,
    worst_trial: Option<u64>,
    /// `None` unless they are wanted.
    blocks: Option<Blocks>,
    measures: Vec<(String, Counts, Blocks)>,
    moves: Vec<MoveTally>,
    resolution: Resolution,
}

impl TallyBuilder {
    pub fn new(recording: &Recording) -> Self {
        let mut measures = Vec::new();
        for ChosenMeasure { name, .. } in &recording.measures {
            measures.push((name.clone(), Counts::default(), Blocks::default()));
        }
        Self {
            better: recording.better,
            cost_factor: recording.better.cost_factor(),
            outcomes: Counts::default(),
            unfinished: 0,
            worst_cost: i64::MIN,
            worst_trial: None,
            blocks: recording.in_blocks.then(Blocks::default),
            measures,
            moves: Vec::new(),
            resolution: recording.resolution,
        }
    }

    #[inline]
    pub fn count(&mut self, trial: u64, ending: Ending) {
        let cost = self.cost_factor * ending.outcome;
        if cost > self.worst_cost {
            self.note_worst(trial, cost);
        }
        self.outcomes.add(ending.outcome);
        self.unfinished += u64::from(!ending.finished);
        if let Some(blocks) = &mut self.blocks {
            blocks.include(trial, ending.outcome);
        }
    }

    #[cold]
    fn note_worst(&mut self, trial: u64, cost: i64) {
        self.worst_cost = cost;
        self.worst_trial = Some(trial);
    }

    /// `place` is the measure's among those of the recording.
    pub fn count_measure(&mut self, trial: u64, place: usize, value: i64) {
        let (_, counts, blocks) = &mut self.measures[place];
        counts.add(value);
        if self.blocks.is_some() {
            blocks.include(trial, value);
        }
    }

    /// Those of one game.
    pub fn count_moves(&mut self, moves: &[Move]) {
        let longest = self.moves.len().max(moves.len());
        self.moves.resize_with(longest, MoveTally::default);
        for (tally, &made) in self.moves.iter_mut().zip(moves) {
            tally.count(made);
        }
    }

    pub fn finish(self) -> Tally {
        let mut measures = BTreeMap::new();
        let mut measure_blocks = BTreeMap::new();
        for (name, counts, blocks) in self.measures {
            if !blocks.is_empty() {
                measure_blocks.insert(name.clone(), blocks);
            }
            measures.insert(name, counts.into_histogram());
        }
        let tally = Tally {
            histogram: self.outcomes.into_histogram(),
            unfinished: self.unfinished,
            worst_trial: self.worst_trial,
            better: self.better,
            measures,
            moves: self.moves,
            resolution: self.resolution,
            blocks: self.blocks.unwrap_or_default(),
            measure_blocks,
            rounded: false,
            irreproducible: false,
            repeats: false,
        };
        tally.in_steps_of(self.resolution)
    }
}

/// A histogram that is quick to add to.
#[derive(Default)]
struct Counts {
    /// The value that `dense` begins with.
    first: i64,
    dense: Vec<u64>,
    sparse: HashMap<i64, u64>,
}

impl Counts {
    #[inline]
    fn add(&mut self, value: i64) {
        // A value below `first` wraps round to a place far behind the end.
        let place = usize::try_from(value.wrapping_sub(self.first) as u64).unwrap_or(usize::MAX);
        match self.dense.get_mut(place) {
            Some(count) => *count += 1,
            None => self.add_outside(value),
        }
    }

    #[cold]
    fn add_outside(&mut self, value: i64) {
        if self.dense.is_empty() {
            self.first = value;
        }
        let lowest = value.min(self.first);
        let highest = value.max(self.first + self.dense.len() as i64 - 1);
        if highest.abs_diff(lowest) >= MOST_DENSE {
            *self.sparse.entry(value).or_default() += 1;
            return;
        }
        self.dense
            .splice(..0, std::iter::repeat_n(0, (self.first - lowest) as usize));
        self.dense.resize((highest - lowest + 1) as usize, 0);
        self.first = lowest;
        self.dense[(value - lowest) as usize] += 1;
    }

    fn into_histogram(self) -> Histogram {
        let dense = (self.first..).zip(self.dense);
        let counted = dense.filter(|&(_, count)| count > 0);
        counted.chain(self.sparse).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn tally(better: Better, first: usize, outcomes: &[i64]) -> Tally {
        let square = ChosenMeasure {
            name: "square".into(),
            index: 0,
        };
        let mut builder = TallyBuilder::new(&Recording {
            better,
            measures: vec![square],
            in_blocks: true,
            ..Recording::default()
        });
        for (trial, &outcome) in (first as u64..).zip(outcomes) {
            builder.count(
                trial,
                Ending {
                    outcome,
                    finished: outcome % 3 != 0,
                },
            );
            builder.count_measure(trial, 0, outcome * outcome);
        }
        builder.finish()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(400))]
        #[test]
        fn a_split_changes_nothing(
            outcomes in prop::collection::vec(prop_oneof![-4i64..4, -2050i64..-2045, 2045i64..2050], 1..40),
            cut in 0usize..40,
            better in prop::sample::select(vec![Better::Lower, Better::Higher]),
        ) {
            let cut = cut.min(outcomes.len());
            let mut sum = Tally::default();
            sum.add(&tally(better, cut, &outcomes[cut..]));
            sum.add(&tally(better, 0, &outcomes[..cut]));

            let worst = if better.is_lower() { outcomes.iter().max() } else { outcomes.iter().min() };
            let worst_trial = outcomes.iter().position(|outcome| Some(outcome) == worst);
            prop_assert_eq!(sum.worst_trial, worst_trial.map(|trial| trial as u64));
            prop_assert_eq!(&sum.histogram, &outcomes.iter().map(|&outcome| (outcome, 1)).collect());
            let squares: Histogram = outcomes.iter().map(|outcome| (outcome * outcome, 1)).collect();
            prop_assert_eq!(&sum.measures["square"], &squares);
            prop_assert_eq!(sum, tally(better, 0, &outcomes));
        }
    }
}
