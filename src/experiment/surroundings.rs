//! What the tables of one file have in common.

use std::path::Path;

use super::handed::Handed;
use crate::game::Registry;

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub folder: &'a Path,
    pub registry: &'a Registry,
    pub handed: &'a Handed,
}
