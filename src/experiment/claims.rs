//! `[[claim]]` tables.

use std::collections::HashSet;

use super::budget::{MAX_TRIALS, distinct_counts};
use super::{Lookup, optional_text, unique_id};
use crate::game::registry::Registry;
use crate::game::{AnswerKind, Question};
use crate::results::{Claim, Claimed, Growth, Solve, Statistic, Subject, Tolerance, Verdict};
use crate::support::input::{Fields, InputError, Node};
use crate::support::json::LargeCount;

pub(super) const KEYS: [&str; 20] = [
    "id",
    "says",
    "source",
    "why",
    "expect",
    "study",
    "strategy",
    "solve",
    "n",
    "statistic",
    "relative_to",
    "growth",
    "value",
    "at_least",
    "at_most",
    "tolerance",
    "sample",
    "simulated",
    "after",
    "known",
];
const SOLVE_KEYS: [&str; 5] = ["solve", "statistic", "n", "after", "known"];

pub(super) fn read_all(
    nodes: &[Node],
    lookup: &Lookup,
    registry: &Registry,
) -> Result<Vec<Claim>, InputError> {
    let mut ids = HashSet::new();
    let read_one = |node| {
        let claim = read(node, lookup, registry)?;
        unique_id(&mut ids, &claim.id, node, "claims").map(|()| claim)
    };
    nodes.iter().map(read_one).collect()
}

fn read(node: &Node, lookup: &Lookup, registry: &Registry) -> Result<Claim, InputError> {
    let fields = node.fields("a claim", &KEYS)?;
    let id = fields.require("id", "\"my-claim\"")?.name()?;
    let says = fields.require("says", "\"the claim in words\"")?.text()?;
    let growth = fields.read("growth", |node| node.pick(Growth::WORDS))?;
    let mut sizes = fields
        .read("n", |node| distinct_counts(node, 1..=i64::MAX as u64))?
        .unwrap_or_default();
    let (mut subject, by_solver) = match fields.one_of(&["strategy", "solve"])? {
        Some(("solve", _)) => {
            fields.require("n", "100")?;
            fields.forbid(
                &["study", "relative_to", "sample", "simulated"],
                "a claim about an exact value",
            )?;
            let solves = sizes
                .iter()
                .map(|&n| solve(&fields, n, registry))
                .collect::<Result<Vec<_>, _>>()?;
            (Subject::Solve(solves[0].0.clone()), Some(solves[0].1))
        }
        _ => (cells(&fields, lookup, &mut sizes, growth.is_some())?, None),
    };
    if growth.is_some() != (sizes.len() > 1) {
        let (problem, help) = match growth {
            Some(_) => (
                "a claim about growth needs several n",
                "list at least two, as in n = [100, 1000]",
            ),
            None => (
                "this claim has several n",
                "give one, or add growth = \"slope\", \"exponent\" or \"factor\"",
            ),
        };
        return Err(fields.locate(InputError::in_key("n", problem, help)));
    }

    let claimed = |key| fields.read(key, |node| claimed(node, sizes[0], registry));
    let (value, at_least, at_most) = (claimed("value")?, claimed("at_least")?, claimed("at_most")?);
    if at_least.is_none() && at_most.is_none() {
        fields.require("value", "8.3 (or `at_most`, or `at_least`)")?;
    } else {
        fields.forbid(&["value"], "a claim with a bound")?;
    }
    if matches!((&at_least, &at_most), (Some(Claimed::Number(least)), Some(Claimed::Number(most))) if least > most)
    {
        return Err(fields.locate(InputError::in_key(
            "at_least",
            "`at_least` is above `at_most`",
            "swap them",
        )));
    }
    if by_solver == Some(AnswerKind::AnyOf) {
        fields.forbid(
            &["growth", "at_least", "at_most"],
            "a claim about a set of right answers",
        )?;
    }
    if let Subject::Cells {
        simulated,
        statistic,
        ..
    } = &mut subject
    {
        // Holding an exact value against itself would prove nothing.
        *simulated |= [&value, &at_least, &at_most]
            .iter()
            .any(|side| matches!(side, Some(Claimed::Solve(_))));
        if matches!(statistic, Statistic::Sd | Statistic::Unfinished)
            || growth.is_some()
            || fields.get("relative_to").is_some()
        {
            fields.forbid(
                &["sample"],
                "a claim about a ratio, growth, `sd` or `unfinished`",
            )?;
        }
    }

    Ok(Claim {
        id,
        says,
        source: optional_text(&fields, "source")?,
        why: optional_text(&fields, "why")?,
        expect: fields
            .read("expect", |node| node.pick(Verdict::WORDS))?
            .unwrap_or(Verdict::Confirmed),
        subject,
        n: sizes.into_iter().map(LargeCount).collect(),
        growth,
        value,
        at_least,
        at_most,
        tolerance: fields
            .read("tolerance", tolerance)?
            .unwrap_or(Tolerance::Absolute(0.0)),
        sample: fields.read("sample", |node| node.count(1..=MAX_TRIALS))?,
    })
}

