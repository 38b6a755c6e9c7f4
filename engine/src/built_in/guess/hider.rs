//! The setters that the relatives of this game share: those that draw a number before the game,
//! without knowing how it is best played.

use serde_json::Value;

use super::exact::weights;
use super::rules::Guess;
use super::secrets::Secrets;
use super::setter::{self, Setter};
use crate::game::params::{CustomValue, Given, Param, Settings};
use crate::support::input::{InputError, Node};

/// The setter of a game of `guess`, whose cap plays no part.
#[derive(Clone)]
pub struct Hider(Guess);

/// How likely each secret is, as exact methods want it.
pub enum Prior {
    Uniform,
    Fixed(u64),
    /// For the numbers from 1 to n, with any sum.
    Weights(Vec<f64>),
}

impl Hider {
    pub const KEY: &str = setter::KEY;

    pub fn param(help: &'static str) -> Param {
        Param::custom::<PlainSetter>(Self::KEY, help)
    }

    pub fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        let PlainSetter(setter) = settings.custom(Self::KEY);
        setter.check(n)?;
        Ok(Self(Guess::with(n, setter, u64::MAX)))
    }

    pub fn uniform(n: u64) -> Self {
        Self(Guess::with(n, &Setter::Uniform, u64::MAX))
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self.0.setter, Setter::Fixed(_))
    }

    pub fn is_uniform(&self) -> bool {
        self.0.setter == Setter::Uniform
    }

    pub fn round_length(&self) -> u64 {
        self.0.round_length()
    }

    pub fn secrets(&self) -> Secrets {
        Secrets::new(&self.0)
    }

    pub fn prior(&self) -> Prior {
        match self.0.setter {
            Setter::Uniform => Prior::Uniform,
            Setter::Fixed(secret) => Prior::Fixed(secret),
            _ => Prior::Weights(weights::of_each_number(&self.0)),
        }
    }
}

impl Prior {
    /// How likely a number is, relative to the others.
    pub fn weight(&self, number: u64) -> f64 {
        match self {
            Self::Uniform => 1.0,
            Self::Fixed(secret) => f64::from(number == *secret),
            Self::Weights(weights) => weights[number as usize - 1],
        }
    }

    /// Whether it is plain that none of these numbers is ever the secret.
    pub fn skips(&self, low: u64, high: u64) -> bool {
        matches!(self, Self::Fixed(secret) if !(low..=high).contains(secret))
    }
}

struct PlainSetter(Setter);

const WORDS_OF_GUESS: [&str; 2] = ["adversary", "equilibrium"];

impl CustomValue for PlainSetter {
    const DEFAULT: Self = Self(Setter::Uniform);
    const ACCEPTED: &str = "\"uniform\", \"each\", a number, { weights = [..] } or { zipf = s }";

    fn read(node: &Node) -> Result<Given<Self>, InputError> {
        let help = format!("write {}", Self::ACCEPTED);
        if let Some(word) = WORDS_OF_GUESS.iter().find(|word| node.is_word(word)) {
            let problem = format!("only the game `guess` has the setter `{word}`");
            return Err(InputError::at(&node.span, problem, help));
        }
        let is_table_or_number = node.entries().is_ok() || node.as_number().is_some();
        match Setter::read(node) {
            Ok(Given { values, is_swept }) => Ok(Given {
                values: values.into_iter().map(Self).collect(),
                is_swept,
            }),
            Err(error) if is_table_or_number => Err(error),
            // Its own help would offer the two words.
            Err(error) => Err(error.with_help(help)),
        }
    }

    fn stored(&self) -> Value {
        self.0.stored()
    }

    fn schema() -> Value {
        setter::schema_with(&["uniform", "each"])
    }
}
