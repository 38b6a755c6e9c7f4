//! The figures and the table of some diagnoses.

use super::sentences::moment;
use crate::built_in::guess::exact::Interval;
use crate::built_in::guess::mcmc::diagnosis::{Diagnosis, Situation};
use crate::content::{
    Axis, Curves, Datum, Exhibit, Language, Mark, Panel, Plot, Point, Scale, Series, Table, say,
};
use crate::stats::Estimate;
use crate::support::lists::{evenly, first_where, group_by};

/// In all the traces of a figure.
const MOST_TRACE_POINTS: usize = 4004;
const MOST_COLUMNS: u64 = 100;
/// A law is drawn without this much of its chance at either end.
const HIDDEN_TAIL: f64 = 0.002;
/// A close view of a target leaves this much of it to the columns for the rest.
const TAIL_OF_A_TARGET: f64 = 0.025;
const FEWEST_BESIDE_THE_TARGET: u64 = 5;
/// Above this, a float cannot tell neighbours apart, so numbers count from the interval.
const LARGEST_DRAWN: u64 = 1 << 48;

/// A diagnosis, and the words that tell it from the others.
pub struct Case<'a> {
    /// Empty if there is only one.
    chain: &'a str,
    moment: String,
    diagnosis: &'a Diagnosis,
}

impl<'a> Case<'a> {
    pub fn new(chain: &'a str, diagnosis: &'a Diagnosis, language: &Language) -> Self {
        Self {
            chain,
            moment: moment(&diagnosis.situation, language),
            diagnosis,
        }
    }

    fn title(&self, language: &Language) -> String {
        if self.chain.is_empty() {
            return self.moment.clone();
        }
        let Self { chain, moment, .. } = self;
        say!(language, "chain-case", chain = *chain, moment)
    }

    fn series_name(&self) -> &str {
        if self.chain.is_empty() {
            "mcmc"
        } else {
            self.chain
        }
    }

    /// Where a number lies on an axis.
    fn place(&self, number: u64) -> f64 {
        let situation = &self.diagnosis.situation;
        if situation.settings.n <= LARGEST_DRAWN {
            return number as f64;
        }
        (i128::from(number) - i128::from(situation.interval.low)) as f64
    }

    fn number_axis(&self, language: &Language) -> Axis {
        let name = if self.diagnosis.situation.settings.n <= LARGEST_DRAWN {
            say!(language, "axis-number")
        } else {
            say!(language, "axis-number-from-interval")
        };
        Axis::new(name, Scale::Whole)
    }
}

pub fn all(cases: &[Case], language: &Language) -> Vec<Exhibit> {
    vec![
        table(cases, language),
        traces(cases, language),
        laws(cases, language),
        distances(cases, language),
        autocorrelations(cases, language),
    ]
}

fn are_exact(cases: &[Case]) -> bool {
    cases.iter().all(|case| case.diagnosis.law.is_exact())
}

fn panel(title: String, x: Axis, y: Axis, series: Vec<Series>) -> Panel {
    let plot = Plot::Curves(Curves { x, y, series });
    Panel { title, plot }
}

fn table(cases: &[Case], language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for case in cases {
        let Diagnosis { situation, law, .. } = case.diagnosis;
        let name = if case.chain.is_empty() {
            Datum::text(&case.moment)
        } else {
            Datum::Noted {
                text: case.chain.into(),
                note: case.moment.clone(),
            }
        };
        let tv = if law.is_exact() {
            Datum::Rough(law.tv().value)
        } else {
            Datum::Estimate(law.tv())
        };
        rows.push(vec![
            name,
            Datum::Share(case.diagnosis.p_consistent()),
            Datum::Share(Estimate::exact(situation.target(situation.interval))),
            tv,
            Datum::Share(law.move_rate),
            Datum::or_empty(case.diagnosis.mixing.rhat, Datum::Range),
            Datum::or_empty(case.diagnosis.mixing.ess_bulk, Datum::Range),
        ]);
    }
    let columns = language.columns(&[
        "Chain",
        "Consistent",
        "Consistent under the target",
        "TV",
        "Move rate",
        "R-hat",
        "Bulk ESS",
    ]);
    let title = say!(language, "chain-table-title");
    let caption = say!(language, "chain-table-caption", exact = are_exact(cases));
    Exhibit::table("chain", title, caption, Table::new(columns, rows))
}

