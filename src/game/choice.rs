//! A strategy with its parameters, as a file has chosen it.

use std::sync::Arc;

use super::params::{Params, Settings};
use super::program::Program;

#[derive(Clone)]
pub enum PlayerChoice {
    /// A strategy that is part of this build.
    Native {
        name: &'static str,
        settings: Settings,
    },
    /// `params` is passed on to the program.
    Program {
        program: Arc<Program>,
        params: Params,
    },
    /// A strategy of a game that is a program. Its name and `params` are passed on to that.
    Named {
        name: String,
        program: Arc<Program>,
        params: Params,
    },
}
