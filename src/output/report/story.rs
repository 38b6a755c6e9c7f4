//! An article, with what each of its calls gives.

use crate::content::Table;
use crate::output::article::Article;

pub struct Story {
    pub article: Article,
    /// One for each call.
    pub parts: Vec<Part>,
}

pub enum Part {
    Number {
        text: String,
        /// What it is the number of, and how sure it is.
        about: String,
    },
    /// A figure or a table, by its name.
    Exhibit(String),
    Reference(String),
    /// In a sentence.
    Verdict {
        word: String,
        is_good: Option<bool>,
        about: String,
        /// Where the page has the claim in full.
        anchor: Option<String>,
    },
    /// One claim in full, as a table of one row.
    Claim {
        anchor: String,
        table: Table,
    },
    Findings,
    /// By its place among the document's widgets.
    Game(usize),
    /// What stands for something that these results lack.
    Missing(String),
    Nothing,
}
