//! What is wrong with an input, where, and the way out.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::text::excerpt;

/// A request that cannot be met. It has no place yet, but may name the key to blame.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}\nhelp: {help}")]
pub struct Refusal {
    pub key: &'static str,
    pub problem: String,
    pub help: String,
}

impl Refusal {
    pub fn new(key: &'static str, problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self { key, problem: problem.into(), help: help.into() }
    }

    pub fn at(self, span: &Range<usize>) -> Invalid {
        Invalid::new(span, self.problem, self.help)
    }
}

/// A fault at some bytes of an experiment file.
#[derive(Clone, Debug)]
pub struct Invalid {
    pub span: Range<usize>,
    pub problem: String,
    pub help: String,
}

impl Invalid {
    pub fn new(span: &Range<usize>, problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span: span.clone(), problem: problem.into(), help: help.into() }
    }

    /// The message, with the faulty part of `source` underlined.
    pub fn render(&self, file: &str, source: &str) -> String {
        let (before, rest) = source.split_at_checked(self.span.start).unwrap_or((source, ""));
        let line = before.matches('\n').count() + 1;
        let lead: Vec<char> = before.rsplit('\n').next().unwrap_or("").chars().collect();
        let column = lead.len() + 1;
        let lead = match lead.len().checked_sub(100) {
            Some(cut) => format!("…{}", excerpt(&lead[cut..].iter().collect::<String>(), 100)),
            None => excerpt(&lead.iter().collect::<String>(), 100),
        };
        let rest = rest.split('\n').next().unwrap_or("");
        let marked = excerpt(rest.get(..self.span.len()).unwrap_or(rest), 80);
        let gutter = " ".repeat(line.to_string().len());
        format!(
            "{}\n{gutter}--> {file}:{line}:{column}\n{line} | {lead}{}\n{gutter} | {}{}\nhelp: {}",
            excerpt(&self.problem, 500),
            excerpt(rest, 100),
            " ".repeat(lead.width()),
            "^".repeat(marked.width().max(1)),
            excerpt(&self.help, 1000),
        )
    }
}
