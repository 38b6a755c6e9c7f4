//! Chooses the figures and tables that suit the results. It names no game.

mod axes;
mod claims;
mod commands;
mod distributions;
mod gate;
mod lines;
mod means;
mod opponents;
mod requested;
mod selection;
mod split;
mod sweeps;
mod tables;
mod times;

use self::axes::MOST_LINES;
use self::commands::Commands;
pub use self::gate::{gate_table, of_gate, of_gate_error};
pub use self::tables::results_table;
use super::document::{Document, Provenance};
use crate::analysis::claims::Judgement;
use crate::analysis::{Analysis, StudyData};
use crate::content::{Exhibit, Language, say};
use crate::game::Widget;
use crate::output::sentences::WordedFindings;
use crate::results::RunRecord;
use crate::support::text::duration;

/// Later studies get their table only.
const MOST_ILLUSTRATED: usize = 40;

pub fn of_results<'a>(
    analysis: &Analysis,
    findings: &WordedFindings,
    judgements: &[Judgement],
    run: Option<&RunRecord>,
    language: &'a Language,
) -> Document<'a> {
    let outline = &analysis.results.outline;
    let commands = Commands::new(analysis.results, run);
    let title = if outline.title.is_empty() {
        say!(language, "untitled")
    } else {
        outline.title.clone()
    };
    let mut document = Document::new(title, findings.headlines.clone(), language);
    document.description = outline.description.clone();
    document.provenance = Some(Provenance {
        command: commands.run(),
        source: outline.source.clone(),
        run: about_run(run, language),
    });

    claims::add_section(&mut document, judgements);
    document.add_section(
        "head-to-head",
        say!(language, "section-opponents"),
        opponents::tables(analysis, language),
    );
    let requested = outline
        .figures
        .iter()
        .filter_map(|request| requested::figure(request, analysis, language));
    document.add_section(
        "featured-figures",
        say!(language, "section-featured"),
        requested.collect(),
    );

    let (illustrated, further) = analysis
        .studies
        .split_at(analysis.studies.len().min(MOST_ILLUSTRATED));
    for (data, own_findings) in illustrated.iter().zip(&findings.by_study) {
        let paragraphs = paragraphs(data, own_findings, language);
        document.add_study(
            &data.study.id,
            data.heading(),
            paragraphs,
            study_exhibits(data, &commands, language),
        );
    }
    if !further.is_empty() {
        let table = tables::of_further_studies(further, language);
        document.add_section(
            "further-studies",
            say!(language, "section-further"),
            vec![table],
        );
    }
    if outline.report.interactive {
        document.widgets = widgets(analysis, language);
    }
    document
}

fn paragraphs(data: &StudyData, findings: &[String], language: &Language) -> Vec<String> {
    let mut paragraphs = Vec::new();
    if !data.study.description.is_empty() {
        paragraphs.push(data.study.description.clone());
    }
    if data.study.paired {
        paragraphs.push(say!(language, "study-paired"));
    }
    paragraphs.extend_from_slice(findings);
    paragraphs
}

fn study_exhibits(data: &StudyData, commands: &Commands, language: &Language) -> Vec<Exhibit> {
    let mut exhibits = split::exhibits(data, language);
    // Of a large sweep, what its parameters do says more than the list of its variants.
    if data.variants.len() > MOST_LINES {
        exhibits.extend(sweeps::exhibits(data, language));
        exhibits.push(means::overview(data, language));
    } else {
        exhibits.push(means::overview(data, language));
        exhibits.extend(sweeps::exhibits(data, language));
    }
    exhibits.extend(distributions::overview(data, language));
    exhibits.extend(
        data.measures
            .iter()
            .map(|measure| means::of_measure(measure, language)),
    );
    if let Some(game) = data.game() {
        exhibits.extend(game.exhibits(&data.study.extras, &data.setups(), language));
    }
    exhibits.extend(times::exhibits(data, language));
    exhibits.extend(tables::of_study(data, commands, language));
    exhibits
}

fn widgets(analysis: &Analysis, language: &Language) -> Vec<Widget> {
    let mut widgets = Vec::new();
    for game in analysis.registry.games() {
        if analysis
            .studies
            .iter()
            .any(|data| data.game().is_some() && data.study.game == game.about().name)
        {
            widgets.extend(game.widget(language));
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
        duration = duration(run.seconds),
        threads = run.threads,
        machine = &run.machine,
        version = &run.version,
    )
}
