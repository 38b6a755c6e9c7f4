//! What is valid, but shows otherwise than its author is likely to expect.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::call::{Call, WrittenCall};
use super::formulas::is_digit;
use super::tokens::{Spanned, Token};
use super::{Article, links, mask};
use crate::support::input::InputError;

impl Article {
    pub fn warnings(&self) -> Vec<InputError> {
        let mut warnings = Vec::new();
        if self.text.trim().is_empty() {
            let help = "write in it, or remove `article` to get the standard page";
            warnings.push(InputError::at(&(0..0), "the article is empty", help));
        }
        if let Some(start) = self.text[..mask::front_matter_length(&self.text)].find("{{") {
            let problem = "a call in the front matter is not filled in";
            let help = "move it into the text";
            warnings.push(InputError::at(&(start..start + 2), problem, help));
        }
        let mut is_in_code = false;
        let mut warned_line_end = 0;
        for Spanned { token, span } in self.tokens() {
            match token {
                Token::Markup(Event::Start(Tag::CodeBlock(_))) => is_in_code = true,
                Token::Markup(Event::End(TagEnd::CodeBlock)) => is_in_code = false,
                Token::Markup(Event::Start(tag)) => warnings.extend(links::warning(&tag, &span)),
                // One for a line is enough.
                Token::Markup(Event::Text(_)) if !is_in_code && span.start >= warned_line_end => {
                    if let Some(warning) = of_prose(&self.masked, &span) {
                        warnings.push(warning);
                        let rest = &self.text[span.start..];
                        warned_line_end = span.start + rest.find('\n').unwrap_or(rest.len());
                    }
                }
                _ => {}
            }
        }
        for index in self.formulas_in_tables() {
            let formula = &self.formulas[index];
            if formula.tex.contains('|') {
                let problem = "in a table, a formula's bar `|` ends the cell for other Markdown readers, and `\\|` is a single bar";
                let help = "write \\vert for | and \\Vert for ‖";
                warnings.push(InputError::at(&formula.span, problem, help));
            }
        }
        warnings.extend(self.calls.iter().filter_map(of_call));
        warnings
    }
}

fn of_prose(text: &str, span: &Range<usize>) -> Option<InputError> {
    let (before, rest) = text.split_at(span.start);
    let own = &text[span.clone()];
    let is_escaped = before.ends_with('\\');
    let is_lone_dollar = own.match_indices('$').any(|(distance, _)| {
        let (before, after) = text.split_at(span.start + distance);
        let is_price = after[1..].starts_with(is_digit) || before.trim_end().ends_with(is_digit);
        !is_price && !before.ends_with('\\')
    });
    let opens_latex = is_escaped && ["(", "[ ", "[\n"].iter().any(|sign| rest.starts_with(sign));
    let warn = |problem: &str, help: &str| Some(InputError::at(span, problem, help));
    if is_lone_dollar || opens_latex || own.contains("\\begin{") {
        let help = "put it between $…$ or $$…$$; for a dollar sign, write \\$";
        warn("this is not read as a formula", help)
    } else if mask::unmasked(own).contains("<!--") {
        let help = "raw HTML stays text, so remove it before you publish";
        warn("readers will see this comment", help)
    } else if rest.starts_with("![") && !is_escaped {
        let help = "if its path has a space, put that between < and >";
        warn("this is not read as a picture", help)
    } else if rest.starts_with("[^") && !is_escaped {
        let help = "add a line such as `[^1]: The note.`";
        warn("this footnote has no text", help)
    } else {
        None
    }
}

fn of_call(written: &WrittenCall) -> Option<InputError> {
    let Call::Exhibit(exhibit) = &written.call else {
        return None;
    };
    let mut texts = exhibit.title.iter().chain(&exhibit.caption);
    let has_markup = texts.any(|text| text.contains("{{") || text.matches('$').count() > 1);
    let help = "put formulas and values into the sentence that refers to it";
    has_markup.then(|| InputError::at(&written.span, "a title or a caption is plain text", help))
}
