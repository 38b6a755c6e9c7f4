//! Adds up finished shards.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::file::ShardFile;
use crate::game::Registry;
use crate::results::{Results, RunRecord};
use crate::support::files::{self, FileError};
use crate::support::text::{counted, listed_briefly};

/// A damaged file may claim billions of shards.
const MOST_SOUGHT: usize = 1000;
const MOST_LISTED: usize = 20;

/// `places` are files or folders. A shard that is there twice counts once.
pub fn merge(places: &[PathBuf], registry: &Registry) -> Result<(Results, RunRecord), FileError> {
    let mut paths = Vec::new();
    for place in places {
        paths.extend(shard_files(place)?);
    }
    let Some((first, others)) = paths.split_first() else {
        let help = "give the folders that `guesslab run --shard I/K` wrote to";
        return Err(FileError::new(&places[0], "holds no finished shard", help));
    };
    let mut sum = ShardFile::read(first)?;
    let mut found = BTreeSet::from([sum.shard.index]);
    for path in others {
        let file = ShardFile::read(path)?;
        ensure_alike(&file, path, &sum, first)?;
        if found.insert(file.shard.index) {
            sum.add(&file);
        }
    }
    ensure_complete(&found, sum.shard.count, files::folder_of(first))?;
    sum.part.close();
    if let Err(problem) = sum.part.complete(registry) {
        let problem = format!("the sum of these shards {problem}");
        return Err(FileError::new(first, problem, "run them again"));
    }
    Ok((sum.part, sum.run))
}

fn shard_files(place: &Path) -> Result<Vec<PathBuf>, FileError> {
    if place.is_file() {
        return Ok(vec![place.into()]);
    }
    let entries = std::fs::read_dir(place).map_err(|error| FileError::reading(place, &error))?;
    let mut paths = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("shard-") && name.ends_with(".json") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn ensure_alike(
    file: &ShardFile,
    path: &Path,
    first: &ShardFile,
    first_path: &Path,
) -> Result<(), FileError> {
    let first_path = first_path.display();
    let origin = if file.experiment != first.experiment {
        "another experiment (its text, article, script, seed or trials differ)"
    } else if file.build != first.build {
        "another build of the program"
    } else if file.shard.count != first.shard.count {
        "a split into another number of shards"
    } else if let Some(command) = file.changed_program(first) {
        let problem = format!("has `{command}` playing differently than {first_path} has");
        let help =
            "the program, or something that it reads, changed between them: run every shard again";
        return Err(FileError::new(path, problem, help));
    } else {
        return Ok(());
    };
    let help = "merge only the shards of one experiment, one build and one K: \
                remove the others, or run them again";
    let problem = format!("is from {origin} than {first_path}");
    Err(FileError::new(path, problem, help))
}

fn ensure_complete(found: &BTreeSet<u32>, count: u32, folder: &Path) -> Result<(), FileError> {
    let missing = (1..=count).filter(|index| !found.contains(index));
    let names = missing.map(|index| format!("{index}/{count}"));
    let names = Vec::from_iter(names.take(MOST_SOUGHT));
    let Some(example) = names.first() else {
        return Ok(());
    };
    let number = counted(count as usize - found.len(), "shard");
    let names = listed_briefly(&names, MOST_LISTED);
    let problem = format!("is missing {number}: {names}");
    let help = format!("run each, as with --shard {example}, and merge again");
    Err(FileError::new(folder, problem, help))
}
