//! What a cell plays: as it is asked for, and as it is stored.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::about::{About, Listing};
use super::draws::Streams;
use super::params::{Lists, Params, Settings};
use super::program;
use crate::support::json;
use crate::support::rng::StreamKey;

/// A strategy with its parameters, as a file has chosen it.
#[derive(Clone)]
pub enum PlayerChoice {
    /// A strategy that is part of this build.
    Native {
        name: &'static str,
        settings: Settings,
    },
    /// An external program, which is given `params`.
    Program {
        command: Vec<String>,
        params: Params,
        is_deterministic: bool,
    },
    /// A strategy of a game that is a program, which is given `name` and `params`.
    Named {
        name: String,
        params: Params,
        is_deterministic: bool,
    },
}

impl PlayerChoice {
    /// `None` if a file could not have given one of the values.
    pub(super) fn from_stored(listing: &Listing, stored: &Params, lists: &Lists) -> Option<Self> {
        let name = listing.name;
        let settings = Settings::from_stored(&listing.params, stored, lists)?;
        Some(Self::Native { name, settings })
    }

    /// Whether a program is declared to make the same moves whatever its seed.
    pub fn is_declared_deterministic(&self) -> bool {
        match *self {
            Self::Native { .. } => false,
            Self::Program {
                is_deterministic, ..
            }
            | Self::Named {
                is_deterministic, ..
            } => is_deterministic,
        }
    }
}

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

impl Request<'_> {
    pub fn stored(&self, game: &str) -> Setup {
        let mut stored = self.game_settings.stored();
        let strategy = match &self.player {
            PlayerChoice::Native { name, settings } => {
                stored.edit().append(settings.stored().edit());
                *name
            }
            PlayerChoice::Named { name, params, .. } => {
                stored.set_all(params);
                name
            }
            PlayerChoice::Program {
                command, params, ..
            } => {
                stored.set("command", command.clone());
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
    /// `None` if this build does not understand the stored values.
    pub(super) fn game_settings(&self, about: &About) -> Option<Settings> {
        if !(1..=about.max_n).contains(&self.n) {
            return None;
        }
        Settings::from_stored(&about.params, &self.params, &self.lists)
    }

    /// A hash of all of it, and of `seed`.
    pub fn digest(&self, seed: u64) -> StreamKey {
        // Whether a list is shared depends on the other cells, and a cell's games must not.
        let params = self.lists.params_in_full(&self.params);
        let all = (&self.game, &self.strategy, self.n, params, seed);
        StreamKey::named(&json::compact(&all))
    }

    /// Paired streams leave out the strategy and all parameters, so that the cells of one n and seed
    /// meet the same chance.
    pub fn streams(&self, seed: u64, is_paired: bool) -> Streams {
        if !is_paired {
            return Streams::Shared(self.digest(seed));
        }
        let name = json::compact(&(&self.game, self.n, seed));
        Streams::Apart {
            game: StreamKey::named(&format!("game {name}")),
            player: StreamKey::named(&format!("player {name}")),
        }
    }
}
