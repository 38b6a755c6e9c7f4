//! What the library gives back.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use super::error::Error;
use crate::analysis::claims::judge_all;
use crate::analysis::{Analysis, Group};
use crate::game::Registry;
use crate::output::{self, Contents, Publication};
use crate::results::{self, RunRecord, Verdict};
use crate::run::{Finished, owner};
use crate::stats::Histogram;
use crate::support::json;

/// All that a run has measured.
pub struct Results {
    stored: results::Results,
    record: RunRecord,
    registry: Registry,
    warnings: Vec<String>,
}

/// The outcomes, or one measure, of one strategy at one n, with its seeds pooled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The study's id.
    pub study: String,
    /// The strategy's label, with any swept values.
    pub label: String,
    /// The size of the game.
    pub n: u64,
    /// `None` for the outcome.
    pub measure: Option<String>,
    /// The games played.
    pub trials: u64,
    /// Those that reached the game's cap. If there are any, all figures are of the capped game.
    pub unfinished: u64,
    /// The simulated mean.
    pub mean: f64,
    /// The low end of the mean's 95% interval. After a single trial it is infinite.
    pub low: f64,
    /// The high end of that interval.
    pub high: f64,
    /// The exact mean, where one is known.
    pub exact_mean: Option<f64>,
    /// The standard deviation of one game. It is 0 after a single trial.
    pub sd: f64,
    /// The games that have no value. They count only in `trials`.
    pub missing: u64,
    /// Each value that occurred, from the lowest, and how often. Of more than 2,048 different values,
    /// neighbours are counted together.
    pub histogram: Vec<(i64, u64)>,
    /// What those values are steps of: the study's `resolution`, or 1 for whole numbers, or else a
    /// power of two.
    pub resolution: f64,
}

/// A claim of the experiment, with its verdict.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JudgedClaim {
    /// The claim's id.
    pub id: String,
    /// What the results say.
    pub verdict: Verdict,
    /// What the experiment file expects them to say.
    pub expected: Verdict,
    /// The quantity that it is about; `None` if that is undefined for these results.
    pub measured: Option<f64>,
    /// The low and the high end of the interval that the verdict rests on. Either may be infinite.
    pub interval: Option<(f64, f64)>,
}

impl Results {
    pub(super) fn new(finished: Finished, registry: Registry, warnings: Vec<String>) -> Self {
        Self {
            stored: finished.results,
            record: finished.record,
            registry,
            warnings,
        }
    }

    fn analysis(&self) -> Analysis<'_> {
        Analysis::new(&self.stored, &self.registry, &self.record.cells)
    }

    /// In the order of the file and by rising n. Each study's measures follow its outcomes.
    pub fn summaries(&self) -> Vec<Summary> {
        let mut summaries = Vec::new();
        for study in &self.analysis().studies {
            summaries.extend(study.groups().chain(study.measure_groups()).map(summary));
        }
        summaries
    }

    /// In the order of the file.
    pub fn claims(&self) -> Vec<JudgedClaim> {
        let mut claims = Vec::new();
        for judgement in judge_all(&self.analysis()) {
            let claim = judgement.claim;
            let measured = judgement.evidence.map(|evidence| evidence.measured);
            claims.push(JudgedClaim {
                id: claim.id.clone(),
                verdict: judgement.verdict,
                expected: claim.expect,
                measured: measured.map(|estimate| estimate.value),
                interval: measured.map(|estimate| (estimate.low, estimate.high)),
            });
        }
        claims
    }

    /// What the command line would have warned of.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The text of `results.json`, which can also serve as a baseline.
    pub fn to_json(&self) -> String {
        String::from_utf8(json::lined(&self.stored)).expect("JSON is UTF-8")
    }

    /// Writes the report and all other files of `guesslab run` into `folder`.
    ///
    /// # Errors
    /// If the folder cannot be written to, another run is using it, or a file would be overwritten
    /// that guesslab did not write or that has been edited since. Its files then stay as they were.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.publish(folder.as_ref(), false)
    }

    /// As [`Results::write`], but like `--force` it overwrites whatever is in the way.
    ///
    /// # Errors
    /// If the folder cannot be written to, or another run is using it.
    pub fn overwrite(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.publish(folder.as_ref(), true)
    }

    fn publish(&self, folder: &Path, is_forced: bool) -> Result<(), Error> {
        let _workspace =
            output::claim_folder(folder, &self.stored.outline.report).map_err(Error::of_file)?;
        let contents = Contents::WithData(&self.record);
        Publication::stage(&self.analysis(), contents, folder, is_forced)
            .and_then(|publication| publication.files.commit())
            .map_err(Error::of_file)?;
        owner::record(folder, self.record.file.as_ref()).map_err(Error::of_file)
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Results")
            .field("cells", &self.stored.cells.len())
            .finish_non_exhaustive()
    }
}

fn summary(group: &Group) -> Summary {
    let (histogram, resolution) = in_steps(&group.histogram);
    Summary {
        study: group.cell.study.clone(),
        label: group.label().into(),
        n: group.n(),
        measure: group.measure_name().map(String::from),
        trials: group.trials,
        unfinished: group.cut_off,
        mean: group.capped_mean().value,
        low: group.capped_mean().low,
        high: group.capped_mean().high,
        exact_mean: group.stored_exact_mean(),
        sd: group.moments.sample_sd().unwrap_or(0.0),
        missing: group.histogram.missing,
        histogram,
        resolution,
    }
}

fn in_steps(histogram: &Histogram) -> (Vec<(i64, u64)>, f64) {
    let largest = histogram.min().abs().max(histogram.max().abs());
    let finest = libm::scalbn(f64::EPSILON, libm::ilogb(largest)).max(f64::MIN_POSITIVE);
    let step = match histogram.step() {
        Some(resolution) => resolution.step().max(finest),
        None if histogram.is_whole() => 1.0,
        None => finest,
    };
    let mut counts = BTreeMap::new();
    for (value, count) in histogram.pairs() {
        *counts.entry((value / step).round() as i64).or_default() += count;
    }
    (counts.into_iter().collect(), step)
}
