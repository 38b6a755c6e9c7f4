//! The files that `check` and `diff` write on request. None may replace an input, or outlive the verdict that it states.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Error;
use super::terminal::print;
use crate::analysis::Analysis;
use crate::analysis::gate::Gate;
use crate::output::export;
use crate::output::report;
use crate::support::files::{self, FileError, name_one_file};

const UNFINISHED: &str = "the gate is still running, or was stopped";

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

    fn verdict(self, gate: &Gate, new: &Analysis) -> String {
        match self {
            Self::Junit => export::gate::junit(gate),
            Self::Markdown => export::gate::markdown(gate),
            Self::Html => report::html(&report::of_gate(gate, new), export::figure_csv),
        }
    }

    fn no_verdict(self, reason: &str) -> String {
        let message = format!("Failed without a verdict: {reason}");
        match self {
            Self::Junit => export::gate::junit_error(&message),
            Self::Markdown => export::gate::markdown_error(&message),
            Self::Html => report::html(&report::of_gate_error(&message), export::figure_csv),
        }
    }

    /// Whether an earlier gate wrote this file.
    fn is_format_of(self, path: &Path) -> bool {
        let mut start = Vec::new();
        if Stream::named_by(path).is_none() && path.is_file() {
            let _ = File::open(path).and_then(|file| file.take(1000).read_to_end(&mut start));
        }
        let start = String::from_utf8_lossy(&start);
        match self {
            Self::Junit => {
                start.starts_with("<?xml") && start.contains("<testsuite name=\"guesslab\"")
            }
            Self::Html => start.starts_with("<!") && start.contains("<title>Old against new"),
            // No experiment file can begin like this, although its first line would be a comment.
            Self::Markdown => ["Passed.", "Failed", "Too few trials."]
                .iter()
                .any(|verdict| start.starts_with(&format!("## guesslab\n\n{verdict}"))),
        }
    }
}

/// One of our own, which must be added to and not replaced, since a shell may have sent it to a log.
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
        let file = path.is_file().then(|| Handle::from_path(path))?.ok()?;
        if Handle::stdout().is_ok_and(|stream| stream == file) {
            Some(Self::Output)
        } else {
            Handle::stderr()
                .is_ok_and(|stream| stream == file)
                .then_some(Self::Errors)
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

/// Fails now rather than after the simulation. `others` are the command's other files, each with its role.
pub fn check_place(output: &Path, others: &[(&str, &Path)]) -> Result<(), FileError> {
    if Stream::named_by(output).is_some() {
        return Ok(());
    }
    if let Some((role, _)) = others
        .iter()
        .find(|(_, other)| name_one_file(output, other))
    {
        return Err(FileError::new(
            output,
            format!("is also {role}, which would be overwritten"),
            "choose another name",
        ));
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
        let value_of = |format: Format| {
            let joined = arguments.iter().find_map(|word| {
                word.to_str()?
                    .strip_prefix(format.flag())?
                    .strip_prefix('=')
            });
            let apart = arguments
                .windows(2)
                .find(|pair| pair[0] == format.flag())
                .map(|pair| PathBuf::from(&pair[1]));
            joined.map(PathBuf::from).or(apart)
        };
        Self {
            junit: value_of(Format::Junit),
            markdown: value_of(Format::Markdown),
            html: value_of(Format::Html),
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

    fn check_one(
        &self,
        format: Format,
        path: &Path,
        inputs: &[(&str, &Path)],
    ) -> Result<(), FileError> {
        check_place(path, inputs)?;
        for (other_format, other) in self
            .each()
            .filter(|(other_format, _)| *other_format != format)
        {
            check_place(
                path,
                &[(&format!("the file for {}", other_format.flag()), other)],
            )?;
        }
        Ok(())
    }

    pub fn check_places(&self, inputs: &[(&str, &Path)]) -> Result<(), FileError> {
        self.each()
            .try_for_each(|(format, path)| self.check_one(format, path, inputs))
    }

    pub fn write_verdict(&self, gate: &Gate, new: &Analysis) -> Result<(), Error> {
        self.each()
            .try_for_each(|(format, path)| write(path, &format.verdict(gate, new)))
    }

    /// Replaces the verdicts of an earlier gate.
    pub fn withdraw(&self, reason: &str) {
        for (format, path) in self
            .each()
            .filter(|(format, path)| format.is_format_of(path))
        {
            let _ = write(path, &format.no_verdict(reason));
        }
    }

    /// Runs the gate so that, however it ends, no file is left with an earlier verdict.
    pub fn guarding(
        &self,
        inputs: &[(&str, &Path)],
        gate: impl FnOnce() -> Result<u8, Error>,
    ) -> Result<u8, Error> {
        self.withdraw(UNFINISHED);
        let result = self
            .check_places(inputs)
            .map_err(Error::from)
            .and_then(|()| gate());
        if let Err(error) = &result {
            self.withdraw(&error.to_string());
            // The arguments may be mixed up, so a file with anything else in it is left alone.
            for (format, path) in self.each() {
                let is_free = Stream::named_by(path).is_some()
                    || !path.metadata().is_ok_and(|about| about.len() > 0);
                if is_free && self.check_one(format, path, inputs).is_ok() {
                    let _ = write(path, &format.no_verdict(&error.to_string()));
                }
            }
        }
        result
    }
}
