//! Which experiment an output folder belongs to. Two files of one name have the same default folder.

use std::fs;
use std::iter::repeat_n;
use std::path::{Component, Path, PathBuf};

use super::workspace::PRIVATE_FOLDER;
use crate::results::{self, RunRecord};
use crate::support::files::{self, FileError, name_one_file};

fn note_in(out: &Path) -> PathBuf {
    out.join(PRIVATE_FOLDER).join("owner")
}

/// Notes that `out`, which has been claimed, holds what came from `file`.
pub fn record(out: &Path, file: &Path) -> Result<(), FileError> {
    let way = way_from(out, file);
    files::write_whole(&note_in(out), way.to_string_lossy().as_bytes())
}

/// An error if `out` holds what came from another file than this one.
pub fn ensure_is(out: &Path, file: &Path) -> Result<(), FileError> {
    let owner = match fs::read_to_string(note_in(out)) {
        Ok(way) if way == way_from(out, file).to_string_lossy() => return Ok(()),
        Ok(way) => files::resolved(&out.join(way)),
        // Git ignores the note, so a clone has only the record of the run.
        Err(_) => match RunRecord::beside(&out.join(results::FILE_NAME)) {
            Ok(Some(run)) if !run.file.is_empty() => run.file.into(),
            _ => return Ok(()),
        },
    };
    if name_one_file(&owner, file) {
        return Ok(());
    }
    let owner = way_from(Path::new("."), &owner).display().to_string();
    let problem = format!("holds the outputs of {owner}, which would be overwritten");
    let help = "choose another folder with --out; or, to replace them, add --force (in Python, out=… or force=True)";
    Err(FileError::new(out, problem, help))
}

/// A relative path, which stays right when the whole project is moved.
fn way_from(folder: &Path, file: &Path) -> PathBuf {
    let (folder, file) = (files::resolved(folder), files::resolved(file));
    let pairs = folder.components().zip(file.components());
    let shared = pairs.take_while(|(one, other)| one == other).count();
    let up = repeat_n(Component::ParentDir, folder.components().count() - shared);
    up.chain(file.components().skip(shared)).collect()
}
