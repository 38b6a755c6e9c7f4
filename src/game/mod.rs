//! The one boundary to games: "play trials a..b of this cell, and return a tally".

pub mod params;
pub mod program;
pub mod registry;
pub mod tally;
mod witness;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::witness::{Witness, play_each_witnessed};
use crate::content::exhibit::{Exhibit, Series};
use crate::game::params::{Lists, Param, Params};
use crate::game::program::{Processes, Program, StrategyError};
use crate::game::tally::{Counter, Ending, Tally};
use crate::stats::Distribution;
use crate::support::input::{InputError, canonical_name};
use crate::support::json;
use crate::support::rng::{Stream, StreamKey};
use crate::support::text::{amount, grouped};

/// Everything but the seed that decides how a cell's games go.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub strategy: String,
    #[serde(with = "json::large_count")]
    pub n: u64,
    /// The strategy's and the game's.
    pub params: Params,
    /// Where the long lists in `params` are.
    #[serde(skip)]
    pub lists: Lists,
}

impl Setup {
    pub fn streams(&self, seed: u64) -> StreamKey {
        // Whether a list is shared depends on the other cells, and a cell's games must not.
        let in_full = (!self.lists.is_empty()).then(|| self.lists.params_in_full(&self.params));
        let params = in_full.as_ref().unwrap_or(&self.params);
        StreamKey::named(&json::compact(&(
            &self.game,
            &self.strategy,
            self.n,
            params,
            seed,
        )))
    }

    /// What an external strategy's program is told.
    pub fn program_params(&self) -> Value {
        self.lists.in_full(self.params.value("params"))
    }
}

/// The words and habits of a game, for messages and reports.
pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    /// What an outcome counts, in the plural.
    pub outcome: &'static str,
    /// What n counts, in the plural.
    pub size: &'static str,
    pub max_n: u64,
    /// Whether outcomes are best drawn against log₂ n.
    pub logarithmic: bool,
    /// The game's key that chooses an opponent, and what that opponent is called.
    pub opponent: Option<(&'static str, &'static str)>,
    /// What a study can ask for with `extras`.
    pub extras: &'static [&'static str],
    /// The exact values that a claim can ask for with `solve`.
    pub quantities: &'static [&'static str],
}

impl About {
    /// `8 pairs`.
    pub fn sized(&self, n: u64) -> String {
        amount(&grouped(n), self.size)
    }
}

/// How a strategy appears in `list`, in the schema and in experiment files.
#[derive(Clone, Debug)]
pub struct Listing {
    pub name: &'static str,
    pub summary: &'static str,
    pub params: Vec<Param>,
}

impl Listing {
    /// Whether an experiment file could not tell the two apart.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        canonical_name(self.name) == canonical_name(other.name)
    }
}

pub trait Game: Send + Sync {
    fn about(&self) -> &About;

    fn strategies(&self) -> Vec<&Listing>;

    /// The keys that stand in a study.
    fn params(&self) -> Vec<Param> {
        Vec::new()
    }

    /// Fills in defaults that depend on n, and refuses what cannot be played.
    /// The methods below are only given setups that have passed.
    fn complete(&self, _setup: &mut Setup) -> Result<(), InputError> {
        Ok(())
    }

    /// Does, once, the work that all trials share.
    fn prepare(&self, setup: &Setup, program: Option<&Arc<Program>>) -> Box<dyn Simulation>;

    /// Whether the game runs without any random draw.
    fn is_deterministic(&self, _setup: &Setup) -> bool {
        false
    }

    /// Whether the game itself draws nothing, so that only the player could make two games differ.
    fn has_no_chance(&self, _setup: &Setup) -> bool {
        false
    }

    /// Unlike the other methods, this is also asked about stored setups that this build cannot play.
    fn limits(&self, _setup: &Setup) -> Limits {
        Limits {
            least: 0,
            longest: None,
            has_tight_cap: false,
        }
    }

    fn exact_law(&self, _setup: &Setup) -> Option<Distribution> {
        None
    }

    fn exact_mean(&self, setup: &Setup) -> Option<f64> {
        self.exact_law(setup).map(|law| law.mean())
    }

    /// Preparation or exact values that take too long for a dry run to try them out.
    fn slow_work(&self, _setup: &Setup) -> Option<SlowWork> {
        None
    }

    /// The setups that its [`Game::split`] needs to have simulated. Planning asks this, so it must be quick.
    fn companions(&self, _setup: &Setup) -> Vec<Setup> {
        Vec::new()
    }

