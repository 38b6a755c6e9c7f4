//! Counts the games of one batch as they are played.

use indexmap::IndexMap;

use super::Tally;
use crate::game::moves::{Move, MoveTally};
use crate::game::record::Ending;
use crate::game::terms::Direction;
use crate::stats::{Blocks, Histogram, Resolution};

/// Whole numbers within a stretch this wide are counted in an array.
const MOST_DENSE: u64 = 4096;
/// Other values wait in a list of at most this length before they go into the histogram.
const MOST_WAITING: usize = 1 << 16;

/// What a study wants to have tallied.
#[derive(Clone, Default)]
pub struct Recording {
    pub better: Direction,
    pub measures: Vec<ChosenMeasure>,
    pub by_move: bool,
    /// Whether to keep the sums that pair it with other cells.
    pub in_blocks: bool,
    /// The finest step of the outcome's histogram.
    pub resolution: Option<Resolution>,
}

#[derive(Clone)]
pub struct ChosenMeasure {
    pub name: String,
    /// Its place among the game's measures.
    pub index: usize,
}

/// Games must be counted in rising order, and all by `count` or all by `count_real`.
pub struct TallyBuilder {
    better: Direction,
    outcomes: Counts,
    unfinished: u64,
    /// Times this, a whole outcome is a cost.
    cost_factor: i64,
    worst_whole_cost: i64,
    worst_badness: [f64; 3],
    worst_trial: Option<u64>,
    /// `None` unless they are wanted.
    blocks: Option<Blocks>,
    measures: Vec<(String, Counts, Blocks)>,
    moves: Vec<MoveTally>,
}

impl TallyBuilder {
    pub fn new(recording: &Recording) -> Self {
        let empty =
            |measure: &ChosenMeasure| (measure.name.clone(), Counts::default(), Blocks::default());
        Self {
            better: recording.better,
            outcomes: Counts {
                step: recording.resolution,
                ..Counts::default()
            },
            unfinished: 0,
            cost_factor: recording.better.sign_at(0.0) as i64,
            worst_whole_cost: i64::MIN,
            worst_badness: [f64::NEG_INFINITY; 3],
            worst_trial: None,
            blocks: recording.in_blocks.then(Blocks::default),
            measures: recording.measures.iter().map(empty).collect(),
            moves: Vec::new(),
        }
    }

    /// For a built-in game, whose outcome has no target.
    #[inline]
    pub fn count(&mut self, trial: u64, ending: Ending) {
        let cost = self.cost_factor * ending.outcome;
        if cost > self.worst_whole_cost {
            self.note_worst(trial, cost);
        }
        self.outcomes.add_whole(ending.outcome);
        self.unfinished += u64::from(!ending.finished);
        if let Some(blocks) = &mut self.blocks {
            blocks.include(trial, ending.outcome as f64);
        }
    }

    #[cold]
    fn note_worst(&mut self, trial: u64, cost: i64) {
        self.worst_whole_cost = cost;
        self.worst_trial = Some(trial);
    }

    #[inline]
    pub fn count_real(&mut self, trial: u64, ending: Ending<f64>) {
        // A missing outcome is not above any other.
        let badness = self.better.badness(ending.outcome);
        if badness > self.worst_badness {
            self.worst_badness = badness;
            self.worst_trial = Some(trial);
        }
        self.outcomes.add(ending.outcome);
        self.unfinished += u64::from(!ending.finished);
        if let Some(blocks) = &mut self.blocks {
            blocks.include(trial, ending.outcome);
        }
    }

    /// `place` is the measure's among those of the recording.
    #[inline]
    pub fn count_measure(&mut self, trial: u64, place: usize, value: f64) {
        let (_, counts, blocks) = &mut self.measures[place];
        counts.add(value);
        if self.blocks.is_some() {
            blocks.include(trial, value);
        }
    }

    /// `moves` are those of one game.
    pub fn count_moves(&mut self, moves: &[Move]) {
        let longest = self.moves.len().max(moves.len());
        self.moves.resize_with(longest, MoveTally::default);
        for (tally, &made) in self.moves.iter_mut().zip(moves) {
            tally.count(made);
        }
    }

    pub fn finish(self) -> Tally {
        let mut measures = IndexMap::new();
        let mut measure_blocks = IndexMap::new();
        for (name, counts, blocks) in self.measures {
            if !blocks.is_empty() {
                measure_blocks.insert(name.clone(), blocks);
            }
            measures.insert(name, counts.into_histogram());
        }
        Tally {
            histogram: self.outcomes.into_histogram(),
            unfinished: self.unfinished,
            worst_trial: self.worst_trial,
            better: self.better,
            measures,
            moves: self.moves,
            blocks: self.blocks.unwrap_or_default(),
            measure_blocks,
            ..Tally::default()
        }
    }
}

/// A histogram that is quick to add to.
#[derive(Default)]
struct Counts {
    /// The value that `dense` begins with.
    first: i64,
    dense: Vec<u64>,
    waiting: Vec<(f64, u64)>,
    histogram: Histogram,
    step: Option<Resolution>,
}

impl Counts {
    #[inline]
    fn add(&mut self, value: f64) {
        let whole = value as i32;
        if f64::from(whole) == value {
            self.add_whole(whole.into());
        } else if value.is_nan() {
            self.histogram.missing += 1;
        } else {
            self.add_later(value);
        }
    }

    #[inline]
    fn add_whole(&mut self, value: i64) {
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
            return self.add_later(value as f64);
        }
        self.dense
            .splice(..0, std::iter::repeat_n(0, (self.first - lowest) as usize));
        self.dense.resize((highest - lowest + 1) as usize, 0);
        self.first = lowest;
        self.dense[(value - lowest) as usize] += 1;
    }

    fn add_later(&mut self, value: f64) {
        self.waiting.push((value, 1));
        if self.waiting.len() == MOST_WAITING {
            self.add_the_waiting();
        }
    }

    fn add_the_waiting(&mut self) {
        let waiting = std::mem::take(&mut self.waiting);
        self.histogram.add(&Histogram::of(waiting, self.step));
    }

    fn into_histogram(mut self) -> Histogram {
        let dense = (self.first..).zip(&self.dense);
        self.waiting
            .extend(dense.map(|(value, &count)| (value as f64, count)));
        self.add_the_waiting();
        self.histogram
    }
}
