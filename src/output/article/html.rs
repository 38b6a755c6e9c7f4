//! The article as a part of the page.

use std::collections::HashSet;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::Article;
use super::tokens::{Spanned, Token};
use super::writer::{Filling, Heading, Writer};

/// Beside those of what the calls give.
const IDS_OF_THE_PAGE: [&str; 2] = ["messages", "reproduce"];

#[derive(Default)]
pub struct Html {
    pub title: Option<Heading>,
    /// Up to the first heading.
    pub introduction: String,
    pub rest: String,
    /// Those of the highest level.
    pub headings: Vec<Heading>,
}

/// Stands where the introduction ends. The author's text has no control characters.
const END_OF_INTRODUCTION: &str = "\u{2}<!---->";

impl Article {
    /// `fillings` has an entry for each call.
    pub fn html(&self, fillings: &[Filling]) -> Html {
        let tokens = with_footnotes_last(self.tokens());
        let formulas = &self.typeset(|index| fillings[index].words.clone());
        let mut writer = Writer::new(fillings, formulas, &self.pictures);
        writer.anchors = taken_ids(fillings);
        let mut html = Html::default();
        let mut body = &tokens[..];
        if self.has_title() {
            let inner = inside_heading(body);
            html.title = Some(writer.heading(inner));
            body = &body[inner.len() + 2..];
        }

        // The page's title is the only heading of the first level.
        let highest = body.iter().filter_map(Spanned::heading_level).min();
        let mut level = HeadingLevel::H2;
        for (place, spanned) in body.iter().enumerate() {
            if let Some((own, highest)) = spanned.heading_level().zip(highest) {
                level = HeadingLevel::try_from(own - highest + 2).unwrap_or(HeadingLevel::H6);
                let heading = writer.heading(inside_heading(&body[place..]));
                if own == highest && html.headings.is_empty() {
                    writer.add_html(END_OF_INTRODUCTION.into());
                }
                writer.add_html(format!("<{level} id=\"{}\">", heading.anchor));
                html.headings.extend((own == highest).then_some(heading));
            } else if spanned.ends_a_heading() {
                writer.add_html(format!("</{level}>\n"));
            } else {
                writer.add(&spanned.token);
            }
        }
        let whole = writer.finish();
        let parts = whole.split_once(END_OF_INTRODUCTION);
        let (introduction, rest) = parts.unwrap_or((&whole, ""));
        (html.introduction, html.rest) = (introduction.into(), rest.into());
        html
    }
}

fn with_footnotes_last(tokens: Vec<Spanned>) -> Vec<Spanned> {
    let mut depth = 0;
    let (footnotes, mut text): (Vec<_>, Vec<_>) = tokens.into_iter().partition(|spanned| {
        let was_in_a_footnote = depth > 0;
        match spanned.token {
            Token::Markup(Event::Start(Tag::FootnoteDefinition(_))) => depth += 1,
            Token::Markup(Event::End(TagEnd::FootnoteDefinition)) => depth -= 1,
            _ => {}
        }
        was_in_a_footnote || depth > 0
    });
    text.extend(footnotes);
    text
}

/// Scripts find their elements by these, so no heading may have one.
fn taken_ids(fillings: &[Filling]) -> HashSet<String> {
    let mut ids = HashSet::from(IDS_OF_THE_PAGE.map(String::from));
    for filling in fillings {
        for rest in filling.html.split(" id=\"").skip(1) {
            ids.extend(rest.split('"').next().map(String::from));
        }
    }
    ids
}

/// `tokens` begin with the start of a heading.
fn inside_heading<'t, 'a>(tokens: &'t [Spanned<'a>]) -> &'t [Spanned<'a>] {
    let end = tokens.iter().position(Spanned::ends_a_heading);
    &tokens[1..end.unwrap_or(1)]
}
