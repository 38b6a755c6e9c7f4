//! `files`: one strategy for each script of a folder.

use std::collections::{BTreeSet, HashSet};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::support::input::{Fields, Node, Result};
use crate::support::text::{excerpt, grouped};

pub const KEY: &str = "files";
/// In `command` and `depends`, it stands for each file's path.
pub const PLACEHOLDER: &str = "{file}";
const MOST_FILES: usize = 10_000;
/// Python looks in a script's folder first, so an entry of such a name would break all the others.
const PYTHON_MODULES: &str = "bisect code collections copy decimal enum fractions functools \
    guesslab hashlib heapq json numbers numpy operator queue random re secrets statistics string \
    token types typing";
const EXAMPLE: &str = "[\"python3\", \"{file}\"]";

pub struct Entrant {
    pub label: String,
    /// From the folder of the experiment file.
    pub path: String,
}

/// In the order of their paths.
pub fn entrants(patterns: &Node, fields: &Fields, folder: &Path) -> Result<Vec<Entrant>> {
    let context = "a strategy with `files`, each of which has its own name";
    fields.forbid(&["label"], context)?;
    let command = fields.require("command", EXAMPLE)?;
    let has_placeholder = |word: &Node| word.text().is_ok_and(|text| text.contains(PLACEHOLDER));
    if !command.items().iter().any(has_placeholder) {
        let problem =
            format!("`command` has no {PLACEHOLDER}, so it would be the same for all `files`");
        return Err(command.error(problem, format!("write command = {EXAMPLE}")));
    }
    let mut paths = BTreeSet::new();
    for pattern in patterns.items() {
        paths.extend(matches(pattern, folder)?);
    }
    if paths.is_empty() {
        return Err(patterns.must_be("a pattern", "write files = \"entries/*.py\""));
    }
    let paths = Vec::from_iter(paths);
    let entrant = |(path, label): (&String, String)| Entrant {
        label: excerpt(&label, usize::MAX),
        // A program must not take it for an option.
        path: if path.starts_with('-') {
            format!("./{path}")
        } else {
            path.clone()
        },
    };
    Ok(paths.iter().zip(labels(&paths)).map(entrant).collect())
}

/// A file beside `entry` that Python would import in place of a common module.
pub fn hiding_a_module(entry: &str, folder: &Path) -> Option<PathBuf> {
    let entry = Path::new(entry);
    if entry.extension()? != "py" {
        return None;
    }
    let modules = PYTHON_MODULES.split(' ');
    let mut beside = modules.map(|name| entry.with_file_name(format!("{name}.py")));
    beside.find(|path| folder.join(path).is_file())
}

/// With `/` between their parts on every system, since a command is part of a cell's seed.
fn matches(node: &Node, folder: &Path) -> Result<Vec<String>> {
    let pattern = node.name()?;
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let in_folder = Path::new(&Pattern::escape(&folder.to_string_lossy())).join(&pattern);
    let options = MatchOptions {
        // Editors and macOS leave hidden copies.
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let found = glob::glob_with(&in_folder.to_string_lossy(), options).map_err(|error| {
        let help = "`*` stands for any part of a name, and `**` for any folders";
        node.error(format!("this is no pattern: {}", error.msg), help)
    })?;

    let mut paths = Vec::new();
    for path in found {
        let path: PathBuf = path.map_err(|error| {
            let problem = format!("cannot read {}: {}", error.path().display(), error.error());
            node.error(problem, "allow that, or narrow the pattern")
        })?;
        if path.is_file() {
            let relative = path.strip_prefix(&folder).unwrap_or(&path);
            paths.push(relative.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
        }
        if paths.len() > MOST_FILES {
            let limit = grouped(MOST_FILES);
            let problem = format!("this matches more than the limit of {limit} files");
            return Err(node.error(problem, "narrow the pattern"));
        }
    }
    if paths.is_empty() {
        let help =
            "write a pattern such as \"entries/*.py\", from the folder of the experiment file";
        return Err(node.error(format!("no file matches `{pattern}`"), help));
    }
    Ok(paths)
}

/// Their stems. If some agree, their folders' names, and else their whole paths.
fn labels(paths: &[String]) -> Vec<String> {
    let stem = |path: &String| Some(Path::new(path).file_stem()?.to_str()?.to_owned());
    let folder = |path: &String| Some(Path::new(path).parent()?.file_name()?.to_str()?.to_owned());
    for way in [stem, folder] {
        let labels = Vec::from_iter(paths.iter().filter_map(way));
        if HashSet::<&String>::from_iter(&labels).len() == paths.len() {
            return labels;
        }
    }
    paths.to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_the_shortest_names_that_differ() {
        let of = |paths: [&str; 2]| labels(&paths.map(String::from));
        assert_eq!(of(["in/ada.py", "in/v1.2.py"]), ["ada", "v1.2"]);
        assert_eq!(of(["in/ada/main.py", "in/bo/main.py"]), ["ada", "bo"]);
        assert_eq!(of(["in/ada.py", "in/ada.js"]), ["in/ada.py", "in/ada.js"]);
    }
}
