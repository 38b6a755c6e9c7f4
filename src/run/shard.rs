//! Parts of a run that different machines play, and putting them together again.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::audit::Behaviour;
use super::build_id;
use crate::experiment::Plan;
use crate::game::registry::Registry;
use crate::results::{self, Results, RunRecord};
use crate::support::files::{self, FileError};
use crate::support::input::InputError;
use crate::support::json;
use crate::support::rng::StreamKey;
use crate::support::text::{counted, listed_briefly};

/// Part `index` (from 1) of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// This shard's slice of a cell. Slices rotate from cell to cell, so that remainders spread evenly.
    pub(super) fn part(self, trials: u64, streams: StreamKey) -> Range<u64> {
        let count = u64::from(self.count);
        let slice = (u64::from(self.index) + streams.trial(u64::MAX).below(count)) % count;
        let boundary =
            |slice: u64| (u128::from(trials) * u128::from(slice) / u128::from(count)) as u64;
        boundary(slice)..boundary(slice + 1)
    }

    pub fn name(self) -> String {
        format!("shard-{}-of-{}", self.index, self.count)
    }

    pub fn file_in(self, folder: &Path) -> PathBuf {
        folder.join(self.name() + ".json")
    }
}

pub fn refuse_precision(plan: &Plan) -> Result<(), InputError> {
    plan.results
        .cells
        .iter()
        .find(|cell| cell.precision.is_some())
        .map_or(Ok(()), |cell| {
            let problem = format!(
                "`precision` cannot be split into shards, and {} has one",
                cell.name()
            );
            Err(InputError::in_key(
                "precision",
                problem,
                "no shard sees enough trials to know when to stop: set `trials`, or pass --trials",
            ))
        })
}

/// Names the experiment with its overrides and its scripts.
pub fn fingerprint(plan: &Plan) -> String {
    let scripts: Vec<_> = plan
        .programs()
        .map(|program| &program.portable_fingerprint)
        .collect();
    StreamKey::named(&json::compact(&(
        &plan.results.source,
        plan.results.overrides,
        scripts,
    )))
    .hex()
}

/// An experiment as it was handed to a cluster, whose tasks may start days later.
#[derive(Serialize, Deserialize)]
pub struct Submission {
    pub source: String,
    pub experiment: String,
    build: String,
}

impl Submission {
    pub fn of(plan: &Plan) -> Self {
        Self {
            source: plan.results.source.clone(),
            experiment: fingerprint(plan),
            build: build_id().into(),
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let damaged = |error| {
            FileError::new(
                path,
                format!("is not a whole submission ({error})"),
                "submit again",
            )
        };
        serde_json::from_str(&files::read_text(path, results::MAX_MEGABYTES)?).map_err(damaged)
    }

    /// The text is kept, but programs cannot be, so a change of one is an error.
    pub fn ensure_same(&self, plan: &Plan, file: &Path) -> Result<(), FileError> {
        let changed = if self.build != build_id() {
            "guesslab itself has been rebuilt"
        } else if self.experiment != fingerprint(plan) {
            "a strategy's program has changed"
        } else {
            return Ok(());
        };
        Err(FileError::new(
            file,
            format!("{changed} since this was submitted"),
            "restore it or keep it, and submit again",
        ))
    }
}

/// A finished shard. It has no `format` and no `cells` of its own, so it cannot pass for results.
#[derive(Serialize, Deserialize)]
pub struct ShardFile {
    pub shard: Shard,
    pub build: String,
    pub experiment: String,
    #[serde(default)]
    pub behaviours: Vec<Behaviour>,
    pub run: RunRecord,
    /// Each cell has its full number of `trials`, and this shard's part of the histogram.
    pub part: Results,
}

impl ShardFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let damaged = |error: String| {
            FileError::new(
                path,
                format!("is not a whole shard ({error})"),
                "run that shard again",
            )
        };
        let file: Self = serde_json::from_str(&files::read_text(path, results::MAX_MEGABYTES)?)
            .map_err(|error| damaged(error.to_string()))?;
        if (1..=file.shard.count).contains(&file.shard.index) {
            Ok(file)
        } else {
            Err(damaged("its number is out of range".into()))
        }
    }

    /// Whether this build has played it, for the experiment with this [`fingerprint`].
    pub fn is_current(&self, experiment: &str) -> bool {
        self.build == build_id() && self.experiment == experiment
    }

    /// The command of a program that played the same games differently here and in `other`.
    fn changed_program(&self, other: &Self) -> Option<&str> {
        let differs = |(ours, theirs): &(&Behaviour, &Behaviour)| {
            ours.games.is_some() && theirs.games.is_some() && ours.games != theirs.games
        };
        self.behaviours
            .iter()
            .zip(&other.behaviours)
            .find(differs)
            .map(|(ours, _)| ours.command.as_str())
    }

    fn add(&mut self, other: &Self) {
        self.part
            .all_cells_mut()
            .zip(other.part.all_cells())
            .for_each(|(sum, cell)| sum.tally.add(&cell.tally));
        for (sum, time) in self.run.cells.iter_mut().zip(&other.run.cells) {
            (sum.trials, sum.seconds) = (
                sum.trials.saturating_add(time.trials),
                sum.seconds + time.seconds,
            );
        }
        self.run.seconds = self.run.seconds.max(other.run.seconds);
        self.run.computed_trials = self
            .run
            .computed_trials
            .saturating_add(other.run.computed_trials);
        self.run.reused_trials = self
            .run
            .reused_trials
            .saturating_add(other.run.reused_trials);
    }
}

