//! `guesslab init`.

use std::path::PathBuf;

use super::terminal::print_lines;
use super::{Context, Error};
use crate::support::files::{self, FileError};
use crate::support::text::shell_line;

const SCRIPT: &str = "my_guesser.py";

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
    let starters = if args.python {
        vec![
            (
                args.file.clone(),
                include_str!("../../templates/starter/python.toml"),
            ),
            (
                args.file.with_file_name(SCRIPT),
                include_str!("../../templates/starter/my_guesser.py"),
            ),
        ]
    } else {
        vec![(
            args.file.clone(),
            include_str!("../../templates/starter/experiment.toml"),
        )]
    };
    if let Some((path, _)) = starters
        .iter()
        .find(|(path, _)| path.symlink_metadata().is_ok())
    {
        return Err(FileError::new(
            path,
            "exists already, and is left as it is",
            "give another name or folder: guesslab init new/experiment.toml",
        )
        .into());
    }
    if args.python && files::name_one_file(&args.file, &args.file.with_file_name(SCRIPT)) {
        return Err(FileError::new(
            &args.file,
            "is the name of the script",
            "name the experiment, as in mine.toml",
        )
        .into());
    }
    files::ensure_writable(files::folder_of(&args.file))?;
    starters
        .iter()
        .try_for_each(|(path, text)| files::write_whole(path, text.as_bytes()))?;
    let file = args.file.to_string_lossy();
    let next = [context.program(), "run", &file]
        .into_iter()
        .chain(args.python.then_some("--allow-commands"));
    print_lines(
        starters
            .iter()
            .map(|(path, _)| format!("Wrote {}", path.display()))
            .chain([format!("Next: {}", shell_line(next))]),
    )
}
