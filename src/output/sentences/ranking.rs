//! Who wins, and by how much.

use super::quoted;
use crate::analysis::findings::{Condition, Gap, Ranking, Standings, conditions_to_tell};
use crate::analysis::reliability::Bar;
use crate::analysis::{Group, StudyData};
use crate::content::{Language, say};
use crate::results::Statistic;
use crate::support::words::Words;

const MOST_NAMED: usize = 3;
/// From this ratio on, a factor reads better than a percentage.
const LARGE_RATIO: f64 = 2.0;

pub fn sentences(ranking: &Ranking, language: &Language) -> Vec<String> {
    let mut sentences = about_outcomes(ranking, language);
    // Where every strategy left games unfinished, no sentence is about any one of them.
    let names_the_best =
        !matches!(ranking.standings, Standings::NoWinner(_)) || !ranking.less_reliable.is_empty();
    if names_the_best {
        sentences.splice(1..1, about_errors(ranking, language));
        sentences.splice(1..1, about_wins(ranking, language));
    }
    let mut less_reliable = Vec::new();
    for &group in &ranking.less_reliable {
        less_reliable.push(names(&[group], ranking, language));
    }
    if !less_reliable.is_empty() {
        sentences.push(say!(
            language,
            "ranking-less-reliable",
            limit = matches!(ranking.bar, Bar::Limit(_)),
            strategies = language.short_list(&less_reliable, MOST_NAMED),
            unit = language.plural(&ranking.best.measure().unit),
        ));
    }
    sentences
}

/// Of the best strategy. `None` in a game for one.
fn about_wins(ranking: &Ranking, language: &Language) -> Option<String> {
    let best = ranking.best;
    let share = |statistic| {
        let exact = best.exact(statistic);
        language.share(&exact.unwrap_or_else(|| best.simulated(statistic)))
    };
    best.is_lead().then(|| {
        say!(
            language,
            "ranking-wins",
            strategy = names(&[best], ranking, language),
            wins = share(Statistic::Wins),
            draws = share(Statistic::Draws),
            losses = share(Statistic::Losses),
        )
    })
}

/// Of the best strategy. `None` in a game without errors.
fn about_errors(ranking: &Ranking, language: &Language) -> Option<String> {
    let share = ranking.best.share_of_errors()?;
    let (leaders, has_rivals) = match &ranking.standings {
        Standings::Ranked { leaders, .. } => (leaders.len(), true),
        Standings::NoWinner(field) => (field.len(), false),
        Standings::Alone => (1, false),
    };
    let (id, limit) = match ranking.bar {
        Bar::Limit(limit) if share.high <= limit => ("ranking-errors-within", limit),
        Bar::Limit(limit) => ("ranking-errors-near", limit),
        Bar::MissedLimit(limit) => ("ranking-errors-over", limit),
        Bar::Rivals if has_rivals => ("ranking-errors-among-rivals", 0.0),
        Bar::Rivals => ("ranking-errors", 0.0),
    };
    let errors = say!(
        language,
        "errors-of-the-best",
        leaders = leaders,
        share = language.share(&share)
    );
    Some(say!(
        language,
        id,
        errors = errors,
        limit = language.percent(limit)
    ))
}

