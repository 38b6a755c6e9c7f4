//! What the results say about the quantity that a claim names.

use crate::analysis::comparison::WeightedSum;
use crate::analysis::group::Group;
use crate::analysis::whole::Analysis;
use crate::game::{Question, Solution};
use crate::results::{CellSubject, Growth, OfMove, Query, Solve, Statistic, Subject};
use crate::stats::prediction::{self, Prediction};
use crate::stats::{Addition, Estimate, Sample, fit};

#[derive(Clone, Copy)]
pub struct Evidence {
    pub measured: Estimate,
    pub basis: Basis,
    /// Whether the cap on a game's length has widened the interval.
    pub is_capped: bool,
    /// Whether a mean or spread is open because its games nearly all end alike.
    pub lacks_a_limit: bool,
    /// Whether it is a ratio to a negative value, which turns "more" and "less" round.
    pub has_negative_base: bool,
    /// Whether the quantity may be negative.
    is_signed: bool,
}

/// What the interval of [`Evidence::measured`] means.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// It has a width only where a cap makes a difference.
    Exact,
    /// Every whole number in the interval is a right answer.
    ExactSet,
    Confidence,
    /// What 99% of samples of `size` runs may give. That range is itself uncertain.
    Prediction {
        size: u64,
        surely_down_to: f64,
        surely_up_to: f64,
    },
}

impl Basis {
    fn exact_if(is_exact: bool) -> Self {
        if is_exact {
            Self::Exact
        } else {
            Self::Confidence
        }
    }
}

impl Evidence {
    fn new(measured: Estimate, basis: Basis, is_signed: bool) -> Self {
        Self {
            measured,
            basis,
            is_capped: false,
            lacks_a_limit: false,
            has_negative_base: false,
            is_signed,
        }
    }

    fn combined(measured: Estimate, parts: &[Self]) -> Self {
        Self {
            measured,
            basis: Basis::exact_if(parts.iter().all(|part| part.basis == Basis::Exact)),
            is_capped: parts.iter().any(|part| part.is_capped),
            lacks_a_limit: parts.iter().any(|part| part.lacks_a_limit),
            has_negative_base: parts.iter().any(|part| part.has_negative_base),
            is_signed: parts.iter().any(|part| part.is_signed),
        }
    }

    /// `None` unless it is known to be positive.
    fn ln(self) -> Option<Estimate> {
        let may_be_negative = self.is_signed && self.measured.low <= 0.0;
        self.measured.ln().filter(|_| !may_be_negative)
    }
}

/// `None` where the quantity is undefined.
pub fn gather(query: &Query, analysis: &Analysis) -> Option<Evidence> {
    let mut points = Vec::new();
    for n in &query.n {
        points.push(match &query.subject {
            Subject::Solve(solve) => ask(solve, n.0, analysis)?,
            Subject::Cells(subject) => of_cells(query, subject, n.0, analysis)?,
        });
    }
    match query.growth {
        Some(growth) => of_growth(query, growth, &points),
        None => points.first().copied(),
    }
}

/// The evidence for an article, where a cell's own mean is as the tables give it. Its interval is then
/// a little narrower than a verdict's, and that of a capped game is a plain lower bound.
pub fn gather_for_a_text(query: &Query, analysis: &Analysis) -> Option<Evidence> {
    let mut evidence = gather(query, analysis)?;
    if let (Subject::Cells(subject), [n]) = (&query.subject, &query.n[..])
        && is_about_means(subject)
        && subject.relative_to.is_none()
        && query.sample.is_none()
    {
        let key = (subject.study.as_str(), subject.label.as_str(), n.0);
        let group = analysis.group(key, subject.measure.as_deref())?;
        let sample = group.mean().sample();
        if !subject.simulated {
            evidence.measured = group.mean().shown();
        } else if sample.half_width() > 0.0 {
            evidence.measured = sample;
        }
    }
    Some(evidence)
}

fn is_about_means(subject: &CellSubject) -> bool {
    subject.statistic == Statistic::Mean && !subject.per_outcome && subject.of_move.is_none()
}

