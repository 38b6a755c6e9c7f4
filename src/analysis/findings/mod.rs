//! What the data show: for each study an answer, and points that each add one fact. Whatever a report
//! says of who is better or what matters, it takes from here.

mod agreement;
pub mod answer;
mod causes;
mod growth;
mod influence;
mod likeness;

use std::collections::HashSet;

pub use self::agreement::Agreement;
use self::answer::{Answer, Table};
pub use self::causes::{Causes, Dearest};
pub use self::growth::{Breakaway, Rate};
pub use self::influence::Influence;
pub use self::likeness::Likeness;
use super::attribute_shares::{self, AttributeShares};
use super::claims::Judgement;
use super::group::{Group, at_commonest_size};
use super::ranking::{Ranking, Standing};
use super::study::StudyData;
use super::target::{self, LeastRmse, Misses};
use super::trade_off::{self, TradeOff, WORK};
use super::whole::{Analysis, Valueless};
use crate::results::Failure;
use crate::stats::Estimate;
use crate::support::lists::group_by;

/// Beside a study's reservations and what its measures show.
const MOST_POINTS: usize = 5;
const MOST_CONDITIONS: usize = 6;

/// One fact about a study's outcome, or about one of its measures.
pub struct Finding<'a> {
    pub study: &'a StudyData<'a>,
    pub fact: Fact<'a>,
}

