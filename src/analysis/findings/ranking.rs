//! Who wins, and by how much.

use serde_json::Value;

use crate::analysis::comparison::{Comparison, ROUNDING, clear_among};
use crate::analysis::group::{Group, at_commonest_size};
use crate::analysis::reliability::{self, Bar};
use crate::analysis::study::StudyData;
use crate::analysis::sweeps::sweeps;
use crate::game::params::Param;
use crate::game::rival;
use crate::stats::Estimate;
use crate::support::lists::group_by;

const MOST_CONDITIONS: usize = 6;
const MOST_SWEEPS: usize = 3;

/// Of the strategies at one n, under equal conditions, such as the same opponent.
#[derive(Clone)]
pub struct Ranking<'a> {
    pub study: &'a StudyData<'a>,
    /// The label of the sweep, if only its settings are ranked.
    pub sweep: Option<&'a str>,
    pub best: &'a Group<'a>,
    /// Of the first tier of reliability.
    pub standings: Standings<'a>,
    /// What that tier has cleared.
    pub bar: Bar,
    /// The other tiers, each with its best first.
    pub less_reliable: Vec<&'a Group<'a>>,
}

/// A key of the game, with its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Condition<'a> {
    pub key: &'a str,
    pub value: &'a Value,
}

#[derive(Clone)]
pub enum Standings<'a> {
    /// It has no rival.
    Alone,
    /// Every one left games unfinished.
    NoWinner(Vec<&'a Group<'a>>),
    Ranked {
        /// The best, and those that are not shown to be worse.
        leaders: Vec<&'a Group<'a>>,
        /// Whether their means are all known without error.
        is_exact: bool,
        /// Whether some are behind only if no extreme game has gone unseen.
        is_tentative: bool,
        /// From the nearest.
        behind: Vec<Gap<'a>>,
        /// For their unfinished games.
        unranked: Vec<&'a Group<'a>>,
    },
}

#[derive(Clone)]
pub struct Gap<'a> {
    pub group: &'a Group<'a>,
    /// How much worse its mean is than the best.
    pub size: Estimate,
    /// Its mean over the best, where both are positive.
    pub ratio: Option<f64>,
}

/// For each set of conditions: the size with the most strategies, and then the largest size with
/// several.
pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<Ranking<'a>> {
    let by_conditions = group_by(study.groups(), |group| conditions_of(group, study));
    let mut rankings = Vec::new();
    for groups in by_conditions.values().take(MOST_CONDITIONS) {
        let fullest = at_commonest_size(groups.iter().copied(), |group| group.n());
        let mut larger = group_by(groups.iter().copied(), |group| group.n());
        larger.retain(|&n, field| field.len() > 1 && n > fullest[0].n());
        rankings.push(rank(study, fullest));
        if let Some((_, field)) = larger.into_iter().max_by_key(|&(n, _)| n) {
            rankings.push(rank(study, field));
        }
    }
    rankings
}

/// The settings of each sweep at its largest size, where other strategies play beside them.
pub fn of_sweeps<'a>(study: &'a StudyData<'a>) -> Vec<Ranking<'a>> {
    let mut rankings = Vec::new();
    // Without a limit on errors, the most careful setting always wins.
    if study.has_errors() && study.study.most_errors.is_none() {
        return rankings;
    }
    for sweep in sweeps(study) {
        let grid = &sweep.grids[sweep.grids.len() - 1];
        let field: Vec<&Group> = grid.cells.iter().map(|cell| cell.group).collect();
        let conditions = conditions_of(field[0], study);
        let is_fair = field
            .iter()
            .all(|group| conditions_of(group, study) == conditions);
        if is_fair && field.len() < study.variants.len() && rankings.len() < MOST_SWEEPS {
            rankings.push(Ranking {
                sweep: Some(sweep.label),
                ..rank(study, field)
            });
        }
    }
    // "No strategy keeps within the limit" would be read as being about the whole study.
    rankings.retain(|ranking| !matches!(ranking.bar, Bar::MissedLimit(_)));
    rankings
}

fn conditions_of<'a>(group: &Group<'a>, study: &StudyData<'a>) -> Vec<Condition<'a>> {
    let mut conditions = Vec::new();
    for key in &study.terms().conditions {
        let value = group.cell.setup.params.value(key);
        conditions.push(Condition { key, value });
    }
    conditions
}

