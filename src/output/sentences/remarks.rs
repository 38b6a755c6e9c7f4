//! The reservations about an answer.

use super::names::Names;
use crate::analysis::findings::Remark;
use crate::analysis::findings::answer::Table;
use crate::analysis::ranking::{Bar, Standing};
use crate::content::say;
use crate::results::Statistic;
use crate::stats::Estimate;

pub fn sentence<'a>(remark: Remark, table: &Table<'a>, names: &Names<'a>) -> String {
    let (ranking, language, best) = (&table.ranking, names.language, table.ranking.best());
    let at = names.at(best.group, |_| true);
    let share = |share: Estimate| language.share(&share);
    let those = |standing| names.entries(&table.with(standing), ranking);
    let are_several = |standing| table.with(standing).len() > 1;
    match remark {
        Remark::UnseenGame if table.doubt() == Some(true) => {
            let own = ranking.study.game().is_none();
            say!(language, "remark-needs-limits", own)
        }
        Remark::UnseenGame => say!(language, "remark-needs-trials"),
        Remark::MissingValues => say!(
            language,
            "remark-missing",
            strategy = names.entries(&[best], ranking),
            share = best.group.missing_share().map(share).unwrap_or_default(),
            at
        ),
        Remark::Unranked => say!(
            language,
            "remark-unranked",
            strategies = those(Standing::Unfinished),
            several = are_several(Standing::Unfinished),
            at
        ),
        Remark::Errors => {
            let errors = best.group.share_of_errors();
            let is_within = |limit| errors.is_some_and(|errors| errors.high <= limit);
            let (bar, limit) = match ranking.bar {
                Bar::Limit(limit) if is_within(limit) => ("within", limit),
                Bar::Limit(limit) => ("near", limit),
                Bar::MissedLimit(limit) => ("over", limit),
                Bar::Rivals => ("none", 0.0),
            };
            say!(
                language,
                "remark-errors",
                strategy = names.entries(&[best], ranking),
                share = errors.map(share).unwrap_or_default(),
                at,
                bar,
                limit = language.percent(limit)
            )
        }
        Remark::LessReliable => say!(
            language,
            "remark-less-reliable",
            strategies = those(Standing::LessReliable),
            several = are_several(Standing::LessReliable),
            at,
            limit = matches!(ranking.bar, Bar::Limit(_))
        ),
        Remark::Wins => {
            let [wins, draws, losses] =
                Statistic::RESULTS.map(|result| share(ranking.share(best, result)));
            say!(
                language,
                "remark-wins",
                strategy = names.entries(&[best], ranking),
                wins,
                draws,
                losses
            )
        }
    }
}
