//! What a game for two has shown.

use super::quoted;
use super::ranking::with_conditions;
use crate::analysis::field::FieldShares;
use crate::analysis::findings::conditions_to_tell;
use crate::analysis::round_robin::RoundRobin;
use crate::content::{Language, say};
use crate::game::rival;
use crate::stats::Estimate;

/// In a larger round robin, not every entrant is compared with every other.
pub const MOST_COMPARED: usize = 100;
const MOST_NAMED: usize = 3;

/// Its size, and any condition other than the opponent.
pub fn setting_of(ranking: &RoundRobin, language: &Language) -> String {
    let mut conditions = conditions_to_tell(ranking.sample(), ranking.study);
    conditions.retain(|condition| condition.key != rival::KEY);
    with_conditions(ranking.sample(), &conditions, ranking.study, language)
}

pub fn round_robin(ranking: &RoundRobin, language: &Language) -> String {
    let best = &ranking.entrants[0];
    let leaders = ranking.leaders();
    let id = match leaders.len() {
        1 => "round-robin-winner",
        _ if leaders
            .iter()
            .all(|each| each.rank == 1 && each.mean.half_width() == 0.0) =>
        {
            "round-robin-tie"
        }
        _ => "round-robin-too-close",
    };
    let names = Vec::from_iter(leaders.iter().map(|each| quoted(&each.label, language)));
    say!(
        language,
        id,
        setting = setting_of(ranking, language),
        entrants = ranking.entrants.len(),
        strategies = language.short_list(&names, MOST_NAMED),
        mean = language.amount(&best.mean, &ranking.study.measure().unit),
    )
}

/// Each with its name, and luck first. They sum to one.
pub fn causes(field: &FieldShares, language: &Language) -> Vec<(String, Estimate)> {
    let mut causes = vec![(language.word("luck"), field.shares.chance)];
    for (name, &share) in field.attributes.iter().zip(&field.shares.factors) {
        causes.push((language.word(name), share));
    }
    causes.push((
        say!(language, "field-interactions"),
        field.shares.interaction,
    ));
    causes
}

pub fn field(field: &FieldShares, language: &Language) -> Vec<String> {
    let mut parts = Vec::new();
    for (cause, share) in causes(field, language) {
        let share = language.share(&share);
        parts.push(say!(language, "field-part", share = share, cause = cause));
    }
    let shares = say!(
        language,
        "field-shares",
        size = language.count_of(field.n, &field.study.terms().size),
        pairings = field.pairings,
        parts = language.list(&parts),
    );
    vec![shares, say!(language, "memory-split-caveat")]
}
