//! The figures and sentences about the inside of a chain, for `guesslab chain` and the extra `chain`.

mod exhibits;
mod extra;
mod page;
mod sentences;

pub(super) use self::extra::{check_study, exhibits_of_study};
pub use self::page::page;
