//! A strategy's program: how to start it, and whether it is still the same.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

use super::sources;
use crate::support::sync::lock;

#[derive(Debug)]
pub struct Program {
    /// The program and its arguments; never empty.
    pub command: Vec<String>,
    /// Where it runs: the experiment file's folder.
    pub folder: PathBuf,
    /// How long one answer may take.
    pub timeout: Duration,
    /// Declared to make the same moves whatever its seed.
    pub is_deterministic: bool,
    /// Changes with its command, its declaration, or any of its files.
    pub fingerprint: String,
    /// The same without an installed interpreter, which may differ between the machines that play shards.
    pub portable_fingerprint: String,
    pub files: Vec<ProgramFile>,
}

/// Equal programs can share a process.
impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        (&self.fingerprint, &self.folder, self.timeout)
            == (&other.fingerprint, &other.folder, other.timeout)
    }
}

impl Eq for Program {}

impl Program {
    pub fn new(
        command: Vec<String>,
        depends: &[String],
        folder: &Path,
        timeout: Duration,
        is_deterministic: bool,
    ) -> Self {
        let sources = sources::find(&command, depends, folder);
        let mut files = Vec::new();
        for path in &sources.named {
            let is_surely_input =
                sources::is_code(path) || depends.iter().any(|name| folder.join(name) == *path);
            files.push(ProgramFile {
                is_surely_input,
                ..ProgramFile::new(path)
            });
        }
        for path in &sources.installed {
            files.push(ProgramFile {
                is_surely_input: true,
                is_installed: true,
                ..ProgramFile::new(path)
            });
        }
        let fingerprint_of = |files: Vec<&ProgramFile>| {
            let digests: Vec<&String> = files.into_iter().map(|file| &file.digest).collect();
            hex(&Sha256::digest(format!(
                "{command:?} {is_deterministic} {digests:?}"
            )))
        };
        let is_portable =
            |file: &&ProgramFile| !file.is_installed || sources.own_programs.contains(&file.path);
        Self {
            fingerprint: fingerprint_of(files.iter().collect()),
            portable_fingerprint: fingerprint_of(files.iter().filter(is_portable).collect()),
            folder: std::path::absolute(folder).unwrap_or_else(|_| folder.into()),
            command,
            timeout,
            is_deterministic,
            files,
        }
    }
}

#[derive(Debug)]
pub struct ProgramFile {
    pub path: PathBuf,
    /// If not, it may turn out to be a file that the program writes, such as a log.
    pub is_surely_input: bool,
    /// Whether it was found on the PATH.
    pub is_installed: bool,
    digest: String,
    /// As it was when it was hashed.
    stamp: Option<Stamp>,
    is_output: AtomicBool,
}

impl ProgramFile {
    fn new(path: &Path) -> Self {
        // A thousand strategies may name one large interpreter.
        static KNOWN: Mutex<BTreeMap<(PathBuf, Option<Stamp>), String>> =
            Mutex::new(BTreeMap::new());
        let stamp = Stamp::of(path);
        let mut known = lock(&KNOWN);
        let digest = known
            .entry((path.into(), stamp))
            .or_insert_with(|| file_digest(path).unwrap_or_default());
        Self {
            path: path.into(),
            is_surely_input: false,
            is_installed: false,
            digest: digest.clone(),
            stamp,
            is_output: false.into(),
        }
    }

    pub fn has_changed(&self) -> bool {
        !self.is_output.load(Relaxed) && Stamp::of(&self.path) != self.stamp
    }

    pub fn mark_as_output(&self) {
        self.is_output.store(true, Relaxed);
    }
}

/// Changes with every write to a file, even one that restores its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// On Unix, the inode and the time of its last change, which `cp -p` cannot set back.
    inode: (u64, i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let about = path.metadata().ok()?;
        #[cfg(unix)]
        let inode = {
            use std::os::unix::fs::MetadataExt;
            (about.ino(), about.ctime(), about.ctime_nsec())
        };
        #[cfg(not(unix))]
        let inode = (0, 0, 0);
        Some(Self {
            size: about.len(),
            modified: about.modified().ok(),
            inode,
        })
    }
}

/// A hash of a regular file's content.
pub fn file_digest(path: &Path) -> Option<String> {
    let mut file = path.is_file().then(|| File::open(path))?.ok()?;
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer).ok()? {
            0 => return Some(hex(&hasher.finalize())),
            read => hasher.update(&buffer[..read]),
        }
    }
}

fn hex(digest: &[u8]) -> String {
    digest[..16]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
