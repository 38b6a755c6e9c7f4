//! `guesslab init`.

use std::path::{Path, PathBuf};

use super::context::{Context, Result};
use super::terminal::print_lines;
use crate::output::report::BUILT_IN_TEMPLATE;
use crate::support::files::{self, FileError};
use crate::support::text::shell_line;

const SCRIPT: &str = "my_guesser.py";
const ARTICLE: &str = "text.md";
const TEMPLATE: &str = "template.html";
const PLAIN_EXPERIMENT: &str = include_str!("../../templates/starter/experiment.toml");
const PYTHON_EXPERIMENT: &str = include_str!("../../templates/starter/python.toml");
const PYTHON_STRATEGY: &str = include_str!("../../templates/starter/my_guesser.py");
const PLAIN_ARTICLE: &str = include_str!("../../templates/starter/text.md");
const PYTHON_ARTICLE: &str = include_str!("../../templates/starter/python.md");

#[derive(clap::Args)]
pub struct Args {
    /// The file to write
    #[arg(default_value = "experiment.toml")]
    file: PathBuf,
    /// Also write a Python strategy, my_guesser.py, and put it in the experiment
    #[arg(long)]
    python: bool,
    /// Also write an article, text.md, whose numbers and figures come from the experiment
    #[arg(long)]
    article: bool,
    /// Also write the page's frame, template.html; only that, if FILE exists or ends in .html
    #[arg(long)]
    template: bool,
}

/// A file's path and its text.
type Starter = (PathBuf, String);

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if let Some(path) = lone_template(args) {
        let name = path.file_name().unwrap_or_default().display().to_string();
        write_all(&[(path, BUILT_IN_TEMPLATE.into())])?;
        let next = format!("Next: put template = {name:?} under [report] in your experiment");
        return print_lines([next]);
    }
    write_all(&starters(args))?;
    let file = args.file.to_string_lossy();
    let mut next = vec![context.program(), "run", &file];
    if args.python {
        next.push("--allow-commands");
    }
    print_lines([format!("Next: {}", shell_line(next))])
}

/// Where to write the template, if nothing else is wanted.
fn lone_template(args: &Args) -> Option<PathBuf> {
    if !args.template || args.python || args.article {
        None
    } else if args.file.extension().is_some_and(|ending| ending == "html") {
        Some(args.file.clone())
    } else {
        Some(args.file.with_file_name(TEMPLATE)).filter(|_| args.file.exists())
    }
}

/// The experiment comes first.
fn starters(args: &Args) -> Vec<Starter> {
    let beside = |name: &str, text: &str| (args.file.with_file_name(name), text.into());
    let mut starters = Vec::new();
    let mut experiment = PLAIN_EXPERIMENT.to_owned();
    let mut article = PLAIN_ARTICLE;
    if args.python {
        experiment = PYTHON_EXPERIMENT.into();
        article = PYTHON_ARTICLE;
        starters.push(beside(SCRIPT, PYTHON_STRATEGY));
    }
    if args.article || args.template {
        experiment += "\n[report]\n# language = \"de\"\n";
    }
    if args.article {
        experiment += &format!("article = \"{ARTICLE}\"\n");
        starters.push(beside(ARTICLE, article));
    }
    if args.template {
        experiment += &format!("template = \"{TEMPLATE}\"\n");
        starters.push(beside(TEMPLATE, BUILT_IN_TEMPLATE));
    }
    starters.insert(0, (args.file.clone(), experiment));
    starters
}

/// Writes none of them if any is in the way.
fn write_all(starters: &[Starter]) -> Result<()> {
    let first: &Path = &starters[0].0;
    for (place, (path, _)) in starters.iter().enumerate() {
        if path.symlink_metadata().is_ok() {
            let help = "give another name or folder: guesslab init new/experiment.toml";
            return Err(FileError::new(path, "exists already, and is left as it is", help).into());
        }
        if place > 0 && files::name_one_file(first, path) {
            let help = "name the experiment, as in mine.toml";
            let problem = "is the name of the script, the text or the template";
            return Err(FileError::new(path, problem, help).into());
        }
    }
    files::ensure_writable(files::folder_of(first))?;
    let mut lines = Vec::new();
    for (path, text) in starters {
        files::write_whole(path, text.as_bytes())?;
        lines.push(format!("Wrote {}", path.display()));
    }
    print_lines(lines)
}
