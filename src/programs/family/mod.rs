//! Starting a program so that it can be ended together with its children, as far as the system
//! allows.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

#[cfg(unix)]
use rustix::process::{Pid, Signal};

use super::definition::Program;

/// Numerical libraries start a thread for each core, and our own threads keep those busy already.
const THREAD_COUNTS: [&str; 6] = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
];

/// How far a program has come. Only Unix tells us without waiting for it.
#[cfg_attr(not(unix), allow(dead_code))]
pub enum State {
    Running,
    Succeeded,
    Failed,
}

/// A bare name is looked for on the PATH first, and then beside the experiment file.
pub fn spawn(program: &Program) -> io::Result<Child> {
    let name = Path::new(&program.command[0]);
    let beside = program.folder.join(name);
    let is_bare_name = name.components().count() <= 1;
    let first_choice = if is_bare_name { name } else { &beside };
    match command(program, first_choice).spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound && is_program_file(&beside) => {
            command(program, &beside).spawn()
        }
        spawned => spawned,
    }
}

fn is_program_file(path: &Path) -> bool {
    path.is_file()
        || path
            .with_extension(std::env::consts::EXE_EXTENSION)
            .is_file()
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
    // Python orders a set of strings by this seed, and would else draw a new one in each process.
    let mut defaults = vec![("PYTHONHASHSEED", "0".into())];
    defaults.extend(THREAD_COUNTS.map(|name| (name, threads.clone())));
    command.envs(
        defaults
            .into_iter()
            .filter(|(name, _)| variable(name).is_none()),
    );
    if program.hidden_module.is_some() {
        command.env("PYTHONSAFEPATH", "1");
    }
    #[cfg(unix)]
    // SAFETY: it makes only system calls, without locks or allocation, as is needed between fork
    // and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, start_own_session);
    }
    command
}

fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// Runs in the child. A program that lacks either protection can still play, so errors are ignored.
#[cfg(unix)]
fn start_own_session() -> io::Result<()> {
    // A session and a process group of its own mark its descendants.
    let _ = rustix::process::setsid();
    // This ends the program even if guesslab gets SIGKILL.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
    Ok(())
}

/// `child` must not have been waited for, so that its id is still its own.
pub fn kill(child: &mut Child) {
    #[cfg(unix)]
    kill_session(Pid::from_child(child));
    let _ = child.kill();
}

#[cfg(unix)]
fn kill_session(leader: Pid) {
    let _ = rustix::process::kill_process_group(leader, Signal::KILL);
    // Some wrappers, such as `timeout`, start a new group but stay in the session.
    let Ok(entries) = std::fs::read_dir("/proc") else {
        return;
    };
    for entry in entries.flatten() {
        if let Some(process) = process_id(&entry)
            && is_in_session(process, leader)
        {
            let _ = rustix::process::kill_process(process, Signal::KILL);
        }
    }
}

/// `None` for the entries of /proc that are no processes.
#[cfg(unix)]
fn process_id(entry: &std::fs::DirEntry) -> Option<Pid> {
    let number = entry.file_name().to_str()?.parse().ok()?;
    Pid::from_raw(number)
}

/// rustix's `getsid` is unsound here: a kernel thread's session is 0, which it puts into a non-zero
/// type.
#[cfg(unix)]
fn is_in_session(process: Pid, leader: Pid) -> bool {
    // SAFETY: the call takes and gives plain integers.
    let session = unsafe { libc::getsid(process.as_raw_pid()) };
    session == leader.as_raw_pid()
}

/// `child` is not waited for, so its id stays its own.
#[cfg(unix)]
pub fn state(child: &Child) -> State {
    use rustix::process::{WaitId, WaitIdOptions, waitid};

    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    match waitid(WaitId::Pid(Pid::from_child(child)), options) {
        Ok(Some(end)) if end.exit_status() == Some(0) => State::Succeeded,
        Ok(Some(_)) => State::Failed,
        Ok(None) | Err(_) => State::Running,
    }
}

#[cfg(not(unix))]
pub fn state(_: &Child) -> State {
    State::Running
}

/// Waits a moment for something to read, or for the pipe to close.
#[cfg(unix)]
pub fn becomes_readable(pipe: &ChildStdout) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const MOMENT: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 100_000_000,
    };
    let mut watched = [PollFd::new(pipe, PollFlags::IN)];
    poll(&mut watched, Some(&MOMENT)).is_ok_and(|ready| ready > 0)
}

#[cfg(not(unix))]
pub fn becomes_readable(_: &ChildStdout) -> bool {
    true
}
