//! The difference between two versions' means, from trials that both have played.
//!
//! Different trials are independent, so this holds however much or little the versions have in common.

use super::distributions::student_tail;
use super::estimate::{Estimate, ROUNDING};
use super::moments::Moments;
use super::significance::FAR_FROM_SIGNIFICANT;
use super::spans::Pair;

/// More pairs are joined, since the test's cost grows with their number.
const MOST_TERMS: usize = 1024;
/// The test rounds each term to a whole number of steps, of which all terms together have this many.
const STEPS: f64 = 16384.0;
/// A difference below this share of both the games' spread and their size is due to floats that were added in another order.
const NEGLIGIBLE: f64 = 1e-9;
/// The very samples that would raise a false alarm lack their large gains, and so understate the skewness.
const SKEWNESS_TO_SPARE: f64 = 1.1;
/// Long-tailed differences may hide as much skewness as the games have beyond this.
const HARMLESS_SKEWNESS: f64 = 1.0;
/// Below this p-value, which early looks and large families ask for, hidden skewness counts so many times.
const FAR_TAIL: f64 = 0.001;
const CAUTION_IN_THE_FAR_TAIL: f64 = 2.5;
/// Differences whose [`evenness`] is below this have long tails. That of normal ones is 0.67.
const LONG_TAILED: f64 = 0.55;
/// If the [`evenness`] of the differences is below this, most games have not changed.
const SPARSE: f64 = 0.14;
/// Student's statistic is capped here, so that its cube does not overflow.
const LARGEST_STATISTIC: f64 = 1e50;

/// The new games less the old ones, span by span.
#[derive(Clone)]
pub struct Differences {
    pub mean: f64,
    /// Of the paired games: the old ones, and the new.
    pub means: [f64; 2],
    pub se: f64,
    /// Satterthwaite's, since spans differ in size.
    pub df: f64,
    /// The pairs of games that it rests on.
    pub games: f64,
    /// Between old and new games; 0 if a side is constant.
    pub correlation: f64,
    /// Of the mean's sampling distribution: as the sample shows it, and as much as it may hide either way.
    skewness: f64,
    hidden_skewness: f64,
    terms: Vec<Term>,
}

#[derive(Clone, Copy, Default)]
struct Term {
    /// What it adds to the difference of the means.
    value: f64,
    /// Its share of the games.
    weight: f64,
}

impl Differences {
    /// `old` describes the old games. `None` unless each side has values in two spans.
    pub fn of(pairs: &[Pair], old: &Moments) -> Option<Self> {
        let spread = old.sd;
        let filled = |side: usize| pairs.iter().filter(move |pair| pair[side].games > 0);
        if filled(0).count() < 2 || filled(1).count() < 2 {
            return None;
        }
        let games_of = |side: usize| filled(side).map(|pair| pair[side].games as f64).sum();
        let games: [f64; 2] = [0, 1].map(games_of);
        let weights = |pair: &Pair| [0, 1].map(|side| pair[side].games as f64 / games[side]);
        let part = |pair: &Pair, side: usize| weights(pair)[side] * pair[side].mean;
        let mean_of = |side| filled(side).map(|pair| part(pair, side)).sum();
        let means: [f64; 2] = [0, 1].map(mean_of);
        let centre = means[0].midpoint(means[1]);

        let mut terms = vec![Term::default(); pairs.len().min(MOST_TERMS)];
        let mut deviations = Vec::new();
        for (place, pair) in pairs.iter().enumerate() {
            let [old, new] = pair.map(|part| if part.games > 0 { part.mean } else { centre });
            let [of_old, of_new] = weights(pair);
            let is_noise =
                (new - old).abs() <= (ROUNDING * old.abs()).max(NEGLIGIBLE * spread.min(old.abs()));
            let gap = if is_noise { 0.0 } else { new - old };
            let term = &mut terms[place % MOST_TERMS];
            // The second part is 0 unless values are missing.
            term.value +=
                of_old.midpoint(of_new) * gap + (of_new - of_old) * (old.midpoint(new) - centre);
            term.weight += of_old.midpoint(of_new);
            let [old, new] = [old - means[0], new - means[1]];
            deviations.push([of_old.sqrt() * old, of_new.sqrt() * new]);
        }
        terms.retain(|term| term.weight > 0.0);

        let mean: f64 = terms.iter().map(|term| term.value).sum();
        let concentration: f64 = terms.iter().map(|term| term.weight.powi(2)).sum();
        let residual = |term: &Term| term.value - term.weight * mean;
        let scatter = terms.iter().map(residual).fold(0.0, libm::hypot);
        let is_a_shift = scatter <= ROUNDING * centre.abs().max(mean.abs()) * concentration.sqrt();
        let [mut se, mut skewness, mut hidden_skewness] = [0.0; 3];
        if !is_a_shift {
            se = scatter / (1.0 - concentration).sqrt();
            let cubes = terms.iter().map(|term| (residual(term) / scatter).powi(3));
            (skewness, hidden_skewness) =
                skewness_to_allow_for(&terms, cubes.sum(), old.skewness, games[0]);
        }
        Some(Self {
            mean,
            means,
            skewness,
            hidden_skewness,
            se,
            df: 1.0 / concentration - 1.0,
            games: games[0].min(games[1]),
            correlation: correlation(&deviations),
            terms,
        })
    }

