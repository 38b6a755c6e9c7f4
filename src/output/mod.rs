//! From an analysis to words and files: the page, its figures and tables, and the gate's formats.

mod article;
mod csv;
pub mod export;
mod manuscript;
mod publication;
pub mod report;
pub mod sentences;
pub mod trials;

pub use manuscript::{attach_pictures, proofread, rehearse};
pub use publication::{Contents, Publication, check_ahead, claim_folder};
