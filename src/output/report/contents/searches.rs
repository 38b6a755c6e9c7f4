//! The figures and tables of a search for the best setting.

use super::axes::scale_for_span;
use crate::content::{
    Axis, Column, Curves, Datum, Detail, Exhibit, Language, Mark, Panel, Plot, Point, Scale,
    Series, Table, say,
};
use crate::game::Measure;
use crate::game::params::spelled;
use crate::output::report::document::{Document, Placed, Prominence, Section};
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
    ("series-winner", Mark::Chosen),
];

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
            add(
                search,
                say!(
                    document.language,
                    "label-at-size",
                    label = search.heading(),
                    n = search.n
                ),
                document,
            );
        }
        let mut items = document.sections[first..]
            .iter()
            .flat_map(|section| &section.items);
        if items.any(|item| document.placement(item).is_some()) {
            document.searches_shown.push(sizes[0].id.clone());
        }
    }
}

pub fn add<'d>(search: &Search, title: String, document: &'d mut Document) -> &'d mut Section {
    let exhibits = Exhibits {
        search,
        language: document.language,
    };
    let open = [
        exhibits.profiles(),
        exhibits.rivals(),
        Some(exhibits.tried()),
    ];
    let mut placed = Vec::from_iter(open.into_iter().flatten().map(|exhibit| Placed {
        exhibit,
        prominence: Prominence::Open,
    }));
    placed.push(Placed {
        exhibit: exhibits.all_settings(),
        prominence: Prominence::Folded,
    });
    let prefix = format!("{}{}-", Document::prefix(&search.id), search.n);
    document.add(
        &format!("{}-{}", search.id, search.n),
        title,
        Vec::new(),
        placed,
        &prefix,
    );
    document
        .sections
        .last_mut()
        .expect("one has just been added")
}

/// The winners of one search at all its `sizes`, if there are several.
pub fn add_winners(sizes: &[Search], document: &mut Document) {
    let ([search, _, ..], language) = (sizes, document.language) else {
        return;
    };
    let exhibits = Exhibits { search, language };
    let row = |each: &Search| [vec![Datum::Count(each.n)], exhibits.row(&each.winner)].concat();
    let table = Table::new(
        [language.columns(&["n"]), exhibits.columns()].concat(),
        sizes.iter().map(row).collect(),
    );
    let both = [
        exhibits.best_values(sizes),
        Exhibit::table(
            "winners",
            say!(language, "tuned-winners-title"),
            say!(language, "tuned-winners-caption"),
            table,
        ),
    ];
    let placed = both.map(|exhibit| Placed {
        exhibit,
        prominence: Prominence::Open,
    });
    document.add(
        &search.id,
        search.heading().into(),
        Vec::new(),
        placed.into(),
        &Document::prefix(&search.id),
    );
}

struct Exhibits<'a> {
    search: &'a Search,
    language: &'a Language,
}

