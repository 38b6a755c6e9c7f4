//! A strategy's or a game's program: how to start it, and what is known of it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::files::{self, ProgramFile, Role};
use crate::support::files::short_hex;

#[derive(Debug, Default)]
pub struct Program {
    /// The program and its arguments; never empty.
    pub command: Vec<String>,
    /// Stands for `command` in results and seeds. It differs for a function that is handed over,
    /// whose command is another in each run.
    pub identity: Vec<String>,
    /// Where it runs: the experiment file's folder.
    pub folder: PathBuf,
    /// Variables that it gets in place of ours.
    pub environment: Vec<(OsString, OsString)>,
    /// How long one answer may take.
    pub timeout: Duration,
    /// Declared to make the same moves whatever its seed.
    pub is_deterministic: bool,
    /// Changes with its command, its declaration, or any of its files.
    pub fingerprint: String,
    /// The fingerprint without any interpreter, which may differ between the machines that play
    /// shards.
    pub portable_fingerprint: String,
    pub files: Vec<ProgramFile>,
    /// A file that Python would take for one of its modules. It is then kept out of that folder.
    pub hidden_module: Option<PathBuf>,
    /// Set once a Python strategy has drawn from `random` or `numpy.random`. From then on its
    /// processes are told to seed those for each move.
    pub uses_global_generators: AtomicBool,
    /// Set once it has played one game in two ways.
    pub why_irreproducible: OnceLock<Cause>,
}

/// Why a program plays one game in two ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// Two new processes differ on the same games.
    Unseeded,
    /// New processes play the same series of games whatever the seeds.
    OwnGenerator,
    /// New processes agree with each other on the first games.
    KeepsState,
    /// The first games are all alike, and so show nothing.
    Unclear,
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
    pub fn new(
        identity: Vec<String>,
        command: Vec<String>,
        depends: &[String],
        folder: &Path,
        timeout: Duration,
        is_deterministic: bool,
    ) -> Self {
        // A function's command names only scratch files.
        let named = if identity == command {
            command.len()
        } else {
            1
        };
        let files = files::named_by(&command[..named], depends, folder);
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
        // `declared` adds the fingerprints.
        let program = Self {
            command,
            identity,
            folder,
            timeout,
            files,
            ..Self::default()
        };
        program.declared(is_deterministic)
    }

    /// A copy that is declared deterministic, or not. Nothing is known yet of how it plays.
    pub fn declared(&self, is_deterministic: bool) -> Self {
        let fingerprint = |is_wanted: fn(&&ProgramFile) -> bool| {
            let digests =
                Vec::from_iter(self.files.iter().filter(is_wanted).map(|file| &file.digest));
            let description = format!("{:?} {is_deterministic} {digests:?}", self.identity);
            short_hex(&Sha256::digest(description))
        };
        Self {
            fingerprint: fingerprint(|_| true),
            portable_fingerprint: fingerprint(|file| file.role != Role::Interpreter),
            folder: self.folder.clone(),
            command: self.command.clone(),
            identity: self.identity.clone(),
            timeout: self.timeout,
            is_deterministic,
            files: self.files.clone(),
            ..Self::default()
        }
    }

    /// A copy that gets these variables too.
    pub fn with_variables(
        &self,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> Self {
        Self {
            environment: self.environment.iter().cloned().chain(variables).collect(),
            hidden_module: self.hidden_module.clone(),
            ..self.declared(self.is_deterministic)
        }
    }

    /// Whether it comes from the caller, and not from an experiment file.
    pub fn is_handed_over(&self) -> bool {
        self.identity != self.command
    }
}
