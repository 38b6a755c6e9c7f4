//! What a player sees, and what a player must do.

use crate::support::rng::Stream;

/// A test that was run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// The commit that was tested.
    pub commit: u64,
    /// Whether the test failed, which it does more often on a bad commit.
    pub failed: bool,
}

/// What a player knows before a move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The commits are `1..=n`, and the last one is bad.
    pub n: u64,
    /// The chance that a test of a bad commit fails.
    pub repro: f64,
    /// The chance that a test of a good commit fails.
    pub false_fail: f64,
    /// A game that reaches so many tests ends at once, unfinished and wrong.
    pub max_tests: u64,
    /// The tests so far.
    pub history: &'a [Test],
}

/// What a player does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Runs the test on a commit below n.
    Test(u64),
    /// Ends the game, and names this commit as the first bad one.
    Name(u64),
}

/// A way to bisect with a flaky test.
pub trait Strategy: Clone + Send + Sync + 'static {
    /// Called before each game.
    fn start(&mut self, _n: u64, _rng: &mut Stream) {}

    /// The next move.
    fn next_move(&mut self, view: &View, rng: &mut Stream) -> Move;
}
