//! The library's error.

use crate::run::RunError;
use crate::support::files::FileError;

/// Why an experiment gave no results, or those could not be written.
///
/// It displays as the message of the command line: what is wrong, where, and the way out.
#[derive(thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is due to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The experiment is faulty, or wants to run programs that were not allowed.
    Input,
    /// A strategy or a game made an illegal move, crashed or panicked.
    Strategy,
    /// A file could not be used, or threads could not be started.
    System,
    /// The flag of [`Experiment::cancel_on`](crate::Experiment::cancel_on) was set.
    Cancelled,
}

impl Error {
    /// What it is due to.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    fn new(kind: ErrorKind, message: impl ToString) -> Self {
        let message = message.to_string();
        Self { kind, message }
    }

    pub(super) fn input(message: String) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(super) fn of_file(error: FileError) -> Self {
        Self::new(ErrorKind::System, error)
    }

    pub(super) fn of_run(error: RunError) -> Self {
        let kind = match error {
            RunError::Interrupted => ErrorKind::Cancelled,
            RunError::Strategies(_) | RunError::Changed(_) => ErrorKind::Strategy,
            RunError::File(_) | RunError::Shortage(_) | RunError::Threads(..) => ErrorKind::System,
        };
        Self::new(kind, error)
    }
}

/// `unwrap` and a failing `main` show this, and the message must keep its lines.
impl std::fmt::Debug for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.message)
    }
}
