//! Finding the guesses of the strategies that list the candidates.

pub mod lanes;
pub mod one_step;
pub mod optimal;
mod symmetry;
pub mod tree;
