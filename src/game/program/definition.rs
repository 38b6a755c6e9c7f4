//! A strategy's program: how to start it, and whether it is still the same.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

use super::sources;
use crate::support::sync::lock;

/// How much of a SHA-256 hash is kept.
const DIGEST_BYTES: usize = 16;

#[derive(Debug)]
pub struct Program {
    /// The program and its arguments; never empty.
    pub command: Vec<String>,
    /// Stands for `command` in results and seeds. It differs for a function that is handed over,
    /// whose command is another in each run.
    pub identity: Vec<String>,
    /// Where it runs: the experiment file's folder.
    pub folder: PathBuf,
    /// How long one answer may take.
    pub timeout: Duration,
    /// Declared to make the same moves whatever its seed.
    pub is_deterministic: bool,
    /// Changes with its command, its declaration, or any of its files.
    pub fingerprint: String,
    /// The same without an installed interpreter, which may differ between the machines that play
    /// shards.
    pub portable_fingerprint: String,
    pub files: Vec<ProgramFile>,
    /// A file that Python would take for one of its modules. It is then kept out of that folder.
    pub hidden_module: Option<PathBuf>,
}

/// Equal programs can share a process.
impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
            && self.folder == other.folder
            && self.timeout == other.timeout
    }
}

impl Eq for Program {}

impl Program {
    #[cfg(all(test, unix))]
    pub fn new(
        command: Vec<String>,
        depends: &[String],
        folder: &Path,
        timeout: Duration,
        is_deterministic: bool,
    ) -> Self {
        let identity = command.clone();
        Self::known_as(
            identity,
            command,
            depends,
            folder,
            timeout,
            is_deterministic,
        )
    }

    pub fn known_as(
        identity: Vec<String>,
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
        let mut digests = Vec::new();
        let mut portable_digests = Vec::new();
        for file in &files {
            digests.push(file.digest.as_str());
            if !file.is_installed || sources.own_programs.contains(&file.path) {
                portable_digests.push(file.digest.as_str());
            }
        }
        Self {
            fingerprint: fingerprint(&identity, is_deterministic, &digests),
            portable_fingerprint: fingerprint(&identity, is_deterministic, &portable_digests),
            folder: std::path::absolute(folder).unwrap_or_else(|_| folder.into()),
            command,
            identity,
            timeout,
            is_deterministic,
            files,
            hidden_module: None,
        }
    }

    /// Whether it comes from the caller, and not from an experiment file.
    pub fn is_handed_over(&self) -> bool {
        self.identity != self.command
    }
}

fn fingerprint(command: &[String], is_deterministic: bool, digests: &[&str]) -> String {
    let description = format!("{command:?} {is_deterministic} {digests:?}");
    hex(&Sha256::digest(description))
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
    inode: Option<Inode>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            size: metadata.len(),
            modified: metadata.modified().ok(),
            inode: inode(&metadata),
        })
    }
}

/// What Unix knows beyond the time of modification, and `cp -p` cannot set back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(unix), allow(dead_code))]
struct Inode {
    number: u64,
    changed_seconds: i64,
    changed_nanoseconds: i64,
}

#[cfg(unix)]
fn inode(metadata: &Metadata) -> Option<Inode> {
    use std::os::unix::fs::MetadataExt;
    Some(Inode {
        number: metadata.ino(),
        changed_seconds: metadata.ctime(),
        changed_nanoseconds: metadata.ctime_nsec(),
    })
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> Option<Inode> {
    None
}

/// A hash of a regular file's content.
pub fn file_digest(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    let mut file = File::open(path).ok()?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer).ok()? {
            0 => return Some(hex(&hasher.finalize())),
            read => hasher.update(&buffer[..read]),
        }
    }
}

fn hex(digest: &[u8]) -> String {
    digest[..DIGEST_BYTES]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
