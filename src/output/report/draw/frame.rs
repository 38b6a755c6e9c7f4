//! The grid, the ticks and the axis names of one panel.

use plotters::prelude::*;

use super::ruler::Ruler;
use super::svg::{FONT, UNIT, text, text_width};
use super::ticks::Tick;
use crate::content::Point;
use crate::support::text::{excerpt, excerpt_with_end};

/// Up to this many names on the x axis are all shown.
const FEW_NAMES: usize = 10;
/// Plotters divides a font size by this.
const PLOTTERS_FONT_FACTOR: f64 = 1.24;

pub struct Frame {
    pub x: Ruler,
    pub y: Ruler,
    pub width: i32,
    pub height: i32,
    /// The edges of the plotting area.
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
    /// Names that go in a second line below the x axis, since all would not fit in one.
    lowered: Vec<Tick>,
}

impl Frame {
    /// What the ticks and the name of the x axis take.
    pub const BELOW: i32 = 52 * UNIT;

    /// `roominess` is how much larger a phone may show the text.
    pub fn new(x: Ruler, y: Ruler, (width, height): (i32, i32), top: i32, roominess: f64) -> Self {
        let left = match y.ticks.iter().map(|(_, label)| text_width(label)).max() {
            Some(widest) => (f64::from(widest + 26 * UNIT) * roominess) as i32 + 10 * UNIT,
            None => 12 * UNIT,
        };
        Self {
            x,
            y,
            width,
            height,
            left: left.min(width * 6 / 10),
            right: width - 22 * UNIT,
            top,
            bottom: height - Self::BELOW,
            lowered: Vec::new(),
        }
    }

    /// Makes the names on the x axis fit: a few may take two lines in turn, and of many only some
    /// are shown.
    pub fn fit_names(&mut self, names: &[String]) {
        let letter = text_width("x") * 9 / 10;
        let letters = ((self.right - self.left) / letter) as usize;
        let longest = names.iter().map(|name| name.chars().count()).max();
        let count = if names.len() <= FEW_NAMES {
            names.len()
        } else {
            letters / (longest.unwrap_or(0) + 2)
        };
        self.x = Ruler::of_names(names.to_vec(), count);

        let slot = letters / self.x.ticks.len().max(1);
        let lengths: Vec<usize> = self
            .x
            .ticks
            .iter()
            .map(|(_, name)| name.chars().count())
            .collect();
        let do_neighbours_fit = lengths
            .windows(2)
            .all(|pair| pair[0] + pair[1] + 1 < 2 * slot);
        for (index, (place, name)) in self.x.ticks.iter_mut().enumerate() {
            *name = excerpt_with_end(name, (2 * slot).saturating_sub(1).max(3));
            if !do_neighbours_fit && index % 2 == 1 {
                self.lowered.push((*place, std::mem::take(name)));
            }
        }
    }

    pub fn x_at(&self, value: f64) -> Option<i32> {
        let along = self.x.share(value)? * f64::from(self.right - self.left);
        Some(self.left + along.round() as i32)
    }

    pub fn y_at(&self, value: f64) -> Option<i32> {
        let up = self.y.share(value)? * f64::from(self.bottom - self.top);
        Some(self.bottom - up.round() as i32)
    }

    /// `None` for what has no place at all, such as zero on a logarithmic axis.
    pub fn place(&self, point: &Point) -> Option<(i32, i32)> {
        Some((self.x_at(point.x)?, self.y_at(point.y.value)?))
    }

    /// Only within the plotting area.
    pub fn visible_place(&self, point: &Point) -> Option<(i32, i32)> {
        let (x, y) = self.place(point)?;
        let is_inside =
            (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y);
        is_inside.then_some((x, y))
    }

    pub fn svg(&self, x_name: &str, y_name: &str, with_grid: bool) -> String {
        let mut document = String::new();
        self.mesh(&mut document, with_grid)
            .expect("drawing into a string cannot fail");
        let (_, inner) = document.split_once('>').unwrap_or_default();
        let inner = inner.trim_end().trim_end_matches("</svg>");
        let mut mesh = inner.replace('\n', "").replace(" opacity=\"1\"", "");
        for (place, name) in &self.lowered {
            let x = self.x_at(*place).unwrap_or(self.left);
            mesh += &text(x, self.bottom + 31 * UNIT, "middle", "", name);
        }

        let across = (self.left + self.right) / 2;
        let down = (self.top + self.bottom) / 2;
        let upright = "transform=\"rotate(-90)\" dy=\"0.9em\"";
        let x_name = text(
            across,
            self.height
                - if self.lowered.is_empty() {
                    8 * UNIT
                } else {
                    4 * UNIT
                },
            "middle",
            "",
            &fitting(x_name, self.width),
        );
        let y_name = text(
            -down,
            2 * UNIT,
            "middle",
            upright,
            &fitting(y_name, self.height),
        );
        format!("<g class=\"frame\">{mesh}{x_name}{y_name}</g>")
    }

    fn mesh(
        &self,
        document: &mut String,
        with_grid: bool,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let area = SVGBackend::with_string(document, (self.width as u32, self.height as u32))
            .into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(self.top)
            .margin_right(self.width - self.right)
            .x_label_area_size(Self::BELOW)
            .y_label_area_size(self.left)
            .build_cartesian_2d(self.x.clone(), self.y.clone())?;
        let font = ("sans-serif", f64::from(FONT) * PLOTTERS_FONT_FACTOR).into_font();
        let mut mesh = chart.configure_mesh();
        mesh.label_style(font.color(&grey(0x22)))
            .bold_line_style(grey(0xE4).stroke_width(UNIT as u32))
            .axis_style(grey(0x88).stroke_width(UNIT as u32))
            .set_all_tick_mark_size(4 * UNIT);
        if !with_grid {
            mesh.disable_mesh();
        }
        mesh.draw()?;
        Ok(area.present()?)
    }
}

fn grey(lightness: u8) -> RGBColor {
    RGBColor(lightness, lightness, lightness)
}

fn fitting(name: &str, room: i32) -> String {
    excerpt(name, (room / text_width("x")).max(2) as usize)
}
