//! What the Python module tells the program that it starts. The two come in one wheel, so this may
//! change with any version.

use std::io::{self, Read};
use std::path::Path;
use std::thread;

use serde::Deserialize;

use super::{progress, signals};
use crate::experiment::Handed;
use crate::results::MAX_MEGABYTES;
use crate::support::files;

#[derive(Clone, Deserialize)]
pub struct Caller {
    /// To take in place of the file's.
    pub text: Option<String>,
    /// Whether the text was written from a dict.
    pub is_a_dict: bool,
    /// Whether the module will ask for PDF and PNG figures when the user does.
    pub defers_images: bool,
    #[serde(flatten)]
    pub handed: Handed,
}

impl Caller {
    pub fn read(path: &str) -> Result<Self, String> {
        let text = files::read_text(Path::new(path), MAX_MEGABYTES);
        let text = text.map_err(|error| error.to_string())?;
        serde_json::from_str(&text).map_err(|error| error.to_string())
    }
}

/// From now on, messages are JSON, and a byte on stdin stands for SIGTERM, which Windows cannot send.
pub fn attend() {
    progress::speak_json();
    thread::spawn(|| {
        if io::stdin().read_exact(&mut [0]).is_ok() {
            signals::terminate();
        }
    });
}
