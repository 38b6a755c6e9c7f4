//! Who can take a seat.

use std::sync::Arc;

use super::model::Model;
use super::strategy::AnyStrategy;
use crate::game::ProgramPlayer;

pub type NewStrategy = Arc<dyn Fn() -> Box<dyn AnyStrategy> + Send + Sync>;

#[derive(Clone)]
pub enum Contestant {
    /// A built-in strategy.
    Model(Model),
    /// A user's strategy in Rust.
    Added(NewStrategy),
    Program(ProgramPlayer),
}

impl Contestant {
    pub fn model(&self) -> Option<Model> {
        match self {
            Self::Model(model) => Some(*model),
            Self::Added(_) | Self::Program(_) => None,
        }
    }

    pub fn program(&self) -> Option<&ProgramPlayer> {
        match self {
            Self::Program(program) => Some(program),
            Self::Model(_) | Self::Added(_) => None,
        }
    }

    /// `None` for a program.
    pub fn in_rust(&self, pairs: usize) -> Option<NewStrategy> {
        match *self {
            Self::Model(model) => Some(Arc::new(move || Box::new(model.player(pairs)))),
            Self::Added(ref build) => Some(Arc::clone(build)),
            Self::Program(_) => None,
        }
    }
}
