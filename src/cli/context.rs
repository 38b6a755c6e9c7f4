//! What every command may need.

use std::ffi::OsString;
use std::path::Path;

use crate::game::Registry;
use crate::support::text::shell_line;

/// A message for the user. It ends the program with exit code 2.
pub type Error = Box<dyn std::error::Error>;
pub type Result<T, E = Error> = std::result::Result<T, E>;

pub struct Context {
    pub registry: Registry,
    /// The program's name without its folder, then its arguments.
    pub command_line: Vec<String>,
}

impl Context {
    pub fn new(registry: Registry, arguments: &[OsString]) -> Self {
        let as_text = |word: &OsString| word.to_string_lossy().into_owned();
        let mut command_line = Vec::from_iter(arguments.iter().map(as_text));
        if let Some(program) = command_line.first_mut() {
            let name = Path::new(program).file_stem().unwrap_or_default();
            *program = name.to_string_lossy().into();
        }
        Self {
            registry,
            command_line,
        }
    }

    /// What to say after a signal, where work is saved.
    pub fn how_to_resume(&self) -> String {
        let mut words = self.command_line.clone();
        words.retain(|word| word != "--fresh" && word != "--resume");
        let end_of_flags = words.iter().position(|word| word == "--");
        words.insert(end_of_flags.unwrap_or(words.len()), "--resume".into());
        let command = shell_line(words);
        format!("finished work is saved. To resume, run: {command}")
    }

    pub fn program(&self) -> &str {
        self.command_line.first().map_or("guesslab", String::as_str)
    }
}
