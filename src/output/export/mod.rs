//! The files of an output folder, and the gate's formats.

mod article;
pub mod folder;
pub mod gate_json;
pub mod gate_markdown;
#[cfg(any(feature = "pdf", feature = "png"))]
mod images;
pub mod junit;
mod latex;
mod markdown;

pub use self::folder::REPORT;
use super::csv;
use super::report::{self, Document, Item};
use crate::analysis::Analysis;
use crate::analysis::claims::Judgement;
use crate::content::{Body, Language};
use crate::support::files::NewFile;

/// The page, and its figures and tables.
pub fn for_readers<'a>(document: &'a Document) -> Vec<NewFile<'a>> {
    let mut files = Vec::new();
    for item in document.items() {
        files.extend(of_item(item, document.language));
    }
    if let Some(story) = &document.story {
        let text = || article::markdown(story, document);
        files.push(NewFile::new(folder::ARTICLE, text));
        for picture in &story.article.pictures {
            files.push(NewFile::new(&picture.copy, || &picture.bytes));
        }
    }
    files.push(NewFile::new(REPORT, || report::html(document)));
    files
}

pub fn for_programs<'a>(
    analysis: &'a Analysis,
    judgements: &'a [Judgement],
    english: &'a Document,
) -> Vec<NewFile<'a>> {
    let mut files = Vec::new();
    for item in english.items() {
        if let Body::Figure(panels) = &item.exhibit.body {
            let name = format!("figures/{}.csv", item.name);
            files.push(NewFile::streamed(name, |out| csv::figure(panels, out)));
        }
    }
    let results = analysis.results;
    files.extend([
        NewFile::streamed(folder::RANKING, |out| csv::ranking(analysis, out)),
        NewFile::streamed(folder::FAILURES, |out| csv::failures(results, out)),
        NewFile::streamed(folder::CLAIMS, |out| csv::claims(judgements, out)),
        NewFile::streamed(folder::SUMMARY, |out| csv::summary(results, out)),
        NewFile::streamed(folder::MEASURES, |out| csv::measures(results, out)),
    ]);
    files
}

fn of_item<'a>(item: &'a Item, language: &'a Language) -> Vec<NewFile<'a>> {
    let mut files = Vec::new();
    if let Some(drawing) = &item.drawing {
        let name = |ending| format!("figures/{}.{ending}", item.name);
        let svg = || drawing.sheet(&item.exhibit.title);
        files.push(NewFile::new(name("svg"), svg));
        #[cfg(feature = "pdf")]
        files.push(NewFile::new(name("pdf"), move || images::pdf(&svg())));
        #[cfg(feature = "png")]
        files.push(NewFile::new(name("png"), move || images::png(&svg())));
    }
    if let Body::Table(table) = &item.exhibit.body {
        let name = |ending| format!("tables/{}.{ending}", item.name);
        files.extend([
            NewFile::streamed(name("csv"), |out| csv::table(table, language, out)),
            NewFile::new(name("md"), || markdown::table(table, language)),
            NewFile::streamed(name("tex"), |out| latex::write(table, language, out)),
        ]);
    }
    files
}
