//! Finds the files that a command's behaviour depends on, as far as they can be seen from outside.

mod mentions;

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use self::mentions::{Mentions, words_in};

/// Endings of scripts, which are searched for the names of further scripts.
const SCRIPTS: [&str; 19] = [
    "py", "sh", "bash", "zsh", "ps1", "bat", "cmd", "js", "mjs", "cjs", "ts", "r", "jl", "rb",
    "pl", "lua", "php", "m", "scm",
];
/// Endings of other code that an installed program runs.
const OTHER_CODE: [&str; 10] = [
    "jar", "java", "class", "pyz", "wasm", "dll", "go", "hs", "c", "rs",
];
/// What Windows adds to a command's name.
const PROGRAM_ENDINGS: [&str; 4] = ["", ".exe", ".bat", ".cmd"];
/// A program writes these, and does not read them.
const LOGS: [&str; 2] = ["log", "err"];
/// Programs that only start another, and are not the strategy.
const LAUNCHERS: [&str; 10] = [
    "sh", "bash", "env", "nice", "timeout", "taskset", "setsid", "make", "java", "uv",
];
const MOST_SEARCHED_BYTES: u64 = 1 << 20;
const MOST_FOLDERS: usize = 200;

#[derive(Default)]
pub struct Sources {
    /// Files that the command names by their path, and the scripts that those name in turn.
    pub named: Vec<PathBuf>,
    /// Programs on the PATH that it names.
    pub installed: Vec<PathBuf>,
    /// Those of them that may be the strategy itself, and so must be the same on every machine.
    pub own_programs: Vec<PathBuf>,
}

pub fn is_code(path: &Path) -> bool {
    has_ending(path, &SCRIPTS) || has_ending(path, &OTHER_CODE)
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| {
        endings
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
    })
}

/// Paths start at `folder`.
pub fn find(command: &[String], depends: &[String], folder: &Path) -> Sources {
    let words: Vec<&str> = command
        .iter()
        .flat_map(|argument| words_in(argument))
        .collect();
    let mut search = Search::default();
    search.add_folder(folder.into());
    // As in `cd bots && python3 mine.py`, or `PYTHONPATH=src`.
    for word in &words {
        search.add_folder(folder.join(word));
    }
    for name in depends {
        search.add_file(folder.join(name), folder);
    }
    search.follow(&words, folder);

    let mut sources = Sources {
        named: search.files,
        ..Sources::default()
    };
    let is_interpreted = sources.named.iter().any(|path| is_code(path));
    for word in words.into_iter().collect::<BTreeSet<_>>() {
        let matches = on_the_path(word);
        let may_be_the_strategy = !is_interpreted && !LAUNCHERS.contains(&word);
        if may_be_the_strategy
            && let Some(program) = matches.first()
            && !is_of_the_system(program)
        {
            sources.own_programs.push(program.clone());
        }
        sources.installed.extend(matches);
    }
    sources
}

fn is_of_the_system(program: &Path) -> bool {
    program.starts_with("/bin") || program.starts_with("/usr/bin")
}

/// Any name is looked for in any folder: taking a file too many costs only some games played again.
#[derive(Default)]
struct Search {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    script_names: BTreeSet<String>,
    modules: BTreeSet<String>,
    /// Real paths, so that links and `..` do not lead round in a circle.
    seen: BTreeSet<PathBuf>,
}

impl Search {
    /// Until no script names anything new.
    fn follow(&mut self, command: &[&str], start: &Path) {
        loop {
            let known_before = self.files.len();
            let mut candidates = Vec::new();
            for folder in &self.folders {
                candidates.extend(self.candidates_in(folder, command));
            }
            for path in candidates {
                self.add_file(path, start);
            }
            if self.files.len() == known_before {
                return;
            }
        }
    }

    /// The paths in `folder` that the command, or a script found so far, may mean.
    fn candidates_in(&self, folder: &Path, command: &[&str]) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for word in command {
            for path in programs_in(folder, word) {
                if !has_ending(&path, &LOGS) {
                    paths.push(path);
                }
            }
            paths.extend(python_module(folder, word));
            paths.extend(python_application(folder, word));
        }
        for name in &self.script_names {
            paths.push(folder.join(name));
        }
        for module in &self.modules {
            paths.extend(python_module(folder, module));
        }
        paths
    }

    fn is_new(&mut self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| self.seen.insert(real))
    }

    fn add_folder(&mut self, path: PathBuf) {
        if self.folders.len() < MOST_FOLDERS && path.is_dir() && self.is_new(&path) {
            self.folders.push(path);
        }
    }

    /// From a script, only scripts are followed: a data file that it names may be one that it
    /// writes.
    fn add_file(&mut self, path: PathBuf, start: &Path) {
        if !path.is_file() || !self.is_new(&path) {
            return;
        }
        let mut bytes = Vec::new();
        if let Ok(file) = fs::File::open(&path) {
            let _ = file.take(MOST_SEARCHED_BYTES).read_to_end(&mut bytes);
        }
        if has_ending(&path, &SCRIPTS) || bytes.starts_with(b"#!") {
            let mentions = Mentions::in_script(&String::from_utf8_lossy(&bytes));
            let script_folder = path.parent().unwrap_or(start);
            self.add_mentions(mentions, script_folder, start);
        }
        self.files.push(path);
    }

    fn add_mentions(&mut self, mentions: Mentions, script_folder: &Path, start: &Path) {
        self.add_folder(script_folder.into());
        for name in &mentions.folders {
            if name.is_empty() || name == "/" {
                continue;
            }
            for base in [start, script_folder, &script_folder.join("..")] {
                self.add_folder(base.join(name));
            }
        }
        for word in mentions.words {
            if has_ending(Path::new(&word), &SCRIPTS) {
                self.script_names.insert(word);
            }
        }
        self.modules.extend(mentions.modules);
    }
}

