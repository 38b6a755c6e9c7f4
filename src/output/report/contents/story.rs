//! Fills an article's calls from the results.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::{claims, live};
use crate::analysis::Analysis;
use crate::analysis::claims::{Basis, Evidence, Judgement, digits, gather_for_a_text};
use crate::content::{Language, say};
use crate::game::params;
use crate::output::article::{
    Article, Call, ExhibitCall, ExhibitKind, Format, LiveCall, OfTheWinner, Tuned, WrittenCall,
};
use crate::output::report::document::{Document, Placement};
use crate::output::report::story::{Part, Story};
use crate::output::sentences::claims as words;
use crate::output::sentences::quoted;
use crate::output::sentences::tuning::values_of;
use crate::per_game::presentation;
use crate::results::Query;
use crate::stats::Estimate;
use crate::support::input::InputError;
use crate::support::text::suggest;
use crate::support::words::Words;

/// Numbers the figures and tables that the article has, before the document makes them.
pub fn place_exhibits(article: &Article, document: &mut Document) {
    let mut placements = HashMap::new();
    let mut counts = HashMap::<ExhibitKind, usize>::new();
    for (index, written) in article.calls.iter().enumerate() {
        let Call::Exhibit(exhibit) = &written.call else {
            continue;
        };
        let count = counts.entry(exhibit.kind).or_default();
        *count += 1;
        let message = match exhibit.kind {
            ExhibitKind::Figure => "article-figure",
            ExhibitKind::Table => "article-table",
        };
        let placement = Placement {
            call: index,
            label: say!(document.language, message, number = *count),
            title: exhibit.title.clone(),
            caption: exhibit.caption.clone(),
        };
        let name = document.name_of(&exhibit.id);
        placements.entry(name).or_insert(placement);
    }
    document.placements = Some(placements);
}

/// Calls that name what the document lacks become its `faults`.
pub fn add(
    article: Article,
    analysis: &Analysis,
    judgements: &[Judgement],
    document: &mut Document,
) {
    let mut anchors = HashMap::new();
    let mut first_anchors = HashMap::<usize, String>::new();
    for (index, written) in article.calls.iter().enumerate() {
        if let (Call::Claim(place), true) = (&written.call, written.is_block) {
            let id = &judgements[*place].claim.id;
            let anchor = match first_anchors.get(place) {
                Some(first) => document.unique(&format!("{first}-{index}")),
                None => document.unique(&format!("claim-{id}")),
            };
            first_anchors.entry(*place).or_insert(anchor.clone());
            anchors.insert(index, anchor);
        }
    }
    let mut appendix = Vec::new();
    for (index, written) in article.calls.iter().enumerate() {
        if let Call::Claim(place) = written.call
            && let Entry::Vacant(first) = first_anchors.entry(place)
        {
            let anchor =
                first.insert(document.unique(&format!("claim-{}", judgements[place].claim.id)));
            appendix.push(claims::card(
                &judgements[place],
                anchor.clone(),
                index,
                analysis,
                document,
            ));
        }
    }
    let mut story_builder = StoryBuilder {
        analysis,
        judgements,
        document,
        anchors,
        first_anchors,
    };
    let mut parts = Vec::new();
    for (index, written) in article.calls.iter().enumerate() {
        match story_builder.part(index, written) {
            Ok(part) => parts.push(part),
            Err(fault) => {
                parts.push(Part::Missing(say!(
                    story_builder.language(),
                    "article-missing"
                )));
                story_builder
                    .document
                    .faults
                    .push(fault.placed_at(&written.span));
            }
        }
    }
    document.story = Some(Story {
        article,
        parts,
        appendix,
    });
}

struct StoryBuilder<'t, 'a, 'l> {
    analysis: &'t Analysis<'a>,
    judgements: &'t [Judgement<'a>],
    document: &'t mut Document<'l>,
    /// Of the claims that are shown in full: by the call's index, and by the claim's place.
    anchors: HashMap<usize, String>,
    first_anchors: HashMap<usize, String>,
}

