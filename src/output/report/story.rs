//! An article, with what each of its calls gives.

use crate::content::{Link, Table};
use crate::output::article::Article;

pub struct Story {
    pub article: Article,
    /// One for each call.
    pub parts: Vec<Part>,
    /// The claims that the text gives only a verdict of, for that to lead to.
    pub appendix: Vec<Card>,
}

/// One claim in full.
pub struct Card {
    pub anchor: String,
    pub verdict: String,
    pub is_good: Option<bool>,
    pub says: String,
    pub source: String,
    /// What was measured, and why.
    pub text: String,
    pub link: Option<Link>,
    /// Its evidence, if there is nothing to link to.
    pub rows: Option<Table>,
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
        anchor: String,
    },
    Claim(Box<Card>),
    Findings,
    /// By its place among the document's widgets.
    Game(usize),
    /// By its place among the document's panels.
    Live(usize),
    /// What stands for something that these results lack.
    Missing(String),
    Nothing,
}
