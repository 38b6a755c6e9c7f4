//! The figures and tables of a search for the best setting.

use indexmap::IndexSet;
use serde_json::Value;

use super::axes::scale_for_span;
use super::captions::at_size;
use crate::content::{
    Axis, Column, Curves, Datum, Exhibit, Language, Mark, Panel, Point, Scale, Series, Table, say,
};
use crate::game::params::spelled;
use crate::output::report::document::{Document, Prominence, Section};
use crate::output::sentences::tuning::values_of;
use crate::results::{Search, SearchedParameter, Setting, Standing};
use crate::stats::Estimate;
use crate::support::lists::extremes;

/// Means are on a logarithmic axis if the highest is this many times the lowest.
const WIDE_SPAN: f64 = 4.0;
const WIDE_SPAN_OF_SIZES: f64 = 20.0;
/// In the order of their colours, which are the same on every page.
const SERIES: [(&str, Mark); 3] = [
    ("series-other-settings", Mark::Points),
    ("series-over-limit", Mark::Points),
    WINNER,
];
const WINNER: (&str, Mark) = ("series-winner", Mark::Chosen);

pub fn fix_colours(document: &mut Document) {
    let names = SERIES.map(|(name, _)| say!(document.language, name));
    document.palette.fix(names);
}

pub fn add_for_an_article(searches: &[Search], document: &mut Document) {
    fix_colours(document);
    for sizes in searches.chunk_by(|a, b| a.id == b.id) {
        let first = document.sections.len();
        add_winners(sizes, document);
        for search in sizes {
            let title = at_size(search.heading(), search.n, document.language);
            add(search, title, document);
        }
        let mut items = document.sections[first..].iter().flat_map(|it| &it.items);
        if items.any(|item| document.placement(item).is_some()) {
            document.searches_shown.push(sizes[0].id.clone());
        }
    }
}

pub fn add<'d>(search: &Search, title: String, document: &'d mut Document) -> &'d mut Section {
    let language = document.language;
    let exhibits = Exhibits { search, language };
    let open = [exhibits.profiles(), exhibits.rivals()].into_iter();
    let mut placed = Prominence::Open.for_all(open.flatten().chain([exhibits.tried()]));
    placed.push((exhibits.all_settings(), Prominence::Folded));
    let id = format!("{}-{}", search.id, search.n);
    let prefix = format!("{}{}-", Document::prefix(&search.id), search.n);
    document.add(&id, title, placed, &prefix)
}

/// The winners of one search at all its `sizes`, if there are several.
pub fn add_winners(sizes: &[Search], document: &mut Document) {
    let ([search, _, ..], language) = (sizes, document.language) else {
        return;
    };
    let exhibits = Exhibits { search, language };
    let row = |each: &Search| [vec![Datum::Count(each.n)], exhibits.row(&each.winner)].concat();
    let columns = [language.columns(&["n"]), exhibits.columns()].concat();
    let table = Table::new(columns, sizes.iter().map(row).collect());
    let title = say!(language, "tuned-winners-title");
    let caption = say!(language, "tuned-winners-caption");
    let table = Exhibit::table("winners", title, caption, table);
    let placed = Prominence::Open.for_all([exhibits.best_values(sizes), table]);
    let prefix = Document::prefix(&search.id);
    document.add(&search.id, search.heading().into(), placed, &prefix);
}

struct Exhibits<'a> {
    search: &'a Search,
    language: &'a Language,
}

