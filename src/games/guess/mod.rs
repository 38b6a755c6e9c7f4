//! Higher or lower: find a secret in `1..=n` in as few attempts as possible.

pub(crate) mod exact;
mod exhibits;
mod hints;
mod limits;
mod measures;
mod referee;
mod rules;
mod secrets;
mod setter;
mod solve_command;
mod solver;
mod strategies;
mod strategy;

pub(crate) use rules::Guess;
pub use strategy::{Answer, Strategy, View};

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

const CAP_KEY: &str = "max_attempts";
/// Without `max_attempts`, a game may take this many attempts for each number, up to a limit.
const CAP_PER_NUMBER: u64 = 10;
const HIGHEST_DEFAULT_CAP: u64 = 1_000_000;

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
        let about_the_cap =
            "A game stops here and counts as unfinished. \"auto\" is 10·n, but at most 1,000,000.";
        vec![
            Param::custom::<Setter>(setter::KEY, "How the secret is chosen."),
            Param::count_or(CAP_KEY, "auto", 1..=MAX_N, about_the_cap),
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
        let default_cap = n.saturating_mul(CAP_PER_NUMBER).min(HIGHEST_DEFAULT_CAP);
        let max_attempts = settings.count_if_given(CAP_KEY).unwrap_or(default_cap);
        let takes_each_in_turn = *setter == Setter::Each;
        Ok(Self {
            n,
            max_attempts,
            setter: if takes_each_in_turn {
                Setter::Uniform
            } else {
                setter.clone()
            },
            takes_each_in_turn,
        })
    }

    fn fill_in(&self, stored: &mut Params) {
        stored.set(CAP_KEY, json::integer(self.max_attempts));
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
            // A low cap says nothing about how long a game would have gone on.
            feared: self.max_attempts.max(self.n.saturating_mul(CAP_PER_NUMBER)),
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
