//! Figures as SVG. Plotters draws each frame; the marks are ours, since they need classes and
//! tooltips.
//!
//! Colours are attributes for the light theme, so that a figure stands alone. The page's CSS
//! overrides them.

mod bars;
mod curves;
mod frame;
mod heat;
mod legend;
mod marks;
mod names;
mod ruler;
mod sheet;
mod svg;
mod ticks;

pub use self::legend::{Key, Palette};
use self::names::Footnotes;
use self::sheet::Sheet;
pub use self::svg::Picture;
use crate::content::{Language, Panel, Plot};

pub struct Drawing {
    pub pictures: Vec<Picture>,
    pub legend: Vec<Key>,
    /// What shortened names leave out.
    pub footnotes: Vec<String>,
    /// What could not be drawn as given.
    pub notes: Vec<String>,
}

pub fn draw(panels: &[Panel], palette: &mut Palette, language: &Language) -> Drawing {
    let mut legend = legend::keys(panels, palette);
    let mut pictures = Vec::new();
    let mut notes = Vec::new();
    let mut footnotes = Footnotes::default();
    let titles: Vec<&str> = panels.iter().map(|panel| panel.title.as_str()).collect();
    let titles = footnotes.shorten(&titles, curves::LONGEST_TITLE);
    for (panel, title) in panels.iter().zip(&titles) {
        pictures.push(match &panel.plot {
            Plot::Curves(plot) => {
                let layout = curves::Layout::new(plot, title, panels.len() > 1, language);
                notes.extend(layout.notes(language));
                layout.draw(&legend, language)
            }
            Plot::Heat(plot) => heat::draw(plot, &mut footnotes, language),
            Plot::Bars(plot) => bars::draw(plot, &legend, &mut footnotes, language),
        });
    }
    notes.sort();
    notes.dedup();
    legend.retain(|key| !panels.iter().any(|panel| already_names(panel, &key.name)));
    Drawing {
        pictures,
        legend,
        footnotes: footnotes.into_lines(),
        notes,
    }
}

/// A legend need not repeat the names on the bars or over the panels.
fn already_names(panel: &Panel, name: &str) -> bool {
    panel.title == name || matches!(&panel.plot, Plot::Bars(bars) if bars.parts.len() == 1)
}

impl Drawing {
    /// A complete SVG file with title and legend.
    pub fn sheet(&self, title: &str) -> String {
        self.assemble(title, true)
    }

    /// The same with empty slots, which the page fills with the pictures that it has anyway.
    pub fn empty_sheet(&self, title: &str) -> String {
        self.assemble(title, false)
    }

    fn assemble(&self, title: &str, with_pictures: bool) -> String {
        let mut sheet = Sheet::titled(title);
        sheet.add_pictures(&self.pictures, with_pictures);
        sheet.add_legend(&self.legend);
        for footnote in &self.footnotes {
            sheet.add_text(footnote, "");
        }
        sheet.finish()
    }
}
