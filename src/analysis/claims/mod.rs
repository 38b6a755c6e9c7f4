//! Verdicts on claims.

#[cfg(test)]
mod calibration;
mod evidence;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use self::evidence::ratio_by_pairs;
pub use self::evidence::{Basis, Evidence, digits, gather_for_a_text};
use super::whole::Analysis;
use crate::results::{Claim, Claimed, Subject, Tolerance, Verdict};
use crate::stats::ROUNDING;

/// A bound is widened for the rounding of floats, but never as far as the next whole number.
const MOST_SLACK: f64 = 0.25;

pub struct Judgement<'a> {
    pub claim: &'a Claim,
    pub verdict: Verdict,
    /// `None` if a solver cannot give one of them.
    pub bounds: Option<Bounds>,
    pub evidence: Option<Evidence>,
    /// Of the evidence, where a float cannot hold them.
    pub digits: Option<String>,
}

/// What is claimed, before the tolerance.
#[derive(Clone, Copy)]
pub enum Bounds {
    Value(f64),
    AtLeast(f64),
    AtMost(f64),
    Between(f64, f64),
}

/// Why a claim is inconclusive.
#[derive(Clone, Copy)]
pub enum Doubt {
    Undefined,
    Capped,
    MoreExtremeGame,
    /// The interval is open, since nothing limits a game that the sample may have missed.
    NoLimit,
    TooWide,
}

impl<'a> Judgement<'a> {
    pub fn undecided(claim: &'a Claim) -> Self {
        Self {
            claim,
            verdict: Verdict::Inconclusive,
            bounds: None,
            evidence: None,
            digits: None,
        }
    }

    pub fn is_as_expected(&self) -> bool {
        self.verdict == self.claim.expect
    }

    pub fn doubt(&self) -> Option<Doubt> {
        if self.verdict != Verdict::Inconclusive {
            return None;
        }
        let is_extreme = matches!(&self.claim.query.subject, Subject::Cells(cells) if cells.statistic.is_extreme());
        Some(match self.evidence {
            None => Doubt::Undefined,
            Some(evidence) if evidence.is_capped => Doubt::Capped,
            Some(_) if is_extreme && self.claim.query.sample.is_none() => Doubt::MoreExtremeGame,
            Some(evidence) if evidence.lacks_a_limit => Doubt::NoLimit,
            Some(_) => Doubt::TooWide,
        })
    }
}

pub fn judge_all<'a>(analysis: &Analysis<'a>) -> Vec<Judgement<'a>> {
    analysis
        .results
        .outline
        .claims
        .iter()
        .map(|claim| judge(claim, analysis))
        .collect()
}

fn judge<'a>(claim: &'a Claim, analysis: &Analysis) -> Judgement<'a> {
    let bounds = bounds(claim, analysis);
    let evidence = bounds.and_then(|_| evidence::gather(&claim.query, analysis));
    let verdict = match bounds.zip(evidence) {
        Some((bounds, evidence)) => verdict(
            Allowed::new(bounds, claim.tolerance, evidence.basis),
            evidence,
        ),
        None => Verdict::Inconclusive,
    };
    Judgement {
        claim,
        verdict,
        bounds,
        evidence,
        digits: digits(&claim.query, analysis),
    }
}

fn bounds(claim: &Claim, analysis: &Analysis) -> Option<Bounds> {
    let number = |claimed: &Claimed| match claimed {
        Claimed::Number(value) => Some(*value),
        Claimed::Solve(solve) => Some(
            evidence::ask(solve, solve.question.n, analysis)?
                .measured
                .value,
        ),
    };
    Some(match (&claim.value, &claim.at_least, &claim.at_most) {
        (Some(value), _, _) => Bounds::Value(number(value)?),
        (None, Some(least), Some(most)) => Bounds::Between(number(least)?, number(most)?),
        (None, Some(least), None) => Bounds::AtLeast(number(least)?),
        (None, None, Some(most)) => Bounds::AtMost(number(most)?),
        (None, None, None) => return None,
    })
}

/// The claim is that the quantity lies from `least` to `most`.
struct Allowed {
    least: f64,
    most: f64,
}

impl Allowed {
    fn new(bounds: Bounds, tolerance: Tolerance, basis: Basis) -> Self {
        // An exact value has been through many more roundings than a mean.
        let rounding = if basis == Basis::Confidence {
            ROUNDING
        } else {
            100.0 * ROUNDING
        };
        let leeway = |bound: f64| {
            let size = match tolerance {
                Tolerance::Absolute(size) => size,
                Tolerance::Relative(share) => share * bound.abs(),
            };
            size + (rounding * bound.abs()).min(MOST_SLACK)
        };
        let least = match bounds {
            Bounds::Value(least) | Bounds::AtLeast(least) | Bounds::Between(least, _) => {
                least - leeway(least)
            }
            Bounds::AtMost(_) => f64::NEG_INFINITY,
        };
        let most = match bounds {
            Bounds::Value(most) | Bounds::AtMost(most) | Bounds::Between(_, most) => {
                most + leeway(most)
            }
            Bounds::AtLeast(_) => f64::INFINITY,
        };
        Self { least, most }
    }
}

fn verdict(
    Allowed { least, most }: Allowed,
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
            surely_down_to,
            surely_up_to,
            ..
        } => surely_down_to <= most && least <= surely_up_to,
        Basis::Exact | Basis::Confidence => least <= measured.low && measured.high <= most,
    };
    if is_confirmed {
        Verdict::Confirmed
    } else {
        Verdict::Inconclusive
    }
}
