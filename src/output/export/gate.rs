//! The gate's verdict for machines and for pull requests.

use serde_json::{Value, json};

use super::markdown::{markdown as markdown_table, markdown_text};
use crate::analysis::Group;
use crate::analysis::claims::Judgement;
use crate::analysis::gate::{Gate, Outcome, Row, Status, count_statuses};
use crate::content::exhibit::shown;
use crate::output::report::gate_table;
use crate::support::json;
use crate::support::text::xml;

/// A pull-request comment has a size limit.
const MOST_MARKDOWN_ROWS: usize = 200;

pub fn json(gate: &Gate) -> String {
    let side = |group: &Group| {
        let mean = group.capped_mean;
        json!({ "trials": json::integer(group.trials), "unfinished": json::integer(group.unfinished), "mean": mean.value, "se": mean.se })
    };
    let cell = |row: &Row| {
        json!({
            "study": row.group.cell.study,
            "label": row.group.cell.label,
            "n": json::integer(row.group.n()),
            "status": row.status.word(),
            "failed": row.failed,
            "p": row.tests.iter().map(|test| (test.name, test.p)).collect::<Value>(),
            "old": row.old.map(side),
            "new": row.new.map(side),
            "exact_mean": row.group.cell.exact_mean,
            "change": row.change().map(|change| change.value),
            "changed_parameters": row.changed_parameters(),
            "deterministic": row.is_deterministic(),
            "detectable": row.detectable,
            "could_miss_doubling": row.could_miss_a_doubling(),
            "trials_needed": row.trials_needed,
        })
    };
    let claim = |one: &Judgement| json!({ "id": one.claim.id, "verdict": one.verdict.word(), "expect": one.claim.expect.word() });
    json::pretty(&json!({
        "outcome": match gate.outcome() {
            Outcome::Passed => "passed",
            Outcome::Failed => "failed",
            Outcome::TooFewTrials => "too-few-trials",
        },
        "summary": gate.summary(),
        "alpha": gate.settings.alpha,
        "margin": gate.settings.margin,
        "detect": gate.settings.detect,
        "tests": gate.tests,
        "cells": gate.rows.iter().map(cell).collect::<Value>(),
        "claims": gate.judgements.iter().map(claim).collect::<Value>(),
    }))
}

pub fn markdown(gate: &Gate) -> String {
    let summary: String = gate
        .summary()
        .iter()
        .map(|sentence| markdown_text(sentence) + "\n\n")
        .collect();
    let (shown, rest) = gate.rows.split_at(gate.rows.len().min(MOST_MARKDOWN_ROWS));
    let rest = if rest.is_empty() {
        String::new()
    } else {
        format!("\nNot listed: {}.\n", count_statuses(rest))
    };
    format!(
        "## guesslab\n\n{summary}{}{rest}",
        markdown_table(&gate_table(shown.iter()))
    )
}

/// In place of a verdict.
pub fn markdown_error(message: &str) -> String {
    let paragraphs: String = message
        .lines()
        .map(|line| format!("\n{}\n", markdown_text(line.trim())))
        .collect();
    format!("## guesslab\n{paragraphs}")
}

/// In place of a verdict. It is a failure, since not every reader of JUnit shows errors.
pub fn junit_error(message: &str) -> String {
    junit_document(
        &[("guesslab".into(), "verdict".into(), Some(message.into()))],
        message,
    )
}

pub fn junit(gate: &Gate) -> String {
    let cell = |row: &Row| {
        let means = [("old", row.old), ("new", row.new)]
            .into_iter()
            .filter_map(|(side, group)| Some(format!("{side} mean {}", shown(&group?.mean()))));
        let failure = format!(
            "{}: {}",
            row.status.word(),
            row.notes()
                .into_iter()
                .chain(means)
                .collect::<Vec<_>>()
                .join("; ")
        );
        let name = format!("{}, n = {}", row.group.cell.label, row.group.n());
        (
            row.group.cell.study.clone(),
            name,
            (row.status <= Status::TooFewTrials).then_some(failure),
        )
    };
    let claim = |one: &Judgement| {
        let failure = format!(
            "{}, and expected to be {}",
            one.verdict.word(),
            one.claim.expect.word()
        );
        (
            "claims".to_owned(),
            one.claim.id.clone(),
            (!one.is_as_expected()).then_some(failure),
        )
    };
    let no_overlap = (!gate.has_overlap()).then(|| {
        (
            "guesslab".into(),
            "overlap".into(),
            Some("no cell in common".into()),
        )
    });
    let cases: Vec<_> = gate
        .rows
        .iter()
        .map(cell)
        .chain(gate.judgements.iter().map(claim))
        .chain(no_overlap)
        .collect();
    junit_document(&cases, &gate.summary().join("\n"))
}

/// Each case is its class, its name, and why it failed if it did.
fn junit_document(cases: &[(String, String, Option<String>)], summary: &str) -> String {
    let counts = format!(
        "tests=\"{}\" failures=\"{}\"",
        cases.len(),
        cases
            .iter()
            .filter(|(.., failure)| failure.is_some())
            .count()
    );
    let case = |(class, name, failure): &(String, String, Option<String>)| {
        let failure = failure
            .as_ref()
            .map(|message| format!("<failure message=\"{0}\">{0}</failure>", xml(message)))
            .unwrap_or_default();
        format!(
            "<testcase classname=\"{}\" name=\"{}\">{failure}</testcase>\n",
            xml(class),
            xml(name)
        )
    };
    let cases: String = cases.iter().map(case).collect();
    let summary = xml(summary);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n<testsuite name=\"guesslab\" {counts} errors=\"0\">\n{cases}<system-out>{summary}</system-out>\n</testsuite>\n</testsuites>\n"
    )
}
