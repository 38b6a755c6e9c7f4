//! Fills the templates. They escape every value that is not marked `safe`, and only our own markup is.

use serde::Serialize;
use tera::{Context, Tera};

use super::{Document, Item, Provenance};
use crate::content::exhibit::{Body, Datum, Table};
use crate::support::json;
use crate::support::text::{counted, grouped};

/// A longer table starts folded, as does one of commands.
const OPEN_ROWS: usize = 24;
/// The page stays quick to open; the files under `tables/` have every row.
const MOST_ROWS: usize = 1500;

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    description: &'a str,
    findings: &'a [String],
    sections: Vec<SectionView<'a>>,
    widgets: Vec<WidgetView>,
    provenance: &'a Option<Provenance>,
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
    figure: Option<FigureView<'a>>,
    table: Option<TableView<'a>>,
}

#[derive(Serialize)]
struct FigureView<'a> {
    pictures: &'a [super::draw::Picture],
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
    columns: Vec<(&'a str, bool)>,
    rows: Vec<Vec<CellView>>,
    size: String,
    is_open: bool,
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
    title: &'static str,
    markup: &'static str,
    data: String,
}

/// `figure_data` gives the CSV of a figure.
pub fn html(document: &Document, figure_data: fn(&Item) -> String) -> String {
    let sections = document.sections.iter().map(|section| SectionView {
        anchor: &section.anchor,
        title: &section.title,
        paragraphs: &section.paragraphs,
        items: section
            .items
            .iter()
            .map(|item| item_view(item, document, figure_data))
            .collect(),
    });
    let widgets = &document.widgets;
    let page = Page {
        title: &document.title,
        description: &document.description,
        findings: &document.findings,
        sections: sections.collect(),
        widgets: widgets
            .iter()
            .map(|widget| WidgetView {
                title: widget.title,
                markup: widget.markup,
                data: embedded(&widget.data),
            })
            .collect(),
        provenance: &document.provenance,
        style: [include_str!("../../../templates/report.css")]
            .into_iter()
            .chain(widgets.iter().map(|widget| widget.style))
            .collect(),
        scripts: SCRIPTS
            .into_iter()
            .chain(widgets.iter().map(|widget| widget.script))
            .collect(),
    };
    let render = || {
        let mut tera = Tera::default();
        // Only names that end in `.html` are escaped.
        tera.add_raw_templates([
            (
                "report.html",
                include_str!("../../../templates/report.html"),
            ),
            (
                "figure.html",
                include_str!("../../../templates/figure.html"),
            ),
            ("table.html", include_str!("../../../templates/table.html")),
        ])?;
        tera.render("report.html", &Context::from_serialize(&page)?)
    };
    render().expect("the templates are part of the program, and its tests render them")
}

const SCRIPTS: [&str; 4] = [
    include_str!("../../../templates/scripts/theme.js"),
    include_str!("../../../templates/scripts/figures.js"),
    include_str!("../../../templates/scripts/downloads.js"),
    include_str!("../../../templates/scripts/tables.js"),
];

/// JSON that cannot end the script element it stands in.
fn embedded(value: &serde_json::Value) -> String {
    json::compact(value).replace('<', "\\u003c")
}

fn item_view<'a>(
    item: &'a Item,
    document: &Document,
    figure_data: fn(&Item) -> String,
) -> ItemView<'a> {
    let mut caption = vec![item.exhibit.caption.clone()];
    let figure = item.drawing.as_ref().map(|drawing| {
        caption.extend(drawing.notes.iter().cloned());
        let legend = drawing.legend.iter().map(|key| KeyView {
            name: &key.name,
            index: key.index,
            swatch: key.swatch(),
        });
        let sheet = drawing.sheet(&item.exhibit.title, |_| String::new());
        let downloads = embedded(&serde_json::json!({ "csv": figure_data(item), "sheet": sheet }));
        FigureView {
            pictures: &drawing.pictures,
            legend: legend.collect(),
            downloads,
        }
    });
    let table = match &item.exhibit.body {
        Body::Table(table) => {
            let is_cut = table.rows.len() > MOST_ROWS;
            caption.extend(is_cut.then(|| {
                format!(
                    "The first {} rows are shown; all are in {}.",
                    grouped(MOST_ROWS),
                    document.whole_tables
                )
            }));
            Some(table_view(table))
        }
        Body::Figure(_) => None,
    };
    ItemView {
        name: &item.name,
        title: &item.exhibit.title,
        caption: caption.join(" "),
        figure,
        table,
    }
}

fn table_view(table: &Table) -> TableView<'_> {
    let cell = |datum: &Datum| {
        let class = match datum {
            Datum::Empty => "",
            Datum::Text(text) if text.len() > 60 => "prose",
            Datum::Text(_) => "text",
            Datum::Code(_) => "code",
            Datum::Verdict(_, Some(true)) => "verdict good",
            Datum::Verdict(_, Some(false)) => "verdict bad",
            Datum::Verdict(_, None) => "verdict",
            _ => "number",
        };
        let value = datum
            .value()
            .map(|value| crate::support::text::shortest(crate::support::text::rounded(value, 8)))
            .unwrap_or_default();
        let shown = datum.shown();
        let (text, note) = shown
            .rsplit_once("\n(")
            .and_then(|(text, note)| Some((text, note.strip_suffix(')')?)))
            .unwrap_or((&shown, ""));
        CellView {
            text: text.into(),
            note: note.into(),
            class,
            value,
        }
    };
    let has = |kind: fn(&Datum) -> bool| table.rows.first().is_some_and(|row| row.iter().any(kind));
    let is_short = table.rows.len() <= OPEN_ROWS && !has(|datum| matches!(datum, Datum::Code(_)));
    TableView {
        columns: table
            .columns
            .iter()
            .enumerate()
            .map(|(column, name)| (name.as_str(), table.is_numeric(column)))
            .collect(),
        rows: table
            .rows
            .iter()
            .take(MOST_ROWS)
            .map(|row| row.iter().map(cell).collect())
            .collect(),
        size: counted(table.rows.len(), "row"),
        is_open: is_short || has(|datum| matches!(datum, Datum::Verdict(..))),
    }
}
