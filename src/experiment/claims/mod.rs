//! `[[claim]]` tables.

mod question;

pub use self::question::detail_keys;
use super::lookup::Lookup;
use super::plan::MAX_TRIALS;
use super::tables::{Ids, distinct_counts, optional_text};
use crate::game::{Registry, SolutionKind};
use crate::results::{CellSubject, Claim, Claimed, Growth, Statistic, Subject, Tolerance, Verdict};
use crate::support::input::{Fields, InputError, Node};
use crate::support::json::LargeCount;
use crate::support::words::Words;

/// Each game's solver adds its own.
pub const KEYS: [&str; 19] = [
    "id",
    "says",
    "source",
    "why",
    "expect",
    "study",
    "strategy",
    "solve",
    "n",
    "measure",
    "statistic",
    "relative_to",
    "growth",
    "value",
    "at_least",
    "at_most",
    "tolerance",
    "sample",
    "simulated",
];

pub fn read_all(
    nodes: &[Node],
    lookup: &Lookup,
    registry: &Registry,
) -> Result<Vec<Claim>, InputError> {
    let keys = [&KEYS[..], &detail_keys(registry)].concat();
    let mut ids = Ids::new("claims");
    let mut claims = Vec::new();
    for node in nodes {
        let claim = read(&node.fields("a claim", &keys)?, lookup, registry)?;
        ids.claim(&claim.id, node)?;
        claims.push(claim);
    }
    Ok(claims)
}

fn read(fields: &Fields, lookup: &Lookup, registry: &Registry) -> Result<Claim, InputError> {
    let id = fields.require("id", "\"my-claim\"")?.name()?;
    let says = fields.require("says", "\"the claim in words\"")?.text()?;
    let growth = fields.read("growth", |node| node.pick(Growth::WORDS))?;
    let given_sizes = fields.read("n", |node| distinct_counts(node, question::SIZES))?;
    fields.one_of(&["strategy", "solve"])?;
    let sizes;
    let subject;
    if fields.get("solve").is_some() {
        sizes = given_sizes.unwrap_or_default();
        subject = exact_subject(fields, &sizes, registry)?;
    } else {
        fields.forbid(&detail_keys(registry), "a claim about a strategy")?;
        let cells = named_cells(fields, lookup)?;
        sizes = sizes_among(&cells, given_sizes, growth).map_err(|error| fields.locate(error))?;
        subject = cell_subject(fields, lookup, &cells, &sizes)?;
    }
    check_sizes(&sizes, growth).map_err(|error| fields.locate(error))?;

    let claimed = |key| fields.read(key, |node| claimed(node, sizes[0], registry));
    let mut claim = Claim {
        id,
        says,
        source: optional_text(fields, "source")?,
        why: optional_text(fields, "why")?,
        expect: fields
            .read("expect", |node| node.pick(Verdict::WORDS))?
            .unwrap_or(Verdict::Confirmed),
        subject,
        n: sizes.iter().copied().map(LargeCount).collect(),
        growth,
        value: claimed("value")?,
        at_least: claimed("at_least")?,
        at_most: claimed("at_most")?,
        tolerance: fields
            .read("tolerance", tolerance)?
            .unwrap_or(Tolerance::Absolute(0.0)),
        sample: fields.read("sample", |node| node.count(1..=MAX_TRIALS))?,
    };
    check_bounds(&claim, fields)?;
    if let Subject::Cells(subject) = &mut claim.subject {
        // Holding an exact value against itself would prove nothing.
        let sides = [&claim.value, &claim.at_least, &claim.at_most];
        subject.simulated |= sides
            .iter()
            .any(|side| matches!(side, Some(Claimed::Solve(_))));
    }
    Ok(claim)
}

fn check_sizes(sizes: &[u64], growth: Option<Growth>) -> Result<(), InputError> {
    match growth {
        Some(_) if sizes.len() < 2 => Err(InputError::in_key(
            "n",
            "a claim about growth needs several n",
            "list at least two, as in n = [100, 1000]",
        )),
        None if sizes.len() > 1 => Err(InputError::in_key(
            "n",
            "this claim has several n",
            "give one, or add growth = \"slope\", \"exponent\" or \"factor\"",
        )),
        _ => Ok(()),
    }
}

