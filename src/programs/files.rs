//! The files that a program's `command` and `depends` name, and whether they are still the same.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use indexmap::IndexSet;
use sha2::{Digest, Sha256};

use super::names::name_on_this_system;
use crate::support::files::short_hex;
use crate::support::sync::lock;

/// Endings of code that an installed program runs.
const CODE: [&str; 29] = [
    "py", "sh", "bash", "zsh", "ps1", "bat", "cmd", "js", "mjs", "cjs", "ts", "r", "jl", "rb",
    "pl", "lua", "php", "m", "scm", "jar", "java", "class", "pyz", "wasm", "dll", "go", "hs", "c",
    "rs",
];
const LOGS: [&str; 2] = ["log", "err"];
/// Programs that only start another.
const LAUNCHERS: [&str; 10] = [
    "sh", "bash", "env", "nice", "timeout", "taskset", "setsid", "make", "java", "uv",
];
/// What Windows adds to a command's name.
const PROGRAM_ENDINGS: [&str; 4] = ["", ".exe", ".bat", ".cmd"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The program itself, a script, or a file in `depends`.
    Input,
    /// A program on the PATH that runs the user's script. It may differ between machines.
    Interpreter,
    /// Any other file in the command, which the program may read or write.
    Argument,
}

#[derive(Clone, Debug)]
pub struct ProgramFile {
    pub path: PathBuf,
    pub role: Role,
    pub(super) digest: String,
    /// As it was when it was hashed.
    stamp: Option<Stamp>,
}

/// Paths start at `folder`.
pub fn named_by(command: &[String], depends: &[String], folder: &Path) -> Vec<ProgramFile> {
    let words = IndexSet::<&str>::from_iter(command.iter().flat_map(|argument| words_in(argument)));
    let declared = depends
        .iter()
        .map(|name| ProgramFile::new(folder.join(name), Role::Input));
    let mut files = Vec::from_iter(declared);
    for &word in &words {
        for path in files_called(word, folder) {
            if word == command[0] || has_ending(&path, &CODE) {
                files.push(ProgramFile::new(path, Role::Input));
            } else if !has_ending(&path, &LOGS) {
                files.push(ProgramFile::new(path, Role::Argument));
            }
        }
    }
    let has_a_script = files.iter().any(|file| has_ending(&file.path, &CODE));
    for word in words {
        let Some(path) = on_the_path(name_on_this_system(word)) else {
            continue;
        };
        let is_of_the_system = path.starts_with("/bin") || path.starts_with("/usr/bin");
        let role = if has_a_script || is_of_the_system || LAUNCHERS.contains(&word) {
            Role::Interpreter
        } else {
            Role::Input
        };
        files.push(ProgramFile::new(path, role));
    }
    files
}

/// The argument itself, the value in `--model=my file`, and the words of a shell line up to its `>`.
fn words_in(argument: &str) -> impl Iterator<Item = &str> {
    let value = argument.split_once('=').map(|(_, value)| value);
    let before_output = argument.split('>').next().unwrap_or_default();
    let words = before_output.split(|c: char| c.is_whitespace() || "\"';&|<()".contains(c));
    [argument].into_iter().chain(value).chain(words)
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let ending = path.extension().unwrap_or_default();
    endings.contains(&&*ending.to_string_lossy().to_ascii_lowercase())
}

fn files_called(name: &str, folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let candidates = PROGRAM_ENDINGS.map(|ending| folder.join(format!("{name}{ending}")));
    candidates.into_iter().filter(|path| path.is_file())
}

fn on_the_path(name: &str) -> Option<PathBuf> {
    if Path::new(name).components().count() > 1 {
        return None;
    }
    let places = std::env::var_os("PATH")?;
    std::env::split_paths(&places).find_map(|place| files_called(name, &place).next())
}

impl ProgramFile {
    fn new(path: PathBuf, role: Role) -> Self {
        // A thousand strategies may name one large interpreter.
        static KNOWN: Mutex<BTreeMap<(PathBuf, Option<Stamp>), String>> =
            Mutex::new(BTreeMap::new());
        let stamp = Stamp::of(&path);
        let digest = lock(&KNOWN)
            .entry((path.clone(), stamp))
            .or_insert_with(|| file_digest(&path).unwrap_or_default())
            .clone();
        Self {
            path,
            role,
            digest,
            stamp,
        }
    }

    pub fn has_changed(&self) -> bool {
        Stamp::of(&self.path) != self.stamp
    }
}

/// Changes with every write to a file, even one that restores its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// On Unix, the inode's number and the time of its last change, which `cp -p` cannot set back.
    inode: Option<(u64, i64, i64)>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            size: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: Some((metadata.ino(), metadata.ctime(), metadata.ctime_nsec())),
            #[cfg(not(unix))]
            inode: None,
        })
    }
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
            0 => return Some(short_hex(&hasher.finalize())),
            read => hasher.update(&buffer[..read]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_found_behind_shells_options_and_windows_endings() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["s.py", "out.txt", "moves.log", "bot.exe", "my weights.bin"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let named = |command: &[&str]| {
            let command = Vec::from_iter(command.iter().map(|&word| word.to_owned()));
            let mut names = Vec::new();
            for file in named_by(&command, &[], folder.path()) {
                if let Ok(name) = file.path.strip_prefix(folder.path()) {
                    names.push(format!("{} {:?}", name.display(), file.role));
                }
            }
            names
        };
        let line = "cd .&&python3 's.py' moves.log >> out.txt";
        assert_eq!(named(&["sh", "-c", line]), ["s.py Input"]);
        assert_eq!(
            named(&["bot", "--model=my weights.bin"]),
            ["bot.exe Input", "my weights.bin Argument"]
        );
    }
}
