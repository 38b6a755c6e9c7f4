//! `article.md`: the author's text with its numbers filled in, for a blog or for pandoc.

use super::folder::REPORT;
use super::markdown::{self, text};
use crate::content::{Body, say};
use crate::output::report::{self, Card, Document, Item, Part, Story};

pub fn markdown(story: &Story, document: &Document) -> String {
    let fillings = Vec::from_iter(story.parts.iter().map(|part| filling(part, document)));
    let words = Vec::from_iter(story.parts.iter().map(|part| document.words_of(part)));
    let body = story.article.markdown(&fillings, &words);
    if story.article.has_title() || story.article.has_front_matter() {
        return body;
    }
    let mut head = format!("# {}\n\n", text(&document.title));
    if !document.description.is_empty() {
        head += &format!("{}\n\n", markdown::paragraph(&document.description));
    }
    head + &body
}

fn filling(part: &Part, document: &Document) -> String {
    let words = text(&document.words_of(part));
    match part {
        Part::Number { .. } | Part::Verdict { .. } | Part::Missing(_) | Part::Nothing => words,
        Part::Exhibit(name) => exhibit(document.known_item(name), document),
        Part::Reference(name) => format!("[{words}]({})", file_of(document.known_item(name))),
        Part::Claim(card) => claim(card, document),
        Part::Findings => findings(document),
        Part::Live(place) => {
            let title = say!(document.language, "page-live");
            format!("[{title}]({REPORT}#{})", report::live_anchor(*place))
        }
        Part::Game(place) => {
            let title = text(&report::game_title(*place, document));
            format!("[{title}]({REPORT}#{})", report::game_anchor(*place))
        }
    }
}

fn file_of(item: &Item) -> String {
    match item.exhibit.body {
        Body::Figure(_) => format!("figures/{}.svg", item.name),
        Body::Table(_) => format!("tables/{}.md", item.name),
    }
}

fn exhibit(item: &Item, document: &Document) -> String {
    let language = document.language;
    let title = text(&document.numbered_title(item));
    let caption = markdown::paragraph(&item.caption());
    match &item.exhibit.body {
        // Alone in its paragraph, the image would get its title from pandoc a second time.
        Body::Figure(_) => format!("![{title}]({})  \n**{title}**\n\n{caption}", file_of(item)),
        Body::Table(table) => {
            let rows = markdown::table(table, language);
            format!("**{title}**\n\n{rows}\n{caption}")
        }
    }
}

/// A quote: the verdict and the claim, and below them the rest.
fn claim(card: &Card, document: &Document) -> String {
    let mut quote = format!("**{}** {}", text(&card.verdict), text(&card.says));
    if !card.source.is_empty() {
        quote += &format!(" ({})", text(&card.source));
    }
    quote += &format!("\n\n{}", markdown::paragraph(&card.text));
    if let Some(link) = &card.link {
        let words = if link.anchor.is_empty() {
            say!(document.language, "claim-command", command = &link.text)
        } else {
            link.text.clone()
        };
        quote += &format!(" {}.", text(&words));
    }
    if let Some(rows) = &card.rows {
        quote += &format!("\n\n{}", markdown::table(rows, document.language));
    }
    let quoted = |line| format!("> {line}").trim_end().to_owned() + "\n";
    quote.lines().map(quoted).collect()
}

fn findings(document: &Document) -> String {
    let mut paragraphs = Vec::new();
    for finding in &document.findings {
        paragraphs.push(markdown::paragraph(&finding.without_link()));
        let points = finding.points.iter().filter(|_| finding.shows_points);
        paragraphs.extend(points.map(|point| format!("- {}", text(&point.text))));
    }
    paragraphs.join("\n\n")
}
