//! The article as the author wrote it, with its calls filled in.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::formulas::Formula;
use super::{Article, latex, links, mask, pictures};

/// What goes in place of the text up to `end`.
struct Change {
    end: usize,
    new: String,
}

impl Article {
    /// `fillings` has the Markdown of each call, and `words` the same without markup.
    pub fn markdown(&self, fillings: &[String], words: &[String]) -> String {
        let mut changes = BTreeMap::new();
        for place in self.brackets_to_disarm() {
            let new = format!("&#{};", self.text.as_bytes()[place]);
            let end = place + 1;
            changes.insert(place, Change { end, new });
        }
        changes.extend(self.addresses_of_copies());
        for formula in &self.formulas {
            let new = self.formula_for_a_blog(formula, words);
            let end = formula.span.end;
            changes.insert(formula.span.start, Change { end, new });
        }
        for (call, filling) in self.calls.iter().zip(fillings) {
            let end = call.span.end;
            let new = if call.is_block {
                self.set_apart(call.span.start, filling, end)
            } else {
                filling.clone()
            };
            changes.insert(call.span.start, Change { end, new });
        }

        let mut markdown = String::new();
        let mut done = 0;
        for (start, Change { end, new }) in changes {
            // A formula has its calls filled in already.
            if start < done {
                continue;
            }
            markdown += &self.text[done..start];
            markdown += &new;
            done = end;
        }
        markdown + &self.text[done..]
    }

    /// With an empty line on each side that lacks one.
    fn set_apart(&self, start: usize, block: &str, end: usize) -> String {
        let is_apart_above = start == 0 || self.text[..start].ends_with("\n\n");
        let is_apart_below = self.text[end..].starts_with("\n\n");
        let above = if is_apart_above { "" } else { "\n" };
        let below = if is_apart_below { "" } else { "\n" };
        format!("{above}{}{below}", block.trim_end())
    }

    /// A blog must take it for one formula too, and if it knows none, find no HTML in `$a<b>c$`.
    fn formula_for_a_blog(&self, formula: &Formula, words: &[String]) -> String {
        let written = &self.text[formula.span.clone()];
        let mut tex = latex::with_numbers(&formula.tex, |index| words[index].clone());
        let ends_the_paragraph = |line: &str| {
            line.is_empty() || line.starts_with(['+', '-', '*', '=', '#', '>', '`', '~'])
        };
        let mut further_lines = written.split('\n').skip(1).map(str::trim_start);
        if further_lines.any(ends_the_paragraph) || !formula.is_display {
            tex = tex.replace('\n', " ");
        }
        // A table may have taken their backslashes.
        if written.contains(r"\|") && !tex.contains(r"\|") {
            tex = tex.replace('|', r"\|");
        }
        let mut pieces = tex.split('<');
        let mut inert = String::from_iter(pieces.next());
        for piece in pieces {
            let opens_a_tag = piece.starts_with(|c: char| c.is_alphabetic() || "/!?".contains(c));
            inert += if opens_a_tag { "< " } else { "<" };
            inert += piece;
        }
        let inert = inert.replace("](", "] (");
        match formula.is_display {
            _ if written.starts_with('\\') && !formula.is_display => inert,
            true => format!("$${inert}$$"),
            false => format!("${}$", inert.trim()),
        }
    }

    /// Each change is from the end of a picture's description on.
    fn addresses_of_copies(&self) -> Vec<(usize, Change)> {
        let mut changes = Vec::new();
        let mut open = Vec::new();
        let mut end_of_description = 0;
        for (event, span) in mask::events(&self.masked) {
            match event {
                Event::Start(Tag::Image { dest_url, .. }) => {
                    open.push(pictures::at(&dest_url, &self.pictures));
                    end_of_description = span.start + "![".len();
                    continue;
                }
                Event::End(TagEnd::Image) => {
                    if let Some(picture) = open.pop().flatten() {
                        let (end, new) = (span.end, format!("]({})", picture.copy));
                        changes.push((end_of_description, Change { end, new }));
                    }
                }
                _ => {}
            }
            end_of_description = span.end;
        }
        changes
    }

    /// Those that would begin raw HTML, or a link that the page refuses. None is within a call.
    fn brackets_to_disarm(&self) -> Vec<usize> {
        let mut places = Vec::new();
        let mut is_in_code = false;
        for (event, span) in mask::events(&self.masked) {
            let brackets: &[char] = match &event {
                Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                    is_in_code = !is_in_code;
                    continue;
                }
                Event::Text(_) if !is_in_code => &[mask::BRACKET],
                Event::Html(_) | Event::InlineHtml(_) => &['<', mask::BRACKET],
                Event::Start(tag) if links::is_refused(tag) => &['[', '<', mask::BRACKET],
                _ => continue,
            };
            let found = self.masked[span.clone()].match_indices(brackets);
            places.extend(found.map(|(distance, _)| span.start + distance));
        }
        places
    }
}