    /// The number of independent sums that it rests on.
    pub fn sums(&self) -> usize {
        self.terms.len()
    }

    pub fn are_all_zero(&self) -> bool {
        self.terms.iter().all(|term| term.value == 0.0)
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::student(self.mean, self.se, self.df)
    }

    pub fn negated(&self) -> Self {
        let mut negated = self.clone();
        (negated.mean, negated.skewness) = (-self.mean, -self.skewness);
        negated.means = self.means.map(|mean| -mean);
        for term in &mut negated.terms {
            term.value = -term.value;
        }
        negated
    }

    /// Where a few games gain much and many lose little, a sample that lacks some of the few looks worse
    /// than it is. Hall's transformation (1992) takes that out of Student's statistic `t`. `None` if the
    /// skewness is of the other kind, with which a test errs on the safe side.
    fn allowing_for_skewness(&self, t: f64, hidden: f64) -> Option<f64> {
        let skewness = (SKEWNESS_TO_SPARE * self.skewness).min(self.skewness.max(0.0) - hidden);
        let bend = skewness * t / 3.0;
        let transformed = t * (1.0 + bend + bend * bend / 3.0) + skewness / 6.0;
        (skewness < 0.0).then(|| student_tail(transformed, self.df))
    }

    /// One-sided: is the mean above `tolerated`? It is Fisher's randomisation test (The Design of
    /// Experiments, 1935), which asks how often the sum would be as high if old and new were swapped
    /// at random within each pair. Unlike Student's test, it holds where few games differ.
    pub fn higher(&self, tolerated: f64) -> f64 {
        if self.mean <= tolerated {
            return 1.0;
        }
        let t = ((self.mean - tolerated) / self.se).min(LARGEST_STATISTIC);
        let by_student = student_tail(t, self.df);
        if by_student > FAR_FROM_SIGNIFICANT {
            return by_student;
        }
        let excess = |term: &Term| term.value - term.weight * tolerated;
        let by_signs = with_random_signs(&Vec::from_iter(self.terms.iter().map(excess)));
        // Swapping takes the differences to be symmetric, which they need not be.
        let [usual, strict] = [1.0, CAUTION_IN_THE_FAR_TAIL].map(|caution| {
            self.allowing_for_skewness(t, caution * self.hidden_skewness)
                .unwrap_or(0.0)
        });
        by_signs.max(usual).max(strict.min(FAR_TAIL))
    }
}

/// The skewness of the mean difference: as far as it is `seen`, and as far as so many `games` may hide it.
fn skewness_to_allow_for(terms: &[Term], seen: f64, of_the_games: f64, games: f64) -> (f64, f64) {
    let hidden = (of_the_games.abs() - HARMLESS_SKEWNESS).max(0.0) / games.sqrt();
    match evenness(terms) {
        LONG_TAILED.. => (seen, 0.0),
        SPARSE.. => (seen, hidden),
        // The few games that a commit sends another way are drawn afresh, and so differ symmetrically.
        _ => (0.0, 0.0),
    }
}

/// The median deviation of the terms over their root mean square one. It is small if a few make up their spread.
fn evenness(terms: &[Term]) -> f64 {
    let median = |mut values: Vec<f64>| {
        let middle = values.len() / 2;
        *values.select_nth_unstable_by(middle, f64::total_cmp).1
    };
    let usual = median(terms.iter().map(|term| term.value / term.weight).collect());
    let distance = |term: &Term| (term.value / term.weight - usual).abs() * term.weight.sqrt();
    let root_mean_square =
        terms.iter().map(distance).fold(0.0, libm::hypot) / (terms.len() as f64).sqrt();
    median(terms.iter().map(distance).collect()) / root_mean_square
}

