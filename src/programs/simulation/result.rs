//! Reads what a simulation reports of one game.

use serde_json::{Map, Value};

use super::Expected;
use crate::game::Record;
use crate::game::StrategyError;
use crate::game::program::quoted;
use crate::stats::{Histogram, Resolution};
use crate::support::input::canonical_name;
use crate::support::text::{excerpt, listed_briefly, shortest};

const OUTCOME: &str = "outcome";
const LONGEST_NAME: usize = 40;
/// As a share of a step. So near is 0.1 + 0.2 to 0.3.
const ON_A_STEP: f64 = 1e-6;
const MOST_LISTED: usize = 10;

/// Gives the outcome, and adds the measures to `record`. All are in steps of the resolution.
pub fn read(reply: &Value, expected: &Expected, record: &mut Record) -> Result<i64, StrategyError> {
    let terms = &expected.terms;
    let table = as_table(reply)?;
    let outcome = number(&table, OUTCOME)?;
    if !expected.possible.contains(&outcome) {
        return Err(StrategyError::new(
            format!(
                "gave the outcome {}, which is not `within` the study's limits",
                shortest(outcome)
            ),
            "mend the simulation, or widen `within`",
        ));
    }
    let outcome = in_steps(outcome, OUTCOME, terms.resolution, record)?;
    for (index, measure) in terms.measures.iter().enumerate() {
        let value = number(&table, &measure.name)?;
        let steps = in_steps(value, &measure.name, terms.resolution, record)?;
        record.add(index, steps);
    }
    Ok(outcome)
}

/// A number alone is the outcome.
fn as_table(reply: &Value) -> Result<Map<String, Value>, StrategyError> {
    match reply {
        Value::Object(table) => Ok(table.clone()),
        Value::String(text) if text.starts_with('{') => serde_json::from_str(text).map_err(|_| {
            StrategyError::new(
                format!("gave \"{}\", which is no JSON", quoted(reply)),
                "write it as in {\"outcome\": 12, \"swaps\": 3}, with finite numbers and no NaN",
            )
        }),
        _ => Ok(Map::from_iter([(OUTCOME.into(), reply.clone())])),
    }
}

fn number(table: &Map<String, Value>, name: &str) -> Result<f64, StrategyError> {
    let is_namesake = |key: &&String| canonical_name(key) == canonical_name(name);
    let found = table
        .get(name)
        .or_else(|| table.get(table.keys().find(is_namesake)?));
    let value = found.ok_or_else(|| missing(table, name))?;
    let number = match value {
        Value::Bool(is_true) => Some(f64::from(*is_true)),
        Value::String(text) => match text.as_str() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            digits => digits.trim_matches('"').parse().ok(),
        },
        _ => value.as_f64(),
    };
    match number {
        Some(number) if number.is_finite() => Ok(number),
        Some(number) => Err(StrategyError::new(
            format!("gave {number} as its `{}`", excerpt(name, LONGEST_NAME)),
            "every game must end in a finite number; look for a division by zero or an overflow",
        )),
        None => Err(StrategyError::new(
            format!(
                "gave \"{}\" as its `{}`, which is no number",
                quoted(value),
                excerpt(name, LONGEST_NAME)
            ),
            "answer `play` with a number, or a table such as {\"outcome\": 12, \"swaps\": 3}",
        )),
    }
}

fn missing(table: &Map<String, Value>, name: &str) -> StrategyError {
    let name = excerpt(name, LONGEST_NAME);
    let mut given = Vec::new();
    for key in table.keys() {
        given.push(format!("`{}`", excerpt(key, LONGEST_NAME)));
    }
    let problem = if given.is_empty() {
        format!("gave no `{name}`")
    } else {
        format!(
            "gave no `{name}`, only {}",
            listed_briefly(&given, MOST_LISTED)
        )
    };
    let help = "give a table with \"outcome\" and with each of the study's `measures`";
    StrategyError::new(problem, help)
}

fn in_steps(
    value: f64,
    name: &str,
    resolution: Resolution,
    record: &mut Record,
) -> Result<i64, StrategyError> {
    let problem = |what: &str| {
        let name = excerpt(name, LONGEST_NAME);
        format!("gave {} as its `{name}`, which is {what}", shortest(value))
    };
    if resolution.is_whole() && value.fract() != 0.0 {
        return Err(StrategyError::new(
            problem("no whole number"),
            "to admit fractions, say how finely to count them, as with resolution = 0.001",
        ));
    }
    let steps = resolution.steps(value);
    if !Histogram::can_hold(steps) {
        return Err(StrategyError::new(
            problem("past the limit of 2^53 steps of the `resolution`"),
            "set a larger `resolution`, or count in a larger unit",
        ));
    }
    record.is_rounded |= (resolution.value(steps) - value).abs() > ON_A_STEP * resolution.step();
    Ok(steps)
}
