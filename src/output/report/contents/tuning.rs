//! The page of `guesslab tune`.

use super::axes::scale_for_span;
use crate::content::{
    Axis, Column, Curves, Datum, Detail, Exhibit, Language, Mark, Panel, Plot, Point, Scale,
    Series, Table, say,
};
use crate::experiment::{Hyperparameter, Tuning, TuningPlan};
use crate::game::Measure;
use crate::game::params::spelled;
use crate::output::report::document::{Document, Headline, Placed, Prominence, Provenance};
use crate::output::sentences::tuning as words;
use crate::stats::Estimate;
use crate::support::lists::extremes;
use crate::tuning::{Outcome, Profile, Score, Standing};

/// Means are on a logarithmic axis if the highest is this many times the lowest.
const WIDE_SPAN: f64 = 4.0;
/// In the order of their colours, which are the same on every page.
const SERIES: [(&str, Mark); 3] = [
    ("series-other-settings", Mark::Points),
    ("series-over-limit", Mark::Points),
    ("series-winner", Mark::Chosen),
];

/// `command` makes it again.
pub fn of_tunings(plan: &TuningPlan, outcomes: &[Outcome], command: String) -> Document<'static> {
    let language = plan.language;
    let title = if plan.title.is_empty() {
        say!(language, "tuning-title")
    } else {
        plan.title.clone()
    };
    let mut document = Document::new(title, Vec::new(), language);
    document.description = plan.description.clone();
    document
        .palette
        .reserve(SERIES.map(|(name, _)| say!(language, name)));
    document.provenance = Some(Provenance {
        command,
        source: plan.source.clone(),
        run: String::new(),
        doubts: Vec::new(),
        is_reproducible: true,
    });
    for (tuning, outcome) in plan.tunings.iter().zip(outcomes) {
        Search {
            tuning,
            outcome,
            language,
        }
        .add_to(&mut document);
    }
    document
}

struct Search<'a> {
    tuning: &'a Tuning,
    outcome: &'a Outcome,
    language: &'a Language,
}

