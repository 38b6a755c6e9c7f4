//! From an analysis to files: the page, its figures and tables, and the gate's formats.

pub mod export;
pub mod report;
