//! The grid, the ticks and the axis names of one panel.

use plotters::prelude::*;

use super::ruler::Ruler;
use super::{FONT, UNIT, text, text_width};
use crate::content::exhibit::{Axis, Scale};
use crate::support::text::excerpt;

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
}

impl Frame {
    /// What the ticks and the name of the x axis take.
    pub const BELOW: i32 = 52 * UNIT;

    /// `roominess` is how much larger a phone may show the text.
    pub fn new(x: Ruler, y: Ruler, (width, height): (i32, i32), top: i32, roominess: f64) -> Self {
        let widest = y.ticks.iter().map(|(_, label)| text_width(label)).max();
        let left = widest.map_or(12 * UNIT, |widest| {
            (f64::from(widest + 26 * UNIT) * roominess) as i32 + 10 * UNIT
        });
        Self {
            x,
            y,
            width,
            height,
            left: left.min(width * 6 / 10),
            right: width - 22 * UNIT,
            top,
            bottom: height - Self::BELOW,
        }
    }

    /// Makes the names on the x axis fit: a few are shortened, and of many only some are shown.
    pub fn fit_names(&mut self, names: &[String]) {
        let (room, letter) = (self.right - self.left, text_width("x") * 9 / 10);
        let longest = names
            .iter()
            .map(|name| name.chars().count())
            .max()
            .unwrap_or(0) as i32;
        let count = if names.len() <= 10 {
            names.len()
        } else {
            (room / (letter * (longest + 2))) as usize
        };
        self.x = Ruler::new(&Axis::new("", Scale::Names(names.to_vec())), &[], count);
        let slot = (room / letter) as usize / self.x.ticks.len().max(1);
        let lengths: Vec<usize> = self
            .x
            .ticks
            .iter()
            .map(|(_, name)| name.chars().count().min(slot))
            .collect();
        for (index, (_, name)) in self.x.ticks.iter_mut().enumerate() {
            // A name may take what its neighbours leave.
            let neighbours = [index.checked_sub(1), Some(index + 1)]
                .into_iter()
                .filter_map(|other| lengths.get(other?));
            *name = excerpt(
                name,
                (2 * slot - neighbours.max().unwrap_or(&0))
                    .saturating_sub(1)
                    .max(2),
            );
        }
    }

    pub fn x_at(&self, value: f64) -> Option<i32> {
        Some(self.left + (self.x.share(value)? * f64::from(self.right - self.left)).round() as i32)
    }

    pub fn y_at(&self, value: f64) -> Option<i32> {
        Some(
            self.bottom - (self.y.share(value)? * f64::from(self.bottom - self.top)).round() as i32,
        )
    }

    pub fn svg(&self, x_name: &str, y_name: &str, with_grid: bool) -> String {
        let mut document = String::new();
        self.mesh(&mut document, with_grid)
            .expect("drawing into a string cannot fail");
        let inner = document
            .split_once('>')
            .map_or("", |(_, rest)| rest)
            .trim_end()
            .trim_end_matches("</svg>");
        let compact = inner.replace('\n', "").replace(" opacity=\"1\"", "");
        let fitting =
            |name: &str, room: i32| excerpt(name, (room / text_width("x")).max(2) as usize);
        let x_name = text(
            (self.left + self.right) / 2,
            self.height - 8 * UNIT,
            "middle",
            "",
            &fitting(x_name, self.width),
        );
        let upright = "transform=\"rotate(-90)\" dy=\"0.9em\"";
        let y_name = text(
            -(self.top + self.bottom) / 2,
            2 * UNIT,
            "middle",
            upright,
            &fitting(y_name, self.height),
        );
        format!("<g class=\"frame\">{compact}{x_name}{y_name}</g>")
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
        let line = |grey: u8| RGBColor(grey, grey, grey).stroke_width(UNIT as u32);
        let mut mesh = chart.configure_mesh();
        // Plotters divides a font size by 1.24.
        mesh.label_style(
            ("sans-serif", f64::from(FONT) * 1.24)
                .into_font()
                .color(&RGBColor(0x22, 0x22, 0x22)),
        );
        mesh.bold_line_style(line(0xE4))
            .axis_style(line(0x88))
            .set_all_tick_mark_size(4 * UNIT);
        if !with_grid {
            mesh.disable_mesh();
        }
        mesh.draw()?;
        Ok(area.present()?)
    }
}
