//! A run's private corner of its output folder, held under a lock that dies with the process.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::external::file_digest;
use crate::files::{self, FileError, STAGED_PREFIX, Staged};

/// A hash of the running program, so that any change of code shows, a user's own strategies included.
pub fn build_id() -> &'static str {
    static ID: OnceLock<String> = OnceLock::new();
    ID.get_or_init(|| {
        // The first still names the running code when the file has been replaced.
        let digest = file_digest(Path::new("/proc/self/exe")).or_else(|| file_digest(&std::env::current_exe().ok()?));
        digest.unwrap_or_else(|| format!("unknown-{}", std::process::id()))
    })
}

pub struct Workspace {
    folder: PathBuf,
    _lock: File,
}

impl Workspace {
    /// The owner of the reports and results in an output folder.
    pub const OUTPUTS: &str = "run";

    /// Only one process at a time can hold `name` in `out`.
    pub fn claim(out: &Path, name: &str) -> Result<Self, FileError> {
        files::ensure_writable(out)?;
        let private = out.join(".guesslab");
        let folder = private.join(name);
        let lock = fs::create_dir_all(&folder)
            .and_then(|()| fs::write(private.join(".gitignore"), "*\n"))
            .and_then(|()| File::options().create(true).append(true).open(folder.join("lock")))
            .map_err(|error| FileError::writing(&folder, &error))?;
        // Some cluster file systems have no locks. That must not stop a run.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(FileError::new(
                out,
                "is in use by another guesslab run",
                "wait for it to end, or choose another folder with --out",
            ));
        }
        let workspace = Self { folder, _lock: lock };
        let is_leftover =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(STAGED_PREFIX));
        workspace.files().filter(is_leftover).for_each(|path| drop(fs::remove_file(path)));
        Ok(workspace)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    pub fn stage(&self, destination: &Path, bytes: &[u8]) -> Result<Staged, FileError> {
        Staged::new(destination, &self.folder, bytes)
    }

    /// Writes every file in full before any replaces its predecessor. Then removes the files in
    /// subfolders that the last call wrote and this one did not; nobody else's files are touched.
    pub fn publish(&self, out: &Path, outputs: &[(String, Vec<u8>)]) -> Result<(), FileError> {
        let manifest = self.folder.join("written");
        let before = fs::read_to_string(&manifest).unwrap_or_default();
        let now: Vec<&str> = outputs.iter().map(|(name, _)| name.as_str()).filter(|name| name.contains('/')).collect();
        let mut staged = vec![self.stage(&manifest, now.join("\n").as_bytes())?];
        for (name, bytes) in outputs {
            staged.push(self.stage(&out.join(name), bytes)?);
        }
        staged.into_iter().try_for_each(Staged::commit)?;
        let is_inside =
            |name: &str| Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)));
        before
            .lines()
            .filter(|name| !now.contains(name) && is_inside(name))
            .for_each(|name| drop(fs::remove_file(out.join(name))));
        Ok(())
    }
}