fn about_outcomes(ranking: &Ranking, language: &Language) -> Vec<String> {
    let best = ranking.best;
    let setting = setting(ranking, language);
    let mean = language.amount(&best.best_known_mean(), &best.measure().unit);
    let opening = |id: &str, groups: &[&Group]| {
        say!(
            language,
            id,
            setting = &setting,
            strategies = names(groups, ranking, language),
            mean = &mean,
            exact = best.stored_exact_mean().is_some(),
        )
    };
    let (leaders, is_exact, is_tentative, behind, unranked) = match &ranking.standings {
        Standings::Alone => return vec![opening("ranking-alone", &[best])],
        Standings::NoWinner(field) if !ranking.less_reliable.is_empty() => {
            return vec![opening("ranking-no-reliable-winner", field)];
        }
        Standings::NoWinner(_) => {
            return vec![say!(language, "ranking-no-winner", setting = &setting)];
        }
        Standings::Ranked {
            leaders,
            is_exact,
            is_tentative,
            behind,
            unranked,
        } => (leaders, *is_exact, *is_tentative, behind, unranked),
    };

    let mut sentences = vec![match leaders.len() {
        // "Wins" and "leads" would be read as being about its opponent.
        1 if best.is_lead() => opening("ranking-best-reply", leaders),
        1 if is_tentative => opening("ranking-leader", leaders),
        1 => opening("ranking-winner", leaders),
        _ if is_exact => opening("ranking-tie", leaders),
        _ => opening("ranking-too-close", leaders),
    }];
    // Outcomes have a table of all gaps.
    let has_table = ranking.study.is_about_outcomes() && behind.len() > 1;
    if let Some(nearest) = behind.first().filter(|_| !has_table) {
        let gap = gap_in_words(nearest, ranking, language);
        sentences.push(say!(
            language,
            "ranking-next",
            others = behind.len() + ranking.less_reliable.len(),
            gap = gap
        ));
    }
    if is_tentative {
        sentences.push(say!(language, "ranking-tentative"));
    }
    if !unranked.is_empty() {
        sentences.push(say!(
            language,
            "ranking-unranked",
            strategies = names(unranked, ranking, language)
        ));
    }
    sentences
}

/// `100 numbers (against the setter “zipf(1)”)`.
pub fn size_and_conditions(group: &Group, study: &StudyData, language: &Language) -> String {
    with_conditions(group, &conditions_to_tell(group, study), study, language)
}

pub fn with_conditions(
    group: &Group,
    conditions: &[Condition],
    study: &StudyData,
    language: &Language,
) -> String {
    let mut setting = language.count_of(group.n(), &study.terms().size);
    for condition in conditions {
        let value = study.condition_of(group, condition.key);
        setting = match study.opponent() {
            Some(kind) if kind.key == condition.key => say!(
                language,
                "size-against-opponent",
                size = setting,
                kind = language.singular(&kind.noun),
                opponent = quoted(&value, language),
            ),
            _ => say!(
                language,
                "size-and-condition",
                size = setting,
                key = condition.key,
                value = value
            ),
        };
    }
    setting
}

/// The same with any sweep and measure, as in `100 numbers, counting wasted guesses`.
fn setting(ranking: &Ranking, language: &Language) -> String {
    let study = ranking.study;
    let mut setting = size_and_conditions(ranking.best, study, language);
    if let Some(label) = ranking.sweep {
        setting = say!(
            language,
            "size-and-sweep",
            size = setting,
            strategy = quoted(label, language)
        );
    }
    if study.is_about_outcomes() {
        return setting;
    }
    let unit = language.plural(&study.measure().unit);
    say!(language, "size-and-measure", size = setting, unit = unit)
}

/// The sentence names the conditions once, for all.
fn names(groups: &[&Group], ranking: &Ranking, language: &Language) -> String {
    let mut names = Vec::new();
    for group in groups {
        let label = ranking.study.player_of(group);
        names.push(quoted(&label, language));
    }
    language.short_list(&names, MOST_NAMED)
}

fn gap_in_words(gap: &Gap, ranking: &Ranking, language: &Language) -> String {
    let size = if gap.size.half_width() == 0.0 {
        language.significant(gap.size.value, 3)
    } else {
        language.estimate(&gap.size)
    };
    let strategy = names(&[gap.group], ranking, language);
    let better = gap.group.better().word();
    match gap.ratio {
        None => say!(
            language,
            "gap",
            better = better,
            size = size,
            strategy = strategy
        ),
        Some(ratio) if ratio >= LARGE_RATIO => {
            say!(
                language,
                "gap-with-factor",
                size = size,
                strategy = strategy,
                factor = language.significant(ratio, 2)
            )
        }
        Some(ratio) => {
            let percent = language.significant(100.0 * (ratio - 1.0).abs(), 2);
            say!(
                language,
                "gap-with-share",
                better = better,
                size = size,
                strategy = strategy,
                percent = percent
            )
        }
    }
}
