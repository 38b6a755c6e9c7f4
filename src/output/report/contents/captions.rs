//! The sentences and names that several kinds of exhibit share.

use crate::analysis::{Group, StudyData};
use crate::content::{Heat, Language, Mark, Series, say};
use crate::game::Direction;
use crate::output::sentences::TARGET_DIGITS;

/// The message `id`, which says in which direction the study's values are better.
pub fn which_way(id: &str, data: &StudyData, language: &Language) -> String {
    say!(language, id, better = data.measure().better.word())
}

/// The message `id`, which names the study's target. `None` if it has none.
pub fn with_target(id: &str, data: &StudyData, language: &Language) -> Option<String> {
    let Direction::Target(target) = data.measure().better else {
        return None;
    };
    let target = language.significant(target, TARGET_DIGITS);
    Some(say!(language, id, target))
}

/// How a game with errors is ranked. `None` for any other.
pub fn about_tiers(data: &StudyData, language: &Language) -> Option<String> {
    data.has_errors().then(|| match data.study.most_errors {
        Some(most) => say!(language, "tiers-with-limit", limit = language.percent(most)),
        None => say!(language, "tiers"),
    })
}

/// `None` if there are none.
pub fn about_exact_lines(series: &[Series], language: &Language) -> Option<String> {
    let has_exact = series.iter().any(|line| line.mark == Mark::Exact);
    language.say_if(has_exact, "means-exact-lines")
}

/// What a ≈ in its cells means, if any has one.
pub fn about_simulated_cells(heat: &Heat, language: &Language) -> Option<String> {
    language.say_if(heat.mixes_exact_and_simulated(), "heat-simulated")
}

pub fn with_size(what: String, size: String, language: &Language) -> String {
    say!(language, "title-with-size", what, size, sized = true)
}

pub fn at_size(label: &str, n: u64, language: &Language) -> String {
    say!(language, "label-at-size", label, n)
}

/// Two studies may have the same label.
pub fn with_study(label: &str, group: &Group, language: &Language) -> String {
    let study = &group.cell.study;
    say!(language, "label-of-study", label, study)
}
