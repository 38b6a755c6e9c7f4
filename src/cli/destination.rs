//! The flags for where outputs go, and what they may replace.

use std::path::{Path, PathBuf};

use crate::run::{Reuse, owner};
use crate::support::files::{self, FileError};

#[derive(Clone, Copy, clap::Args)]
pub struct Force {
    /// Overwrite files that guesslab did not write, that were edited since, or that belong to another experiment
    #[arg(long = "force")]
    pub is_given: bool,
}

impl Force {
    /// Fails now if a page or a script cannot take this place, or would replace the user's own.
    pub fn check_signed(self, path: &Path) -> Result<(), FileError> {
        files::ensure_no_folder(path)?;
        if self.is_given {
            return Ok(());
        }
        files::ensure_signed(path)
    }
}

#[derive(clap::Args)]
pub struct Destination {
    /// Where to write [default: reports/FILE_STEM]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
}

impl Destination {
    /// For this experiment file. Only a folder that the user has named may be another experiment's.
    pub fn folder(&self, file: &Path) -> Result<PathBuf, FileError> {
        if let Some(out) = &self.out {
            return Ok(out.clone());
        }
        let out = Path::new("reports").join(file.file_stem().unwrap_or("experiment".as_ref()));
        if !self.force.is_given {
            owner::ensure_is(&out, file)?;
        }
        Ok(out)
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct SavedWork {
    /// Use the saved games of your own code too; you vouch that it, and all that it reads, is unchanged
    #[arg(long, conflicts_with = "fresh")]
    resume: bool,
    /// Discard all saved work, and play everything again
    #[arg(long)]
    fresh: bool,
}

impl SavedWork {
    pub fn reuse(self) -> Reuse {
        match (self.fresh, self.resume) {
            (true, _) => Reuse::Nothing,
            (false, true) => Reuse::All,
            (false, false) => Reuse::BuiltIn,
        }
    }
}