fn check_bounds(claim: &Claim, fields: &Fields) -> Result<(), InputError> {
    match (&claim.at_least, &claim.at_most) {
        (None, None) => fields
            .require("value", "8.3 (or `at_most`, or `at_least`)")
            .map(drop),
        (Some(Claimed::Number(least)), Some(Claimed::Number(most))) if least > most => Err(fields
            .locate(InputError::in_key(
                "at_least",
                "`at_least` is above `at_most`",
                "swap them",
            ))),
        _ => fields.forbid(&["value"], "a claim with a bound"),
    }
}

fn exact_subject(
    fields: &Fields,
    sizes: &[u64],
    registry: &Registry,
) -> Result<Subject, InputError> {
    fields.require("n", "100")?;
    let about_cells = ["study", "measure", "relative_to", "sample", "simulated"];
    fields.forbid(&about_cells, "a claim about an exact value")?;
    let (solve, kind) = question::read(fields, sizes[0], registry)?;
    for &n in &sizes[1..] {
        question::read(fields, n, registry)?;
    }
    if kind == SolutionKind::AnyOf {
        fields.forbid(
            &["growth", "at_least", "at_most"],
            "a claim about a set of right answers",
        )?;
    }
    Ok(Subject::Solve(solve))
}

fn named_cells<'a>(fields: &Fields, lookup: &Lookup<'a>) -> Result<Lookup<'a>, InputError> {
    let example = "\"bisect\" (a cell's label), or solve = \"guess\"";
    let label = fields.require("strategy", example)?.text()?;
    let study = fields.read("study", Node::text)?;
    find_cells(lookup, study.as_deref(), &label).map_err(|error| fields.locate(error))
}

/// A claim that gives none is about all that there are.
fn sizes_among(
    cells: &Lookup,
    given: Option<Vec<u64>>,
    growth: Option<Growth>,
) -> Result<Vec<u64>, InputError> {
    if let Some(sizes) = given {
        cells.require_sizes(&sizes)?;
        return Ok(sizes);
    }
    if growth.is_none() {
        cells.require_one_size("n")?;
    }
    Ok(cells.sizes())
}

fn cell_subject(
    fields: &Fields,
    lookup: &Lookup,
    cells: &Lookup,
    sizes: &[u64],
) -> Result<Subject, InputError> {
    let study = cells.first().study_id();
    let subject = CellSubject {
        study: study.into(),
        label: cells.first().label.clone(),
        relative_to: fields.read("relative_to", |node| base_label(node, lookup, study, sizes))?,
        measure: fields.read("measure", |node| cells.measure(node))?,
        statistic: fields
            .read("statistic", |node| node.pick(Statistic::WORDS))?
            .unwrap_or(Statistic::Mean),
        simulated: fields.read("simulated", Node::flag)?.unwrap_or(false),
    };
    if subject.statistic == Statistic::Unfinished {
        fields.forbid(&["measure"], "a claim about unfinished games")?;
    }
    let is_derived = fields.get("growth").is_some() || subject.relative_to.is_some();
    if is_derived || matches!(subject.statistic, Statistic::Sd | Statistic::Unfinished) {
        fields.forbid(
            &["sample"],
            "a claim about a ratio, growth, `sd` or `unfinished`",
        )?;
    }
    Ok(Subject::Cells(subject))
}

fn find_cells<'a>(
    lookup: &Lookup<'a>,
    study: Option<&str>,
    label: &str,
) -> Result<Lookup<'a>, InputError> {
    let cells = match study {
        Some(id) => lookup.study(id)?.label(label)?,
        None => lookup.label(label)?,
    };
    cells.require_one_study("study")?;
    Ok(cells)
}

fn base_label(
    node: &Node,
    lookup: &Lookup,
    study: &str,
    sizes: &[u64],
) -> Result<String, InputError> {
    let placed = |error: InputError| error.placed_at(&node.span);
    let base = find_cells(lookup, Some(study), &node.text()?).map_err(placed)?;
    base.require_sizes(sizes).map_err(placed)?;
    Ok(base.first().label.clone())
}

fn claimed(node: &Node, n: u64, registry: &Registry) -> Result<Claimed, InputError> {
    if node.entries().is_ok() {
        question::read_table(node, n, registry).map(Claimed::Solve)
    } else {
        node.any_number().map(Claimed::Number)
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