impl<'l> StoryBuilder<'_, '_, 'l> {
    fn language(&self) -> &'l Language {
        self.document.language
    }

    fn part(&mut self, index: usize, written: &WrittenCall) -> Result<Part, InputError> {
        Ok(match &written.call {
            Call::Value { query, format } => self.number(query, *format),
            Call::Tuned { tuned, format } => self.tuned(tuned, *format),
            Call::Exhibit(exhibit) => self.exhibit(index, exhibit)?,
            Call::Ref { id } => self.reference(id)?,
            Call::Claim(place) => match self.anchors.get(&index) {
                Some(anchor) => Part::Claim(
                    claims::card(
                        &self.judgements[*place],
                        anchor.clone(),
                        index,
                        self.analysis,
                        self.document,
                    )
                    .into(),
                ),
                None => self.verdict(*place),
            },
            Call::Findings => Part::Findings,
            Call::Play(game) => self.game(game),
            Call::Live(call) => self.panel(call)?,
        })
    }

    fn number(&self, query: &Query, format: Format) -> Part {
        let language = self.language();
        let evidence = gather_for_a_text(query, self.analysis);
        let digits = digits(query, self.analysis);
        let text = match (evidence, &digits) {
            (Some(_), Some(digits)) => language.grouped(digits),
            (Some(evidence), None) => spelled(evidence.measured, Some(evidence), format, language),
            (None, _) => words::measured(None, None, language),
        };
        Part::Number {
            text,
            about: words::statement(query, evidence, digits.as_deref(), self.analysis, language),
        }
    }

    fn tuned(&self, tuned: &Tuned, format: Format) -> Part {
        let language = self.language();
        let search = &self.analysis.results.searches[tuned.search];
        let mean = |mean: Option<Estimate>| {
            mean.map_or_else(
                || words::measured(None, None, language),
                |mean| spelled(mean, None, format, language),
            )
        };
        let text = match &tuned.what {
            OfTheWinner::Mean => mean(Some(search.winner.mean)),
            OfTheWinner::Measure(name) => mean(search.winner.measure(name)),
            OfTheWinner::Parameter(name) => match search.winner.values.value(name) {
                value if value.is_number() => mean(value.as_f64().map(Estimate::exact)),
                // Such as `width/2.6`.
                value
                    if search
                        .parameters
                        .iter()
                        .any(|each| each.name == *name && each.line.is_some()) =>
                {
                    language.number(params::spelled(value))
                }
                value => params::spelled(value),
            },
        };
        let names = search.parameters.iter().map(|parameter| &parameter.name);
        let setting = values_of(&search.winner.values, names);
        Part::Number {
            text,
            about: say!(
                language,
                "tuned-value",
                strategy = quoted(&search.label, language),
                n = search.n,
                setting = setting
            ),
        }
    }

    fn exhibit(&self, index: usize, call: &ExhibitCall) -> Result<Part, InputError> {
        let kind = call.kind.word();
        let id = &call.id;
        let Some(item) = self.document.item_named(&self.document.name_of(id)) else {
            let mut ids = Vec::new();
            for item in self.document.items().filter(|item| item.kind() == kind) {
                ids.push(item.id());
            }
            return Err(fault(
                format!("there is no {kind} `{id}`"),
                suggest(id, &ids),
            ));
        };
        if item.kind() != kind {
            let problem = format!("`{id}` is a {}, not a {kind}", item.kind());
            return Err(fault(problem, format!("call `{}` for it", item.kind())));
        }
        if self
            .document
            .placement(item)
            .map(|placement| placement.call)
            != Some(index)
        {
            let problem = format!("the {kind} `{id}` is in the article already");
            return Err(fault(problem, "call `ref` to point back to it".into()));
        }
        Ok(Part::Exhibit(item.name.clone()))
    }

    fn reference(&self, id: &str) -> Result<Part, InputError> {
        let document = &*self.document;
        match document.item_named(&document.name_of(id)) {
            Some(item) if document.shows(item) => Ok(Part::Reference(item.name.clone())),
            Some(item) => Err(fault(
                format!("the {} `{id}` is not in the article", item.kind()),
                format!(
                    "give it a place with {{{{ {}(id=\"{id}\") }}}}",
                    item.kind()
                ),
            )),
            None if self.judgements.iter().any(|each| each.claim.id == id) => Err(fault(
                format!("`{id}` is a claim, and `ref` is for figures and tables"),
                "call `claim` in its place".into(),
            )),
            None => {
                let shown = document.items().filter(|item| document.shows(item));
                let ids: Vec<&str> = shown.map(|item| item.id()).collect();
                let problem = format!("the article has no figure or table `{id}`");
                Err(fault(problem, suggest(id, &ids)))
            }
        }
    }

    fn verdict(&self, place: usize) -> Part {
        let judgement = &self.judgements[place];
        Part::Verdict {
            word: self.language().word(judgement.verdict.word()),
            is_good: claims::is_good(judgement.verdict),
            about: judgement.claim.says.clone(),
            anchor: self.first_anchors[&place].clone(),
        }
    }

    fn panel(&mut self, call: &LiveCall) -> Result<Part, InputError> {
        if !live::is_possible(self.analysis) {
            return Ok(Part::Nothing);
        }
        let start = live::Start {
            label: call.label.as_deref(),
            n: call.n,
        };
        let study = self
            .analysis
            .study(&call.study, None)
            .map(std::slice::from_ref);
        let Some(panel) = live::panel(study.unwrap_or_default(), &start, self.language()) else {
            let help = "name a built-in strategy of a built-in game, without a long list of weights; programs and your own Rust code cannot run there";
            return Err(fault("a browser cannot play this".into(), help.into()));
        };
        self.document.panels.push(panel);
        Ok(Part::Live(self.document.panels.len() - 1))
    }

    fn game(&mut self, name: &str) -> Part {
        let game = self.analysis.registry.built_in(name);
        let widget = game.and_then(|game| presentation(game.about()).widget(self.language()));
        match widget {
            Some(widget) if self.analysis.results.outline.report.interactive => {
                self.document.widgets.push(widget);
                Part::Game(self.document.widgets.len() - 1)
            }
            _ => Part::Nothing,
        }
    }
}

