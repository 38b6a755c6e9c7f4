//! Starting a program so that it can be ended together with its children, as far as the system allows.

use std::io;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use super::Program;

/// A bare name is looked for on the PATH first, and then beside the experiment file.
pub fn spawn(program: &Program) -> io::Result<Child> {
    let (name, beside) = (Path::new(&program.command[0]), program.folder.join(&program.command[0]));
    match command(program, if name.components().count() > 1 { &beside } else { name }).spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound && beside.is_file() => command(program, &beside).spawn(),
        spawned => spawned,
    }
}

fn command(program: &Program, executable: &Path) -> Command {
    let mut command = Command::new(executable);
    command.args(&program.command[1..]).current_dir(&program.folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    // SAFETY: both calls are safe between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            // A session and a process group of its own mark its descendants.
            libc::setsid();
            // This ends the program even if guesslab gets SIGKILL.
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
    command
}

/// `child` must not have been waited for, so that its id is still its own.
pub fn kill(child: &mut Child) {
    #[cfg(unix)]
    if let Ok(leader) = libc::pid_t::try_from(child.id()) {
        // Some wrappers, such as `timeout`, start a new group but stay in the session.
        let everyone = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = everyone.filter_map(|entry| entry.file_name().to_str()?.parse::<libc::pid_t>().ok());
        // SAFETY: these calls take plain integers, and reach only the session that was made for `child`.
        unsafe {
            libc::killpg(leader, libc::SIGKILL);
            for id in ids.filter(|&id| libc::getsid(id) == leader) {
                libc::kill(id, libc::SIGKILL);
            }
        }
    }
    let _ = child.kill();
}

/// Waits a moment for something to read, or for the pipe to close.
#[cfg(unix)]
pub fn becomes_readable(pipe: &ChildStdout) -> bool {
    let mut watched = libc::pollfd { fd: std::os::fd::AsRawFd::as_raw_fd(pipe), events: libc::POLLIN, revents: 0 };
    // SAFETY: `watched` is one valid entry, and outlives the call.
    unsafe { libc::poll(&mut watched, 1, 100) > 0 }
}

#[cfg(not(unix))]
pub fn becomes_readable(_: &ChildStdout) -> bool {
    true
}
