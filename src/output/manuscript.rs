//! The author's article and template: reading them, and trying them out before any game is played.

use super::article::{Article, Names};
use super::report::{self, Document, Slot, Template};
use crate::analysis::Analysis;
use crate::analysis::claims::judge_all;
use crate::analysis::findings::findings;
use crate::content::Language;
use crate::experiment::{Lookup, Plan};
use crate::game::Registry;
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
        if game.widget(Language::english()).is_some() {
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

/// The calls of the article that name what `document` lacks.
pub fn faults(document: &Document, analysis: &Analysis) -> Vec<String> {
    let Some(file) = &analysis.results.outline.report.article else {
        return Vec::new();
    };
    let faults = document.faults.iter().take(MOST_WARNINGS);
    faults.map(|fault| file.explain(fault)).collect()
}

/// Fails at the first mistake in the article or the template, and otherwise gives any warnings.
pub fn proofread(analysis: &Analysis) -> Result<Vec<String>, String> {
    let manuscript = Manuscript::read(analysis)?;
    if manuscript.article.is_some() {
        let judgements = judge_all(analysis);
        let findings = findings(analysis, &judgements);
        let sources = report::Sources {
            analysis,
            findings: &findings,
            judgements: &judgements,
            run: None,
        };
        let document = report::of_results(&sources, manuscript.article, Language::english());
        if let Some(fault) = faults(&document, analysis).into_iter().next() {
            return Err(fault);
        }
    }
    Ok(manuscript.warnings)
}

/// The same with made-up games in place of those that `plan` is yet to play.
pub fn rehearse(plan: &Plan, registry: &Registry) -> Result<Vec<String>, String> {
    if plan.outline.report.files().next().is_none() {
        return Ok(Vec::new());
    }
    let Finished {
        results, record, ..
    } = Finished::made_up(plan);
    proofread(&Analysis::new(&results, registry, &record.cells))
}
