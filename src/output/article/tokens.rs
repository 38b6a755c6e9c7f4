//! Markdown's events, with the calls and formulas picked out and raw HTML turned into text.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::call::WrittenCall;
use super::formulas::Formula;
use super::mask::{self, Piece};

pub enum Token<'a> {
    Markup(Event<'a>),
    /// A call in a sentence, by its index.
    Call(usize),
    /// A call between paragraphs.
    Block(usize),
    /// By its index.
    Formula(usize),
}

pub struct Spanned<'a> {
    pub token: Token<'a>,
    pub span: Range<usize>,
}

impl Spanned<'_> {
    pub fn heading_level(&self) -> Option<usize> {
        match &self.token {
            Token::Markup(Event::Start(Tag::Heading { level, .. })) => Some(*level as usize),
            _ => None,
        }
    }

    pub fn ends_a_heading(&self) -> bool {
        matches!(self.token, Token::Markup(Event::End(TagEnd::Heading(_))))
    }
}

pub fn of<'a>(masked: &'a str, calls: &[WrittenCall], formulas: &[Formula]) -> Vec<Spanned<'a>> {
    let mut tokens = Vec::new();
    let mut depth = 0;
    let mut is_in_code = false;
    for (event, span) in mask::events(masked) {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        let first = formulas.partition_point(|formula| formula.span.start < span.start);
        let within =
            (first..formulas.len()).take_while(|&index| formulas[index].span.end <= span.end);
        for token in of_event(event, within, &mut is_in_code) {
            let span = match token {
                Token::Formula(index) => formulas[index].span.clone(),
                _ => span.clone(),
            };
            tokens.push(Spanned { token, span });
        }
        if depth == 0 {
            unwrap_block(&mut tokens, calls);
        }
    }
    tokens
}

/// `formulas` are the indices of those within the event.
fn of_event<'a>(
    event: Event<'a>,
    mut formulas: impl Iterator<Item = usize>,
    is_in_code: &mut bool,
) -> Vec<Token<'a>> {
    let token = match event {
        Event::Text(code) if *is_in_code => text(&code),
        Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => {
            let mut tokens = Vec::new();
            for (place, prose) in mask::around_formulas(&words).enumerate() {
                if place > 0 {
                    tokens.extend(formulas.next().map(Token::Formula));
                }
                tokens.extend(mask::pieces(prose).into_iter().map(|piece| match piece {
                    Piece::Text(words) => text(words),
                    Piece::Call(index) => Token::Call(index),
                }));
            }
            return tokens;
        }
        Event::Code(code) => Token::Markup(Event::Code(mask::unmasked(&code).into())),
        Event::Start(Tag::HtmlBlock) => Token::Markup(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Token::Markup(Event::End(TagEnd::Paragraph)),
        other => {
            *is_in_code = matches!(other, Event::Start(Tag::CodeBlock(_)));
            Token::Markup(other)
        }
    };
    vec![token]
}

fn text<'a>(masked: &str) -> Token<'a> {
    Token::Markup(Event::Text(mask::unmasked(masked).into()))
}

/// A block is masked as a heading with nothing else in it. If `tokens` end in one, it is taken out.
fn unwrap_block(tokens: &mut Vec<Spanned>, calls: &[WrittenCall]) {
    if let [.., start, middle, end] = &tokens[..]
        && let Token::Call(index) = middle.token
        && calls.get(index).is_some_and(|call| call.is_block)
        && start.heading_level().is_some()
        && end.ends_a_heading()
    {
        tokens.truncate(tokens.len() - 3);
        let (token, span) = (Token::Block(index), calls[index].span.clone());
        tokens.push(Spanned { token, span });
    }
}