/// Fills in `sizes` if the claim leaves them out.
fn cells(
    fields: &Fields,
    lookup: &Lookup,
    sizes: &mut Vec<u64>,
    is_growth: bool,
) -> Result<Subject, InputError> {
    let label = fields
        .require(
            "strategy",
            "\"bisect\" (a cell's label), or solve = \"guess\"",
        )?
        .text()?;
    fields.forbid(&["after", "known"], "a claim about a strategy")?;
    let study = fields.read("study", Node::text)?;
    let find = || {
        let within = study.map_or_else(|| Ok(lookup.clone()), |id| lookup.study(&id))?;
        let found = within
            .label(&label)?
            .single("study", |cell| cell.study.clone())?;
        if sizes.is_empty() {
            let found = if is_growth {
                found.clone()
            } else {
                found.clone().single("n", |cell| cell.setup.n.to_string())?
            };
            sizes.extend(found.0.iter().map(|(_, cell)| cell.setup.n));
            sizes.dedup();
        }
        sizes.iter().try_for_each(|&n| found.size(n).map(drop))?;
        Ok(found.first())
    };
    let cell = find().map_err(|refusal| fields.locate(refusal))?;
    let relative_to = fields.read("relative_to", |node| {
        let name = node.text()?;
        let base = lookup
            .study(&cell.study)
            .and_then(|study| study.label(&name));
        let checked = base.and_then(|base| {
            sizes
                .iter()
                .try_for_each(|&n| base.size(n).map(drop))
                .map(|()| base.first().label.clone())
        });
        checked.map_err(|refusal| refusal.placed_at(&node.span))
    })?;
    Ok(Subject::Cells {
        study: cell.study.clone(),
        label: cell.label.clone(),
        statistic: fields
            .read("statistic", |node| node.pick(Statistic::WORDS))?
            .unwrap_or(Statistic::Mean),
        relative_to,
        simulated: fields.read("simulated", Node::flag)?.unwrap_or(false),
    })
}

/// Checks at once, so that a question past a solver's limit is refused with its place.
fn solve(fields: &Fields, n: u64, registry: &Registry) -> Result<(Solve, AnswerKind), InputError> {
    let games: Vec<_> = registry
        .games()
        .map(|game| (game.about().name, game))
        .collect();
    let game = fields.require("solve", "\"memory\"")?.pick(&games)?;
    let question = Question {
        quantity: fields
            .read("statistic", |node| node.choice(game.about().quantities))?
            .unwrap_or("mean")
            .into(),
        n,
        after: fields.read("after", Node::text)?,
        known: fields.read("known", |node| node.count(0..=u32::MAX.into()))?,
    };
    let kind = game
        .check_question(&question)
        .map_err(|refusal| fields.locate(refusal))?;
    Ok((
        Solve {
            game: game.about().name.into(),
            question,
        },
        kind,
    ))
}

fn claimed(node: &Node, n: u64, registry: &Registry) -> Result<Claimed, InputError> {
    if node.entries().is_err() {
        return node.any_number().map(Claimed::Number);
    }
    let fields = node.fields("an exact value", &SOLVE_KEYS)?;
    let n = fields
        .read("n", |node| node.count(1..=i64::MAX as u64))?
        .unwrap_or(n);
    match solve(&fields, n, registry)? {
        (solve, AnswerKind::Value) => Ok(Claimed::Solve(solve)),
        _ => Err(InputError::at(
            &node.span,
            "this statistic is a set of answers, not one value",
            "choose another `statistic`",
        )),
    }
}

fn tolerance(node: &Node) -> Result<Tolerance, InputError> {
    let size = node.number(0.0..=f64::INFINITY)?;
    Ok(if node.is_percentage() {
        Tolerance::Relative(size)
    } else {
        Tolerance::Absolute(size)
    })
}