impl Exhibits<'_> {
    fn mean_name(&self, measure: &Measure) -> String {
        let language = self.language;
        say!(
            language,
            "axis-statistic",
            statistic = language.word("mean"),
            unit = language.name_of(measure)
        )
    }

    fn outcome_axis(&self, settings: &[Setting]) -> Axis {
        let means = settings.iter().map(|setting| setting.mean.value);
        Axis::new(
            self.mean_name(&self.search.terms.outcome),
            scale_for_span(means, WIDE_SPAN),
        )
    }

    fn detail(&self, setting: &Setting, x: Estimate) -> Detail {
        let names = self
            .search
            .parameters
            .iter()
            .map(|parameter| &parameter.name);
        Detail {
            label: values_of(&setting.values, names),
            x,
        }
    }

    /// The winner is drawn last, on top.
    fn scattered<'s>(
        &self,
        settings: impl Iterator<Item = (Estimate, &'s Setting)>,
    ) -> Vec<Series> {
        let mut series =
            SERIES.map(|(name, mark)| Series::new(say!(self.language, name), mark, []));
        let [others, over, winner] = &mut series;
        for (x, setting) in settings {
            let own = if setting.values == self.search.winner.values {
                &mut *winner
            } else if setting.is_over_a_limit {
                &mut *over
            } else {
                &mut *others
            };
            own.points.push(Point {
                x: x.value,
                y: setting.mean,
            });
            own.details.push(self.detail(setting, x));
        }
        series
            .into_iter()
            .filter(|each| !each.points.is_empty())
            .collect()
    }

    fn profiles(&self) -> Option<Exhibit> {
        let language = self.language;
        let mut panels = Vec::new();
        for (place, (parameter, settings)) in self
            .search
            .parameters
            .iter()
            .zip(&self.search.profiles)
            .enumerate()
        {
            let (x, numbers) = parameter_axis(parameter, place, &Vec::from_iter(settings));
            let curves = Curves {
                x,
                y: self.outcome_axis(settings),
                series: self.scattered(numbers.into_iter().map(Estimate::exact).zip(settings)),
            };
            panels.push(Panel {
                title: parameter.name.clone(),
                plot: Plot::Curves(curves),
            });
        }
        let title = say!(language, "tuned-profiles-title");
        let mut caption = say!(
            language,
            "tuned-profiles-caption",
            better = self.search.terms.outcome.better.word()
        );
        if self
            .search
            .profiles
            .iter()
            .flatten()
            .any(|setting| setting.mean.is_lower_bound())
        {
            caption = format!("{caption} {}", say!(language, "means-arrows"));
        }
        (!panels.is_empty()).then(|| Exhibit::panels("parameters", title, caption, panels))
    }

    /// Runners-up that tie with a winner show how loosely the games pin it down.
    fn best_values(&self, sizes: &[Search]) -> Exhibit {
        let language = self.language;
        let mut settings = Vec::new();
        for search in sizes {
            let ties = search
                .rivals
                .iter()
                .filter(|rival| rival.standing == Standing::Tied);
            settings.extend(ties.map(|rival| (search.n as f64, &rival.setting, false)));
            settings.push((search.n as f64, &search.winner, true));
        }
        let x = Axis::new(
            "n",
            scale_for_span(settings.iter().map(|each| each.0), WIDE_SPAN_OF_SIZES),
        );
        let mut panels = Vec::new();
        for (place, parameter) in self.search.parameters.iter().enumerate() {
            let (y, numbers) = parameter_axis(
                parameter,
                place,
                &Vec::from_iter(settings.iter().map(|each| each.1)),
            );
            let mut series = [("series-tied", Mark::Points), SERIES[2]]
                .map(|(name, mark)| Series::new(say!(language, name), mark, []));
            for (&(n, setting, has_won), number) in settings.iter().zip(numbers) {
                let own = &mut series[usize::from(has_won)];
                own.points.push(Point::exact(n, number));
                own.details.push(self.detail(setting, Estimate::exact(n)));
            }
            let series = series
                .into_iter()
                .filter(|each| !each.points.is_empty())
                .collect();
            panels.push(Panel {
                title: parameter.name.clone(),
                plot: Plot::Curves(Curves {
                    x: x.clone(),
                    y,
                    series,
                }),
            });
        }
        Exhibit::panels(
            "best",
            say!(language, "tuned-best-title"),
            say!(language, "tuned-best-caption"),
            panels,
        )
    }

    fn tried(&self) -> Exhibit {
        let language = self.language;
        let tried = &self.search.tried;
        let y = self.outcome_axis(tried);
        let by_games = tried
            .iter()
            .map(|setting| (Estimate::exact(setting.games as f64), setting));
        let mut plots = vec![Curves {
            x: Axis::new(say!(language, "axis-games-spent"), Scale::Log),
            y: y.clone(),
            series: self.scattered(by_games),
        }];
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
                series.push(Series::new(
                    say!(language, "series-limit"),
                    Mark::Reference,
                    ends,
                ));
            }
            let scale = if is_positive {
                Scale::Log
            } else {
                Scale::Linear
            };
            plots.push(Curves {
                x: Axis::new(self.mean_name(measure), scale),
                y: y.clone(),
                series,
            });
        }
        let panels = plots
            .into_iter()
            .map(|plot| Panel::untitled(Plot::Curves(plot)));
        Exhibit::panels(
            "tried",
            say!(language, "tuned-tried-title"),
            say!(language, "tuned-tried-caption"),
            panels.collect(),
        )
    }

    fn columns(&self) -> Vec<Column> {
        let language = self.language;
        let mut columns = Vec::from_iter(
            self.search
                .parameters
                .iter()
                .map(|parameter| Column::named(&parameter.name)),
        );
        columns.push(language.column("Mean"));
        for (measure, _) in self.search.limited_measures() {
            let heading = say!(language, "column-of-unit", unit = language.name_of(measure));
            columns.push(Column {
                key: measure.name.clone(),
                heading,
            });
        }
        columns
    }

    fn row(&self, setting: &Setting) -> Vec<Datum> {
        let mut row = Vec::new();
        for (place, parameter) in self.search.parameters.iter().enumerate() {
            let value = setting.values.value(&parameter.name);
            row.push(Datum::Ordered {
                text: spelled(value),
                key: setting.number(place).or(value.as_f64()),
            });
        }
        row.push(Datum::Estimate(setting.mean));
        for (measure, _) in self.search.limited_measures() {
            row.push(Datum::or_empty(
                setting.measure(&measure.name),
                if measure.is_error {
                    Datum::Share
                } else {
                    Datum::Estimate
                },
            ));
        }
        row
    }

    fn rivals(&self) -> Option<Exhibit> {
        let (search, language) = (self.search, self.language);
        let games = search
            .rivals
            .iter()
            .map(|rival| rival.setting.games)
            .max()
            .unwrap_or(search.winner.games);
        let framed = |id: &str, is_good, setting, gap| {
            [
                vec![Datum::Verdict {
                    word: say!(language, id),
                    is_good,
                }],
                self.row(setting),
                vec![gap],
            ]
            .concat()
        };
        let mut rows = vec![framed(
            "series-winner",
            Some(true),
            &search.winner,
            Datum::Empty,
        )];
        for rival in &search.rivals {
            let (id, is_good) = match rival.standing {
                Standing::Better => ("standing-better", Some(true)),
                Standing::BetterNearALimit => ("standing-near-limit", None),
                Standing::Tied => ("standing-tied", None),
                Standing::Worse => ("standing-worse", Some(false)),
                Standing::OverALimit => ("standing-over-limit", Some(false)),
            };
            rows.push(framed(
                id,
                is_good,
                &rival.setting,
                Datum::Estimate(rival.gap),
            ));
        }
        let columns = [
            language.columns(&["Verdict"]),
            self.columns(),
            language.columns(&["Behind the winner"]),
        ]
        .concat();
        let is_exact = search.rivals.iter().all(|rival| rival.setting.is_exact);
        let mut caption = vec![say!(
            language,
            "tuned-ties-caption",
            games = games,
            exact = is_exact
        )];
        if search.paired && !is_exact {
            caption.push(say!(language, "tuned-ties-paired"));
        }
        let table = Exhibit::table(
            "ties",
            say!(language, "tuned-ties-title"),
            caption.join(" "),
            Table::new(columns, rows),
        );
        (!search.rivals.is_empty()).then_some(table)
    }

    fn all_settings(&self) -> Exhibit {
        let language = self.language;
        let row =
            |setting: &Setting| [self.row(setting), vec![Datum::Count(setting.games)]].concat();
        let columns = [self.columns(), language.columns(&["Games"])].concat();
        let table = Table::new(columns, self.search.tried.iter().map(row).collect());
        Exhibit::table(
            "settings",
            say!(language, "tuned-settings-title"),
            say!(language, "tuned-settings-caption"),
            table,
        )
    }
}

