//! A game of one's own.

mod adapter;
mod description;
mod game;
mod measure;

pub use adapter::OwnGame;
pub use description::Description;
pub use game::{Cell, Game, Outcome, Trial};
pub use measure::Measure;
