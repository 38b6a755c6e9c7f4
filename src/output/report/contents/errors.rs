//! Outcomes against the share of wrong answers, in a game that has those.

use super::axes::scale_for_span;
use super::work::MOST_PANELS;
use crate::analysis::{Group, StudyData};
use crate::content::{
    Axis, Curves, Detail, Exhibit, Language, Mark, Panel, Point, Scale, Series, say,
};
use crate::game::params::{Params, spelled};
use crate::output::sentences::names::size_and_conditions;
use crate::output::sentences::quoted;
use crate::per_game::presentation;
use crate::stats::Estimate;
use crate::support::lists::{evenly, extremes, group_by};

const MOST_POINTS: usize = 200;
const MOST_SWEEPS_TOLD: usize = 4;
/// An axis is logarithmic if its highest value is this many times its lowest.
const WIDE_SPAN_OF_SHARES: f64 = 10.0;
const WIDE_SPAN_OF_OUTCOMES: f64 = 50.0;
/// The bound is drawn through so many points.
const STEPS_OF_THE_BOUND: usize = 48;
/// It reaches this many times further than the strategies do.
const REACH_OF_THE_BOUND: f64 = 1.5;

/// `None` for any other game.
pub fn exhibit(data: &StudyData, language: &Language) -> Option<Exhibit> {
    let errors = data.terms().error_measure()?;
    let rivals = data.rivals(data.groups());
    let shown = evenly(&rivals, MOST_PANELS);
    let mut panels = Vec::new();
    let bound_name = say!(language, "series-error-bound");
    let mut has_bound = false;
    let mut has_moved_a_point = false;
    for at_one_size in &shown {
        let groups = Vec::from_iter(evenly(at_one_size, MOST_POINTS).into_iter().copied());
        let curves = curves(&groups, data, language);
        has_bound |= curves.series.iter().any(|each| each.name == bound_name);
        has_moved_a_point |=
            curves.x.scale == Scale::Log && groups.iter().any(|group| percent(group).value == 0.0);
        let title = size_and_conditions(at_one_size[0], data, language);
        panels.push(Panel::curves(title, curves));
    }

    let mut caption = vec![say!(language, "errors-caption")];
    caption.extend(about_sweeps(shown[0], data, language));
    caption.extend(language.say_if(has_bound, "errors-bound"));
    caption.extend(language.say_if(has_moved_a_point, "errors-never-wrong"));
    let has_unfinished = data.groups().any(|group| group.unfinished > 0);
    caption.extend(language.say_if(has_unfinished, "means-arrows"));
    let is_cut = shown.len() < rivals.len() || shown.iter().any(|each| each.len() > MOST_POINTS);
    caption.extend(language.say_if(is_cut, "errors-selection"));
    let [y, x] = [data.measure(), errors].map(|measure| language.name_of(measure));
    let title = say!(language, "frontier-title", y, x);
    Some(Exhibit::panels("errors", title, caption.join(" "), panels))
}

fn percent(group: &Group) -> Estimate {
    let share = group.share_of_errors();
    share.expect("its game has errors").times(100.0)
}

/// A logarithmic axis has no place for a sample without errors, so that goes to its upper limit.
fn place_on_a_log_axis(group: &Group) -> f64 {
    let Estimate { value, high, .. } = percent(group);
    if value > 0.0 { value } else { high }
}

