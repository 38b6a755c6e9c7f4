//! Who wins, and by how much.

use crate::analysis::{Group, StudyData, at_commonest_size, grouped_in_order};
use crate::content::exhibit::shown;
use crate::game::params::spelled;
use crate::results::Statistic;
use crate::stats::Estimate;
use crate::stats::curves::normal_critical;
use crate::support::text::{amount, excerpt, listed_briefly, significant};

/// For each opponent: the size with the most strategies, and then the largest size with several.
pub fn rankings(data: &StudyData) -> Vec<String> {
    let opponent = |group: &Group| {
        data.game
            .about()
            .opponent
            .map(|(key, _)| group.cell.setup.params.value(key).clone())
    };
    let mut sentences = Vec::new();
    for (opponent, groups) in grouped_in_order(data.groups().map(|group| (opponent(group), group)))
        .into_iter()
        .take(6)
    {
        let is_default = data
            .game
            .params()
            .iter()
            .any(|param| Some(&param.default) == opponent.as_ref());
        let against = match (data.game.about().opponent, opponent) {
            (Some((_, noun)), Some(value)) if !is_default => {
                format!(" against the {noun} “{}”", spelled(&value))
            }
            _ => String::new(),
        };
        let fullest = at_commonest_size(groups.iter().map(|&group| (group.n(), group)));
        let contested =
            grouped_in_order(groups.iter().map(|&group| (group.n(), group))).into_iter();
        let largest = contested
            .filter(|(n, field)| field.len() > 1 && *n > fullest[0].n())
            .max_by_key(|(n, _)| *n);
        let fields = [fullest].into_iter().chain(largest.map(|(_, field)| field));
        sentences.extend(fields.map(|field| ranking(data, field, &against)));
    }
    sentences
}

/// A few games that happen to agree must not decide a ranking.
fn safe_mean(group: &Group) -> Estimate {
    group
        .exact(Statistic::Mean)
        .unwrap_or_else(|| group.cautious(Statistic::Mean))
}

fn ranking(data: &StudyData, mut field: Vec<&Group>, against: &str) -> String {
    let about = data.game.about();
    // The sentence names the opponent once, for all.
    let name = |group: &Group| {
        format!(
            "“{}”",
            excerpt(
                &group.cell.label_without(about.opponent.map(|(key, _)| key)),
                120
            )
        )
    };
    let place = format!("With {}{against}", about.sized(field[0].n()));
    // A lower bound cannot win.
    let order = |group: &Group| (group.unfinished > 0, group.best_known_mean().value);
    field.sort_by(|a, b| {
        order(a)
            .partial_cmp(&order(b))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    let best = field[0];
    let exactness = if best.cell.exact_mean.is_some() {
        " (exact)"
    } else {
        ""
    };
    let mean = format!(
        "{} on average{exactness}",
        amount(&shown(&best.best_known_mean()), about.outcome)
    );
    if field.len() == 1 {
        return format!("{place}, {} needs {mean}.", name(best));
    }
    if best.unfinished > 0 {
        return format!(
            "{place}, every strategy left games unfinished, so no winner can be named."
        );
    }

    let gap = |group: &Group| {
        Estimate::sum([
            (1.0, group.best_known_mean()),
            (-1.0, best.best_known_mean()),
        ])
    };
    // Picking the best of many needs a wider interval than one comparison does.
    let stretch = normal_critical(0.025 / (field.len() - 1) as f64) / normal_critical(0.025);
    let best_mean = safe_mean(best);
    let is_behind = |group: &&Group| {
        let gap = Estimate::sum([(1.0, safe_mean(group)), (-1.0, best_mean)]);
        gap.value > stretch * (gap.value - gap.low) + 1e-9
    };
    let (mut behind, rest): (Vec<&Group>, Vec<&Group>) = field.iter().copied().partition(is_behind);
    let (level, unranked): (Vec<&Group>, Vec<&Group>) =
        rest.into_iter().partition(|group| group.unfinished == 0);
    behind.sort_by(|a, b| gap(a).value.total_cmp(&gap(b).value));

    let names = |groups: &[&Group]| {
        listed_briefly(
            &groups.iter().map(|group| name(group)).collect::<Vec<_>>(),
            3,
        )
    };
    let verb = match level.len() {
        1 => "wins with",
        _ if level
            .iter()
            .all(|group| safe_mean(group).half_width() == 0.0) =>
        {
            "tie at"
        }
        _ => "cannot be told apart; the first needs",
    };
    let trailing = |group: &Group| {
        let (gap, base) = (gap(group), best.best_known_mean().value);
        let share = match gap.value / base {
            excess @ 0.0..1.0 => format!(", +{}%", significant(100.0 * excess, 2)),
            excess if excess.is_finite() => {
                format!(", {} times as many", significant(1.0 + excess, 2))
            }
            _ => String::new(),
        };
        let gap = if gap.half_width() == 0.0 {
            significant(gap.value, 3)
        } else {
            shown(&gap)
        };
        format!("{gap} more ({}{share})", name(group))
    };
    let others = match behind[..] {
        [next, .., last] => format!(
            " The others need from {} to {}.",
            trailing(next),
            trailing(last)
        ),
        [only] => format!(" The other needs {}.", trailing(only)),
        [] => String::new(),
    };
    let unranked = if unranked.is_empty() {
        String::new()
    } else {
        format!(" Not ranked, for unfinished games: {}.", names(&unranked))
    };
    format!(
        "{place}, {} {verb} {mean}.{others}{unranked}",
        names(&level)
    )
}
