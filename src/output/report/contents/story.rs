//! Fills an article's calls from the results.

use std::collections::HashMap;

use super::{claims, live};
use crate::analysis::Analysis;
use crate::analysis::claims::{Basis, Evidence, Judgement, digits, gather_for_a_text};
use crate::content::{Language, say};
use crate::game::params;
use crate::output::article::{
    Article, Call, ExhibitCall, ExhibitKind, Format, LiveCall, OfTheWinner, Tuned, WrittenCall,
};
use crate::output::report::document::{Document, Item, Placement};
use crate::output::report::story::{Card, Part, Story};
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
    let mut builder = StoryBuilder {
        analysis,
        judgements,
        language: document.language,
        document,
        anchors: HashMap::new(),
        first_anchors: HashMap::new(),
    };
    let appendix = builder.anchor_claims(&article.calls);
    let mut parts = Vec::new();
    for (index, written) in article.calls.iter().enumerate() {
        parts.push(builder.part(index, &written.call).unwrap_or_else(|fault| {
            builder.document.faults.push(fault.placed_at(&written.span));
            Part::Missing(say!(builder.language, "article-missing"))
        }));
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
    language: &'l Language,
    document: &'t mut Document<'l>,
    /// Of the claims that are shown in full: by the call's index, and by the claim's place.
    anchors: HashMap<usize, String>,
    first_anchors: HashMap<usize, String>,
}

