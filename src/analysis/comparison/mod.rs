//! Weighted sums of means, and whether one is surely above zero. All comparisons are made here.
//!
//! Paired means depend on each other. Their blocks tell how; without blocks, their errors are added
//! in full.

mod gap;

pub use self::gap::Gap;
use super::group::Group;
use crate::results::Statistic;
use crate::stats::significance::error_of_a_sum;
use crate::stats::{Addition, Estimate, PairedSum, ROUNDING, SOLVER_ERROR, skew_allowance};

/// With so many games or blocks away from the commonest value, or half of all, Student's interval
/// serves a verdict once it allows for skew,
const ENOUGH_FOR_A_VERDICT: u64 = 10;
/// and with so many it is shown as it is.
const ENOUGH_TO_SHOW: u64 = 50;
const FEWEST_GAMES: u64 = 4;
/// A rival's long tail on the same side counts this much against one's own: where two samples lean
/// alike, Student's test of their difference is sound.
const WEIGHT_OF_A_LIKE_TAIL: f64 = 3.0;

pub type WeightedGroups<'a> = Vec<(f64, &'a Group<'a>)>;

pub struct WeightedSum<'a> {
    /// The exact part.
    known: WeightedGroups<'a>,
    simulated: WeightedGroups<'a>,
    constant: f64,
    addition: Addition,
    pairs: Option<PairedSum>,
}

/// How far one trial that was missed may move a sum down, and up.
#[derive(Default)]
struct Unseen {
    /// Through the limits that a user has declared.
    declared: [f64; 2],
    /// Through the ends that have no such limit.
    others: [f64; 2],
}

impl<'a> WeightedSum<'a> {
    /// With exact means where they are known, unless pairs are the better evidence.
    pub fn new(terms: WeightedGroups<'a>, addition: Addition) -> Self {
        let uses_exact_means = prefers_exact_means(terms.iter().map(|term| term.1), addition);
        Self::with(terms, addition, uses_exact_means)
    }

    /// Without any exact mean.
    pub fn of_samples(terms: WeightedGroups<'a>, addition: Addition) -> Self {
        Self::with(terms, addition, false)
    }

