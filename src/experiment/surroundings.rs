//! What the tables of one file have in common.

use std::path::Path;

use super::handed::Handed;
use super::sampling::Sampling;
use crate::game::Registry;

pub struct Surroundings<'a> {
    pub source: &'a str,
    pub folder: &'a Path,
    pub registry: &'a Registry,
    pub handed: &'a Handed,
    /// As the top of the file and the command line set it.
    pub sampling: Sampling,
}
