//! An author's text: Markdown with mathematics, and with calls such as `{{ value(…) }}`.
//!
//! Calls are found first, and each is masked by a mark of its own length. So Markdown never sees
//! their arguments, and every place that it names is a place in the author's file.

mod call;
mod formula;
mod html;
mod latex;
mod links;
mod markdown;
mod mask;
mod scan;
mod tokens;
mod warnings;
mod writer;

pub use self::call::{Call, ExhibitCall, ExhibitKind, Names, WrittenCall};
use self::mask::Piece;
use self::tokens::{Spanned, Token};
pub use self::writer::{Filling, Heading};
use crate::support::input::InputError;

pub struct Article {
    text: String,
    masked: String,
    pub calls: Vec<WrittenCall>,
}

impl Article {
    /// Checks all but the ids of figures and tables, which only a document knows.
    pub fn read(text: &str, names: &Names) -> Result<Self, InputError> {
        let text = mask::cleaned(text);
        let mut masked = mask::without_front_matter(&text);
        masked = mask::with_whole_formulas(&masked);
        masked = mask::without_html_blocks(&masked);
        let mut calls: Vec<WrittenCall> = Vec::new();
        for found in scan::calls(&text, &masked)? {
            calls.push(WrittenCall::read(&found, calls.last(), &text, names)?);
        }
        call::refuse_repeats(&calls)?;
        for (index, call) in calls.iter().enumerate() {
            let mark = mask::mark(index, call.span.len(), call.is_block);
            masked.replace_range(call.span.clone(), &mark);
        }
        let article = Self {
            text,
            masked,
            calls,
        };
        article.check_places()?;
        Ok(article)
    }

    fn tokens(&self) -> Vec<Spanned<'_>> {
        tokens::of(&self.masked, &self.calls)
    }

    /// Every call must stand where what it gives can stand, and every formula must be sound.
    fn check_places(&self) -> Result<(), InputError> {
        let mut is_in_place = vec![false; self.calls.len()];
        for Spanned { token, span } in self.tokens() {
            match token {
                Token::Block(index) => is_in_place[index] = true,
                Token::Call(index) => is_in_place[index] = !self.calls[index].is_block,
                Token::Formula { tex, is_display } => {
                    for piece in mask::pieces(&tex) {
                        if let Piece::Call(index) = piece {
                            is_in_place[index] = self.calls[index].is_value();
                        }
                    }
                    let with_numbers = mask::filled(&tex, |_| "{0}".into());
                    formula::mathml(&with_numbers, is_display).map_err(|problem| {
                        let help = "docs/articles.md says which part of LaTeX works; \
 for a dollar sign, write \\$";
                        InputError::at(&span, problem, help)
                    })?;
                }
                Token::Markup(_) => {}
            }
        }
        match is_in_place.iter().position(|&is_in_place| !is_in_place) {
            Some(index) => Err(self.calls[index].misplaced()),
            None => Ok(()),
        }
    }

    pub fn names_an_exhibit(&self) -> bool {
        let mut calls = self.calls.iter().map(|written| &written.call);
        calls.any(|call| matches!(call, Call::Exhibit(_) | Call::Ref { .. }))
    }

    /// Whether it begins with a heading of the first level, and has no other.
    pub fn has_title(&self) -> bool {
        let tokens = self.tokens();
        let is_first_level = |spanned: &Spanned| spanned.heading_level() == Some(1);
        match tokens.split_first() {
            Some((first, others)) => is_first_level(first) && !others.iter().any(is_first_level),
            None => false,
        }
    }

    pub fn has_front_matter(&self) -> bool {
        mask::front_matter_length(&self.text) > 0
    }
}
