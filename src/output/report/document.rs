//! Everything that a page says, with its figures drawn.

use std::collections::HashSet;

use super::draw::{self, Drawing, Palette};
use crate::content::{Body, Exhibit, Language, Plot};
use crate::game::Widget;
use crate::support::lists::evenly;
use crate::support::text::slug;

/// Keeps a figure and its CSV small, however many sizes were played.
const MOST_POINTS: usize = 2000;

pub struct Document<'a> {
    pub language: &'a Language,
    pub title: String,
    pub description: String,
    pub findings: Vec<String>,
    pub sections: Vec<Section>,
    pub widgets: Vec<Widget>,
    pub provenance: Option<Provenance>,
    /// The message that says where to find the rows that a long table leaves out.
    pub about_cut_tables: &'static str,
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
    /// About the run that made them.
    pub run: String,
}

impl<'a> Document<'a> {
    pub(super) fn new(title: String, findings: Vec<String>, language: &'a Language) -> Self {
        Self {
            language,
            title,
            description: String::new(),
            findings,
            sections: Vec::new(),
            widgets: Vec::new(),
            provenance: None,
            about_cut_tables: "table-cut",
            names: HashSet::new(),
            palette: Palette::default(),
        }
    }

    /// A section without text. `id` gives its anchor, which is the same in every language.
    pub(super) fn add_section(&mut self, id: &str, title: String, exhibits: Vec<Exhibit>) {
        if !exhibits.is_empty() {
            self.add(id, title, Vec::new(), exhibits);
        }
    }

    /// The study's `id` also begins the names of its exhibits.
    pub(super) fn add_study(
        &mut self,
        id: &str,
        title: &str,
        paragraphs: Vec<String>,
        mut exhibits: Vec<Exhibit>,
    ) {
        for exhibit in &mut exhibits {
            exhibit.id = format!("{:.30}-{}", slug(id), exhibit.id);
        }
        self.add(id, title.into(), paragraphs, exhibits);
    }

    fn add(&mut self, id: &str, title: String, paragraphs: Vec<String>, exhibits: Vec<Exhibit>) {
        let anchor = self.unique(&format!("section-{id}"));
        let items = exhibits
            .into_iter()
            .map(|exhibit| self.item(exhibit))
            .collect();
        self.sections.push(Section {
            anchor,
            title,
            paragraphs,
            items,
        });
    }

    fn item(&mut self, mut exhibit: Exhibit) -> Item {
        let name = self.unique(&exhibit.id);
        let mut drawing = None;
        if let Body::Figure(panels) = &mut exhibit.body {
            for panel in panels.iter_mut() {
                thin(&mut panel.plot);
            }
            drawing = Some(draw::draw(panels, &mut self.palette, self.language));
        }
        Item {
            name,
            exhibit,
            drawing,
        }
    }

    fn unique(&mut self, wanted: &str) -> String {
        let base = slug(wanted);
        let mut name = base.clone();
        let mut count = 1;
        while !self.names.insert(name.clone()) {
            count += 1;
            name = format!("{base}-{count}");
        }
        name
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.sections.iter().flat_map(|section| &section.items)
    }
}

fn thin(plot: &mut Plot) {
    if let Plot::Curves(curves) = plot {
        for series in &mut curves.series {
            series.points = evenly(&series.points, MOST_POINTS)
                .into_iter()
                .copied()
                .collect();
        }
    }
}
