//! The keys with which a query asks a solver.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::game::{DetailKind, Question, Registry, SolutionKind};
use crate::results::Solve;
use crate::support::input::{Fields, Node, Result};
use crate::support::json;

pub const SIZES: RangeInclusive<u64> = 1..=i64::MAX as u64;
const KEYS: [&str; 3] = ["solve", "statistic", "n"];

/// Of all games.
pub fn detail_keys(registry: &Registry) -> Vec<&'static str> {
    let mut keys = Vec::new();
    for (_, solver) in registry.solvers() {
        keys.extend(solver.details().iter().map(|(key, _)| key));
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// Checks at once, so that a question past a solver's limit is refused with its place.
pub fn read(fields: &Fields, n: u64, registry: &Registry) -> Result<(Solve, SolutionKind)> {
    let solvers = registry.solvers();
    let choices = Vec::from_iter(solvers.iter().map(|&(game, solver)| (game, (game, solver))));
    let (game, solver) = fields.require("solve", "\"memory\"")?.pick(&choices)?;
    let quantities = solver.quantities();
    let quantity = fields.read_or("statistic", quantities[0], |node| node.choice(&quantities))?;

    let mut details = BTreeMap::new();
    for key in detail_keys(registry) {
        let Some(node) = fields.get(key) else {
            continue;
        };
        let Some((_, kind)) = solver.details().iter().find(|(known, _)| *known == key) else {
            let problem = format!("`{key}` means nothing in the game `{game}`");
            return Err(node.error(problem, "remove it"));
        };
        let value = match kind {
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
    let kind = fields.blame(solver.check(&question))?;
    Ok((Solve::new(game, question), kind))
}

/// A table such as `{ solve = "memory" }` in place of a number. By default it has the claim's `n`.
pub fn read_table(node: &Node, n: u64, registry: &Registry) -> Result<Solve> {
    let keys = [&KEYS[..], &detail_keys(registry)].concat();
    let fields = node.fields("an exact value", &keys)?;
    let n = fields.read_or("n", n, |node| node.count(SIZES))?;
    let (solve, kind) = read(&fields, n, registry)?;
    if kind == SolutionKind::AnyOf {
        let problem = "this statistic is a set of answers, not one value";
        return Err(node.error(problem, "choose another `statistic`"));
    }
    Ok(solve)
}
