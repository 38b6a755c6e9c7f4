//! An article or a template.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::support::files::{self, FileError};
use crate::support::input::InputError;

/// A file of the author's, kept whole so that the page can be made again from the results alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TextFile {
    /// As the author wrote it.
    pub name: String,
    pub text: String,
    /// Of an article, in Base64, by their addresses in the text.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pictures: BTreeMap<String, String>,
    /// Where it was read, unless it comes from stored results.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

impl TextFile {
    const MAX_MEGABYTES: u64 = 8;

    /// Whether it is a frame whose Content-Security-Policy lacks that `permission`.
    pub fn forbids(&self, permission: &str) -> bool {
        self.text.contains("default-src") && !self.text.contains(permission)
    }

    /// `name` starts in `folder`.
    pub fn read(folder: &Path, name: &Path) -> Result<Self, FileError> {
        let path = if folder == Path::new(".") {
            name.into()
        } else {
            folder.join(name)
        };
        let not_text = || FileError::new(&path, "is not a text file", "name one that is");
        // Opening a pipe could wait for ever.
        if path.exists() && !path.is_file() {
            return Err(not_text());
        }
        let text = files::read_text(&path, Self::MAX_MEGABYTES)?;
        if text.contains('\0') {
            return Err(not_text());
        }
        Ok(Self {
            name: name.display().to_string(),
            text,
            pictures: BTreeMap::new(),
            path: Some(path),
        })
    }

    /// The message, with the faulty line.
    pub fn explain(&self, error: &InputError) -> String {
        match &self.path {
            Some(path) => error.render(&path.display().to_string(), &self.text),
            None => error.render(&self.name, &self.text),
        }
    }
}
