//! How outcomes are spread, with the exact distribution drawn over the sample.

use super::axes::MOST_LINES;
use super::captions::which_way;
use super::selection::varied;
use crate::analysis::{Group, StudyData, at_commonest_size};
use crate::content::{Axis, Curves, Exhibit, Language, Mark, Panel, Point, Scale, Series, say};
use crate::output::sentences::names::titled;
use crate::stats::{Distribution, Estimate};
use crate::support::text::round_step;

const MOST_COLUMNS: i64 = 40;
/// A narrower range gets an empty column on each side.
const FEWEST_COLUMNS: i64 = 5;
/// One in this many games is left out at each end, so that the figure does not grow with the
/// trials.
const TRIMMED: u64 = 2000;
/// As a share of the values. Games that are all alike get columns of about this width.
const NARROWEST: f64 = 2e-12;
/// A tail is long if it reaches past the middle four fifths of the games by this many times their width.
/// It is then cut at half as far.
const LONG_TAIL: f64 = 4.0;
/// A common axis may be this many times as wide as a panel's own.
const MOST_STRETCH: f64 = 6.0;

pub fn overview(data: &StudyData, language: &Language) -> Option<Exhibit> {
    let random = data.groups().filter(|group| !group.is_deterministic);
    let rivals = at_commonest_size(random, |group| group.n());
    let title = titled(&title(data, language), rivals.first()?.n(), data, language);
    let named = |place: usize| (rivals[place].label().to_owned(), rivals[place]);
    let chosen = Vec::from_iter(varied(&rivals, data, MOST_LINES).into_iter().map(named));
    let (panels, mut caption) = panels(&chosen, data, language);
    let (shown, all) = (chosen.len(), rivals.len());
    if shown < all {
        let selection = say!(language, "distribution-selection", all, shown);
        caption = format!("{caption} {selection}");
    }
    Some(Exhibit::panels("distribution", title, caption, panels))
}

pub fn title(data: &StudyData, language: &Language) -> String {
    let unit = language.name_of(data.measure());
    say!(language, "distribution-requested-title", unit)
}

/// A group with the name of its series.
type Named<'a> = (String, &'a Group<'a>);

/// One panel for each group, and their caption.
pub fn panels(groups: &[Named], data: &StudyData, language: &Language) -> (Vec<Panel>, String) {
    let own_range = |(_, group): &Named| Range::of_most_games(group).without_long_tails(group);
    let own_ranges = Vec::from_iter(groups.iter().map(own_range));
    let common = own_ranges.iter().copied().reduce(Range::joined);
    // One axis makes panels comparable, unless it would squeeze some into a single column.
    let common = common.filter(|common| own_ranges.iter().all(|own| common.is_fine_for(*own)));

    let mut panels = Vec::new();
    let mut has_exact = false;
    for ((name, group), own) in groups.iter().zip(own_ranges) {
        let bins = Bins::over(common.unwrap_or(own), &[group]);
        let mut series = vec![bins.simulated(name, group, Mark::Columns(bins.units))];
        series.extend(bins.rests(group, language));
        if let Some(distribution) = group.distribution() {
            series.push(bins.exact(&distribution, language));
            has_exact = true;
        }
        let title = if groups.len() > 1 { name.as_str() } else { "" };
        panels.push(Panel::curves(title, curves(group, series, language)));
    }

    let mut caption = vec![which_way("distribution-caption", data, language)];
    caption.extend(language.say_if(has_exact, "distribution-exact"));
    if groups.iter().any(|(_, group)| group.unfinished > 0) {
        let outcomes = data.is_about_outcomes();
        let unfinished = say!(language, "distribution-unfinished", outcomes);
        caption.push(unfinished);
    }
    caption.extend(language.say_if(common.is_none(), "distribution-own-axes"));
    (panels, caption.join(" "))
}

pub fn curves(group: &Group, series: Vec<Series>, language: &Language) -> Curves {
    let scale = if group.histogram.is_whole() {
        Scale::Whole
    } else {
        Scale::Linear
    };
    let x = Axis::new(language.name_of(group.measure()), scale);
    let y = Axis::new(say!(language, "axis-share-of-games"), Scale::Linear).in_percent();
    Curves { x, y, series }
}

/// Both ends are included.
#[derive(Clone, Copy)]
pub struct Range {
    low: f64,
    high: f64,
    is_whole: bool,
}

impl Range {
    pub fn of_most_games(group: &Group) -> Self {
        let values = &group.histogram;
        let trimmed = values.total() / TRIMMED;
        Self {
            low: values.at_rank(trimmed + 1),
            high: values.at_rank(values.total() - trimmed),
            is_whole: values.is_whole(),
        }
    }

