//! Strategies that are other programs: starting them, talking to them, and leaving none behind.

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
        let mut hasher = Sha256::new();
        for word in command.iter().chain(depends) {
            // `--model=weights.bin` and `python -m my.guesser` name files too.
            let value = word.split_once('=').map_or(word.as_str(), |(_, value)| value);
            for name in [word.clone(), value.into(), format!("{}.py", word.replace('.', "/"))] {
                hasher.update(file_digest(&folder.join(name)).unwrap_or_default());
            }
        }
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
        Self { command, folder, timeout, fingerprint: hex(&hasher.finalize()) }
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
