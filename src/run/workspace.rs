//! A run's private corner of its output folder, held under a lock that dies with the process.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::programs::file_digest;
use crate::support::files::{self, FileError, STAGED_PREFIX};

pub(super) const PRIVATE_FOLDER: &str = ".guesslab";

/// A hash of the running program, so that any change of code shows, a user's own strategies
/// included.
pub fn build_id() -> &'static str {
    static ID: OnceLock<String> = OnceLock::new();
    ID.get_or_init(|| {
        // This path still names the running code when the file has been replaced.
        file_digest(Path::new("/proc/self/exe"))
            .or_else(|| file_digest(&std::env::current_exe().ok()?))
            .unwrap_or_else(|| format!("unknown-{}", std::process::id()))
    })
}

pub struct Workspace {
    folder: PathBuf,
    lock: File,
    /// Set if the folder could not be locked. Some cluster file systems have no locks, which must
    /// not stop a run.
    pub lock_warning: Option<String>,
}

impl Workspace {
    /// The owner of the reports and results in an output folder.
    pub const OUTPUTS: &str = "run";

    /// Only one process at a time can hold `name` in `out`.
    pub fn claim(out: &Path, name: &str) -> Result<Self, FileError> {
        files::ensure_writable(out)?;
        let private = out.join(PRIVATE_FOLDER);
        let folder = private.join(name);
        let lock = fs::create_dir_all(&folder)
            .and_then(|()| fs::write(private.join(".gitignore"), "*\n"))
            .and_then(|()| open_to_lock(&folder.join("lock")))
            .map_err(|error| FileError::writing(&folder, &error))?;
        let lock_warning = match lock.try_lock() {
            Ok(()) => None,
            Err(TryLockError::Error(error)) => Some(format!(
                "{} cannot be locked ({error}); start no second run on it",
                out.display()
            )),
            Err(TryLockError::WouldBlock) => {
                let help = "wait for it to end, or choose another folder with --out";
                let problem = "is in use by another guesslab run";
                return Err(FileError::new(out, problem, help));
            }
        };
        let workspace = Self {
            folder,
            lock,
            lock_warning,
        };
        workspace.remove_half_written_files();
        Ok(workspace)
    }

    /// A process that was killed may have left some.
    fn remove_half_written_files(&self) {
        for path in self.files() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(STAGED_PREFIX) {
                let _ = fs::remove_file(&path);
            }
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten();
        entries.flatten().map(|entry| entry.path())
    }
}

impl Drop for Workspace {
    /// A program that another thread is just starting holds a copy of the file for a moment, so
    /// closing ours would not be enough.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

/// Windows cannot lock a file that is open only for appending.
fn open_to_lock(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.create(true).truncate(false).read(true).write(true);
    options.open(path)
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Seek, Write};

    use super::*;

    #[test]
    fn a_folder_has_one_owner_at_a_time() {
        let out = tempfile::tempdir().unwrap();
        let first = Workspace::claim(out.path(), "a").unwrap();
        assert!(first.lock_warning.is_none() && Workspace::claim(out.path(), "a").is_err());
        assert!(Workspace::claim(out.path(), "b").is_ok());
        let _as_a_child_would_hold_it = first.lock.try_clone().unwrap();
        drop(first);
        assert!(Workspace::claim(out.path(), "a").is_ok());
    }

    #[test]
    fn the_lock_file_has_the_access_that_windows_asks_for() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = open_to_lock(&folder.path().join("lock")).unwrap();
        for bytes in [b"a", b"b"] {
            file.write_all(bytes).unwrap();
            file.rewind().unwrap();
        }
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        assert_eq!(text, "b");
    }
}