/// An axis for the parameter at `place`, and where each of `settings` lies on it.
fn parameter_axis(
    parameter: &SearchedParameter,
    place: usize,
    settings: &[&Setting],
) -> (Axis, Vec<f64>) {
    let Some(line) = &parameter.line else {
        let mut values = Vec::from_iter(
            settings
                .iter()
                .map(|setting| setting.values.value(&parameter.name)),
        );
        let own = values.clone();
        values.sort_by(|a, b| {
            a.as_f64()
                .unwrap_or_default()
                .total_cmp(&b.as_f64().unwrap_or_default())
        });
        let values = indexmap::IndexSet::<_>::from_iter(values);
        let numbers = own
            .iter()
            .filter_map(|value| Some(values.get_index_of(value)? as f64));
        let names = values.iter().map(|value| spelled(value)).collect();
        return (
            Axis::new(&parameter.name, Scale::Names(names)),
            numbers.collect(),
        );
    };
    let scale = match (line.is_logarithmic, line.is_whole) {
        (true, _) => Scale::Log,
        (false, true) => Scale::Whole,
        (false, false) => Scale::Linear,
    };
    (
        Axis::new(&line.name, scale),
        settings
            .iter()
            .map(|setting| setting.number(place).unwrap_or_default())
            .collect(),
    )
}
