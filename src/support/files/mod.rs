//! Reading text in the encodings that editors write, and writing files whole or not at all.

mod authorship;
mod identity;
mod replacement;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use serde::de::DeserializeOwned;

pub use self::authorship::{
    Comment, Standing, digest_of_file, ensure_none_in_the_way, ensure_signed, short_hex, signed,
};
pub use self::identity::{name_one_file, resolved};
pub use self::replacement::{NewFile, Replacement, ensure_no_folder};

/// Of a file that guesslab wrote.
pub const MAX_MEGABYTES: u64 = 4096;

/// A file that could not be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}\nhelp: {help}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub problem: String,
    pub help: String,
}

impl FileError {
    pub fn new(path: &Path, problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            problem: problem.into(),
            help: help.into(),
        }
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        let help = "check that the path names a file that you may read";
        Self::new(path, format!("cannot be read: {error}"), help)
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        let help = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                "free some disk space, then run the same command again"
            }
            _ => "choose a place that you may write to (for a run, with --out)",
        };
        Self::new(path, format!("cannot be written: {error}"), help)
    }
}

/// Reads UTF-8, or UTF-16 with its byte order mark, of at most `limit_mb` megabytes, with line ends as `\n`.
pub fn read_text(path: &Path, limit_mb: u64) -> Result<String, FileError> {
    let limit = limit_mb << 20;
    let unreadable = |error| FileError::reading(path, &error);
    let file = File::open(path).map_err(unreadable)?;
    let stated_size = file.metadata().map_or(0, |about| about.len());
    let mut bytes = Vec::new();
    if stated_size <= limit {
        let read = file.take(limit + 1).read_to_end(&mut bytes);
        read.map_err(unreadable)?;
    }
    if stated_size.max(bytes.len() as u64) > limit {
        let problem = format!("is larger than the limit of {limit_mb} MB");
        let help = "check the path, or split the file";
        return Err(FileError::new(path, problem, help));
    }
    let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
    if is_malformed {
        let readable = text.split(char::REPLACEMENT_CHARACTER).next();
        let line = readable.unwrap_or_default().split('\n').count();
        let problem = format!("line {line} is not {}", encoding.name());
        let help = "its encoding may be Latin-1 or Windows-1252: save it as UTF-8";
        return Err(FileError::new(path, problem, help));
    }
    Ok(normalised(&text))
}

/// For a file that guesslab wrote. The error says that it is not `what`.
pub fn read_json<T: DeserializeOwned>(path: &Path, what: &str, help: &str) -> Result<T, FileError> {
    let value = serde_json::from_str(&read_text(path, MAX_MEGABYTES)?);
    value.map_err(|error| FileError::new(path, format!("is not {what} ({error})"), help))
}

/// Without a byte order mark, and with line ends as `\n`.
pub fn normalised(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The folder that holds `path`; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Makes `folder`, and proves that files can be written there.
pub fn ensure_writable(folder: &Path) -> Result<(), FileError> {
    fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .map(drop)
        .map_err(|error| FileError::writing(folder, &error))
}

/// Begins the name of a file that is still being written, so that those of a killed process can be
/// swept up.
pub const STAGED_PREFIX: &str = ".guesslab-staged-";

/// Replaces `path` in one step. A device, a pipe or an open file such as /dev/stdout is added to.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let is_new = fs::symlink_metadata(path).is_err();
    let written = if is_new {
        replace(path, bytes)
    } else if let Ok(target) = fs::canonicalize(path)
        && target.is_file()
        && !names_an_open_file(path)
    {
        // Renaming onto a link would replace the link.
        replace(&target, bytes)
    } else {
        append(path, bytes)
    };
    written.map_err(|error| FileError::writing(path, &error))
}

fn names_an_open_file(path: &Path) -> bool {
    let places = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    places.iter().any(|place| path.starts_with(place))
}

pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    file.write_all(bytes)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut builder = tempfile::Builder::new();
    // The default of 0600 would hide a report from the web server it is copied to.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(STAGED_PREFIX).tempfile_in(folder_of(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}
