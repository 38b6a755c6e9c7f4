//! Guesses wherever a Metropolis–Hastings chain ends. The chain's target favours numbers that
//! contradict few answers: π(x) ∝ exp(−β · violations(x)).
//!
//! `plain` is the readable definition, and `fast` has the same law.

mod fast;
mod fixed;
mod landscape;
mod offers;
#[cfg(test)]
mod plain;
mod proposal;
mod regeneration;
mod settings;
#[cfg(test)]
mod tests;
mod walls;
mod warm;
mod ziggurat;

use serde_json::{Value, json};

use self::fast::FastChain;
use self::settings::{Edge, Settings, Sigma};
use super::Entry;
use crate::game::Listing;
use crate::game::params::{Param, Params, Reader};
use crate::games::guess::simulation::simulation;
use crate::games::guess::{Answer, Strategy, View};
use crate::support::input::{Content, InputError, Node};
use crate::support::json;
use crate::support::rng::Stream;
use crate::support::text::shortest;

const SIGMA_VALUES: &str = "a positive number, \"n/K\" or \"width/K\"";

pub fn entry() -> Entry {
    let sigma = Reader {
        values: SIGMA_VALUES,
        read: read_sigma,
        schema: sigma_schema,
    };
    let params = vec![
        Param::number(
            "beta",
            10.0,
            0.0..=f64::INFINITY,
            "The penalty for each contradicted answer.",
        ),
        Param::count(
            "n_iter",
            500,
            0..=1_000_000_000_000,
            "Steps of the chain for each guess.",
        ),
        Param::custom(
            "sigma",
            "n/4",
            sigma,
            "The standard deviation of a proposed jump; \"width/K\" is never below 1.",
        ),
        Param::choice(
            "edge",
            &["clamp", "reject"],
            "What becomes of a jump out of 1..=n.",
        ),
        Param::choice(
            "start",
            &["uniform", "previous"],
            "Where the chain starts: anywhere, or at the last guess.",
        ),
    ];
    let listing = Listing {
        name: "mcmc",
        summary: "Guesses the end of a Metropolis–Hastings chain.",
        params,
    };
    Entry::new(listing, |rules, params| {
        let chain = FastChain::new(settings(rules.n, params));
        simulation(
            rules,
            Mcmc {
                chain,
                from_previous: params.choice("start") == "previous",
            },
        )
    })
}

fn read_sigma(node: &Node) -> Result<(Vec<Value>, bool), InputError> {
    let positive = |node: &Node| node.as_number().filter(|&value| value > 0.0);
    let scaled = || {
        let text = node
            .text()
            .ok()?
            .to_lowercase()
            .replace(char::is_whitespace, "");
        let (base, divisor) = text.split_once('/').unwrap_or((&text, "1"));
        let divisor = positive(&node.with(Content::Text(divisor.into())))?;
        ["n", "width"]
            .contains(&base)
            .then(|| format!("{base}/{}", shortest(divisor)).into())
    };
    let value = positive(node).map(json::number).or_else(scaled);
    let help = "write sigma = 25, \"n/4\" or \"width/4\"; K must be above 0, with a point as the decimal sign";
    Ok((
        vec![value.ok_or_else(|| node.must_be(SIGMA_VALUES, help))?],
        false,
    ))
}

fn sigma_schema() -> Value {
    json!({ "anyOf": [{ "type": "number", "exclusiveMinimum": 0 }, { "type": "string", "pattern": "^([nN]|width) *(/.+)?$" }] })
}

fn settings(n: u64, params: &Params) -> Settings {
    let scaled = params
        .value("sigma")
        .as_str()
        .and_then(|text| text.split_once('/'));
    let sigma = match scaled.map(|(base, divisor)| (base, divisor.parse().unwrap_or(1.0))) {
        Some(("n", divisor)) => Sigma::Fixed((n as f64 / divisor).min(1e300)),
        Some((_, divisor)) => Sigma::WidthOver(divisor.max(1e-280)),
        None => Sigma::Fixed(params.number("sigma").min(1e300)),
    };
    let edge = if params.choice("edge") == "clamp" {
        Edge::Clamp
    } else {
        Edge::Reject
    };
    Settings {
        n,
        beta: params.number("beta").min(1e300),
        steps: params.count("n_iter"),
        sigma,
        edge,
    }
}

#[derive(Clone)]
struct Mcmc {
    chain: FastChain,
    from_previous: bool,
}

impl Strategy for Mcmc {
    fn start(&mut self, _: u64, _: &mut Stream) {
        self.chain.reset();
    }

    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        if let Some((guess, answer)) = view.last {
            self.chain.learn(guess, answer == Answer::Higher);
        }
        let start = match view.last {
            Some((guess, _)) if self.from_previous => guess,
            _ => 1 + rng.below(view.n),
        };
        self.chain.run(start, rng)
    }
}
