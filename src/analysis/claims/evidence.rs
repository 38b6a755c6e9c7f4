//! What the results say about the quantity that a claim names.

use crate::analysis::{Analysis, Group};
use crate::game::{Answer, Question};
use crate::results::{Claim, Growth, Solve, Statistic, Subject};
use crate::stats::prediction::{self, Prediction};
use crate::stats::{Addition, Estimate, fit};
use crate::support::text::grouped;

#[derive(Clone, Copy)]
pub struct Evidence {
    pub measured: Estimate,
    pub basis: Basis,
    /// Whether the cap on a game's length has widened the interval.
    pub is_capped: bool,
}

/// What the interval of [`Evidence::measured`] means.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// It has a width only where a cap makes a difference.
    Exact,
    /// Every whole number in the interval is a right answer.
    ExactSet,
    Confidence,
    /// What 99% of samples of `size` runs may give. They surely reach down to `surely.0` and up to `surely.1`.
    Prediction {
        size: u64,
        surely: (f64, f64),
    },
}

impl Basis {
    pub fn words(self) -> String {
        match self {
            Self::Exact => "exact".into(),
            Self::ExactSet => "all right answers".into(),
            Self::Confidence => "95% interval".into(),
            Self::Prediction { size, .. } => format!("99% of samples of {}", grouped(size)),
        }
    }
}

/// `None` where the quantity is undefined.
pub fn gather(claim: &Claim, analysis: &Analysis) -> Option<Evidence> {
    let mut points = Vec::new();
    for n in &claim.n {
        points.push(at_size(claim, n.0, analysis)?);
    }
    let Some(growth) = claim.growth else {
        return points.first().copied();
    };

    let (mut xs, mut ys) = (Vec::new(), Vec::new());
    for (n, point) in claim.n.iter().zip(&points) {
        let n = n.0 as f64;
        let (x, y) = match growth {
            Growth::Slope => (libm::log2(n), point.measured),
            Growth::Exponent => (libm::log(n), point.measured.ln()?),
            Growth::Factor => (n, point.measured.ln()?),
        };
        xs.push(x);
        ys.push(y);
    }
    let slope = fit::slope_of_estimates(&xs, &ys, addition(claim, &points))?;
    Some(combined(
        if growth == Growth::Factor {
            slope.exp()
        } else {
            slope
        },
        &points,
    ))
}

fn at_size(claim: &Claim, n: u64, analysis: &Analysis) -> Option<Evidence> {
    let (study, label, statistic, relative_to, simulated) = match &claim.subject {
        Subject::Solve(solve) => return ask(solve, n, analysis),
        Subject::Cells {
            study,
            label,
            statistic,
            relative_to,
            simulated,
        } => (
            analysis.study(study)?,
            label,
            *statistic,
            relative_to,
            *simulated,
        ),
    };
    let group = study.variant(label)?.at(n)?;
    if let Some(size) = claim.sample {
        return of_small_samples(group, statistic, size.max(1));
    }
    let own = of_group(group, statistic, simulated);
    let Some(base) = relative_to else {
        return Some(own);
    };
    let base = of_group(study.variant(base)?.at(n)?, statistic, simulated);
    let ratio = own
        .measured
        .over(base.measured, addition(claim, &[own, base]))?;
    Some(combined(ratio, &[own, base]))
}

/// Only the errors of smooth statistics partly cancel. Ranks move in whole steps, and a cap is no chance.
fn addition(claim: &Claim, parts: &[Evidence]) -> Addition {
    let is_rank = matches!(
        claim.subject,
        Subject::Cells {
            statistic: Statistic::Median | Statistic::P95 | Statistic::Min | Statistic::Max,
            ..
        }
    );
    if is_rank || parts.iter().any(|part| part.is_capped) {
        Addition::WorstCase
    } else {
        Addition::Independent
    }
}

fn combined(measured: Estimate, parts: &[Evidence]) -> Evidence {
    let is_exact = parts.iter().all(|part| part.basis == Basis::Exact);
    let basis = if is_exact {
        Basis::Exact
    } else {
        Basis::Confidence
    };
    Evidence {
        measured,
        basis,
        is_capped: parts.iter().any(|part| part.is_capped),
    }
}

pub fn ask(solve: &Solve, n: u64, analysis: &Analysis) -> Option<Evidence> {
    let game = analysis.registry.find(&solve.game)?;
    if !game
        .about()
        .quantities
        .contains(&solve.question.quantity.as_str())
        || !(1..=i64::MAX as u64).contains(&n)
    {
        return None;
    }
    let (measured, basis) = match game
        .answer(&Question {
            n,
            ..solve.question.clone()
        })
        .ok()?
    {
        Answer::Value(value) => (Estimate::exact(value), Basis::Exact),
        Answer::AnyOf(low, high) => (
            Estimate::between(low.midpoint(high) as f64, low as f64, high as f64),
            Basis::ExactSet,
        ),
    };
    Some(Evidence {
        measured,
        basis,
        is_capped: false,
    })
}

fn of_group(group: &Group, statistic: Statistic, simulated: bool) -> Evidence {
    if !simulated && let Some(measured) = group.exact(statistic) {
        return Evidence {
            measured,
            basis: Basis::Exact,
            is_capped: measured.low < measured.high,
        };
    }
    let measured = group.cautious(statistic);
    let basis = if group.is_deterministic {
        Basis::Exact
    } else {
        Basis::Confidence
    };
    Evidence {
        measured,
        basis,
        is_capped: reaches_the_cap(group, measured),
    }
}

fn of_small_samples(group: &Group, statistic: Statistic, size: u64) -> Option<Evidence> {
    let games = group.sample();
    let Prediction {
        typical,
        lower_end,
        upper_end,
    } = match statistic {
        Statistic::Sd | Statistic::Unfinished => return None,
        _ if group.is_deterministic => {
            let every_game = group.cautious(statistic);
            Prediction {
                typical: every_game.value,
                lower_end: every_game,
                upper_end: every_game,
            }
        }
        Statistic::Mean => prediction::of_mean(&games, size),
        Statistic::Min => prediction::of_rank(&games, size, 1),
        Statistic::Median => prediction::of_rank(&games, size, size.div_ceil(2)),
        Statistic::P95 => prediction::of_rank(&games, size, size - size / 20),
        Statistic::Max => prediction::of_rank(&games, size, size),
    };
    Some(Evidence {
        measured: Estimate::between(typical, lower_end.low, upper_end.high),
        basis: Basis::Prediction {
            size,
            surely: (lower_end.high, upper_end.low),
        },
        is_capped: reaches_the_cap(group, upper_end),
    })
}

fn reaches_the_cap(group: &Group, estimate: Estimate) -> bool {
    group.unfinished > 0 && estimate.high >= group.histogram.max() as f64
}
