//! What the results are due to.

use crate::analysis::group::{Group, at_commonest_size};
use crate::analysis::split::{SplitRow, splits};
use crate::analysis::study::StudyData;
use crate::stats::Estimate;

/// At the size with the most splits. It rests only on means that have a finite interval.
pub struct Causes<'a> {
    pub study: &'a StudyData<'a>,
    pub n: u64,
    pub unavoidable: &'static str,
    pub unavoidable_cost: Estimate,
    /// The share that it makes up for the best player, and for the worst.
    pub shares: Vec<(&'a Group<'a>, Estimate)>,
    /// For each other cause that costs anything.
    pub dearest: Vec<Dearest<'a>>,
    pub players: usize,
    pub caveat: &'static str,
}

/// The player whom a cause costs the most.
pub struct Dearest<'a> {
    pub cause: &'static str,
    pub group: &'a Group<'a>,
    pub cost: Estimate,
}

pub fn of_study<'a>(study: &'a StudyData<'a>) -> Option<Causes<'a>> {
    let splits = splits(study)?;
    let mut rows = at_commonest_size(splits.rows, |row| row.group.n());
    let n = rows[0].group.n();
    let unavoidable_cost = rows[0].parts[0];
    rows.retain(|row| row.parts.iter().all(|part| part.half_width().is_finite()));

    Some(Causes {
        study,
        n,
        unavoidable: splits.names[0],
        unavoidable_cost,
        shares: shares_of_best_and_worst(&rows),
        dearest: dearest(&rows, &splits.names),
        players: rows.len(),
        caveat: splits.caveat,
    })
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
            && row.parts[part].value > 0.0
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