fn traces(cases: &[Case], language: &Language) -> Exhibit {
    let mut panels = Vec::new();
    let mut is_thinned = false;
    for case in cases {
        let situation = &case.diagnosis.situation;
        let traces = &case.diagnosis.mixing.traces;
        let steps = Vec::from_iter(0..traces[0].len());
        let shown = evenly(&steps, MOST_TRACE_POINTS / traces.len() / cases.len());
        is_thinned |= shown.len() < steps.len();

        let [low, high] = [situation.interval.low, situation.interval.high].map(|x| case.place(x));
        let y = Estimate::between(low.midpoint(high), low, high);
        let band = [0.0, situation.settings.steps as f64].map(|x| Point { x, y });
        let name = say!(language, "series-interval");
        let mut series = vec![Series::new(name, Mark::Band, band)];
        for (number, trace) in (1u64..).zip(traces) {
            let point = |&&step: &&usize| Point::exact(step as f64, case.place(trace[step]));
            let name = say!(language, "series-chain", number);
            series.push(Series::new(name, Mark::Trace, shown.iter().map(point)));
        }
        let x = Axis::new(say!(language, "axis-step"), Scale::Whole);
        let y = Axis {
            also_fits: vec![low, high],
            ..case.number_axis(language)
        };
        panels.push(panel(case.title(language), x, y, series));
    }
    let title = say!(language, "chain-traces-title");
    let caption = say!(language, "chain-traces-caption", thinned = is_thinned);
    Exhibit::panels("chain-traces", title, caption, panels)
}

fn laws(cases: &[Case], language: &Language) -> Exhibit {
    let mut panels = Vec::from_iter(cases.iter().map(|case| law_by_number(case, language)));
    if let [only] = cases
        && only.diagnosis.situation.stretches.len() > 1
    {
        panels.push(law_by_violations(only, language));
    }
    let title = say!(language, "chain-law-title");
    let caption = say!(language, "chain-law-caption", exact = are_exact(cases));
    Exhibit::panels("chain-law", title, caption, panels)
}

fn chance_axis(language: &Language) -> Axis {
    Axis {
        is_percent: true,
        ..Axis::new(say!(language, "axis-chance"), Scale::Linear)
    }
}

/// Columns of `width` each, at the places of `ends`.
fn over_the_target(
    case: &Case,
    ends: Vec<Point>,
    target: Vec<Point>,
    width: u64,
    language: &Language,
) -> Vec<Series> {
    let width = width as i64;
    let name = if case.chain.is_empty() {
        say!(language, "series-ends")
    } else {
        case.chain.into()
    };
    let target_name = say!(language, "series-target");
    vec![
        Series::new(name, Mark::Columns(width), ends),
        Series::new(target_name, Mark::ExactSteps(width), target),
    ]
}

fn law_by_number(case: &Case, language: &Language) -> Panel {
    let Diagnosis { situation, law, .. } = case.diagnosis;
    let all = window(situation, HIDDEN_TAIL, |numbers| {
        law.chance_of(numbers).value.max(situation.target(numbers))
    });
    // A chain that strays far from a narrow target would leave too little in any column to be seen.
    let near = window(situation, TAIL_OF_A_TARGET, |part| situation.target(part));
    let margin = near.width().max(FEWEST_BESIDE_THE_TARGET);
    let near = Interval {
        low: near.low.saturating_sub(margin).max(all.low),
        high: near.high.saturating_add(margin).min(all.high),
    };
    let is_far = all.width() / 4 > near.width();
    let window = if is_far { near } else { all };
    let width = window.width().div_ceil(MOST_COLUMNS);
    let mut ends = Vec::new();
    let mut target = Vec::new();
    for column in 0..window.width().div_ceil(width) {
        let low = window.low + column * width;
        let high = (low + width - 1).min(situation.settings.n);
        let numbers = Interval { low, high };
        let x = case.place(low);
        let y = law.chance_of(numbers).times(100.0);
        ends.push(Point { x, y });
        target.push(Point::exact(x, 100.0 * situation.target(numbers)));
    }
    let left = ends[0].x - width as f64;
    let right = ends[ends.len() - 1].x + width as f64;
    let covered = width.saturating_mul(ends.len() as u64);
    let beyond = window.low.saturating_add(covered);
    let mut series = over_the_target(case, ends, target, width, language);
    for (id, x, low, high) in [
        ("series-all-lower", left, 1, window.low - 1),
        ("series-all-higher", right, beyond, situation.settings.n),
    ] {
        if is_far && low <= high {
            let y = law.chance_of(Interval { low, high }).times(100.0);
            let mark = Mark::Rest(width as i64);
            series.push(Series::new(say!(language, id), mark, [Point { x, y }]));
        }
    }
    let x = case.number_axis(language);
    panel(case.title(language), x, chance_axis(language), series)
}

