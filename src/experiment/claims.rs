//! `[[claim]]` tables.

use super::lookup::Lookup;
use super::query;
use super::tables::read_with_ids;
use crate::game::Registry;
use crate::results::{Claim, Claimed, Subject, Tolerance, Verdict};
use crate::support::input::{Fields, Node, Result};
use crate::support::words::Words;

/// Beside those of its query.
pub const KEYS: [&str; 9] = [
    "id",
    "says",
    "source",
    "why",
    "expect",
    "value",
    "at_least",
    "at_most",
    "tolerance",
];

pub fn read_all(nodes: &[Node], lookup: &Lookup, registry: &Registry) -> Result<Vec<Claim>> {
    let keys = [&KEYS[..], &query::all_keys(registry)].concat();
    let read = |node: &Node| read(&node.fields("a claim", &keys)?, lookup, registry);
    read_with_ids(nodes, "claims", |claim| &claim.id, read)
}

fn read(fields: &Fields, lookup: &Lookup, registry: &Registry) -> Result<Claim> {
    let id = fields.require("id", "\"my-claim\"")?.name()?;
    let says = fields.require("says", "\"the claim in words\"")?.text()?;
    let query = query::read(fields, lookup, registry)?;
    let first_size = query.n[0].0;
    let claimed = |key| fields.read(key, |node| claimed(node, first_size, registry));
    let verdict = |node: &Node| node.pick(Verdict::WORDS);
    let mut claim = Claim {
        id,
        says,
        source: fields.text("source")?,
        why: fields.text("why")?,
        expect: fields.read_or("expect", Verdict::Confirmed, verdict)?,
        query,
        value: claimed("value")?,
        at_least: claimed("at_least")?,
        at_most: claimed("at_most")?,
        tolerance: fields.read_or("tolerance", Tolerance::Absolute(0.0), tolerance)?,
    };
    check_bounds(&claim, fields)?;
    if let Subject::Cells(subject) = &mut claim.query.subject {
        let is_derived = subject.relative_to.is_some() || claim.query.growth.is_some();
        if subject.statistic.is_a_share() && !is_derived {
            check_shares(fields)?;
        }
        // Holding an exact value against itself would prove nothing.
        let sides = [&claim.value, &claim.at_least, &claim.at_most];
        let is_solved = |side| matches!(side, &Some(Claimed::Solve(_)));
        subject.simulated |= sides.into_iter().any(is_solved);
    }
    Ok(claim)
}

fn check_bounds(claim: &Claim, fields: &Fields) -> Result<()> {
    let example = "8.3 (or `at_most`, or `at_least`)";
    match (&claim.at_least, &claim.at_most) {
        (None, None) => fields.require("value", example).map(drop),
        (Some(Claimed::Number(least)), Some(Claimed::Number(most))) if least > most => {
            Err(fields.error("at_least", "`at_least` is above `at_most`", "swap them"))
        }
        _ => fields.forbid(&["value"], "a claim with a bound"),
    }
}

/// Tables give them in per cent, and `at_most = 60` would always be confirmed.
fn check_shares(fields: &Fields) -> Result<()> {
    for key in ["value", "at_least", "at_most", "tolerance"] {
        if let Some(node) = fields.get(key)
            && let Some(share) = node.as_number()
            && !(0.0..=1.0).contains(&share)
        {
            return Err(node.must_be("a share from 0 to 1", "for 60 per cent, write 0.6"));
        }
    }
    Ok(())
}

fn claimed(node: &Node, n: u64, registry: &Registry) -> Result<Claimed> {
    if node.is_table() {
        query::read_solve_table(node, n, registry).map(Claimed::Solve)
    } else {
        node.any_number().map(Claimed::Number)
    }
}

fn tolerance(node: &Node) -> Result<Tolerance> {
    let size = node.number(0.0..=f64::INFINITY)?;
    Ok(if node.is_percentage() {
        Tolerance::Relative(size)
    } else {
        Tolerance::Absolute(size)
    })
}