    /// Causes that sum to the mean outcome, the unavoidable one first.
    fn split(&self, _setup: &Setup) -> Option<Split> {
        None
    }

    /// Bounds and asymptotes to draw beside these setups' means.
    fn references(&self, _setups: &[&Setup]) -> Vec<Series> {
        Vec::new()
    }

    /// The figures and tables named in `extras`, and any that the setups call for.
    fn exhibits(&self, _extras: &[String], _setups: &[&Setup]) -> Vec<Exhibit> {
        Vec::new()
    }

    /// Refuses, without solving anything, what [`Game::answer`] would refuse.
    fn check_question(&self, _question: &Question) -> Result<AnswerKind, InputError> {
        Err(no_solver())
    }

    /// One of [`About::quantities`].
    fn answer(&self, _question: &Question) -> Result<Answer, InputError> {
        Err(no_solver())
    }

    /// A playable piece for the report.
    fn widget(&self) -> Option<Widget> {
        None
    }
}

fn no_solver() -> InputError {
    InputError::in_key(
        "solve",
        "this game has no solver",
        "make the claim about a study",
    )
}

pub struct SlowWork {
    /// Of all work with one name, only the longest is done.
    pub name: String,
    /// An estimate for this machine.
    pub seconds: f64,
    /// Whether it keeps other slow work waiting.
    pub is_one_at_a_time: bool,
    /// A setup whose games take about as long, and that can be played without this work.
    pub stand_in: Setup,
}

/// What the rules alone say about outcomes.
pub struct Limits {
    pub least: u64,
    /// The outcome to fear of a game that a sample has missed.
    pub longest: Option<u64>,
    /// Whether the cap is low enough to change an exact value.
    pub has_tight_cap: bool,
}

pub struct Split {
    pub parts: Vec<Part>,
    /// A study's splits are shown if any of them is notable.
    pub is_notable: bool,
    /// What a reader must know before quoting the parts.
    pub caveat: &'static str,
}

/// `exact` plus a weighted sum of the mean outcomes of some setups.
pub struct Part {
    pub name: &'static str,
    pub exact: f64,
    pub terms: Vec<(f64, Setup)>,
}

/// A request for an exact value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub quantity: String,
    #[serde(with = "json::large_count")]
    pub n: u64,
    /// Answers given so far, as for `solve --after`.
    pub after: Option<String>,
    /// As for `solve --known`.
    pub known: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerKind {
    Value,
    AnyOf,
}

#[derive(Clone, Copy, Debug)]
pub enum Answer {
    Value(f64),
    /// Every whole number in this range is right.
    AnyOf(u64, u64),
}

/// Trusted markup and script, with the numbers they need.
pub struct Widget {
    pub title: &'static str,
    pub markup: &'static str,
    pub script: &'static str,
    pub style: &'static str,
    pub data: Value,
}

/// What one thread keeps from batch to batch.
#[derive(Default)]
pub struct Worker {
    pub processes: Processes,
    /// Set when a game played twice came out differently; the runner takes it.
    pub irreproducible_trial: Option<u64>,
    /// Of the last batch of an external strategy; the runner takes them.
    pub witnesses: Vec<Witness>,
    repeating: Duration,
}

impl Worker {
    /// The time since the last call that went into starting and checking programs, and so into no game.
    pub fn take_overhead(&mut self) -> Duration {
        self.processes.take_start_up() + std::mem::take(&mut self.repeating)
    }
}

/// A game that could not be played to its end.
#[derive(Debug)]
pub struct Fault {
    pub trial: u64,
    pub failure: StrategyError,
}

pub trait Simulation: Send + Sync {
    fn play(
        &self,
        streams: StreamKey,
        trials: Range<u64>,
        worker: &mut Worker,
    ) -> Result<Tally, Fault>;

    /// Plays one game, telling each move.
    fn replay(
        &self,
        stream: Stream,
        worker: &mut Worker,
        tell: &mut dyn FnMut(String),
    ) -> Result<Ending, StrategyError>;
}

/// The loop of every batch: each trial gets its own stream.
#[inline]
pub fn play_each(
    streams: StreamKey,
    trials: Range<u64>,
    mut play: impl FnMut(u64, Stream) -> Result<Ending, StrategyError>,
) -> Result<Tally, Fault> {
    let mut counter = Counter::default();
    for trial in trials {
        counter.record(
            trial,
            play(trial, streams.trial(trial)).map_err(|failure| Fault { trial, failure })?,
        );
    }
    Ok(counter.finish())
}
