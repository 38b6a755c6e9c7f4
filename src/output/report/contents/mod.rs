//! Chooses the figures and tables that suit the results. It names no game.

mod claims;
mod distributions;
mod gate;
mod means;
mod opponents;
mod requested;
mod split;
mod sweeps;
mod tables;
mod times;

pub use self::gate::{gate_table, of_gate, of_gate_error};
pub use self::tables::results_table;
use super::{Document, Provenance};
use crate::analysis::claims::Judgement;
use crate::analysis::findings::Findings;
use crate::analysis::{Analysis, StudyData};
use crate::content::exhibit::{Axis, Exhibit, Scale};
use crate::game::program as external;
use crate::results::{Results, RunRecord};
use crate::support::text::{counted, duration, shell_line};

/// More lines than this in one plot cannot be told apart.
const MOST_LINES: usize = 8;
/// Later studies get their table only.
const MOST_ILLUSTRATED: usize = 40;

pub fn of_results(
    analysis: &Analysis,
    findings: &Findings,
    judgements: &[Judgement],
    run: Option<&RunRecord>,
) -> Document {
    let results = analysis.results;
    let commands = Commands::new(results, run);
    let mut document = Document {
        title: if results.title.is_empty() {
            "Results".into()
        } else {
            results.title.clone()
        },
        description: results.description.clone(),
        findings: findings.headlines.clone(),
        provenance: Some(Provenance {
            command: commands.run(),
            source: results.source.clone(),
            run: run.map_or(
                "First save the text below under that name.".into(),
                run_in_words,
            ),
        }),
        whole_tables: "the files beside this page",
        ..Document::default()
    };
    if !judgements.is_empty() {
        document.add_section("Claims", None, Vec::new(), vec![claims::table(judgements)]);
    }
    let opponents = opponents::tables(analysis);
    if !opponents.is_empty() {
        document.add_section("Head to head", None, Vec::new(), opponents);
    }
    let (own, rest) = analysis
        .studies
        .split_at(analysis.studies.len().min(MOST_ILLUSTRATED));
    let requested: Vec<Exhibit> = results
        .figures
        .iter()
        .filter_map(|request| requested::figure(request, analysis))
        .collect();
    if !requested.is_empty() {
        document.add_section("Featured figures", None, Vec::new(), requested);
    }
    for (data, sentences) in own.iter().zip(&findings.by_study) {
        let paragraphs = [data.study.description.clone()]
            .into_iter()
            .chain(sentences.iter().cloned())
            .collect();
        document.add_section(
            data.heading(),
            Some(&data.study.id),
            paragraphs,
            study_exhibits(data, &commands),
        );
    }
    if !rest.is_empty() {
        let table = results_table(rest.iter().flat_map(StudyData::groups), true);
        document.add_section(
            "Further studies",
            None,
            Vec::new(),
            vec![Exhibit::table(
                "further-results",
                "All results",
                tables::CAPTION,
                table,
            )],
        );
    }
    if results.report.interactive {
        let is_played = |name: &str| analysis.studies.iter().any(|data| data.study.game == name);
        document.widgets = analysis
            .registry
            .games()
            .filter(|game| is_played(game.about().name))
            .filter_map(|game| game.widget())
            .collect();
    }
    document
}

fn study_exhibits(data: &StudyData, commands: &Commands) -> Vec<Exhibit> {
    let mut exhibits = split::exhibits(data);
    let (overview, sweeps) = (
        Vec::from_iter(means::overview(data)),
        sweeps::exhibits(data),
    );
    // Of a large sweep, what its parameters do says more than the list of its variants.
    exhibits.extend(
        if data.series.len() > MOST_LINES {
            [sweeps, overview]
        } else {
            [overview, sweeps]
        }
        .concat(),
    );
    exhibits.extend(distributions::overview(data));
    let setups: Vec<_> = data.groups().filter_map(|group| group.revived()).collect();
    exhibits.extend(data.game.exhibits(&data.study.extras, &setups));
    exhibits.extend(times::exhibits(data));
    exhibits.push(Exhibit::table(
        "results",
        "All results",
        tables::CAPTION,
        results_table(data.groups(), false),
    ));
    exhibits.extend(tables::worst_games(data, commands));
    exhibits
}

/// The axis for a game's n.
fn size_axis(data: &StudyData, sizes: impl Iterator<Item = u64> + Clone) -> Axis {
    let about = data.game.about();
    let span = sizes.clone().max().unwrap_or(1) / sizes.min().unwrap_or(1);
    match () {
        () if about.logarithmic => Axis::scaled("n", Scale::Log2),
        () => Axis::scaled(
            &format!("n ({})", about.size),
            if span > 300 { Scale::Log } else { Scale::Whole },
        ),
    }
}

/// Logarithmic where the largest values would flatten the rest.
fn fitting_scale(values: impl Iterator<Item = f64>) -> Scale {
    let mut positive: Vec<f64> = values.filter(|&value| value > 0.0).collect();
    positive.sort_by(f64::total_cmp);
    match positive[..] {
        [.., most] if most > 12.0 * positive[positive.len() / 2] => Scale::Log,
        _ => Scale::Linear,
    }
}

fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}

fn run_in_words(run: &RunRecord) -> String {
    format!(
        "This run took {} on {} ({}), with version {}.",
        duration(run.seconds),
        counted(run.threads, "thread"),
        run.machine,
        run.version
    )
}

/// The command lines that lead back to these results.
struct Commands<'a> {
    program: &'a str,
    file: &'a str,
    results: &'a Results,
}

impl<'a> Commands<'a> {
    fn new(results: &'a Results, run: Option<&'a RunRecord>) -> Self {
        let program = run
            .and_then(|run| run.command.first())
            .map_or("guesslab", String::as_str);
        Self {
            program,
            file: run.map_or("experiment.toml", |run| &run.file),
            results,
        }
    }

    fn run(&self) -> String {
        let overrides = self.results.overrides;
        let mut words = vec![self.program.into(), "run".into(), self.file.to_owned()];
        words.extend(
            overrides
                .seed
                .iter()
                .flat_map(|seed| ["--seed".into(), seed.0.to_string()]),
        );
        words.extend(
            overrides
                .trials
                .iter()
                .flat_map(|trials| ["--trials".into(), trials.to_string()]),
        );
        let has_commands = self
            .results
            .cells
            .iter()
            .any(|cell| cell.setup.strategy == external::STRATEGY);
        words.extend(has_commands.then(|| "--allow-commands".into()));
        shell_line(words)
    }
}
