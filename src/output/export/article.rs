//! `article.md`: the author's text with its numbers filled in, for a blog or for pandoc.

use super::folder::REPORT;
use super::markdown::{self, text};
use crate::content::{Body, Datum, Table, say};
use crate::output::report::{self, Document, Item, Part, Story};

pub fn markdown(story: &Story, document: &Document) -> String {
    let mut fillings = Vec::new();
    let mut words = Vec::new();
    for part in &story.parts {
        fillings.push(filling(part, document));
        words.push(document.words_of(part));
    }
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
        Part::Claim { table, .. } => claim(table, document),
        Part::Findings => findings(document),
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

/// A quote: the verdict and the claim, and below them a list of the rest.
fn claim(table: &Table, document: &Document) -> String {
    let language = document.language;
    let spelled = |datum: &Datum| text(&language.datum_as_text(datum));
    let row = &table.rows[0];
    let verdict = say!(language, "page-lead", title = spelled(&row[1]));
    let mut quote = format!("> **{verdict}** {}\n>\n", spelled(&row[0]));
    for (column, datum) in table.columns.iter().zip(row).skip(2) {
        let lead = say!(language, "page-lead", title = &column.heading);
        quote += &format!("> - {lead} {}\n", spelled(datum));
    }
    for link in table.links.iter().flatten() {
        quote += &format!("> - {}\n", text(&link.text));
    }
    quote
}

fn findings(document: &Document) -> String {
    let mut paragraphs = Vec::new();
    for finding in &document.findings {
        paragraphs.push(markdown::paragraph(&finding.without_link()));
    }
    paragraphs.join("\n\n")
}
