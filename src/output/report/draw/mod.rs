//! Figures as SVG, drawn by plotters on our `canvas`.
//!
//! Colours are attributes for the light theme, so that a figure stands alone. The page's CSS
//! overrides them. Text has one size, so a figure is laid out anew for each place where it is seen.

mod bars;
mod canvas;
mod curves;
mod frame;
mod heat;
mod labels;
mod legend;
mod marks;
mod names;
mod paper;
mod pictures;
mod ruler;
mod shades;
mod sheet;
mod svg;
mod ticks;

pub use self::legend::{Key, Palette};
pub use self::paper::Print;
use self::pictures::Pictures;
use self::sheet::Sheet;
pub use self::svg::Picture;
use self::svg::{Size, UNIT, WIDE};
use crate::content::{Language, Panel, Paper, Plot};

const WHOLE: Size = Size {
    width: WIDE,
    height: 380 * UNIT,
};
/// Two of them stand side by side, and on a phone below each other.
const ONE_OF_SEVERAL: Size = Size {
    width: WIDE / 2,
    height: 230 * UNIT,
};
const ON_A_PHONE: Size = Size {
    width: 350 * UNIT,
    height: 310 * UNIT,
};

pub struct Drawing {
    pub pictures: Vec<Picture>,
    /// It takes the place of a single picture, whose text would get too small.
    pub for_phones: Option<Picture>,
    /// At the size that the author has asked for.
    pub print: Option<Print>,
    pub legend: Vec<Key>,
    /// What shortened names leave out.
    pub footnotes: Vec<String>,
    /// What could not be drawn as given.
    pub notes: Vec<String>,
}

pub fn draw(
    panels: &[Panel],
    paper: Option<&Paper>,
    palette: &mut Palette,
    language: &Language,
) -> Drawing {
    let keys = legend::keys(panels, palette);
    let at_size = |size| Pictures::draw(panels, size, &keys, language);
    let is_single = panels.len() == 1;
    let on_a_screen = at_size(if is_single { WHOLE } else { ONE_OF_SEVERAL });
    let mut legend = keys.clone();
    legend.retain(|key| !panels.iter().any(|panel| already_names(panel, &key.name)));

    let mut drawing = Drawing {
        pictures: on_a_screen.each,
        for_phones: is_single.then(|| at_size(ON_A_PHONE).each.remove(0)),
        print: None,
        legend,
        footnotes: on_a_screen.footnotes,
        notes: on_a_screen.notes,
    };

    drawing.print = paper.map(|paper| paper::print(paper, &drawing, at_size));
    drawing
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

    /// An SVG sheet with empty slots, which the page fills with the pictures that it has anyway.
    pub fn empty_sheet(&self, title: &str) -> String {
        self.assemble(title, false)
    }

    fn assemble(&self, title: &str, with_pictures: bool) -> String {
        if let Some(print) = &self.print {
            return print.file(title);
        }
        let mut sheet = Sheet::new(WIDE);
        sheet.add_title(title);
        sheet.add_pictures(&self.pictures, with_pictures);
        sheet.add_legend(&self.legend, &self.footnotes);
        let [width, height] = [WIDE, sheet.height()].map(|side| (side / UNIT).to_string());
        sheet.file(title, &width, &height)
    }
}
