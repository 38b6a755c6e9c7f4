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
    known: Vec<(f64, &'a Group<'a>)>,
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

    pub fn with(mut terms: WeightedGroups<'a>, addition: Addition, uses_exact_means: bool) -> Self {
        terms.retain(|(weight, _)| *weight != 0.0);
        let is_known =
            |(_, group): &(f64, &Group)| uses_exact_means && group.stored_exact_mean().is_some();
        let (known, simulated): (WeightedGroups, WeightedGroups) =
            terms.into_iter().partition(is_known);
        let blocked = simulated
            .iter()
            .map(|&(_, group)| group.blocked_like(simulated[0].1));
        let blocked: Option<Vec<_>> = blocked.collect();
        let pairs = blocked.filter(|all| all.len() > 1).map(|all| {
            PairedSum::of(&Vec::from_iter(
                simulated.iter().map(|term| term.0).zip(&all),
            ))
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
        let known = self
            .known
            .iter()
            .map(|&(weight, group)| (weight, group.mean().shown()));
        self.joined(self.of_the_samples(), known)
    }

    /// Student's interval where the games bear it out, and else the conservative one if it is finite.
    pub fn shown(&self) -> Estimate {
        let student = self.student();
        let conservative = (!self.shows_its_spread(ENOUGH_TO_SHOW)).then(|| self.conservative());
        match conservative.filter(|sum| sum.half_width().is_finite()) {
            Some(Estimate { low, high, .. }) => Estimate {
                low,
                high,
                ..student
            },
            None => student,
        }
    }

    /// With an interval that allows for games that were not seen. Each end is the nearer of Gaffke's
    /// bound, and of Student's widened for skew.
    pub fn conservative(&self) -> Estimate {
        let mut sum = self.gaffke();
        if let Some(skewness) = self
            .skewness()
            .filter(|_| self.shows_its_spread(ENOUGH_FOR_A_VERDICT))
        {
            let [below, above] = self.of_the_samples().reaches(1.0);
            let [down, up] = self.unseen().declared;
            let rounding = self.rounding_error();
            if down == 0.0 {
                sum.low = sum
                    .low
                    .max(sum.value - below * skew_allowance(skewness[0]) - rounding);
            }
            if up == 0.0 {
                sum.high = sum
                    .high
                    .min(sum.value + above * skew_allowance(skewness[1]) + rounding);
            }
        }
        self.joined(
            sum,
            self.known
                .iter()
                .map(|&(weight, group)| (weight, group.mean().decisive())),
        )
    }

    /// The sum for typical games: the median of the pairs, or else the sum of the medians.
    fn typical(&self) -> Estimate {
        let median = |&(weight, group): &(f64, &Group)| {
            (weight, group.summary(Statistic::MEDIAN).conservative())
        };
        let simulated = match &self.pairs {
            Some(pairs) => pairs.median(),
            None => Estimate::envelope(self.simulated.iter().map(median)),
        };
        self.joined(
            simulated,
            self.known
                .iter()
                .map(|&(weight, group)| (weight, group.mean().shown())),
        )
    }

    /// A smaller value is only the rounding of floats.
    pub fn noise(&self) -> f64 {
        let size = |&(weight, group): &(f64, &Group)| (weight * group.moments.mean).abs();
        let exact = |term: &(f64, &Group)| size(term) + (term.0 * term.1.moments.sd).abs();
        SOLVER_ERROR * self.known.iter().map(exact).sum::<f64>()
            + ROUNDING * self.simulated.iter().map(size).sum::<f64>()
    }

    fn joined(
        &self,
        simulated: Estimate,
        known: impl Iterator<Item = (f64, Estimate)>,
    ) -> Estimate {
        let constant = (1.0, Estimate::exact(self.constant));
        Estimate::sum(known.chain([(1.0, simulated), constant]))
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
        let means = self
            .simulated
            .iter()
            .map(|&(weight, group)| (weight, group.capped_mean()));
        let envelope = Estimate::envelope(means);
        if !self.are_independent() || !envelope.half_width().is_finite() {
            return envelope;
        }
        let spread = |(weight, group): (f64, &Group)| {
            (
                weight.abs() * group.moments.sample_sd().unwrap_or(0.0),
                group.moments.count,
            )
        };
        let (se, df) = error_of_a_sum(self.uncertain().map(spread));
        Estimate::student(envelope.value, se, df.clamp(1.0, f64::MAX))
    }

    fn of_the_samples(&self) -> Estimate {
        self.opened(
            self.telling_pairs()
                .map_or_else(|| self.apart(), PairedSum::student),
        )
    }

    /// An unfinished game might have gone on for any length of time.
    fn opened(&self, mut sum: Estimate) -> Estimate {
        for (weight, _) in self
            .simulated
            .iter()
            .filter(|(_, group)| group.unfinished > 0)
        {
            sum.se = None;
            if *weight > 0.0 {
                sum.high = f64::INFINITY;
            } else {
                sum.low = f64::NEG_INFINITY;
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
            Some(pairs) => suffices(pairs.differing, pairs.blocks()),
            None => self.uncertain().all(|(_, group)| {
                suffices(
                    group.histogram.away_from_the_mode(),
                    group.histogram.total(),
                )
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
        for (weight, group) in self.uncertain() {
            let root = group.moments.count.sqrt();
            let part =
                (weight * group.moments.sd / root / se).powi(3) * group.moments.skewness / root;
            down += (-part).max(0.0);
            up += part.max(0.0);
        }
        Some([
            down - WEIGHT_OF_A_LIKE_TAIL * up,
            up - WEIGHT_OF_A_LIKE_TAIL * down,
        ])
    }

    fn unseen(&self) -> Unseen {
        let mut unseen = Unseen::default();
        for &(weight, group) in &self.simulated {
            let ends = group.unseen().into_iter().zip(group.declared_limits());
            let directions = if weight < 0.0 { [1, 0] } else { [0, 1] };
            for (direction, (end, is_declared)) in directions.into_iter().zip(ends) {
                let shifts = if is_declared {
                    &mut unseen.declared
                } else {
                    &mut unseen.others
                };
                shifts[direction] +=
                    (weight * (end - group.moments.mean) / group.moments.count).abs();
            }
        }
        unseen
    }

    fn rounding_error(&self) -> f64 {
        let errors = self
            .simulated
            .iter()
            .map(|(weight, group)| weight.abs() * group.mean().rounding_error());
        errors.sum()
    }

    /// Gaffke's bound for the simulated part: from its means, or from its pairs, whichever is nearer.
    pub fn gaffke(&self) -> Estimate {
        let addition = if self.are_independent() {
            Addition::Independent
        } else {
            self.addition
        };
        let means = self
            .simulated
            .iter()
            .map(|&(weight, group)| (weight, group.mean().conservative()));
        let apart = addition.sum(means);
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
        Estimate::between(
            apart.value,
            apart.low.max(paired.low - rounding),
            apart.high.min(paired.high + rounding),
        )
    }

    pub fn is_paired(&self) -> bool {
        self.pairs.is_some()
    }
}

/// Paired games share their luck, so an exact mean is no fair rival for a simulated one.
pub fn prefers_exact_means<'a>(
    mut groups: impl Iterator<Item = &'a Group<'a>>,
    addition: Addition,
) -> bool {
    addition == Addition::Independent || groups.all(|group| group.stored_exact_mean().is_some())
}
