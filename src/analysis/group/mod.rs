//! The cells of one study, label and n, with their seeds pooled: their outcomes, or one measure.

mod exact;
mod moves;

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::game::{AnyGame, Better, Cap, ExactMove, Measure, MoveTally, Terms, Variable};
use crate::results::{Statistic, StoredCell};
use crate::stats::{Addition, BlockedMean, Blocks, Estimate, Histogram, Moments, Sample};
use crate::support::lists::group_by;

/// With 97.5% confidence, games of a kind that a sample has missed are rarer than this many in it.
const UNSEEN_GAMES: f64 = 3.7;

/// Which numbers of a cell are meant, and who knows more about them.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub terms: &'a Terms,
    pub game: Option<&'a dyn AnyGame>,
    pub variable: Variable,
}

impl<'a> Source<'a> {
    pub fn measure(self) -> &'a Measure {
        self.terms.describe(self.variable)
    }

    fn histogram(self, cell: &StoredCell) -> &Histogram {
        match self.variable {
            Variable::Outcome => &cell.tally.histogram,
            Variable::Measure(_) => &cell.tally.measures[&self.measure().name],
        }
    }

    /// `None` unless the cell is paired.
    fn blocks(self, cell: &StoredCell) -> Option<&Blocks> {
        match self.variable {
            Variable::Outcome => Some(&cell.tally.blocks).filter(|blocks| !blocks.is_empty()),
            Variable::Measure(_) => cell.tally.measure_blocks.get(&self.measure().name),
        }
    }

    fn of_errors(self) -> Option<Self> {
        let name = &self.terms.error_measure()?.name;
        let variable = Variable::Measure(self.terms.find_measure(name)?);
        (self.variable == Variable::Outcome).then_some(Self { variable, ..self })
    }

    fn blocked(self, seeds: &[&StoredCell]) -> Option<BlockedMean> {
        let mut of_each_seed = Vec::new();
        for cell in seeds {
            of_each_seed.push((self.blocks(cell)?, cell.trials));
        }
        Some(BlockedMean::of(&of_each_seed, self.terms.resolution))
    }
}

pub struct Group<'a> {
    /// The one with the worst game. All agree in everything but seed and tally.
    pub cell: &'a StoredCell,
    pub histogram: Histogram,
    pub trials: u64,
    pub unfinished: u64,
    pub moments: Moments,
    /// Of the game as capped.
    pub capped_mean: Estimate,
    /// Whether every game is known to go the same way.
    pub is_deterministic: bool,
    /// Whether a program was seen to play one game in two ways.
    pub is_irreproducible: bool,
    is_rounded: bool,
    pub seconds_per_game: Option<f64>,
    /// Empty unless the study follows single moves, and for a measure.
    pub moves: Vec<MoveTally>,
    /// The same games' error measure, if these are their outcomes and the game has one.
    pub errors: Option<Box<Group<'a>>>,
    source: Source<'a>,
    blocked: Option<BlockedMean>,
    // A leaderboard asks for these once for each rival.
    cautious_mean: OnceLock<Estimate>,
    unseen_reach: OnceLock<(f64, f64)>,
    // These take the game some time to answer.
    cap: OnceLock<Option<Cap>>,
    exact_mean_range: OnceLock<Option<Estimate>>,
    exact_highest: OnceLock<Option<i64>>,
    exact_moves: OnceLock<Option<Vec<ExactMove>>>,
}

impl<'a> Group<'a> {
    pub(super) fn new(seeds: &[&'a StoredCell], source: Source<'a>, seconds: Option<f64>) -> Self {
        let pairs = seeds.iter().flat_map(|cell| source.histogram(cell).pairs());
        let histogram = Histogram::from_iter(pairs.copied()).in_steps_of(source.terms.resolution);
        let trials = histogram.total();
        let moments = histogram.moments();
        let cell = seeds
            .iter()
            .min_by_key(|cell| Reverse(cell.tally.worst_cost()))
            .expect("there is a seed");
        let is_deterministic = cell.deterministic && histogram.is_constant();
        let unfinished = seeds.iter().map(|cell| cell.tally.unfinished);
        let errors = source.of_errors();
        let mut moves = Vec::new();
        if source.variable == Variable::Outcome {
            for cell in seeds {
                MoveTally::add_all(&mut moves, &cell.tally.moves);
            }
        }
        Self {
            cell,
            histogram,
            trials,
            // An unfinished game is an error, and so its error is no mere bound.
            unfinished: if source.measure().is_error {
                0
            } else {
                unfinished.fold(0, u64::saturating_add)
            },
            moments,
            capped_mean: if is_deterministic || cell.exhaustive {
                Estimate::exact(moments.mean)
            } else {
                moments.mean_estimate()
            },
            is_deterministic,
            is_irreproducible: seeds.iter().any(|cell| cell.tally.irreproducible),
            is_rounded: seeds.iter().any(|cell| cell.tally.rounded),
            seconds_per_game: seconds
                .filter(|&seconds| seconds > 0.0)
                .map(|seconds| seconds / trials as f64),
            errors: errors.map(|errors| Box::new(Self::new(seeds, errors, None))),
            source,
            blocked: source.blocked(seeds),
            cautious_mean: OnceLock::new(),
            unseen_reach: OnceLock::new(),
            cap: OnceLock::new(),
            exact_mean_range: OnceLock::new(),
            exact_highest: OnceLock::new(),
            exact_moves: OnceLock::new(),
            moves,
        }
    }

    pub fn label(&self) -> &'a str {
        &self.cell.label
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
        match self.source.variable {
            Variable::Outcome => None,
            Variable::Measure(_) => Some(&self.measure().name),
        }
    }

