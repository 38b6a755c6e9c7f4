//! Mastermind: find a code of coloured pegs in as few attempts as possible.

mod board;
mod code;
mod hints;
mod keys;
mod method;
mod referee;
mod rules;
mod search;
mod solve_command;
mod solver;
mod strategies;
mod strategy;
#[cfg(test)]
mod tests;

pub use code::{Answer, Code};
pub(crate) use rules::Mastermind;
pub use strategy::{Strategy, View};

use serde_json::Value;

use self::board::Board;
use self::code::{MAX_COLOURS, MAX_PEGS};
use self::keys::{COLORS, COLOURS, DEFAULT_COLOURS, REPEATS, Repeats, SECRET, Setter};
use self::referee::MastermindReferee;
use super::guess::{Guess, cap};
use crate::content::Noun;
#[cfg(test)]
use crate::game::SampleStudy;
use crate::game::params::{Param, Params, Settings};
use crate::game::{Cap, Entry, Extent, NoExtra, Rules, Solver, Terms};
use crate::support::input::InputError;
use crate::support::json;

impl Rules for Mastermind {
    const NAME: &str = "mastermind";
    const SUMMARY: &str = "Find a code of n coloured pegs.";
    const MAX_N: u64 = MAX_PEGS as u64;
    #[cfg(test)]
    const SAMPLE_STUDIES: &[SampleStudy] = &[
        SampleStudy {
            sizes: &[1, 2, 3],
            keys: "colours = [1, 2, 4]",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[1, 3],
            keys: "colours = [3, 5]\nrepeats = false\nsecret = 'each'\npaired = true",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[3],
            keys: "colors = 4\nsecret = ['uniform', 421]\nmax_attempts = [2, 'auto']",
            refused_by: &[],
        },
    ];

    type Extra = NoExtra;
    type Referee = MastermindReferee;

    fn terms() -> Terms {
        Terms {
            size: Noun::new("peg", "pegs"),
            is_logarithmic: false,
            conditions: [COLOURS, REPEATS, SECRET].map(String::from).into(),
            ..Guess::terms()
        }
    }

    fn params() -> Vec<Param> {
        let allowed = 1..=MAX_COLOURS as u64;
        let about_colours = "How many colours there are. It may be spelled `colors`.";
        let about_the_cap = "A game stops here and counts as unfinished. \"auto\" is 10 for each code, but at most 1,000,000.";
        vec![
            Param::count(COLOURS, DEFAULT_COLOURS, allowed, about_colours).also_spelled(COLORS),
            Param::custom::<Repeats>(REPEATS, "Whether a code may have a colour twice."),
            Param::custom::<Setter>(SECRET, "How the secret is chosen."),
            cap::param_with(about_the_cap),
        ]
    }

    fn extent() -> Option<Extent> {
        Some(Extent {
            key: COLOURS,
            noun: Noun::new("code", "codes"),
        })
    }

    fn built_in_strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        let &Repeats(repeats) = settings.custom(REPEATS);
        let board = Board::new(n, settings.count(COLOURS), repeats)?;
        let &setter = settings.custom(SECRET);
        if let Setter::Fixed(secret) = setter {
            board.check(secret, SECRET)?;
        }
        Ok(Self {
            board,
            setter,
            max_attempts: cap::read(board.count_at_most_u64(), settings),
        })
    }

    fn fill_in(&self, stored: &mut Params) {
        stored.set(cap::KEY, json::integer(self.max_attempts));
    }

    fn referee(&self) -> MastermindReferee {
        MastermindReferee(*self)
    }

    fn has_chance(&self) -> bool {
        !matches!(self.setter, Setter::Fixed(_))
    }

    fn round_length(&self) -> u64 {
        match self.setter {
            Setter::Each => self.board.count_at_most_u64(),
            Setter::Uniform | Setter::Fixed(_) => 1,
        }
    }

    fn told(&self) -> Vec<(&'static str, Value)> {
        vec![
            (COLOURS, self.board.colours.into()),
            (REPEATS, self.board.repeats.into()),
        ]
    }

    fn own_extent(&self) -> Option<f64> {
        Some(self.board.count() as f64)
    }

    fn cap(&self) -> Option<Cap> {
        let codes = self.board.count_at_most_u64();
        Some(Cap {
            feared: cap::feared(codes, self.max_attempts),
            is_tight: self.max_attempts < codes,
        })
    }

    fn solver() -> Option<&'static dyn Solver> {
        Some(&solver::MastermindSolver)
    }
}