impl Search<'_> {
    fn add_to(&self, document: &mut Document) {
        let Self {
            tuning,
            outcome,
            language,
        } = *self;
        let study = &tuning.study.stored;
        let title = words::name(tuning, language);
        let is_allowed = !outcome.winner.is_surely_over_a_limit(tuning);
        let mut paragraphs = vec![
            study.description.clone(),
            words::effects(outcome, tuning, language),
            words::effort(outcome, language),
        ];
        paragraphs.extend(is_allowed.then(|| say!(language, "tuned-paste")));
        paragraphs.retain(|paragraph| !paragraph.is_empty());

        let open = [self.profiles(), self.rivals(), Some(self.tried())];
        let mut exhibits = Vec::new();
        for exhibit in open.into_iter().flatten() {
            let prominence = Prominence::Open;
            exhibits.push(Placed {
                exhibit,
                prominence,
            });
        }
        exhibits.push(Placed {
            exhibit: self.all_settings(),
            prominence: Prominence::Folded,
        });
        let id = format!("{}-{}", study.id, tuning.n);
        document.add_study(&id, &title, paragraphs, exhibits);
        let section = document
            .sections
            .last_mut()
            .expect("one has just been added");
        if is_allowed {
            section.code = tuning.to_paste(&outcome.winner.values);
        }
        let anchor = section.anchor.clone();

        document.findings.push(Headline {
            lead: say!(
                language,
                "page-lead",
                title = if study.title.is_empty() {
                    &study.id
                } else {
                    &study.title
                }
            ),
            anchor: anchor.clone(),
            text: words::winner(outcome, tuning, language),
        });
        for text in words::warnings(outcome, tuning, language) {
            document.findings.push(Headline {
                lead: say!(language, "tuned-warning", search = &title),
                anchor: anchor.clone(),
                text,
            });
        }
    }

    fn better(&self) -> &'static str {
        self.tuning.terms().outcome.better.word()
    }

    fn mean_name(&self, measure: &Measure) -> String {
        let statistic = self.language.word("mean");
        let unit = self.language.name_of(measure);
        say!(
            self.language,
            "axis-statistic",
            statistic = statistic,
            unit = unit
        )
    }

    fn outcome_axis(&self, scores: &[&Score]) -> Axis {
        let means: Vec<f64> = scores.iter().map(|score| score.mean.value).collect();
        let name = self.mean_name(&self.tuning.terms().outcome);
        Axis::new(name, scale_for_span(means, WIDE_SPAN))
    }

    /// The winner is drawn last, on top.
    fn scattered<'s>(&self, scores: impl Iterator<Item = (Estimate, &'s Score)>) -> Vec<Series> {
        let mut series =
            SERIES.map(|(name, mark)| Series::new(say!(self.language, name), mark, []));
        let [others, over, winner] = &mut series;
        for (x, score) in scores {
            let own = if score.place == self.outcome.winner.place {
                &mut *winner
            } else if score.is_surely_over_a_limit(self.tuning) {
                &mut *over
            } else {
                &mut *others
            };
            let y = score.bounded(score.mean);
            own.points.push(Point { x: x.value, y });
            let label = words::setting(&score.values, self.tuning);
            own.details.push(Detail { label, x });
        }
        let drawn = series.into_iter().filter(|each| !each.points.is_empty());
        drawn.collect()
    }

    fn profiles(&self) -> Option<Exhibit> {
        let mut panels = Vec::new();
        for (axis, Profile { scores, .. }) in self.outcome.profiles.iter().enumerate() {
            let hyperparameter = &self.tuning.hyperparameters[axis];
            let mut along = Vec::new();
            for (index, score) in scores.iter().enumerate() {
                let x = hyperparameter
                    .number_at(score.place[axis])
                    .unwrap_or(index as f64);
                along.push((Estimate::exact(x), score));
            }
            let curves = Curves {
                x: hyperparameter_axis(hyperparameter, scores),
                y: self.outcome_axis(&Vec::from_iter(scores)),
                series: self.scattered(along.into_iter()),
            };
            panels.push(Panel {
                title: hyperparameter.name.clone(),
                plot: Plot::Curves(curves),
            });
        }
        let title = say!(self.language, "tuned-profiles-title");
        let caption = say!(
            self.language,
            "tuned-profiles-caption",
            better = self.better()
        );
        (!panels.is_empty()).then(|| Exhibit::panels("parameters", title, caption, panels))
    }

    fn tried(&self) -> Exhibit {
        let language = self.language;
        let tried = &self.outcome.tried;
        let y = self.outcome_axis(&Vec::from_iter(tried));
        let by_games = tried
            .iter()
            .map(|score| (Estimate::exact(score.games as f64), score));
        let mut plots = vec![Curves {
            x: Axis::new(say!(language, "axis-games-spent"), Scale::Log),
            y: y.clone(),
            series: self.scattered(by_games),
        }];
        for measure in self.limited_measures() {
            let along = tried
                .iter()
                .map(|score| (score.measure(&measure.name), score));
            let is_positive = along.clone().all(|(x, _)| x.value > 0.0);
            let scale = if is_positive {
                Scale::Log
            } else {
                Scale::Linear
            };
            let mut series = self.scattered(along);
            series.extend(self.limit_line(measure, &scale));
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

    fn limit_line(&self, measure: &Measure, scale: &Scale) -> Option<Series> {
        let mut limits = self.tuning.limits.iter();
        let x = limits.find(|limit| limit.measure == measure.name)?.most;
        let (low, high) = extremes(self.outcome.tried.iter().map(|score| score.mean.value))?;
        let ends = [low, high].map(|y| Point::exact(x, y));
        let has_a_place = x > 0.0 || !scale.is_logarithmic();
        has_a_place.then(|| Series::new(say!(self.language, "series-limit"), Mark::Reference, ends))
    }

    fn limited_measures(&self) -> impl Iterator<Item = &Measure> {
        let is_limited = |measure: &&Measure| {
            let mut limits = self.tuning.limits.iter();
            limits.any(|limit| limit.measure == measure.name)
        };
        self.tuning.terms().measures.iter().filter(is_limited)
    }

    fn columns(&self) -> Vec<Column> {
        let hyperparameters = self.tuning.hyperparameters.iter();
        let mut columns = Vec::from_iter(
            hyperparameters.map(|hyperparameter| Column::named(&hyperparameter.name)),
        );
        columns.extend(self.language.columns(&["Mean"]));
        columns.extend(
            self.limited_measures()
                .map(|measure| Column::named(&measure.name)),
        );
        columns
    }

    fn row(&self, score: &Score) -> Vec<Datum> {
        let mut row = Vec::new();
        for hyperparameter in &self.tuning.hyperparameters {
            row.push(Datum::text(spelled(
                score.values.value(&hyperparameter.name),
            )));
        }
        row.push(Datum::Estimate(score.bounded(score.mean)));
        for measure in self.limited_measures() {
            let mean = score.measure(&measure.name);
            row.push(if measure.is_error {
                Datum::Share(mean)
            } else {
                Datum::Estimate(score.bounded(mean))
            });
        }
        row
    }

    fn rivals(&self) -> Option<Exhibit> {
        let language = self.language;
        let games = self
            .outcome
            .rivals
            .iter()
            .map(|rival| rival.score.games)
            .max()?;
        let verdict = |id: &str, is_good| Datum::Verdict {
            word: say!(language, id),
            is_good,
        };
        let framed = |verdict, score, gap| [vec![verdict], self.row(score), vec![gap]].concat();
        let winner = verdict("series-winner", Some(true));
        let mut rows = vec![framed(winner, &self.outcome.winner, Datum::Empty)];
        for rival in &self.outcome.rivals {
            let standing = match rival.standing {
                Standing::Better => verdict("standing-better", Some(true)),
                Standing::BetterNearALimit => verdict("standing-near-limit", None),
                Standing::Tied => verdict("standing-tied", None),
                Standing::Worse => verdict("standing-worse", Some(false)),
                Standing::OverALimit => verdict("standing-over-limit", Some(false)),
            };
            rows.push(framed(standing, &rival.score, Datum::Estimate(rival.gap)));
        }
        let mut columns = language.columns(&["Verdict"]);
        columns.extend(self.columns());
        columns.push(language.column("Behind the winner"));
        let is_exact = self.outcome.rivals.iter().all(|rival| rival.score.is_exact);
        let mut caption = vec![say!(
            language,
            "tuned-ties-caption",
            games = games,
            exact = is_exact
        )];
        if self.tuning.study.stored.paired && !is_exact {
            caption.push(say!(language, "tuned-ties-paired"));
        }
        Some(Exhibit::table(
            "ties",
            say!(language, "tuned-ties-title"),
            caption.join(" "),
            Table::new(columns, rows),
        ))
    }

    fn all_settings(&self) -> Exhibit {
        let mut rows = Vec::new();
        for score in &self.outcome.tried {
            rows.push([self.row(score), vec![Datum::Count(score.games)]].concat());
        }
        let columns = [self.columns(), self.language.columns(&["Games"])].concat();
        Exhibit::table(
            "settings",
            say!(self.language, "tuned-settings-title"),
            say!(self.language, "tuned-settings-caption"),
            Table::new(columns, rows),
        )
    }
}

fn hyperparameter_axis(hyperparameter: &Hyperparameter, scores: &[Score]) -> Axis {
    let Some(line) = hyperparameter.number_line() else {
        let values = scores
            .iter()
            .map(|score| score.values.value(&hyperparameter.name));
        return Axis::new(
            &hyperparameter.name,
            Scale::Names(values.map(spelled).collect()),
        );
    };
    let scale = match (line.is_logarithmic, line.is_whole) {
        (true, _) => Scale::Log,
        (false, true) => Scale::Whole,
        (false, false) => Scale::Linear,
    };
    Axis::new(line.name, scale)
}
