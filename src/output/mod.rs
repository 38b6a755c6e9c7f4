//! From an analysis to words and files: the page, its figures and tables, and the gate's formats.

mod csv;
pub mod export;
mod publication;
pub mod report;
pub mod sentences;

pub use publication::{Publication, claim_folder};