impl Exhibits<'_> {
    fn outcome_axis(&self, settings: &[Setting]) -> Axis {
        let means = settings.iter().map(|setting| setting.mean.value);
        let name = self.language.mean_of(&self.search.terms.outcome);
        Axis::new(name, scale_for_span(means, WIDE_SPAN))
    }

    fn label(&self, setting: &Setting) -> String {
        let names = self.search.parameters.iter().map(|each| &each.name);
        values_of(&setting.values, names)
    }

    fn empty_series(&self, (name, mark): (&str, Mark)) -> Series {
        Series::new(say!(self.language, name), mark, [])
    }

    /// The winner is drawn last, on top.
    fn scattered<'s>(
        &self,
        settings: impl Iterator<Item = (Estimate, &'s Setting)>,
    ) -> Vec<Series> {
        let [mut others, mut over, mut winner] = SERIES.map(|each| self.empty_series(each));
        for (x, setting) in settings {
            let own = if setting.values == self.search.winner.values {
                &mut winner
            } else if setting.is_over_a_limit {
                &mut over
            } else {
                &mut others
            };
            own.add_named(self.label(setting), x, setting.mean);
        }
        Series::with_points([others, over, winner])
    }

    fn profiles(&self) -> Option<Exhibit> {
        let Self { search, language } = *self;
        let mut panels = Vec::new();
        let profiles = search.parameters.iter().zip(&search.profiles);
        for (place, (parameter, settings)) in profiles.enumerate() {
            let (x, numbers) = parameter_axis(parameter, place, &Vec::from_iter(settings));
            let y = self.outcome_axis(settings);
            let series = self.scattered(numbers.into_iter().map(Estimate::exact).zip(settings));
            panels.push(Panel::curves(&parameter.name, Curves { x, y, series }));
        }
        let title = say!(language, "tuned-profiles-title");
        let better = search.terms.outcome.better.word();
        let mut caption = vec![say!(language, "tuned-profiles-caption", better)];
        let mut settings = search.profiles.iter().flatten();
        let has_lower_bounds = settings.any(|setting| setting.mean.is_lower_bound());
        caption.extend(language.say_if(has_lower_bounds, "means-arrows"));
        (!panels.is_empty())
            .then(|| Exhibit::panels("parameters", title, caption.join(" "), panels))
    }

    /// Runners-up that tie with a winner show how loosely the games pin it down.
    fn best_values(&self, sizes: &[Search]) -> Exhibit {
        let mut best = Vec::new();
        for search in sizes {
            let rivals = search.rivals.iter();
            let ties = rivals.filter(|rival| rival.standing == Standing::Tied);
            best.extend(ties.map(|rival| (search.n as f64, &rival.setting, false)));
            best.push((search.n as f64, &search.winner, true));
        }
        let scale = scale_for_span(best.iter().map(|&(n, ..)| n), WIDE_SPAN_OF_SIZES);
        let settings = Vec::from_iter(best.iter().map(|&(_, setting, _)| setting));
        let mut panels = Vec::new();
        for (place, parameter) in self.search.parameters.iter().enumerate() {
            let (y, numbers) = parameter_axis(parameter, place, &settings);
            let mut series =
                [("series-tied", Mark::Points), WINNER].map(|each| self.empty_series(each));
            for (&(n, setting, has_won), number) in best.iter().zip(numbers) {
                let [x, y] = [n, number].map(Estimate::exact);
                series[usize::from(has_won)].add_named(self.label(setting), x, y);
            }
            let (x, series) = (Axis::new("n", scale.clone()), Series::with_points(series));
            panels.push(Panel::curves(&parameter.name, Curves { x, y, series }));
        }
        let title = say!(self.language, "tuned-best-title");
        let caption = say!(self.language, "tuned-best-caption");
        Exhibit::panels("best", title, caption, panels)
    }

    fn tried(&self) -> Exhibit {
        let (tried, language) = (&self.search.tried, self.language);
        let panel = |x, series| {
            let y = self.outcome_axis(tried);
            Panel::curves("", Curves { x, y, series })
        };
        let games = tried.iter().map(|each| Estimate::exact(each.games as f64));
        let x = Axis::new(say!(language, "axis-games-spent"), Scale::Log);
        let mut panels = vec![panel(x, self.scattered(games.zip(tried)))];
        for (measure, limit) in self.search.limited_measures() {
            let along = tried
                .iter()
                .filter_map(|setting| Some((setting.measure(&measure.name)?, setting)));
            let is_positive = along.clone().all(|(x, _)| x.value > 0.0);
            let mut series = self.scattered(along);
            if let Some((low, high)) = extremes(tried.iter().map(|setting| setting.mean.value))
                && (limit.most > 0.0 || !is_positive)
            {
                let ends = [low, high].map(|y| Point::exact(limit.most, y));
                let name = say!(language, "series-limit");
                series.push(Series::new(name, Mark::Reference, ends));
            }
            let scale = Scale::Linear.or_log_if(is_positive);
            panels.push(panel(Axis::new(language.mean_of(measure), scale), series));
        }
        let title = say!(language, "tuned-tried-title");
        let caption = say!(language, "tuned-tried-caption");
        Exhibit::panels("tried", title, caption, panels)
    }

    fn columns(&self) -> Vec<Column> {
        let Self { search, language } = *self;
        let mut columns =
            Vec::from_iter(search.parameters.iter().map(|it| Column::named(&it.name)));
        columns.push(language.column("Mean"));
        for (measure, _) in search.limited_measures() {
            let key = measure.name.clone();
            let heading = say!(language, "column-of-unit", unit = language.name_of(measure));
            columns.push(Column { key, heading });
        }
        columns
    }

    fn row(&self, setting: &Setting) -> Vec<Datum> {
        let mut row = Vec::new();
        for (place, parameter) in self.search.parameters.iter().enumerate() {
            let value = setting.values.value(&parameter.name);
            let (text, key) = (spelled(value), setting.number(place).or(value.as_f64()));
            row.push(Datum::Ordered { text, key });
        }
        row.push(Datum::Estimate(setting.mean));
        for (measure, _) in self.search.limited_measures() {
            row.push(match setting.measure(&measure.name) {
                Some(share) if measure.is_error => Datum::Share(share),
                mean => Datum::or_empty(mean, Datum::Estimate),
            });
        }
        row
    }

    /// `None` if the winner has none.
    fn rivals(&self) -> Option<Exhibit> {
        let Self { search, language } = *self;
        let games = search.rivals.iter().map(|it| it.setting.games).max()?;
        let row = |id: &str, is_good, setting, gap| {
            let word = say!(language, id);
            let verdict = Datum::Verdict { word, is_good };
            [vec![verdict], self.row(setting), vec![gap]].concat()
        };
        let winner = row("series-winner", Some(true), &search.winner, Datum::Empty);
        let mut rows = vec![winner];
        for rival in &search.rivals {
            let (id, is_good) = match rival.standing {
                Standing::Better => ("standing-better", Some(true)),
                Standing::BetterNearALimit => ("standing-near-limit", None),
                Standing::Tied => ("standing-tied", None),
                Standing::Worse => ("standing-worse", Some(false)),
                Standing::OverALimit => ("standing-over-limit", Some(false)),
            };
            rows.push(row(id, is_good, &rival.setting, Datum::Estimate(rival.gap)));
        }
        let mut columns = [language.columns(&["Verdict"]), self.columns()].concat();
        columns.push(language.column("Behind the winner"));
        let exact = search.rivals.iter().all(|rival| rival.setting.is_exact);
        let how_judged = say!(language, "tuned-ties-caption", games, exact);
        let mut caption = vec![how_judged];
        caption.extend(language.say_if(search.paired && !exact, "tuned-ties-paired"));
        let title = say!(language, "tuned-ties-title");
        let table = Table::new(columns, rows);
        Some(Exhibit::table("ties", title, caption.join(" "), table))
    }

    fn all_settings(&self) -> Exhibit {
        let row = |each: &Setting| [self.row(each), vec![Datum::Count(each.games)]].concat();
        let columns = [self.columns(), self.language.columns(&["Games"])].concat();
        let table = Table::new(columns, self.search.tried.iter().map(row).collect());
        let title = say!(self.language, "tuned-settings-title");
        let caption = say!(self.language, "tuned-settings-caption");
        Exhibit::table("settings", title, caption, table)
    }
}

/// An axis for the parameter at `place`, and where each of `settings` lies on it.
fn parameter_axis(
    parameter: &SearchedParameter,
    place: usize,
    settings: &[&Setting],
) -> (Axis, Vec<f64>) {
    let Some(line) = &parameter.line else {
        let values = settings.iter().map(|it| it.values.value(&parameter.name));
        let mut levels: IndexSet<&Value> = values.clone().collect();
        let number = |value: &Value| value.as_f64().unwrap_or_default();
        levels.sort_by(|a, b| number(a).total_cmp(&number(b)));
        let places = values.filter_map(|value| Some(levels.get_index_of(value)? as f64));
        let scale = Scale::Names(levels.iter().map(|value| spelled(value)).collect());
        return (Axis::new(&parameter.name, scale), places.collect());
    };
    let scale = match (line.is_logarithmic, line.is_whole) {
        (true, _) => Scale::Log,
        (false, true) => Scale::Whole,
        (false, false) => Scale::Linear,
    };
    let number = |setting: &&Setting| setting.number(place).unwrap_or_default();
    let places = settings.iter().map(number).collect();
    (Axis::new(&line.name, scale), places)
}
