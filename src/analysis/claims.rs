//! Verdicts on claims.

use super::{Analysis, Group};
use crate::results::{Claim, Claimed, Growth, Solve, Statistic, Subject, Tolerance, Verdict};
use crate::sim::{Answer, Question};
use crate::stats::{Estimate, fit, prediction};
use crate::text::{grouped, percent, significant};

pub struct Judgement<'a> {
    pub claim: &'a Claim,
    pub verdict: Verdict,
    /// The claimed value or bounds, in words.
    pub claimed: String,
    pub evidence: Option<Evidence>,
}

#[derive(Clone, Copy)]
pub struct Evidence {
    pub measured: Estimate,
    pub basis: Basis,
}

/// What the interval of [`Evidence::measured`] means.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Exact,
    /// Every whole number in the interval is a right answer.
    ExactSet,
    Confidence,
    /// For a sample of this many runs.
    Prediction(u64),
}

impl Basis {
    pub fn words(self) -> String {
        match self {
            Self::Exact => "exact".into(),
            Self::ExactSet => "all right answers".into(),
            Self::Confidence => "95% interval".into(),
            Self::Prediction(size) => format!("99% of samples of {}", grouped(size)),
        }
    }
}

impl Judgement<'_> {
    pub fn is_as_expected(&self) -> bool {
        self.verdict == self.claim.expect
    }
}

pub fn judge_all<'a>(analysis: &Analysis<'a>) -> Vec<Judgement<'a>> {
    analysis.results.claims.iter().map(|claim| judge(claim, analysis)).collect()
}

fn judge<'a>(claim: &'a Claim, analysis: &Analysis) -> Judgement<'a> {
    let number = |claimed: &Option<Claimed>| match claimed.as_ref()? {
        Claimed::Number(value) => Some(*value),
        Claimed::Solve(solve) => Some(ask(solve, solve.question.n, analysis)?.measured.value),
    };
    let (value, at_least, at_most) = (number(&claim.value), number(&claim.at_least), number(&claim.at_most));
    let (least, most) = (value.or(at_least), value.or(at_most));
    let widened = |bound: f64, side: f64| {
        let tolerance = match claim.tolerance {
            Tolerance::Absolute(size) => size,
            Tolerance::Relative(share) => share * bound.abs(),
        };
        // The slack is for rounding, so it must never reach the next whole number.
        bound + side * (tolerance + (1e-12 * bound.abs()).min(0.25))
    };
    let allowed =
        (least.map_or(f64::NEG_INFINITY, |x| widened(x, -1.0)), most.map_or(f64::INFINITY, |x| widened(x, 1.0)));

    let measured = measure(claim, analysis).filter(|_| least.or(most).is_some());
    let verdict = measured.map_or(Verdict::Inconclusive, |(Evidence { measured, basis }, can_refute)| {
        let overlaps = measured.low <= allowed.1 && allowed.0 <= measured.high;
        let inside = allowed.0 <= measured.low && measured.high <= allowed.1;
        match basis {
            _ if !overlaps && can_refute => Verdict::Refuted,
            Basis::ExactSet if allowed.0.ceil() > allowed.1 => Verdict::Refuted,
            Basis::ExactSet | Basis::Prediction(_) if overlaps => Verdict::Confirmed,
            _ if inside => Verdict::Confirmed,
            _ => Verdict::Inconclusive,
        }
    });
    Judgement {
        claim,
        verdict,
        claimed: claimed_in_words(claim, value, least, most),
        evidence: measured.map(|(evidence, _)| evidence),
    }
}

fn claimed_in_words(claim: &Claim, value: Option<f64>, least: Option<f64>, most: Option<f64>) -> String {
    let digits = if matches!(claim.value, Some(Claimed::Solve(_))) { 6 } else { 16 };
    let shown = |value: f64| {
        if value.fract() == 0.0 && (1e4..1e15).contains(&value) {
            significant(value, 1)
        } else {
            significant(value, digits)
        }
    };
    let bounds = match (value, least, most) {
        (Some(value), ..) => shown(value),
        (_, Some(least), Some(most)) => format!("{} to {}", shown(least), shown(most)),
        (_, Some(least), _) => format!("at least {}", shown(least)),
        (.., most) => most.map_or("unknown".into(), |most| format!("at most {}", shown(most))),
    };
    match claim.tolerance {
        Tolerance::Absolute(size) if size > 0.0 => format!("{bounds} ± {}", significant(size, 6)),
        Tolerance::Relative(share) if share > 0.0 => format!("{bounds} ± {}", percent(share)),
        _ => bounds,
    }
}

