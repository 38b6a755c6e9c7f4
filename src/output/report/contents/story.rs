//! Fills an article's calls from the results.

use std::collections::HashMap;

use super::claims;
use crate::analysis::Analysis;
use crate::analysis::claims::{Basis, Evidence, Judgement, gather_for_a_text};
use crate::content::{Language, say};
use crate::output::article::{Article, Call, ExhibitCall, ExhibitKind, WrittenCall};
use crate::output::report::document::{Document, Placement};
use crate::output::report::story::{Part, Story};
use crate::output::sentences::claims as words;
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
    let mut first_anchors = HashMap::new();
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
    document.story = Some(Story { article, parts });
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
            Call::Value { query, decimals } => self.number(query, *decimals),
            Call::Exhibit(exhibit) => self.exhibit(index, exhibit)?,
            Call::Ref { id } => self.reference(id)?,
            Call::Claim(place) => match self.anchors.get(&index) {
                Some(anchor) => Part::Claim {
                    anchor: anchor.clone(),
                    table: claims::alone(
                        &self.judgements[*place],
                        index,
                        self.analysis,
                        self.document,
                    ),
                },
                None => self.verdict(*place),
            },
            Call::Findings => Part::Findings,
            Call::Play(game) => self.game(game),
        })
    }

    fn number(&self, query: &Query, decimals: Option<usize>) -> Part {
        let language = self.language();
        let evidence = gather_for_a_text(query, self.analysis);
        let text = match evidence {
            Some(evidence) => spelled(evidence, decimals, language),
            None => words::measured(None, language),
        };
        let subject = words::subject(query, language);
        let measured = words::measured(evidence, language);
        Part::Number {
            text: with_thousands(&text, language).replace('-', "−"),
            about: say!(language, "article-titled", lead = subject, text = measured),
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
        let mut anchor = self.first_anchors.get(&place).cloned();
        if let Some(all) = claims::table_in(self.document) {
            anchor = anchor.or(Some(all.anchor()));
        }
        Part::Verdict {
            word: self.language().word(judgement.verdict.word()),
            is_good: claims::is_good(judgement.verdict),
            about: judgement.claim.says.clone(),
            anchor,
        }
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

fn spelled(evidence: Evidence, decimals: Option<usize>, language: &Language) -> String {
    let measured = evidence.measured;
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
    let is_range = matches!(evidence.basis, Basis::ExactSet | Basis::Prediction { .. });
    // As a quantile's is, which moves in whole steps.
    let is_whole = [low, value, high].map(f64::fract) == [0.0; 3];
    // A ≥ would say that the value is a bound, as it is only where games were cut off.
    let is_open = !measured.half_width().is_finite() && low < value && value < high;
    if low == high {
        alone(&measured)
    } else if is_range {
        // A ± would pass for a 95% interval.
        interval()
    } else if is_whole || (is_open && !evidence.is_capped) {
        format!("{} ({})", alone(&Estimate::exact(value)), interval())
    } else {
        alone(&measured)
    }
}

/// Tables leave 1024 as it is, but in a sentence it would stand beside 16,384.
fn with_thousands(spelled: &str, language: &Language) -> String {
    let mut words = Vec::new();
    for word in spelled.split(' ') {
        let number = word.trim_start_matches(['(', '-']);
        let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        let signs = &word[..word.len() - number.len()];
        let whole_part = language.grouped(&number[..number.len() - rest.len()]);
        words.push(format!("{signs}{whole_part}{rest}"));
    }
    words.join(" ")
}