fn programs_in(folder: &Path, name: &str) -> Vec<PathBuf> {
    let candidates = PROGRAM_ENDINGS
        .iter()
        .map(|ending| folder.join(format!("{name}{ending}")));
    candidates.filter(|path| path.is_file()).collect()
}

/// Every match, since the first may be one that cannot be run.
fn on_the_path(name: &str) -> Vec<PathBuf> {
    if Path::new(name).components().count() > 1 {
        return Vec::new();
    }
    let places = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&places)
        .flat_map(|place| programs_in(&place, name))
        .collect()
}

/// The files that `import my.guesser` runs.
fn python_module(folder: &Path, name: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut place = folder.to_owned();
    for part in name.split('.').filter(|part| !part.is_empty()) {
        files.push(place.join(format!("{part}.py")));
        place.push(part);
        files.push(place.join("__init__.py"));
    }
    files.retain(|path| path.is_file());
    files
}

/// The files of the package in `python -m my.guesser`.
fn python_application(folder: &Path, name: &str) -> Vec<PathBuf> {
    let package = folder.join(name.replace('.', "/"));
    if !package.join("__main__.py").is_file() {
        return Vec::new();
    }
    let Ok(entries) = fs::read_dir(package) else {
        return Vec::new();
    };
    let mut files: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| has_ending(path, &["py"]))
        .collect();
    files.sort();
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of the files that `command` depends on, if `s.py` holds `script`.
    fn named(command: &[&str], script: &str) -> String {
        // A relative import leads a folder up, where no stranger's scripts must lie.
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("project");
        let files = [
            (
                "run",
                "#!/bin/sh\n# not other.py\nexec python3 s.py 2> out.txt",
            ),
            ("s.py", script),
            ("helper.py", "other = 'other'"),
            ("lib/deep.py", ""),
            ("pk/__init__.py", ""),
            ("pk/part.py", ""),
            ("pk/sub/up.py", "from ..part import x"),
            ("star/__init__.py", "__all__ = [\n    'ray',\n]"),
            ("star/ray.py", ""),
            ("other.py", ""),
            ("out.txt", ""),
            ("moves.log", ""),
            ("bot.exe", ""),
            ("my weights.bin", ""),
        ];
        for (name, text) in files {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), text).unwrap();
        }
        let command: Vec<String> = command.iter().map(|&word| word.into()).collect();
        let paths = find(&command, &[], &folder).named;
        let names: BTreeSet<_> = paths
            .iter()
            .map(|path| path.file_name().unwrap().to_string_lossy())
            .collect();
        names
            .into_iter()
            .filter(|name| name != "__init__.py")
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn files_are_found_behind_shells_options_and_windows_endings() {
        for (command, expected) in [
            (&["sh", "-c", "cd .&&python3 's.py' >> out.txt"][..], "s.py"),
            (
                &["sh", "-c", "cd lib && python3 deep.py moves.log"],
                "deep.py",
            ),
            (&["./run"], "run s.py"),
            (&["python3", "-m", "lib.deep"], "deep.py"),
            (
                &["./bot", "--model=my weights.bin"],
                "bot.exe my weights.bin",
            ),
        ] {
            assert_eq!(named(command, ""), expected, "{command:?}");
        }
        assert_eq!(
            named(&["env", "PYTHONPATH=lib", "python3", "s.py"], "import deep"),
            "deep.py s.py"
        );
        assert_eq!(
            named(
                &["python3", "s.py", "deep"],
                "import_module('lib.' + argv[1])"
            ),
            "deep.py s.py"
        );
    }

    #[test]
    fn imports_are_followed_however_they_are_written() {
        for (script, expected) in [
            ("import os, helper as h", "helper.py s.py"),
            ("\u{feff}from helper import other", "helper.py s.py"),
            ("import os, \\\n    helper", "helper.py s.py"),
            ("try: import helper", "helper.py s.py"),
            ("importlib.import_module(\"helper\")", "helper.py s.py"),
            (
                "from pk import (\n    a,  # first\n    part,\n)",
                "part.py s.py",
            ),
            ("from pk.sub import up", "part.py s.py up.py"),
            ("from star import *", "ray.py s.py"),
            (
                "sys.path.insert(0, str(Path(__file__).parent / \"lib\"))\nimport deep",
                "deep.py s.py",
            ),
            ("# import other\nimport deep\nprint('other')", "s.py"),
        ] {
            assert_eq!(named(&["python3", "s.py"], script), expected, "{script}");
        }
    }
}
