//! A program's part in a cell's games.

use std::sync::Arc;

use serde_json::{Value, json};

use super::definition::Program;
use crate::game::{Matchup, Side, program, rival};
use crate::support::json;

/// A program on one side of a cell's games.
pub struct Participant {
    pub side: Side,
    pub program: Arc<Program>,
    /// The event that starts each game, with null for its protocol and its seed.
    pub(super) start: Value,
    pub(super) trials_per_answer: usize,
}

impl Participant {
    pub fn new(side: Side, program: &Arc<Program>, matchup: &dyn Matchup) -> Self {
        let setup = matchup.setup();
        let is_the_game = setup.game == program::EXTERNAL;
        let params = match side {
            _ if is_the_game => setup.params.clone(),
            Side::Player => rival::table_of(setup.params.value("params")),
            Side::Opponent => rival::table_of(&setup.params.value(rival::KEY)["params"]),
        };
        let mut start = json!({
            "event": "start",
            "protocol": null,
            "game": setup.game,
            "n": json::integer(setup.n),
            "seed": null,
            "params": setup.lists.params_in_full(&params),
        });
        for (key, value) in matchup.properties().announced {
            start[key] = value;
        }
        if is_the_game {
            start["strategy"] = setup.strategy.as_str().into();
        }
        Self {
            side,
            program: Arc::clone(program),
            start,
            trials_per_answer: matchup.properties().batch.unwrap_or(1) as usize,
        }
    }

    /// Whether the program is a simulation, and no player.
    pub fn is_the_game(&self) -> bool {
        self.start["game"] == program::EXTERNAL
    }

    pub fn start(&self, protocol: u32, seed: Value) -> Value {
        let mut start = self.start.clone();
        start["protocol"] = protocol.into();
        start["seed"] = seed;
        start
    }
}
