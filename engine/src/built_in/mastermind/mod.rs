//! Mastermind: find a code of coloured pegs in as few attempts as possible.

pub mod board;
pub mod code;
pub mod hints;
pub mod keys;
pub mod method;
mod referee;
pub mod search;
pub mod solver;
mod strategies;
mod strategy;
#[cfg(test)]
mod tests;

pub use self::code::{Answer, Code};
pub use self::strategy::{Strategy, View};

use self::board::Board;
use self::code::{MAX_COLOURS, MAX_PEGS};
use self::keys::{COLORS, COLOURS, DEFAULT_COLOURS, REPEATS, Repeats, SECRET, Setter};
use super::guess::{self, cap};
use crate::game::params::{Param, Settings};
use crate::game::{
    About, Cap, Chance, Entry, Extent, ForOne, Noun, Properties, Rules, SampleStudy, Terms,
};
use crate::support::input::InputError;
use crate::support::json;

/// One cell's game, apart from the guesser.
#[derive(Clone, Copy)]
pub struct Mastermind {
    pub board: Board,
    pub setter: Setter,
    pub max_attempts: u64,
}

impl Rules for Mastermind {
    fn about() -> About {
        let summary = "Find a code of n coloured pegs.";
        let terms = Terms {
            size: Noun::new("peg", "pegs"),
            is_logarithmic: false,
            conditions: [COLOURS, REPEATS, SECRET].map(String::from).into(),
            ..guess::terms()
        };
        let terms = terms.capped_by(cap::KEY);
        let allowed = 1..=MAX_COLOURS as u64;
        let about_colours = "How many colours there are. It may be spelled `colors`.";
        let about_the_cap = "A game stops here and counts as unfinished. \"auto\" is 10 for each code, but at most 1,000,000.";
        About {
            params: vec![
                Param::count(COLOURS, DEFAULT_COLOURS, allowed, about_colours).also_spelled(COLORS),
                Param::custom::<Repeats>(REPEATS, "Whether a code may have a colour twice."),
                Param::custom::<Setter>(SECRET, "How the secret is chosen."),
                cap::param_with(about_the_cap),
            ],
            extent: Some(Extent {
                key: COLOURS,
                noun: Noun::new("code", "codes"),
            }),
            solver: Some(&solver::MastermindSolver),
            sample_studies: SAMPLE_STUDIES,
            ..About::new("mastermind", summary, terms, MAX_PEGS as u64)
        }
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

    fn properties(&self) -> Properties {
        let codes = self.board.count_at_most_u64();
        Properties {
            chance: Chance::of(!matches!(self.setter, Setter::Fixed(_)), false),
            round_length: match self.setter {
                Setter::Each => codes,
                Setter::Uniform | Setter::Fixed(_) => 1,
            },
            cap: Some(Cap {
                feared: cap::feared(codes, self.max_attempts),
                is_tight: self.max_attempts < codes,
            }),
            extent: Some(self.board.count() as f64),
            filled_in: vec![(cap::KEY, json::integer(self.max_attempts))],
            announced: vec![
                (COLOURS, self.board.colours.into()),
                (REPEATS, self.board.repeats.into()),
            ],
            ..Properties::default()
        }
    }
}

impl ForOne for Mastermind {
    /// A referee needs nothing but the rules.
    type Referee = Self;

    fn strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn referee(&self) -> Self {
        *self
    }
}

const SAMPLE_STUDIES: &[SampleStudy] = &[
    SampleStudy::new(&[1, 2, 3], "colours = [1, 2, 4]"),
    SampleStudy::new(
        &[1, 3],
        "colours = [3, 5]\nrepeats = false\nsecret = 'each'\npaired = true",
    ),
    SampleStudy::new(
        &[3],
        "colors = 4\nsecret = ['uniform', 421]\nmax_attempts = [2, 'auto']",
    ),
];
