//! All the panels of a figure at one size.

use super::legend::Key;
use super::names::Footnotes;
use super::svg::{Picture, Size};
use super::{bars, curves, heat};
use crate::content::{Language, Panel, Plot};

pub struct Pictures {
    pub each: Vec<Picture>,
    /// They are the same at every size.
    pub footnotes: Vec<String>,
    pub notes: Vec<String>,
    /// Of an axis.
    pub has_cut_title: bool,
}

impl Pictures {
    /// `size` is that of each panel. Bars and heat maps are as high as their rows need.
    pub fn draw(panels: &[Panel], size: Size, keys: &[Key], language: &Language) -> Self {
        let mut each = Vec::new();
        let mut notes = Vec::new();
        let mut has_cut_title = false;
        let mut footnotes = Footnotes::default();
        let titles: Vec<&str> = panels.iter().map(|panel| panel.title.as_str()).collect();
        let titles = footnotes.shorten(&titles, curves::LONGEST_TITLE);
        for (panel, title) in panels.iter().zip(&titles) {
            each.push(match &panel.plot {
                Plot::Curves(plot) => {
                    let layout = curves::Layout::new(plot, title, size, language);
                    notes.extend(layout.notes(language));
                    has_cut_title |= layout.frame.has_cut_title();
                    layout.draw(keys, language)
                }
                Plot::Heat(plot) => heat::draw(plot, size.width, &mut footnotes, language),
                Plot::Bars(plot) => bars::draw(plot, size.width, keys, &mut footnotes, language),
            });
        }
        notes.sort();
        notes.dedup();
        Self {
            each,
            footnotes: footnotes.into_lines(),
            notes,
            has_cut_title,
        }
    }
}
