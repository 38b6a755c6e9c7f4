//! Higher or lower, with answers that may be wrong.

mod referee;
mod rules;
mod strategies;
mod strategy;
mod stretches;
#[cfg(test)]
mod tests;

pub use super::guess::Answer;
pub(crate) use rules::Noisy;
pub use strategy::{Strategy, View};

use std::collections::BTreeSet;

use serde_json::Value;

use self::referee::NoisyReferee;
use self::strategies::restart;
use super::guess::exact::optimal;
use super::guess::hider::Hider;
use super::guess::{Guess, cap, measures};
use crate::content::{Exhibit, Language, Mark, Point, Series, say};
#[cfg(test)]
use crate::game::SampleStudy;
use crate::game::params::{Param, Params, Settings};
use crate::game::{Cap, Entry, NoExtra, Played, Rules, Terms};
use crate::support::input::InputError;
use crate::support::json;

const NOISE: &str = "noise";

impl Rules for Noisy {
    const NAME: &str = "noisy";
    const SUMMARY: &str = "Higher or lower, with answers that may be wrong.";
    const MAX_N: u64 = Guess::MAX_N;
    #[cfg(test)]
    const SAMPLE_STUDIES: &[SampleStudy] = &[
        SampleStudy {
            sizes: &[1, 2, 7, 20],
            keys: "noise = [0, 0.2, 0.5]",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[7],
            keys: "secret = [7, { weights = [3, 0, 1, 1, 0, 5, 2] }]\nmax_attempts = [3, 'auto']",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[2, 20],
            keys: "secret = ['each', 2]\nnoise = [0, 0.3]\npaired = true",
            refused_by: &[],
        },
    ];

    type Extra = NoExtra;
    type Referee = NoisyReferee;

    fn terms() -> Terms {
        Terms {
            measures: vec![measures::work()],
            conditions: vec![Hider::KEY.into(), NOISE.into()],
            ..Guess::terms()
        }
    }

    fn params() -> Vec<Param> {
        let about_noise = "The chance that \"higher\" or \"lower\" is turned into its opposite.";
        vec![
            Param::number(NOISE, 0.1, 0.0..=0.5, about_noise),
            Hider::param("How the secret is chosen."),
            cap::param(),
        ]
    }

    fn built_in_strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        Ok(Self {
            n,
            noise: settings.number(NOISE),
            hider: Hider::new(n, settings)?,
            max_attempts: cap::read(n, settings),
        })
    }

    fn fill_in(&self, stored: &mut Params) {
        stored.set(cap::KEY, json::integer(self.max_attempts));
    }

    fn referee(&self) -> NoisyReferee {
        NoisyReferee::new(self)
    }

    fn has_chance(&self) -> bool {
        self.has_noise() || !self.hider.is_fixed()
    }

    fn has_noise(&self) -> bool {
        self.noise > 0.0
    }

    fn round_length(&self) -> u64 {
        self.hider.round_length()
    }

    fn told(&self) -> Vec<(&'static str, Value)> {
        vec![(NOISE, self.noise.into())]
    }

    fn cap(&self) -> Option<Cap> {
        Some(Cap {
            feared: cap::feared(self.n, self.max_attempts),
            is_tight: restart::may_reach_the_cap(self),
        })
    }

    fn refine_means(figure: &mut Exhibit, cells: &[Played<Self>], language: &Language) {
        if let Some(curves) = figure.first_curves()
            && cells.iter().all(|cell| cell.rules.hider.is_uniform())
        {
            let sizes: BTreeSet<u64> = cells.iter().map(|cell| cell.rules.n).collect();
            let best_mean = |n| Point::exact(n as f64, optimal::mean(n));
            let name = say!(language, "noisy-best-mean");
            let points = sizes.into_iter().map(best_mean);
            curves
                .series
                .push(Series::new(name, Mark::Reference, points));
        }
    }
}
