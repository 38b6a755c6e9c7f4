//! Who wins, and by how much.

use serde_json::Value;

use crate::analysis::group::{Group, at_commonest_size};
use crate::analysis::study::StudyData;
use crate::results::Statistic;
use crate::stats::Estimate;
use crate::stats::curves::normal_critical;
use crate::support::lists::group_by;

const MOST_OPPONENTS: usize = 6;
const TAIL: f64 = 0.025;
const ROUNDING: f64 = 1e-9;

/// Of the strategies at one n, against one opponent.
pub struct Ranking<'a> {
    pub study: &'a StudyData<'a>,
    /// `None` for the default.
    pub opponent: Option<&'a Value>,
    pub best: &'a Group<'a>,
    pub standings: Standings<'a>,
}

pub enum Standings<'a> {
    /// It has no rival.
    Alone,
    /// Every strategy left games unfinished.
    NoWinner,
    Ranked {
        /// The best, and those that are not shown to be worse.
        leaders: Vec<&'a Group<'a>>,
        /// Whether their means are all known without error.
        is_exact: bool,
        /// From the nearest.
        behind: Vec<Gap<'a>>,
        /// For their unfinished games.
        unranked: Vec<&'a Group<'a>>,
    },
}

pub struct Gap<'a> {
    pub group: &'a Group<'a>,
    /// How much worse its mean is than the best.
    pub size: Estimate,
    /// Its mean over the best, where both are positive.
    pub ratio: Option<f64>,
}

/// For each opponent: the size with the most strategies, and then the largest size with several.
pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<Ranking<'a>> {
    let opponent_of =
        |group: &&'a Group| Some(group.cell.setup.params.value(study.opponent()?.key));
    let mut rankings = Vec::new();
    for (opponent, groups) in group_by(study.groups(), opponent_of)
        .into_iter()
        .take(MOST_OPPONENTS)
    {
        let opponent = opponent.filter(|value| !is_default_opponent(study, value));
        let fullest = at_commonest_size(groups.iter().copied(), |group| group.n());
        let mut larger = group_by(groups, |group| group.n());
        larger.retain(|&n, field| field.len() > 1 && n > fullest[0].n());
        rankings.push(rank(study, opponent, fullest));
        if let Some((_, field)) = larger.into_iter().max_by_key(|&(n, _)| n) {
            rankings.push(rank(study, opponent, field));
        }
    }
    rankings
}

fn is_default_opponent(study: &StudyData, opponent: &Value) -> bool {
    study.game().is_some_and(|game| {
        game.about()
            .params
            .iter()
            .any(|param| param.default == *opponent)
    })
}

fn rank<'a>(
    study: &'a StudyData<'a>,
    opponent: Option<&'a Value>,
    mut field: Vec<&'a Group<'a>>,
) -> Ranking<'a> {
    let cost_factor = study.measure().better.cost_factor() as f64;
    let cost = |group: &Group| cost_factor * group.best_known_mean().value;
    // A mean with unfinished games is only a bound, and cannot win.
    field.sort_by(|a, b| {
        (a.unfinished > 0)
            .cmp(&(b.unfinished > 0))
            .then(cost(a).total_cmp(&cost(b)))
    });
    let best = field[0];
    let standings = if field.len() == 1 {
        Standings::Alone
    } else if best.unfinished > 0 {
        Standings::NoWinner
    } else {
        standings(study, &field)
    };
    Ranking {
        study,
        opponent,
        best,
        standings,
    }
}

/// A few games that happen to agree must not decide a ranking.
fn safe_mean(group: &Group) -> Estimate {
    group
        .exact(Statistic::Mean)
        .unwrap_or_else(|| group.cautious(Statistic::Mean))
}

/// `field` begins with the best.
fn standings<'a>(study: &StudyData, field: &[&'a Group<'a>]) -> Standings<'a> {
    let cost_factor = study.measure().better.cost_factor() as f64;
    let worse_by = |own: Estimate, best: Estimate| {
        study
            .addition()
            .sum([(cost_factor, own), (-cost_factor, best)])
    };
    // Picking the best of many needs a wider interval than one comparison does.
    let stretch = normal_critical(TAIL / (field.len() - 1) as f64) / normal_critical(TAIL);
    let best_mean = field[0].best_known_mean();
    let best_safe_mean = safe_mean(field[0]);

    let mut leaders = Vec::new();
    let mut behind = Vec::new();
    let mut unranked = Vec::new();
    for &group in field {
        let safe_gap = worse_by(safe_mean(group), best_safe_mean);
        if safe_gap.value > stretch * (safe_gap.value - safe_gap.low) + ROUNDING {
            let mean = group.best_known_mean();
            let ratio =
                (mean.value > 0.0 && best_mean.value > 0.0).then(|| mean.value / best_mean.value);
            behind.push(Gap {
                group,
                size: worse_by(mean, best_mean),
                ratio,
            });
        } else if group.unfinished > 0 {
            unranked.push(group);
        } else {
            leaders.push(group);
        }
    }
    behind.sort_by(|a, b| a.size.value.total_cmp(&b.size.value));
    let is_exact = leaders
        .iter()
        .all(|group| safe_mean(group).half_width() == 0.0);
    Standings::Ranked {
        leaders,
        is_exact,
        behind,
        unranked,
    }
}
