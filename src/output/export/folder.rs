//! The output folder as a whole: which files in it are ours, and replacing those.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::output::article::pictures;
use crate::results::{self, ReportSettings, RunRecord};
use crate::support::files::{self, FileError, NewFile, Replacement, Standing};

pub const REPORT: &str = "report.html";
pub const ARTICLE: &str = "article.md";
pub const SUMMARY: &str = "summary.csv";
pub const MEASURES: &str = "measures.csv";
pub const RANKING: &str = "ranking.csv";
pub const FAILURES: &str = "failures.csv";
pub const CLAIMS: &str = "claims.csv";
/// Every run writes these.
const STANDARD_FILES: [&str; 8] = [
    REPORT,
    SUMMARY,
    MEASURES,
    RANKING,
    FAILURES,
    CLAIMS,
    results::FILE_NAME,
    RunRecord::FILE_NAME,
];
/// Has a line with the name and the digest of each of our files. It is outside `.guesslab/`, so that
/// it is committed along with them.
const MANIFEST: &str = ".guesslab-outputs";
/// Files that are newer than the results by more than this were not written along with them.
const WRITING_A_FOLDER: Duration = Duration::from_secs(5);
const SUBFOLDERS: [&str; 2] = ["figures", "tables"];
/// Beside those of pictures.
const ENDINGS: [&str; 4] = ["csv", "pdf", "md", "tex"];

/// Fails now, rather than after the simulation, if even `--force` could not write the outputs.
pub fn check(out: &Path, settings: &ReportSettings) -> Result<(), FileError> {
    protect_own_texts(out, settings)?;
    for name in STANDARD_FILES.into_iter().chain([MANIFEST]) {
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
    Ok(())
}

/// Fails now if a run would overwrite something of the user's. `all_names` gives the files that it
/// is likely to write, and is only called if a figure or a table is in doubt.
pub fn check_ahead(
    out: &Path,
    settings: &ReportSettings,
    all_names: impl FnOnce() -> Vec<String>,
) -> Result<(), FileError> {
    check(out, settings)?;
    let manifest = Manifest::of(out);
    let mut names = Vec::from(STANDARD_FILES.map(String::from));
    names.extend(settings.article.is_some().then(|| ARTICLE.into()));
    if exhibits_in(out).any(|name| manifest.standing(&name, None) != Standing::Replaceable) {
        names = all_names();
    }
    manifest.ensure_replaceable(names.iter().map(|name| (name.as_str(), None)))
}

/// The files in the folders of figures and tables that are called as ours may be.
fn exhibits_in(out: &Path) -> impl Iterator<Item = String> {
    let in_folder = |folder| {
        let entries = fs::read_dir(out.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries.map(move |entry| format!("{folder}/{}", entry.file_name().display()).to_lowercase())
    };
    let names = SUBFOLDERS.into_iter().flat_map(in_folder);
    names.filter(|name| is_optional(name))
}

/// Also removes the figures and tables that an earlier run wrote and this one does not, unless they
/// have been edited.
pub fn stage(
    out: &Path,
    files: &[NewFile],
    threads: usize,
    is_forced: bool,
) -> Result<Replacement, FileError> {
    let manifest = Manifest::of(out);
    if !is_forced {
        manifest.ensure_replaceable(files.iter().map(|file| (&file.name[..], Some(file))))?;
    }
    let written = HashSet::<&String>::from_iter(files.iter().map(|file| &file.name));
    let mut obsolete = Vec::new();
    let mut digests = BTreeMap::new();
    for name in manifest.digests.keys() {
        if written.contains(name) || manifest.standing(name, None) != Standing::Replaceable {
            continue;
        }
        if is_optional(name) {
            obsolete.push(name.clone());
        } else if STANDARD_FILES.contains(&name.as_str())
            && let Some(digest) = files::digest_of_file(&out.join(name))
        {
            digests.insert(name.clone(), digest);
        }
    }
    let mut replacement = Replacement::stage(out, files, &obsolete, threads)?;
    digests.append(&mut replacement.digests);
    let lines = digests
        .iter()
        .map(|(name, digest)| format!("{name} {digest}\n"));
    // It is replaced last, so that after a kill the old one and the staged one cover all files.
    replacement.append(out, MANIFEST, &String::from_iter(lines))?;
    Ok(replacement)
}

/// Whether a run may or may not write it. A manifest from somebody else's repository must not get
/// any other file removed.
fn is_optional(name: &str) -> bool {
    let Some((folder, file)) = name.split_once('/') else {
        return name == ARTICLE;
    };
    let Some((stem, ending)) = file.split_once('.') else {
        return false;
    };
    SUBFOLDERS.contains(&folder)
        && (ENDINGS.contains(&ending) || pictures::KINDS.iter().any(|&(known, _)| known == ending))
        && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

struct Manifest<'a> {
    out: &'a Path,
    /// For each file, the digests of what guesslab wrote there. An empty list admits any content.
    digests: BTreeMap<String, Vec<String>>,
}

impl<'a> Manifest<'a> {
    fn of(out: &'a Path) -> Self {
        let mut digests = BTreeMap::<String, Vec<String>>::new();
        for path in [out.join(MANIFEST), Replacement::staged(out, MANIFEST)] {
            for line in fs::read_to_string(path).unwrap_or_default().lines() {
                let (name, digest) = line.split_once(' ').unzip();
                let known = digests.entry(name.unwrap_or(line).into()).or_default();
                known.extend(digest.map(String::from));
            }
        }
        // A stored folder may have a manifest of bare names, which leaves out the standard files.
        if !digests.is_empty() && digests.values().all(Vec::is_empty) {
            digests.remove(ARTICLE);
            digests.extend(STANDARD_FILES.map(|name| (name.into(), Vec::new())));
            let modified = |name: &str| fs::metadata(out.join(name)).ok()?.modified().ok();
            let written = modified(results::FILE_NAME).map(|time| time + WRITING_A_FOLDER);
            digests.retain(|name, _| written.is_none() || modified(name) <= written);
        }
        Self { out, digests }
    }

    /// Writing its `new` content again loses nothing, whoever wrote it first.
    fn standing(&self, name: &str, new: Option<&NewFile>) -> Standing {
        let path = self.out.join(name);
        Standing::of(&path, || {
            let Some(digest) = files::digest_of_file(&path) else {
                return Standing::Foreign;
            };
            match self.digests.get(name) {
                Some(ours) if ours.is_empty() || ours.contains(&digest) => Standing::Replaceable,
                _ if new.and_then(NewFile::digest) == Some(digest) => Standing::Replaceable,
                Some(_) => Standing::Edited,
                None => Standing::Foreign,
            }
        })
    }

    fn ensure_replaceable<'f>(
        &self,
        files: impl Iterator<Item = (&'f str, Option<&'f NewFile<'f>>)>,
    ) -> Result<(), FileError> {
        let standings = files.map(|(name, new)| (self.out.join(name), self.standing(name, new)));
        files::ensure_none_in_the_way(&Vec::from_iter(standings))
    }
}
