//! Estimates and table cells as a reader sees them.

use super::figure::{Axis, Scale};
use super::language::{Language, say};
use super::table::Datum;
use crate::game::Noun;
use crate::stats::Estimate;
use crate::support::text::{
    grouped, plus_minus, rounded, significant, to_precision, with_decimals,
};

const EXACT_DIGITS: usize = 5;
const RANGE_DIGITS: usize = 3;
const ROUGH_DIGITS: usize = 2;
/// A share or a count of steps is off by less than this only through the rounding of floats.
const ROUNDING: f64 = 1e-12;
/// An interval that is narrower than this share of its value is only rounding.
const FINEST: f64 = 1e-15;
/// An interval whose middle is further from the value than this share of its half-width is
/// lopsided.
const MOST_LEAN: f64 = 0.1;

/// A table cell in words.
pub struct Spelled {
    pub text: String,
    /// A second line; mostly empty.
    pub note: String,
}

/// Whether it has a finite interval that is more than rounding.
fn has_width(estimate: &Estimate) -> bool {
    let is_finite = estimate.low.is_finite() && estimate.high.is_finite();
    is_finite && estimate.half_width() > FINEST * estimate.value.abs()
}

/// Whether a ± cannot give its interval.
fn is_lopsided(estimate: &Estimate) -> bool {
    let half_width = estimate.half_width();
    let lean = estimate.low + half_width - estimate.value;
    has_width(estimate) && lean.abs() > MOST_LEAN * half_width
}

/// Its value, with a ± where that can give its interval.
fn spell(estimate: &Estimate) -> String {
    let (value, low, high) = (estimate.value, estimate.low, estimate.high);
    match (low.is_finite(), high.is_finite()) {
        (true, false) if low == 0.0 => format!("≥ {}", plus_minus(value, 0.0)),
        (true, false) => format!("≥ {}", plus_minus(value, value - low)),
        (false, true) => format!("≤ {}", to_precision(value, high - value)),
        // At a limit, as 100% is, its decimals would say nothing.
        _ if value == low || value == high || !has_width(estimate) => {
            significant(value, EXACT_DIGITS)
        }
        _ if is_lopsided(estimate) => to_precision(value, estimate.half_width()),
        _ => plus_minus(value, estimate.half_width()),
    }
}

fn rounded_up(value: f64, decimals: usize) -> f64 {
    let steps_per_unit = libm::exp10(decimals as f64);
    let steps = value * steps_per_unit;
    // A hair above a whole step is only the float's error.
    (steps - ROUNDING * steps.abs()).ceil() / steps_per_unit
}

fn exact(value: &Estimate) -> String {
    let sign = if value.is_lower_bound() { "≥ " } else { "" };
    format!("{sign}{}", significant(value.value, EXACT_DIGITS))
}

impl Language {
    /// A number that `support::text` has spelled, in this language's notation.
    pub fn number(&self, english: String) -> String {
        self.notation.apply(english)
    }

    /// The same with a sign between the thousands of every number, so that 1024 never stands beside 1,024.
    pub fn readable(&self, english: &str) -> String {
        let with_thousands = |word: &str| {
            let number = word.trim_start_matches('-');
            let rest = number.trim_start_matches(|sign: char| sign.is_ascii_digit());
            let sign = &word[..word.len() - number.len()];
            let whole = &number[..number.len() - rest.len()];
            format!("{sign}{}{rest}", grouped(whole))
        };
        self.number(Vec::from_iter(english.split(' ').map(with_thousands)).join(" "))
    }

    pub fn significant(&self, value: f64, digits: usize) -> String {
        self.readable(&significant(value, digits))
    }

    pub fn grouped(&self, whole_number: impl ToString) -> String {
        self.number(grouped(whole_number))
    }

    pub fn percent(&self, share: f64) -> String {
        // "Nearly always" must not read as "always".
        let is_telling = |&digits: &usize| rounded(100.0 * share, digits) != 100.0;
        let digits = (3..=6).find(is_telling).unwrap_or(3);
        let number = self.significant(100.0 * share, digits);
        say!(self, "percent", number)
    }

    /// `8.02 ± 0.05`; `≥ 19.8` for a lower bound; `1.3 (1.1 to 1.9)` for a lopsided interval.
    pub fn estimate(&self, estimate: &Estimate) -> String {
        self.in_words(estimate, false)
    }

    /// An estimate with that many decimal places. A ± is rounded up, and so never to nothing.
    pub fn estimate_to(&self, decimals: usize, estimate: &Estimate) -> String {
        let number = |value: f64| self.readable(&with_decimals(value, decimals));
        let value = number(estimate.value);
        let upward = |value| number(rounded_up(value, decimals));
        // A bound must still hold when it is rounded.
        let at_least = || number(-rounded_up(-estimate.value, decimals));
        match (estimate.low.is_finite(), estimate.high.is_finite()) {
            (true, false) if estimate.low == 0.0 || estimate.low == estimate.value => {
                format!("≥ {}", at_least())
            }
            (true, false) => format!("≥ {value} ± {}", upward(estimate.value - estimate.low)),
            (false, true) => format!("≤ {}", upward(estimate.value)),
            _ if is_lopsided(estimate) => {
                format!("{value} ({})", self.interval_to(decimals, estimate))
            }
            _ if has_width(estimate) => format!("{value} ± {}", upward(estimate.half_width())),
            _ => value,
        }
    }