/// Twice the covariance over the sum of the variances: the share of the variance that pairing removes.
fn correlation(deviations: &[[f64; 2]]) -> f64 {
    let sizes = deviations.as_flattened().iter().map(|each| each.abs());
    let unit = sizes.fold(f64::MIN_POSITIVE, f64::max);
    let (mut products, mut squares) = (0.0, f64::MIN_POSITIVE);
    for [old, new] in deviations.iter().map(|pair| pair.map(|each| each / unit)) {
        products += 2.0 * old * new;
        squares += old * old + new * new;
    }
    products / squares
}

/// The chance that `terms` with random signs have a sum as high as their own.
fn with_random_signs(terms: &[f64]) -> f64 {
    let step = terms.iter().map(|term| term.abs()).sum::<f64>() / STEPS;
    let steps = |term: &f64| (term.abs() / step).round() as usize;
    let negative: usize = terms.iter().filter(|term| **term < 0.0).map(steps).sum();
    // For each sum up to the observed one, the chance that the terms with a minus sign have it.
    let mut chances = vec![0.0; negative + 1];
    chances[0] = 1.0;
    let mut earlier = chances.clone();
    for size in terms.iter().map(steps).filter(|&size| size > 0) {
        for (earlier, chance) in earlier.iter_mut().zip(&mut chances) {
            *chance /= 2.0;
            *earlier = *chance;
        }
        for (chance, earlier) in chances.iter_mut().skip(size).zip(&earlier) {
            *chance += earlier;
        }
    }
    chances.iter().sum::<f64>().min(1.0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::stats::spans::Part;
    use crate::testing::seeded;

    fn of_games(games: impl IntoIterator<Item = (f64, f64)>) -> Differences {
        let part = |mean: f64| Part {
            games: u64::from(!mean.is_nan()),
            mean,
        };
        let pairs = Vec::from_iter(games.into_iter().map(|(old, new)| [part(old), part(new)]));
        Differences::of(&pairs, &Moments::default()).unwrap()
    }

    /// Darwin's maize, in eighths of an inch. Fisher counts 863 of 32,768 sums as high, and has t = 2.148.
    #[test]
    fn it_gives_fishers_own_example() {
        let gaps = [49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48];
        for unit in [1e-300, 1.0, 1e300] {
            let found = of_games(gaps.map(|gap| (0.0, unit * f64::from(gap))));
            assert!((found.mean / found.se - 2.148).abs() < 0.001);
            // Rounding breaks some of the 28 ties.
            let by_signs = with_random_signs(&gaps.map(|gap| unit * f64::from(gap)));
            assert!((835.0..=863.0).contains(&(32768.0 * by_signs)));
        }
    }

    #[test]
    fn few_differing_games_prove_little() {
        let games = (0..500).map(|game| (f64::from(game), f64::from(game + i32::from(game < 5))));
        assert_eq!(of_games(games).higher(0.0), 1.0 / 32.0);
    }

    #[test]
    fn a_huge_spread_hides_no_small_game() {
        let part = |mean| Part { games: 1, mean };
        let pairs = [[part(1.0), part(3.0)], [part(1e12), part(1e12)]];
        let old = Moments::of([(1.0, 1.0), (1e12, 1.0)].into_iter());
        assert_eq!(Differences::of(&pairs, &old).unwrap().mean, 1.0);
    }

    #[test]
    fn a_missing_value_is_no_zero() {
        let found = of_games([(101.0, 102.0), (103.0, f64::NAN), (105.0, 106.0)]);
        assert!((found.mean - 1.0).abs() < 1e-12);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn random_signs_agree_with_trying_all(terms in prop::collection::vec(-40..60i32, 1..12)) {
            // With this last term, a step is exactly 1.
            let rest = STEPS as i32 - terms.iter().map(|term| term.abs()).sum::<i32>();
            let terms = [terms, vec![rest]].concat();
            let signed = |signs: u32| (0..).zip(&terms).map(|(place, term)| term * (1 - 2 * (signs >> place & 1) as i32)).sum::<i32>();
            let as_high = (0..1 << terms.len()).filter(|&signs| signed(signs) >= signed(0)).count();
            let found = with_random_signs(&Vec::from_iter(terms.iter().copied().map(f64::from)));
            prop_assert_eq!(found, as_high as f64 / f64::from(1 << terms.len()));
        }
    }
}