pub enum Fact<'a> {
    Answer(Box<Answer<'a>>),
    /// About the ranking of the answer.
    Remark(Remark, Box<Table<'a>>),
    /// The rise for each doubling of n if the game is logarithmic, and else for each step of n.
    Steady(Vec<Rate<'a>>),
    /// The k in n^k.
    Powers(Vec<Rate<'a>>),
    Breakaway(Breakaway<'a>),
    Likeness(Likeness<'a>),
    Target(Misses<'a>),
    LeastRmse(LeastRmse<'a>),
    Attributes(AttributeShares<'a>),
    Influence(Influence<'a>),
    /// What no skill can avoid.
    Unavoidable(Causes<'a>),
    /// The share that this cause makes up for the best player, and for the worst.
    ShareOfCause(&'static str, Vec<(&'a Group<'a>, Estimate)>),
    Cost(Dearest<'a>),
    /// Which strategy to take for how much work.
    Budget(TradeOff<'a>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Remark {
    UnseenGame,
    MissingValues,
    Unranked,
    Errors,
    LessReliable,
    Wins,
}

/// How far a report's findings can be trusted.
pub enum Check<'a> {
    /// How many groups have unfinished games, and the one with the largest share of them.
    Unfinished {
        groups: usize,
        worst: &'a Group<'a>,
    },
    /// How many groups lack some values, and the one that lacks the largest share.
    Missing {
        groups: usize,
        worst: &'a Group<'a>,
    },
    Valueless(&'a [Valueless<'a>]),
    Agreement(Agreement<'a>),
    Disqualified(&'a [Failure]),
    /// The groups whose games repeat whatever their seed.
    Repeating(Vec<&'a Group<'a>>),
    /// The other groups in which one game went in two ways.
    Irreproducible(Vec<&'a Group<'a>>),
}

pub struct Findings<'a> {
    /// What makes the others doubtful, and so comes before them.
    pub doubts: Vec<Check<'a>>,
    pub judgements: &'a [Judgement<'a>],
    pub by_study: Vec<StudyFindings<'a>>,
    pub checks: Vec<Check<'a>>,
}

pub struct StudyFindings<'a> {
    /// The answer, then the reservations about it, and then the other points.
    pub all: Vec<Finding<'a>>,
    /// Of its outcomes, at the sizes and under the conditions that are worth a table.
    pub rankings: Vec<Ranking<'a>>,
}

pub fn findings<'a>(analysis: &'a Analysis<'a>, judgements: &'a [Judgement<'a>]) -> Findings<'a> {
    let (failures, valueless) = (&analysis.results.failures, &analysis.valueless);
    let mut checks = Vec::new();
    checks.extend((!failures.is_empty()).then_some(Check::Disqualified(failures)));
    checks.extend(unfinished(analysis, false));
    checks.extend(unfinished(analysis, true));
    checks.extend((!valueless.is_empty()).then_some(Check::Valueless(valueless)));
    checks.extend(missing(analysis));
    checks.extend(agreement::of_all(analysis).map(Check::Agreement));
    let mut by_study: Vec<StudyFindings> = Vec::new();
    for data in &analysis.studies {
        // A second split would give the same answer.
        let mut earlier = by_study.iter().flat_map(|each| &each.all);
        let tells_causes = !earlier.any(|finding| matches!(finding.fact, Fact::Unavoidable(_)));
        by_study.push(of_study(data, tells_causes));
    }
    Findings {
        doubts: doubts(analysis),
        judgements,
        by_study,
        checks,
    }
}

fn of_study<'a>(data: &'a StudyData<'a>, tells_causes: bool) -> StudyFindings<'a> {
    let answer = answer::among(Ranking::all(data));
    let mut rankings = Vec::new();
    let mut points = Vec::from_iter(attribute_shares::of_study(data).pop().map(Fact::Attributes));
    if let Some(answer) = answer.as_ref().filter(|_| !data.study.round_robin) {
        rankings = rankings_for_a_table(data, answer);
        points.extend(points_beside(answer, data));
    }
    points.truncate(MOST_POINTS);

    let mut facts = Vec::new();
    if let Some(causes) = causes::of_study(data).filter(|_| tells_causes) {
        // Its players are models that nobody would choose between, so their ranking is no news.
        facts = causes;
    } else if let Some(misses) = target::misses(data).filter(|misses| misses.cases > 1) {
        // Where no mean is off its target, a ranking by the distance from it is chance.
        let has_rivals = rankings.iter().any(|each| each.entries.len() > 1);
        let nearest = answer.filter(|_| !misses.sure.is_empty() && has_rivals);
        facts.push(Fact::Target(misses));
        let least = rankings.iter().filter_map(target::least_rmse);
        facts.extend(least.map(Fact::LeastRmse));
        facts.extend(nearest.into_iter().flat_map(with_remarks));
        points.retain(|point| !matches!(point, Fact::Answer(_) | Fact::Likeness(_)));
    } else {
        facts.extend(answer.into_iter().flat_map(with_remarks));
    }
    facts.extend(points);
    let about = |study, facts: Vec<_>| facts.into_iter().map(move |fact| Finding { study, fact });
    let mut all = Vec::from_iter(about(data, facts));
    for measure in data.measures.iter().filter(|_| !data.study.round_robin) {
        all.extend(about(measure, of_measure(measure)));
    }
    StudyFindings { all, rankings }
}

/// From the most telling.
fn points_beside<'a>(answer: &Answer, data: &'a StudyData<'a>) -> Vec<Fact<'a>> {
    let alike = likeness::of_study(data);
    let mut points = growth::of_study(data, &alike);
    let best_settings = influence::best_settings(data, answer).into_iter();
    points.extend(best_settings.map(|best| Fact::Answer(best.into())));
    points.extend(influence::of_study(data).into_iter().map(Fact::Influence));
    let mut trade_offs = trade_off::of_study(data);
    trade_offs.retain(|each| !each.frontier.is_empty());
    let fullest = trade_offs.into_iter().max_by_key(|each| each.offers.len());
    points.extend(fullest.map(Fact::Budget));
    points.extend(alike.into_iter().map(Fact::Likeness));
    points
}

fn of_measure<'a>(data: &'a StudyData<'a>) -> Vec<Fact<'a>> {
    if let Some(misses) = target::misses(data).filter(|misses| misses.cases > 1) {
        return vec![Fact::Target(misses)];
    }
    // Work is weighed against the outcomes, and errors are part of every ranking.
    if data.measure().name == WORK {
        let mut growth = growth::of_study(data, &[]);
        growth.retain(|fact| matches!(fact, Fact::Powers(_)));
        growth
    } else if data.is_ranked() && !data.measure().is_error {
        answer::among(Ranking::all(data)).map_or(Vec::new(), with_remarks)
    } else {
        Vec::new()
    }
}

fn with_remarks(answer: Answer) -> Vec<Fact> {
    let holds = |remark: Remark, table: &Table| {
        let (best, is_led) = (table.ranking.best(), !table.leaders().is_empty());
        let has = |standing| table.standings.contains(&standing);
        // The study's own check speaks of what is unfinished, for the measures too.
        let is_about_outcomes = table.ranking.study.is_about_outcomes();
        match remark {
            Remark::UnseenGame => table.doubt().is_some(),
            Remark::MissingValues => best.group.missing_share().is_some(),
            Remark::Unranked => is_about_outcomes && is_led && has(Standing::Unfinished),
            Remark::Errors => is_about_outcomes && best.group.share_of_errors().is_some(),
            Remark::LessReliable => has(Standing::LessReliable),
            Remark::Wins => is_led && best.group.is_lead() && best.pairings.is_empty(),
        }
    };
    let mut facts = Vec::new();
    for remark in [
        Remark::UnseenGame,
        Remark::MissingValues,
        Remark::Unranked,
        Remark::Errors,
        Remark::LessReliable,
        Remark::Wins,
    ] {
        let table = answer.tables().find(|table| holds(remark, table));
        facts.extend(table.map(|table| Fact::Remark(remark, table.clone().into())));
    }
    facts.insert(0, Fact::Answer(answer.into()));
    facts
}

/// For each set of conditions, the size with the most strategies and the largest size with several;
/// and those that the answer speaks of.
fn rankings_for_a_table<'a>(study: &'a StudyData<'a>, answer: &Answer<'a>) -> Vec<Ranking<'a>> {
    let by_conditions = group_by(study.groups(), |group| study.conditions_of(group));
    let mut rankings = Vec::new();
    for groups in by_conditions.values().take(MOST_CONDITIONS) {
        let fullest = at_commonest_size(groups.iter().copied(), |group| group.n());
        let mut larger = group_by(groups.iter().copied(), |group| group.n());
        larger.retain(|&n, rivals| rivals.len() > 1 && n > fullest[0].n());
        rankings.push(Ranking::among(study, fullest));
        let largest = larger.into_iter().max_by_key(|&(n, _)| n);
        rankings.extend(largest.map(|(_, rivals)| Ranking::among(study, rivals)));
    }
    for Table { ranking, .. } in answer.tables() {
        let is_same = |known: &Ranking| std::ptr::eq(known.best().group, ranking.best().group);
        if !rankings.iter().any(is_same) {
            rankings.insert(0, ranking.clone());
        }
    }
    rankings
}

fn doubts<'a>(analysis: &'a Analysis<'a>) -> Vec<Check<'a>> {
    let is_doubtful = |group: &&Group| group.repeats() || group.is_irreproducible();
    let doubtful = analysis.groups().filter(is_doubtful);
    let (repeating, others): (Vec<_>, Vec<_>) = doubtful.partition(|group| group.repeats());
    let mut doubts = Vec::from_iter((!repeating.is_empty()).then_some(Check::Repeating(repeating)));
    doubts.extend((!others.is_empty()).then_some(Check::Irreproducible(others)));
    doubts
}

/// A lead counts as it stands, and so gets a sentence of its own.
fn unfinished<'a>(analysis: &'a Analysis<'a>, is_lead: bool) -> Option<Check<'a>> {
    let is_capped = |group: &&Group| group.cut_off > 0 && group.is_lead() == is_lead;
    let capped = || analysis.groups().filter(is_capped);
    let worst = capped().max_by(|a, b| a.unfinished_share().total_cmp(&b.unfinished_share()))?;
    let groups = capped().count();
    Some(Check::Unfinished { groups, worst })
}

fn missing<'a>(analysis: &'a Analysis<'a>) -> Option<Check<'a>> {
    let with_share = |group: &'a Group| Some((group.missing_share()?.value, group));
    let lacking = Vec::from_iter(analysis.all_groups().filter_map(with_share));
    let &(_, worst) = lacking.iter().min_by(|a, b| b.0.total_cmp(&a.0))?;
    let cells: HashSet<_> = lacking.iter().map(|(_, group)| group.key()).collect();
    let groups = cells.len();
    Some(Check::Missing { groups, worst })
}
