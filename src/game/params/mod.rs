//! What games and strategies can be told, and what they were told.

mod lists;
mod param;

pub(crate) use lists::Lists;
pub use param::{Param, Params};
pub(crate) use param::{Reader, spelled};
