//! The ways to choose the secret, as an experiment file names them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::limits::{MAX_N, equilibrium_within_limit, within_limit};
use crate::game::params::{CustomValue, Given};
use crate::support::input::{Content, InputError, Node, sweep};
use crate::support::json;
use crate::support::text::{counted, suggest};

pub const KEY: &str = "secret";
const NAMED: [(&str, Setter); 4] = [
    ("uniform", Setter::Uniform),
    ("each", Setter::Each),
    ("adversary", Setter::Adversary),
    ("equilibrium", Setter::Equilibrium),
];
/// A Zipf setter keeps a table of n weights.
const MAX_ZIPF_N: u64 = 1 << 24;

#[derive(Clone, PartialEq)]
pub enum Setter {
    Uniform,
    /// Every n trials hold each secret once.
    Each,
    Fixed(u64),
    Adversary,
    Equilibrium,
    /// The number x has the weight x^−s.
    Zipf(f64),
    Weights(Arc<[f64]>),
}

impl Setter {
    /// Refuses a size that it cannot serve.
    pub fn check(&self, n: u64) -> Result<(), InputError> {
        match self {
            Self::Fixed(secret) if *secret > n => Err(InputError::in_key(
                KEY,
                format!("the secret {secret} is outside 1..={n}"),
                "choose a secret of at most n",
            )),
            Self::Zipf(_) => within_limit(n, MAX_ZIPF_N, "a `zipf` setter")
                .map_err(|error| error.with_help("choose a smaller n")),
            Self::Weights(weights) if weights.len() as u64 != n => Err(InputError::in_key(
                KEY,
                format!("there are {} for n = {n}", counted(weights.len(), "weight")),
                "give one weight for each number from 1 to n",
            )),
            Self::Equilibrium => equilibrium_within_limit(n),
            _ => Ok(()),
        }
    }

    pub fn require_distribution(&self, strategy: &str) -> Result<(), InputError> {
        if *self != Self::Adversary {
            return Ok(());
        }
        let problem = format!("`{strategy}` cannot play the adversary, who has no distribution");
        let help = "put it in a study with another `secret`";
        Err(InputError::in_key("name", problem, help))
    }
}

impl CustomValue for Setter {
    const DEFAULT: Self = Self::Uniform;
    const ACCEPTED: &str = "\"uniform\", \"each\", a number, { weights = [..] }, { zipf = s }, \
         \"adversary\" or \"equilibrium\"";

    fn read(node: &Node) -> Result<Given<Self>, InputError> {
        if node.as_number().is_some() {
            return Ok(Given::one(Self::Fixed(node.count(1..=MAX_N)?)));
        }
        if node.entries().is_err() {
            let named = node.pick(&NAMED).map_err(|_| no_setter(node))?;
            return Ok(Given::one(named));
        }
        let fields = node.fields("`secret`", &["weights", "zipf"])?;
        fields.one_of(&["weights", "zipf"])?;
        if let Some(exponents) = fields.get("zipf") {
            read_exponents(exponents)
        } else if let Some(weights) = fields.get("weights") {
            read_weight_lists(weights)
        } else {
            Err(no_setter(node))
        }
    }

    fn stored(&self) -> Value {
        match self {
            Self::Uniform => "uniform".into(),
            Self::Each => "each".into(),
            Self::Adversary => "adversary".into(),
            Self::Equilibrium => "equilibrium".into(),
            Self::Fixed(secret) => json::integer(*secret),
            Self::Zipf(exponent) => json!({ "zipf": json::number(*exponent) }),
            Self::Weights(weights) => {
                let weights: Value = weights.iter().copied().map(json::number).collect();
                json!({ "weights": weights })
            }
        }
    }

    fn schema() -> Value {
        schema_with(&NAMED.map(|(name, _)| name))
    }
}

pub fn schema_with(names: &[&str]) -> Value {
    json!({ "anyOf": [
        { "enum": names },
        { "$ref": "#/$defs/count" },
        table_with("weights", json!({ "type": "array" })),
        table_with("zipf", json!({ "type": ["number", "array", "object"] })),
    ] })
}

fn table_with(key: &str, value: Value) -> Value {
    json!({
        "type": "object",
        "required": [key],
        "additionalProperties": false,
        "properties": { key: value },
    })
}

fn no_setter(node: &Node) -> InputError {
    let names = NAMED.map(|(name, _)| name);
    let nearest = suggest(&node.text().unwrap_or_default(), &names);
    let help = format!("{nearest}; or write a number, {{ weights = [..] }} or {{ zipf = 1 }}");
    node.must_be("a setter", help)
}

fn read_exponents(node: &Node) -> Result<Given<Setter>, InputError> {
    let (exponents, is_swept) = sweep(node, false)?;
    let mut values = Vec::new();
    for exponent in exponents {
        values.push(Setter::Zipf(exponent.any_number()?));
    }
    Ok(Given { values, is_swept })
}

/// A list of lists is a sweep.
fn read_weight_lists(node: &Node) -> Result<Given<Setter>, InputError> {
    let is_list = |item: &Node| matches!(item.content, Content::List(_));
    let is_swept = node.items().first().is_some_and(is_list);
    if !is_swept {
        return read_weights(node).map(Given::one);
    }
    let lists = node.items().iter().map(read_weights);
    let values = lists.collect::<Result<_, _>>()?;
    Ok(Given { values, is_swept })
}

fn read_weights(list: &Node) -> Result<Setter, InputError> {
    let mut weights = Vec::new();
    for item in list.items() {
        weights.push(item.number(0.0..=f64::INFINITY)?);
    }
    if weights.iter().all(|&weight| weight == 0.0) {
        let problem = "the `weights` are all zero";
        let help = "give at least one number a weight above 0";
        return Err(InputError::at(&list.span, problem, help));
    }
    Ok(Setter::Weights(weights.into()))
}