/// The evidence, and whether it is firm enough to refute. `None` where the quantity is undefined.
fn measure(claim: &Claim, analysis: &Analysis) -> Option<(Evidence, bool)> {
    let mut points = Vec::new();
    for n in claim.n.iter().map(|n| n.0) {
        points.push(match &claim.subject {
            Subject::Solve(solve) => ask(solve, n, analysis)?,
            Subject::Cells { study, label, statistic, relative_to, simulated } => {
                let group = |label| analysis.study(study)?.variant(label)?.at(n);
                if let Some(size) = claim.sample {
                    return predict(group(label)?, *statistic, size);
                }
                let evidence = |label| Some(of_group(group(label)?, *statistic, *simulated, analysis));
                match (evidence(label)?, relative_to) {
                    (own, None) => own,
                    (own, Some(base)) => {
                        let base = evidence(base)?;
                        Evidence { measured: own.measured.over(base.measured)?, basis: weakest(&[own, base]) }
                    }
                }
            }
        });
    }
    let Some(growth) = claim.growth else { return Some((*points.first()?, true)) };
    let along = |x: fn(f64) -> f64| claim.n.iter().map(|n| x(n.0 as f64)).collect::<Vec<_>>();
    let logs = || points.iter().map(|point| point.measured.ln()).collect::<Option<Vec<_>>>();
    let measured = match growth {
        Growth::Slope => {
            fit::slope_of_estimates(&along(libm::log2), &points.iter().map(|point| point.measured).collect::<Vec<_>>())?
        }
        Growth::Exponent => fit::slope_of_estimates(&along(libm::log), &logs()?)?,
        Growth::Factor => fit::slope_of_estimates(&along(|n| n), &logs()?)?.exp(),
    };
    Some((Evidence { measured, basis: weakest(&points) }, true))
}

fn weakest(parts: &[Evidence]) -> Basis {
    if parts.iter().all(|part| part.basis == Basis::Exact) { Basis::Exact } else { Basis::Confidence }
}

fn ask(solve: &Solve, n: u64, analysis: &Analysis) -> Option<Evidence> {
    let game = analysis.registry.find(&solve.game)?;
    let is_known =
        game.about().quantities.contains(&solve.question.quantity.as_str()) && (1..=i64::MAX as u64).contains(&n);
    Some(match is_known.then(|| game.answer(&Question { n, ..solve.question.clone() }))?.ok()? {
        Answer::Value(value) => Evidence { measured: Estimate::exact(value), basis: Basis::Exact },
        Answer::AnyOf(low, high) => Evidence {
            measured: Estimate::between(low.midpoint(high) as f64, low as f64, high as f64),
            basis: Basis::ExactSet,
        },
    })
}

fn of_group(group: &Group, statistic: Statistic, simulated: bool, analysis: &Analysis) -> Evidence {
    if let Some(measured) = (!simulated).then(|| group.exact(statistic, analysis.registry)).flatten() {
        return Evidence { measured, basis: Basis::Exact };
    }
    let mut measured = group.simulated(statistic);
    if group.cell.deterministic {
        return Evidence { measured, basis: Basis::Exact };
    }
    // A sample that merely happens to be constant leaves room for a chance of 3/N of something else.
    if measured.low == measured.high {
        let unseen = 3.0 / group.trials as f64;
        match statistic {
            Statistic::Mean => measured = Estimate::symmetric(measured.value, 0.0, unseen),
            Statistic::Sd => measured = Estimate::between(measured.value, 0.0, measured.value + unseen.sqrt()),
            _ => {}
        }
    }
    Evidence { measured, basis: Basis::Confidence }
}

