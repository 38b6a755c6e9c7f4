//! The ways to choose the secret.

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::exact::{equilibrium_within_limit, solved};
use super::rules::{Answer, View};
use crate::game::params::{Lists, Param, Reader};
use crate::support::input::{Content, InputError, Node, sweep};
use crate::support::json;
use crate::support::rng::Stream;
use crate::support::text::{counted, grouped, suggest};

pub const KEY: &str = "secret";
const WORDS: [&str; 3] = ["uniform", "adversary", "equilibrium"];
/// A Zipf setter keeps a table of n weights.
const MAX_ZIPF_N: u64 = 1 << 24;

pub fn param() -> Param {
    let values =
        "\"uniform\", a number, { weights = [..] }, { zipf = s }, \"adversary\" or \"equilibrium\"";
    Param::custom(
        KEY,
        WORDS[0],
        Reader {
            values,
            read,
            schema,
        },
        "How the secret is chosen.",
    )
}

fn read(node: &Node) -> Result<(Vec<Value>, bool), InputError> {
    let help = || {
        format!(
            "{}; or write a number, {{ weights = [..] }} or {{ zipf = 1 }}",
            suggest(&node.text().unwrap_or_default(), &WORDS)
        )
    };
    if node.as_number().is_some() {
        return Ok((vec![json::integer(node.count(1..=super::MAX_N)?)], false));
    }
    if node.entries().is_err() {
        return Ok((
            vec![
                node.choice(&WORDS)
                    .map_err(|_| node.must_be("a setter", help()))?
                    .into(),
            ],
            false,
        ));
    }
    match node
        .fields("`secret`", &["weights", "zipf"])?
        .one_of(&["weights", "zipf"])?
    {
        Some(("zipf", exponents)) => {
            let (exponents, swept) = sweep(exponents, false)?;
            let values = exponents
                .iter()
                .map(|s| Ok(json!({ "zipf": json::number(s.any_number()?) })));
            Ok((values.collect::<Result<_, _>>()?, swept))
        }
        Some((_, lists))
            if lists
                .items()
                .first()
                .is_some_and(|first| matches!(first.content, Content::List(_))) =>
        {
            Ok((
                lists
                    .items()
                    .iter()
                    .map(read_weights)
                    .collect::<Result<_, _>>()?,
                true,
            ))
        }
        Some((_, list)) => Ok((vec![read_weights(list)?], false)),
        None => Err(node.must_be("a setter", help())),
    }
}

fn read_weights(list: &Node) -> Result<Value, InputError> {
    let weights = list
        .items()
        .iter()
        .map(|item| item.number(0.0..=f64::INFINITY))
        .collect::<Result<Vec<_>, _>>()?;
    if weights.iter().all(|&weight| weight == 0.0) {
        return Err(InputError::at(
            &list.span,
            "the `weights` are all zero",
            "give at least one number a weight above 0",
        ));
    }
    Ok(json!({ "weights": weights.into_iter().map(json::number).collect::<Vec<_>>() }))
}

fn schema() -> Value {
    let table = |key: &str, value: Value| json!({ "type": "object", "required": [key], "additionalProperties": false, "properties": { key: value } });
    json!({ "anyOf": [
        { "enum": WORDS },
        { "$ref": "#/$defs/count" },
        table("weights", json!({ "type": "array" })),
        table("zipf", json!({ "type": ["number", "array", "object"] })),
    ] })
}

#[derive(Clone)]
pub enum Setter {
    Uniform,
    Fixed(u64),
    Adversary,
    Weighted(Arc<Weights>),
}

/// One game's secret.
#[derive(Clone, Copy)]
pub enum Secret {
    Number(u64),
    /// Never fixed: each answer keeps the larger part of the interval.
    Evasive,
}

impl Secret {
    /// `None` if the guess is correct.
    #[inline]
    pub fn answer(self, view: &View, guess: u64) -> Option<Answer> {
        let (correct, higher) = match self {
            Self::Number(secret) => (secret == guess, secret > guess),
            Self::Evasive => (
                view.low == guess && view.high == guess,
                view.high.saturating_sub(guess) >= guess.saturating_sub(view.low),
            ),
        };
        (!correct).then_some(if higher {
            Answer::Higher
        } else {
            Answer::Lower
        })
    }
}

