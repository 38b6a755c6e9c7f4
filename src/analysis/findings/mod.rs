//! What the data show.

mod agreement;
mod causes;
mod influence;
mod ranking;

pub use self::agreement::Agreement;
pub use self::causes::Causes;
pub use self::influence::{Influence, Standout};
pub use self::ranking::{Gap, Ranking, Standings};
use super::claims::Judgement;
use super::group::Group;
use super::study::StudyData;
use super::whole::Analysis;

const MOST_HEADLINES: usize = 4;

pub enum Finding<'a> {
    Ranking(Ranking<'a>),
    Influence(Influence<'a>),
    Causes(Causes<'a>),
    /// A message that must go with the finding before it.
    Caveat(&'static str),
    Verdicts(&'a [Judgement<'a>]),
    /// How many groups have unfinished games, and the one with the largest share of them.
    Unfinished {
        groups: usize,
        worst: &'a Group<'a>,
    },
    Agreement(Agreement<'a>),
}

pub struct Findings<'a> {
    /// For the top of the report.
    pub headlines: Vec<Finding<'a>>,
    /// For each study, what the headlines leave out.
    pub by_study: Vec<Vec<Finding<'a>>>,
}

pub fn findings<'a>(analysis: &'a Analysis<'a>, judgements: &'a [Judgement<'a>]) -> Findings<'a> {
    let mut by_study: Vec<Vec<Finding>> = analysis.studies.iter().map(of_study).collect();
    let mut headlines = Vec::new();
    let causes = analysis.studies.iter().find_map(causes::of_study);
    let has_causes = causes.is_some();
    if let Some(causes) = causes {
        let caveat = causes.caveat;
        headlines.extend([Finding::Causes(causes), Finding::Caveat(caveat)]);
    }
    if !judgements.is_empty() {
        headlines.push(Finding::Verdicts(judgements));
    }
    if !has_causes {
        let each = (MOST_HEADLINES / by_study.len().max(1)).max(1);
        for own in by_study.iter_mut().take(MOST_HEADLINES) {
            headlines.extend(own.drain(..each.min(own.len())));
        }
    }
    headlines.extend(unfinished(analysis));
    headlines.extend(agreement::of_all(analysis).map(Finding::Agreement));

    for (own, data) in by_study.iter_mut().zip(&analysis.studies) {
        own.extend(
            data.measures
                .iter()
                .flat_map(ranking::of_study)
                .map(Finding::Ranking),
        );
    }
    Findings {
        headlines,
        by_study,
    }
}

fn of_study<'a>(data: &'a StudyData<'a>) -> Vec<Finding<'a>> {
    let rankings = ranking::of_study(data).into_iter().map(Finding::Ranking);
    rankings
        .chain(
            influence::of_study(data)
                .into_iter()
                .map(Finding::Influence),
        )
        .collect()
}

fn unfinished<'a>(analysis: &'a Analysis<'a>) -> Option<Finding<'a>> {
    let capped: Vec<&Group> = analysis
        .groups()
        .filter(|group| group.unfinished > 0)
        .collect();
    let worst = capped
        .iter()
        .max_by(|a, b| a.unfinished_share().total_cmp(&b.unfinished_share()))?;
    Some(Finding::Unfinished {
        groups: capped.len(),
        worst,
    })
}