    pub fn better(&self) -> Better {
        self.measure().better
    }

    /// Whether the rules allow values below zero.
    pub fn is_signed(&self) -> bool {
        self.measure().least.is_none_or(|least| least < 0)
    }

    pub fn unfinished_share(&self) -> f64 {
        self.unfinished as f64 / self.trials as f64
    }

    /// Exact where that is known. `None` unless it has [`Group::errors`].
    pub fn share_of_errors(&self) -> Option<Estimate> {
        let errors = self.errors.as_ref()?;
        let simulated = if errors.has_exact_sample_mean() {
            errors.mean()
        } else {
            Estimate::share(errors.histogram.count_within(1, 1), errors.trials)
        };
        Some(errors.exact_mean().unwrap_or(simulated))
    }

    fn cap(&self) -> Option<Cap> {
        *self
            .cap
            .get_or_init(|| self.source.game?.cap(&self.cell.setup))
    }

    /// Whether more games could not change its mean.
    pub fn has_exact_sample_mean(&self) -> bool {
        self.is_deterministic || self.cell.exhaustive
    }

    /// `None` unless it is paired.
    pub(super) fn blocked(&self) -> Option<&BlockedMean> {
        self.blocked.as_ref()
    }

    /// As [`Sample::unseen_reach`].
    pub(super) fn unseen_reach(&self) -> (f64, f64) {
        if self.is_deterministic {
            return (0.0, 0.0);
        }
        *self
            .unseen_reach
            .get_or_init(|| self.sample().unseen_reach())
    }

    pub(super) fn cautious_mean(&self) -> Estimate {
        *self
            .cautious_mean
            .get_or_init(|| self.cautious(Statistic::Mean))
    }

    /// With Student's interval; a lower bound if any game was unfinished.
    pub fn mean(&self) -> Estimate {
        self.bounded(self.capped_mean)
    }

    /// The same where it stands alone. If one game, or a few that agree, give it no interval, it gets
    /// the cautious one, so that it does not pass for exact.
    pub fn simulated_mean(&self) -> Estimate {
        let half_width = self.capped_mean.half_width();
        if self.has_exact_sample_mean()
            || self.unfinished > 0
            || (half_width > 0.0 && half_width.is_finite())
        {
            self.mean()
        } else {
            self.cautious(Statistic::Mean)
        }
    }

    /// The exact mean if there is one, and else the simulated one.
    pub fn best_known_mean(&self) -> Estimate {
        self.exact_mean().unwrap_or_else(|| self.mean())
    }

    /// The same for a place where a bare number means an exact one.
    pub fn mean_to_quote(&self) -> Estimate {
        self.exact_mean().unwrap_or_else(|| self.simulated_mean())
    }

    /// A measure's mean over that of `outcomes`, which are the same games.
    pub fn mean_per(&self, outcomes: &Group) -> Option<Estimate> {
        let [own, base] = [self, outcomes].map(Group::mean_to_quote);
        let ratio = own.over_signed(base, Addition::WorstCase);
        if ratio.is_some_and(|ratio| ratio.half_width() == 0.0) {
            return ratio;
        }
        self.fixed_ratio_to(outcomes).or(ratio)
    }

    /// Where every game had the same ratio, the errors of the two means cancel. What is left are
    /// games that were not seen, taken to have up to twice that ratio.
    pub fn fixed_ratio_to(&self, outcomes: &Group) -> Option<Estimate> {
        let [own, base] = [self, outcomes].map(|group| group.histogram.pairs());
        let (&(first, _), &(first_base, _)) = own.first().zip(base.first())?;
        let is_in_proportion = |(a, b): (&(i64, u64), &(i64, u64))| {
            a.1 == b.1
                && i128::from(a.0) * i128::from(first_base) == i128::from(b.0) * i128::from(first)
        };
        if own.len() < 2
            || first <= 0
            || first_base <= 0
            || !own.iter().zip(base).all(is_in_proportion)
        {
            return None;
        }
        let ratio = first as f64 / first_base as f64;
        let reach = ratio * (UNSEEN_GAMES / self.trials as f64).min(1.0);
        Some(Estimate::between(ratio, ratio - reach, ratio + reach))
    }