fn of_growth(query: &Query, growth: Growth, points: &[Evidence]) -> Option<Evidence> {
    let point = |(n, point): (f64, &Evidence)| match growth {
        Growth::Slope => Some((libm::log2(n), point.measured)),
        Growth::Exponent => Some((libm::log(n), point.ln()?)),
        Growth::Factor => Some((n, point.ln()?)),
    };
    let sizes = query.n.iter().map(|n| n.0 as f64);
    let (xs, ys): (Vec<_>, Vec<_>) = sizes.zip(points).map(point).collect::<Option<_>>()?;
    let slope = fit::slope_of_estimates(&xs, &ys, addition(query, points))?;
    let is_a_factor = growth == Growth::Factor;
    let measured = if is_a_factor { slope.exp() } else { slope };
    Some(Evidence::combined(measured, points))
}

fn of_cells(query: &Query, subject: &CellSubject, n: u64, analysis: &Analysis) -> Option<Evidence> {
    let measure = subject.measure.as_deref();
    let group = analysis.group((&subject.study, &subject.label, n), measure)?;
    if let Some(size) = query.sample {
        return of_small_samples(group, subject.statistic, size.max(1));
    }
    let own = of_label(group, subject, analysis)?;
    let Some(base_label) = &subject.relative_to else {
        return Some(own);
    };

    let base_id = subject.relative_to_study.as_ref().unwrap_or(&subject.study);
    let base_group = analysis.group((base_id, base_label, n), measure)?;
    let base = of_label(base_group, subject, analysis)?;
    let is_paired = |id: &str| Some(analysis.study(id, measure)?.study.paired);
    let share_their_luck = (is_paired(&subject.study)? && is_paired(base_id)?)
        || group.cell.setup == base_group.cell.setup;
    let addition = if share_their_luck {
        Addition::WorstCase
    } else {
        addition(query, &[own, base])
    };
    let of_the_parts = if own.is_signed || base.is_signed {
        own.measured.over_signed(base.measured, addition)?
    } else {
        own.measured.over(base.measured, addition)?
    };
    let mut evidence = Evidence::combined(of_the_parts, &[own, base]);
    if is_about_means(subject)
        && evidence.basis != Basis::Exact
        && let Some(by_pairs) = ratio_by_pairs(group, base_group)
        && by_pairs.half_width() < of_the_parts.half_width()
    {
        evidence.measured = by_pairs;
    }
    evidence.has_negative_base = base.measured.value < 0.0;
    Some(evidence)
}

/// With a conservative interval. `None` without pairs, or if the base may be zero.
pub fn ratio_by_pairs<'a>(own: &'a Group<'a>, base: &'a Group<'a>) -> Option<Estimate> {
    let nearest_to_zero = match base.mean().conservative() {
        Estimate { low, .. } if low > 0.0 => low,
        Estimate { high, .. } if high < 0.0 => high,
        _ => return None,
    };
    let ratio = own.moments.mean / base.moments.mean;
    // To first order, the ratio's error is that of this difference, over the base.
    let difference = WeightedSum::of_samples(vec![(1.0, own), (-ratio, base)], Addition::WorstCase);
    let [below, above] = difference.gaffke().reaches(1.0 / nearest_to_zero);
    difference
        .is_paired()
        .then(|| Estimate::between(ratio, ratio - below, ratio + above))
}

/// Only the errors of smooth statistics partly cancel. Ranks move in whole steps, and a cap is no
/// chance.
fn addition(query: &Query, parts: &[Evidence]) -> Addition {
    let is_rank = matches!(&query.subject, Subject::Cells(cells) if cells.statistic.is_a_rank());
    if is_rank || parts.iter().any(|part| part.is_capped) {
        Addition::WorstCase
    } else {
        Addition::Independent
    }
}

/// The exact answer to a query in full, if it is a whole number that may be too large for a float.
pub fn digits(query: &Query, analysis: &Analysis) -> Option<String> {
    let (Subject::Solve(solve), [n]) = (&query.subject, &query.n[..]) else {
        return None;
    };
    let solver = analysis.registry.solver(&solve.game)?;
    solver.digits(&question_at(solve, n.0))
}

fn question_at(solve: &Solve, n: u64) -> Question {
    let question = solve.question.clone();
    Question { n, ..question }
}

