//! What a cell plays: as it is asked for, and as it is stored.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::choice::PlayerChoice;
use super::draws::Streams;
use super::params::{Lists, Params, Settings};
use super::{program, rival};
use crate::support::json;
use crate::support::rng::StreamKey;

/// A cell's game and player, with every value read and checked.
pub struct Request<'a> {
    pub n: u64,
    pub game_settings: &'a Settings,
    pub player: PlayerChoice,
    pub lists: &'a Lists,
}

/// The stored form of a request. It names a cell's games in results and in random streams, so its
/// shape must never change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub strategy: String,
    #[serde(with = "json::large_count")]
    pub n: u64,
    /// The game's and the strategy's; for a program, its `command` and its own `params`.
    pub params: Params,
    /// Where the long lists in `params` are.
    #[serde(skip)]
    pub lists: Lists,
}

/// A cell of a study, for a game's own figures.
#[derive(Clone, Copy)]
pub struct NamedSetup<'a> {
    pub setup: &'a Setup,
    pub label: &'a str,
    pub seed: u64,
}

impl Request<'_> {
    pub fn stored(&self, game: &str) -> Setup {
        let mut stored = self.game_settings.stored();
        let strategy = match &self.player {
            PlayerChoice::Native { name, settings } => {
                stored.0.append(&mut settings.stored().0);
                *name
            }
            PlayerChoice::Named { name, params, .. } => {
                stored.0.extend(params.0.clone());
                name
            }
            PlayerChoice::Program { program, params } => {
                stored.set("command", program.identity.clone());
                stored.set("params", json!(params));
                program::EXTERNAL
            }
        };
        Setup {
            game: game.into(),
            strategy: strategy.into(),
            n: self.n,
            params: stored,
            lists: self.lists.clone(),
        }
    }
}

impl Setup {
    pub fn is_played_by_a_program(&self) -> bool {
        self.programs_by_side().contains(&true)
    }

    /// Whether a program plays the player, and whether one plays the opponent.
    pub fn programs_by_side(&self) -> [bool; 2] {
        [
            self.strategy == program::EXTERNAL || self.game == program::EXTERNAL,
            rival::is_a_program(self.params.value(rival::KEY)),
        ]
    }

    /// A hash of all of it, and of `seed`.
    pub fn digest(&self, seed: u64) -> StreamKey {
        // Whether a list is shared depends on the other cells, and a cell's games must not.
        let params = self.lists.params_in_full(&self.params);
        StreamKey::named(&json::compact(&(
            &self.game,
            &self.strategy,
            self.n,
            params,
            seed,
        )))
    }

    /// Streams that leave out the strategy and all parameters, so that the cells of one n and seed
    /// meet the same chance.
    pub fn paired_streams(&self, seed: u64) -> Streams {
        let name = json::compact(&(&self.game, self.n, seed));
        Streams::Apart {
            game: StreamKey::named(&format!("game {name}")),
            player: StreamKey::named(&format!("player {name}")),
        }
    }
}
