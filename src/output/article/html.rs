//! The article as a part of the page.

use std::collections::{HashMap, HashSet};

use pulldown_cmark::{CowStr, Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::tokens::{Spanned, Token};
use super::{Article, formula, latex, links, mask};
use crate::support::text::xml;

/// Beside those of what the calls give.
const IDS_OF_THE_PAGE: [&str; 2] = ["messages", "reproduce"];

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

struct Writer<'a> {
    fillings: &'a [Filling],
    events: Vec<Event<'a>>,
    anchors: HashSet<String>,
    /// For each link or image that is open, what is to end it.
    open_links: Vec<Option<TagEnd>>,
}

impl Article {
    /// `fillings` has an entry for each call.
    pub fn html(&self, fillings: &[Filling]) -> Html {
        let tokens = with_footnotes_last(self.tokens());
        let mut writer = Writer::new(fillings);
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
        let (introduction, rest) = whole
            .split_once(END_OF_INTRODUCTION)
            .unwrap_or((&whole, ""));
        html.introduction = introduction.into();
        html.rest = rest.into();
        html
    }
}

fn with_footnotes_last(tokens: Vec<Spanned>) -> Vec<Spanned> {
    let mut text = Vec::new();
    let mut footnotes = Vec::new();
    let mut depth = 0;
    for spanned in tokens {
        let was_in_a_footnote = depth > 0;
        match spanned.token {
            Token::Markup(Event::Start(Tag::FootnoteDefinition(_))) => depth += 1,
            Token::Markup(Event::End(TagEnd::FootnoteDefinition)) => depth -= 1,
            _ => {}
        }
        if was_in_a_footnote || depth > 0 {
            footnotes.push(spanned);
        } else {
            text.push(spanned);
        }
    }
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

impl<'a> Writer<'a> {
    fn new(fillings: &'a [Filling]) -> Self {
        Self {
            fillings,
            events: Vec::new(),
            anchors: HashSet::new(),
            open_links: Vec::new(),
        }
    }

    fn finish(self) -> String {
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, self.events.into_iter());
        html
    }

    fn add_html(&mut self, html: String) {
        self.events.push(Event::InlineHtml(html.into()));
    }

    fn add(&mut self, token: &Token<'a>) {
        match token {
            // A link cannot hold another, nor an image's description any markup.
            Token::Call(index) if !self.open_links.is_empty() => {
                let words = self.fillings[*index].words.clone();
                self.events.push(Event::Text(words.into()));
            }
            Token::Call(index) | Token::Block(index) => {
                self.add_html(self.fillings[*index].html.clone());
            }
            Token::Formula { tex, is_display } => self.add_formula(tex, *is_display),
            Token::Markup(event) => self.add_markup(event.clone()),
        }
    }

    fn add_formula(&mut self, masked: &str, is_display: bool) {
        let words = |index: usize| self.fillings[index].words.clone();
        let numbers: HashMap<usize, String> = latex::numbers(masked, words).into_iter().collect();
        let tex = mask::filled(masked, |index| numbers[&index].clone());
        // It was sound with short numbers, and so can only have become too long.
        let markup = formula::mathml(&tex, is_display).unwrap_or_else(|_| xml(&tex));
        self.add_html(if is_display {
            format!("<span class=\"formula scroller\" tabindex=\"0\">{markup}</span>")
        } else {
            markup
        });
    }

    fn add_markup(&mut self, event: Event<'a>) {
        let note =
            |name: &str| CowStr::from(format!("note:{}", name.to_lowercase().replace(' ', "_")));
        match event {
            Event::Start(tag @ (Tag::Link { .. } | Tag::Image { .. })) => self.open_link(tag),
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

    fn open_link(&mut self, tag: Tag<'a>) {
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

    fn heading(&mut self, inner: &[Spanned<'a>]) -> Heading {
        let mut plain = Self::new(self.fillings);
        let mut words = String::new();
        for Spanned { token, .. } in inner {
            match token {
                Token::Call(index) => {
                    words += &self.fillings[*index].words;
                    plain.add_html(xml(&self.fillings[*index].words));
                }
                Token::Formula { tex, .. } => {
                    words += &mask::filled(tex, |index| self.fillings[index].words.clone());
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
