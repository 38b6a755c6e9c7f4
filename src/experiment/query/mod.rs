//! The keys that name a number: in a claim, and in an article's call of `value`.

mod question;

pub use self::question::{detail_keys, read_table as read_solve_table};
use super::cell::MAX_TRIALS;
use super::lookup::{Entry, Lookup};
use super::simulation::ONLY_STRATEGY;
use super::statistic;
use super::tables::distinct_counts;
use crate::game::{BY_MOVE, MOST_MOVES, MoveQuantity, Registry, SolutionKind};
use crate::results::{CellSubject, Growth, OfMove, Query, Statistic, Subject};
use crate::support::input::{Fields, InputError, Node};
use crate::support::json::LargeCount;
use crate::support::words::Words;

/// Each game's solver adds its own.
pub const KEYS: [&str; 14] = [
    "study",
    "strategy",
    "solve",
    "n",
    "measure",
    "per",
    "move",
    "statistic",
    "above",
    "below",
    "relative_to",
    "growth",
    "sample",
    "simulated",
];

pub fn all_keys(registry: &Registry) -> Vec<&'static str> {
    [&KEYS[..], &detail_keys(registry)].concat()
}

pub fn read(fields: &Fields, lookup: &Lookup, registry: &Registry) -> Result<Query, InputError> {
    let growth = fields.read("growth", |node| node.pick(Growth::WORDS))?;
    let given_sizes = fields.read("n", |node| distinct_counts(node, question::SIZES))?;
    fields.one_of(&["strategy", "solve"])?;
    let sizes;
    let subject;
    if fields.get("solve").is_some() {
        sizes = given_sizes.unwrap_or_default();
        subject = exact_subject(fields, &sizes, registry)?;
    } else {
        fields.forbid(&detail_keys(registry), &fields.about("a strategy"))?;
        let cells = named_cells(fields, lookup)?;
        sizes = sizes_among(&cells, given_sizes, growth).map_err(|error| fields.locate(error))?;
        subject = cell_subject(fields, lookup, &cells, &sizes)?;
    }
    check_sizes(&sizes, growth, fields).map_err(|error| fields.locate(error))?;
    Ok(Query {
        subject,
        n: sizes.into_iter().map(LargeCount).collect(),
        growth,
        sample: fields.read("sample", |node| node.count(1..=MAX_TRIALS))?,
    })
}

fn check_sizes(sizes: &[u64], growth: Option<Growth>, fields: &Fields) -> Result<(), InputError> {
    match growth {
        Some(_) if sizes.len() < 2 => Err(InputError::in_key(
            "n",
            format!("{} needs several n", fields.about("growth")),
            "list at least two, as in n = [100, 1000]",
        )),
        None if sizes.len() > 1 => Err(InputError::in_key(
            "n",
            "here are several n",
            "give one, or add growth = \"slope\", \"exponent\" or \"factor\"",
        )),
        _ => Ok(()),
    }
}

fn exact_subject(
    fields: &Fields,
    sizes: &[u64],
    registry: &Registry,
) -> Result<Subject, InputError> {
    fields.require("n", "100")?;
    let about_cells = [
        "study",
        "measure",
        "per",
        "move",
        "above",
        "below",
        "relative_to",
        "sample",
        "simulated",
    ];
    fields.forbid(&about_cells, &fields.about("an exact value"))?;
    let (solve, kind) = question::read(fields, sizes[0], registry)?;
    for &n in &sizes[1..] {
        question::read(fields, n, registry)?;
    }
    if kind == SolutionKind::AnyOf {
        fields.forbid(
            &["growth", "at_least", "at_most"],
            &fields.about("a set of right answers"),
        )?;
    }
    Ok(Subject::Solve(solve))
}

fn named_cells<'a>(fields: &Fields, lookup: &Lookup<'a>) -> Result<Lookup<'a>, InputError> {
    let example = "\"bisect\" (a cell's label), or solve = \"guess\"";
    let study = fields.read("study", Node::text)?;
    let only = find_cells(lookup, study.as_deref(), ONLY_STRATEGY);
    if let (None, Ok(cells)) = (fields.get("strategy"), only) {
        return Ok(cells);
    }
    let label = fields.require("strategy", example)?.text()?;
    find_cells(lookup, study.as_deref(), &label).map_err(|error| fields.locate(error))
}

