//! Outcomes against their cost, and how that cost grows.

use super::axes::{MOST_LINES, mean_name, scale_for_span};
use crate::analysis::ranking::Places;
use crate::analysis::trade_off::{self, Offer, TradeOff, WORK};
use crate::analysis::{Group, StudyData};
use crate::content::{
    Axis, Curves, Datum, Detail, Exhibit, Language, Mark, Panel, Plot, Point, Scale, Series, Table,
    say,
};
use crate::output::sentences::names::size_and_conditions;
use crate::stats::Estimate;
use crate::support::lists::{evenly, group_by};

pub const MOST_PANELS: usize = 4;
/// In one panel, beside the frontier.
const MOST_POINTS: usize = 200;
/// The cost has a logarithmic axis if the dearest is this many times the cheapest.
const WIDE_SPAN: f64 = 20.0;
const WIDE_SPAN_OF_OUTCOMES: f64 = 4.0;

/// What the y axis shows of a group.
pub type Height<'h> = &'h dyn Fn(&Group) -> Estimate;

pub fn exhibits(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let trade_offs = trade_off::of_study(data);
    let Some(work) = data.of_measure(WORK).filter(|_| !trade_offs.is_empty()) else {
        return Vec::new();
    };
    let scatter = Scatter {
        data,
        costs: work,
        y: Axis::new(mean_name(data, language), scale_for(data.groups())),
        height: &|group| group.mean().shown(),
        has_frontier: true,
        language,
    };
    let figure = Exhibit::panels(
        "frontier",
        scatter.title(),
        scatter.caption(&trade_offs),
        scatter.panels(&evenly(&trade_offs, MOST_PANELS)),
    );
    vec![figure, budgets(&trade_offs, data, language)]
}

/// Of the y axis.
pub fn scale_for<'a>(groups: impl Iterator<Item = &'a Group<'a>>) -> Scale {
    scale_for_span(
        groups.map(|group| group.moments.mean),
        WIDE_SPAN_OF_OUTCOMES,
    )
}

/// A figure with a point for each strategy, and a panel for each n.
pub struct Scatter<'s, 'a> {
    pub data: &'s StudyData<'a>,
    pub costs: &'s StudyData<'a>,
    pub y: Axis,
    pub height: Height<'s>,
    pub has_frontier: bool,
    pub language: &'s Language,
}

impl Scatter<'_, '_> {
    pub fn title(&self) -> String {
        let [y, x] = [self.data, self.costs].map(|data| self.language.name_of(data.measure()));
        say!(self.language, "frontier-title", y = y, x = x)
    }

    pub fn caption(&self, trade_offs: &[TradeOff]) -> String {
        let mut sentences = vec![say!(self.language, "frontier-points")];
        if self.has_frontier {
            sentences.push(say!(self.language, "frontier-caption"));
        }
        let mut offers = trade_offs.iter().flat_map(|each| &each.offers);
        if offers.any(|offer| offer.outcome.unfinished > 0) {
            sentences.push(say!(self.language, "means-arrows"));
        }
        if trade_offs
            .iter()
            .any(|each| each.offers.len() > MOST_POINTS)
        {
            sentences.push(say!(self.language, "frontier-cut", points = MOST_POINTS));
        }
        sentences.join(" ")
    }

    pub fn panels(&self, trade_offs: &[&TradeOff]) -> Vec<Panel> {
        let mut panels = Vec::new();
        for trade_off in trade_offs {
            let setting = size_and_conditions(trade_off.first(), self.data, self.language);
            panels.push(Panel {
                title: setting,
                plot: Plot::Curves(self.curves(trade_off)),
            });
        }
        panels
    }

