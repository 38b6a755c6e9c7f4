//! The games that a build knows, found by name.

use crate::external;
use crate::params::{Node, Params};
use crate::sim::{Game, Setup};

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
        self.find(name).expect("game names are checked when they are read")
    }

    /// A stored setup as this build would plan it; `None` if it has no such strategy or values.
    pub fn revive(&self, stored: &Setup) -> Option<Setup> {
        let game = self.find(&stored.game)?;
        let listing = game.strategies().into_iter().find(|listing| listing.name == stored.strategy)?;
        let mut setup = Setup { params: Params::default(), ..stored.clone() };
        for param in game.params().iter().chain(&listing.params) {
            let value = stored.params.0.get(param.name).unwrap_or(&param.default);
            let reread = || param.read(&Node::from_json(param.name, value)).ok()?.0.pop();
            setup.params.set(param.name, if *value == param.default { value.clone() } else { reread()? });
        }
        let understood =
            stored.strategy == external::STRATEGY || stored.params.0.keys().all(|key| setup.params.0.contains_key(key));
        (understood && (1..=game.about().max_n).contains(&setup.n)).then_some(())?;
        game.complete(&mut setup).ok()?;
        Some(setup)
    }
}
