//! Seeds and trial counts, which each level of the file inherits and may set again.

use std::sync::Arc;

use crate::results::Overrides;
use crate::support::input::{Content, Fields, InputError, Node, canonical_name, sweep};

/// Counts up to here are exact as floats, and so in any JSON reader.
pub const MAX_TRIALS: u64 = 1_000_000_000_000_000;

/// How long a cell is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Budget {
    Trials(u64),
    Precision { half_width: f64, max_trials: u64 },
}

#[derive(Clone)]
pub(super) struct Sampling {
    overrides: Overrides,
    seeds: Arc<[u64]>,
    trials: u64,
    precision: Option<f64>,
    max_trials: u64,
}

impl Sampling {
    pub fn new(overrides: Overrides) -> Self {
        Self {
            overrides,
            seeds: [0].into(),
            trials: 10_000,
            precision: None,
            max_trials: 100_000_000,
        }
    }

    /// With what `fields` sets.
    pub fn refined(&self, fields: &Fields) -> Result<Self, InputError> {
        let mut refined = self.clone();
        if let Some((_, seeds)) = fields.one_of(&["seed", "seeds"])? {
            refined.seeds = distinct_counts(seeds, 0..=u64::MAX)?.into();
        }
        match fields.one_of(&["trials", "precision"])? {
            Some(("trials", trials)) => {
                (refined.trials, refined.precision) = (trials.count(1..=MAX_TRIALS)?, None)
            }
            Some((_, precision)) => {
                let half_width = precision
                    .as_number()
                    .filter(|&value| value > 0.0 && !precision.is_percentage());
                let help =
                    "write the half-width of the 95% interval in the game's own unit, such as 0.01";
                refined.precision =
                    Some(half_width.ok_or_else(|| precision.must_be("a number above 0", help))?);
            }
            None => {}
        }
        refined.max_trials = fields
            .read("max_trials", |node| node.count(1..=MAX_TRIALS))?
            .unwrap_or(self.max_trials);
        Ok(refined)
    }

    pub fn seeds(&self) -> &[u64] {
        self.overrides
            .seed
            .as_ref()
            .map_or(&self.seeds, |seed| std::slice::from_ref(&seed.0))
    }

    pub fn budget(&self) -> Budget {
        match (self.overrides.trials, self.precision) {
            (None, Some(half_width)) => Budget::Precision {
                half_width,
                max_trials: self.max_trials,
            },
            (trials, _) => Budget::Trials(trials.unwrap_or(self.trials)),
        }
    }
}

/// A count, a list or a range, with no value twice.
pub(super) fn distinct_counts(
    node: &Node,
    allowed: std::ops::RangeInclusive<u64>,
) -> Result<Vec<u64>, InputError> {
    let mut seen = std::collections::HashSet::new();
    let read = |item: &Node| match item.count(allowed.clone())? {
        count if seen.insert(count) => Ok(count),
        count => {
            let help =
                "remove the repeat; to run one strategy twice, list it twice, each with a `label`";
            Err(InputError::at(
                &item.span,
                format!("`{}` has the value {count} twice", node.key),
                help,
            ))
        }
    };
    sweep(node, true)?.0.iter().map(read).collect()
}

/// Counts such as `10.000`, which is ten thousand to a German and ten to TOML.
pub(super) fn points_for_thousands(
    node: &Node,
    source: &str,
    is_in_a_count: bool,
) -> Vec<InputError> {
    const COUNTS: [&str; 7] = [
        "n",
        "trials",
        "max_trials",
        "max_attempts",
        "n_iter",
        "seen",
        "sample",
    ];
    let parts: Vec<&Node> = match &node.content {
        Content::List(items) => items.iter().collect(),
        Content::Table(entries) => entries.iter().map(|(_, part)| part).collect(),
        _ => Vec::new(),
    };
    let is_count = is_in_a_count || COUNTS.contains(&canonical_name(&node.key).as_str());
    let mut found: Vec<InputError> = parts
        .into_iter()
        .flat_map(|part| points_for_thousands(part, source, is_count))
        .collect();
    if is_count
        && let Some(whole) = source
            .get(node.span.clone())
            .and_then(|text| text.strip_suffix(".000"))
        && (1..=3).contains(&whole.len())
    {
        let help = format!("write {whole}_000 if you mean thousands, or else {whole}");
        found.push(InputError::at(
            &node.span,
            format!("{whole}.000 is read as {whole}"),
            help,
        ));
    }
    found
}
