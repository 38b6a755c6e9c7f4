//! The cells of one study, label and n, with their seeds pooled: their outcomes, or one measure.

mod contest;
mod exact;
mod moves;
mod source;
mod statistics;

use std::cmp::Reverse;
use std::sync::OnceLock;

pub(super) use self::source::Source;
use crate::game::{Better, Cap, ExactMove, Measure, MoveTally, Variable};
use crate::results::{Statistic, StoredCell};
use crate::stats::{Addition, BlockedMean, Estimate, Histogram, Moments};
use crate::support::lists::group_by;

/// With 97.5% confidence, games of a kind that a sample has missed are rarer than this many in it.
const UNSEEN_GAMES: f64 = 3.7;

pub struct Group<'a> {
    /// The one with the worst game. All agree in everything but seed and tally.
    pub cell: &'a StoredCell,
    pub histogram: Histogram,
    pub trials: u64,
    /// The games that reached the cap, and whose values are therefore only lower bounds.
    pub unfinished: u64,
    /// The same, and those whose values count as they stand.
    pub cut_off: u64,
    pub moments: Moments,
    /// Of the game as capped.
    pub capped_mean: Estimate,
    /// Whether every game is known to go the same way.
    pub is_deterministic: bool,
    /// Whether a program was seen to play one game in two ways.
    pub is_irreproducible: bool,
    /// Whether a program was seen to play the same games whatever their seeds.
    pub repeats: bool,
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
        let of_each_seed = seeds.iter().map(|cell| cell.tally.unfinished);
        // An unfinished game is an error, and so its error is no mere bound.
        let cut_off = if source.measure().is_error {
            0
        } else {
            of_each_seed.fold(0, u64::saturating_add)
        };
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
            unfinished: if source.is_lead() { 0 } else { cut_off },
            cut_off,
            moments,
            capped_mean: if is_deterministic || cell.exhaustive {
                Estimate::exact(moments.mean)
            } else {
                moments.mean_estimate()
            },
            is_deterministic,
            is_irreproducible: seeds.iter().any(|cell| cell.tally.irreproducible),
            repeats: seeds.iter().all(|cell| cell.tally.repeats),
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

    /// Whether its numbers are the outcomes of a game for two.
    pub fn is_lead(&self) -> bool {
        self.source.is_lead()
    }

    pub fn better(&self) -> Better {
        self.measure().better
    }

    /// Whether the rules allow values below zero.
    pub fn is_signed(&self) -> bool {
        self.measure().least.is_none_or(|least| least < 0)
    }

    pub fn unfinished_share(&self) -> f64 {
        self.cut_off as f64 / self.trials as f64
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
            .get_or_init(|| self.source.game?.properties_of(&self.cell.setup)?.cap)
    }

    /// Whether more games could not change its mean.
    pub fn has_exact_sample_mean(&self) -> bool {
        self.is_deterministic || self.cell.exhaustive
    }

    /// `None` unless it is paired.
    pub(super) fn blocked(&self) -> Option<&BlockedMean> {
        self.blocked.as_ref()
    }

    /// As [`Sample::unseen_reach`](crate::stats::Sample::unseen_reach).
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
