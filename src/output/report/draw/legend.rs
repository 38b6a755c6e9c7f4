//! Which colour and shape each series has.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::svg::{filled, ring, shaded};
use crate::content::{Mark, Panel, Plot};

/// Okabe and Ito's colours for colour-blind readers, with brown and grey in place of yellow and
/// black, so that all show on light and on dark.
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
const DASHES: [&str; 6] = [
    "70 45",
    "18 36",
    "110 36 18 36",
    "170 50",
    "36 26 36 90",
    "80 30 16 30 16 30",
];

/// Remembers each name's look from figure to figure.
#[derive(Default)]
pub struct Palette {
    slots: HashMap<String, usize>,
    next: usize,
}

/// A legend entry.
#[derive(Clone)]
pub struct Key {
    pub name: String,
    pub index: usize,
    marks: Vec<Mark>,
    /// For a reference line this picks the dashes, and otherwise colour and shape.
    slot: usize,
}

fn is_neutral(marks: &[Mark]) -> bool {
    marks.iter().all(|mark| {
        matches!(
            mark,
            Mark::Reference | Mark::ExactSteps(_) | Mark::Frontier | Mark::Band
        )
    })
}

impl Palette {
    /// Gives these names the next colours, whichever of them a figure has.
    pub fn reserve(&mut self, names: impl IntoIterator<Item = String>) {
        for name in names {
            self.slots_of(&[&name]);
        }
    }

    /// A name keeps its look unless another in this figure has that colour. Then, or if it is new, it
    /// gets the next free colour, if there is one.
    fn slots_of(&mut self, names: &[&str]) -> Vec<usize> {
        let mut taken = HashSet::new();
        let mut kept = Vec::new();
        for &name in names {
            let known = self.slots.get(name).copied();
            kept.push(known.filter(|slot| taken.insert(slot % COLOURS.len())));
        }
        let mut slots = Vec::new();
        for (&name, kept) in names.iter().zip(kept) {
            let slot = kept.unwrap_or_else(|| self.next_slot(&mut taken));
            self.slots.entry(name.into()).or_insert(slot);
            slots.push(slot);
        }
        slots
    }

    fn next_slot(&mut self, taken: &mut HashSet<usize>) -> usize {
        let mut candidates = self.next..self.next + COLOURS.len();
        let free = candidates.find(|slot| taken.insert(slot % COLOURS.len()));
        let slot = free.unwrap_or(self.next);
        self.next = slot + 1;
        slot
    }
}

/// In the order in which the names first appear.
fn marks_by_name(panels: &[Panel]) -> IndexMap<&str, Vec<Mark>> {
    let mut marks: IndexMap<&str, Vec<Mark>> = IndexMap::new();
    for panel in panels {
        match &panel.plot {
            Plot::Curves(plot) => {
                for series in &plot.series {
                    marks.entry(&series.name).or_default().push(series.mark);
                }
            }
            Plot::Bars(plot) if plot.parts.len() == 1 => {
                for bar in &plot.rows {
                    marks.entry(&bar.name).or_default().push(Mark::Columns(1));
                }
            }
            Plot::Bars(plot) => {
                for part in &plot.parts {
                    marks.entry(part).or_default().push(Mark::Columns(1));
                }
            }
            Plot::Heat(_) => {}
        }
    }
    marks
}

/// Blue for good news, vermilion for bad, and else grey.
fn slot_of_news(is_good: &Option<bool>) -> usize {
    is_good.map_or(7, |is_good| if is_good { 0 } else { 1 })
}

/// Reference lines come last.
pub fn keys(panels: &[Panel], palette: &mut Palette) -> Vec<Key> {
    let mut named: Vec<_> = marks_by_name(panels).into_iter().collect();
    named.sort_by_key(|(_, marks)| is_neutral(marks));
    let coloured = named.iter().filter(|(_, marks)| !is_neutral(marks));
    let coloured: Vec<&str> = coloured.map(|&(name, _)| name).collect();
    let mut slots = match panels {
        [
            Panel {
                plot: Plot::Bars(bars),
                ..
            },
        ] if !bars.are_good.is_empty() => bars.are_good.iter().map(slot_of_news).collect(),
        _ => palette.slots_of(&coloured),
    };
    slots.extend(0..named.len() - coloured.len());

    let mut keys = Vec::new();
    for (index, ((name, marks), slot)) in named.into_iter().zip(slots).enumerate() {
        keys.push(Key {
            name: name.into(),
            index,
            marks,
            slot,
        });
    }
    keys
}

impl Key {
    pub(super) fn named<'a>(legend: &'a [Key], name: &str) -> &'a Key {
        legend
            .iter()
            .find(|key| key.name == name)
            .expect("the legend is made from the same panels")
    }

    /// Wraps shapes, which take their colour from `currentColor`.
    pub(super) fn group(&self, shapes: &str) -> String {
        let colour = self.slot % COLOURS.len();
        let (class, colour) = if is_neutral(&self.marks) {
            ("neutral".into(), NEUTRAL)
        } else {
            (format!("colour-{colour}"), COLOURS[colour])
        };
        format!(
            "<g class=\"series {class}\" data-series=\"{}\" color=\"{colour}\" \
             stroke=\"currentColor\" stroke-width=\"15\" fill=\"none\">{shapes}</g>",
            self.index
        )
    }

    pub(super) fn marker(&self, x: i32, y: i32) -> String {
        format!("M{x} {y}{}", SHAPES[self.slot % SHAPES.len()])
    }

    pub(super) fn line(&self, mark: Mark, path: &str) -> String {
        match mark {
            Mark::Reference => {
                let dashes = DASHES[self.slot % DASHES.len()];
                // Once the dashes are used up, lines get thicker.
                let width = 15 + 13 * (self.slot / DASHES.len() % 3);
                format!(
                    "<path d=\"{path}\" stroke-dasharray=\"{dashes}\" stroke-width=\"{width}\"/>"
                )
            }
            Mark::JoinedPoints => {
                format!("<path d=\"{path}\" stroke-width=\"14\" stroke-dasharray=\"16 24\"/>")
            }
            Mark::Trace | Mark::Frontier => {
                format!("<path d=\"{path}\" stroke-width=\"9\" stroke-linejoin=\"round\"/>")
            }
            _ => format!("<path d=\"{path}\" stroke-width=\"17\"/>"),
        }
    }

    /// In a box of 280 by 160.
    pub fn swatch(&self) -> String {
        let mut marks = self.marks.clone();
        marks.dedup();
        let marker = format!("<path d=\"{}\"/>", self.marker(140, 80));
        let mut shapes = String::new();
        for &mark in marks.iter().take(2) {
            shapes += &match mark {
                Mark::Columns(_) => filled("M60 15h160v130h-160z"),
                Mark::Band => shaded("M0 15h280v130h-280z"),
                Mark::Frontier => self.line(mark, &format!("M0 80h68m144 0h68{}", ring(140, 80))),
                Mark::Points => marker.clone(),
                Mark::Chosen => format!("<g fill=\"currentColor\">{marker}</g>"),
                Mark::JoinedPoints => self.line(mark, "M0 80h280") + &marker,
                _ => self.line(mark, "M0 80h280"),
            };
        }
        self.group(&shapes)
    }
}
