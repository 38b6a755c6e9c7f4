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
    let shares = shares_of_best_and_worst(&rows);
    facts.extend((!shares.is_empty()).then_some(Fact::ShareOfCause(unavoidable, shares)));
    facts.extend(dearest(&rows, &splits.names).into_iter().map(Fact::Cost));
    Some(facts)
}

fn shares_of_best_and_worst<'a>(rows: &[SplitRow<'a>]) -> Vec<(&'a Group<'a>, Estimate)> {
    let cost = |row: &SplitRow| row.group.better().cost(row.group.mean().shown().value);
    let best = highest(rows, |row| -cost(row));
    let worst = highest(rows, cost);
    let mut shares = Vec::new();
    for row in [best, worst].into_iter().flatten() {
        if let Some(share) = row.unavoidable_share() {
            shares.push((row.group, share));
        }
    }
    shares.dedup_by_key(|(_, share)| *share);
    shares
}

/// For each avoidable cause that costs anybody anything.
fn dearest<'a>(rows: &[SplitRow<'a>], causes: &[&'static str]) -> Vec<Dearest<'a>> {
    let mut dearest = Vec::new();
    for (part, &cause) in causes.iter().enumerate().skip(1) {
        if let Some(row) = highest(rows, |row| row.parts[part].value)
            && row.parts[part].low > 0.0
        {
            dearest.push(Dearest {
                cause,
                group: row.group,
                cost: row.parts[part],
            });
        }
    }
    dearest
}

fn highest<'r, 'a>(
    rows: &'r [SplitRow<'a>],
    value: impl Fn(&SplitRow) -> f64,
) -> Option<&'r SplitRow<'a>> {
    rows.iter().max_by(|a, b| value(a).total_cmp(&value(b)))
}