fn curves(groups: &[&Group], data: &StudyData, language: &Language) -> Curves {
    let places = groups.iter().map(|group| place_on_a_log_axis(group));
    let scale = scale_for_span(places, WIDE_SPAN_OF_SHARES);
    let mut all = Vec::new();
    for (name, members) in group_by(groups.iter().copied(), |group| family(group, data)) {
        let mut series = Series::new(name, Mark::Points, []);
        for group in members {
            let x = percent(group);
            let place = match scale {
                Scale::Log => place_on_a_log_axis(group),
                _ => x.value,
            };
            series.points.push(Point::new(place, group.mean().shown()));
            let label = group.label().into();
            series.details.push(Detail { label, x });
        }
        all.push(series);
    }
    let means = groups.iter().map(|group| group.moments.mean);
    let y_scale = scale_for_span(means, WIDE_SPAN_OF_OUTCOMES);
    let limit = limit_line(&all, data, language);
    all.extend(bound(&all, &scale, groups[0], data, language));
    all.extend(limit);
    Curves {
        x: Axis::new(say!(language, "axis-errors"), scale).in_percent(),
        y: Axis::new(language.mean_of(data.measure()), y_scale),
        series: all,
    }
}

/// Strategies that differ only in a swept number lie on one curve, and share a colour.
fn family(group: &Group, data: &StudyData) -> String {
    let mut words = Params::default();
    for (key, value) in group.cell.swept.0.iter() {
        if !value.is_number() && !data.terms().conditions.contains(key) {
            words.set(key, value.clone());
        }
    }
    words.appended_to(&group.cell.base_label)
}

/// The points have no labels, so the caption says which way each sweep runs.
fn about_sweeps(at_one_size: &[&Group], data: &StudyData, language: &Language) -> Vec<String> {
    let mut sentences = Vec::new();
    for (name, members) in group_by(at_one_size.iter().copied(), |group| family(group, data)) {
        let by_errors = |a: &&&Group, b: &&&Group| percent(a).value.total_cmp(&percent(b).value);
        let leftmost = members.iter().min_by(by_errors);
        let ends = leftmost.zip(members.iter().max_by(by_errors));
        let Some((left, right)) = ends else { continue };
        for (key, value) in left.cell.swept.0.iter() {
            let other = right.cell.swept.value(key);
            if value != other {
                sentences.push(say!(
                    language,
                    "errors-sweep",
                    strategy = quoted(&name, language),
                    key,
                    left = spelled(value),
                    right = spelled(other),
                ));
            }
        }
    }
    sentences.truncate(MOST_SWEEPS_TOLD);
    sentences
}

fn limit_line(strategies: &[Series], data: &StudyData, language: &Language) -> Option<Series> {
    let limit = data.study.most_errors.filter(|&limit| limit > 0.0)?;
    let (lowest, highest) = extremes(Series::points_of(strategies).map(|point| point.y.value))?;
    let ends = [lowest / REACH_OF_THE_BOUND, highest].map(|y| Point::exact(100.0 * limit, y));
    let name = say!(language, "series-limit");
    Some(Series::new(name, Mark::Reference, ends))
}

fn bound(
    strategies: &[Series],
    scale: &Scale,
    group: &Group,
    data: &StudyData,
    language: &Language,
) -> Option<Series> {
    let places = || Series::points_of(strategies).map(|point| point.x);
    let lowest = places().fold(f64::INFINITY, f64::min) / REACH_OF_THE_BOUND;
    let highest = (places().fold(0.0, f64::max) * REACH_OF_THE_BOUND).min(100.0);
    // If none is ever wrong, the line still needs some length.
    let highest = if highest > 0.0 { highest } else { 1.0 };
    let mut shares = Vec::new();
    for step in 0..=STEPS_OF_THE_BOUND {
        let along = step as f64 / STEPS_OF_THE_BOUND as f64;
        let percent = match scale {
            Scale::Log => lowest * libm::pow(highest / lowest, along),
            _ => highest * along,
        };
        shares.push(percent / 100.0);
    }
    let means = presentation(data.game()?.about()).best_means_at(&group.cell.setup, &shares)?;
    let mut series = Series::new(say!(language, "series-error-bound"), Mark::Reference, []);
    for (share, mean) in shares.into_iter().zip(means) {
        if mean > 0.0 {
            series.points.push(Point::exact(100.0 * share, mean));
        }
    }
    (!series.points.is_empty()).then_some(series)
}
