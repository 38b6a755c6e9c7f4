//! Find out how good a strategy really is.
//!
//! The library is for adding strategies in Rust: implement [`guess::Strategy`] or
//! [`memory::Strategy`], register it with a [`Lab`], and the result is the whole `guesslab`
//! command line with your strategy in it.
//!
//! ```no_run
//! use guesslab::{Lab, Stream, guess};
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
//! fn main() -> std::process::ExitCode {
//!     Lab::new().guess("count-up", "Guesses 1, 2, 3 and so on.", [], |_, _| CountUp).main()
//! }
//! ```

// The layers, from the bottom up. Each imports only from those before it in this list.
mod support;

mod stats;

mod content;

mod game;

mod games;

mod results;

mod experiment;

mod run;

mod analysis;

mod output;

mod cli;

mod lab;

#[cfg(test)]
mod testing;

#[cfg(any(test, fuzzing))]
pub mod fuzzing;

pub use game::params::{Param, Params};
pub use games::{guess, memory};
pub use lab::Lab;
pub use support::rng::Stream;
