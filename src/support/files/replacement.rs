//! Replacing many files together: all of them, or none.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::FileError;

/// Holds the new files, and then the old ones. A rename cannot leave its file system, so each
/// folder has its own.
const SCRATCH: &str = ".guesslab-staged";
/// Renaming more files one by one would keep Ctrl-C waiting.
const MOST_RENAMED_SINGLY: usize = 2000;

/// Files that are written in full, but not yet in their places. Dropping it removes what is left
/// over.
#[derive(Default)]
pub struct Replacement {
    steps: Vec<Step>,
    scratch_folders: Vec<PathBuf>,
}

struct Step {
    place: PathBuf,
    /// `None` if `place` is only to be cleared.
    new: Option<PathBuf>,
    /// Where its old content waits until all steps have succeeded.
    old: PathBuf,
}

/// What is to become of one folder. Names are those within it.
#[derive(Default)]
struct Change<'a> {
    written: Vec<NewFile<'a>>,
    removed: Vec<&'a str>,
}

struct NewFile<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

/// The root's own files are under the empty name.
fn changes_by_folder<'a>(
    files: &'a [(String, Vec<u8>)],
    obsolete: &'a [String],
) -> BTreeMap<&'a str, Change<'a>> {
    let mut changes = BTreeMap::<&str, Change>::new();
    for (path, bytes) in files {
        let (folder, name) = path.split_once('/').unwrap_or(("", path));
        let change = changes.entry(folder).or_default();
        change.written.push(NewFile { name, bytes });
    }
    for path in obsolete {
        let (folder, name) = path.split_once('/').unwrap_or(("", path));
        changes.entry(folder).or_default().removed.push(name);
    }
    changes
}

/// An error if a file cannot take this place.
pub fn ensure_no_folder(path: &Path) -> Result<(), FileError> {
    if fs::symlink_metadata(path).is_ok_and(|about| about.is_dir()) {
        return Err(FileError::new(
            path,
            "is a folder, where a file must go",
            "move it away, or write elsewhere",
        ));
    }
    Ok(())
}

impl Replacement {
    /// Where the new content of a file of `root` waits. A process that is killed leaves it there.
    pub fn staged(root: &Path, name: &str) -> PathBuf {
        root.join(SCRATCH).join(format!("new-{name}"))
    }

    /// Names are `file` or `folder/file` within `root`. Nobody else may be replacing files there.
    pub fn stage(
        root: &Path,
        files: &[(String, Vec<u8>)],
        obsolete: &[String],
    ) -> Result<Self, FileError> {
        let changes = changes_by_folder(files, obsolete);
        let mut replacement = Self::default();
        let root_scratch = replacement.make_scratch(root)?;
        // The files of `root` itself come last, so that they never speak of others that are not
        // there yet.
        for (name, change) in changes.iter().rev() {
            let folder = root.join(name);
            if name.is_empty() {
                replacement.stage_singly(root, change, &root_scratch)?;
            } else if change.can_replace_whole(&folder, root) {
                replacement.stage_whole(&folder, change, &root_scratch.join(name))?;
            } else if !change.written.is_empty() || folder.is_dir() {
                let scratch = replacement.make_scratch(&folder)?;
                replacement.stage_singly(&folder, change, &scratch)?;
            }
        }
        Ok(replacement)
    }

    fn make_scratch(&mut self, folder: &Path) -> Result<PathBuf, FileError> {
        let scratch = folder.join(SCRATCH);
        // A run that was stopped may have left one.
        let _ = fs::remove_dir_all(&scratch);
        self.scratch_folders.push(scratch.clone());
        fs::create_dir_all(&scratch)
            .and_then(|()| fs::write(scratch.join(".gitignore"), "*\n"))
            .map_err(|error| FileError::writing(folder, &error))?;
        Ok(scratch)
    }

    fn stage_singly(
        &mut self,
        folder: &Path,
        change: &Change,
        scratch: &Path,
    ) -> Result<(), FileError> {
        for NewFile { name, bytes } in &change.written {
            let place = folder.join(name);
            let new = scratch.join(format!("new-{name}"));
            ensure_no_folder(&place)?;
            write(&new, bytes).map_err(|error| FileError::writing(&place, &error))?;
            self.steps.push(Step {
                place,
                new: Some(new),
                old: scratch.join(format!("old-{name}")),
            });
        }
        for name in &change.removed {
            let place = folder.join(name);
            if place.is_file() {
                self.steps.push(Step {
                    place,
                    new: None,
                    old: scratch.join(format!("old-{name}")),
                });
            }
        }
        Ok(())
    }

