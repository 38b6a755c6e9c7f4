//! Sorts the points of a requested figure into lines, and too many lines into panels.

use indexmap::{IndexMap, IndexSet};

use super::axes::{GroupOnAxis, MOST_LINES};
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

pub struct LinesOfPanel<'a> {
    pub title: String,
    pub lines: Vec<Line<'a>>,
}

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
    let has_sizes = points
        .iter()
        .any(|point| point.group.n() != points[0].group.n());
    let sorter = Sorter {
        points,
        x,
        has_sizes,
        has_studies: points
            .iter()
            .any(|point| point.group.cell.study != points[0].group.cell.study),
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
            panels.push(LinesOfPanel {
                title: title.clone(),
                lines: sorter.lines(&[own, outside].concat(), &by),
            });
        }
    }
    panels
}

/// Two studies may have the same label.
pub fn with_study(label: String, group: &Group, has_studies: bool, language: &Language) -> String {
    if has_studies {
        say!(
            language,
            "label-of-study",
            label = label,
            study = &group.cell.study
        )
    } else {
        label
    }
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
        let label = with_study(
            group.cell.label_without(&keys),
            group,
            self.has_studies,
            self.language,
        );
        if self.has_sizes && self.x != Dimension::Size && !by.contains(&Dimension::Size) {
            return say!(self.language, "label-at-size", label = label, n = group.n());
        }
        label
    }

    fn lines(&self, points: &[GroupOnAxis<'a>], by: &[Dimension]) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for (name, mut points) in
            group_by(points.iter().copied(), |point| self.name(point.group, by))
        {
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            lines.push(Line { name, points });
        }
        lines
    }

    fn by_title(&self, by: &[Dimension]) -> IndexMap<Option<String>, Vec<GroupOnAxis<'a>>> {
        group_by(self.points.iter().copied(), |point| {
            let settings = by
                .iter()
                .map(|dimension| dimension.setting(point.group, self.language));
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
            choices.extend(
                dimensions
                    .iter()
                    .take(place)
                    .map(|&second| vec![second, first]),
            );
        }
        choices.retain(|by| self.is_readable(by));
        let fewest_panels = choices
            .into_iter()
            .min_by_key(|by| (by.len(), self.by_title(by).len()));
        fewest_panels.unwrap_or_default()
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
        return vec![LinesOfPanel {
            title: String::new(),
            lines,
        }];
    }
    let count = lines.len();
    let per_panel = LINES_PER_PANEL.max(count.div_ceil(MOST_PANELS));
    let mut panels = Vec::new();
    for (panel, members) in group_by(lines.into_iter().enumerate(), |(place, _)| {
        place / per_panel
    }) {
        let first = panel * per_panel + 1;
        panels.push(LinesOfPanel {
            title: say!(
                language,
                "panel-of-series",
                first = first,
                last = first + members.len() - 1,
                all = count
            ),
            lines: members.into_iter().map(|(_, line)| line).collect(),
        });
    }
    panels
}