pub fn ask(solve: &Solve, n: u64, analysis: &Analysis) -> Option<Evidence> {
    let solver = analysis.registry.solver(&solve.game)?;
    if !solve.question.is_understood_by(solver) || !(1..=i64::MAX as u64).contains(&n) {
        return None;
    }
    Some(match solver.solve(&question_at(solve, n)).ok()? {
        Solution::Value(value) => Evidence::new(Estimate::exact(value), Basis::Exact, true),
        Solution::AnyOf { lowest, highest } => {
            let middle = lowest.midpoint(highest) as f64;
            let measured = Estimate::between(middle, lowest as f64, highest as f64);
            Evidence::new(measured, Basis::ExactSet, true)
        }
    })
}

fn of_label(group: &Group, subject: &CellSubject, analysis: &Analysis) -> Option<Evidence> {
    if let Some(of_move) = subject.of_move {
        return of_one_move(group, of_move, subject.simulated);
    }
    let own = of_group(group, subject);
    if !subject.per_outcome {
        return Some(own);
    }
    let outcomes = analysis.group(group.key(), None)?;
    if own.basis != Basis::Exact
        && let Some(ratio) = group.fixed_ratio_to(outcomes)
    {
        return Some(Evidence::new(ratio, Basis::Confidence, false));
    }
    // Both come from the same games.
    let base = of_group(outcomes, subject);
    let ratio = own.measured.over_signed(base.measured, Addition::WorstCase);
    Some(Evidence::combined(ratio?, &[own, base]))
}

fn of_one_move(group: &Group, of_move: OfMove, is_simulated: bool) -> Option<Evidence> {
    let OfMove { number, quantity } = of_move;
    if !is_simulated && let Some(value) = group.exactly_at_move(number, quantity) {
        return Some(Evidence::new(Estimate::exact(value), Basis::Exact, false));
    }
    let basis = Basis::exact_if(group.is_deterministic);
    let measured = group.conservative_at_move(number, quantity)?;
    Some(Evidence::new(measured, basis, false))
}

fn of_group(group: &Group, subject: &CellSubject) -> Evidence {
    let statistic = subject.statistic;
    let summary = group.summary(statistic);
    let is_signed = group.is_signed() && statistic.is_a_location();
    if !subject.simulated
        && let Some(measured) = summary.exact_range()
    {
        return Evidence {
            is_capped: measured.low < measured.high,
            ..Evidence::new(measured, Basis::Exact, is_signed)
        };
    }
    let measured = summary.conservative();
    let is_exact =
        group.is_deterministic || (statistic == Statistic::Mean && group.has_exact_sample_mean());
    let basis = Basis::exact_if(is_exact && summary.rounding_error() == 0.0);
    let needs_every_game = matches!(statistic, Statistic::Mean | Statistic::Sd | Statistic::Rms);
    let highest = match statistic {
        Statistic::Above(value) | Statistic::Below(value) => value,
        _ => measured.high,
    };
    Evidence {
        is_capped: reaches_the_cap(group, highest),
        lacks_a_limit: needs_every_game && measured.half_width().is_infinite(),
        ..Evidence::new(measured, basis, is_signed)
    }
}

fn of_small_samples(group: &Group, statistic: Statistic, size: u64) -> Option<Evidence> {
    let games = group.sample();
    let range = match statistic {
        _ if group.is_deterministic && statistic.is_a_location() => {
            let every_game = group.summary(statistic).conservative();
            Prediction {
                typical: every_game.value,
                lower_end: every_game,
                upper_end: every_game,
            }
        }
        Statistic::Mean => prediction::of_mean(&games, size),
        Statistic::Min => prediction::of_rank(&games, size, 1),
        Statistic::Percentile(percent) => {
            prediction::of_rank(&games, size, Sample::rank_of(percent / 100.0, size))
        }
        Statistic::Max => prediction::of_rank(&games, size, size),
        _ => return None,
    };
    let measured = Estimate::between(range.typical, range.lower_end.low, range.upper_end.high);
    let basis = Basis::Prediction {
        size,
        surely_down_to: range.lower_end.high,
        surely_up_to: range.upper_end.low,
    };
    Some(Evidence {
        is_capped: reaches_the_cap(group, measured.high),
        ..Evidence::new(measured, basis, group.is_signed())
    })
}

fn reaches_the_cap(group: &Group, value: f64) -> bool {
    // A measure's unfinished games may lie anywhere among the others.
    group.unfinished > 0 && (group.measure_name().is_some() || value >= group.histogram.max())
}
