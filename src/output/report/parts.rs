//! The pieces of a page, from their templates. These escape every value that is not marked `safe`,
//! and only our own markup is.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::{Value, json};
use tera::{Context, Tera};

use super::document::{Document, Item};
use super::draw::{Drawing, Picture};
use super::story::Card;
use super::table_view::{TableView, class_of_news, size_in_words};
use crate::content::{Body, Language, Panel, Plot, say};
use crate::output::article::pictures::Picture as ArticlePicture;
use crate::output::csv;
use crate::support::json;
use crate::support::lists::group_by;

const TESTED: &str = "the templates are part of the program, and its tests render them";

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../templates/parts/", $name)))),*]
    };
}

/// Only names that end in `.html` are escaped.
static TEMPLATES: LazyLock<Tera> = LazyLock::new(|| {
    let mut tera = Tera::default();
    tera.add_raw_templates(templates![
        "claim.html",
        "contents.html",
        "figure.html",
        "findings.html",
        "game.html",
        "live.html",
        "points.html",
        "reproduce.html",
        "rows.html",
        "section.html",
        "table.html"
    ])
    .expect(TESTED);
    tera
});

pub fn render(template: &str, values: &impl Serialize) -> String {
    let context = Context::from_serialize(values).expect(TESTED);
    TEMPLATES.render(template, &context).expect(TESTED)
}

/// JSON that cannot end the script element it stands in.
pub fn embedded(value: &Value) -> String {
    json::compact(value).replace('<', "\\u003c")
}

/// An entry of the contents, with those below it.
#[derive(Serialize)]
pub struct Entry {
    pub anchor: String,
    pub html: String,
    pub below: Vec<Entry>,
    /// It is not printed.
    pub is_game: bool,
}

impl Entry {
    pub fn new(anchor: &str, html: String) -> Self {
        Self {
            anchor: anchor.into(),
            html,
            below: Vec::new(),
            is_game: false,
        }
    }
}

pub fn contents(entries: &[Entry], language: &Language) -> String {
    let values = json!({ "title": say!(language, "page-contents"), "entries": entries });
    render("contents.html", &values)
}

pub fn findings(document: &Document) -> String {
    let figure = |name: &String| item(document.known_item(name), document);
    let values = json!({
        "title": say!(document.language, "page-findings"),
        "findings": document.findings,
        "figure": document.main_figure.as_ref().map(figure).unwrap_or_default(),
    });
    render("findings.html", &values)
}

pub fn game_anchor(place: usize) -> String {
    format!("play-{}", place + 1)
}

pub fn game_title(place: usize, document: &Document) -> String {
    let game = &document.widgets[place].title;
    say!(document.language, "page-play", game)
}

pub fn game(place: usize, document: &Document) -> String {
    let widget = &document.widgets[place];
    let values = json!({
        "anchor": game_anchor(place),
        "title": game_title(place, document),
        "is_in_article": document.story.is_some(),
        "on_paper": say!(document.language, "article-game-on-paper", game = &widget.title),
        "substitute": widget.substitute,
        "markup": widget.markup,
        "data": embedded(&widget.data),
    });
    render("game.html", &values)
}

pub fn live_anchor(place: usize) -> String {
    // No heading's anchor has a colon.
    format!("live:{}", place + 1)
}

pub fn live(place: usize, document: &Document) -> String {
    let language = document.language;
    let values = json!({
        "anchor": live_anchor(place),
        "title": say!(language, "page-live"),
        "substitute": say!(language, "page-live-substitute"),
        "is_in_article": document.story.is_some(),
        "on_paper": say!(language, "article-live-on-paper"),
        "data": embedded(&document.panels[place]),
    });
    render("live.html", &values)
}

