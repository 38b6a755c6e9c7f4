//! The page's frame: HTML with slots such as `{{ body }}`. An author's own takes the place of ours.
//!
//! It has no loops or conditions, so it can neither hang nor come to depend on how a page is made.

use crate::support::input::InputError;
use crate::support::text::suggest;
use crate::support::words::{Words, words};

pub const BUILT_IN: &str = include_str!("../../../templates/frame.html");

words! {
    pub enum Slot {
        Language = "language",
        Title = "title",
        Heading = "heading",
        Description = "description",
        Style = "style",
        Body = "body",
        Reproduce = "reproduce",
        Scripts = "scripts",
    }
}

/// A second copy would have the same ids.
const ONLY_ONCE: [Slot; 4] = [Slot::Style, Slot::Body, Slot::Reproduce, Slot::Scripts];

enum Piece {
    Html(String),
    Slot(Slot),
}

pub struct Template(Vec<Piece>);

impl Template {
    pub fn built_in() -> Self {
        Self::read(BUILT_IN).expect("it is part of the program, and its tests read it")
    }

    pub fn read(text: &str) -> Result<Self, InputError> {
        if let Some(start) = text.find("{%") {
            let help = "write plain HTML, with slots such as {{ body }}";
            let problem = "a template has no loops, conditions or includes";
            return Err(InputError::at(&(start..start + 2), problem, help));
        }
        let mut template = Self(Vec::new());
        let mut done = 0;
        while let Some(distance) = text[done..].find("{{") {
            let start = done + distance;
            let (slot, end) = slot_at(text, start)?;
            if ONLY_ONCE.contains(&slot) && template.has(slot) {
                let problem = format!("`{}` is in the template already", slot.word());
                let help = "remove one of the two";
                return Err(InputError::at(&(start..end), problem, help));
            }
            template.0.push(Piece::Html(text[done..start].into()));
            template.0.push(Piece::Slot(slot));
            done = end;
        }
        template.0.push(Piece::Html(text[done..].into()));
        Ok(template)
    }

    pub fn has(&self, wanted: Slot) -> bool {
        let mut pieces = self.0.iter();
        pieces.any(|piece| matches!(piece, Piece::Slot(slot) if *slot == wanted))
    }

    pub fn filled(&self, html_of: impl Fn(Slot) -> String) -> String {
        let mut page = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Html(html) => page += html,
                Piece::Slot(slot) => page += &html_of(*slot),
            }
        }
        page
    }
}

/// The slot whose `{{` is at `start`, and where it ends.
fn slot_at(text: &str, start: usize) -> Result<(Slot, usize), InputError> {
    let Some((inside, _)) = text[start + 2..].split_once("}}") else {
        let help = "end it with `}}`; for plain braces, write `{ {`";
        let problem = "this slot has no end";
        return Err(InputError::at(&(start..start + 2), problem, help));
    };
    let end = start + inside.len() + 4;
    // Those who know other templates write `| safe`, which every slot is.
    let name = match inside.split_once('|') {
        Some((name, filter)) if filter.trim() == "safe" => name.trim(),
        _ => inside.trim(),
    };
    let slot = Slot::from_word(&name.to_lowercase()).ok_or_else(|| {
        let problem = format!("a template has no slot `{name}`");
        InputError::at(&(start..end), problem, suggest(name, &Slot::all_words()))
    })?;
    Ok((slot, end))
}
