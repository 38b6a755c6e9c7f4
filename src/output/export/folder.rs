//! The output folder as a whole: which files in it are ours, and replacing those.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::results::{self, ReportSettings, RunRecord};
use crate::support::files::{self, FileError, Replacement};

pub const REPORT: &str = "report.html";
pub const ARTICLE: &str = "article.md";
pub const SUMMARY: &str = "summary.csv";
pub const MEASURES: &str = "measures.csv";
pub const RANKING: &str = "ranking.csv";
pub const FAILURES: &str = "failures.csv";
pub const CLAIMS: &str = "claims.csv";
/// Lists our figures and tables, and any article. It is outside `.guesslab/`, so that it is
/// committed along with them.
const LIST: &str = ".guesslab-outputs";
/// Where the first release kept it.
const OLD_LIST: &str = ".guesslab/run/written";
const SUBFOLDERS: [&str; 2] = ["figures", "tables"];
const ENDINGS: [&str; 6] = ["svg", "csv", "pdf", "png", "md", "tex"];

/// Fails now, rather than after the simulation, if something is in the way of the outputs.
pub fn check(out: &Path, settings: &ReportSettings) -> Result<(), FileError> {
    protect_own_texts(out, settings)?;
    for name in [
        REPORT,
        SUMMARY,
        MEASURES,
        RANKING,
        FAILURES,
        CLAIMS,
        results::FILE_NAME,
        RunRecord::FILE_NAME,
        LIST,
    ] {
        files::ensure_no_folder(&out.join(name))?;
    }
    for name in SUBFOLDERS {
        let folder = out.join(name);
        if folder.symlink_metadata().is_ok() {
            files::ensure_writable(&folder)?;
        }
    }
    Ok(())
}

/// An author's own files may well be called as ours are.
fn protect_own_texts(out: &Path, settings: &ReportSettings) -> Result<(), FileError> {
    let help = "move it, or choose another folder with --out";
    for source in settings.files().filter_map(|file| file.path.as_deref()) {
        let is_called = |name: &&str| files::name_one_file(source, &out.join(name));
        let is_in = |name: &&str| files::name_one_file(files::folder_of(source), &out.join(name));
        if [REPORT, ARTICLE].iter().any(is_called) || SUBFOLDERS.iter().any(is_in) {
            let problem = "is your own text, and stands where the outputs go";
            return Err(FileError::new(source, problem, help));
        }
    }
    let article = out.join(ARTICLE);
    let is_ours = || written_before(out).iter().any(|name| name == ARTICLE);
    if settings.article.is_some() && article.symlink_metadata().is_ok() && !is_ours() {
        let problem = "was not written by guesslab, and would be overwritten";
        return Err(FileError::new(&article, problem, help));
    }
    Ok(())
}

/// Also removes the figures and tables that an earlier run wrote and this one does not.
pub fn stage(out: &Path, mut files: Vec<(String, Vec<u8>)>) -> Result<Replacement, FileError> {
    let mut list = String::new();
    let mut known = HashSet::new();
    for (name, _) in files.iter().filter(|(name, _)| is_listed(name)) {
        list += &format!("{name}\n");
        known.insert(name.clone());
    }
    let mut obsolete = written_before(out);
    obsolete.retain(|name| is_listed(name) && known.insert(name.clone()));
    files.insert(0, (LIST.into(), list.into()));
    Replacement::stage(out, &files, &obsolete)
}

/// A list from somebody else's repository must not name anything but our own kind of file.
fn is_listed(name: &str) -> bool {
    let Some((folder, file)) = name.split_once('/') else {
        return name == ARTICLE;
    };
    let Some((stem, ending)) = file.split_once('.') else {
        return false;
    };
    SUBFOLDERS.contains(&folder)
        && ENDINGS.contains(&ending)
        && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

fn written_before(out: &Path) -> Vec<String> {
    for list in [LIST, OLD_LIST] {
        if let Ok(text) = fs::read_to_string(out.join(list)) {
            return text.lines().map(String::from).collect();
        }
    }
    // Without a list, the page still names its figures and tables.
    let page = fs::read_to_string(out.join(REPORT)).unwrap_or_default();
    let mut names = Vec::new();
    if page.contains("<article>\n") {
        names.push(ARTICLE.into());
    }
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