/// It is placed by the caller.
fn fault(problem: String, help: String) -> InputError {
    InputError::in_key("id", problem, help)
}

/// `evidence` says what the interval of `measured` means, if that is not a mean's.
fn spelled(
    measured: Estimate,
    evidence: Option<Evidence>,
    format: Format,
    language: &Language,
) -> String {
    let decimals = format.decimals;
    let measured = if format.is_percent {
        measured.times(100.0)
    } else {
        measured
    };
    let Estimate {
        value, low, high, ..
    } = measured;
    let alone = |estimate: &Estimate| match decimals {
        Some(decimals) => language.estimate_to(decimals, estimate),
        None => language.estimate(estimate),
    };
    let interval = || match decimals {
        Some(decimals) => language.interval_to(decimals, &measured),
        None => language.interval(&measured),
    };
    let is_range = evidence.is_some_and(|evidence| {
        matches!(evidence.basis, Basis::ExactSet | Basis::Prediction { .. })
    });
    // As a quantile's is, which moves in whole steps.
    let is_whole = [low, value, high].map(f64::fract) == [0.0; 3];
    // A ≥ would say that the value is a bound, as it is only where games were cut off.
    let is_open = !measured.half_width().is_finite() && low < value && value < high;
    let text = if low == high {
        alone(&measured)
    } else if is_range {
        // A ± would pass for a 95% interval.
        interval()
    } else if is_whole || (is_open && evidence.is_some_and(|evidence| !evidence.is_capped)) {
        format!("{} ({})", alone(&Estimate::exact(value)), interval())
    } else {
        alone(&measured)
    };
    let text = text.replace('-', "−");
    match text.split_once(" (") {
        _ if !format.is_percent => text,
        Some((value, interval)) => {
            format!("{} ({interval}", say!(language, "percent", number = value))
        }
        None => say!(language, "percent", number = text),
    }
}
