//! From an analysis to a document, and from a document to one self-contained HTML file.

mod contents;
pub mod draw;
mod page;

use std::collections::HashSet;

pub use self::contents::{gate_table, of_gate, of_gate_error, of_results, results_table};
use self::draw::{Drawing, Palette};
pub use self::page::html;
use crate::analysis::evenly;
use crate::content::exhibit::{Body, Exhibit, Plot};
use crate::game::Widget;
use crate::support::text::slug;

/// Everything a page says, with its figures drawn.
#[derive(Default)]
pub struct Document {
    pub title: String,
    pub description: String,
    pub findings: Vec<String>,
    pub sections: Vec<Section>,
    pub widgets: Vec<Widget>,
    pub provenance: Option<Provenance>,
    /// Where a reader finds the rows that a long table leaves out.
    pub whole_tables: &'static str,
    names: HashSet<String>,
    palette: Palette,
}

pub struct Section {
    pub anchor: String,
    pub title: String,
    pub paragraphs: Vec<String>,
    pub items: Vec<Item>,
}

pub struct Item {
    /// Unique in the document, and safe as a file name.
    pub name: String,
    pub exhibit: Exhibit,
    /// Present for a figure.
    pub drawing: Option<Drawing>,
}

/// How to get the same numbers again.
#[derive(serde::Serialize)]
pub struct Provenance {
    pub command: String,
    pub source: String,
    /// From `run.json`; empty without it.
    pub run: String,
}

/// Keeps a figure and its CSV small, however many sizes were played.
fn thin(exhibit: &mut Exhibit) {
    const MOST_POINTS: usize = 2000;
    let Body::Figure(panels) = &mut exhibit.body else {
        return;
    };
    let curves = panels.iter_mut().filter_map(|panel| {
        if let Plot::Curves(curves) = &mut panel.plot {
            Some(curves)
        } else {
            None
        }
    });
    for series in curves.flat_map(|curves| &mut curves.series) {
        series.points = evenly(&series.points, MOST_POINTS)
            .into_iter()
            .copied()
            .collect();
    }
}

impl Document {
    /// `prefix` begins the names of the section's exhibits.
    fn add_section(
        &mut self,
        title: &str,
        prefix: Option<&str>,
        paragraphs: Vec<String>,
        exhibits: Vec<Exhibit>,
    ) {
        let anchor = self.unique(&format!("section-{}", prefix.unwrap_or(title)));
        let item = |mut exhibit: Exhibit| {
            thin(&mut exhibit);
            let name = self.unique(&prefix.map_or(exhibit.id.clone(), |prefix| {
                format!("{:.30}-{}", slug(prefix), exhibit.id)
            }));
            let drawing = match &exhibit.body {
                Body::Figure(panels) => Some(draw::draw(panels, &mut self.palette)),
                Body::Table(_) => None,
            };
            Item {
                name,
                exhibit,
                drawing,
            }
        };
        let items = exhibits.into_iter().map(item).collect();
        let paragraphs = paragraphs
            .into_iter()
            .filter(|paragraph| !paragraph.is_empty())
            .collect();
        self.sections.push(Section {
            anchor,
            title: title.into(),
            paragraphs,
            items,
        });
    }

    fn unique(&mut self, wanted: &str) -> String {
        let base = slug(wanted);
        let mut candidates =
            std::iter::once(base.clone()).chain((2..).map(|count| format!("{base}-{count}")));
        candidates
            .find(|name| self.names.insert(name.clone()))
            .unwrap_or_default()
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.sections.iter().flat_map(|section| &section.items)
    }
}
