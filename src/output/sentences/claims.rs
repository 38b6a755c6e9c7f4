//! The parts of a verdict.

use super::{quoted, quoted_study};
use crate::analysis::claims::{Basis, Bounds, Doubt, Evidence, Judgement};
use crate::content::{Language, say};
use crate::results::{CellSubject, Claimed, Growth, OfMove, Query, Statistic, Subject, Tolerance};
use crate::stats::Estimate;
use crate::support::text::{shortest, to_precision};
use crate::support::words::Words;

const EXACT_DIGITS: usize = 7;

/// The claimed value or bounds, with the tolerance.
pub fn claimed(judgement: &Judgement, language: &Language) -> String {
    // What an author has typed is shown in full.
    let digits = if matches!(judgement.claim.value, Some(Claimed::Solve(_))) {
        6
    } else {
        16
    };
    let number = |value: f64| {
        let is_large_count = value.fract() == 0.0 && (1e4..1e15).contains(&value.abs());
        language.significant(value, if is_large_count { 1 } else { digits })
    };
    let bounds = match judgement.bounds {
        Some(Bounds::Value(value)) => number(value),
        Some(Bounds::Between(least, most)) => say!(
            language,
            "interval",
            low = number(least),
            high = number(most)
        ),
        Some(Bounds::AtLeast(least)) => say!(language, "at-least", value = number(least)),
        Some(Bounds::AtMost(most)) => say!(language, "at-most", value = number(most)),
        None => say!(language, "claimed-unknown"),
    };
    match judgement.claim.tolerance {
        Tolerance::Absolute(size) if size > 0.0 => {
            format!("{bounds} ± {}", language.significant(size, 6))
        }
        Tolerance::Relative(share) if share > 0.0 => {
            format!("{bounds} ± {}", language.percent(share))
        }
        _ => bounds,
    }
}

pub fn basis(basis: Basis, language: &Language) -> String {
    match basis {
        Basis::Exact => say!(language, "basis-exact"),
        Basis::ExactSet => say!(language, "basis-all-answers"),
        Basis::Confidence => say!(language, "basis-confidence"),
        Basis::Prediction { size, .. } => say!(language, "basis-prediction", size = size),
    }
}

pub fn measured(evidence: Option<Evidence>, language: &Language) -> String {
    let Some(evidence) = evidence else {
        return say!(language, "measured-undefined");
    };
    let measured = evidence.measured;
    let [value, low, high] = [measured.value, measured.low, measured.high]
        .map(|end| language.significant(end, EXACT_DIGITS));
    match evidence.basis {
        Basis::Exact if !evidence.is_capped => say!(language, "measured-exact", value = value),
        Basis::Exact if measured.low != measured.value => {
            say!(
                language,
                "measured-capped-range",
                value = value,
                low = low,
                high = high
            )
        }
        Basis::Exact if measured.high.is_finite() => {
            say!(language, "measured-capped", value = value, high = high)
        }
        Basis::Exact => say!(language, "at-least", value = value),
        Basis::ExactSet => {
            say!(
                language,
                "measured-any-of",
                low = measured.low.to_string(),
                high = measured.high.to_string()
            )
        }
        Basis::Confidence | Basis::Prediction { .. } => say!(
            language,
            "measured-simulated",
            value = language.number(simulated_value(&measured)),
            basis = basis(evidence.basis, language),
            interval = language.interval(&measured),
        ),
    }
}

/// As precise as its interval; where that is open on one side, as the other side.
fn simulated_value(measured: &Estimate) -> String {
    let nearer_side = (measured.value - measured.low).min(measured.high - measured.value);
    let uncertainty = match measured.half_width() {
        half_width if half_width.is_finite() => half_width.min(1.0),
        _ if nearer_side.is_finite() => nearer_side.min(1.0),
        _ => 0.0,
    };
    let text = to_precision(measured.value, uncertainty);
    text.trim_end_matches(".0").into()
}

/// What might decide an inconclusive claim.
pub fn doubt(doubt: Doubt, language: &Language) -> String {
    match doubt {
        Doubt::Undefined => say!(language, "doubt-undefined"),
        Doubt::Capped => say!(language, "doubt-capped"),
        Doubt::MoreExtremeGame => say!(language, "doubt-extreme"),
        Doubt::NoLimit => say!(language, "doubt-no-limit"),
        Doubt::TooWide => say!(language, "doubt-too-wide"),
    }
}

/// What was measured.
pub fn subject(query: &Query, language: &Language) -> String {
    let quantity = match &query.subject {
        Subject::Cells(cells) => of_cells(cells, language),
        Subject::Solve(solve) => {
            say!(
                language,
                "subject-solved",
                quantity = language.word(&solve.question.quantity),
                game = &solve.game
            )
        }
    };
    let first = query.n.first().map_or(0, |n| n.0);
    let last = query.n.last().map_or(0, |n| n.0);
    let id = match query.growth {
        None => return say!(language, "subject-at-size", quantity = quantity, n = first),
        Some(Growth::Slope) => "subject-slope",
        Some(Growth::Exponent) => "subject-exponent",
        Some(Growth::Factor) => "subject-factor",
    };
    say!(
        language,
        id,
        quantity = quantity,
        first = first,
        last = last
    )
}

/// As in `median`, `p99` or `share above 30`.
pub fn statistic(statistic: Statistic, language: &Language) -> String {
    let number = |value| language.number(shortest(value));
    match (statistic.word(), statistic) {
        (None, Statistic::Percentile(percent)) => {
            say!(language, "statistic-percentile", percent = number(percent))
        }
        (_, Statistic::Above(value)) => say!(language, "statistic-above", value = number(value)),
        (_, Statistic::Below(value)) => say!(language, "statistic-below", value = number(value)),
        (word, _) => language.word(word.unwrap_or_default()),
    }
}

fn of_cells(cells: &CellSubject, language: &Language) -> String {
    let statistic = statistic(cells.statistic, language);
    let mut strategy = quoted(&cells.label, language);
    if let Some(base) = &cells.relative_to {
        let mut base = quoted(base, language);
        if let Some(study) = &cells.relative_to_study {
            base = say!(
                language,
                "label-of-study",
                label = base,
                study = quoted_study(study, language)
            );
        }
        strategy = format!("{strategy} ÷ {base}");
    }
    if let Some(OfMove { number, quantity }) = cells.of_move {
        let quantity = language.word(quantity.word());
        return say!(
            language,
            "subject-move",
            quantity = quantity,
            number = number,
            strategy = strategy
        );
    }
    match &cells.measure {
        Some(measure) if cells.per_outcome => say!(
            language,
            "subject-per-move",
            measure = measure,
            strategy = strategy
        ),
        Some(measure) => say!(
            language,
            "subject-measure",
            share = cells.statistic.is_a_share(),
            statistic = statistic,
            measure = measure,
            strategy = strategy
        ),
        None => say!(
            language,
            "subject-outcome",
            statistic = statistic,
            strategy = strategy
        ),
    }
}