/// Those of `group` that a reader must be told of.
pub fn conditions_to_tell<'a>(group: &Group<'a>, study: &StudyData<'a>) -> Vec<Condition<'a>> {
    let mut conditions = conditions_of(group, study);
    conditions.retain(|condition| is_worth_telling(condition, group, study));
    conditions
}

/// Of a game that is not built in, the defaults are not known.
fn is_worth_telling(condition: &Condition, group: &Group, study: &StudyData) -> bool {
    let is_swept = group.cell.swept.0.contains_key(condition.key);
    let differs = |param: &Param| param.name == condition.key && param.default != *condition.value;
    // A lead means nothing without its opponent.
    is_swept
        || (study.is_lead() && condition.key == rival::KEY)
        || study
            .game()
            .is_some_and(|game| game.about().params.iter().any(differs))
}

fn rank<'a>(study: &'a StudyData<'a>, all: Vec<&'a Group<'a>>) -> Ranking<'a> {
    let tiers = reliability::tiers(all, study);
    let mut members = tiers.members.into_iter();
    let mut field = members.next().expect("some strategy plays");
    let mut less_reliable = Vec::new();
    for mut tier in members {
        let cost = |group: &Group| group.better().cost(group.best_known_mean().value);
        tier.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        less_reliable.extend(tier);
    }
    // Paired games share their luck, so an exact mean is no fair rival for a simulated one.
    let goes_by_scores =
        study.study.paired && field.iter().any(|group| group.exact_mean().is_none());
    let cost = |group: &Group| {
        let mean = if goes_by_scores {
            group.mean()
        } else {
            group.best_known_mean()
        };
        group.better().cost(mean.value)
    };
    // A mean with unfinished games is only a bound, and cannot win.
    field.sort_by(|a, b| {
        (a.unfinished > 0)
            .cmp(&(b.unfinished > 0))
            .then(cost(a).total_cmp(&cost(b)))
    });
    // Among exact means, luck has no say.
    let is_exact = |group: &Group| group.unfinished == 0 && group.safe_mean().half_width() == 0.0;
    let exact_cost = |group: &Group| group.better().cost(group.safe_mean().value);
    if goes_by_scores && is_exact(field[0]) {
        for place in 1..field.len() {
            if is_exact(field[place]) && exact_cost(field[place]) < exact_cost(field[0]) - ROUNDING
            {
                field[..=place].rotate_right(1);
            }
        }
    }
    let best = field[0];
    let standings = if field.len() == 1 && (best.unfinished == 0 || less_reliable.is_empty()) {
        Standings::Alone
    } else if best.unfinished > 0 {
        Standings::NoWinner(field)
    } else {
        standings(study, &field)
    };
    Ranking {
        study,
        sweep: None,
        best,
        standings,
        bar: tiers.bar,
        less_reliable,
    }
}

/// `field` begins with the best.
fn standings<'a>(study: &StudyData, field: &[&'a Group<'a>]) -> Standings<'a> {
    let cost_factor = study.measure().better.cost_factor() as f64;
    let is_clear = clear_among(field.len());
    let best_mean = field[0].best_known_mean();

    let mut leaders: Vec<&Group> = Vec::new();
    let mut behind = Vec::new();
    let mut unranked = Vec::new();
    let mut is_tentative = false;
    for &group in field {
        let terms = [(cost_factor, group), (-cost_factor, field[0])];
        let Comparison { plain, cautious } = Comparison::of(&terms, study.addition());
        // Without a limit on unseen games, no sample could ever be clear.
        let seems_behind = cautious.low.is_infinite() && is_clear(plain);
        is_tentative |= seems_behind;
        // The best may be too uncertain to beat anyone, but an exact leader is not.
        let is_outdone = |leader: &&Group| {
            let [own, other] = [group, *leader].map(Group::safe_mean);
            own.half_width() + other.half_width() == 0.0
                && cost_factor * (own.value - other.value) > ROUNDING
        };
        let is_behind_a_leader = plain.value > 0.0 && leaders.iter().any(is_outdone);
        if is_clear(cautious) || seems_behind || is_behind_a_leader {
            let mean = best_mean.value + cost_factor * plain.value;
            let ratio = (mean > 0.0 && best_mean.value > 0.0 && !study.is_lead())
                .then(|| mean / best_mean.value);
            behind.push(Gap {
                group,
                size: plain,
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
        .all(|group| group.safe_mean().half_width() == 0.0);
    Standings::Ranked {
        leaders,
        is_exact,
        is_tentative,
        behind,
        unranked,
    }
}
