//! Which colour and shape each series has.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use plotters::coord::CoordTranslate;
use plotters::prelude::*;

use super::canvas::{Area, Canvas, OWN, put};
use super::svg::Size;
use crate::content::{Mark, Panel, Plot};

/// Okabe and Ito's colours for colour-blind readers, with brown and grey in place of yellow and
/// black, so that all show on light and on dark.
const COLOURS: [&str; 8] = [
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#8C6D31", "#7F7F7F",
];
/// For the sizes in one figure, from the smallest up. No strategy has these.
const SHADES_OF_SIZES: [&str; 4] = ["#B49BDB", "#9368CC", "#6F3BB0", "#45197A"];
const NEUTRAL: &str = "#555555";
/// Around the centre, after the circle: square, triangle, diamond, triangle on its tip.
const SHAPES: [&[(i32, i32)]; 4] = [
    &[(-32, -32), (32, -32), (32, 32), (-32, 32)],
    &[(0, -46), (42, 28), (-42, 28)],
    &[(0, -48), (44, 0), (0, 48), (-44, 0)],
    &[(0, 46), (42, -28), (-42, -28)],
];
const RADIUS: i32 = 36;
pub const RADIUS_OF_A_RING: i32 = 72;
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
    is_a_size: bool,
}

fn is_neutral(marks: &[Mark]) -> bool {
    use Mark::{Band, ExactSteps, Frontier, Reference, Rest};
    let is_neutral =
        |mark: &Mark| matches!(mark, Reference | ExactSteps(_) | Frontier | Band | Rest(_));
    marks.iter().all(is_neutral)
}

