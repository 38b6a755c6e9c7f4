//! Who can take a seat.

use std::sync::Arc;

use super::model::Model;
use super::strategy::AnyStrategy;

pub type NewStrategy = Arc<dyn Fn() -> Box<dyn AnyStrategy> + Send + Sync>;

#[derive(Clone)]
pub enum Contestant {
    /// A built-in strategy.
    Model(Model),
    /// A user's strategy in Rust.
    Added(NewStrategy),
}

impl Contestant {
    pub fn model(&self) -> Option<Model> {
        match self {
            Self::Model(model) => Some(*model),
            Self::Added(_) => None,
        }
    }

    pub fn builder(self, pairs: usize) -> NewStrategy {
        match self {
            Self::Model(model) => Arc::new(move || Box::new(model.player(pairs))),
            Self::Added(build) => build,
        }
    }
}
