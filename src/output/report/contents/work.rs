//! Outcomes against their cost, and how that cost grows.

use super::axes::{MOST_LINES, scale_for_span};
use crate::analysis::ranking::Places;
use crate::analysis::trade_off::{self, Offer, TradeOff, WORK};
use crate::analysis::{Group, StudyData};
use crate::content::{
    Axis, Curves, Datum, Exhibit, Language, Mark, Panel, Scale, Series, Table, say,
};
use crate::output::sentences::names::size_and_conditions;
use crate::results::Statistic;
use crate::support::lists::{evenly, group_by};

pub const MOST_PANELS: usize = 4;
/// In one panel, beside the frontier.
const MOST_POINTS: usize = 200;
/// The cost has a logarithmic axis if the dearest is this many times the cheapest.
const WIDE_SPAN: f64 = 20.0;
const WIDE_SPAN_OF_OUTCOMES: f64 = 4.0;

pub fn exhibits(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let trade_offs = trade_off::of_study(data);
    let Some(work) = data.of_measure(WORK).filter(|_| !trade_offs.is_empty()) else {
        return Vec::new();
    };
    let scatter = Scatter {
        data,
        costs: work,
        y: Axis::new(language.mean_of(data.measure()), scale_for(data.groups())),
        statistic: Statistic::Mean,
        language,
    };
    let figure = scatter.exhibit("frontier", &trade_offs, MOST_PANELS);
    vec![figure, budgets(&trade_offs, data, language)]
}

/// Of the y axis.
pub fn scale_for<'a>(groups: impl Iterator<Item = &'a Group<'a>>) -> Scale {
    let means = groups.map(|group| group.moments.mean);
    scale_for_span(means, WIDE_SPAN_OF_OUTCOMES)
}

/// A figure with a point for each strategy, and a panel for each n.
pub struct Scatter<'s, 'a> {
    pub data: &'s StudyData<'a>,
    pub costs: &'s StudyData<'a>,
    pub y: Axis,
    /// What the y axis shows. Only means have a frontier.
    pub statistic: Statistic,
    pub language: &'s Language,
}

impl Scatter<'_, '_> {
    pub fn exhibit(&self, id: &str, trade_offs: &[TradeOff], most_panels: usize) -> Exhibit {
        let language = self.language;
        let [y, x] = [self.data, self.costs].map(|data| language.name_of(data.measure()));
        let title = say!(language, "frontier-title", y, x);

        let mut caption = vec![say!(language, "frontier-points")];
        caption.extend(language.say_if(self.statistic == Statistic::Mean, "frontier-caption"));
        let mut offers = trade_offs.iter().flat_map(|each| &each.offers);
        let has_unfinished = offers.any(|offer| offer.outcome.unfinished > 0);
        caption.extend(language.say_if(has_unfinished, "means-arrows"));
        if trade_offs.iter().any(|it| it.offers.len() > MOST_POINTS) {
            caption.push(say!(language, "frontier-cut", points = MOST_POINTS));
        }

        let mut panels = Vec::new();
        for trade_off in evenly(trade_offs, most_panels) {
            let setting = size_and_conditions(trade_off.first(), self.data, language);
            panels.push(Panel::curves(setting, self.curves(trade_off)));
        }
        Exhibit::panels(id, title, caption.join(" "), panels)
    }

    fn curves(&self, trade_off: &TradeOff) -> Curves {
        let mut offers = trade_off.offers.clone();
        if offers.len() > MOST_POINTS {
            let places = Places::among(self.data, offers.iter().map(|offer| offer.outcome));
            offers.sort_by_key(|offer| places.of(offer.outcome));
            offers.truncate(MOST_POINTS);
        }
        let mut series = Vec::new();
        for (name, members) in group_by(offers, |offer| self.family(offer.outcome)) {
            series.push(self.series(name, Mark::Points, &members));
        }
        if self.statistic == Statistic::Mean && !trade_off.frontier.is_empty() {
            let name = say!(self.language, "series-frontier");
            series.push(self.series(name, Mark::Frontier, &trade_off.frontier));
        }
        let costs = trade_off.offers.iter().map(|offer| offer.cost.moments.mean);
        let scale = scale_for_span(costs, WIDE_SPAN);
        let x = Axis::new(self.language.mean_of(self.costs.measure()), scale);
        let y = self.y.clone();
        Curves { x, y, series }
    }

    /// Of many strategies, those of one sweep share a colour.
    fn family(&self, group: &Group) -> String {
        if self.data.variants.len() <= MOST_LINES {
            group.cell.label_without(&self.data.terms().conditions)
        } else {
            group.cell.base_label.clone()
        }
    }

    fn series(&self, name: String, mark: Mark, offers: &[Offer]) -> Series {
        let mut series = Series::new(name, mark, []);
        for Offer { outcome, cost } in offers {
            let y = match self.statistic {
                Statistic::Mean => outcome.mean().shown(),
                statistic => outcome.summary(statistic).sample(),
            };
            series.add_named(self.data.player_of(outcome), cost.mean().shown(), y);
        }
        series
    }
}

fn budgets(trade_offs: &[TradeOff], data: &StudyData, language: &Language) -> Exhibit {
    let row = |(number, offer): (u64, &Offer)| {
        vec![
            Datum::Count(offer.outcome.n()),
            Datum::Count(number),
            Datum::Estimate(offer.cost.mean().shown()),
            Datum::text(offer.outcome.label()),
            Datum::Estimate(offer.outcome.mean().shown()),
        ]
    };
    let block = |trade_off: &TradeOff| (1..).zip(&trade_off.frontier).map(row).collect();
    let columns = language.columns(&["n", "Ring", "Work", "Strategy", "Mean"]);
    let table = Table::of_blocks(columns, trade_offs.iter().map(block));
    let unit = language.name_of(data.measure());
    let caption = say!(language, "budgets-caption", unit);
    Exhibit::table("budgets", say!(language, "budgets-title"), caption, table)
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

    let columns = [
        "Strategy",
        "k per game",
        "k per move",
        "Fitted from n",
        "Up to n",
    ];
    let unit = language.name_of(data.measure());
    let title = say!(language, "work-growth-title");
    let caption = say!(language, "work-growth-caption", unit);
    let table = Table::new(language.columns(&columns), rows);
    (!table.rows.is_empty()).then(|| Exhibit::table("work-growth", title, caption, table))
}