fn predict(group: &Group, statistic: Statistic, size: u64) -> Option<(Evidence, bool)> {
    let rank = match statistic {
        Statistic::Mean => None,
        Statistic::Min => Some(1),
        Statistic::Median => Some(size.div_ceil(2)),
        Statistic::P95 => Some(size - size / 20),
        Statistic::Max => Some(size),
        Statistic::Sd | Statistic::Unfinished => return None,
    };
    let sample = &group.histogram;
    let (value, (low, high)) = match rank.filter(|_| size > 0) {
        Some(rank) => (prediction::rank_quantile(sample, size, rank, 0.5), prediction::of_rank(sample, size, rank)),
        None => (group.moments.mean, prediction::of_mean(sample, size.max(1))),
    };
    let is_enough = match statistic {
        // A sample of k beats the extreme of our N games with the chance k / (N + k).
        Statistic::Min | Statistic::Max => group.trials >= size.saturating_mul(200),
        Statistic::Mean if sample.shows_its_spread() => true,
        Statistic::Mean => group.trials >= size.saturating_mul(200).max(10_000),
        _ => group.trials >= size.saturating_mul(20).max(1000),
    };
    let can_refute = group.cell.deterministic || (is_enough && group.unfinished == 0);
    Some((Evidence { measured: Estimate::between(value, low, high), basis: Basis::Prediction(size) }, can_refute))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{play, registry};

    #[test]
    fn verdicts_follow_the_intervals() {
        use Verdict::{Confirmed, Inconclusive, Refuted};
        // The mean of `mcmc` at n = 100 is 8.02, with a standard deviation of 2.8.
        let cases = [
            ("strategy = 'mcmc'\nvalue = 8\ntolerance = '5%'", Confirmed),
            ("strategy = 'mcmc'\nvalue = 8.3\ntolerance = 0.05", Refuted),
            ("strategy = 'mcmc'\nvalue = 8.3\nsample = 100", Confirmed),
            ("strategy = 'mcmc'\nvalue = 9.3\nsample = 100", Refuted),
            ("strategy = 'mcmc'\nstatistic = 'max'\nvalue = 17\nsample = 100", Confirmed),
            ("strategy = 'mcmc'\nstatistic = 'max'\nvalue = 10\nsample = 100", Refuted),
            ("strategy = 'mcmc'\nstatistic = 'max'\nat_most = 500", Inconclusive),
            ("strategy = 'mcmc'\nrelative_to = 'random'\nat_least = 1.02\nat_most = 1.12", Confirmed),
            ("strategy = 'mcmc'\nstatistic = 'max'\nvalue = 40\nsample = 1000", Inconclusive),
            ("strategy = 'few'\nvalue = 50\nsample = 10", Inconclusive),
            ("strategy = 'huge'\nstatistic = 'max'\nat_most = 1e6", Inconclusive),
            ("strategy = 'few'\nvalue = 8\ntolerance = 0.01", Inconclusive),
            ("strategy = 'random'\nn = 100\nstatistic = 'max'\nvalue = 100", Confirmed),
            ("strategy = 'random'\ngrowth = 'slope'\nvalue = '1.3569'\ntolerance = 0.001", Confirmed),
            ("strategy = 'random'\nn = 100\nvalue = { solve = 'guess' }\ntolerance = '10%'", Refuted),
            ("solve = 'guess'\nn = 100\nstatistic = 'first'\nvalue = 37", Confirmed),
            ("solve = 'guess'\nn = 100\nstatistic = 'first'\nvalue = 36", Refuted),
            ("solve = 'memory'\nn = 1\nknown = 3\nvalue = '3/5'", Confirmed),
            ("solve = 'memory'\nn = [1, 2]\ngrowth = 'exponent'\nvalue = 1", Inconclusive),
        ];
        let mut source = "[[study]]\ngame = 'guess'\nn = 100\ntrials = 20_000\n\
            strategies = ['mcmc', { name = 'mcmc', label = 'few', trials = 1 }, { name = 'random', n = [100, 1000] }, \
            { name = 'random', label = 'huge', n = '2^21' }]\n"
            .to_owned();
        cases
            .iter()
            .enumerate()
            .for_each(|(id, (keys, _))| source += &format!("[[claim]]\nid = {id}\nsays = ''\n{keys}\n"));
        let registry = registry();
        let results = play(&source, &registry);
        for (judgement, (keys, expected)) in judge_all(&Analysis::new(&results, &registry, &[])).iter().zip(cases) {
            assert_eq!(judgement.verdict, expected, "{keys}");
        }
    }
}
