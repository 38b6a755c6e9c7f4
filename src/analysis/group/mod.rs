//! The cells of one study, label and n, with their seeds pooled: their outcomes, or one measure.

mod contest;
mod exact;
mod moves;
mod summary;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

pub use self::summary::{Summary, indicator};
use crate::game::{AnyGame, Cap, Direction, ExactMove, Measure, MoveTally, Terms, Variable};
use crate::results::{Statistic, StoredCell};
use crate::stats::spans::{common_blocks, common_spans};
use crate::stats::{
    Addition, BlockedMean, Blocks, Differences, Estimate, Histogram, Limit, Moments, Resolution,
    Sample,
};
use crate::support::lists::group_by;

/// With 97.5% confidence, games of a kind that a sample has missed are rarer than this many in it.
const UNSEEN_GAMES: f64 = 3.7;

/// A study, a label and an n.
pub type Key<'a> = (&'a str, &'a str, u64);

pub fn key_of(cell: &StoredCell) -> Key<'_> {
    (&cell.study, &cell.label, cell.setup.n)
}

/// Which numbers of a cell are meant, and who knows more about them.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub terms: &'a Terms,
    pub game: Option<&'a dyn AnyGame>,
    pub is_built_in: bool,
    pub variable: Variable,
}

impl<'a> Source<'a> {
    pub fn measure(self) -> &'a Measure {
        self.terms.describe(self.variable)
    }

    pub fn is_outcome(self) -> bool {
        self.variable == Variable::Outcome
    }

    /// Whether its numbers are the outcomes of a game for two.
    pub fn is_lead(self) -> bool {
        self.terms.is_for_two() && self.is_outcome()
    }

    fn histogram(self, cell: &StoredCell) -> &Histogram {
        match self.variable {
            Variable::Outcome => &cell.tally.histogram,
            Variable::Measure(_) => &cell.tally.measures[&self.measure().name],
        }
    }

    pub fn of_measure(self, name: &str) -> Option<Self> {
        let variable = Variable::Measure(self.terms.find_measure(name)?);
        Some(Self { variable, ..self })
    }
}

pub struct Group<'a> {
    /// The one with the worst game. All agree in everything but seed and tally.
    pub cell: &'a StoredCell,
    seeds: Box<[&'a StoredCell]>,
    /// It has at least one value.
    pub histogram: Cow<'a, Histogram>,
    /// All games, with a value or without.
    pub trials: u64,
    /// The games that reached the cap, and whose values are therefore only lower bounds.
    pub unfinished: u64,
    /// All games that reached the cap, also those whose values count as they stand.
    pub cut_off: u64,
    pub moments: Moments,
    /// Whether every game is known to go the same way.
    pub is_deterministic: bool,
    pub seconds_per_game: Option<f64>,
    /// Empty unless the study follows single moves, and for a measure.
    pub moves: Vec<MoveTally>,
    /// The error measure of its games, if the game has one and this group holds their outcomes.
    pub errors: Option<Box<Group<'a>>>,
    source: Source<'a>,
    // A ranking asks for these once for each rival, and some take the game time to answer.
    unseen: OnceLock<[f64; 2]>,
    cap: OnceLock<Option<Cap>>,
    exact_mean: OnceLock<Option<Estimate>>,
    exact_highest: OnceLock<Option<i64>>,
    exact_moves: OnceLock<Option<Vec<ExactMove>>>,
}

impl<'a> Group<'a> {
    /// `None` if no game has a value.
    pub(super) fn new(
        seeds: &[&'a StoredCell],
        source: Source<'a>,
        seconds: Option<f64>,
    ) -> Option<Self> {
        let mut cell = seeds[0];
        let mut histogram = Cow::Borrowed(source.histogram(cell));
        for &other in &seeds[1..] {
            histogram.to_mut().add(source.histogram(other));
            let badness = |cell: &StoredCell| Some(cell.tally.badness()?.0);
            if badness(other) > badness(cell) {
                cell = other;
            }
        }
        let trials = histogram.total() + histogram.missing;
        // An unfinished game is an error, and so its error is no mere bound.
        let of_each_seed = seeds.iter().filter(|_| !source.measure().is_error);
        let cut_off = of_each_seed.map(|cell| cell.tally.unfinished).sum();
        let (mut moves, mut errors) = (Vec::new(), None);
        if source.is_outcome() {
            for cell in seeds {
                MoveTally::add_all(&mut moves, &cell.tally.moves);
            }
            let measure = source.terms.error_measure();
            let source = measure.and_then(|measure| source.of_measure(&measure.name));
            errors = source.and_then(|source| Self::new(seeds, source, None));
        }
        let seconds = seconds.filter(|&seconds| seconds > 0.0);
        (histogram.total() > 0).then(|| Self {
            cell,
            seeds: seeds.into(),
            trials,
            unfinished: if source.is_lead() { 0 } else { cut_off },
            cut_off,
            moments: histogram.moments(),
            is_deterministic: cell.deterministic && histogram.is_constant(),
            histogram,
            seconds_per_game: seconds.map(|seconds| seconds / trials as f64),
            moves,
            errors: errors.map(Box::new),
            source,
            unseen: OnceLock::new(),
            cap: OnceLock::new(),
            exact_mean: OnceLock::new(),
            exact_highest: OnceLock::new(),
            exact_moves: OnceLock::new(),
        })
    }

    pub fn label(&self) -> &'a str {
        &self.cell.label
    }

