//! The files that `check` and `diff` write on request. None may replace a file of the user's, or
//! outlive the verdict that it states.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::context::{Error, Result};
use super::destination::Force;
use super::terminal::print;
use crate::analysis::gate::Gate;
use crate::content::Language;
use crate::output::export::{gate_markdown, junit};
use crate::output::report;
use crate::results::{MAX_MEGABYTES, Outline};
use crate::support::files::{self, Comment, FileError, Standing, name_one_file};

const UNFINISHED: &str = "the gate is still running, or was stopped";
/// Every results file has these keys, even one with the marks of a merge conflict.
const KEYS_OF_RESULTS: [&str; 3] = ["\"format\"", "\"source\"", "\"cells\""];

#[derive(clap::Args)]
pub struct GateFiles {
    /// Also write JUnit XML; `-` is standard output
    #[arg(long, value_name = "F")]
    junit: Option<PathBuf>,
    /// Also write Markdown; `-` is standard output
    #[arg(long, value_name = "F")]
    markdown: Option<PathBuf>,
    /// Also write a report of old against new
    #[arg(long, value_name = "F")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// A file that must not be overwritten, after the words for its role.
pub type Input<'a> = (&'a str, &'a Path);

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Junit,
    Markdown,
    Html,
}

impl Format {
    fn flag(self) -> &'static str {
        match self {
            Self::Junit => "--junit",
            Self::Markdown => "--markdown",
            Self::Html => "--html",
        }
    }

    fn verdict(self, gate: &Gate, outline: &Outline) -> String {
        let language = outline.report.language();
        match self {
            Self::Junit => junit::verdict(gate),
            Self::Markdown => gate_markdown::verdict(gate, Language::english()),
            Self::Html => report::html(&report::of_gate(gate, &outline.title, language)),
        }
    }

    fn no_verdict(self, reason: &str) -> String {
        let message = format!("Failed without a verdict: {reason}");
        match self {
            Self::Junit => junit::error(&message),
            Self::Markdown => gate_markdown::error(&message),
            Self::Html => report::html(&report::of_gate_error(&message, Language::english())),
        }
    }

    /// Its file on a command line that could not be parsed.
    fn file_in(self, arguments: &[OsString]) -> Option<PathBuf> {
        for (place, word) in arguments.iter().enumerate() {
            if word == self.flag() {
                return arguments.get(place + 1).map(PathBuf::from);
            }
            if let Some((flag, path)) = word.to_str().and_then(|word| word.split_once('='))
                && flag == self.flag()
            {
                return Some(path.into());
            }
        }
        None
    }
}

/// Whether writing replaces its content. A device, a pipe or one of our streams is added to.
fn is_replaced(path: &Path) -> bool {
    Stream::named_by(path).is_none() && (path.is_file() || !path.exists())
}

fn write_signed(path: &Path, text: &str) -> Result<()> {
    if is_replaced(path) {
        write(path, &files::signed(text, Comment::Markup))
    } else {
        write(path, text)
    }
}

/// One of our own, which must be added to and not replaced, since a shell may have sent it to a
/// log.
enum Stream {
    Output,
    Errors,
}

impl Stream {
    fn named_by(path: &Path) -> Option<Self> {
        // macOS cannot open these for reading, to tell which file they are.
        match path.to_str() {
            Some("-" | "/dev/stdout" | "/dev/fd/1") => return Some(Self::Output),
            Some("/dev/stderr" | "/dev/fd/2") => return Some(Self::Errors),
            _ => {}
        }
        // Opening a pipe to identify it might wait for ever.
        if !path.is_file() {
            return None;
        }
        let file = Handle::from_path(path).ok()?;
        if Handle::stdout().is_ok_and(|stream| stream == file) {
            Some(Self::Output)
        } else if Handle::stderr().is_ok_and(|stream| stream == file) {
            Some(Self::Errors)
        } else {
            None
        }
    }
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    match Stream::named_by(path) {
        Some(Stream::Output) => print(text),
        Some(Stream::Errors) => Ok(io::stderr().write_all(text.as_bytes())?),
        None => Ok(files::write_whole(path, text.as_bytes())?),
    }
}