impl StoryBuilder<'_, '_, '_> {
    /// Gives the cards of the claims that no call shows in full.
    fn anchor_claims(&mut self, calls: &[WrittenCall]) -> Vec<Card> {
        let usual = |place: usize| format!("claim-{}", self.judgements[place].claim.id);
        for (index, written) in calls.iter().enumerate() {
            if let (&Call::Claim(place), true) = (&written.call, written.is_block) {
                let anchor = self.document.unique(&match self.first_anchors.get(&place) {
                    Some(first) => format!("{first}-{index}"),
                    None => usual(place),
                });
                self.first_anchors.entry(place).or_insert(anchor.clone());
                self.anchors.insert(index, anchor);
            }
        }
        let mut appendix = Vec::new();
        for (index, written) in calls.iter().enumerate() {
            if let Call::Claim(place) = written.call
                && !self.first_anchors.contains_key(&place)
            {
                let anchor = self.document.unique(&usual(place));
                appendix.push(self.card(place, &anchor, index));
                self.first_anchors.insert(place, anchor);
            }
        }
        appendix
    }

    fn card(&self, place: usize, anchor: &str, call: usize) -> Card {
        let judgement = &self.judgements[place];
        claims::card(judgement, anchor.into(), call, self.analysis, self.document)
    }

    fn part(&mut self, index: usize, call: &Call) -> Result<Part, InputError> {
        Ok(match call {
            Call::Value { query, format } => self.number(query, *format),
            Call::Tuned { tuned, format } => self.tuned(tuned, *format),
            Call::Exhibit(exhibit) => self.exhibit(index, exhibit)?,
            Call::Ref { id } => self.reference(id)?,
            Call::Claim(place) => match self.anchors.get(&index) {
                Some(anchor) => Part::Claim(self.card(*place, anchor, index).into()),
                None => self.verdict(*place),
            },
            Call::Findings => Part::Findings,
            Call::Play(game) => self.game(game),
            Call::Live(call) => self.panel(call)?,
        })
    }

    fn number(&self, query: &Query, format: Format) -> Part {
        let language = self.language;
        let evidence = gather_for_a_text(query, self.analysis);
        let digits = digits(query, self.analysis);
        let text = match (evidence, &digits) {
            (Some(_), Some(digits)) => language.grouped(digits),
            (Some(evidence), None) => spelled(evidence.measured, Some(evidence), format, language),
            (None, _) => words::measured(None, None, language),
        };
        let about = words::statement(query, evidence, digits.as_deref(), self.analysis, language);
        Part::Number { text, about }
    }

    fn tuned(&self, tuned: &Tuned, format: Format) -> Part {
        let language = self.language;
        let search = &self.analysis.results.searches[tuned.search];
        let mean = |mean: Option<Estimate>| match mean {
            Some(mean) => spelled(mean, None, format, language),
            None => words::measured(None, None, language),
        };
        let on_a_line = || search.parameters.iter().filter(|each| each.line.is_some());
        let text = match &tuned.what {
            OfTheWinner::Mean => mean(Some(search.winner.mean)),
            OfTheWinner::Measure(name) => mean(search.winner.measure(name)),
            OfTheWinner::Parameter(name) => match search.winner.values.value(name) {
                value if value.is_number() => mean(value.as_f64().map(Estimate::exact)),
                // Such as `width/2.6`.
                value if on_a_line().any(|each| each.name == *name) => {
                    language.number(params::spelled(value))
                }
                value => params::spelled(value),
            },
        };
        let names = search.parameters.iter().map(|parameter| &parameter.name);
        let about = say!(
            language,
            "tuned-value",
            strategy = quoted(&search.label, language),
            n = search.n,
            setting = values_of(&search.winner.values, names)
        );
        Part::Number { text, about }
    }

    fn exhibit(&self, index: usize, call: &ExhibitCall) -> Result<Part, InputError> {
        let (document, kind, id) = (&*self.document, call.kind.word(), &call.id);
        let Some(item) = document.item_named(&document.name_of(id)) else {
            let of_its_kind = document.items().filter(|item| item.kind() == kind);
            let help = suggest(id, &Vec::from_iter(of_its_kind.map(Item::id)));
            return fault(format!("there is no {kind} `{id}`"), help);
        };
        if item.kind() != kind {
            let problem = format!("`{id}` is a {}, not a {kind}", item.kind());
            return fault(problem, format!("call `{}` for it", item.kind()));
        }
        if document.placement(item).map(|placement| placement.call) != Some(index) {
            let problem = format!("the {kind} `{id}` is in the article already");
            return fault(problem, "call `ref` to point back to it".into());
        }
        Ok(Part::Exhibit(item.name.clone()))
    }

    fn reference(&self, id: &str) -> Result<Part, InputError> {
        let document = &*self.document;
        match document.item_named(&document.name_of(id)) {
            Some(item) if document.shows(item) => Ok(Part::Reference(item.name.clone())),
            Some(item) => {
                let kind = item.kind();
                let help = format!("give it a place with {{{{ {kind}(id=\"{id}\") }}}}");
                fault(format!("the {kind} `{id}` is not in the article"), help)
            }
            None if self.judgements.iter().any(|each| each.claim.id == id) => fault(
                format!("`{id}` is a claim, and `ref` is for figures and tables"),
                "call `claim` in its place".into(),
            ),
            None => {
                let shown = document.items().filter(|item| document.shows(item));
                let help = suggest(id, &Vec::from_iter(shown.map(Item::id)));
                fault(format!("the article has no figure or table `{id}`"), help)
            }
        }
    }

    fn verdict(&self, place: usize) -> Part {
        let judgement = &self.judgements[place];
        Part::Verdict {
            word: self.language.word(judgement.verdict.word()),
            is_good: claims::is_good(judgement.verdict),
            about: judgement.claim.says.clone(),
            anchor: self.first_anchors[&place].clone(),
        }
    }

    fn panel(&mut self, call: &LiveCall) -> Result<Part, InputError> {
        if !live::is_possible(self.analysis) {
            return Ok(Part::Nothing);
        }
        let (label, n) = (call.label.as_deref(), call.n);
        let study = self.analysis.study(&call.study, None);
        let studies = study.map(std::slice::from_ref).unwrap_or_default();
        let Some(panel) = live::panel(studies, &live::Start { label, n }, self.language) else {
            let help = "name a built-in strategy of a built-in game, without a long list of weights; programs and your own Rust code cannot run there";
            return fault("a browser cannot play this".into(), help.into());
        };
        self.document.panels.push(panel);
        Ok(Part::Live(self.document.panels.len() - 1))
    }

    fn game(&mut self, name: &str) -> Part {
        let game = self.analysis.registry.built_in(name);
        let widget = game.and_then(|game| presentation(game.about()).widget(self.language));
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
fn fault(problem: String, help: String) -> Result<Part, InputError> {
    Err(InputError::in_key("id", problem, help))
}

/// `evidence` says what the interval of `measured` means, if that is not a mean's.
fn spelled(
    mut measured: Estimate,
    evidence: Option<Evidence>,
    format: Format,
    language: &Language,
) -> String {
    if format.is_percent {
        measured = measured.times(100.0);
    }
    let (value, low, high) = (measured.value, measured.low, measured.high);
    let alone = |estimate: &Estimate| match format.decimals {
        Some(decimals) => language.estimate_to(decimals, estimate),
        None => language.estimate(estimate),
    };
    let interval = || match format.decimals {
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
