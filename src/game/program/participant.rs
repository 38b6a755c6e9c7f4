//! A program's part in a cell's games.

use std::sync::Arc;

use serde_json::{Value, json};

use super::definition::Program;
use crate::game::side::Side;
use crate::stats::Resolution;
use crate::support::json;

/// What a program is told at the start of each game of a cell.
pub struct Opening {
    pub game: &'static str,
    /// Only for a program that is the game itself.
    pub strategy: Option<String>,
    pub n: u64,
    /// Further keys of the game.
    pub told: Vec<(&'static str, Value)>,
    pub params: Value,
    pub resolution: Resolution,
}

/// A program on one side of a cell's games.
pub struct Participant {
    pub side: Side,
    pub program: Arc<Program>,
    pub opening: Opening,
}

impl Opening {
    pub fn start(&self, protocol: u32, seed: Value) -> Value {
        let mut start = json!({
            "event": "start",
            "protocol": protocol,
            "game": self.game,
            "n": json::integer(self.n),
            "seed": seed,
            "params": self.params,
        });
        for (key, value) in &self.told {
            start[key] = value.clone();
        }
        if let Some(strategy) = &self.strategy {
            start["strategy"] = strategy.as_str().into();
        }
        start
    }
}
