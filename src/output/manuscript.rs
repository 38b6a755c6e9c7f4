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
            let refused = article.refused_formulas();
            manuscript.warnings.extend(
                refused
                    .iter()
                    .take(MOST_WARNINGS)
                    .map(|each| file.explain(each)),
            );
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
                manuscript.warnings.push(format!(
                    "{} has no {{{{ body }}}}, so the page has no results",
                    file.name
                ));
            }
            manuscript.template = Some(template);
        }
        let Some(file) = &settings.article else {
            return Ok((manuscript, Vec::new()));
        };
        let (article, mistakes) = Article::read(file, &names(analysis));
        for warning in article.warnings().iter().take(MOST_WARNINGS) {
            manuscript.warnings.push(file.explain(warning));
        }
        let has_a_panel = article
            .calls
            .iter()
            .any(|written| matches!(written.call, Call::Live(_)));
        let mut need = |permission: &str, what: &str, addition: &str| {
            if let Some(frame) = settings
                .template
                .as_ref()
                .filter(|frame| frame.forbids(permission))
            {
                manuscript.warnings.push(format!(
                    "{} forbids {what}\nhelp: add `{addition}` to its Content-Security-Policy",
                    frame.name
                ));
            }
        };
        if article.has_formulas() {
            need("font-src", "the font of the formulas", "; font-src data:");
        }
        if has_a_panel {
            need(
                "wasm-unsafe-eval",
                "the live panel",
                "'wasm-unsafe-eval'` to `script-src`, and `; worker-src blob:",
            );
        }
        manuscript.article = Some(article);
        Ok((manuscript, mistakes))
    }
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
            message += &format!(
                "\nnote: the same in line {}",
                listed_briefly(&lines[1..], MOST_LINES_LISTED)
            );
        }
        messages.push(message);
    }
    if kinds.len() > MOST_MISTAKES {
        messages.push(format!(
            "{} more mistakes are not shown",
            kinds.len() - MOST_MISTAKES
        ));
    }
    messages.join("\n\n")
}

fn names<'a>(analysis: &Analysis<'a>) -> Names<'a> {
    let mut games = Vec::new();
    for game in analysis.registry.games() {
        if presentation(game.about())
            .widget(Language::english())
            .is_some()
        {
            games.push(game.about().name);
        }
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
    settings
        .article
        .iter_mut()
        .flat_map(pictures::attach)
        .collect()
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
            proof
                .searches
                .insert(analysis.results.searches[tuned.search].id.clone());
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
    let Finished {
        results, record, ..
    } = Finished::made_up(plan);
    let analysis = Analysis::new(&results, registry, &record.cells);
    let proof = proofread(&analysis, pictures).map_err(|error| faulty_search + &error)?;
    plan.searches
        .retain(|search| proof.searches.contains(search.id()));
    Ok(proof.warnings)
}
