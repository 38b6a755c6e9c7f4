//! A figure that an experiment asks for.

use serde::{Deserialize, Serialize};

use super::statistic::Statistic;
use crate::content::Paper;
use crate::support::json::LargeCount;
use crate::support::words::words;

words! {
    pub enum AxisScale {
        Linear = "linear",
        Log = "log",
        Log2 = "log2",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FigureRequest {
    pub id: String,
    pub title: String,
    pub caption: String,
    pub study: String,
    pub labels: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_series: Vec<OtherSeries>,
    /// The sizes to draw; all if empty.
    pub n: Vec<LargeCount>,
    /// In place of the outcome.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
    pub quantity: Quantity,
    /// [`FigureRequest::SIZE`], or a swept parameter.
    pub x: String,
    /// If so, `x` names a measure in place of those.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub x_is_measure: bool,
    pub x_axis: AxisRequest,
    pub y_axis: AxisRequest,
    pub references: Vec<Reference>,
    /// In centimetres.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub width: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// In points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub font_size: Option<f64>,
}

impl FigureRequest {
    pub const SIZE: &str = "n";

    pub fn paper(&self) -> Option<Paper> {
        let mut paper = Paper::new(self.width, self.height, self.font_size)?;
        paper.width = paper.width.max(paper.least_width());
        paper.title.clone_from(&self.title);
        Some(paper)
    }

    /// The parameter on the x axis, unless n is.
    pub fn swept_x(&self) -> Option<&str> {
        (self.x != Self::SIZE).then_some(&self.x)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Statistic(Statistic),
    Time,
    Distribution,
}

impl Quantity {
    pub const BEYOND_STATISTICS: [(&str, Self); 2] =
        [("time", Self::Time), ("distribution", Self::Distribution)];
}

/// A series that comes from another study than the figure's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OtherSeries {
    pub study: String,
    pub label: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AxisRequest {
    pub label: Option<String>,
    pub scale: Option<AxisScale>,
    pub range: Option<(f64, f64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reference {
    pub label: String,
    pub formula: String,
}
