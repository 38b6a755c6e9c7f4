//! Parameters with the values that they take, and all combinations of those.

use crate::game::params::{Given, Lists, Param, Params, Setting, Settings};
use crate::support::input::{Fields, InputError};

pub struct Dimension {
    pub target: Target,
    pub given: Given<Setting>,
}

/// Whose parameter it is.
pub enum Target {
    Game(&'static str),
    Strategy(&'static str),
    Program(String),
}

/// One value of each dimension.
#[derive(Clone, Default)]
pub struct Combination {
    pub game: Settings,
    pub strategy: Settings,
    pub program: Params,
    /// Those that were swept, for the label.
    pub swept: Params,
}

impl Dimension {
    pub fn read_all(
        params: &[Param],
        fields: &Fields,
        target: fn(&'static str) -> Target,
    ) -> Result<Vec<Self>, InputError> {
        let mut dimensions = Vec::new();
        for param in params {
            let given = match param.find_in(fields)? {
                Some(node) => param.read(node)?,
                None => Given::one(param.default_setting()),
            };
            dimensions.push(Self {
                target: target(param.name),
                given,
            });
        }
        Ok(dimensions)
    }

    pub fn size(&self) -> usize {
        self.given.values.len()
    }

    /// `cells` is how many there are for all its values together.
    pub fn share_long_lists(&mut self, cells: usize, lists: &mut Lists) {
        let copies_of_each = cells / self.size();
        lists.share(&mut self.given.values, copies_of_each);
    }
}

impl Combination {
    /// Combinations are numbered like the readings of a counter: the last dimension moves fastest.
    pub fn numbered(mut number: usize, dimensions: &[&Dimension]) -> Self {
        let mut combination = Self::default();
        for dimension in dimensions.iter().rev() {
            combination.set(dimension, number % dimension.size());
            number /= dimension.size();
        }
        combination
    }

    fn set(&mut self, dimension: &Dimension, index: usize) {
        let setting = &dimension.given.values[index];
        match &dimension.target {
            Target::Game(name) => self.game.set(name, setting.clone()),
            Target::Strategy(name) => self.strategy.set(name, setting.clone()),
            Target::Program(name) => self.program.set(name, setting.stored.clone()),
        }
        if !dimension.given.is_swept {
            return;
        }
        let name = match &dimension.target {
            // A program's parameter may share its name with one of the game's.
            Target::Game(name) if self.swept.0.contains_key(*name) => &format!("game.{name}"),
            Target::Game(name) | Target::Strategy(name) => *name,
            Target::Program(name) => name,
        };
        self.swept.set(name, setting.stored.clone());
    }
}
