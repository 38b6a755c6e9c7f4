//! Chooses the figures and tables that suit the results. It names no game.

mod accuracy;
mod axes;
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
use super::document::{Document, Placed, Prominence, Provenance};
use crate::analysis::claims::Judgement;
use crate::analysis::findings::Findings;
use crate::analysis::{Analysis, StudyData};
use crate::content::{Exhibit, Language, Page, say};
use crate::output::article::Article;
use crate::per_game::Widget;
use crate::per_game::presentation;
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
    let Sources {
        analysis,
        findings,
        judgements,
        run,
    } = *sources;
    let outline = &analysis.results.outline;
    let commands = Commands::new(analysis.results, run);
    let title = if outline.title.is_empty() {
        say!(language, "untitled")
    } else {
        outline.title.clone()
    };
    let mut document = Document::new(title, Vec::new(), language);
    document.description = outline.description.clone();
    document.provenance = Some(commands.provenance(analysis, language));

    for request in &outline.figures {
        document.reserve_name(&request.id);
    }
    if let Some(article) = &article {
        story::place_exhibits(article, &mut document);
    }

    let (illustrated, further) = analysis
        .studies
        .split_at(analysis.studies.len().min(MOST_ILLUSTRATED));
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
        document.add_study(
            &data.study.id,
            data.heading(),
            paragraphs(data, language),
            study::exhibits(&sources, requested, &mut drawn),
        );
    }
    if !further.is_empty() {
        let mut exhibits = Vec::new();
        for exhibit in requested_figures(further, analysis, language) {
            exhibits.push(Placed {
                exhibit,
                prominence: Prominence::Requested,
            });
        }
        let exhibit = tables::of_further_studies(further, language);
        exhibits.push(Placed {
            exhibit,
            prominence: Prominence::Open,
        });
        document.add(
            "further-studies",
            say!(language, "section-further"),
            Vec::new(),
            exhibits,
            "",
        );
    }
    document.add_section(
        "disqualified",
        say!(language, "disqualified-title"),
        Vec::from_iter(failures_without_a_leaderboard(
            analysis,
            illustrated,
            language,
        )),
    );
    let opponents = opponents::tables(analysis, language);
    document.add_section(
        "head-to-head",
        say!(language, "section-opponents"),
        opponents,
    );
    searches::add_for_an_article(&analysis.results.searches, &mut document);
    claims::add_section(&mut document, judgements, Some(analysis));
    findings::add(findings, analysis, &mut document);
    if let Some(article) = article {
        story::add(article, analysis, judgements, &mut document);
    } else if outline.report.interactive {
        document.widgets = widgets(analysis, language);
        if live::is_possible(analysis) {
            document.panels.extend(live::panel(
                &analysis.studies,
                &live::Start::default(),
                language,
            ));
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
    for data in illustrated
        .iter()
        .filter(|data| leaderboard::is_shown(data))
    {
        failures.retain(|failure| failure.study != data.study.id);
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
    let description = Some(data.study.description.clone()).filter(|text| !text.is_empty());
    description
        .into_iter()
        .chain(data.study.paired.then(|| say!(language, "study-paired")))
        .collect()
}

fn widgets(analysis: &Analysis, language: &Language) -> Vec<Widget> {
    let mut widgets = Vec::new();
    for game in analysis.registry.games() {
        if analysis
            .studies
            .iter()
            .any(|data| data.game().is_some() && data.study.game == game.about().name)
        {
            widgets.extend(presentation(game.about()).widget(language));
        }
    }
    widgets
}
