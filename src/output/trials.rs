//! Single games as lines of CSV or of JSON.

use std::io::Write;

use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::csv::field;
use crate::experiment::PlannedCell;
use crate::run::trials::SingleGame;
use crate::support::json;
use crate::support::text::shortest;

const COLUMNS: [&str; 8] = [
    "study", "label", "n", "seed", "trial", "secret", "outcome", "finished",
];
const INTO_MEMORY: &str = "writing to memory cannot fail";

pub struct CsvLayout {
    /// Of all the cells, each once.
    measures: IndexSet<String>,
}

impl CsvLayout {
    pub fn new(cells: &[&PlannedCell]) -> Self {
        let names = cells.iter().flat_map(|cell| &cell.study.stored.measures);
        Self {
            measures: names.cloned().collect(),
        }
    }

    pub fn header(&self) -> String {
        let mut header = COLUMNS.join(",");
        for name in &self.measures {
            let is_taken = COLUMNS.contains(&name.as_str());
            let prefix = if is_taken { "measure_" } else { "" };
            header += &format!(",{}", field(&format!("{prefix}{name}")));
        }
        header + "\n"
    }

    pub fn write(&self, game: &SingleGame, out: &mut Vec<u8>) {
        let SingleGame { cell, record, .. } = game;
        let recording = &cell.study.recording;
        let number = |value: f64| match value.is_nan() {
            true => String::new(),
            false => shortest(value),
        };
        write!(
            out,
            "{},{},{},{},{},{},{},{}",
            field(cell.study_id()),
            field(&cell.label),
            cell.n(),
            cell.seed,
            game.trial,
            record.secret.as_ref().map(in_one_field).unwrap_or_default(),
            number(game.ending.outcome),
            game.ending.finished,
        )
        .expect(INTO_MEMORY);
        for name in &self.measures {
            out.push(b',');
            if let Some(measure) = recording.measures.iter().find(|each| each.name == *name) {
                out.extend(number(record.measure(measure.index)).bytes());
            }
        }
        out.push(b'\n');
    }
}

/// A secret is a number, or a list of them.
fn in_one_field(secret: &Value) -> String {
    match secret {
        Value::Null => String::new(),
        Value::String(digits) => digits.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(in_one_field)).join(" "),
        other => other.to_string(),
    }
}

pub fn write_json(game: &SingleGame, out: &mut Vec<u8>) {
    let SingleGame { cell, record, .. } = game;
    let recording = &cell.study.recording;
    // A missing value becomes null.
    let number = json::number;
    let mut measures = Map::new();
    for measure in &recording.measures {
        measures.insert(measure.name.clone(), number(record.measure(measure.index)));
    }
    let values: [Value; COLUMNS.len()] = [
        cell.study_id().into(),
        cell.label.as_str().into(),
        json::integer(cell.n()),
        json::integer(cell.seed),
        game.trial.into(),
        record.secret.clone().into(),
        number(game.ending.outcome),
        game.ending.finished.into(),
    ];
    out.push(b'{');
    for (key, value) in COLUMNS.iter().zip(values) {
        write!(out, "\"{key}\":{value},").expect(INTO_MEMORY);
    }
    let measures = Value::Object(measures);
    let moves = record.transcript.as_deref().unwrap_or_default();
    writeln!(out, "\"measures\":{measures},\"moves\":[{moves}]}}").expect(INTO_MEMORY);
}
