//! Counts the games of one batch as they are played.

use std::collections::BTreeMap;

use super::Tally;
use crate::game::moves::{Move, MoveTally};
use crate::game::record::Ending;
use crate::game::terms::Direction;
use crate::stats::quick_sum::BlockCounter;
use crate::stats::spans::SpanCounter;
use crate::stats::{Histogram, Resolution};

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
    /// `None` unless some are wanted.
    sums: Option<TrialSums>,
    measures: Vec<(String, Counts, Option<TrialSums>)>,
    moves: Vec<MoveTally>,
}

impl TallyBuilder {
    pub fn new(recording: &Recording, in_spans: bool) -> Self {
        let sums = (recording.in_blocks || in_spans).then(|| TrialSums {
            blocks: recording.in_blocks.then(BlockCounter::default),
            spans: in_spans.then(SpanCounter::default),
        });
        let empty =
            |measure: &ChosenMeasure| (measure.name.clone(), Counts::default(), sums.clone());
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
            measures: recording.measures.iter().map(empty).collect(),
            sums,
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
        if let Some(sums) = &mut self.sums {
            sums.include(trial, ending.outcome as f64);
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
        if let Some(sums) = &mut self.sums {
            sums.include(trial, ending.outcome);
        }
    }

    /// `place` is the measure's among those of the recording.
    #[inline]
    pub fn count_measure(&mut self, trial: u64, place: usize, value: f64) {
        let (_, counts, sums) = &mut self.measures[place];
        counts.add(value);
        if let Some(sums) = sums {
            sums.include(trial, value);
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
        let TrialSums { blocks, spans } = self.sums.unwrap_or_default();
        let mut tally = Tally {
            histogram: self.outcomes.into_histogram(),
            unfinished: self.unfinished,
            worst_trial: self.worst_trial,
            better: self.better,
            moves: self.moves,
            blocks: blocks.unwrap_or_default().finish(),
            spans: BTreeMap::from_iter(spans.map(|spans| (None, spans.finish()))),
            ..Tally::default()
        };
        for (name, counts, sums) in self.measures {
            let TrialSums { blocks, spans } = sums.unwrap_or_default();
            let blocks = blocks.map(|blocks| (name.clone(), blocks.finish()));
            let spans = spans.map(|spans| (Some(name.clone()), spans.finish()));
            tally.measure_blocks.extend(blocks);
            tally.spans.extend(spans);
            tally.measures.insert(name, counts.into_histogram());
        }
        tally
    }
}

/// The sums that remember which trial gave which value.
#[derive(Clone, Default)]
struct TrialSums {
    blocks: Option<BlockCounter>,
    spans: Option<SpanCounter>,
}

impl TrialSums {
    /// Apart from the loop over games, which mostly does without it.
    #[inline(never)]
    fn include(&mut self, trial: u64, value: f64) {
        if let Some(blocks) = &mut self.blocks {
            blocks.include(trial, value);
        }
        if let Some(spans) = &mut self.spans {
            spans.include(trial, value);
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
