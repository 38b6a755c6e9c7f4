//! How outcomes are spread, with the exact distribution drawn over the sample.

use super::axes::MOST_LINES;
use super::selection::varied;
use crate::analysis::{Group, StudyData, at_commonest_size};
use crate::content::{
    Axis, Curves, Exhibit, Language, Mark, Panel, Plot, Point, Scale, Series, say,
};
use crate::stats::{Distribution, Estimate};
use crate::support::words::Words;

const MOST_COLUMNS: i64 = 40;
/// A narrower range gets an empty column on each side.
const FEWEST_COLUMNS: i64 = 5;
/// One in this many games is left out at each end, so that the figure does not grow with the
/// trials.
const TRIMMED: u64 = 2000;
/// A common axis may be this many times as wide as a panel's own.
const MOST_STRETCH: i64 = 6;

pub fn overview(data: &StudyData, language: &Language) -> Option<Exhibit> {
    let field = at_commonest_size(
        data.groups().filter(|group| !group.is_deterministic),
        |group| group.n(),
    );
    let title = say!(
        language,
        "distribution-title",
        unit = language.plural(&data.measure().unit),
        size = language.count_of(field.first()?.n(), &data.terms().size),
    );
    let mut chosen = Vec::new();
    for place in varied(&field, MOST_LINES) {
        let group = field[place];
        chosen.push(Named {
            name: group.label().into(),
            group,
        });
    }
    let (panels, mut caption) = panels(&chosen, data, language);
    if chosen.len() < field.len() {
        caption.push(say!(
            language,
            "distribution-selection",
            all = field.len(),
            shown = chosen.len()
        ));
    }
    Some(Exhibit::panels(
        "distribution",
        title,
        caption.join(" "),
        panels,
    ))
}

pub struct Named<'a> {
    pub name: String,
    pub group: &'a Group<'a>,
}

/// One panel for each group, and the sentences of their caption.
pub fn panels(
    groups: &[Named],
    data: &StudyData,
    language: &Language,
) -> (Vec<Panel>, Vec<String>) {
    let own_ranges: Vec<Range> = groups
        .iter()
        .map(|named| Range::of_most_games(named.group))
        .collect();
    let common = own_ranges.iter().copied().reduce(Range::joined);
    // One axis makes panels comparable, unless it would squeeze some into a single column.
    let common = common.filter(|common| own_ranges.iter().all(|own| common.is_fine_for(*own)));

    let mut panels = Vec::new();
    let mut has_exact = false;
    for (Named { name, group }, own) in groups.iter().zip(own_ranges) {
        let bins = Bins::over(common.unwrap_or(own), &[group]);
        let mut series = vec![bins.simulated(name, group, Mark::Columns(bins.width))];
        if let Some(distribution) = group.distribution() {
            series.push(bins.exact(&distribution, language));
            has_exact = true;
        }
        let title = if groups.len() > 1 {
            name.clone()
        } else {
            String::new()
        };
        panels.push(Panel {
            title,
            plot: plot(group, series, language),
        });
    }

    let mut caption = vec![say!(
        language,
        "distribution-caption",
        better = data.measure().better.word()
    )];
    if has_exact {
        caption.push(say!(language, "distribution-exact"));
    }
    if groups.iter().any(|named| named.group.unfinished > 0) {
        caption.push(say!(
            language,
            "distribution-unfinished",
            outcomes = data.is_about_outcomes()
        ));
    }
    if common.is_none() {
        caption.push(say!(language, "distribution-own-axes"));
    }
    (panels, caption)
}

pub fn plot(group: &Group, series: Vec<Series>, language: &Language) -> Plot {
    let scale = if group.histogram.resolution.is_whole() {
        Scale::Whole
    } else {
        Scale::Linear
    };
    Plot::Curves(Curves {
        x: Axis::new(language.plural(&group.measure().unit), scale),
        y: Axis {
            is_percent: true,
            ..Axis::new(say!(language, "axis-share-of-games"), Scale::Linear)
        },
        series,
    })
}

/// Both ends are included.
#[derive(Clone, Copy)]
pub struct Range {
    low: i64,
    high: i64,
}

impl Range {
    pub fn of_most_games(group: &Group) -> Self {
        let trimmed = group.trials / TRIMMED;
        Self {
            low: group.histogram.at_rank(trimmed + 1),
            high: group.histogram.at_rank(group.trials - trimmed),
        }
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    fn size(self) -> i64 {
        self.high - self.low + 1
    }

    fn is_fine_for(self, own: Self) -> bool {
        self.size() <= MOST_COLUMNS || self.size() - 1 <= MOST_STRETCH * (own.size() - 1)
    }
}

/// The largest number that divides the distance between any two of their values.
fn common_step(groups: &[&Group]) -> i64 {
    let origin = groups[0].histogram.min();
    let mut step = 0;
    for &(value, _) in groups.iter().flat_map(|group| group.histogram.pairs()) {
        // Euclid's algorithm.
        let mut rest = (value - origin).abs();
        while rest > 0 {
            (step, rest) = (rest, step % rest);
        }
    }
    step.max(1)
}

pub struct Bins {
    starts: Vec<i64>,
    width: i64,
}

impl Bins {
    pub fn over(mut range: Range, groups: &[&Group]) -> Self {
        if range.size() < FEWEST_COLUMNS {
            // A count gets no column below zero.
            range.low -= i64::from(range.low != 0);
            range.high += 1;
        }
        let mut width = (range.size() + MOST_COLUMNS - 1) / MOST_COLUMNS;
        if width > 1 {
            // Of values in steps of 5, bins of 7 would hold now one and now two, and show spikes.
            let mut step = common_step(groups);
            // Unless it ends by passing, a game's lead is odd or even as n is.
            if groups.iter().any(|group| group.is_lead()) {
                step = step.max(2);
            }
            if step <= range.size() / FEWEST_COLUMNS {
                width = (width + step - 1) / step * step;
            }
        }
        let starts = (0..MOST_COLUMNS).map(|bin| range.low + bin * width);
        Self {
            starts: starts.take_while(|&start| start <= range.high).collect(),
            width,
        }
    }

    pub fn simulated(&self, name: &str, group: &Group, mark: Mark) -> Series {
        let mut points = Vec::new();
        for &start in &self.starts {
            let games = group.histogram.count_within(start, start + self.width - 1);
            points.push(Point {
                x: group.histogram.value(start),
                y: Estimate::share(games, group.trials).times(100.0),
            });
        }
        Series {
            step: group.histogram.resolution.step(),
            ..Series::new(name, mark, points)
        }
    }

    fn exact(&self, distribution: &Distribution, language: &Language) -> Series {
        let mut points = Vec::new();
        for &start in &self.starts {
            let percent = 100.0 * distribution.within(start, start + self.width - 1);
            if percent > 0.0 {
                points.push(Point::exact(start as f64, percent));
            }
        }
        Series::new(
            say!(language, "series-exact"),
            Mark::ExactSteps(self.width),
            points,
        )
    }
}
