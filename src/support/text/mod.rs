//! Small pieces of text.

mod escape;
mod numbers;
mod phrases;

pub use escape::{excerpt, excerpt_with_end, shell_line, shell_word, slug, xml};
pub use numbers::{
    duration, grouped, percent, plus_minus, rounded, shortest, significant, to_precision,
    with_decimals,
};
pub use phrases::{counted, listed, listed_briefly, nearest, suggest};