    /// An interval, rounded outward to that many decimal places.
    pub fn interval_to(&self, decimals: usize, estimate: &Estimate) -> String {
        if !estimate.half_width().is_finite() {
            return self.interval(estimate);
        }
        let (low, high) = (estimate.low, estimate.high);
        let ends = [-rounded_up(-low, decimals), rounded_up(high, decimals)];
        let [low, high] = ends.map(|end| self.readable(&with_decimals(end, decimals)));
        say!(self, "interval", low, high)
    }

    /// An estimate in percent.
    pub fn share(&self, share: &Estimate) -> String {
        if share.half_width() < ROUNDING {
            return self.percent(share.value);
        }
        self.in_words(&share.times(100.0), true)
    }

    fn in_words(&self, estimate: &Estimate, is_percent: bool) -> String {
        let mut value = self.readable(&spell(estimate));
        if is_percent {
            value = say!(self, "percent", number = value);
        }
        if is_lopsided(estimate) {
            format!("{value} ({})", self.interval(estimate))
        } else {
            value
        }
    }

    /// With its interval in full, as in a tooltip.
    pub fn estimate_in_full(&self, estimate: &Estimate) -> String {
        let value = self.readable(&spell(estimate));
        if estimate.low < estimate.high {
            let ends = self.interval(estimate);
            say!(self, "value-with-interval", value, interval = ends)
        } else {
            value
        }
    }

    /// `8.02 ± 0.05 attempts`.
    pub fn amount(&self, estimate: &Estimate, noun: &Noun) -> String {
        let is_one = estimate.low == 1.0 && estimate.high == 1.0;
        let noun = if is_one {
            self.singular(noun)
        } else {
            self.plural(noun)
        };
        let number = self.estimate(estimate);
        say!(self, "amount", number, noun)
    }

    /// `7.97 to 8.07`.
    pub fn interval(&self, estimate: &Estimate) -> String {
        let Estimate { low, high, .. } = *estimate;
        let paired = |end| self.readable(&end_of_interval(end, estimate));
        let only = |end| self.significant(end, EXACT_DIGITS);
        match (low.is_finite(), high.is_finite()) {
            (true, true) => say!(self, "interval", low = paired(low), high = paired(high)),
            (true, false) => say!(self, "interval-open-above", low = only(low)),
            (false, true) => say!(self, "interval-open-below", high = only(high)),
            (false, false) => say!(self, "interval-unbounded"),
        }
    }

    pub fn axis_title(&self, axis: &Axis) -> String {
        if let Some(title) = &axis.own_title {
            return title.clone();
        }
        match axis.scale {
            Scale::Log2 => say!(self, "axis-log2", name = &axis.name),
            Scale::Log => say!(self, "axis-log", name = &axis.name),
            _ => axis.name.clone(),
        }
    }

    pub fn datum(&self, datum: &Datum) -> Spelled {
        let text = match datum {
            Datum::Empty => String::new(),
            Datum::Text(text)
            | Datum::Noted { text, .. }
            | Datum::Ordered { text, .. }
            | Datum::Code(text) => text.clone(),
            Datum::Verdict { word, .. } => word.clone(),
            Datum::Count(count) => self.grouped(count),
            Datum::Whole(value) => self.grouped(value),
            Datum::Number(value) => self.significant(*value, EXACT_DIGITS),
            Datum::Fine { value, place } => self.number(to_precision(*value, 10.0 * place)),
            Datum::Near { value, within } => {
                format!("≈ {}", self.number(to_precision(*value, 10.0 * within)))
            }
            Datum::Rough(value) => self.significant(*value, ROUGH_DIGITS),
            Datum::RoughShare(share) => self.percent(rounded(*share, ROUGH_DIGITS)),
            Datum::Estimate(estimate) => self.estimate(estimate),
            Datum::Checked { simulated, .. } => self.estimate(simulated),
            Datum::Range(estimate) => self.significant(estimate.value, RANGE_DIGITS),
            Datum::Exact(value) => self.readable(&exact(value)),
            Datum::Share(share) => self.share(share),
        };
        let note = match datum {
            Datum::Noted { note, .. } => note.clone(),
            Datum::Range(range) => {
                let [low, high] =
                    [range.low, range.high].map(|end| self.significant(end, RANGE_DIGITS));
                say!(self, "interval", low, high)
            }
            Datum::Checked {
                exact: Some(value), ..
            } => say!(self, "exact-note", value = self.readable(&exact(value))),
            _ => String::new(),
        };
        Spelled { text, note }
    }

    /// For formats without a quieter voice: the note follows in brackets.
    pub fn datum_as_text(&self, datum: &Datum) -> String {
        let Spelled { text, note } = self.datum(datum);
        if note.is_empty() {
            text
        } else {
            format!("{text}\n({note})")
        }
    }
}

fn end_of_interval(end: f64, estimate: &Estimate) -> String {
    let (value, low, high) = (estimate.value, estimate.low, estimate.high);
    if low.fract() == 0.0 && high.fract() == 0.0 {
        return significant(end, 9);
    }
    if end == value {
        return significant(end, EXACT_DIGITS);
    }
    let widest_side = (value - low).max(high - value);
    let own_side = (end - value).abs();
    // A far end must not round the near one away.
    let is_near = own_side > 0.0 && own_side < widest_side / 10.0;
    to_precision(end, if is_near { own_side } else { widest_side })
}
