//! What a game declares about itself, once and for all sizes.

use super::params::Param;
use super::solver::Solver;
use super::terms::{Noun, Terms};
use crate::support::input::canonical_name;

pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    pub origin: Origin,
    pub terms: Terms,
    pub max_n: u64,
    /// The keys that stand in a study.
    pub params: Vec<Param>,
    pub opponent: Option<Opponent>,
    pub extent: Option<Extent>,
    pub solver: Option<&'static dyn Solver>,
    /// Where the contract tests play every strategy of a built-in game.
    pub sample_studies: &'static [SampleStudy],
    /// A hash of what a user's game depends on beside its code and a cell's setup.
    pub digest: String,
}

impl About {
    /// Of a built-in game that declares nothing optional.
    pub fn new(name: &'static str, summary: &'static str, terms: Terms, max_n: u64) -> Self {
        Self {
            name,
            summary,
            origin: Origin::BuiltIn,
            terms,
            max_n,
            params: Vec::new(),
            opponent: None,
            extent: None,
            solver: None,
            sample_studies: &[],
            digest: String::new(),
        }
    }

    /// Only in a built-in game can a strategy be an external program.
    pub fn is_built_in(&self) -> bool {
        self.origin == Origin::BuiltIn
    }
}

/// Who wrote a game.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    BuiltIn,
    /// A user, with the library.
    Rust,
    /// A user, as an external program: a simulation. Its strategies may have any names.
    Program,
}

/// The game's key that chooses an opponent, and what that opponent is called.
pub struct Opponent {
    pub key: &'static str,
    pub noun: Noun,
}

/// What says more about a game's size than n does. Figures have it on their x axis.
pub struct Extent {
    /// The game's key that it depends on, beside n.
    pub key: &'static str,
    pub noun: Noun,
}

/// How a strategy appears in `list`, in the schema and in experiment files.
#[derive(Clone, Debug)]
pub struct Listing {
    pub name: &'static str,
    pub summary: &'static str,
    pub params: Vec<Param>,
    pub is_built_in: bool,
    /// It needs a library that the engine in a page lacks.
    pub is_native_only: bool,
}

impl Listing {
    pub fn new(
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
    ) -> Self {
        Self {
            name,
            summary,
            params: params.into_iter().collect(),
            is_built_in: true,
            is_native_only: false,
        }
    }

    pub fn has_param(&self, name: &str) -> bool {
        self.params.iter().any(|param| param.name == name)
    }

    /// Whether an experiment file could not tell the two apart.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        canonical_name(self.name) == canonical_name(other.name)
    }
}

pub struct SampleStudy {
    pub sizes: &'static [u64],
    /// In TOML.
    pub keys: &'static str,
    /// Every other strategy must accept the study.
    pub refused_by: &'static [&'static str],
}

impl SampleStudy {
    /// A study that every strategy must accept.
    pub const fn new(sizes: &'static [u64], keys: &'static str) -> Self {
        Self {
            sizes,
            keys,
            refused_by: &[],
        }
    }
}
