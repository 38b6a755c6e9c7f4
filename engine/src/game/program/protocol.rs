//! The events that a program gets, and the replies that it gives.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::error::StrategyError;
use crate::support::json;
use crate::support::text::excerpt;

pub const LONGEST_QUOTED: usize = 60;
pub const ONE_LINE_EACH: &str = "answer `start` with `ready` and each question with one whole \
                                 number; send anything else to stderr";

/// In protocol 1 a line is about one game, and in protocol 2 about many.
#[derive(Clone, Copy, PartialEq)]
pub enum Protocol {
    One,
    Two,
}

/// Something that happens in one game.
pub struct Event {
    pub name: &'static str,
    pub keys: &'static [&'static str],
    /// One for each key.
    pub values: Vec<Value>,
}

impl Event {
    /// Without its name.
    pub fn into_table(self) -> Value {
        self.keys.iter().copied().zip(self.values).collect()
    }
}

/// A reply as the program wrote it, or the start of that.
pub fn quoted(reply: &Value) -> String {
    match reply {
        Value::String(text) => excerpt(text, LONGEST_QUOTED),
        other => excerpt(&other.to_string(), LONGEST_QUOTED),
    }
}

/// A program's answer to a question.
pub struct Move {
    pub number: u64,
    /// The steps that it took, if it says so.
    pub work: Option<u64>,
}

impl Move {
    /// `50`, or `{"move": 50, "work": 12}`.
    pub fn read(reply: &Value) -> Result<Self, StrategyError> {
        let read = match reply {
            Value::String(text) if text.starts_with('{') => {
                serde_json::from_str(text).ok().and_then(from_table)
            }
            Value::Object(_) => Table::deserialize(reply).ok().and_then(from_table),
            _ => whole_number(reply).map(|number| Self { number, work: None }),
        };
        read.ok_or_else(|| no_move(reply))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    r#move: Value,
    work: Option<Value>,
}

fn from_table(table: Table) -> Option<Move> {
    let number = whole_number(&table.r#move)?;
    let work = match &table.work {
        Some(work) => Some(whole_number(work)?),
        None => None,
    };
    Some(Move { number, work })
}

/// Some languages write it as `50.0`, and a large one may come back as the string that it was.
pub fn whole_number(value: &Value) -> Option<u64> {
    let text = match value {
        Value::Number(number) if number.is_u64() => return number.as_u64(),
        Value::String(text) => text,
        other => &other.to_string(),
    };
    let digits = text.strip_suffix(".0").unwrap_or(text);
    digits.trim_matches('"').parse().ok()
}

fn no_move(reply: &Value) -> StrategyError {
    let quoted = quoted(reply);
    let help = if quoted.starts_with('{') {
        "write the move alone, or JSON such as {\"move\": 50, \"work\": 12}, with whole numbers from 0 up"
    } else if reply.is_string() {
        ONE_LINE_EACH
    } else {
        "a move is a whole number from 0 up; in Python, `return` it, and divide with //"
    };
    let problem = format!("made an illegal move: \"{quoted}\" is no guess or position");
    StrategyError::new(problem, help)
}

/// The last move and its result for a program: one table with these `keys`, or in protocol 2 two
/// values, since lists of plain values are several times as quick to read as a list of tables.
pub fn last_move(keys: [&str; 2], last: Option<(u64, &str)>, protocol: Protocol) -> Vec<Value> {
    match (protocol, last) {
        (Protocol::One, None) => vec![Value::Null],
        (Protocol::Two, None) => vec![Value::Null; 2],
        (Protocol::One, Some((number, result))) => {
            vec![json!({ keys[0]: json::integer(number), keys[1]: result })]
        }
        (Protocol::Two, Some((number, result))) => vec![json::integer(number), result.into()],
    }
}
