//! What the data show.

mod agreement;
mod causes;
mod growth;
mod influence;
mod likeness;
mod ranking;

use std::collections::HashSet;

pub use self::agreement::Agreement;
pub use self::causes::Causes;
pub use self::growth::{Growth, Rate};
pub use self::influence::{Influence, Standout};
pub use self::likeness::Likeness;
use super::attribute_shares::{self, AttributeShares};
use super::claims::Judgement;
use super::group::Group;
use super::ranking::Ranking;
use super::study::StudyData;
use super::target::{self, LeastRmse, Misses};
use super::trade_off::{self, TradeOff, WORK};
use super::whole::{Analysis, Valueless};
use crate::results::Failure;

/// The findings that the lines of all studies share. Each line gets at least one.
const FINDINGS_IN_LINES: usize = 12;

pub enum Finding<'a> {
    Growth(Growth<'a>),
    Likeness(Likeness<'a>),
    Target(Misses<'a>),
    LeastRmse(LeastRmse<'a>),
    Ranking(Ranking<'a>),
    Attributes(AttributeShares<'a>),
    Influence(Influence<'a>),
    Causes(Causes<'a>),
    /// Which strategy to take for how much work.
    Budget(TradeOff<'a>, &'a StudyData<'a>),
    Verdicts(&'a [Judgement<'a>]),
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
    pub doubts: Vec<Finding<'a>>,
    pub verdicts: Option<Finding<'a>>,
    pub by_study: Vec<StudyFindings<'a>>,
    /// How far all the others can be trusted.
    pub checks: Vec<Finding<'a>>,
}

pub struct StudyFindings<'a> {
    /// What stands for the study at the top of the report.
    pub line: Vec<Finding<'a>>,
    /// For its own section.
    pub further: Vec<Finding<'a>>,
    /// Of its outcomes, at the sizes and under the conditions that are worth a table.
    pub rankings: Vec<Ranking<'a>>,
}

pub fn findings<'a>(analysis: &'a Analysis<'a>, judgements: &'a [Judgement<'a>]) -> Findings<'a> {
    let in_each_line = (FINDINGS_IN_LINES / analysis.studies.len().max(1)).max(1);
    let failures = &analysis.results.failures;
    let mut checks =
        Vec::from_iter((!failures.is_empty()).then_some(Finding::Disqualified(failures)));
    for is_lead in [false, true] {
        checks.extend(unfinished(analysis, is_lead));
    }
    checks.extend(
        (!analysis.valueless.is_empty()).then_some(Finding::Valueless(&analysis.valueless)),
    );
    checks.extend(missing(analysis));
    checks.extend(agreement::of_all(analysis).map(Finding::Agreement));
    let mut by_study = Vec::new();
    let mut has_told_causes = false;
    for data in &analysis.studies {
        let mut own = of_study(data);
        if matches!(own.line.first(), Some(Finding::Causes(_))) {
            // A second split would begin with the same words.
            if has_told_causes && own.line.len() > 1 {
                own.further.insert(0, own.line.remove(0));
            }
            has_told_causes = true;
        }
        let surplus = own.line.split_off(in_each_line.min(own.line.len()));
        own.further.splice(..0, surplus);
        by_study.push(own);
    }
    Findings {
        doubts: doubts(analysis),
        verdicts: (!judgements.is_empty()).then_some(Finding::Verdicts(judgements)),
        by_study,
        checks,
    }
}

fn doubts<'a>(analysis: &'a Analysis<'a>) -> Vec<Finding<'a>> {
    let (repeating, others): (Vec<_>, Vec<_>) = analysis
        .groups()
        .filter(|group| group.repeats() || group.is_irreproducible())
        .partition(|group| group.repeats());
    let mut doubts =
        Vec::from_iter((!repeating.is_empty()).then_some(Finding::Repeating(repeating)));
    doubts.extend((!others.is_empty()).then_some(Finding::Irreproducible(others)));
    doubts
}

fn of_study<'a>(data: &'a StudyData<'a>) -> StudyFindings<'a> {
    if data.study.round_robin {
        return of_a_round_robin(data);
    }
    let rankings = ranking::of_study(data);
    let mut told = rankings.iter().cloned().map(Finding::Ranking);
    let mut line = Vec::from_iter(
        attribute_shares::of_study(data)
            .pop()
            .map(Finding::Attributes),
    );
    let mut further = Vec::new();
    let alike = likeness::of_study(data);
    let growth = growth::of_study(data, &alike).map(Finding::Growth);
    if let Some(causes) = causes::of_study(data) {
        // Its players are models that nobody would choose between, so their ranking is no news.
        line.push(Finding::Causes(causes));
        further.extend(growth);
    } else if data.is_lead() {
        // Who wins comes before how the lead grows.
        line.extend(told.next());
        further.extend(told);
        further.extend(growth);
    } else {
        line.extend(growth);
        line.extend(alike.into_iter().map(Finding::Likeness));
        line.extend(told.next());
        further.extend(told);
    }
    for of_a_sweep in ranking::of_sweeps(data) {
        let has_its_winner =
            |told: &Ranking| std::ptr::eq(told.best().group, of_a_sweep.best().group);
        if !rankings.iter().any(has_its_winner) {
            line.push(Finding::Ranking(of_a_sweep));
        }
    }
    line.extend(
        influence::of_study(data)
            .into_iter()
            .map(Finding::Influence),
    );
    let mut trade_offs = trade_off::of_study(data);
    trade_offs.retain(|trade_off| !trade_off.frontier.is_empty());
    let fullest = trade_offs.into_iter().max_by_key(|each| each.offers.len());
    line.extend(fullest.map(|trade_off| Finding::Budget(trade_off, data)));
    if let Some(work) = data.of_measure(WORK) {
        further.extend(growth::of_study(work, &[]).map(Finding::Growth));
    }
    // The errors are part of every ranking already.
    for measure in data
        .measures
        .iter()
        .filter(|each| each.is_ranked() && !each.measure().is_error)
    {
        further.extend(ranking::of_study(measure).into_iter().map(Finding::Ranking));
    }
    // Whether a mean is at its target comes before whose is the nearest.
    let targets = [data]
        .into_iter()
        .chain(&data.measures)
        .filter_map(target::misses);
    let targets = Vec::from_iter(
        targets
            .filter(|misses| misses.cases > 1)
            .map(Finding::Target),
    );
    if let Some(Finding::Target(misses)) = targets.first()
        && misses.study.is_about_outcomes()
    {
        let is_biased = !misses.sure.is_empty();
        further.splice(..0, std::mem::replace(&mut line, targets));
        if !is_biased {
            // Where no mean is off its target, a ranking by the distance from it is chance.
            let ranks_outcomes = |each: &Finding| matches!(each, Finding::Ranking(ranking) if ranking.study.is_about_outcomes());
            further.retain(|each| !ranks_outcomes(each));
        }
        line.extend(
            rankings
                .iter()
                .filter_map(target::least_rmse)
                .map(Finding::LeastRmse),
        );
    } else {
        line.extend(targets);
    }
    StudyFindings {
        line,
        further,
        rankings,
    }
}

/// Its single pairings are no news.
fn of_a_round_robin<'a>(data: &'a StudyData<'a>) -> StudyFindings<'a> {
    let rankings = Ranking::all(data).into_iter();
    let fullest = rankings.max_by_key(|ranking| ranking.entries.len());
    let mut line = Vec::from_iter(fullest.map(Finding::Ranking));
    line.extend(
        attribute_shares::of_study(data)
            .pop()
            .map(Finding::Attributes),
    );
    StudyFindings {
        line,
        further: Vec::new(),
        rankings: Vec::new(),
    }
}

/// A lead counts as it stands, and so gets a sentence of its own.
fn unfinished<'a>(analysis: &'a Analysis<'a>, is_lead: bool) -> Option<Finding<'a>> {
    let capped: Vec<&Group> = analysis
        .groups()
        .filter(|group| group.cut_off > 0 && group.is_lead() == is_lead)
        .collect();
    let worst = capped
        .iter()
        .max_by(|a, b| a.unfinished_share().total_cmp(&b.unfinished_share()))?;
    Some(Finding::Unfinished {
        groups: capped.len(),
        worst,
    })
}

fn missing<'a>(analysis: &'a Analysis<'a>) -> Option<Finding<'a>> {
    let all = analysis.groups().chain(analysis.measure_groups());
    let lacking =
        Vec::from_iter(all.filter_map(|group| Some((group.missing_share()?.value, group))));
    let &(_, worst) = lacking.iter().min_by(|a, b| b.0.total_cmp(&a.0))?;
    Some(Finding::Missing {
        groups: HashSet::<_>::from_iter(
            lacking
                .iter()
                .map(|(_, group)| (&group.cell.study, group.label(), group.n())),
        )
        .len(),
        worst,
    })
}