/// It holds the interval, and all but a `tail` at either end of a law that gives each stretch that `chance`.
fn window(situation: &Situation, tail: f64, chance: impl Fn(Interval) -> f64) -> Interval {
    let n = situation.settings.n;
    let is_negligible = |low, high| chance(Interval { low, high }) < tail;
    let Interval { low, high } = situation.interval;
    let below = first_where(0, low - 1, |kept| is_negligible(1, low - 1 - kept));
    let above = first_where(0, n - high, |kept| is_negligible(high + 1 + kept, n));
    Interval {
        low: low - below,
        high: high + above,
    }
}

fn law_by_violations(case: &Case, language: &Language) -> Panel {
    let Diagnosis { situation, law, .. } = case.diagnosis;
    let mut by_violations = group_by(&situation.stretches, |stretch| stretch.violations);
    by_violations.sort_keys();
    let mut ends = Vec::new();
    let mut target = Vec::new();
    for (violations, stretches) in by_violations {
        let x = violations as f64;
        let parts = stretches.iter().map(|stretch| stretch.numbers);
        let y = Estimate::envelope(parts.clone().map(|part| (100.0, law.chance_of(part))));
        ends.push(Point { x, y });
        let wanted: f64 = parts.map(|part| situation.target(part)).sum();
        target.push(Point::exact(x, 100.0 * wanted));
    }
    let x = Axis::new(say!(language, "axis-violations"), Scale::Whole);
    let series = over_the_target(case, ends, target, 1, language);
    let title = say!(language, "chain-by-violations");
    panel(title, x, chance_axis(language), series)
}

/// A panel for each moment, with a line for each chain.
fn by_moment(cases: &[Case], x: &Axis, y: &Axis, line: fn(&Case) -> Series) -> Vec<Panel> {
    let mut panels = Vec::new();
    for (moment, cases) in group_by(cases, |case| case.moment.clone()) {
        let mut series: Vec<Series> = cases.into_iter().map(line).collect();
        series.retain(|series| !series.points.is_empty());
        panels.push(panel(moment, x.clone(), y.clone(), series));
    }
    panels
}

fn distances(cases: &[Case], language: &Language) -> Exhibit {
    let has_steps = |case: &Case| case.diagnosis.situation.settings.steps > 0;
    let scale = if cases.iter().all(has_steps) {
        Scale::Log
    } else {
        Scale::Whole
    };
    let x = Axis::new(say!(language, "axis-steps"), scale);
    let y = Axis {
        also_fits: vec![1.0],
        ..Axis::new(say!(language, "axis-tv"), Scale::Linear)
    };
    let panels = by_moment(cases, &x, &y, |case| {
        let law = &case.diagnosis.law;
        let mark = if law.is_exact() {
            Mark::Exact
        } else {
            Mark::JoinedPoints
        };
        let point = |&(steps, y): &(u64, Estimate)| Point { x: steps as f64, y };
        Series::new(case.series_name(), mark, law.distances.iter().map(point))
    });
    let title = say!(language, "chain-distance-title");
    let caption = say!(language, "chain-distance-caption", exact = are_exact(cases));
    Exhibit::panels("chain-distance", title, caption, panels)
}

fn autocorrelations(cases: &[Case], language: &Language) -> Exhibit {
    let x = Axis::new(say!(language, "axis-lag"), Scale::Whole);
    let y = Axis::new(say!(language, "axis-autocorrelation"), Scale::Linear);
    let panels = by_moment(cases, &x, &y, |case| {
        let point = |&(lag, y): &(usize, Estimate)| Point { x: lag as f64, y };
        let points = case.diagnosis.mixing.autocorrelations.iter().map(point);
        Series::new(case.series_name(), Mark::JoinedPoints, points)
    });
    let is_defined = |case: &Case| !case.diagnosis.mixing.autocorrelations.is_empty();
    let all = cases.iter().all(is_defined);
    let title = say!(language, "chain-autocorrelation-title");
    let caption = say!(language, "chain-autocorrelation-caption", complete = all);
    Exhibit::panels("chain-autocorrelation", title, caption, panels)
}
