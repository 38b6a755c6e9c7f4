//! Reads what a simulation reports of one game.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::game::program::quoted;
use crate::game::{Measure, Record, StrategyError, Terms};
use crate::programs::wire::parse_json;
use crate::stats::Histogram;
use crate::support::input::canonical_name;
use crate::support::text::{excerpt, listed_briefly, shortest};

const OUTCOME: &str = "outcome";
const LONGEST_NAME: usize = 40;
const MOST_LISTED: usize = 10;
const ALLOW_MISSING: &str = "if some games of a study have no such value, set allow_missing = true";

/// Gives the outcome, and adds the measures to `record`. A missing value is NaN.
pub fn read(reply: &Value, terms: &Terms, record: &mut Record) -> Result<f64, StrategyError> {
    let table = as_table(reply)?;
    let value_of = |measure| {
        find(measure, &table, terms)?.map_or(Ok(f64::NAN), |value| checked(value, measure, terms))
    };
    let outcome = value_of(&terms.outcome)?;
    for (index, measure) in terms.measures.iter().enumerate() {
        record.add(index, value_of(measure)?);
    }
    Ok(outcome)
}

/// A number alone is the outcome.
pub fn as_table(reply: &Value) -> Result<Cow<'_, Map<String, Value>>, StrategyError> {
    let table = match reply {
        Value::Object(table) => return Ok(Cow::Borrowed(table)),
        Value::String(text) if text.starts_with('{') => {
            parse_json(text).and_then(serde_json::from_value)
        }
        _ => Ok(Map::from_iter([(OUTCOME.into(), reply.clone())])),
    };
    table.map(Cow::Owned).map_err(|_| {
        StrategyError::new(
            format!("gave \"{}\", which is no JSON", quoted(reply)),
            "write it as in {\"outcome\": 12, \"swaps\": 3}, with finite numbers",
        )
    })
}

/// `None` if it is left out, and may be.
pub fn find<'t>(
    measure: &Measure,
    table: &'t Map<String, Value>,
    terms: &Terms,
) -> Result<Option<&'t Value>, StrategyError> {
    let name = &measure.name;
    let is_namesake = |key: &&String| canonical_name(key) == canonical_name(name);
    let found = table
        .get(name)
        .or_else(|| table.get(table.keys().find(is_namesake)?));
    if found.is_none() && !terms.allows_missing {
        return Err(left_out(table, name));
    }
    Ok(found)
}

/// NaN if it is missing, and may be.
pub fn checked(value: &Value, measure: &Measure, terms: &Terms) -> Result<f64, StrategyError> {
    let refuse = |given: &str, fault: &str, help: &str| {
        let name = excerpt(&measure.name, LONGEST_NAME);
        let problem = format!("gave {given} as its `{name}`{fault}");
        Err(StrategyError::new(problem, help))
    };
    match as_number(value) {
        None => refuse(
            &format!("\"{}\"", quoted(value)),
            ", which is no number",
            "answer `play` with a number, or a table such as {\"outcome\": 12, \"swaps\": 3}",
        ),
        Some(number) if number.is_nan() && terms.allows_missing => Ok(f64::NAN),
        Some(number) if number.is_nan() => {
            let help = format!("look for a missing `return` or a 0/0; {ALLOW_MISSING}");
            refuse(&quoted(value), "", &help)
        }
        Some(number) if number.is_infinite() => refuse(
            &number.to_string(),
            "",
            "every game must end in a finite number; look for a division by zero or an overflow",
        ),
        Some(number) if !Histogram::can_hold(number) => refuse(
            &shortest(number),
            &format!(
                ", which is past the limit of ±{}",
                shortest(Histogram::LARGEST)
            ),
            "count in a larger unit",
        ),
        Some(number) if !measure.allows(number) => refuse(
            &shortest(number),
            ", which is not `within` its limits",
            "mend the simulation, or widen `within`",
        ),
        // Adding 0 makes −0 into 0.
        Some(number) => Ok(number + 0.0),
    }
}

/// In protocol 1, a value alone comes as a text.
fn as_number(value: &Value) -> Option<f64> {
    match value {
        Value::Null => Some(f64::NAN),
        Value::Bool(is_true) => Some(f64::from(*is_true)),
        Value::String(text) => match text.to_lowercase().as_str() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            // The last is pandas' missing value.
            "null" | "none" | "<na>" => Some(f64::NAN),
            digits => digits.trim_matches('"').parse().ok(),
        },
        _ => value.as_f64(),
    }
}

fn left_out(table: &Map<String, Value>, name: &str) -> StrategyError {
    let name = excerpt(name, LONGEST_NAME);
    let quote = |key: &String| format!("`{}`", excerpt(key, LONGEST_NAME));
    let given = Vec::from_iter(table.keys().map(quote));
    let mut problem = format!("gave no `{name}`");
    if !given.is_empty() {
        problem += &format!(", only {}", listed_briefly(&given, MOST_LISTED));
    }
    if name == OUTCOME {
        return StrategyError::new(
            problem,
            "the outcome's key is \"outcome\", whatever its unit is called; where it has no value, give None or NaN, and set allow_missing = true",
        );
    }
    let help = format!(
        "give a table with \"outcome\" and with each of the study's `measures`; {ALLOW_MISSING}"
    );
    StrategyError::new(problem, help)
}
