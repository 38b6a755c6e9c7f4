//! Places groups on the x axis by their game's extent, such as its number of codes.

use super::axes::GroupOnAxis;
use super::lines::Dimension;
use crate::analysis::{Group, StudyData};
use crate::content::{Axis, Language, Scale};

pub struct AlongExtent<'a> {
    pub axis: Axis,
    pub points: Vec<GroupOnAxis<'a>>,
    /// What changes along a line: n, or if there is only one, the game's other key.
    pub dimension: Dimension<'static>,
}

/// `None` unless the game has an extent, and it knows that of each group.
pub fn along<'a>(
    data: &StudyData,
    groups: &[&'a Group<'a>],
    language: &Language,
) -> Option<AlongExtent<'a>> {
    let game = data.game()?;
    let extent = game.about().extent.as_ref()?;
    let mut points = Vec::new();
    for &group in groups {
        let x = game.properties_of(&group.cell.setup)?.extent?;
        points.push(GroupOnAxis { x, group });
    }
    let has_sizes = groups.iter().any(|group| group.n() != groups[0].n());
    Some(AlongExtent {
        axis: Axis::new(language.plural(&extent.noun), Scale::Log2),
        points,
        dimension: if has_sizes {
            Dimension::Size
        } else {
            Dimension::Parameter(extent.key)
        },
    })
}
