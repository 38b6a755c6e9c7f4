//! The files of an output folder, and the gate's formats.

mod delimited;
pub mod folder;
pub mod gate;
mod latex;
mod markdown;
#[cfg(feature = "pdf")]
mod pdf;

pub use self::delimited::figure_csv;
use crate::analysis::claims::Judgement;
use crate::content::exhibit::Body;
use crate::output::report::{self, Document};
use crate::results::Results;

pub const REPORT: &str = "report.html";

/// A path within the output folder, and how to make that file's bytes.
pub type Rendering<'a> = (String, Box<dyn Fn() -> Vec<u8> + Send + Sync + 'a>);

pub fn rendering<'a, T: Into<Vec<u8>>>(
    name: impl Into<String>,
    make: impl Fn() -> T + Send + Sync + 'a,
) -> Rendering<'a> {
    (name.into(), Box::new(move || make().into()))
}

/// Everything that is rendered from results.
pub fn renderings<'a>(
    results: &'a Results,
    judgements: &'a [Judgement],
    document: &'a Document,
) -> Vec<Rendering<'a>> {
    let mut files = Vec::new();
    for item in document.items() {
        let name = &item.name;
        if let Some(drawing) = &item.drawing {
            let svg = || {
                drawing.sheet(&item.exhibit.title, |index| {
                    drawing.pictures[index].content.clone()
                })
            };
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
                delimited::table_csv(table)
            }));
            files.push(rendering(format!("tables/{name}.md"), || {
                markdown::markdown(table)
            }));
            files.push(rendering(format!("tables/{name}.tex"), || {
                latex::latex(table)
            }));
        }
    }
    files.push(rendering("claims.csv", || {
        delimited::claims_csv(judgements)
    }));
    files.push(rendering("summary.csv", || delimited::summary_csv(results)));
    files.push(rendering(REPORT, || report::html(document, figure_csv)));
    files
}
