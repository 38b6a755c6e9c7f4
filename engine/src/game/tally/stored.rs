//! A tally as results, shards and saved work store it.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Tally;
use crate::game::moves::MoveTally;
use crate::game::terms::Direction;
use crate::stats::spans::MOST_SPANS;
use crate::stats::{BLOCKS, Blocks, Details, ExactSum, Histogram, Pairs, Resolution};

#[derive(Default, Serialize, Deserialize)]
pub struct Stored {
    histogram: Pairs,
    unfinished: u64,
    worst_trial: Option<u64>,
    #[serde(default, skip_serializing_if = "Direction::is_lower")]
    better: Direction,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    measures: BTreeMap<String, Pairs>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<MoveTally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    blocks: Vec<ExactSum>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    measure_blocks: BTreeMap<String, Vec<ExactSum>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spans: Option<Spans>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    measure_spans: BTreeMap<String, Spans>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    details: Option<AllDetails>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    measure_details: BTreeMap<String, AllDetails>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rounded_to: Option<Resolution>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    irreproducible: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    repeats: bool,
    /// In format 1, all histograms and blocks count steps of this size.
    #[serde(default, skip_serializing)]
    resolution: Option<Resolution>,
    /// In format 1, whether any value lay between two steps.
    #[serde(default, skip_serializing)]
    rounded: bool,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct AllDetails {
    #[serde(flatten)]
    of_the_histogram: Details,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    missing_by_block: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct Spans {
    sums: Vec<ExactSum>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    missing: Vec<u64>,
}

fn stored(histogram: &Histogram, blocks: Option<&Blocks>) -> (Pairs, Option<AllDetails>) {
    let (pairs, of_the_histogram) = histogram.stored();
    let details = AllDetails {
        of_the_histogram,
        missing_by_block: blocks.map(Blocks::missing).unwrap_or_default().into(),
    };
    let has_details = details != AllDetails::default();
    (pairs, has_details.then_some(details))
}

impl From<Tally> for Stored {
    fn from(tally: Tally) -> Self {
        let (histogram, details) = stored(&tally.histogram, Some(&tally.blocks));
        let mut all = Self {
            histogram,
            details,
            unfinished: tally.unfinished,
            worst_trial: tally.worst_trial,
            better: tally.better,
            moves: tally.moves,
            blocks: tally.blocks.sums(),
            rounded_to: tally.rounded_to,
            irreproducible: tally.irreproducible,
            repeats: tally.repeats,
            ..Self::default()
        };
        for (name, histogram) in tally.measures {
            let blocks = tally.measure_blocks.get(&name);
            let (pairs, details) = stored(&histogram, blocks);
            all.measure_blocks
                .extend(blocks.map(|blocks| (name.clone(), blocks.sums())));
            all.measure_details
                .extend(details.map(|details| (name.clone(), details)));
            all.measures.insert(name, pairs);
        }
        for (name, spans) in tally.spans {
            let spans = Spans {
                sums: spans.sums(),
                missing: spans.missing().into(),
            };
            match name {
                Some(name) => all.measure_spans.extend([(name, spans)]),
                None => all.spans = Some(spans),
            }
        }
        all
    }
}

/// From the steps that format 1 counts in, to values.
fn multiply_out(step: Resolution, pairs: &mut Pairs, sums: &mut [ExactSum]) {
    for (value, _) in pairs.iter_mut() {
        value.0 = step.times(value.0);
    }
    // Near 2^53 steps, neighbours may have become one float.
    pairs.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 = kept.1.saturating_add(if is_same { next.1 } else { 0 });
        is_same
    });
    for sum in sums {
        *sum = (&*sum * &step.step().into()).rounded();
    }
}

impl TryFrom<Stored> for Tally {
    type Error = &'static str;

    fn try_from(mut stored: Stored) -> Result<Self, Self::Error> {
        let read = |mut pairs: Pairs, mut sums: Vec<ExactSum>, details: Option<AllDetails>| {
            if let Some(step) = stored.resolution {
                multiply_out(step, &mut pairs, &mut sums);
            }
            let details = details.unwrap_or_default();
            let blocks = Blocks::new(sums, details.missing_by_block, BLOCKS as usize)
                .ok_or("there are too many blocks")?;
            let histogram = Histogram::from_stored(&pairs, details.of_the_histogram)?;
            Ok::<_, Self::Error>((histogram, blocks))
        };
        let (histogram, blocks) = read(stored.histogram, stored.blocks, stored.details)?;
        let rounded_in_format_1 = stored.resolution.filter(|_| stored.rounded);
        let mut tally = Self {
            histogram,
            blocks,
            unfinished: stored.unfinished,
            worst_trial: stored.worst_trial,
            better: stored.better,
            moves: stored.moves,
            rounded_to: stored.rounded_to.or(rounded_in_format_1),
            measures: IndexMap::with_capacity(stored.measures.len()),
            measure_blocks: IndexMap::with_capacity(stored.measure_blocks.len()),
            irreproducible: stored.irreproducible,
            repeats: stored.repeats,
            ..Self::default()
        };
        for (name, pairs) in stored.measures {
            let sums = stored.measure_blocks.remove(&name).unwrap_or_default();
            let (histogram, blocks) = read(pairs, sums, stored.measure_details.remove(&name))?;
            if !blocks.is_empty() {
                tally.measure_blocks.insert(name.clone(), blocks);
            }
            tally.measures.insert(name, histogram);
        }
        let of_measures = stored.measure_spans.into_iter();
        let named = of_measures.map(|(name, spans)| (Some(name), spans));
        for (name, Spans { sums, missing }) in named.chain(stored.spans.map(|all| (None, all))) {
            let spans = Blocks::new(sums, missing, MOST_SPANS).ok_or("there are too many spans")?;
            tally.spans.insert(name, spans);
        }
        if !stored.measure_blocks.is_empty() {
            return Err("there are blocks of a measure that has no histogram");
        }
        Ok(tally)
    }
}
