//! Reads what people type, with errors that know their place.

mod error;
mod node;
mod sweep;

pub use error::InputError;
pub use node::{Content, Fields, Node, canonical_name, parse_count};
pub use sweep::{MAX_CELLS, sweep};
