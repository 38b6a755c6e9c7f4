//! The author's article and template: reading them, and trying them out before any game is played.

use super::article::{Article, Names};
use super::report::{self, Document, Slot, Template};
use crate::analysis::Analysis;
use crate::analysis::claims::Judgement;
use crate::analysis::findings::findings;
use crate::content::Language;
use crate::experiment::{Lookup, Plan};
use crate::game::Registry;
use crate::per_game::presentation;
use crate::results::TextFile;
use crate::run::Finished;

const MOST_WARNINGS: usize = 10;

/// Each error and warning is a message that shows the faulty line.
#[derive(Default)]
pub struct Manuscript {
    pub article: Option<Article>,
    pub template: Option<Template>,
    pub warnings: Vec<String>,
}

impl Manuscript {
    pub fn read(analysis: &Analysis) -> Result<Self, String> {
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
        if let Some(file) = &settings.article {
            let article = Article::read(&file.text, &names(analysis))
                .map_err(|error| file.explain(&error))?;
            for warning in article.warnings().iter().take(MOST_WARNINGS) {
                manuscript.warnings.push(file.explain(warning));
            }
            manuscript.article = Some(article);
        }
        Ok(manuscript)
    }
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

/// Fails at the first mistake in the article or the template, and otherwise gives any warnings.
pub fn proofread(analysis: &Analysis) -> Result<Vec<String>, String> {
    let manuscript = Manuscript::read(analysis)?;
    if manuscript
        .article
        .as_ref()
        .is_some_and(Article::names_an_exhibit)
    {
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
        let document = report::of_results(&sources, manuscript.article, Language::english());
        if let Some((fault, file)) = document.faults.first().zip(article_file(analysis)) {
            return Err(file.explain(fault));
        }
    }
    Ok(manuscript.warnings)
}

/// Tries the article out, with made-up games in place of those that `plan` is yet to play.
pub fn rehearse(plan: &Plan, registry: &Registry) -> Result<Vec<String>, String> {
    if plan.outline.report.files().next().is_none() {
        return Ok(Vec::new());
    }
    let Finished {
        results, record, ..
    } = Finished::made_up(plan);
    proofread(&Analysis::new(&results, registry, &record.cells))
}
