//! From spanned TOML values to typed parameters, with errors that know their place.

mod invalid;
mod lists;
mod node;
mod param;
mod sweep;

pub(crate) use invalid::{Invalid, Refusal};
pub(crate) use lists::Lists;
pub(crate) use node::{Content, Fields, Node, canonical_name, parse_count};
pub use param::{Param, Params};
pub(crate) use param::{Reader, spelled};
pub(crate) use sweep::{MAX_CELLS, sweep};
