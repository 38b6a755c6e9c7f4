//! What the results are due to.

use super::Fact;
use crate::analysis::group::{Group, at_commonest_size};
use crate::analysis::split::{SplitRow, splits};
use crate::analysis::study::StudyData;
use crate::stats::Estimate;

/// At the size with the most splits. It rests only on means that have a finite interval.
pub struct Causes<'a> {
    /// Any of the groups at that size.
    pub group: &'a Group<'a>,
    pub unavoidable: &'static str,
    pub cost: Estimate,
}

/// The player whom a cause costs the most.
pub struct Dearest<'a> {
    pub cause: &'static str,
    pub group: &'a Group<'a>,
    pub cost: Estimate,
}

pub fn of_study<'a>(study: &'a StudyData<'a>) -> Option<Vec<Fact<'a>>> {
    let splits = splits(study)?;
    let mut rows = at_commonest_size(splits.rows, |row| row.group.n());
    let unavoidable = splits.names[0];
    let mut facts = vec![Fact::Unavoidable(Causes {
        group: rows[0].group,
        unavoidable,
        cost: rows[0].parts[0],
    })];
    rows.retain(|row| row.parts.iter().all(|part| part.half_width().is_finite()));
    let highest =
        |value: &dyn Fn(&SplitRow) -> f64| rows.iter().max_by(|a, b| value(a).total_cmp(&value(b)));

    let mut shares = Vec::new();
    let best = highest(&|row| -row.group.badness());
    for row in best.into_iter().chain(highest(&|row| row.group.badness())) {
        shares.extend(row.unavoidable_share().map(|share| (row.group, share)));
    }
    shares.dedup_by_key(|(_, share)| *share);
    facts.extend((!shares.is_empty()).then_some(Fact::ShareOfCause(unavoidable, shares)));

    // Of the avoidable causes, those are told that cost anybody anything.
    for (part, &cause) in splits.names.iter().enumerate().skip(1) {
        if let Some(row) = highest(&|row| row.parts[part].value)
            && row.parts[part].low > 0.0
        {
            let (group, cost) = (row.group, row.parts[part]);
            facts.push(Fact::Cost(Dearest { cause, group, cost }));
        }
    }
    Some(facts)
}
