//! Fills the templates. They escape every value that is not marked `safe`, and only our own markup
//! is.

use serde::Serialize;
use serde_json::{Value, json};
use tera::{Context, Tera};

use super::document::{Document, Headline, Item, Prominence, Provenance, Section};
use super::draw::{Drawing, Picture};
use super::scripts;
use super::table_view::{TableView, size_in_words};
use crate::content::{Body, Language, Panel, Plot, say};
use crate::game::Widget;
use crate::output::csv;
use crate::support::json;

/// Only names that end in `.html` are escaped.
const TEMPLATES: [(&str, &str); 3] = [
    (
        "report.html",
        include_str!("../../../templates/report.html"),
    ),
    (
        "figure.html",
        include_str!("../../../templates/figure.html"),
    ),
    ("table.html", include_str!("../../../templates/table.html")),
];
const STYLE: &str = include_str!("../../../templates/report.css");

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    description: &'a str,
    findings: &'a [Headline],
    sections: Vec<SectionView<'a>>,
    widgets: Vec<WidgetView>,
    provenance: &'a Option<Provenance>,
    /// The frame's own words.
    words: Value,
    style: String,
    /// JSON for the scripts.
    messages: String,
    scripts: Vec<String>,
}

#[derive(Serialize)]
struct SectionView<'a> {
    anchor: &'a str,
    title: &'a str,
    paragraphs: &'a [String],
    items: Vec<ItemView<'a>>,
    folded: Vec<ItemView<'a>>,
    about_folded: String,
}

#[derive(Serialize)]
struct ItemView<'a> {
    name: &'a str,
    title: &'a str,
    caption: String,
    is_timed: bool,
    figure: Option<FigureView<'a>>,
    table: Option<TableView>,
    /// Whether rows of a table are left out.
    is_cut: bool,
    /// JSON for `templates/scripts/data.js`.
    downloads: String,
}

#[derive(Serialize)]
struct FigureView<'a> {
    pictures: &'a [Picture],
    /// For each picture, what a screen reader calls it.
    descriptions: Vec<String>,
    legend: Vec<KeyView<'a>>,
    footnotes: &'a [String],
}

#[derive(Serialize)]
struct KeyView<'a> {
    name: &'a str,
    index: usize,
    swatch: String,
}

#[derive(Serialize)]
struct WidgetView {
    title: String,
    substitute: String,
    markup: &'static str,
    data: String,
}

pub fn html(document: &Document) -> String {
    let language = document.language;
    let mut page = Page {
        title: &document.title,
        description: &document.description,
        findings: &document.findings,
        sections: document
            .sections
            .iter()
            .map(|section| section_view(section, document))
            .collect(),
        widgets: document
            .widgets
            .iter()
            .map(|widget| widget_view(widget, language))
            .collect(),
        provenance: &document.provenance,
        words: frame_words(language),
        style: STYLE.into(),
        messages: messages(document),
        scripts: vec![scripts::of_the_page()],
    };
    for widget in &document.widgets {
        page.style += widget.style;
        page.scripts.push(scripts::of_widget(widget.scripts));
    }
    render(&page).expect("the templates are part of the program, and its tests render them")
}

fn render(page: &Page) -> Result<String, tera::Error> {
    let mut tera = Tera::default();
    tera.add_raw_templates(TEMPLATES)?;
    tera.render("report.html", &Context::from_serialize(page)?)
}

fn frame_words(language: &Language) -> Value {
    json!({
        "language": say!(language, "language-code"),
        "findings": say!(language, "page-findings"),
        "contents": say!(language, "page-contents"),
        "reproduce": say!(language, "page-reproduce"),
        "about_command": say!(language, "page-about-command"),
        "source": say!(language, "page-source"),
    })
}

fn messages(document: &Document) -> String {
    let mut messages = document.language.for_scripts(scripts::MESSAGES);
    for widget in &document.widgets {
        messages.extend(document.language.for_scripts(widget.messages));
    }
    embedded(&messages.into())
}

/// JSON that cannot end the script element it stands in.
fn embedded(value: &Value) -> String {
    json::compact(value).replace('<', "\\u003c")
}

fn widget_view(widget: &Widget, language: &Language) -> WidgetView {
    WidgetView {
        title: say!(language, "page-play", game = &widget.title),
        substitute: widget.substitute.clone(),
        markup: widget.markup,
        data: embedded(&widget.data),
    }
}

fn section_view<'a>(section: &'a Section, document: &Document) -> SectionView<'a> {
    let language = document.language;
    let mut items = Vec::new();
    let mut folded = Vec::new();
    for item in &section.items {
        match item.prominence {
            Prominence::Requested | Prominence::Open => items.push(item_view(item, document)),
            Prominence::Folded => folded.push(item_view(item, document)),
            Prominence::Repeated => {}
        }
    }
    let titles: Vec<&str> = folded.iter().map(|item| item.title).collect();
    SectionView {
        anchor: &section.anchor,
        title: &section.title,
        paragraphs: &section.paragraphs,
        items,
        about_folded: say!(language, "page-more", titles = titles.join(" · ")),
        folded,
    }
}

fn item_view<'a>(item: &'a Item, document: &Document) -> ItemView<'a> {
    let language = document.language;
    let exhibit = &item.exhibit;
    let mut view = ItemView {
        name: &item.name,
        title: &exhibit.title,
        caption: exhibit.caption.clone(),
        is_timed: exhibit.is_timed,
        figure: None,
        table: None,
        is_cut: false,
        downloads: String::new(),
    };
    if let (Some(drawing), Body::Figure(panels)) = (&item.drawing, &exhibit.body) {
        for note in &drawing.notes {
            view.caption = format!("{} {note}", view.caption);
        }
        view.figure = Some(figure_view(drawing, &exhibit.title, language));
        view.downloads = embedded(&json!({
            "csv": csv::figure(panels),
            "sheet": drawing.empty_sheet(&exhibit.title),
            "legend_column": legend_column(panels),
        }));
    }
    if let Body::Table(whole) = &exhibit.body {
        let shown = whole.for_a_page();
        let size = size_in_words(&shown, whole, document.about_cut_tables, language);
        view.table = Some(TableView::new(&shown, size, language));
        view.is_cut = shown.rows.len() < whole.rows.len();
        view.downloads = embedded(&json!({ "csv": csv::table(&shown, language) }));
    }
    view
}

/// The column of a figure's CSV that has the names of its legend: `series`, or for bars `x`.
fn legend_column(panels: &[Panel]) -> usize {
    let has_bars = panels
        .iter()
        .any(|panel| matches!(panel.plot, Plot::Bars(_)));
    if has_bars { 3 } else { 1 }
}

fn figure_view<'a>(drawing: &'a Drawing, title: &str, language: &Language) -> FigureView<'a> {
    let descriptions = match drawing.pictures.len() {
        1 => vec![title.into()],
        panels => (1..=panels)
            .map(|number| say!(language, "panel", title = title, number = number))
            .collect(),
    };
    let mut legend = Vec::new();
    for key in &drawing.legend {
        legend.push(KeyView {
            name: &key.name,
            index: key.index,
            swatch: key.swatch(),
        });
    }
    FigureView {
        pictures: &drawing.pictures,
        descriptions,
        legend,
        footnotes: &drawing.footnotes,
    }
}
