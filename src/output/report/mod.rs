//! From an analysis to a document, and from a document to one self-contained HTML file.

mod contents;
mod document;
mod draw;
mod live;
mod page;
mod parts;
mod scripts;
mod story;
mod table_view;
mod template;

pub use contents::{
    Sources, gate_table, leaderboard, narrow_table, of_gate, of_gate_error, of_page, of_results,
    of_tunings, results_table,
};
pub use document::{Document, Headline, Item};
pub use page::html;
pub use parts::{game_anchor, game_title, live_anchor};
pub use story::{Card, Part, Story};
pub use template::{BUILT_IN as BUILT_IN_TEMPLATE, Slot, Template};
