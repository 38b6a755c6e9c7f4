//! An author's text: Markdown with mathematics, and with calls such as `{{ value(…) }}`.
//!
//! Calls and formulas are found first, and each is masked by a mark of its own length. So Markdown never
//! sees their insides, and every place that it names is a place in the author's file.

mod call;
mod formulas;
mod html;
mod latex;
mod links;
mod markdown;
mod mask;
mod math;
pub mod pictures;
mod scan;
mod tokens;
mod tuned;
mod warnings;
mod writer;

use pulldown_cmark::{Event, Tag, TagEnd};

pub use self::call::{Call, ExhibitCall, ExhibitKind, Format, LiveCall, Names, WrittenCall};
use self::formulas::Formula;
use self::mask::Piece;
pub use self::mask::front_matter_length;
use self::math::{Refusal, Source};
use self::pictures::Picture;
use self::tokens::{Spanned, Token};
pub use self::tuned::{OfTheWinner, Tuned};
pub use self::writer::{Filling, Heading};
use crate::results::TextFile;
use crate::support::input::InputError;

/// A formula's LaTeX, and its markup.
type Typeset = (Source, Result<String, Refusal>);

pub struct Article {
    text: String,
    masked: String,
    pub calls: Vec<WrittenCall>,
    formulas: Vec<Formula>,
    pub pictures: Vec<Picture>,
}

/// Without front matter and blocks of raw HTML.
fn prose_of(text: &str) -> String {
    mask::without_html_blocks(&mask::without_front_matter(text))
}

/// Hides them in `masked`. One that would end up in code or in an address is none.
fn take_formulas(masked: &mut String) -> Vec<Formula> {
    let unhidden = masked.clone();
    let mut formulas = formulas::find(masked);
    loop {
        masked.clone_from(&unhidden);
        for formula in &formulas {
            mask::hide_formula(masked, formula.span.clone());
        }
        let mut is_shown = vec![false; formulas.len()];
        for Spanned { token, .. } in tokens::of(masked, &[], &formulas) {
            if let Token::Formula(index) = token {
                is_shown[index] = true;
            }
        }
        if !is_shown.contains(&false) {
            return formulas;
        }
        let mut is_shown = is_shown.into_iter();
        formulas.retain(|_| is_shown.next() == Some(true));
    }
}

impl Article {
    /// With the mistakes in its calls, each of which it leaves out. Whether figures and tables exist, only
    /// a document knows.
    pub fn read(file: &TextFile, names: &Names) -> (Self, Vec<InputError>) {
        let text = mask::cleaned(&file.text);
        let mut masked = prose_of(&text);
        let mut calls: Vec<WrittenCall> = Vec::new();
        let mut mistakes = Vec::new();
        for found in scan::calls(&text, &masked) {
            match found.and_then(|found| WrittenCall::read(&found, calls.last(), &text, names)) {
                Ok(call) => calls.push(call),
                Err(mistake) => mistakes.push(mistake),
            }
        }
        mistakes.extend(call::refuse_repeats(&calls).err());
        for (index, call) in calls.iter().enumerate() {
            let mark = mask::mark(index, call.span.len(), call.is_block);
            masked.replace_range(call.span.clone(), &mark);
        }
        let formulas = take_formulas(&mut masked);
        let mut article = Self {
            text,
            masked,
            calls,
            formulas,
            pictures: pictures::stored_in(file),
        };
        // In a table, `\|` is Markdown's way to write a bar.
        for index in article.formulas_in_tables() {
            article.formulas[index].tex = article.formulas[index].tex.replace(r"\|", "|");
        }
        mistakes.extend(article.misplaced_calls());
        (article, mistakes)
    }

    fn tokens(&self) -> Vec<Spanned<'_>> {
        tokens::of(&self.masked, &self.calls, &self.formulas)
    }

    /// Their indices.
    fn formulas_in_tables(&self) -> Vec<usize> {
        let mut is_in_a_table = false;
        let mut indices = Vec::new();
        for Spanned { token, .. } in self.tokens() {
            match token {
                Token::Markup(Event::Start(Tag::Table(_)) | Event::End(TagEnd::Table)) => {
                    is_in_a_table = !is_in_a_table
                }
                Token::Formula(index) if is_in_a_table => indices.push(index),
                _ => {}
            }
        }
        indices
    }

    /// Every call must stand where what it gives can stand.
    fn misplaced_calls(&self) -> Vec<InputError> {
        let mut is_in_place = vec![false; self.calls.len()];
        for Spanned { token, .. } in self.tokens() {
            match token {
                Token::Block(index) => is_in_place[index] = true,
                Token::Call(index) => is_in_place[index] = !self.calls[index].is_block,
                Token::Formula(formula) => {
                    for piece in mask::pieces(&self.formulas[formula].tex) {
                        if let Piece::Call(index) = piece {
                            is_in_place[index] = self.calls[index].is_value();
                        }
                    }
                }
                Token::Markup(_) => {}
            }
        }
        let calls = self.calls.iter().zip(is_in_place);
        let misplaced = calls.filter(|(_, is_in_place)| !is_in_place);
        misplaced.map(|(call, _)| call.misplaced()).collect()
    }

    /// `spelled` gives a call's number in words.
    fn typeset(&self, spelled: impl Fn(usize) -> String) -> Vec<Typeset> {
        let source = |formula: &Formula| Source {
            tex: latex::with_numbers(&formula.tex, &spelled),
            is_display: formula.is_display,
        };
        let sources = Vec::from_iter(self.formulas.iter().map(source));
        let markup = math::typeset(&sources);
        sources.into_iter().zip(markup).collect()
    }

    /// Those that cannot be set. A page shows their LaTeX.
    pub fn refused_formulas(&self) -> Vec<InputError> {
        let set = self.formulas.iter().zip(self.typeset(|_| "0".into()));
        let refused = set.filter_map(|(formula, (_, markup))| Some((formula, markup.err()?)));
        refused
            .map(|(formula, refusal)| InputError::at(&formula.span, refusal.problem, refusal.help))
            .collect()
    }

    pub fn has_formulas(&self) -> bool {
        !self.formulas.is_empty()
    }

    pub fn names_an_exhibit(&self) -> bool {
        let mut calls = self.calls.iter().map(|written| &written.call);
        calls.any(|call| matches!(call, Call::Exhibit(_) | Call::Ref { .. } | Call::Live(_)))
    }

    /// Whether it begins with a heading of the first level, and has no other.
    pub fn has_title(&self) -> bool {
        let mut levels = self.tokens().into_iter().map(|each| each.heading_level());
        levels.next() == Some(Some(1)) && levels.all(|level| level != Some(1))
    }

    pub fn has_front_matter(&self) -> bool {
        mask::front_matter_length(&self.text) > 0
    }
}
