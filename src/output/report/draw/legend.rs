//! Which colour and shape each series has.

use std::collections::HashMap;

use crate::analysis::grouped_in_order;
use crate::content::exhibit::{Mark, Panel, Plot};

/// Okabe and Ito's colours for colour-blind readers, with brown and grey in place of yellow and black,
/// so that all show on light and on dark.
const COLOURS: [&str; 8] = [
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#8C6D31", "#7F7F7F",
];
const NEUTRAL: &str = "#555555";
/// Relative to the centre: circle, square, triangle, diamond, triangle on its tip.
const SHAPES: [&str; 5] = [
    "m-36 0a36 36 0 1 0 72 0a36 36 0 1 0-72 0",
    "m-32-32h64v64h-64z",
    "m0-46l42 74h-84z",
    "m0-48l44 48l-44 48l-44-48z",
    "m0 46l42-74h-84z",
];
const DASHES: [&str; 3] = ["70 45", "18 36", "110 36 18 36"];

/// Remembers each name's look from figure to figure.
#[derive(Default)]
pub struct Palette {
    slots: HashMap<String, usize>,
    next: usize,
}

/// A legend entry.
pub struct Key {
    pub name: String,
    pub index: usize,
    marks: Vec<Mark>,
    /// For a reference line this picks the dashes, and otherwise colour and shape.
    slot: usize,
}

fn is_neutral(marks: &[Mark]) -> bool {
    marks
        .iter()
        .all(|mark| matches!(mark, Mark::Reference | Mark::ExactSteps(_)))
}

pub fn keys(panels: &[Panel], palette: &mut Palette) -> Vec<Key> {
    let marks = panels.iter().flat_map(|panel| match &panel.plot {
        Plot::Curves(plot) => plot
            .series
            .iter()
            .map(|series| (&series.name, series.mark))
            .collect(),
        Plot::Bars(plot) if plot.parts.len() == 1 => plot
            .rows
            .iter()
            .map(|(name, _)| (name, Mark::Columns(1)))
            .collect(),
        Plot::Bars(plot) => plot
            .parts
            .iter()
            .map(|name| (name, Mark::Columns(1)))
            .collect(),
        Plot::Heat(_) => Vec::new(),
    });
    let mut named = grouped_in_order(marks);
    named.sort_by_key(|(_, marks)| is_neutral(marks));
    let mut taken: Vec<usize> = named
        .iter()
        .filter_map(|(name, _)| Some(palette.slots.get(*name)? % COLOURS.len()))
        .collect();
    let mut references = 0..;
    let key = |(index, (name, marks)): (usize, (&String, Vec<Mark>))| {
        let mut key = Key {
            name: name.clone(),
            index,
            marks,
            slot: 0,
        };
        key.slot = match palette.slots.get(name) {
            _ if key.is_neutral() => references.next().unwrap_or(0),
            Some(&slot) => slot,
            None => {
                let is_free = |slot: &usize| !taken.contains(&(slot % COLOURS.len()));
                let slot = (palette.next..palette.next + COLOURS.len())
                    .find(is_free)
                    .unwrap_or(palette.next);
                palette.next = slot + 1;
                palette.slots.insert(name.clone(), slot);
                taken.push(slot % COLOURS.len());
                slot
            }
        };
        key
    };
    named.into_iter().enumerate().map(key).collect()
}

impl Key {
    pub(super) fn named<'a>(legend: &'a [Key], name: &str) -> &'a Key {
        legend
            .iter()
            .find(|key| key.name == name)
            .expect("the legend is made from the same panels")
    }

    fn is_neutral(&self) -> bool {
        is_neutral(&self.marks)
    }

    /// Wraps shapes, which take their colour from `currentColor`.
    pub(super) fn group(&self, shapes: &str) -> String {
        let colour = self.slot % COLOURS.len();
        let (class, colour) = if self.is_neutral() {
            ("neutral".into(), NEUTRAL)
        } else {
            (format!("colour-{colour}"), COLOURS[colour])
        };
        format!(
            "<g class=\"series {class}\" data-series=\"{}\" color=\"{colour}\" stroke=\"currentColor\" stroke-width=\"15\" fill=\"none\">{shapes}</g>",
            self.index
        )
    }

    pub(super) fn marker(&self, x: i32, y: i32) -> String {
        format!("M{x} {y}{}", SHAPES[self.slot % SHAPES.len()])
    }

    pub(super) fn line(&self, mark: Mark, path: &str) -> String {
        match mark {
            Mark::Reference => {
                format!(
                    "<path d=\"{path}\" stroke-dasharray=\"{}\"/>",
                    DASHES[self.slot % DASHES.len()]
                )
            }
            Mark::JoinedPoints => {
                format!("<path d=\"{path}\" stroke-width=\"14\" stroke-dasharray=\"16 24\"/>")
            }
            _ => format!("<path d=\"{path}\" stroke-width=\"17\"/>"),
        }
    }

    /// In a box of 280 by 160.
    pub fn swatch(&self) -> String {
        let mut marks = self.marks.clone();
        marks.dedup();
        let shapes = marks.iter().take(2).map(|&mark| match mark {
            Mark::Columns(_) => {
                "<path d=\"M60 15h160v130h-160z\" fill=\"currentColor\" stroke=\"none\"/>".into()
            }
            Mark::Points => format!("<path d=\"{}\"/>", self.marker(140, 80)),
            Mark::JoinedPoints => format!(
                "{}<path d=\"{}\"/>",
                self.line(mark, "M0 80h280"),
                self.marker(140, 80)
            ),
            _ => self.line(mark, "M0 80h280"),
        });
        self.group(&shapes.collect::<String>())
    }
}