impl Palette {
    /// Gives these names blue, vermilion, green and so on, for what these colours mean.
    pub fn fix(&mut self, names: impl IntoIterator<Item = String>) {
        self.slots.extend(names.into_iter().zip(0..));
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
    let mut add = |name, mark| marks.entry(name).or_default().push(mark);
    let column = Mark::Columns(1);
    for panel in panels {
        match &panel.plot {
            Plot::Curves(plot) => plot.series.iter().for_each(|it| add(&it.name, it.mark)),
            Plot::Bars(plot) if plot.parts.len() == 1 => {
                plot.rows.iter().for_each(|bar| add(&bar.name, column))
            }
            Plot::Bars(plot) => plot.parts.iter().for_each(|part| add(part, column)),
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
    let series = panels.iter().flat_map(|panel| match &panel.plot {
        Plot::Curves(plot) => &plot.series[..],
        _ => &[],
    });
    let sizes = series.filter(|each| each.is_a_size);
    let sizes: HashSet<&str> = sizes.map(|each| each.name.as_str()).collect();
    let coloured = named.iter().filter(|(_, marks)| !is_neutral(marks));
    let coloured: Vec<&str> = coloured.map(|&(name, _)| name).collect();
    let are_shades = sizes.len() == coloured.len() && sizes.len() <= SHADES_OF_SIZES.len();
    let mut slots = if let [only] = panels
        && let Plot::Bars(bars) = &only.plot
        && !bars.are_good.is_empty()
    {
        bars.are_good.iter().map(slot_of_news).collect()
    } else if are_shades && sizes.len() == 1 {
        vec![2]
    } else if are_shades {
        let shade = |place| place * (SHADES_OF_SIZES.len() - 1) / (sizes.len() - 1);
        (0..sizes.len()).map(shade).collect()
    } else {
        palette.slots_of(&coloured)
    };
    slots.extend(0..named.len() - coloured.len());

    let mut keys = Vec::new();
    for (index, ((name, marks), slot)) in named.into_iter().zip(slots).enumerate() {
        keys.push(Key {
            name: name.into(),
            index,
            marks,
            slot,
            is_a_size: sizes.contains(name),
        });
    }
    keys
}

impl Key {
    pub(super) fn named<'a>(legend: &'a [Key], name: &str) -> &'a Key {
        let key = legend.iter().find(|key| key.name == name);
        key.expect("the legend is made from the same panels")
    }

    /// What `draw` adds has this key's colour.
    pub(super) fn group(&self, canvas: &Canvas, draw: impl FnOnce()) {
        let (class, colour) = if is_neutral(&self.marks) {
            ("neutral".into(), NEUTRAL)
        } else if self.is_a_size {
            let shade = self.slot % SHADES_OF_SIZES.len();
            (format!("size-{shade}"), SHADES_OF_SIZES[shade])
        } else {
            let colour = self.slot % COLOURS.len();
            (format!("colour-{colour}"), COLOURS[colour])
        };
        let attributes = format!(
            "class=\"series {class}\" data-series=\"{}\" color=\"{colour}\" stroke=\"currentColor\" stroke-width=\"15\" fill=\"none\"",
            self.index
        );
        canvas.group(&attributes, draw);
    }

    /// Its size is in percent of the usual one.
    pub(super) fn marker<C: CoordTranslate>(&self, area: &Area<C>, at: C::From, size: i32) {
        let centre = EmptyElement::at(at);
        match (self.slot % (SHAPES.len() + 1)).checked_sub(1) {
            None => put(area, centre + Circle::new((0, 0), RADIUS * size / 100, OWN)),
            Some(shape) => {
                let corners = SHAPES[shape].iter().chain(&SHAPES[shape][..1]);
                let corners =
                    Vec::from_iter(corners.map(|(x, y)| (x * size / 100, y * size / 100)));
                put(area, centre + PathElement::new(corners, OWN));
            }
        }
    }

    /// What `draw` adds has the strokes of a line with this `mark`.
    pub(super) fn line(&self, mark: Mark, canvas: &Canvas, draw: impl FnOnce()) {
        let attributes = match mark {
            Mark::Reference => {
                // Once the dashes are used up, lines get thicker.
                let width = 15 + 13 * (self.slot / DASHES.len() % 3);
                let dashes = DASHES[self.slot % DASHES.len()];
                format!("stroke-dasharray=\"{dashes}\" stroke-width=\"{width}\"")
            }
            Mark::JoinedPoints => "stroke-dasharray=\"16 24\" stroke-width=\"14\"".into(),
            Mark::Trace | Mark::Frontier => "stroke-width=\"9\" stroke-linejoin=\"round\"".into(),
            _ => "stroke-width=\"17\"".into(),
        };
        canvas.group(&attributes, draw);
    }

    /// In a box of 280 by 160.
    pub fn swatch(&self) -> String {
        let (width, height) = (280, 160);
        let canvas = Canvas::new(Size { width, height });
        let area = canvas.area();
        let line =
            |mark, from, to| self.line(mark, &canvas, || canvas.path(&[(from, 80), (to, 80)], OWN));
        let block = |from, to, style| canvas.rectangle([(from, 15), (to, 145)], style);
        let marker = || self.marker(&area, (140, 80), 100);
        let mut marks = self.marks.clone();
        marks.dedup();
        self.group(&canvas, || {
            for &mark in marks.iter().take(2) {
                match mark {
                    Mark::Columns(_) | Mark::Rest(_) => block(60, 220, OWN.filled()),
                    Mark::Band => block(0, 280, OWN.mix(0.3).filled()),
                    Mark::Frontier => {
                        line(mark, 0, 140 - RADIUS_OF_A_RING);
                        line(mark, 140 + RADIUS_OF_A_RING, 280);
                        let ring = Circle::new((140, 80), RADIUS_OF_A_RING, OWN);
                        self.line(mark, &canvas, || put(&area, ring));
                    }
                    Mark::Points => marker(),
                    Mark::Chosen => canvas.group("fill=\"currentColor\"", marker),
                    Mark::JoinedPoints => {
                        line(mark, 0, 280);
                        marker();
                    }
                    _ => line(mark, 0, 280),
                }
            }
        });
        canvas.finish()
    }
}
