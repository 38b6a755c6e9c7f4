//! What a study with `game = "external"` says of its outcome and its measures.

use indexmap::IndexMap;

use crate::game::{Better, Direction, Measure, Noun, Terms};
use crate::stats::{Histogram, Resolution};
use crate::support::input::{Content, Fields, InputError, Node, Result, canonical_name};
use crate::support::words::Words;

/// Beside the keys of any program.
pub const KEYS: [&str; 8] = [
    "outcome",
    "better",
    "target",
    "within",
    "resolution",
    "allow_missing",
    "measures",
    "batch",
];
pub const MEASURE_KEYS: [&str; 5] = ["name", "unit", "better", "target", "within"];
/// A simulation that lists no strategies has one of this name,
pub const ONLY_STRATEGY: &str = "simulation";
/// and one that gives no `n` has this one.
pub const ONLY_SIZE: u64 = 1;

/// Of an outcome that the study does not name.
pub const DEFAULT_UNIT: &str = "units";
const LARGEST_BATCH: u64 = 1_000_000;

pub fn batch(fields: &Fields) -> Result<Option<u64>> {
    fields.read("batch", |node| node.count(1..=LARGEST_BATCH))
}

pub fn terms(fields: &Fields) -> Result<Terms> {
    let unit = fields.read_or("outcome", DEFAULT_UNIT.into(), Node::name)?;
    let params = fields.read("params", Node::entries)?.unwrap_or_default();
    Ok(Terms {
        measures: measures(fields)?,
        conditions: params.iter().map(|(_, node)| node.key.clone()).collect(),
        resolution: fields.read("resolution", resolution)?,
        allows_missing: fields.flag("allow_missing")?,
        ..Terms::new(quantity("outcome", &unit, fields)?, Noun::plain_n())
    })
}

/// The outcome or a measure, with the direction and the limits that `fields` give it.
fn quantity(name: &str, unit: &str, fields: &Fields) -> Result<Measure> {
    let [least, most] = fields.read_or("within", [f64::NEG_INFINITY, f64::INFINITY], limits)?;
    let better = match fields.one_of(&["better", "target"])? {
        None => Direction::Unstated,
        Some(("better", node)) => {
            let advice = "if the nearer to some value is the better, set `target` instead";
            let advise = |error: InputError| error.map_help(|help| format!("{help}; {advice}"));
            node.pick(Better::WORDS).map_err(advise)?.into()
        }
        Some((_, node)) => match node.any_number()? {
            target if (least..=most).contains(&target) && Histogram::can_hold(target) => {
                Direction::Target(target)
            }
            _ => return Err(node.must_be("a possible value", "move it `within` the limits")),
        },
    };
    Ok(Measure {
        unit: Noun::new(unit, unit),
        better,
        ..Measure::undeclared(name).limited_to(least, most)
    })
}

/// Those that are listed, and those that a search limits.
fn measures(fields: &Fields) -> Result<Vec<Measure>> {
    let mut listed = Vec::new();
    for node in fields.items("measures") {
        listed.push((node, measure(node)?));
    }
    for node in fields.get("limit").into_iter().flat_map(Node::values) {
        listed.push((node, Measure::undeclared(&node.key)));
    }
    let mut measures = IndexMap::new();
    for (node, measure) in listed {
        let key = canonical_name(&measure.name);
        if key == "outcome" {
            let problem = "`outcome` is always recorded, and is no measure";
            let help = "remove it here; its `better`, `target` and `within` are keys of the study";
            return Err(node.error(problem, help));
        }
        if measures.contains_key(&key) && node.is_table() {
            let problem = format!("the measure `{}` is listed twice", measure.name);
            return Err(node.error(problem, "keep one of them"));
        }
        measures.entry(key).or_insert(measure);
    }
    Ok(measures.into_values().collect())
}

/// A name, or a table.
fn measure(node: &Node) -> Result<Measure> {
    if !node.is_table() {
        return Ok(Measure::undeclared(&node.name()?));
    }
    let fields = node.fields("a measure", &MEASURE_KEYS)?;
    let name = fields.require("name", "\"accuracy\"")?.name()?;
    let unit = fields.read_or("unit", name.clone(), Node::name)?;
    Ok(Measure {
        title: (unit != name).then(|| format!("{name} ({unit})")),
        ..quantity(&name, &unit, &fields)?
    })
}

fn resolution(node: &Node) -> Result<Resolution> {
    let step = node.as_number().filter(|_| !node.is_percentage());
    step.and_then(|step| step.try_into().ok()).ok_or_else(|| {
        let help =
            "write the finest step of the outcome's histogram, such as 0.001, or leave the key out";
        node.must_be("a number from 1e-300 to 1e300", help)
    })
}

fn limits(node: &Node) -> Result<[f64; 2]> {
    let help = "write the lowest and the highest possible value, as in [0, 1] or [0, inf]";
    let [least, most] = node.items() else {
        return Err(node.must_be("a list of two numbers", help));
    };
    match [least, most].map(limit) {
        [Some(least), Some(most)] if least < most => Ok([least, most]),
        _ => Err(node.error("`within` needs two numbers, the lower first", help)),
    }
}

fn limit(node: &Node) -> Option<f64> {
    let end = match node.content {
        Content::Float(end) if end.is_infinite() => end,
        _ if node.is_word("inf") => f64::INFINITY,
        _ if node.is_word("-inf") => f64::NEG_INFINITY,
        _ => node.as_number()?,
    };
    Some(if Histogram::can_hold(end) {
        end
    } else {
        end * f64::INFINITY
    })
}
