//! Chooses the figures and tables that suit the results. It names no game.

mod accuracy;
mod axes;
mod captions;
mod claims;
mod commands;
mod contest;
mod distributions;
mod errors;
mod extent;
mod failures;
mod findings;
mod gate;
pub mod leaderboard;
mod lines;
mod live;
mod means;
mod moves;
mod opponents;
mod ranking;
mod references;
mod requested;
mod round_robin;
mod searches;
mod selection;
mod split;
mod story;
mod study;
mod sweeps;
mod tables;
mod times;
mod tuning;
mod work;

use self::commands::Commands;
pub use self::gate::{gate_table, narrow_table, of_gate, of_gate_error};
use self::study::{Drawn, StudySources};
pub use self::tables::results_table;
pub use self::tuning::of_tunings;
use super::document::{Document, Prominence, Provenance};
use crate::analysis::claims::Judgement;
use crate::analysis::findings::Findings;
use crate::analysis::{Analysis, StudyData};
use crate::content::{Exhibit, Language, Page, say};
use crate::output::article::Article;
use crate::per_game::{Widget, presentation};
use crate::results::RunRecord;

/// Later studies get their table only.
const MOST_ILLUSTRATED: usize = 40;

/// All that a page about results is made from.
#[derive(Clone, Copy)]
pub struct Sources<'s, 'a> {
    pub analysis: &'s Analysis<'a>,
    pub findings: &'s Findings<'a>,
    pub judgements: &'s [Judgement<'a>],
    pub run: Option<&'s RunRecord>,
}

pub fn of_results<'l>(
    sources: &Sources,
    article: Option<Article>,
    language: &'l Language,
) -> Document<'l> {
    let (analysis, findings, judgements) = (sources.analysis, sources.findings, sources.judgements);
    let outline = &analysis.results.outline;
    let commands = Commands::new(analysis.results, sources.run);
    let title = own_or(&outline.title, say!(language, "untitled"));
    let mut document = Document::new(title, Vec::new(), language);
    document.description = outline.description.clone();
    document.provenance = Some(commands.provenance(analysis, language));

    for request in &outline.figures {
        document.reserve_name(&request.id);
    }
    if let Some(article) = &article {
        story::place_exhibits(article, &mut document);
    }

    let studies = &analysis.studies;
    let (illustrated, further) = studies.split_at(studies.len().min(MOST_ILLUSTRATED));
    let mut drawn = Drawn::default();
    for (place, data) in illustrated.iter().enumerate() {
        let rankings = &findings.by_study[place].rankings;
        let sources = StudySources {
            data,
            rankings,
            commands: &commands,
            language,
        };
        let requested = requested_figures(std::slice::from_ref(data), analysis, language);
        let exhibits = study::exhibits(&sources, requested, &mut drawn);
        let section = document.add_study(&data.study.id, data.heading(), exhibits);
        section.paragraphs = paragraphs(data, language);
    }
    if !further.is_empty() {
        let mut exhibits =
            Prominence::Requested.for_all(requested_figures(further, analysis, language));
        let table = tables::of_further_studies(further, language);
        exhibits.push((table, Prominence::Open));
        let title = say!(language, "section-further");
        document.add("further-studies", title, exhibits, "");
    }
    let failures = failures_without_a_leaderboard(analysis, illustrated, language);
    let title = say!(language, "disqualified-title");
    document.add_section("disqualified", title, Vec::from_iter(failures));
    let title = say!(language, "section-opponents");
    document.add_section("head-to-head", title, opponents::tables(analysis, language));
    searches::add_for_an_article(&analysis.results.searches, &mut document);
    claims::add_section(&mut document, judgements, Some(analysis));
    findings::add(findings, analysis, &mut document);
    if let Some(article) = article {
        story::add(article, analysis, judgements, &mut document);
    } else if outline.report.interactive {
        document.widgets = widgets(analysis, language);
        if live::is_possible(analysis) {
            let panel = live::panel(studies, &live::Start::default(), language);
            document.panels.extend(panel);
        }
    }
    document
}

/// `command` makes it again.
pub fn of_page(page: Page, command: String, language: &Language) -> Document<'_> {
    let mut document = Document::new(page.title, page.findings, language);
    document.description = page.description;
    document.add_section("details", say!(language, "section-details"), page.exhibits);
    document.provenance = Some(Provenance {
        command,
        ..Provenance::default()
    });
    document
}

fn failures_without_a_leaderboard(
    analysis: &Analysis,
    illustrated: &[StudyData],
    language: &Language,
) -> Option<Exhibit> {
    let mut failures = Vec::from_iter(&analysis.results.failures);
    for data in illustrated {
        failures.retain(|failure| failure.study != data.study.id || !leaderboard::is_shown(data));
    }
    failures::table(&failures, language)
}

fn requested_figures(
    studies: &[StudyData],
    analysis: &Analysis,
    language: &Language,
) -> Vec<Exhibit> {
    let mut figures = Vec::new();
    for request in &analysis.results.outline.figures {
        if studies.iter().any(|data| data.study.id == request.study) {
            figures.extend(requested::figure(request, analysis, language));
        }
    }
    figures
}

fn paragraphs(data: &StudyData, language: &Language) -> Vec<String> {
    let mut paragraphs = vec![data.study.description.clone()];
    paragraphs.retain(|text| !text.is_empty());
    paragraphs.extend(language.say_if(data.study.paired, "study-paired"));
    paragraphs
}

/// The author's words, unless there are none.
fn own_or(own: &str, ours: String) -> String {
    if own.is_empty() { ours } else { own.into() }
}

fn widgets(analysis: &Analysis, language: &Language) -> Vec<Widget> {
    let mut widgets = Vec::new();
    for game in analysis.registry.games() {
        let plays_it =
            |data: &StudyData| data.game().is_some() && data.study.game == game.about().name;
        if analysis.studies.iter().any(plays_it) {
            widgets.extend(presentation(game.about()).widget(language));
        }
    }
    widgets
}
