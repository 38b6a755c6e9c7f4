//! Puts the page together: its frame, and in it an article or the standard sections.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::document::{Document, Prominence, Section};
use super::parts::{self, Entry};
use super::story::{Part, Story};
use super::table_view::class_of_news;
use super::template::Slot;
use super::{live, scripts};
use crate::content::say;
use crate::output::article::{Filling, Heading};
use crate::support::text::xml;

const STYLE: &str = include_str!("../../../templates/report.css");
const ARTICLE_STYLE: &str = include_str!("../../../templates/article.css");
const MATH_STYLE: &str = include_str!("../../../templates/math.css");
const MATH_FONT: &[u8] = include_bytes!("../../../templates/fonts/math.woff2");
/// An article with fewer sections needs no contents.
const FEWEST_LISTED: usize = 3;

struct Body {
    html: String,
    /// An article's own, in place of the experiment's title and description.
    title: Option<Heading>,
}

pub fn html(document: &Document) -> String {
    let body = match &document.story {
        Some(story) => article(story, document),
        None => standard(document),
    };
    document.template.filled(|slot| match (slot, &body.title) {
        (Slot::Language, _) => say!(document.language, "language-code"),
        (Slot::Title, Some(own)) => xml(&own.words),
        (Slot::Heading, Some(own)) => own.html.clone(),
        (Slot::Description, Some(_)) => String::new(),
        (Slot::Heading, None) if document.is_good.is_some() => {
            let class = class_of_news(document.is_good);
            format!("<span class=\"{class}\">{}</span>", xml(&document.title))
        }
        (Slot::Title | Slot::Heading, None) => xml(&document.title),
        (Slot::Description, None) => xml(&document.description),
        (Slot::Style, _) => style(document),
        (Slot::Body, _) => body.html.clone(),
        (Slot::Reproduce, _) => parts::reproduce(document),
        (Slot::Scripts, _) => script_elements(document),
    })
}

fn style(document: &Document) -> String {
    let mut style = STYLE.to_owned();
    if let Some(story) = &document.story {
        style += ARTICLE_STYLE;
        if story.article.has_formulas() {
            let font = BASE64_STANDARD.encode(MATH_FONT);
            style += &format!(
                "@font-face {{ font-family: \"guesslab math\"; src: url(data:font/woff2;base64,{font}); }}\n{MATH_STYLE}"
            );
        }
    }
    style.extend(document.widgets.iter().map(|widget| widget.style));
    style.extend(document.panels.first().map(|_| live::STYLE));
    style
}

fn script_elements(document: &Document) -> String {
    let mut messages = document.language.for_scripts(scripts::MESSAGES);
    let mut modules = vec![scripts::of_the_page()];
    for widget in &document.widgets {
        messages.extend(document.language.for_scripts(widget.messages));
        modules.push(scripts::of_widget(widget.scripts));
    }
    if !document.panels.is_empty() {
        messages.extend(document.language.for_scripts(live::MESSAGES));
    }
    let messages = parts::embedded(&messages.into());
    let mut html = format!("<script type=\"application/json\" id=\"messages\">{messages}</script>");
    for module in modules {
        html += &format!("\n<script type=\"module\">\n{module}</script>");
    }
    html.extend(document.panels.first().map(|_| live::script_elements()));
    html
}

fn standard(document: &Document) -> Body {
    let mut html = parts::findings(document);
    let entries = standard_contents(document);
    if !entries.is_empty() {
        html += &parts::contents(&entries, document.language);
    }
    for each in &document.sections {
        html += &section(each, document);
    }
    for place in 0..document.panels.len() {
        html += &parts::live(place, document);
    }
    for place in 0..document.widgets.len() {
        html += &parts::game(place, document);
    }
    Body { html, title: None }
}

