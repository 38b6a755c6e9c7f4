//! The files that `check` and `diff` write on request. None may replace an input, or outlive the
//! verdict that it states.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::context::Error;
use super::terminal::print;
use crate::analysis::gate::Gate;
use crate::content::{Language, say};
use crate::output::export::{gate_markdown, junit};
use crate::output::report;
use crate::results::Outline;
use crate::support::files::{self, FileError, name_one_file};

const UNFINISHED: &str = "the gate is still running, or was stopped";
/// Enough of a file to tell whether a gate wrote it.
const TELLING_BYTES: u64 = 1000;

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
}

/// A file that must not be overwritten.
pub struct Input<'a> {
    role: String,
    path: &'a Path,
}

impl<'a> Input<'a> {
    pub fn new(role: &str, path: &'a Path) -> Self {
        Self {
            role: role.into(),
            path,
        }
    }
}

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
        match self {
            Self::Junit => junit::verdict(gate),
            Self::Markdown => gate_markdown::verdict(gate, Language::english()),
            Self::Html => report::html(&report::of_gate(
                gate,
                &outline.title,
                outline.report.language(),
            )),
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

    /// Whether an earlier gate wrote this file.
    fn is_format_of(self, path: &Path) -> bool {
        let start = start_of(path);
        match self {
            Self::Junit => start.starts_with("<?xml") && start.contains(junit::SUITE),
            Self::Html => {
                start.starts_with("<!")
                    && start.contains(&format!(
                        "<title>{}",
                        say!(Language::english(), "gate-title")
                    ))
            }
            // No experiment file can begin like this, although its first line would be a comment.
            Self::Markdown => ["\nPassed.", "\nFailed", "\nToo few trials."]
                .iter()
                .any(|verdict| start.starts_with(&[gate_markdown::HEADING, verdict].concat())),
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

/// Empty unless it is an ordinary file.
fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    if Stream::named_by(path).is_none() && path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(TELLING_BYTES).read_to_end(&mut start));
    }
    String::from_utf8_lossy(&start).into()
}

/// One of our own, which must be added to and not replaced, since a shell may have sent it to a
/// log.
enum Stream {
    Output,
    Errors,
}

impl Stream {
    fn named_by(path: &Path) -> Option<Self> {
        if path == Path::new("-") {
            return Some(Self::Output);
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

pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    match Stream::named_by(path) {
        Some(Stream::Output) => print(text),
        Some(Stream::Errors) => Ok(io::stderr().write_all(text.as_bytes())?),
        None => Ok(files::write_whole(path, text.as_bytes())?),
    }
}

/// Fails now rather than after the simulation.
pub fn check_place(output: &Path, inputs: &[Input]) -> Result<(), FileError> {
    if Stream::named_by(output).is_some() {
        return Ok(());
    }
    if let Some(input) = inputs
        .iter()
        .find(|input| name_one_file(output, input.path))
    {
        let problem = format!("is also {}, which would be overwritten", input.role);
        return Err(FileError::new(output, problem, "choose another name"));
    }
    if output.is_dir() {
        return Err(FileError::new(
            output,
            "is a folder",
            "give the name of a file",
        ));
    }
    if output.exists() {
        Ok(())
    } else {
        files::ensure_writable(files::folder_of(output))
    }
}

impl GateFiles {
    /// The files that a command line names, although it is wrong in some other way.
    pub fn named_in(arguments: &[OsString]) -> Self {
        Self {
            junit: Format::Junit.file_in(arguments),
            markdown: Format::Markdown.file_in(arguments),
            html: Format::Html.file_in(arguments),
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
        for (other_format, other) in self.each() {
            if other_format != format {
                check_place(
                    path,
                    &[Input::new(
                        &format!("the file for {}", other_format.flag()),
                        other,
                    )],
                )?;
            }
        }
        Ok(())
    }

    pub fn check_places(&self, inputs: &[Input]) -> Result<(), FileError> {
        for (format, path) in self.each() {
            self.check_one(format, path, inputs)?;
        }
        Ok(())
    }

    pub fn write_verdict(&self, gate: &Gate, outline: &Outline) -> Result<(), Error> {
        for (format, path) in self.each() {
            write(path, &format.verdict(gate, outline))?;
        }
        Ok(())
    }

    /// Replaces the verdicts of an earlier gate.
    pub fn withdraw(&self, reason: &str) {
        for (format, path) in self.each() {
            if format.is_format_of(path) {
                let _ = write(path, &format.no_verdict(reason));
            }
        }
    }

    /// Runs the gate so that, however it ends, no file is left with an earlier verdict.
    pub fn guarding(
        &self,
        inputs: &[Input],
        gate: impl FnOnce() -> Result<u8, Error>,
    ) -> Result<u8, Error> {
        self.withdraw(UNFINISHED);
        let result = match self.check_places(inputs) {
            Ok(()) => gate(),
            Err(error) => Err(error.into()),
        };
        if let Err(error) = &result {
            self.write_error(&error.to_string(), inputs);
        }
        result
    }

    fn write_error(&self, reason: &str, inputs: &[Input]) {
        self.withdraw(reason);
        for (format, path) in self.each() {
            // The arguments may be mixed up, so a file with anything else in it is left alone.
            let has_content = Stream::named_by(path).is_none()
                && path.metadata().is_ok_and(|about| about.len() > 0);
            if !has_content && self.check_one(format, path, inputs).is_ok() {
                let _ = write(path, &format.no_verdict(reason));
            }
        }
    }
}
