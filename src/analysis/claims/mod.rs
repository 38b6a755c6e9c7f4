//! Verdicts on claims.

#[cfg(test)]
mod calibration;
mod evidence;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use self::evidence::ratio_by_pairs;
pub use self::evidence::{Basis, Evidence, digits, gather_for_a_text};
use self::evidence::{ask, gather};
use super::whole::Analysis;
use crate::results::{Claim, Claimed, Subject, Tolerance, Verdict};
use crate::stats::{Estimate, ROUNDING};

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
    let claims = &analysis.results.outline.claims;
    claims.iter().map(|claim| judge(claim, analysis)).collect()
}

fn judge<'a>(claim: &'a Claim, analysis: &Analysis) -> Judgement<'a> {
    let mut judgement = Judgement::undecided(claim);
    judgement.digits = digits(&claim.query, analysis);
    judgement.bounds = bounds(claim, analysis);
    if let Some(bounds) = judgement.bounds
        && let Some(evidence) = gather(&claim.query, analysis)
    {
        judgement.evidence = Some(evidence);
        judgement.verdict = verdict(allowed(bounds, claim.tolerance, evidence.basis), evidence);
    }
    judgement
}

fn bounds(claim: &Claim, analysis: &Analysis) -> Option<Bounds> {
    let number = |claimed: &Claimed| match claimed {
        Claimed::Number(value) => Some(*value),
        Claimed::Solve(solve) => Some(ask(solve, solve.question.n, analysis)?.measured.value),
    };
    Some(match (&claim.value, &claim.at_least, &claim.at_most) {
        (Some(value), _, _) => Bounds::Value(number(value)?),
        (None, Some(least), Some(most)) => Bounds::Between(number(least)?, number(most)?),
        (None, Some(least), None) => Bounds::AtLeast(number(least)?),
        (None, None, Some(most)) => Bounds::AtMost(number(most)?),
        (None, None, None) => return None,
    })
}

/// The least and the most that the quantity may be if the claim is right.
fn allowed(bounds: Bounds, tolerance: Tolerance, basis: Basis) -> [f64; 2] {
    let rounding = match basis {
        Basis::Confidence => ROUNDING,
        // An exact value has been through many more roundings than a mean.
        _ => 100.0 * ROUNDING,
    };
    let leeway = |bound: f64| {
        let size = match tolerance {
            Tolerance::Absolute(size) => size,
            Tolerance::Relative(share) => share * bound.abs(),
        };
        size + (rounding * bound.abs()).min(MOST_SLACK)
    };
    match bounds {
        Bounds::Value(value) => [value - leeway(value), value + leeway(value)],
        Bounds::AtLeast(least) => [least - leeway(least), f64::INFINITY],
        Bounds::AtMost(most) => [f64::NEG_INFINITY, most + leeway(most)],
        Bounds::Between(least, most) => [least - leeway(least), most + leeway(most)],
    }
}

fn verdict([least, most]: [f64; 2], evidence: Evidence) -> Verdict {
    let Estimate { low, high, .. } = evidence.measured;
    match evidence.basis {
        _ if most < low || high < least => Verdict::Refuted,
        // No whole number is allowed.
        Basis::ExactSet if least.ceil() > most => Verdict::Refuted,
        Basis::ExactSet => Verdict::Confirmed,
        Basis::Prediction {
            surely_down_to,
            surely_up_to,
            ..
        } if surely_down_to <= most && least <= surely_up_to => Verdict::Confirmed,
        Basis::Exact | Basis::Confidence if least <= low && high <= most => Verdict::Confirmed,
        _ => Verdict::Inconclusive,
    }
}
