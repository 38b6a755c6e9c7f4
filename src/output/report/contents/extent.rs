//! Places groups on the x axis: by their size, or by their game's extent, such as its number of codes.

use super::axes::{GroupOnAxis, size_axis};
use super::lines::{Dimension, Line};
use crate::analysis::{Group, StudyData};
use crate::content::{Axis, Language, Scale, say};
use crate::output::sentences::names::size_and_conditions;

/// An x axis, and the points on it.
pub struct Along<'a> {
    pub axis: Axis,
    pub points: Vec<GroupOnAxis<'a>>,
    /// What changes along a line.
    pub dimension: Dimension<'a>,
}

pub fn along_n<'a>(data: &StudyData, groups: Vec<&'a Group<'a>>, language: &Language) -> Along<'a> {
    Along {
        axis: size_axis(data, groups.iter().map(|group| group.n()), language),
        points: groups.into_iter().map(GroupOnAxis::at_its_size).collect(),
        dimension: Dimension::Size,
    }
}

/// `None` unless the game has an extent, and it knows that of each group. With only one n, lines
/// follow the game's other key.
pub fn along<'a>(
    data: &StudyData,
    groups: &[&'a Group<'a>],
    language: &Language,
) -> Option<Along<'a>> {
    let game = data.game()?;
    let extent = game.about().extent.as_ref()?;
    let mut points = Vec::new();
    for &group in groups {
        let x = game.properties_of(&group.cell.setup)?.extent?;
        points.push(GroupOnAxis { x, group });
    }
    let has_sizes = groups.iter().any(|group| group.n() != groups[0].n());
    Some(Along {
        axis: Axis::new(language.plural(&extent.noun), Scale::Log2),
        points,
        dimension: match has_sizes {
            true => Dimension::Size,
            false => Dimension::Parameter(extent.key),
        },
    })
}

/// What the axis' ends stand for, since sentences speak of n and the game's keys.
pub fn about_the_ends(data: &StudyData, lines: &[Line], language: &Language) -> Option<String> {
    let points = || lines.iter().flat_map(|line| &line.points);
    let ends = [
        points().min_by(|a, b| a.x.total_cmp(&b.x))?,
        points().max_by(|a, b| a.x.total_cmp(&b.x))?,
    ];
    let [low, high] = ends.map(|end| language.significant(end.x.log2(), 3));
    let [first, last] = ends.map(|end| size_and_conditions(end.group, data, language));
    Some(say!(language, "extent-ends", low, first, high, last))
}