    fn stage_whole(&mut self, folder: &Path, change: &Change, new: &Path) -> Result<(), FileError> {
        fs::create_dir(new).map_err(|error| FileError::writing(folder, &error))?;
        if let Ok(about) = fs::metadata(folder) {
            let _ = fs::set_permissions(new, about.permissions());
        }
        for NewFile { name, bytes } in &change.written {
            write(&new.join(name), bytes)
                .map_err(|error| FileError::writing(&folder.join(name), &error))?;
        }
        self.steps.push(Step {
            place: folder.into(),
            new: Some(new.into()),
            old: new.with_extension("old"),
        });
        Ok(())
    }

    /// After an error, every file is as it was before.
    pub fn commit(&self) -> Result<(), FileError> {
        for (taken, step) in self.steps.iter().enumerate() {
            if let Err(error) = step.take() {
                let _ = fs::rename(&step.old, &step.place);
                for earlier in self.steps[..taken].iter().rev() {
                    earlier.undo();
                }
                return Err(FileError::writing(&step.place, &error));
            }
        }
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        for scratch in &self.scratch_folders {
            let _ = fs::remove_dir_all(scratch);
        }
    }
}

impl Change<'_> {
    /// A large change swaps the folder itself, if that is a plain one with nobody else's files in
    /// it.
    fn can_replace_whole(&self, folder: &Path, root: &Path) -> bool {
        if self.written.len() + self.removed.len() <= MOST_RENAMED_SINGLY {
            return false;
        }
        let Ok(about) = fs::symlink_metadata(folder) else {
            return true;
        };
        about.is_dir() && !is_mount_point(&about, root) && self.covers_all_of(folder)
    }

    /// Whether `folder` holds only plain files that are to be written or removed.
    fn covers_all_of(&self, folder: &Path) -> bool {
        let mut ours: HashSet<&str> = self.written.iter().map(|file| file.name).collect();
        ours.extend(&self.removed);
        let Ok(entries) = fs::read_dir(folder) else {
            return false;
        };
        for entry in entries {
            let Ok(entry) = entry else {
                return false;
            };
            let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
            if !is_file || !ours.contains(&*entry.file_name().to_string_lossy()) {
                return false;
            }
        }
        true
    }
}

#[cfg(unix)]
fn is_mount_point(folder: &fs::Metadata, parent: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    !fs::metadata(parent).is_ok_and(|parent| parent.dev() == folder.dev())
}

#[cfg(not(unix))]
fn is_mount_point(_: &fs::Metadata, _: &Path) -> bool {
    false
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    // Only the data files are worth a wait for the disk: the rest is rendered from them.
    if path.extension().is_some_and(|ending| ending == "json") {
        file.sync_data()?;
    }
    Ok(())
}

impl Step {
    fn take(&self) -> io::Result<()> {
        // With a second link, the place is never empty, not even if the process is killed here.
        let is_kept = self.new.is_some() && fs::hard_link(&self.place, &self.old).is_ok();
        if !is_kept
            && let Err(error) = fs::rename(&self.place, &self.old)
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(error);
        }
        if let Some(new) = &self.new {
            fs::rename(new, &self.place)?;
        }
        Ok(())
    }

    fn undo(&self) {
        if let Some(new) = &self.new {
            let _ = fs::rename(&self.place, new);
        }
        let _ = fs::rename(&self.old, &self.place);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(count: usize, text: &str) -> Vec<(String, Vec<u8>)> {
        let names = (0..count)
            .map(|number| format!("many/{number}"))
            .chain(["first".into(), "last".into()]);
        names.map(|name| (name, text.into())).collect()
    }

    fn contents(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        entries
            .filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok())
            .collect()
    }

    #[test]
    fn a_failure_at_the_last_file_restores_all_others() {
        for count in [3, MOST_RENAMED_SINGLY + 3] {
            let root = tempfile::tempdir().unwrap();
            let root = root.path();
            let obsolete = ["many/0".to_owned()];
            Replacement::stage(root, &files(count, "old"), &[])
                .unwrap()
                .commit()
                .unwrap();
            let new = &files(count + 2, "new")[1..];

            let doomed = Replacement::stage(root, new, &obsolete).unwrap();
            fs::remove_file(root.join(SCRATCH).join("new-last")).unwrap();
            assert!(doomed.commit().unwrap_err().path.ends_with("last"));
            drop(doomed);
            assert_eq!(contents(root), vec!["old"; 2]);
            assert_eq!(contents(&root.join("many")), vec!["old"; count]);

            Replacement::stage(root, new, &obsolete)
                .unwrap()
                .commit()
                .unwrap();
            assert_eq!(contents(&root.join("many")), vec!["new"; count + 1]);
            assert_eq!(fs::read_dir(root).unwrap().count(), 3);
        }
    }

    #[test]
    fn a_large_change_keeps_the_files_of_others() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("many")).unwrap();
        fs::write(root.path().join("many/mine"), "kept").unwrap();
        Replacement::stage(root.path(), &files(MOST_RENAMED_SINGLY + 1, ""), &[])
            .unwrap()
            .commit()
            .unwrap();
        assert_eq!(contents(&root.path().join("many")).concat(), "kept");
    }
}
