//! What a user's game says about itself.

use std::ops::RangeBounds;

use sha2::{Digest, Sha256};

use super::measure::Measure;
use crate::game::params::Param;
use crate::game::{About, Better, Listing, Noun, Origin, Terms};

/// A game that takes memory for each of its n things should not be asked for billions unawares.
const DEFAULT_MAX_N: u64 = 1_000_000;

/// A game's words, parameters, strategies and measures. Only a name and one strategy are required.
#[must_use]
pub struct Description {
    pub(super) about: About,
    pub(super) strategies: Vec<Listing>,
    pub(super) data: Sha256,
}

impl Description {
    /// `name` is for `game = "…"` in experiment files, and `summary` is a sentence for `list`.
    pub fn new(name: &'static str, summary: &'static str) -> Self {
        let outcome = Measure::new("outcome", "").unit("unit", "units").0;
        let terms = Terms::new(outcome, Noun::new("item", "items"));
        let about = About {
            origin: Origin::Rust,
            ..About::new(name, summary, terms, DEFAULT_MAX_N)
        };
        Self {
            about,
            strategies: Vec::new(),
            data: Sha256::new(),
        }
    }

    /// What an outcome counts, in the singular and the plural, and which way is better.
    /// By default it counts “units”, the lowest mean ranks first, and the gate fails on a change either way.
    pub fn outcome(mut self, one: &str, many: &str, better: Better) -> Self {
        self.about.terms.outcome.unit = Noun::new(one, many);
        self.about.terms.outcome.better = better.into();
        self
    }

    /// The nearer the mean outcome is to `target`, the better, as for a bias. Call it after
    /// [`outcome`](Description::outcome), whose direction it replaces.
    ///
    /// # Panics
    /// If `target` is not finite.
    #[track_caller]
    pub fn outcome_target(mut self, target: f64) -> Self {
        self.about.terms.outcome = Measure(self.about.terms.outcome).target(target).0;
        self
    }

    /// The outcomes that are possible at any n, such as `1..` or `-1..=1`. Another is an error.
    ///
    /// Without both limits, no verdict can be based on a sample whose games nearly all end alike,
    /// since a game that it has missed might end anywhere.
    pub fn outcomes_within(mut self, possible: impl RangeBounds<i64>) -> Self {
        self.about.terms.outcome = Measure(self.about.terms.outcome).within(possible).0;
        self
    }

    /// The lowest and the highest real outcome that is possible at any n. Either may be infinite.
    pub fn outcomes_between(mut self, least: f64, most: f64) -> Self {
        self.about.terms.outcome = self.about.terms.outcome.limited_to(least, most);
        self
    }

    /// An outcome or a measure that is NaN is then counted as missing, and is no error.
    pub fn allow_missing(mut self) -> Self {
        self.about.terms.allows_missing = true;
        self
    }

    /// What n counts, in the singular and the plural. By default it counts “items”.
    pub fn size(mut self, one: &str, many: &str) -> Self {
        self.about.terms.size = Noun::new(one, many);
        self
    }

    /// The largest n that an experiment may ask for. By default it is 1,000,000.
    pub fn max_n(mut self, max_n: u64) -> Self {
        self.about.max_n = max_n.clamp(1, i64::MAX as u64);
        self
    }

    /// A parameter of the game. It is a key of the study, and holds for all its strategies.
    /// Strategies are ranked for each of its values.
    pub fn param(mut self, param: Param) -> Self {
        self.about.terms.conditions.push(param.name.into());
        self.about.params.push(param);
        self
    }

    /// A strategy with its own parameters. [`Cell::strategy`](crate::Cell::strategy) says which one
    /// is playing.
    pub fn strategy(
        mut self,
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
    ) -> Self {
        self.strategies.push(Listing::new(name, summary, params));
        self
    }

    /// A measure that studies can ask for.
    pub fn measure(mut self, measure: Measure) -> Self {
        self.about.terms.measures.push(measure.0);
        self
    }

    /// Anything that the game is given while the program runs, such as a list of words or the
    /// fields of its struct. Saved work and shards are then only used with the same data. A change
    /// of code is noticed without this.
    pub fn depends_on(mut self, data: impl AsRef<[u8]>) -> Self {
        self.data.update(Sha256::digest(data));
        self
    }
}
