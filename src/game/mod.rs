//! The boundary between the games and everything else.
//!
//! A built-in game writes its [`Rules`], a [`Referee`] and some [`Player`]s, and a [`Catalogue`]
//! makes an [`AnyGame`] of them. The rest of the program asks that for a [`Matchup`], prepares the
//! matchup's [`Simulation`], and has it play one [`Batch`] after another, each of which gives a
//! [`Tally`].

mod about;
mod any_game;
mod catalogue;
mod choice;
mod draws;
mod matchup;
mod moves;
mod native;
pub mod params;
pub mod program;
pub mod program_game;
mod program_play;
mod record;
mod registry;
pub mod rival;
mod rules;
mod setup;
mod side;
mod simulation;
mod solver;
mod tally;
mod typed_matchup;
mod witness;

pub use about::{About, Better, Cap, Extent, Listing, Measure, Opponent, Terms, Variable, Widget};
pub use any_game::AnyGame;
pub use catalogue::Catalogue;
pub use choice::PlayerChoice;
pub use draws::{Draws, Streams};
pub use matchup::{Attribute, Matchup, Part, SlowWork, Split, Term};
pub use moves::{BY_MOVE, ExactMove, MOST_MOVES, Move, MoveQuantity, MoveTally};
pub use native::{Native, Referee};
pub use program::ProgramReferee;
pub use program_play::ProgramPlayer;
pub use record::{Ending, Record};
pub use registry::Registry;
#[cfg(test)]
pub use rules::SampleStudy;
pub use rules::{Entry, ExactMeasure, NoExtra, Played, Player, Rules};
pub use setup::{NamedSetup, Request, Setup};
pub use side::Side;
pub use simulation::{Batch, Oddity, Simulation, Worker};
pub use solver::{Detail, DetailKind, Progress, Question, Solution, SolutionKind, Solver};
pub use tally::{ChosenMeasure, Recording, Tally};
pub use witness::Witness;
