//! The colours of a heat map, and the bar that explains them.

use plotters::coord::ranged1d::Ranged;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::Canvas;
use super::frame::{grey_line, title_lines};
use super::ruler::Ruler;
use super::svg::{UNIT, text_width};
use crate::content::{Axis, Colouring, Heat, Language, Scale};
use crate::stats::Estimate;
use crate::support::lists::extremes;

type Ramp = [[f64; 3]; 5];

/// Samples of viridis (Smith and van der Walt), whose lightness rises evenly.
const RISING: Ramp = [
    [68.0, 1.0, 84.0],
    [59.0, 82.0, 139.0],
    [33.0, 145.0, 140.0],
    [94.0, 201.0, 98.0],
    [253.0, 231.0, 37.0],
];
/// From the vermilion of bad news through white to the blue of good news.
const DIVERGING: Ramp = [
    [160.0, 60.0, 0.0],
    [236.0, 150.0, 90.0],
    [244.0, 244.0, 244.0],
    [100.0, 170.0, 215.0],
    [0.0, 84.0, 140.0],
];
/// Odd, so that one is in the middle.
const SHADES: i32 = 49;
/// Shades are logarithmic if the largest value is this many times the smallest.
const WIDE_SPAN: f64 = 8.0;
/// The bar spans at least so many half-widths of a typical interval, so that noise has nearly one colour.
const LEAST_SPAN: f64 = 16.0;
const MARGIN: i32 = 22 * UNIT;
const LINE: i32 = 16 * UNIT;

pub struct Shades {
    ruler: Ruler,
    ramp: &'static Ramp,
    /// The bar's, line by line.
    title: Vec<String>,
    /// The bar's right end, and how wide each shade is on it.
    right: i32,
    step: i32,
}

impl Shades {
    /// `width` is the picture's.
    pub fn new(plot: &Heat, width: i32, language: &Language) -> Self {
        let values = (0..plot.rows.len()).flat_map(|row| plot.coloured(row).iter().flatten());
        let (mut least, mut most) = extremes(values.clone().map(|it| it.value)).unwrap_or_default();
        let mut noise = Vec::from_iter(values.map(Estimate::half_width));
        noise.retain(|each| each.is_finite());
        noise.sort_by(f64::total_cmp);
        let lacking = LEAST_SPAN * noise.get(noise.len() / 2).unwrap_or(&0.0) - (most - least);
        let is_wide = least > 0.0 && most > WIDE_SPAN * least;
        let mut axis = Axis::new(&plot.value_label, Scale::Linear.or_log_if(is_wide));
        let mut ramp = &RISING;
        match &plot.colouring {
            Colouring::AroundZero => {
                most = most.abs().max(least.abs()) + lacking.max(0.0) / 2.0;
                (least, axis.scale, ramp) = (-most, Scale::Linear, &DIVERGING);
            }
            Colouring::Comparison { name, .. } => {
                axis.name.clone_from(name);
                most += lacking.max(0.0);
            }
            Colouring::Values if lacking > 0.0 && !is_wide => {
                (least, most) = (least - lacking / 2.0, most + lacking / 2.0)
            }
            Colouring::Values => {}
        }
        let step = ((width - 2 * MARGIN) / SHADES).min(7 * UNIT);
        let mut ruler = Ruler::new(&axis, &[least, most], 6).in_notation_of(language);
        ruler.thin_out(SHADES * step, |label| text_width(label) + UNIT);
        Self {
            ruler,
            ramp,
            title: title_lines(&language.axis_title(&axis), width - MARGIN),
            right: width - MARGIN,
            step,
        }
    }

    pub fn of(&self, value: f64) -> RGBColor {
        let share = self.ruler.share(value).unwrap_or(0.0);
        self.colour(((share * f64::from(SHADES)) as i32).clamp(0, SHADES - 1))
    }

    fn colour(&self, shade: i32) -> RGBColor {
        let along = f64::from(shade) / f64::from(SHADES - 1) * 4.0;
        let from = (along as usize).min(3);
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            let start = self.ramp[from][channel];
            (start + (along - from as f64) * (self.ramp[from + 1][channel] - start)) as u8
        });
        RGBColor(red, green, blue)
    }

    fn top_of_bar(&self) -> i32 {
        8 * UNIT + LINE * self.title.len() as i32
    }

    /// What the bar takes at the top of the picture.
    pub fn height(&self) -> i32 {
        self.top_of_bar() + 40 * UNIT
    }

    pub fn draw_bar(&self, canvas: &Canvas) {
        let left = self.right - SHADES * self.step;
        let (top, bottom) = (self.top_of_bar(), self.top_of_bar() + 10 * UNIT);
        for (row, line) in (1..).zip(&self.title) {
            canvas.write(line, (self.right, row * LINE), HPos::Right);
        }
        for shade in 0..SHADES {
            let x = left + shade * self.step;
            let corners = [(x, top), (x + self.step, bottom)];
            canvas.rectangle(corners, self.colour(shade).filled());
        }
        for (tick, name) in &self.ruler.ticks {
            let x = self.ruler.map(tick, (left, self.right));
            canvas.path(&[(x, bottom), (x, bottom + 4 * UNIT)], grey_line(0x88));
            canvas.write(name, (x, bottom + 18 * UNIT), HPos::Center);
        }
    }
}

/// Black or white, whichever shows better on that colour, by the luma of ITU-R BT.601.
pub fn of_text_on(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    let luma = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    if luma < 108.0 { WHITE } else { BLACK }
}
