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
use crate::support::input::{Fields, Node, Result};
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

pub fn read(fields: &Fields, lookup: &Lookup, registry: &Registry) -> Result<Query> {
    let growth = fields.read("growth", |node| node.pick(Growth::WORDS))?;
    let given_sizes = fields.read("n", |node| distinct_counts(node, question::SIZES))?;
    fields.one_of(&["strategy", "solve"])?;
    let (subject, sizes) = if fields.get("solve").is_some() {
        let sizes = given_sizes.unwrap_or_default();
        (exact_subject(fields, &sizes, registry)?, sizes)
    } else {
        fields.forbid(&detail_keys(registry), &fields.about("a strategy"))?;
        let cells = named_cells(fields, lookup)?;
        match &given_sizes {
            Some(sizes) => fields.blame(cells.require_sizes(sizes))?,
            None if growth.is_none() => fields.blame(cells.require_one_size("n"))?,
            None => {}
        }
        let sizes = given_sizes.unwrap_or_else(|| cells.sizes());
        (cell_subject(fields, lookup, &cells, &sizes)?, sizes)
    };
    if growth.is_some() && sizes.len() < 2 {
        let problem = format!("{} needs several n", fields.about("growth"));
        return Err(fields.error("n", problem, "list at least two, as in n = [100, 1000]"));
    }
    if growth.is_none() && sizes.len() > 1 {
        let help = "give one, or add growth = \"slope\", \"exponent\" or \"factor\"";
        return Err(fields.error("n", "here are several n", help));
    }
    Ok(Query {
        subject,
        n: sizes.into_iter().map(LargeCount).collect(),
        growth,
        sample: fields.read("sample", |node| node.count(1..=MAX_TRIALS))?,
    })
}

fn exact_subject(fields: &Fields, sizes: &[u64], registry: &Registry) -> Result<Subject> {
    fields.require("n", "100")?;
    let mut about_cells = KEYS.to_vec();
    about_cells.retain(|key| !["solve", "n", "statistic", "growth"].contains(key));
    fields.forbid(&about_cells, &fields.about("an exact value"))?;
    let (solve, kind) = question::read(fields, sizes[0], registry)?;
    for &n in &sizes[1..] {
        question::read(fields, n, registry)?;
    }
    if kind == SolutionKind::AnyOf {
        let context = fields.about("a set of right answers");
        fields.forbid(&["growth", "at_least", "at_most"], &context)?;
    }
    Ok(Subject::Solve(solve))
}

fn named_cells<'a>(fields: &Fields, lookup: &Lookup<'a>) -> Result<Lookup<'a>> {
    let example = "\"bisect\" (a cell's label), or solve = \"guess\"";
    let study = fields.read("study", Node::text)?;
    let find = |label: &str| {
        let cells = match &study {
            Some(id) => lookup.study(id)?.label(label)?,
            None => lookup.label(label)?,
        };
        cells.require_one_study("study").map(|()| cells)
    };
    if let (None, Ok(cells)) = (fields.get("strategy"), find(ONLY_STRATEGY)) {
        return Ok(cells);
    }
    fields.blame(find(&fields.require("strategy", example)?.text()?))
}

fn cell_subject(
    fields: &Fields,
    lookup: &Lookup,
    cells: &Lookup,
    sizes: &[u64],
) -> Result<Subject> {
    let study = &cells.first().study.id;
    let of_move = fields.read("move", |node| of_move(node, fields, cells))?;
    let measure = match of_move {
        Some(_) => None,
        None => fields.read("measure", |node| whole_measure(node, cells))?,
    };
    let read_base = |node| base(node, fields, lookup, study, sizes);
    let base = fields.read("relative_to", read_base)?;
    let study_of_the_base = base.map(|base| base.study.id.clone());
    let subject = CellSubject {
        study: study.into(),
        label: cells.first().label.into(),
        relative_to: base.map(|base| base.label.into()),
        relative_to_study: study_of_the_base.filter(|id| id != study),
        measure,
        per_outcome: is_per_outcome(fields, cells)?,
        of_move,
        statistic: statistic::read(fields, cells, &[])?,
        simulated: fields.flag("simulated")?,
    };
    if subject.statistic == Statistic::Unfinished {
        fields.forbid(&["measure"], &fields.about("unfinished games"))?;
    }
    let is_derived = fields.get("growth").is_some() || subject.relative_to.is_some();
    if is_derived || !subject.statistic.is_a_location() {
        let context = fields.about("a ratio, growth, a spread or a share");
        fields.forbid(&["sample"], &context)?;
    }
    Ok(Subject::Cells(subject))
}

/// Of whole games.
fn whole_measure(node: &Node, cells: &Lookup) -> Result<String> {
    cells.measure(node).map_err(|error| {
        if cells.first().study.is_by_move() && node.pick(MoveQuantity::WORDS).is_ok() {
            let advice = "for a single move, add move = 1";
            return error.map_help(|help| format!("{advice}; otherwise {help}"));
        }
        error
    })
}

fn of_move(node: &Node, fields: &Fields, cells: &Lookup) -> Result<OfMove> {
    let study = cells.first().study;
    if !study.is_by_move() {
        let problem = format!("the study `{}` does not follow single moves", study.id);
        let help = format!("add \"{BY_MOVE}\" to its `extras`");
        return Err(node.error(problem, help));
    }
    let context = fields.about("one move");
    fields.forbid(&["statistic", "above", "below", "per", "sample"], &context)?;
    let quantity = fields.require("measure", "\"shrink\"")?;
    let number = node.count(1..=MOST_MOVES as u64)? as usize;
    match quantity.pick(MoveQuantity::WORDS) {
        Ok(quantity) => Ok(OfMove { number, quantity }),
        Err(error) => Err(error.map_help(|help| format!("with `move`, {help}"))),
    }
}

fn is_per_outcome(fields: &Fields, cells: &Lookup) -> Result<bool> {
    let Some(node) = fields.get("per") else {
        return Ok(false);
    };
    let unit = &cells.first().terms.outcome.unit;
    let mut choices = vec![unit.one.as_str(), &unit.many, "move"];
    choices.dedup();
    node.choice(&choices)?;
    fields.require("measure", "\"work\"")?;
    let context = fields.about("a ratio of means");
    fields.forbid(&["statistic", "above", "below", "sample"], &context)?;
    Ok(true)
}

/// The denominator of a ratio.
fn base<'a>(
    node: &Node,
    fields: &Fields,
    lookup: &Lookup<'a>,
    home: &str,
    sizes: &[u64],
) -> Result<Entry<'a>> {
    let (study, label) = lookup.study_and_label(node, home)?;
    let base = node.blame(study.label(&label))?;
    node.blame(base.require_sizes(sizes))?;
    // Another study may record less, or play another game.
    if let Some(node) = fields.get("move") {
        of_move(node, fields, &base)?;
    } else {
        fields.read("measure", |node| base.measure(node))?;
    }
    statistic::read(fields, &base, &[])?;
    Ok(base.first())
}
