//! Higher or lower: find a secret in `1..=n` in as few attempts as possible.

pub(crate) mod cap;
pub mod exact;
pub(crate) mod hider;
pub mod hints;
pub mod limits;
pub(crate) mod measures;
pub(crate) mod referee;
mod rules;
pub(crate) mod secrets;
mod setter;
mod solver;
mod strategies;
mod strategy;

pub use self::rules::Guess;
pub use self::setter::Setter;
pub use self::strategies::mcmc;
pub use self::strategy::{Answer, Strategy, View};

use self::referee::GuessReferee;
use crate::game::params::{Param, Settings};
use crate::game::{
    About, Cap, Chance, Entry, ForOne, Measure, Noun, Opponent, Properties, Rules, SampleStudy,
    Terms,
};
use crate::support::input::InputError;
use crate::support::json;

/// Other games of guessing begin with these too.
pub(crate) fn terms() -> Terms {
    let help = "The guesses, the correct one included.";
    let attempts = Measure::cost("attempts", Noun::new("attempt", "attempts"), 1, help);
    Terms {
        is_logarithmic: true,
        measures: measures::all(),
        conditions: vec![setter::KEY.into()],
        ..Terms::new(attempts, Noun::new("number", "numbers"))
    }
}

impl Rules for Guess {
    fn about() -> About {
        let summary = "Higher or lower: find a secret in 1..=n.";
        About {
            params: vec![
                Param::custom::<Setter>(setter::KEY, "How the secret is chosen."),
                cap::param(),
            ],
            opponent: Some(Opponent {
                key: setter::KEY,
                noun: Noun::new("setter", "setters"),
            }),
            solver: Some(&solver::GuessSolver),
            sample_studies: SAMPLE_STUDIES,
            ..About::new("guess", summary, terms().capped_by(cap::KEY), limits::MAX_N)
        }
    }

    fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        let setter: &Setter = settings.custom(setter::KEY);
        setter.check(n)?;
        Ok(Self::with(n, setter, cap::read(n, settings)))
    }

    fn properties(&self) -> Properties {
        let draws_its_secret = !matches!(self.setter, Setter::Fixed(_) | Setter::Adversary);
        Properties {
            chance: Chance::of(draws_its_secret, false),
            round_length: self.round_length(),
            cap: Some(Cap {
                feared: cap::feared(self.n, self.max_attempts),
                is_tight: self.has_tight_cap(),
            }),
            filled_in: vec![(cap::KEY, json::integer(self.max_attempts))],
            slow_work: match self.setter {
                Setter::Equilibrium => exact::cost::of_equilibrium(self.n),
                _ => None,
            },
            ..Properties::default()
        }
    }

    fn stand_in(&self) -> Self {
        match self.setter {
            Setter::Equilibrium => Self::with(self.n, &Setter::Zipf(0.0), self.max_attempts),
            _ => self.clone(),
        }
    }
}

impl ForOne for Guess {
    type Referee = GuessReferee;

    fn strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn referee(&self) -> GuessReferee {
        GuessReferee::new(self)
    }
}

const SIZES: &[u64] = &[1, 2, 7, 20];
const SAMPLE_STUDIES: &[SampleStudy] = &[
    SampleStudy::new(SIZES, ""),
    SampleStudy::new(SIZES, "secret = [1, { zipf = 1.5 }, 'equilibrium']"),
    SampleStudy::new(
        &[7, 20],
        "secret = [4, { zipf = -1 }]\nmax_attempts = [3, 'auto']",
    ),
    SampleStudy::new(&[1, 2, 20], "secret = 'each'\npaired = true"),
    SampleStudy::new(&[7], "secret = { weights = [3, 0, 1, 1, 0, 5, 2] }"),
    SampleStudy::new(SIZES, "max_attempts = 2"),
    SampleStudy {
        refused_by: &["tree", "learner"],
        ..SampleStudy::new(SIZES, "secret = 'adversary'")
    },
];
