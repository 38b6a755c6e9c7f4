//! The keys with which a query asks a solver.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::game::{DetailKind, Question, Registry, SolutionKind};
use crate::results::Solve;
use crate::support::input::{Fields, InputError, Node};
use crate::support::json;

pub const SIZES: RangeInclusive<u64> = 1..=i64::MAX as u64;
const KEYS: [&str; 3] = ["solve", "statistic", "n"];

/// Of all games.
pub fn detail_keys(registry: &Registry) -> Vec<&'static str> {
    let mut keys = Vec::new();
    for (_, solver) in registry.solvers() {
        keys.extend(solver.details().iter().map(|detail| detail.key));
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// Checks at once, so that a question past a solver's limit is refused with its place.
pub fn read(
    fields: &Fields,
    n: u64,
    registry: &Registry,
) -> Result<(Solve, SolutionKind), InputError> {
    let solvers = registry.solvers();
    let choices: Vec<_> = solvers
        .iter()
        .map(|&(game, solver)| (game, (game, solver)))
        .collect();
    let (game, solver) = fields.require("solve", "\"memory\"")?.pick(&choices)?;
    let quantities = solver.quantities();
    let quantity = fields
        .read("statistic", |node| node.choice(&quantities))?
        .unwrap_or(quantities[0]);

    let mut details = BTreeMap::new();
    for key in detail_keys(registry) {
        let Some(node) = fields.get(key) else {
            continue;
        };
        let Some(detail) = solver.details().iter().find(|detail| detail.key == key) else {
            return Err(InputError::at(
                &node.span,
                format!("`{key}` means nothing in the game `{game}`"),
                "remove it",
            ));
        };
        let value = match detail.kind {
            DetailKind::Text => node.text()?.into(),
            DetailKind::Count => node.count(0..=u32::MAX.into())?.into(),
            DetailKind::Flag => node.flag()?.into(),
            DetailKind::Number => json::number(node.any_number()?),
        };
        details.insert(key.to_owned(), value);
    }
    let question = Question {
        quantity: quantity.into(),
        n,
        details,
    };
    let kind = solver
        .check(&question)
        .map_err(|error| fields.locate(error))?;
    Ok((Solve::new(game, question), kind))
}

/// A table such as `{ solve = "memory" }` in place of a number. By default it has the claim's `n`.
pub fn read_table(node: &Node, n: u64, registry: &Registry) -> Result<Solve, InputError> {
    let fields = node.fields(
        "an exact value",
        &[&KEYS[..], &detail_keys(registry)].concat(),
    )?;
    let n = fields.read("n", |node| node.count(SIZES))?.unwrap_or(n);
    let (solve, kind) = read(&fields, n, registry)?;
    if kind == SolutionKind::AnyOf {
        let problem = "this statistic is a set of answers, not one value";
        return Err(InputError::at(
            &node.span,
            problem,
            "choose another `statistic`",
        ));
    }
    Ok(solve)
}
