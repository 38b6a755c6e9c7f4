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
mod ruler;
mod svg;
mod ticks;

pub use self::legend::{Key, Palette};
pub use self::svg::Picture;
use self::svg::{UNIT, WIDE, text, text_width};
use crate::content::{Language, Panel, Plot};
use crate::support::text::{excerpt, xml};

const LONGEST_TITLE: usize = 80;
const LONGEST_KEY: usize = 78;
const MARGIN: i32 = 12 * UNIT;

pub struct Drawing {
    pub pictures: Vec<Picture>,
    pub legend: Vec<Key>,
    /// What could not be drawn as given.
    pub notes: Vec<String>,
}

pub fn draw(panels: &[Panel], palette: &mut Palette, language: &Language) -> Drawing {
    let mut legend = legend::keys(panels, palette);
    let mut pictures = Vec::new();
    let mut notes = Vec::new();
    for panel in panels {
        pictures.push(match &panel.plot {
            Plot::Curves(plot) => {
                let layout = curves::Layout::new(plot, &panel.title, panels.len() > 1);
                notes.extend(layout.notes(language));
                layout.draw(&legend, language)
            }
            Plot::Heat(plot) => heat::draw(plot, language),
            Plot::Bars(plot) => bars::draw(plot, &legend, language),
        });
    }
    notes.sort();
    notes.dedup();
    legend.retain(|key| !panels.iter().any(|panel| already_names(panel, &key.name)));
    Drawing {
        pictures,
        legend,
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
        let mut body = text(
            MARGIN,
            22 * UNIT,
            "start",
            "font-weight=\"bold\"",
            &excerpt(title, LONGEST_TITLE),
        );
        let mut x = 0;
        let mut y = 32 * UNIT;
        for (index, picture) in self.pictures.iter().enumerate() {
            let content = if with_pictures { &picture.content } else { "" };
            body +=
                &format!("<g data-slot=\"{index}\" transform=\"translate({x} {y})\">{content}</g>");
            x = (x + picture.width) % WIDE;
            if x == 0 || index + 1 == self.pictures.len() {
                y += picture.height;
            }
        }
        let height = self.add_legend(&mut body, y) + 14 * UNIT;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
             viewBox=\"0 0 {WIDE} {height}\"><title>{}</title>\
             <rect width=\"{WIDE}\" height=\"{height}\" fill=\"#ffffff\"/>{body}</svg>\n",
            WIDE / UNIT,
            height / UNIT,
            xml(title),
        )
    }

    /// In lines below `y`. Gives the last line's.
    fn add_legend(&self, body: &mut String, mut y: i32) -> i32 {
        let mut x = WIDE;
        for key in &self.legend {
            let name = excerpt(&key.name, LONGEST_KEY);
            if x + 40 * UNIT + text_width(&name) > WIDE {
                x = MARGIN;
                y += 20 * UNIT;
            }
            *body += &format!(
                "<g transform=\"translate({x} {})\">{}</g>",
                y - 12 * UNIT,
                key.swatch()
            );
            *body += &text(x + 34 * UNIT, y, "start", "", &name);
            x += 48 * UNIT + text_width(&name);
        }
        y
    }
}
