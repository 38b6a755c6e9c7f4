//! Turns tokens into HTML, one after the other.

use std::collections::HashSet;

use pulldown_cmark::{CowStr, Event, LinkType, Tag, TagEnd};

use super::math::Source;
use super::pictures::{self, Picture};
use super::tokens::{Spanned, Token};
use super::{Typeset, links};
use crate::support::text::xml;

const END_OF_UNBROKEN: &str = "</span>";
/// In bytes of LaTeX. A longer formula in a sentence may be wider than a phone, and then scrolls.
const LONGEST_UNBROKEN: usize = 48;

/// What a call gives.
pub struct Filling {
    pub html: String,
    /// For a formula, a title or the contents. It is empty for a block.
    pub words: String,
}

#[derive(Clone)]
pub struct Heading {
    pub anchor: String,
    /// Without links.
    pub html: String,
    pub words: String,
}

#[derive(Default)]
pub struct Writer<'a> {
    fillings: &'a [Filling],
    formulas: &'a [Typeset],
    pictures: &'a [Picture],
    events: Vec<Event<'a>>,
    /// The ids that no further heading may have.
    pub anchors: HashSet<String>,
    /// For each link or image that is open, what is to end it.
    open_links: Vec<Option<TagEnd>>,
}

impl<'a> Writer<'a> {
    /// The tokens stand for these.
    pub fn new(fillings: &'a [Filling], formulas: &'a [Typeset], pictures: &'a [Picture]) -> Self {
        Self {
            fillings,
            formulas,
            pictures,
            ..Self::default()
        }
    }

    pub fn finish(self) -> String {
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, self.events.into_iter());
        html
    }

    pub fn add_html(&mut self, html: String) {
        self.events.push(Event::InlineHtml(html.into()));
    }

    pub fn add(&mut self, token: &Token<'a>) {
        match token {
            // A link cannot hold another, nor an image's description any markup.
            Token::Call(index) if !self.open_links.is_empty() => {
                let words = self.fillings[*index].words.clone();
                self.events.push(Event::Text(words.into()));
            }
            Token::Call(index) | Token::Block(index) => {
                self.add_html(self.fillings[*index].html.clone())
            }
            Token::Formula(index) => self.add_formula(*index),
            Token::Markup(event) => self.add_markup(event.clone()),
        }
    }

    fn add_formula(&mut self, index: usize) {
        let (Source { tex, is_display }, markup) = &self.formulas[index];
        // An image's description can hold no markup.
        let is_in_an_image = self.open_links.contains(&Some(TagEnd::Image));
        let Some(markup) = markup.as_ref().ok().filter(|_| !is_in_an_image) else {
            return self.events.push(Event::Code(tex.as_str().into()));
        };
        if markup.is_empty() {
            return;
        }
        if *is_display || tex.len() > LONGEST_UNBROKEN {
            let kind = if *is_display { "formula" } else { "long" };
            let html = format!("<span class=\"{kind} scroller\" tabindex=\"0\">{markup}</span>");
            self.add_html(html);
        } else {
            self.add_html(format!("<span class=\"unbroken\">{markup}"));
            self.add_html(END_OF_UNBROKEN.into());
        }
    }

    /// Browsers would begin a line with the comma after a formula.
    fn add_text(&mut self, text: &str) {
        let follows_a_formula = matches!(self.events.last(), Some(Event::InlineHtml(html)) if &**html == END_OF_UNBROKEN);
        let mut rest = text;
        if follows_a_formula {
            rest = text.trim_start_matches(|c: char| c.is_ascii_punctuation());
            let punctuation = Event::Text(text[..text.len() - rest.len()].to_owned().into());
            self.events.insert(self.events.len() - 1, punctuation);
        }
        self.events.push(Event::Text(rest.to_owned().into()));
    }

    fn add_markup(&mut self, event: Event<'a>) {
        let note =
            |name: &str| CowStr::from(format!("note:{}", name.to_lowercase().replace(' ', "_")));
        match event {
            Event::Start(tag @ (Tag::Link { .. } | Tag::Image { .. })) => self.open_link(tag),
            Event::Text(text) => self.add_text(&text),
            Event::End(TagEnd::Link | TagEnd::Image) => self.close_link(),
            Event::Start(Tag::Table(_)) => {
                self.add_html("<div class=\"scroller own\" tabindex=\"0\">".into());
                self.events.push(event);
            }
            Event::End(TagEnd::Table) => {
                self.events.push(event);
                self.add_html("</div>\n".into());
            }
            Event::FootnoteReference(name) => {
                self.events.push(Event::FootnoteReference(note(&name)));
            }
            Event::Start(Tag::FootnoteDefinition(name)) => {
                let definition = Tag::FootnoteDefinition(note(&name));
                self.events.push(Event::Start(definition));
            }
            other => self.events.push(other),
        }
    }

    fn open_link(&mut self, mut tag: Tag<'a>) {
        if let Tag::Image { dest_url, .. } = &mut tag
            && let Some(picture) = pictures::at(dest_url, self.pictures)
        {
            *dest_url = picture.data_address().into();
        }
        if links::is_refused(&tag) {
            return self.open_links.push(None);
        }
        let tag = match tag {
            Tag::Image {
                dest_url,
                title,
                id,
                ..
            } if !links::is_embedded_image(&dest_url) => Tag::Link {
                link_type: LinkType::Inline,
                dest_url,
                title,
                id,
            },
            other => other,
        };
        self.open_links.push(Some(tag.to_end()));
        self.events.push(Event::Start(tag));
    }

    fn close_link(&mut self) {
        let Some(Some(end)) = self.open_links.pop() else {
            return;
        };
        // A link without words could not be seen.
        if let Some(Event::Start(Tag::Link { dest_url, .. })) = self.events.last() {
            self.events.push(Event::Text(dest_url.clone()));
        }
        self.events.push(Event::End(end));
    }

    pub fn heading(&mut self, inner: &[Spanned<'a>]) -> Heading {
        let mut plain = Self::new(self.fillings, self.formulas, self.pictures);
        let mut words = String::new();
        for Spanned { token, .. } in inner {
            match token {
                Token::Call(index) => {
                    words += &self.fillings[*index].words;
                    plain.add_html(xml(&self.fillings[*index].words));
                }
                Token::Formula(index) => {
                    words += &self.formulas[*index].0.tex;
                    plain.add(token);
                }
                Token::Markup(Event::Text(text) | Event::Code(text)) => {
                    words += text;
                    plain.add(token);
                }
                Token::Markup(Event::SoftBreak | Event::HardBreak) => {
                    words.push(' ');
                    plain.add_html(" ".into());
                }
                Token::Markup(Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)) => {
                    plain.add(token);
                }
                _ => {}
            }
        }
        Heading {
            anchor: self.free_anchor(&words),
            html: plain.finish(),
            words,
        }
    }

    fn free_anchor(&mut self, words: &str) -> String {
        let mut anchor = anchor_of(words);
        while anchor.is_empty() || !self.anchors.insert(anchor.clone()) {
            anchor = format!("{anchor}-{}", self.anchors.len());
        }
        anchor
    }
}

/// As most blogs make it, so that an author's own links work in both places.
fn anchor_of(words: &str) -> String {
    let mut anchor = words.trim().to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    anchor
}
