//! The games that a build knows, found by name.

use serde_json::Value;

use crate::game::params::{Lists, Param, Params};
use crate::game::program as external;
use crate::game::{Game, Setup};
use crate::support::input::Node;

pub struct Registry(pub Vec<Box<dyn Game>>);

impl Registry {
    pub fn games(&self) -> impl Iterator<Item = &dyn Game> {
        self.0.iter().map(AsRef::as_ref)
    }

    pub fn find(&self, name: &str) -> Option<&dyn Game> {
        self.games().find(|game| game.about().name == name)
    }

    /// For names that a plan or a results file has been checked for.
    pub fn game(&self, name: &str) -> &dyn Game {
        self.find(name)
            .expect("game names are checked when they are read")
    }

    /// A stored setup as this build would plan it; `None` if it has no such strategy or values.
    pub fn revive(&self, stored: &Setup) -> Option<Setup> {
        let game = self.find(&stored.game)?;
        let listing = game
            .strategies()
            .into_iter()
            .find(|listing| listing.name == stored.strategy)?;
        let mut setup = Setup {
            params: Params::default(),
            ..stored.clone()
        };
        for param in game.params().iter().chain(&listing.params) {
            let value = stored.params.0.get(param.name).unwrap_or(&param.default);
            setup
                .params
                .set(param.name, reread(param, value, &stored.lists)?);
        }
        let understood = stored.strategy == external::STRATEGY
            || stored
                .params
                .0
                .keys()
                .all(|key| setup.params.0.contains_key(key));
        (understood && (1..=game.about().max_n).contains(&setup.n)).then_some(())?;
        game.complete(&mut setup).ok()?;
        Some(setup)
    }
}

/// A stored value as a file would give it, if a file could.
fn reread(param: &Param, value: &Value, lists: &Lists) -> Option<Value> {
    if *value == param.default {
        Some(value.clone())
    } else if lists.are_named_in(value) {
        lists.is_accepted_by(param, value).then(|| value.clone())
    } else {
        param
            .read(&Node::from_json(param.name, value))
            .ok()?
            .0
            .pop()
    }
}
