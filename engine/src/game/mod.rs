//! What a game is, and how its trials are played and counted.
//!
//! A built-in game implements [`Rules`], and either [`ForOne`] or [`ForTwo`]. Its [`Catalogue`] is
//! an [`AnyGame`], which is all that the rest of the program sees. That gives a [`Matchup`] for each
//! cell, whose [`Simulation`] plays one [`Batch`] of trials after another into a [`Tally`].

mod about;
mod any_game;
mod catalogue;
mod draws;
mod error;
mod matchup;
mod moves;
mod native;
pub mod params;
mod player;
pub mod program;
mod properties;
mod record;
pub mod rival;
mod rules;
mod setup;
mod side;
mod simulation;
mod solver;
mod tally;
mod terms;

pub use about::{About, Extent, Listing, Opponent, Origin, SampleStudy};
pub use any_game::{AnyGame, Registry};
pub use catalogue::{Catalogue, rules_of};
pub use draws::{Draws, Streams};
pub use error::{PYTHON_FRAME, StrategyError};
pub use matchup::{Attribute, Matchup, Part, Play, Split, Term};
pub use moves::{BY_MOVE, ExactMove, MOST_MOVES, Move, MoveQuantity, MoveTally};
pub use native::{Native, Referee};
pub use player::{Entry, ExactMeasure, Player};
pub use program::ProgramReferee;
pub use properties::{Cap, Chance, Properties, SlowWork};
pub use record::{Ending, Record};
pub use rules::{ForOne, ForTwo, Rules};
pub use setup::{PlayerChoice, Request, Setup};
pub use side::Side;
pub use simulation::{Batch, Simulation};
pub use solver::{Detail, DetailKind, Progress, Question, Solution, SolutionKind, Solver};
pub use tally::{ChosenMeasure, Recording, Tally, TallyBuilder};
pub use terms::{Better, Direction, Kind, Measure, Noun, Terms, Variable};
