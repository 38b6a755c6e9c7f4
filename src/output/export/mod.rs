//! The files of an output folder, and the gate's formats.

mod data_csv;
mod delimited;
mod exhibit_csv;
pub mod folder;
pub mod gate_json;
pub mod gate_markdown;
pub mod junit;
mod latex;
mod markdown;
#[cfg(feature = "pdf")]
mod pdf;

pub use self::exhibit_csv::figure_csv;
pub use self::folder::REPORT;
use super::report::{self, Document, Item};
use crate::analysis::claims::Judgement;
use crate::content::{Body, Language};
use crate::results::Results;

/// A file that is yet to be made.
pub struct Rendering<'a> {
    /// Its path within the output folder.
    pub name: String,
    pub make: Box<dyn Fn() -> Vec<u8> + Send + Sync + 'a>,
}

pub fn rendering<'a, T: Into<Vec<u8>>>(
    name: impl Into<String>,
    make: impl Fn() -> T + Send + Sync + 'a,
) -> Rendering<'a> {
    Rendering {
        name: name.into(),
        make: Box::new(move || make().into()),
    }
}

/// Everything that is rendered from results.
pub fn renderings<'a>(
    results: &'a Results,
    judgements: &'a [Judgement],
    document: &'a Document,
) -> Vec<Rendering<'a>> {
    let mut files = Vec::new();
    for item in document.items() {
        files.extend(of_item(item, document.language));
    }
    files.push(rendering(folder::CLAIMS, || data_csv::claims(judgements)));
    files.push(rendering(folder::SUMMARY, || data_csv::summary(results)));
    files.push(rendering(folder::MEASURES, || data_csv::measures(results)));
    files.push(rendering(REPORT, || report::html(document, figure_csv)));
    files
}

fn of_item<'a>(item: &'a Item, language: &'a Language) -> Vec<Rendering<'a>> {
    let name = &item.name;
    let mut files = Vec::new();
    if let Some(drawing) = &item.drawing {
        let svg = || drawing.sheet(&item.exhibit.title);
        files.push(rendering(format!("figures/{name}.svg"), svg));
        files.push(rendering(format!("figures/{name}.csv"), || {
            figure_csv(item)
        }));
        #[cfg(feature = "pdf")]
        files.push(rendering(format!("figures/{name}.pdf"), move || {
            pdf::from_svg(&svg())
        }));
    }
    if let Body::Table(table) = &item.exhibit.body {
        files.push(rendering(format!("tables/{name}.csv"), || {
            exhibit_csv::table_csv(table, language)
        }));
        files.push(rendering(format!("tables/{name}.md"), || {
            markdown::table(table, language)
        }));
        files.push(rendering(format!("tables/{name}.tex"), || {
            latex::latex(table, language)
        }));
    }
    files
}