    /// Else a heavy tail would leave all other games one column.
    fn without_long_tails(mut self, group: &Group) -> Self {
        let (values, tenth) = (&group.histogram, group.histogram.total() / 10);
        let [low, high] = [tenth + 1, values.total() - tenth].map(|rank| values.at_rank(rank));
        let reach = LONG_TAIL * (high - low);
        if reach > 0.0 && !(self.is_whole && self.high - self.low < MOST_COLUMNS as f64) {
            if self.high > high + reach {
                self.high = high + reach / 2.0;
            }
            if self.low < low - reach {
                self.low = low - reach / 2.0;
            }
        }
        self
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            is_whole: self.is_whole && other.is_whole,
        }
    }

    fn is_fine_for(self, own: Self) -> bool {
        let width = self.high - self.low;
        (self.is_whole && width < MOST_COLUMNS as f64)
            || width <= MOST_STRETCH * (own.high - own.low)
    }
}

/// The largest number that divides the distance between any two of their values, which are whole.
fn common_step(groups: &[&Group]) -> i64 {
    let origin = groups[0].histogram.min();
    let mut step = 0;
    for (value, _) in groups.iter().flat_map(|group| group.histogram.weighted()) {
        // Euclid's algorithm.
        let mut rest = (value - origin).abs() as i64;
        while rest > 0 {
            (step, rest) = (rest, step % rest);
        }
    }
    step.max(1)
}

/// Columns of equal width. Each begins half a `unit` below its start, and is `units` of them wide.
pub struct Bins {
    starts: Vec<f64>,
    unit: f64,
    units: i64,
}

impl Bins {
    pub fn over(range: Range, groups: &[&Group]) -> Self {
        let (first, unit, units, last) = if range.is_whole {
            let (first, units, last) = whole_columns(range.low as i64, range.high as i64, groups);
            (first as f64, 1.0, units, last as f64)
        } else {
            let size = (range.high - range.low).max(NARROWEST * range.high.abs());
            let finest = groups[0].histogram.step().map_or(0.0, |step| step.step());
            let mut unit = round_step(size / (MOST_COLUMNS - 1) as f64);
            if finest > 0.0 {
                unit = (unit / finest).ceil() * finest;
            }
            let first = (range.low / unit).round() * unit;
            (first, unit, 1, range.high + unit / 2.0)
        };
        let starts = (0..=MOST_COLUMNS).map(|column| first + (column * units) as f64 * unit);
        Self {
            starts: starts.take_while(|&start| start <= last).collect(),
            unit,
            units,
        }
    }

    /// The values above the first end, up to the second.
    fn ends(&self, start: f64) -> [f64; 2] {
        [-0.5, self.units as f64 - 0.5].map(|units| start + units * self.unit)
    }

    pub fn simulated(&self, name: &str, group: &Group, mark: Mark) -> Series {
        let values = &group.histogram;
        let point = |&x: &f64| {
            let [from, beyond] = self.ends(x).map(|end| values.about_above(end));
            let y = Estimate::share(from - beyond, values.total()).times(100.0);
            Point { x, y }
        };
        Series {
            step: self.unit,
            ..Series::new(name, mark, self.starts.iter().map(point))
        }
    }

    /// A column beyond each end, for the games there, unless they are only the rarest.
    fn rests(&self, group: &Group, language: &Language) -> Vec<Series> {
        let (values, width) = (&group.histogram, self.units as f64 * self.unit);
        let (Some(&first), Some(&last)) = (self.starts.first(), self.starts.last()) else {
            return Vec::new();
        };
        let lower = values.total() - values.about_above(self.ends(first)[0]);
        let higher = values.about_above(self.ends(last)[1]);
        let mut rests = Vec::new();
        for (name, x, games) in [
            ("series-all-lower", first - width, lower),
            ("series-all-higher", last + width, higher),
        ] {
            if games > values.total() / TRIMMED {
                let point = Point::new(x, Estimate::share(games, values.total()).times(100.0));
                let mut rest = Series::new(say!(language, name), Mark::Rest(self.units), [point]);
                rest.step = self.unit;
                rests.push(rest);
            }
        }
        rests
    }

    fn exact(&self, distribution: &Distribution, language: &Language) -> Series {
        let mut points = Vec::new();
        for &start in &self.starts {
            let percent = 100.0 * distribution.within(start as i64, start as i64 + self.units - 1);
            if percent > 0.0 {
                points.push(Point::exact(start, percent));
            }
        }
        let name = say!(language, "series-exact");
        Series::new(name, Mark::ExactSteps(self.units), points)
    }
}

/// The first value, the width of a column, and the last value.
fn whole_columns(mut low: i64, mut high: i64, groups: &[&Group]) -> (i64, i64, i64) {
    if high - low + 1 < FEWEST_COLUMNS {
        // A count gets no column below zero.
        low -= i64::from(low != 0);
        high += 1;
    }
    let size = high - low + 1;
    let mut width = (size + MOST_COLUMNS - 1) / MOST_COLUMNS;
    if width > 1 {
        // Of values in steps of 5, bins of 7 would hold now one and now two, and show spikes.
        let step = common_step(groups);
        // A lead is mostly odd or even as n is.
        let step = step.max(if groups[0].is_lead() { 2 } else { 1 });
        if step <= size / FEWEST_COLUMNS {
            width = (width + step - 1) / step * step;
        }
    }
    (low, width, high)
}
