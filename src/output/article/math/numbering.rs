//! Equation numbers, their labels, and references to them.

use std::collections::HashMap;

use super::Refusal;
use crate::support::text::excerpt;

/// The parser knows no labels, so they pass through it as colours: this, and then an index in letters.
const MARKER: &str = "marker";
/// Around a marker's index in the markup. Unicode keeps it free for a program's own use.
const PLACEHOLDER: char = '\u{fdd2}';

struct Marker {
    /// `\label`, `\ref` or `\eqref`.
    command: String,
    label: String,
}

#[derive(Clone)]
struct Equation {
    anchor: String,
    /// As markup, mostly in brackets.
    number: String,
}

#[derive(Default)]
pub struct Numbering {
    markers: Vec<Marker>,
    /// The labels that have been met since the last numbered line.
    pub pending: Vec<String>,
    by_label: HashMap<String, Equation>,
    last_number: usize,
    anchors: usize,
}

impl Numbering {
    /// LaTeX that stands for `command` with its `label`.
    pub fn marker(&mut self, command: &str, label: &str) -> String {
        let digits = self.markers.len().to_string();
        let letters =
            String::from_iter(digits.bytes().map(|digit| char::from(digit - b'0' + b'a')));
        let (command, label) = (command.into(), label.into());
        self.markers.push(Marker { command, label });
        format!("\\textcolor{{{MARKER}{letters}}}{{}}")
    }

    /// What to set for the marker with that colour: nothing for a label. `None` for a real colour.
    pub fn meet(&mut self, colour: &str) -> Option<String> {
        let letters = colour.strip_prefix(MARKER)?.bytes();
        let digits =
            String::from_iter(letters.map(|letter| char::from(letter.wrapping_sub(b'a' - b'0'))));
        let marker = self.markers.get(digits.parse::<usize>().ok()?)?;
        if marker.command == r"\label" {
            self.pending.push(marker.label.clone());
            return Some(String::new());
        }
        Some(format!("{PLACEHOLDER}{digits}{PLACEHOLDER}"))
    }

    /// The cell with a line's `tag`, or else with the next number. The pending labels now name it.
    pub fn cell(&mut self, tag: Option<String>) -> Result<String, Refusal> {
        let number = tag.unwrap_or_else(|| {
            self.last_number += 1;
            format!("<mtext>({})</mtext>", self.last_number)
        });
        self.anchors += 1;
        // No heading's anchor has a colon.
        let anchor = format!("equation:{}", self.anchors);
        let cell = format!("<mtd id=\"{anchor}\" class=\"tag\">{number}</mtd>");
        let equation = Equation { anchor, number };
        for label in std::mem::take(&mut self.pending) {
            let fault = format!("has the label `{}` a second time", excerpt(&label, 40));
            if self.by_label.insert(label, equation.clone()).is_some() {
                let help = "give each equation a label of its own";
                return Err(Refusal::with_help(fault, help));
            }
        }
        Ok(cell)
    }

    /// `markup` with a link in place of each placeholder.
    pub fn with_references(&self, markup: &str) -> Result<String, Refusal> {
        let mut whole = String::new();
        for (place, piece) in markup.split(PLACEHOLDER).enumerate() {
            let index = piece.parse::<usize>().ok().filter(|_| place % 2 == 1);
            let Some(Marker { command, label }) = index.and_then(|index| self.markers.get(index))
            else {
                whole += piece;
                continue;
            };
            let Some(Equation { anchor, number }) = self.by_label.get(label) else {
                let label = excerpt(label, 40);
                let fault = format!("refers to `{label}`, which no equation has as its label");
                let help = "put \\label{…} with that name into a formula between $$ and $$";
                return Err(Refusal::with_help(fault, help));
            };
            let after_tags = number.split('<').filter_map(|tag| tag.split_once('>'));
            let words = String::from_iter(after_tags.map(|(_, words)| words));
            let opened = words.strip_prefix('(');
            let bare = opened.and_then(|rest| rest.strip_suffix(')'));
            let words = bare.filter(|_| command == r"\ref").unwrap_or(&words);
            whole += &format!("<mtext><a href=\"#{anchor}\">{words}</a></mtext>");
        }
        Ok(whole)
    }
}
