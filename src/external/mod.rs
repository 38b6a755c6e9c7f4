//! Strategies that are other programs: starting them, talking to them, and leaving none behind.

mod family;
mod process;
mod session;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};

pub use process::{Processes, kill_all};
pub use session::Session;

/// The strategy's name in experiment files.
pub const STRATEGY: &str = "external";
pub const SUMMARY: &str = "Your own program, in any language. Needs --allow-commands.";

#[derive(Debug, PartialEq, Eq)]
pub struct Program {
    /// The program and its arguments; never empty.
    pub command: Vec<String>,
    /// Where it runs: the experiment file's folder.
    pub folder: PathBuf,
    /// How long one answer may take.
    pub timeout: Duration,
    /// Changes when a file that it names changes.
    pub fingerprint: String,
}

impl Program {
    pub fn new(command: Vec<String>, depends: &[String], folder: &Path, timeout: Duration) -> Self {
        let named = command.iter().chain(depends).flat_map(|word| files_named_by(word, folder));
        let mut digests: Vec<String> = named.filter_map(|path| file_digest(&path)).collect();
        if digests.is_empty() {
            // Then it is an installed program. An interpreter is left out, since it may differ between nodes.
            let places = std::env::var_os("PATH").unwrap_or_default();
            digests.extend(std::env::split_paths(&places).find_map(|place| file_digest(&place.join(&command[0]))));
        }
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
        Self { command, folder, timeout, fingerprint: hex(&Sha256::digest(digests.concat())) }
    }
}

/// The word itself, the value in `--model=weights.bin`, and the module or package in `python -m my.guesser`.
fn files_named_by(word: &str, folder: &Path) -> Vec<PathBuf> {
    let module = word.replace('.', "/");
    let value = word.split_once('=').map(|(_, value)| value);
    let mut files: Vec<PathBuf> =
        [word, &format!("{module}.py")].into_iter().chain(value).map(|name| folder.join(name)).collect();
    if folder.join(&module).join("__main__.py").is_file() {
        let package = std::fs::read_dir(folder.join(&module)).into_iter().flatten().flatten().map(|entry| entry.path());
        files.extend(package.filter(|path| path.extension().is_some_and(|ending| ending == "py")));
    }
    files.sort();
    files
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
    digest[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Why a strategy could not go on.
#[derive(Debug)]
pub struct Failure(pub Box<FailureDetails>);

#[derive(Debug, Default)]
pub struct FailureDetails {
    /// Completes "the strategy …".
    pub problem: String,
    pub help: String,
    /// The last lines sent and received.
    pub exchange: Vec<String>,
    pub stderr: String,
}

impl Failure {
    #[cold]
    pub fn new(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self(Box::new(FailureDetails { problem: problem.into(), help: help.into(), ..Default::default() }))
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let FailureDetails { problem, help, exchange, stderr } = &*self.0;
        writeln!(out, "the strategy {problem}")?;
        let stderr: Vec<&str> = stderr.lines().collect();
        let exchange = exchange.iter().map(String::as_str).collect();
        for (heading, lines) in [("last exchange", exchange), ("end of its stderr", stderr)] {
            if !lines.is_empty() {
                writeln!(out, "{heading}:")?;
            }
            for line in &lines[lines.len().saturating_sub(15)..] {
                writeln!(out, "  {}", crate::text::excerpt(line, 200))?;
            }
        }
        write!(out, "help: {help}")
    }
}