fn standard_contents(document: &Document) -> Vec<Entry> {
    let mut entries = Vec::new();
    for section in &document.sections {
        let mut entry = Entry::new(&section.anchor, xml(&section.title));
        for item in &section.items {
            if item.is_open() && item.drawing.is_some() {
                let title = xml(&item.exhibit.title);
                entry.below.push(Entry::new(&item.anchor(), title));
            }
        }
        entries.push(entry);
    }
    let game = |anchor: String, title: String| Entry {
        is_game: true,
        ..Entry::new(&anchor, xml(&title))
    };
    for place in 0..document.panels.len() {
        let title = say!(document.language, "page-live");
        entries.push(game(parts::live_anchor(place), title));
    }
    for place in 0..document.widgets.len() {
        let title = parts::game_title(place, document);
        entries.push(game(parts::game_anchor(place), title));
    }
    if document.provenance.is_some() {
        let title = say!(document.language, "page-reproduce");
        entries.push(Entry::new("reproduce", xml(&title)));
    }
    entries
}

fn section(section: &Section, document: &Document) -> String {
    let mut open = String::new();
    let mut folded = String::new();
    let mut folded_titles = Vec::new();
    for item in &section.items {
        match item.prominence {
            _ if document.main_figure.as_ref() == Some(&item.name) => {}
            Prominence::Requested | Prominence::Open => open += &parts::item(item, document),
            Prominence::Folded => {
                folded += &parts::item(item, document);
                folded_titles.push(item.exhibit.title.as_str());
            }
            Prominence::Repeated => {}
        }
    }
    let values = json!({
        "anchor": section.anchor,
        "title": section.title,
        "answer": section.answer,
        "points": section.points,
        "paragraphs": section.paragraphs,
        "code": section.code,
        "open": open,
        "folded": folded,
        "about_folded": say!(document.language, "page-more", titles = folded_titles.join(" · ")),
    });
    parts::render("section.html", &values)
}

fn article(story: &Story, document: &Document) -> Body {
    let filling = |part| Filling {
        html: part_html(part, document),
        words: document.words_of(part),
    };
    let fillings = Vec::from_iter(story.parts.iter().map(filling));
    let text = story.article.html(&fillings);
    let mut contents = String::new();
    if text.headings.len() >= FEWEST_LISTED {
        let entry = |heading: Heading| Entry::new(&heading.anchor, heading.html);
        let entries: Vec<Entry> = text.headings.into_iter().map(entry).collect();
        contents = parts::contents(&entries, document.language);
    }
    let claim = |card| parts::claim(card, document.language);
    let mut appendix = String::from_iter(story.appendix.iter().map(claim));
    if !appendix.is_empty() {
        let title = xml(&say!(document.language, "article-appendix"));
        appendix = format!(
            "<details class=\"more appendix\">\n<summary>{title}</summary>\n{appendix}</details>\n"
        );
    }
    let (introduction, rest) = (text.introduction, text.rest);
    Body {
        html: format!("<article>\n{introduction}{contents}{rest}{appendix}</article>\n"),
        title: text.title,
    }
}

fn part_html(part: &Part, document: &Document) -> String {
    let words = xml(&document.words_of(part));
    match part {
        Part::Number { about, .. } => {
            let about = xml(about);
            format!("<span class=\"value\" title=\"{about}\">{words}</span>")
        }
        Part::Exhibit(name) => parts::item(document.known_item(name), document),
        Part::Reference(name) => {
            let anchor = document.known_item(name).anchor();
            format!("<a class=\"ref\" href=\"#{anchor}\">{words}</a>")
        }
        Part::Verdict {
            is_good,
            about,
            anchor,
            ..
        } => {
            let (class, about) = (class_of_news(*is_good), xml(about));
            format!("<a class=\"{class}\" title=\"{about}\" href=\"#{anchor}\">{words}</a>")
        }
        Part::Claim(card) => parts::claim(card, document.language),
        Part::Findings => parts::findings(document),
        Part::Game(place) => parts::game(*place, document),
        Part::Live(place) => parts::live(*place, document),
        Part::Missing(_) => format!("<span class=\"bad\">{words}</span>"),
        Part::Nothing => String::new(),
    }
}
