//! Fills the templates. They escape every value that is not marked `safe`, and only our own markup
//! is.

use serde::Serialize;
use serde_json::{Value, json};
use tera::{Context, Tera};

use super::document::{Document, Item, Provenance, Section};
use super::draw::{Drawing, Picture};
use crate::content::{Body, Datum, Language, Table, TableLayout, say};
use crate::game::Widget;
use crate::support::json;
use crate::support::text::{rounded, shortest};

/// A longer table starts folded, as does one of commands.
const OPEN_ROWS: usize = 24;
/// The page stays quick to open; the files under `tables/` have every row.
const MOST_ROWS: usize = 1500;
/// Longer text in a table may wrap.
const LONGEST_NAME: usize = 60;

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
const SCRIPTS: [&str; 4] = [
    include_str!("../../../templates/scripts/theme.js"),
    include_str!("../../../templates/scripts/figures.js"),
    include_str!("../../../templates/scripts/downloads.js"),
    include_str!("../../../templates/scripts/tables.js"),
];

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    description: &'a str,
    findings: &'a [String],
    sections: Vec<SectionView<'a>>,
    widgets: Vec<WidgetView>,
    provenance: &'a Option<Provenance>,
    /// The frame's own words.
    words: Value,
    style: String,
    scripts: Vec<&'static str>,
}

#[derive(Serialize)]
struct SectionView<'a> {
    anchor: &'a str,
    title: &'a str,
    paragraphs: &'a [String],
    items: Vec<ItemView<'a>>,
}

#[derive(Serialize)]
struct ItemView<'a> {
    name: &'a str,
    title: &'a str,
    caption: String,
    is_timed: bool,
    figure: Option<FigureView<'a>>,
    table: Option<TableView<'a>>,
}

#[derive(Serialize)]
struct FigureView<'a> {
    pictures: &'a [Picture],
    /// For each picture, what a screen reader calls it.
    descriptions: Vec<String>,
    legend: Vec<KeyView<'a>>,
    /// JSON for the downloads: the CSV, and the SVG file with empty slots for the pictures.
    downloads: String,
}

#[derive(Serialize)]
struct KeyView<'a> {
    name: &'a str,
    index: usize,
    swatch: String,
}

#[derive(Serialize)]
struct TableView<'a> {
    columns: Vec<ColumnView<'a>>,
    rows: Vec<Vec<CellView>>,
    size: String,
    is_open: bool,
    is_claims: bool,
}

#[derive(Serialize)]
struct ColumnView<'a> {
    heading: &'a str,
    is_numeric: bool,
}

#[derive(Serialize)]
struct CellView {
    text: String,
    /// A second line, in a quieter voice.
    note: String,
    class: &'static str,
    /// What a number sorts by; empty for text.
    value: String,
}

#[derive(Serialize)]
struct WidgetView {
    title: String,
    markup: &'static str,
    data: String,
}

/// Gives the CSV of a figure.
type FigureData = fn(&Item) -> String;

pub fn html(document: &Document, figure_data: FigureData) -> String {
    let language = document.language;
    let mut page = Page {
        title: &document.title,
        description: &document.description,
        findings: &document.findings,
        sections: document
            .sections
            .iter()
            .map(|section| section_view(section, document, figure_data))
            .collect(),
        widgets: document
            .widgets
            .iter()
            .map(|widget| widget_view(widget, language))
            .collect(),
        provenance: &document.provenance,
        words: frame_words(language),
        style: STYLE.into(),
        scripts: SCRIPTS.into(),
    };
    for widget in &document.widgets {
        page.style += widget.style;
        page.scripts.push(widget.script);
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

/// JSON that cannot end the script element it stands in.
fn embedded(value: &Value) -> String {
    json::compact(value).replace('<', "\\u003c")
}

fn widget_view(widget: &Widget, language: &Language) -> WidgetView {
    WidgetView {
        title: say!(language, "page-play", game = &widget.title),
        markup: widget.markup,
        data: embedded(&widget.data),
    }
}

fn section_view<'a>(
    section: &'a Section,
    document: &Document,
    figure_data: FigureData,
) -> SectionView<'a> {
    SectionView {
        anchor: &section.anchor,
        title: &section.title,
        paragraphs: &section.paragraphs,
        items: section
            .items
            .iter()
            .map(|item| item_view(item, document, figure_data))
            .collect(),
    }
}

fn item_view<'a>(item: &'a Item, document: &Document, figure_data: FigureData) -> ItemView<'a> {
    let language = document.language;
    let mut caption = vec![item.exhibit.caption.clone()];
    let mut figure = None;
    let mut table = None;
    if let Some(drawing) = &item.drawing {
        caption.extend(drawing.notes.iter().cloned());
        figure = Some(figure_view(
            drawing,
            &item.exhibit.title,
            figure_data(item),
            language,
        ));
    }
    if let Body::Table(data) = &item.exhibit.body {
        if data.rows.len() > MOST_ROWS {
            caption.push(say!(language, document.about_cut_tables, rows = MOST_ROWS));
        }
        table = Some(table_view(data, language));
    }
    ItemView {
        name: &item.name,
        title: &item.exhibit.title,
        caption: caption.join(" "),
        is_timed: item.exhibit.is_timed,
        figure,
        table,
    }
}

fn figure_view<'a>(
    drawing: &'a Drawing,
    title: &str,
    csv: String,
    language: &Language,
) -> FigureView<'a> {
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
    let downloads = embedded(&json!({ "csv": csv, "sheet": drawing.empty_sheet(title) }));
    FigureView {
        pictures: &drawing.pictures,
        descriptions,
        legend,
        downloads,
    }
}

fn table_view<'a>(table: &'a Table, language: &Language) -> TableView<'a> {
    let mut columns = Vec::new();
    for (index, column) in table.columns.iter().enumerate() {
        columns.push(ColumnView {
            heading: &column.heading,
            is_numeric: table.is_numeric(index),
        });
    }
    let mut rows = Vec::new();
    for row in table.rows.iter().take(MOST_ROWS) {
        rows.push(row.iter().map(|datum| cell_view(datum, language)).collect());
    }
    let first_row = table.rows.first().map_or(&[][..], Vec::as_slice);
    let has_commands = first_row
        .iter()
        .any(|datum| matches!(datum, Datum::Code(_)));
    let has_verdicts = first_row
        .iter()
        .any(|datum| matches!(datum, Datum::Verdict { .. }));
    TableView {
        columns,
        rows,
        size: say!(language, "table-size", rows = table.rows.len()),
        is_open: has_verdicts || (table.rows.len() <= OPEN_ROWS && !has_commands),
        is_claims: table.layout == TableLayout::Claims,
    }
}

fn cell_view(datum: &Datum, language: &Language) -> CellView {
    let spelled = language.datum(datum);
    let class = match datum {
        Datum::Empty => "",
        Datum::Text(_) | Datum::Noted { .. }
            if spelled.text.len() + spelled.note.len() > LONGEST_NAME =>
        {
            "prose"
        }
        Datum::Text(_) | Datum::Noted { .. } => "text",
        Datum::Code(_) => "code",
        Datum::Verdict {
            is_good: Some(true),
            ..
        } => "verdict good",
        Datum::Verdict {
            is_good: Some(false),
            ..
        } => "verdict bad",
        Datum::Verdict { is_good: None, .. } => "verdict",
        _ => "number",
    };
    let value = datum.value().map(|value| shortest(rounded(value, 8)));
    CellView {
        text: spelled.text,
        note: spelled.note,
        class,
        value: value.unwrap_or_default(),
    }
}