    pub fn with(mut terms: WeightedGroups<'a>, addition: Addition, uses_exact_means: bool) -> Self {
        terms.retain(|(weight, _)| *weight != 0.0);
        let is_known =
            |(_, group): &(f64, &Group)| uses_exact_means && group.stored_exact_mean().is_some();
        let (known, simulated): (Vec<_>, Vec<_>) = terms.into_iter().partition(is_known);
        let blocked = |&(_, group): &(f64, &'a Group)| group.blocked_like(simulated[0].1);
        let blocked: Option<Vec<_>> = simulated.iter().map(blocked).collect();
        let pairs = blocked.filter(|all| all.len() > 1).map(|all| {
            let weights = simulated.iter().map(|term| term.0);
            PairedSum::of(&Vec::from_iter(weights.zip(&all)))
        });
        Self {
            known,
            simulated,
            constant: 0.0,
            addition,
            pairs,
        }
    }

    /// With the textbook interval: Welch's, or Student's for pairs.
    pub fn student(&self) -> Estimate {
        self.joined(self.of_the_samples(), |group| group.mean().shown())
    }

    /// Student's interval where the games bear it out, and else the conservative one if it is finite.
    pub fn shown(&self) -> Estimate {
        let mut sum = self.student();
        if !self.shows_its_spread(ENOUGH_TO_SHOW)
            && let conservative = self.conservative()
            && conservative.half_width().is_finite()
        {
            (sum.low, sum.high) = (conservative.low, conservative.high);
        }
        sum
    }

    /// With an interval that allows for games that were not seen. Each end is the nearer of Gaffke's
    /// bound, and of Student's widened for skew.
    pub fn conservative(&self) -> Estimate {
        let mut sum = self.gaffke();
        if self.shows_its_spread(ENOUGH_FOR_A_VERDICT)
            && let Some(skewness) = self.skewness()
        {
            let [below, above] = self.of_the_samples().reaches(1.0);
            let [downward, upward] = skewness.map(skew_allowance);
            let [down, up] = self.unseen().declared;
            let rounding = self.rounding_error();
            if down == 0.0 {
                sum.low = sum.low.max(sum.value - below * downward - rounding);
            }
            if up == 0.0 {
                sum.high = sum.high.min(sum.value + above * upward + rounding);
            }
        }
        self.joined(sum, |group| group.mean().decisive())
    }

    /// The sum for typical games: the median of the pairs, or else the sum of the medians.
    fn typical(&self) -> Estimate {
        let median = |group: &Group| group.summary(Statistic::MEDIAN).conservative();
        let simulated = match &self.pairs {
            Some(pairs) => pairs.median(),
            None => Estimate::envelope(each(&self.simulated, median)),
        };
        self.joined(simulated, |group| group.mean().shown())
    }

    /// A smaller value is only the rounding of floats.
    pub fn noise(&self) -> f64 {
        let size = |&(weight, group): &(f64, &Group)| (weight * group.moments.mean).abs();
        let exact = |term: &(f64, &Group)| size(term) + (term.0 * term.1.moments.sd).abs();
        SOLVER_ERROR * self.known.iter().map(exact).sum::<f64>()
            + ROUNDING * self.simulated.iter().map(size).sum::<f64>()
    }

    /// Adds the exact part, with `mean_of` each of its groups.
    fn joined(&self, simulated: Estimate, mean_of: fn(&Group) -> Estimate) -> Estimate {
        let others = [(1.0, simulated), (1.0, Estimate::exact(self.constant))];
        Estimate::sum(each(&self.known, mean_of).chain(others))
    }

    fn uncertain(&self) -> impl Iterator<Item = (f64, &'a Group<'a>)> + Clone {
        let terms = self.simulated.iter().copied();
        terms.filter(|(_, group)| !group.has_exact_sample_mean())
    }

    fn are_independent(&self) -> bool {
        self.addition == Addition::Independent || self.uncertain().count() <= 1
    }

    /// `None` where the means alone say more, as they do beside a mean that has no error.
    fn telling_pairs(&self) -> Option<&PairedSum> {
        let pairs = self.pairs.as_ref()?;
        let is_telling =
            !self.are_independent() || pairs.student().half_width() < self.apart().half_width();
        is_telling.then_some(pairs)
    }

    /// Without regard to any pairs.
    fn apart(&self) -> Estimate {
        let envelope = Estimate::envelope(each(&self.simulated, |group| group.capped_mean()));
        if !self.are_independent() || !envelope.half_width().is_finite() {
            return envelope;
        }
        let spread = |(weight, Group { moments, .. }): (f64, &Group)| {
            let sd = moments.sample_sd().unwrap_or(0.0);
            (weight.abs() * sd, moments.count)
        };
        let (se, df) = error_of_a_sum(self.uncertain().map(spread));
        Estimate::student(envelope.value, se, df.clamp(1.0, f64::MAX))
    }

    fn of_the_samples(&self) -> Estimate {
        let pairs = self.telling_pairs();
        self.opened(pairs.map_or_else(|| self.apart(), PairedSum::student))
    }

    /// An unfinished game might have gone on for any length of time.
    fn opened(&self, mut sum: Estimate) -> Estimate {
        for &(weight, group) in &self.simulated {
            if group.unfinished > 0 && weight > 0.0 {
                (sum.high, sum.se) = (f64::INFINITY, None);
            } else if group.unfinished > 0 {
                (sum.low, sum.se) = (f64::NEG_INFINITY, None);
            }
        }
        sum
    }

    /// Whether at least `enough` games or blocks, or half of all, differ from the usual.
    fn shows_its_spread(&self, enough: u64) -> bool {
        let suffices = |differing: u64, all: u64| {
            all >= FEWEST_GAMES && differing >= enough.min(all.div_ceil(2))
        };
        match self.telling_pairs() {
            Some(pairs) => suffices(pairs.differing, pairs.fewest_blocks),
            None => self.uncertain().all(|(_, Group { histogram, .. })| {
                suffices(histogram.away_from_the_mode(), histogram.total())
            }),
        }
    }

    /// The skewness of the sum's sampling distribution, downward and upward. `None` if it is unknown.
    fn skewness(&self) -> Option<[f64; 2]> {
        if let Some(pairs) = self.telling_pairs() {
            return Some([-pairs.skewness(), pairs.skewness()]);
        }
        let se = self.apart().se.filter(|&se| se > 0.0)?;
        let [mut down, mut up] = [0.0; 2];
        for (weight, Group { moments, .. }) in self.uncertain() {
            let root = moments.count.sqrt();
            let part = (weight * moments.sd / root / se).powi(3) * moments.skewness / root;
            down += (-part).max(0.0);
            up += part.max(0.0);
        }
        let net = |own: f64, opposite: f64| own - WEIGHT_OF_A_LIKE_TAIL * opposite;
        Some([net(down, up), net(up, down)])
    }

    fn unseen(&self) -> Unseen {
        let mut unseen = Unseen::default();
        for &(weight, group) in &self.simulated {
            let ends = group.unseen().into_iter().zip(group.declared_limits());
            let directions = if weight < 0.0 { [1, 0] } else { [0, 1] };
            for (direction, (end, is_declared)) in directions.into_iter().zip(ends) {
                let shift = (weight * (end - group.moments.mean) / group.moments.count).abs();
                if is_declared {
                    unseen.declared[direction] += shift;
                } else {
                    unseen.others[direction] += shift;
                }
            }
        }
        unseen
    }

    fn rounding_error(&self) -> f64 {
        let errors = each(&self.simulated, |group| group.mean().rounding_error());
        errors.map(|(weight, error)| weight.abs() * error).sum()
    }

    /// Gaffke's bound for the simulated part: from its means, or from its pairs, whichever is nearer.
    pub fn gaffke(&self) -> Estimate {
        let means = each(&self.simulated, |group| group.mean().conservative());
        let apart = if self.are_independent() {
            Estimate::sum(means)
        } else {
            Estimate::envelope(means)
        };
        let Some(pairs) = &self.pairs else {
            return apart;
        };
        // Strategies that agree in nearly every pair so far may still part in the next.
        let Unseen { declared, others } = self.unseen();
        let by_its_tails =
            (pairs.differing >= ENOUGH_FOR_A_VERDICT).then(|| pairs.unseen_by_its_tails());
        let unseen = |side: usize| {
            declared[side] + by_its_tails.map_or(others[side], |own| own[side].min(others[side]))
        };
        let paired = self.opened(pairs.conservative([unseen(0), unseen(1)]));
        let rounding = self.rounding_error();
        let low = apart.low.max(paired.low - rounding);
        Estimate::between(apart.value, low, apart.high.min(paired.high + rounding))
    }

    pub fn is_paired(&self) -> bool {
        self.pairs.is_some()
    }
}

/// Each weight with the `value` of its group.
fn each<T>(terms: &[(f64, &Group)], value: fn(&Group) -> T) -> impl Iterator<Item = (f64, T)> {
    terms.iter().map(move |term| (term.0, value(term.1)))
}

/// Paired games share their luck, so an exact mean is no fair rival for a simulated one.
pub fn prefers_exact_means<'a>(
    mut groups: impl Iterator<Item = &'a Group<'a>>,
    addition: Addition,
) -> bool {
    addition == Addition::Independent || groups.all(|group| group.stored_exact_mean().is_some())
}
