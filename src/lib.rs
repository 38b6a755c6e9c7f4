//! Find out how good a strategy really is.
//!
//! A [`Lab`] holds the built-in games and strategies, and any that you add:
//!
//! - a strategy, by implementing its game's trait, such as [`guess::Strategy`];
//! - a whole game, by implementing [`Game`].
//!
//! [`Lab::main`] then is the `guesslab` command line with your additions in it, and [`Lab::run`]
//! plays an [`Experiment`] from within a program of your own.
//!
//! ```
//! use guesslab::{Experiment, Lab, Stream, guess};
//!
//! #[derive(Clone)]
//! struct CountUp;
//!
//! impl guess::Strategy for CountUp {
//!     fn guess(&mut self, view: &guess::View, _: &mut Stream) -> u64 {
//!         view.low
//!     }
//! }
//!
//! let lab = Lab::new().guess("count-up", "Guesses 1, 2, 3 and so on.", [], |_, _| CountUp);
//! let results = lab.run(&Experiment::text(
//!     "[[study]]
//!      game = 'guess'
//!      n = 9
//!      strategies = ['count-up', 'bisect']",
//! ))?;
//! let [count_up, bisect] = &results.summaries()[..] else { panic!() };
//! assert!(count_up.low > bisect.high);
//! # Ok::<(), guesslab::Error>(())
//! ```

// Each folder imports only from the engine, and from those before it in this list.
// `tests/library/layers.rs` holds them to it.
use guesslab_engine::{built_in, game, search, stats};

mod support;

mod content;

mod per_game;

mod programs;

mod results;

mod experiment;

mod run;

mod tuning;

mod analysis;

mod output;

mod cli;

mod lab;

#[cfg(test)]
mod testing;

#[cfg(any(test, fuzzing))]
pub mod fuzzing;

pub use game::Better;
pub use game::params::{Param, Params};
pub use lab::{
    Cell, Description, Error, ErrorKind, Experiment, Game, JudgedClaim, Lab, Measure, Outcome,
    Results, Summary, Trial,
};
pub use results::Verdict;
pub use support::rng::Stream;

/// Higher or lower: find a secret in `1..=n` in as few attempts as possible.
pub mod guess {
    pub use crate::built_in::guess::{Answer, Strategy, View};
}

/// Higher or lower, with answers that may be wrong.
pub mod noisy {
    pub use crate::built_in::noisy::{Answer, Strategy, View};
}

/// Bisecting with a flaky test: find the first bad commit in as few tests as possible.
pub mod culprit {
    pub use crate::built_in::culprit::{Move, Strategy, Test, View};
}

/// Mastermind: find a code of coloured pegs in as few attempts as possible.
pub mod mastermind {
    pub use crate::built_in::mastermind::{Answer, Code, Strategy, View};
}

/// Solitaire Memory: clear n pairs with as few mismatches as possible.
pub mod memory {
    pub use crate::built_in::memory::{Card, Strategy, View};
}

/// Memory for two: every card that is turned helps both.
pub mod duel {
    pub use crate::built_in::duel::{Card, Move, Strategy, View};
}

/// The manual's programs must compile.
#[cfg(doctest)]
#[doc = include_str!("../docs/how-to/rust-game.md")]
#[doc = include_str!("../docs/reference/rust.md")]
mod manual {}
