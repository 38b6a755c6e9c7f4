//! Parameters with the values that they take, and all combinations of those.

use std::sync::Arc;

use crate::game::params::{Given, Lists, Param, Params, Setting, Settings};
use crate::game::rival;
use crate::programs::Program;
use crate::support::input::{Fields, Node, Result};

pub struct Dimension {
    pub target: Target,
    pub given: Given<Setting>,
}

/// Whose parameter it is.
pub enum Target {
    Game(&'static str),
    Strategy(&'static str),
    Program(String),
    /// With a label for each value.
    Opponent(Vec<String>),
}

/// One value of each dimension.
#[derive(Clone, Default)]
pub struct Combination {
    pub game: Settings,
    pub strategy: Settings,
    pub program: Params,
    /// Those that were swept, for the label.
    pub swept: Params,
    /// Its place among the values of its dimension.
    pub opponent: usize,
}

impl Dimension {
    /// An opponent gets its default, until [`Dimension::replace_the_opponent`].
    pub fn read(
        param: &Param,
        node: Option<&Node>,
        target: fn(&'static str) -> Target,
    ) -> Result<Self> {
        let given = match node {
            Some(node) if !param.is_strategy() => param.read(node)?,
            _ => Given::one(param.default_setting()),
        };
        let target = target(param.name);
        Ok(Self { target, given })
    }

    pub fn read_all(
        params: &[Param],
        fields: &Fields,
        target: fn(&'static str) -> Target,
    ) -> Result<Vec<Self>> {
        let read = |param: &Param| Self::read(param, param.find_in(fields)?, target);
        params.iter().map(read).collect()
    }

    pub fn replace_the_opponent(among: &mut [Self], opponents: Self) {
        let is_default = |each: &&mut Self| matches!(each.target, Target::Game(rival::KEY));
        let default = among.iter_mut().find(is_default);
        *default.expect("it is a game for two") = opponents;
    }

    /// If there is only one opponent, and it is named.
    pub fn label_of_the_opponent(&self) -> Option<String> {
        match &self.target {
            Target::Opponent(labels) if !self.given.is_swept => labels.first().cloned(),
            _ => None,
        }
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

    /// `None` unless the opponent in a game for two is a program.
    pub fn program_of_the_opponent(&self) -> Option<&Arc<Program>> {
        self.game.find(rival::KEY)?.parsed()
    }

    fn set(&mut self, dimension: &Dimension, index: usize) {
        let setting = dimension.given.values[index].clone();
        if dimension.given.is_swept {
            self.note_swept(&dimension.target, index, &setting);
        }
        match &dimension.target {
            Target::Game(name) => self.game.set(name, setting),
            Target::Strategy(name) => self.strategy.set(name, setting),
            Target::Program(name) => self.program.set(name, setting.stored),
            Target::Opponent(_) => {
                self.game.set(rival::KEY, setting);
                self.opponent = index;
            }
        }
    }

    fn note_swept(&mut self, target: &Target, index: usize, setting: &Setting) {
        let (name, is_the_games, value) = match target {
            Target::Game(name) => (*name, true, setting.stored.clone()),
            Target::Strategy(name) => (*name, false, setting.stored.clone()),
            Target::Program(name) => (name.as_str(), false, setting.stored.clone()),
            Target::Opponent(labels) => (rival::KEY, true, labels[index].as_str().into()),
        };
        // A program's parameter may share its name with one of the game's.
        if is_the_games && self.swept.0.contains_key(name) {
            self.swept.set(&format!("game.{name}"), value);
        } else {
            self.swept.set(name, value);
        }
    }
}
