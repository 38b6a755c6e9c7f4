//! Starting a program so that it can be ended together with its children.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

pub use self::system::becomes_readable;
use super::definition::Program;
use super::names::name_on_this_system;

/// Numerical libraries start a thread for each core, and our own threads keep those busy already.
const THREAD_COUNTS: [&str; 6] = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
];

/// How far a program has come.
pub enum State {
    Running,
    Succeeded,
    Failed,
}

/// A program, and all that it has started.
pub struct Family {
    pub child: Child,
    descendants: system::Descendants,
}

impl Family {
    /// A bare name is looked for on the PATH first, and then beside the experiment file.
    pub fn spawn(program: &Program) -> io::Result<Self> {
        let name = Path::new(name_on_this_system(&program.command[0]));
        let beside = program.folder.join(name);
        let (first_choice, second_choice) = if name.components().count() > 1 {
            (&*beside, None)
        } else {
            (name, is_program_file(&beside).then_some(&*beside))
        };
        let spawn = |executable| system::spawn(command(program, executable));
        let (child, descendants) = match (spawn(first_choice), second_choice) {
            (Err(error), Some(other)) if error.kind() == io::ErrorKind::NotFound => spawn(other),
            (spawned, _) => spawned,
        }?;
        Ok(Self { child, descendants })
    }

    pub fn state(&mut self) -> State {
        system::state(&mut self.child)
    }

    /// Gives the way the program ended, which may have been earlier and by itself.
    pub fn kill(mut self) -> io::Result<ExitStatus> {
        self.descendants.kill();
        let _ = self.child.kill();
        self.child.wait()
    }
}

/// In the same words on every system, since results may hold them.
pub fn described(status: ExitStatus) -> String {
    status.to_string().replace("exit code", "exit status")
}

fn is_program_file(path: &Path) -> bool {
    path.is_file() || path.with_extension(EXE_EXTENSION).is_file()
}

fn command(program: &Program, executable: &Path) -> Command {
    let mut command = Command::new(executable);
    command
        .args(&program.command[1..])
        .current_dir(&program.folder)
        .envs(program.environment.iter().cloned())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    // A user who has set the general count means it for all libraries.
    let threads = variable(THREAD_COUNTS[0]).unwrap_or("1".into());
    let for_python = [
        // Python orders a set of strings by this seed, and would else draw a new one in each process.
        ("PYTHONHASHSEED", "0".into()),
        // On Windows, Python would else speak to a pipe in the local code page.
        ("PYTHONIOENCODING", "utf-8".into()),
    ];
    let defaults = THREAD_COUNTS
        .map(|name| (name, threads.clone()))
        .into_iter()
        .chain(for_python);
    command.envs(defaults.filter(|(name, _)| variable(name).is_none()));
    if program.hidden_module.is_some() {
        command.env("PYTHONSAFEPATH", "1");
    }
    command
}

fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}
