//! How the interval narrows, and how many guesses are wasted, move by move.

use super::axes::{MOST_LINES, simulated_and_exact};
use super::captions::about_exact_lines;
use super::selection::varied;
use crate::analysis::{Group, StudyData, at_commonest_size};
use crate::content::{
    Axis, Curves, Datum, Exhibit, Language, Panel, Point, Scale, Series, Table, say,
};
use crate::game::MoveQuantity;
use crate::output::sentences::quoted;
use crate::stats::Estimate;
use crate::support::lists::extremes;

/// A move is drawn if it was made in this share of the games.
const LEAST_SHARE: f64 = 0.02;
/// Two factors that are closer than this teach nothing.
const NOTABLE_GAP: f64 = 0.01;
/// Around the factors, on their axis.
const MARGIN: f64 = 0.03;
/// Moves have a logarithmic axis if one strategy makes this many times as many as another.
const WIDE_SPAN: f64 = 6.0;

pub fn exhibits(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let followed = Vec::from_iter(data.groups().filter(|group| !group.moves.is_empty()));
    let at_one_size = at_commonest_size(followed.iter().copied(), |group| group.n());
    let places = varied(&at_one_size, data, MOST_LINES);
    let drawn: Vec<&Group> = places.iter().map(|&place| at_one_size[place]).collect();
    let Some(first) = drawn.first() else {
        return Vec::new();
    };
    let size = language.count_of(first.n(), &data.terms().size);
    let mut figures = vec![
        widths_and_waste(&drawn, &size, language),
        shrinking(&drawn, &size, language),
    ];
    if drawn.len() < followed.len() {
        for figure in &mut figures {
            figure.caption += &format!(" {}", say!(language, "by-move-selection"));
        }
    }
    figures.push(table(&followed, language));
    figures
}

fn widths_and_waste(groups: &[&Group], size: &str, language: &Language) -> Exhibit {
    let widths = series(groups, MoveQuantity::TypicalWidth, 1.0);
    let mut caption = vec![say!(language, "by-move-caption")];
    caption.extend(about_exact_lines(&widths, language));
    let width_axis = Axis::new(say!(language, "axis-typical-width"), Scale::Log);
    let mut waste_axis = Axis::new(say!(language, "axis-wasted-share"), Scale::Linear).in_percent();
    waste_axis.also_fits = vec![100.0];
    let waste = series(groups, MoveQuantity::Wasted, 100.0);
    let panels = vec![
        panel(width_axis, widths, language),
        panel(waste_axis, waste, language),
    ];
    let title = say!(language, "by-move-title", size);
    Exhibit::panels("by-move", title, caption.join(" "), panels)
}

fn shrinking(groups: &[&Group], size: &str, language: &Language) -> Exhibit {
    let means = series(groups, MoveQuantity::Shrink, 1.0);
    let typical = series(groups, MoveQuantity::TypicalShrink, 1.0);
    // On an axis from 0, the gap between the two would hardly show.
    let points = Series::points_of(&means).chain(Series::points_of(&typical));
    let (low, high) = extremes(points.map(|point| point.y.value)).unwrap_or((0.0, 1.0));
    let axis = |name| Axis {
        range: Some(((low - MARGIN).max(0.0), high + MARGIN)),
        ..Axis::new(say!(language, name), Scale::Linear)
    };
    let panels = vec![
        panel(axis("axis-shrink"), means, language),
        panel(axis("axis-typical-shrink"), typical, language),
    ];
    let mut caption = vec![say!(language, "shrink-caption")];
    caption.extend(groups.iter().find_map(|group| example(group, language)));
    let title = say!(language, "shrink-title", size);
    Exhibit::panels("shrink", title, caption.join(" "), panels)
}

/// `None` unless the two factors of its first guess differ.
fn example(group: &Group, language: &Language) -> Option<String> {
    let mean = group.shown_at_move(1, MoveQuantity::Shrink)?;
    let typical = group.shown_at_move(1, MoveQuantity::TypicalShrink)?;
    if mean.low - typical.high < NOTABLE_GAP {
        return None;
    }
    Some(say!(
        language,
        "shrink-example",
        strategy = quoted(group.label(), language),
        mean = language.estimate(&mean),
        typical = language.estimate(&typical),
    ))
}

fn panel(y: Axis, series: Vec<Series>, language: &Language) -> Panel {
    let lengths = series.iter().map(|each| each.points.len() as f64);
    let (fewest, most) = extremes(lengths).unwrap_or_default();
    let scale = Scale::Whole.or_log_if(most > WIDE_SPAN * fewest);
    let x = Axis::new(say!(language, "axis-move"), scale);
    Panel::curves(y.name.clone(), Curves { x, y, series })
}

fn series(groups: &[&Group], quantity: MoveQuantity, factor: f64) -> Vec<Series> {
    let mut series = Vec::new();
    for group in groups {
        let mut simulated = Vec::new();
        let mut exact = Vec::new();
        for (number, tally) in (1..).zip(&group.moves) {
            if (tally.games() as f64) < LEAST_SHARE * group.trials as f64 {
                break;
            }
            let Some(estimate) = group.at_move(number, quantity) else {
                continue;
            };
            let x = number as f64;
            simulated.push(Point::new(x, estimate.times(factor)));
            if let Some(value) = group.exactly_at_move(number, quantity) {
                exact.push(Point::exact(x, factor * value));
            }
        }
        series.extend(simulated_and_exact(group.label(), simulated, exact));
    }
    series
}

fn table(groups: &[&Group], language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for group in groups {
        for (number, tally) in (1..).zip(&group.moves) {
            rows.push(vec![
                Datum::text(group.label()),
                Datum::Count(group.n()),
                Datum::Count(number as u64),
                Datum::Count(tally.games()),
                checked(group, number, MoveQuantity::Width),
                checked(group, number, MoveQuantity::TypicalWidth),
                checked(group, number, MoveQuantity::Shrink),
                checked(group, number, MoveQuantity::TypicalShrink),
                Datum::or_empty(group.at_move(number, MoveQuantity::Wasted), Datum::Share),
            ]);
        }
    }
    let columns = language.columns(&[
        "Strategy",
        "n",
        "Move",
        "Games",
        "Mean width",
        "Typical width",
        "Mean shrink",
        "Typical shrink",
        "Wasted",
    ]);
    let [title, caption] = ["moves-title", "moves-caption"].map(|id| say!(language, id));
    Exhibit::table("moves", title, caption, Table::new(columns, rows))
}

fn checked(group: &Group, number: usize, quantity: MoveQuantity) -> Datum {
    let Some(simulated) = group.at_move(number, quantity) else {
        return Datum::Empty;
    };
    let exact = group.exactly_at_move(number, quantity);
    Datum::checked(simulated, exact.map(Estimate::exact))
}
