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
mod gate;
pub mod leaderboard;
mod lines;
mod means;
mod moves;
mod opponents;
mod ranking;
mod references;
mod requested;
mod round_robin;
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
use super::document::{Document, Headline, Item, Placed, Prominence, Provenance, Section};
use crate::analysis::claims::Judgement;
use crate::analysis::findings::Findings;
use crate::analysis::{Analysis, StudyData};
use crate::content::{Exhibit, Language, Page, say};
use crate::output::article::Article;
use crate::output::sentences::{self, WordedFindings, WordedStudy};
use crate::per_game::Widget;
use crate::per_game::presentation;
use crate::results::RunRecord;
use crate::support::text::{duration, excerpt};

/// Later studies get their table only.
const MOST_ILLUSTRATED: usize = 40;
/// Later studies have their line in their own section.
const MOST_HEADLINES: usize = 12;
const LONGEST_LEAD: usize = 80;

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
    let worded = sentences::findings(findings, analysis, language);
    document.provenance = Some(Provenance {
        command: commands.run(),
        source: outline.source.clone(),
        run: about_run(run, language),
        doubts: worded.doubts.clone(),
        is_reproducible: !analysis.groups().any(|group| group.is_irreproducible()),
    });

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
            paragraphs(
                data,
                &worded.by_study[place],
                place >= MOST_HEADLINES,
                language,
            ),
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
    claims::add_section(&mut document, judgements, Some(analysis));
    document.findings = headlines(worded, &document);
    if let Some(article) = article {
        story::add(article, analysis, judgements, &mut document);
    } else if outline.report.interactive {
        document.widgets = widgets(analysis, language);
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
        source: String::new(),
        run: String::new(),
        doubts: Vec::new(),
        is_reproducible: true,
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

/// The sections of `document` begin with those of the studies, and end with any claims.
fn headlines(worded: WordedFindings, document: &Document) -> Vec<Headline> {
    let language = document.language;
    let mut headlines = Vec::from_iter(worded.doubts.into_iter().map(Headline::plain));
    if let (Some(text), Some(section)) = (worded.verdicts, document.sections.last()) {
        let lead = say!(language, "page-lead", title = &section.title);
        headlines.push(Headline {
            lead,
            anchor: anchor_for(section, document),
            text,
        });
    }
    let studies = worded.by_study.len();
    for (own, section) in worded
        .by_study
        .into_iter()
        .zip(&document.sections)
        .take(MOST_HEADLINES)
    {
        headlines.push(Headline {
            lead: say!(
                language,
                "page-lead",
                title = excerpt(&section.title, LONGEST_LEAD)
            ),
            anchor: anchor_for(section, document),
            text: own.line,
        });
    }
    if studies > MOST_HEADLINES {
        let more = say!(
            language,
            "page-more-studies",
            studies = studies - MOST_HEADLINES
        );
        headlines.push(Headline::plain(more));
    }
    headlines.extend(worded.checks.into_iter().map(Headline::plain));
    headlines
}

/// Of its first figure, or else its own. An article has no sections, and may have nothing of this one.
fn anchor_for(section: &Section, document: &Document) -> String {
    let is_article = document.placements.is_some();
    let mut shown = section.items.iter().filter(|item| document.shows(item));
    let mut figures = shown.clone().filter(|item| item.drawing.is_some());
    match figures.find(|item| is_article || item.is_open()) {
        Some(figure) => figure.anchor(),
        None if is_article => shown.next().map(Item::anchor).unwrap_or_default(),
        None => section.anchor.clone(),
    }
}

fn paragraphs(
    data: &StudyData,
    findings: &WordedStudy,
    with_line: bool,
    language: &Language,
) -> Vec<String> {
    let mut paragraphs = Vec::new();
    if !data.study.description.is_empty() {
        paragraphs.push(data.study.description.clone());
    }
    if data.study.paired {
        paragraphs.push(say!(language, "study-paired"));
    }
    if with_line {
        paragraphs.push(findings.line.clone());
    }
    paragraphs.extend_from_slice(&findings.further);
    paragraphs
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

fn about_run(run: Option<&RunRecord>, language: &Language) -> String {
    let Some(run) = run else {
        return say!(language, "run-unknown");
    };
    say!(
        language,
        "run",
        duration = language.number(duration(run.seconds)),
        threads = run.threads,
        machine = &run.machine,
        version = &run.version,
    )
}
