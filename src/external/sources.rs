//! Finds the files that a command's behaviour depends on, as far as they can be seen from outside.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Endings of scripts, which are searched for the names of further scripts.
const SCRIPTS: [&str; 19] = [
    "py", "sh", "bash", "zsh", "ps1", "bat", "cmd", "js", "mjs", "cjs", "ts", "r", "jl", "rb", "pl", "lua", "php", "m",
    "scm",
];
/// Endings of other code that an installed program runs.
const OTHER_CODE: [&str; 10] = ["jar", "java", "class", "pyz", "wasm", "dll", "go", "hs", "c", "rs"];
/// What Windows adds to a command's name.
const PROGRAM_ENDINGS: [&str; 4] = ["", ".exe", ".bat", ".cmd"];
const MOST_SEARCHED_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Sources {
    /// Files that the command names by their path, and the scripts that those name in turn.
    pub named: Vec<PathBuf>,
    /// Programs on the PATH that it names.
    pub installed: Vec<PathBuf>,
}

pub fn is_code(path: &Path) -> bool {
    has_ending(path, &SCRIPTS) || has_ending(path, &OTHER_CODE)
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// Paths start at `folder`.
pub fn find(command: &[String], depends: &[String], folder: &Path) -> Sources {
    let mut sources = Sources::default();
    for word in command.iter().flat_map(|argument| words_in(argument)) {
        sources.named.extend(programs_in(folder, word));
        sources.named.extend(python_module(folder, word));
        sources.named.extend(python_application(folder, word));
        sources.installed.extend(on_the_path(word));
    }
    sources.named.extend(depends.iter().map(|name| folder.join(name)));

    // Links and `..` must not lead round in a circle.
    let mut seen = BTreeSet::new();
    let mut is_new = |path: &PathBuf| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
    sources.named.retain(&mut is_new);
    sources.installed.retain(&mut is_new);
    let mut searched = 0;
    while let Some(script) = sources.named.get(searched) {
        let mentioned = scripts_mentioned_in(script, folder);
        sources.named.extend(mentioned.into_iter().filter(&mut is_new));
        searched += 1;
    }
    sources
}

/// The text itself, and its parts if it is a shell line or an option such as `--model=weights.bin`.
fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let quoted = ['"', '\''].into_iter().flat_map(|quote| text.split(quote).skip(1).step_by(2));
    let bare = text.split(|c: char| c.is_whitespace() || "\"'=;&|<>(),`".contains(c));
    let option_value = text.split_once('=').map(|(_, value)| value);
    [text].into_iter().chain(option_value).chain(quoted).chain(bare).filter(|word| !word.is_empty())
}

fn programs_in(folder: &Path, name: &str) -> Vec<PathBuf> {
    let candidates = PROGRAM_ENDINGS.iter().map(|ending| folder.join(format!("{name}{ending}")));
    candidates.filter(|path| path.is_file()).collect()
}

/// Every match, since the first may be one that cannot be run.
fn on_the_path(name: &str) -> Vec<PathBuf> {
    if Path::new(name).components().count() > 1 {
        return Vec::new();
    }
    let places = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&places).flat_map(|place| programs_in(&place, name)).collect()
}

/// The files that `import my.guesser` runs.
fn python_module(folder: &Path, name: &str) -> Vec<PathBuf> {
    let (mut files, mut place) = (Vec::new(), folder.to_owned());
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
    let entries = fs::read_dir(package).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| has_ending(path, &["py"])).collect();
    files.sort();
    files
}

/// Only scripts are followed: a data file that a script names may be one that it writes.
fn scripts_mentioned_in(script: &Path, folder: &Path) -> Vec<PathBuf> {
    let mut bytes = Vec::new();
    let _ = fs::File::open(script).and_then(|file| file.take(MOST_SEARCHED_BYTES).read_to_end(&mut bytes));
    if !has_ending(script, &SCRIPTS) && !bytes.starts_with(b"#!") {
        return Vec::new();
    }
    let mut found = Vec::new();
    for line in String::from_utf8_lossy(&bytes).lines() {
        for place in [script.parent().unwrap_or(folder), folder] {
            for module in imported_modules(line) {
                found.extend(python_module(place, &module));
            }
            if !line.trim_start().starts_with('#') {
                let paths = words_in(line).map(|word| place.join(word));
                found.extend(paths.filter(|path| has_ending(path, &SCRIPTS) && path.is_file()));
            }
        }
    }
    found
}

/// `from a import b` may mean the module `a.b`.
fn imported_modules(line: &str) -> Vec<String> {
    let words: Vec<&str> = line.split(|c: char| c.is_whitespace() || ",();".contains(c)).collect();
    let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["import", ref names @ ..] => names.iter().map(|&name| name.to_owned()).collect(),
        ["from", package, "import", ref names @ ..] => {
            names.iter().map(|name| format!("{package}.{name}")).chain([package.to_owned()]).collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_are_found_behind_shells_imports_and_windows_endings() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("lib")).unwrap();
        let files = [
            ("run", "#!/bin/sh\n# not other.py\nexec python3 s.py 2> log.txt"),
            ("s.py", "import os, helper as h\nfrom lib import deep\nother = 1"),
            ("helper.py", "import s"),
            ("lib/deep.py", "from . import deeper"),
            ("lib/deeper.py", ""),
            ("other.py", ""),
            ("log.txt", ""),
            ("bot.exe", ""),
            ("my weights.bin", ""),
        ];
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let named = |command: &[&str]| {
            let command: Vec<String> = command.iter().map(|&word| word.into()).collect();
            let paths = find(&command, &[], folder.path()).named;
            paths.iter().map(|path| path.file_name().unwrap().to_string_lossy()).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(named(&["sh", "-c", "cd .&&python3 's.py'"]), "s.py helper.py deep.py deeper.py");
        assert_eq!(named(&["./run"]), "run s.py helper.py deep.py deeper.py");
        assert_eq!(named(&["python3", "-m", "lib.deep"]), "deep.py deeper.py");
        assert_eq!(named(&["./bot", "--model=my weights.bin"]), "bot.exe my weights.bin");
    }
}
