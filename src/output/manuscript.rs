//! The author's article and template: reading them, and trying them out before any game is played.

use std::collections::HashSet;

use super::article::{Article, Call, Names, pictures};
use super::report::{self, Document, Slot, Template};
use crate::analysis::Analysis;
use crate::analysis::claims::Judgement;
use crate::analysis::findings::findings;
use crate::content::Language;
use crate::experiment::{ExperimentFile, Lookup, Plan};
use crate::game::Registry;
use crate::per_game::presentation;
use crate::results::{ReportSettings, TextFile};
use crate::run::Finished;
use crate::support::input::InputError;
use crate::support::lists::group_by;
use crate::support::text::listed_briefly;

const MOST_WARNINGS: usize = 10;
const MOST_MISTAKES: usize = 40;
const MOST_LINES_LISTED: usize = 10;

/// Each error and warning is a message that shows the faulty line.
#[derive(Default)]
pub struct Manuscript {
    pub article: Option<Article>,
    pub template: Option<Template>,
    pub warnings: Vec<String>,
}

impl Manuscript {
    /// A formula that cannot be set is only a warning here, so that stored results keep their article.
    pub fn read(analysis: &Analysis) -> Result<Self, String> {
        let (mut manuscript, mistakes) = Self::with_mistakes(analysis)?;
        if let Some((file, article)) = article_file(analysis).zip(manuscript.article.as_ref()) {
            if !mistakes.is_empty() {
                return Err(explain_all(mistakes, file));
            }
            let refused = explained(&article.refused_formulas(), file);
            manuscript.warnings.extend(refused);
        }
        Ok(manuscript)
    }

    /// Those of the article's calls.
    fn with_mistakes(analysis: &Analysis) -> Result<(Self, Vec<InputError>), String> {
        let settings = &analysis.results.outline.report;
        let mut manuscript = Self::default();
        if let Some(file) = &settings.template {
            let template = Template::read(&file.text).map_err(|error| file.explain(&error))?;
            if !template.has(Slot::Body) {
                let name = &file.name;
                let warning = format!("{name} has no {{{{ body }}}}, so the page has no results");
                manuscript.warnings.push(warning);
            }
            manuscript.template = Some(template);
        }
        let Some(file) = &settings.article else {
            return Ok((manuscript, Vec::new()));
        };
        let (article, mistakes) = Article::read(file, &names(analysis));
        let warnings = explained(&article.warnings(), file);
        manuscript.warnings.extend(warnings);
        if let Some(template) = &settings.template {
            manuscript.warnings.extend(forbidden(&article, template));
        }
        manuscript.article = Some(article);
        Ok((manuscript, mistakes))
    }
}

fn explained(warnings: &[InputError], file: &TextFile) -> Vec<String> {
    let first = warnings.iter().take(MOST_WARNINGS);
    first.map(|warning| file.explain(warning)).collect()
}

/// A warning for each thing that `article` needs, and that the policy of `template` forbids.
fn forbidden(article: &Article, template: &TextFile) -> Vec<String> {
    let name = &template.name;
    let mut warnings = Vec::new();
    let mut warn = |what: &str, addition: &str| {
        let help = format!("add `{addition}` to its Content-Security-Policy");
        warnings.push(format!("{name} forbids {what}\nhelp: {help}"));
    };
    if article.has_formulas() && template.forbids("font-src") {
        warn("the font of the formulas", "; font-src data:");
    }
    let mut calls = article.calls.iter().map(|written| &written.call);
    if calls.any(|call| matches!(call, Call::Live(_))) && template.forbids("wasm-unsafe-eval") {
        let addition = "'wasm-unsafe-eval'` to `script-src`, and `; worker-src blob:";
        warn("the live panel", addition);
    }
    warnings
}

/// In the order of the text. A mistake that is made many times is shown once, with its other lines.
fn explain_all(mut mistakes: Vec<InputError>, file: &TextFile) -> String {
    mistakes.sort_by_key(|mistake| mistake.span().start);
    let kinds = group_by(&mistakes, |mistake| &mistake.problem);
    let line_of = |mistake: &&InputError| {
        let before = file.text.get(..mistake.span().start).unwrap_or_default();
        (1 + before.matches('\n').count()).to_string()
    };
    let mut messages = Vec::new();
    for alike in kinds.values().take(MOST_MISTAKES) {
        let mut message = file.explain(alike[0]);
        let mut lines = Vec::from_iter(alike.iter().take(MOST_MISTAKES).map(line_of));
        lines.dedup();
        if lines.len() > 1 {
            let others = listed_briefly(&lines[1..], MOST_LINES_LISTED);
            message += &format!("\nnote: the same in line {others}");
        }
        messages.push(message);
    }
    if let more @ 1.. = kinds.len().saturating_sub(MOST_MISTAKES) {
        messages.push(format!("{more} more mistakes are not shown"));
    }
    messages.join("\n\n")
}

