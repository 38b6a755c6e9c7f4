//! Small pieces of text.

mod excerpt;
mod numbers;
mod phrases;

pub use excerpt::{excerpt, excerpt_with_end, is_unprintable};
pub use numbers::{
    duration, grouped, percent, plus_minus, round_step, rounded, shortest, significant,
    to_precision, with_decimals,
};
pub use phrases::{counted, listed, listed_briefly, nearest, suggest};
