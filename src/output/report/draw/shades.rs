//! The colours of a heat map, and the bar that explains them.

use plotters::coord::ranged1d::Ranged;

use super::frame::title_lines;
use super::ruler::Ruler;
use super::svg::{FONT, UNIT, text, text_width};
use crate::content::{Axis, Language, Scale};
use crate::support::lists::extremes;
use crate::support::text::xml;

/// Samples of viridis (Smith and van der Walt), whose lightness rises evenly.
const RAMP: [[f64; 3]; 5] = [
    [68.0, 1.0, 84.0],
    [59.0, 82.0, 139.0],
    [33.0, 145.0, 140.0],
    [94.0, 201.0, 98.0],
    [253.0, 231.0, 37.0],
];
const SHADES: i32 = 48;
/// On darker shades, text is white.
const FIRST_LIGHT_SHADE: i32 = SHADES * 45 / 100;
/// Shades are logarithmic if the largest value is this many times the smallest.
const WIDE_SPAN: f64 = 8.0;
const MARGIN: i32 = 22 * UNIT;
const LINE: i32 = 16 * UNIT;

pub struct Shades {
    ruler: Ruler,
    /// The bar's, line by line.
    title: Vec<String>,
    /// The bar's right end, and how wide each shade is on it.
    right: i32,
    step: i32,
}

impl Shades {
    /// `width` is the picture's.
    pub fn new(values: &[f64], name: &str, width: i32, language: &Language) -> Self {
        let (least, most) = extremes(values.iter().copied()).unwrap_or_default();
        let scale = if least > 0.0 && most > WIDE_SPAN * least {
            Scale::Log
        } else {
            Scale::Linear
        };
        let axis = Axis::new(name, scale);
        let step = ((width - 2 * MARGIN) / SHADES).min(7 * UNIT);
        let mut ruler = Ruler::new(&axis, values, 6).in_notation_of(language);
        ruler.thin_out(SHADES * step, |label| text_width(label) + UNIT);
        Self {
            ruler,
            title: title_lines(&language.axis_title(&axis), width - MARGIN),
            right: width - MARGIN,
            step,
        }
    }

    pub fn of(&self, value: f64) -> i32 {
        let share = self.ruler.share(value).unwrap_or(0.0);
        ((share * f64::from(SHADES)) as i32).clamp(0, SHADES - 1)
    }

    fn top_of_bar(&self) -> i32 {
        8 * UNIT + LINE * self.title.len() as i32
    }

    /// What the bar takes at the top of the picture.
    pub fn height(&self) -> i32 {
        self.top_of_bar() + 40 * UNIT
    }

    pub fn bar(&self) -> String {
        let left = self.right - SHADES * self.step;
        let top = self.top_of_bar();
        let mut bar = String::new();
        for (row, line) in (1..).zip(&self.title) {
            bar += &text(self.right, row * LINE, "end", "", line);
        }
        for shade in 0..SHADES {
            let block = Block {
                x: left + shade * self.step,
                y: top,
                width: self.step,
                height: 10 * UNIT,
                shade,
            };
            bar += &block.svg();
        }
        for (tick, name) in &self.ruler.ticks {
            let x = self.ruler.map(tick, (left, self.right));
            let y = top + 10 * UNIT;
            bar += &format!("<path d=\"M{x} {y}v40\" stroke=\"#888888\" stroke-width=\"10\"/>");
            bar += &text(x, y + 18 * UNIT, "middle", "", name);
        }
        bar
    }
}

pub struct Block {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub shade: i32,
}

impl Block {
    pub fn svg(&self) -> String {
        let Self {
            x,
            y,
            width,
            height,
            shade,
        } = *self;
        format!(
            "<path d=\"M{x} {y}h{width}v{height}h-{width}z\" fill=\"{}\"/>",
            colour(shade)
        )
    }

    /// In its middle.
    pub fn text(&self, words: &str) -> String {
        let fill = if self.shade < FIRST_LIGHT_SHADE {
            "#ffffff"
        } else {
            "#000000"
        };
        format!(
            "<text class=\"on-colour\" x=\"{}\" y=\"{}\" dy=\"0.35em\" text-anchor=\"middle\" \
             font-family=\"sans-serif\" font-size=\"{FONT}\" fill=\"{fill}\">{}</text>",
            self.x + self.width / 2,
            self.y + self.height / 2,
            xml(words)
        )
    }
}

fn colour(shade: i32) -> String {
    let along = f64::from(shade) / f64::from(SHADES - 1) * 4.0;
    let from = (along as usize).min(3);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let start = RAMP[from][channel];
        (start + (along - from as f64) * (RAMP[from + 1][channel] - start)) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