fn names<'a>(analysis: &Analysis<'a>) -> Names<'a> {
    let mut games = Vec::new();
    for game in analysis.registry.games() {
        let widget = presentation(game.about()).widget(Language::english());
        games.extend(widget.map(|_| game.about().name));
    }
    Names {
        cells: Lookup::of_results(analysis.results, analysis.registry),
        claims: &analysis.results.outline.claims,
        searches: &analysis.results.searches,
        games,
        registry: analysis.registry,
    }
}

fn article_file<'a>(analysis: &Analysis<'a>) -> Option<&'a TextFile> {
    analysis.results.outline.report.article.as_ref()
}

/// A warning for each call that was proofread, and yet names what `document` lacks.
pub fn gaps(document: &Document, analysis: &Analysis) -> Vec<String> {
    let help = "these results do not give it, as none give times without run.json, or shares of \
                the variance if all games end alike; the page says so in its place";
    let mut warnings = Vec::new();
    for fault in document.faults.iter().take(MOST_WARNINGS) {
        let gap = fault.clone().with_help(help);
        warnings.extend(article_file(analysis).map(|file| file.explain(&gap)));
    }
    warnings
}

/// An article and a template without mistakes.
pub struct Proof {
    pub warnings: Vec<String>,
    /// The ids of the searches that the article names.
    searches: HashSet<String>,
}

/// Stores the article's pictures with it, and gives an error for each that cannot be.
pub fn attach_pictures(settings: &mut ReportSettings) -> Vec<InputError> {
    Vec::from_iter(settings.article.iter_mut().flat_map(pictures::attach))
}

/// Fails with every mistake in the article, those of its `pictures` among them, or with the first in the
/// template.
pub fn proofread(analysis: &Analysis, pictures: Vec<InputError>) -> Result<Proof, String> {
    let (manuscript, mut mistakes) = Manuscript::with_mistakes(analysis)?;
    let mut proof = Proof {
        warnings: manuscript.warnings,
        searches: HashSet::new(),
    };
    let Some((article, file)) = manuscript.article.zip(article_file(analysis)) else {
        return Ok(proof);
    };
    mistakes.extend(pictures);
    mistakes.extend(article.refused_formulas());
    for written in &article.calls {
        if let Call::Tuned { tuned, .. } = &written.call {
            let search = &analysis.results.searches[tuned.search];
            proof.searches.insert(search.id.clone());
        }
    }
    if article.names_an_exhibit() {
        // Verdicts make no difference to what there is, and may take a while.
        let claims = &analysis.results.outline.claims;
        let judgements: Vec<Judgement> = claims.iter().map(Judgement::undecided).collect();
        let findings = findings(analysis, &judgements);
        let sources = report::Sources {
            analysis,
            findings: &findings,
            judgements: &judgements,
            run: None,
        };
        let document = report::of_results(&sources, Some(article), Language::english());
        proof.searches.extend(document.searches_shown);
        mistakes.extend(document.faults);
    }
    if mistakes.is_empty() {
        Ok(proof)
    } else {
        Err(explain_all(mistakes, file))
    }
}

/// Tries the article out, with made-up games in place of those that `plan` is yet to play. The plan gets
/// the article's pictures, and the searches of `file` that the article names. It gives any warnings.
pub fn rehearse(
    plan: &mut Plan,
    file: &ExperimentFile,
    registry: &Registry,
) -> Result<Vec<String>, String> {
    if plan.outline.report.files().next().is_none() {
        return Ok(Vec::new());
    }
    let pictures = attach_pictures(&mut plan.outline.report);
    // A faulty search stands in the way only of an article that may need it.
    let mut faulty_search = String::new();
    match file.searches(registry) {
        Ok(searches) => plan.searches = searches,
        Err(error) => faulty_search = error + "\n\n",
    }
    let made_up = Finished::made_up(plan);
    let analysis = Analysis::new(&made_up.results, registry, &made_up.record.cells);
    let proof = proofread(&analysis, pictures).map_err(|error| faulty_search + &error)?;
    plan.searches
        .retain(|search| proof.searches.contains(search.id()));
    Ok(proof.warnings)
}
