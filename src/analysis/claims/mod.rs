//! Verdicts on claims.

#[cfg(test)]
mod calibration;
mod evidence;
#[cfg(test)]
mod tests;

pub use self::evidence::{Basis, Evidence};
use super::Analysis;
use crate::results::{Claim, Claimed, Statistic, Subject, Tolerance, Verdict};
use crate::support::text::{percent, significant};

pub struct Judgement<'a> {
    pub claim: &'a Claim,
    pub verdict: Verdict,
    /// The claimed value or bounds, in words.
    pub claimed: String,
    pub evidence: Option<Evidence>,
}

impl Judgement<'_> {
    pub fn is_as_expected(&self) -> bool {
        self.verdict == self.claim.expect
    }

    /// Why it is inconclusive, and what might decide it.
    pub fn doubt(&self) -> Option<&'static str> {
        if self.verdict != Verdict::Inconclusive {
            return None;
        }
        let is_extreme = matches!(
            self.claim.subject,
            Subject::Cells {
                statistic: Statistic::Min | Statistic::Max,
                ..
            }
        );
        Some(match self.evidence {
            None => "The quantity is undefined for these results.",
            Some(evidence) if evidence.is_capped => {
                "Games are cut off at the cap, so a higher cap may decide it."
            }
            Some(_) if is_extreme && self.claim.sample.is_none() => {
                "A simulation cannot rule out a more extreme game."
            }
            Some(_) => "More trials or a wider tolerance may decide it.",
        })
    }
}

pub fn judge_all<'a>(analysis: &Analysis<'a>) -> Vec<Judgement<'a>> {
    analysis
        .results
        .claims
        .iter()
        .map(|claim| judge(claim, analysis))
        .collect()
}

fn judge<'a>(claim: &'a Claim, analysis: &Analysis) -> Judgement<'a> {
    let number = |claimed: &Option<Claimed>| match claimed.as_ref()? {
        Claimed::Number(value) => Some(*value),
        Claimed::Solve(solve) => Some(
            evidence::ask(solve, solve.question.n, analysis)?
                .measured
                .value,
        ),
    };
    let (value, at_least, at_most) = (
        number(&claim.value),
        number(&claim.at_least),
        number(&claim.at_most),
    );
    let (least, most) = (value.or(at_least), value.or(at_most));
    let widened = |bound: f64, side: f64| {
        let tolerance = match claim.tolerance {
            Tolerance::Absolute(size) => size,
            Tolerance::Relative(share) => share * bound.abs(),
        };
        // The slack is for rounding, so it must never reach the next whole number.
        bound + side * (tolerance + (1e-12 * bound.abs()).min(0.25))
    };
    let allowed = (
        least.map_or(f64::NEG_INFINITY, |x| widened(x, -1.0)),
        most.map_or(f64::INFINITY, |x| widened(x, 1.0)),
    );

    // A bound that the solver cannot give must not pass for no bound.
    let is_stated = [
        (&claim.value, value),
        (&claim.at_least, at_least),
        (&claim.at_most, at_most),
    ]
    .iter()
    .all(|(claimed, number)| claimed.is_some() == number.is_some());
    let evidence = if is_stated && least.or(most).is_some() {
        evidence::gather(claim, analysis)
    } else {
        None
    };
    let verdict = evidence.map_or(Verdict::Inconclusive, |evidence| verdict(allowed, evidence));
    Judgement {
        claim,
        verdict,
        claimed: claimed_in_words(claim, value, least, most),
        evidence,
    }
}

/// The claim is that the quantity lies from `least` to `most`.
fn verdict(
    (least, most): (f64, f64),
    Evidence {
        measured, basis, ..
    }: Evidence,
) -> Verdict {
    let has_no_whole_number = least.ceil() > most;
    if most < measured.low
        || measured.high < least
        || (basis == Basis::ExactSet && has_no_whole_number)
    {
        return Verdict::Refuted;
    }
    let is_confirmed = match basis {
        Basis::ExactSet => true,
        Basis::Prediction {
            surely: (low, high),
            ..
        } => low <= most && least <= high,
        Basis::Exact | Basis::Confidence => least <= measured.low && measured.high <= most,
    };
    if is_confirmed {
        Verdict::Confirmed
    } else {
        Verdict::Inconclusive
    }
}

fn claimed_in_words(
    claim: &Claim,
    value: Option<f64>,
    least: Option<f64>,
    most: Option<f64>,
) -> String {
    let digits = if matches!(claim.value, Some(Claimed::Solve(_))) {
        6
    } else {
        16
    };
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
