//! What the data show, in sentences.

mod causes;
mod ranking;

use super::claims::Judgement;
use super::split::splits;
use super::{Analysis, Group};
use crate::results::Verdict;
use crate::stats::significance;
use crate::support::text::{counted, excerpt, grouped, listed, listed_briefly, percent};

/// The chance that a right simulation is said to disagree with its exact values.
const DISAGREEMENT_LEVEL: f64 = 0.001;
const MOST_HEADLINES: usize = 4;
/// From fewer intervals, the share that holds the exact value says nothing.
const ENOUGH_INTERVALS: usize = 20;

pub struct Findings {
    /// For the top of the report.
    pub headlines: Vec<String>,
    /// For each study, what the headlines leave out.
    pub by_study: Vec<Vec<String>>,
}

pub fn findings(analysis: &Analysis, judgements: &[Judgement]) -> Findings {
    let answer = analysis
        .studies
        .iter()
        .find_map(|data| Some(causes::split_answer(data, &splits(data)?)));
    let mut by_study: Vec<Vec<String>> = analysis
        .studies
        .iter()
        .map(|data| [ranking::rankings(data), causes::influences(data)].concat())
        .collect();
    let mut headlines: Vec<String> = answer
        .iter()
        .flatten()
        .cloned()
        .chain(claim_count(judgements))
        .collect();
    if answer.is_none() {
        let each = (MOST_HEADLINES / by_study.len().max(1)).max(1);
        for sentences in by_study.iter_mut().take(MOST_HEADLINES) {
            headlines.extend(sentences.drain(..each.min(sentences.len())));
        }
    }
    headlines.extend(unfinished(analysis).into_iter().chain(agreement(analysis)));
    Findings {
        headlines,
        by_study,
    }
}

fn name(group: &Group) -> String {
    format!("“{}”", excerpt(&group.cell.label, 120))
}

/// The label, and its study if there is a choice.
fn full_name(group: &Group, analysis: &Analysis) -> String {
    match analysis.studies.len() {
        1 => name(group),
        _ => format!(
            "{} in the study “{}”",
            name(group),
            excerpt(&group.cell.study, 60)
        ),
    }
}

fn claim_count(judgements: &[Judgement]) -> Option<String> {
    let counts = Verdict::WORDS.iter().map(|&(word, verdict)| {
        (
            judgements
                .iter()
                .filter(|one| one.verdict == verdict)
                .count(),
            word,
        )
    });
    let counts = listed(
        counts
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{count} {word}")),
        "and",
    );
    let unexpected: Vec<_> = judgements
        .iter()
        .filter(|one| !one.is_as_expected())
        .map(|one| excerpt(&one.claim.id, 80))
        .collect();
    let surprise = if unexpected.is_empty() {
        String::new()
    } else {
        format!(" Not as expected: {}.", listed_briefly(&unexpected, 5))
    };
    (!judgements.is_empty()).then(|| {
        format!(
            "{} put to the test: {counts}.{surprise}",
            counted(judgements.len(), "claim")
        )
    })
}

fn unfinished(analysis: &Analysis) -> Option<String> {
    let capped: Vec<&Group> = analysis
        .groups()
        .filter(|group| group.unfinished > 0)
        .collect();
    let share = |group: &Group| group.unfinished as f64 / group.trials as f64;
    let worst = capped.iter().max_by(|a, b| share(a).total_cmp(&share(b)))?;
    Some(format!(
        "Games were left unfinished in {}, up to {} of them ({}, n = {}). They count at the cap, so those means are lower bounds (≥) for play without one.",
        counted(capped.len(), "case"),
        percent(share(worst)),
        full_name(worst, analysis),
        grouped(worst.n()),
    ))
}

fn agreement(analysis: &Analysis) -> Option<String> {
    let known: Vec<(&Group, f64)> = analysis
        .groups()
        .filter_map(|group| Some((group, group.cell.exact_mean?)))
        .collect();
    // Laws cost time, so only a suspicious mean gets the gate's full test.
    let p_value = |(group, exact): &(&Group, f64)| match significance::misses_mean(
        &group.histogram,
        *exact,
    ) {
        p if p <= DISAGREEMENT_LEVEL => group.misses_exact().unwrap_or(p),
        p => p,
    };
    let p_values: Vec<f64> = known.iter().map(p_value).collect();
    let misses = known
        .iter()
        .zip(significance::holm(&p_values))
        .filter(|(_, p)| *p <= DISAGREEMENT_LEVEL);
    let misses: Vec<String> = misses
        .map(|((group, _), _)| {
            format!(
                "{} at n = {}",
                full_name(group, analysis),
                grouped(group.n())
            )
        })
        .collect();
    let compared = counted(known.len(), "comparison");
    if !misses.is_empty() {
        let (count, examples) = (grouped(misses.len()), listed_briefly(&misses, 3));
        return Some(format!(
            "Simulation and exact values disagree in {count} of {compared}: {examples}."
        ));
    }
    // A game that always ends alike says nothing about intervals, but a sample that only happens to does.
    let intervals = known.iter().filter(|(group, exact)| {
        group
            .capped_mean
            .se
            .is_some_and(|se| se > 0.0 || (group.moments.mean - exact).abs() > 1e-9)
    });
    let holds: Vec<bool> = intervals
        .map(|(group, exact)| (group.capped_mean.low..=group.capped_mean.high).contains(exact))
        .collect();
    let coverage = match holds.len() {
        ..ENOUGH_INTERVALS => String::new(),
        count => {
            let held = holds.iter().filter(|&&holds| holds).count();
            format!(
                " The 95% interval holds the exact value in {} of {}.",
                grouped(held),
                grouped(count)
            )
        }
    };
    (!known.is_empty()).then(|| {
        format!("Simulation and exact values agree: there is no significant difference in {compared}.{coverage}")
    })
}