    fn curves(&self, trade_off: &TradeOff) -> Curves {
        let mut offers = trade_off.offers.clone();
        if offers.len() > MOST_POINTS {
            let places = Places::among(self.data, offers.iter().map(|offer| offer.outcome));
            offers.sort_by_key(|offer| places.of(offer.outcome));
            offers.truncate(MOST_POINTS);
        }
        let mut series = Vec::new();
        for (name, members) in group_by(&offers, |offer| self.family(offer.outcome)) {
            let members = members.into_iter().copied();
            series.push(self.series(name, Mark::Points, members));
        }
        if self.has_frontier && !trade_off.frontier.is_empty() {
            let name = say!(self.language, "series-frontier");
            series.push(self.series(name, Mark::Frontier, trade_off.frontier.iter().copied()));
        }
        Curves {
            x: self.cost_axis(&trade_off.offers),
            y: self.y.clone(),
            series,
        }
    }

    /// Of many strategies, those of one sweep share a colour.
    fn family(&self, group: &Group) -> String {
        if self.data.variants.len() <= MOST_LINES {
            group.cell.label_without(&self.data.terms().conditions)
        } else {
            group.cell.base_label.clone()
        }
    }

    fn series<'a>(
        &self,
        name: String,
        mark: Mark,
        offers: impl Iterator<Item = Offer<'a>>,
    ) -> Series {
        let mut series = Series::new(name, mark, []);
        for Offer { outcome, cost } in offers {
            let x = cost.mean().shown();
            let y = (self.height)(outcome);
            series.points.push(Point { x: x.value, y });
            let label = self.data.player_of(outcome);
            series.details.push(Detail { label, x });
        }
        series
    }

    fn cost_axis(&self, offers: &[Offer]) -> Axis {
        let costs = offers.iter().map(|offer| offer.cost.moments.mean);
        let scale = scale_for_span(costs, WIDE_SPAN);
        Axis::new(mean_name(self.costs, self.language), scale)
    }
}

fn budgets(trade_offs: &[TradeOff], data: &StudyData, language: &Language) -> Exhibit {
    let (mut rows, mut breaks) = (Vec::new(), Vec::new());
    for trade_off in trade_offs {
        breaks.push(rows.len());
        for (number, offer) in (1..).zip(&trade_off.frontier) {
            rows.push(vec![
                Datum::Count(offer.outcome.n()),
                Datum::Count(number),
                Datum::Estimate(offer.cost.mean().shown()),
                Datum::text(offer.outcome.label()),
                Datum::Estimate(offer.outcome.mean().shown()),
            ]);
        }
    }
    let columns = language.columns(&["n", "Ring", "Work", "Strategy", "Mean"]);
    let unit = language.name_of(data.measure());
    Exhibit::table(
        "budgets",
        say!(language, "budgets-title"),
        say!(language, "budgets-caption", unit = unit),
        Table {
            breaks,
            ..Table::new(columns, rows)
        },
    )
}

/// `None` unless some strategy has several sizes.
pub fn growth_table(data: &StudyData, language: &Language) -> Option<Exhibit> {
    let work = data.of_measure(WORK)?;
    let mut rows = Vec::new();
    for (outcomes, costs) in data.variants.iter().zip(&work.variants) {
        let [first, .., last] = costs.fitted_sizes() else {
            continue;
        };
        let per_game = costs.exponent(|cost| Some(cost.mean().shown()));
        let per_move = costs.exponent(|cost| cost.mean_per(outcomes.at(cost.n())?));
        rows.push(vec![
            Datum::text(costs.label()),
            Datum::or_empty(per_game, Datum::Estimate),
            Datum::or_empty(per_move, Datum::Estimate),
            Datum::Count(first.n()),
            Datum::Count(last.n()),
        ]);
    }
    if rows.is_empty() {
        return None;
    }
    let columns = [
        "Strategy",
        "k per game",
        "k per move",
        "Fitted from n",
        "Up to n",
    ];
    let unit = language.name_of(data.measure());
    Some(Exhibit::table(
        "work-growth",
        say!(language, "work-growth-title"),
        say!(language, "work-growth-caption", unit = unit),
        Table::new(language.columns(&columns), rows),
    ))
}