    /// The best known mean with a cautious interval: a few games that happen to agree must decide nothing.
    pub fn safe_mean(&self) -> Estimate {
        self.exact(Statistic::Mean)
            .unwrap_or_else(|| self.cautious_mean())
    }

    fn bounded(&self, estimate: Estimate) -> Estimate {
        if self.unfinished > 0 {
            estimate.as_lower_bound()
        } else {
            estimate
        }
    }

    /// The sample's value with its textbook interval, for figures.
    pub fn simulated(&self, statistic: Statistic) -> Estimate {
        if let Some(percent) = statistic.percent()
            && !self.is_deterministic
        {
            // Only the sample speaks here: an exact worst case far away would squash the figure.
            let least = if self.is_signed() {
                f64::NEG_INFINITY
            } else {
                0.0
            };
            return Sample {
                least,
                ..self.bare_sample()
            }
            .quantile(percent as f64 / 100.0);
        }
        match statistic {
            Statistic::Mean => self.mean(),
            Statistic::Sd if !self.is_deterministic => self.bounded(self.moments.sd_estimate()),
            Statistic::Unfinished if !self.is_deterministic => {
                Estimate::share(self.unfinished, self.trials)
            }
            _ => self.without_limits(statistic),
        }
    }

    /// The sample's value with an interval that allows for what it may have missed, for verdicts.
    pub fn cautious(&self, statistic: Statistic) -> Estimate {
        let mut estimate = self.without_limits(statistic);
        let rounding = self.rounding_error(statistic);
        if rounding > 0.0 {
            estimate = Estimate::between(
                estimate.value,
                estimate.low - rounding,
                estimate.high + rounding,
            );
        }
        if statistic.is_extreme() {
            let Measure { least, most, .. } = self.measure();
            estimate.low = least.map_or(estimate.low, |least| estimate.low.max(least as f64));
            estimate.high = most.map_or(estimate.high, |most| estimate.high.min(most as f64));
        }
        estimate
    }

    /// How far counting in steps of a `resolution` may have moved it.
    pub(super) fn rounding_error(&self, statistic: Statistic) -> f64 {
        let resolution = self.histogram.resolution;
        let cancels = matches!(statistic, Statistic::Mean | Statistic::Sd)
            && self.histogram.outweighs_rounding();
        if !self.is_rounded || cancels || statistic == Statistic::Unfinished {
            0.0
        } else {
            resolution.step() / 2.0
        }
    }

    /// A minimum or a maximum is open on its outer side, whatever the rules allow.
    fn without_limits(&self, statistic: Statistic) -> Estimate {
        let min = self.histogram.lowest();
        let max = self.histogram.highest();
        if self.is_deterministic {
            return match statistic {
                Statistic::Unfinished => Estimate::exact(f64::from(self.unfinished > 0)),
                Statistic::Sd => Estimate::exact(0.0),
                _ => self.bounded(Estimate::exact(max)),
            };
        }
        match statistic {
            Statistic::Mean if self.cell.exhaustive => self.mean(),
            Statistic::Mean => self.sample().mean(),
            Statistic::P5 => self.sample().quantile(0.05),
            Statistic::Median => self.sample().quantile(0.5),
            Statistic::P95 => self.sample().quantile(0.95),
            Statistic::Min if self.unfinished == self.trials => {
                Estimate::between(min, 0.0, f64::INFINITY)
            }
            Statistic::Min => Estimate::between(
                min,
                f64::NEG_INFINITY,
                self.bare_sample().highest_at_rank(1),
            ),
            Statistic::Max => Estimate::between(max, max, f64::INFINITY),
            Statistic::Sd => self.sample().sd(),
            Statistic::Unfinished => self.sample().unfinished_share(),
        }
    }

    fn bare_sample(&self) -> Sample<'_> {
        Sample {
            unfinished: self.unfinished,
            are_unfinished_highest: self.source.variable == Variable::Outcome,
            ..Sample::unbounded(&self.histogram)
        }
    }

    /// With all that is known of the games that it has missed.
    pub fn sample(&self) -> Sample<'_> {
        let mut sample = self.bare_sample();
        if let Some(least) = self.measure().least {
            sample.least = least as f64;
        }
        let exact_highest = *self
            .exact_highest
            .get_or_init(|| self.distribution()?.without_cap().highest);
        if let Some(most) = exact_highest.or(self.measure().most) {
            sample.most = most as f64;
            sample.feared = most as f64;
        } else if (self.measure_name().is_none() || self.measure().is_within_outcome)
            && let Some(cap) = self.cap()
        {
            sample.feared = cap.feared as f64;
        }
        sample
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
