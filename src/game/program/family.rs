//! Starting a program so that it can be ended together with its children, as far as the system allows.

use std::io;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use super::Program;

/// A bare name is looked for on the PATH first, and then beside the experiment file.
pub fn spawn(program: &Program) -> io::Result<Child> {
    let (name, beside) = (
        Path::new(&program.command[0]),
        program.folder.join(&program.command[0]),
    );
    let is_beside = || {
        beside.is_file()
            || beside
                .with_extension(std::env::consts::EXE_EXTENSION)
                .is_file()
    };
    match command(
        program,
        if name.components().count() > 1 {
            &beside
        } else {
            name
        },
    )
    .spawn()
    {
        Err(error) if error.kind() == io::ErrorKind::NotFound && is_beside() => {
            command(program, &beside).spawn()
        }
        spawned => spawned,
    }
}

fn command(program: &Program, executable: &Path) -> Command {
    let mut command = Command::new(executable);
    command
        .args(&program.command[1..])
        .current_dir(&program.folder);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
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
        let ids =
            everyone.filter_map(|entry| entry.file_name().to_str()?.parse::<libc::pid_t>().ok());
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

/// `None` while `child` runs, and then whether it succeeded. It is not waited for, so its id stays its own.
#[cfg(unix)]
pub fn has_succeeded(child: &Child) -> Option<bool> {
    // SAFETY: `siginfo_t` is plain data that the call fills in, and its fields for a child are read only if it has.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        let status = libc::waitid(
            libc::P_PID,
            child.id(),
            &mut info,
            libc::WEXITED | libc::WNOHANG | libc::WNOWAIT,
        );
        (status == 0 && info.si_signo == libc::SIGCHLD)
            .then(|| info.si_code == libc::CLD_EXITED && info.si_status() == 0)
    }
}

#[cfg(not(unix))]
pub fn has_succeeded(_: &Child) -> Option<bool> {
    None
}

/// Waits a moment for something to read, or for the pipe to close.
#[cfg(unix)]
pub fn becomes_readable(pipe: &ChildStdout) -> bool {
    let mut watched = libc::pollfd {
        fd: std::os::fd::AsRawFd::as_raw_fd(pipe),
        events: libc::POLLIN,
        revents: 0,
    };
    // SAFETY: `watched` is one valid entry, and outlives the call.
    unsafe { libc::poll(&mut watched, 1, 100) > 0 }
}

#[cfg(not(unix))]
pub fn becomes_readable(_: &ChildStdout) -> bool {
    true
}
