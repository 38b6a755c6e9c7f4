//! How much of one game's result is luck, and how much what its two players are made of.
//!
//! The variance of the lead is split over all pairings of a study, each with the same weight.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::group::Group;
use super::study::StudyData;
use crate::results::Study;
use crate::stats::variance_shares::{VarianceShares, variance_shares};
use crate::support::lists::group_by;

/// Asking the game about each of more cells takes time.
const MOST_PAIRINGS: usize = 10_000;
/// In each pairing. About 1/trials of the luck passes for a difference between the players.
const FEWEST_TRIALS: u64 = 100;

pub struct AttributeShares<'a> {
    pub study: &'a StudyData<'a>,
    pub n: u64,
    /// One for each factor of the shares.
    pub attributes: Vec<&'static str>,
    pub shares: VarianceShares,
}

/// By rising n, wherever the players differ in every attribute, and every combination has played.
pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<AttributeShares<'a>> {
    if !study.is_lead() || study.groups().count() > MOST_PAIRINGS {
        return Vec::new();
    }
    let by_size = group_by(study.groups(), |group| group.n()).into_values();
    let mut all = Vec::from_iter(by_size.filter_map(|groups| at_one_size(study, &groups)));
    all.sort_by_key(|shares| shares.n);
    all
}

fn at_one_size<'a>(study: &'a StudyData<'a>, groups: &[&Group]) -> Option<AttributeShares<'a>> {
    if groups.iter().any(|group| group.trials < FEWEST_TRIALS) {
        return None;
    }
    let mut described = Vec::new();
    for group in groups {
        described.push(Some(group.matchup()?.attributes()).filter(|all| !all.is_empty())?);
    }
    let mut values = vec![IndexSet::new(); described[0].len()];
    let mut levels = Vec::new();
    for attributes in &described {
        let own = attributes.iter().zip(&mut values);
        let own = own.map(|(attribute, known)| known.insert_full(&attribute.values).0);
        levels.push(Vec::from_iter(own));
    }
    if !is_complete(&values, &levels, study.study) {
        return None;
    }
    let samples = groups.iter().map(|group| group.moments);
    let cells = Vec::from_iter(levels.iter().map(Vec::as_slice).zip(samples));
    Some(AttributeShares {
        study,
        n: groups[0].n(),
        attributes: described[0].iter().map(|each| each.name).collect(),
        shares: variance_shares(&cells, study.addition())?,
    })
}

/// A round robin lacks the games of a player against itself. Their mean lead is 0, so the effects
/// of the attributes stay apart without them.
fn is_complete(values: &[IndexSet<&[String; 2]>], levels: &[Vec<usize>], study: &Study) -> bool {
    let mut combinations = 1;
    let mut of_twins = usize::from(study.round_robin);
    for pairs in values {
        combinations *= pairs.len();
        of_twins *= pairs.iter().filter(|[own, other]| own == other).count();
    }
    let distinct: HashSet<&Vec<usize>> = levels.iter().collect();
    values.iter().all(|pairs| pairs.len() > 1)
        && distinct.len() == levels.len()
        && levels.len() + of_twins == combinations
}
