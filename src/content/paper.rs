//! The size of a figure in print.

use std::ops::RangeInclusive;

const CM_PER_POINT: f64 = 2.54 / 72.0;

#[derive(Clone, Debug)]
pub struct Paper {
    /// In centimetres, of the whole figure with its legend.
    pub width: f64,
    /// Without one, it follows from the width.
    pub height: Option<f64>,
    /// In points.
    pub font_size: f64,
    /// Mostly empty, since a paper has its own caption below.
    pub title: String,
}

impl Paper {
    pub const SIDES: RangeInclusive<f64> = 2.0..=120.0;
    pub const FONT_SIZES: RangeInclusive<f64> = 4.0..=48.0;
    /// About that of the text on A4.
    const DEFAULT_WIDTH: f64 = 16.0;
    const DEFAULT_FONT_SIZE: f64 = 9.0;
    /// In font sizes: enough for a y axis, and three labels on the x axis.
    const LEAST_WIDTH: f64 = 15.0;

    /// `None` if nothing is given. Values out of range, which a stored file may have, are put right.
    pub fn new(width: Option<f64>, height: Option<f64>, font_size: Option<f64>) -> Option<Self> {
        width.or(height).or(font_size)?;
        let within =
            |value: f64, range: RangeInclusive<f64>| value.clamp(*range.start(), *range.end());
        Some(Self {
            width: within(width.unwrap_or(Self::DEFAULT_WIDTH), Self::SIDES),
            height: height.map(|height| within(height, Self::SIDES)),
            font_size: within(
                font_size.unwrap_or(Self::DEFAULT_FONT_SIZE),
                Self::FONT_SIZES,
            ),
            title: String::new(),
        })
    }

    pub fn font_size_in_cm(&self) -> f64 {
        self.font_size * CM_PER_POINT
    }

    /// For its font size, in whole millimetres.
    pub fn least_width(&self) -> f64 {
        (10.0 * Self::LEAST_WIDTH * self.font_size_in_cm()).ceil() / 10.0
    }
}
