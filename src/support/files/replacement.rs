//! Replacing many files together: all of them, or none.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::FileError;
use super::authorship::{Digesting, digest_of};
use crate::support::parallel::in_parallel;

/// Holds the new files, and then the old ones. A rename cannot leave its file system, so each
/// folder has its own.
const SCRATCH: &str = ".guesslab-staged";
const NEW: &str = "new-";
/// Renaming more files one by one would keep Ctrl-C waiting.
const MOST_RENAMED_SINGLY: usize = 2000;

/// Files that are written in full, but not yet in their places. Dropping it removes what is left
/// over.
#[derive(Default)]
pub struct Replacement {
    steps: Vec<Step>,
    scratch_folders: Vec<PathBuf>,
    /// Of the new files, by name.
    pub digests: BTreeMap<String, String>,
}

type Content<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a;

/// A file whose content is made as it is written, so that a folder's files need not fit in memory.
pub struct NewFile<'a> {
    /// `file` or `folder/file`.
    pub name: String,
    content: Box<Content<'a>>,
}

impl<'a> NewFile<'a> {
    pub fn streamed(
        name: impl Into<String>,
        content: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a,
    ) -> Self {
        Self {
            name: name.into(),
            content: Box::new(content),
        }
    }

    pub fn new<T: AsRef<[u8]>>(
        name: impl Into<String>,
        make: impl Fn() -> T + Send + Sync + 'a,
    ) -> Self {
        Self::streamed(name, move |out| out.write_all(make().as_ref()))
    }

    pub fn digest(&self) -> Option<String> {
        digest_of(&self.content)
    }

    #[cfg(any(test, fuzzing))]
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        (self.content)(&mut bytes).unwrap();
        bytes
    }

    /// Gives its digest.
    fn write(&self, path: &Path) -> io::Result<String> {
        let mut out = BufWriter::new(Digesting::new(File::create(path)?));
        (self.content)(&mut out)?;
        let written = out.into_inner()?;
        // Only the data files are worth a wait for the disk: the rest is rendered from them.
        if self.name.ends_with(".json") {
            written.1.sync_data()?;
        }
        Ok(written.digest())
    }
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
    written: Vec<&'a str>,
    removed: Vec<&'a str>,
}

/// The root's own files are in the folder with the empty name.
fn folder_and_name(path: &str) -> (&str, &str) {
    path.split_once('/').unwrap_or(("", path))
}

fn changes_by_folder<'a>(
    files: &'a [NewFile],
    obsolete: &'a [String],
) -> BTreeMap<&'a str, Change<'a>> {
    let mut changes = BTreeMap::<&str, Change>::new();
    for (folder, name) in files.iter().map(|file| folder_and_name(&file.name)) {
        changes.entry(folder).or_default().written.push(name);
    }
    for (folder, name) in obsolete.iter().map(|path| folder_and_name(path)) {
        changes.entry(folder).or_default().removed.push(name);
    }
    changes
}

/// An error if a file cannot take this place.
pub fn ensure_no_folder(path: &Path) -> Result<(), FileError> {
    if fs::symlink_metadata(path).is_ok_and(|about| about.is_dir()) {
        let problem = "is a folder, where a file must go";
        let help = "move it away, or write elsewhere";
        return Err(FileError::new(path, problem, help));
    }
    Ok(())
}

impl Replacement {
    /// Where the new content of a file of `root` waits. A process that is killed leaves it there.
    pub fn staged(root: &Path, name: &str) -> PathBuf {
        root.join(SCRATCH).join(format!("{NEW}{name}"))
    }

    /// Writes `files` beside their places in `root`. Nobody else may be replacing files there.
    pub fn stage(
        root: &Path,
        files: &[NewFile],
        obsolete: &[String],
        threads: usize,
    ) -> Result<Self, FileError> {
        let mut replacement = Self::default();
        let root_scratch = replacement.make_scratch(root)?;
        // For each folder: where its new files wait, and what their names begin with there.
        let mut waiting = BTreeMap::new();
        // The files of `root` itself come last, so that they never speak of others that are not
        // there yet.
        for (&name, change) in changes_by_folder(files, obsolete).iter().rev() {
            let folder = root.join(name);
            if name.is_empty() {
                replacement.plan_singly(root, change, &root_scratch)?;
                waiting.insert(name, (root_scratch.clone(), NEW));
            } else if change.can_replace_whole(&folder, root) {
                replacement.plan_whole(&folder, &root_scratch.join(name))?;
                waiting.insert(name, (root_scratch.join(name), ""));
            } else if !change.written.is_empty() || folder.is_dir() {
                let scratch = replacement.make_scratch(&folder)?;
                replacement.plan_singly(&folder, change, &scratch)?;
                waiting.insert(name, (scratch, NEW));
            }
        }
        let digests = in_parallel(threads, files, |file| {
            let (folder, name) = folder_and_name(&file.name);
            let (scratch, prefix) = &waiting[folder];
            file.write(&scratch.join(format!("{prefix}{name}")))
        });
        for (file, digest) in files.iter().zip(digests) {
            let digest =
                digest.map_err(|error| FileError::writing(&root.join(&file.name), &error))?;
            replacement.digests.insert(file.name.clone(), digest);
        }
        Ok(replacement)
    }