/// Where none is given, all that there are.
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
    let study = &cells.first().study.id;
    let of_move = fields.read("move", |node| of_move(node, fields, cells))?;
    let measure = match of_move {
        Some(_) => None,
        None => fields.read("measure", |node| whole_measure(node, cells))?,
    };
    let base = fields.read("relative_to", |node| {
        base(node, fields, lookup, study, sizes)
    })?;
    let subject = CellSubject {
        study: study.into(),
        label: cells.first().label.into(),
        relative_to: base.map(|base| base.label.into()),
        relative_to_study: base
            .map(|base| base.study.id.clone())
            .filter(|id| id != study),
        measure,
        per_outcome: is_per_outcome(fields, cells)?,
        of_move,
        statistic: statistic::read(fields, cells, &[])?,
        simulated: fields.read("simulated", Node::flag)?.unwrap_or(false),
    };
    if subject.statistic == Statistic::Unfinished {
        fields.forbid(&["measure"], &fields.about("unfinished games"))?;
    }
    let is_derived = fields.get("growth").is_some() || subject.relative_to.is_some();
    if is_derived || !subject.statistic.is_a_location() {
        fields.forbid(
            &["sample"],
            &fields.about("a ratio, growth, a spread or a share"),
        )?;
    }
    Ok(Subject::Cells(subject))
}

/// Of whole games.
fn whole_measure(node: &Node, cells: &Lookup) -> Result<String, InputError> {
    cells.measure(node).map_err(|error| {
        if cells.first().study.is_by_move() && node.pick(MoveQuantity::WORDS).is_ok() {
            let help = format!("for a single move, add move = 1; otherwise {}", error.help);
            return error.with_help(help);
        }
        error
    })
}

fn of_move(node: &Node, fields: &Fields, cells: &Lookup) -> Result<OfMove, InputError> {
    let study = cells.first().study;
    if !study.is_by_move() {
        return Err(InputError::at(
            &node.span,
            format!("the study `{}` does not follow single moves", study.id),
            format!("add \"{BY_MOVE}\" to its `extras`"),
        ));
    }
    fields.forbid(
        &["statistic", "above", "below", "per", "sample"],
        &fields.about("one move"),
    )?;
    let quantity = fields.require("measure", "\"shrink\"")?;
    Ok(OfMove {
        number: node.count(1..=MOST_MOVES as u64)? as usize,
        quantity: quantity.pick(MoveQuantity::WORDS).map_err(|error| {
            let help = format!("with `move`, {}", error.help);
            error.with_help(help)
        })?,
    })
}

fn is_per_outcome(fields: &Fields, cells: &Lookup) -> Result<bool, InputError> {
    let Some(node) = fields.get("per") else {
        return Ok(false);
    };
    let unit = &cells.first().terms.outcome.unit;
    let mut choices = vec![unit.one.as_str(), &unit.many, "move"];
    choices.dedup();
    node.choice(&choices)?;
    fields.require("measure", "\"work\"")?;
    fields.forbid(
        &["statistic", "above", "below", "sample"],
        &fields.about("a ratio of means"),
    )?;
    Ok(true)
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

/// The denominator of a ratio.
fn base<'a>(
    node: &Node,
    fields: &Fields,
    lookup: &Lookup<'a>,
    home: &str,
    sizes: &[u64],
) -> Result<Entry<'a>, InputError> {
    let placed = |error: InputError| error.placed_at(&node.span);
    let (study, label) = lookup.study_and_label(node, home)?;
    let base = study.label(&label).map_err(placed)?;
    base.require_sizes(sizes).map_err(placed)?;
    // Another study may record less, or play another game.
    if fields
        .read("move", |node| of_move(node, fields, &base))?
        .is_none()
    {
        fields.read("measure", |node| base.measure(node))?;
    }
    statistic::read(fields, &base, &[])?;
    Ok(base.first())
}
