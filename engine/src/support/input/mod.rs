//! Reads what people type, with errors that know their place.

mod error;
mod fields;
mod node;
mod numbers;
mod sweep;
mod syntax;

pub use error::{InputError, Result};
pub use fields::Fields;
pub use node::{Content, Node, canonical_name, is_same_label};
pub use numbers::{parse_count, two_readings};
pub use sweep::{MAX_CELLS, sweep};
