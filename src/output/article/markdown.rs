//! The article as the author wrote it, with its calls filled in.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::tokens::Token;
use super::{Article, latex, links, mask};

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
        let mut fillings = fillings.to_vec();
        for spanned in self.tokens() {
            if let Token::Formula { tex, .. } = spanned.token {
                for (index, number) in latex::numbers(&tex, |index| words[index].clone()) {
                    fillings[index] = number;
                }
                changes.extend(self.changes_in_formula(spanned.span));
            }
        }
        for (call, filling) in self.calls.iter().zip(fillings) {
            let end = call.span.end;
            let new = if call.is_block {
                self.set_apart(call.span.start, &filling, end)
            } else {
                filling
            };
            changes.insert(call.span.start, Change { end, new });
        }

        let mut markdown = String::new();
        let mut done = 0;
        for (start, Change { end, new }) in changes {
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
    fn changes_in_formula(&self, span: Range<usize>) -> Vec<(usize, Change)> {
        let mut changes = Vec::new();
        let signs = ['<', mask::BRACKET, mask::LINE_BREAK];
        for (distance, sign) in self.masked[span.clone()].match_indices(signs) {
            let place = span.start + distance;
            let end = place + 1;
            let opens_a_tag =
                self.text[end..].starts_with(|c: char| c.is_alphabetic() || "/!?".contains(c));
            let new = if sign.starts_with(mask::LINE_BREAK) {
                " "
            } else if opens_a_tag {
                "< "
            } else {
                continue;
            };
            changes.push((
                place,
                Change {
                    end,
                    new: new.into(),
                },
            ));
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
