//! Whole experiments of each built-in game. The tests of its parts are in the engine.

mod chain;
mod culprit;
mod duel;
mod mastermind;
mod mcmc;
mod noisy;