/// Fails now rather than after the simulation.
fn check_place(output: &Path, inputs: &[Input]) -> Result<(), FileError> {
    if Stream::named_by(output).is_some() {
        return Ok(());
    }
    if let Some((role, _)) = inputs.iter().find(|(_, path)| name_one_file(output, path)) {
        let problem = format!("is also {role}, which would be overwritten");
        Err(FileError::new(output, problem, "choose another name"))
    } else if output.is_dir() {
        let help = "give the name of a file";
        Err(FileError::new(output, "is a folder", help))
    } else if output.exists() {
        Ok(())
    } else {
        files::ensure_writable(files::folder_of(output))
    }
}

/// Whether it is no stream of ours, and not empty.
fn has_content(path: &Path) -> bool {
    Stream::named_by(path).is_none() && path.metadata().is_ok_and(|about| about.len() > 0)
}

impl GateFiles {
    /// The files that a command line names, although it is wrong in some other way.
    pub fn named_in(arguments: &[OsString]) -> Self {
        Self {
            junit: Format::Junit.file_in(arguments),
            markdown: Format::Markdown.file_in(arguments),
            html: Format::Html.file_in(arguments),
            force: Force { is_given: false },
        }
    }

    fn each(&self) -> impl Iterator<Item = (Format, &Path)> {
        let all = [
            (Format::Junit, &self.junit),
            (Format::Markdown, &self.markdown),
            (Format::Html, &self.html),
        ];
        all.into_iter()
            .filter_map(|(format, path)| Some((format, path.as_deref()?)))
    }

    fn check_one(&self, format: Format, path: &Path, inputs: &[Input]) -> Result<(), FileError> {
        check_place(path, inputs)?;
        for (other_format, other) in self.each().filter(|&(other, _)| other != format) {
            let role = format!("the file for {}", other_format.flag());
            check_place(path, &[(&role, other)])?;
        }
        if is_replaced(path) {
            self.force.check_signed(path)?;
        }
        Ok(())
    }

    /// For `--update-baseline`, which may replace any results.
    pub fn check_baseline(&self, path: &Path, inputs: &[Input]) -> Result<(), FileError> {
        check_place(path, inputs)?;
        if self.force.is_given || !is_replaced(path) {
            return Ok(());
        }
        let standing = Standing::of(path, || {
            let text = files::read_text(path, MAX_MEGABYTES).unwrap_or_default();
            if KEYS_OF_RESULTS.iter().all(|key| text.contains(key)) {
                Standing::Replaceable
            } else {
                Standing::Foreign
            }
        });
        files::ensure_none_in_the_way(&[(path.into(), standing)])
    }

    pub fn check_places(&self, inputs: &[Input]) -> Result<(), FileError> {
        self.each()
            .try_for_each(|(format, path)| self.check_one(format, path, inputs))
    }

    /// Readers get `shown` in place of `gate`, which decides for programs.
    pub fn write_verdict(&self, gate: &Gate, shown: &Gate, outline: &Outline) -> Result<()> {
        for (format, path) in self.each() {
            let gate = if format == Format::Junit { gate } else { shown };
            write_signed(path, &format.verdict(gate, outline))?;
        }
        Ok(())
    }

    /// Replaces the verdicts of an earlier gate.
    pub fn withdraw(&self, reason: &str) {
        for (format, path) in self.each() {
            if has_content(path) && Standing::by_signature(path) == Standing::Replaceable {
                let _ = write_signed(path, &format.no_verdict(reason));
            }
        }
    }

    /// Runs the gate so that, however it ends, no file is left with an earlier verdict.
    pub fn guarding(&self, inputs: &[Input], gate: impl FnOnce() -> Result<u8>) -> Result<u8> {
        self.withdraw(UNFINISHED);
        let checked = self.check_places(inputs).map_err(Error::from);
        let result = checked.and_then(|()| gate());
        result.inspect_err(|error| self.write_error(&error.to_string(), inputs))
    }

    fn write_error(&self, reason: &str, inputs: &[Input]) {
        self.withdraw(reason);
        for (format, path) in self.each() {
            // The arguments may be mixed up, so a file with anything else in it is left alone.
            if !has_content(path) && self.check_one(format, path, inputs).is_ok() {
                let _ = write_signed(path, &format.no_verdict(reason));
            }
        }
    }
}