    /// Stages one more file of `root` itself, which is replaced after all others.
    pub fn append(&mut self, root: &Path, name: &str, text: &str) -> Result<(), FileError> {
        let change = Change {
            written: vec![name],
            removed: Vec::new(),
        };
        self.plan_singly(root, &change, &root.join(SCRATCH))?;
        fs::write(Self::staged(root, name), text)
            .map_err(|error| FileError::writing(&root.join(name), &error))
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

    fn plan_singly(
        &mut self,
        folder: &Path,
        change: &Change,
        scratch: &Path,
    ) -> Result<(), FileError> {
        let step = |name: &str, new| Step {
            place: folder.join(name),
            new,
            old: scratch.join(format!("old-{name}")),
        };
        for name in &change.written {
            ensure_no_folder(&folder.join(name))?;
            let new = scratch.join(format!("{NEW}{name}"));
            self.steps.push(step(name, Some(new)));
        }
        let removals = change.removed.iter().map(|name| step(name, None));
        let removals = removals.filter(|step| step.place.is_file());
        self.steps.extend(removals);
        Ok(())
    }

    fn plan_whole(&mut self, folder: &Path, new: &Path) -> Result<(), FileError> {
        fs::create_dir(new).map_err(|error| FileError::writing(folder, &error))?;
        if let Ok(about) = fs::metadata(folder) {
            let _ = fs::set_permissions(new, about.permissions());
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
                self.steps[..taken].iter().rev().for_each(Step::undo);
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
        let ours = HashSet::<&str>::from_iter(self.written.iter().chain(&self.removed).copied());
        let is_ours = |entry: fs::DirEntry| {
            entry.file_type().is_ok_and(|kind| kind.is_file())
                && ours.contains(&*entry.file_name().to_string_lossy())
        };
        fs::read_dir(folder).is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(is_ours)))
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

    fn files(count: usize, text: &'static str) -> Vec<NewFile<'static>> {
        let many = (0..count).map(|number| format!("many/{number}"));
        let names = many.chain(["first".into(), "last".into()]);
        names.map(|name| NewFile::new(name, move || text)).collect()
    }

    fn replace(root: &Path, files: &[NewFile], obsolete: &[String]) {
        let staged = Replacement::stage(root, files, obsolete, 2).unwrap();
        staged.commit().unwrap();
    }

    fn contents(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let texts = entries.flat_map(|entry| fs::read_to_string(entry.unwrap().path()));
        texts.collect()
    }

    #[test]
    fn a_failure_at_the_last_file_restores_all_others() {
        for count in [3, MOST_RENAMED_SINGLY + 3] {
            let root = tempfile::tempdir().unwrap();
            let root = root.path();
            let obsolete = ["many/0".to_owned()];
            replace(root, &files(count, "old"), &[]);
            let new = &files(count + 2, "new")[1..];

            let doomed = Replacement::stage(root, new, &obsolete, 2).unwrap();
            fs::remove_file(root.join(SCRATCH).join("new-last")).unwrap();
            assert!(doomed.commit().unwrap_err().path.ends_with("last"));
            drop(doomed);
            assert_eq!(contents(root), vec!["old"; 2]);
            assert_eq!(contents(&root.join("many")), vec!["old"; count]);

            replace(root, new, &obsolete);
            assert_eq!(contents(&root.join("many")), vec!["new"; count + 1]);
            assert_eq!(fs::read_dir(root).unwrap().count(), 3);
        }
    }

    #[test]
    fn a_large_change_keeps_the_files_of_others() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("many")).unwrap();
        fs::write(root.path().join("many/mine"), "kept").unwrap();
        replace(root.path(), &files(MOST_RENAMED_SINGLY + 1, ""), &[]);
        assert_eq!(contents(&root.path().join("many")).concat(), "kept");
    }
}
