//! Higher or lower, with answers that may be wrong.

mod referee;
mod rules;
mod strategies;
mod strategy;
mod stretches;
#[cfg(test)]
mod tests;

pub use self::rules::Noisy;
pub use self::strategy::{Strategy, View};
pub use super::guess::Answer;

use self::referee::NoisyReferee;
use self::strategies::restart;
use super::guess::hider::Hider;
use super::guess::limits::MAX_N;
use super::guess::{self, cap, measures};
use crate::game::params::{Param, Settings};
use crate::game::{About, Cap, Chance, Entry, ForOne, Properties, Rules, SampleStudy, Terms};
use crate::support::input::InputError;
use crate::support::json;

const NOISE: &str = "noise";

impl Rules for Noisy {
    fn about() -> About {
        let summary = "Higher or lower, with answers that may be wrong.";
        let about_noise = "The chance that \"higher\" or \"lower\" is turned into its opposite.";
        let terms = Terms {
            measures: vec![measures::work()],
            conditions: vec![Hider::KEY.into(), NOISE.into()],
            ..guess::terms()
        };
        About {
            params: vec![
                Param::number(NOISE, 0.1, 0.0..=0.5, about_noise),
                Hider::param("How the secret is chosen."),
                cap::param(),
            ],
            sample_studies: SAMPLE_STUDIES,
            ..About::new("noisy", summary, terms.capped_by(cap::KEY), MAX_N)
        }
    }

    fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        Ok(Self {
            n,
            noise: settings.number(NOISE),
            hider: Hider::new(n, settings)?,
            max_attempts: cap::read(n, settings),
        })
    }

    fn properties(&self) -> Properties {
        Properties {
            chance: Chance::of(!self.hider.is_fixed(), self.noise > 0.0),
            round_length: self.hider.round_length(),
            cap: Some(Cap {
                feared: cap::feared(self.n, self.max_attempts),
                is_tight: restart::may_reach_the_cap(self),
            }),
            filled_in: vec![(cap::KEY, json::integer(self.max_attempts))],
            announced: vec![(NOISE, self.noise.into())],
            ..Properties::default()
        }
    }
}

impl ForOne for Noisy {
    type Referee = NoisyReferee;

    fn strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn referee(&self) -> NoisyReferee {
        NoisyReferee {
            rules: self.clone(),
            secrets: self.hider.secrets(),
        }
    }
}

const SAMPLE_STUDIES: &[SampleStudy] = &[
    SampleStudy::new(&[1, 2, 7, 20], "noise = [0, 0.2, 0.5]"),
    SampleStudy::new(
        &[7],
        "secret = [7, { weights = [3, 0, 1, 1, 0, 5, 2] }]\nmax_attempts = [3, 'auto']",
    ),
    SampleStudy::new(
        &[2, 20],
        "secret = ['each', 2]\nnoise = [0, 0.3]\npaired = true",
    ),
];
