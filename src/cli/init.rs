//! `guesslab init`.

use std::path::PathBuf;

use super::context::{Context, Error};
use super::terminal::print_lines;
use crate::support::files::{self, FileError};
use crate::support::text::shell_line;

const SCRIPT: &str = "my_guesser.py";
const PLAIN_EXPERIMENT: &str = include_str!("../../templates/starter/experiment.toml");
const PYTHON_EXPERIMENT: &str = include_str!("../../templates/starter/python.toml");
const PYTHON_STRATEGY: &str = include_str!("../../templates/starter/my_guesser.py");

#[derive(clap::Args)]
pub struct Args {
    /// The file to write
    #[arg(default_value = "experiment.toml")]
    file: PathBuf,
    /// Also write a Python strategy, my_guesser.py, and put it in the experiment
    #[arg(long)]
    python: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Error> {
    let script = args.file.with_file_name(SCRIPT);
    let starters = if args.python {
        vec![(&args.file, PYTHON_EXPERIMENT), (&script, PYTHON_STRATEGY)]
    } else {
        vec![(&args.file, PLAIN_EXPERIMENT)]
    };
    for (path, _) in &starters {
        if path.symlink_metadata().is_ok() {
            let help = "give another name or folder: guesslab init new/experiment.toml";
            return Err(FileError::new(path, "exists already, and is left as it is", help).into());
        }
    }
    if args.python && files::name_one_file(&args.file, &script) {
        let help = "name the experiment, as in mine.toml";
        return Err(FileError::new(&args.file, "is the name of the script", help).into());
    }

    files::ensure_writable(files::folder_of(&args.file))?;
    let mut lines = Vec::new();
    for (path, text) in starters {
        files::write_whole(path, text.as_bytes())?;
        lines.push(format!("Wrote {}", path.display()));
    }
    let file = args.file.to_string_lossy();
    let mut next = vec![context.program(), "run", &file];
    if args.python {
        next.push("--allow-commands");
    }
    lines.push(format!("Next: {}", shell_line(next)));
    print_lines(lines)
}
