//! Tells the files that guesslab wrote from the user's own, and from those edited since.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::{FileError, ensure_no_folder};
use crate::support::text::listed_briefly;

/// How much of a SHA-256 hash is kept.
const DIGEST_BYTES: usize = 16;
const SIGNATURE: &str = "written by guesslab: ";
const MOST_NAMED: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It is missing or empty, or just as guesslab wrote it.
    Replaceable,
    Edited,
    Foreign,
}

/// How a file's format marks a comment.
#[derive(Clone, Copy)]
pub enum Comment {
    /// HTML, XML and Markdown.
    Markup,
    Shell,
}

pub fn short_hex(hash: &[u8]) -> String {
    let bytes = hash[..DIGEST_BYTES].iter();
    bytes.map(|byte| format!("{byte:02x}")).collect()
}

/// Passes bytes on to a writer, and hashes them without the carriage returns that git adds on Windows.
pub(super) struct Digesting<W>(Sha256, pub W);

impl<W> Digesting<W> {
    pub fn new(out: W) -> Self {
        Self(Sha256::new(), out)
    }

    pub fn digest(self) -> String {
        short_hex(&self.0.finalize())
    }
}

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.write_all(bytes)?;
        for part in bytes.split(|&byte| byte == b'\r') {
            self.0.update(part);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

/// Of all that `write` writes.
pub(super) fn digest_of(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Option<String> {
    let mut out = Digesting::new(io::sink());
    write(&mut out).ok().map(|()| out.digest())
}

/// `None` if the file cannot be read.
pub fn digest_of_file(path: &Path) -> Option<String> {
    digest_of(|out| io::copy(&mut File::open(path)?, out).map(drop))
}

fn digest(text: &str) -> String {
    digest_of(|out| out.write_all(text.as_bytes())).unwrap_or_default()
}

/// With a last line that holds its digest, for a file that stands alone.
pub fn signed(text: &str, comment: Comment) -> String {
    let text = format!("{}\n", text.trim_end_matches('\n'));
    let signature = format!("{SIGNATURE}{}", digest(&text));
    match comment {
        Comment::Markup => format!("{text}<!-- {signature} -->\n"),
        Comment::Shell => format!("{text}# {signature}\n"),
    }
}

impl Standing {
    /// `judge` is asked only about a plain file with something in it.
    pub fn of(path: &Path, judge: impl FnOnce() -> Self) -> Self {
        if path.symlink_metadata().is_err() {
            return Self::Replaceable;
        }
        // Opening a pipe could wait for ever.
        match path.metadata() {
            Ok(about) if about.is_file() && about.len() == 0 => Self::Replaceable,
            Ok(about) if about.is_file() => judge(),
            _ => Self::Foreign,
        }
    }

    /// For a file that would be [`signed`].
    pub fn by_signature(path: &Path) -> Self {
        Self::of(path, || {
            let bytes = fs::read(path).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            let Some((before, stated)) = text.rsplit_once(SIGNATURE) else {
                return Self::Foreign;
            };
            let body = &before[..before.rfind('\n').map_or(0, |end| end + 1)];
            if stated.trim_end().trim_end_matches(" -->") == digest(body) {
                Self::Replaceable
            } else {
                Self::Edited
            }
        })
    }
}

/// An error if replacing this file with a [`signed`] one would lose something.
pub fn ensure_signed(path: &Path) -> Result<(), FileError> {
    ensure_none_in_the_way(&[(path.into(), Standing::by_signature(path))])
}

/// An error that names those which are not replaceable.
pub fn ensure_none_in_the_way(files: &[(PathBuf, Standing)]) -> Result<(), FileError> {
    let mut in_the_way = Vec::new();
    for (path, standing) in files {
        match standing {
            Standing::Replaceable => {}
            Standing::Foreign if path.is_dir() && !path.is_symlink() => ensure_no_folder(path)?,
            Standing::Edited => in_the_way.push((path, "has been edited since guesslab wrote it")),
            Standing::Foreign => {
                in_the_way.push((path, "was not written by guesslab, as far as it can tell"))
            }
        }
    }
    let Some(((first, why), others)) = in_the_way.split_first() else {
        return Ok(());
    };
    let mut problem = format!("{why}, and would be overwritten");
    let mut them = "it";
    if !others.is_empty() {
        let names = Vec::from_iter(others.iter().map(|(path, _)| path.display().to_string()));
        problem += &format!("; so would {}", listed_briefly(&names, MOST_NAMED));
        them = "them";
    }
    let help = format!(
        "move {them} away, or write elsewhere; to overwrite {them}, add --force (in Python, force=True)"
    );
    Err(FileError::new(first, problem, help))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 64, ..Config::default() })]

        #[test]
        fn any_insertion_into_a_signed_text_shows(text in "[a-z\n ä]{0,40}", place: prop::sample::Index) {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("file");
            let standing = |text: &str| {
                fs::write(&path, text).unwrap();
                Standing::by_signature(&path)
            };
            for comment in [Comment::Markup, Comment::Shell] {
                let signed = signed(&text, comment);
                prop_assert!(standing(&signed) == Standing::Replaceable);
                prop_assert!(standing(&signed.replace('\n', "\r\n")) == Standing::Replaceable);
                let mut lines = Vec::from_iter(signed.lines());
                lines.insert(place.index(lines.len() + 1), "mine");
                prop_assert!(standing(&lines.join("\n")) == Standing::Edited);
            }
        }
    }
}
