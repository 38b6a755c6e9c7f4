//! `bayes` and `sample` weigh each number by the chance of the answers if it were the secret.
//!
//! Guessing the median of those weights is known as probabilistic bisection.

use serde_json::{Value, json};

use crate::built_in::noisy::stretches::Stretches;
use crate::built_in::noisy::{Noisy, Strategy, View};
use crate::game::params::{CustomValue, Given, Param, Settings};
use crate::game::{Entry, ForOne, Listing, Native, Player, Simulation};
use crate::support::input::{InputError, Node};
use crate::support::json;
use crate::support::rng::Stream;

const ASSUME: &str = "assume";

pub fn bayes() -> Entry<Noisy> {
    let summary = "Guesses the median of what the answers make likely.";
    entry("bayes", summary, Pick::Median)
}

pub fn sample() -> Entry<Noisy> {
    let summary = "Draws its guess from what the answers make likely.";
    entry("sample", summary, Pick::AtRandom)
}

fn entry(name: &'static str, summary: &'static str, pick: Pick) -> Entry<Noisy> {
    let assume = Param::custom::<Assumed>(ASSUME, "The noise that it reckons with.");
    let new_player = move |rules: &Noisy, settings: &Settings| {
        let Assumed(assumed) = settings.custom(ASSUME);
        let noise = assumed.unwrap_or(rules.noise);
        let ratio = noise / (1.0 - noise);
        Ok(Weigher { ratio, pick })
    };
    Entry::new(Listing::new(name, summary, [assume]), new_player)
}

#[derive(Clone, Copy, PartialEq)]
enum Pick {
    Median,
    AtRandom,
}

struct Weigher {
    ratio: f64,
    pick: Pick,
}

impl Player<Noisy> for Weigher {
    fn simulation(&self, rules: &Noisy) -> Box<dyn Simulation> {
        let guesser = Guesser {
            weights: Stretches::new(self.ratio),
            pick: self.pick,
        };
        Native::boxed(rules.referee(), guesser)
    }

    fn is_deterministic(&self) -> bool {
        self.pick == Pick::Median
    }
}

#[derive(Clone)]
struct Guesser {
    weights: Stretches,
    pick: Pick,
}

impl Strategy for Guesser {
    fn start(&mut self, n: u64, _: &mut Stream) {
        self.weights.reset(n);
    }

    #[inline]
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        if let Some(&(guess, answer)) = view.history.last() {
            self.weights.learn_and_remove(guess, answer);
        }
        match self.pick {
            Pick::Median => self.weights.quantile(0.5).0,
            Pick::AtRandom => {
                // A float has too few digits to reach every number of a long stretch.
                let (_, stretch) = self.weights.quantile(rng.unit());
                stretch.first + rng.below(stretch.count())
            }
        }
    }

    /// The earlier guesses cut the numbers into this many stretches.
    fn work_of_last_guess(&self, view: &View) -> u64 {
        view.history.len() as u64 + 1
    }
}

/// `None` for the game's own noise.
struct Assumed(Option<f64>);

const OF_THE_GAME: &str = "noise";

impl CustomValue for Assumed {
    const DEFAULT: Self = Self(None);
    const ACCEPTED: &str = "0 to 0.5, or \"noise\"";
    const SAMPLES: &[&str] = &["0", "0.5"];

    fn read(node: &Node) -> Result<Given<Self>, InputError> {
        if node.is_word(OF_THE_GAME) {
            return Ok(Given::one(Self(None)));
        }
        let noise = node.number(0.0..=0.5).map_err(|error| {
            let help = format!("{}, or \"{OF_THE_GAME}\"", error.help);
            error.with_help(help)
        })?;
        Ok(Given::one(Self(Some(noise))))
    }

    fn stored(&self) -> Value {
        self.0.map_or(OF_THE_GAME.into(), json::number)
    }

    fn schema() -> Value {
        json!({ "anyOf": [
            { "type": "number", "minimum": 0, "maximum": 0.5 },
            { "const": OF_THE_GAME },
            { "$ref": "#/$defs/formula" },
        ] })
    }
}
