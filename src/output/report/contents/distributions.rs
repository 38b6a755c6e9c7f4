//! How outcomes are spread, with the exact law drawn over the sample.

use super::{MOST_LINES, capitalised};
use crate::analysis::{Group, StudyData, at_commonest_size, evenly};
use crate::content::exhibit::{Axis, Curves, Exhibit, Mark, Panel, Plot, Point, Scale, Series};
use crate::stats::{Distribution, Estimate};
use crate::support::text::grouped;

const MOST_COLUMNS: u64 = 40;
/// The share left out at each end, so that the figure does not grow with the number of trials.
const TRIMMED: u64 = 2000;

pub fn overview(data: &StudyData) -> Option<Exhibit> {
    let field = at_commonest_size(
        data.groups()
            .filter(|group| !group.is_deterministic)
            .map(|group| (group.n(), group)),
    );
    let about = data.game.about();
    let title = format!(
        "{} per game with {}",
        capitalised(about.outcome),
        about.sized(field.first()?.n())
    );
    let chosen: Vec<_> = evenly(&field, MOST_LINES)
        .into_iter()
        .map(|group| (group.cell.label.clone(), *group))
        .collect();
    let (panels, mut caption) = panels(&chosen, about.outcome);
    if chosen.len() < field.len() {
        caption += &format!(
            " Of {} strategies, {} are shown.",
            grouped(field.len()),
            chosen.len()
        );
    }
    Some(Exhibit::panels("distribution", title, caption, panels))
}

/// One panel for each named group, and their caption.
pub fn panels(groups: &[(String, &Group)], outcome: &str) -> (Vec<Panel>, String) {
    let laws: Vec<Option<Distribution>> = groups.iter().map(|(_, group)| group.law()).collect();
    let own: Vec<(u64, u64)> = groups.iter().map(|(_, group)| bulk(group)).collect();
    let common = own.iter().fold((u64::MAX, 0), |(low, high), range| {
        (low.min(range.0), high.max(range.1))
    });
    // One axis makes panels comparable, unless it would squeeze some into a single column.
    let is_shared = own
        .iter()
        .all(|(low, high)| common.1 - common.0 <= (MOST_COLUMNS - 1).max(6 * (high - low)));
    let panel = |index: usize| {
        let ((name, group), law, own) = (&groups[index], &laws[index], own[index]);
        let bins = Bins::over(if is_shared { common } else { own });
        let mut series = vec![bins.simulated(name, group, Mark::Columns(bins.width))];
        series.extend(law.iter().map(|law| bins.exact(law)));
        let (x, y) = (
            Axis::new(outcome, Scale::Whole),
            Axis::new("games (%)", Scale::Linear),
        );
        Panel {
            title: if groups.len() > 1 {
                name.clone()
            } else {
                String::new()
            },
            plot: Plot::Curves(Curves { x, y, series }),
        }
    };
    let caption = [
        "Columns are the simulated shares of games, without the rarest outcomes at either end; the further right they reach, the worse a game can go.",
        if laws.iter().any(Option::is_some) {
            " The short lines are the exact probabilities."
        } else {
            ""
        },
        if groups.iter().any(|(_, group)| group.unfinished > 0) {
            " Unfinished games are in the last column."
        } else {
            ""
        },
        if is_shared {
            ""
        } else {
            " Each panel has an axis of its own."
        },
    ];
    ((0..groups.len()).map(panel).collect(), caption.concat())
}

pub fn bulk(group: &Group) -> (u64, u64) {
    let trimmed = group.trials / TRIMMED;
    (
        group.histogram.at_rank(trimmed + 1),
        group.histogram.at_rank(group.trials - trimmed),
    )
}

pub struct Bins {
    starts: Vec<u64>,
    width: u64,
}

impl Bins {
    pub fn over((low, high): (u64, u64)) -> Self {
        let (low, high) = if high - low < 4 {
            (low.saturating_sub(1), high + 1)
        } else {
            (low, high)
        };
        let width = (high - low + 1).div_ceil(MOST_COLUMNS);
        Self {
            starts: (0..MOST_COLUMNS)
                .map(|bin| low + bin * width)
                .take_while(|&start| start <= high)
                .collect(),
            width,
        }
    }

    pub fn simulated(&self, name: &str, group: &Group, mark: Mark) -> Series {
        let point = |&start: &u64| {
            let share = Estimate::share(
                group.histogram.count_within(start, start + self.width - 1),
                group.trials,
            );
            Point {
                x: start as f64,
                y: Estimate::sum([(100.0, share)]),
            }
        };
        Series {
            name: name.into(),
            mark,
            points: self.starts.iter().map(point).collect(),
        }
    }

    fn exact(&self, law: &Distribution) -> Series {
        let shares = self.starts.iter().map(|&start| {
            (
                start as f64,
                100.0 * law.within(start, start + self.width - 1),
            )
        });
        Series::of_values(
            "exact",
            Mark::ExactSteps(self.width),
            shares.filter(|(_, share)| *share > 0.0),
        )
    }
}
