//! The gate's verdict for programs.

use serde_json::{Value, json};

use crate::analysis::Group;
use crate::analysis::claims::Judgement;
use crate::analysis::gate::{Gate, GatedCell, Outcome, Row};
use crate::content::Language;
use crate::output::sentences;
use crate::support::json;
use crate::support::words::Words;

pub fn verdict(gate: &Gate) -> Value {
    let outcome = match gate.outcome() {
        Outcome::Passed => "passed",
        Outcome::Failed => "failed",
        Outcome::TooFewTrials => "too-few-trials",
    };
    json!({
        "outcome": outcome,
        "summary": sentences::gate::summary(gate, Language::english()),
        "alpha": gate.settings.alpha,
        "margin": gate.settings.margin,
        "detect": gate.settings.detect,
        "tests": gate.tests,
        "cells": gate.cells.iter().map(cell).collect::<Value>(),
        "claims": gate.judgements.iter().map(claim).collect::<Value>(),
    })
}

fn cell(cell: &GatedCell) -> Value {
    let group = cell.outcome.group;
    let mut entry = comparison(&cell.outcome);
    entry["study"] = group.cell.study.as_str().into();
    entry["label"] = group.label().into();
    entry["n"] = json::integer(group.n());
    entry["changed_parameters"] = cell.outcome.changed_parameters().into();
    // A program that reads only this must not miss a measure that has failed.
    entry["status"] = cell.status().word().into();
    entry["stopped_early"] = cell.has_stopped_early().into();
    entry["measures"] = json!({});
    for row in &cell.measures {
        entry["measures"][&row.group.measure().name] = comparison(row);
    }
    entry
}

fn comparison(row: &Row) -> Value {
    json!({
        "status": row.status,
        "better": row.group.better(),
        "failed": row.failed,
        "p": row.tests.iter().map(|test| (test.kind.word(), test.p)).collect::<Value>(),
        "old": row.old.map(side),
        "new": row.new.map(side),
        "exact_mean": row.group.stored_exact_mean(),
        "change": row.change().map(|change| change.value),
        "change_interval": row.change().map(|change| [change.low, change.high]),
        "drift": row.change_since_the_first().map(|change| change.value),
        "paired": row.is_paired(),
        "deterministic": row.is_deterministic(),
        "detectable": row.detectable,
        "could_miss_doubling": row.could_miss_a_doubling(),
        "trials_needed": row.trials_needed,
    })
}

fn side(group: &Group) -> Value {
    json!({
        "trials": json::integer(group.trials),
        "unfinished": json::integer(group.cut_off),
        "missing": json::integer(group.histogram.missing),
        "mean": group.capped_mean().value,
        "se": group.capped_mean().se,
    })
}

fn claim(judgement: &Judgement) -> Value {
    json!({ "id": judgement.claim.id, "verdict": judgement.verdict, "expect": judgement.claim.expect })
}
