//! Higher or lower: find a secret in `1..=n` in as few attempts as possible.

pub(crate) mod cap;
pub(crate) mod exact;
mod exhibits;
pub(crate) mod hider;
mod hints;
mod limits;
pub(crate) mod measures;
pub(crate) mod referee;
mod rules;
mod secrets;
mod setter;
mod solve_command;
mod solver;
mod strategies;
mod strategy;

pub(crate) use rules::Guess;
pub use strategy::{Answer, Strategy, View};

/// For the chain of `noisy`.
pub(crate) mod mcmc {
    pub use super::strategies::mcmc::{
        ChainPlayer, MOST_GUESSES, Proposal, Start, StepTable, heat, listing, step_table_for,
        walk_by_table,
    };
}

/// For `guesslab chain`.
pub(crate) mod chain {
    pub use super::limits::MAX_N;
    pub use super::strategies::mcmc::diagnosis::{Diagnosis, Situation, page};
    pub use super::strategies::mcmc::{NAME, params};
}

use self::exhibits::Extra;
use self::limits::MAX_N;
use self::referee::GuessReferee;
use self::setter::Setter;
use crate::content::{Exhibit, Language, Noun, say};
#[cfg(test)]
use crate::game::SampleStudy;
use crate::game::params::{Param, Params, Settings};
use crate::game::{Cap, Entry, Measure, Opponent, Played, Rules, SlowWork, Solver, Terms, Widget};
use crate::stats::Resolution;
use crate::support::input::InputError;
use crate::support::json;

impl Rules for Guess {
    const NAME: &str = "guess";
    const SUMMARY: &str = "Higher or lower: find a secret in 1..=n.";
    const MAX_N: u64 = MAX_N;
    #[cfg(test)]
    const SAMPLE_STUDIES: &[SampleStudy] = &[
        SampleStudy {
            sizes: &[1, 2, 7, 20],
            keys: "",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[1, 2, 7, 20],
            keys: "secret = [1, { zipf = 1.5 }, 'equilibrium']",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[7, 20],
            keys: "secret = [4, { zipf = -1 }]\nmax_attempts = [3, 'auto']",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[1, 2, 20],
            keys: "secret = 'each'\npaired = true",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[7],
            keys: "secret = { weights = [3, 0, 1, 1, 0, 5, 2] }",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[1, 2, 7, 20],
            keys: "max_attempts = 2",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[1, 2, 7, 20],
            keys: "secret = 'adversary'",
            refused_by: &["tree", "learner"],
        },
    ];

    type Extra = Extra;
    type Referee = GuessReferee;

    fn terms() -> Terms {
        let help = "The guesses, the correct one included.";
        Terms {
            outcome: Measure::cost("attempts", Noun::new("attempt", "attempts"), 1, help),
            size: Noun::new("number", "numbers"),
            is_logarithmic: true,
            measures: measures::all(),
            conditions: vec![setter::KEY.into()],
            resolution: Resolution::default(),
        }
    }

    fn params() -> Vec<Param> {
        vec![
            Param::custom::<Setter>(setter::KEY, "How the secret is chosen."),
            cap::param(),
        ]
    }

    fn opponent() -> Option<Opponent> {
        Some(Opponent {
            key: setter::KEY,
            noun: Noun::new("setter", "setters"),
        })
    }

    fn built_in_strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        let setter: &Setter = settings.custom(setter::KEY);
        setter.check(n)?;
        Ok(Self::with(n, setter, cap::read(n, settings)))
    }

    fn fill_in(&self, stored: &mut Params) {
        stored.set(cap::KEY, json::integer(self.max_attempts));
    }

    fn referee(&self) -> GuessReferee {
        GuessReferee::new(self)
    }

    fn has_chance(&self) -> bool {
        !matches!(self.setter, Setter::Fixed(_) | Setter::Adversary)
    }

    fn round_length(&self) -> u64 {
        if self.takes_each_in_turn { self.n } else { 1 }
    }

    fn cap(&self) -> Option<Cap> {
        Some(Cap {
            feared: cap::feared(self.n, self.max_attempts),
            is_tight: self.has_tight_cap(),
        })
    }

    fn slow_work(&self) -> Option<SlowWork> {
        match self.setter {
            Setter::Equilibrium => exact::cost::of_equilibrium(self.n),
            _ => None,
        }
    }

    fn stand_in(&self) -> Self {
        match self.setter {
            Setter::Equilibrium => Self {
                setter: Setter::Zipf(0.0),
                ..*self
            },
            _ => self.clone(),
        }
    }

    fn refine_means(figure: &mut Exhibit, cells: &[Played<Self>], language: &Language) {
        if let Some(curves) = figure.first_curves() {
            curves.series.extend(exhibits::lower_bound(cells, language));
        }
    }

    fn check_extras(extras: &[Extra], cells: &[Played<Self>]) -> Result<(), InputError> {
        exhibits::check(extras, cells)
    }

    fn exhibits(extras: &[Extra], cells: &[Played<Self>], language: &Language) -> Vec<Exhibit> {
        exhibits::all(extras, cells, language)
    }

    fn widget(language: &Language) -> Option<Widget> {
        Some(Widget {
            title: say!(language, "guess-widget"),
            substitute: say!(language, "guess-widget-substitute"),
            messages: "play-guess-",
            markup: include_str!("../../../templates/widgets/guess/markup.html"),
            scripts: &[
                include_str!("../../../templates/widgets/guess/optimal.js"),
                include_str!("../../../templates/widgets/guess/numbers.js"),
                include_str!("../../../templates/widgets/guess/tree.js"),
                include_str!("../../../templates/widgets/guess/main.js"),
            ],
            style: include_str!("../../../templates/widgets/guess/style.css"),
            data: serde_json::json!({ "max_n": json::integer(MAX_N) }),
        })
    }

    fn solver() -> Option<&'static dyn Solver> {
        Some(&solver::GuessSolver)
    }
}
