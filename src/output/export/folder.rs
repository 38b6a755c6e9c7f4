//! The output folder as a whole: which files in it are ours, and replacing those.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::REPORT;
use crate::results::{self, RunRecord};
use crate::support::files::{self, FileError, Replacement};

/// Lists our figures and tables. It is outside `.guesslab/`, so that it is committed along with them.
const LIST: &str = ".guesslab-outputs";
const SUBFOLDERS: [&str; 2] = ["figures", "tables"];

/// Fails now, rather than after the simulation, if something is in the way of the outputs.
pub fn check(out: &Path) -> Result<(), FileError> {
    for name in [
        REPORT,
        "summary.csv",
        "claims.csv",
        results::FILE_NAME,
        RunRecord::FILE_NAME,
        LIST,
    ] {
        files::ensure_no_folder(&out.join(name))?;
    }
    let existing = SUBFOLDERS
        .iter()
        .map(|name| out.join(name))
        .filter(|folder| folder.symlink_metadata().is_ok());
    existing
        .into_iter()
        .try_for_each(|folder| files::ensure_writable(&folder))
}

/// Also removes the figures and tables that an earlier run wrote and this one does not.
pub fn stage(out: &Path, mut files: Vec<(String, Vec<u8>)>) -> Result<Replacement, FileError> {
    let ours: Vec<&str> = files
        .iter()
        .map(|(name, _)| name.as_str())
        .filter(|name| is_exhibit(name))
        .collect();
    let list: String = ours.iter().map(|name| format!("{name}\n")).collect();
    let mut known: HashSet<String> = ours.into_iter().map(String::from).collect();
    let mut obsolete = written_before(out);
    obsolete.retain(|name| is_exhibit(name) && known.insert(name.clone()));
    files.insert(0, (LIST.into(), list.into()));
    Replacement::stage(out, &files, &obsolete)
}

/// A list from somebody else's repository must not name anything but our own kind of file.
fn is_exhibit(name: &str) -> bool {
    let Some((folder, file)) = name.split_once('/') else {
        return false;
    };
    let Some((stem, ending)) = file.split_once('.') else {
        return false;
    };
    SUBFOLDERS.contains(&folder)
        && ["svg", "csv", "pdf", "md", "tex"].contains(&ending)
        && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

fn written_before(out: &Path) -> Vec<String> {
    // The second is where the first release kept its list.
    for list in [LIST, ".guesslab/run/written"] {
        if let Ok(text) = fs::read_to_string(out.join(list)) {
            return text.lines().map(String::from).collect();
        }
    }
    // Without a list, the page still names its figures and tables.
    let page = fs::read_to_string(out.join(REPORT)).unwrap_or_default();
    let mut names = Vec::new();
    for (kind, endings) in [
        ("figure", &["svg", "csv"][..]),
        ("table", &["csv", "md", "tex"]),
    ] {
        for rest in page.split(&format!(" id=\"{kind}-")).skip(1) {
            let stem = rest.split('"').next().unwrap_or_default();
            names.extend(
                endings
                    .iter()
                    .map(|ending| format!("{kind}s/{stem}.{ending}")),
            );
        }
    }
    names
}