fn shard_files(place: &Path) -> Result<Vec<PathBuf>, FileError> {
    if place.is_file() {
        return Ok(vec![place.into()]);
    }
    let is_shard = |name: &str| name.starts_with("shard-") && name.ends_with(".json");
    let entries = std::fs::read_dir(place)
        .map_err(|error| FileError::reading(place, &error))?
        .flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| is_shard(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    Ok(paths)
}

/// Adds up the shards in `places`. One that is there twice counts once.
pub fn merge(places: &[PathBuf], registry: &Registry) -> Result<(Results, RunRecord), FileError> {
    let (mut merged, mut found) = (None::<(ShardFile, PathBuf)>, BTreeSet::new());
    for path in places
        .iter()
        .map(|place| shard_files(place))
        .collect::<Result<Vec<_>, _>>()?
        .concat()
    {
        let file = ShardFile::read(&path)?;
        let is_new = found.insert(file.shard.index);
        let Some((sum, first)) = &mut merged else {
            merged = Some((file, path));
            continue;
        };
        let mismatch = |what: &str| {
            let help = "merge only the shards of one experiment, one build and one K: remove the others, or run them again";
            Err(FileError::new(
                &path,
                format!("is from {what} than {}", first.display()),
                help,
            ))
        };
        match () {
            () if file.experiment != sum.experiment => {
                return mismatch("another experiment (its text, script, seed or trials differ)");
            }
            () if file.build != sum.build => return mismatch("another build of the program"),
            () if file.shard.count != sum.shard.count => {
                return mismatch("a split into another number of shards");
            }
            () => {}
        }
        if let Some(command) = file.changed_program(sum) {
            let problem = format!(
                "has `{command}` playing differently than {} has",
                first.display()
            );
            let help = "the program, or something that it reads, changed between them: run every shard again";
            return Err(FileError::new(&path, problem, help));
        }
        if is_new {
            sum.add(&file);
        }
    }
    let Some((mut sum, first)) = merged else {
        return Err(FileError::new(
            &places[0],
            "holds no finished shard",
            "give the folders that `guesslab run --shard I/K` wrote to",
        ));
    };
    let count = sum.shard.count;
    let missing: Vec<String> = (1..=count)
        .filter(|index| !found.contains(index))
        .take(1000)
        .map(|index| format!("{index}/{count}"))
        .collect();
    if let Some(example) = missing.first() {
        let problem = format!(
            "is missing {}: {}",
            counted(count as usize - found.len(), "shard"),
            listed_briefly(&missing, 20)
        );
        return Err(FileError::new(
            files::folder_of(&first),
            problem,
            format!("run each, as with --shard {example}, and merge again"),
        ));
    }
    sum.part.complete(registry).map_err(|problem| {
        FileError::new(
            &first,
            format!("the sum of these shards {problem}"),
            "run them again",
        )
    })?;
    Ok((sum.part, sum.run))
}
