//! Reads what a simulation reports of a whole batch: a column of values for the outcome, and one for each measure.

use serde_json::Value;

use super::result::{as_table, checked, find};
use crate::game::program::quoted;
use crate::game::{Measure, Record, StrategyError, Terms};
use crate::programs::wire::parse_json;
use crate::stats::Histogram;
use crate::support::text::counted;

/// The Python module sends an array as a text: this, and then the bits of each float as 16 hexadecimal digits.
const FLOATS: &str = "float64:";
const DIGITS: usize = 16;
/// In place of an array that is no row of values.
const SHAPE: &str = "shape:";

/// Gives the outcome of the trial at `place`, and adds its measures to `record`. The `columns` of the
/// batch follow each other, and each has that `size`.
pub fn trial_of(columns: &[f64], size: usize, place: usize, record: &mut Record) -> f64 {
    let measures = columns[place..].iter().step_by(size).skip(1);
    for (index, &value) in measures.enumerate() {
        record.add(index, value);
    }
    columns[place]
}

/// Adds the columns to `record`. The batch as a game has the outcome 0.
pub fn read(
    reply: &Value,
    terms: &Terms,
    size: usize,
    record: &mut Record,
) -> Result<f64, StrategyError> {
    let table = as_table(reply)?;
    for measure in [&terms.outcome].into_iter().chain(&terms.measures) {
        record.extend(match find(measure, &table, terms)? {
            Some(given) => column(given, measure, terms, size)?,
            None => vec![f64::NAN; size],
        });
    }
    Ok(0.0)
}

fn column(
    given: &Value,
    measure: &Measure,
    terms: &Terms,
    size: usize,
) -> Result<Vec<f64>, StrategyError> {
    let refuse = |what: String| {
        let (name, due) = (&measure.name, counted(size, "value"));
        Err(StrategyError::new(
            format!("gave {what} as its `{name}`, where a row of {due} was due"),
            "with `batch`, give `size` values for the outcome and for each measure, one for each trial; \
             in NumPy, look for a missing or a wrong `axis`",
        ))
    };
    let at = |(place, value): (usize, &Value)| {
        checked(value, measure, terms).map_err(|mut error| {
            error.0.problem += &format!(", at the index {place}");
            error
        })
    };
    let text = given.as_str().unwrap_or_default();
    let mut values = Vec::new();
    if let Some(floats) = text.strip_prefix(FLOATS).and_then(decoded) {
        values.reserve(floats.len());
        for (place, number) in floats.into_iter().enumerate() {
            let is_missing = number.is_nan() && terms.allows_missing;
            if is_missing || (Histogram::can_hold(number) && measure.allows(number)) {
                values.push(number + 0.0);
            } else {
                values.push(at((place, &number.to_string().into()))?);
            }
        }
    } else if let Some(shape) = text.strip_prefix(SHAPE) {
        return refuse(format!("an array of the shape {shape}"));
    } else {
        // In protocol 1, a list alone comes as a text.
        let parsed = parse_json(text).ok();
        let Value::Array(items) = parsed.as_ref().unwrap_or(given) else {
            return refuse(format!("only \"{}\"", quoted(given)));
        };
        values = Result::from_iter(items.iter().enumerate().map(at))?;
    }
    if values.len() != size {
        return refuse(counted(values.len(), "value"));
    }
    Ok(values)
}

/// Without a branch for each digit, since this is on the path of every value.
fn decoded(digits: &str) -> Option<Vec<f64>> {
    let (floats, rest) = digits.as_bytes().as_chunks::<DIGITS>();
    let is_sound = digits.bytes().fold(rest.is_empty(), |is_sound, digit| {
        is_sound & digit.is_ascii_hexdigit()
    });
    let with_digit = |bits: u64, digit: &u8| bits << 4 | u64::from((digit & 15) + 9 * (digit >> 6));
    let float = |digits: &[u8; DIGITS]| f64::from_bits(digits.iter().fold(0, with_digit));
    is_sound.then(|| floats.iter().map(float).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::game::Noun;

    fn columns(reply: &Value, size: usize) -> Result<Vec<u64>, StrategyError> {
        let mut record = Record::default();
        let terms = Terms::new(Measure::undeclared("outcome"), Noun::plain_n());
        read(reply, &terms, size, &mut record)?;
        let values = record.measures().iter();
        Ok(values.map(|value| value.to_bits()).collect())
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn bits_a_list_and_its_text_are_the_same_batch(values in prop::collection::vec(-1e300..1e300f64, 1..9)) {
            let bits = Vec::from_iter(values.iter().map(|value| value.to_bits()));
            let digits = String::from_iter(bits.iter().map(|each| format!("{each:016x}")));
            for reply in [json!(FLOATS.to_owned() + &digits), json!({ "outcome": values }), json!(json!(values).to_string())] {
                prop_assert_eq!(&columns(&reply, values.len()).unwrap(), &bits);
                prop_assert!(columns(&reply, values.len() + 1).unwrap_err().0.problem.contains("was due"));
            }
        }

        #[test]
        fn any_text_gives_a_full_column_or_an_error(text in "(float64:|shape:|\\[)?[0-9a-fä,\\]]{0,34}", size in 1..3usize) {
            prop_assert!(columns(&json!(text), size).map_or(true, |values| values.len() == size));
        }
    }
}
