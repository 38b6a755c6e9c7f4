//! A git revision's files, in a temporary folder. Nothing in the repository is written to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::cli::context::Result;
use crate::cli::signals;
use crate::support::files;
use crate::support::text::excerpt;

const SUBMODULE_MODE: &str = "160000";

pub struct Checkout {
    /// As the user gave it, with the start of its commit's id.
    pub name: String,
    /// The top of the working tree.
    pub working_tree: PathBuf,
    /// The top of the revision's files.
    pub tree: PathBuf,
    /// From the top to the experiment's folder.
    pub prefix: PathBuf,
    /// The revision's files, from the top.
    pub files: Vec<PathBuf>,
    pub scratch: TempDir,
}

/// What git prints, or else its complaint.
fn git(folder: &Path, index: Option<&Path>, arguments: &[&str]) -> Result<String, String> {
    let mut git = Command::new("git");
    // Within a hook these name the repository by a relative path. A split index would write into it.
    git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    git.args(["-c", "core.splitIndex=false"]);
    git.args(["-c", "core.sparseCheckout=false"]);
    git.envs(index.map(|index| ("GIT_INDEX_FILE", index)));
    git.args(arguments).current_dir(folder).stdin(Stdio::null());
    let not_started = |error| format!("git could not be started: {error}");
    let output = git.output().map_err(not_started)?;
    let text = |bytes| {
        let text = String::from_utf8_lossy(bytes);
        text.trim_end_matches(['\r', '\n']).to_owned()
    };
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(text(&output.stderr))
    }
}

/// Writes a commit's files to `tree`, with those of its submodules, and gives their paths.
fn export(
    repository: &Path,
    commit: &str,
    tree: &Path,
    index: &Path,
) -> Result<Vec<PathBuf>, String> {
    let git = |arguments: &[&str]| git(repository, Some(index), arguments);
    git(&["read-tree", commit])?;
    // Git makes missing folders only at each `/`, and so not those of a Windows path.
    std::fs::create_dir_all(tree).map_err(|error| error.to_string())?;
    let prefix = format!("--prefix={}/", tree.display());
    git(&["checkout-index", "--all", &prefix])?;
    let mut files = Vec::new();
    for entry in git(&["ls-files", "--stage", "-z"])?.split('\0') {
        let Some((about, path)) = entry.split_once('\t') else {
            continue;
        };
        match Vec::from_iter(about.split(' '))[..] {
            [SUBMODULE_MODE, commit, _] if repository.join(path).join(".git").exists() => {
                let inner = export(&repository.join(path), commit, &tree.join(path), index);
                let inner = inner.map_err(|error| format!("in the submodule {path}: {error}"))?;
                files.extend(inner.iter().map(|file| Path::new(path).join(file)));
            }
            _ => files.push(path.into()),
        }
    }
    Ok(files)
}

/// Whether it holds installed software, which both sides share.
fn is_an_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists() || folder.join("conda-meta").exists()
}

impl Checkout {
    /// Of the repository that holds `folder`.
    pub fn new(revision: &str, folder: &Path) -> Result<Self> {
        let git = |arguments: &[&str]| git(folder, None, arguments);
        let top = git(&["rev-parse", "--show-toplevel"]).map_err(|error| {
            format!(
                "the experiment is in no git repository, so it has no revision to compare with: {error}\n\
                 help: compare with a baseline"
            )
        })?;
        let prefix = git(&["rev-parse", "--show-prefix"])?;
        let wanted = format!("{revision}^{{commit}}");
        let commit =
            git(&["rev-parse", "--verify", "--end-of-options", &wanted]).map_err(|_| {
                format!(
                    "git knows no commit `{}` in {top}\n\
                 help: give a branch, a tag or a commit, such as origin/main or HEAD; \
                 a shallow clone must fetch it first",
                    excerpt(revision, 100)
                )
            })?;
        let name = if commit.starts_with(revision) {
            format!("{commit:.8}")
        } else {
            format!("{revision} ({commit:.8})")
        };

        let scratch = tempfile::Builder::new().prefix("guesslab-").tempdir()?;
        signals::remove_when_interrupted(scratch.path());
        let working_tree = PathBuf::from(top);
        // Some builds take their names from their folder's.
        let own_name = working_tree.file_name().unwrap_or_default();
        let tree = scratch.path().join("old").join(own_name);
        let files = export(&working_tree, &commit, &tree, &scratch.path().join("index"))
            .map_err(|error| format!("cannot copy the files of {name}: {error}"))?;
        Ok(Self {
            name,
            working_tree,
            tree,
            prefix: prefix.into(),
            files,
            scratch,
        })
    }

    /// Tells a program where the working tree is.
    pub fn variable(&self) -> (OsString, OsString) {
        let top = self.working_tree.clone();
        ("GUESSLAB_WORKING_TREE".into(), top.into())
    }

    /// The revision's copy of the experiment's folder.
    pub fn folder(&self) -> PathBuf {
        self.tree.join(&self.prefix)
    }

    /// The way from the top of the working tree to `path`, after all links. `None` if it is outside,
    /// or part of an installed environment.
    pub fn in_the_working_tree(&self, path: &Path) -> Option<PathBuf> {
        let existing = path.ancestors().find(|part| part.exists())?;
        let rest = path.strip_prefix(existing).ok()?;
        let real = existing.canonicalize().ok()?.join(rest);
        let top = self.working_tree.canonicalize().ok()?;
        let way = real.strip_prefix(&top).ok()?;
        let mut folders = real.ancestors().take_while(|&folder| folder != top);
        let is_shared = folders.any(is_an_environment);
        let is_ours = real.starts_with(self.scratch.path().canonicalize().ok()?);
        (!is_shared && !is_ours).then(|| way.components().collect())
    }

    /// A message with paths as the repository has them, since the copy is gone when it is read.
    pub fn without_scratch(&self, message: &str) -> String {
        message.replace(&self.tree.join("").display().to_string(), "")
    }

    /// Whether the file at the end of that `way` differs between the two sides.
    pub fn has_changed(&self, way: &Path) -> bool {
        let [new, old] =
            [&self.working_tree, &self.tree].map(|top| files::digest_of_file(&top.join(way)));
        new != old
    }
}
