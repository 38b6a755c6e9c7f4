//! Makes a program of the revision use the revision's files, wherever it would find the working tree's.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use super::checkout::Checkout;
use crate::cli::context::Result;
use crate::programs::{Program, Role};
use crate::support::text::shell_line;

/// Python imports a module of this name as it starts.
const HOOK_NAME: &str = "sitecustomize.py";
const HOOK: &str = include_str!("../../../templates/revision/sitecustomize.py");
/// A larger file is no script.
const LARGEST_SCRIPT: u64 = 1 << 20;

pub struct Redirection<'a> {
    pub checkout: &'a Checkout,
    /// What takes the place of the working tree.
    tree: PathBuf,
    /// The folder of the hook for Python.
    hook: PathBuf,
}

impl<'a> Redirection<'a> {
    pub fn to(tree: &Path, checkout: &'a Checkout) -> Result<Self> {
        let hook = checkout.scratch.path().join("python");
        fs::create_dir_all(&hook)?;
        fs::write(hook.join(HOOK_NAME), HOOK)?;
        fs::create_dir_all(tree.join(&checkout.prefix))?;
        Ok(Self {
            checkout,
            tree: tree.into(),
            hook,
        })
    }

    fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        let way = self.checkout.in_the_working_tree(path)?;
        path.is_absolute().then(|| self.tree.join(way))
    }

    /// A word of a command, which may be a path, hold one, or be a whole shell line.
    fn word(&self, word: &str) -> String {
        let top = &self.checkout.working_tree;
        let is_a_path = Path::new(word).is_absolute() && Path::new(word).exists();
        if is_a_path {
            let counterpart = self.counterpart(word.as_ref());
            return counterpart.map_or(word.into(), |path| path.display().to_string());
        }
        let [from, to] = [top, &self.tree].map(|top| top.display().to_string());
        // On Windows, git gives the working tree with slashes.
        let word = word.replace(&from.replace('/', MAIN_SEPARATOR_STR), &from);
        let mut parts = word.split(&from);
        let mut redirected = parts.next().unwrap_or_default().to_owned();
        for rest in parts {
            // The name may go on, as that of a neighbour does.
            let is_the_top = !rest.starts_with(|c: char| c.is_alphanumeric() || "-_.".contains(c));
            redirected += if is_the_top { &to } else { &from };
            redirected += rest;
        }
        redirected
    }

    /// A command that starts in the experiment's folder.
    pub fn command(&self, command: &[String]) -> Vec<String> {
        let mut words = Vec::from_iter(command.iter().map(|word| self.word(word)));
        // An interpreter in `.venv` is not among the revision's files.
        let own_folder = self.checkout.working_tree.join(&self.checkout.prefix);
        let own = own_folder.join(&command[0]);
        if own.is_file()
            && self.checkout.in_the_working_tree(&own).is_none()
            && !self.folder().join(&command[0]).exists()
        {
            words[0] = own.display().to_string();
        }
        words
    }

    pub fn folder(&self) -> PathBuf {
        self.tree.join(&self.checkout.prefix)
    }

    /// Our variables that name places in the working tree, such as PATH may.
    pub fn environment(&self) -> Vec<(OsString, OsString)> {
        let mut variables = Vec::new();
        for (name, value) in env::vars_os() {
            let redirect = |place: PathBuf| self.counterpart(&place).unwrap_or(place);
            let redirected = env::join_paths(env::split_paths(&value).map(redirect));
            if let Some(redirected) = redirected.ok().filter(|paths| *paths != value) {
                variables.push((name, redirected));
            }
        }
        variables.push(self.checkout.variable());
        variables
    }

    /// The error says why it would still use the working tree's code.
    pub fn program(&self, program: &Program) -> Result<Program, String> {
        ensure_the_hook_runs(&program.command)?;
        let mut command = self.command(&program.command);
        for file in &program.files {
            let Some(way) = self.checkout.in_the_working_tree(&file.path) else {
                self.ensure_no_absolute_path(&file.path, file.role)?;
                continue;
            };
            // It is reached through a link, or through the PATH.
            let counterpart = self.tree.join(&way).display().to_string();
            for word in command.iter_mut().filter(|word| file.path.ends_with(word)) {
                word.clone_from(&counterpart);
            }
            // Python's hook sees to the modules of a function.
            let is_redirected =
                program.is_handed_over() || command.iter().any(|word| word.contains(&counterpart));
            if !is_redirected && self.checkout.has_changed(&way) {
                return Err(format!(
                    "would use the working tree's {}\nhelp: name that file by a path that starts at the experiment file",
                    way.display()
                ));
            }
        }

        let mut environment = self.environment();
        let mut of_python = vec![self.hook.clone()];
        let places = env::var_os("PYTHONPATH").filter(|places| !places.is_empty());
        of_python.extend(places.iter().flat_map(env::split_paths));
        let python_path = env::join_paths(of_python).map_err(|error| error.to_string())?;
        environment.push(("PYTHONPATH".into(), python_path));
        environment.push(("GUESSLAB_OLD_TREE".into(), self.tree.clone().into()));
        environment.push(("GUESSLAB_HOOK".into(), self.hook.join(HOOK_NAME).into()));
        let separator = if cfg!(windows) { ';' } else { ':' };
        let with_the_hook = format!("PYTHONPATH={}{separator}", self.hook.display());
        for word in &mut command {
            *word = word.replace("PYTHONPATH=", &with_the_hook);
        }
        Ok(Program {
            command,
            folder: self.folder(),
            ..program.with_variables(environment)
        })
    }

    /// Outside Python, nothing tells which files a script opens, but its text may.
    fn ensure_no_absolute_path(&self, script: &Path, role: Role) -> Result<(), String> {
        let is_small = fs::metadata(script).is_ok_and(|about| about.len() <= LARGEST_SCRIPT);
        let is_python = script.extension().is_some_and(|ending| ending == "py");
        if role != Role::Input || !is_small || is_python {
            return Ok(());
        }
        let top = in_one_spelling(format!("{}/", self.checkout.working_tree.display()));
        let text = in_one_spelling(fs::read_to_string(script).unwrap_or_default());
        // The first line may name the interpreter of an environment.
        let mut code = text.lines().filter(|line| !line.starts_with("#!"));
        if code.any(|line| line.contains(&top)) {
            let name = script.strip_prefix(&self.checkout.tree);
            let name = name.unwrap_or(script).display();
            return Err(format!(
                "would use the working tree's files, since {name} has the path {top} in it\n\
                 help: compare with a baseline, until a revision has a relative path there"
            ));
        }
        Ok(())
    }
}

/// With some options, Python ignores PYTHONPATH or skips the hook.
fn ensure_the_hook_runs(command: &[String]) -> Result<(), String> {
    let is_python = |word: &String| {
        let name = Path::new(word).file_name().unwrap_or_default();
        name.to_string_lossy().starts_with("python")
    };
    let arguments = command.iter().skip_while(|word| !is_python(word)).skip(1);
    let mut options = arguments
        .take_while(|word| !word.ends_with(".py") && !matches!(word.as_str(), "-m" | "-c"));
    let has_only_switches = |word: &str| word.starts_with('-') && !word.contains(['X', 'W']);
    match options.find(|word| has_only_switches(word) && word.contains(['I', 'E', 'S'])) {
        Some(option) => Err(format!(
            "might import the working tree's modules, since `{}` cannot be told otherwise\n\
             help: leave out {option}, or compare with a baseline",
            shell_line(command)
        )),
        None => Ok(()),
    }
}

/// Windows takes a path with either separator, and in any case.
fn in_one_spelling(text: String) -> String {
    if cfg!(windows) {
        text.replace("\\\\", "/").replace('\\', "/").to_lowercase()
    } else {
        text
    }
}
