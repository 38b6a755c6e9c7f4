//! Sorts the points of a requested figure into lines, and too many lines into panels.

use indexmap::{IndexMap, IndexSet};

use super::axes::{GroupOnAxis, MOST_LINES};
use super::captions::{at_size, with_study};
use crate::analysis::Group;
use crate::content::{Language, say};
use crate::game::params::spelled;
use crate::support::lists::group_by;

pub const MOST_PANELS: usize = 12;
/// Where no parameter sorts them.
const LINES_PER_PANEL: usize = 4;

pub struct Line<'a> {
    pub name: String,
    /// From the left.
    pub points: Vec<GroupOnAxis<'a>>,
}

/// With its title.
pub type LinesOfPanel<'a> = (String, Vec<Line<'a>>);

/// Something in which cells differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dimension<'a> {
    Size,
    Parameter(&'a str),
}

impl Dimension<'_> {
    /// `beta = 3`; `None` for a strategy that is not swept over it.
    fn setting(self, group: &Group, language: &Language) -> Option<String> {
        match self {
            Self::Size => Some(say!(language, "series-size", n = group.n())),
            Self::Parameter(key) => {
                Some(format!("{key} = {}", spelled(group.cell.swept.0.get(key)?)))
            }
        }
    }
}

struct Sorter<'s, 'a> {
    points: &'s [GroupOnAxis<'a>],
    x: Dimension<'s>,
    has_sizes: bool,
    has_studies: bool,
    language: &'s Language,
}

pub fn panels<'a>(
    points: &[GroupOnAxis<'a>],
    x: Dimension,
    language: &Language,
) -> Vec<LinesOfPanel<'a>> {
    let groups = || points.iter().map(|point| point.group);
    let sorter = Sorter {
        points,
        x,
        has_sizes: groups().any(|group| group.n() != points[0].group.n()),
        has_studies: groups().any(|group| group.cell.study != points[0].group.cell.study),
        language,
    };
    let by = sorter.dimensions_of_panels();
    if by.is_empty() {
        return in_turn(sorter.lines(points, &[]), language);
    }
    let by_title = sorter.by_title(&by);
    // A strategy outside the sweep stands in every panel, for comparison.
    let outside = by_title.get(&None).map_or(&[][..], Vec::as_slice);
    let mut panels = Vec::new();
    for (title, own) in &by_title {
        if let Some(title) = title {
            panels.push((title.clone(), sorter.lines(&[own, outside].concat(), &by)));
        }
    }
    panels
}

impl<'s, 'a: 's> Sorter<'s, 'a> {
    /// Without what the x axis and the panel's title say.
    fn name(&self, group: &Group, by: &[Dimension]) -> String {
        let mut keys = Vec::new();
        for dimension in by.iter().chain([&self.x]) {
            if let Dimension::Parameter(key) = dimension {
                keys.push(key);
            }
        }
        let mut label = group.cell.label_without(&keys);
        if self.has_studies {
            label = with_study(&label, group, self.language);
        }
        if self.has_sizes && self.x != Dimension::Size && !by.contains(&Dimension::Size) {
            label = at_size(&label, group.n(), self.language);
        }
        label
    }

    fn lines(&self, points: &[GroupOnAxis<'a>], by: &[Dimension]) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        let by_name = group_by(points.iter().copied(), |point| self.name(point.group, by));
        for (name, mut points) in by_name {
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            lines.push(Line { name, points });
        }
        lines
    }

    fn by_title(&self, by: &[Dimension]) -> IndexMap<Option<String>, Vec<GroupOnAxis<'a>>> {
        group_by(self.points.iter().copied(), |point| {
            let settings = by.iter().map(|it| it.setting(point.group, self.language));
            Some(settings.collect::<Option<Vec<String>>>()?.join(", "))
        })
    }

    /// One or two that leave few enough lines, in the fewest panels; or none.
    fn dimensions_of_panels(&self) -> Vec<Dimension<'s>> {
        if self.is_readable(&[]) {
            return Vec::new();
        }
        let mut dimensions = IndexSet::from([Dimension::Size]);
        for point in self.points {
            let keys = point.group.cell.swept.0.keys();
            dimensions.extend(keys.map(|key| Dimension::Parameter(key)));
        }
        dimensions.shift_remove(&self.x);

        let mut choices = Vec::new();
        for (place, &first) in dimensions.iter().enumerate() {
            choices.push(vec![first]);
            let earlier = dimensions.iter().take(place);
            choices.extend(earlier.map(|&second| vec![second, first]));
        }
        choices.retain(|by| self.is_readable(by));
        let cost = |by: &Vec<Dimension>| (by.len(), self.by_title(by).len());
        choices.into_iter().min_by_key(cost).unwrap_or_default()
    }

    fn is_readable(&self, by: &[Dimension]) -> bool {
        let by_title = self.by_title(by);
        // A strategy that has only some of them would put several lines under one name.
        let outside = by_title.get(&None).into_iter().flatten();
        let is_partly_swept = |point: &GroupOnAxis| {
            by.iter()
                .any(|dimension| dimension.setting(point.group, self.language).is_some())
        };
        by_title.len() <= MOST_PANELS
            && self.lines(self.points, by).len() <= MOST_LINES
            && !outside.into_iter().any(is_partly_swept)
    }
}

/// In one panel if they are few, and else some at a time.
fn in_turn<'a>(lines: Vec<Line<'a>>, language: &Language) -> Vec<LinesOfPanel<'a>> {
    if lines.len() <= MOST_LINES {
        return vec![(String::new(), lines)];
    }
    let all = lines.len();
    let per_panel = LINES_PER_PANEL.max(all.div_ceil(MOST_PANELS));
    let mut lines = lines.into_iter();
    let mut panels = Vec::new();
    for first in (1..=all).step_by(per_panel) {
        let last = all.min(first + per_panel - 1);
        let title = say!(language, "panel-of-series", first, last, all);
        panels.push((title, lines.by_ref().take(per_panel).collect()));
    }
    panels
}
