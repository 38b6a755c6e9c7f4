//! From an analysis to a document, and from a document to one self-contained HTML file.

mod contents;
mod document;
mod draw;
mod page;
mod scripts;
mod table_view;

pub use contents::{gate_table, of_gate, of_gate_error, of_results, results_table};
pub use document::{Document, Item};
pub use page::html;