pub fn reproduce(document: &Document) -> String {
    let Some(provenance) = &document.provenance else {
        return String::new();
    };
    let language = document.language;
    let has_files = !provenance.files.is_empty();
    let mut about_command = vec![say!(language, "page-about-command", files = has_files)];
    about_command.extend(language.say_if(provenance.needs_programs, "page-about-programs"));
    let is_irreproducible = provenance.is_irreproducible;
    about_command.extend(language.say_if(is_irreproducible, "page-about-irreproducible"));
    // The standard page opens with these, and an article need not.
    if document.story.is_some() {
        about_command.extend_from_slice(&provenance.doubts);
    }
    // Their paths start in the article's folder.
    let article = provenance.files.get(1);
    let folder =
        article.and_then(|file| Some(file.name.rsplit_once(['/', '\\'])?.0.to_owned() + "/"));
    let story = document.story.iter();
    let pictures = story.flat_map(|story| &story.article.pictures);
    let by_path = group_by(pictures, |each| &each.path);
    let picture = |each: &ArticlePicture| json!({ "name": folder.clone().unwrap_or_default() + &each.path, "id": each.id() });
    let values = json!({
        "provenance": provenance,
        "pictures": Vec::from_iter(by_path.values().map(|same| picture(same[0]))),
        "title": say!(language, "page-reproduce"),
        "about_command": about_command.join(" "),
        "about_pictures": say!(language, "page-pictures"),
        "is_in_article": document.story.is_some(),
        "on_paper": say!(language, "article-source-on-paper"),
    });
    render("reproduce.html", &values)
}

pub fn claim(card: &Card, language: &Language) -> String {
    let values = json!({
        "anchor": card.anchor,
        "verdict": card.verdict,
        "class": class_of_news(card.is_good),
        "says": card.says,
        "source": card.source,
        "text": card.text,
        "link": card.link,
        "about_command": say!(language, "claim-command", command = ""),
        "table": card.rows.as_ref().map(|rows| TableView::new(rows, String::new(), language)),
        "about_rows": say!(language, "claim-rows"),
    });
    render("claim.html", &values)
}

#[derive(Default, Serialize)]
struct ItemView<'a> {
    name: &'a str,
    title: String,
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
    for_phones: &'a Option<Picture>,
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

/// A figure or a table.
pub fn item(item: &Item, document: &Document) -> String {
    let language = document.language;
    let exhibit = &item.exhibit;
    let mut view = ItemView {
        name: &item.name,
        title: document.numbered_title(item),
        caption: item.caption(),
        is_timed: exhibit.is_timed,
        ..ItemView::default()
    };
    if let (Some(drawing), Body::Figure(panels)) = (&item.drawing, &exhibit.body) {
        view.figure = Some(figure_view(drawing, &exhibit.title, language));
        view.downloads = embedded(&json!({
            "csv": csv::in_memory(|out| csv::figure(panels, out)),
            "sheet": drawing.empty_sheet(&exhibit.title),
            "legend_column": legend_column(panels),
        }));
    }
    if let Body::Table(whole) = &exhibit.body {
        let shown = whole.for_a_page();
        let size = size_in_words(&shown, whole, document.about_cut_tables, language);
        view.table = Some(TableView::new(&shown, size, language));
        view.is_cut = shown.rows.len() < whole.rows.len();
        view.downloads =
            embedded(&json!({ "csv": csv::in_memory(|out| csv::table(&shown, language, out)) }));
    }
    render(&format!("{}.html", item.kind()), &view)
}

/// The column of a figure's CSV that has the names of its legend: `series`, or for bars `x`.
fn legend_column(panels: &[Panel]) -> usize {
    let is_of_bars = |panel: &Panel| matches!(panel.plot, Plot::Bars(_));
    if panels.iter().any(is_of_bars) { 3 } else { 1 }
}

fn figure_view<'a>(drawing: &'a Drawing, title: &str, language: &Language) -> FigureView<'a> {
    let descriptions = match drawing.pictures.len() {
        1 => vec![title.into()],
        panels => (1..=panels)
            .map(|number| say!(language, "panel", title, number))
            .collect(),
    };
    let legend = drawing.legend.iter().map(|key| KeyView {
        name: &key.name,
        index: key.index,
        swatch: key.swatch(),
    });
    FigureView {
        pictures: &drawing.pictures,
        for_phones: &drawing.for_phones,
        descriptions,
        legend: legend.collect(),
        footnotes: &drawing.footnotes,
    }
}