impl Setter {
    /// From a value that [`param`] has read.
    pub fn new(value: &Value, lists: &Lists, n: u64) -> Result<Self, InputError> {
        let weighted = |source| {
            Ok(Self::Weighted(Arc::new(Weights {
                source,
                n,
                table: OnceLock::new(),
            })))
        };
        if let Some(secret) = json::as_integer(value) {
            let outside = || {
                InputError::in_key(
                    KEY,
                    format!("the secret {secret} is outside 1..={n}"),
                    "choose a secret of at most n",
                )
            };
            return if secret <= n {
                Ok(Self::Fixed(secret))
            } else {
                Err(outside())
            };
        }
        match (
            value.as_str(),
            value["zipf"].as_f64(),
            lists.resolve(&value["weights"]).as_array(),
        ) {
            (Some("adversary"), ..) => Ok(Self::Adversary),
            (Some("equilibrium"), ..) => {
                equilibrium_within_limit(n).and_then(|()| weighted(Source::Equilibrium))
            }
            (_, Some(_), _) if n > MAX_ZIPF_N => {
                let problem = format!(
                    "n = {n} is past the limit of {} for a `zipf` setter",
                    grouped(MAX_ZIPF_N)
                );
                Err(InputError::in_key("n", problem, "choose a smaller n"))
            }
            (_, Some(exponent), _) => weighted(Source::Zipf(exponent)),
            (.., Some(weights)) if weights.len() as u64 != n => {
                let problem = format!("there are {} for n = {n}", counted(weights.len(), "weight"));
                Err(InputError::in_key(
                    KEY,
                    problem,
                    "give one weight for each number from 1 to n",
                ))
            }
            (.., Some(weights)) => weighted(Source::Listed(
                weights.iter().filter_map(Value::as_f64).collect(),
            )),
            _ => Ok(Self::Uniform),
        }
    }

    /// Builds what drawing needs, so that no game is charged for it.
    pub fn prepare(&self) {
        if let Self::Weighted(weights) = self {
            weights.running_sums();
        }
    }

    #[inline]
    pub fn draw(&self, n: u64, rng: &mut Stream) -> Secret {
        match self {
            Self::Uniform => Secret::Number(1 + rng.below(n)),
            Self::Fixed(secret) => Secret::Number(*secret),
            Self::Adversary => Secret::Evasive,
            Self::Weighted(weights) => Secret::Number(weights.draw(rng)),
        }
    }

    /// The secret of every game, if it involves no draw.
    pub fn certain(&self) -> Option<Secret> {
        match self {
            Self::Fixed(secret) => Some(Secret::Number(*secret)),
            Self::Adversary => Some(Secret::Evasive),
            _ => None,
        }
    }

    /// The weight of each number from 1 to n. The adversary has none.
    pub fn weights(&self, n: u64) -> Vec<f64> {
        match self {
            Self::Uniform => vec![1.0; n as usize],
            Self::Fixed(secret) => (1..=n).map(|x| f64::from(x == *secret)).collect(),
            Self::Adversary => Vec::new(),
            Self::Weighted(weights) => weights.each(),
        }
    }

    pub fn require_distribution(&self, strategy: &str) -> Result<(), InputError> {
        if let Self::Adversary = self {
            let problem =
                format!("`{strategy}` cannot play the adversary, who has no distribution");
            return Err(InputError::in_key(
                "name",
                problem,
                "put it in a study with another `secret`",
            ));
        }
        Ok(())
    }
}

pub struct Weights {
    source: Source,
    n: u64,
    /// Running sums, made when they are first needed: planning must stay cheap.
    table: OnceLock<Vec<f64>>,
}

enum Source {
    Listed(Vec<f64>),
    Zipf(f64),
    Equilibrium,
}

impl Weights {
    /// Scaled so that no sum can overflow.
    fn each(&self) -> Vec<f64> {
        let scaled = |weights: &[f64]| {
            // A power of two changes no digit.
            let (_, exponent) = libm::frexp(weights.iter().copied().fold(0.0, f64::max));
            weights
                .iter()
                .map(|&weight| libm::scalbn(weight, -exponent))
                .collect()
        };
        match &self.source {
            Source::Listed(weights) => scaled(weights),
            Source::Equilibrium => scaled(&solved(self.n).setter),
            Source::Zipf(s) => {
                let heaviest = if *s < 0.0 { self.n as f64 } else { 1.0 };
                (1..=self.n)
                    .map(|x| libm::pow(x as f64 / heaviest, -s))
                    .collect()
            }
        }
    }

    fn running_sums(&self) -> &[f64] {
        self.table.get_or_init(|| {
            let mut sums = self.each();
            for i in 1..sums.len() {
                sums[i] += sums[i - 1];
            }
            sums
        })
    }

    fn draw(&self, rng: &mut Stream) -> u64 {
        let sums = self.running_sums();
        // `unit` is below 1, so the product is below the total, and a weight of zero is never drawn.
        let target = rng.unit() * sums[sums.len() - 1];
        1 + sums.partition_point(|&sum| sum <= target) as u64
    }
}
