//! The gate's verdict as JUnit XML.

use crate::analysis::claims::Judgement;
use crate::analysis::gate::{Gate, Row, Status};
use crate::content::Language;
use crate::output::sentences;
use crate::support::text::xml;
use crate::support::words::Words;

struct Case {
    class: String,
    name: String,
    failure: Option<String>,
    seconds: f64,
}

impl Case {
    fn of_the_gate(name: &str, failure: &str) -> Self {
        Self {
            class: "guesslab".into(),
            name: name.into(),
            failure: Some(failure.into()),
            seconds: 0.0,
        }
    }

    fn of_row(row: &Row) -> Self {
        let mut name = format!("{}, n = {}", row.group.label(), row.group.n());
        if let Some(measure) = row.group.measure_name() {
            name += &format!(", {measure}");
        }
        // A cell's measures come from the same games as its outcome.
        let games = row.new.filter(|_| row.is_about_outcomes());
        let seconds = games.and_then(|new| Some(new.seconds_per_game? * new.trials as f64));
        Self {
            class: row.group.cell.study.clone(),
            name,
            failure: (row.status <= Status::TooFewTrials).then(|| grounds(row)),
            seconds: seconds.unwrap_or(0.0),
        }
    }

    fn of_claim(judgement: &Judgement) -> Self {
        let (verdict, expected) = (judgement.verdict.word(), judgement.claim.expect.word());
        let failure = format!("{verdict}, and expected to be {expected}");
        Self {
            class: "claims".into(),
            name: judgement.claim.id.clone(),
            failure: (!judgement.is_as_expected()).then_some(failure),
            seconds: 0.0,
        }
    }

    fn xml(&self) -> String {
        let failure = match &self.failure {
            Some(message) => format!("<failure message=\"{0}\">{0}</failure>", xml(message)),
            None => String::new(),
        };
        format!(
            "<testcase classname=\"{}\" name=\"{}\" time=\"{:.3}\">{failure}</testcase>\n",
            xml(&self.class),
            xml(&self.name),
            self.seconds
        )
    }
}

fn grounds(row: &Row) -> String {
    let english = Language::english();
    let mut grounds = sentences::gate::notes(row, english);
    for (side, mean) in ["old", "new"].into_iter().zip(row.means()) {
        grounds.extend(mean.map(|mean| format!("{side} mean {}", english.estimate(&mean))));
    }
    format!("{}: {}", row.status.word(), grounds.join("; "))
}

pub fn verdict(gate: &Gate) -> String {
    let mut cases: Vec<Case> = gate.rows().map(Case::of_row).collect();
    cases.extend(gate.judgements.iter().map(Case::of_claim));
    if !gate.has_overlap() {
        cases.push(Case::of_the_gate("overlap", "no cell in common"));
    }
    let summary = sentences::gate::summary(gate, Language::english());
    document(&cases, &summary.join("\n"))
}

/// In place of a verdict. It is a failure, since not every reader of JUnit shows errors.
pub fn error(message: &str) -> String {
    document(&[Case::of_the_gate("verdict", message)], message)
}

fn document(cases: &[Case], summary: &str) -> String {
    let failures = cases.iter().filter(|case| case.failure.is_some()).count();
    let seconds = cases.iter().fold(0.0, |sum, case| sum + case.seconds);
    let tests = cases.len();
    let counts = format!("tests=\"{tests}\" failures=\"{failures}\" time=\"{seconds:.3}\"");
    let cases: String = cases.iter().map(Case::xml).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n\
         <testsuite name=\"guesslab\" {counts} errors=\"0\">\n{cases}<system-out>{}</system-out>\n\
         </testsuite>\n</testsuites>\n",
        xml(summary)
    )
}
