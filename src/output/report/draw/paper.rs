//! A figure of a given size in centimetres, with text of a given size in points.

use super::Drawing;
use super::pictures::Pictures;
use super::sheet::Sheet;
use super::svg::{FONT, Picture, Size, UNIT};
use crate::content::Paper;
use crate::support::text::{rounded, shortest};

/// On a narrower sheet, panels stand below each other.
const ROOM_FOR_TWO_PANELS: i32 = 500 * UNIT;
/// A panel needs this for its axes and something between them.
const LEAST_PANEL_HEIGHT: i32 = 130 * UNIT;
/// Of a panel, unless a height is given.
const HEIGHT_IN_PERCENT_OF_WIDTH: i32 = 68;

pub struct Print {
    sheet: Sheet,
    /// In centimetres.
    width: f64,
    pub height: f64,
    /// Whether it had to be made higher than was asked for.
    pub has_grown: bool,
    pub has_cut_title: bool,
}

/// `on_a_screen` gives the legend, the footnotes and the number of panels.
pub fn print(paper: &Paper, on_a_screen: &Drawing, draw: impl Fn(Size) -> Pictures) -> Print {
    let units_per_cm = f64::from(FONT) / paper.font_size_in_cm();
    let in_units = |cm: f64| (cm * units_per_cm).round() as i32;
    let width = in_units(paper.width);
    let sheet_with = |pictures: &[Picture]| {
        let mut sheet = Sheet::new(width);
        if !paper.title.is_empty() {
            sheet.add_title(&paper.title);
        }
        sheet.add_pictures(pictures, true);
        sheet.add_legend(&on_a_screen.legend, &on_a_screen.footnotes);
        sheet
    };

    let panels = on_a_screen.pictures.len();
    let has_two_columns = panels > 1 && width >= ROOM_FOR_TWO_PANELS;
    let columns = if has_two_columns { 2 } else { 1 };
    let rows = panels.div_ceil(columns).max(1) as i32;
    let panel_width = width / columns as i32;
    let panel_height = match paper.height {
        Some(height) => (in_units(height) - sheet_with(&[]).height()) / rows,
        None => panel_width * HEIGHT_IN_PERCENT_OF_WIDTH / 100,
    };
    let pictures = draw(Size {
        width: panel_width,
        height: panel_height.max(LEAST_PANEL_HEIGHT),
    });

    let mut sheet = sheet_with(&pictures.each);
    let kept_height = paper.height.filter(|_| panel_height >= LEAST_PANEL_HEIGHT);
    if let Some(height) = kept_height {
        sheet.extend_to(in_units(height));
    }
    Print {
        width: paper.width,
        height: kept_height.unwrap_or(f64::from(sheet.height()) / units_per_cm),
        has_grown: kept_height != paper.height,
        has_cut_title: pictures.has_cut_title,
        sheet,
    }
}

impl Print {
    /// `name` is for screen readers.
    pub(super) fn file(&self, name: &str) -> String {
        let in_cm = |side: f64| format!("{}cm", shortest(rounded(side, 5)));
        self.sheet
            .file(name, &in_cm(self.width), &in_cm(self.height))
    }
}
