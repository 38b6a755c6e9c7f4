//! Results, figures and tables as CSV.

mod exhibits;
mod results;
mod writer;

pub use self::exhibits::{figure, table};
pub use self::results::{claims, failures, measures, ranking, summary};
pub use self::writer::{field, in_memory};
