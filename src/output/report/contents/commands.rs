//! The command lines that lead back to some results.

use crate::results::{Results, RunRecord, StoredCell};
use crate::support::text::shell_line;

pub struct Commands<'a> {
    program: &'a str,
    file: &'a str,
    results: &'a Results,
}

impl<'a> Commands<'a> {
    pub fn new(results: &'a Results, run: Option<&'a RunRecord>) -> Self {
        let program = run
            .and_then(|run| run.command.first())
            .map_or("guesslab", String::as_str);
        Self {
            program,
            file: run.map_or("experiment.toml", |run| &run.file),
            results,
        }
    }

    /// The command line knows nothing of functions that Python has handed over.
    pub fn can_replay(&self) -> bool {
        self.results.outline.functions.is_empty()
    }

    pub fn run(&self) -> String {
        if !self.can_replay() {
            let functions = self.results.outline.functions.join(", ");
            return format!(
                "guesslab.run({:?}, ...)  # in Python, with: {functions}",
                self.file
            );
        }
        let mut command = shell_line([self.program, "run", self.file]);
        let overrides = self.results.outline.overrides;
        if let Some(seed) = overrides.seed {
            command += &format!(" --seed {}", seed.0);
        }
        if let Some(trials) = overrides.trials {
            command += &format!(" --trials {trials}");
        }
        let has_failures = !self.results.failures.is_empty();
        let mut cells = self.results.cells.iter();
        // A program that has failed leaves no cell behind.
        if has_failures || cells.any(|cell| cell.programs_by_side().contains(&true)) {
            command += " --allow-commands";
        }
        if has_failures {
            command += " --keep-going";
        }
        command
    }

    pub fn replay(&self, cell: &StoredCell, trial: u64) -> String {
        cell.name().replay_command(self.program, self.file, trial)
    }
}