    pub(super) fn key(&self) -> Key<'a> {
        key_of(self.cell)
    }

    pub fn seeds(&self) -> &[&'a StoredCell] {
        &self.seeds
    }

    pub fn n(&self) -> u64 {
        self.cell.setup.n
    }

    /// What its numbers count: the outcome or a measure.
    pub fn measure(&self) -> &'a Measure {
        self.source.measure()
    }

    /// `None` for the outcome.
    pub fn measure_name(&self) -> Option<&'a str> {
        (!self.source.is_outcome()).then_some(&self.measure().name)
    }

    pub fn is_built_in(&self) -> bool {
        self.source.is_built_in
    }

    pub fn is_lead(&self) -> bool {
        self.source.is_lead()
    }

    pub fn better(&self) -> Direction {
        self.measure().better
    }

    /// Whether the rules allow values below zero.
    pub fn is_signed(&self) -> bool {
        self.measure().least.is_none_or(|least| least < 0.0)
    }

    /// Whether a program was seen to play one game in two ways.
    pub fn is_irreproducible(&self) -> bool {
        self.seeds.iter().any(|cell| cell.tally.irreproducible)
    }

    /// Whether a program was seen to play the same games whatever their seeds.
    pub fn repeats(&self) -> bool {
        self.seeds.iter().all(|cell| cell.tally.repeats)
    }

    pub fn summary(&self, statistic: Statistic) -> Summary<'_> {
        let group = self;
        Summary { group, statistic }
    }

    pub fn mean(&self) -> Summary<'_> {
        self.summary(Statistic::Mean)
    }

    /// Of its shown mean: the higher, the worse.
    pub(super) fn badness(&self) -> f64 {
        self.better().cost(self.mean().shown().value)
    }

    /// Whether more games could not change its mean.
    pub fn has_exact_sample_mean(&self) -> bool {
        self.is_deterministic || self.cell.exhaustive
    }

    /// With Student's interval, and with unfinished games counted as they stand.
    pub fn capped_mean(&self) -> Estimate {
        if self.has_exact_sample_mean() {
            Estimate::exact(self.moments.mean)
        } else {
            self.moments.mean_estimate()
        }
    }

    pub fn unfinished_share(&self) -> f64 {
        self.cut_off as f64 / self.trials as f64
    }

    /// `None` if every game has a value.
    pub fn missing_share(&self) -> Option<Estimate> {
        let missing = self.histogram.missing;
        (missing > 0).then(|| Estimate::share(missing, self.trials))
    }

    /// Exact where that is known. `None` unless it has [`Group::errors`].
    pub fn share_of_errors(&self) -> Option<Estimate> {
        let errors = self.errors.as_ref()?;
        let simulated = if errors.has_exact_sample_mean() {
            errors.capped_mean()
        } else {
            Estimate::share(errors.histogram.count_within(1, 1), errors.trials)
        };
        Some(errors.mean().exact().unwrap_or(simulated))
    }

    /// `None` unless it comes from results of format 1 whose values were rounded.
    pub(super) fn rounded_to(&self) -> Option<Resolution> {
        self.seeds.iter().find_map(|cell| cell.tally.rounded_to)
    }

    fn cap(&self) -> Option<Cap> {
        let find = || self.source.game?.properties_of(&self.cell.setup)?.cap;
        *self.cap.get_or_init(find)
    }

    /// With all that is known of the games that it has missed.
    pub(super) fn sample(&self) -> Sample<'_> {
        let Measure { least, most, .. } = *self.measure();
        let limit = if self.source.is_built_in {
            Limit::at
        } else {
            Limit::declared
        };
        let mut games = self.bare_sample();
        games.lower = least.map_or(Limit::NO_LOWER, limit);
        games.upper = most.map_or(Limit::NO_UPPER, limit);
        let is_outcome = self.source.is_outcome();
        // Format 1 does not store the limits at one n.
        let of_the_rules = || self.source.game?.properties_of(&self.cell.setup)?.within;
        if is_outcome && let Some(within) = self.cell.within.or_else(of_the_rules) {
            [games.lower, games.upper] = within.map(|end| Limit::at(end as f64));
        }
        let exact_highest = || self.distribution()?.without_cap().highest;
        let may_be_capped = is_outcome || self.measure().is_within_outcome;
        if let Some(highest) = *self.exact_highest.get_or_init(exact_highest) {
            games.upper = Limit::at(highest as f64);
        } else if may_be_capped && let Some(cap) = self.cap() {
            games.upper.feared = games.upper.feared.min(cap.feared as f64);
        }
        games
    }

    /// Whether a user has declared a lower limit, and an upper one.
    pub(super) fn declared_limits(&self) -> [bool; 2] {
        [self.measure().least, self.measure().most]
            .map(|limit| limit.is_some() && !self.source.is_built_in)
    }

    fn bare_sample(&self) -> Sample<'_> {
        Sample {
            unfinished: self.unfinished,
            are_unfinished_highest: self.source.is_outcome(),
            ..Sample::unbounded(&self.histogram)
        }
    }

    /// The lowest and the highest value of a game that was missed.
    pub(super) fn unseen(&self) -> [f64; 2] {
        if self.is_deterministic {
            return [self.moments.mean; 2];
        }
        *self.unseen.get_or_init(|| self.sample().unseen())
    }

    /// `None` unless the cell is paired.
    fn blocks_of<'c>(&self, cell: &'c StoredCell) -> Option<&'c Blocks> {
        match self.measure_name() {
            None => Some(&cell.tally.blocks).filter(|blocks| !blocks.is_empty()),
            Some(name) => cell.tally.measure_blocks.get(name),
        }
    }

    /// `None` unless it is paired, and has played the same seeds as `other`.
    pub(super) fn blocked_like(&self, other: &Self) -> Option<BlockedMean<'a>> {
        let blocks = |&cell: &&'a StoredCell| Some((self.blocks_of(cell)?, cell.trials));
        let [own, others] = [self, other].map(|group| group.seeds.iter().map(|cell| cell.seed));
        own.eq(others).then_some(BlockedMean {
            mean: self.moments.mean,
            count: self.histogram.total(),
            seeds: self.seeds.iter().map(blocks).collect::<Option<_>>()?,
        })
    }

    /// From the trials that both it and `old` have played, if both have kept their sums.
    pub(super) fn differences_from(&self, old: &Self) -> Option<Differences> {
        let name = self.measure_name().map(String::from);
        let old_seeds = HashMap::<_, _>::from_iter(old.seeds.iter().map(|&cell| (cell.seed, cell)));
        let mut pairs = Vec::new();
        for &after in &self.seeds {
            let Some(&before) = old_seeds.get(&after.seed) else {
                continue;
            };
            let sides = [before, after];
            if let [Some(old), Some(new)] = sides.map(|cell| cell.tally.spans.get(&name)) {
                pairs.extend(common_spans([(old, before.trials), (new, after.trials)]));
            } else if let [Some(old), Some(new)] = sides.map(|cell| self.blocks_of(cell))
                && before.trials == after.trials
                && before.tally.rounded_to == after.tally.rounded_to
            {
                pairs.extend(common_blocks([old, new], after.trials));
            }
        }
        Differences::of(&pairs, &old.moments)
    }

    /// A measure's mean over that of `outcomes`, which are the same games.
    pub fn mean_per(&self, outcomes: &Group) -> Option<Estimate> {
        let [own, base] = [self.mean().shown(), outcomes.mean().shown()];
        let ratio = own.over_signed(base, Addition::WorstCase);
        if ratio.is_some_and(|ratio| ratio.half_width() == 0.0) {
            return ratio;
        }
        self.fixed_ratio_to(outcomes).or(ratio)
    }

    /// Where every game had the same ratio, the errors of the two means cancel. What is left are
    /// games that were not seen, taken to have up to twice that ratio.
    pub fn fixed_ratio_to(&self, outcomes: &Group) -> Option<Estimate> {
        let [own, base] = [self.histogram.bins(), outcomes.histogram.bins()];
        let (first, first_base) = (own[0].low, base[0].low);
        let ratio = first / first_base;
        let is_in_proportion = std::iter::zip(own, base)
            .all(|(a, b)| a.count == b.count && a.low / b.low == ratio && a.high / b.high == ratio);
        let are_complete =
            own.len() == base.len() && self.histogram.missing + outcomes.histogram.missing == 0;
        let reach = ratio * (UNSEEN_GAMES / self.trials as f64).min(1.0);
        (own.len() > 1 && are_complete && first > 0.0 && first_base > 0.0 && is_in_proportion)
            .then(|| Estimate::around(ratio, reach))
    }
}

/// The items at the size that has the most of them; the largest such size.
pub fn at_commonest_size<T>(
    items: impl IntoIterator<Item = T>,
    size_of: impl Fn(&T) -> u64,
) -> Vec<T> {
    let by_size = group_by(items, size_of).into_iter();
    let commonest = by_size.max_by_key(|(n, items)| (items.len(), *n));
    commonest.map(|(_, items)| items).unwrap_or_default()
}
