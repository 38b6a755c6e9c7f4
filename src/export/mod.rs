//! The files of an output folder, and the gate's formats.

mod delimited;
pub mod gate;
mod markup;
#[cfg(feature = "pdf")]
mod pdf;

pub use self::delimited::figure_csv;
use crate::analysis::claims::Judgement;
use crate::exhibit::Body;
use crate::report::{self, Document};
use crate::results::Results;

pub const REPORT: &str = "report.html";

/// Everything that is rendered from results, as paths within the output folder and their bytes.
pub fn rendered_files(results: &Results, judgements: &[Judgement], document: &Document) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    let mut add = |name: String, text: String| files.push((name, text.into_bytes()));
    for item in document.items() {
        let name = &item.name;
        if let Some(drawing) = &item.drawing {
            add(
                format!("figures/{name}.svg"),
                drawing.sheet(&item.exhibit.title, |index| drawing.pictures[index].content.clone()),
            );
            add(format!("figures/{name}.csv"), figure_csv(item));
        }
        if let Body::Table(table) = &item.exhibit.body {
            add(format!("tables/{name}.csv"), delimited::table_csv(table));
            add(format!("tables/{name}.md"), markup::markdown(table));
            add(format!("tables/{name}.tex"), markup::latex(table));
        }
    }
    add("claims.csv".into(), delimited::claims_csv(judgements));
    add("summary.csv".into(), delimited::summary_csv(results));
    add(REPORT.into(), report::html(document, figure_csv));
    #[cfg(feature = "pdf")]
    files.splice(..0, pdf::from_svg_files(&files));
    files
}
